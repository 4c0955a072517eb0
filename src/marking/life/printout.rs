//! What parsing hands to judging.

use std::sync::Arc;

use anyhow::Result;

use crate::Size;
use crate::life::engine::cells::{Board, Cells, CellsExt, Store, Strip};
use crate::life::formats::transcript::Edit;
use crate::life::rules::geometry::{Cell, Window};

/// Why `life`'s own output cannot be judged after the command `wrap` or `nowrap`.
pub(super) const EDGES_CHANGE: &str = "wrapping is turned on or off during the game, and a check takes one kind of edge; use --wrap in place of the command";

/// Almost any text holds frames with fewer cells than this, and almost any mistake fits them.
pub(super) const SMALLEST_TELLING_FRAME: u64 = 25;

/// The creatures of one round.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) cells: Arc<Store>,
    /// `None` on the plane.
    pub(crate) size: Option<Size>,
}

impl Snapshot {
    pub(super) fn of(board: Board) -> Snapshot {
        Snapshot { size: Some(board.size()), cells: Arc::new(Store::Board(board)) }
    }

    /// `None` on the plane.
    pub(super) fn board(&self) -> Result<Option<Board>> {
        self.size.map(|size| Board::of(&*self.cells, size)).transpose()
    }

    pub(super) fn equals(&self, other: &Snapshot) -> Result<bool> {
        Ok(self.size == other.size && self.cells.equals(&other.cells)?)
    }

    pub(super) fn population(&self) -> Result<u128> {
        self.cells.population()
    }

    /// A board of the cells in a window.
    pub(super) fn part(&self, window: Window) -> Result<Snapshot> {
        let mut board = Board::new(window.size()?);
        self.cells.strips(window, &mut |strip| {
            for cell in strip.cells() {
                board.set(cell.plus(window.corner().negated()), true);
            }
            Ok(())
        })?;
        Ok(Snapshot::of(board))
    }

    /// Whether another board shares a creature with this, and has at most one wrong cell for every
    /// three creatures, or two in all.
    pub(super) fn is_near(&self, other: &Snapshot) -> Result<bool> {
        let wrong_cells = self.differences(other)?.len() as u128;
        let creatures = self.population()?;
        Ok(wrong_cells <= (creatures / 3).max(2) && wrong_cells < creatures + other.population()?)
    }

    /// Whether some rule could have made another board of this one: most of its creatures are on or
    /// beside the part that these take up.
    pub(super) fn may_lead_to(&self, other: &Snapshot) -> Result<bool> {
        let Some(used) = self.cells.bounding_box()? else { return Ok(false) };
        let mut near: u128 = 0;
        other.cells.strips(used.grown(1), &mut |strip| {
            near += strip.cells().count() as u128;
            Ok(())
        })?;
        Ok(3 * near > 2 * other.population()?)
    }

    /// The cells in which the two differ, in reading order.
    pub(crate) fn differences(&self, other: &Snapshot) -> Result<Vec<Cell>> {
        let mut strips: Vec<Strip> = Vec::new();
        self.cells.each_strip(|strip| strips.push(strip))?;
        other.cells.each_strip(|strip| strips.push(strip))?;
        strips.sort_by_key(|strip| strip.start());
        // Where both have a strip, an exclusive or leaves just the cells that differ.
        let differences = strips.chunk_by(|a, b| a.start() == b.start()).flat_map(|alike| {
            let bits = alike.iter().fold(0, |bits, strip| bits ^ strip.bits);
            Strip { bits, ..alike[0] }.cells()
        });
        Ok(differences.collect())
    }
}

/// A frame, and what the text around it says.
#[derive(Clone)]
pub(super) struct PrintedFrame {
    pub(super) snapshot: Snapshot,
    /// The round that its heading gives.
    pub(super) number: Option<u64>,
    /// The population that is printed beside it.
    pub(super) stated_population: Option<u128>,
    /// The edits since the frame before.
    pub(super) edits: Vec<Edit>,
    /// The line of a heading since the frame before that has no frame of its own.
    pub(super) bare_heading: Option<u64>,
    /// The line of a picture since the frame before. It is no round unless one is missing here.
    pub(super) picture_above: Option<u64>,
    /// It is the first or last frame, and words that the rounds do not have set it apart.
    pub(super) is_in_dialogue: bool,
    /// Some cells were printed without ever having been set. They count as empty.
    pub(super) has_unset_cells: bool,
    /// Its creatures are drawn as `*`.
    pub(super) has_asterisks: bool,
}

impl PrintedFrame {
    pub(super) fn new(snapshot: Snapshot) -> PrintedFrame {
        PrintedFrame {
            snapshot,
            number: None,
            stated_population: None,
            edits: Vec::new(),
            bare_heading: None,
            picture_above: None,
            is_in_dialogue: false,
            has_unset_cells: false,
            has_asterisks: false,
        }
    }
}

/// The top of a frame inside which the printout ends.
pub(super) struct PartialFrame {
    /// The cells that are missing are empty here.
    pub(super) frame: PrintedFrame,
    /// The first cell, in reading order, that may be missing.
    pub(super) end: Cell,
    /// The program trims its rows, so the missing ones may only be empty.
    pub(super) may_be_whole: bool,
}

/// Something that rules out the verdict `right`, with a sentence about it.
pub(super) enum LooseEnd {
    /// Text that may be a round.
    Unread { message: String, frames_above: usize },
    /// A round that was announced or begun, and then not shown.
    Unshown(String),
}

/// A reason to think that frames were misread. Wrong frames are then no verdict, unless they
/// prove that they were read rightly.
pub(super) struct Doubt {
    pub(super) message: String,
    /// Whether a frame that is nearly right is proof enough. A mistake that gives them all always is.
    pub(super) is_near_enough: bool,
}

impl Doubt {
    /// In a wrong style, frames look like noise.
    pub(super) fn of_style(message: &str) -> Doubt {
        Doubt { message: message.into(), is_near_enough: true }
    }

    /// On pages that are cut wrongly, right frames look nearly right.
    pub(super) fn of_pages(message: &str) -> Doubt {
        Doubt { message: message.into(), is_near_enough: false }
    }
}

#[derive(Default)]
pub(super) struct Printout {
    pub(super) frames: Vec<PrintedFrame>,
    /// The lines above each frame, and then those below the last. JSON has none.
    pub(super) captions: Vec<Vec<String>>,
    pub(super) partial: Option<PartialFrame>,
    /// The program did not end here of its own accord.
    pub(super) is_cut_off: bool,
    pub(super) loose_end: Option<LooseEnd>,
    pub(super) doubt: Option<Doubt>,
    /// Only the frames say how large the board is.
    pub(super) is_size_guessed: bool,
    /// Empty cells are blanks, so those around the creatures may be an indent, or padding.
    pub(super) has_blank_cells: bool,
    pub(super) notes: Vec<String>,
}

impl Printout {
    /// Forgets all that stands below so many frames.
    pub(super) fn truncate(&mut self, frames: usize) {
        self.frames.truncate(frames);
        self.partial = None;
        self.loose_end.take_if(
            |end| !matches!(*end, LooseEnd::Unread { frames_above, .. } if frames_above < frames),
        );
    }

    /// Whether every frame is empty or full, as when creatures look like empty cells.
    pub(super) fn is_uniform(&self) -> Result<bool> {
        for PrintedFrame { snapshot, .. } in &self.frames {
            let population = snapshot.population()?;
            let is_full = snapshot.size.is_some_and(|size| population == size.area().into());
            if population > 0 && !is_full {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
