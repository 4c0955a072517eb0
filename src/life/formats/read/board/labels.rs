//! Grids whose rows are numbered, as in `3: .*.` or in the table of a data frame.

use std::borrow::Cow;

use anyhow::Result;

use super::entry::Entry;
use super::model::Model;
use super::shape::DrawnRow;
use crate::support::error::{bail, error};
use crate::support::text::words;

/// Refuses numbers that do not count the rows, since they are then wrong cells or a row is lost.
/// In a table, the numbers 0 and 1 have passed for cells until now, and are taken off.
pub(super) fn check(rows: &mut [DrawnRow<'_>], model: &Model<'_>, body: &[Entry]) -> Result<()> {
    let mut rows: Vec<&mut DrawnRow<'_>> = rows.iter_mut().filter(|it| it.is_drawn()).collect();
    let labelled: Vec<u64> =
        rows.iter().filter(|it| it.row.label.is_some()).map(|it| it.line()).collect();
    let cells = rows.last().map_or(0, |last| {
        last.row.count - usize::from(last.row.label.is_none() && !last.row.is_blank())
    });
    let has_heading = body.iter().take_while(|entry| entry.symbols().is_none()).any(|entry| {
        // A data frame leaves the field above its row numbers empty.
        let has_corner = entry.text().trim_start_matches("\"\"").starts_with([',', ';']);
        (has_corner || model.is_heading(entry))
            && words(entry.text()).count() == cells
            && !entry.is_gap()
    });
    if labelled.is_empty() && !(has_heading && rows.len() <= 2) {
        return Ok(());
    }
    let mut above: Option<i64> = None;
    for DrawnRow { entry, row, .. } in rows.iter_mut().map(|it| &mut **it) {
        let line = entry.line.number;
        if row.label.is_none()
            && (has_heading || labelled.len() > 1)
            && let Some(bare) = row.with_first_as_label()
        {
            *row = Cow::Owned(bare);
        }
        match (above, row.label) {
            (None, Some(label)) if label <= 1 || row.is_label_marked => {}
            (Some(above), Some(label)) if above.abs_diff(label) == 1 => {}
            (Some(above), Some(label)) if row.is_label_marked || has_heading => {
                bail!(
                    Invalid,
                    "line {line}: row {label} follows row {above}; give one board, with all its rows"
                )
            }
            _ => {
                let first = body.iter().find(|entry| labelled.first() == Some(&entry.line.number));
                let stray =
                    first.filter(|entry| entry.symbols().is_some_and(|row| !row.is_label_marked));
                return Err(stray.map_or_else(
                    || {
                        error!(
                            Invalid,
                            "line {line}: this row has no number, though others have one"
                        )
                    },
                    |entry| model.stray(entry),
                ));
            }
        }
        above = row.label;
    }
    Ok(())
}
