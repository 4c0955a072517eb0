//! What a line of a printout says of how the chase ends.

use super::label::{ANT, PATH, SEARCHES, announces_moves};
use super::tokens::{Token, TokenLine};

/// A word such as "no" denies a word of success that is among this many words after it.
const REACH_OF_A_DENIAL: usize = 3;

/// Whether a line says that no catch exists.
pub(super) fn denies_catch(line: &TokenLine<'_>) -> bool {
    const NOT: [&str; 11] = [
        "no", "not", "cannot", "can't", "cant", "couldn't", "didn't", "doesn't", "unable", "never",
        "failed",
    ];
    const CATCH: [&str; 10] = [
        "catch",
        "caught",
        "catchable",
        "reach",
        "reached",
        "reachable",
        "eat",
        "eaten",
        "chase",
        "intercept",
    ];
    // Error messages have these words too, as in "./mine: not found".
    const FIND: [&str; 4] = ["find", "found", "possible", "way"];
    const ERROR_MESSAGE: [&str; 5] = ["file", "directory", "command", "module", "code"];
    const ALONE: [&str; 4] = ["impossible", "unreachable", "uncatchable", "unsolvable"];
    let words: Vec<&str> = line.words().collect();
    if has_any(line, &ERROR_MESSAGE) {
        return false;
    }
    let is_about_chase =
        words.len() <= 2 || [&PATH[..], &ANT, &SEARCHES].iter().any(|names| has_any(line, names));
    let is_success = |word: &&str| {
        CATCH.contains(word) || PATH.contains(word) || (is_about_chase && FIND.contains(word))
    };
    let is_denied = |at: usize| {
        NOT.contains(&words[at]) && words[at + 1..].iter().take(REACH_OF_A_DENIAL).any(is_success)
    };
    (0..words.len()).any(is_denied)
        || words.iter().any(|word| ALONE.contains(word))
        || words.windows(3).any(|words| words == ["out", "of", "reach"])
        || is_empty_result(line, &words)
}

/// Whether a line gives `None`, `null`, `-1` or `[]`, alone or as the path.
fn is_empty_result(line: &TokenLine<'_>, words: &[&str]) -> bool {
    let before = match &line.tokens[..] {
        [.., Token::Word("none" | "null" | "nil" | "failure")] => &words[..words.len() - 1],
        [before @ .., Token::Number(-1)] | [before @ .., Token::Sign('['), Token::Sign(']')]
            if before.iter().all(|token| matches!(token, Token::Word(_) | Token::Sign(_))) =>
        {
            words
        }
        _ => return false,
    };
    before.is_empty()
        || announces_moves(before)
        || matches!(before, [name] if SEARCHES.contains(name))
}

/// Whether a line says that the ant got away, rather than that 0 ants did.
pub(super) fn tells_of_escape(line: &TokenLine<'_>) -> bool {
    let parts: Vec<&Token<'_>> =
        line.tokens.iter().filter(|token| !matches!(token, Token::Sign(_))).collect();
    let is_negation = |at: usize| {
        matches!(parts.get(at), Some(Token::Number(0) | Token::Word("cannot" | "not" | "false")))
    };
    (0..parts.len()).any(|at| {
        let is_escape = matches!(
            parts[at..],
            [Token::Word("escape" | "escapes" | "escaped"), ..]
                | [Token::Word("got" | "gets"), Token::Word("away"), ..]
        );
        is_escape && !is_negation(at + 1) && !is_negation(at.wrapping_sub(1))
    })
}

/// Whether a line gives "no catch" as the result of a search that it names. A search with a depth
/// limit says so on its way to a path.
pub(super) fn is_failed_search(line: &TokenLine<'_>) -> bool {
    denies_catch(line) && has_any(line, &SEARCHES) && !has_any(line, &["depth", "limit", "yet"])
}

/// Whether a line of a game's log may say that one ant is gone, or that the next has come.
pub(super) fn ends_a_chase(line: &TokenLine<'_>) -> bool {
    const ENDINGS: [&str; 12] = [
        "eat",
        "eats",
        "ate",
        "eaten",
        "caught",
        "catches",
        "captured",
        "score",
        "new",
        "appears",
        "spawned",
        "respawned",
    ];
    has_any(line, &ENDINGS) || tells_of_escape(line)
}

fn has_any(line: &TokenLine<'_>, words: &[&str]) -> bool {
    line.words().any(|word| words.contains(&word))
}
