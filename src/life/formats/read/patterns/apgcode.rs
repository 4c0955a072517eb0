//! Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the `_` come strips that are five rows high, joined by `z`. A column of a strip is one
//! digit in base 32, with the top cell lowest. `w`, `x` and `y` stand for runs of empty columns.

use anyhow::Result;

use super::below::skip_to_next;
use crate::life::engine::cells::{Canvas, Cells, Store, set_bits};
use crate::life::formats::read::place::Found;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::setting::Setting;
use crate::life::formats::read::signs::InputFormat;
use crate::life::formats::read::source::Source;
use crate::life::rules::geometry::Cell;
use crate::support::error::{bail, ensure, error};
use crate::support::text::{Line, counted, is_comment, quote};

const STRIP_HEIGHT: i64 = 5;

pub(in crate::life::formats::read) fn read(
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let line = read_heading(source)?;
    source.first_line = Some(line.number);
    skip_to_next(source, Line::default(), InputFormat::Apgcode);
    let (code, rule) =
        apgcode_in(line.text.trim()).ok_or_else(|| error!(Invalid, "the apgcode is missing"))?;
    let cells = decode(code).map_err(|cause| line.locate(cause))?;
    let universe = rule
        .map(|rule| reader.universe_in(rule))
        .transpose()
        .map_err(|cause| line.locate(cause))?;
    Ok(Found { universe, ..Found::pattern(cells) })
}

/// Reads the comments and settings above the code, and returns the code's line.
fn read_heading(source: &mut Source<'_, '_>) -> Result<Line> {
    let mut line = Line::default();
    while source.next_into(&mut line)? {
        if is_comment(&line.text) {
            source.skip_comment(&line);
        } else if apgcode_in(line.text.trim()).is_some() {
            break;
        } else {
            source.stated.add(line.number, Setting::all_in(&line.text).unwrap_or_default());
        }
    }
    Ok(line)
}

fn decode(code: &str) -> Result<Store> {
    let name = quote(code);
    let Some((prefix, strips)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        bail!(
            Invalid,
            "the apgcode {name} does not hold its cells; only those that begin with xs, xp or xq do"
        );
    };
    let mut canvas = Canvas::new(None);
    let mut at = Cell::ORIGIN;
    let mut letters = strips.chars();
    while let Some(letter) = letters.next() {
        let digit = |letter: char| letter.to_digit(36).filter(|_| !letter.is_ascii_uppercase());
        match letter {
            'w' => at.col += 2,
            'x' => at.col += 3,
            'y' => match letters.next().and_then(digit) {
                Some(more) => at.col += 4 + i64::from(more),
                None => {
                    bail!(
                        Invalid,
                        "a `y` in the apgcode {name} needs a digit or a small letter after it"
                    )
                }
            },
            'z' => at = Cell { row: at.row + STRIP_HEIGHT, col: 0 },
            _ => {
                let Some(column) = digit(letter) else {
                    bail!(
                        Invalid,
                        "found {} in the apgcode {name}, which has only digits and small letters",
                        quote(&letter.to_string())
                    );
                };
                for row in set_bits(column.into()) {
                    canvas.add(at.plus(Cell { row: row.into(), col: 0 }), 1)?;
                }
                at.col += 1;
            }
        }
    }
    let cells = canvas.finish();
    // A still life's prefix is its population.
    let drawn = cells.population()?;
    if let Some(stated) = prefix.strip_prefix("xs").and_then(|stated| stated.parse::<u128>().ok()) {
        ensure!(
            stated == drawn,
            Invalid,
            "the apgcode {name} says {} but holds {drawn}; it seems to be mistyped",
            counted(stated, "creature")
        );
    }
    Ok(cells)
}

/// The code and the rule in `xq4_153`, `xq4_153/b3s23` or the address of its page on Catagolue,
/// perhaps with a name beside it.
pub(in crate::life::formats::read) fn apgcode_in(text: &str) -> Option<(&str, Option<&str>)> {
    /// A line with more words is taken for a sentence that only mentions a code.
    const MOST_WORDS: usize = 4;
    if !text.contains('_') || text.split_whitespace().nth(MOST_WORDS).is_some() {
        return None;
    }
    text.split_whitespace().find_map(apgcode)
}

/// Whether a line holds an apgcode and nothing else.
pub(in crate::life::formats::read) fn is_lone_apgcode(text: &str) -> bool {
    apgcode_in(text).is_some() && text.split_whitespace().count() == 1
}

fn apgcode(text: &str) -> Option<(&str, Option<&str>)> {
    let path = text.split_once("/object/").map_or(text, |(_, path)| path);
    let (code, rule) = match path.split_once('/') {
        Some((code, rule)) => (code, Some(rule.trim_end_matches('/'))),
        None => (path, None),
    };
    let (prefix, cells) = code.split_once('_')?;
    // The prefix names the kind: a still life (xs), an oscillator (xp), a spaceship (xq), a pattern
    // that grows steadily (yl), one that is oversized (ov), or one that is unexplained (zz).
    let number = ["xs", "xp", "xq", "yl"].iter().find_map(|kind| prefix.strip_prefix(kind));
    let is_numbered = number.is_some_and(|number| number.parse::<u64>().is_ok());
    let is_code = (is_numbered || ["ov", "zz"].contains(&prefix)) && !cells.is_empty();
    is_code.then_some((code, rule.filter(|rule| !rule.is_empty())))
}
