//! What the words of a printout mean, and what they say of the values beside them.

use crate::marking::spider::algorithm::Algorithm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Path,
    Move,
    /// "Moves", as the name of a list.
    Moves,
    Spider,
    Ant,
    Search(Algorithm),
    /// A search's own bookkeeping, such as its frontier.
    Workings,
    Final,
    Shortest,
    /// It may stand between "path" and its moves.
    Filler,
    /// It may stand between the values of a list.
    Connective,
    Not,
    Catch,
    Caught,
    /// Error messages have these words too, as in "./mine: not found".
    Find,
    Found,
    Impossible,
    /// What a language prints for no value.
    Nothing,
    Escape,
    NewAnt,
    /// The line says what may happen, or what holds so far.
    Condition,
    /// The line is about the computer, and not about the chase.
    Trouble,
    /// The program says that it has gone wrong.
    Failure,
    /// After "path", it is about a file's.
    Given,
    Unknown,
}

/// Words that are known by how they begin.
const BEGINNINGS: [(Meaning, &[&str]); 4] = [
    (Meaning::Search(Algorithm::Bfs), &["bfs", "breadth"]),
    (Meaning::Search(Algorithm::Dfs), &["dfs", "depthfirst"]),
    (Meaning::Search(Algorithm::AStar), &["astar"]),
    (
        Meaning::Workings,
        &[
            "visit", "explor", "expand", "expans", "frontier", "fringe", "queue", "stack", "open",
            "closed", "neighbo", "child", "success", "pop", "push", "time", "node", "expected",
        ],
    ),
];

impl Meaning {
    /// `word` is in lower case.
    pub(super) fn of(word: &str) -> Meaning {
        match word {
            "path" | "paths" | "shortestpath" | "route" | "solution" | "solutions" | "plan"
            | "answer" | "sequence" => Meaning::Path,
            "move" | "moved" | "step" | "steps" | "action" | "jump" | "jumps" => Meaning::Move,
            "moves" | "actions" => Meaning::Moves,
            "spider" | "spider's" | "knight" | "king" => Meaning::Spider,
            "ant" | "ant's" | "ants" | "prey" | "goal" | "target" | "heading" => Meaning::Ant,
            "ids" | "iddfs" | "deepening" => Meaning::Search(Algorithm::Ids),
            "greedy" => Meaning::Search(Algorithm::Greedy),
            "final" => Meaning::Final,
            "shortest" | "optimal" => Meaning::Shortest,
            "is" | "are" | "was" | "taken" | "digits" => Meaning::Filler,
            "to" | "then" | "and" => Meaning::Connective,
            "no" | "not" | "cannot" | "can't" | "cant" | "couldn't" | "didn't" | "doesn't"
            | "unable" | "never" | "failed" => Meaning::Not,
            "catch" | "catchable" | "reach" | "reached" | "reachable" | "chase" | "intercept"
            | "capture" => Meaning::Catch,
            "caught" | "catches" | "captured" | "eat" | "eats" | "ate" | "eaten" => Meaning::Caught,
            "find" | "possible" | "way" => Meaning::Find,
            "found" => Meaning::Found,
            "impossible" | "unreachable" | "uncatchable" | "unsolvable" => Meaning::Impossible,
            "none" | "null" | "nil" | "failure" => Meaning::Nothing,
            "escape" | "escapes" | "escaped" => Meaning::Escape,
            "score" | "new" | "appears" | "spawned" | "respawned" => Meaning::NewAnt,
            "if" | "unless" | "whether" | "yet" | "depth" | "limit" => Meaning::Condition,
            "warning" | "usage" | "invalid" | "such" | "file" | "directory" | "command"
            | "module" | "code" | "argument" => Meaning::Trouble,
            "error" | "exception" | "errno" | "fatal" | "implemented" | "todo" | "timeout"
            | "timed" => Meaning::Failure,
            "given" | "specified" | "provided" => Meaning::Given,
            _ => BEGINNINGS
                .iter()
                .find(|(_, beginnings)| beginnings.iter().any(|start| word.starts_with(start)))
                .map_or(Meaning::Unknown, |&(meaning, _)| meaning),
        }
    }

    pub(super) fn search(self) -> Option<Algorithm> {
        if let Meaning::Search(algorithm) = self { Some(algorithm) } else { None }
    }
}

/// Two words that mean what one does.
pub(super) fn joined(first: &str, second: &str) -> Option<&'static str> {
    match (first, second) {
        ("depth", "first") => Some("dfs"),
        ("a", "star") => Some("astar"),
        ("got" | "gets", "away") => Some("escaped"),
        ("of", "reach") => Some("unreachable"),
        _ => None,
    }
}

/// How surely some words announce the spider's path, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ListLabel {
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
        let meanings: Vec<Meaning> = words.iter().map(|word| Meaning::of(word)).collect();
        let has = |any: &[Meaning]| meanings.iter().any(|meaning| any.contains(meaning));
        if let Some(path) = meanings.iter().position(|&meaning| meaning == Meaning::Path) {
            let is_of_ant =
                matches!(words[path + 1..], ["of", "ant", ..] | ["of", "the", "ant", ..]);
            // "ant path" is the ant's, but not "caught the ant, path".
            let follows_ant = whose(&words[..path]) == Some(ListLabel::Ant);
            let tells_of_catch = has(&[Meaning::Catch, Meaning::Caught, Meaning::Found]);
            return if is_of_ant || (follows_ant && !tells_of_catch) {
                ListLabel::Ant
            } else if has(&[Meaning::Final]) {
                ListLabel::FinalPath
            } else {
                ListLabel::Path
            };
        }
        // "Expanded 12 states, moves:" is about the moves.
        if has(&[Meaning::Workings]) && meanings.last() != Some(&Meaning::Moves) {
            return ListLabel::Workings;
        }
        let of_moves = has(&[Meaning::Move, Meaning::Moves]).then_some(ListLabel::Spider);
        whose(words).or(of_moves).unwrap_or(ListLabel::Absent)
    }
}

/// If the words could head a table with a column for each creature, which of the two is the ant's.
pub(super) fn ant_column(words: &[&str]) -> Option<usize> {
    let place = |meaning: Meaning| words.iter().position(|word| Meaning::of(word) == meaning);
    Some(usize::from(place(Meaning::Spider)? < place(Meaning::Ant)?))
}

/// The creature that the words name last.
pub(super) fn whose(words: &[&str]) -> Option<ListLabel> {
    words.iter().rev().find_map(|word| match Meaning::of(word) {
        Meaning::Spider => Some(ListLabel::Spider),
        Meaning::Ant => Some(ListLabel::Ant),
        _ => None,
    })
}

/// Whether a number right after these words is a move: after "path is", but not "path length".
pub(super) fn announces_moves(words: &[&str]) -> bool {
    let mut meanings = words.iter().rev().map(|word| Meaning::of(word));
    let last = meanings.find(|meaning| !matches!(meaning, Meaning::Filler | Meaning::Found));
    matches!(last, Some(Meaning::Path | Meaning::Move | Meaning::Moves))
}

/// Whether the words bring in the result of a search by its name, and not its task.
pub(super) fn announces_result(words: &[&str]) -> bool {
    words.iter().any(|word| Meaning::of(word).search().is_some()) && words.last() != Some(&"from")
}
