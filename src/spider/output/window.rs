//! The terminal that a log or a table is fitted to.

use crate::support::size::Size;

/// What a terminal has room for. Redirected output has no window, and never changes with one.
#[derive(Clone, Copy, Debug)]
pub struct TerminalWindow {
    /// Lines and characters.
    pub size: Size,
    /// Whether colour codes may be written.
    pub has_colour: bool,
}

impl TerminalWindow {
    /// For output that needs a width and has no terminal.
    pub(crate) const PAGE: TerminalWindow =
        TerminalWindow { size: Size { rows: u32::MAX, cols: 80 }, has_colour: false };
}

pub(super) fn has_colour(window: Option<TerminalWindow>) -> bool {
    window.is_some_and(|window| window.has_colour)
}

/// Breaks a line between words to fit the window, if there is one. Each part begins with `indent`.
pub(crate) fn wrap(text: &str, indent: &str, window: Option<TerminalWindow>) -> Vec<String> {
    let width = window.map_or(usize::MAX, |window| window.size.cols as usize);
    let mut lines = Vec::new();
    let mut line = String::from(indent);
    for word in text.split_inclusive(' ') {
        let needed = line.chars().count() + word.trim_end().chars().count();
        if needed > width && line != indent {
            lines.push(line.trim_end().to_string());
            line = indent.into();
        }
        line += word;
    }
    lines.push(line);
    lines
}
