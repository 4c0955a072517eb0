//! Says which uploads are surely by one student.
//!
//! Most systems name their files unmistakably. But Canvas's `NAME_USER_FILE_main.c` also fits
//! `hw_3_1001_a.py` and `hw_3_1002_b.py`. So it is believed only if the whole download bears it
//! out. Otherwise files stay together only where their contents show that they belong together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::course::{self, Upload};
use crate::marking::class::build::loose::{self, Bundle, LooseFile};
use crate::marking::class::files::name_of;

/// So many different names, with as many different users, are no mere title of an assignment.
const FEWEST_CANVAS_STUDENTS: usize = 3;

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
    let has_canvas_names = |files: &[UploadedFile<'_>]| files[0].upload.number.is_some();
    let of_canvas = groups.iter().filter(|(_, files)| has_canvas_names(files));
    let (people, users): (BTreeSet<&str>, BTreeSet<&str>) =
        of_canvas.filter_map(|(student, _)| name_and_user(student)).unzip();
    let is_canvas = people.len().min(users.len()) >= FEWEST_CANVAS_STUDENTS;
    for (student, files) in groups {
        if has_canvas_names(&files) {
            hand_ins.extend(of_canvas_names(student, &files, is_canvas));
        } else {
            hand_ins.push(together(student, &files));
        }
    }
    hand_ins
}

/// `None` if the number has one digit, and so is more likely an assignment's than a user's.
fn name_and_user(student: &str) -> Option<(&str, &str)> {
    student.rsplit_once('_').filter(|(_, user)| user.trim_start_matches('0').len() > 1)
}

fn together<'a>(student: &str, files: impl IntoIterator<Item = &'a UploadedFile<'a>>) -> HandIn {
    HandIn::new(student, files.into_iter().map(|file| file.path.into()).collect())
}

fn of_canvas_names(student: &str, files: &[UploadedFile<'_>], is_canvas: bool) -> Vec<HandIn> {
    let numbers: BTreeSet<u64> = files.iter().filter_map(|file| file.upload.number).collect();
    // Canvas never gives a number to two files, so here it must be a student's.
    if numbers.len() < files.len() {
        let having = |number: u64| files.iter().filter(move |it| it.upload.number == Some(number));
        return numbers
            .iter()
            .map(|&it| together(&format!("{student}_{it}"), having(it)))
            .collect();
    }
    if is_canvas && name_and_user(student).is_some() {
        return vec![together(student, files)];
    }
    let read = |file: &UploadedFile<'_>| {
        LooseFile::read(file.path, &course::without_copy_number(file.upload.own_name))
    };
    let bundles = loose::bundles(&files.iter().map(read).collect::<Vec<LooseFile>>());
    if bundles.len() <= 1 {
        return vec![together(student, files)];
    }
    let note =
        format!("kept apart from the other files named {student}, which may be a classmate's");
    let hand_in = |bundle: &Bundle| HandIn {
        name: name_of(files[bundle.head].path),
        paths: bundle.files.iter().map(|&index| files[index].path.into()).collect(),
        note: Some(note.clone()),
    };
    bundles.iter().map(hand_in).collect()
}
