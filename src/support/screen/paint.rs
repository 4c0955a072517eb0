//! The colours that terminal codes give to text.

const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const WHITE: u8 = 7;
/// The table of 256 colours has the 8 basic ones, then their 8 bright forms, and then a 6x6x6 cube.
const FIRST_BRIGHT: u8 = 8;
const FIRST_OF_CUBE: u8 = 16;
/// Dividing by this, which is 256 / 6 rounded up, turns 0 to 255 into the cube's 0 to 5.
const CUBE_STEP: u8 = 43;

/// Colours from the usual table of 256. `None` is the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Paint {
    foreground: Option<u8>,
    background: Option<u8>,
    is_reversed: bool,
}

impl Paint {
    /// Obeys the numbers of an `ESC [ ... m`.
    pub(crate) fn change(&mut self, codes: &[usize]) {
        let mut codes = codes.iter().map(|&code| code.min(255) as u8);
        while let Some(code) = codes.next() {
            match code {
                0 => *self = Paint::default(),
                7 => self.is_reversed = true,
                27 => self.is_reversed = false,
                30..=37 => self.foreground = Some(code - 30),
                38 => self.foreground = extended(&mut codes),
                39 => self.foreground = None,
                40..=47 => self.background = Some(code - 40),
                48 => self.background = extended(&mut codes),
                49 => self.background = None,
                90..=97 => self.foreground = Some(code - 90 + FIRST_BRIGHT),
                100..=107 => self.background = Some(code - 100 + FIRST_BRIGHT),
                _ => {}
            }
        }
    }

    /// What shows of this paint on a blank, where only the background can be seen.
    pub(crate) fn on_blank(self) -> Paint {
        let background =
            if self.is_reversed { self.foreground.or(Some(WHITE)) } else { self.background };
        Paint { background, ..Paint::default() }
    }

    /// Whether its most visible colour is the basic one of this name, bright or not.
    pub(crate) fn is_named(self, name: &str) -> bool {
        let colour =
            self.on_blank().background.or(self.foreground).filter(|&colour| colour < FIRST_OF_CUBE);
        colour.is_some_and(|colour| NAMES[usize::from(colour % 8)].eq_ignore_ascii_case(name))
    }
}

/// `5;N` is a colour of the table, and `2;R;G;B` is rounded to the table's cube.
fn extended(codes: &mut impl Iterator<Item = u8>) -> Option<u8> {
    if codes.next()? == 5 {
        return codes.next();
    }
    let [red, green, blue] =
        [codes.next()?, codes.next()?, codes.next()?].map(|part| part / CUBE_STEP);
    Some(FIRST_OF_CUBE + 36 * red + 6 * green + blue)
}
