//! What a check found, and how it is put in words or JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::diagnose::Finding;
use super::mistake::Mistake;
use super::printout::Snapshot;
use super::require::{Feature, Shortfall};
use crate::Size;
use crate::life::engine::cells::CellsExt;
use crate::life::formats::write::grid::rulers;
use crate::life::rules::Neighbours;
use crate::life::rules::geometry::{Cell, Surface, Window};
use crate::support::drawing::label_width;
use crate::support::json;
use crate::support::text::{counted, listed};

/// The most that is drawn of each board, so that two fit 80 columns.
const ROOM: Size = Size { rows: 40, cols: 32 };
/// Of a larger board, this many rows are drawn. On the plane, as many columns are.
const EXCERPT_SIDE: u32 = 15;
/// The most wrong cells that get a line of explanation.
pub(super) const MOST_EXPLAINED: usize = 20;

/// All that a check found.
pub struct Report {
    /// The rounds that were found right.
    pub(crate) rounds: u64,
    pub(crate) verdict: Verdict,
    /// Stretches that were passed over, because edits fell somewhere in rounds not printed.
    pub(crate) unchecked: u64,
    /// The requirements for which the game gave no occasion.
    pub(crate) untested: Vec<Feature>,
    pub(crate) notes: Vec<String>,
}

/// Whether a printout passes.
pub(crate) enum Verdict {
    Right,
    /// Nothing is wrong, but rounds are missing.
    Incomplete {
        asked: Option<u64>,
    },
    Wrong(Fault),
    /// No frame is wrong, but at least one requirement is not met.
    Unmet(Vec<Shortfall>),
}

/// How much of a printout is wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FaultReach {
    /// The game goes on as if that frame had been right, up to so many rounds.
    OneFrame {
        rounds: u64,
    },
    /// Only cells of the outer rows and columns.
    Edges,
    Anywhere,
}

/// The first wrong frame, and what explains all frames.
pub(crate) struct Fault {
    pub(crate) round: u64,
    pub(crate) expected: Snapshot,
    pub(crate) printed: Snapshot,
    /// The round before `expected`, unless that is the start itself.
    pub(super) before: Option<Snapshot>,
    pub(super) surface: Surface,
    pub(super) neighbours: Neighbours,
    pub(crate) findings: Vec<Finding>,
    /// Whether the game is one in which mistakes have names.
    pub(crate) has_usual_mistakes: bool,
    /// The frame has a higher number than the one before, so it is meant as a round.
    pub(crate) is_numbered: bool,
    pub(crate) reach: FaultReach,
}

impl Fault {
    /// The cells that differ, in reading order.
    pub(crate) fn cells(&self) -> Result<Vec<Cell>> {
        self.expected.differences(&self.printed)
    }

    /// Whether a cell held a creature in the round before, and how many neighbours it had.
    pub(crate) fn history(&self, cell: Cell) -> Result<Option<(bool, usize)>> {
        let Some(before) = &self.before else { return Ok(None) };
        let mut neighbours = 0;
        let around = self.neighbours.places();
        for other in around.filter_map(|place| self.surface.stand_in(cell.plus(place))) {
            neighbours += usize::from(before.cells.holds(other)?);
        }
        Ok(Some((before.cells.holds(cell)?, neighbours)))
    }
}

impl Report {
    /// Whether the printout passes: nothing in it is wrong, and no round is missing.
    pub fn is_right(&self) -> bool {
        matches!(self.verdict, Verdict::Right)
    }

    /// The first round that is wrong, if any.
    pub fn wrong_round(&self) -> Option<u64> {
        let unmet = self.shortfalls().iter().map(|shortfall| shortfall.round).min();
        self.fault().map(|fault| fault.round).or(unmet)
    }

    /// The fewest mistakes that together reproduce every frame. Empty if nothing is wrong, or if
    /// no known mistakes do.
    pub fn mistakes(&self) -> Vec<Mistake> {
        self.findings().iter().map(|finding| finding.mistake).collect()
    }

    /// Sentences on how the printout was understood, and on what is wrong in it.
    pub fn notes(&self) -> Vec<String> {
        let details = self.findings().iter().flat_map(|finding| &finding.details);
        let unmet = self.shortfalls().iter().map(|shortfall| &shortfall.sentence);
        details.chain(unmet).cloned().chain(self.remarks()).collect()
    }

    fn remarks(&self) -> impl Iterator<Item = String> {
        let untested = |feature: &Feature| format!("This game does not test `{feature}`.");
        self.notes.iter().cloned().chain(self.untested.iter().map(untested))
    }

    pub(crate) fn unmet(&self) -> Vec<Feature> {
        self.shortfalls().iter().map(|shortfall| shortfall.feature).collect()
    }

    fn shortfalls(&self) -> &[Shortfall] {
        if let Verdict::Unmet(shortfalls) = &self.verdict { shortfalls } else { &[] }
    }

    fn findings(&self) -> &[Finding] {
        self.fault().map_or(&[], |fault| &fault.findings)
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Verdict::Wrong(fault) = &self.verdict { Some(fault) } else { None }
    }

    /// Writes the verdict for a student: the difference, why each cell is wrong, and the mistakes.
    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let rounds = counted(self.rounds, "round");
        match &self.verdict {
            Verdict::Right => writeln!(out, "Right: {rounds} checked")?,
            Verdict::Incomplete { asked: Some(asked) } if self.rounds > 0 => {
                writeln!(out, "Incomplete: right for {rounds}, but {asked} were asked for")?;
            }
            Verdict::Incomplete { .. } => {
                writeln!(
                    out,
                    "Incomplete: the start was printed correctly, but no round after it"
                )?;
            }
            Verdict::Wrong(fault) => write_fault(fault, out)?,
            Verdict::Unmet(shortfalls) => {
                writeln!(out, "Wrong: the frames of {rounds} are right, but more is required")?;
                for Shortfall { feature, sentence, .. } in shortfalls {
                    writeln!(out, "{feature}: {sentence}")?;
                }
            }
        }
        if self.unchecked > 0 {
            let frames = counted(self.unchecked, "frame");
            writeln!(out, "Not checked: {frames} after edits in rounds that were not printed")?;
        }
        if self.wrong_round().is_some() && !self.notes.is_empty() {
            writeln!(out)?;
        }
        for note in self.remarks() {
            writeln!(out, "Note: {note}")?;
        }
        Ok(())
    }

    /// A wrong round and its mistakes in one line, to follow the long text that explains them.
    pub(crate) fn last_word(&self) -> Option<String> {
        let round = self.fault()?.round;
        Some(match &self.mistakes()[..] {
            [] => format!("Verdict: wrong in round {round}"),
            mistakes => format!("Verdict: wrong in round {round} ({})", listed(mistakes, "and")),
        })
    }

    /// Writes the verdict as one JSON object.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let rounds = self.rounds;
        let mistakes = self.mistakes();
        let verdict = match &self.verdict {
            Verdict::Right => VerdictKeys::Right { rounds },
            Verdict::Incomplete { .. } => VerdictKeys::Incomplete { rounds },
            Verdict::Wrong(fault) => VerdictKeys::Wrong {
                round: fault.round,
                cells: fault.cells()?.iter().map(|cell| [cell.row, cell.col]).collect(),
                mistake: mistakes.first().copied(),
            },
            Verdict::Unmet(_) => {
                let round = self.wrong_round().unwrap_or(0);
                VerdictKeys::Wrong { round, cells: Vec::new(), mistake: None }
            }
        };
        let keys = ReportKeys { verdict, mistakes, unmet: self.unmet(), notes: self.notes() };
        json::write_line(&keys, out)
    }
}

#[derive(Serialize)]
struct ReportKeys {
    #[serde(flatten)]
    verdict: VerdictKeys,
    mistakes: Vec<Mistake>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unmet: Vec<Feature>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
enum VerdictKeys {
    Right { rounds: u64 },
    Incomplete { rounds: u64 },
    Wrong { round: u64, cells: Vec<[i64; 2]>, mistake: Option<Mistake> },
}

fn write_fault(fault: &Fault, out: &mut dyn Write) -> Result<()> {
    let cells = fault.cells()?;
    writeln!(out, "Round {} is wrong in {}", fault.round, counted(cells.len(), "cell"))?;
    if let (Some(expected), Some(printed)) = (fault.expected.size, fault.printed.size)
        && expected != printed
    {
        writeln!(out, "The board is {expected}, but the frame is {printed}")?;
    }
    draw(fault, &cells, out)?;
    let state = |is_alive: bool| if is_alive { "alive" } else { "empty" };
    for &cell in cells.iter().take(MOST_EXPLAINED) {
        let right = state(fault.expected.cells.holds(cell)?);
        let reason = match fault.history(cell)? {
            Some((was_alive, count)) => {
                format!("it was {} with {}", state(was_alive), counted(count, "neighbour"))
            }
            None => "so it is on the board that the program was given".into(),
        };
        writeln!(out, "({},{}) should be {right}: {reason}", cell.row, cell.col)?;
    }
    if cells.len() > MOST_EXPLAINED {
        writeln!(out, "... and {} more", cells.len() - MOST_EXPLAINED)?;
    }
    if !fault.has_usual_mistakes {
        writeln!(out)?;
    } else if fault.findings.is_empty() {
        writeln!(out, "\nNone of the usual mistakes explains every frame.")?;
    }
    for finding in &fault.findings {
        writeln!(out, "\nMistake: {}", finding.mistake)?;
        let details = finding.details.iter().map(String::as_str);
        for sentences in [finding.mistake.description()].into_iter().chain(details) {
            writeln!(out, "{}", sentences.replace(". ", ".\n"))?;
        }
    }
    Ok(())
}

/// Both boards side by side, around the first wrong cell if they are large.
fn draw(fault: &Fault, wrong: &[Cell], out: &mut dyn Write) -> Result<()> {
    let Some(&first) = wrong.first() else { return Ok(()) };
    let near = |size: Size| Window::around(first, size);
    let sizes = [fault.expected.size, fault.printed.size];
    let both_boards = sizes.into_iter().flatten().map(Window::of).reduce(Window::union);
    let square = near(Size::square(EXCERPT_SIDE));
    let window = match both_boards {
        Some(board) if Window::of(ROOM).encloses(board) => board,
        Some(board) => board.overlap(near(Size { rows: EXCERPT_SIDE, ..ROOM })).unwrap_or(square),
        None => square,
    };
    let margin = label_width(window.top..window.bottom);
    let width = (window.cols() as usize).max("expected".len());
    writeln!(out)?;
    let mut side_by_side = |label: &str, left: &str, right: &str| {
        writeln!(out, "{label:>margin$} {left:width$}   {label:>margin$} {right}")
    };
    side_by_side("", "expected", "printed")?;
    for ruler in &rulers(window.left..window.right) {
        side_by_side("", ruler, ruler)?;
    }
    for row in window.top..window.bottom {
        let mut left = String::new();
        let mut right = String::new();
        for cell in (window.left..window.right).map(|col| Cell { row, col }) {
            let expected = fault.expected.cells.holds(cell)?;
            let printed = fault.printed.cells.holds(cell)?;
            left.push(if expected { '*' } else { '.' });
            right.push(match (expected, printed) {
                (false, false) => '.',
                (false, true) => '+',
                (true, false) => '-',
                (true, true) => '*',
            });
        }
        side_by_side(&row.to_string(), &left, &right)?;
    }
    Ok(writeln!(out, "\n+ is a creature too many, and - is one that is missing.")?)
}
