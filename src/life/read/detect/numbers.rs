//! The rules for lines of one or two numbers, which only the lines below them can explain.

use anyhow::Result;

use super::ahead::{Stash, peek, peek_arrived, row_width};
use super::{Kind, Preamble};
use crate::life::command::Command;
use crate::life::read::header::Header;
use crate::life::read::shape::{lone_digits, looks_drawn, numbers, pairs};
use crate::life::read::source::Source;
use crate::life::read::{Form, digits, rle};
use crate::text::{Line, words};

impl Preamble {
    /// A lone number is a packed row, one or both sides of the size, a count, or a command.
    pub(super) fn examine_number(
        &mut self,
        line: &Line,
        first: &str,
        source: &mut Source<'_, '_>,
    ) -> Result<Option<Kind>> {
        let value = |digits: &str| {
            digits
                .parse::<i64>()
                .ok()
                .filter(|_| digits.len() <= 9 && (digits == "0" || !digits.starts_with('0')))
        };
        let is_bits = |digits: &str| digits.bytes().all(|digit| digit <= b'1');
        let Some(number) = value(first) else { return Ok(Some(Kind::Digits)) };
        // Looking ahead would stall a dialogue after a board that is one declared row high.
        if self.header.is_some_and(|header| {
            is_bits(first)
                && header.sides.contains(&1)
                && header.sides.contains(&(first.len() as i64))
        }) {
            return Ok(Some(Kind::Digits));
        }
        let next = peek(source, 1)?;
        if pairs(&next).is_some()
            && self.count.is_none()
            && self.header.is_none_or(|header| header.is_explicit)
        {
            self.count = Some((line.number, number));
            return Ok(None);
        } else if self.header.is_none() && self.reader.form.is_none() && rle::is_data(&next) {
            return Ok(Some(Kind::Rle));
        } else if self.header.is_some() {
            let is_row = is_bits(first) && self.header.is_some_and(|header| !header.is_explicit)
                || row_width(&next).is_some();
            return if is_row {
                Ok(Some(Kind::Digits))
            } else {
                self.without_rows(Some(line)).map(Some)
            };
        }
        let second = lone_digits(&next).unwrap_or("");
        let is_first_row = !second.is_empty() && is_bits(second) && second.len() as i64 == number;
        if let Some(other) = value(second).filter(|_| !is_first_row) {
            let third = peek(source, 2)?;
            let is_sized = |(width, is_packed): (usize, bool)| {
                let fits = [number, other].contains(&(width as i64));
                if is_bits(second) {
                    !is_packed || fits && width != second.len()
                } else {
                    !is_packed || fits || width != second.len()
                }
            };
            if row_width(&third).is_some_and(is_sized) {
                self.declare(line, [number, other], false);
                while source.next()?.is_some_and(|line| line.text != next) {}
                return Ok(None);
            }
        }
        let is_like_next = second.len() == first.len() && (is_bits(first) || first.len() > 1);
        let is_header = row_width(&next).is_some_and(|(width, is_packed)| {
            !is_packed || width as i64 == number || !is_bits(first)
        });
        if is_like_next || is_bits(first) && !is_header {
            return Ok(Some(Kind::Digits));
        }
        self.declare(line, [number, number], false);
        Ok(None)
    }

    /// A pair is a size, the first coordinates, or a row of a grid that is two wide.
    pub(super) fn examine_pairs(
        &mut self,
        first: Line,
        source: &mut Source<'_, '_>,
    ) -> Result<Option<Kind>> {
        let is_grid_row = |text: &str| !text.contains('(') && digits::parse(text).is_ok();
        let sides = numbers(&first.text, 2).and_then(|sides| <[i64; 2]>::try_from(sides).ok());
        let may_be_size =
            self.header.is_none() && self.count.is_none() && self.reader.form != Some(Form::Coords);
        let sides =
            sides.filter(|sides| may_be_size && (sides[0] > 1 || sides[1] > 1 || *sides == [1, 1]));
        if let Some(sides) = sides {
            let next = peek(source, 1)?;
            // One creature may be followed by a count of rounds that looks like a row.
            let after =
                if lone_digits(&next).is_some() { peek_arrived(source, 2)? } else { String::new() };
            if lone_digits(&next).is_some() && pairs(&after).is_some() {
                let [rows, cols] = sides;
                return Err(first.error(format!(
                    "a size above a count of coordinates must say so; write `size {rows} {cols}`"
                )));
            }
            let is_count = |width: usize| {
                Command::is_meant(&next)
                    && !sides.contains(&(width as i64))
                    && row_width(&after).is_none()
            };
            let is_sized =
                |(width, _): (usize, bool)| (sides != [1, 1] || width == 1) && !is_count(width);
            let is_damaged = pairs(&next).is_none()
                && (looks_drawn(&next) || words(&next).count() > 2 && !Command::is_meant(&next));
            if pairs(&next).is_none() && row_width(&next).is_some_and(is_sized)
                || sides != [1, 1] && is_damaged
            {
                self.declare(&first, sides, false);
                return Ok(None);
            }
        }
        // Only a run of 0s and 1s can be a grid, and one larger number anywhere settles it.
        let size = sides.filter(|sides| sides.contains(&2) && !is_grid_row(&first.text));
        let height = size
            .or(self.header.map(|header| header.sides))
            .or(self.count.map(|(_, count)| [count, count]));
        let height = height.map(|sides| {
            if sides[1] == 2 { Some(sides[0]) } else { (sides[0] == 2).then_some(sides[1]) }
        });
        let (mut run, mut rows) = (Stash::default(), Vec::new());
        let mut is_grid = size.is_some() || is_grid_row(&first.text) && height != Some(None);
        if size.is_none() {
            rows.extend(pairs(&first.text));
        }
        run.push(first);
        let is_declared = self.header.is_some() || self.count.is_some();
        while is_grid && !run.is_full() && !(is_declared && height == Some(Some(rows.len() as i64)))
        {
            let Some(line) = source.next()? else { break };
            let (pair, is_empty) = (pairs(&line.text), words(&line.text).next().is_none());
            is_grid = pair.is_none() || is_grid_row(&line.text);
            run.push(line);
            match pair {
                Some(pair) => rows.push(pair),
                None if is_empty => {}
                None => break,
            }
        }
        is_grid &= height.is_none_or(|height| height == Some(rows.len() as i64));
        // A C declaration gives the size of a grid, and never of coordinates.
        is_grid |= source.array().is_some()
            && self.header.is_some_and(|header| !header.is_explicit && !header.sides.contains(&2));
        let is_grid = self.reader.form.map_or(is_grid, |form| form == Form::Board);
        if is_grid {
            if let Some(sides) = size {
                self.declare(&run.lines.remove(0), sides, false);
            } else if let Some((line, count)) = self.count.take() {
                self.header = Some(Header { line, sides: [count, count], is_explicit: false });
            }
            if self.reader.form.is_none()
                && rows.len() <= 4
                && (1..rows.len()).all(|at| !rows[..at].contains(&rows[at]))
            {
                source.note("the pairs of 0 and 1 are read as a grid; use --from coords if they are coordinates");
            }
        }
        source.unread_all(run.lines);
        Ok(Some(if is_grid { Kind::Digits } else { Kind::Coordinates }))
    }
}
