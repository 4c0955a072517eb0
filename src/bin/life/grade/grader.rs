//! Takes one submission from its files to its marks.

use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Result, anyhow};
use life_and_spider::internal::{Exercise, Judgement, Scope, Standing};

use super::assignment::Assignment;
use super::build::{self, Missing, Program, Toolbox};
use super::download::Submission;
use super::marks::{self, BoardMark, Mark, Marks, Verdict};
use super::run::{self, Ending, Run, Stop};

pub(super) struct Grader<'a> {
    pub(super) assignment: &'a Assignment,
    pub(super) toolbox: Toolbox,
    pub(super) scratch: &'a Path,
}

impl Grader<'_> {
    /// Whatever goes wrong with a submission becomes its row.
    pub(super) fn grade(&self, submission: &Submission) -> Marks {
        let mut notes: Vec<String> = Vec::new();
        let marks = self.try_to_grade(submission, &mut notes).unwrap_or_else(|error| Marks {
            missing_tool: error.downcast_ref::<Missing>().copied(),
            ..Marks::without_a_run(&submission.name, Verdict::NotRun, format!("{error:#}"))
        });
        Marks { notes, ..marks }
    }

    fn try_to_grade(&self, submission: &Submission, notes: &mut Vec<String>) -> Result<Marks> {
        let own = tempfile::tempdir_in(self.scratch)?;
        let files = own.path().join("files");
        let troubles = submission.copy_to(&files)?;
        if !troubles.is_empty() && super::download::files_in(&files)?.is_empty() {
            return Err(anyhow!(troubles.join("; ")));
        }
        notes.extend(troubles);
        let build = build::build(&files, own.path(), self.assignment, &self.toolbox)?;
        notes.extend(build.note);
        let marks = match build.result {
            Err(build_errors) => {
                let detail = first_error(&build_errors);
                Marks {
                    build_errors,
                    ..Marks::without_a_run(&submission.name, Verdict::BuildFailed, detail)
                }
            }
            Ok(program) => {
                let boards = self.run_on_all_boards(&program)?;
                Marks {
                    name: submission.name.clone(),
                    total: marks::total(&boards),
                    notes: Vec::new(),
                    boards,
                    build_command: None,
                    build_errors: Vec::new(),
                    run_command: Some(program.command),
                    missing_tool: None,
                }
            }
        };
        Ok(Marks { build_command: build.command, ..marks })
    }

    fn run_on_all_boards(&self, program: &Program) -> Result<Vec<BoardMark>> {
        let mut boards: Vec<BoardMark> = Vec::new();
        for handout in &self.assignment.handouts {
            let run = run::run(&program.command, &program.place, handout, self.assignment)?;
            let scope = Scope {
                is_cut_short: run.ending == Ending::Stopped(Stop::HasShownItsRounds),
                names_mistakes: boards.iter().all(|board| board.mark.mistakes.is_empty()),
            };
            let failure = self.failure(&run, program);
            boards.push(self.mark(run, failure, &handout.exercise, scope));
        }
        Ok(boards)
    }

    /// The verdict and its detail, if the program did not end well.
    fn failure(&self, run: &Run, program: &Program) -> Option<(Verdict, String)> {
        match run.ending {
            Ending::Stopped(Stop::HasShownItsRounds) => None,
            Ending::Stopped(Stop::Timeout) => {
                let seconds = self.assignment.timeout.as_secs_f64();
                Some((
                    Verdict::Timeout,
                    format!("still running after {seconds} s without a new round"),
                ))
            }
            Ending::Stopped(Stop::Flood(limit)) => {
                Some((Verdict::EndlessOutput, format!("more than {} MiB", limit >> 20)))
            }
            Ending::ByItself(status) if status.success() => None,
            Ending::ByItself(status) if status.code().is_some() && !program.has_exit_code => None,
            Ending::ByItself(status) => {
                let reason =
                    last_error(&run.error_lines).map_or(String::new(), |line| format!(" ({line})"));
                Some((Verdict::Crash, describe(status) + &reason))
            }
        }
    }

    fn mark(
        &self,
        run: Run,
        failure: Option<(Verdict, String)>,
        exercise: &Exercise,
        scope: Scope,
    ) -> BoardMark {
        let judged = match &self.assignment.output_file {
            Some(name) if run.printed.is_empty() => Err(anyhow!("it wrote nothing to {name}")),
            None if run.printed.is_empty() => Err(anyhow!("it printed nothing")),
            _ => exercise.judge(&run.printed, scope),
        };
        let mark = match (&judged, failure) {
            (Ok(judgement), None) => mark_of(judgement, exercise),
            // What a program printed before it failed still earns its credit.
            (Ok(judgement), Some((verdict, detail))) => {
                let frames = mark_of(judgement, exercise);
                let detail =
                    format!("{detail}; its output until then is {}", frames.verdict.name());
                Mark { verdict, detail, ..frames }
            }
            (Err(cause), None) => Mark::without_frames(Verdict::Unreadable, format!("{cause:#}")),
            // It may have printed right frames in a style that is not understood.
            (Err(cause), Some((verdict, detail)))
                if has_room_for_a_frame(&run.printed, exercise) =>
            {
                let detail = format!("{detail}; its output until then is unreadable: {cause:#}");
                Mark { verdict, ..Mark::without_frames(Verdict::Unreadable, detail) }
            }
            (Err(_), Some((verdict, detail))) => Mark::without_frames(verdict, detail),
        };
        let is_told = |judgement: &Judgement| {
            scope.names_mistakes || !matches!(judgement.standing, Standing::Wrong { .. })
        };
        BoardMark {
            board: exercise.name().into(),
            mark,
            printed_lines: if judged.is_ok() { Vec::new() } else { run.printed_lines },
            difference: judged.ok().filter(is_told).map(|judgement| judgement.text),
            error_lines: run.error_lines,
        }
    }
}

fn mark_of(judgement: &Judgement, exercise: &Exercise) -> Mark {
    let asked = exercise.rounds();
    let (verdict, detail, credit) = match judgement.standing {
        Standing::Right => (Verdict::Right, String::new(), 1.0),
        Standing::Incomplete { asked: None } => {
            (Verdict::Incomplete, "no round after the start".into(), 0.0)
        }
        Standing::Incomplete { .. } => (
            Verdict::Incomplete,
            format!("expected {asked} rounds"),
            judgement.round as f64 / asked as f64,
        ),
        Standing::Wrong { cells } => (Verdict::Wrong, format!("wrong cells: {cells}"), 0.0),
    };
    Mark {
        verdict,
        round: Some(judgement.round),
        mistakes: judgement.mistakes.clone(),
        detail,
        credit: Some(credit),
    }
}

fn has_room_for_a_frame(printed: &[u8], exercise: &Exercise) -> bool {
    printed.iter().filter(|&&byte| byte == b'\n').count() >= exercise.size().rows as usize
}

fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let meaning = match signal {
            6 => " (abort)",
            8 => " (division by zero)",
            11 => " (segmentation fault)",
            _ => "",
        };
        return format!("signal {signal}{meaning}");
    }
    format!("exit code {}", status.code().unwrap_or(-1))
}

/// The line that sums up what a compiler said.
fn first_error(lines: &[String]) -> String {
    let is_error = |line: &&String| {
        ["error", "undefined", "multiple definition"].iter().any(|word| line.contains(word))
    };
    lines
        .iter()
        .find(is_error)
        .or(lines.last())
        .map_or("the build failed".into(), |line| line.trim().into())
}

/// The line that sums up why a program died. Where it was is indented, or comes after.
fn last_error(lines: &[String]) -> Option<&str> {
    let plain = || lines.iter().rev().filter(|line| !line.is_empty() && !line.starts_with(' '));
    let names_an_error =
        |line: &&String| ["Error", "Exception", "panicked"].iter().any(|word| line.contains(word));
    plain().find(names_an_error).or(plain().next()).map(String::as_str)
}
