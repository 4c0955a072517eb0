//! Creatures on the plane as a quadtree, which can hold far more than could be listed.

use anyhow::Result;

use super::forest::{Forest, Id, LEAF_LEVEL, Leaf};
use super::{Cells, Strip, Visit};
use crate::Size;
use crate::life::engine::memory::{Headroom, check_room};
use crate::life::rules::geometry::{Cell, PAST_THE_PLANE, Window};
use crate::support::error::ensure;
use crate::support::hash::IntMap;

/// The level whose nodes are as wide as a strip.
const BLOCK_LEVEL: u8 = LEAF_LEVEL + 1;
/// The most nodes that a listing holds at once, over all its levels.
const WIDEST_LISTING: usize = 1 << 24;

/// A fold comes to each branch twice: before its children, and after them.
enum Stage {
    BeforeChildren,
    AfterChildren,
}

/// The nodes of a tree that hold creatures.
pub(crate) struct NodeCounts {
    /// As many as a listing would visit.
    pub(crate) leaves: u128,
    pub(crate) different_leaves: u64,
    pub(crate) different_branches: u64,
}

/// A square of `2^level` cells a side around the origin. As in Golly, its south-east quarter
/// begins at row 1, column 0.
#[derive(Clone)]
pub(crate) struct Quadtree {
    pub(crate) forest: Forest,
    pub(crate) root: Id,
    pub(crate) level: u8,
}

impl Quadtree {
    /// The rows and the columns of a block.
    pub(crate) const BLOCK_SIDE: u64 = 1 << BLOCK_LEVEL;
    /// The least level at which blocks line up with strips.
    const LOWEST: u8 = BLOCK_LEVEL + 1;
    /// The level of [`Window::PLANE`].
    pub(crate) const HIGHEST: u8 = 63;

    /// Takes a root of any level above a leaf's. Fails if creatures lie past the plane's limit.
    pub(crate) fn new(forest: Forest, root: Id, level: u8) -> Result<Quadtree> {
        let mut tree = Quadtree { forest, root, level };
        tree.tighten()?;
        Ok(tree)
    }

    /// The quadtree of any cells, moved by `shift`.
    pub(crate) fn of(cells: &dyn Cells, shift: Cell) -> Result<Quadtree> {
        if let Some(tree) = cells.quadtree().filter(|_| shift == Cell::ORIGIN) {
            check_room(2 * tree.forest.bytes())?;
            return Ok(tree.compacted());
        }
        let mut forest = Forest::new();
        let mut nodes = Vec::new();
        let mut band = IntMap::<i64, Leaf>::default();
        let mut band_row = 0;
        let mut headroom = Headroom::default();
        // A band is one row of leaves. It is closed when the strips have moved below it.
        let mut close_band = |band: &mut IntMap<i64, Leaf>, row: i64| {
            nodes.extend(band.drain().map(|(col, rows)| (Cell { row, col }, forest.leaf(&rows))));
            // Joining the nodes takes a map and a second list of them.
            headroom.check(forest.bytes() + 3 * size_of_val(&*nodes) as u64)
        };
        let mut band_headroom = Headroom::default();
        cells.strips(Window::PLANE, &mut |strip| {
            let start = strip.start().plus(shift);
            // Leaves begin at row 1, and not at row 0.
            let row = start.row - 1;
            if row >> LEAF_LEVEL != band_row {
                close_band(&mut band, band_row)?;
                band_row = row >> LEAF_LEVEL;
            }
            let wide = u128::from(strip.bits) << (start.col & 31);
            // The 64 cells fall into up to three leaves of 32 columns.
            let parts = [wide, wide >> 32, wide >> 64].map(|bits| bits as u32);
            for (col, bits) in (start.col >> LEAF_LEVEL..).zip(parts) {
                if bits != 0 {
                    band.entry(col).or_default()[row as usize & 31] |= bits;
                }
            }
            // A map is at least half full, and the leaves are stored again when the band is closed.
            band_headroom.check((3 * band.len() * size_of::<Leaf>()) as u64)
        })?;
        close_band(&mut band, band_row)?;
        // Nodes are joined until only the four around the origin are left.
        let quarter = |place: Cell| (place.row & 1) as usize * 2 + (place.col & 1) as usize;
        let mut level = LEAF_LEVEL;
        while nodes.iter().any(|(place, _)| !matches!((place.row, place.col), (-1..=0, -1..=0))) {
            let mut parents = IntMap::<Cell, [Id; 4]>::default();
            for (place, id) in nodes {
                let parent = Cell { row: place.row >> 1, col: place.col >> 1 };
                parents.entry(parent).or_default()[quarter(place)] = id;
            }
            nodes = parents
                .into_iter()
                .map(|(place, children)| (place, forest.branch(children)))
                .collect();
            headroom.check(forest.bytes())?;
            level += 1;
        }
        let mut children = [Id::EMPTY; 4];
        nodes.into_iter().for_each(|(place, id)| children[opposite(quarter(place))] = id);
        let root = forest.branch(children);
        Quadtree::new(forest, root, level + 1)
    }

    /// Doubles the side, with the creatures in the middle.
    pub(crate) fn widen(&mut self) {
        let inner = self.forest.children(self.root);
        let outer = [0, 1, 2, 3].map(|quarter: usize| {
            let mut children = [Id::EMPTY; 4];
            children[opposite(quarter)] = inner[quarter];
            self.forest.branch(children)
        });
        self.root = self.forest.branch(outer);
        self.level += 1;
    }

    /// Brings the root to the least level that holds the creatures, so that equal cells have
    /// equal roots.
    pub(crate) fn tighten(&mut self) -> Result<()> {
        while self.level < Quadtree::LOWEST {
            self.widen();
        }
        while self.level > Quadtree::LOWEST {
            let quarters = self.forest.children(self.root).map(|child| self.forest.children(child));
            let is_outer = |(quarter, part): (usize, usize)| {
                part != opposite(quarter) && quarters[quarter][part] != Id::EMPTY
            };
            if (0..16).map(|index| (index / 4, index % 4)).any(is_outer) {
                break;
            }
            let inner = [0, 1, 2, 3].map(|quarter: usize| quarters[quarter][opposite(quarter)]);
            self.root = self.forest.branch(inner);
            self.level -= 1;
        }
        ensure!(self.level <= Quadtree::HIGHEST, Limit, "the pattern reaches {PAST_THE_PLANE}");
        Ok(())
    }

    fn corner(&self) -> Cell {
        let half = 1 << (self.level - 1);
        Cell { row: 1 - half, col: -half }
    }

    /// Works out a value for each distinct node once, from the leaves up. `join` gets the level of
    /// the children.
    pub(crate) fn fold<T: Copy>(
        &self,
        empty: T,
        leaf: &mut dyn FnMut(&Leaf) -> T,
        join: &mut dyn FnMut([T; 4], u8) -> T,
    ) -> T {
        let mut known = IntMap::from_iter([(Id::EMPTY, empty)]);
        let mut path = vec![(self.root, self.level, Stage::BeforeChildren)];
        while let Some((id, level, stage)) = path.pop() {
            if let Stage::AfterChildren = stage {
                let values = self.forest.children(id).map(|child| known[&child]);
                known.insert(id, join(values, level - 1));
            } else if id.is_leaf() {
                known.entry(id).or_insert_with(|| leaf(self.forest.rows(id)));
            } else if !known.contains_key(&id) {
                path.push((id, level, Stage::AfterChildren));
                let last_first = self.forest.children(id).into_iter().rev();
                path.extend(last_first.map(|child| (child, level - 1, Stage::BeforeChildren)));
            }
        }
        known[&self.root]
    }

    fn copy_into(&self, forest: &mut Forest) -> Id {
        let forest = std::cell::RefCell::new(forest);
        self.fold(Id::EMPTY, &mut |rows| forest.borrow_mut().leaf(rows), &mut |ids, _| {
            forest.borrow_mut().branch(ids)
        })
    }

    /// A copy without the nodes that the root does not need.
    pub(crate) fn compacted(&self) -> Quadtree {
        let mut forest = Forest::new();
        let root = self.copy_into(&mut forest);
        Quadtree { forest, root, level: self.level }
    }

    pub(super) fn equals(&self, other: &Quadtree) -> bool {
        let mut forest = Forest::new();
        self.copy_into(&mut forest) == other.copy_into(&mut forest)
    }

    pub(crate) fn node_counts(&self) -> NodeCounts {
        let mut different_leaves = 0;
        let mut different_branches = 0;
        let of_leaf = &mut |_: &Leaf| {
            different_leaves += 1;
            1
        };
        let leaves = self.fold(0, of_leaf, &mut |counts, _| {
            different_branches += 1;
            counts.into_iter().sum()
        });
        NodeCounts { leaves, different_leaves, different_branches }
    }

    /// The blocks of 64x64 cells that hold creatures, and whose like occurs at most `most` times.
    pub(crate) fn rare_blocks(&self, most: usize) -> Vec<Window> {
        // The corners at which each node of a level occurs, or `None` if they are too many.
        let mut nodes = IntMap::from_iter([(self.root, Some(vec![self.corner()]))]);
        for level in (BLOCK_LEVEL..self.level).rev() {
            for (id, corners) in std::mem::take(&mut nodes) {
                for (quarter, child) in (0..).zip(self.forest.children(id)) {
                    let offset = Cell { row: (quarter / 2) << level, col: (quarter % 2) << level };
                    let known = nodes.entry(child).or_insert(Some(Vec::new()));
                    match (known.as_mut(), &corners) {
                        (Some(list), Some(more)) if list.len() + more.len() <= most => {
                            list.extend(more.iter().map(|corner| corner.plus(offset)));
                        }
                        _ => *known = None,
                    }
                }
            }
            nodes.remove(&Id::EMPTY);
        }
        let corners = nodes.into_values().flatten().flatten();
        corners.map(|corner| Window::at(corner, Size::square(1 << BLOCK_LEVEL))).collect()
    }

    /// Tells whether the cell changed.
    pub(crate) fn set(&mut self, cell: Cell, is_alive: bool) -> Result<bool> {
        while self.level < Quadtree::HIGHEST {
            self.widen();
        }
        let before = self.root;
        let corner = self.corner();
        let (row, col) = (cell.row.abs_diff(corner.row), cell.col.abs_diff(corner.col));
        let quarter = |level: u8| (row >> level & 1) as usize * 2 + (col >> level & 1) as usize;
        let mut id = self.root;
        let mut path = Vec::new();
        for level in (LEAF_LEVEL..self.level).rev() {
            path.push((self.forest.children(id), level));
            id = self.forest.children(id)[quarter(level)];
        }
        let mut rows = *self.forest.rows(id);
        let bit = 1 << (col & 31);
        let word = &mut rows[row as usize & 31];
        *word = if is_alive { *word | bit } else { *word & !bit };
        self.root = self.forest.leaf(&rows);
        for (mut children, level) in path.into_iter().rev() {
            children[quarter(level)] = self.root;
            self.root = self.forest.branch(children);
        }
        let has_changed = self.root != before;
        self.tighten().map(|()| has_changed)
    }

    /// Lists nodes that stand side by side, each with its left column: the upper halves first.
    /// The levels below may hold `room` more nodes.
    fn list(
        &self,
        nodes: &[(i64, Id)],
        level: u8,
        top: i64,
        room: usize,
        window: Window,
        visit: Visit<'_>,
    ) -> Result<()> {
        let half = 1 << (level - 1);
        for (lower, top) in [(0, top), (2, top + half)] {
            if top >= window.bottom || top + half <= window.top {
                continue;
            }
            if level == BLOCK_LEVEL {
                for row in top.max(window.top)..(top + half).min(window.bottom) {
                    for &(col, id) in nodes {
                        let bits = |part: usize| {
                            let leaf = self.forest.children(id)[lower + part];
                            u64::from(self.forest.rows(leaf)[(row - top) as usize])
                        };
                        Strip { row, col, bits: bits(0) | bits(1) << 32 }.offer(window, visit)?;
                    }
                }
                continue;
            }
            let halves = nodes.iter().flat_map(|&(left, id)| {
                let children = self.forest.children(id);
                [(left, children[lower]), (left + half, children[lower + 1])]
            });
            let is_seen = |&(left, id): &(i64, Id)| {
                id != Id::EMPTY && left < window.right && left + half > window.left
            };
            let halves: Vec<(i64, Id)> = halves.filter(is_seen).take(room + 1).collect();
            ensure!(
                halves.len() <= room,
                Limit,
                "the pattern is too wide to list; use --view or --format mc"
            );
            if !halves.is_empty() {
                self.list(&halves, level - 1, top, room - halves.len(), window, visit)?;
            }
        }
        Ok(())
    }
}

/// The quarter across the diagonal. Quarters are numbered in reading order.
fn opposite(quarter: usize) -> usize {
    3 - quarter
}

impl Cells for Quadtree {
    fn strips(&self, window: Window, visit: Visit<'_>) -> Result<()> {
        self.list(
            &[(self.corner().col, self.root)],
            self.level,
            self.corner().row,
            WIDEST_LISTING,
            window,
            visit,
        )
    }

    /// The plane has 2^126 cells, so the sum cannot overflow.
    fn population(&self) -> Result<u128> {
        let count = &mut |rows: &Leaf| rows.iter().map(|row| row.count_ones()).sum::<u32>().into();
        Ok(self.fold(0, count, &mut |counts, _| counts.into_iter().sum()))
    }

    fn bounding_box(&self) -> Result<Option<Window>> {
        // Boxes are measured from a node's middle, which keeps even the root's within an `i64`.
        let of_leaf = &mut |rows: &Leaf| {
            // A leaf's first row and column lie 16 cells before its middle.
            let strips = (-16..).zip(rows).filter(|&(_, &bits)| bits != 0);
            strips
                .map(|(row, &bits)| Strip { row, col: -16, bits: bits.into() }.bounding_box())
                .reduce(Window::union)
        };
        let join = &mut |boxes: [Option<Window>; 4], level: u8| {
            let half: i64 = 1 << (level - 1);
            let middles = [(-half, -half), (-half, half), (half, -half), (half, half)];
            let moved = boxes
                .into_iter()
                .zip(middles)
                .filter_map(|(part, (row, col))| Some(part?.shifted(Cell { row, col })));
            moved.reduce(Window::union)
        };
        Ok(self.fold(None, of_leaf, join).map(|all| all.shifted(Cell { row: 1, col: 0 })))
    }

    fn quadtree(&self) -> Option<&Quadtree> {
        Some(self)
    }
}
