//! Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the `_` come strips that are five rows high, joined by `z`. A column of a strip is one
//! digit in base 32, with the top cell lowest. `w`, `x` and `y` stand for runs of empty columns.

use anyhow::Result;

use crate::life::engine::cells::{Canvas, Cells, Store, set_bits};
use crate::life::formats::read::classify::apgcode_in;
use crate::life::formats::read::place::Found;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::LineSource;
use crate::life::formats::read::tail::below_pattern;
use crate::life::rules::geometry::Cell;
use crate::support::error::{bail, ensure, error};
use crate::support::text::{counted, quote};

const STRIP_HEIGHT: i64 = 5;

pub(in crate::life::formats::read) fn read(
    source: &mut LineSource<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let classified = source.next()?.ok_or_else(|| error!(Invalid, "the apgcode is missing"))?;
    let (code, rule) =
        apgcode_in(classified.text()).ok_or_else(|| error!(Invalid, "the apgcode is missing"))?;
    let cells = decode(code).map_err(|cause| classified.locate(cause))?;
    let universe = rule
        .map(|rule| reader.universe_in(rule))
        .transpose()
        .map_err(|cause| classified.locate(cause))?;
    source.skip_comment(&classified.line);
    below_pattern(source)?;
    Ok(Found { universe, ..Found::pattern(cells) })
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
