//! Puts the scores into a course system's own table of grades, and changes nothing else in it.
//!
//! `export` reads and writes the table, and `roster` says which row is whose.

mod export;
mod roster;

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use export::{Export, Layout};
use roster::Roster;

use super::download::{Submission, System};
use super::marks::GradedSubmission;

const MOST_BYTES: u64 = 64 << 20;

pub(crate) struct Gradebook {
    export: Export,
    roster: Roster,
    /// For each student of the roster, what they handed in.
    handed_in: Vec<Vec<Entry>>,
    /// Sentences on the submissions that have no row.
    unmatched: Vec<String>,
}

struct Entry {
    submission: String,
    /// The score, or why there is none.
    score: Result<f64, String>,
}

impl Gradebook {
    /// `column` names the column that is to be filled.
    pub(crate) fn read(source: impl Read, column: &str) -> Result<Gradebook> {
        let mut bytes: Vec<u8> = Vec::new();
        source.take(MOST_BYTES + 1).read_to_end(&mut bytes).context("cannot read it")?;
        ensure!(
            bytes.len() as u64 <= MOST_BYTES,
            "it is past the limit of {} MiB",
            MOST_BYTES >> 20
        );
        let export = Export::read(&bytes, column)?;
        ensure!(
            !export.has_a_scale(),
            "the assignment is graded by a scale; let Moodle grade it by points"
        );
        let roster = Roster::of(&export);
        ensure!(!roster.students.is_empty(), "it lists no students");
        let handed_in = roster.students.iter().map(|_| Vec::new()).collect();
        Ok(Gradebook { export, roster, handed_in, unmatched: Vec::new() })
    }

    /// The full score that the system has for the column.
    pub(crate) fn points(&self) -> Option<f64> {
        self.export.points()
    }

    /// Fails if the scores may not suit the column. `points` is the teacher's full score, if any.
    pub(crate) fn check_points(&self, points: Option<f64>) -> Result<()> {
        match (self.export.layout, points, self.points()) {
            (Layout::MoodleGrades, None, _) => {
                bail!("this export does not have the column's full score; give it with --points")
            }
            (Layout::MoodleWorksheet, Some(points), Some(most)) if points > most => {
                bail!("Moodle ignores a grade above {most}; give --points {most}")
            }
            _ => Ok(()),
        }
    }

    /// Fails if nobody would get a mark, so that the teacher does not wait in vain.
    pub(crate) fn check_class(&self, submissions: &[Submission]) -> Result<()> {
        let has_a_row = |submission: &Submission| {
            let student = submission.student.as_ref();
            self.roster.find(&submission.name, student).len() + self.roster.group(student).len() > 0
        };
        if submissions.iter().any(has_a_row) {
            return Ok(());
        }
        let mut systems = submissions.iter().filter_map(|it| Some(it.student.as_ref()?.system));
        ensure!(
            !systems.any(|system| system == System::AnonymousCanvas),
            "Canvas's export lacks the anonymous ids; post the grades and download the submissions again, or leave out --gradebook and enter the marks by the column `id`"
        );
        bail!(
            "no submission is by a student in it; take both from the same course and assignment, and keep the files' names"
        )
    }

    pub(crate) fn add(&mut self, graded: &GradedSubmission, score: Option<f64>) {
        let submission = graded.name.clone();
        let score = score.ok_or_else(|| format!("{}, {}", graded.total.verdict, graded.detail()));
        let group = self.roster.group(graded.student.as_ref());
        for &member in &group {
            self.handed_in[member]
                .push(Entry { submission: submission.clone(), score: score.clone() });
        }
        match self.roster.find(&submission, graded.student.as_ref())[..] {
            _ if !group.is_empty() => {}
            [student] => self.handed_in[student].push(Entry { submission, score }),
            ref students => {
                let whose = if students.is_empty() { "no student" } else { "several students" };
                let earned = score.map_or("no score".into(), |score| format!("the score {score}"));
                self.unmatched
                    .push(format!("unmatched: {submission} fits {whose}, and has {earned}"));
            }
        }
    }

    /// Writes the table. Returns a sentence on each student or submission that is left out.
    pub(crate) fn write(mut self, out: &mut dyn Write) -> Result<Vec<String>> {
        let mut left_out: Vec<String> = Vec::new();
        for (student, entries) in self.roster.students.iter().zip(&self.handed_in) {
            let who = &student.label;
            match &entries[..] {
                [Entry { score: Ok(score), .. }] => match self.export.excuse(student.row) {
                    Some(word) => left_out
                        .push(format!("excused: {who} keeps {word}, and would have {score}")),
                    None => self.export.fill(student.row, *score),
                },
                [Entry { submission, score: Err(reason) }] => {
                    left_out.push(format!("no score: {who}, for {submission}: {reason}"));
                }
                [] => left_out.push(format!("no submission: {who}")),
                several => {
                    let names: Vec<&str> =
                        several.iter().map(|it| it.submission.as_str()).collect();
                    left_out.push(format!("no score: {who} has several: {}", names.join(" and ")));
                }
            }
        }
        self.export.write(out)?;
        left_out.sort();
        Ok([left_out, self.unmatched].concat())
    }
}
