//! The tiles of the sparse engine: which exist, and which are neighbours.

use anyhow::{Result, ensure};

use super::block::Block;
use super::fingerprint::Fingerprint;
use super::tally::Count;
use crate::Size;
use crate::hash::IntMap;
use crate::life::cells::{Cells, Strip, Visit, low_bits};
use crate::life::geometry::{Cell, PAST_THE_PLANE, Surface, Window};

/// Tile 0 is empty for good, and stands in for every tile that does not exist.
pub(super) const NOWHERE: u32 = 0;
/// What a tile costs, with its share of the index and of the room that vectors keep for growth.
pub(super) const TILE_BYTES: u64 = 1800;

#[derive(Clone)]
pub(super) struct Tile {
    /// The tile's row and column, in blocks of 64.
    place: Cell,
    /// Three rows of three, with the tile itself in the middle.
    pub(super) around: [u32; 9],
    /// The last round for which the tile was woken.
    pub(super) alarm: u64,
    /// The rows and columns that are on the board, if not all are.
    pub(super) clip: Option<(usize, u64)>,
    pub(super) key: Fingerprint,
    /// The tile's part of the tally, in even and odd rounds.
    pub(super) counts: [Count; 2],
}

pub(super) struct Tiling {
    surface: Surface,
    most_tiles: usize,
    index: IntMap<Cell, u32>,
    free: Vec<u32>,
    pub(super) tiles: Vec<Tile>,
    /// The cells of each tile, in even and odd rounds.
    pub(super) blocks: [Vec<Block>; 2],
    /// Which of the two is the present.
    pub(super) phase: usize,
}

impl Tiling {
    /// `memory` limits the plane only. A board has its own limit.
    pub(super) fn new(surface: Surface, memory: u64) -> Tiling {
        let nowhere = Tile {
            place: Cell::ORIGIN,
            around: [NOWHERE; 9],
            alarm: 0,
            clip: None,
            key: Fingerprint::default(),
            counts: Default::default(),
        };
        Tiling {
            surface,
            most_tiles: if surface == Surface::Plane {
                (memory / TILE_BYTES) as usize
            } else {
                usize::MAX
            },
            index: IntMap::default(),
            free: Vec::new(),
            tiles: vec![nowhere],
            blocks: [vec![Block::EMPTY], vec![Block::EMPTY]],
            phase: 0,
        }
    }

    /// Tiles wrap whole, so a torus needs sides that are multiples of 64. They do not mirror.
    pub(super) fn suits(surface: Surface) -> bool {
        match surface {
            Surface::Torus(size) => size.rows % 64 == 0 && size.cols % 64 == 0,
            Surface::Mirror(_) => false,
            Surface::Board(_) | Surface::Plane => true,
        }
    }

    /// The tiles that cover a board.
    pub(super) fn span(size: Size) -> Size {
        Size { rows: size.rows.div_ceil(64), cols: size.cols.div_ceil(64) }
    }

    pub(super) fn count(&self) -> usize {
        self.index.len()
    }

    pub(super) fn ids(&self) -> Vec<u32> {
        (1..self.tiles.len() as u32).filter(|&id| self.tiles[id as usize].around[4] == id).collect()
    }

    /// The present word that holds a strip, in a tile that is made if need be.
    pub(super) fn word(&mut self, strip: Strip) -> Result<&mut u64> {
        let id = self.tile_at(Cell { row: strip.row >> 6, col: strip.col >> 6 })?;
        Ok(&mut self.blocks[self.phase][id as usize].0[strip.row as usize & 63])
    }

    /// Makes the tile on one side of another, unless that is off the board.
    #[cold]
    pub(super) fn extend(&mut self, id: u32, side: usize) -> Result<u32> {
        self.beside(self.tiles[id as usize].place, side)
            .map_or(Ok(NOWHERE), |place| self.tile_at(place))
    }

    fn beside(&self, place: Cell, side: usize) -> Option<Cell> {
        let place = place.plus(Cell { row: side as i64 / 3 - 1, col: side as i64 % 3 - 1 });
        match self.surface {
            Surface::Plane => Some(place),
            Surface::Board(size) | Surface::Mirror(size) => {
                Window::of(Tiling::span(size)).contains(place).then_some(place)
            }
            Surface::Torus(size) => Some(place.wrapped(Tiling::span(size))),
        }
    }

    fn tile_at(&mut self, place: Cell) -> Result<u32> {
        if let Some(&id) = self.index.get(&place) {
            return Ok(id);
        }
        let area = Window::at(Cell { row: place.row * 64, col: place.col * 64 }, Size::square(64));
        ensure!(Window::PLANE.encloses(area), "the pattern reaches {PAST_THE_PLANE}");
        ensure!(
            self.count() < self.most_tiles,
            "the pattern needs more than the {} MiB that --memory allows; raise it, or try --engine hashlife",
            (self.most_tiles as u64 * TILE_BYTES).div_ceil(1 << 20)
        );
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(self.tiles[0].clone());
            self.blocks.iter_mut().for_each(|blocks| blocks.push(Block::EMPTY));
            self.tiles.len() as u32 - 1
        });
        self.index.insert(place, id);
        let on_board = self
            .surface
            .size()
            .and_then(|size| area.overlap(Window::of(size)))
            .filter(|&part| part != area);
        self.tiles[id as usize] = Tile {
            place,
            clip: on_board.map(|part| (part.rows() as usize, low_bits(part.cols() as u32))),
            key: Fingerprint::block_key(place),
            ..self.tiles[0].clone()
        };
        for side in 0..9 {
            if let Some(&other) = self.beside(place, side).and_then(|place| self.index.get(&place))
            {
                self.tiles[id as usize].around[side] = other;
                self.tiles[other as usize].around[8 - side] = id;
            }
        }
        Ok(id)
    }

    /// Frees a tile that is empty in both phases.
    pub(super) fn free_if_empty(&mut self, id: u32) {
        let is_empty = self.blocks.iter().all(|blocks| blocks[id as usize].0 == Block::EMPTY.0);
        if is_empty {
            let Tile { place, around, .. } = self.tiles[id as usize];
            for (side, other) in around.into_iter().enumerate() {
                self.tiles[other as usize].around[8 - side] = NOWHERE;
            }
            self.index.remove(&place);
            self.free.push(id);
        }
    }
}

impl Cells for Tiling {
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()> {
        let corners = self
            .index
            .iter()
            .map(|(place, &id)| (Cell { row: place.row * 64, col: place.col * 64 }, id));
        let mut seen: Vec<(Cell, u32)> = corners
            .filter(|&(corner, _)| Window::at(corner, Size::square(64)).overlap(window).is_some())
            .collect();
        seen.sort_unstable();
        for tiles in seen.chunk_by(|a, b| a.0.row == b.0.row) {
            let top = tiles[0].0.row;
            for row in top.max(window.top)..(top + 64).min(window.bottom) {
                for &(Cell { col, .. }, id) in tiles {
                    let bits = self.blocks[self.phase][id as usize].0[row as usize & 63];
                    if bits != 0 {
                        Strip { row, col, bits }.offer(window, visit)?;
                    }
                }
            }
        }
        Ok(())
    }
}
