//! What a line of a printout says of how the chase ends, or of how the program did.

use super::tokens::{Token, TokenLine};
use super::words::Meaning;

/// A word such as "no" denies a word of success that is among this many words after it.
const REACH_OF_A_DENIAL: usize = 3;

/// What languages and shells print when a program dies, in lower case. The last ones are places in
/// a stack trace.
const SIGNS_OF_A_CRASH: [&str; 18] = [
    "traceback (most recent",
    "exception in thread",
    "unhandled exception",
    "terminate called",
    "panicked at",
    "panic:",
    "segmentation fault",
    "core dumped",
    "addresssanitizer",
    "overflowed its stack",
    "stack overflow",
    "because it does not exist",
    ".py\", line",
    ".java:",
    ".js:",
    ".rb:",
    ".cs:line",
    ".go:",
];

/// How a line says that no catch exists, from the least sure to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Denial {
    /// `None`, `-1` or `[]`, which a program may also print by accident.
    EmptyResult,
    /// "The ant escaped", which the log of a spider that tried may say too.
    Escape,
    /// The words may also be about a dead end on the way.
    InWords,
    /// It says nothing else, in words or as the result of a search that it names.
    Plain,
}

impl Denial {
    pub(super) fn in_line(line: &TokenLine<'_>) -> Option<Denial> {
        let meanings: Vec<Meaning> = line.meanings().collect();
        let voids =
            |it: &Meaning| matches!(it, Meaning::Trouble | Meaning::Failure | Meaning::Condition);
        if meanings.iter().any(voids) {
            return None;
        }
        let denial = if denies_catch(&meanings) || calls_it_impossible(line) {
            Denial::InWords
        } else if is_empty_result(line) {
            Denial::EmptyResult
        } else {
            return tells_of_escape(line).then_some(Denial::Escape);
        };
        // One more word may be the name of a heuristic.
        let says_more = meanings.iter().filter(|&&it| it == Meaning::Unknown).count() > 1
            || line.tokens.iter().any(|token| matches!(token, Token::Pair { .. }));
        let is_meant = denial == Denial::InWords || line.search().is_some();
        Some(if is_meant && !says_more { Denial::Plain } else { denial })
    }
}

/// Whether a line says that a search went wrong or gave up, which is no answer.
pub(super) fn tells_of_failure(line: &TokenLine<'_>) -> bool {
    let meanings: Vec<Meaning> = line.meanings().collect();
    meanings.contains(&Meaning::Failure) || denies_catch(&meanings)
}

/// Whether a line says that the ant was caught, or that a path was found.
pub(super) fn tells_of_success(line: &TokenLine<'_>) -> bool {
    let has = |meaning: Meaning| line.meanings().any(|it| it == meaning);
    let is_negated = has(Meaning::Not) || line.words().any(|word| word == "false");
    (has(Meaning::Caught) || (has(Meaning::Path) && has(Meaning::Found)))
        && !is_negated
        && Denial::in_line(line).is_none()
}

fn denies_catch(meanings: &[Meaning]) -> bool {
    let weighty: Vec<Meaning> =
        meanings.iter().copied().filter(|&it| it != Meaning::Filler).collect();
    let has_phrase = |phrase: &[Meaning]| weighty.windows(phrase.len()).any(|it| it == phrase);
    // "DFS does not find the shortest path" is a remark, and "no path was given" is about a file.
    let is_remark = meanings.contains(&Meaning::Shortest)
        && !has_phrase(&[Meaning::Not, Meaning::Shortest, Meaning::Path]);
    if is_remark || has_phrase(&[Meaning::Path, Meaning::Given]) {
        return false;
    }
    let is_subject =
        |meaning: &Meaning| matches!(meaning, Meaning::Path | Meaning::Ant | Meaning::Search(_));
    let is_about_chase = meanings.len() <= 2 || meanings.iter().any(is_subject);
    let is_denied = |after: &[Meaning]| {
        after.iter().take(REACH_OF_A_DENIAL).any(|meaning| match meaning {
            Meaning::Catch | Meaning::Caught | Meaning::Path => true,
            Meaning::Find | Meaning::Found => is_about_chase,
            _ => false,
        })
    };
    meanings.split(|&meaning| meaning == Meaning::Not).skip(1).any(is_denied)
}

/// "Unreachable states: 3" only counts something.
fn calls_it_impossible(line: &TokenLine<'_>) -> bool {
    let parts = line.tokens.iter().filter(|token| !matches!(token, Token::Sign(_)));
    let mut rest = parts.skip_while(|token| token.meaning() != Some(Meaning::Impossible));
    rest.next().is_some()
        && match rest.next() {
            Some(Token::Number(_)) => false,
            Some(Token::Word(word)) => !word.ends_with('s') && *word != "false",
            _ => true,
        }
}

/// Whether a line gives `None`, `null`, `-1` or `[]`, alone or as the path.
fn is_empty_result(line: &TokenLine<'_>) -> bool {
    let tokens = &line.tokens[..];
    let is_announced = |at: usize| {
        let is_value = |token: &&Token<'_>| !matches!(token, Token::Sign(_));
        let mut before = tokens[..at].iter().rev().filter(is_value).map(Token::meaning);
        match before.find(|it| !matches!(it, Some(Meaning::Filler | Meaning::Found))) {
            Some(Some(Meaning::Path | Meaning::Move | Meaning::Moves | Meaning::Search(_))) => true,
            Some(_) => false,
            None => tokens.len() <= at + 2,
        }
    };
    let is_empty = |at: usize| match tokens[at..] {
        [Token::Sign('['), Token::Sign(']'), ..] | [Token::Number(-1)] => true,
        _ => tokens[at].meaning() == Some(Meaning::Nothing),
    };
    (0..tokens.len()).filter(|&at| is_empty(at)).take(1).any(is_announced)
}

/// Whether a line says that the ant got away, rather than that 0 ants did.
fn tells_of_escape(line: &TokenLine<'_>) -> bool {
    let parts: Vec<&Token<'_>> =
        line.tokens.iter().filter(|token| !matches!(token, Token::Sign(_))).collect();
    let is_negation = |at: usize| match parts.get(at) {
        Some(Token::Number(0) | Token::Word("false")) => true,
        Some(token) => token.meaning() == Some(Meaning::Not),
        None => false,
    };
    (0..parts.len()).any(|at| {
        parts[at].meaning() == Some(Meaning::Escape)
            && !matches!(parts.get(at + 1), Some(Token::Number(0) | Token::Word("false")))
            && !is_negation(at.wrapping_sub(1))
    })
}

/// Whether a line of a game's log may say that one ant is gone, or that the next has come.
pub(super) fn ends_a_chase(line: &TokenLine<'_>) -> bool {
    line.meanings().any(|meaning| matches!(meaning, Meaning::Caught | Meaning::NewAnt))
        || tells_of_escape(line)
}

/// Whether a line, in lower case, is part of a stack trace or names an error such as `ValueError`.
pub(in crate::marking::spider) fn shows_a_crash(text: &str) -> bool {
    let is_error_type = |word: &str| {
        ["error", "exception"].iter().any(|end| word.len() > end.len() && word.ends_with(end))
    };
    SIGNS_OF_A_CRASH.iter().any(|sign| text.contains(sign))
        || text.contains("assertion") && text.contains("failed")
        || matches!(text.trim(), "aborted" | "killed")
        || text.split(|c: char| !c.is_alphabetic()).any(is_error_type)
}
