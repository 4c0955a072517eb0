//! Finds the submissions in what a course system hands over.

mod course;
mod unpack;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::terminal::warn;
use unpack::Unpacker;
pub(super) use unpack::files_in;

/// What one student handed in.
pub(super) struct Submission {
    pub(super) name: String,
    parts: Vec<Part>,
}

/// A file or a folder.
struct Part {
    path: PathBuf,
    /// Its name in the scratch copy. Empty if it is a folder that holds the submission.
    own_name: OsString,
}

impl Submission {
    /// Makes the scratch copy, with its zips unpacked. Returns why any zip could not be.
    pub(super) fn copy_to(&self, folder: &Path) -> Result<Vec<String>> {
        let mut unpacker = Unpacker::for_a_submission();
        fs::create_dir_all(folder)?;
        for part in &self.parts {
            unpacker.copy(&part.path, &folder.join(&part.own_name))?;
        }
        unpacker.unzip_all_in(folder)
    }
}

/// The one submission that a file, a folder or a zip is.
pub(super) fn single(path: &Path) -> Result<Submission> {
    let path = path.canonicalize().with_context(|| format!("cannot open {}", path.display()))?;
    Ok(submission("", vec![path]))
}

/// The submissions in a folder or a zip, by name. A zip is unpacked into `scratch`.
pub(super) fn class(path: &Path, scratch: &Path) -> Result<Vec<Submission>> {
    let mut entries = if path.is_dir() {
        entries_in(path)?
    } else if path.is_file() && unpack::is_zip(path) {
        Unpacker::for_a_class().unzip(path, scratch).with_context(|| path.display().to_string())?;
        // A zip that was made of a folder holds that folder alone.
        match &entries_in(scratch)?[..] {
            [only] if only.is_dir() && course::upload(&name_of(only)).is_none() => {
                entries_in(only)?
            }
            entries => entries.to_vec(),
        }
    } else {
        return Ok(vec![single(path)?]);
    };
    ensure!(!entries.is_empty(), "{} holds no submissions", path.display());
    entries.sort();
    if let Some(sign) = entries.iter().find(|entry| is_part_of_a_program(entry)) {
        warn(format_args!(
            "{} is no program of its own; if all these files are one submission, add --single",
            name_of(sign)
        ));
    }
    let mut uploads: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    let mut class: Vec<Submission> = Vec::new();
    for entry in entries {
        match course::upload(&name_of(&entry)) {
            Some(upload) => uploads.entry(upload.student.into()).or_default().push(entry),
            None => class.push(submission("", vec![entry])),
        }
    }
    class.extend(uploads.into_iter().map(|(student, paths)| submission(&student, paths)));
    class.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(class)
}

/// One file or folder keeps its name, and several go by that of their student.
fn submission(student: &str, paths: Vec<PathBuf>) -> Submission {
    let name = if let [only] = &paths[..] { name_of(only) } else { student.into() };
    let mut parts: Vec<Part> = Vec::new();
    // Later uploads sort last, and have the first claim to a name.
    for path in paths.into_iter().rev() {
        let given = name_of(&path);
        let mut names: Vec<OsString> = match course::upload(&given) {
            _ if path.is_dir() => vec![OsString::new()],
            Some(upload) => {
                vec![course::without_copy_number(upload.own_name).into(), upload.own_name.into()]
            }
            None => Vec::new(),
        };
        // An own name such as `..` would lead out of the scratch copy.
        names.retain(|name| path.is_dir() || Path::new(name).file_name() == Some(name));
        names.retain(|name| parts.iter().all(|part| part.own_name != *name));
        let own_name =
            names.into_iter().next().unwrap_or(path.file_name().unwrap_or_default().into());
        parts.push(Part { path, own_name });
    }
    Submission { name, parts }
}

fn entries_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let list =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>();
    let mut entries = list().with_context(|| format!("cannot read {}", folder.display()))?;
    entries.retain(|entry| !entry.file_name().is_some_and(unpack::is_litter));
    Ok(entries)
}

fn is_part_of_a_program(entry: &Path) -> bool {
    let name = name_of(entry);
    let is_header =
        entry.extension().and_then(OsStr::to_str).is_some_and(|it| ["h", "hpp"].contains(&it));
    course::upload(&name).is_none() && (is_header || ["src", "Makefile"].contains(&name.as_str()))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
