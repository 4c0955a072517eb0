//! Writes the marks as they come, and tells the teacher what concerns the whole class.

mod feedback;
mod json;
mod page;
mod table;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use crate::support::text::counted;
use anyhow::{Context, Result, bail};

use super::assignment::Assignment;
use super::build::Missing;
use super::flags::{Format, GradeFlags};
use super::marks::{Marks, Verdict};
use crate::cli::terminal::{self, warn};
use feedback::Feedback;

/// If so many programs all fail, the fault is more likely in how they were run.
const SUSPICIOUS_FAILURES: usize = 3;

pub(super) struct Report<'a> {
    assignment: &'a Assignment,
    format: Format,
    /// `None` if the teacher has said that there is only one submission.
    class_size: Option<usize>,
    feedback: Option<Feedback>,
    out: Box<dyn Write>,
    verdicts: BTreeMap<Verdict, usize>,
    missing_tools: Vec<Missing>,
    programs_run: usize,
    has_seen_credit: bool,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        flags: &GradeFlags,
        assignment: &'a Assignment,
        submissions: usize,
    ) -> Result<Report<'a>> {
        let feedback =
            flags.feedback.as_deref().map(|folder| Feedback::new(folder, &flags.submissions));
        let mut report = Report {
            assignment,
            format: flags.format,
            class_size: if flags.is_single() { None } else { Some(submissions) },
            feedback: feedback.transpose().context("--feedback")?,
            out: Box::new(terminal::output()),
            verdicts: BTreeMap::new(),
            missing_tools: Vec::new(),
            programs_run: 0,
            has_seen_credit: false,
        };
        if flags.format == Format::Csv {
            table::write_heading(&mut report.out)?;
        }
        Ok(report)
    }

    pub(super) fn add(&mut self, marks: &Marks) -> Result<()> {
        if let Some(missing) = marks.missing_tool
            && !self.missing_tools.contains(&missing)
        {
            // Gradescope needs a score, and a 0 would punish the student for the missing tool.
            if self.format == Format::Gradescope {
                bail!("{missing}; install it in setup.sh");
            }
            warn(format_args!(
                "{missing}, so the programs that need it are not run and get no score"
            ));
            self.missing_tools.push(missing);
        }
        if self.class_size.is_some_and(|size| marks.main_files > size) {
            warn(format_args!(
                "{} holds {} programs, and only one is graded; if they are by different students, move each into a folder of its own",
                marks.name, marks.main_files
            ));
        }
        if let Some(feedback) = &mut self.feedback {
            feedback.write(&marks.name, &page::page(marks, self.assignment))?;
        }
        match self.format {
            Format::Csv => table::write_row(marks, self.assignment.points, &mut self.out)?,
            Format::Json => json::write_record(marks, self.assignment, &mut self.out)?,
            Format::Gradescope => json::write_gradescope(marks, self.assignment, &mut self.out)?,
            Format::Text => {
                let between = if self.verdicts.is_empty() { "" } else { "\n\n" };
                write!(self.out, "{between}{}", page::page(marks, self.assignment))?;
            }
        }
        *self.verdicts.entry(marks.total.verdict).or_default() += 1;
        self.programs_run += usize::from(!marks.boards.is_empty());
        self.has_seen_credit |= marks.boards.iter().any(|board| board.mark.credit > Some(0.0));
        Ok(self.out.flush()?)
    }

    pub(super) fn finish(self) {
        if self.programs_run >= SUSPICIOUS_FAILURES && !self.has_seen_credit {
            warn(
                "no program was right on any board; if they take it in another way or size, say so with --input, --args, --board-as or --size",
            );
        }
        let all: usize = self.verdicts.values().sum();
        if all > 1 && io::stderr().is_terminal() {
            let each =
                self.verdicts.iter().map(|(verdict, count)| format!("{count} {}", verdict.name()));
            warn(format_args!(
                "{}: {}",
                counted(all, "submission"),
                each.collect::<Vec<String>>().join(", ")
            ));
        }
    }
}
