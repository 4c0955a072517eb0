//! The nodes of quadtrees, each stored once however often it occurs.

use super::pool::{Node, Pool};
use crate::hash::scramble;

/// A leaf is 2^5 cells a side: four make one 64x64 block for the vector kernel.
pub(in crate::life) const LEAF_LEVEL: u8 = 5;

/// One word a row, with the leftmost cell in the lowest bit.
pub(in crate::life) type Leaf = [u32; 32];

/// A leaf or a branch in a [`Forest`]. Equal ids mean equal cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::life) struct Id(u32);

impl Id {
    /// No creatures, at any level.
    pub(in crate::life) const EMPTY: Id = Id(0);
    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    fn of_leaf(number: u32) -> Id {
        Id(if number == 0 { 0 } else { number | Id::LEAF })
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0 & !Id::LEAF) as usize
    }

    pub(in crate::life) fn is_leaf(self) -> bool {
        self.0 & Id::LEAF != 0
    }
}

#[derive(Clone, Copy)]
struct Branch {
    /// North-west, north-east, south-west, south-east.
    children: [Id; 4],
    /// HashLife's note: the middle of this branch after `2^(pace - 1)` rounds, if `pace > 0`.
    future: Id,
    pace: u8,
    /// Set for a moment, to pick the different ones out of a list.
    is_marked: bool,
}

#[derive(Clone)]
pub(in crate::life) struct Forest {
    branches: Pool<Branch>,
    leaves: Pool<Leaf>,
}

impl Forest {
    pub(in crate::life) fn new() -> Forest {
        Forest { branches: Pool::new(), leaves: Pool::new() }
    }

    #[inline]
    pub(in crate::life) fn bytes(&self) -> u64 {
        (self.branches.bytes() + self.leaves.bytes()) as u64
    }

    pub(in crate::life) fn leaf_count(&self) -> u64 {
        self.leaves.nodes.len() as u64
    }

    #[inline(always)]
    pub(in crate::life) fn children(&self, branch: Id) -> [Id; 4] {
        self.branches.nodes[branch.index()].children
    }

    #[inline(always)]
    pub(in crate::life) fn rows(&self, leaf: Id) -> &Leaf {
        &self.leaves.nodes[leaf.index()]
    }

    /// Starts to bring nodes of this level into the cache.
    #[inline(always)]
    pub(in crate::life) fn prefetch(&self, nodes: &[Id], level: u8) {
        if level == LEAF_LEVEL {
            nodes.iter().for_each(|node| self.leaves.prefetch(node.index() as u32));
        } else {
            nodes.iter().for_each(|node| self.branches.prefetch(node.0));
        }
    }

    #[inline(always)]
    pub(in crate::life) fn future(&self, branch: Id, pace: u8) -> Option<Id> {
        let known = &self.branches.nodes[branch.index()];
        ((known.pace == pace + 1) | (branch == Id::EMPTY)).then_some(known.future)
    }

    #[inline(always)]
    pub(in crate::life) fn note_future(&mut self, branch: Id, pace: u8, future: Id) {
        let known = &mut self.branches.nodes[branch.index()];
        (known.future, known.pace) = (future, pace + 1);
    }

    /// Sets or clears a branch's mark, and returns the old one.
    #[inline(always)]
    pub(in crate::life) fn mark(&mut self, branch: Id, is_marked: bool) -> bool {
        std::mem::replace(&mut self.branches.nodes[branch.index()].is_marked, is_marked)
    }

    #[inline]
    pub(in crate::life) fn branch(&mut self, children: [Id; 4]) -> Id {
        Id(self.branches.number(&children))
    }

    #[inline]
    pub(in crate::life) fn leaf(&mut self, rows: &Leaf) -> Id {
        Id::of_leaf(self.leaves.number(rows))
    }

    /// Appends the ids of many branches, much faster than one at a time.
    pub(in crate::life) fn look_up_branches(&mut self, branches: &[[Id; 4]], ids: &mut Vec<Id>) {
        self.branches.look_up(branches, ids, Id);
    }

    /// Appends the ids of many leaves.
    pub(in crate::life) fn look_up_leaves(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) {
        self.leaves.look_up(leaves, ids, Id::of_leaf);
    }

    /// Drops every node that `root` does not need, and returns its new id. With `keep_futures`,
    /// the futures of the nodes that stay count as needed.
    pub(in crate::life) fn collect(&mut self, root: Id, keep_futures: bool) -> Id {
        let mut marks =
            [vec![false; self.branches.nodes.len()], vec![false; self.leaves.nodes.len()]];
        (marks[0][0], marks[1][0]) = (true, true);
        let mut unseen = vec![root];
        while let Some(id) = unseen.pop() {
            if !std::mem::replace(&mut marks[usize::from(id.is_leaf())][id.index()], true)
                && !id.is_leaf()
            {
                let branch = self.branches.nodes[id.index()];
                unseen.extend(
                    branch.children.into_iter().chain(keep_futures.then_some(branch.future)),
                );
            }
        }
        let places = marks.each_ref().map(|marks| {
            let place = |count: &mut u32, &is_kept: &bool| {
                Some(std::mem::replace(count, *count + u32::from(is_kept)))
            };
            marks.iter().scan(0, place).collect::<Vec<u32>>()
        });
        let rename = |id: Id| {
            let kind = usize::from(id.is_leaf());
            marks[kind][id.index()].then(|| Id(places[kind][id.index()] | id.0 & Id::LEAF))
        };
        let (mut branch_marks, mut leaf_marks) = (marks[0].iter(), marks[1].iter());
        self.branches.nodes.retain(|_| branch_marks.next() == Some(&true));
        self.leaves.nodes.retain(|_| leaf_marks.next() == Some(&true));
        self.branches.nodes.shrink_to_fit();
        self.leaves.nodes.shrink_to_fit();
        for branch in &mut self.branches.nodes[1..] {
            branch.children =
                branch.children.map(|child| rename(child).expect("children are marked"));
            (branch.future, branch.pace) =
                rename(branch.future).map_or((Id::EMPTY, 0), |future| (future, branch.pace));
        }
        self.branches.reindex();
        self.leaves.reindex();
        rename(root).expect("the root is marked")
    }
}

impl Node for Branch {
    type Content = [Id; 4];
    const EMPTY: Branch =
        Branch { children: [Id::EMPTY; 4], future: Id::EMPTY, pace: 0, is_marked: false };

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

impl Node for Leaf {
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
