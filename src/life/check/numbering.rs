//! Which round each frame shows.

use anyhow::Result;

use super::Shot;

/// Among numbered frames, an `Initial board` or `Final board` may only show its neighbour again.
pub(super) fn drop_reprints(shots: &mut Vec<Shot>) -> Result<()> {
    let is_reprint = |shot: &Shot, of: &Shot| {
        Ok::<bool, anyhow::Error>(
            shot.number.is_none() && of.number.is_some() && shot.cells.equals(&of.cells)?,
        )
    };
    if let [_, .., before, last] = &shots[..]
        && is_reprint(last, before)?
    {
        shots.pop();
    }
    if let [first, second, _, ..] = &shots[..]
        && is_reprint(first, second)?
    {
        shots.remove(0);
    }
    Ok(())
}

/// The round of each frame: as numbered if the numbers make sense, else one after another.
pub(super) fn rounds_of(shots: &[Shot]) -> Vec<u64> {
    let later: Option<Vec<u64>> = shots.iter().skip(1).map(|shot| shot.number).collect();
    let is_rising = |numbers: &[u64]| {
        numbers.is_sorted() && (numbers.len() < 2 || numbers[0] < numbers[numbers.len() - 1])
    };
    match (shots.first().and_then(|first| first.number), later.filter(|later| is_rising(later))) {
        (Some(first), Some(later)) if later.first().is_none_or(|&second| first <= second) => {
            [vec![first], later].concat()
        }
        // A start without a number, as in `Initial board`.
        (_, Some(later)) if later.first().is_some_and(|&second| second > 0) => {
            let stride = later.get(1).map_or(1, |third| third - later[0]).max(1);
            [vec![later[0].saturating_sub(stride)], later].concat()
        }
        _ => (0..shots.len() as u64).collect(),
    }
}
