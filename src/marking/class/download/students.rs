//! Says which uploads are surely by one student.
//!
//! Most systems name their files unmistakably. But Canvas's `NAME_USER_FILE_main.c` also fits
//! `hw_3_1001_a.py` and `hw_3_1002_b.py`. So it is believed only if the whole download bears it
//! out. Otherwise files stay together only where their contents show that they belong together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::course::{self, System, Upload};
use crate::marking::class::build::loose::{self, Bundle, LooseFile};
use crate::marking::class::files::name_of;

/// So many different names, with as many different users, are no mere title of an assignment.
const FEWEST_CANVAS_STUDENTS: usize = 3;

/// Who handed something in, as the course system knows them.
#[derive(Clone)]
pub(crate) struct Student {
    pub(crate) system: System,
    pub(crate) id: String,
    /// Their name, or nothing if the download does not spell it out.
    pub(crate) person: String,
    /// The name, without `.txt`, under which Canvas takes a page of feedback back.
    pub(crate) page_name: Option<String>,
}

/// The files of one row.
pub(super) struct HandIn {
    pub(super) name: String,
    pub(super) paths: Vec<PathBuf>,
    /// Why files that are named like it are not among its own.
    pub(super) note: Option<String>,
    pub(super) student: Option<Student>,
    pub(super) time: Option<Vec<u32>>,
}

impl HandIn {
    /// One file keeps its name, and several go by that of their student.
    pub(super) fn new(student: &str, paths: Vec<PathBuf>) -> HandIn {
        let name = if let [only] = &paths[..] { name_of(only) } else { student.into() };
        HandIn { name, paths, note: None, student: None, time: None }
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
                groups.entry(upload.hand_in).or_default().push(UploadedFile { path, upload })
            }
            None => hand_ins.push(HandIn::new(name, vec![path.clone()])),
        }
    }
    let of_system = |system: System| {
        groups.values().map(|files| &files[0].upload).filter(move |upload| upload.system == system)
    };
    let (people, users): (BTreeSet<&str>, BTreeSet<&str>) =
        of_system(System::Canvas).filter_map(|upload| name_and_user(upload.hand_in)).unzip();
    let is_canvas = people.len().min(users.len()) >= FEWEST_CANVAS_STUDENTS;
    let title = common_title(&of_system(System::Blackboard).map(|it| it.id).collect::<Vec<&str>>());
    // Brightspace lists the hand-ins on a page of its own.
    if of_system(System::Brightspace).next().is_some() {
        hand_ins.retain(|hand_in| hand_in.name != "index.html");
    }
    for (name, files) in &groups {
        match files[0].upload.system {
            System::Canvas => hand_ins.extend(of_canvas_names(name, files, is_canvas)),
            System::Blackboard => hand_ins.push(of_one_student(files, title)),
            _ => hand_ins.push(of_one_student(files, "")),
        }
    }
    hand_ins
}

/// The longest beginning, up to a `_`, that all of Blackboard's names have.
fn common_title<'a>(names: &[&'a str]) -> &'a str {
    let Some(first) = names.first() else { return "" };
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles.find(|title| names.iter().all(|name| name.starts_with(title))).unwrap_or_default()
}

/// `None` if the number has one digit, and so is more likely an assignment's than a user's.
fn name_and_user(student: &str) -> Option<(&str, &str)> {
    student.rsplit_once('_').filter(|(_, user)| user.trim_start_matches('0').len() > 1)
}

fn together<'a>(student: &str, files: impl IntoIterator<Item = &'a UploadedFile<'a>>) -> HandIn {
    HandIn::new(student, files.into_iter().map(|file| file.path.into()).collect())
}

/// `title` stands before the student's id.
fn of_one_student(files: &[UploadedFile<'_>], title: &str) -> HandIn {
    let Upload { system, hand_in, id, person, ref time, .. } = files[0].upload;
    let last_file = files.iter().filter_map(|file| file.upload.number).max();
    let page_name = last_file.map(|number| format!("{hand_in}_{number}_feedback"));
    let id = id.strip_prefix(title).unwrap_or(id).into();
    HandIn {
        student: Some(Student { system, id, person: person.into(), page_name }),
        time: time.clone(),
        ..together(hand_in, files)
    }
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
        return vec![of_one_student(files, "")];
    }
    let read = |file: &UploadedFile<'_>| {
        let name = course::without_canvas_suffix(file.upload.own_name);
        LooseFile::read(file.path, &course::browsers_copy(&name).map_or(name, |(first, _)| first))
    };
    let bundles = loose::bundles(&files.iter().map(read).collect::<Vec<LooseFile>>());
    if bundles.len() <= 1 {
        let has_a_user = is_canvas || name_and_user(student).is_some();
        return vec![if has_a_user { of_one_student(files, "") } else { together(student, files) }];
    }
    let note =
        format!("kept apart from the other files named {student}, which may be a classmate's");
    let hand_in = |bundle: &Bundle| HandIn {
        name: name_of(files[bundle.head].path),
        note: Some(note.clone()),
        ..together(student, bundle.files.iter().map(|&index| &files[index]))
    };
    bundles.iter().map(hand_in).collect()
}
