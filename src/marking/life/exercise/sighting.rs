//! Says whether a printout shows the board that the program was given, or some other game.

use anyhow::Result;

use super::case::LifeCase;
use crate::life::rules::geometry::SIDES;
use crate::marking::class::exercise::{Extent, Handout, Headway, Scope, TestCase};
use crate::marking::class::marks::Mark;
use crate::marking::life::Mistake;
use crate::marking::life::printout::{PrintedFrame, SMALLEST_TELLING_FRAME, Snapshot};
use crate::{Seed, Size};

/// A game that has gone so far is no set-up any more.
const ROUNDS_OF_A_GAME: usize = 2;
/// More mistakes together can mimic a board that was misread.
const MOST_MISTAKES_OF_A_PROOF: usize = 2;

pub(super) enum Sighting {
    /// The frames prove that the program took the board.
    Board,
    Other(OtherFrames),
    Nothing,
}

/// Frames that are read without any expectation.
pub(super) struct OtherFrames {
    pub(super) size: Size,
    /// The first that has creatures.
    pub(super) start: Option<Snapshot>,
    /// How often more changes from one to the next than an editor would change.
    rounds: usize,
    /// How often anything changes.
    changes: usize,
}

impl Sighting {
    pub(super) fn of(printed: &[u8], case: &LifeCase) -> Result<Sighting> {
        let frames = case.frames(printed).unwrap_or_default();
        if shows_the_game(&frames, case)? || is_explained(printed, &frames, case)? {
            return Ok(Sighting::Board);
        }
        Ok(OtherFrames::in_printout(printed, case)?.map_or(Sighting::Nothing, Sighting::Other))
    }

    pub(super) fn is_another_game(&self) -> bool {
        matches!(self, Sighting::Other(frames) if frames.rounds > 0)
    }
}

/// Whether some frame is the start, or one of its rounds. An empty round proves nothing.
fn shows_the_game(frames: &[PrintedFrame], case: &LifeCase) -> Result<bool> {
    if frames.is_empty() {
        return Ok(false);
    }
    let board = &case.board;
    let start = Snapshot::of(board.start.clone());
    let later = board.referee.future(&start, board.rounds() + 1)?;
    for (round, due) in [Ok(start.clone())].into_iter().chain(later).enumerate() {
        let due = due?;
        if round > 0 && due.population()? == 0 {
            break;
        }
        for frame in frames {
            if frame.snapshot.equals(&due)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether a mistake in playing the board, and none in reading it, gives these frames.
fn is_explained(printed: &[u8], frames: &[PrintedFrame], case: &LifeCase) -> Result<bool> {
    let Some(first) = frames.first() else { return Ok(false) };
    // The search for mistakes is slow, so it is spared where it is hopeless.
    if !Snapshot::of(case.board.start.clone()).may_lead_to(&first.snapshot)? {
        return Ok(false);
    }
    let report = case.check(printed, Scope { is_cut_short: false, names_mistakes: true });
    let mistakes = report.map(|report| report.mistakes()).unwrap_or_default();
    Ok((1..=MOST_MISTAKES_OF_A_PROOF).contains(&mistakes.len())
        && !mistakes.iter().any(|it| Mistake::MISREADINGS.contains(it)))
}

impl OtherFrames {
    pub(super) fn in_printout(printed: &[u8], case: &LifeCase) -> Result<Option<OtherFrames>> {
        let frames = case.frames_of_any_game(printed).unwrap_or_default();
        let size = frames.first().and_then(|first| first.snapshot.size);
        let is_board =
            |size: &Size| size.area() >= SMALLEST_TELLING_FRAME && size.check(SIDES).is_ok();
        let Some(size) = size.filter(is_board) else { return Ok(None) };
        let mut other = OtherFrames { size, start: None, rounds: 0, changes: 0 };
        for (index, PrintedFrame { snapshot, .. }) in frames.iter().enumerate() {
            let changed = frames[index.saturating_sub(1)].snapshot.differences(snapshot)?.len();
            other.changes += usize::from(changed > 0);
            other.rounds += usize::from(changed > 2 && other.start.is_some());
            if other.start.is_none() && snapshot.population()? > 0 {
                other.start = Some(snapshot.clone());
            }
        }
        Ok(Some(other))
    }
}

/// A case for a program that may not take it. Any game, of any size, is then headway.
pub(super) struct Lookout<'a> {
    pub(super) case: &'a LifeCase,
    /// The rounds of the case that are waited for.
    pub(super) rounds: u64,
}

impl<'a> Lookout<'a> {
    /// It waits only until it is clear which game is played.
    pub(super) fn brief(case: &'a LifeCase) -> Lookout<'a> {
        Lookout { case, rounds: (ROUNDS_OF_A_GAME as u64).min(case.extent().steps) }
    }
}

impl TestCase for Lookout<'_> {
    fn name(&self) -> &str {
        self.case.name()
    }

    fn handout(&self) -> &Handout {
        self.case.handout()
    }

    fn extent(&self) -> Extent {
        Extent { steps: self.rounds, ..self.case.extent() }
    }

    fn headway(&self, printed: &[u8]) -> Headway {
        let own = self.case.headway(printed);
        if own > Headway::default() {
            return own;
        }
        let Ok(Some(other)) = OtherFrames::in_printout(printed, self.case) else { return own };
        Headway {
            steps: if other.rounds >= ROUNDS_OF_A_GAME { self.rounds } else { 0 },
            set_up_frames: other.changes.min(self.case.board.creatures().count()),
        }
    }

    fn mark(&self, printed: &[u8], scope: Scope) -> Result<Mark> {
        self.case.mark(printed, scope)
    }

    fn twin(&self, _: Seed) -> Result<Option<Box<dyn TestCase>>> {
        Ok(None)
    }
}
