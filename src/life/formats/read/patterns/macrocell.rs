//! Golly's macrocell format: a quadtree with one node a line, children first.
//!
//! A node of level n is a square of 2^n cells a side. A line such as `.*$..*$***$` is a node of
//! level 3. A line such as `4 1 0 0 2` is a level and the numbers of four children. Nodes count
//! from 1, and 0 is an empty one.

use anyhow::Result;

use super::{SECOND_PATTERN, rule_in};
use crate::life::engine::cells::{Forest, Id, LEAF_LEVEL, Leaf, Quadtree, Store};
use crate::life::engine::memory::Headroom;
use crate::life::formats::read::place::Found;
use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::source::Source;
use crate::life::rules::States;
use crate::life::rules::geometry::PAST_THE_PLANE;
use crate::support::error::{bail, ensure};
use crate::support::text::{Line, integer, quote};

/// Golly leaves empty levels around a pattern, so a root may be larger than the plane.
const HIGHEST_LEVEL: u8 = 200;
const MOST_NODES: usize = 20_000_000;
const MOST_BYTES: u64 = 600 << 20;

/// A node of the file. Those smaller than our leaves are kept as their rows.
#[derive(Clone, Copy)]
enum FileNode {
    /// Levels 1 to 3: a byte a row. Only a file with more than two states has those below 3.
    Small(u8, [u8; 8]),
    /// Level 4, as the numbers of its children.
    Sixteen([u32; 4]),
    Larger(u8, Id),
}

struct FileNodes {
    nodes: Vec<FileNode>,
    forest: Forest,
    headroom: Headroom,
    states: States,
}

pub(in crate::life::formats::read) fn read(
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Found> {
    let states = reader.universe.unwrap_or_default().states;
    let mut nodes = FileNodes {
        nodes: Vec::new(),
        forest: Forest::new(),
        headroom: Headroom::default(),
        states,
    };
    let mut universe = None;
    let mut round = 0;
    let mut line = Line::default();
    while source.next_into(&mut line)? {
        let text = line.text.trim();
        if text.starts_with("[M2]") && !nodes.nodes.is_empty() {
            return Err(line.error(SECOND_PATTERN));
        }
        let generation = text
            .strip_prefix("#G")
            .filter(|rest| !rest.is_empty() && !rest.starts_with(char::is_alphabetic));
        let mut read_line = || -> Result<()> {
            if let Some(own) = rule_in(text, reader) {
                nodes.states = universe.insert(own?).states;
            } else if let Some(generation) = generation {
                round = integer(&generation.trim().replace(',', ""), "the generation")?;
            } else if text.starts_with("#FRAME") {
                bail!(Invalid, "this is a timeline of several patterns; save one of its frames");
            } else if text.starts_with('#') {
                source.skip_comment(&line);
            } else if !text.is_empty() && !text.starts_with('[') {
                nodes.add(text)?;
            }
            Ok(())
        };
        read_line().map_err(|cause| line.locate(cause))?;
    }
    let tree = nodes.finish().map_err(|cause| line.locate(cause))?;
    Ok(Found { universe, round, ..Found::pattern(Store::Tree(tree)) })
}

impl FileNodes {
    fn add(&mut self, text: &str) -> Result<()> {
        ensure!(
            self.nodes.len() < MOST_NODES && self.forest.bytes() < MOST_BYTES,
            Limit,
            "the pattern is past the limit of {MOST_NODES} nodes or {} MiB",
            MOST_BYTES >> 20
        );
        self.headroom.check(self.forest.bytes() + size_of_val(&*self.nodes) as u64)?;
        let node = if text.starts_with(['.', '*', '$']) {
            FileNode::Small(3, eight_by_eight(text)?)
        } else {
            self.branch(text)?
        };
        self.nodes.push(node);
        Ok(())
    }

    fn branch(&mut self, text: &str) -> Result<FileNode> {
        let [level, a, b, c, d] = text.split_whitespace().take(6).collect::<Vec<&str>>()[..] else {
            bail!(
                Invalid,
                "{} is not a node; write a level and four node numbers, or rows of . and * ended by $",
                quote(text)
            );
        };
        let level: u64 = integer(level, "the level")?;
        ensure!(
            level > 3 || level > 0 && self.states != States::Two,
            Unsupported,
            "a node of level {level} belongs to a pattern with more than two states, which is not offered"
        );
        if level == 1 {
            return self.two_by_two([a, b, c, d]);
        }
        ensure!(
            level <= HIGHEST_LEVEL.into(),
            Limit,
            "a node of level {level} reaches {PAST_THE_PLANE}"
        );
        let level = level as u8;
        let mut children = [0; 4];
        for (child, word) in children.iter_mut().zip([a, b, c, d]) {
            *child = integer(word, "a node number")?;
            let this = self.nodes.len() + 1;
            ensure!(
                (*child as usize) < this,
                Invalid,
                "node {this} refers to node {child}, but only earlier nodes can be children"
            );
            let found = self.node(*child).map_or(level - 1, FileNode::level);
            ensure!(
                found == level - 1,
                Invalid,
                "node {this} has level {level}, so its children need level {}, but node {child} has {found}",
                level - 1
            );
        }
        Ok(match level {
            2 | 3 => {
                let mut rows = [0; 32];
                self.paint_quarters(&mut rows, children, level, 0, 0);
                FileNode::Small(level, std::array::from_fn(|row| rows[row] as u8))
            }
            4 => FileNode::Sixteen(children),
            LEAF_LEVEL => {
                let mut rows = [0; 32];
                self.paint_quarters(&mut rows, children, level, 0, 0);
                FileNode::Larger(level, self.forest.leaf(&rows))
            }
            _ => {
                let ids = children.map(|child| {
                    if let Some(FileNode::Larger(_, id)) = self.node(child) {
                        id
                    } else {
                        Id::EMPTY
                    }
                });
                FileNode::Larger(level, self.forest.branch(ids))
            }
        })
    }

    /// A node of level 1 holds the states of four cells.
    fn two_by_two(&self, states: [&str; 4]) -> Result<FileNode> {
        let mut rows = [0; 8];
        for (quarter, word) in states.into_iter().enumerate() {
            let state: u32 = integer(word, "a state")?;
            rows[quarter / 2] |= u8::from(self.states.is_alive(state, state)?) << (quarter % 2);
        }
        Ok(FileNode::Small(1, rows))
    }

    /// Node 0 is empty at any level.
    fn node(&self, number: u32) -> Option<FileNode> {
        Some(self.nodes[(number as usize).checked_sub(1)?])
    }

    /// Draws a node that is no larger than a leaf.
    fn paint(&self, leaf: &mut Leaf, node: Option<FileNode>, top: usize, left: usize) {
        match node {
            Some(FileNode::Small(_, rows)) => {
                for (row, bits) in leaf[top..].iter_mut().zip(rows) {
                    *row |= u32::from(bits) << left;
                }
            }
            Some(FileNode::Sixteen(children)) => self.paint_quarters(leaf, children, 4, top, left),
            Some(FileNode::Larger(_, id)) => *leaf = *self.forest.rows(id),
            None => {}
        }
    }

    fn paint_quarters(
        &self,
        leaf: &mut Leaf,
        children: [u32; 4],
        level: u8,
        top: usize,
        left: usize,
    ) {
        let half = 1 << (level - 1);
        for (quarter, child) in children.into_iter().enumerate() {
            self.paint(leaf, self.node(child), top + quarter / 2 * half, left + quarter % 2 * half);
        }
    }

    fn finish(mut self) -> Result<Quadtree> {
        let root = self.nodes.last().copied();
        let level = root.map_or(3, FileNode::level);
        let highest = self.nodes.iter().map(|&node| node.level()).max().unwrap_or(level);
        ensure!(
            level == highest,
            Invalid,
            "the last node has level {level} but an earlier one has {highest}; the file seems to be cut off"
        );
        if let Some(FileNode::Larger(_, id)) = root
            && level > LEAF_LEVEL
        {
            return Quadtree::new(self.forest, id, level);
        }
        // A small root is centred in a leaf, whose quarters then go into four leaves.
        let mut rows = [0; 32];
        let margin = 16 - (1 << (level - 1));
        self.paint(&mut rows, root, margin, margin);
        let leaves = [(0, 0), (0, 16), (16, 0), (16, 16)].map(|(top, left): (usize, u32)| {
            // Each quarter goes to the opposite corner of its leaf, which is the root's middle.
            let mut leaf = [0; 32];
            for row in 0..16 {
                let half_row = (rows[top + row] >> left) & u32::from(u16::MAX);
                leaf[16 - top + row] = half_row << (16 - left);
            }
            self.forest.leaf(&leaf)
        });
        let root = self.forest.branch(leaves);
        Quadtree::new(self.forest, root, LEAF_LEVEL + 1)
    }
}

impl FileNode {
    fn level(self) -> u8 {
        match self {
            FileNode::Sixteen(_) => 4,
            FileNode::Small(level, _) | FileNode::Larger(level, _) => level,
        }
    }
}

fn eight_by_eight(text: &str) -> Result<[u8; 8]> {
    let mut rows = [0; 8];
    for (row, cells) in text.split('$').enumerate() {
        for (col, cell) in cells.chars().enumerate() {
            match cell {
                '.' | '*' if row > 7 || col > 7 => {
                    bail!(Invalid, "the leaf {} is larger than 8x8", quote(text))
                }
                '.' => {}
                '*' => rows[row] |= 1 << col,
                _ => bail!(
                    Invalid,
                    "found {} in a leaf, which is made of . * and $",
                    quote(&cell.to_string())
                ),
            }
        }
    }
    Ok(rows)
}
