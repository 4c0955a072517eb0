//! Which glyphs are creatures.

use super::grid::{Glyph, Grid};
use super::marks::TextMark;
use super::rows::Rows;
use crate::life::formats::glyph::GlyphSet;

/// Only this many rows are counted to see which glyph is the rarer.
const SAMPLED_ROWS: usize = 500;

/// What `--alive` and `--dead` say.
#[derive(Clone, Copy, Default)]
pub(in crate::marking::life) struct Names<'a> {
    pub(in crate::marking::life) alive: Option<&'a str>,
    pub(in crate::marking::life) dead: Option<&'a str>,
}

/// Bit `n` says that a grid's glyph `n` is a creature.
#[derive(Clone, Copy)]
pub(super) struct Key(u8);

impl Key {
    /// Every key that the names allow.
    pub(super) fn all(grid: &Grid, names: Names<'_>) -> Vec<Key> {
        let allows = |key: &Key| {
            (0..).zip(&grid.glyphs).all(|(index, glyph)| {
                let is_named = |name: &str| is_named(glyph, name);
                let (own, other) = if key.is_alive(index) {
                    (names.alive, names.dead)
                } else {
                    (names.dead, names.alive)
                };
                match own {
                    Some(name) => is_named(name),
                    None => !other.is_some_and(is_named),
                }
            })
        };
        // A board that shows only one glyph is empty. Otherwise there are both kinds of cell.
        let all_alive = (1 << grid.glyphs.len()) - 1;
        let keys = if grid.glyphs.len() == 1 { 0..1 } else { 1..all_alive };
        keys.map(Key).filter(allows).collect()
    }

    /// Hardly anybody draws a creature as a blank, so that is not guessed lightly.
    pub(super) fn is_far_fetched(self, grid: &Grid, names: Names<'_>) -> bool {
        names.alive.or(names.dead).is_none()
            && grid.blank_glyph().is_some_and(|blank| self.is_alive(blank))
    }

    pub(super) fn is_alive(self, glyph: u8) -> bool {
        self.0 >> glyph & 1 == 1
    }

    /// How many of two conventions the key follows: creatures are fewer than empty cells, and
    /// their glyph looks heavier, as `#` does beside `.`.
    pub(super) fn conventions_followed(self, grid: &Grid, rows: &Rows) -> u32 {
        let cells = || rows.list.iter().take(SAMPLED_ROWS).flat_map(|row| row.cells.iter());
        let are_fewer =
            2 * cells().filter(|&&glyph| self.is_alive(glyph)).count() < cells().count();
        let heaviest = (0..).zip(&grid.glyphs).max_by_key(|(_, glyph)| weight(glyph));
        u32::from(are_fewer) + u32::from(heaviest.is_some_and(|(index, _)| self.is_alive(index)))
    }
}

fn is_named(glyph: &Glyph, name: &str) -> bool {
    let mut marks = glyph.iter().filter(|mark| **mark != TextMark::Plain(' ')).peekable();
    if marks.peek().is_none() {
        glyph[0].is_named(name)
    } else {
        marks.all(|mark| mark.is_named(name))
    }
}

/// How much a glyph looks like a creature. Later cases are heavier.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// A blank, or a usual symbol for an empty cell.
    Empty,
    ColouredEmpty,
    Unknown,
    /// A usual symbol for a creature, with its place among those, lightest first.
    Creature(usize),
}

/// The weight of a glyph is that of its heaviest mark.
fn weight(glyph: &Glyph) -> Weight {
    let of_mark = |mark: &TextMark| {
        let symbol = mark.symbol().map_or(GlyphSet::STRAY, GlyphSet::of_char);
        let rank = GlyphSet::CREATURES.symbols().position(|known| Some(known) == mark.symbol());
        match rank {
            Some(rank) => Weight::Creature(rank),
            None if symbol == GlyphSet::STRAY => Weight::Unknown,
            None if matches!(mark, TextMark::Painted(..)) => Weight::ColouredEmpty,
            None => Weight::Empty,
        }
    };
    glyph.iter().map(of_mark).max().unwrap_or(Weight::Empty)
}
