//! Says whether a printout shows the board that the program was given, or some other game.

use std::collections::HashSet;

use anyhow::Result;

use super::boards::OWN_SIDES;
use super::case::LifeCase;
use crate::life::engine::cells::Board;
use crate::marking::class::exercise::{Extent, Handout, Headway, Scope, TestCase};
use crate::marking::class::marks::Mark;
use crate::marking::life::Mistake;
use crate::marking::life::printout::{PrintedFrame, Snapshot};
use crate::{Seed, Size};

/// A game that has gone so far is no set-up any more.
const ROUNDS_OF_A_GAME: usize = 2;
/// An editor changes a cell, or moves its cursor from one to another.
const MOST_CELLS_OF_AN_EDIT: usize = 2;
/// On fewer cells, some mistake explains almost any frame, and a patch often turns into a blinker.
pub(super) const SMALLEST_CLEAR_BOARD: u64 = 100;
const FEWEST_TELLING_CREATURES: u128 = 8;
/// These leave room for the set-up and two rounds of a large board.
const MOST_NEW_LINES: usize = 400;
const MOST_REPEATED_LINES: usize = 400;
/// A program that draws with the cursor has a few frames in so long a line.
const LONGEST_LINE_BYTES: usize = 16 << 10;
/// A program that prints more at once will soon have printed all that is needed.
const MOST_BYTES_READ_EARLY: usize = 24 << 10;
/// More mistakes together can mimic a board that was misread.
const MOST_MISTAKES_OF_A_PROOF: usize = 2;

pub(super) enum Sighting {
    /// The frames prove that the program took the board.
    Board {
        /// Pairs fit a larger board too, whose blank cells may have been taken for a margin.
        larger: Option<Size>,
    },
    Other(OtherFrames),
    Nothing,
}

/// Frames that are read without any expectation.
pub(super) struct OtherFrames {
    pub(super) size: Size,
    /// The first that has creatures.
    pub(super) start: Option<Snapshot>,
    pub(super) most_creatures: u128,
    /// How often more changes from one to the next than an editor would change.
    rounds: usize,
    /// How often anything changes.
    changes: usize,
    /// The last change was more than an editor makes, so the board is not just filling up.
    has_a_whole_board: bool,
}

impl Sighting {
    pub(super) fn of(printed: &[u8], case: &LifeCase) -> Result<Sighting> {
        let frames = case.frames(printed).unwrap_or_default();
        if shows_the_game(&frames, case)? || is_explained(printed, &frames, case)? {
            let other = case.has_pairs().then(|| OtherFrames::in_printout(printed, case));
            let size = other.transpose()?.flatten().map(|other| other.size);
            let Size { rows, cols } = case.board.size();
            // One more row may be an empty line.
            let is_larger = |it: &Size| {
                it.rows >= rows && it.cols >= cols && it.rows + it.cols > rows + cols + 2
            };
            return Ok(Sighting::Board { larger: size.filter(is_larger) });
        }
        Ok(OtherFrames::in_printout(printed, case)?.map_or(Sighting::Nothing, Sighting::Other))
    }

    pub(super) fn is_board(&self) -> bool {
        matches!(self, Sighting::Board { .. })
    }

    pub(super) fn is_another_game(&self) -> bool {
        matches!(self, Sighting::Other(frames) if frames.rounds > 0)
    }
}

/// Whether some frame is the start, or one of its rounds. Many games end alike, in a few creatures.
fn shows_the_game(frames: &[PrintedFrame], case: &LifeCase) -> Result<bool> {
    if frames.is_empty() {
        return Ok(false);
    }
    let board = &case.board;
    let start = Snapshot::of(board.start.clone());
    let later = board.referee.future(&start, board.rounds() + 1)?;
    for due in [Ok(start.clone())].into_iter().chain(later) {
        let due = due?;
        if due.population()? < start.population()?.min(FEWEST_TELLING_CREATURES) {
            continue;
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
    let is_clear = case.board.size().area() >= SMALLEST_CLEAR_BOARD;
    let Some(first) = frames.first().filter(|_| is_clear) else { return Ok(false) };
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
        let Some(size) = size.filter(|size| size.check(OWN_SIDES).is_ok()) else { return Ok(None) };
        let mut other = OtherFrames {
            size,
            start: None,
            most_creatures: 0,
            rounds: 0,
            changes: 0,
            has_a_whole_board: false,
        };
        let mut above = &Snapshot::of(Board::new(size));
        for PrintedFrame { snapshot, .. } in &frames {
            let changed = std::mem::replace(&mut above, snapshot).differences(snapshot)?.len();
            if changed > 0 {
                other.changes += 1;
                other.has_a_whole_board = changed > MOST_CELLS_OF_AN_EDIT;
                other.rounds += usize::from(other.has_a_whole_board && other.start.is_some());
            }
            other.most_creatures = other.most_creatures.max(snapshot.population()?);
            if other.start.is_none() && snapshot.population()? > 0 {
                other.start = Some(snapshot.clone());
            }
        }
        Ok(Some(other))
    }
}

/// The top of a printout, which shows what game it is. A menu that has run out of input prints the
/// same lines without end, and reading those as frames is slow.
pub(super) fn opening_of(printed: &[u8]) -> &[u8] {
    let mut seen: HashSet<Vec<u8>> = HashSet::new();
    let (mut length, mut repeats) = (0, 0);
    for line in printed.split_inclusive(|&byte| byte == b'\n') {
        if line.len() > LONGEST_LINE_BYTES {
            return &printed[..length + LONGEST_LINE_BYTES];
        }
        // A counter does not make a heading new.
        let has_words = line.windows(3).any(|three| three.iter().all(u8::is_ascii_lowercase));
        let wording = line.iter().filter(|byte| !has_words || !byte.is_ascii_digit());
        repeats = if seen.insert(wording.copied().collect()) { 0 } else { repeats + 1 };
        if repeats > MOST_REPEATED_LINES || seen.len() > MOST_NEW_LINES {
            break;
        }
        length += line.len();
    }
    &printed[..length]
}

/// A case for a program that may not take it. Any game, of any size, is then headway.
pub(super) struct Lookout<'a> {
    case: &'a LifeCase,
    /// It waits only until it is clear which game is played.
    is_brief: bool,
}

impl<'a> Lookout<'a> {
    pub(super) fn whole(case: &'a LifeCase) -> Lookout<'a> {
        Lookout { case, is_brief: false }
    }

    pub(super) fn brief(case: &'a LifeCase) -> Lookout<'a> {
        Lookout { case, is_brief: true }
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
        let whole = self.case.extent();
        let most = if self.is_brief { ROUNDS_OF_A_GAME as u64 } else { u64::MAX };
        Extent { steps: whole.steps.min(most), ..whole }
    }

    fn headway(&self, printed: &[u8]) -> Headway {
        let done = Headway { steps: self.extent().steps, set_up_frames: 0 };
        let opening = opening_of(printed);
        if self.is_brief && opening.len() < printed.len() {
            return done;
        } else if self.is_brief && printed.len() > MOST_BYTES_READ_EARLY {
            return Headway { steps: 0, set_up_frames: opening.len() };
        }
        let own = self.case.headway(printed);
        if !self.is_brief && own > Headway::default() {
            return own;
        }
        match OtherFrames::in_printout(opening, self.case) {
            Ok(Some(other)) if other.rounds >= ROUNDS_OF_A_GAME => done,
            Ok(Some(other)) if self.is_brief && other.has_a_whole_board => done,
            Ok(Some(other)) => own.max(Headway { steps: 0, set_up_frames: other.changes }),
            _ => own,
        }
    }

    fn mark(&self, printed: &[u8], scope: Scope) -> Result<Mark> {
        self.case.mark(printed, scope)
    }

    fn twin(&self, _: Seed) -> Result<Option<Box<dyn TestCase>>> {
        Ok(None)
    }
}
