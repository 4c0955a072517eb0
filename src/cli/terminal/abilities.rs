//! What the terminal can do.

use std::io::{self, IsTerminal};

use crate::Size;

/// Whether standard output is a terminal that obeys ANSI codes.
pub(crate) fn obeys_codes() -> bool {
    let obeys =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    #[cfg(windows)]
    let obeys = obeys && anstyle_query::windows::enable_ansi_colors() != Some(false);
    obeys
}

pub(crate) fn allows_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Lines and characters, or 24x80 if the terminal does not say.
pub(crate) fn window_size() -> Size {
    let (cols, rows) =
        terminal_size::terminal_size().map_or((80, 24), |(cols, rows)| (cols.0, rows.0));
    Size { rows: rows.into(), cols: cols.max(1).into() }
}
