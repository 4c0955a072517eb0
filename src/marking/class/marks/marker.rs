//! Marks one run, by what the program printed and by how it ended.

use std::process::ExitStatus;

use anyhow::anyhow;

use super::complaint::{blames_the_set_up, last_error, names_a_null, obstacle_in};
use super::{GradedCase, Mark, Verdict};
use crate::marking::class::Instructions;
use crate::marking::class::exercise::{Scope, TestCase, Vocabulary};
use crate::marking::class::run::{Run, Stop};

/// Without a screen, some of these draw into nothing for ever.
const WINDOW_LIBRARIES: [&str; 8] =
    ["pygame", "pyglet", "matplotlib", "javax.swing", "SDL", "SFML", "raylib", "GL/"];

/// Marks the runs of one program.
pub(crate) struct RunMarker<'a> {
    pub(crate) instructions: &'a Instructions,
    pub(crate) vocabulary: &'a Vocabulary,
    /// Whether the program's exit code means anything.
    pub(crate) has_exit_code: bool,
    /// All its code, or nothing for a binary.
    pub(crate) source: &'a str,
}

impl RunMarker<'_> {
    pub(in crate::marking::class) fn grade(
        &self,
        run: &Run,
        case: &dyn TestCase,
        names_mistakes: bool,
    ) -> GradedCase {
        let failure = self.failure(run);
        let is_cut_short = self.is_cut_short(run);
        let judged = match &self.instructions.output_file {
            Some(name) if run.printed.is_empty() => Err(anyhow!("it wrote nothing to {name}")),
            None if run.printed.is_empty() => Err(anyhow!("it printed nothing")),
            _ => case.mark(&run.printed, Scope { is_cut_short, names_mistakes }),
        };
        let is_understood = judged.is_ok();
        let of_printout = judged
            .unwrap_or_else(|cause| Mark::unjudged(Verdict::Unreadable, format!("{cause:#}")));
        // A failed program may have printed right frames in a style that is not understood.
        let has_frames = is_understood || has_room_for_a_frame(&run.printed, case);
        let is_wrong = of_printout.verdict == Verdict::Wrong;
        let mut mark = match failure {
            None => of_printout,
            Some((verdict, detail)) if has_frames => after_a_failure(of_printout, verdict, &detail),
            Some((verdict, detail)) => Mark::unjudged(verdict, detail),
        };
        let need = self.need_of_a_screen(run, has_frames).filter(|_| mark.credit != Some(1.0));
        if let Some(need) = need {
            mark.detail += &format!("; {need}, so run it yourself");
        }
        if !is_wrong && mark.has_lost_credit() && (need.is_some() || self.may_be_blameless(run)) {
            mark.leave_to_a_person();
        }
        GradedCase {
            name: case.name().into(),
            mark,
            handout: case.handout().clone(),
            printed_lines: if is_understood { Vec::new() } else { run.printed_lines.clone() },
            error_lines: run.error_lines.clone(),
            has_frames,
            is_twin: false,
        }
    }

    pub(in crate::marking::class) fn is_cut_short(&self, run: &Run) -> bool {
        run.stop == Stop::HasShownAllSteps || self.failure(run).is_some()
    }

    /// The verdict and its detail, if the program did not end well.
    fn failure(&self, run: &Run) -> Option<(Verdict, String)> {
        match run.stop {
            Stop::HasShownAllSteps => None,
            Stop::Timeout(overtime) => {
                let step = self.vocabulary.step;
                Some((Verdict::Timeout, format!("{overtime} without a new {step}")))
            }
            Stop::OverLimit(excess) => Some((Verdict::Crash, excess.to_string())),
            Stop::TooMuchOutput(limit) => {
                Some((Verdict::EndlessOutput, format!("more than {} MiB", limit >> 20)))
            }
            Stop::ByItself(status) if status.success() => None,
            Stop::ByItself(status) if status.code().is_some() && !self.has_exit_code => None,
            Stop::ByItself(status) => {
                let reason =
                    last_error(&run.error_lines).map_or(String::new(), |line| format!(" ({line})"));
                Some((Verdict::Crash, describe(status) + &reason))
            }
        }
    }

    /// A need that its errors do not name.
    fn need_of_a_screen(&self, run: &Run, has_frames: bool) -> Option<&'static str> {
        if self.source.contains("System.console") && names_a_null(&run.error_lines) {
            return Some("System.console() needs a person at a terminal");
        }
        let may_draw = WINDOW_LIBRARIES.iter().any(|name| self.source.contains(name));
        let is_silent = !has_frames && obstacle_in(&run.error_lines).is_none();
        (may_draw && is_silent).then_some("it may draw in a window")
    }

    /// Whether a run may have failed because of the grader's own set-up,
    /// and not the student's code.
    fn may_be_blameless(&self, run: &Run) -> bool {
        match run.stop {
            Stop::ByItself(status) => {
                !status.success()
                    && blames_the_set_up(&run.error_lines, self.instructions.run.is_some())
            }
            // Frames for a file may still be in the program's buffer.
            Stop::Timeout(_) => self.instructions.output_file.is_some(),
            Stop::HasShownAllSteps | Stop::TooMuchOutput(_) | Stop::OverLimit(_) => false,
        }
    }
}

/// What a program printed before it failed still earns its credit.
fn after_a_failure(of_printout: Mark, verdict: Verdict, failure: &str) -> Mark {
    let mut detail = format!("{failure}; its output until then is {}", of_printout.verdict);
    if of_printout.verdict == Verdict::Unreadable {
        detail = format!("{detail}: {}", of_printout.detail);
    }
    Mark { verdict, detail, ..of_printout }
}

fn has_room_for_a_frame(printed: &[u8], case: &dyn TestCase) -> bool {
    printed.iter().filter(|&&byte| byte == b'\n').count() >= case.extent().frame.rows as usize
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
