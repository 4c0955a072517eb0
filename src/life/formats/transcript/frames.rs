//! Reads a transcript back, frame by frame.
//!
//! Sentences and records both come down to [`Fact`]s. Only the cells differ: a record lists them,
//! while in text they are rows, which the board reader takes leniently and the checker strictly.

use std::iter::Fuse;

use anyhow::Result;

use super::Sentence;
use crate::Size;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Cell, Surface};

/// A creature that was added or killed by hand.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub(crate) cell: Cell,
    pub(crate) is_alive: bool,
}

/// What a sentence or a record says about the cells.
pub(crate) enum Fact<Cells> {
    Start { surface: Surface, rule: Rule },
    Round { round: u64, cells: Cells, population: Option<u128> },
    Corner(Cell),
    Population(u128),
    Edit(Edit),
    Wrap { is_on: bool },
}

impl<Cells> Fact<Cells> {
    /// What a sentence between the frames says. A heading says nothing without the rows below it.
    pub(crate) fn of(sentence: Sentence) -> Option<Fact<Cells>> {
        match sentence {
            Sentence::Corner(cell) => Some(Fact::Corner(cell)),
            Sentence::Figures { population, .. } => Some(Fact::Population(population)),
            Sentence::Edit { cell, is_alive } => Some(Fact::Edit(Edit { cell, is_alive })),
            Sentence::Wrap { is_on } => Some(Fact::Wrap { is_on }),
            _ => None,
        }
    }
}

/// One round, with all that its transcript says of it.
pub(crate) struct TranscriptFrame<Cells> {
    pub(crate) round: u64,
    pub(crate) cells: Cells,
    /// The size of the board. Only JSON states it.
    pub(crate) size: Option<Size>,
    /// Where the rows lie on the plane. Only text needs it.
    pub(crate) corner: Option<Cell>,
    /// It is more than the cells hold if `--view` left some out.
    pub(crate) population: Option<u128>,
    /// The edits since the frame before.
    pub(crate) edits: Vec<Edit>,
}

/// The frames that some facts make up. The fields tell how the game stands after those facts.
pub(crate) struct Frames<Facts, Cells> {
    facts: Fuse<Facts>,
    /// The latest frame, to which the next facts may still add.
    open: Option<TranscriptFrame<Cells>>,
    /// The edits that no frame shows yet.
    pub(crate) edits: Vec<Edit>,
    /// Only JSON states the surface and the rule.
    pub(crate) game: Option<(Surface, Rule)>,
    pub(crate) have_edges_changed: bool,
}

impl<Facts: Iterator<Item = Result<Fact<Cells>>>, Cells> Frames<Facts, Cells> {
    pub(crate) fn new(facts: Facts) -> Frames<Facts, Cells> {
        Frames {
            facts: facts.fuse(),
            open: None,
            edits: Vec::new(),
            game: None,
            have_edges_changed: false,
        }
    }

    /// Reads to the end, and returns the last frame of the last game.
    pub(crate) fn read_last(&mut self) -> Result<Option<TranscriptFrame<Cells>>> {
        while self.next_closed()?.is_some() {}
        Ok(self.open.take())
    }

    /// Reads on until a new round or a new game closes a frame.
    fn next_closed(&mut self) -> Result<Option<TranscriptFrame<Cells>>> {
        while let Some(fact) = self.facts.next() {
            if let Some(closed) = self.note(fact?) {
                return Ok(Some(closed));
            }
        }
        Ok(None)
    }

    /// Returns the frame that the fact closes, if any.
    fn note(&mut self, fact: Fact<Cells>) -> Option<TranscriptFrame<Cells>> {
        match fact {
            Fact::Start { surface, rule } => {
                self.game = Some((surface, rule));
                self.edits.clear();
                return self.open.take();
            }
            Fact::Round { round, cells, population } => {
                let size = self.game.and_then(|(surface, _)| surface.size());
                let edits = std::mem::take(&mut self.edits);
                let frame = TranscriptFrame { round, cells, size, corner: None, population, edits };
                return self.open.replace(frame);
            }
            Fact::Corner(cell) => _ = self.open.as_mut()?.corner.get_or_insert(cell),
            Fact::Population(count) => _ = self.open.as_mut()?.population.get_or_insert(count),
            Fact::Edit(edit) => self.edits.push(edit),
            Fact::Wrap { is_on } => {
                self.have_edges_changed = true;
                if let Some((surface, _)) = &mut self.game
                    && let Some(size) = surface.size()
                {
                    *surface = if is_on { Surface::Torus(size) } else { Surface::Board(size) };
                }
            }
        }
        None
    }
}

impl<Facts: Iterator<Item = Result<Fact<Cells>>>, Cells> Iterator for Frames<Facts, Cells> {
    type Item = Result<TranscriptFrame<Cells>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_closed().transpose().or_else(|| self.open.take().map(Ok))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size { rows: 3, cols: 4 };
    const START: Fact<()> = Fact::Start { surface: Surface::Board(SIZE), rule: Rule::CONWAY };
    const EDIT: Fact<()> = Fact::Edit(Edit { cell: Cell::ORIGIN, is_alive: true });

    fn round(round: u64) -> Fact<()> {
        Fact::Round { round, cells: (), population: None }
    }

    #[test]
    fn a_frame_has_the_edits_above_it_and_the_population_below_it() -> Result<()> {
        let facts = [EDIT, round(0), Fact::Population(5), EDIT, EDIT, round(1), EDIT];
        let mut frames = Frames::new(facts.into_iter().map(Ok));
        let found: Vec<_> = frames
            .by_ref()
            .map(|frame| frame.map(|frame| (frame.round, frame.edits.len(), frame.population)))
            .collect::<Result<_>>()?;
        assert_eq!(found, [(0, 1, Some(5)), (1, 2, None)]);
        assert_eq!(frames.edits.len(), 1);
        Ok(())
    }

    #[test]
    fn the_last_frame_is_that_of_the_last_game() -> Result<()> {
        let facts = [START, round(7), START, round(0), Fact::Wrap { is_on: true }];
        let mut frames = Frames::new(facts.into_iter().map(Ok));
        let last = frames.read_last()?.map(|frame| (frame.round, frame.size));
        assert_eq!(last, Some((0, Some(SIZE))));
        assert_eq!(frames.game, Some((Surface::Torus(SIZE), Rule::CONWAY)));

        let facts = [START, round(7), START];
        assert!(Frames::new(facts.into_iter().map(Ok)).read_last()?.is_none());
        Ok(())
    }
}
