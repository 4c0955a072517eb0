//! The boards that a class is graded on: the teacher's own, or those that are built in.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::patch::calm_edges;
use super::{USUAL_ROUNDS, twin};
use crate::life::engine::cells::Board;
use crate::life::formats::read::Reader;
use crate::life::game::world::World;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, DEFAULT_SIZE, Edges, SIDES};
use crate::marking::life::diagnose::cells;
use crate::marking::life::referee::Referee;
use crate::marking::life::require::FALLS_BEFORE_A_NOTICE;
use crate::support::error::{ensure, error};
use crate::support::pool::lock;
use crate::support::text::named;
use crate::{Lines, Seed, Size};

/// The most cells in all frames together. More would not fit the limit on a printout.
const MOST_CELLS: u64 = 16_000_000;
/// The sides of the random patches in the middle of the built-in boards `gentle` and `busy`.
const GENTLE_PATCH_SIDE: u32 = 4;
const BUSY_PATCH_SIDE: u32 = 10;
const MISTAKES: &str = include_str!("../../../../examples/mistakes.board");
/// A diagonal loses its two ends in each round, so this one is gone after eight.
const LONGEST_DIAGONAL: u32 = 16;
/// The sides that a program may choose for itself. Other frames are more likely misread.
pub(super) const OWN_SIDES: std::ops::RangeInclusive<u32> = 5..=256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Mistakes,
    Gentle,
    Busy,
}

named!(BuiltIn, "a built-in board", { Mistakes => "mistakes", Gentle => "gentle", Busy => "busy" });

/// The boards of one exercise.
pub(crate) struct Boards {
    /// At least one.
    usual: Vec<TestBoard>,
    /// Empty if they are the teacher's.
    built_in: Vec<BuiltIn>,
    /// The teacher has named no size, so a program may have its own.
    is_size_free: bool,
    of_other_sizes: Mutex<HashMap<Size, Vec<TestBoard>>>,
}

impl Boards {
    pub(crate) fn of_teacher(usual: Vec<TestBoard>) -> Boards {
        Boards {
            usual,
            built_in: Vec::new(),
            is_size_free: false,
            of_other_sizes: Mutex::default(),
        }
    }

    /// With the size, edges and rule that `reader` asks for. Without `names`, all.
    pub(crate) fn built_in(
        names: &[BuiltIn],
        reader: &Reader,
        asked: Option<u64>,
    ) -> Result<Boards> {
        let mut built_in = BuiltIn::ALL.to_vec();
        built_in.retain(|name| names.is_empty() || names.contains(name));
        let size = reader.size.unwrap_or(DEFAULT_SIZE).check(SIDES)?;
        let rule = reader.universe.map_or(Rule::CONWAY, |asked| asked.rule);
        let referee = Referee::new(reader.edges.unwrap_or(Edges::Dead).into(), rule);
        let usual = built_in.iter().map(|name| name.board(size, referee, asked));
        let boards = Boards::of_teacher(usual.collect::<Result<_>>()?);
        Ok(Boards { built_in, is_size_free: reader.size.is_none(), ..boards })
    }

    pub(super) fn size(&self) -> Size {
        self.usual[0].size()
    }

    pub(super) fn rounds(&self) -> u64 {
        self.usual[0].rounds()
    }

    pub(super) fn is_size_free(&self) -> bool {
        self.is_size_free
    }

    pub(super) fn allows(&self, size: Size) -> bool {
        let is_possible =
            size.check(OWN_SIDES).is_ok() && check_limit(size, self.usual[0].asked).is_ok();
        size == self.size() || self.is_size_free && is_possible
    }

    /// The share of them that keeps off the edges.
    pub(super) fn share_off_the_edges(&self) -> f64 {
        let off_the_edges = self.built_in.iter().filter(|&&name| name != BuiltIn::Mistakes);
        off_the_edges.count() as f64 / self.usual.len() as f64
    }

    /// For a size that is allowed. Each is made when it is first needed.
    pub(super) fn of_size(&self, size: Size) -> Result<Vec<TestBoard>> {
        if size == self.size() {
            return Ok(self.usual.clone());
        }
        let mut made = lock(&self.of_other_sizes);
        if let Some(boards) = made.get(&size) {
            return Ok(boards.clone());
        }
        let TestBoard { referee, asked, .. } = self.usual[0];
        let boards = self.built_in.iter().map(|name| name.board(size, referee, asked));
        Ok(made.entry(size).insert_entry(boards.collect::<Result<_>>()?).get().clone())
    }
}

impl BuiltIn {
    fn board(self, size: Size, referee: Referee, asked: Option<u64>) -> Result<TestBoard> {
        check_limit(size, asked)?;
        let patch = |side: u32| {
            let fitting = |length: u32| side.min(length.div_ceil(2));
            let patch = Size { rows: fitting(size.rows), cols: fitting(size.cols) };
            calm_edges(size, patch, asked.unwrap_or(USUAL_ROUNDS), referee)
        };
        let start = match self {
            BuiltIn::Mistakes => mistakes(size)?,
            BuiltIn::Gentle => patch(GENTLE_PATCH_SIDE)?,
            BuiltIn::Busy => patch(BUSY_PATCH_SIDE)?,
        };
        let (name, twins) = (self.name().into(), Some(Arc::default()));
        Ok(TestBoard { name, start, referee, asked, twins, is_for_notices: false })
    }
}

/// A start, and the game that is asked for.
#[derive(Clone)]
pub(crate) struct TestBoard {
    pub(super) name: String,
    pub(super) start: Board,
    pub(super) referee: Referee,
    /// The rounds that were asked for.
    pub(super) asked: Option<u64>,
    /// The starts of its twins by their seeds, which the whole class shares. `None` if it has none.
    twins: Option<Arc<Mutex<HashMap<u64, Board>>>>,
    /// It is there to give the notices their occasion.
    pub(super) is_for_notices: bool,
}

impl TestBoard {
    /// The teacher's own board.
    pub(crate) fn new(name: &str, world: &World, asked: Option<u64>) -> Result<TestBoard> {
        let size = world
            .surface
            .size()
            .ok_or_else(|| error!(Invalid, "this pattern has no bounds; give --size too"))?;
        check_limit(size, asked)?;
        Ok(TestBoard {
            name: name.into(),
            start: Board::of(&*world.cells, size)?,
            referee: Referee::new(world.surface.topology(), world.rule),
            asked,
            twins: None,
            is_for_notices: false,
        })
    }

    /// A start for a special test, under the same rule. A program may end it early.
    pub(super) fn with_start(&self, name: &str, start: Board) -> TestBoard {
        TestBoard { name: name.into(), start, asked: None, twins: None, ..self.clone() }
    }

    /// A board of this size whose population falls in every round, until none is left.
    pub(super) fn fading(&self) -> Result<TestBoard> {
        let size = self.size();
        let shortest = 2 * FALLS_BEFORE_A_NOTICE as u32 + 2;
        let side = size.rows.min(size.cols);
        ensure!(
            side >= shortest,
            Invalid,
            "notices are tested on boards of {shortest}x{shortest} or more, and this is {size}"
        );
        let length = side.saturating_sub(4).clamp(shortest, LONGEST_DIAGONAL);
        let mut start = Board::new(size);
        for place in (0..length).map(|step| i64::from((side - length) / 2 + step)) {
            start.set(Cell { row: place, col: place }, true);
        }
        Ok(TestBoard { is_for_notices: true, ..self.with_start("fading", start) })
    }

    /// A fresh board of the same kind, unless this one is the teacher's or is special.
    pub(super) fn twin(&self, seed: Seed) -> Result<Option<TestBoard>> {
        let Some(twins) = &self.twins else { return Ok(None) };
        let mut drawn = lock(twins);
        let start = match drawn.get(&seed.0) {
            Some(start) => start.clone(),
            None => drawn.entry(seed.0).insert_entry(twin::draw(self, seed)?).get().clone(),
        };
        Ok(Some(TestBoard { start, twins: None, ..self.clone() }))
    }

    pub(super) fn size(&self) -> Size {
        self.start.size()
    }

    /// The cells that hold a creature at the start, in reading order.
    pub(super) fn creatures(&self) -> impl Iterator<Item = Cell> {
        cells(self.size()).filter(|&cell| self.start.get(cell))
    }

    /// The rounds that are judged.
    pub(super) fn rounds(&self) -> u64 {
        self.asked.unwrap_or(USUAL_ROUNDS)
    }
}

fn check_limit(size: Size, asked: Option<u64>) -> Result<()> {
    let rounds = asked.unwrap_or(USUAL_ROUNDS);
    ensure!(
        size.area().saturating_mul(rounds.saturating_add(1)) <= MOST_CELLS,
        Limit,
        "{rounds} rounds of a {size} board are past the limit of {MOST_CELLS} printed cells; give a smaller board or fewer rounds"
    );
    Ok(())
}

/// The board on which every known mistake shows. Another size keeps its four corners, where the
/// rarest mistakes show, and repeats it between them.
fn mistakes(size: Size) -> Result<Board> {
    let world = Reader::default().read(&mut Lines::new(MISTAKES.as_bytes()))?.world;
    let own = world.surface.size().ok_or_else(|| error!(Other, "mistakes.board has no size"))?;
    let original = Board::of(&*world.cells, own)?;
    let source = |index: i64, length: i64, own_length: i64| {
        let from_end = length - index;
        let is_near_end = from_end <= length.min(own_length) / 2;
        if is_near_end { own_length - from_end } else { index % own_length }
    };
    let mut board = Board::new(size);
    for cell in cells(size) {
        let row = source(cell.row, size.rows.into(), own.rows.into());
        let col = source(cell.col, size.cols.into(), own.cols.into());
        board.set(cell, original.get(Cell { row, col }));
    }
    Ok(board)
}
