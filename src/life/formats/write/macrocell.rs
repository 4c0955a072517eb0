//! Writes Golly's macrocell format.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};

use anyhow::Result;

use crate::life::engine::cells::{Cells, LEAF_LEVEL, Leaf, Quadtree};
use crate::life::game::Frame;
use crate::life::rules::geometry::Window;

/// A node of level n is 2^n cells a side, and the leaves of a file are 8x8.
const FILE_LEAF_LEVEL: u8 = 3;

pub(super) fn write(frame: &Frame<'_>, view: Option<Window>, out: &mut dyn Write) -> Result<()> {
    frame.in_view(view, |cells| write_tree(frame, cells, out))
}

fn write_tree(frame: &Frame<'_>, cells: &dyn Cells, out: &mut dyn Write) -> Result<()> {
    let tree = Quadtree::of(cells, frame.golly_shift())?;
    writeln!(out, "[M2] (life)\n#R {}\n#G {}", frame.universe(), frame.round)?;
    frame.write_comments(out)?;
    let nodes = RefCell::new(NodeWriter { out, numbers: HashMap::new(), outcome: Ok(()) });
    tree.fold(
        0,
        &mut |rows| nodes.borrow_mut().square(rows, LEAF_LEVEL, 0, 0),
        &mut |children, level| nodes.borrow_mut().number(WrittenNode::Branch(level + 1, children)),
    );
    Ok(nodes.into_inner().outcome?)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum WrittenNode {
    Leaf([u8; 8]),
    Branch(u8, [usize; 4]),
}

struct NodeWriter<'a> {
    out: &'a mut dyn Write,
    numbers: HashMap<WrittenNode, usize>,
    /// The first failure to write, after which nothing more is written.
    outcome: io::Result<()>,
}

impl NodeWriter<'_> {
    /// The number of a square within one of our leaves, which are larger than the format's.
    fn square(&mut self, rows: &Leaf, level: u8, top: usize, left: usize) -> usize {
        let half = 1 << (level - 1);
        let node = if level == FILE_LEAF_LEVEL {
            WrittenNode::Leaf(std::array::from_fn(|row| (rows[top + row] >> left) as u8))
        } else {
            let quarter = |index: usize| {
                self.square(rows, level - 1, top + index / 2 * half, left + index % 2 * half)
            };
            WrittenNode::Branch(level, std::array::from_fn(quarter))
        };
        self.number(node)
    }

    /// Writes a node if it is new. The empty node is 0.
    fn number(&mut self, node: WrittenNode) -> usize {
        if matches!(
            node,
            WrittenNode::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | WrittenNode::Branch(_, [0, 0, 0, 0])
        ) {
            return 0;
        }
        let next = self.numbers.len() + 1;
        let number = *self.numbers.entry(node).or_insert(next);
        if number == next && self.outcome.is_ok() {
            self.outcome = match node {
                WrittenNode::Branch(level, [a, b, c, d]) => {
                    writeln!(self.out, "{level} {a} {b} {c} {d}")
                }
                WrittenNode::Leaf(rows) => self.out.write_all(&spell(rows)),
            };
        }
        number
    }
}

/// A leaf as a line such as `.*$..*$***$`. Empty cells at the end of a row are left out, and so are
/// empty rows at the bottom.
fn spell(rows: [u8; 8]) -> Vec<u8> {
    const LONGEST: usize = 8 * "********$".len() + 1;
    let mut text = Vec::with_capacity(LONGEST);
    let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    for &row in &rows[..height] {
        let width = u8::BITS - row.leading_zeros();
        text.extend((0..width).map(|col| if row >> col & 1 == 1 { b'*' } else { b'.' }));
        text.push(b'$');
    }
    text.push(b'\n');
    text
}
