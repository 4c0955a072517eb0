//! Life as an exercise for the class runner: the boards, how they are given, and their marks.
//!
//! | file | job |
//! | --- | --- |
//! | `boards`, `patch`, `twin` | make the starts, and fresh ones like them |
//! | `dialogue`, `board_form` | write a start as a program takes it |
//! | `search` | finds a program's dialogue, if the teacher has not fixed one |
//! | `case`, `headway` | mark what a program prints, and say which round it has reached |
//! | `sighting` | says whether that is the board that it was given |
//! | `own` | marks a program that makes its own board |
//! | `edits` | tests edits between the rounds |

mod board_form;
mod boards;
mod case;
mod dialogue;
mod edits;
mod headway;
mod own;
mod patch;
mod search;
mod sighting;
mod twin;

use anyhow::Result;
pub(crate) use boards::{Boards, BuiltIn, TestBoard};
use case::{LifeCase, Start};
pub(crate) use dialogue::Dialogue;
pub(crate) use edits::EditLines;
use sighting::Sighting;

use super::require::{Feature, Requirement};
use crate::marking::class::exercise::{Exercise, Handout, Patience, TestCase, Vocabulary};
use crate::marking::class::marks::{GradedCase, Performance, Verdict};
use crate::marking::class::program::Program;
use crate::{Seed, Size};

/// So many rounds are judged if none were asked for.
pub(crate) const USUAL_ROUNDS: u64 = 10;

const ANOTHER_WAY: &str =
    "it may take its board in another way, which --board-file, --args or --input can give";

/// What is asked of every program, by the flags or by one line of a rubric.
pub(crate) struct LifeExercise {
    pub(crate) boards: Boards,
    /// The teacher's. Without one, each program's own is looked for.
    pub(crate) dialogue: Option<Dialogue>,
    /// The programs are to make their own boards.
    pub(crate) wants_own_board: bool,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) edits: Option<EditLines>,
    /// The fresh boards are drawn from it.
    pub(crate) seed: Seed,
}

/// All that is needed to run one program.
#[derive(Clone)]
struct Setting {
    dialogue: Dialogue,
    size: Size,
    start: Start,
}

impl Exercise for LifeExercise {
    const VOCABULARY: Vocabulary = Vocabulary {
        case: "board",
        cases: "boards",
        step: "round",
        file_names: &["life", "gameoflife", "conway", "gol"],
        keywords: &["life", "conway"],
    };

    type Memory = search::Memory;

    fn grade(&self, program: &Program<'_>, memory: &mut search::Memory) -> Result<Performance> {
        match &self.dialogue {
            Some(dialogue) => self.grade_as_told(dialogue, program),
            None => search::grade(self, program, memory),
        }
    }

    fn handouts(&self) -> Vec<Handout> {
        let cases = self.dialogue.iter().flat_map(|it| self.cases(&self.setting(it.clone())));
        cases.flatten().map(|case| case.handout().clone()).collect()
    }
}

impl LifeExercise {
    /// Fails if some handout could not be written, so that no program is run in vain.
    pub(crate) fn check(&self) -> Result<()> {
        let setting = self.setting(self.dialogue.clone().unwrap_or_else(Dialogue::usual));
        self.cases(&setting)?;
        self.edits.iter().try_for_each(|_| edits::check_size(setting.size))
    }

    fn setting(&self, dialogue: Dialogue) -> Setting {
        let start = if self.wants_own_board { Start::Own } else { Start::Given };
        Setting { dialogue, size: self.boards.size(), start }
    }

    fn requires(&self, feature: Feature) -> bool {
        self.requirements.iter().any(|requirement| requirement.feature == feature)
    }

    /// One for each board, and one more that gives the notices their occasion.
    fn cases(&self, setting: &Setting) -> Result<Vec<LifeCase>> {
        let boards = self.boards.of_size(setting.size)?;
        let mut notices = self.requirements.clone();
        notices.retain(Requirement::is_notice);
        let needs_fading = !notices.is_empty() && setting.start == Start::Given;
        let fading = needs_fading.then(|| boards[0].fading()).transpose()?;
        let case = |board: TestBoard, requirements: &[Requirement]| {
            LifeCase::new(board, setting, requirements, &self.boards)
        };
        let all = boards.into_iter().map(|board| case(board, &self.requirements));
        all.chain(fading.map(|board| case(board, &notices))).collect()
    }

    fn first_case(&self, setting: &Setting) -> Result<LifeCase> {
        let board = self.boards.of_size(setting.size)?.swap_remove(0);
        LifeCase::new(board, setting, &self.requirements, &self.boards)
    }

    /// The marks of a program that is given the boards. `first` is its result on the first.
    fn grade_on_boards(
        &self,
        setting: &Setting,
        program: &Program<'_>,
        first: Option<GradedCase>,
    ) -> Result<Performance> {
        program.grade(&self.cases(setting)?, first, self.seed)
    }

    fn grade_as_told(&self, dialogue: &Dialogue, program: &Program<'_>) -> Result<Performance> {
        let setting = self.setting(dialogue.clone());
        let own_setting = Setting { start: Start::Own, ..setting.clone() };
        if self.wants_own_board {
            return own::grade_if_it_varies(self, &own_setting, program);
        }
        let case = self.first_case(&setting)?;
        let run = program.run(&case, Patience::Full)?;
        let first = program.mark(&run, &case, true);
        let is_unexplained = first.mark.credit <= Some(0.0) && first.mark.mistakes.is_empty();
        if is_unexplained && Sighting::of(&run.printed, &case)?.is_another_game() {
            let mut performance = own::grade_if_it_varies(self, &own_setting, program)?;
            let own_case = self.first_case(&own_setting)?;
            let on_its_own = program.mark(&run, &own_case, false).mark;
            if performance.has_a_score() {
                return Ok(performance);
            } else if on_its_own.credit > Some(0.0) {
                performance.notes.push(ANOTHER_WAY.into());
                return Ok(performance);
            }
        }
        let may_have_missed_it = match (first.mark.verdict, first.mark.step) {
            (Verdict::Wrong, Some(0)) => !first.mark.forfeits_all,
            (Verdict::Crash, None) => run.has_missed_input(),
            _ => false,
        };
        let mut performance = self.grade_on_boards(&setting, program, Some(first))?;
        performance.notes.extend(may_have_missed_it.then(|| ANOTHER_WAY.into()));
        edits::add(self, &setting, program, &mut performance)?;
        Ok(performance)
    }
}
