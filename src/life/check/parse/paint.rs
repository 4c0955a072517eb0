//! The colours that terminal codes give to text.

const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const WHITE: u8 = 7;

/// Colours from the usual table of 256. `None` is the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Paint {
    ink: Option<u8>,
    paper: Option<u8>,
    is_reversed: bool,
}

impl Paint {
    /// Obeys the numbers of an `ESC [ ... m`.
    pub(super) fn change(&mut self, codes: &[usize]) {
        let mut codes = codes.iter().map(|&code| code.min(255) as u8);
        while let Some(code) = codes.next() {
            match code {
                0 => *self = Paint::default(),
                7 => self.is_reversed = true,
                27 => self.is_reversed = false,
                30..=37 => self.ink = Some(code - 30),
                38 => self.ink = extended(&mut codes),
                39 => self.ink = None,
                40..=47 => self.paper = Some(code - 40),
                48 => self.paper = extended(&mut codes),
                49 => self.paper = None,
                90..=97 => self.ink = Some(code - 90 + 8),
                100..=107 => self.paper = Some(code - 100 + 8),
                _ => {}
            }
        }
    }

    /// What shows of this paint on a blank, which has no ink.
    pub(super) fn on_blank(self) -> Paint {
        let paper = if self.is_reversed { self.ink.or(Some(WHITE)) } else { self.paper };
        Paint { paper, ..Paint::default() }
    }

    /// Whether its most visible colour is the basic one of this name, bright or not.
    pub(super) fn is_named(self, name: &str) -> bool {
        let colour = self.on_blank().paper.or(self.ink).filter(|&colour| colour < 16);
        colour.is_some_and(|colour| NAMES[usize::from(colour % 8)].eq_ignore_ascii_case(name))
    }
}

/// `5;N` is a colour of the table, and `2;R;G;B` is rounded to the table's cube.
fn extended(codes: &mut impl Iterator<Item = u8>) -> Option<u8> {
    if codes.next()? == 5 {
        return codes.next();
    }
    let [red, green, blue] = [codes.next()?, codes.next()?, codes.next()?].map(|part| part / 43);
    Some(16 + 36 * red + 6 * green + blue)
}
