//! Sums up the error messages of a compiler or a program.

use std::env;
use std::path::Path;

/// How compilers and interpreters say that a header, a crate or a module is not there.
const MISSING_LIBRARY: [[&str; 2]; 10] = [
    ["fatal error:", "No such file or directory"],
    ["fatal error:", "file not found"],
    ["error: package", "does not exist"],
    ["ModuleNotFoundError", "No module named"],
    ["Error", "Cannot find module"],
    ["Error", "Cannot find package"],
    ["LoadError", "cannot load such file"],
    ["error", "can't find crate"],
    ["unresolved module or unlinked crate", "`"],
    ["you might be missing", "crate"],
];

/// What keeps a right program from running here: words that all stand in the errors, and what the
/// teacher can do about it.
const OBSTACLES: &[(&[&str], &str)] = &[
    (&["HeadlessException"], NO_SCREEN),
    (&["java.lang.UnsatisfiedLinkError", "awt"], NO_SCREEN),
    (&["package javafx"], NO_SCREEN),
    (&["TclError"], NO_SCREEN),
    (&["Inappropriate ioctl for device"], NO_SCREEN),
    (&["/dev/tty"], NO_SCREEN),
    (&["Cannot run program \"cmd"], "it needs Windows, so run it yourself"),
    (&["No module named", "tkinter'"], NO_SCREEN),
    (&["ReferenceError: document is not"], NO_SCREEN),
    (&["ReferenceError: window is not"], NO_SCREEN),
    (&["ReferenceError: prompt is not"], NO_SCREEN),
    (&["Missing parentheses in call to"], PYTHON_2),
    (&["exception types must be parenthesized"], PYTHON_2),
    (&["TabError"], PYTHON_2),
    (&["NameError: name 'raw_input'"], PYTHON_2),
    (&["NameError: name 'xrange'"], PYTHON_2),
    (&["SyntaxError: f-string"], "it may need Python 3.12 or later"),
    (&["error: ", "preview feature"], NEWER_JAVA),
    (&["error: ", "not supported in -source"], NEWER_JAVA),
    (&["UnsupportedClassVersionError"], NEWER_JAVA),
    (&["Cannot use import statement outside a module"], "this ES module needs Node 22 or later"),
    (&["error: ", "--offline"], NOT_FETCHED),
    (&["failed to get", "as a dependency"], NOT_FETCHED),
    (&["could not load Cargo configuration"], "Cargo needs --allow for your config.toml"),
    (&["Invalid cross-device link"], "its build needs Linux 5.19 or later"),
    (&["multiprocessing", "[Errno 13]"], NO_MULTIPROCESSING),
    (&["multiprocessing", "[Errno 38]"], NO_MULTIPROCESSING),
];
const NO_SCREEN: &str = "it needs a screen, so run it yourself";
const PYTHON_2: &str = "it may be Python 2, which --run 'python2 {main}' runs";
const NEWER_JAVA: &str = "it needs a newer Java";
const NOT_FETCHED: &str = "Cargo may use only the crates that you have fetched";
const NO_MULTIPROCESSING: &str = "Python's multiprocessing works only with --unconfined";

/// How programs say that the system has refused them a file or a call.
const REFUSAL: [&str; 7] = [
    "Permission denied",
    "Operation not permitted",
    "Function not implemented",
    "EACCES",
    "EPERM",
    "ENOSYS",
    "AccessDenied",
];

/// What lies here is nobody's solution.
const SYSTEM_FOLDERS: [&str; 3] = ["/etc", "/proc", "/sys"];

/// How programs say that a file, an argument or a line of input is not there.
const MISSING_INPUT: [&str; 6] =
    ["No such file", "FileNotFound", "ENOENT", "sys.argv[", "EOFError", "NoSuchElementException"];

/// How interpreters say that a file is no program at all.
const BAD_SYNTAX: [&str; 3] = ["SyntaxError", "IndentationError", "syntax error"];

pub(in crate::marking::class) fn names_a_missing_input(lines: &[String]) -> bool {
    lines.iter().any(|line| MISSING_INPUT.iter().any(|words| line.contains(words)))
}

/// Whether the program would have failed in this way whatever it was given.
pub(in crate::marking::class) fn is_beyond_help(lines: &[String]) -> bool {
    // Python's `eval` says the same of a line that was typed, which it calls `<string>`.
    let has_bad_syntax = lines.iter().any(|line| BAD_SYNTAX.iter().any(|it| line.contains(it)))
        && !lines
            .iter()
            .any(|line| ["<string>", "<unknown>", "JSON"].iter().any(|it| line.contains(it)));
    has_bad_syntax
        || names_a_missing_library(lines)
        || obstacle_in(lines).is_some()
        || lines.iter().any(|line| wants_anothers_file(line))
}

pub(super) fn names_a_null(lines: &[String]) -> bool {
    lines.iter().any(|line| line.contains("NullPointerException"))
}

/// The advice for a known obstacle, which is not the student's fault.
pub(super) fn obstacle_in(lines: &[String]) -> Option<&'static str> {
    let is_said = |words: &&str| lines.iter().any(|line| line.contains(words));
    OBSTACLES.iter().find(|(words, _)| words.iter().all(is_said)).map(|&(_, advice)| advice)
}

pub(super) fn names_a_refusal(lines: &[String]) -> bool {
    lines.iter().any(|line| is_refusal(line))
}

/// Whether a command failed for want of something that a right program may need: a library, or
/// what confinement has refused it, such as a file in /tmp. The teacher's command may need any
/// file, but a student's program has no claim to another person's.
pub(super) fn blames_the_set_up(lines: &[String], is_teachers_command: bool) -> bool {
    let is_innocent = is_teachers_command || !lines.iter().any(|line| wants_anothers_file(line));
    names_a_missing_library(lines)
        || obstacle_in(lines).is_some()
        || (names_a_refusal(lines) && is_innocent)
}

fn wants_anothers_file(line: &str) -> bool {
    is_refusal(line) && names_anothers_file(line)
}

fn is_refusal(line: &str) -> bool {
    REFUSAL.iter().any(|words| line.contains(words))
}

fn names_anothers_file(line: &str) -> bool {
    let is_punctuation = |symbol: char| !symbol.is_alphanumeric() && !"/.".contains(symbol);
    // The first word says who complains, as in `/bin/sh: cannot open ...`.
    let mut words = line.split_whitespace().skip(1);
    words.any(|word| is_anothers_file(Path::new(word.trim_matches(is_punctuation))))
}

fn is_anothers_file(path: &Path) -> bool {
    if path.is_relative() {
        // A shell looks for the grader on the PATH, and reports only its name.
        return env::current_exe().is_ok_and(|it| it.file_name() == Some(path.as_os_str()));
    }
    // A program that was once run unconfined may have left a file of its own in /tmp.
    let is_common = path.parent() == Some(Path::new("/tmp"))
        || SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder));
    path.is_file() && !is_common
}

/// The student's own machine may have it.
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
