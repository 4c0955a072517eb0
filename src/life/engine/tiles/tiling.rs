//! The tiles of the sparse engine: which exist, and which are neighbours.

use anyhow::Result;

use super::share::TileShare;
use super::tile::{Bitmap, ITSELF, Links, NOWHERE, ROWS, SIDES, TILE, opposite};
use crate::Size;
use crate::life::engine::cells::{Cells, Strip, Visit};
use crate::life::engine::fingerprint::Fingerprint;
use crate::life::engine::memory::{Headroom, OutOfMemory};
use crate::life::engine::stack::place;
use crate::life::rules::geometry::{Cell, PAST_THE_PLANE, Surface, Window};
use crate::support::error::ensure;
use crate::support::hash::IntMap;

/// The bytes that a tile takes, with its share of the index and of the lists of tiles that are awake.
pub(in crate::life::engine) const TILE_BYTES: u64 = 450;

/// Each list has an entry for each tile, by its id.
pub(in crate::life::engine) struct Tiling {
    surface: Surface,
    /// The same surface, measured in tiles.
    coarse: Surface,
    memory: u64,
    headroom: Headroom,
    /// The word of a bitmap that holds each row.
    pub(super) words: [usize; ROWS],
    index: IntMap<Cell, u32>,
    free: Vec<u32>,
    /// The row and column, counted in tiles.
    places: Vec<Cell>,
    pub(super) links: Vec<Links>,
    pub(super) shares: Vec<TileShare>,
    /// The cells in even and odd rounds.
    pub(super) bitmaps: [Vec<Bitmap>; 2],
    /// Which of the two holds the present round.
    pub(super) parity: usize,
}

impl Tiling {
    pub(in crate::life::engine) const ROWS: usize = ROWS;

    /// `memory` limits the plane only. A board has its own limit. The rows lie as in a stack of so many `lanes`.
    pub(super) fn new(surface: Surface, memory: u64, lanes: usize) -> Tiling {
        Tiling {
            surface,
            coarse: surface
                .size()
                .map_or(surface, |size| surface.topology().sized(Tiling::span(size))),
            memory: if surface == Surface::Plane { memory } else { u64::MAX },
            headroom: Headroom::default(),
            words: std::array::from_fn(|row| place(row, ROWS, lanes)),
            index: IntMap::default(),
            free: Vec::new(),
            places: vec![Cell::ORIGIN],
            links: vec![Links::NONE],
            shares: vec![TileShare::default()],
            bitmaps: [vec![Bitmap::EMPTY], vec![Bitmap::EMPTY]],
            parity: 0,
        }
    }

    /// Tiles wrap whole, so a torus must be made of whole ones. They are never turned or cut.
    pub(in crate::life::engine) fn suits(surface: Surface) -> bool {
        match surface {
            Surface::Torus(size) => size.rows % TILE.rows == 0 && size.cols % TILE.cols == 0,
            Surface::Mirror(_) | Surface::Joined(..) => false,
            Surface::Board(_) | Surface::Plane => true,
        }
    }

    /// The tiles that cover a board.
    pub(in crate::life::engine) fn span(size: Size) -> Size {
        Size { rows: size.rows.div_ceil(TILE.rows), cols: size.cols.div_ceil(TILE.cols) }
    }

    /// The place of the tile that holds a cell.
    #[inline]
    pub(in crate::life::engine) fn place_of(cell: Cell) -> Cell {
        Cell {
            row: cell.row.div_euclid(TILE.rows.into()),
            col: cell.col.div_euclid(TILE.cols.into()),
        }
    }

    fn area_of(place: Cell) -> Window {
        let corner =
            Cell { row: place.row * i64::from(TILE.rows), col: place.col * i64::from(TILE.cols) };
        Window::at(corner, TILE)
    }

    pub(super) fn count(&self) -> usize {
        self.index.len()
    }

    /// The tiles that exist. One that has been freed no longer links to itself.
    pub(super) fn ids(&self) -> Vec<u32> {
        (1..self.links.len() as u32)
            .filter(|&id| self.links[id as usize].around[ITSELF] == id)
            .collect()
    }

    /// The present word that holds a strip, in a tile that is made if need be.
    pub(super) fn word(&mut self, strip: Strip) -> Result<&mut u64> {
        let id = self.tile_at(Tiling::place_of(strip.start()))?;
        let word = self.words[strip.row as usize % ROWS];
        Ok(&mut self.bitmaps[self.parity][id as usize].0[word])
    }

    /// Makes the tile on one side of another, unless that is off the board.
    pub(super) fn extend(&mut self, id: u32, side: usize) -> Result<()> {
        self.beside(self.places[id as usize], side)
            .map_or(Ok(()), |place| self.tile_at(place).map(drop))
    }

    fn beside(&self, place: Cell, side: usize) -> Option<Cell> {
        let offset = Cell { row: side as i64 / 3 - 1, col: side as i64 % 3 - 1 };
        self.coarse.stand_in(place.plus(offset))
    }

    #[inline]
    fn tile_at(&mut self, place: Cell) -> Result<u32> {
        self.index.get(&place).copied().map_or_else(|| self.add(place), Ok)
    }

    fn add(&mut self, place: Cell) -> Result<u32> {
        let area = Tiling::area_of(place);
        ensure!(Window::PLANE.encloses(area), Limit, "the pattern reaches {PAST_THE_PLANE}");
        let bytes = (self.count() as u64 + 1) * TILE_BYTES;
        if bytes > self.memory {
            return Err(OutOfMemory::Tiles(self.memory).into());
        }
        self.headroom.check(bytes)?;
        let id = self.free.pop().unwrap_or_else(|| {
            self.places.push(place);
            self.links.push(Links::NONE);
            self.shares.push(TileShare::default());
            self.bitmaps.iter_mut().for_each(|bitmaps| bitmaps.push(Bitmap::EMPTY));
            self.links.len() as u32 - 1
        });
        self.index.insert(place, id);
        let board = self.surface.size().map(Window::of);
        let part = board.and_then(|board| area.overlap(board)).filter(|&part| part != area);
        let clip =
            part.and_then(|part| Some(((part.rows() as u8).try_into().ok()?, part.cols() as u8)));
        // The fingerprint's blocks are 2^6 cells a side.
        let block = Cell { row: area.top >> 6, col: area.left >> 6 };
        self.places[id as usize] = place;
        self.links[id as usize] = Links { clip, ..Links::NONE };
        self.shares[id as usize] = TileShare::new(Fingerprint::block_key(block), area.top);
        for side in 0..SIDES {
            if let Some(&other) = self.beside(place, side).and_then(|place| self.index.get(&place))
            {
                self.links[id as usize].join(side, other);
                self.links[other as usize].join(opposite(side), id);
            }
        }
        Ok(id)
    }

    /// Frees a tile that is empty in both of its rounds.
    pub(super) fn free_if_empty(&mut self, id: u32) {
        if self.bitmaps.iter().all(|bitmaps| bitmaps[id as usize] == Bitmap::EMPTY) {
            for (side, other) in self.links[id as usize].around.into_iter().enumerate() {
                self.links[other as usize].join(opposite(side), NOWHERE);
            }
            self.index.remove(&self.places[id as usize]);
            self.free.push(id);
        }
    }

    /// The places and ids of the tiles that reach into a window, in reading order.
    fn within(&self, window: Window) -> Vec<(Cell, u32)> {
        let first = Tiling::place_of(window.corner());
        let last = Tiling::place_of(Cell { row: window.bottom - 1, col: window.right - 1 });
        let (rows, cols) = (first.row..=last.row, first.col..=last.col);
        let places =
            (last.row.abs_diff(first.row) + 1).saturating_mul(last.col.abs_diff(first.col) + 1);
        // Either each place is looked up or each tile is tested, whichever are fewer.
        if places < self.count() as u64 {
            let all = rows.flat_map(|row| cols.clone().map(move |col| Cell { row, col }));
            return all.filter_map(|place| Some((place, *self.index.get(&place)?))).collect();
        }
        let all = self.index.iter().map(|(&place, &id)| (place, id));
        let mut seen: Vec<(Cell, u32)> = all
            .filter(|(place, _)| rows.contains(&place.row) && cols.contains(&place.col))
            .collect();
        seen.sort_unstable();
        seen
    }
}

impl Cells for Tiling {
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()> {
        for tiles in self.within(window).chunk_by(|a, b| a.0.row == b.0.row) {
            let Window { top, bottom, .. } = Tiling::area_of(tiles[0].0);
            for row in top.max(window.top)..bottom.min(window.bottom) {
                let word = self.words[row as usize % ROWS];
                for &(place, id) in tiles {
                    let bits = self.bitmaps[self.parity][id as usize].0[word];
                    if bits != 0 {
                        Strip { row, col: place.col * 64, bits }.offer(window, visit)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn population(&self) -> Result<u128> {
        let count = |bitmap: &Bitmap| bitmap.0.iter().map(|word| word.count_ones()).sum::<u32>();
        Ok(self.bitmaps[self.parity]
            .iter()
            .map(|bitmap| u64::from(count(bitmap)))
            .sum::<u64>()
            .into())
    }
}
