//! The records of `life`'s JSON output.

use std::fmt;

use anyhow::Result;
use serde::de::{self, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::frames::{Edit, Fact};
use crate::Size;
use crate::life::engine::cells::{Canvas, Cells, Store};
use crate::life::rules::geometry::{Cell, Edges, SIDES, Surface, Window, bounds};
use crate::support::error::{bail, ensure, error};
use crate::support::text::quote;

/// One event, as it is written.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum EventRecord<'a> {
    Start {
        rows: Option<u32>,
        cols: Option<u32>,
        wrap: bool,
        /// Only for edges that `wrap` cannot tell: `mirror`, or Golly's bounds.
        #[serde(skip_serializing_if = "Option::is_none")]
        edges: Option<String>,
        rule: String,
        seed: Option<u64>,
    },
    Round {
        #[serde(flatten)]
        figures: Figures,
        cells: Listing<'a>,
    },
    Edit {
        round: u64,
        row: i64,
        col: i64,
        alive: bool,
    },
    Wrap {
        round: u64,
        wrap: bool,
    },
    Decline {
        round: u64,
        rounds: u64,
    },
    Repeat {
        round: u64,
        period: u64,
    },
    Extinct {
        round: u64,
    },
    End(Figures),
}

/// The keys that a round and the end share.
#[derive(Serialize)]
pub(crate) struct Figures {
    pub(crate) round: u64,
    pub(crate) population: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) births: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) deaths: Option<u128>,
}

/// Writes creatures as `[row, col]` in reading order, without a copy of them.
pub(crate) struct Listing<'a>(pub(crate) &'a dyn Cells);

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        // A failed write keeps its own error, which tells a closed pipe from a full disk.
        let mut written = Ok(());
        let listed = self.0.strips(Window::PLANE, &mut |strip| {
            written =
                strip.cells().try_for_each(|cell| list.serialize_element(&[cell.row, cell.col]));
            if written.is_err() {
                bail!(Invalid, "the write failed");
            }
            Ok(())
        });
        written?;
        listed.map_err(ser::Error::custom)?;
        list.end()
    }
}

/// Reads `[row, col]` pairs straight onto a canvas, where each takes a few bits.
struct Creatures(Store);

impl<'de> Deserialize<'de> for Creatures {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Creatures, D::Error> {
        deserializer.deserialize_seq(CreaturesVisitor)
    }
}

struct CreaturesVisitor;

impl<'de> Visitor<'de> for CreaturesVisitor {
    type Value = Creatures;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of [row, col]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<Creatures, A::Error> {
        let mut canvas = Canvas::new(None);
        while let Some([row, col]) = pairs.next_element::<[i64; 2]>()? {
            canvas.add(Cell { row, col }, 1).map_err(de::Error::custom)?;
        }
        Ok(Creatures(canvas.finish()))
    }
}

/// The keys of all events. To read [`EventRecord`] directly, serde would hold every cell as a value of
/// its own until it met `event`, in a hundred times the memory.
#[derive(Deserialize)]
pub(super) struct Keys {
    event: String,
    rows: Option<u64>,
    cols: Option<u64>,
    wrap: Option<bool>,
    edges: Option<String>,
    rule: Option<String>,
    round: Option<u64>,
    population: Option<u128>,
    cells: Option<Creatures>,
    row: Option<i64>,
    col: Option<i64>,
    alive: Option<bool>,
}

impl Keys {
    /// `None` if the record says nothing of the cells. `size` is that of the board which the start gave.
    pub(super) fn into_fact(self, size: Option<Size>) -> Result<Option<Fact<Store>>> {
        let missing = |key: &str| error!(Invalid, "the event has no `{key}`");
        Ok(Some(match self.event.as_str() {
            "start" => {
                let rule = self.rule.ok_or_else(|| missing("rule"))?.parse()?;
                let Some(rows) = self.rows else {
                    return Ok(Some(Fact::Start { surface: Surface::Plane, rule }));
                };
                let size = Size::within(rows, self.cols.ok_or_else(|| missing("cols"))?, SIDES)?;
                let surface = match self.edges {
                    Some(edges) => surface_with(&edges, size)?,
                    None if self.wrap == Some(true) => Surface::Torus(size),
                    None => Surface::Board(size),
                };
                Fact::Start { surface, rule }
            }
            "round" => {
                let round = self.round.ok_or_else(|| missing("round"))?;
                let Creatures(mut cells) = self.cells.ok_or_else(|| missing("cells"))?;
                if size.is_some() {
                    cells = Canvas::moved(&cells, Cell::ORIGIN, size)?;
                }
                Fact::Round { round, cells, population: self.population }
            }
            "edit" => {
                let row = self.row.ok_or_else(|| missing("row"))?;
                let col = self.col.ok_or_else(|| missing("col"))?;
                Fact::Edit(Edit { cell: Cell { row, col }, is_alive: self.alive == Some(true) })
            }
            "wrap" => Fact::Wrap { is_on: self.wrap.ok_or_else(|| missing("wrap"))? },
            _ => return Ok(None),
        }))
    }
}

fn surface_with(edges: &str, size: Size) -> Result<Surface> {
    if !edges.contains(|c: char| c.is_ascii_digit()) {
        return Ok(Surface::bounded(size, edges.parse::<Edges>()?));
    }
    let surface = bounds::parse(edges)?;
    ensure!(
        surface.size() == Some(size),
        Invalid,
        "the edges {} are not those of a {size} board; make `rows` and `cols` agree with them",
        quote(edges)
    );
    Ok(surface)
}

/// Whether a text has the key `event` with the name of one of ours, however it is spaced.
pub(crate) fn names_an_event(text: &str) -> bool {
    const NAMES: [&str; 8] =
        ["start", "round", "edit", "wrap", "decline", "repeat", "extinct", "end"];
    let name = || {
        let (_, after_key) = text.split_once(r#""event""#)?;
        let value = after_key.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"')?;
        Some(value.split_once('"')?.0)
    };
    name().is_some_and(|name| NAMES.contains(&name))
}
