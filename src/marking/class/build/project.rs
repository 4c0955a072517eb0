//! Finds the main file of a submission, and the folder to work in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::language::Language;
use super::source::{self, Source};
use crate::marking::class::files::{extension, files_in, is_zip, name_of};

/// A folder with one of these is the top of a project.
const BUILD_FILES: [&str; 7] = [
    "Makefile",
    "makefile",
    "CMakeLists.txt",
    "Cargo.toml",
    "pom.xml",
    "build.gradle",
    "package.json",
];
const OTHER_ARCHIVES: [&str; 6] = ["rar", "7z", "tar", "gz", "tgz", "xz"];
/// Files that no command would take for the program.
const DOCUMENTS: [&str; 8] = ["", "md", "txt", "pdf", "docx", "html", "png", "jpg"];

pub(super) struct Project {
    pub(super) folder: PathBuf,
    pub(super) main: Source,
    /// The other files in and below `folder`, nearest to the main file first.
    pub(super) others: Vec<Source>,
    pub(super) choice: Choice,
}

/// How the main file was chosen.
#[derive(Clone)]
pub(in crate::marking::class) struct Choice {
    /// How many files could each have been it.
    pub(in crate::marking::class) main_files: usize,
    /// Says which was taken, unless that goes without saying.
    pub(in crate::marking::class) note: Option<String>,
}

impl Project {
    /// With `takes_any_file`, the main file may be of a language that is not known.
    pub(super) fn find(top: &Path, named: Option<&str>, takes_any_file: bool) -> Result<Project> {
        let mut files: Vec<Source> = Vec::new();
        for path in files_in(top)? {
            if !path.strip_prefix(top)?.iter().any(|name| name == "node_modules") {
                source::save_as_utf8(&path)?;
                files.push(Source::read(path, top)?);
            }
        }
        let may_be_main =
            |index: &usize| takes_any_file || files[*index].language != Language::Other;
        let mut candidates: Vec<(Rank, usize)> = (0..files.len())
            .filter(may_be_main)
            .map(|index| (Rank::of(&files[index], &files, named), index))
            .collect();
        candidates.sort();
        let Some(&(best, index)) = candidates.first() else { bail!(why_no_program(&files)) };
        let main_files = candidates.iter().filter(|(rank, _)| rank.rivals(best)).count();
        let main = files.remove(index);
        let name = main.path.strip_prefix(top)?.display();
        let note = match named {
            Some(named) if best.is_not_the_one_named => {
                Some(format!("took {name}, since it has no {named}"))
            }
            _ if main_files > 1 => Some(format!("took {name} of {main_files} possible main files")),
            _ => None,
        };
        let folder = working_folder(&main, &files, top);
        files.retain(|file| file.path.starts_with(&folder));
        files.sort_by_key(|file| file.distance_to(&main));
        Ok(Project { folder, main, others: files, choice: Choice { main_files, note } })
    }

    /// A path as a word of a command. It begins with `./`, so no tool takes it for a flag.
    pub(super) fn word(&self, path: &Path) -> OsString {
        Path::new(".").join(path.strip_prefix(&self.folder).unwrap_or(path)).into()
    }
}

/// How likely a file is to be the main file. The lowest rank wins, and earlier fields matter more.
/// The flags are worded as faults, since `false` sorts before `true`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_not_the_one_named: bool,
    role: Role,
    /// It is called neither `main` nor after the game alone.
    has_a_vague_name: bool,
    language: Language,
    /// Here `main` ranks equal with the game's name.
    /// It wins only by the last field, at equal depth.
    name: Name,
    depth: usize,
    is_not_called_main: bool,
}

/// What a file is for. An earlier role is more likely to be the main file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Program,
    /// A program that is named like a test. It may be all that drives the game.
    Test,
    /// A jar, a shell script or an executable.
    /// Beside source code, it was built from it or helps to run it.
    Runnable,
    Library,
    Document,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Main,
    TheGame,
    MentionsTheGame,
    MentionsMain,
    Other,
}

impl Rank {
    fn of(file: &Source, files: &[Source], named: Option<&str>) -> Rank {
        let name = Name::of(file);
        Rank {
            is_not_the_one_named: named.is_none_or(|named| !file.path.ends_with(named)),
            role: Role::of(file, files),
            has_a_vague_name: name > Name::TheGame,
            language: file.language,
            name: name.max(Name::TheGame),
            depth: file.path.iter().count(),
            is_not_called_main: name != Name::Main,
        }
    }

    /// Whether this file could be the program as well as the best one. A script beside compiled
    /// code is mostly a helper, unless its name says otherwise.
    fn rivals(self, best: Rank) -> bool {
        self.is_not_the_one_named == best.is_not_the_one_named
            && self.role == best.role
            && (self.language <= best.language || self.name <= Name::MentionsTheGame)
    }
}

impl Role {
    fn of(file: &Source, files: &[Source]) -> Role {
        let loads_it = |other: &Source| {
            other.language == file.language
                && other.path != file.path
                && !other.is_test
                && other.loads(file)
        };
        match file.language {
            Language::Other if DOCUMENTS.contains(&extension(&file.path).as_str()) => {
                Role::Document
            }
            Language::Other => Role::Library,
            language if language.is_compiled() && file.main_function().is_none() => Role::Library,
            language
                if language.is_script()
                    && !file.text.contains("__main__")
                    && files.iter().any(loads_it) =>
            {
                Role::Library
            }
            Language::Jar | Language::Shell | Language::Executable => Role::Runnable,
            _ if file.is_test => Role::Test,
            _ => Role::Program,
        }
    }
}

impl Name {
    fn of(file: &Source) -> Name {
        let letters: String =
            file.stem().to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
        match letters.as_str() {
            "main" => Name::Main,
            "life" | "gameoflife" | "conway" | "gol" => Name::TheGame,
            _ if letters.contains("life") || letters.contains("conway") => Name::MentionsTheGame,
            _ if letters.contains("main") || letters == "index" => Name::MentionsMain,
            _ => Name::Other,
        }
    }
}

/// Where the student would have started the program: beside its build file, or else in the deepest
/// folder that holds all the files. Whatever was handed in beside its zip does not count.
fn working_folder(main: &Source, others: &[Source], top: &Path) -> PathBuf {
    let above = || main.folder().ancestors().take_while(|folder| folder.starts_with(top));
    let has_build_file =
        |folder: &&Path| BUILD_FILES.iter().any(|name| folder.join(name).is_file());
    let holds_all = |folder: &&Path| {
        let zip = above().find(|folder| is_zip(folder)).unwrap_or(top);
        others.iter().all(|file| file.path.starts_with(folder) || !file.path.starts_with(zip))
    };
    above().find(has_build_file).or(above().find(holds_all)).unwrap_or(top).into()
}

fn why_no_program(files: &[Source]) -> String {
    let is_archive = |file: &&Source| OTHER_ARCHIVES.contains(&extension(&file.path).as_str());
    match (files.iter().find(is_archive), files) {
        (Some(archive), _) => {
            format!("only zips are unpacked; unpack {} first", name_of(&archive.path))
        }
        (None, []) => "it holds no files".into(),
        (None, [only]) => format!(
            "{} is neither a known kind of source nor an executable for this system",
            name_of(&only.path)
        ),
        (None, _) => {
            "no file in it is a known kind of source, or an executable for this system".into()
        }
    }
}
