//! What the words of a printout say of the values beside them.

use super::tokens::{Row, Token};

const PATH: [&str; 7] = ["path", "shortestpath", "route", "solution", "plan", "answer", "sequence"];
const MOVE: [&str; 9] =
    ["move", "moves", "moved", "step", "steps", "action", "actions", "jump", "jumps"];
const SPIDER: [&str; 4] = ["spider", "spider's", "knight", "king"];
const ANT: [&str; 7] = ["ant", "ant's", "ants", "prey", "goal", "target", "heading"];
/// Beginnings of the words for a search's own bookkeeping.
const WORKINGS: [&str; 16] = [
    "visit", "explor", "expand", "expans", "frontier", "fringe", "queue", "stack", "open",
    "closed", "neighbo", "child", "success", "pop", "push", "time",
];
const FILLERS: [&str; 6] = ["is", "are", "was", "found", "taken", "digits"];

/// How surely some words announce the spider's path, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Workings,
    Ant,
    None,
    Spider,
    Path,
    FinalPath,
}

impl Label {
    pub(super) fn of(words: &[&str]) -> Label {
        let first = |set: &[&str]| words.iter().position(|word| set.contains(word));
        let is_ants = |until: usize| whose(&words[..until]) == Some(Label::Ant);
        if let Some(path) = first(&PATH) {
            let is_of_ant =
                matches!(words[path + 1..], ["of", "ant", ..] | ["of", "the", "ant", ..]);
            // "ant path" is the ant's, but not "caught the ant, path".
            let is_ants = is_of_ant
                || is_ants(path) && first(&["caught", "catch", "found", "eaten", "ate"]).is_none();
            return match first(&["final"]) {
                _ if is_ants => Label::Ant,
                Some(_) => Label::FinalPath,
                None => Label::Path,
            };
        }
        let is_workings = |word: &&str| WORKINGS.iter().any(|start| word.starts_with(start));
        // "Expanded 12 states, moves:" is about the moves.
        if words.iter().any(is_workings) && !matches!(words.last(), Some(&"moves" | &"actions")) {
            return Label::Workings;
        }
        whose(words).or(first(&MOVE).map(|_| Label::Spider)).unwrap_or(Label::None)
    }
}

/// The creature that the words name last.
pub(super) fn whose(words: &[&str]) -> Option<Label> {
    words.iter().rev().find_map(|word| {
        SPIDER.contains(word).then_some(Label::Spider).or(ANT.contains(word).then_some(Label::Ant))
    })
}

/// Whether a number right after these words is a move: after "path is", but not "path length".
pub(super) fn announces_moves(words: &[&str]) -> bool {
    let last = words.iter().rev().find(|word| !FILLERS.contains(word));
    last.is_some_and(|word| PATH.contains(word) || MOVE.contains(word))
}

/// Whether a line says that no catch exists.
pub(super) fn denies_catch(row: &Row<'_>) -> bool {
    const NOT: [&str; 11] = [
        "no", "not", "cannot", "can't", "cant", "couldn't", "didn't", "doesn't", "unable", "never",
        "failed",
    ];
    const CATCH: [&str; 14] = [
        "catch",
        "caught",
        "catchable",
        "reach",
        "reached",
        "reachable",
        "find",
        "found",
        "possible",
        "eat",
        "eaten",
        "way",
        "chase",
        "intercept",
    ];
    const ALONE: [&str; 4] = ["impossible", "unreachable", "uncatchable", "unsolvable"];
    let words: Vec<&str> = row.words().collect();
    let is_denied = |at: usize| {
        NOT.contains(&words[at])
            && words[at + 1..]
                .iter()
                .take(3)
                .any(|word| CATCH.contains(word) || PATH.contains(word))
    };
    (0..words.len()).any(is_denied)
        || words.iter().any(|word| ALONE.contains(word))
        || words.windows(3).any(|words| words == ["out", "of", "reach"])
        || is_empty_result(row, &words)
}

/// `None`, `null`, `-1` or `[]`, alone or as the path.
fn is_empty_result(row: &Row<'_>, words: &[&str]) -> bool {
    let before = match &row.tokens[..] {
        [.., Token::Word("none" | "null" | "nil" | "failure")] => &words[..words.len() - 1],
        [before @ .., Token::Number(-1)] | [before @ .., Token::Sign('['), Token::Sign(']')]
            if before.iter().all(|token| matches!(token, Token::Word(_) | Token::Sign(_))) =>
        {
            words
        }
        _ => return false,
    };
    before.is_empty() || announces_moves(before)
}

/// Whether a line says that the ant got away, rather than that 0 ants did.
pub(super) fn tells_of_escape(row: &Row<'_>) -> bool {
    let parts: Vec<&Token<'_>> =
        row.tokens.iter().filter(|token| !matches!(token, Token::Sign(_))).collect();
    let is_none = |at: usize| {
        matches!(parts.get(at), Some(Token::Number(0) | Token::Word("cannot" | "not" | "false")))
    };
    (0..parts.len()).any(|at| {
        let is_escape = matches!(
            parts[at..],
            [Token::Word("escape" | "escapes" | "escaped"), ..]
                | [Token::Word("got" | "gets"), Token::Word("away"), ..]
        );
        is_escape && !is_none(at + 1) && !is_none(at.wrapping_sub(1))
    })
}
