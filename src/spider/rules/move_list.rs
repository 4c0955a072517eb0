//! The moves that a spider may make: its own nine, a knight's, a king's or any list.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error, Result};

use super::moves::Move;
use super::shapes::Shapes;
use super::square::{Offset, Square};
use crate::support::error::{bail, ensure};
use crate::support::size::Size;
use crate::support::text::{quote, whole_number};

/// A chosen limit on the length of a list of moves.
const MOST_MOVES: usize = 32;

const KNIGHT: [Move; 8] =
    [Move::NNW, Move::NNE, Move::WNW, Move::ENE, Move::WSW, Move::ESE, Move::SSW, Move::SSE];
const KING: [Move; 8] =
    [Move::NW, Move::N, Move::NE, Move::W, Move::E, Move::SW, Move::S, Move::SE];

/// The sets that have a name.
pub(crate) const PIECES: [(&str, &[Move]); 3] =
    [("spider", Move::NINE), ("knight", &KNIGHT), ("king", &KING)];

/// The moves that a spider may make, in the order in which searches try them.
///
/// It is written `spider` (the default), `knight`, `king`, or as a list of `ROWS,COLS` offsets or
/// of names.
///
/// ```
/// use life_and_spider::spider::Moves;
/// assert_eq!("N E S W".parse::<Moves>()?, "(-1,0), (0,1), (1,0), (0,-1)".parse()?);
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// `None` stands for the spider's own nine, which need no preparation.
    other: Option<Arc<OtherMoves>>,
}

#[derive(Debug)]
struct OtherMoves {
    steps: Vec<Move>,
    /// `None` for the nine in another order, whose shapes are built in.
    shapes: Option<Shapes>,
}

impl Moves {
    /// `steps` has at least one move, and none twice.
    pub(crate) fn new(steps: &[Move]) -> Moves {
        if steps == Move::NINE {
            return Moves::default();
        }
        let is_nine =
            steps.len() == Move::NINE.len() && Move::NINE.iter().all(|own| steps.contains(own));
        let shapes = (!is_nine).then(|| Shapes::around(steps));
        Moves { other: Some(Arc::new(OtherMoves { steps: steps.to_vec(), shapes })) }
    }

    /// The moves in order. A person's move 1 is the first.
    pub fn as_slice(&self) -> &[Move] {
        self.other.as_ref().map_or(Move::NINE, |other| &other.steps)
    }

    /// The names of the moves, in order.
    pub(crate) fn names(&self) -> Vec<String> {
        self.as_slice().iter().map(Move::to_string).collect()
    }

    /// Whether these are the spider's own nine, in their own order.
    pub(crate) fn are_default(&self) -> bool {
        self.other.is_none()
    }

    /// The shapes that the heuristics need, or `None` for the spider's own nine moves in any order,
    /// whose shapes are built into `heuristic/range.rs`.
    #[inline]
    pub(crate) fn shapes(&self) -> Option<&Shapes> {
        self.other.as_ref()?.shapes.as_ref()
    }

    /// The moves that stay on the board. Only the spider's own nine always have one.
    pub(crate) fn safe(&self, from: Square, size: Size) -> impl Iterator<Item = Move> {
        self.as_slice().iter().copied().filter(move |step| step.landing(from).is_on(size))
    }

    /// The move that leads from one square to the other, if one does.
    pub(crate) fn between(&self, from: Square, to: Square) -> Option<Move> {
        self.as_slice().iter().copied().find(|step| step.landing(from) == to)
    }

    /// The number of a move, from 1.
    pub(crate) fn number(&self, step: Move) -> Option<usize> {
        Some(self.as_slice().iter().position(|&own| own == step)? + 1)
    }

    /// The move with this number, from 1.
    pub(crate) fn numbered(&self, number: usize) -> Option<Move> {
        self.as_slice().get(number.checked_sub(1)?).copied()
    }

    /// The name of the set, unless it is only a list.
    pub(crate) fn piece(&self) -> Option<&'static str> {
        PIECES.iter().find(|(_, steps)| *steps == self.as_slice()).map(|&(name, _)| name)
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Moves) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.piece() {
            return f.write_str(name);
        }
        let offsets = self.as_slice().iter().map(|step| step.offset());
        let pairs: Vec<String> = offsets.map(|by| format!("{},{}", by.rows, by.cols)).collect();
        f.write_str(&pairs.join(" "))
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Moves> {
        let piece = PIECES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        if let Some((_, steps)) = piece {
            return Ok(Moves::new(steps));
        }
        // Brackets of any kind are let through, so that a list can be pasted from a program.
        let is_separator = |c: char| c.is_whitespace() || ",;:()[]{}\"'".contains(c);
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        let mut steps: Vec<Move> = Vec::new();
        while let Some(word) = words.next() {
            let step = read_move(word, &mut words)?;
            ensure!(!steps.contains(&step), Invalid, "the move {step} is listed twice; keep one");
            ensure!(steps.len() < MOST_MOVES, Limit, "a list is limited to {MOST_MOVES} moves");
            steps.push(step);
        }
        ensure!(!steps.is_empty(), Invalid, "no moves are given; {ADVICE}");
        Ok(Moves::new(&steps))
    }
}

const ADVICE: &str =
    "use spider, knight, king, or offsets in rows and columns such as `-2,1 0,1 1,0`";

/// A name, or an offset whose second number is taken from `rest`.
fn read_move<'a>(word: &str, rest: &mut impl Iterator<Item = &'a str>) -> Result<Move> {
    if let Some(step) = Move::named(word) {
        return Ok(step);
    }
    let Some(rows) = whole_number::<i32>(word) else {
        bail!(Invalid, "{} is not a set of moves; {ADVICE}", quote(word));
    };
    let Some(cols) = rest.next().and_then(whole_number::<i32>) else {
        bail!(Invalid, "the offset that begins with {rows} has no second number; {ADVICE}");
    };
    match Move::by(Offset::new(rows, cols)) {
        Some(step) => Ok(step),
        None => {
            bail!(Limit, "the move {rows},{cols} is past the limit of {} squares", Move::LONGEST)
        }
    }
}
