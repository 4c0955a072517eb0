//! Cuts an array into its rows. The other values of an object are handed on as settings.

pub(super) mod keys;
pub(super) mod start;
mod tokens;

use std::borrow::Cow;
use std::collections::VecDeque;

use anyhow::{Error, Result};
use keys::CreaturePart;
use tokens::{ArrayToken, Tokens};

use super::entry::{Entry, Kind};
use crate::life::formats::read::reader::{Axes, Symbols};
use crate::life::formats::read::setting::{Meaning, Setting};
use crate::support::error::{bail, ensure, reword};
use crate::support::text::{LONGEST_LINE, Line, Lines, quote, uncommented};

const DEEPEST: usize = 8;

/// An open bracket.
struct Level {
    closer: char,
    /// The key whose value it is.
    key: Option<String>,
    /// The parts of a creature so far, if it is an object in a list.
    row: Option<String>,
    col: Option<String>,
    is_alive: bool,
    /// Whether its parts are named `x` and `y`, or `row` and `col`.
    axes: Axes,
    /// It holds other lists.
    is_nested: bool,
}

/// What an array is cut into.
pub(super) enum ArrayPart {
    Entry(Entry),
    /// A setting, and its line.
    Setting(u64, Setting),
    Comment(Line),
}

pub(super) struct Array {
    tokens: Tokens,
    cutter: ArrayCutter,
}

#[derive(Default)]
struct ArrayCutter {
    levels: Vec<Level>,
    is_closed: bool,
    /// The key that waits for its value.
    key: Option<String>,
    /// The values of the innermost list so far, and the line of the first.
    row: Line,
    values: usize,
    ready: VecDeque<ArrayPart>,
    alive: Symbols,
    progress: BoardStage,
    /// The order of the last creature whose parts have names.
    axes: Option<Axes>,
}

/// How far the board has come. An object may have other lists before and after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum BoardStage {
    #[default]
    Before,
    Inside,
    /// A list of rows has closed. If another opens in the same list, it may be a second board.
    BetweenLists,
    /// The value of the key that held the board has closed.
    After,
}

impl Array {
    /// `text` begins with the opening bracket.
    pub(super) fn new(number: u64, text: &str, alive: Symbols) -> Array {
        Array {
            tokens: Tokens::new(Line { number, text: text.into() }),
            cutter: ArrayCutter { alive, ..ArrayCutter::default() },
        }
    }

    pub(super) fn next_part(&mut self, lines: &mut Lines<'_>) -> Result<Option<ArrayPart>> {
        let cutter = &mut self.cutter;
        while cutter.ready.is_empty() && !cutter.is_closed {
            let last = self.tokens.line_number();
            let Some((number, token)) = self.tokens.next(lines)? else {
                let closer = cutter.closer();
                bail!(
                    Invalid,
                    "line {last}: the input ends inside an array; close it with `{closer}`"
                );
            };
            let on_line = |cause: Error| reword!(cause, "line {number}: {cause}");
            cutter.take(number, token).map_err(on_line)?;
            if cutter.is_closed {
                check_end(self.tokens.rest_of_line()).map_err(on_line)?;
                cutter.hand_on_comment(number, self.tokens.rest_of_line());
            }
        }
        Ok(cutter.ready.pop_front())
    }
}

/// Refuses what would change the array, on the line of its last bracket.
fn check_end(rest: &str) -> Result<()> {
    let rest = rest.trim();
    let is_tag = rest.starts_with("[/");
    ensure!(
        is_tag || !uncommented(rest).contains(['[', '{']),
        Invalid,
        "found {} after the end of the array; put all rows in one pair of brackets",
        quote(rest)
    );
    let operator = rest.trim_start_matches(')');
    ensure!(
        !["'", ".'", ".T"].iter().any(|mark| operator.starts_with(mark)),
        Invalid,
        "the array is transposed by {}; write its rows as they are to be played",
        quote(operator)
    );
    Ok(())
}

impl ArrayCutter {
    fn closer(&self) -> char {
        self.levels.last().map_or(']', |level| level.closer)
    }

    /// The innermost open list holds a list, or a string that is a whole row.
    fn mark_nested(&mut self) {
        if let Some(level) = self.levels.last_mut() {
            level.is_nested = true;
        }
    }

    fn take(&mut self, line: u64, token: ArrayToken<'_>) -> Result<()> {
        ensure!(
            self.row.text.len() <= LONGEST_LINE,
            Limit,
            "a row of the array is longer than the limit of {} MiB",
            LONGEST_LINE >> 20
        );
        match token {
            ArrayToken::Nothing => {}
            ArrayToken::Comment(text) => self.hand_on_comment(line, text),
            ArrayToken::Semicolon => self.end_row(),
            // A flat list has no brackets around its rows, so its lines are its rows.
            ArrayToken::LineEnd if self.levels.len() == 1 => self.end_row(),
            ArrayToken::LineEnd => {}
            ArrayToken::Key(key) => self.key = Some(key.into()),
            ArrayToken::Value { text, is_quoted } => match self.key.take() {
                Some(key) => self.take_keyed(line, &key, text)?,
                None => self.take_value(line, &unescaped(text), is_quoted),
            },
            ArrayToken::Open(bracket) => self.open(bracket)?,
            ArrayToken::Close(bracket) => self.close(line, bracket)?,
        }
        Ok(())
    }

    fn hand_on_comment(&mut self, number: u64, text: &str) {
        self.ready.push_back(ArrayPart::Comment(Line { number, text: text.into() }));
    }

    fn take_value(&mut self, line: u64, text: &str, is_quoted: bool) {
        if self.values == 0 {
            self.row.number = line;
        } else {
            self.row.text.push(',');
        }
        self.row.text.push_str(text);
        self.values += 1;
        let is_cell = text.chars().nth(1).is_none()
            || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
        if is_quoted && !is_cell {
            self.mark_nested();
            self.end_row();
        }
    }

    fn take_keyed(&mut self, line: u64, key: &str, value: &str) -> Result<()> {
        let part = keys::part(key);
        match (&mut self.levels[..], part) {
            ([.., Level { closer: ']', .. }, object], Some(part)) => match part {
                CreaturePart::Row => object.row = Some(value.into()),
                CreaturePart::Col => {
                    object.col = Some(value.into());
                    object.axes = if key.contains(['x', 'X']) { Axes::Xy } else { Axes::RowCol };
                }
                CreaturePart::State => match keys::is_alive(value) {
                    Some(is_alive) => object.is_alive = is_alive,
                    None => {
                        bail!(
                            Invalid,
                            "{} is not the state of a cell; write true or false",
                            quote(value)
                        )
                    }
                },
            },
            _ if keys::is_description(key) => {}
            ([.., Level { closer: ']', .. }, _], None) if value.eq_ignore_ascii_case("false") => {
                bail!(
                    Invalid,
                    "{} may mean that the cell is empty; name it `alive` if so, and else remove it",
                    quote(&format!("{key}: {value}"))
                )
            }
            _ => {
                let owner = self.levels.last().and_then(|level| level.key.as_deref());
                self.ready.push_back(ArrayPart::Setting(line, Setting::named(owner, key, value)));
            }
        }
        Ok(())
    }

    fn open(&mut self, bracket: char) -> Result<()> {
        ensure!(
            self.levels.len() < DEEPEST,
            Limit,
            "the array nests deeper than the limit of {DEEPEST}"
        );
        self.end_row();
        self.mark_nested();
        let closer = match bracket {
            '[' => ']',
            '{' => '}',
            _ => ')',
        };
        let key = self.key.take();
        self.levels.push(Level {
            closer,
            key,
            row: None,
            col: None,
            is_alive: true,
            axes: Axes::RowCol,
            is_nested: false,
        });
        Ok(())
    }

    fn close(&mut self, line: u64, bracket: char) -> Result<()> {
        let closer = self.closer();
        ensure!(bracket == closer, Invalid, "found `{bracket}` where the array needs `{closer}`");
        // A tuple keeps its brackets, which tell a pair of coordinates from a row of two cells.
        if bracket == ')' && self.values == 2 {
            self.row.text = format!("({})", self.row.text);
        }
        self.end_row();
        self.key = None;
        let Some(level) = self.levels.pop() else { return Ok(()) };
        if let (Some(row), Some(col), true) = (level.row, level.col, level.is_alive) {
            let text = if level.axes == Axes::Xy {
                format!("({col}, {row})")
            } else {
                format!("({row}, {col})")
            };
            let names = if level.axes == Axes::Xy { "x, y" } else { "row, col" };
            if self.axes.replace(level.axes) != Some(level.axes) {
                self.ready.push_back(ArrayPart::Setting(
                    line,
                    Setting::of(names, Meaning::Axes(Some(level.axes))),
                ));
            }
            self.row = Line { number: line, text };
            self.values = 2;
            self.end_row();
        }
        if level.is_nested && matches!(self.progress, BoardStage::Inside | BoardStage::BetweenLists)
        {
            self.progress =
                if level.key.is_some() { BoardStage::After } else { BoardStage::BetweenLists };
        }
        self.is_closed = self.levels.is_empty();
        Ok(())
    }

    fn end_row(&mut self) {
        let values = std::mem::take(&mut self.values);
        if values == 0 {
            return;
        }
        let line = std::mem::take(&mut self.row);
        let entry = Entry::new(&line, self.alive, None);
        if let Some(setting) = self.as_setting(&entry, values) {
            return self.ready.push_back(ArrayPart::Setting(line.number, setting));
        }
        if self.progress == BoardStage::BetweenLists {
            self.ready
                .push_back(ArrayPart::Entry(Entry::gap(Line { text: String::new(), ..line })));
        }
        self.progress = BoardStage::Inside;
        self.ready.push_back(ArrayPart::Entry(entry.in_array()));
    }

    /// A list is a setting if it stands under a key, and is not the board.
    fn as_setting(&self, entry: &Entry, values: usize) -> Option<Setting> {
        let owner = self.levels.iter().rev().find(|level| level.key.is_some())?;
        let key = owner.key.as_deref()?;
        let setting = || Setting::named(None, key, entry.text());
        let is_cells = entry.kind != Kind::Words || entry.text().starts_with(['0', '1']);
        match self.progress {
            BoardStage::Inside | BoardStage::BetweenLists if owner.is_nested => None,
            BoardStage::After if owner.is_nested && is_cells => {
                Some(Setting::of(key, Meaning::SecondBoard))
            }
            BoardStage::After => Some(setting()),
            _ if keys::is_board(key) => None,
            _ if !is_cells || !owner.is_nested && (values <= 2 || entry.row.is_none()) => {
                Some(setting())
            }
            _ => None,
        }
    }
}

/// JSON may spell `█` as `\u2588`. A character that was never set is an empty cell.
fn unescaped(text: &str) -> Cow<'_, str> {
    let decoded =
        text.contains('\\').then(|| serde_json::from_str::<String>(&format!("\"{text}\"")));
    match decoded {
        Some(Ok(decoded)) => decoded.replace('\0', " ").into(),
        _ => text.into(),
    }
}
