//! Run-length encoding, with Golly's extensions.

use anyhow::{Result, bail};

use super::Reader;
use super::place::{Anchor, Found, centring, fits, misfit};
use super::runs::Pen;
use super::source::Source;
use crate::life::cells::{Canvas, Cells};
use crate::life::geometry::{Cell, Surface, Window};
use crate::life::rule::Universe;
use crate::text::{Line, integer, quote};

pub(super) fn is_header(text: &str) -> bool {
    let value = text.strip_prefix(['x', 'X']).and_then(|text| text.trim_start().strip_prefix('='));
    value.is_some_and(|value| {
        value.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
            && value.contains(['y', 'Y'])
    })
}

pub(super) fn bad_header(text: &str) -> String {
    format!("cannot read the header {}; write `x = 3, y = 3, rule = B3/S23`", quote(text))
}

/// Whether a line could be a part of the runs.
pub(super) fn is_fragment(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or(text).trim();
    runs.bytes().all(|byte| byte.is_ascii_digit() || b"boxy$ ".contains(&byte))
        && runs.contains(['b', 'o', 'x', '$'])
}

/// Whether a line is surely runs, though no header stands above it.
pub(super) fn is_data(text: &str) -> bool {
    let has_count =
        text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]));
    is_fragment(text)
        && (has_count || text.contains(['$', '!']) || text.contains('b') && text.len() >= 8)
}

/// All that stands above the runs.
#[derive(Default)]
struct Heading {
    universe: Universe,
    is_history: bool,
    position: Option<Cell>,
    round: u64,
    /// The rows and columns that the header claims. It may be wrong.
    sides: Option<Cell>,
}

impl Heading {
    fn read(&mut self, text: &str, reader: &Reader) -> Result<()> {
        if let Some(settings) = text.strip_prefix("#CXRLE") {
            for (key, value) in
                tight(settings).split_whitespace().filter_map(|pair| pair.split_once('='))
            {
                match (key, value.split_once(',')) {
                    ("Pos", Some((x, y))) => {
                        self.position = Some(Cell {
                            row: integer(y, "the position")?,
                            col: integer(x, "the position")?,
                        });
                    }
                    ("Pos", None) => bail!("{} is not a position; write Pos=X,Y", quote(value)),
                    ("Gen", _) => self.round = integer(&value.replace(',', ""), "the generation")?,
                    _ => {}
                }
            }
        } else if let Some(rule) = text.strip_prefix("#r ") {
            self.universe = reader.universe_in(rule)?;
        } else if is_header(text) {
            let text = crate::text::uncommented(text);
            let lower = text.to_ascii_lowercase();
            let (sides, rule) = lower
                .find("rule")
                .map_or((&*lower, None), |at| (&lower[..at], Some(&text[at + 4..])));
            let ["x", x, "y", y] = crate::text::words(sides).take(5).collect::<Vec<&str>>()[..]
            else {
                bail!(bad_header(text));
            };
            let side = |side: &str| {
                integer::<u64>(side, "the pattern's size").map(|side| side.min(1 << 62) as i64)
            };
            self.sides = Some(Cell { row: side(y)?, col: side(x)? });
            if let Some(rule) = rule
                .map(|rule| rule.trim_start_matches([' ', '\t', '=']).trim_end_matches([' ', ',']))
            {
                self.universe = reader.universe_in(rule)?;
                self.is_history = rule.to_ascii_lowercase().contains("history");
            }
        }
        Ok(())
    }

    fn frame(&self) -> Option<Window> {
        let (start, sides) = (self.position.unwrap_or(Cell::ORIGIN), self.sides?);
        let end = start.plus(sides);
        (sides.row > 0 && sides.col > 0).then_some(Window {
            top: start.row,
            left: start.col,
            bottom: end.row,
            right: end.col,
        })
    }
}

/// The text without blanks around `=` and `,`.
fn tight(text: &str) -> String {
    let pieces =
        text.split_inclusive(['=', ',']).map(|piece| piece.trim_start().replace(" =", "="));
    pieces.collect()
}

pub(super) fn read(source: &mut Source<'_, '_>, reader: &Reader) -> Result<Found> {
    let (mut heading, mut line) = (Heading::default(), Line::default());
    let is_runs = |text: &str| !text.is_empty() && !text.starts_with('#') && !is_header(text);
    let mut has_runs = false;
    while !has_runs && source.next_into(&mut line)? {
        has_runs = is_runs(line.text.trim());
        heading.read(line.text.trim(), reader).map_err(|cause| line.error(cause))?;
    }
    if !has_runs && heading.sides.is_none() {
        bail!(
            "the pattern is empty; expected a header such as `x = 3, y = 3`, and runs such as `bo$2bo$3o!`"
        );
    }
    // A pattern that fills its own board goes straight onto it, without a list in between.
    let own = heading
        .universe
        .bounds
        .and_then(Surface::size)
        .filter(|&own| reader.asked_size().is_none_or(|size| size == own));
    let start = heading.position.unwrap_or(Cell::ORIGIN);
    let direct = own
        .zip(heading.frame())
        .filter(|&(size, frame)| fits(frame, size) && frame.rows() * frame.cols() > 1 << 16);
    let shift = direct.map_or(Cell::ORIGIN, |(size, frame)| match heading.position {
        Some(_) => Cell::centre(size),
        None => centring(frame, size),
    });
    let mut pen =
        Pen::new(Canvas::new(direct.map(|(size, _)| size)), start.plus(shift), heading.is_history);
    let mut is_over = false;
    while has_runs {
        is_over = !line.text.trim_start().starts_with('#')
            && pen.draw(&line.text).map_err(|cause| match direct {
                Some((size, frame)) if pen.has_strayed => {
                    line.error(format!("{cause}: {}", misfit(frame, size)))
                }
                _ => line.error(cause),
            })?;
        has_runs = !is_over && source.next_into(&mut line)?;
    }
    if pen.count != 0 {
        return Err(line.error(format!(
            "the count {} has no tag after it; the pattern seems to be cut off",
            pen.count
        )));
    }
    let anchor = match direct {
        Some((size, _)) => Anchor::Corner(size),
        None if heading.position.is_some() && heading.universe.bounds.is_some() => Anchor::Middle,
        None => Anchor::Loose(heading.frame()),
    };
    let cells = pen.canvas.finish();
    let strays = |frame: Window| {
        Ok::<bool, anyhow::Error>(
            cells.bounding_box()?.is_some_and(|all| !frame.shifted(shift).encloses(all)),
        )
    };
    if !is_over && heading.frame().map_or(Ok(false), strays)? {
        source.note("the runs have no `!` and reach past their header's size; lines below them were read as runs too");
    }
    Ok(Found { cells, anchor, universe: heading.universe, round: heading.round })
}
