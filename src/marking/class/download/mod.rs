//! Finds the submissions in what a course system hands over.
//!
//! `course` knows how each system names its files, `students` says whose they are, `attempts`
//! keeps the last of each student, and `unpack` copies and unzips them. `copies` gives files back
//! the names that a browser has changed.

mod attempts;
mod copies;
mod course;
mod students;
mod unpack;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, bail, ensure};
pub(crate) use course::System;
use course::Upload;
use students::HandIn;
pub(crate) use students::Student;
use unpack::{Damage, Unpacker};

use super::build::MainChoice;
use super::build::loose::{self, LooseFile};
use super::build::python::PACKAGE_MAIN;
use super::files::{is_header, is_zip, name_of, text_of};

/// Even in a tiny class, a student may hand in some extras beside the main program.
const MOST_PROGRAMS_OF_ONE_STUDENT: usize = 4;

/// All that was handed in.
pub(crate) struct Download {
    /// At least one, in the order of their names.
    pub(crate) submissions: Vec<Submission>,
    /// An entry that is no program of its own, which suggests that all are one submission.
    pub(crate) loose_part: Option<String>,
}

/// What one student handed in.
pub(crate) struct Submission {
    pub(super) name: String,
    pub(super) student: Option<Student>,
    parts: Vec<SubmissionPart>,
    /// Why a file of it could not be taken out of the download.
    damage: Option<String>,
    /// What the teacher should know about how it was put together.
    pub(super) note: Option<String>,
    /// The rows of its class. `None` if the teacher has said that it is one submission.
    class_size: Option<usize>,
}

/// The error for a submission with too many programs. Any mark for it might be another student's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeveralStudents {
    programs: usize,
}

impl fmt::Display for SeveralStudents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "holds {} programs, which may be by different students; grade it as a class of its own, or as one submission with --single",
            self.programs
        )
    }
}

/// A file or a folder.
struct SubmissionPart {
    path: PathBuf,
    /// Its name in the scratch copy. Empty if it is a folder that holds the submission.
    own_name: OsString,
}

impl Submission {
    /// Makes the scratch copy, with its zips unpacked. Returns why any zip could not be.
    pub(super) fn copy_to(&self, folder: &Path) -> Result<Vec<String>> {
        if let Some(damage) = &self.damage {
            bail!("{damage}");
        }
        let mut unpacker = Unpacker::for_a_submission();
        fs::create_dir_all(folder)?;
        for part in &self.parts {
            unpacker.copy(&part.path, &folder.join(&part.own_name))?;
        }
        let troubles = unpacker.unzip_all_in(folder)?;
        copies::restore_names(folder)?;
        Ok(troubles)
    }

    /// Fails if its copy looks like a part of the class: it has more separate programs than the
    /// class has rows, or as many and none of them stands out.
    pub(super) fn check_for_one_student(&self, choice: &MainChoice) -> Result<()> {
        let Some(rows) = self.class_size.filter(|&rows| choice.main_files.len() >= rows.max(2))
        else {
            return Ok(());
        };
        let read = |path: &PathBuf| LooseFile::read(path, &name_of(path));
        let files: Vec<LooseFile> = choice.main_files.iter().map(read).collect();
        let programs = loose::bundles(&files).len();
        let is_a_class = programs > rows.max(MOST_PROGRAMS_OF_ONE_STUDENT)
            || loose::bundles(&files[..choice.tied]).len() >= rows.max(2);
        ensure!(!is_a_class, SeveralStudents { programs });
        Ok(())
    }
}

/// The one submission that a file, a folder or a zip is.
pub(crate) fn single(path: &Path) -> Result<Download> {
    let path = path.canonicalize().with_context(|| format!("cannot open {}", path.display()))?;
    let hand_ins = students::hand_ins(&[path]);
    let submissions = hand_ins.into_iter().map(|only| submission(only, &[], None)).collect();
    Ok(Download { submissions, loose_part: None })
}

/// The submissions in a folder or a zip. A zip is unpacked into `scratch`.
pub(crate) fn class(path: &Path, scratch: &Path) -> Result<Download> {
    let mut damage: Vec<Damage> = Vec::new();
    let entries = if path.is_dir() {
        entries_in(path, &[])?
    } else if path.is_file() && is_zip(path) {
        let unzipped = Unpacker::for_a_class().unzip(path, scratch);
        damage = unzipped.with_context(|| path.display().to_string())?;
        // A zip that was made of a folder holds that folder alone.
        match &entries_in(scratch, &damage)?[..] {
            [only] if only.is_dir() && course::upload(&name_of(only)).is_none() => {
                entries_in(only, &damage)?
            }
            entries => entries.to_vec(),
        }
    } else {
        return single(path);
    };
    ensure!(!entries.is_empty(), "{} holds no submissions", path.display());
    let loose_part =
        entries.iter().find(|entry| is_part_of_a_program(entry)).map(|entry| name_of(entry));
    let hand_ins = attempts::keep_the_last(students::hand_ins(&entries));
    let rows = hand_ins.len();
    let mut class: Vec<Submission> =
        hand_ins.into_iter().map(|hand_in| submission(hand_in, &damage, Some(rows))).collect();
    class.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(Download { submissions: class, loose_part })
}

fn submission(hand_in: HandIn, damage: &[Damage], class_size: Option<usize>) -> Submission {
    let HandIn { name, mut paths, note, student, .. } = hand_in;
    paths.sort_by_key(|path| course::upload(&name_of(path)).and_then(|upload| upload.number));
    let mut parts: Vec<SubmissionPart> = Vec::new();
    // Later uploads have the first claim to a name.
    for path in paths.iter().rev() {
        let is_free = |name: &OsString| parts.iter().all(|part| part.own_name != *name);
        // A Python package imports its own files by its name.
        let own_name = if path.is_dir() && !path.join(PACKAGE_MAIN).is_file() {
            OsString::new()
        } else {
            let free_name = own_names(path, &paths).into_iter().find(is_free);
            free_name.unwrap_or(path.file_name().unwrap_or_default().into())
        };
        parts.push(SubmissionPart { path: path.clone(), own_name });
    }
    let is_own = |damage: &&Damage| paths.iter().any(|path| damage.file.starts_with(path));
    Submission {
        name,
        student,
        note,
        class_size,
        parts,
        damage: damage.iter().find(is_own).map(|damage| damage.cause.clone()),
    }
}

/// What the student may have called an uploaded file, the likelier first.
fn own_names(file: &Path, uploads: &[PathBuf]) -> Vec<OsString> {
    let given = name_of(file);
    let Some(Upload { own_name, .. }) = course::upload(&given) else { return Vec::new() };
    let mut names: Vec<OsString> = vec![own_name.into()];
    let shorter = course::without_canvas_suffix(own_name);
    // If another file mentions `main-1.h`, the student chose that name, and it is no copy number.
    let names_it = |other: &PathBuf| {
        other != file && other.is_file() && text_of(other).is_ok_and(|text| text.contains(own_name))
    };
    if shorter != own_name && !uploads.iter().any(names_it) {
        names.insert(0, shorter.into());
    }
    // A name such as `..` would lead out of the scratch copy.
    names.retain(|name| Path::new(name).file_name() == Some(name));
    names
}

/// What a folder holds, sorted by name. Entries that could not be unpacked are listed too.
fn entries_in(folder: &Path, damage: &[Damage]) -> Result<Vec<PathBuf>> {
    let list = || -> Result<BTreeSet<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    };
    let mut entries = list().with_context(|| format!("cannot read {}", folder.display()))?;
    let lost = damage.iter().flat_map(|damage| damage.file.ancestors());
    entries.extend(lost.filter(|path| path.parent() == Some(folder)).map(PathBuf::from));
    entries.retain(|entry| !entry.file_name().is_some_and(unpack::is_litter));
    Ok(entries.into_iter().collect())
}

fn is_part_of_a_program(entry: &Path) -> bool {
    let name = name_of(entry);
    course::upload(&name).is_none()
        && (is_header(entry) || ["src", "Makefile"].contains(&name.as_str()))
}
