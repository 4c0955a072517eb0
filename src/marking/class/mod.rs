//! Takes a class's programs from a course system's download to marks and feedback.
//!
//! It knows no game. All that it asks of one is in `exercise`.
//!
//! | step | job |
//! | --- | --- |
//! | `download` | finds the submissions, and makes a scratch copy of each |
//! | `build` | finds the main file, and compiles it |
//! | `run` | runs the program on a case, and stops it when it has shown enough |
//! | `marks` | says what each run earns, and adds that up |
//! | `report` | writes the table and the feedback pages |
//!
//! `files` and `template` serve several steps.

mod build;
pub(crate) mod download;
pub(crate) mod exercise;
pub(crate) mod files;
pub(crate) mod marks;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod template;
#[cfg(all(test, unix))]
mod tests;

use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, anyhow};
pub(crate) use build::MissingTool;
use build::{BuiltProgram, Toolbox};
use download::Submission;
use exercise::Exercise;
use files::files_in;
use marks::{GradedCase, GradedSubmission, Mark, RunMarker, Verdict};
use run::Folders;
use template::CommandTemplate;

use crate::support::pool;

/// How the teacher wants every program to be built and run.
pub(crate) struct Instructions {
    /// The main file, in submissions that have a file of this name.
    pub(crate) main_file: Option<String>,
    pub(crate) build: Option<CommandTemplate>,
    pub(crate) run: Option<CommandTemplate>,
    /// The file that the programs write, if they do not print.
    pub(crate) output_file: Option<String>,
    /// How long a program may go without headway.
    pub(crate) timeout: Duration,
}

/// Takes submissions through the steps.
pub(crate) struct Grader<'a> {
    exercise: &'a Exercise,
    instructions: &'a Instructions,
    scratch: &'a Path,
    toolbox: Toolbox,
    finished: AtomicUsize,
}

impl<'a> Grader<'a> {
    /// All work is done in `scratch`. It should be a real path, since programs see that, and it is
    /// taken out of their messages.
    pub(crate) fn new(
        exercise: &'a Exercise,
        instructions: &'a Instructions,
        scratch: &'a Path,
    ) -> Grader<'a> {
        let toolbox = Toolbox::new(Folders { working: scratch.into(), temporary: scratch.into() });
        Grader { exercise, instructions, scratch, toolbox, finished: AtomicUsize::new(0) }
    }

    /// Grades several submissions at a time, and delivers them in their own order.
    pub(crate) fn grade_all(
        &self,
        submissions: &[Submission],
        threads: usize,
        deliver: impl FnMut(GradedSubmission) -> Result<()> + Send,
    ) -> Result<()> {
        let workers = &mut vec![(); threads.min(submissions.len())];
        pool::run(submissions.iter(), workers, |_, submission| Ok(self.grade(submission)), deliver)
    }

    /// How many submissions are graded so far, delivered or not.
    pub(crate) fn finished(&self) -> usize {
        self.finished.load(Relaxed)
    }

    /// Whatever goes wrong with a submission becomes its row.
    fn grade(&self, submission: &Submission) -> GradedSubmission {
        let mut notes: Vec<String> = Vec::new();
        let graded = self.try_to_grade(submission, &mut notes).unwrap_or_else(|error| {
            let total = Mark::unjudged(Verdict::NotRun, format!("{error:#}"));
            let missing_tool = error.downcast_ref::<MissingTool>().copied();
            GradedSubmission { missing_tool, ..GradedSubmission::new(&submission.name, total) }
        });
        self.finished.fetch_add(1, Relaxed);
        GradedSubmission { notes, ..graded }
    }

    fn try_to_grade(
        &self,
        submission: &Submission,
        notes: &mut Vec<String>,
    ) -> Result<GradedSubmission> {
        let vocabulary = &self.exercise.vocabulary;
        let own_folder = tempfile::tempdir_in(self.scratch)?;
        let temporary = own_folder.path();
        let files = temporary.join("files");
        let troubles = submission.copy_to(&files)?;
        if !troubles.is_empty() && files_in(&files)?.is_empty() {
            return Err(anyhow!(troubles.join("; ")));
        }
        notes.extend(troubles);
        let build = build::build(&files, temporary, self.instructions, vocabulary, &self.toolbox)?;
        notes.extend(build.choice.note);
        let graded = match build.result {
            Err(build_errors) => {
                let total = marks::of_failed_build(&build_errors);
                GradedSubmission { build_errors, ..GradedSubmission::new(&submission.name, total) }
            }
            Ok(program) => {
                let cases = self.run_all_cases(&program)?;
                notes.extend(marks::note_on_input(&cases, vocabulary));
                let total = marks::total(&cases, vocabulary);
                let graded = GradedSubmission::new(&submission.name, total);
                GradedSubmission { cases, run_command: Some(program.command), ..graded }
            }
        };
        let main_files = build.choice.main_files;
        Ok(GradedSubmission { build_command: build.command, main_files, ..graded })
    }

    fn run_all_cases(&self, program: &BuiltProgram) -> Result<Vec<GradedCase>> {
        let marker = RunMarker {
            instructions: self.instructions,
            vocabulary: &self.exercise.vocabulary,
            has_exit_code: program.has_exit_code,
        };
        let mut graded: Vec<GradedCase> = Vec::new();
        for case in &self.exercise.cases {
            let run = run::program(&program.command, &program.folders, &**case, self.instructions)?;
            let names_mistakes = graded.iter().all(|earlier| earlier.mark.mistakes.is_empty());
            graded.push(marker.grade(run, &**case, names_mistakes));
        }
        Ok(graded)
    }
}
