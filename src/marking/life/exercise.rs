//! One board that `life grade` gives to every program, and the judgement of what they print.

use anyhow::Result;

use super::align::GivenBoard;
use super::diagnose::cells;
use super::judge::Judge;
use super::parse::{self, Expectation, Names};
use super::printout::{Printout, Snapshot};
use super::referee::Referee;
use super::verdict::{Report, Verdict};
use super::{Mistake, test_boards};
use crate::life::engine::cells::Board;
use crate::life::formats::read::Reader;
use crate::life::game::world::World;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, DEFAULT_SIZE, Edges, SIDES};
use crate::support::error::{ensure, error};
use crate::{Lines, Size};

/// The most cells in all frames together. More would not fit the limit on a printout.
const MOST_CELLS: u64 = 16_000_000;
/// The most rounds between two frames, so that one student's huge round numbers hold up no class.
const LONGEST_LEAP: u64 = 1_000_000;
/// The sides of the random patches in the middle of the built-in boards `gentle` and `busy`.
const GENTLE_PATCH_SIDE: u32 = 4;
const BUSY_PATCH_SIDE: u32 = 10;

/// A start, and the game that is asked for. Threads can share it.
pub struct Exercise {
    name: String,
    board: Board,
    referee: Referee,
    asked: Option<u64>,
}

/// How far a program has come. The first field matters most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    /// The rounds after the start.
    pub rounds: u64,
    /// Some programs show the board again for each creature that they read.
    pub set_up_frames: usize,
}

/// How much of a printout is judged, and how deeply.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The program failed or was stopped, so it did not choose its last round itself.
    pub is_cut_short: bool,
    /// Whether the cause of a wrong frame is looked for.
    pub names_mistakes: bool,
}

/// What a printout comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Nothing is wrong or missing.
    Right,
    /// Rounds are missing.
    Incomplete {
        /// The rounds that were asked for.
        asked: Option<u64>,
    },
    /// A frame is wrong.
    Wrong {
        /// How many cells are wrong in it.
        cells: usize,
    },
}

/// A verdict in plain values.
pub struct Judgement {
    /// Whether the printout passes.
    pub standing: Standing,
    /// The first wrong round, or else the rounds that are right.
    pub round: u64,
    /// The causes, if they were looked for and found.
    pub mistakes: Vec<Mistake>,
    /// What `life check` prints.
    pub text: String,
}

impl Exercise {
    /// So many rounds are judged if none were asked for.
    pub const USUAL_ROUNDS: u64 = 10;

    /// The teacher's own board.
    pub fn new(name: &str, world: &World, asked: Option<u64>) -> Result<Exercise> {
        let size = world
            .surface
            .size()
            .ok_or_else(|| error!(Invalid, "this pattern has no bounds; give --size too"))?;
        check_limit(size, asked)?;
        Ok(Exercise {
            name: name.into(),
            board: Board::of(&*world.cells, size)?,
            referee: Referee::new(world.surface.topology(), world.rule),
            asked,
        })
    }

    /// The built-in boards, with the size, edges and rule that `reader` asks for.
    pub fn built_in(reader: &Reader, asked: Option<u64>) -> Result<Vec<Exercise>> {
        let size = reader.size.unwrap_or(DEFAULT_SIZE).check(SIDES)?;
        check_limit(size, asked)?;
        let edges = reader.edges.unwrap_or(Edges::Dead);
        let referee =
            Referee::new(edges.into(), reader.universe.map_or(Rule::CONWAY, |asked| asked.rule));
        let patch = |side: u32| {
            let fitting = |length: u32| side.min(length.div_ceil(2));
            let patch = Size { rows: fitting(size.rows), cols: fitting(size.cols) };
            test_boards::calm_edges(size, patch, asked.unwrap_or(Exercise::USUAL_ROUNDS), referee)
        };
        let boards = [
            ("mistakes", test_boards::mistakes(size)?),
            ("gentle", patch(GENTLE_PATCH_SIDE)?),
            ("busy", patch(BUSY_PATCH_SIDE)?),
        ];
        Ok(boards.map(|(name, board)| Exercise { name: name.into(), board, referee, asked }).into())
    }

    /// What reports call the board.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whether a cell holds a creature at the start.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.board.get(cell)
    }

    /// The cells that hold a creature at the start, in reading order.
    pub fn creatures(&self) -> impl Iterator<Item = Cell> {
        cells(self.size()).filter(|&cell| self.is_alive(cell))
    }

    /// The cells in a printout of the start and every round.
    pub fn printed_cells(&self) -> usize {
        (self.size().area() * (self.rounds() + 1)) as usize
    }

    /// The rounds that were asked for, or else the usual ten.
    pub fn rounds(&self) -> u64 {
        self.asked.unwrap_or(Exercise::USUAL_ROUNDS)
    }

    /// How far a program has surely come, rightly or not.
    pub fn progress(&self, printed: &[u8]) -> Progress {
        let measure = || -> Result<Progress> {
            let start = self.start();
            let (printout, judge) = self.read(printed, &start)?;
            let rounds = judge.progress(&printout.frames)?;
            let set_up_frames = rounds.iter().take_while(|&&round| round == 0).count();
            Ok(Progress {
                rounds: rounds.into_iter().max().unwrap_or(0),
                set_up_frames: set_up_frames.min(self.creatures().count()),
            })
        };
        // What cannot be understood yet may become clear as more is printed.
        measure().unwrap_or_default()
    }

    /// Fails if the printout cannot be understood.
    pub fn judge(&self, printed: &[u8], scope: Scope) -> Result<Judgement> {
        let start = self.start();
        let (mut printout, judge) = self.read(printed, &start)?;
        let mut is_cut = scope.is_cut_short;
        // It is chance how many more rounds a program shows before it is stopped, so none counts.
        let progress = judge.progress(&printout.frames)?;
        if let Some(last) = progress.iter().position(|&round| round >= self.rounds()) {
            printout.frames.truncate(last + 1);
            printout.partial = None;
            is_cut = true;
        }
        let asked = if is_cut { Some(self.rounds()) } else { self.asked };
        let judge = Judge { asked, names_mistakes: scope.names_mistakes, ..judge };
        summary(&judge.judge(printout)?)
    }

    fn start(&self) -> GivenBoard {
        GivenBoard { snapshot: Snapshot::of(self.board.clone()), round: 0 }
    }

    fn read<'a>(&self, printed: &[u8], start: &'a GivenBoard) -> Result<(Printout, Judge<'a>)> {
        let referee = Referee { longest_leap: LONGEST_LEAP.max(self.rounds()), ..self.referee };
        let expected = Expectation {
            start: Some(&start.snapshot),
            size: Some(self.size()),
            names: Names::default(),
            referee,
        };
        let (printout, _) = parse::read(&mut Lines::new(printed), &expected)?;
        Ok((
            printout,
            Judge { start: Some(start), asked: self.asked, referee, names_mistakes: true },
        ))
    }
}

fn check_limit(size: Size, asked: Option<u64>) -> Result<()> {
    let rounds = asked.unwrap_or(Exercise::USUAL_ROUNDS);
    ensure!(
        size.area().saturating_mul(rounds.saturating_add(1)) <= MOST_CELLS,
        Limit,
        "{rounds} rounds of a {size} board are past the limit of {MOST_CELLS} printed cells; give a smaller board or fewer rounds"
    );
    Ok(())
}

fn summary(report: &Report) -> Result<Judgement> {
    let standing = match &report.verdict {
        Verdict::Right => Standing::Right,
        Verdict::Incomplete { asked } => Standing::Incomplete { asked: *asked },
        Verdict::Wrong(fault) => Standing::Wrong { cells: fault.cells()?.len() },
    };
    let mut text: Vec<u8> = Vec::new();
    report.write_text(&mut text)?;
    Ok(Judgement {
        standing,
        round: report.wrong_round().unwrap_or(report.rounds),
        mistakes: report.mistakes(),
        text: String::from_utf8(text)?,
    })
}
