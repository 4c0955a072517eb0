//! Decides what a line of a few numbers is, by looking at the lines below it.
//!
//! `3 4` is a size if rows of four cells follow, but a creature if more pairs follow. A number that
//! may belong to a header is called a figure.

use anyhow::Result;

use super::opening::{LONGEST_BANNER, Opening};
use crate::Size;
use crate::life::formats::glyph::GlyphSet;
use crate::life::formats::read::classify::{
    Alphabet, Classified, DigitRow, LineClass, Look, Meaning, Number, Pairs,
};
use crate::life::formats::read::header::{Header, MOST_FIGURES, SINGLE_NUMBERS};
use crate::life::formats::read::reader::Form;
use crate::life::formats::read::source::{LineSource, Patience};

/// What a line of numbers turns out to be.
pub(super) enum NumberRole {
    Header,
    Row,
    Creature,
    /// The count of an RLE run whose tag is on the next line.
    Run,
    Command,
}

/// What follows the figures at the top of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    /// Digits without separators. `is_named` says whether the figures above give this width.
    Packed {
        width: usize,
        is_named: bool,
    },
    /// Any other row, with its width if its cells are digits.
    Row {
        width: Option<usize>,
    },
    /// Coordinates. `is_adjacent` says whether they follow with no other figure in between.
    Pairs {
        is_adjacent: bool,
    },
    Runs,
    /// So many figures that they cannot be a header.
    Figures,
    Nothing,
}

pub(super) fn role(
    classified: &Classified,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<NumberRole> {
    match &classified.class {
        LineClass::Number(number) => role_of_number(classified, number, opening, source),
        LineClass::Pairs(pairs) => role_of_pairs(classified, pairs, opening, source),
        LineClass::Figures(values) => {
            let body = body_below(classified, values, opening, source)?;
            let is_header = match body {
                Body::Packed { is_named, .. } => is_named,
                // Above a row of three cells, `5 7 1` is a row with wrong cells. But `3 3 100` is a
                // header, since it gives that width.
                Body::Row { width } => {
                    let is_as_wide = width == Some(values.len());
                    let gives_width = values.contains(&(values.len() as i64));
                    !is_as_wide || gives_width && !values.contains(&0)
                }
                Body::Pairs { .. } => true,
                Body::Runs | Body::Figures | Body::Nothing => false,
            };
            Ok(if is_header { NumberRole::Header } else { NumberRole::Row })
        }
        _ => Ok(NumberRole::Row),
    }
}

fn role_of_number(
    classified: &Classified,
    number: &Number,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<NumberRole> {
    let header = &opening.header;
    let Some(value) = number.figure else { return Ok(NumberRole::Row) };
    let is_bits = number.row.is_some();
    let own_size = header.size_for(number.digits).filter(|_| is_bits);
    // If the header says that the board is one row high, this row completes it. Waiting for the
    // line below would then stall a dialogue.
    if own_size.is_some_and(|size| size.rows == 1)
        && (header.explicit.is_some() || header.figures.len() > 1)
    {
        return Ok(NumberRole::Row);
    }
    let may_be_row = is_bits && (header.is_empty() || own_size.is_some());
    Ok(match body_below(classified, &[value], opening, source)? {
        Body::Packed { width, .. } if width == number.digits && may_be_row => NumberRole::Row,
        Body::Packed { is_named: true, .. } | Body::Row { .. } | Body::Pairs { .. } => {
            NumberRole::Header
        }
        // No size fits the rows, so this is a row with a typo in it, or a wrong size.
        Body::Packed { width, .. } if is_bits || width == number.digits && width > 1 => {
            NumberRole::Row
        }
        Body::Packed { .. } => NumberRole::Header,
        Body::Runs if header.is_empty() && opening.reader.form.is_none() => NumberRole::Run,
        _ if opening.holds_rows() && number.is_command || header.explicit.is_some() => {
            NumberRole::Command
        }
        Body::Figures => {
            return Err(classified.error(SINGLE_NUMBERS));
        }
        _ if is_bits => NumberRole::Row,
        _ => NumberRole::Header,
    })
}

fn role_of_pairs(
    classified: &Classified,
    pairs: &Pairs,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<NumberRole> {
    let header = &opening.header;
    let may_be_size = header.explicit.is_none()
        && header.figures.len() + 2 <= MOST_FIGURES
        && !header.is_declaration
        && pairs.more.is_empty()
        && (pairs.row.is_none() || pairs.first == [1, 1]);
    if may_be_size {
        let is_size = match body_below(classified, &pairs.first, opening, source)? {
            Body::Packed { is_named, .. } => is_named || pairs.row.is_none(),
            Body::Row { .. } => {
                pairs.row.is_none() || pairs.first == [1, 1] && is_one_cell(source)?
            }
            Body::Pairs { is_adjacent } => !is_adjacent,
            Body::Runs | Body::Figures | Body::Nothing => false,
        };
        if is_size {
            return Ok(NumberRole::Header);
        }
    }
    if opening.reader.form == Some(Form::Coords) {
        return Ok(NumberRole::Creature);
    }
    role_in_list(classified, pairs, opening, source)
}

/// Whether the next row is a picture of a single cell, which makes the `1 1` above it a size.
fn is_one_cell(source: &mut LineSource<'_, '_>) -> Result<bool> {
    let below = source.peek_data(0, Patience::Wait)?.map(|(_, below)| &below.class);
    Ok(matches!(below, Some(LineClass::Picture(row)) if row.length() == 1))
}

/// Pairs of nothing but 0 and 1 are a grid that is two wide, unless a size or a count
/// contradicts that. All other pairs are coordinates.
fn role_in_list(
    classified: &Classified,
    pairs: &Pairs,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<NumberRole> {
    let mut header = opening.header.clone();
    let is_size = header.is_empty() && !pairs.may_be_row() && !pairs.is_tuple;
    if is_size {
        header.push(classified.line.number, &pairs.first);
    }
    let role_in_grid = if is_size { NumberRole::Header } else { NumberRole::Row };
    let height = header.size_for(2).map(|size| size.rows as usize);
    // A C declaration gives the size of a grid, unless it declares a list of pairs.
    if opening.reader.form == Some(Form::Board) || header.is_declaration && height.is_none() {
        return Ok(if is_size && height.is_none() { NumberRole::Row } else { role_in_grid });
    }
    let has_count = header.explicit.is_some() && !header.figures.is_empty();
    let is_only_a_pair = !is_size && !pairs.may_be_row();
    let has_other_width = !header.is_empty() && height.is_none();
    if is_only_a_pair || has_other_width || has_count {
        return Ok(NumberRole::Creature);
    }
    let mut rows = if is_size { Vec::new() } else { vec![pairs.first] };
    let mut is_wider = source.stated.size().is_some_and(|size| size.cols != 2);
    let mut index = 0;
    loop {
        let patience =
            if height == Some(rows.len()) { Patience::UnlessPiped } else { Patience::Wait };
        let Some(below) = source.peek(index, patience)? else { break };
        match &below.class {
            LineClass::Pairs(pairs) if pairs.may_be_row() => rows.push(pairs.first),
            LineClass::Pairs(_) => return Ok(NumberRole::Creature),
            LineClass::Settings(settings) => {
                is_wider |= settings.iter().any(|setting| match setting.meaning {
                    Meaning::Cols(cols) | Meaning::Size(Size { cols, .. }) => cols != 2,
                    _ => false,
                })
            }
            _ if below.is_gap() || below.may_be_comment() => {}
            _ => break,
        }
        index += 1;
    }
    let contradicts_size = match height {
        Some(height) => height != rows.len(),
        None => is_wider,
    };
    if contradicts_size {
        return Ok(NumberRole::Creature);
    }
    // Coordinates would not repeat, and only four different pairs can be made of 0 and 1.
    let are_different =
        rows.len() <= 4 && (1..rows.len()).all(|at| !rows[..at].contains(&rows[at]));
    if are_different && !is_size {
        source.note(
            "the pairs of 0 and 1 are read as a grid; use --from coords if they are coordinates",
        );
    }
    Ok(role_in_grid)
}

/// Looks past the figures that follow a line of `values`.
fn body_below(
    classified: &Classified,
    values: &[i64],
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<Body> {
    // A pair is a size by itself, whatever stands above it.
    let is_pair = matches!(classified.class, LineClass::Pairs(_));
    let mut header = if is_pair { Header::default() } else { opening.header.clone() };
    header.push(classified.line.number, values);
    let is_bits = matches!(&classified.class, LineClass::Number(number) if number.row.is_some());
    let indent =
        |classified: &Classified| classified.text().len() - classified.text().trim_start().len();
    // What the passed lines amount to, if nothing follows them.
    let mut fallback = Body::Nothing;
    let mut is_row_next = false;
    let mut passed = 0;
    let mut index = 0;
    while passed < MOST_FIGURES {
        let Some((at, below)) =
            source.peek_data(index, how_to_wait(classified, opening, passed))?
        else {
            return Ok(fallback);
        };
        index = at + 1;
        let packed = |width: usize| Body::Packed { width, is_named: header.names(width) };
        match &below.class {
            LineClass::Number(Number { digits, figure, row, .. }) => {
                let is_ones = row.as_ref().is_some_and(DigitRow::is_all_ones);
                match figure {
                    Some(_) if row.is_some() && header.names(*digits) => {
                        return Ok(packed(*digits));
                    }
                    // A row of a picture that is drawn in 1s.
                    Some(_) if is_ones && !is_bits && indent(below) > indent(classified) + 1 => {
                        fallback = Body::Row { width: None }
                    }
                    Some(value) => header.push(below.line.number, &[*value]),
                    None => return Ok(packed(*digits)),
                }
                is_row_next |= passed == 0 && row.is_some();
            }
            LineClass::Figures(values) => header.push(below.line.number, values),
            LineClass::Digits(row) if row.is_packed => return Ok(packed(row.cells.len)),
            LineClass::Digits(row) => return Ok(Body::Row { width: Some(row.cells.len) }),
            // It may as well be a comment above more numbers.
            LineClass::Picture(row) if row.has_comment_mark && !header.names(row.ink_count()) => {
                if row.look != Look::Ruled || !row.glyphs.has_any(GlyphSet::EMPTY) {
                    fallback = Body::Row { width: None };
                }
                if index < LONGEST_BANNER {
                    continue;
                }
                return Ok(fallback);
            }
            LineClass::Pairs(_) | LineClass::Size(_) | LineClass::Damaged(Alphabet::Pairs) => {
                return Ok(Body::Pairs { is_adjacent: passed == 0 });
            }
            _ if below.is_damaged_comment() => continue,
            LineClass::Picture(_) | LineClass::Array(_) | LineClass::Damaged(_) => {
                return Ok(Body::Row { width: None });
            }
            LineClass::Runs { is_sure: true } if passed == 0 => return Ok(Body::Runs),
            _ => return Ok(fallback),
        }
        passed += 1;
    }
    Ok(if is_row_next { fallback } else { Body::Figures })
}

/// Says whether to wait for the next line, after `passed` lines of figures below `classified`.
/// Once the lines so far could be a whole board and a command, waiting would stall a dialogue.
fn how_to_wait(classified: &Classified, opening: &Opening, passed: usize) -> Patience {
    let header = &opening.header;
    let may_be_whole = match &classified.class {
        _ if opening.holds_board() => true,
        LineClass::Pairs(_) => {
            passed > 0 || matches!(header.figures[..], [count] if count.value == 1)
        }
        LineClass::Number(number) => {
            passed > 0 && header.explicit.is_some() || passed > 1 && number.row.is_some()
        }
        _ => false,
    };
    if may_be_whole { Patience::UnlessPiped } else { Patience::Wait }
}
