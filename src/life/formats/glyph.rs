//! The one table of the symbols that people draw boards with.

use crate::life::engine::cells::set_bits;

/// Symbols for an empty cell, lightest first.
const EMPTY: [char; 21] = [
    '_', '-', '–', '~', '.', '·', '∙', '⋅', '░', '▫', '◦', '□', '▢', '◻', '◽', '☐', '○', '◯',
    '⬜', '⚪', '0',
];

/// Symbols for a creature, lightest first.
const CREATURES: [char; 37] = [
    'o', 'O', '•', '⬛', '⚫', '&', '+', 'x', 'X', '×', '✕', '☒', '*', '@', '#', '1', '▒', '▓',
    '█', '▪', '■', '◼', '◾', '●', '⬤', '◉', '★', '🟩', '🟦', '🟥', '🟨', '🟧', '🟪', '🟫', '🟢',
    '🔴', '🔵',
];

/// The sides of a border around a board.
pub(crate) const BARS: [char; 4] = ['|', '│', '║', '┃'];

/// The symbols for cells that a message lists.
pub(crate) const USUAL: &str =
    "a creature is one of * X x O o # @ █ ■ ●, and an empty cell is . - _ · □ ○ or a space";

const COUNT: usize = EMPTY.len() + CREATURES.len();

const fn symbol(index: usize) -> char {
    if index < EMPTY.len() { EMPTY[index] } else { CREATURES[index - EMPTY.len()] }
}

/// A set of the table's symbols, with one bit for each. A heavier symbol has a higher bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GlyphSet(u64);

impl GlyphSet {
    pub(crate) const NONE: GlyphSet = GlyphSet(0);
    pub(crate) const EMPTY: GlyphSet = GlyphSet((1 << EMPTY.len()) - 1);
    pub(crate) const CREATURES: GlyphSet = GlyphSet((1 << COUNT) - 1).without(GlyphSet::EMPTY);
    pub(crate) const DIGITS: GlyphSet = GlyphSet::of('0').with(GlyphSet::of('1'));
    /// Stands for every symbol that is not in the table.
    pub(crate) const STRAY: GlyphSet = GlyphSet(1 << COUNT);

    /// The set of one symbol. A space gives none.
    pub(crate) const fn of(character: char) -> GlyphSet {
        let mut index = 0;
        while index < COUNT && symbol(index) != character {
            index += 1;
        }
        if character == ' ' { GlyphSet::NONE } else { GlyphSet(1 << index) }
    }

    /// Like [`GlyphSet::of`], without a search. Any byte beyond ASCII is a stray.
    #[inline]
    pub(crate) fn of_byte(byte: u8) -> GlyphSet {
        static TABLE: [GlyphSet; 256] = {
            let mut table = [GlyphSet::STRAY; 256];
            let mut byte = 0;
            while byte < 128 {
                table[byte] = GlyphSet::of(byte as u8 as char);
                byte += 1;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    #[inline]
    pub(crate) fn of_char(character: char) -> GlyphSet {
        if character.is_ascii() {
            GlyphSet::of_byte(character as u8)
        } else {
            GlyphSet::of(character)
        }
    }

    #[inline]
    pub(crate) fn in_text(text: &str) -> GlyphSet {
        if text.is_ascii() {
            text.bytes().map(GlyphSet::of_byte).fold(GlyphSet::NONE, GlyphSet::with)
        } else {
            text.chars().map(GlyphSet::of_char).fold(GlyphSet::NONE, GlyphSet::with)
        }
    }

    pub(crate) const fn with(self, other: GlyphSet) -> GlyphSet {
        GlyphSet(self.0 | other.0)
    }

    pub(crate) const fn without(self, other: GlyphSet) -> GlyphSet {
        GlyphSet(self.0 & !other.0)
    }

    #[inline]
    pub(crate) fn has_any(self, other: GlyphSet) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn symbols(self) -> impl Iterator<Item = char> {
        set_bits(self.without(GlyphSet::STRAY).0).map(|index| symbol(index as usize))
    }

    pub(crate) fn heaviest(self) -> GlyphSet {
        GlyphSet(self.0.checked_ilog2().map_or(0, |index| 1 << index))
    }
}
