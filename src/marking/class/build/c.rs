//! What is particular to C and C++: which files make up a program, and what it needs.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use super::language::Language;
use super::project::Project;
use super::source::SourceFile;
use crate::marking::class::files::{is_header, text_of};

/// Those that need no header of their own. A missing header shows in the compiler's errors.
#[rustfmt::skip]
const MICROSOFTS_FUNCTIONS: [&str; 16] = [
    "scanf_s", "sscanf_s", "fscanf_s", "gets_s", "printf_s", "sprintf_s", "fprintf_s", "fopen_s",
    "strcpy_s", "strcat_s", "strtok_s", "memcpy_s", "_sleep", "_itoa", "_getch", "_kbhit",
];

pub(super) fn microsofts_function(project: &Project) -> Option<&'static str> {
    let tokens = || project.others.iter().chain([&project.main]).flat_map(|file| &file.tokens);
    MICROSOFTS_FUNCTIONS.into_iter().find(|name| tokens().any(|token| token == name))
}

/// The main file, and the others that are linked with it.
pub(super) fn sources(project: &Project) -> Vec<PathBuf> {
    let main = &project.main;
    let all = || project.others.iter().filter(|file| file.language == Language::C);
    // A folder with a main file of its own is another part or version of the work.
    let other_programs: Vec<&Path> = all()
        .filter(|file| file.main_function().is_some() && file.folder() != main.folder())
        .map(SourceFile::folder)
        .collect();
    let mut helpers: Vec<&SourceFile> = all()
        .filter(|file| file.main_function().is_none() && (main.is_test || !file.is_test))
        .filter(|file| {
            !other_programs.contains(&file.folder()) || main.path.starts_with(file.folder())
        })
        .collect();
    let header_texts: Vec<String> =
        headers(project).filter_map(|header| text_of(header).ok()).collect();
    let texts = helpers.iter().chain([&main]).map(|file| &file.text).chain(&header_texts);
    // A file is left out if another includes it or has its name,
    // since its code would be linked twice.
    let mut taken: HashSet<&OsStr> = texts
        .flat_map(|text| includes(text))
        .filter_map(|name| Path::new(name).file_name())
        .collect();
    helpers.retain(|file| taken.insert(file.path.file_name().unwrap_or_default()));
    [main].into_iter().chain(helpers).map(|file| file.path.clone()).collect()
}

/// The main file, and those of the others whose own header it includes, directly or not.
pub(super) fn reached_from_main(sources: &[PathBuf], project: &Project) -> Result<Vec<PathBuf>> {
    let stem = |path: &Path| path.file_stem().map(OsStr::to_ascii_lowercase);
    let mut unreached: Vec<&Path> =
        sources.iter().map(PathBuf::as_path).chain(headers(project)).collect();
    let mut reached: Vec<&Path> = vec![unreached.remove(0)];
    let mut next = 0;
    while let Some(file) = reached.get(next) {
        for name in includes(&text_of(file)?) {
            reached.extend(unreached.extract_if(.., |other| stem(other) == stem(Path::new(name))));
        }
        next += 1;
    }
    Ok(reached.into_iter().filter(|file| !is_header(file)).map(PathBuf::from).collect())
}

pub(super) fn is_cpp(sources: &[PathBuf]) -> bool {
    !sources.iter().all(|file| is_c(file))
}

/// By its name alone, as compilers tell it. To them `life.C` is C++.
pub(super) fn is_c(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "c")
}

/// Lets the compiler find headers in other folders, but only after the system's own.
pub(super) fn include_flags(project: &Project) -> Vec<OsString> {
    let mut folders: Vec<&Path> = Vec::new();
    for folder in headers(project).filter_map(Path::parent) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders.into_iter().flat_map(|folder| ["-idirafter".into(), project.word(folder)]).collect()
}

/// On Windows and macOS, `#include "Grid.h"` finds `grid.h`. A copy makes it do so everywhere.
pub(super) fn match_header_names(project: &Project, sources: &[PathBuf]) -> Result<()> {
    for file in sources.iter().map(PathBuf::as_path).chain(headers(project)) {
        for name in includes(&text_of(file)?) {
            let [Component::Normal(name)] = Path::new(name).components().collect::<Vec<_>>()[..]
            else {
                continue;
            };
            let is_meant = |header: &&Path| {
                header.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
            };
            if let Some(header) = headers(project).find(is_meant)
                && !header.with_file_name(name).exists()
            {
                fs::copy(header, header.with_file_name(name))?;
            }
        }
    }
    Ok(())
}

pub(super) fn uses_curses(project: &Project, sources: &[PathBuf]) -> bool {
    let used =
        project.others.iter().chain([&project.main]).filter(|file| sources.contains(&file.path));
    used.flat_map(|file| &file.tokens).any(|token| token == "initscr")
}

fn headers(project: &Project) -> impl Iterator<Item = &Path> {
    let paths = project.others.iter().map(|file| file.path.as_path());
    paths.filter(|path| is_header(path))
}

/// The names in the lines `#include "name"`.
fn includes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        rest.split('"').nth(1)
    })
}
