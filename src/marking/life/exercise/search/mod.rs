//! Finds each program's dialogue, and marks the program in it.
//!
//! | file | job |
//! | --- | --- |
//! | `table` | lists the usual answers, forms and arguments |
//! | `openings`, `variants` | make dialogues of those, as the `clues` in a program's code suggest |
//! | `finder` | looks for one in which the frames prove that the program took the board |
//! | `trials` | runs them, and keeps the one with the most `progress` |
//! | `prompts` | tells when a loss may still be due to the dialogue, and so is left to a person |

pub(super) mod clues;
mod finder;
mod openings;
mod progress;
pub(super) mod prompts;
mod table;
mod trials;
pub(super) mod variants;

use anyhow::Result;
use clues::Clues;
use finder::{Finder, Finding};
use progress::Progress;
use prompts::{Prompts, Topic};
use trials::{Settled, Trials};

use super::case::Start;
use super::dialogue::Dialogue;
use super::sighting::{Lookout, Sighting};
use super::{LifeExercise, Setting, edits, own};
use crate::marking::class::exercise::Patience;
use crate::marking::class::marks::{GradedCase, Mark, Performance, Verdict};
use crate::marking::class::program::Program;
use crate::marking::class::run::{Run, Stop};
use crate::marking::life::Mistake;
use crate::marking::life::require::Feature;

const SAY_HOW: &str = "see its page, and say how with --input, --args, --board-as or --board-file";

/// What the earlier parts of a rubric have learnt of a program.
#[derive(Default)]
pub(crate) struct Memory {
    /// The first in which it played.
    setting: Option<Setting>,
    /// Its marks, if no dialogue at any size was of use.
    out_of_reach: Option<Performance>,
    reads_input: bool,
    prompts: Prompts,
}

impl Memory {
    fn hear(&mut self, run: &Run) {
        self.reads_input |= run.bytes_read > 0;
        self.prompts.add(run);
    }
}

pub(super) fn grade(
    exercise: &LifeExercise,
    program: &Program<'_>,
    memory: &mut Memory,
) -> Result<Performance> {
    if let Some(performance) = &memory.out_of_reach {
        return Ok(performance.clone());
    }
    let known =
        memory.setting.clone().filter(|it| it.start == Start::Own || !exercise.wants_own_board);
    let mut setting =
        known.clone().unwrap_or_else(|| exercise.setting(plainest(exercise.wants_own_board)));
    if !exercise.boards.allows(setting.size) {
        setting.size = exercise.boards.size();
    }
    let case = exercise.first_case(&setting)?;
    let run = program.run(&Lookout::whole(&case), Patience::Long)?;
    let first = program.mark(&run, &case, true);
    memory.hear(&run);
    let clues = Clues { code: program.source(), reads_input: memory.reads_input };
    let mut search = Search { trials: Trials::new(exercise, program, clues), memory };
    if search.is_first_run_enough(&setting, &run, &first)? {
        let has_timed_out = matches!(run.stop, Stop::Timeout(_));
        return search.grade_in(setting, Some(first).filter(|_| !has_timed_out));
    }
    let is_proved = setting.start == Start::Given && Sighting::of(&run.printed, &case)?.is_board();
    match Finder::run(&mut search.trials, known.as_ref(), is_proved.then(|| setting.clone()))? {
        Finding::Playing(settled) => search.grade_settled(settled),
        // A board that is misread in the assignment's own form is the program's fault.
        _ if setting.dialogue == Dialogue::usual()
            && known.is_none()
            && has_misread(&first.mark) =>
        {
            search.grade_in(setting, Some(first))
        }
        finding => Ok(search.without_a_dialogue(finding, first, &run)),
    }
}

/// Even for a board of its own there is a line, which shows whether the program reads any.
fn plainest(is_own_board: bool) -> Dialogue {
    let opening = vec![if is_own_board { "" } else { "{board}" }.into()];
    Dialogue { opening, ..Dialogue::default() }
}

fn has_misread(mark: &Mark) -> bool {
    Mistake::MISREADINGS.iter().any(|mistake| mark.mistakes.contains(&mistake.name()))
}

struct Search<'a, 'm> {
    trials: Trials<'a>,
    memory: &'m mut Memory,
}

impl Search<'_, '_> {
    /// Whether no other dialogue could change the marks.
    fn is_first_run_enough(
        &self,
        setting: &Setting,
        run: &Run,
        first: &GradedCase,
    ) -> Result<bool> {
        let Trials { program, clues, .. } = &self.trials;
        if setting.start == Start::Own {
            return Ok(false);
        }
        // No dialogue can be the cause if the program has no way to hear one.
        let is_deaf =
            !clues.reads_input && !clues.takes_arguments() && clues.file_names().is_empty();
        let has_failed_at_once = first.mark.step.is_none() && first.mark.has_lost_credit();
        let is_plainly_right = first.mark.verdict == Verdict::Right && first.mark.step > Some(1);
        // No answer before the board could turn its rows into columns.
        let is_turned = first.mark.mistakes.contains(&Mistake::Transposed.name());
        if is_plainly_right || is_turned || run.is_beyond_help() || is_deaf && has_failed_at_once {
            return Ok(true);
        }
        let case = self.trials.case(setting, true)?;
        let progress = Progress::of(run, &case, program)?;
        // A board in a form that is not understood may be shown, and then stand still or go wild.
        let is_explained =
            first.mark.mistakes.iter().any(|it| *it != Mistake::NeverAdvances.name());
        Ok(progress.is_enough(&case)
            && (progress.right_rounds > 0 || is_explained)
            && Sighting::of(&run.printed, &case)?.is_board())
    }

    fn grade_settled(&mut self, settled: Settled) -> Result<Performance> {
        let Settled { setting, progress, may_want_more, .. } = settled;
        let must_stop = self.trials.exercise.requires(Feature::Stops) && progress.right_rounds > 0;
        let mut performance = self.grade_in(setting, None)?;
        if progress.has_sure_fault || progress.is_right {
            return Ok(performance);
        } else if must_stop && self.memory.prompts.offer(Topic::Stopping) {
            performance
                .leave_to_a_person("no usual answer makes it stop when it should; try it yourself");
        } else if !must_stop && may_want_more {
            performance.leave_to_a_person(&format!(
                "it took the board, but may wait for an answer to go on; {SAY_HOW}"
            ));
        }
        Ok(performance)
    }

    /// `first` is its result on the first board.
    fn grade_in(&mut self, mut setting: Setting, first: Option<GradedCase>) -> Result<Performance> {
        let Trials { exercise, program, .. } = self.trials;
        let mut performance = self.marks_in(&setting, first)?;
        let is_first_part = self.memory.setting.is_none();
        self.memory.setting.get_or_insert(setting.clone());
        let has_other_edges = |case: &GradedCase| {
            [Mistake::Wraps, Mistake::NoWrap].iter().any(|it| case.mark.mistakes == [it.name()])
        };
        if has_other_edges(&performance.cases[0]) {
            if let Some(switched) = self.switch_edges(&setting)? {
                performance = self.marks_in(&switched, None)?;
                setting = switched;
            } else if self.memory.prompts.offer(Topic::Wrapping) {
                performance.leave_to_a_person(
                    "it speaks of wrapping, but no usual answer switches that; try it yourself",
                );
            }
        }
        if setting.start == Start::Given {
            doubt_pairs(&setting, &mut performance);
            let has_ignored_edits = edits::add(exercise, &setting, program, &mut performance)?;
            if has_ignored_edits && self.memory.prompts.offer(Topic::Edits) {
                performance.leave_to_a_person(
                    "it speaks of edits, which --edit may word in another way; try it yourself",
                );
            }
        }
        // The later parts of a rubric mostly repeat the first one's.
        let is_right = performance.cases.iter().all(|case| case.mark.credit == Some(1.0));
        let is_worth_saying = is_first_part || !is_right;
        performance.notes.splice(..0, self.describe(&setting).filter(|_| is_worth_saying));
        Ok(performance)
    }

    fn marks_in(&mut self, setting: &Setting, first: Option<GradedCase>) -> Result<Performance> {
        let Trials { exercise, program, .. } = self.trials;
        if setting.start == Start::Own {
            return own::grade(exercise, setting, program, self.memory.setting.is_none());
        }
        let first = match first {
            Some(first) => first,
            None => {
                let case = exercise.first_case(setting)?;
                let run = program.run(&case, Patience::Full)?;
                self.memory.hear(&run);
                program.mark(&run, &case, true)
            }
        };
        exercise.grade_on_boards(setting, program, Some(first))
    }

    /// A dialogue like this one in which the edges are right.
    fn switch_edges(&mut self, setting: &Setting) -> Result<Option<Setting>> {
        let may_ask = self.trials.clues.speaks_of(Topic::Wrapping);
        let dialogues = variants::switched(&setting.dialogue, &self.trials.clues, may_ask);
        let progress = Progress::default();
        let mut best =
            Settled { setting: setting.clone(), progress, is_enough: false, may_want_more: false };
        self.trials.begin_a_stage();
        self.trials.improve(&mut best, dialogues, true)?;
        Ok(best.progress.is_right.then_some(best.setting))
    }

    /// Nothing, if all is as usual.
    fn describe(&self, setting: &Setting) -> Option<String> {
        let Setting { dialogue, size, start } = setting;
        let usual = if *start == Start::Own { Dialogue::default() } else { Dialogue::usual() };
        if *size != self.trials.exercise.boards.size() {
            Some(format!("dialogue: {dialogue}, --size {size}"))
        } else {
            (*dialogue != usual).then(|| format!("dialogue: {dialogue}"))
        }
    }

    /// The marks of a program that was not made to play what this exercise asks.
    fn without_a_dialogue(
        &mut self,
        finding: Finding,
        first: GradedCase,
        run: &Run,
    ) -> Performance {
        let exercise = self.trials.exercise;
        let what = if exercise.wants_own_board {
            "make a board of its own".into()
        } else if exercise.boards.is_size_free() {
            "take a board".into()
        } else {
            format!("play a {} board", exercise.boards.size())
        };
        if self.memory.setting.is_some() {
            let detail = format!("no usual dialogue makes it {what}");
            let mark = Mark { forfeits_all: true, ..Mark::wrong(0, Vec::new(), detail) };
            let mut performance =
                Performance { cases: vec![first.with_mark(mark, run)], notes: Vec::new() };
            let topic = if exercise.wants_own_board { Topic::RandomBoards } else { Topic::Sizes };
            if self.memory.prompts.offer(topic) || !self.trials.has_time() {
                performance.leave_to_a_person("it may do so in another, so try it yourself");
            }
            return performance;
        }
        let mut performance = match finding {
            Finding::Unvarying(performance) => performance,
            _ if !matches!(first.mark.verdict, Verdict::Wrong | Verdict::Incomplete) => {
                Performance { cases: vec![first], notes: Vec::new() }
            }
            _ => {
                let mark = Mark::unjudged(
                    Verdict::Unreadable,
                    "its frames are not those of the board".into(),
                );
                Performance { cases: vec![first.with_mark(mark, run)], notes: Vec::new() }
            }
        };
        performance.leave_to_a_person(&format!("no usual dialogue makes it {what}; {SAY_HOW}"));
        if exercise.boards.is_size_free() && !exercise.wants_own_board {
            self.memory.out_of_reach = Some(performance.clone());
        }
        performance
    }
}

/// Pairs do not show how large a board is, or how many creatures it may have. So a board is surely
/// lost only where a mistake in playing explains it.
fn doubt_pairs(setting: &Setting, performance: &mut Performance) {
    let marks = || performance.cases.iter().map(|case| &case.mark);
    let is_unexplained = |mark: &Mark| mark.mistakes.is_empty() || has_misread(mark);
    if setting.dialogue.has_pairs()
        && marks().all(is_unexplained)
        && marks().any(|mark| mark.credit == Some(0.0))
    {
        performance.leave_to_a_person(
            "no known mistake explains this, and its board may have another size; give --size and --board-as",
        );
    }
}
