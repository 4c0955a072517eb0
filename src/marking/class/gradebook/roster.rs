//! Says whose a submission is. An id is believed before a name, and a name only if it is whole.

use std::collections::BTreeSet;
use std::path::Path;

use super::export::{Export, ID_COLUMNS, Layout, NAME_COLUMNS, participant};
use crate::marking::class::download::{Student, System};

/// The words of a name in small letters, in any order.
type Name = BTreeSet<String>;

pub(super) struct Roster {
    layout: Layout,
    pub(super) students: Vec<Enrolled>,
}

/// A student's row.
pub(super) struct Enrolled {
    pub(super) row: usize,
    /// What messages call them.
    pub(super) label: String,
    /// The number that the system's own download has for them.
    number: Option<String>,
    /// Their user name and the like, in small letters.
    ids: Vec<String>,
    name: Name,
    /// The words of each cell. In any language, one cell has what Moodle's download calls them.
    cells: Vec<Name>,
    group: Name,
}

impl Roster {
    pub(super) fn of(export: &Export) -> Roster {
        let students = (1..export.rows.len()).filter_map(|row| Enrolled::in_row(export, row));
        Roster { layout: export.layout, students: students.collect() }
    }

    /// The places of the students by whom a submission may be.
    pub(super) fn find(&self, submission: &str, student: Option<&Student>) -> Vec<usize> {
        let Some(Student { system, id, person, .. }) = student else {
            let stem = Path::new(submission).file_stem().unwrap_or_default().to_string_lossy();
            return self.by_id_or_name(&[submission, &stem], &[submission, &stem]);
        };
        match (system, self.layout) {
            (System::Canvas, Layout::Canvas) => self.all(|it| it.number.as_ref() == Some(id)),
            // A group's folder has the number of the group, which may be a student's too.
            (System::Moodle, Layout::MoodleWorksheet) => self.all(|it| {
                let is_named = || it.cells.iter().any(|cell| cell.is_subset(&name(person)));
                it.number.as_ref() == Some(id) && (person.is_empty() || is_named())
            }),
            (System::Canvas | System::AnonymousCanvas, _) => Vec::new(),
            (System::Blackboard, _) => self.by_id_or_name(&[id], &[]),
            (System::Moodle, _) => self.by_id_or_name(&[], &[person]),
            // Some schools show the user name beside the name, and it may be somebody else's name.
            (System::Brightspace, _) => self.all(|it| {
                let words = person.split([' ', ',', '(', ')']);
                let (ids, others): (Vec<&str>, Vec<&str>) = words.partition(|word| it.has_id(word));
                let rest = name(&others.join(" "));
                let is_named = !it.name.is_empty() && name(person) == it.name;
                is_named
                    || !ids.is_empty() && (rest.is_empty() || it.name.is_empty() || rest == it.name)
            }),
        }
    }

    /// The members of the group after which Moodle has named a submission.
    pub(super) fn group(&self, student: Option<&Student>) -> Vec<usize> {
        let Some(Student { system: System::Moodle, person, id, .. }) = student else {
            return Vec::new();
        };
        // A group may be named after a student, whose own folder has that name too.
        let is_own = |it: &Enrolled| {
            it.name == name(person) && it.number.as_ref().is_none_or(|number| number == id)
        };
        if self.students.iter().any(is_own) {
            return Vec::new();
        }
        self.all(|it| !it.group.is_empty() && it.group == name(person))
    }

    fn by_id_or_name(&self, ids: &[&str], names: &[&str]) -> Vec<usize> {
        let by_id = self.all(|it| ids.iter().any(|id| it.has_id(id)));
        if !by_id.is_empty() {
            return by_id;
        }
        self.all(|it| !it.name.is_empty() && names.iter().any(|text| name(text) == it.name))
    }

    fn all(&self, fits: impl Fn(&Enrolled) -> bool) -> Vec<usize> {
        (0..self.students.len()).filter(|&place| fits(&self.students[place])).collect()
    }
}

impl Enrolled {
    /// `None` for a row such as Canvas's `Points Possible`.
    fn in_row(export: &Export, row: usize) -> Option<Enrolled> {
        let cells = |headings: &[&str]| -> Vec<&str> {
            headings.iter().filter_map(|heading| export.cell(row, heading)).collect()
        };
        let number = match export.layout {
            Layout::Canvas => Some(export.cell(row, "id")?),
            Layout::MoodleWorksheet => Some(participant(&export.rows[row][0])?),
            Layout::MoodleGrades | Layout::Brightspace => None,
        };
        // Brightspace writes a `#` before an id, so that a spreadsheet keeps it as text.
        let ids: Vec<&str> =
            cells(&ID_COLUMNS).iter().map(|id| id.trim_start_matches('#')).collect();
        let person = cells(&NAME_COLUMNS).join(" ");
        let label = match number.or(ids.first().copied()) {
            Some(id) if person.is_empty() => id.into(),
            Some(id) => format!("{person} ({id})"),
            None if person.is_empty() => return None,
            None => person.clone(),
        };
        // With hidden names, the download has the `Participant` of `Participant 7`.
        let [first, others @ ..] = &export.rows[row][..] else { return None };
        let texts =
            others.iter().map(String::as_str).chain([first.trim_end_matches(char::is_numeric)]);
        Some(Enrolled {
            row,
            label,
            number: number.map(String::from),
            ids: ids.iter().map(|id| id.to_lowercase()).collect(),
            name: name(&person),
            cells: texts.map(name).filter(|words| !words.is_empty()).collect(),
            group: name(export.cell(row, "group").unwrap_or_default()),
        })
    }

    /// An address counts without its domain too.
    fn has_id(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let fits = |id: &String| *id == text || id.split('@').next() == Some(&text);
        !text.is_empty() && self.ids.iter().any(fits)
    }
}

/// File names lose their apostrophes, so those are dropped here too.
fn name(text: &str) -> Name {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    words.map(String::from).collect()
}
