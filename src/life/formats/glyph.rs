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
pub(crate) struct Glyphs(u64);

impl Glyphs {
    pub(crate) const NONE: Glyphs = Glyphs(0);
    pub(crate) const EMPTY: Glyphs = Glyphs((1 << EMPTY.len()) - 1);
    pub(crate) const CREATURES: Glyphs = Glyphs((1 << COUNT) - 1).without(Glyphs::EMPTY);
    pub(crate) const ZERO: Glyphs = Glyphs::of('0');
    pub(crate) const ONE: Glyphs = Glyphs::of('1');
    pub(crate) const DIGITS: Glyphs = Glyphs::ZERO.with(Glyphs::ONE);
    /// Stands for every symbol that is not in the table.
    pub(crate) const STRAY: Glyphs = Glyphs(1 << COUNT);

    /// The set of one symbol. A space gives none.
    pub(crate) const fn of(character: char) -> Glyphs {
        let mut index = 0;
        while index < COUNT && symbol(index) != character {
            index += 1;
        }
        if character == ' ' { Glyphs::NONE } else { Glyphs(1 << index) }
    }

    /// Like [`Glyphs::of`], without a search. Any byte beyond ASCII is a stray.
    #[inline]
    pub(crate) fn of_byte(byte: u8) -> Glyphs {
        static TABLE: [Glyphs; 256] = {
            let mut table = [Glyphs::STRAY; 256];
            let mut byte = 0;
            while byte < 128 {
                table[byte] = Glyphs::of(byte as u8 as char);
                byte += 1;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    #[inline]
    pub(crate) fn of_char(character: char) -> Glyphs {
        if character.is_ascii() { Glyphs::of_byte(character as u8) } else { Glyphs::of(character) }
    }

    #[inline]
    pub(crate) fn in_text(text: &str) -> Glyphs {
        if text.is_ascii() {
            text.bytes().map(Glyphs::of_byte).fold(Glyphs::NONE, Glyphs::with)
        } else {
            text.chars().map(Glyphs::of_char).fold(Glyphs::NONE, Glyphs::with)
        }
    }

    pub(crate) const fn with(self, other: Glyphs) -> Glyphs {
        Glyphs(self.0 | other.0)
    }

    pub(crate) const fn without(self, other: Glyphs) -> Glyphs {
        Glyphs(self.0 & !other.0)
    }

    /// The symbols that are in both.
    pub(crate) fn among(self, other: Glyphs) -> Glyphs {
        Glyphs(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn has_any(self, other: Glyphs) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn has_all(self, other: Glyphs) -> bool {
        other.without(self) == Glyphs::NONE
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn symbols(self) -> impl Iterator<Item = char> {
        set_bits(self.without(Glyphs::STRAY).0).map(|index| symbol(index as usize))
    }

    pub(crate) fn heaviest(self) -> Glyphs {
        Glyphs(self.0.checked_ilog2().map_or(0, |index| 1 << index))
    }
}

/// The symbols in backquotes: "`x` and `*`".
impl std::fmt::Display for Glyphs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let quoted: Vec<String> = self.symbols().map(|symbol| format!("`{symbol}`")).collect();
        f.write_str(&quoted.join(" and "))
    }
}
