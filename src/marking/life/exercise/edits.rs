//! Tests `--edit`: a creature is added and one is removed, between the rounds.
//!
//! A program may take an edit at once or a round later. So the edits fall on two tubs, which stay as
//! they are until then, while a glider shows the rounds go by.

use anyhow::{Result, ensure};

use super::boards::TestBoard;
use super::case::LifeCase;
use super::search::variants;
use super::{LifeExercise, Setting};
use crate::life::engine::cells::Board;
use crate::life::formats::transcript::Edit;
use crate::life::rules::geometry::Cell;
use crate::marking::class::exercise::{Extent, Handout, Headway, Patience, Scope, TestCase};
use crate::marking::class::marks::{GradedCase, Mark, Performance};
use crate::marking::class::program::Program;
use crate::marking::class::template;
use crate::marking::life::printout::Snapshot;
use crate::support::seed::Stream;
use crate::{Seed, Size};

const SMALLEST_SIDE: u32 = 14;
const GLIDER: [(i64, i64); 5] = [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)];
const TUB: [(i64, i64); 4] = [(0, 1), (1, 0), (1, 2), (2, 1)];
/// The first row or column that the glider does not come near.
const PAST_THE_GLIDER: i64 = 10;

/// The teacher's lines, with `{row}` and `{col}`. Of two, the first adds and the second removes.
pub(crate) struct EditLines(Vec<String>);

impl EditLines {
    pub(crate) fn new(lines: &[String]) -> Result<EditLines> {
        ensure!(
            lines.len() <= 2,
            "give it at most twice: the line that adds, then the one that removes"
        );
        for line in lines {
            ensure!(
                line.contains("{row}") && line.contains("{col}"),
                "an edit needs {{row}} and {{col}}, as in 'add {{row}} {{col}}'"
            );
            fill(line, Cell::ORIGIN)?;
        }
        Ok(EditLines(lines.iter().map(|line| line.replace("\\n", "\n")).collect()))
    }
}

fn fill(line: &str, cell: Cell) -> Result<String> {
    template::fill(line, &[("row", cell.row.to_string()), ("col", cell.col.to_string())])
}

pub(super) fn check_size(size: Size) -> Result<()> {
    ensure!(
        size.rows.min(size.cols) >= SMALLEST_SIDE,
        "edits are tested on boards of {SMALLEST_SIDE}x{SMALLEST_SIDE} or more, and this is {size}"
    );
    Ok(())
}

/// Adds a case for the edits, if the exercise has any and there is credit to lose. Returns whether
/// the program has lost it without a sign that it took any edit.
pub(super) fn add(
    exercise: &LifeExercise,
    setting: &Setting,
    program: &Program<'_>,
    performance: &mut Performance,
) -> Result<bool> {
    let has_credit = performance.cases.iter().any(|case| case.mark.credit > Some(0.0));
    let Some(lines) = exercise.edits.as_ref().filter(|_| has_credit) else { return Ok(false) };
    let mut best: Option<(Outcome, GradedCase)> = None;
    for case in EditCase::all(exercise, setting, lines)? {
        let run =
            program.run(&case, if best.is_none() { Patience::Long } else { Patience::Brief })?;
        let outcome = case.follow(&run.printed).unwrap_or(Outcome::NotTaken);
        if best.as_ref().is_none_or(|(best, _)| outcome > *best) {
            let graded = program.mark(&run, &case, true);
            best = Some((outcome, graded.with_mark(outcome.mark(), &run)));
        }
        if matches!(outcome, Outcome::Right { .. }) {
            break;
        }
    }
    let is_not_taken = best.as_ref().is_some_and(|(outcome, _)| *outcome == Outcome::NotTaken);
    performance.cases.extend(best.map(|(_, graded)| graded));
    Ok(is_not_taken)
}

/// A later one shows more of what the program can do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    NotTaken,
    /// An edit is shown, and a later frame is wrong.
    Mishandled {
        round: u64,
    },
    Right {
        rounds: u64,
    },
}

impl Outcome {
    fn mark(self) -> Mark {
        let (round, detail) = match self {
            Outcome::Right { rounds } => return Mark::right(rounds),
            Outcome::NotTaken => {
                (0, "the frames do not show every edit, and a round after it".into())
            }
            Outcome::Mishandled { round } => {
                (round, format!("round {round} does not follow from the edit"))
            }
        };
        Mark { forfeits_all: true, ..Mark::wrong(round, vec!["edit"], detail) }
    }
}

struct EditCase {
    case: LifeCase,
    handout: Handout,
    edits: Vec<Edit>,
}

impl EditCase {
    /// One for each way to go on, to count rows and to read a lone line.
    fn all(exercise: &LifeExercise, setting: &Setting, lines: &EditLines) -> Result<Vec<EditCase>> {
        check_size(setting.size)?;
        let (start, [addition, removal]) = draw(setting.size, exercise.seed);
        let board = exercise.boards.of_size(setting.size)?[0].with_start("edits", start);
        let meanings = match lines.0.len() {
            1 => vec![vec![addition], vec![removal]],
            _ => vec![vec![addition, removal]],
        };
        let mut all: Vec<EditCase> = Vec::new();
        for dialogue in variants::for_edits(&setting.dialogue) {
            for (origin, edits) in
                [0, 1].into_iter().flat_map(|it| meanings.iter().map(move |edits| (it, edits)))
            {
                let shift = Cell { row: origin, col: origin };
                let typed =
                    lines.0.iter().zip(edits).map(|(it, edit)| fill(it, edit.cell.plus(shift)));
                all.push(EditCase {
                    case: LifeCase::new(board.clone(), setting, &[], &exercise.boards)?,
                    handout: dialogue.handout(&board, &typed.collect::<Result<Vec<String>>>()?)?,
                    edits: edits.clone(),
                });
            }
        }
        Ok(all)
    }

    /// Follows the frames from the start, taking each edit where it shows.
    fn follow(&self, printed: &[u8]) -> Result<Outcome> {
        let TestBoard { start, referee, .. } = &self.case.board;
        let mut now = Snapshot::of(start.clone());
        let (mut rounds, mut taken, mut has_begun) = (0, 0, false);
        for frame in self.case.frames(printed)? {
            let mut step: Option<(usize, u64, bool)> = None;
            for more in (0..=self.edits.len() - taken).rev() {
                let edits = &self.edits[taken..taken + more];
                let edited = referee.edit(&now, edits)?;
                let played_first = referee.edit(&referee.play(&now, 1)?, edits)?;
                // Each has the rounds that it plays, and whether one of them follows the edits.
                let ways = [
                    (referee.play(&edited, 1)?, 1, true),
                    (played_first, 1, more == 0),
                    (edited, 0, false),
                ];
                for (due, played, is_played_on) in ways {
                    if due.equals(&frame.snapshot)? {
                        step = Some((more, played, is_played_on));
                    }
                }
            }
            match step {
                Some((more, played, is_played_on)) => {
                    (now, has_begun) = (frame.snapshot, true);
                    rounds += played;
                    taken += more;
                    if taken == self.edits.len() && is_played_on {
                        return Ok(Outcome::Right { rounds });
                    }
                }
                None if taken > 0 => return Ok(Outcome::Mishandled { round: rounds + 1 }),
                None if has_begun => break,
                None => {}
            }
        }
        Ok(Outcome::NotTaken)
    }
}

/// The start, and its edits. The first makes a boat of a tub, and the second makes one die.
fn draw(size: Size, seed: Seed) -> (Board, [Edit; 2]) {
    let mut dice = seed.dice(Stream::Twins);
    let mut far =
        |side: u32| PAST_THE_GLIDER + dice.below((side - SMALLEST_SIDE + 1).into()) as i64;
    let tubs = [Cell { row: 2, col: far(size.cols) }, Cell { row: far(size.rows), col: 3 }];
    let mut board = Board::new(size);
    for (shape, corner) in [(&GLIDER[..], Cell::ORIGIN), (&TUB, tubs[0]), (&TUB, tubs[1])] {
        for &(row, col) in shape {
            board.set(corner.plus(Cell { row, col }), true);
        }
    }
    let top_of_a_tub = tubs[1].plus(Cell { row: 0, col: 1 });
    (board, [Edit { cell: tubs[0], is_alive: true }, Edit { cell: top_of_a_tub, is_alive: false }])
}

impl TestCase for EditCase {
    fn name(&self) -> &str {
        self.case.name()
    }

    fn handout(&self) -> &Handout {
        &self.handout
    }

    fn extent(&self) -> Extent {
        self.case.extent()
    }

    fn headway(&self, printed: &[u8]) -> Headway {
        self.case.headway(printed)
    }

    fn mark(&self, printed: &[u8], _: Scope) -> Result<Mark> {
        self.follow(printed).map(Outcome::mark)
    }

    fn twin(&self, _: Seed) -> Result<Option<Box<dyn TestCase>>> {
        Ok(None)
    }
}
