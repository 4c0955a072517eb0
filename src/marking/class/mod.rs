//! Takes a class's programs from a course system's download to marks and feedback.
//!
//! It knows no game. All that it asks of one is in `exercise`.
//!
//! | step | job |
//! | --- | --- |
//! | `download` | finds the submissions, and makes a scratch copy of each |
//! | `confine` | keeps what follows to that copy, within the `limits` |
//! | `build` | finds the main file, and compiles it |
//! | `run` | runs the program on a case, and stops it when it has shown enough |
//! | `twins` | runs it on fresh cases too, so that stored answers earn nothing |
//! | `marks` | says what each run earns, and adds that up |
//! | `report` | writes the table and the feedback pages |
//!
//! `files`, `scratch` and `template` serve several steps.

mod build;
pub(crate) mod confine;
pub(crate) mod download;
pub(crate) mod exercise;
pub(crate) mod files;
pub(crate) mod limits;
pub(crate) mod marks;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod scratch;
pub(crate) mod template;
#[cfg(all(test, unix))]
mod tests;
mod twins;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, anyhow};
pub(crate) use build::MissingTool;
use build::{BuiltProgram, Project, Toolbox};
use download::{SeveralStudents, Submission};
use exercise::{Exercise, TestCase};
use files::files_in;
use marks::{GradedCase, GradedSubmission, Mark, RunMarker, Verdict};
use run::Machine;
use scratch::ScratchFolder;
use template::CommandTemplate;
use twins::Twins;

use crate::support::pool;

/// How the teacher wants every program to be built and run.
pub(crate) struct Instructions {
    /// The main file, in submissions that have a file of this name.
    pub(crate) main_file: Option<String>,
    pub(crate) build: Option<CommandTemplate>,
    pub(crate) run: Option<CommandTemplate>,
    /// The file that the programs write, if they do not print.
    pub(crate) output_file: Option<String>,
    /// How long a program may compute without headway.
    pub(crate) timeout: Duration,
}

impl Instructions {
    /// The teacher's files that these commands, or the arguments and input of an exercise, name.
    pub(crate) fn named_paths(&self, exercise: &Exercise) -> Vec<PathBuf> {
        let mut words = self.words();
        for handout in exercise.cases.iter().map(|case| case.handout()) {
            words.extend(handout.args.iter().cloned());
            words.extend(handout.input.lines().filter(|it| it.starts_with('/')).map(String::from));
        }
        words.iter().flat_map(|word| confine::paths_named_in(word)).collect()
    }

    /// The words that may stand for programs of the teacher's. A relative path is the student's.
    fn named_programs(&self) -> Vec<String> {
        let mut words = self.words();
        if self.has_commands() {
            words.extend(confine::compilers_in_variables());
        }
        words.retain(|word| {
            !word.contains(std::path::is_separator) || Path::new(word).is_absolute()
        });
        words
    }

    fn has_commands(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }

    fn words(&self) -> Vec<String> {
        self.build.iter().chain(&self.run).flat_map(CommandTemplate::all_words).collect()
    }
}

/// Takes submissions through the steps.
pub(crate) struct Grader<'a> {
    exercise: &'a Exercise,
    instructions: &'a Instructions,
    scratch: &'a Path,
    machine: &'a Machine,
    toolbox: Toolbox<'a>,
    twins: Twins<'a>,
    finished: AtomicUsize,
}

impl<'a> Grader<'a> {
    /// All work is done in `scratch`.
    pub(crate) fn new(
        exercise: &'a Exercise,
        instructions: &'a Instructions,
        machine: &'a Machine,
        scratch: &'a Path,
    ) -> Grader<'a> {
        Grader {
            exercise,
            instructions,
            scratch,
            machine,
            toolbox: Toolbox::new(machine, scratch),
            twins: Twins::new(exercise),
            finished: AtomicUsize::new(0),
        }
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
        let mut notes: Vec<String> = submission.note.iter().cloned().collect();
        let graded = self.try_to_grade(submission, &mut notes).unwrap_or_else(|error| {
            let total = Mark::unjudged(Verdict::NotRun, format!("{error:#}"));
            let missing_tool = error.downcast_ref::<MissingTool>().cloned();
            let several_students = error.downcast_ref::<SeveralStudents>().copied();
            GradedSubmission {
                missing_tool,
                several_students,
                ..GradedSubmission::new(&submission.name, total)
            }
        });
        notes.extend(marks::note_on_confinement(&graded).filter(|_| self.machine.is_confined()));
        self.finished.fetch_add(1, Relaxed);
        GradedSubmission { notes, ..graded }
    }

    fn try_to_grade(
        &self,
        submission: &Submission,
        notes: &mut Vec<String>,
    ) -> Result<GradedSubmission> {
        let vocabulary = &self.exercise.vocabulary;
        let own_folder = ScratchFolder::new_in(self.scratch)?;
        let scratch = own_folder.path();
        let files = scratch.join("files");
        let troubles = submission.copy_to(&files)?;
        if !troubles.is_empty() && files_in(&files)?.is_empty() {
            return Err(anyhow!(troubles.join("; ")));
        }
        notes.extend(troubles);
        let main_file = self.instructions.main_file.as_deref();
        let project =
            Project::find(&files, main_file, vocabulary, self.instructions.has_commands())?;
        submission.check_for_one_student(&project.choice)?;
        notes.extend(project.choice.note.clone());
        let build =
            build::build(&project, scratch, self.instructions, &self.toolbox, self.machine)?;
        let graded = match build.result {
            Err(build_errors) => {
                let total =
                    marks::of_failed_build(&build_errors, self.instructions.build.is_some());
                GradedSubmission { build_errors, ..GradedSubmission::new(&submission.name, total) }
            }
            Ok(program) => {
                let cases = self.run_all_cases(&program)?;
                notes.extend(self.twins.note(&cases).or(marks::note_on_input(&cases, vocabulary)));
                let total = marks::total(&cases, vocabulary);
                let graded = GradedSubmission::new(&submission.name, total);
                GradedSubmission { cases, run_command: Some(program.command), ..graded }
            }
        };
        Ok(GradedSubmission { build_command: build.command, ..graded })
    }

    fn run_all_cases(&self, program: &BuiltProgram<'_>) -> Result<Vec<GradedCase>> {
        let marker = RunMarker {
            instructions: self.instructions,
            vocabulary: &self.exercise.vocabulary,
            has_exit_code: program.has_exit_code,
        };
        let as_built = program.place.back_up()?;
        let grade = |case: &dyn TestCase, names_mistakes: bool| {
            let run =
                run::program(&program.command, &program.place, &as_built, case, self.instructions)?;
            Ok(marker.grade(run, case, names_mistakes))
        };
        let mut graded: Vec<GradedCase> = Vec::new();
        for (index, case) in self.exercise.cases.iter().enumerate() {
            let names_mistakes = graded.iter().all(|earlier| earlier.mark.mistakes.is_empty());
            let fixed = grade(&**case, names_mistakes)?;
            let on_a_twin = |twin: &dyn TestCase, is_first| grade(twin, names_mistakes && is_first);
            graded.push(self.twins.confirm(index, fixed, on_a_twin)?);
        }
        Ok(graded)
    }
}
