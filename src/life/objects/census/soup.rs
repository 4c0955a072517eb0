//! The 16x16 soup that a seed gives, as in apgsearch.

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::Size;
use crate::life::engine::cells::{Cells, set_bits};
use crate::life::formats::write::rle;
use crate::life::game::Frame;
use crate::life::game::world::World;
use crate::life::objects::Shape;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Surface, Window};

/// The 256 bits of a seed's SHA-256, as cells.
#[derive(Clone, Copy)]
pub struct Soup {
    /// Bit `i` is column `i`.
    rows: [u16; 16],
}

impl Soup {
    /// A census's seeds are its prefix and then a number.
    pub fn of(seed: &str) -> Soup {
        let hash = Sha256::digest(seed);
        Soup {
            rows: std::array::from_fn(|row| u16::from_be_bytes([hash[2 * row], hash[2 * row + 1]])),
        }
    }

    /// The soup alone on the plane.
    pub(crate) fn world(self, rule: Rule) -> Result<World> {
        let cells = Shape::new(self.cells().collect()).store()?;
        Ok(World::new(cells, Surface::Plane, rule))
    }

    /// The soup as an RLE file.
    pub fn rle(self, rule: Rule) -> Result<String> {
        let world = self.world(rule)?;
        let cells = &*world.cells;
        let surface = world.surface;
        let frame = Frame {
            round: 0,
            population: cells.population()?,
            turnover: None,
            cells,
            surface,
            rule,
            comments: "",
        };
        let mut file = Vec::new();
        rle::write(&frame, None, &mut file)?;
        Ok(String::from_utf8(file)?)
    }

    pub(super) fn bounds() -> Window {
        Window::of(Size::square(16))
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..).zip(self.rows).flat_map(|(row, bits)| {
            set_bits(bits.into()).map(move |col| Cell { row, col: col.into() })
        })
    }
}
