//! Finds the main file of a submission, and the folder to work in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::language::Language;
use super::source::{self, SourceFile};
use super::{c, python};
use crate::marking::class::exercise::Vocabulary;
use crate::marking::class::files::{extension, files_in, is_zip, name_of};

/// A folder with one of these is the top of a project.
pub(super) const BUILD_FILES: [&str; 7] = [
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

pub(crate) struct Project {
    pub(super) folder: PathBuf,
    pub(super) main: SourceFile,
    /// The other files in and below `folder`, nearest to the main file first.
    pub(super) others: Vec<SourceFile>,
    pub(crate) choice: MainChoice,
}

/// How the main file was chosen.
pub(crate) struct MainChoice {
    /// The files that could each have been it, the likelier first.
    pub(crate) main_files: Vec<PathBuf>,
    /// How many of them are just as likely as the first.
    pub(crate) tied: usize,
    /// Says which was taken, unless that goes without saying.
    pub(crate) note: Option<String>,
}

impl Project {
    /// With `takes_any_file`, the main file may be of a language that is not known.
    pub(crate) fn find(
        top: &Path,
        named: Option<&str>,
        vocabulary: &Vocabulary,
        takes_any_file: bool,
    ) -> Result<Project> {
        let mut files: Vec<SourceFile> = Vec::new();
        for path in files_in(top)? {
            if !path.strip_prefix(top)?.iter().any(|name| name == "node_modules") {
                source::save_as_utf8(&path)?;
                files.push(SourceFile::read(path, top)?);
            }
        }
        let may_be_main =
            |index: &usize| takes_any_file || files[*index].language != Language::Other;
        let mut candidates: Vec<(MainRank, usize)> = (0..files.len())
            .filter(may_be_main)
            .map(|index| (MainRank::of(&files[index], &files, named, vocabulary), index))
            .collect();
        candidates.sort();
        let Some(&(best, index)) = candidates.first() else { bail!(why_no_program(&files)) };
        let rivals = candidates.iter().filter(|(rank, _)| rank.rivals(best));
        let main_files: Vec<PathBuf> = rivals.map(|&(_, at)| files[at].path.clone()).collect();
        let tied = candidates.iter().filter(|(rank, _)| *rank == best).count();
        let main = files.remove(index);
        let name = main.path.strip_prefix(top)?.display();
        let note = match named {
            Some(named) if best.is_not_the_one_named => {
                Some(format!("took {name}, since it has no {named}"))
            }
            _ if main_files.len() > 1 => {
                Some(format!("took {name} of {} possible main files", main_files.len()))
            }
            _ => None,
        };
        let folder = working_folder(&main, &files, top);
        files.retain(|file| file.path.starts_with(&folder));
        files.sort_by_key(|file| file.distance_to(&main));
        Ok(Project { folder, main, others: files, choice: MainChoice { main_files, tied, note } })
    }

    /// The text of all its code. `None` if it came as a binary.
    pub(crate) fn source_text(&self) -> Option<String> {
        let language = self.main.language;
        let files = [&self.main].into_iter().chain(&self.others);
        let texts = files.filter(|file| file.language == language).map(|file| file.text.as_str());
        language.is_code().then(|| texts.collect::<Vec<&str>>().join("\n"))
    }

    /// A function that it calls, and that only compilers for Windows have.
    pub(crate) fn microsofts_function(&self) -> Option<&'static str> {
        c::microsofts_function(self).filter(|_| self.main.language == Language::C && !cfg!(windows))
    }

    /// A path as a word of a command. It begins with `./`, so no tool takes it for a flag.
    pub(super) fn word(&self, path: &Path) -> OsString {
        Path::new(".").join(path.strip_prefix(&self.folder).unwrap_or(path)).into()
    }
}

/// How likely a file is to be the main file. The lowest rank wins, and earlier fields matter more.
/// The flags are worded as faults, since `false` sorts before `true`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MainRank {
    is_not_the_one_named: bool,
    role: FileRole,
    /// It is called neither `main` nor after the game alone.
    has_a_vague_name: bool,
    language: Language,
    /// Here `main` ranks equal with the game's name.
    /// It wins only by the last field, at equal depth.
    name: FileName,
    depth: usize,
    is_not_called_main: bool,
}

/// What a file is for. An earlier role is more likely to be the main file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileRole {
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
enum FileName {
    Main,
    TheGame,
    MentionsTheGame,
    MentionsMain,
    Other,
}

impl MainRank {
    fn of(
        file: &SourceFile,
        files: &[SourceFile],
        named: Option<&str>,
        vocabulary: &Vocabulary,
    ) -> MainRank {
        let name = FileName::of(file, vocabulary);
        MainRank {
            is_not_the_one_named: named.is_none_or(|named| !file.path.ends_with(named)),
            role: FileRole::of(file, files),
            has_a_vague_name: name > FileName::TheGame,
            language: file.language,
            name: name.max(FileName::TheGame),
            depth: file.path.iter().count(),
            is_not_called_main: name != FileName::Main,
        }
    }

    /// Whether this file could be the program as well as the best one. A script beside compiled
    /// code is mostly a helper, unless its name says otherwise.
    fn rivals(self, best: MainRank) -> bool {
        self.is_not_the_one_named == best.is_not_the_one_named
            && self.role == best.role
            && (self.language <= best.language || self.name <= FileName::MentionsTheGame)
    }
}

impl FileRole {
    fn of(file: &SourceFile, files: &[SourceFile]) -> FileRole {
        let loads_it = |other: &SourceFile| {
            other.language == file.language
                && other.path != file.path
                && !other.is_test
                && other.loads(file)
        };
        match file.language {
            Language::Other if DOCUMENTS.contains(&extension(&file.path).as_str()) => {
                FileRole::Document
            }
            Language::Other => FileRole::Library,
            language if language.is_compiled() && file.main_function().is_none() => {
                FileRole::Library
            }
            language
                if language.is_script()
                    && !file.text.contains("__main__")
                    && files.iter().any(loads_it) =>
            {
                FileRole::Library
            }
            Language::Jar | Language::Shell | Language::Executable => FileRole::Runnable,
            _ if file.is_test => FileRole::Test,
            _ => FileRole::Program,
        }
    }
}

impl FileName {
    fn of(file: &SourceFile, vocabulary: &Vocabulary) -> FileName {
        let letters: String =
            file.stem().to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
        match letters.as_str() {
            "main" => FileName::Main,
            name if vocabulary.file_names.contains(&name) => FileName::TheGame,
            _ if vocabulary.keywords.iter().any(|word| letters.contains(word)) => {
                FileName::MentionsTheGame
            }
            _ if letters.contains("main") || letters == "index" => FileName::MentionsMain,
            _ => FileName::Other,
        }
    }
}

/// Where the student would have started the program: beside its package or its build file, or else
/// in the deepest folder that holds all the files. What was handed in beside its zip does not count.
fn working_folder(main: &SourceFile, others: &[SourceFile], top: &Path) -> PathBuf {
    let above = || main.folder().ancestors().take_while(|folder| folder.starts_with(top));
    if python::package(main).is_some()
        && let Some(beside_package) = above().nth(1)
    {
        return beside_package.into();
    }
    let has_build_file =
        |folder: &&Path| BUILD_FILES.iter().any(|name| folder.join(name).is_file());
    let holds_all = |folder: &&Path| {
        let zip = above().find(|folder| is_zip(folder)).unwrap_or(top);
        others.iter().all(|file| file.path.starts_with(folder) || !file.path.starts_with(zip))
    };
    above().find(has_build_file).or(above().find(holds_all)).unwrap_or(top).into()
}

fn why_no_program(files: &[SourceFile]) -> String {
    let is_archive = |file: &&SourceFile| OTHER_ARCHIVES.contains(&extension(&file.path).as_str());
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
