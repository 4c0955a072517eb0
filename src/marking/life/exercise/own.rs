//! Marks a program that makes its own board, by its own frames.
//!
//! Frames that never vary may be stored, so those earn no score.

use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::case::LifeCase;
use super::sighting::{Lookout, OtherFrames, opening_of};
use super::{LifeExercise, Setting};
use crate::life::engine::cells::Cells;
use crate::life::rules::geometry::Window;
use crate::marking::class::exercise::Patience;
use crate::marking::class::marks::{GradedCase, Mark, Performance, Verdict};
use crate::marking::class::program::Program;
use crate::marking::class::run::Run;
use crate::marking::life::printout::Snapshot;

const FEWEST_RUNS: usize = 3;
/// Sparse boards get more runs, until enough has been seen.
const MOST_RUNS: usize = 6;
/// So many creatures must have been followed for a round, or a fault could easily have been missed.
const FEWEST_CREATURES: u128 = 60;
/// `srand(time(NULL))` gives a new board each second.
const NEW_SEED: Duration = Duration::from_millis(1050);

const NEVER_VARIES: &str = "it plays the same board in every run, so its frames may be stored";
const TOO_SPARSE: &str = "its own boards are too sparse to show a fault";
const OWN_BOARD: &str = "it makes its own board, and is marked on its own frames";

/// The first frames of a run, for a quick look.
pub(super) struct Glimpse {
    case: LifeCase,
    pub(super) run: Run,
    pub(super) start: Option<Snapshot>,
}

impl Glimpse {
    pub(super) fn of(
        exercise: &LifeExercise,
        setting: &Setting,
        program: &Program<'_>,
        patience: Patience,
    ) -> Result<Glimpse> {
        let case = exercise.first_case(setting)?;
        let run = program.run(&Lookout::brief(&case), patience)?;
        let frames = OtherFrames::in_printout(opening_of(&run.printed), &case)?;
        let fits = |frames: &OtherFrames| exercise.boards.allows(frames.size);
        let start = frames.filter(fits).and_then(|frames| frames.start);
        Ok(Glimpse { case, run, start })
    }

    /// Whether another run has another start. The last try changes the numbers that the program is
    /// given too, since it may take one for its seed.
    pub(super) fn varies(
        &self,
        exercise: &LifeExercise,
        setting: &Setting,
        program: &Program<'_>,
    ) -> Result<bool> {
        let Some(start) = &self.start else { return Ok(false) };
        let is_another = |setting: &Setting| match Glimpse::of(
            exercise,
            setting,
            program,
            Patience::Long,
        )?
        .start
        {
            Some(other) => Ok(!other.equals(start)?),
            None => anyhow::Ok(false),
        };
        if is_another(setting)? {
            return Ok(true);
        }
        thread::sleep(NEW_SEED);
        let mut later = setting.clone();
        later.dialogue.extra_rounds += 1;
        is_another(&later)
    }

    /// The marks of a program whose start does not vary, or was not seen.
    pub(super) fn without_a_score(&self, program: &Program<'_>) -> Performance {
        let mut graded = program.mark(&self.run, &self.case, false);
        if self.start.is_some() {
            let mark = Mark::unjudged(Verdict::Unreadable, NEVER_VARIES.into());
            graded = graded.with_mark(mark, &self.run);
        }
        graded.mark.leave_to_a_person();
        Performance { cases: vec![graded], notes: Vec::new() }
    }
}

pub(super) fn grade_if_it_varies(
    exercise: &LifeExercise,
    setting: &Setting,
    program: &Program<'_>,
) -> Result<Performance> {
    let glimpse = Glimpse::of(exercise, setting, program, Patience::Long)?;
    if glimpse.varies(exercise, setting, program)? {
        grade(exercise, setting, program, true)
    } else {
        Ok(glimpse.without_a_score(program))
    }
}

/// The worst of several runs counts. With `awaits_new_boards`, a board that comes again causes a wait.
pub(super) fn grade(
    exercise: &LifeExercise,
    setting: &Setting,
    program: &Program<'_>,
    awaits_new_boards: bool,
) -> Result<Performance> {
    let case = exercise.first_case(setting)?;
    let mut seen = Seen::default();
    let mut runs: Vec<GradedCase> = Vec::new();
    while runs.len() < FEWEST_RUNS || runs.len() < MOST_RUNS && !seen.is_enough() {
        let mut run = program.run(&case, Patience::Full)?;
        if !seen.add(&run, &case)? && awaits_new_boards {
            thread::sleep(NEW_SEED);
            run = program.run(&case, Patience::Full)?;
            seen.add(&run, &case)?;
        }
        runs.push(program.mark(&run, &case, true));
        if runs.iter().any(|graded| graded.mark.credit == Some(0.0)) {
            break;
        }
    }
    let mut worst = worst_of(runs);
    if !seen.is_enough() && worst.mark.credit == Some(1.0) {
        worst.mark = Mark::unjudged(Verdict::Unreadable, TOO_SPARSE.into());
    }
    if worst.mark.credit > Some(0.0) {
        worst.mark = of_untested_feature(exercise, setting, program)?.unwrap_or(worst.mark);
    }
    Ok(Performance { cases: vec![worst], notes: vec![OWN_BOARD.into()] })
}

/// A sure fault counts before a doubt, and a doubt before a right run.
fn worst_of(mut runs: Vec<GradedCase>) -> GradedCase {
    let rank = |mark: &Mark| match mark.credit {
        Some(credit) if credit < 1.0 => credit,
        None => 1.0,
        Some(_) => 2.0,
    };
    runs.sort_by(|a, b| rank(&a.mark).total_cmp(&rank(&b.mark)));
    runs.swap_remove(0)
}

/// Notices and edits need boards that are made for them, so a program whose runs show no fault is
/// left to a person. But one that never reads its input cannot take an edit.
fn of_untested_feature(
    exercise: &LifeExercise,
    setting: &Setting,
    program: &Program<'_>,
) -> Result<Option<Mark>> {
    if exercise.edits.is_some() {
        let mut with_a_line = setting.clone();
        with_a_line.dialogue.ending.push(String::new());
        if program.run(&exercise.first_case(&with_a_line)?, Patience::Long)?.bytes_read == 0 {
            let detail = "it reads no input, so it takes no edit".to_string();
            return Ok(Some(Mark { forfeits_all: true, ..Mark::wrong(0, vec!["edit"], detail) }));
        }
    }
    let notice = exercise.requirements.iter().find(|it| it.is_notice()).map(|it| it.feature.name());
    Ok(notice.or(exercise.edits.as_ref().map(|_| "edit")).map(|name| {
        let detail = format!("`{name}` cannot be tested on its own boards, so try it yourself");
        Mark::unjudged(Verdict::Unreadable, detail)
    }))
}

/// What the runs have put to the test.
#[derive(Default)]
struct Seen {
    starts: Vec<Snapshot>,
    creatures: u128,
    has_reached_an_edge: bool,
}

impl Seen {
    /// Returns false if the run has the start of an earlier one.
    fn add(&mut self, run: &Run, case: &LifeCase) -> Result<bool> {
        let mut frames = case.frames(&run.printed).unwrap_or_default();
        frames.truncate(case.board.rounds() as usize + 1);
        let mut boards = frames.iter().map(|frame| &frame.snapshot);
        let Some(start) = boards.find(|it| it.population().is_ok_and(|count| count > 0)) else {
            return Ok(true);
        };
        for earlier in &self.starts {
            if earlier.equals(start)? {
                return Ok(false);
            }
        }
        self.starts.push(start.clone());
        for pair in frames.windows(2) {
            let (before, after) = (&pair[0].snapshot, &pair[1].snapshot);
            let Some((size, used)) = before.size.zip(before.cells.bounding_box()?) else {
                continue;
            };
            if !before.equals(after)? {
                self.creatures += before.population()?;
                self.has_reached_an_edge |= !Window::of(size).grown(-2).encloses(used);
            }
        }
        Ok(true)
    }

    fn is_enough(&self) -> bool {
        self.creatures >= FEWEST_CREATURES && self.has_reached_an_edge
    }
}
