//! Says which uploads are surely by one student.
//!
//! Most systems name their files unmistakably. But Canvas's `NAME_USER_FILE_main.c` also fits
//! `hw_3_1001_a.py` and `hw_3_1002_b.py`, so its groups are held against the files themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::course::{self, Upload};
use crate::marking::class::build::loose::{self, LooseFile};
use crate::marking::class::files::name_of;

/// The files of one row.
pub(super) struct HandIn {
    pub(super) name: String,
    pub(super) paths: Vec<PathBuf>,
    /// Why it is not together with files that are named like it.
    pub(super) note: Option<String>,
}

impl HandIn {
    /// One file keeps its name, and several go by that of their student.
    pub(super) fn new(student: &str, paths: Vec<PathBuf>) -> HandIn {
        let name = if let [only] = &paths[..] { name_of(only) } else { student.into() };
        HandIn { name, paths, note: None }
    }
}

struct UploadedFile<'a> {
    path: &'a Path,
    upload: Upload<'a>,
}

pub(super) fn hand_ins(entries: &[PathBuf]) -> Vec<HandIn> {
    let names: Vec<String> = entries.iter().map(|entry| name_of(entry)).collect();
    let mut hand_ins: Vec<HandIn> = Vec::new();
    let mut groups: BTreeMap<&str, Vec<UploadedFile<'_>>> = BTreeMap::new();
    for (path, name) in entries.iter().zip(&names) {
        match course::upload(name) {
            Some(upload) => {
                groups.entry(upload.student).or_default().push(UploadedFile { path, upload })
            }
            None => hand_ins.push(HandIn::new(name, vec![path.clone()])),
        }
    }
    let numbered = groups.iter().filter(|(_, files)| files[0].upload.number.is_some());
    let people: BTreeSet<&str> =
        numbered.filter_map(|(student, _)| Some(student.rsplit_once('_')?.0)).collect();
    for (student, files) in groups {
        if files.len() == 1 || files[0].upload.number.is_none() {
            hand_ins.push(together(student, &files));
        } else {
            hand_ins.extend(of_canvas_names(student, files, people.len() > 1));
        }
    }
    hand_ins
}

fn together<'a>(student: &str, files: impl IntoIterator<Item = &'a UploadedFile<'a>>) -> HandIn {
    HandIn::new(student, files.into_iter().map(|file| file.path.into()).collect())
}

/// With `has_classmates`, other files carry other names, as they would in a real download.
fn of_canvas_names(
    student: &str,
    files: Vec<UploadedFile<'_>>,
    has_classmates: bool,
) -> Vec<HandIn> {
    let numbers: BTreeSet<u64> = files.iter().filter_map(|file| file.upload.number).collect();
    // Canvas never gives a number to two files, so here it must be a student's.
    if numbers.len() < files.len() {
        let having = |number: u64| files.iter().filter(move |it| it.upload.number == Some(number));
        return numbers
            .iter()
            .map(|&it| together(&format!("{student}_{it}"), having(it)))
            .collect();
    }
    let is_old = |file: &UploadedFile<'_>| files.iter().any(|other| replaces(other, file));
    let current: Vec<&UploadedFile<'_>> =
        files.iter().filter(|file| !(has_classmates && is_old(file))).collect();
    let read = |file: &&UploadedFile<'_>| {
        LooseFile::read(file.path, &course::without_copy_number(file.upload.own_name))
    };
    let bundles = loose::bundles(&current.iter().map(read).collect::<Vec<LooseFile>>());
    let programs = bundles.iter().filter(|bundle| bundle.is_program).count();
    if bundles.len() <= 1 || has_classmates && programs <= 1 {
        return vec![together(student, &files)];
    }
    let note =
        format!("kept apart from the other files named {student}, which may be a classmate's");
    let hand_in = |bundle: &loose::Bundle| HandIn {
        name: name_of(current[bundle.head].path),
        paths: bundle.files.iter().map(|&index| current[index].path.into()).collect(),
        note: Some(note.clone()),
    };
    bundles.iter().map(hand_in).collect()
}

/// Whether a file is a later one with a copy number, such as `main-1.c` beside `main.c`.
fn replaces(later: &UploadedFile<'_>, earlier: &UploadedFile<'_>) -> bool {
    let [later, earlier] = [&later.upload, &earlier.upload];
    later.number > earlier.number
        && later.own_name != earlier.own_name
        && course::without_copy_number(later.own_name)
            == course::without_copy_number(earlier.own_name)
}
