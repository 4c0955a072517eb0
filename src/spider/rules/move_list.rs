//! The moves that a spider may make: its own nine, a knight's, a king's or any list.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error, Result};

use super::moves;
use super::shapes::Shapes;
use super::square::{Offset, Square};
use super::step::Step;
use crate::Size;
use crate::support::error::{bail, ensure};
use crate::support::text::{quote, whole_number};

/// A chosen limit on the length of a list of moves.
const MOST_MOVES: usize = 32;

const SPIDER: [Step; 9] = steps(moves::OFFSETS);
const KNIGHT: [Step; 8] =
    steps([(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]);
const KING: [Step; 8] =
    steps([(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]);

/// The sets that have a name.
pub(crate) const PIECES: [(&str, &[Step]); 3] =
    [("spider", &SPIDER), ("knight", &KNIGHT), ("king", &KING)];

/// Turns pairs of rows and columns into steps. It has a `while` loop because a `const fn` cannot
/// use iterators.
const fn steps<const COUNT: usize>(offsets: [(i32, i32); COUNT]) -> [Step; COUNT] {
    let mut steps = [Step::new(0, 0); COUNT];
    let mut index = 0;
    while index < COUNT {
        steps[index] = Step::new(offsets[index].0 as i8, offsets[index].1 as i8);
        index += 1;
    }
    steps
}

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
    steps: Vec<Step>,
    /// `None` for the nine in another order, whose shapes are built in.
    shapes: Option<Shapes>,
}

impl Moves {
    /// `steps` has at least one step, and none twice.
    pub(crate) fn new(steps: &[Step]) -> Moves {
        if steps == SPIDER {
            return Moves::default();
        }
        let is_nine = steps.len() == SPIDER.len() && SPIDER.iter().all(|own| steps.contains(own));
        let shapes = (!is_nine).then(|| Shapes::around(steps));
        Moves { other: Some(Arc::new(OtherMoves { steps: steps.to_vec(), shapes })) }
    }

    /// The moves in order. A person's move 1 is the first.
    pub fn steps(&self) -> &[Step] {
        self.other.as_ref().map_or(&SPIDER, |other| &other.steps)
    }

    /// The names of the moves, in order.
    pub(crate) fn names(&self) -> Vec<String> {
        self.steps().iter().map(Step::to_string).collect()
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
    pub(crate) fn safe(&self, from: Square, size: Size) -> impl Iterator<Item = Step> {
        self.steps().iter().copied().filter(move |step| step.landing(from).is_on(size))
    }

    /// The move that leads from one square to the other, if one does.
    pub(crate) fn between(&self, from: Square, to: Square) -> Option<Step> {
        self.steps().iter().copied().find(|step| step.landing(from) == to)
    }

    /// The number of a move, from 1.
    pub(crate) fn number(&self, step: Step) -> Option<usize> {
        Some(self.steps().iter().position(|&own| own == step)? + 1)
    }

    /// The move with this number, from 1.
    pub(crate) fn numbered(&self, number: usize) -> Option<Step> {
        self.steps().get(number.checked_sub(1)?).copied()
    }

    /// The name of the set, unless it is only a list.
    pub(crate) fn piece(&self) -> Option<&'static str> {
        PIECES.iter().find(|(_, steps)| *steps == self.steps()).map(|&(name, _)| name)
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Moves) -> bool {
        self.steps() == other.steps()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.piece() {
            return f.write_str(name);
        }
        let offsets = self.steps().iter().map(|step| step.offset());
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
        let mut steps: Vec<Step> = Vec::new();
        while let Some(word) = words.next() {
            let step = read_step(word, &mut words)?;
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
fn read_step<'a>(word: &str, rest: &mut impl Iterator<Item = &'a str>) -> Result<Step> {
    if let Some(step) = Step::named(word) {
        return Ok(step);
    }
    let Some(rows) = whole_number::<i32>(word) else {
        bail!(Invalid, "{} is not a set of moves; {ADVICE}", quote(word));
    };
    let Some(cols) = rest.next().and_then(whole_number::<i32>) else {
        bail!(Invalid, "the offset that begins with {rows} has no second number; {ADVICE}");
    };
    match Step::by(Offset::new(rows, cols)) {
        Some(step) => Ok(step),
        None => {
            bail!(Limit, "the move {rows},{cols} is past the limit of {} squares", Step::LONGEST)
        }
    }
}
