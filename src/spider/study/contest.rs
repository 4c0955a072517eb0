//! Gives several searches one chase, and keeps where each of them looked.

use anyhow::{Context, Result};

use super::compare::Total;
use super::heat::Heat;
use super::sample::Sample;
use crate::spider::rules::chase::Chase;
use crate::spider::search::{Outcome, Search};

/// The searches of one chase.
pub(crate) struct Contest {
    pub(crate) chase: Chase,
    pub(crate) par: Option<usize>,
    pub(crate) contestants: Vec<Contestant>,
}

pub(crate) struct Contestant {
    pub(crate) search: Search,
    pub(crate) outcome: Outcome,
    pub(crate) heat: Heat,
}

impl Contest {
    /// The searches whose maps are drawn unless others are named. Four fit 80 columns at 16x16.
    pub(crate) fn usual_searches() -> Vec<Search> {
        let average = "avg".parse().expect("avg is built in");
        vec![Search::Bfs, Search::Dfs, Search::AStar(average), Search::default()]
    }

    /// Runs every search. One that reaches more than `max_states` fails the contest.
    pub(crate) fn run(chase: Chase, searches: &[Search], max_states: u64) -> Result<Contest> {
        let mut contestants = Vec::new();
        for search in searches {
            let mut heat = Heat::default();
            let outcome = chase.trace(search, max_states, &mut |expansion| {
                heat.add(expansion.square);
                Ok(())
            });
            let outcome = outcome.with_context(|| format!("{search} on {}", chase.size))?;
            contestants.push(Contestant { search: search.clone(), outcome, heat });
        }
        let par = chase.shortest(max_states)?.map(|steps| steps.len());
        Ok(Contest { chase, par, contestants })
    }

    pub(crate) fn totals(&self) -> Vec<Total> {
        let total = |contestant: &Contestant| {
            let length = contestant.outcome.path.as_ref().map(Vec::len);
            Total {
                search: contestant.search.clone(),
                caught: length.is_some().into(),
                optimal: (length.is_some() && length == self.par).into(),
                expanded: Sample::from_iter([contestant.outcome.expanded as f64]),
            }
        };
        self.contestants.iter().map(total).collect()
    }
}
