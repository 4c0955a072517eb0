//! A row and a column for each creature.

mod list;
mod size;

use anyhow::Result;
use list::{CoordinateList, Pair};

use crate::life::formats::read::classify::LineClass;
use crate::life::formats::read::header::{Figure, Header};
use crate::life::formats::read::place::Found;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::LineSource;
use crate::life::formats::read::tail::{Complete, Content};
use crate::life::rules::geometry::Cell;
use crate::support::error::bail;
use crate::support::text::counted;

const END: [i64; 2] = [-1, -1];

pub(in crate::life::formats::read) fn read(
    source: &mut LineSource<'_, '_>,
    header: &Header,
    reader: &Reader,
) -> Result<Found> {
    let mut header = header.clone();
    if header.is_declaration {
        header.figures.clear();
    }
    let given = reader.asked_size().or(header.explicit.map(|(_, size)| size));
    let mut list = CoordinateList::new(given, reader.origin.unwrap_or(0).into());
    // One number alone is a count, so the list is over without a command.
    let count = if let [count] = header.figures[..] { Some(count) } else { None };
    let has_end_mark = read_pairs(source, &mut list, count, header.is_column_first)?;
    if list.count() == 0 && header.is_empty() && !has_end_mark {
        bail!(Invalid, "found no coordinates; write ROW COL for each creature, such as `3 4`");
    }
    let reason = match count {
        Some(Figure { line, value }) if value != list.count() && !list.has_far_pair() => bail!(
            Invalid,
            "line {line}: the count says {} but the list has {}; correct it, or write `size {value}` if it is the size",
            counted(value, "creature"),
            list.count()
        ),
        Some(Figure { line, value }) => {
            Some(format!("the count on line {line} says {}", counted(value, "creature")))
        }
        None => has_end_mark.then(|| "`-1 -1` ends the list".into()),
    };
    if !list.has_far_pair() {
        source.leave_array()?;
    }
    if let Some(line) = list.settle_last_zeros()? {
        source.note_on(line, "`0 0` is read as a creature; with --origin 1 it ends the list");
    }
    if header.is_column_first {
        source.note("the coordinates are read with the column first, as their heading says");
    }
    let size = size::choose(&mut list, header, reader.asked_size(), source)?;
    Ok(Found {
        complete: reason.map(|reason| Complete::new(Content::Pairs, reason)),
        ..Found::grid(list.finish(size)?, size)
    })
}

/// Tells whether `-1 -1` ended the list.
fn read_pairs(
    source: &mut LineSource<'_, '_>,
    list: &mut CoordinateList,
    count: Option<Figure>,
    is_column_first: bool,
) -> Result<bool> {
    while count.is_none_or(|count| list.count() < count.value)
        && !list.has_far_pair()
        && let Some(classified) = source.next()?
    {
        if let LineClass::Pairs(pairs) = &classified.class {
            for pair in pairs.all() {
                if pair == END {
                    return Ok(true);
                }
                let [row, col] = if is_column_first { [pair[1], pair[0]] } else { pair };
                list.add(Pair { line: classified.line.number, cell: Cell { row, col } })?;
            }
        } else if source.ends_board(&classified) {
            source.unread(classified);
            break;
        } else if classified.is_gap() || classified.may_be_comment() || classified.is_ruled_line(0)
        {
            source.skip_between_rows(&classified);
        } else {
            let text = classified.quoted();
            return Err(classified.error(format!(
                "{text} is not a pair of coordinates; write ROW COL, such as `3 4`"
            )));
        }
    }
    Ok(false)
}
