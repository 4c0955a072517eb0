//! Chooses the files of a Java program, and gives them the names that `javac` demands.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::language::Language;
use super::project::Project;
use super::source::{SourceFile, is_word};

/// A class that starts the student's program. Its own comment says why it is needed.
const LAUNCHER: &str = include_str!("LineByLine.java");
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(super) struct JavaProgram {
    pub(super) sources: Vec<PathBuf>,
    pub(super) encoding: &'static str,
    /// With its package.
    pub(super) main_class: String,
}

/// A class, interface, enum or record at the top of a file.
struct JavaClass<'a> {
    name: &'a str,
    is_public: bool,
}

/// Course systems and browsers rename files, so each is saved again under its public class's name.
pub(super) fn prepare(project: &Project, may_add_files: bool) -> Result<JavaProgram> {
    let files = needed_files(project);
    let contents: Vec<Vec<u8>> =
        files.iter().map(|file| fs::read(&file.path)).collect::<Result<_, _>>()?;
    let mut sources: Vec<PathBuf> = Vec::new();
    for (file, bytes) in files.iter().zip(&contents) {
        let public = classes(file).into_iter().find(|class| class.is_public);
        let name = public.map_or(file.stem(), |class| class.name.into());
        let path = file.path.with_file_name(name + ".java");
        fs::write(&path, bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes))?;
        sources.push(path);
    }
    let is_utf8 = contents.iter().all(|bytes| str::from_utf8(bytes).is_ok());
    let encoding = if is_utf8 { "UTF-8" } else { "ISO-8859-1" };
    let around_main = classes_around_main(&project.main);
    // Since Java 25, `main` may stand in a file without a class.
    let mut class =
        if around_main.is_empty() { project.main.stem() } else { around_main.join("$") };
    let package = package(&project.main);
    if may_add_files && !around_main.is_empty() && needs_launcher(&files) {
        let heading = package.as_ref().map_or(String::new(), |name| format!("package {name};\n"));
        let path = project.main.path.with_file_name("LineByLine.java");
        fs::write(&path, heading + &LAUNCHER.replace("StudentClass", &around_main.join(".")))?;
        sources.push(path);
        class = "LineByLine".into();
    }
    let main_class = package.map_or(class.clone(), |package| format!("{package}.{class}"));
    Ok(JavaProgram { sources, encoding, main_class })
}

/// Whether the program reads its input, and has a `main` that the launcher can call.
fn needs_launcher(files: &[&SourceFile]) -> bool {
    let reads =
        |file: &&SourceFile| file.tokens.windows(3).any(|found| found == ["System", ".", "in"]);
    let before_main = &files[0].tokens[..files[0].main_function().unwrap_or(0)];
    let modifiers = || before_main.iter().rev().take_while(|token| is_word(token));
    files.iter().any(reads)
        && ["public", "static"].iter().all(|wanted| modifiers().any(|token| token == wanted))
}

/// The main file, and those whose classes it names, directly or not. So tests, unfinished extras
/// and older copies do not spoil the build.
fn needed_files(project: &Project) -> Vec<&SourceFile> {
    let mut needed: Vec<&SourceFile> = vec![&project.main];
    let mut not_yet_needed: Vec<(&SourceFile, Vec<JavaClass<'_>>)> = (project.others.iter())
        .filter(|file| file.language == Language::Java)
        .map(|file| (file, classes(file)))
        .collect();
    let mut known: Vec<&str> = classes(&project.main).iter().map(|class| class.name).collect();
    let mut next = 0;
    while let Some(&user) = needed.get(next) {
        not_yet_needed.retain(|(file, classes)| {
            let is_wanted = |class: &JavaClass<'_>| {
                !known.contains(&class.name) && user.tokens.iter().any(|token| token == class.name)
            };
            let is_needed = classes.iter().any(is_wanted);
            if is_needed {
                needed.push(file);
                known.extend(classes.iter().map(|class| class.name));
            }
            !is_needed
        });
        next += 1;
    }
    needed
}

fn classes(file: &SourceFile) -> Vec<JavaClass<'_>> {
    let mut classes: Vec<JavaClass<'_>> = Vec::new();
    let mut depth = 0;
    let mut is_public = false;
    for pair in file.tokens.windows(2) {
        match pair[0].as_str() {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => is_public = true,
            _ if depth == 0 && begins_a_class(pair) => {
                classes.push(JavaClass { name: &pair[1], is_public });
                is_public = false;
            }
            _ => {}
        }
    }
    classes
}

fn begins_a_class(pair: &[String]) -> bool {
    ["class", "interface", "enum", "record"].contains(&pair[0].as_str()) && is_word(&pair[1])
}

/// The outermost comes first.
fn classes_around_main(file: &SourceFile) -> Vec<&str> {
    // For each open brace, the class that it belongs to, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut named: Option<&str> = None;
    for pair in file.tokens[..file.main_function().unwrap_or(0)].windows(2) {
        match pair[0].as_str() {
            "{" => open.push(named.take()),
            "}" => _ = open.pop(),
            _ if begins_a_class(pair) => named = Some(&pair[1]),
            _ => {}
        }
    }
    open.into_iter().flatten().collect()
}

fn package(file: &SourceFile) -> Option<String> {
    let from_name = file.tokens.iter().skip_while(|token| *token != "package").skip(1);
    let name: String = from_name.take_while(|token| *token != ";").map(String::as_str).collect();
    (!name.is_empty()).then_some(name)
}
