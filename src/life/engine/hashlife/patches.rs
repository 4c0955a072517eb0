//! One more level of HashLife, for rules whose circuit is large.
//!
//! A square of 64x64 cells is cut into overlapping patches of 32x32. The middle 16x16 of each is
//! worked out once, for up to eight rounds. Most patches of a new square have been seen before, so
//! this saves most of the playing. Conway's circuit is quicker than the lookups would be.

use super::leaves::Slab;
use crate::life::engine::cells::{Leaf, Pool};
use crate::life::engine::kernel::Circuit;
use crate::life::engine::vector::Cpu;

/// Room for about 90,000 patches. Few patterns have more that keep coming back.
const MOST_MEMORY: u64 = 16 << 20;

/// The middle of a patch, a row in each number.
type Middle = [u16; 16];

/// The patches that have been played for one number of rounds.
struct Known {
    patches: Pool<Leaf>,
    /// The future of each patch, by the patch's number.
    futures: Vec<Middle>,
}

pub(super) struct Patches {
    /// Past so many bytes, all are forgotten.
    memory: u64,
    /// The patches that have been played for 1, 2, 4 and 8 rounds.
    known: [Option<Known>; 4],
    /// What is about to be looked up, and the numbers that it has.
    wanted: Vec<Leaf>,
    numbers: Vec<u32>,
}

impl Patches {
    pub(super) fn new(memory: u64) -> Patches {
        Patches {
            memory: memory.min(MOST_MEMORY),
            known: Default::default(),
            wanted: Vec::new(),
            numbers: Vec::new(),
        }
    }

    pub(super) fn forget(&mut self) {
        self.known = Default::default();
    }

    fn bytes(&self) -> u64 {
        let bytes = |known: &Known| known.patches.bytes() + size_of_val(&known.futures[..]);
        self.known.iter().flatten().map(bytes).sum::<usize>() as u64
    }

    /// Appends the middles of some squares after 1, 2, 4, 8 or 16 rounds.
    /// Returns how many patches were new.
    #[inline(always)]
    pub(super) fn play<C: Cpu>(
        &mut self,
        cpu: C,
        circuit: &impl Circuit<C::Vector>,
        squares: &[[u64; 64]],
        rounds: u32,
        middles: &mut Vec<Leaf>,
    ) -> usize {
        if self.bytes() > self.memory {
            self.forget();
        }
        let Patches { known, wanted, numbers, .. } = self;
        let known = known[rounds.min(8).ilog2() as usize].get_or_insert_with(Known::new);
        let known_before = known.futures.len();
        wanted.clear();
        // Nine patches give the middle 48x48 cells, and four patches of those the middle 32x32.
        if rounds > 8 {
            for rows in squares {
                cut(rows, [0, 16, 32], wanted);
            }
            known.look_up(cpu, circuit, wanted, 8, numbers);
            wanted.clear();
            for nine in numbers.as_chunks::<9>().0 {
                for at in [0, 1, 3, 4] {
                    wanted.push(known.join([nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]));
                }
            }
        } else {
            for rows in squares {
                cut(rows, [8, 24], wanted);
            }
        }
        known.look_up(cpu, circuit, wanted, rounds.min(8), numbers);
        for &four in numbers.as_chunks().0 {
            middles.push(known.join(four));
        }
        known.futures.len() - known_before
    }
}

/// Appends the patches that begin at these rows and columns, in reading order.
#[inline(always)]
fn cut<const N: usize>(rows: &[u64; 64], starts: [usize; N], patches: &mut Vec<Leaf>) {
    let mut slices = [[0; 64]; N];
    for across in 0..N {
        for row in 0..64 {
            slices[across][row] = (rows[row] >> starts[across]) as u32;
        }
    }
    for top in starts {
        for slice in &slices {
            patches.push(*slice[top..].first_chunk().expect("a patch lies within its square"));
        }
    }
}

impl Known {
    fn new() -> Known {
        Known { patches: Pool::new(), futures: vec![[0; 16]] }
    }

    /// The futures of four patches, put together in reading order.
    #[inline(always)]
    fn join(&self, [nw, ne, sw, se]: [u32; 4]) -> Leaf {
        let mut rows = [0; 32];
        for (top, west, east) in [(0, nw, ne), (16, sw, se)] {
            let (west, east) = (self.futures[west as usize], self.futures[east as usize]);
            for row in 0..16 {
                rows[top + row] = u32::from(west[row]) | u32::from(east[row]) << 16;
            }
        }
        rows
    }

    /// Finds the numbers of some patches, and works out the futures of the new ones.
    #[inline(always)]
    fn look_up<C: Cpu>(
        &mut self,
        cpu: C,
        circuit: &impl Circuit<C::Vector>,
        patches: &[Leaf],
        rounds: u32,
        numbers: &mut Vec<u32>,
    ) {
        numbers.clear();
        self.patches.look_up(patches, numbers, |number| number);
        // New patches have the highest numbers. They are played two at a time, side by side.
        for pair in self.patches.nodes[self.futures.len()..].chunks(2) {
            let (west, east) = (&pair[0], &pair[pair.len() - 1]);
            let mut rows = [0; 32];
            for row in 0..32 {
                rows[row] = u64::from(west[row]) | u64::from(east[row]) << 32;
            }
            Slab::<32>::play(cpu, circuit, &mut rows, rounds);
            for side in 0..pair.len() {
                let mut future = [0; 16];
                for row in 0..16 {
                    future[row] = (rows[8 + row] >> (32 * side + 8)) as u16;
                }
                self.futures.push(future);
            }
        }
    }
}
