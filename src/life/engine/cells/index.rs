//! A hash table that finds a node of a forest by its content. It holds only the nodes' numbers.

use crate::life::engine::vector::prefetch;

/// Six numbers of four bytes and a word of tags fill the 32 bytes of a bucket.
const SLOTS: usize = 6;
/// The table doubles when its buckets hold this many nodes on average.
const FULLEST: usize = 4;
/// The table's bytes for each node just after it has doubled, which is when they are most.
pub(super) const BYTES_A_NODE: usize = 2 * size_of::<Bucket>() / FULLEST;
/// A 1 in the byte of each slot.
const EACH_SLOT: u64 = u64::from_le_bytes([1, 1, 1, 1, 1, 1, 0, 0]);

/// Half a cache line. A node goes in the first bucket with room, from the one that its hash names.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    /// A byte of the hash for each slot, so that few nodes are looked at in vain. A free slot has 0.
    tags: u64,
    nodes: [u32; SLOTS],
}

impl Bucket {
    /// How many slots are in use. They fill up from the lowest.
    #[inline(always)]
    fn taken(&self) -> usize {
        (u64::BITS - self.tags.leading_zeros()).div_ceil(8) as usize
    }

    /// Sets the top bit of each slot's byte that equals this hash's tag.
    /// Rarely it sets that of a later slot too, so a match must be checked.
    #[inline(always)]
    fn matches(&self, hash: u64) -> u64 {
        // An equal byte becomes 0, and only 0 gets a new top bit when 1 is taken from it.
        let differences = self.tags ^ (tag(hash) * EACH_SLOT);
        let top_bits = EACH_SLOT << 7;
        differences.wrapping_sub(EACH_SLOT) & !differences & top_bits
    }
}

/// The hash's top byte, but never the 0 of a free slot.
#[inline(always)]
fn tag(hash: u64) -> u64 {
    (hash >> 56).max(1)
}

/// Node 0 is never entered, and stands for none.
#[derive(Clone)]
pub(super) struct Index {
    buckets: Vec<Bucket>,
}

impl Index {
    pub(super) fn new() -> Index {
        Index { buckets: vec![Bucket::default(); 16] }
    }

    /// Starts afresh with the nodes from 1 to below `count`.
    #[cold]
    pub(super) fn rebuild(&mut self, count: usize, hash_of: impl Fn(usize) -> u64) {
        /// The buckets of this many nodes are fetched together.
        const BATCH: usize = 64;
        // The old table goes first, so that the two never take memory together.
        self.buckets = Vec::new();
        self.buckets = vec![Bucket::default(); (count / FULLEST + 1).next_power_of_two()];
        let mut hashes = [0; BATCH];
        for first in (1..count).step_by(BATCH) {
            let nodes = first..count.min(first + BATCH);
            for node in nodes.clone() {
                hashes[node - first] = hash_of(node);
                self.prefetch(hashes[node - first]);
            }
            nodes.for_each(|node| self.enter(hashes[node - first], node as u32));
        }
    }

    #[inline(always)]
    pub(super) fn has_room_for(&self, count: usize) -> bool {
        count <= FULLEST * self.buckets.len()
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.buckets.as_ptr().wrapping_add(self.home(hash)));
    }

    /// The node that most likely has this hash, if any has. The code has no branch to mispredict.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        let bucket = &self.buckets[self.home(hash)];
        let slot = bucket.matches(hash).trailing_zeros() as usize / 8;
        std::hint::select_unpredictable(slot < SLOTS, bucket.nodes[slot.min(SLOTS - 1)], 0)
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            let bucket = &self.buckets[at];
            let mut nodes =
                super::set_bits(bucket.matches(hash)).map(|bit| bucket.nodes[bit as usize / 8]);
            let found = nodes.find(|&node| is_it(node));
            if found.is_some() || bucket.taken() < SLOTS {
                return found;
            }
            at = (at + 1) & (self.buckets.len() - 1);
        }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, hash: u64, node: u32) {
        let mut at = self.home(hash);
        while self.buckets[at].taken() == SLOTS {
            at = (at + 1) & (self.buckets.len() - 1);
        }
        let bucket = &mut self.buckets[at];
        let slot = bucket.taken();
        bucket.tags |= tag(hash) << (8 * slot);
        bucket.nodes[slot] = node;
    }
}
