//! The nodes of quadtrees, each stored once however often it occurs.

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
}

#[derive(Clone)]
pub(in crate::life) struct Forest {
    branches: Vec<Branch>,
    leaves: Vec<Leaf>,
    /// Open addressing. A slot is 32 bits of hash above an id, so that neither a miss nor growth
    /// has to touch a node; 0 is free.
    slots: Vec<u64>,
}

impl Forest {
    pub(in crate::life) fn new() -> Forest {
        let empty = Branch { children: [Id::EMPTY; 4], future: Id::EMPTY, pace: 0 };
        Forest { branches: vec![empty], leaves: vec![[0; 32]], slots: vec![0; 1024] }
    }

    /// The memory in use, counting the table at the size that it may have while it grows.
    #[inline]
    pub(in crate::life) fn bytes(&self) -> u64 {
        const SLOTS: usize = 6 * size_of::<u64>();
        (self.branches.len() * (size_of::<Branch>() + SLOTS)
            + self.leaves.len() * (size_of::<Leaf>() + SLOTS)) as u64
    }

    #[inline(always)]
    pub(in crate::life) fn children(&self, branch: Id) -> [Id; 4] {
        self.branches[branch.index()].children
    }

    #[inline(always)]
    pub(in crate::life) fn rows(&self, leaf: Id) -> &Leaf {
        &self.leaves[leaf.index()]
    }

    #[inline(always)]
    pub(in crate::life) fn future(&self, branch: Id, pace: u8) -> Option<Id> {
        let known = &self.branches[branch.index()];
        (known.pace == pace + 1 || branch == Id::EMPTY).then_some(known.future)
    }

    #[inline(always)]
    pub(in crate::life) fn note_future(&mut self, branch: Id, pace: u8, future: Id) {
        let known = &mut self.branches[branch.index()];
        (known.future, known.pace) = (future, pace + 1);
    }

    #[inline(always)]
    pub(in crate::life) fn branch(&mut self, children: [Id; 4]) -> Id {
        if children.iter().fold(0, |any, child| any | child.0) == 0 {
            return Id::EMPTY;
        }
        let hash = hash_branch(children);
        self.find(hash, |id| !id.is_leaf() && self.children(id) == children).unwrap_or_else(
            |slot| {
                self.branches.push(Branch { children, future: Id::EMPTY, pace: 0 });
                self.enter(slot, hash, Id(self.branches.len() as u32 - 1))
            },
        )
    }

    #[inline]
    pub(in crate::life) fn leaf(&mut self, rows: &Leaf) -> Id {
        if rows.iter().fold(0, |any, row| any | row) == 0 {
            return Id::EMPTY;
        }
        let hash = hash_leaf(rows) as u32;
        self.find(hash, |id| id.is_leaf() && self.rows(id) == rows).unwrap_or_else(|slot| {
            self.leaves.push(*rows);
            self.enter(slot, hash, Id((self.leaves.len() as u32 - 1) | Id::LEAF))
        })
    }

    /// The node that passes `is_it`, or the free slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        loop {
            match self.slots[at] {
                0 => return Err(at),
                slot if (slot >> 32) as u32 == hash && is_it(Id(slot as u32)) => {
                    return Ok(Id(slot as u32));
                }
                _ => at = (at + 1) & mask,
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, slot: usize, hash: u32, id: Id) -> Id {
        self.slots[slot] = u64::from(hash) << 32 | u64::from(id.0);
        if (self.branches.len() + self.leaves.len()) * 2 > self.slots.len() {
            self.rehash(self.slots.len() * 2, Some);
        }
        id
    }

    /// Rebuilds the table, with each node under the id that `rename` gives, if any.
    #[cold]
    fn rehash(&mut self, size: usize, rename: impl Fn(Id) -> Option<Id>) {
        for slot in
            std::mem::replace(&mut self.slots, vec![0; size]).into_iter().filter(|&slot| slot != 0)
        {
            if let (Some(id), Err(free)) =
                (rename(Id(slot as u32)), self.find((slot >> 32) as u32, |_| false))
            {
                self.slots[free] = slot & !u64::from(u32::MAX) | u64::from(id.0);
            }
        }
    }

    /// Drops every node that `root` does not need, and returns its new id. With `keep_futures`,
    /// the futures of the nodes that stay count as needed.
    pub(in crate::life) fn collect(&mut self, root: Id, keep_futures: bool) -> Id {
        let mut marks = [vec![false; self.branches.len()], vec![false; self.leaves.len()]];
        (marks[0][0], marks[1][0]) = (true, true);
        let mut unseen = vec![root];
        while let Some(id) = unseen.pop() {
            if !std::mem::replace(&mut marks[usize::from(id.is_leaf())][id.index()], true)
                && !id.is_leaf()
            {
                let branch = self.branches[id.index()];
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
        self.branches.retain(|_| branch_marks.next() == Some(&true));
        self.leaves.retain(|_| leaf_marks.next() == Some(&true));
        self.branches.shrink_to_fit();
        self.leaves.shrink_to_fit();
        let size = ((self.branches.len() + self.leaves.len()) * 2 + 1024).next_power_of_two();
        // Leaves keep their hashes, but those of branches come from ids, which now change.
        self.rehash(size, |id| rename(id).filter(|id| id.is_leaf()));
        for index in 1..self.branches.len() {
            let old = self.branches[index];
            let children = old.children.map(|child| rename(child).expect("children are marked"));
            let (future, pace) =
                rename(old.future).map_or((Id::EMPTY, 0), |future| (future, old.pace));
            self.branches[index] = Branch { children, future, pace };
            let hash = hash_branch(children);
            if let Err(slot) = self.find(hash, |_| false) {
                self.enter(slot, hash, Id(index as u32));
            }
        }
        rename(root).expect("the root is marked")
    }
}

#[inline(always)]
fn hash_branch(children: [Id; 4]) -> u32 {
    let [a, b, c, d] = children.map(|child| u64::from(child.0));
    scramble(scramble(a << 32 | b) ^ (c << 32 | d)) as u32
}

/// A sum of products of keyed pairs of words, so that the products need not wait for each other.
#[inline(always)]
fn hash_leaf(rows: &Leaf) -> u64 {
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
