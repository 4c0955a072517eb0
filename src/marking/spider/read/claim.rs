//! What a line of a printout says of how the chase ends, or of how the program did.

use super::tokens::{Token, TokenLine};
use super::words::{Meaning, announces_moves};

/// A word such as "no" denies a word of success that is among this many words after it.
const REACH_OF_A_DENIAL: usize = 3;

/// What languages and shells print when a program dies, in lower case. The last ones are places in
/// a stack trace.
const SIGNS_OF_A_CRASH: [&str; 15] = [
    "traceback (most recent",
    "exception in thread",
    "unhandled exception",
    "terminate called",
    "panicked at",
    "segmentation fault",
    "core dumped",
    "addresssanitizer",
    "assertion",
    ".py\", line",
    ".java:",
    ".js:",
    ".rb:",
    ".cs:line",
    ".go:",
];

/// How a line says that no catch exists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Denial {
    /// `None`, `-1` or `[]`, which a program may also print by accident.
    EmptyResult,
    /// "The ant escaped", which the log of a spider that tried may say too.
    Escape,
    InWords,
    /// In words or by an empty result, as the outcome of a search that it names.
    OfSearch,
}

impl Denial {
    pub(super) fn in_line(line: &TokenLine<'_>) -> Option<Denial> {
        let meanings: Vec<Meaning> = line.meanings().collect();
        if meanings.contains(&Meaning::Trouble) || meanings.contains(&Meaning::Condition) {
            return None;
        }
        let denial = if denies_catch(&meanings) {
            Denial::InWords
        } else if is_empty_result(line) {
            Denial::EmptyResult
        } else {
            return tells_of_escape(line).then_some(Denial::Escape);
        };
        Some(if line.search().is_some() { Denial::OfSearch } else { denial })
    }
}

fn denies_catch(meanings: &[Meaning]) -> bool {
    // "DFS does not find the shortest path" is a remark.
    let has_no_shortest =
        meanings.windows(3).any(|it| it == [Meaning::Not, Meaning::Shortest, Meaning::Path]);
    if meanings.contains(&Meaning::Shortest) && !has_no_shortest {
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
    meanings.contains(&Meaning::Impossible)
        || meanings.split(|&meaning| meaning == Meaning::Not).skip(1).any(is_denied)
}

/// Whether a line gives `None`, `null`, `-1` or `[]`, alone or as the path.
fn is_empty_result(line: &TokenLine<'_>) -> bool {
    let words: Vec<&str> = line.words().collect();
    let before = match &line.tokens[..] {
        [.., Token::Word(last)] if Meaning::of(last) == Meaning::Nothing => {
            &words[..words.len() - 1]
        }
        [before @ .., Token::Number(-1)] | [before @ .., Token::Sign('['), Token::Sign(']')]
            if before.iter().all(|token| matches!(token, Token::Word(_) | Token::Sign(_))) =>
        {
            &words
        }
        _ => return false,
    };
    before.is_empty()
        || announces_moves(before)
        || matches!(before, [name] if Meaning::of(name).search().is_some())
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
pub(super) fn shows_a_crash(text: &str) -> bool {
    let is_error_type = |word: &str| {
        ["error", "exception"].iter().any(|end| word.len() > end.len() && word.ends_with(end))
    };
    SIGNS_OF_A_CRASH.iter().any(|sign| text.contains(sign))
        || text.split(|c: char| !c.is_alphabetic()).any(is_error_type)
}
