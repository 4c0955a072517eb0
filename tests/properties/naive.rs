//! The Game of Life as its rules read, with no thought for speed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;

use life_and_spider::Size;
use life_and_spider::life::Surface;
use rand::RngExt;

use crate::Dice;
use crate::tables::{self, Table};

pub type Cell = (i64, i64);

#[derive(Clone, Debug)]
pub struct World {
    pub creatures: BTreeSet<Cell>,
    pub surface: Surface,
    pub births: Vec<u32>,
    pub survivals: Vec<u32>,
    /// If given, this is the rule.
    pub table: Option<Table>,
}

impl World {
    /// A soup of `size` whose top left is `corner`.
    pub fn soup(
        surface: Surface,
        corner: Cell,
        size: Size,
        density: f64,
        dice: &mut Dice,
    ) -> World {
        let rows = corner.0..corner.0 + i64::from(size.rows);
        let cells =
            rows.flat_map(|row| (0..i64::from(size.cols)).map(move |col| (row, corner.1 + col)));
        let creatures = cells.filter(|_| dice.random_bool(density)).collect();
        World { creatures, surface, births: vec![3], survivals: vec![2, 3], table: None }
    }

    pub fn with_random_rule(self, dice: &mut Dice) -> World {
        let births = (1..=8).filter(|_| dice.random_bool(0.35)).collect();
        World { births, survivals: (0..=8).filter(|_| dice.random_bool(0.45)).collect(), ..self }
    }

    fn neighbours(&self, (row, col): Cell) -> impl Iterator<Item = Cell> {
        let directions = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        directions.into_iter().filter_map(move |(down, right)| {
            let (row, col) = (row + down, col + right);
            match self.surface {
                Surface::Torus(size) => {
                    Some((row.rem_euclid(size.rows.into()), col.rem_euclid(size.cols.into())))
                }
                Surface::Board(size) => ((0..size.rows.into()).contains(&row)
                    && (0..size.cols.into()).contains(&col))
                .then_some((row, col)),
                Surface::Mirror(size) => Some((
                    row.clamp(0, i64::from(size.rows) - 1),
                    col.clamp(0, i64::from(size.cols) - 1),
                )),
                _ => Some((row, col)),
            }
        })
    }

    pub fn with_table(self, table: Table) -> World {
        World { table: Some(table), ..self }
    }

    /// Copies the creatures at the edges onto a border, and then looks each neighbourhood up.
    fn next_by_table(&self, table: &Table) -> World {
        let size = self.surface.size();
        let has_copy = |&cell: &Cell| {
            tables::copied_to(self.surface, cell).is_some_and(|cell| self.creatures.contains(&cell))
        };
        let copies = size.into_iter().flat_map(tables::border).filter(has_copy);
        let mut neighbourhoods: BTreeMap<Cell, usize> = BTreeMap::new();
        for (row, col) in self.creatures.iter().copied().chain(copies) {
            for &(down, right) in table.cells {
                *neighbourhoods.entry((row - down, col - right)).or_default() +=
                    table.bit((down, right));
            }
        }
        let is_on_board = |&(row, col): &Cell| {
            size.is_none_or(|size| {
                (0..size.rows.into()).contains(&row) && (0..size.cols.into()).contains(&col)
            })
        };
        let living = neighbourhoods.into_iter().filter(|&(_, index)| table.lives[index]);
        World {
            creatures: living.map(|(cell, _)| cell).filter(is_on_board).collect(),
            ..self.clone()
        }
    }

    pub fn next(&self) -> World {
        if let Some(table) = &self.table {
            return self.next_by_table(table);
        }
        assert!(!matches!(self.surface, Surface::Joined(..)), "joined edges need a table");
        let mut counts: BTreeMap<Cell, u32> =
            self.creatures.iter().map(|&cell| (cell, 0)).collect();
        for neighbour in self.creatures.iter().flat_map(|&cell| self.neighbours(cell)) {
            *counts.entry(neighbour).or_default() += 1;
        }
        let lives = |(cell, count): &(Cell, u32)| {
            if self.creatures.contains(cell) {
                self.survivals.contains(count)
            } else {
                self.births.contains(count)
            }
        };
        World {
            creatures: counts.into_iter().filter(lives).map(|(cell, _)| cell).collect(),
            ..self.clone()
        }
    }

    fn start_line(&self) -> String {
        let digits = |counts: &[u32]| counts.iter().map(u32::to_string).collect::<String>();
        let (rows, cols) = self.surface.size().map_or(("null".into(), "null".into()), |size| {
            (size.rows.to_string(), size.cols.to_string())
        });
        let wrap = matches!(self.surface, Surface::Torus(_));
        let edges = match self.surface {
            Surface::Mirror(_) => r#""edges":"mirror","#.into(),
            Surface::Joined(size, join) => format!(r#""edges":"{}","#, tables::bounds(size, join)),
            _ => String::new(),
        };
        let rule = match &self.table {
            Some(table) => table.to_string(),
            None => format!("B{}/S{}", digits(&self.births), digits(&self.survivals)),
        };
        format!(
            "{{\"event\":\"start\",\"rows\":{rows},\"cols\":{cols},\"wrap\":{wrap},{edges}\"rule\":\"{rule}\",\"seed\":null}}\n"
        )
    }

    /// The world as JSON, which is also a form that `life` reads.
    pub fn json(&self) -> String {
        Record::new(self.clone(), 1, true).finish()
    }
}

/// The JSON that a game should write.
pub struct Record {
    world: World,
    every: u64,
    has_statistics: bool,
    round: u64,
    last: (usize, usize),
    totals: (usize, usize),
    falls: u32,
    /// `None` once a repeat has been seen.
    seen: Option<HashMap<BTreeSet<Cell>, u64>>,
    text: String,
    /// Where this round's frame goes, if it turns out to be the last and is not yet shown.
    unshown: Option<usize>,
}

impl Record {
    pub fn new(world: World, every: u64, has_statistics: bool) -> Record {
        let (text, seen) =
            (world.start_line(), Some(HashMap::from([(world.creatures.clone(), 0)])));
        let mut record = Record {
            world,
            every,
            has_statistics,
            round: 0,
            last: (0, 0),
            totals: (0, 0),
            falls: 0,
            seen,
            text,
            unshown: None,
        };
        record.text += &record.frame();
        record.notice_if_empty();
        record
    }

    fn census(&self, (births, deaths): (usize, usize)) -> String {
        let turnover = if self.has_statistics {
            format!(",\"births\":{births},\"deaths\":{deaths}")
        } else {
            String::new()
        };
        format!("\"round\":{},\"population\":{}{turnover}", self.round, self.world.creatures.len())
    }

    fn frame(&self) -> String {
        let cells: Vec<String> =
            self.world.creatures.iter().map(|(row, col)| format!("[{row},{col}]")).collect();
        format!(
            "{{\"event\":\"round\",{},\"cells\":[{}]}}\n",
            self.census(self.last),
            cells.join(",")
        )
    }

    fn notice(&mut self, name: &str, more: &str) {
        if self.has_statistics || name == "edit" {
            writeln!(self.text, "{{\"event\":\"{name}\",\"round\":{}{more}}}", self.round).unwrap();
        }
    }

    fn notice_if_empty(&mut self) {
        if self.world.creatures.is_empty() {
            self.notice("extinct", "");
        }
    }

    pub fn play(&mut self, rounds: u64) {
        for _ in 0..rounds {
            if self.world.creatures.is_empty() {
                return;
            }
            let next = self.world.next();
            let (before, after) = (&self.world.creatures, &next.creatures);
            self.last = (after.difference(before).count(), before.difference(after).count());
            self.totals = (self.totals.0 + self.last.0, self.totals.1 + self.last.1);
            self.falls = if after.len() < before.len() { self.falls + 1 } else { 0 };
            (self.world, self.round) = (next, self.round + 1);
            self.unshown = (!self.round.is_multiple_of(self.every)).then_some(self.text.len());
            if self.unshown.is_none() {
                self.text += &self.frame();
            }
            if self.falls == 5 && self.seen.is_some() {
                self.notice("decline", ",\"rounds\":5");
            }
            self.notice_if_empty();
            if let Some(earlier) = self
                .seen
                .as_mut()
                .and_then(|seen| seen.insert(self.world.creatures.clone(), self.round))
            {
                self.seen = None;
                self.notice("repeat", &format!(",\"period\":{}", self.round - earlier));
            }
        }
    }

    pub fn edit(&mut self, cell: Cell, is_alive: bool) {
        if if is_alive {
            self.world.creatures.insert(cell)
        } else {
            self.world.creatures.remove(&cell)
        } {
            self.notice(
                "edit",
                &format!(",\"row\":{},\"col\":{},\"alive\":{is_alive}", cell.0, cell.1),
            );
            self.notice_if_empty();
            (self.falls, self.seen) =
                (0, Some(HashMap::from([(self.world.creatures.clone(), self.round)])));
            self.unshown = self.unshown.map(|_| self.text.len());
        }
    }

    pub fn creature(&self, dice: &mut Dice) -> Option<Cell> {
        self.world
            .creatures
            .iter()
            .nth(dice.random_range(0..self.world.creatures.len().max(1)))
            .copied()
    }

    pub fn finish(mut self) -> String {
        if let Some(at) = self.unshown {
            self.text.insert_str(at, &self.frame());
        }
        format!("{}{{\"event\":\"end\",{}}}\n", self.text, self.census(self.totals))
    }
}
