//! Checks what somebody else's Life program printed.
//!
//! `parse` turns the text into frames, and `align` says which round each shows. `judge` gives the
//! verdict, or `blame` if a frame is wrong, and `diagnose` looks for the mistakes that would print
//! exactly those frames. `mistake` names them, and `diagnose/mod.rs` has the steps to add one.
//! `require` looks for what is asked beyond right frames.
//! `exercise` offers all this to the class runner, for `life grade`.

mod align;
mod alignment;
mod blame;
mod diagnose;
pub(crate) mod exercise;
mod judge;
mod mistake;
mod order;
mod parse;
mod printout;
mod referee;
mod report;
mod require;

use std::sync::Arc;

use align::GivenBoard;
use anyhow::Result;
use judge::Judge;
pub use mistake::Mistake;
use parse::{Expectation, Names};
use printout::Snapshot;
use referee::Referee;
pub use report::Report;
pub(crate) use report::Verdict;
pub use require::Requirement;

use crate::life::game::world::World;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Edges, SIDES};
use crate::support::error::ensure;
use crate::{Lines, Size};

/// What the program was asked to do.
///
/// ```
/// use life_and_spider::{Lines, marking::life::Check};
///
/// let printed = "Gen 0\n...\n***\n...\nGen 1\n.*.\n.*.\n...\n";
/// let report = Check::default().run(&mut Lines::new(printed.as_bytes()))?;
/// assert_eq!(report.wrong_round(), Some(1));
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Default)]
pub struct Check {
    /// The start that the program was given. Its size, edges and rule win over the others here.
    pub board: Option<World>,
    /// The size of the frames.
    pub size: Option<Size>,
    /// What should lie beyond the edges.
    pub edges: Option<Edges>,
    /// The rule. Without it, the one that `life`'s own JSON declares holds, or else Conway's.
    pub rule: Option<Rule>,
    /// The rounds that were asked for. Fewer make the printout incomplete.
    pub rounds: Option<u64>,
    /// How a creature is drawn: one or more characters, a word or a colour.
    pub alive: Option<String>,
    /// How an empty cell is drawn.
    pub dead: Option<String>,
    /// What is asked beyond right frames.
    pub requirements: Vec<Requirement>,
}

impl Check {
    /// Reads the printout to its end.
    /// Fails if it holds nothing to compare, or cannot be understood.
    pub fn run(&self, printout: &mut Lines<'_>) -> Result<Report> {
        if let Some(size) = self.size {
            size.check(SIDES)?;
        }
        ensure!(
            self.alive.is_none() || self.alive != self.dead,
            Invalid,
            "--alive and --dead are the same; a creature must look different from an empty cell"
        );
        let start = self.board.as_ref().map(|board| GivenBoard {
            snapshot: Snapshot { cells: Arc::clone(&board.cells), size: board.surface.size() },
            round: board.round,
        });
        let snapshot = start.as_ref().map(|start| &start.snapshot);
        let expected = Expectation {
            start: snapshot,
            size: snapshot.and_then(|snapshot| snapshot.size).or(self.size),
            names: Names { alive: self.alive.as_deref(), dead: self.dead.as_deref() },
            referee: self.referee(None),
        };
        let (printout, declared) = parse::read(printout, &expected)?;
        let referee = self.referee(declared);
        let Check { rounds: asked, ref requirements, .. } = *self;
        Judge { start: start.as_ref(), asked, referee, requirements, names_mistakes: true }
            .judge(printout)
    }

    /// What was asked for wins over what the printout declares.
    fn referee(&self, declared: Option<Referee>) -> Referee {
        if let Some(board) = &self.board {
            return Referee::new(board.surface.topology(), board.rule);
        }
        let declared = declared.unwrap_or(Referee::new(Edges::Dead.into(), Rule::CONWAY));
        let topology = self.edges.map_or(declared.topology, Into::into);
        Referee::new(topology, self.rule.unwrap_or(declared.rule))
    }
}
