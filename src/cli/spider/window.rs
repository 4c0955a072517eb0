//! The terminal that standard output goes to.

use std::io::{self, IsTerminal};

use crate::spider::output::Window;

use crate::cli::terminal::abilities::{allows_colour, obeys_codes, window_size};

/// `None` if the output is redirected.
pub(crate) fn current() -> Option<Window> {
    let has_colour = || obeys_codes() && allows_colour();
    io::stdout().is_terminal().then(|| Window { size: window_size(), has_colour: has_colour() })
}
