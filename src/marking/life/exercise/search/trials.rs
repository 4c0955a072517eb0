//! Runs a program in one dialogue after another.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::time::Duration;

use anyhow::Result;

use super::clues::Clues;
use super::progress::Progress;
use super::prompts::Prompts;
use super::variants;
use crate::Size;
use crate::marking::class::exercise::{Patience, TestCase};
use crate::marking::class::program::Program;
use crate::marking::class::run::Run;
use crate::marking::life::exercise::case::{LifeCase, Start};
use crate::marking::life::exercise::dialogue::Dialogue;
use crate::marking::life::exercise::sighting::{
    Lookout, OtherFrames, SMALLEST_CLEAR_BOARD, Sighting, opening_of,
};
use crate::marking::life::exercise::{LifeExercise, Setting};
use crate::marking::life::require::Feature;

/// The trials of one stage of the search may take this many times the timeout.
const TIMEOUTS_PER_STAGE: u32 = 8;
/// Longer than any buffer, so a program that has read so many blanks has asked for another line.
const PADDING_BYTES: usize = 100_000;

/// The best dialogue with one opening.
#[derive(Clone)]
pub(super) struct Settled {
    pub(super) setting: Setting,
    pub(super) progress: Progress,
    pub(super) is_enough: bool,
    /// It may wait for an answer that was not tried, or have been given a bad one.
    pub(super) may_want_more: bool,
}

/// A set that keeps only hashes, since a teacher's board may be large.
#[derive(Default)]
struct Fingerprints(HashSet<u64>);

impl Fingerprints {
    /// Returns whether it is new.
    fn insert(&mut self, item: impl Hash) -> bool {
        self.0.insert(self.0.hasher().hash_one(item))
    }

    fn contains(&self, item: impl Hash) -> bool {
        self.0.contains(&self.0.hasher().hash_one(item))
    }
}

pub(super) struct Trials<'a> {
    pub(super) exercise: &'a LifeExercise,
    pub(super) program: &'a Program<'a>,
    pub(super) clues: Clues<'a>,
    time_left: Duration,
    sighted: Fingerprints,
    /// Printouts that did not show the board of this size. Most bad answers get the same reply.
    fruitless: Fingerprints,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        exercise: &'a LifeExercise,
        program: &'a Program<'a>,
        clues: Clues<'a>,
    ) -> Trials<'a> {
        let time_left = program.instructions.timeout * TIMEOUTS_PER_STAGE;
        Trials {
            exercise,
            program,
            clues,
            time_left,
            sighted: Fingerprints::default(),
            fruitless: Fingerprints::default(),
        }
    }

    /// Each stage has its own time, so that one which is slow and fruitless starves no later one.
    pub(super) fn begin_a_stage(&mut self) {
        self.time_left = self.program.instructions.timeout * TIMEOUTS_PER_STAGE;
    }

    pub(super) fn has_time(&self) -> bool {
        !self.time_left.is_zero()
    }

    pub(super) fn count(&mut self, run: &Run) {
        self.time_left = self.time_left.saturating_sub(run.time);
    }

    fn run(&mut self, case: &dyn TestCase) -> Result<Run> {
        let run = self.program.run(case, Patience::Brief)?;
        self.count(&run);
        Ok(run)
    }

    /// A board of the exercise, on which nothing is asked that does not depend on the dialogue.
    pub(super) fn case(&self, setting: &Setting, is_first: bool) -> Result<LifeCase> {
        let mut boards = self.exercise.boards.of_size(setting.size)?;
        // The last keeps off the edges, where faults are likeliest.
        let is_first = is_first || setting.start == Start::Own;
        let board = boards.swap_remove(if is_first { 0 } else { boards.len() - 1 });
        let mut requirements = self.exercise.requirements.clone();
        requirements.retain(|requirement| requirement.feature == Feature::Stops);
        LifeCase::new(board, setting, &requirements, &self.exercise.boards)
    }

    /// What the first frames show. Nothing, if the same has been tried before.
    pub(super) fn sight(&mut self, setting: &Setting) -> Result<Sighting> {
        let case = self.case_to_sight(setting)?;
        let is_output =
            self.program.instructions.output_file.as_deref() == Some(setting.dialogue.board_file());
        if !self.has_time() || is_output || !self.sighted.insert(case.handout()) {
            return Ok(Sighting::Nothing);
        }
        let printed = self.first_frames(&case)?;
        if self.fruitless.contains((setting.size, &printed)) {
            return Ok(Sighting::Nothing);
        }
        let sighting = Sighting::of(&printed, &case)?;
        if !sighting.is_board() {
            self.fruitless.insert((setting.size, &printed));
        } else if let Some(twin) = case.fresh(self.exercise.seed)? {
            // A pattern of the program's own may pass for one board by chance.
            let for_twin = self.first_frames(&twin)?;
            if for_twin == printed || !Sighting::of(&for_twin, &twin)?.is_board() {
                return Ok(Sighting::Nothing);
            }
        }
        Ok(sighting)
    }

    /// Whether other frames have about as many creatures as the board, as if it were only moved.
    pub(super) fn is_close(&self, sighting: &Sighting, setting: &Setting) -> Result<bool> {
        let Sighting::Other(frames) = sighting else { return Ok(false) };
        let due = self.case_to_sight(setting)?.board.creatures().count() as u128;
        Ok((due / 2..=2 * due).contains(&frames.most_creatures))
    }

    pub(super) fn size_shown(&mut self, setting: &Setting) -> Result<Option<Size>> {
        let case = self.case_to_sight(setting)?;
        Ok(OtherFrames::in_printout(&self.first_frames(&case)?, &case)?.map(|frames| frames.size))
    }

    fn case_to_sight(&self, setting: &Setting) -> Result<LifeCase> {
        self.case(setting, setting.size.area() < SMALLEST_CLEAR_BOARD)
    }

    fn first_frames(&mut self, case: &LifeCase) -> Result<Vec<u8>> {
        Ok(opening_of(&self.run(&Lookout::brief(case))?.printed).to_vec())
    }

    /// Finds how the program goes on, after an opening in which it has shown its board.
    pub(super) fn settle(&mut self, setting: Setting) -> Result<Settled> {
        let case = self.case(&setting, false)?;
        let run = self.program.run(&case, Patience::Long)?;
        self.count(&run);
        let progress = Progress::of(&run, &case, self.program)?;
        let mut best = Settled { setting, progress, is_enough: true, may_want_more: false };
        if run.bytes_read == 0 {
            best.setting.dialogue.ending.clear();
        }
        if progress.is_complete(&case) {
            return Ok(best);
        }
        let reads_on = self.reads_on(&best.setting)?;
        if !reads_on {
            best.setting.dialogue.ending.clear();
        }
        let opening = best.setting.dialogue.clone();
        let endings = if reads_on { variants::endings(&opening, &self.clues) } else { Vec::new() };
        let arguments = variants::with_rounds_argument(&opening, &self.clues);
        self.improve(&mut best, [endings, arguments].concat(), false)?;
        let Progress { has_sure_fault, is_right, ends_well, .. } = best.progress;
        if !(has_sure_fault || is_right && ends_well) {
            let must_stop = self.exercise.requires(Feature::Stops) || is_right;
            let recounted = variants::recounted(&best.setting.dialogue, &self.clues, must_stop);
            self.improve(&mut best, recounted, false)?;
        }
        let mut prompts = Prompts::default();
        prompts.add(&run);
        let asks = run.has_missed_input() || prompts.ask();
        let may_be_misled = !opening.is_bare()
            && best.progress.right_rounds == 0
            && !self.program.is_cut_short(&run);
        // A terminal's echo of the board is no sign that the program took it.
        let is_echo = best.progress.right_rounds == 0 && echoes_its_input(&run, &case);
        best.may_want_more = is_echo || reads_on && asks || may_be_misled;
        best.is_enough = best.progress.is_enough(&case);
        Ok(best)
    }

    /// Whether the program reads anything after the opening.
    fn reads_on(&mut self, setting: &Setting) -> Result<bool> {
        let ending = vec![" ".repeat(PADDING_BYTES)];
        let dialogue = Dialogue { ending, go_on: None, ..setting.dialogue.clone() };
        let case = self.case(&Setting { dialogue, ..setting.clone() }, false)?;
        let run = self.run(&Lookout::whole(&case))?;
        // A program that waits for one key reads no more than its buffer holds.
        let may_wait_for_keys = self.clues.reads_single_keys() && run.bytes_read > 0;
        Ok(run.bytes_read as usize + 1 >= case.handout().input.len() || may_wait_for_keys)
    }

    /// Replaces `best` by each of these dialogues that takes the program further.
    pub(super) fn improve(
        &mut self,
        best: &mut Settled,
        dialogues: Vec<Dialogue>,
        on_first_board: bool,
    ) -> Result<()> {
        let mut tried = Fingerprints::default();
        tried.insert(self.case(&best.setting, on_first_board)?.handout());
        for dialogue in dialogues {
            let setting = Setting { dialogue, ..best.setting.clone() };
            let case = self.case(&setting, on_first_board)?;
            if best.progress.is_complete(&case) || !self.has_time() {
                break;
            } else if !tried.insert(case.handout()) {
                continue;
            }
            let progress = Progress::of(&self.run(&case)?, &case, self.program)?;
            // A fault that two dialogues show alike does not come from either.
            if progress.has_sure_fault && progress == best.progress && !on_first_board {
                break;
            } else if progress > best.progress {
                (best.setting, best.progress) = (setting, progress);
            }
        }
        Ok(())
    }
}

fn echoes_its_input(run: &Run, case: &LifeCase) -> bool {
    let printed = String::from_utf8_lossy(&run.printed);
    let mut lines = case.handout().input.lines().peekable();
    lines.peek().is_some() && lines.all(|line| printed.contains(line)) && printed.contains('\r')
}
