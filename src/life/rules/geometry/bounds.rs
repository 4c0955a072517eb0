//! Reads and writes Golly's notation for a surface, such as `T40,30` or `K40*,30`. The width is first.

use anyhow::{Error, Result};

use super::{EdgePair, Edges, Join, SIDES, Surface, Topology};
use crate::Size;
use crate::support::error::{bail, ensure, error, reword};
use crate::support::text::{integer, quote};

/// A width or a height, and what it says of the two edges that have this length: `40*+1`.
#[derive(Clone, Copy)]
struct Dimension {
    pair: EdgePair,
    length: u64,
    is_twisted: bool,
    /// It is 0 if none is given.
    shift: i64,
}

impl Dimension {
    fn parse(text: &str, pair: EdgePair, what: &str) -> Result<Dimension> {
        let text = text.trim();
        // A sign at the very start belongs to the length.
        let sign = text.rfind(['+', '-']).filter(|&at| at > 0);
        let (length, shift) = text.split_at(sign.unwrap_or(text.len()));
        let untwisted = length.trim().strip_suffix('*');
        Ok(Dimension {
            pair,
            length: integer(untwisted.unwrap_or(length).trim(), what)?,
            is_twisted: untwisted.is_some(),
            shift: if shift.is_empty() { 0 } else { integer(shift, "the surface's shift")? },
        })
    }

    /// The shift without whole turns. A side on which that may not fit is refused later.
    fn short_shift(self) -> i32 {
        self.shift.checked_rem(self.length as i64).unwrap_or(0) as i32
    }
}

/// Reads what follows the `:` of a rule.
pub(crate) fn parse(text: &str) -> Result<Surface> {
    const OFFERED: &str = "only the plane, a board (:Pw,h), a torus (:Tw,h), a Klein bottle \
                           (:Kw*,h), a cross-surface (:Cw,h) and a sphere (:Sw) are offered";
    let quoted = quote(&format!(":{}", text.trim()));
    let plain = text.trim().to_ascii_uppercase();
    let Some((kind @ ("P" | "T" | "K" | "C" | "S"), sides)) = plain.split_at_checked(1) else {
        bail!(Unsupported, "the surface {quoted} is unknown; {OFFERED}");
    };
    let (width, height) =
        sides.split_once(',').map_or((sides, None), |(width, height)| (width, Some(height)));
    let width = Dimension::parse(width, EdgePair::TopAndBottom, "the surface's width")?;
    let height = match height {
        Some(height) => Dimension::parse(height, EdgePair::LeftAndRight, "the surface's height")?,
        None => Dimension { pair: EdgePair::LeftAndRight, is_twisted: false, shift: 0, ..width },
    };
    let malformed = |cause: Error| reword!(cause, "the surface {quoted} is malformed: {cause}");
    let topology = topology(kind, [width, height]).map_err(malformed)?;
    match (topology, width.length, height.length) {
        (Topology::Plain(_), 0, 0) => Ok(Surface::Plane),
        (_, cols @ 1.., rows @ 1..) => {
            topology.checked(Size::within(rows, cols, SIDES)?).map_err(malformed)
        }
        (Topology::Plain(Edges::Wrap), ..) => {
            bail!(Unsupported, "the surface {quoted} is an endless tube; {OFFERED}")
        }
        (Topology::Plain(_), ..) => {
            bail!(Unsupported, "the surface {quoted} is an endless strip; {OFFERED}")
        }
        (Topology::Joined(join), ..) => Err(malformed(error!(
            Unsupported,
            "a {} cannot be endless; give both sides",
            join.name()
        ))),
    }
}

fn topology(kind: &str, sides: [Dimension; 2]) -> Result<Topology> {
    let [width, height] = sides;
    let shifted: Vec<Dimension> = sides.into_iter().filter(|side| side.shift != 0).collect();
    ensure!(
        kind == "K" || !width.is_twisted && !height.is_twisted,
        Invalid,
        "only a Klein bottle takes a `*`"
    );
    Ok(match (kind, &shifted[..]) {
        ("P", []) => Edges::Dead.into(),
        ("T", []) => Edges::Wrap.into(),
        ("T", [side]) => {
            Topology::Joined(Join::ShiftedTorus { pair: side.pair, shift: side.short_shift() })
        }
        ("K", [] | [_]) => {
            ensure!(
                !width.is_twisted || !height.is_twisted,
                Invalid,
                "a Klein bottle has one `*`; with both pairs of edges twisted, write :Cw,h"
            );
            ensure!(
                shifted.iter().all(|side| side.is_twisted),
                Invalid,
                "a Klein bottle's shift must follow its `*`"
            );
            let is_shifted = shifted.iter().any(|side| side.short_shift() != 0);
            let pair = if width.is_twisted { width.pair } else { height.pair };
            Topology::Joined(Join::KleinBottle { pair, is_shifted })
        }
        ("C", []) => Topology::Joined(Join::CrossSurface),
        ("S", []) => Topology::Joined(Join::Sphere),
        ("T" | "K", _) => bail!(Invalid, "only one pair of edges can be shifted"),
        _ => bail!(Invalid, "only a torus and a Klein bottle can be shifted"),
    })
}

/// Golly's canonical form. The plane needs none.
pub(crate) fn text(surface: Surface) -> Option<String> {
    let Size { rows, cols } = surface.size()?;
    let marked = |kind: char, pair: EdgePair, mark: &str| match pair {
        EdgePair::TopAndBottom => format!("{kind}{cols}{mark},{rows}"),
        EdgePair::LeftAndRight => format!("{kind}{cols},{rows}{mark}"),
    };
    Some(match surface.topology() {
        // Golly has no notation for mirrored edges.
        Topology::Plain(Edges::Dead | Edges::Mirror) => format!("P{cols},{rows}"),
        Topology::Plain(Edges::Wrap) => format!("T{cols},{rows}"),
        Topology::Joined(Join::ShiftedTorus { pair, shift }) => {
            marked('T', pair, &format!("{shift:+}"))
        }
        Topology::Joined(Join::KleinBottle { pair, is_shifted }) => {
            marked('K', pair, if is_shifted { "*+1" } else { "*" })
        }
        Topology::Joined(Join::CrossSurface) => format!("C{cols},{rows}"),
        Topology::Joined(Join::Sphere) => format!("S{cols}"),
    })
}
