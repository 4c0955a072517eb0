//! The searches that a student's program may run, and what each owes.

use crate::spider::search::Search;
use crate::support::text::named;

/// A [`Search`] without its heuristic, which a printout does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Algorithm {
    Bfs,
    Dfs,
    Ids,
    AStar,
    Greedy,
}

named!(Algorithm, "a search", {
    Bfs => "bfs", Dfs => "dfs", Ids => "ids", AStar => "astar", Greedy => "greedy",
});

impl Algorithm {
    pub(super) fn of(search: &Search) -> Algorithm {
        match search {
            Search::Bfs => Algorithm::Bfs,
            Search::Dfs => Algorithm::Dfs,
            Search::Ids => Algorithm::Ids,
            Search::AStar(_) => Algorithm::AStar,
            Search::Greedy(_) => Algorithm::Greedy,
        }
    }

    /// The others owe only a legal catch.
    pub(super) fn owes_shortest(self) -> bool {
        !matches!(self, Algorithm::Dfs | Algorithm::Greedy)
    }
}
