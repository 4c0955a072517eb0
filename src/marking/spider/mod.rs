//! Judges the paths that students' programs print.
//!
//! | file | job |
//! | --- | --- |
//! | `read` | finds the answers in a printout, in some `notation` |
//! | `judge` | plays each, and holds it to what its `algorithm` owes |
//! | `bugs` | plays the common bugs, to find one that gives a wrong answer |
//! | `report` | writes the result |
//! | `traps` | searches for chases on which those bugs show |
//! | `exercise` | marks a whole program on the traps and on fresh chases |

pub(crate) mod algorithm;
mod bugs;
pub(crate) mod exercise;
mod judge;
mod notation;
mod read;
mod report;
pub(crate) mod traps;

use algorithm::Algorithm;
use anyhow::Result;
use judge::{Judged, Referee};
pub use notation::Notation;
pub use report::Report;

use crate::spider::rules::chase::Chase;
use crate::spider::search::Search;
use crate::support::text::Lines;

/// What is known of the program whose printout is checked.
#[derive(Clone, Debug, Default)]
pub struct Check {
    /// The search of the answers that name none. Without it they owe a shortest catch.
    pub search: Option<Search>,
    /// Without it the squares are read as ours, unless the printout shows another notation.
    pub notation: Option<Notation>,
}

impl Check {
    /// Reads a printout to its end and judges it. Fails if it holds no answer, or if the verdict
    /// depends on something that is not known.
    pub fn run(&self, chase: Chase, printout: &mut Lines<'_>) -> Result<Report> {
        let referee = Referee::new(chase)?;
        let answers = referee.reader(self.notation).read(printout)?;
        let search = self.search.as_ref().map(Algorithm::of);
        let (worst, all_verdicts) = referee.judge_all(&answers, search)?;
        let causes = bugs::causes(&referee, &worst)?;
        Ok(Report { all_verdicts, ..referee.report(worst, causes)? })
    }
}

impl Referee {
    fn report(&self, judged: Judged, causes: Vec<bugs::Bug>) -> Result<Report> {
        Ok(Report {
            referee: self.clone(),
            bad_step: self.bad_step(&judged)?,
            judged,
            causes,
            all_verdicts: Vec::new(),
        })
    }
}
