//! The engine for the plane and for sparse boards, whose cost follows the activity.
//!
//! Each 64x64 tile keeps its last two rounds. If it and the edges around it are as they were two
//! rounds ago, its next round is its last one again, so it sleeps. Still lifes and blinkers are free.

use anyhow::Result;

use super::Engine;
use super::block::Block;
use super::fingerprint::KEY_DIGITS;
use super::kernel::{Circuit, Job, Kernel};
use super::tally::{Count, Counter, Tally};
use super::tiling::{NOWHERE, Tiling};
use super::vector::{Cpu, Vector};
use crate::life::cells::{Cells, Store, Strip, set_bits};
use crate::life::geometry::{Cell, Surface, Window};

/// Tiles stepped between two looks at whether this is still the best engine.
const SLICE: usize = 8192;

pub(super) struct Tiles {
    kernel: Kernel,
    tiling: Tiling,
    round: u64,
    /// The tiles to step next.
    awake: Vec<u32>,
    /// For this many rounds every tile is stepped, since its past is unknown or was not counted.
    restless: u8,
    /// Whether `totals` and each tile's part of them are being kept up.
    is_counting: bool,
    totals: [Count; 2],
    /// Empty tiles are freed when there are this many tiles in all.
    next_sweep: usize,
}

impl Tiles {
    pub(super) fn new(
        cells: &dyn Cells,
        surface: Surface,
        kernel: Kernel,
        memory: u64,
    ) -> Result<Tiles> {
        let mut tiling = Tiling::new(surface, memory);
        cells.strips(Window::PLANE, &mut |strip| {
            tiling.word(strip).map(|word| *word = strip.bits)
        })?;
        let totals = Default::default();
        Ok(Tiles {
            kernel,
            tiling,
            round: 0,
            awake: Vec::new(),
            restless: 2,
            is_counting: false,
            totals,
            next_sweep: 0,
        })
    }

    /// Has the tile stepped in the next round, with the neighbours that `rim` touches.
    #[inline(always)]
    fn wake(&mut self, id: u32, rim: Rim) -> Result<()> {
        let sides = |bits: u64| bits & 1 | u64::from(bits != 0) << 1 | bits >> 63 << 2;
        for side in set_bits(sides(rim.top) | sides(rim.any) << 3 | sides(rim.bottom) << 6) {
            let mut other = self.tiling.tiles[id as usize].around[side as usize];
            if other == NOWHERE {
                other = self.tiling.extend(id, side as usize)?;
            }
            let alarm = &mut self.tiling.tiles[other as usize].alarm;
            if other != NOWHERE && *alarm != self.round + 1 {
                *alarm = self.round + 1;
                self.awake.push(other);
            }
        }
        Ok(())
    }

    fn prepare_round(&mut self) -> Result<()> {
        if self.restless > 0 {
            self.restless -= 1;
            for id in self.tiling.ids() {
                let rows = &self.tiling.blocks[self.tiling.phase][id as usize].0;
                // The middle bit wakes the tile itself even if it is empty.
                self.wake(
                    id,
                    Rim {
                        top: rows[0],
                        any: rows.iter().fold(2, |any, row| any | row),
                        bottom: rows[63],
                    },
                )?;
            }
        } else if self.tiling.count() >= self.next_sweep {
            for id in self.tiling.ids() {
                // An empty tile adds nothing to the totals, so they stand.
                if self.tiling.tiles[id as usize].alarm != self.round + 1 {
                    self.tiling.free_if_empty(id);
                }
            }
            self.next_sweep = self.tiling.count() * 3 / 2 + 64;
        }
        Ok(())
    }

    #[inline(always)]
    fn step<C: Cpu>(&mut self, cpu: C, circuit: &impl Circuit<C::Vector>, id: u32) -> Rim {
        let (phase, tile) = (self.tiling.phase, &mut self.tiling.tiles[id as usize]);
        let [even, odd] = &mut self.tiling.blocks;
        let (now, past) = if phase == 0 { (&*even, odd) } else { (&*odd, even) };
        let at = |side: usize| &now[tile.around[side] as usize];
        let mut next = Block::next(
            cpu,
            circuit,
            [[at(0), at(1), at(2)], [at(3), at(4), at(5)], [at(6), at(7), at(8)]],
        );
        if let Some((rows, cols)) = tile.clip {
            for (row, word) in next.0.iter_mut().enumerate() {
                *word &= if row < rows { cols } else { 0 };
            }
        }
        let past = &mut past[id as usize];
        let (top, bottom, mut any) = (next.0[0] ^ past.0[0], next.0[63] ^ past.0[63], cpu.splat(0));
        for row in (0..64).step_by(C::Vector::LANES) {
            let cells = cpu.load(&next.0[row..]);
            any = any.or(cells.xor(cpu.load(&past.0[row..])));
            cells.store(&mut past.0[row..]);
        }
        if self.is_counting {
            let mut counter = Counter::new(cpu);
            for row in (0..64).step_by(C::Vector::LANES) {
                counter.count(
                    cpu.load(&now[id as usize].0[row..]),
                    cpu.load(&past.0[row..]),
                    [
                        cpu.load(&KEY_DIGITS[0][row..]),
                        cpu.load(&KEY_DIGITS[1][row..]),
                        cpu.load(&KEY_DIGITS[2][row..]),
                        cpu.load(&KEY_DIGITS[3][row..]),
                    ],
                );
            }
            let count = counter.of_block(tile.key);
            // If the tile sleeps next, it changes back by just as much.
            for (phase, new) in [
                (1 - phase, count),
                (phase, Count { changes: count.changes, ..tile.counts[phase] }),
            ] {
                self.totals[phase].replace(std::mem::replace(&mut tile.counts[phase], new), new);
            }
        }
        Rim { top, any: any.words().into_iter().fold(0, |any, word| any | word), bottom }
    }

    fn play(&mut self, most: u64, tallies: Option<&mut Vec<Tally>>) -> Result<u64> {
        if tallies.is_some() && !self.is_counting {
            self.restless = 2;
            self.totals = Default::default();
            self.tiling.tiles.iter_mut().for_each(|tile| tile.counts = Default::default());
        }
        self.is_counting = tallies.is_some();
        self.kernel.run(Slice { tiles: self, most, tallies })
    }
}

/// Columns of a tile: in its top row, in any row, and in its bottom row.
#[derive(Clone, Copy)]
struct Rim {
    top: u64,
    any: u64,
    bottom: u64,
}

struct Slice<'a> {
    tiles: &'a mut Tiles,
    most: u64,
    tallies: Option<&'a mut Vec<Tally>>,
}

impl Job for Slice<'_> {
    type Output = Result<u64>;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C, circuit: impl Circuit<C::Vector>) -> Result<u64> {
        let Slice { tiles, most, mut tallies } = self;
        let (mut rounds, mut work) = (0, 0);
        let (mut stepped, mut rims) = (Vec::new(), Vec::new());
        while rounds < most && work < SLICE {
            tiles.prepare_round()?;
            std::mem::swap(&mut stepped, &mut tiles.awake);
            // Waking is full of branches, so it is kept out of the way of the arithmetic.
            for &id in &stepped {
                rims.push(tiles.step(cpu, &circuit, id));
            }
            tiles.round += 1;
            tiles.tiling.phase ^= 1;
            (rounds, work) = (rounds + 1, work + stepped.len() + 8);
            for (id, rim) in stepped.drain(..).zip(rims.drain(..)) {
                tiles.wake(id, rim)?;
            }
            if let Some(tallies) = &mut tallies {
                tallies.push(tiles.totals[tiles.tiling.phase].into());
            }
        }
        Ok(rounds)
    }
}

impl Engine for Tiles {
    fn cells(&self) -> &dyn Cells {
        &self.tiling
    }

    fn snapshot(&self) -> Result<Store> {
        Store::listed(&self.tiling)
    }

    fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        let strip = Strip::of(cell);
        let word = self.tiling.word(strip)?;
        let changes = (*word & strip.bits != 0) != is_alive;
        *word ^= if changes { strip.bits } else { 0 };
        self.restless = 2;
        Ok(changes)
    }

    fn advance(&mut self, most: u64) -> Result<u64> {
        self.play(most, None)
    }

    fn advance_counting(&mut self, most: u64) -> Result<Vec<Tally>> {
        let mut tallies = Vec::new();
        self.play(most, Some(&mut tallies))?;
        Ok(tallies)
    }

    fn load(&self) -> Option<super::Load> {
        let tiles = self.tiling.count() as u64;
        Some(super::Load {
            awake: if self.round == 0 { tiles } else { self.awake.len() as u64 },
            tiles,
        })
    }
}
