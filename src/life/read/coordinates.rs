//! A row and a column for each creature.

use anyhow::{Result, bail};

use super::Reader;
use super::detect::Survey;
use super::place::Found;
use super::shape::pairs;
use super::source::Source;
use crate::life::cells::Canvas;
use crate::life::geometry::{Cell, DEFAULT_SIZE};
use crate::text::{Line, counted, quote, words};

pub(super) const END: [i64; 2] = [-1, -1];

pub(super) fn read(source: &mut Source<'_, '_>, survey: &Survey, reader: &Reader) -> Result<Found> {
    let declared = survey
        .header
        .filter(|header| header.is_explicit)
        .map(|header| header.size())
        .transpose()?;
    let given = reader.asked_size().or(declared);
    if given.is_none() && source.array().is_some_and(|array| array.has_keys()) {
        bail!("the object's keys are not read, so its coordinates have no size; give --size");
    }
    let (size, origin) = (given.unwrap_or(DEFAULT_SIZE), i64::from(reader.origin.unwrap_or(0)));
    let (mut canvas, mut line) = (Canvas::new(Some(size)), Line::default());
    let (mut found, mut first, mut is_first_largest) = (0, None, given.is_none());
    'lines: while survey.count.is_none_or(|(_, count)| found < count)
        && source.next_into(&mut line)?
    {
        let Some(pairs) = pairs(&line.text) else {
            if source.ends_at(&line) {
                break;
            } else if words(&line.text).next().is_some() {
                let text = quote(line.text.trim());
                return Err(line.error(format!(
                    "{text} is not a pair of coordinates; write ROW COL, such as `3 4`"
                )));
            }
            continue;
        };
        for pair in pairs {
            if pair == END {
                break 'lines;
            }
            let [row, col] = if survey.is_column_first { [pair[1], pair[0]] } else { pair };
            if let Err(cause) = size.check_place(row, col, origin) {
                let hint = if first.is_none() {
                    format!(", or write `size {row} {col}` if this is the size")
                } else {
                    String::new()
                };
                return Err(line.error(format!(
                    "{cause}; give --size for a larger board, or --origin 0 or 1{hint}"
                )));
            }
            canvas.add(Cell { row: row - origin, col: col - origin }, 1)?;
            let (_, top, left) = *first.get_or_insert((line.number, row, col));
            is_first_largest &= found == 0 || row < top && col < left;
            found += 1;
        }
    }
    finish_list(source, survey, found)?;
    if let Some((line, row, col)) =
        first.filter(|_| is_first_largest && found > 1 && survey.count.is_none())
    {
        source.note(format_args!("line {line}: `{row} {col}` is read as a creature; if it is the size, write `size {row} {col}`"));
    }
    if survey.is_column_first {
        source.note("the coordinates are read with the column first, as their heading says");
    }
    Ok(Found::grid(canvas.finish(), size))
}

fn finish_list(source: &mut Source<'_, '_>, survey: &Survey, found: i64) -> Result<()> {
    let claim = match survey.count {
        Some((line, count)) if count != found => bail!(
            "line {line}: the count says {} but the list has {found}; correct it, or write `size {count}` if it is the size",
            counted(count, "creature")
        ),
        Some((line, count)) => {
            format!("the count on line {line} says {}", counted(count, "creature"))
        }
        None => "`-1 -1` ends the list".into(),
    };
    source.expect_end(claim)
}
