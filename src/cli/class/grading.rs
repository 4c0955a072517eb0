//! Grades a class, writes the marks as they come, and tells the teacher what concerns them all.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{ClassFlags, results, setup};
use crate::cli::terminal::{self, Exit, Progress, warn, warn_unused};
use crate::marking::class::download::{self, Submission};
use crate::marking::class::exercise::Exercise;
use crate::marking::class::gradebook::Gradebook;
use crate::marking::class::marks::{GradedSubmission, Verdict};
use crate::marking::class::report::{FeedbackFolder, MarkSheet, Retry, SheetFormat};
use crate::marking::class::rubric::Rubric;
use crate::marking::class::{Grader, Instructions, MissingTool};
use crate::support::text::counted;

/// If so many programs all fail, the fault is more likely in how they were run.
const SUSPICIOUS_FAILURES: usize = 3;

/// One run of a grader.
pub(in crate::cli) struct Grading<'a, E> {
    pub(in crate::cli) flags: &'a ClassFlags,
    pub(in crate::cli) instructions: Instructions,
    pub(in crate::cli) rubric: Rubric<E>,
    /// It is printed in place of the marks.
    pub(in crate::cli) gradebook: Option<Gradebook>,
    pub(in crate::cli) retry: Retry,
    /// What the teacher is told if no program earns anything.
    pub(in crate::cli) if_all_fail: &'a str,
}

impl<E: Exercise> Grading<'_, E> {
    pub(in crate::cli) fn run(self) -> Result<Exit> {
        let Grading { flags, instructions, rubric, mut gradebook, retry, if_all_fail } = self;
        let parts = rubric.headings();
        let sheet = MarkSheet { vocabulary: E::VOCABULARY, format: flags.format, parts, retry };
        warn_unused(&flags.unused());

        let scratch = setup::scratch_folder()?;
        let machine = setup::machine(flags, &instructions, &rubric.handouts(), scratch.path())?;
        let submissions = submissions(flags, scratch.path())?;
        gradebook.iter().try_for_each(|it| it.check_class(&submissions)).context("--gradebook")?;
        let open = |folder: &Path| FeedbackFolder::new(folder, &flags.submissions);
        let mut feedback = flags.feedback.as_deref().map(open).transpose().context("--feedback")?;

        let grader = Grader::new(&rubric, &instructions, &machine, scratch.path());
        let mut notes = ClassNotes::default();
        let mut out = terminal::output();
        if gradebook.is_none() {
            sheet.write_heading(&mut out)?;
        }
        let deliver = |graded: GradedSubmission| {
            let is_first = notes.verdicts.is_empty();
            notes.add(&graded, flags)?;
            if let Some(feedback) = &mut feedback {
                feedback.write(&graded, &sheet.page(&graded))?;
            }
            if let Some(gradebook) = &mut gradebook {
                gradebook.add(&graded, sheet.score(&graded));
                return Ok(());
            }
            results::write_marks(|| {
                sheet.write(&graded, is_first, &mut out)?;
                Ok(out.flush()?)
            })
        };
        Progress::during(
            || format!("Graded {} of {}", grader.finished(), submissions.len()),
            || grader.grade_all(&submissions, flags.threads(), deliver),
        )?;
        if let Some(gradebook) = gradebook {
            let left_out = gradebook.write(&mut out)?;
            out.flush()?;
            left_out.iter().for_each(warn);
        }
        feedback.inspect(warn_of_files_in_the_way);
        notes.finish(if_all_fail);
        Ok(Exit::Done)
    }
}

fn submissions(flags: &ClassFlags, scratch: &Path) -> Result<Vec<Submission>> {
    let download = if flags.is_single() {
        download::single(&flags.submissions)?
    } else {
        download::class(&flags.submissions, &scratch.join("download"))?
    };
    if let Some(name) = download.loose_part {
        warn(format_args!(
            "{name} is no program of its own; if all these files are one submission, add --single"
        ));
    }
    Ok(download.submissions)
}

fn warn_of_files_in_the_way(feedback: &FeedbackFolder) {
    if let files @ [first, ..] = &feedback.left_alone[..] {
        warn(format_args!(
            "kept {} in the way of the pages, such as {}; those pages have a number in their name",
            counted(files.len(), "file"),
            first.display()
        ));
    }
}

/// What concerns the whole class.
#[derive(Default)]
struct ClassNotes {
    verdicts: BTreeMap<Verdict, usize>,
    missing_tools: Vec<MissingTool>,
    programs_run: usize,
    has_seen_credit: bool,
}

impl ClassNotes {
    fn add(&mut self, graded: &GradedSubmission, flags: &ClassFlags) -> Result<()> {
        if let Some(missing) = &graded.missing_tool
            && !self.missing_tools.contains(missing)
        {
            // On Gradescope every student would get 0 for it, so the teacher has to notice.
            if flags.format == SheetFormat::Gradescope {
                bail!("{missing}; install it in setup.sh");
            }
            warn(format_args!(
                "{missing}, so the programs that need it are not run and get no score"
            ));
            self.missing_tools.push(missing.clone());
        }
        if let Some(doubt) = graded.several_students {
            warn(format_args!("{} {doubt}", graded.name));
        }
        *self.verdicts.entry(graded.total.verdict).or_default() += 1;
        self.programs_run += usize::from(graded.cases().next().is_some());
        self.has_seen_credit |= graded.cases().any(|case| case.mark.credit > Some(0.0));
        Ok(())
    }

    fn finish(self, if_all_fail: &str) {
        if self.programs_run >= SUSPICIOUS_FAILURES && !self.has_seen_credit {
            warn(if_all_fail);
        }
        let all: usize = self.verdicts.values().sum();
        if all > 1 && io::stderr().is_terminal() {
            let each: Vec<String> =
                self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
            warn(format_args!("{}: {}", counted(all, "submission"), each.join(", ")));
        }
    }
}
