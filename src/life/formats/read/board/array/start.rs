//! Finds where an array opens, and what the code before it says.

use anyhow::Result;

use crate::life::formats::read::board::row::symbol_of;
use crate::life::formats::read::setting::{Meaning, Setting};
use crate::life::formats::read::source::Source;
use crate::support::text::{whole_number, words};

#[derive(Clone, Copy)]
pub(in crate::life::formats::read::board) struct ArrayStart {
    /// The byte offset of the opening bracket.
    pub(crate) at: usize,
    /// The numbers in `int board[2][3]`.
    sides: Option<[u32; 2]>,
}

impl ArrayStart {
    /// Finds the array in a line such as `[[0, 1],` or `int board[2][3] = {`.
    pub(crate) fn in_line(text: &str) -> Option<ArrayStart> {
        let is_bare = text.trim_start().starts_with(['[', '{']);
        // In an assignment, the brackets before the `=` belong to the declaration.
        let value_start = if is_bare { 0 } else { text.find('=').map_or(0, |at| at + 1) };
        let (declaration, value) = text.split_at(value_start);
        let bracket = value_start + value.find(['[', '{'])?;
        let before = text[..bracket].trim_end();
        let after = text[bracket + 1..].trim_start();
        let is_introduced = before.is_empty() || before.ends_with(['=', ':', '(']);
        let at = if after.starts_with(']') && !declaration.is_empty() {
            // Java's `= new int[][] {` has empty brackets first.
            value_start + value.find('{')?
        } else if is_introduced && opens_cells(after) && !is_one_row(text) && !is_footnote(text) {
            bracket
        } else {
            return None;
        };
        Some(ArrayStart { at, sides: declared_sides(declaration) })
    }

    /// The size that is declared, unless it is that of a list of pairs, and the offset of a slice.
    pub(crate) fn settings(self, text: &str) -> Vec<Setting> {
        let declaration = &text[..self.at];
        let target = declaration.split_once('=').map_or("", |(target, _)| target);
        let is_slice = target
            .split_once('[')
            .is_some_and(|(_, index)| index.contains(':') && index.contains(char::is_numeric));
        let meanings = match self.sides {
            _ if is_slice => vec![Meaning::Offset],
            Some([rows, cols]) if cols != 2 => vec![Meaning::Rows(rows), Meaning::Cols(cols)],
            _ => Vec::new(),
        };
        meanings.into_iter().map(|meaning| Setting::of(target, meaning)).collect()
    }
}

/// Whether a line opens a script for LifeViewer, such as `[[ THEME 6 ]]`, and not an array.
pub(in crate::life::formats::read::board) fn is_viewer_script(
    text: &str,
    source: &mut Source<'_, '_>,
) -> Result<bool> {
    let is_command = |text: &str| {
        let first = text.split_whitespace().next().unwrap_or_default();
        first.len() > 1
            && first.chars().all(|c| c.is_ascii_uppercase())
            && symbol_of(first).is_none()
    };
    Ok(match text.trim().strip_prefix("[[") {
        Some("") => source.peek_past(|_| false)?.is_some_and(|below| is_command(&below.text)),
        Some(script) => is_command(script),
        None => false,
    })
}

/// The two numbers in `int board[2][3] =`.
fn declared_sides(declaration: &str) -> Option<[u32; 2]> {
    let brackets = &declaration[declaration.find('[')?..];
    let is_side = |side: &u32| crate::life::rules::geometry::SIDES.contains(side);
    let sides: Option<Vec<u32>> =
        words(brackets).map(|word| whole_number(word).filter(is_side)).collect();
    sides?.try_into().ok()
}

/// Whether what follows a bracket can be the inside of an array, and is not a remark in brackets.
fn opens_cells(after: &str) -> bool {
    let starts_with = |start: &&str| {
        after.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start))
    };
    let digit = after.strip_prefix(['0', '1']);
    // A JavaScript object leaves its keys unquoted.
    let key = after.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    after.is_empty()
        || after.starts_with(['[', '{', '(', '"', '\''])
        || ["//", "/*", "# ", "...", "true", "false"].iter().any(starts_with)
        || digit.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
        || key.starts_with(':') && key.contains('[')
}

/// `[1] Gardner, 1970`.
fn is_footnote(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("[0]") || text.starts_with("[1]")
}

/// `[0, 1, 0]` or `[3, 4]`, as a program prints a list a line.
fn is_one_row(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let inner = text.strip_prefix(['[', '{']).and_then(|text| text.strip_suffix([']', '}']));
    inner.is_some_and(|inner| {
        // In MATLAB, semicolons separate the rows of one list.
        let has_rows = inner.contains(';') && inner.contains([' ', ',']);
        let is_value =
            |word: &str| symbol_of(word).is_some() || whole_number::<i64>(word).is_some();
        !has_rows
            && !inner.contains(['[', '{', '(', ':'])
            && (words(inner).all(is_value) && !inner.contains("\",") || !inner.contains(','))
    })
}
