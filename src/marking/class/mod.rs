//! Takes a class's programs from a course system's download to marks and feedback.
//!
//! It knows no game. All that it asks of one is in `exercise`.
//!
//! | step | job |
//! | --- | --- |
//! | `download` | finds the submissions, and makes a scratch copy of each |
//! | `confine` | keeps what follows to that copy, within the `limits` |
//! | `build` | finds the main file, and compiles it |
//! | `rubric` | hands the `program` to the exercise of each part |
//! | `run` | runs it on a case, and stops it when it has shown enough |
//! | `twins` | runs it on fresh cases too, so that stored answers earn nothing |
//! | `marks` | says what each run earns, and adds that up |
//! | `report` | writes the table and the feedback pages |
//! | `gradebook` | puts the scores into the course system's own table |
//!
//! `files`, `scratch` and `template` serve several steps.

mod build;
pub(crate) mod confine;
pub(crate) mod download;
pub(crate) mod exercise;
pub(crate) mod files;
pub(crate) mod gradebook;
pub(crate) mod limits;
pub(crate) mod marks;
pub(crate) mod program;
pub(crate) mod report;
pub(crate) mod rubric;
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
use build::{Project, Toolbox};
use download::{SeveralStudents, Submission};
use exercise::{Exercise, Handout};
use files::files_in;
use marks::{GradedPart, GradedSubmission, Mark, Verdict};
use program::Program;
use rubric::Rubric;
use run::Machine;
use scratch::ScratchFolder;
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
    /// How long a program may compute without headway.
    pub(crate) timeout: Duration,
}

impl Instructions {
    /// The teacher's files that these commands, or the arguments and input of a handout, name.
    pub(crate) fn named_paths(&self, handouts: &[Handout]) -> Vec<PathBuf> {
        let mut words = self.words();
        for handout in handouts {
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
pub(crate) struct Grader<'a, E> {
    rubric: &'a Rubric<E>,
    instructions: &'a Instructions,
    scratch: &'a Path,
    machine: &'a Machine,
    toolbox: Toolbox<'a>,
    finished: AtomicUsize,
}

impl<'a, E: Exercise> Grader<'a, E> {
    /// All work is done in `scratch`.
    pub(crate) fn new(
        rubric: &'a Rubric<E>,
        instructions: &'a Instructions,
        machine: &'a Machine,
        scratch: &'a Path,
    ) -> Grader<'a, E> {
        Grader {
            rubric,
            instructions,
            scratch,
            machine,
            toolbox: Toolbox::new(machine, scratch),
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
            GradedSubmission { missing_tool, several_students, ..self.untried(submission, &total) }
        });
        notes.extend(marks::advice(&graded, self.machine.is_confined()));
        self.finished.fetch_add(1, Relaxed);
        GradedSubmission { notes, ..graded }
    }

    fn try_to_grade(
        &self,
        submission: &Submission,
        notes: &mut Vec<String>,
    ) -> Result<GradedSubmission> {
        let vocabulary = &E::VOCABULARY;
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
                let mut total =
                    marks::of_failed_build(&build_errors, self.instructions.build.is_some());
                if let Some(name) = project.microsofts_function() {
                    notes.push(format!("it uses {name}, so build it yourself on Windows"));
                    total.leave_to_a_person();
                }
                GradedSubmission { build_errors, ..self.untried(submission, &total) }
            }
            Ok(built) => {
                let source = project.source_text();
                let program = Program::new(&built, source, self.instructions, E::VOCABULARY)?;
                let graded = GradedSubmission::new(submission, self.rubric.grade(&program)?);
                GradedSubmission { run_command: Some(built.command.clone()), ..graded }
            }
        };
        Ok(GradedSubmission { build_command: build.command, ..graded })
    }

    /// A submission whose program never ran, with this mark for every part.
    fn untried(&self, submission: &Submission, mark: &Mark) -> GradedSubmission {
        let headings = self.rubric.headings().into_iter();
        let parts = headings.map(|heading| GradedPart::untried(heading, mark.clone()));
        GradedSubmission::new(submission, parts.collect())
    }
}
