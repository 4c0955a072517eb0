//! The size that a board declares above its rows.

use anyhow::{Error, Result, anyhow};

use crate::Size;
use crate::life::geometry::SIDES;

/// Two sides in either order. The rows that follow decide which is the width.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) line: u64,
    pub(super) sides: [i64; 2],
    /// It says `size` or `ROWSxCOLS`. Bare numbers could also be coordinates, or their count.
    pub(super) is_explicit: bool,
}

impl Header {
    /// The size as written, rows first.
    pub(super) fn size(self) -> Result<Size> {
        let [rows, cols] = self.sides;
        let size = match (u64::try_from(rows), u64::try_from(cols)) {
            (Ok(rows), Ok(cols)) => Size::within(rows, cols, SIDES),
            _ => Err(anyhow!("the size {rows}x{cols} is negative")),
        };
        size.map_err(|cause| anyhow!("line {}: {cause}", self.line))
    }

    /// The size in both orders.
    pub(super) fn orders(self) -> Result<[Size; 2]> {
        let size = self.size()?;
        Ok([size, size.transposed()])
    }

    /// The size, if rows of this width fit one of the orders.
    pub(super) fn size_for(self, width: usize) -> Result<Option<Size>> {
        Ok(self.orders()?.into_iter().find(|size| size.cols as usize == width))
    }

    pub(super) fn claim(self) -> String {
        format!("the header on line {} says {}x{}", self.line, self.sides[0], self.sides[1])
    }

    pub(super) fn mismatch(self, rows: usize, cols: usize) -> Error {
        let [first, second] = self.sides;
        anyhow!(
            "line {}: the header says {first}x{second} but the rows are {rows}x{cols}; correct or remove the header",
            self.line
        )
    }
}
