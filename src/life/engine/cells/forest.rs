//! The nodes of quadtrees, each stored once however often it occurs.

use super::pool::{Pool, PoolNode};
use crate::support::hash::scramble;

/// A leaf is 2^5 cells a side: four make one 64x64 block for the vector kernel.
pub(crate) const LEAF_LEVEL: u8 = 5;

/// One word a row, with the leftmost cell in the lowest bit.
pub(crate) type Leaf = [u32; 32];

/// A leaf or a branch in a [`Forest`]. Equal ids mean equal cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// No creatures, at any level.
    pub(crate) const EMPTY: Id = Id(0);
    /// This bit is set in the id of a leaf. The others are the node's number in its pool.
    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    fn of_leaf(number: u32) -> Id {
        Id(if number == 0 { 0 } else { number | Id::LEAF })
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0 & !Id::LEAF) as usize
    }

    pub(crate) fn is_leaf(self) -> bool {
        self.0 & Id::LEAF != 0
    }
}

#[derive(Clone, Copy)]
struct Branch {
    /// North-west, north-east, south-west, south-east.
    children: [Id; 4],
    /// The middle of this branch after `2^log2_rounds` rounds, if HashLife has worked it out.
    future: Id,
    /// It is 0 while no future is known.
    log2_rounds_plus_one: u8,
    /// HashLife sets this for a moment, to drop the duplicates from a list.
    is_marked: bool,
}

/// Whether garbage collection counts the future of a node that stays as needed too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Futures {
    Keep,
    Drop,
}

#[derive(Clone)]
pub(crate) struct Forest {
    branches: Pool<Branch>,
    leaves: Pool<Leaf>,
}

impl Forest {
    pub(crate) fn new() -> Forest {
        Forest { branches: Pool::new(), leaves: Pool::new() }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> u64 {
        (self.branches.bytes() + self.leaves.bytes()) as u64
    }

    pub(crate) fn leaf_count(&self) -> u64 {
        self.leaves.nodes.len() as u64
    }

    #[inline(always)]
    pub(crate) fn children(&self, branch: Id) -> [Id; 4] {
        self.branches.nodes[branch.index()].children
    }

    #[inline(always)]
    pub(crate) fn rows(&self, leaf: Id) -> &Leaf {
        &self.leaves.nodes[leaf.index()]
    }

    /// Starts to bring nodes of this level into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, nodes: &[Id], level: u8) {
        if level == LEAF_LEVEL {
            nodes.iter().for_each(|node| self.leaves.prefetch(node.index() as u32));
        } else {
            nodes.iter().for_each(|node| self.branches.prefetch(node.0));
        }
    }

    #[inline(always)]
    pub(crate) fn future(&self, branch: Id, log2_rounds: u8) -> Option<Id> {
        let known = &self.branches.nodes[branch.index()];
        let is_noted = known.log2_rounds_plus_one == log2_rounds + 1;
        // Empty space stays empty. Unlike `||`, the `|` takes no branch.
        (is_noted | (branch == Id::EMPTY)).then_some(known.future)
    }

    #[inline(always)]
    pub(crate) fn note_future(&mut self, branch: Id, log2_rounds: u8, future: Id) {
        let known = &mut self.branches.nodes[branch.index()];
        known.future = future;
        known.log2_rounds_plus_one = log2_rounds + 1;
    }

    /// Sets or clears a branch's mark, and returns the old one.
    #[inline(always)]
    pub(crate) fn mark(&mut self, branch: Id, is_marked: bool) -> bool {
        std::mem::replace(&mut self.branches.nodes[branch.index()].is_marked, is_marked)
    }

    #[inline]
    pub(crate) fn branch(&mut self, children: [Id; 4]) -> Id {
        Id(self.branches.number(&children))
    }

    #[inline]
    pub(crate) fn leaf(&mut self, rows: &Leaf) -> Id {
        Id::of_leaf(self.leaves.number(rows))
    }

    /// Appends the ids of many branches, much faster than one at a time.
    pub(crate) fn look_up_branches(&mut self, branches: &[[Id; 4]], ids: &mut Vec<Id>) {
        self.branches.look_up(branches, ids, Id);
    }

    /// Appends the ids of many leaves.
    pub(crate) fn look_up_leaves(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) {
        self.leaves.look_up(leaves, ids, Id::of_leaf);
    }

    /// Drops every node that `root` does not need, and returns its new id.
    pub(crate) fn collect(&mut self, root: Id, futures: Futures) -> Id {
        let marks = self.needed_by(root, futures);
        // A node's new number is the count of the nodes before it that stay.
        let places = marks.each_ref().map(|marks| {
            let place = |count: &mut u32, &is_kept: &bool| {
                let before = *count;
                *count += u32::from(is_kept);
                Some(before)
            };
            marks.iter().scan(0, place).collect::<Vec<u32>>()
        });
        let rename = |id: Id| {
            let kind = usize::from(id.is_leaf());
            marks[kind][id.index()].then(|| Id(places[kind][id.index()] | id.0 & Id::LEAF))
        };
        let mut branch_marks = marks[0].iter();
        let mut leaf_marks = marks[1].iter();
        self.branches.nodes.retain(|_| branch_marks.next() == Some(&true));
        self.leaves.nodes.retain(|_| leaf_marks.next() == Some(&true));
        self.branches.nodes.shrink_to_fit();
        self.leaves.nodes.shrink_to_fit();
        for branch in &mut self.branches.nodes[1..] {
            branch.children =
                branch.children.map(|child| rename(child).expect("children are marked"));
            match rename(branch.future) {
                Some(future) => branch.future = future,
                None => {
                    branch.future = Id::EMPTY;
                    branch.log2_rounds_plus_one = 0;
                }
            }
        }
        self.branches.reindex();
        self.leaves.reindex();
        rename(root).expect("the root is marked")
    }

    /// A flag for each branch, and one for each leaf, that tells whether `root` needs it.
    fn needed_by(&self, root: Id, futures: Futures) -> [Vec<bool>; 2] {
        let mut marks =
            [vec![false; self.branches.nodes.len()], vec![false; self.leaves.nodes.len()]];
        // The empty branch and the empty leaf always stay.
        marks[0][0] = true;
        marks[1][0] = true;
        let mut unseen = vec![root];
        while let Some(id) = unseen.pop() {
            let kind = usize::from(id.is_leaf());
            let was_marked = std::mem::replace(&mut marks[kind][id.index()], true);
            if !was_marked && !id.is_leaf() {
                let branch = self.branches.nodes[id.index()];
                let future = (futures == Futures::Keep).then_some(branch.future);
                unseen.extend(branch.children.into_iter().chain(future));
            }
        }
        marks
    }
}

impl PoolNode for Branch {
    type Content = [Id; 4];
    const EMPTY: Branch = Branch {
        children: [Id::EMPTY; 4],
        future: Id::EMPTY,
        log2_rounds_plus_one: 0,
        is_marked: false,
    };

    #[inline(always)]
    fn new(&children: &[Id; 4]) -> Branch {
        Branch { children, ..Branch::EMPTY }
    }

    #[inline(always)]
    fn content(&self) -> &[Id; 4] {
        &self.children
    }

    #[inline(always)]
    fn holds(&self, children: &[Id; 4]) -> bool {
        (0..4).fold(0, |differences, at| differences | self.children[at].0 ^ children[at].0) == 0
    }

    #[inline(always)]
    fn hash(children: &[Id; 4]) -> u64 {
        let pair = |at: usize| u64::from(children[at].0) | u64::from(children[at + 1].0) << 32;
        scramble(scramble(pair(0)) ^ pair(2))
    }
}

impl PoolNode for Leaf {
    type Content = Leaf;
    const EMPTY: Leaf = [0; 32];

    #[inline(always)]
    fn new(rows: &Leaf) -> Leaf {
        *rows
    }

    #[inline(always)]
    fn content(&self) -> &Leaf {
        self
    }

    #[inline(always)]
    fn holds(&self, rows: &Leaf) -> bool {
        (0..32).fold(0, |differences, at| differences | self[at] ^ rows[at]) == 0
    }

    /// A sum of products of keyed pairs of words, so that the products need not wait for each other.
    #[inline(always)]
    fn hash(rows: &Leaf) -> u64 {
        let mut hash: u64 = 0;
        for (index, four) in (0..).zip(rows.as_chunks::<4>().0) {
            let word = |half: usize| {
                (u64::from(four[2 * half]) | u64::from(four[2 * half + 1]) << 32)
                    ^ scramble(2 * index + half as u64)
            };
            let product = u128::from(word(0)) * u128::from(word(1));
            hash = hash.wrapping_add(product as u64 ^ (product >> 64) as u64);
        }
        scramble(hash)
    }
}
