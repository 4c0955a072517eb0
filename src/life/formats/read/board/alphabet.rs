//! Which of a grid's symbols are creatures.

use anyhow::{Error, Result};

use super::model::is_creature;
use super::row::{Row, is_known};
use super::shape::DrawnRow;
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::reader::Symbols;
use crate::support::error::{bail, error};
use crate::support::text::{listed, printable, quote};

#[derive(Clone, Default)]
pub(super) struct Alphabet {
    pub(super) alive: Vec<char>,
    /// With no symbol for them, the empty cells are blanks.
    pub(super) empty: Vec<char>,
    /// The user has named the creatures.
    pub(super) is_named: bool,
    pub(super) note: Option<String>,
}

/// A symbol, how often it stands, and the line on which it first does.
#[derive(Clone, Copy)]
struct Use {
    symbol: char,
    count: usize,
    line: u64,
}

impl Alphabet {
    pub(super) fn of(rows: &[DrawnRow<'_>], named: Symbols) -> Result<Alphabet> {
        let uses = uses(rows);
        let symbols = || uses.iter().map(|it| it.symbol);
        let parted = |is_alive: &dyn Fn(char) -> bool| {
            let (alive, empty) = symbols().partition(|&symbol| is_alive(symbol));
            Alphabet { alive, empty, is_named: false, note: None }
        };
        let usual = parted(&is_creature);
        // Among digits, `O` is likelier a slip for 0 than a creature.
        let has_slip = symbols().any(|it| it == '0') && symbols().any(|it| it == 'o' || it == 'O');
        let is_clear = usual.alive.len() <= 1
            && usual.empty.len() <= 1
            && symbols().all(is_known)
            && !has_slip
            && !(usual.alive.is_empty() && has_blank_cells(rows));
        let has_named = symbols().any(|symbol| named.contains(symbol));
        if has_named && !(named.is_hint() && is_clear) {
            return Ok(Alphabet { is_named: true, ..parted(&|symbol| named.contains(symbol)) });
        } else if is_clear && (named.is_empty() || named.is_hint() || usual.alive.is_empty()) {
            return Ok(usual);
        }
        let all = listed(symbols().map(quoted), "and");
        if !named.is_empty() && !named.is_hint() {
            bail!(
                Invalid,
                "line {}: the board is drawn in {all}, and --alive names none of those",
                uses[0].line
            );
        }
        if let Some(alive) = sure_creature(&uses, rows) {
            let note = format!(
                "the picture has only {all}, and {} is read as the creature; --alive names another",
                quoted(alive)
            );
            return Ok(Alphabet { note: Some(note), ..parted(&|symbol| symbol == alive) });
        }
        Err(question(&uses, &usual, has_blank_cells(rows)))
    }
}

fn question(uses: &[Use], usual: &Alphabet, has_blank_cells: bool) -> Error {
    let symbols = || uses.iter().map(|it| it.symbol);
    let may_live =
        |symbol: &char| uses.len() == 2 || usual.alive.is_empty() || is_creature(*symbol);
    let mut choices: Vec<String> = symbols().filter(may_live).map(String::from).collect();
    if usual.alive.len() > 1 && (!usual.empty.is_empty() || has_blank_cells) {
        choices.push(usual.alive.iter().collect());
    }
    let flags = choices.iter().map(|symbols| format!("--alive {}", shell_quoted(symbols)));
    // A slip is likeliest where the rarest symbol stands.
    let line = uses.iter().rev().min_by_key(|it| it.count).map_or(0, |rarest| rarest.line);
    let edit = if uses.len() > 2 { ", or remove any slip or frame" } else { "" };
    error!(
        Invalid,
        "line {line}: the board is drawn in {}, so it is not clear which are the creatures; give {}{edit}",
        listed(symbols().map(quoted), "and"),
        listed(flags, "or")
    )
}

fn uses(rows: &[DrawnRow<'_>]) -> Vec<Use> {
    let mut uses: Vec<Use> = Vec::new();
    for DrawnRow { entry, row, .. } in rows {
        for symbol in row.symbols() {
            let count = row.count_of(symbol);
            match uses.iter_mut().find(|it| it.symbol == symbol) {
                Some(known) => known.count += count,
                None => uses.push(Use { symbol, count, line: entry.line.number }),
            }
        }
    }
    uses
}

/// Of two symbols that could both be creatures, the one that is both the heavier and the rarer.
fn sure_creature(uses: &[Use], rows: &[DrawnRow<'_>]) -> Option<char> {
    let &[first, second] = uses else { return None };
    let both = GlyphSet::of_char(first.symbol).with(GlyphSet::of_char(second.symbol));
    let (heavy, light) = if both.heaviest() == GlyphSet::of_char(first.symbol) {
        (first, second)
    } else {
        (second, first)
    };
    let may_live = is_creature(heavy.symbol) || heavy.symbol == '0';
    let is_on_spaces = is_creature(light.symbol) && has_blank_cells(rows);
    (may_live && heavy.count < light.count && !is_on_spaces).then_some(heavy.symbol)
}

/// Whether blanks stand where a cell should be, and not only between cells.
fn has_blank_cells(rows: &[DrawnRow<'_>]) -> bool {
    let mut drawn = rows.iter().map(|it| &*it.row).filter(|row| !row.is_blank());
    let indent = drawn.clone().next().map(|row| row.indent);
    drawn.any(|row: &Row| row.has_holes() || Some(row.indent) != indent)
}

fn quoted(symbol: char) -> String {
    quote(&symbol.to_string())
}

/// Symbols as they must be typed in a shell. None of those in a row is a quote.
fn shell_quoted(symbols: &str) -> String {
    let symbols = printable(symbols);
    if symbols.chars().all(char::is_alphanumeric) { symbols } else { format!("'{symbols}'") }
}
