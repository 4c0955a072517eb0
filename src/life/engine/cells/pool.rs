//! The nodes of one kind, leaves or branches, each stored once however often it occurs.

use super::index::{BYTES_A_NODE, Index};
use crate::life::engine::vector::prefetch;

/// This many lookups are made together, so that their waits for memory overlap.
const BATCH: usize = 64;
const CACHE_LINE_BYTES: usize = 64;

pub(crate) trait PoolNode: Copy {
    /// What makes two nodes the same.
    type Content;
    /// No creatures.
    const EMPTY: Self;

    fn new(content: &Self::Content) -> Self;
    fn content(&self) -> &Self::Content;
    fn holds(&self, content: &Self::Content) -> bool;
    fn hash(content: &Self::Content) -> u64;
}

/// Nodes are numbered in the order in which they came. Number 0 is the empty one.
#[derive(Clone)]
pub(crate) struct Pool<N> {
    pub(crate) nodes: Vec<N>,
    index: Index,
}

impl<N: PoolNode> Pool<N> {
    pub(crate) fn new() -> Pool<N> {
        Pool { nodes: vec![N::EMPTY], index: Index::new() }
    }

    /// The memory in use, counting the index at its emptiest.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<N>() + BYTES_A_NODE)
    }

    /// Starts to bring a node into the cache. It may lie across the ends of cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self, number: u32) {
        let first = self.nodes.as_ptr().wrapping_add(number as usize).cast::<u8>();
        for offset in (0..size_of::<N>()).step_by(CACHE_LINE_BYTES) {
            prefetch(first.wrapping_add(offset));
        }
        prefetch(first.wrapping_add(size_of::<N>() - 1));
    }

    /// The number of the node with this content, which is added if it is new.
    #[inline]
    pub(super) fn number(&mut self, content: &N::Content) -> u32 {
        self.find_or_add(content, N::hash(content))
    }

    /// Finds or adds the node for each content, and appends `name` of its number to `names`.
    ///
    /// Each needs a bucket and then a node from memory. Many buckets are asked for at once, and
    /// then their nodes, so that all of them wait about as long as one would.
    #[inline(always)]
    pub(crate) fn look_up<T>(
        &mut self,
        contents: &[N::Content],
        names: &mut Vec<T>,
        name: impl Fn(u32) -> T,
    ) {
        let mut hashes = [0; BATCH];
        let mut guesses = [0; BATCH];
        for batch in contents.chunks(BATCH) {
            for at in 0..batch.len() {
                hashes[at] = N::hash(&batch[at]);
                self.index.prefetch(hashes[at]);
            }
            for at in 0..batch.len() {
                guesses[at] = self.index.guess(hashes[at]);
                self.prefetch(guesses[at]);
            }
            for at in 0..batch.len() {
                let is_right = self.nodes[guesses[at] as usize].holds(&batch[at]);
                let number =
                    if is_right { guesses[at] } else { self.find_or_add(&batch[at], hashes[at]) };
                names.push(name(number));
            }
        }
    }

    #[inline(always)]
    fn find_or_add(&mut self, content: &N::Content, hash: u64) -> u32 {
        if N::EMPTY.holds(content) {
            return 0;
        }
        let is_it = |number: u32| self.nodes[number as usize].holds(content);
        if let Some(number) = self.index.find(hash, is_it) {
            return number;
        }
        let number = self.nodes.len() as u32;
        self.nodes.push(N::new(content));
        if self.index.has_room_for(self.nodes.len()) {
            self.index.enter(hash, number);
        } else {
            self.reindex();
        }
        number
    }

    /// Makes the index anew, as is needed after the nodes have been moved or changed.
    pub(super) fn reindex(&mut self) {
        self.index.rebuild(self.nodes.len(), |number| N::hash(self.nodes[number].content()));
    }
}
