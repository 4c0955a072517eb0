//! The size of the board under a list of coordinates.

use anyhow::{Error, Result};

use super::list::{CoordinateList, Pair};
use crate::Size;
use crate::life::formats::read::header::Header;
use crate::life::formats::read::source::LineSource;
use crate::life::rules::geometry::{Cell, DEFAULT_SIZE, SIDES};
use crate::support::error::{error, reword};

/// A size that holds all creatures. A first pair that is the size is taken out of the list.
pub(super) fn choose(
    list: &mut CoordinateList,
    header: Header,
    asked: Option<Size>,
    source: &mut LineSource<'_, '_>,
) -> Result<Size> {
    let explicit = header.explicit.map(|(_, size)| size);
    if header.figures.len() > 1 {
        return from_figures(list, header, asked.or(explicit), source);
    }
    let stated = explicit.or(source.stated.size());
    let size = asked.or(stated).unwrap_or(DEFAULT_SIZE);
    match list.first.filter(|_| header.is_empty() && stated.is_none()) {
        Some(first) => from_first_pair(list, first, asked, source),
        None if list.all_fit(size, list.origin) => Ok(size),
        None => Err(misfit(list, size)),
    }
}

/// The first pair is the size if it is off the board, and all the others fit it.
fn from_first_pair(
    list: &mut CoordinateList,
    first: Pair,
    asked: Option<Size>,
    source: &mut LineSource<'_, '_>,
) -> Result<Size> {
    let Pair { line, cell: Cell { row, col } } = first;
    let size = asked.unwrap_or(DEFAULT_SIZE);
    let written = Size::within(row.max(0) as u64, col.max(0) as u64, SIDES).ok();
    let sizes = Vec::from_iter(written.into_iter().flat_map(|size| [size, size.transposed()]));
    let fitting = |origin: i64| sizes.iter().copied().find(|&size| list.others_fit(size, origin));
    let own = fitting(list.origin);
    let own_from_one = fitting(1);
    if list.all_fit(size, list.origin) {
        if list.count() > 1 && own.is_some() && own == written {
            source.note_on(line, format!("`{row} {col}` is read as a creature; if it is the size, write `size {row} {col}`"));
        }
        return Ok(size);
    } else if list.count() == 1 && written.is_some() {
        return Err(error!(
            Invalid,
            "{}, or write `size {row} {col}` if this is the size",
            misfit(list, size)
        ));
    }
    let Some(own) = own else {
        let Some(own) = own_from_one.filter(|_| !list.all_fit(size, 1)) else {
            return Err(misfit(list, size));
        };
        list.first = None;
        return Err(misfit(list, asked.unwrap_or(own)));
    };
    list.first = None;
    if asked != Some(own) && asked != written {
        source.note_on(
            line,
            format!(
                "`{row} {col}` is read as the size; write `size {} {}` to say so",
                own.rows, own.cols
            ),
        );
    }
    let size = asked.unwrap_or(own);
    if list.all_fit(size, list.origin) { Ok(size) } else { Err(misfit(list, size)) }
}

/// Two or more numbers above the list are its size, perhaps with a count and a number of rounds.
fn from_figures(
    list: &CoordinateList,
    mut header: Header,
    given: Option<Size>,
    source: &mut LineSource<'_, '_>,
) -> Result<Size> {
    let has_count = header.figures.last().is_some_and(|last| last.value == list.count());
    let is_two_sides = header.figures.len() == 2 && header.explicit.is_none();
    if has_count && !is_two_sides {
        header.figures.pop();
    }
    header.check()?;
    let mut sizes = header.sizes();
    let written = sizes.first().copied().unwrap_or(DEFAULT_SIZE);
    if has_count && is_two_sides {
        // They may also be one side and a count.
        sizes.insert(1, Size::square(written.rows));
    }
    let fitting = |origin: i64| sizes.iter().copied().find(|&size| list.all_fit(size, origin));
    let own = fitting(list.origin).or(fitting(1)).unwrap_or(written);
    let size = given.unwrap_or(own);
    if !list.all_fit(size, list.origin) {
        let reason = if given.is_none() {
            "; the size is read from the numbers above the list, so remove any count of cases"
        } else {
            ""
        };
        return Err(error!(Invalid, "{}{reason}", misfit(list, size)));
    }
    // Two unequal numbers could as well be a count of rounds and one of creatures.
    let is_plain = is_two_sides && written.rows == written.cols;
    if given.is_none() && !is_plain {
        let Size { rows, cols } = size;
        source.note(header.error(format!("the numbers above the list are read as the size {size}; write `size {rows} {cols}` to say so")));
    }
    if !is_two_sides {
        header.spare_figures(own).into_iter().for_each(|figure| source.note(figure.skipped()));
    }
    Ok(size)
}

fn misfit(list: &CoordinateList, size: Size) -> Error {
    let Some((Pair { line, cell }, cause)) = list.first_off(size) else {
        return error!(Invalid, "a creature is off the {size} board");
    };
    let advice = match cell.row.min(cell.col) {
        ..0 => "--from life106 reads pairs of x and y on the plane",
        0 if list.origin == 1 => "give --origin 0 if the coordinates count from 0",
        _ if list.all_fit(size, 1) => {
            "give --origin 1 if the coordinates count from 1, or else a larger --size"
        }
        _ => "give --size for a larger board",
    };
    reword!(cause, "line {line}: {cause}; {advice}")
}
