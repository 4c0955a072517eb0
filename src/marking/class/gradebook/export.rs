//! The tables of grades that Canvas, Moodle and Brightspace export, and take back.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, Terminator, WriterBuilder};
use encoding_rs::{Encoding, UTF_8};

use crate::support::text::{listed, quote};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// What stands after the name of Brightspace's column for points.
const POINTS_GRADE: &str = " points grade";

/// Columns that say who a row is, in small letters. No score may take their place.
#[rustfmt::skip]
pub(super) const ID_COLUMNS: [&str; 10] = [
    "id", "sis user id", "sis login id", "integration id", "identifier", "id number", "username",
    "orgdefinedid", "email", "email address",
];
#[rustfmt::skip]
pub(super) const NAME_COLUMNS: [&str; 7] =
    ["student", "full name", "first name", "firstname", "last name", "lastname", "surname"];
const OTHER_COLUMNS: [&str; 3] = ["section", "status", "end-of-line indicator"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Canvas,
    /// The offline grading worksheet of one assignment.
    MoodleWorksheet,
    /// The export of a whole course, which lacks the numbers that the download has.
    MoodleGrades,
    Brightspace,
}

pub(super) struct Export {
    pub(super) layout: Layout,
    /// The headings come first.
    pub(super) rows: Vec<Vec<String>>,
    /// The column that is filled.
    column: usize,
    separator: u8,
    has_byte_order_mark: bool,
    has_carriage_returns: bool,
}

impl Export {
    pub(super) fn read(bytes: &[u8], column: &str) -> Result<Export> {
        let (text, _, is_garbled) = UTF_8.decode(bytes);
        ensure!(
            !is_garbled,
            "it is not UTF-8 text; export it again as CSV, or save it as CSV UTF-8"
        );
        for separator in SEPARATORS {
            let mut reader = ReaderBuilder::new();
            reader.delimiter(separator).has_headers(false).flexible(true);
            let records = reader.from_reader(text.as_bytes()).into_deserialize();
            let rows: Vec<Vec<String>> = records.collect::<Result<_, _>>()?;
            let Some(layout) = Layout::of(&rows) else { continue };
            return Ok(Export {
                layout,
                column: find_column(&rows[0], column)?,
                rows,
                separator,
                has_byte_order_mark: Encoding::for_bom(bytes).is_some(),
                has_carriage_returns: text.contains("\r\n"),
            });
        }
        bail!(
            "its first line has none of the headings that are needed: Canvas's Student and ID, Moodle's Identifier, or Brightspace's Username or OrgDefinedId; give the file as it was exported, with English headings"
        )
    }

    /// A row's cell under a heading in small letters.
    pub(super) fn cell(&self, row: usize, heading: &str) -> Option<&str> {
        let column = self.rows[0].iter().position(|own| plain(own) == heading)?;
        self.rows[row].get(column).map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    pub(super) fn points(&self) -> Option<f64> {
        let points: f64 = self.points_as_written()?.trim().replace(',', ".").parse().ok()?;
        Some(points).filter(|&points| points > 0.0 && points.is_finite())
    }

    fn points_as_written(&self) -> Option<&str> {
        let headings = &self.rows[0];
        match self.layout {
            Layout::Canvas => {
                let row = self.rows.iter().find(|row| plain(&row[0]) == "points possible")?;
                row.get(self.column).map(String::as_str)
            }
            // The maximum or the scale follows the grade, whatever the language calls it.
            Layout::MoodleWorksheet => self.rows.get(1)?.get(self.column + 1).map(String::as_str),
            Layout::MoodleGrades => None,
            Layout::Brightspace => {
                headings[self.column].split_once("MaxPoints:")?.1.split([' ', '>']).next()
            }
        }
    }

    /// Moodle lists the steps of a scale on a line each.
    pub(super) fn has_a_scale(&self) -> bool {
        self.layout == Layout::MoodleWorksheet
            && self.points_as_written().is_some_and(|it| it.contains('\n'))
    }

    /// Canvas's word for a student who need not do the assignment, if the row has one.
    pub(super) fn excuse(&self, row: usize) -> Option<&str> {
        let cell = self.rows[row].get(self.column)?.trim();
        (self.layout == Layout::Canvas && ["EX", "N/A"].contains(&cell)).then_some(cell)
    }

    /// Canvas reads numbers as the teacher's language writes them, so a comma is kept up.
    pub(super) fn fill(&mut self, row: usize, score: f64) {
        let has_comma = self.points_as_written().is_some_and(|points| points.contains(','));
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(self.column + 1), String::new());
        cells[self.column] = score.to_string().replace('.', if has_comma { "," } else { "." });
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut bytes: Vec<u8> = if self.has_byte_order_mark { "\u{feff}" } else { "" }.into();
        let line_end =
            if self.has_carriage_returns { Terminator::CRLF } else { Terminator::Any(b'\n') };
        let mut builder = WriterBuilder::new();
        builder.delimiter(self.separator).terminator(line_end).flexible(true);
        let mut writer = builder.from_writer(&mut bytes);
        self.rows.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(out.write_all(writer.into_inner().ok().context("cannot write the table")?)?)
    }
}

impl Layout {
    fn of(rows: &[Vec<String>]) -> Option<Layout> {
        let (headings, students) = rows.split_first().filter(|(first, _)| first.len() > 1)?;
        let has = |wanted: &str| headings.iter().any(|heading| plain(heading) == wanted);
        // Moodle translates its headings, but each row begins with a word and a number.
        let is_participant =
            |row: &Vec<String>| row[0].is_empty() || participant(&row[0]).is_some();
        let is_translated = !students.is_empty() && students.iter().all(is_participant);
        if has("id") && (has("student") || has("lastname")) {
            Some(Layout::Canvas)
        } else if has("identifier") {
            Some(Layout::MoodleWorksheet)
        } else if has("first name") && (has("id number") || has("email address")) {
            Some(Layout::MoodleGrades)
        } else if has("username") || has("orgdefinedid") {
            Some(Layout::Brightspace)
        } else {
            is_translated.then_some(Layout::MoodleWorksheet)
        }
    }
}

/// The number in Moodle's `Participant 123`.
pub(super) fn participant(cell: &str) -> Option<&str> {
    let (word, number) = cell.split_at(cell.find(|symbol: char| symbol.is_ascii_digit())?);
    let number = number.trim_end();
    let is_word = word.starts_with(char::is_alphabetic) && !word.contains([',', ';', '\t']);
    (is_word && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(number)
}

fn plain(heading: &str) -> String {
    heading.trim().to_lowercase()
}

/// A column by its heading, or by the title in it.
fn find_column(headings: &[String], name: &str) -> Result<usize> {
    let is_for_scores = |column: &usize| {
        let mut others = ID_COLUMNS.iter().chain(&NAME_COLUMNS).chain(&OTHER_COLUMNS);
        *column > 0 && !others.any(|other| *other == plain(&headings[*column]))
    };
    let all: Vec<usize> = (0..headings.len()).filter(is_for_scores).collect();
    let named = |name_of: fn(&str) -> String| -> Vec<usize> {
        all.iter().copied().filter(|&column| name_of(&headings[column]) == plain(name)).collect()
    };
    let whole = named(plain);
    let found = if whole.is_empty() { named(title) } else { whole };
    let list = |columns: &[usize]| {
        listed(columns.iter().map(|&column| format!("`{}`", headings[column])), "or")
    };
    match found[..] {
        [column] => Ok(column),
        [] if all.is_empty() => {
            bail!("it has no column for scores; add the assignment, and export it again")
        }
        [] => bail!("no column for scores is called {}; give --column {}", quote(name), list(&all)),
        _ => bail!("several columns are called {}; give --column {}", quote(name), list(&found)),
    }
}

/// `Life` of Canvas's `Life (4711)`, Moodle's `Assignment: Life (Real)` and Brightspace's
/// `Life Points Grade <Numeric MaxPoints:10>`.
fn title(heading: &str) -> String {
    let heading = plain(heading);
    let before_points = heading.split_once(POINTS_GRADE);
    let before_brackets = heading.rsplit_once(" (").filter(|(_, inside)| {
        inside.strip_suffix(')').is_some_and(|it| it == "real" || it.parse::<u64>().is_ok())
    });
    let title = before_points.or(before_brackets).map_or(heading.as_str(), |(title, _)| title);
    title.strip_prefix("assignment: ").unwrap_or(title).into()
}
