//! Sums up the error messages of a compiler or a program.

/// How gcc, clang, javac, Python, Node, Ruby and Cargo say that a header, a module or a crate is
/// not there.
const MISSING_LIBRARY: [[&str; 2]; 11] = [
    ["fatal error:", "No such file or directory"],
    ["fatal error:", "file not found"],
    ["error: package", "does not exist"],
    ["ModuleNotFoundError", "No module named"],
    ["Error", "Cannot find module"],
    ["LoadError", "cannot load such file"],
    ["offline", "mode"],
    ["offline", "was specified"],
    // Confinement keeps these from working: the teacher's settings for Cargo, Python's process
    // pools, and before Linux 5.19 moving a file to another folder.
    ["error", "could not load Cargo configuration"],
    ["_multiprocessing", "SemLock"],
    ["Invalid cross-device", "link"],
];

/// How programs say that the system has refused them a file or a call.
const REFUSAL: [&str; 5] =
    ["Permission denied", "not permitted", "not implemented", "EACCES", "AccessDenied"];

/// How programs say that a file, an argument or a line of input is not there.
const MISSING_INPUT: [&str; 6] =
    ["No such file", "FileNotFound", "ENOENT", "sys.argv[", "EOFError", "NoSuchElementException"];

pub(super) fn names_a_missing_input(lines: &[String]) -> bool {
    lines.iter().any(|line| MISSING_INPUT.iter().any(|words| line.contains(words)))
}

pub(super) fn names_a_refusal(lines: &[String]) -> bool {
    lines.iter().any(|line| REFUSAL.iter().any(|words| line.contains(words)))
}

/// Whether the program needs something that the student's machine may have, and this one has not.
pub(super) fn names_a_missing_library(lines: &[String]) -> bool {
    let says = |line: &String, parts: &[&str; 2]| parts.iter().all(|part| line.contains(part));
    lines.iter().any(|line| MISSING_LIBRARY.iter().any(|parts| says(line, parts)))
}

/// The line that sums up what a compiler said.
pub(super) fn first_error(lines: &[String]) -> String {
    let is_error = |line: &&String| {
        ["error", "undefined", "multiple definition"].iter().any(|word| line.contains(word))
    };
    lines
        .iter()
        .find(is_error)
        .or(lines.last())
        .map_or("the build failed".into(), |line| line.trim().into())
}

/// The line that sums up why a program died. Lines that say where it died are indented, or come
/// after the line that names the error.
pub(super) fn last_error(lines: &[String]) -> Option<&str> {
    let unindented =
        || lines.iter().rev().filter(|line| !line.is_empty() && !line.starts_with(' '));
    let names_an_error =
        |line: &&String| ["Error", "Exception", "panicked"].iter().any(|word| line.contains(word));
    unindented().find(names_an_error).or(unindented().next()).map(String::as_str)
}
