//! Checks what somebody else's Life program printed.
//!
//! `unwrap` takes codes, row numbers and borders off the lines, `alphabet` tells rows from prose,
//! `blocks` groups the rows under their headings, `layout` lists the ways to cut them into
//! frames, and `judge` holds those against the rules.

mod alphabet;
mod blocks;
mod judge;
mod layout;
mod mistake;
mod numbering;
mod records;
mod unwrap;
mod verdict;

use std::rc::Rc;

use anyhow::{Result, ensure};

use super::cells::Store;
use super::geometry::{Cell, SIDES};
use super::ours::names_an_event;
use super::rule::Rule;
use super::world::World;
use crate::{Lines, Size};
use judge::Judge;
pub use mistake::Mistake;
pub(super) use verdict::Fault;
pub use verdict::Verdict;

/// What the program was asked to do.
///
/// ```
/// use life_and_spider::{Lines, life::Check};
///
/// let printed = "Gen 0\n...\n***\n...\nGen 1\n.*.\n.*.\n...\n";
/// let verdict = Check::default().run(&mut Lines::new(printed.as_bytes()))?;
/// assert_eq!(verdict.wrong_round(), Some(1));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Check {
    /// The start that the program was given. Its size, edges and rule win over the others here.
    pub board: Option<World>,
    /// The size of the frames.
    pub size: Option<Size>,
    /// Whether the edges should wrap.
    pub wrap: bool,
    /// The rule.
    pub rule: Rule,
}

/// One printed frame.
struct Shot {
    /// The round that its heading gives.
    number: Option<u64>,
    cells: Rc<Store>,
    /// `None` on the plane.
    size: Option<Size>,
    /// The edits since the frame before.
    edits: Vec<(Cell, bool)>,
    /// Only counting lines says where it begins, and its rows were trimmed, so some may be gone.
    is_uncertain: bool,
}

impl Check {
    /// Reads the printout to its end. Fails if it holds nothing to compare.
    pub fn run(&self, printout: &mut Lines<'_>) -> Result<Verdict> {
        self.size.map(|size| size.check(SIDES)).transpose()?;
        let board = self.board.as_ref();
        let mut judge = Judge {
            start: board
                .map(|board| (Rc::new(board.cells.clone()), board.surface.size(), board.round)),
            wrap: board.map_or(self.wrap, |board| board.surface.wraps()),
            rule: board.map_or(self.rule, |board| board.rule),
        };
        let first = printout.read()?;
        let is_json = first.as_ref().is_some_and(|line| names_an_event(&line.text));
        first.into_iter().for_each(|line| printout.unread(line));
        if is_json {
            let (shots, declared) = records::read(printout)?;
            if let (None, Some((surface, rule))) = (board, declared) {
                (judge.wrap, judge.rule) = (
                    self.wrap || surface.wraps(),
                    if self.rule == Rule::CONWAY { rule } else { self.rule },
                );
            }
            return judge.best([shots]);
        }
        let blocks = blocks::group(alphabet::classify(unwrap::read(printout)?)?);
        ensure!(
            !blocks.list.is_empty(),
            "found no frames to check; expected rows of * or X or 0 and 1"
        );
        let size = board.and_then(|board| board.surface.size()).or(self.size);
        judge.best(layout::readings(&blocks, size, board.is_some())?)
    }
}
