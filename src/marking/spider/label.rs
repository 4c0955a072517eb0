//! What the words of a printout say of the values beside them.

pub(super) const PATH: [&str; 7] =
    ["path", "shortestpath", "route", "solution", "plan", "answer", "sequence"];
const MOVE: [&str; 9] =
    ["move", "moves", "moved", "step", "steps", "action", "actions", "jump", "jumps"];
const SPIDER: [&str; 4] = ["spider", "spider's", "knight", "king"];
pub(super) const ANT: [&str; 7] = ["ant", "ant's", "ants", "prey", "goal", "target", "heading"];
/// Beginnings of the words for a search's own bookkeeping.
const WORKINGS: [&str; 16] = [
    "visit", "explor", "expand", "expans", "frontier", "fringe", "queue", "stack", "open",
    "closed", "neighbo", "child", "success", "pop", "push", "time",
];
pub(super) const SEARCHES: [&str; 5] = ["bfs", "dfs", "astar", "ids", "greedy"];
/// Words that may stand between "path" and its moves.
const FILLERS: [&str; 6] = ["is", "are", "was", "found", "taken", "digits"];

/// How surely some words announce the spider's path, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ListLabel {
    /// The values are a search's own bookkeeping, such as its frontier.
    Workings,
    Ant,
    /// The words say nothing of whose values they are.
    Absent,
    Spider,
    Path,
    FinalPath,
}

impl ListLabel {
    pub(super) fn of(words: &[&str]) -> ListLabel {
        let first = |set: &[&str]| words.iter().position(|word| set.contains(word));
        if let Some(path) = first(&PATH) {
            let is_of_ant =
                matches!(words[path + 1..], ["of", "ant", ..] | ["of", "the", "ant", ..]);
            // "ant path" is the ant's, but not "caught the ant, path".
            let follows_ant = whose(&words[..path]) == Some(ListLabel::Ant);
            let tells_of_catch = first(&["caught", "catch", "found", "eaten", "ate"]).is_some();
            return if is_of_ant || (follows_ant && !tells_of_catch) {
                ListLabel::Ant
            } else if words.contains(&"final") {
                ListLabel::FinalPath
            } else {
                ListLabel::Path
            };
        }
        let is_workings = |word: &&str| WORKINGS.iter().any(|start| word.starts_with(start));
        // "Expanded 12 states, moves:" is about the moves.
        if words.iter().any(is_workings) && !matches!(words.last(), Some(&"moves" | &"actions")) {
            return ListLabel::Workings;
        }
        whose(words).or(first(&MOVE).map(|_| ListLabel::Spider)).unwrap_or(ListLabel::Absent)
    }
}

/// If the words could head a table with a column for each creature, which of the two is the ant's.
pub(super) fn ant_column(words: &[&str]) -> Option<usize> {
    let place = |names: &[&str]| words.iter().position(|word| names.contains(word));
    Some(usize::from(place(&SPIDER)? < place(&ANT)?))
}

/// The creature that the words name last.
pub(super) fn whose(words: &[&str]) -> Option<ListLabel> {
    for word in words.iter().rev() {
        if SPIDER.contains(word) {
            return Some(ListLabel::Spider);
        }
        if ANT.contains(word) {
            return Some(ListLabel::Ant);
        }
    }
    None
}

/// Whether a number right after these words is a move: after "path is", but not "path length".
pub(super) fn announces_moves(words: &[&str]) -> bool {
    let last = words.iter().rev().find(|word| !FILLERS.contains(word));
    last.is_some_and(|word| PATH.contains(word) || MOVE.contains(word))
}

/// Whether the words bring in the result of a search by its name, and not its task.
pub(super) fn announces_result(words: &[&str]) -> bool {
    words.iter().any(|word| SEARCHES.contains(word)) && words.last() != Some(&"from")
}
