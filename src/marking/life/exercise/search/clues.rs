//! What a program's code suggests about its dialogue. That only chooses what is tried.

use super::prompts::Topic;
use crate::marking::class::files::check_file_name;
use crate::marking::life::exercise::dialogue::BOARD_FILE;

const ARGUMENTS: [&str; 11] =
    ["argv", "ARGV", "args[", "args.", "args()", "arg[", "argparse", "click", "$1", "$@", "$*"];
const FILES: [&str; 9] =
    ["open", "File", "fstream", "Path", "fs::", "loadtxt", "fromtxt", "read_csv", "$"];
const KEYS: [&str; 6] = ["getc", "fgets", "%c", ".get(", ".ignore(", "in.read("];
const COMPARISONS: [&str; 7] = ["==", "!=", "equals", "case ", "cmp", " in ", "=>"];
const PLACES: [&str; 6] = ["coordinate", "coordinates", "row", "position", "pair", "pairs"];
const DATA_ENDINGS: [&str; 8] =
    [".txt", ".board", ".dat", ".in", ".csv", ".life", ".cells", ".gol"];
const ALIVE: [char; 8] = ['*', 'X', 'x', '#', 'O', 'o', '@', '+'];
const DEAD: [char; 7] = ['.', '-', ' ', '_', '0', 'o', 'O'];
const MOST_FILES: usize = 3;
const MOST_GLYPH_PAIRS: usize = 6;
const MOST_WORDS: usize = 10;
const LONGEST_WORD: usize = 8;

pub(super) struct Clues<'a> {
    /// Without it, anything may be so.
    pub(super) code: Option<&'a str>,
    /// It has been seen to read its standard input.
    pub(super) reads_input: bool,
}

impl Clues<'_> {
    pub(super) fn mentions(&self, signs: &[&str]) -> bool {
        self.code.is_none_or(|code| signs.iter().any(|sign| code.contains(sign)))
    }

    pub(super) fn quotes(&self, text: &str) -> bool {
        self.mentions(&[&format!("'{text}'"), &format!("\"{text}\"")])
    }

    pub(super) fn speaks_of(&self, topic: Topic) -> bool {
        self.code.is_none_or(|code| topic.is_in(&code.to_lowercase()))
    }

    pub(super) fn takes_arguments(&self) -> bool {
        // C and Java declare the arguments in the line of `main`, whether they use them or not.
        let uses = |line: &str| {
            let is_declaration =
                line.contains("main") && ["char", "String"].iter().any(|it| line.contains(it));
            ARGUMENTS.iter().flat_map(|sign| line.matches(sign)).count()
                > usize::from(is_declaration)
        };
        self.code.is_none_or(|code| code.lines().any(uses))
    }

    pub(super) fn reads_single_keys(&self) -> bool {
        self.code.is_some() && self.mentions(&KEYS)
    }

    pub(super) fn opens_files(&self) -> bool {
        self.mentions(&FILES)
    }

    /// Whether it has a prompt for a place, or a command to add a creature.
    pub(super) fn asks_for_places(&self) -> bool {
        let code = self.code.unwrap_or_default().to_lowercase();
        let mut words = code
            .lines()
            .flat_map(quotations)
            .flat_map(|text| text.split(|it: char| !it.is_alphabetic()));
        words.any(|word| PLACES.contains(&word))
            || self.words().iter().any(|it| ["a", "add"].contains(it))
    }

    /// The data files that it names.
    pub(super) fn file_names(&self) -> Vec<&str> {
        let Some(code) = self.code else { return vec![BOARD_FILE] };
        let words = code.split(|symbol: char| symbol.is_whitespace() || "\"'<".contains(symbol));
        let is_data = |word: &&str| {
            DATA_ENDINGS.iter().any(|ending| word.len() > ending.len() && word.ends_with(ending))
                && word.chars().all(|symbol| symbol.is_alphanumeric() || "._-/".contains(symbol))
                && check_file_name(word).is_ok()
        };
        first_different(words.filter(is_data), MOST_FILES)
    }

    /// How it may want a creature and an empty cell to be written.
    pub(super) fn glyphs(&self) -> Vec<(char, char)> {
        let is_quoted = |glyph: &char| self.quotes(&glyph.to_string());
        // Most programs take whatever is no creature for an empty cell.
        let dead = || DEAD.into_iter().filter(is_quoted).chain(['.']);
        let mut pairs: Vec<(usize, (char, char))> = Vec::new();
        for (place, alive) in ALIVE.into_iter().filter(is_quoted).enumerate() {
            let others = dead().filter(|&dead| dead != alive).enumerate();
            pairs.extend(others.map(|(other, dead)| (place + other, (alive, dead))));
        }
        pairs.sort_by_key(|&(rank, _)| rank);
        first_different(pairs.into_iter().map(|(_, pair)| pair), MOST_GLYPH_PAIRS)
    }

    /// The short words that it compares something with, which may be its commands.
    pub(super) fn words(&self) -> Vec<&str> {
        let lines = self.code.unwrap_or_default().lines();
        let comparing = lines.filter(|line| COMPARISONS.iter().any(|sign| line.contains(sign)));
        let quoted = comparing.flat_map(quotations);
        let is_word = |text: &&str| {
            (1..=LONGEST_WORD).contains(&text.len())
                && text.chars().all(|it| it.is_ascii_alphanumeric())
        };
        first_different(quoted.filter(is_word), MOST_WORDS)
    }
}

/// What stands between quotes in a line of code.
fn quotations(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let (before, after) = rest.split_at(rest.find(['"', '\''])? + 1);
        let (quoted, later) = after.split_once(&before[before.len() - 1..])?;
        rest = later;
        Some(quoted)
    })
}

fn first_different<T: PartialEq>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if kept.len() < most && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
