//! Cuts a line into its characters and its terminal codes.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

pub(super) enum Sent {
    Character(char),
    /// `ESC` and one more character.
    Escape(u8),
    /// `ESC [`, one or more numbers, and a letter that says what to do. A missing number is 0.
    Control {
        numbers: Vec<usize>,
        letter: u8,
    },
}

/// Window titles and the like are skipped, and so is a code that the end of the line cuts off.
pub(super) fn for_each_piece(line: &str, take: impl FnMut(Sent)) {
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    let mut taker = Taker(take);
    line.bytes().for_each(|byte| parser.advance(&mut taker, byte));
}

struct Taker<Take>(Take);

impl<Take: FnMut(Sent)> Perform for Taker<Take> {
    fn print(&mut self, character: char) {
        self.0(Sent::Character(character));
    }

    /// Tabs and other control characters are kept, since programs draw cells with them too.
    fn execute(&mut self, byte: u8) {
        self.0(Sent::Character(byte.into()));
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, byte: u8) {
        if intermediates.is_empty() {
            self.0(Sent::Escape(byte));
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, letter: u8) {
        if intermediates.is_empty() {
            let numbers = params.iter().flatten().map(|&number| number.into()).collect();
            self.0(Sent::Control { numbers, letter });
        }
    }
}
