//! What a program asks its user. If it offers a thing that no usual answer brings out, the fault may
//! lie in the answers.

use std::collections::BTreeSet;

use crate::marking::class::run::Run;

/// No more of a printout is looked at.
const MOST_BYTES: usize = 64 << 10;
/// What programs say when they wait for an answer.
const ASKING: [&str; 10] =
    ["?", "enter", "press", "continue", "type", "choose", "choice", "command", "quit", "again"];

#[derive(Clone, Copy)]
pub(in crate::marking::life::exercise) enum Topic {
    Wrapping,
    Sizes,
    Stopping,
    Edits,
    RandomBoards,
}

impl Topic {
    /// In small letters.
    #[rustfmt::skip]
    fn words(self) -> &'static [&'static str] {
        match self {
            Topic::Wrapping => &["wrap", "torus", "toroid"],
            Topic::Sizes => &["size", "width", "height", "dimension", "many rows", "of rows", "rows:", "rows?"],
            Topic::Stopping => &[
                "many gen", "many round", "many step", "many iter", "of gen", "of round", "of step", "of iter",
                "continue", "another", "quit", "exit", "stop",
            ],
            Topic::Edits => &["add", "kill", "remove", "edit", "toggle", "delete", "modify"],
            Topic::RandomBoards => &["random"],
        }
    }

    /// Whether some word of a text in small letters begins with one of its own.
    pub(super) fn is_in(self, text: &str) -> bool {
        let begins_a_word = |(at, _): (usize, &str)| !text[..at].ends_with(char::is_alphabetic);
        self.words().iter().any(|word| text.match_indices(word).any(begins_a_word))
    }
}

/// In small letters, the lines that may be questions or the entries of a menu.
#[derive(Default)]
pub(super) struct Prompts(BTreeSet<String>);

impl Prompts {
    /// A program that reads nothing asks nothing.
    pub(super) fn add(&mut self, run: &Run) {
        let printed = if run.bytes_read > 0 { &run.printed[..] } else { &[] };
        let text =
            String::from_utf8_lossy(&printed[..printed.len().min(MOST_BYTES)]).to_lowercase();
        self.0.extend(text.lines().filter(|line| may_be_a_prompt(line)).map(String::from));
    }

    pub(super) fn offer(&self, topic: Topic) -> bool {
        self.0.iter().any(|line| topic.is_in(line))
    }

    /// Whether some line is surely a question.
    pub(super) fn ask(&self) -> bool {
        self.0.iter().any(|line| is_asking(line))
    }
}

fn is_asking(line: &str) -> bool {
    ASKING.iter().any(|words| line.contains(words))
}

/// `Size: ` may be a prompt, and `Size: 20` is none. A menu has lines such as `2) Add`.
fn may_be_a_prompt(line: &str) -> bool {
    let is_open = |after: &str| !after.trim_start().starts_with(|next: char| next.is_ascii_digit());
    let key = line.split_whitespace().next().unwrap_or_default();
    let is_entry = key.trim_matches(|symbol: char| !symbol.is_alphanumeric()).len() == 1;
    let has_words = line.contains(char::is_alphabetic);
    has_words && (is_asking(line) || is_entry || line.split([':', '>']).skip(1).any(is_open))
}
