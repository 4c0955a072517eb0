//! Rules as tables of neighbourhoods, and Golly's joined edges, as their definitions read.

use std::collections::BTreeSet;
use std::fmt;

use life_and_spider::Size;
use life_and_spider::life::EdgePair::{LeftAndRight, TopAndBottom};
use life_and_spider::life::{Join, Surface};
use rand::RngExt;

use crate::naive::Cell;
use crate::{Dice, pick};

/// The neighbours and the cell itself, in the order of a MAP rule's bits from the highest.
pub const MOORE: &[Cell] =
    &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)];
pub const HEXAGONAL: &[Cell] = &[(1, 0), (1, 1), (0, -1), (0, 0), (0, 1), (-1, -1), (-1, 0)];
pub const VON_NEUMANN: &[Cell] = &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

pub type Turn = fn(Cell) -> Cell;
const QUARTER: Turn = |(row, col)| (col, -row);
const SIXTH: Turn = |(row, col)| (col, col - row);
const HALF: Turn = |(row, col)| (-row, -col);
const TRANSPOSE: Turn = |(row, col)| (col, row);
const LEFT_RIGHT: Turn = |(row, col)| (row, -col);
const UP_DOWN: Turn = |(row, col)| (-row, col);

/// The cells of a rule, and turns that make up its symmetries.
pub type Family = (&'static [Cell], &'static [Turn]);
pub const ISOTROPIC: Family = (MOORE, &[QUARTER, TRANSPOSE]);
pub const FAMILIES: [Family; 11] = [
    ISOTROPIC,
    (MOORE, &[]),
    (MOORE, &[QUARTER]),
    (MOORE, &[LEFT_RIGHT]),
    (MOORE, &[UP_DOWN]),
    (MOORE, &[TRANSPOSE, HALF]),
    (HEXAGONAL, &[]),
    (HEXAGONAL, &[SIXTH]),
    (HEXAGONAL, &[SIXTH, TRANSPOSE]),
    (VON_NEUMANN, &[]),
    (VON_NEUMANN, &[QUARTER, TRANSPOSE]),
];

#[derive(Clone)]
pub struct Table {
    pub cells: &'static [Cell],
    /// By the number that the states of `cells` spell in binary.
    pub lives: Vec<bool>,
}

impl Table {
    /// `fate` is asked once for each neighbourhood and its turns, with whether the cell is alive
    /// and how many neighbours are.
    pub fn new((cells, turns): Family, mut fate: impl FnMut(bool, usize) -> bool) -> Table {
        let mut table = Table { cells, lives: vec![false; 1 << cells.len()] };
        let mut decided = BTreeSet::from([0]);
        for first in 1..table.lives.len() {
            let is_alive = first & table.bit((0, 0)) != 0;
            let lives = fate(is_alive, first.count_ones() as usize - usize::from(is_alive));
            let mut alike = vec![first];
            while let Some(index) = alike.pop() {
                if decided.insert(index) {
                    table.lives[index] = lives;
                    alike.extend(turns.iter().map(|&turn| table.turned(index, turn)));
                }
            }
        }
        table
    }

    pub fn random(family: Family, dice: &mut Dice) -> Table {
        let density = dice.random_range(0.15..0.6);
        Table::new(family, |_, _| dice.random_bool(density))
    }

    /// What a creature at this place adds to the number of a neighbourhood.
    pub fn bit(&self, place: Cell) -> usize {
        1 << self.cells.iter().rev().position(|&cell| cell == place).unwrap()
    }

    fn turned(&self, index: usize, turn: impl Fn(Cell) -> Cell) -> usize {
        let alive = self.cells.iter().filter(|&&cell| index & self.bit(cell) != 0);
        alive.map(|&cell| self.bit(turn(cell))).sum()
    }

    /// Whether turning a pattern turns its future in the same way.
    pub fn has(&self, turn: impl Fn(Cell) -> Cell) -> bool {
        (0..self.lives.len())
            .all(|index| self.lives[index] == self.lives[self.turned(index, &turn)])
    }
}

/// A cell in the `number`th orientation of a square grid or a hexagonal one. There are up to twelve.
pub fn oriented(cell: Cell, number: usize, is_hexagonal: bool) -> Cell {
    let cell =
        (0..number / 2).fold(cell, |cell, _| if is_hexagonal { SIXTH } else { QUARTER }(cell));
    if number % 2 == 1 { TRANSPOSE(cell) } else { cell }
}

/// As a MAP rule.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: Vec<char> =
            ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
        let digit = |six: &[bool]| {
            digits[six
                .iter()
                .enumerate()
                .map(|(at, &bit)| usize::from(bit) << (5 - at))
                .sum::<usize>()]
        };
        write!(f, "MAP{}", self.lives.chunks(6).map(digit).collect::<String>())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Each way to join the edges of a board of this size, with a random shift.
pub fn joined_surfaces(size: Size, dice: &mut Dice) -> Vec<Surface> {
    let mut joins = vec![Join::CrossSurface];
    joins.extend((size.rows == size.cols).then_some(Join::Sphere));
    for (pair, length) in [(TopAndBottom, size.cols), (LeftAndRight, size.rows)] {
        joins.push(Join::KleinBottle { pair, is_shifted: false });
        if length % 2 == 0 {
            joins.push(Join::KleinBottle { pair, is_shifted: true });
        }
        if length > 1 {
            let shift = pick(&[-1, 1], dice) * dice.random_range(1..length as i32);
            joins.push(Join::ShiftedTorus { pair, shift });
        }
    }
    joins.into_iter().map(|join| Surface::Joined(size, join)).collect()
}

/// Golly's notation.
pub fn bounds(Size { rows, cols }: Size, join: Join) -> String {
    let one = |is_shifted: bool| if is_shifted { "+1" } else { "" };
    match join {
        Join::ShiftedTorus { pair: TopAndBottom, shift } => format!("T{cols}{shift:+},{rows}"),
        Join::ShiftedTorus { pair: LeftAndRight, shift } => format!("T{cols},{rows}{shift:+}"),
        Join::KleinBottle { pair: TopAndBottom, is_shifted } => {
            format!("K{cols}*{},{rows}", one(is_shifted))
        }
        Join::KleinBottle { pair: LeftAndRight, is_shifted } => {
            format!("K{cols},{rows}*{}", one(is_shifted))
        }
        Join::CrossSurface => format!("C{cols},{rows}"),
        _ => format!("S{cols}"),
    }
}

/// The cells that touch a board from outside.
pub fn border(size: Size) -> impl Iterator<Item = Cell> {
    let (rows, cols) = (i64::from(size.rows), i64::from(size.cols));
    let ends = (-1..=cols).flat_map(move |col| [(-1, col), (rows, col)]);
    ends.chain((0..rows).flat_map(move |row| [(row, -1), (row, cols)]))
}

/// The cell of the board that is copied to a cell of its border before each round.
pub fn copied_to(surface: Surface, (row, col): Cell) -> Option<Cell> {
    let size = surface.size()?;
    let (rows, cols) = (i64::from(size.rows), i64::from(size.cols));
    // Each is -1 before the board, 1 after it, and 0 beside it.
    let (down, right) = (row.div_euclid(rows), col.div_euclid(cols));
    let nearest = (row.clamp(0, rows - 1), col.clamp(0, cols - 1));
    let (row, col) = match surface {
        Surface::Torus(_) => (row, col),
        Surface::Mirror(_) => nearest,
        Surface::Joined(_, Join::ShiftedTorus { pair: TopAndBottom, shift }) => {
            (row, col + down * i64::from(shift))
        }
        Surface::Joined(_, Join::ShiftedTorus { pair: LeftAndRight, shift }) => {
            (row + right * i64::from(shift), col)
        }
        Surface::Joined(_, Join::KleinBottle { pair: TopAndBottom, is_shifted }) if down != 0 => {
            (row, cols - 1 - col - i64::from(is_shifted))
        }
        Surface::Joined(_, Join::KleinBottle { pair: LeftAndRight, is_shifted }) if right != 0 => {
            (rows - 1 - row - i64::from(is_shifted), col)
        }
        Surface::Joined(_, Join::KleinBottle { .. }) => (row, col),
        Surface::Joined(..) if down != 0 && right != 0 => nearest,
        Surface::Joined(_, Join::CrossSurface) if down != 0 => (row, cols - 1 - col),
        Surface::Joined(_, Join::CrossSurface) => (rows - 1 - row, col),
        Surface::Joined(_, Join::Sphere) => (nearest.1, nearest.0),
        _ => return None,
    };
    Some((row.rem_euclid(rows), col.rem_euclid(cols)))
}

/// The borders are those of the diagrams in Golly's help, row by row. The board's cells are
/// lettered in reading order. For the two shifted bottles, Golly plays other borders than it draws,
/// and these are the ones that it plays.
#[test]
fn the_borders_are_those_that_golly_defines() {
    let (wide, tall) = (Size { rows: 3, cols: 4 }, Size { rows: 4, cols: 3 });
    for (size, join, name, letters) in [
        (
            wide,
            Join::ShiftedTorus { pair: TopAndBottom, shift: 1 },
            "T4+1,3",
            "KLIJKL DA HE LI ABCDAB",
        ),
        (
            wide,
            Join::ShiftedTorus { pair: LeftAndRight, shift: 1 },
            "T4,3+1",
            "HIJKLA LE DI HA LABCDE",
        ),
        (
            wide,
            Join::KleinBottle { pair: TopAndBottom, is_shifted: false },
            "K4*,3",
            "ILKJIL DA HE LI ADCBAD",
        ),
        (
            wide,
            Join::KleinBottle { pair: LeftAndRight, is_shifted: false },
            "K4,3*",
            "DIJKLA LI HE DA LABCDI",
        ),
        (
            wide,
            Join::KleinBottle { pair: TopAndBottom, is_shifted: true },
            "K4*+1,3",
            "LKJILK DA HE LI DCBADC",
        ),
        (
            tall,
            Join::KleinBottle { pair: LeftAndRight, is_shifted: true },
            "K3,4*+1",
            "LJKLJ IG FD CA LJ IABCG",
        ),
        (wide, Join::CrossSurface, "C4,3", "ALKJID LI HE DA IDCBAL"),
        (Size::square(3), Join::Sphere, "S3", "AADGC AG BH CI GCFII"),
    ] {
        let letter = |cell: Cell| {
            let (row, col) = copied_to(Surface::Joined(size, join), cell).unwrap();
            char::from(b'A' + (row * i64::from(size.cols) + col) as u8)
        };
        let found: String =
            border(size).collect::<BTreeSet<Cell>>().into_iter().map(letter).collect();
        assert_eq!((bounds(size, join), found), (name.into(), letters.replace(' ', "")));
    }
}
