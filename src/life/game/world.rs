//! Where a game starts.

use std::sync::Arc;

use anyhow::Result;

use super::comments::Comments;
use crate::life::engine::cells::{Board, Store, low_bits};
use crate::life::engine::memory::check_room;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, SIDES, Surface};
use crate::support::error::ensure;
use crate::support::seed::{Dice, Stream};
use crate::{Seed, Size};

/// Creatures, the surface that they live on, the rule and the round.
/// [`crate::life::Reader`] makes one.
#[derive(Clone)]
pub struct World {
    pub(crate) cells: Arc<Store>,
    pub(crate) surface: Surface,
    pub(crate) rule: Rule,
    pub(crate) round: u64,
    /// What a random board was drawn from.
    pub(crate) seed: Option<Seed>,
    pub(crate) comments: Comments,
}

impl World {
    /// A world at round 0.
    pub(crate) fn new(cells: impl Into<Arc<Store>>, surface: Surface, rule: Rule) -> World {
        World {
            cells: cells.into(),
            surface,
            rule,
            round: 0,
            seed: None,
            comments: Comments::default(),
        }
    }

    /// What the creatures live on.
    pub fn surface(&self) -> Surface {
        self.surface
    }
}

/// How a random board is filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scattering {
    /// Each cell holds a creature with this probability.
    Density(f64),
    /// Exactly this many cells do.
    Critters(u64),
}

impl Default for Scattering {
    fn default() -> Scattering {
        Scattering::Density(0.5)
    }
}

impl Scattering {
    /// The order of the draws is part of what a seed means, so it never changes.
    pub(crate) fn fill(self, size: Size, seed: Seed) -> Result<Board> {
        check_room(Board::bytes_in(size.check(SIDES)?))?;
        let mut board = Board::new(size);
        let mut dice = seed.dice(Stream::Creatures);
        match self {
            Scattering::Density(density) => {
                ensure!(
                    (0.0..=1.0).contains(&density),
                    Invalid,
                    "the density {density} is not from 0 to 1"
                );
                toss(&mut board, density, &mut dice);
            }
            Scattering::Critters(count) => {
                let area = size.area();
                ensure!(
                    count <= area,
                    Invalid,
                    "{count} creatures do not fit a {size} board, which holds {area}"
                );
                // Drawing the rarer kind of cell keeps repeated draws few.
                let is_alive = count <= area / 2;
                toss(&mut board, if is_alive { 0.0 } else { 1.0 }, &mut dice);
                let mut missing = count.min(area - count);
                while missing > 0 {
                    let index = dice.below(area) as i64;
                    let cols = i64::from(size.cols);
                    if board.set(Cell { row: index / cols, col: index % cols }, is_alive) {
                        missing -= 1;
                    }
                }
            }
        }
        Ok(board)
    }
}

/// Tosses the 64 cells of a word at once. If a bit is set with chance p, then `bit & coin` is set
/// with chance p/2, and `bit | coin` with chance 1/2 + p/2. So taking the binary digits of the
/// density from the last to the first, with `&` for a 0 and `|` for a 1, builds up that chance.
fn toss(board: &mut Board, density: f64, dice: &mut Dice) {
    const DIGITS: u32 = 32;
    let chance = (density * (1_u64 << DIGITS) as f64).round() as u64;
    let width = board.width();
    let cols = board.size().cols;
    for row in board.words_mut().chunks_mut(width) {
        for word in row.iter_mut() {
            *word = if chance >> DIGITS == 1 { u64::MAX } else { 0 };
            for digit in chance.trailing_zeros()..DIGITS {
                *word = if chance >> digit & 1 == 1 {
                    *word | dice.word()
                } else {
                    *word & dice.word()
                };
            }
        }
        row[width - 1] &= low_bits((cols - 1) % 64 + 1);
    }
}
