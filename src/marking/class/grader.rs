//! Takes one submission from its files to its marks.

use std::path::Path;
use std::process::ExitStatus;

use crate::marking::life::{Exercise, Judgement, Scope, Standing};
use anyhow::{Result, anyhow};

use super::assignment::Assignment;
use super::build::{self, Missing, Program, Toolbox};
use super::complaint::{first_error, last_error, names_a_missing_input, names_a_missing_library};
use super::download::Submission;
use super::files::files_in;
use super::marks::{self, BoardMark, Mark, Marks, Verdict};
use super::run::{self, Ending, Run, Stop};

const OTHER_INPUT: &str =
    "it may take its board in another way, which --board-file, --args or --input can give";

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
            ..Marks::new(
                &submission.name,
                Mark::without_frames(Verdict::NotRun, format!("{error:#}")),
            )
        });
        Marks { notes, ..marks }
    }

    fn try_to_grade(&self, submission: &Submission, notes: &mut Vec<String>) -> Result<Marks> {
        let own_folder = tempfile::tempdir_in(self.scratch)?;
        let files = own_folder.path().join("files");
        let troubles = submission.copy_to(&files)?;
        if !troubles.is_empty() && files_in(&files)?.is_empty() {
            return Err(anyhow!(troubles.join("; ")));
        }
        notes.extend(troubles);
        let build = build::build(&files, own_folder.path(), self.assignment, &self.toolbox)?;
        notes.extend(build.choice.note);
        let marks = match build.result {
            Err(build_errors) => {
                let mut total =
                    Mark::without_frames(Verdict::BuildFailed, first_error(&build_errors));
                // The library may be on the student's machine, so a person has to mark this.
                if names_a_missing_library(&build_errors) {
                    total.credit = None;
                }
                Marks { build_errors, ..Marks::new(&submission.name, total) }
            }
            Ok(program) => {
                let boards = self.run_on_all_boards(&program)?;
                if boards.iter().all(has_missed_the_board) {
                    notes.push(OTHER_INPUT.into());
                }
                let marks = Marks::new(&submission.name, marks::total(&boards));
                Marks { boards, run_command: Some(program.command), ..marks }
            }
        };
        Ok(Marks { build_command: build.command, main_files: build.choice.main_files, ..marks })
    }

    fn run_on_all_boards(&self, program: &Program) -> Result<Vec<BoardMark>> {
        let mut boards: Vec<BoardMark> = Vec::new();
        for handout in &self.assignment.handouts {
            let run = run::run(&program.command, &program.folders, handout, self.assignment)?;
            let failure = self.failure(&run, program);
            let is_stopped = run.ending == Ending::Stopped(Stop::HasShownItsRounds);
            let scope = Scope {
                is_cut_short: is_stopped || failure.is_some(),
                names_mistakes: boards.iter().all(|board| board.mark.mistakes.is_empty()),
            };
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
            Ending::Stopped(Stop::TooMuchOutput(limit)) => {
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
        let frames = match &judged {
            Ok(judgement) => mark_of(judgement, exercise),
            Err(cause) => Mark::without_frames(Verdict::Unreadable, format!("{cause:#}")),
        };
        // A failed program may have printed right frames in a style that is not understood.
        let has_frames = judged.is_ok() || has_room_for_a_frame(&run.printed, exercise);
        let is_wrong = frames.verdict == Verdict::Wrong;
        let mut mark = match failure {
            None => frames,
            Some((verdict, detail)) if has_frames => after_a_failure(frames, verdict, &detail),
            Some((verdict, detail)) => Mark::without_frames(verdict, detail),
        };
        let has_lost_credit = mark.credit.is_some_and(|credit| credit < 1.0);
        if !is_wrong && has_lost_credit && self.may_be_blameless(&run) {
            mark.credit = None;
        }
        // Once one board has shown the cause, the wrong cells of the others add nothing.
        let is_worth_showing = !is_wrong || scope.names_mistakes;
        BoardMark {
            board: exercise.name().into(),
            mark,
            printed_lines: if judged.is_ok() { Vec::new() } else { run.printed_lines },
            difference: match judged {
                Ok(judgement) if is_worth_showing => Some(judgement.text),
                _ => None,
            },
            error_lines: run.error_lines,
        }
    }

    /// Whether a run may have failed because of the grader's own set-up,
    /// and not the student's code.
    fn may_be_blameless(&self, run: &Run) -> bool {
        match run.ending {
            Ending::ByItself(status) => {
                !status.success() && names_a_missing_library(&run.error_lines)
            }
            // Frames for a file may still be in the program's buffer.
            Ending::Stopped(stop) => stop == Stop::Timeout && self.assignment.output_file.is_some(),
        }
    }
}

/// Whether a program started from another board, or crashed as it looked for one.
fn has_missed_the_board(board: &BoardMark) -> bool {
    match (board.mark.verdict, board.mark.round) {
        (Verdict::Wrong, Some(0)) => true,
        (Verdict::Crash, None) => names_a_missing_input(&board.error_lines),
        _ => false,
    }
}

/// What a program printed before it failed still earns its credit.
fn after_a_failure(frames: Mark, verdict: Verdict, failure: &str) -> Mark {
    let mut detail = format!("{failure}; its output until then is {}", frames.verdict.name());
    if frames.verdict == Verdict::Unreadable {
        detail = format!("{detail}: {}", frames.detail);
    }
    Mark { verdict, detail, ..frames }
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
