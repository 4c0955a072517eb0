//! A file of a submission, and what a glance at its text shows.

use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::UTF_8;

use super::language::Language;
use crate::marking::class::files::{MOST_TEXT_BYTES, is_header, text_of};

pub(super) struct SourceFile {
    pub(super) path: PathBuf,
    pub(super) language: Language,
    /// `read` leaves it empty unless it is source code.
    pub(super) text: String,
    /// For compiled languages, the words and signs outside of comments and quotes.
    pub(super) tokens: Vec<String>,
    /// It, or a folder of the submission that holds it, is named like a test.
    pub(super) is_test: bool,
}

impl SourceFile {
    pub(super) fn read(path: PathBuf, top: &Path) -> io::Result<SourceFile> {
        let language = Language::of(&path);
        let text = if language.is_code() { text_of(&path)? } else { String::new() };
        Ok(SourceFile::new(path, language, &text, top))
    }

    pub(super) fn new(path: PathBuf, language: Language, text: &str, top: &Path) -> SourceFile {
        let tokens = if language.is_compiled() { tokens(text) } else { Vec::new() };
        let inside = path.strip_prefix(top).unwrap_or(&path);
        let is_test = inside.iter().any(|name| is_test_name(&name.to_string_lossy()));
        SourceFile { path, language, text: text.into(), tokens, is_test }
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub(super) fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Where in `tokens` a function `main` is defined. A call of it ends in a semicolon.
    pub(super) fn main_function(&self) -> Option<usize> {
        (0..self.tokens.len()).find(|&at| match &self.tokens[at..] {
            [name, open, rest @ ..] if name == "main" && open == "(" => {
                let mut after = rest.iter().skip_while(|token| *token != ")").skip(1);
                // A body follows, or Rust's `->`, or a word such as Java's `throws`.
                after.next().is_some_and(|token| token == "{" || token == "-" || is_word(token))
            }
            _ => false,
        })
    }

    /// Whether a line of this script loads another file.
    pub(super) fn loads(&self, other: &SourceFile) -> bool {
        let stem = other.stem();
        self.text.lines().any(|line| {
            let code = line.split('#').next().unwrap_or_default();
            let words = || code.split(|letter: char| !is_in_word(letter) && letter != '-');
            let is_loading =
                |word: &str| ["import", "require", "require_relative", "source"].contains(&word);
            !line.trim_start().starts_with('/')
                && words().any(is_loading)
                && words().any(|word| word == stem)
        })
    }

    /// How many folders lie between two files.
    pub(super) fn distance_to(&self, other: &SourceFile) -> usize {
        let shared = self.folder().iter().zip(other.folder()).take_while(|(a, b)| a == b).count();
        self.folder().iter().count() + other.folder().iter().count() - 2 * shared
    }
}

/// Some Windows editors save source code as UTF-16, which few other tools read.
pub(super) fn save_as_utf8(file: &Path) -> io::Result<()> {
    if !(Language::of(file).is_code() || is_header(file))
        || file.metadata()?.len() > MOST_TEXT_BYTES
    {
        return Ok(());
    }
    let bytes = fs::read(file)?;
    let (text, encoding, _) = UTF_8.decode(&bytes);
    // Without UTF-16's byte order mark the bytes stay, since compilers take Latin-1 as it is.
    if encoding == UTF_8 { Ok(()) } else { fs::write(file, text.as_bytes()) }
}

/// `tests`, `test_grid.py` and `GridTest.java`, but not `latest.c`.
fn is_test_name(name: &str) -> bool {
    let is_test_word =
        |word: &str| word.to_lowercase().starts_with("test") || word.contains("Test");
    name.split(|letter: char| !letter.is_alphabetic()).any(is_test_word)
        || ["setup.py", "__init__.py"].contains(&name)
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// The words and signs outside of comments and quotes.
/// C, C++, Java and Rust are alike enough for this.
fn tokens(text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let through = |end: &str, from: usize| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
        };
        let skipped = match first {
            '/' if rest.starts_with("//") => Some(through("\n", 2)),
            '/' if rest.starts_with("/*") => Some(through("*/", 2)),
            '"' if rest.starts_with("\"\"\"") => Some(through("\"\"\"", 3)),
            '"' | '\'' => Some(quote_length(rest, first)),
            _ if first.is_whitespace() => Some(first.len_utf8()),
            _ => None,
        };
        if let Some(length) = skipped {
            rest = &rest[length..];
            continue;
        }
        // A token is a whole word, or else a single sign.
        let word_length = rest.find(|letter: char| !is_in_word(letter)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word_length.max(first.len_utf8()));
        tokens.push(token.into());
        rest = after;
    }
    tokens
}

/// The bytes of the quotation that `text` begins with. None runs past its line.
fn quote_length(text: &str, mark: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in text.char_indices().skip(1) {
        if letter == '\n' || letter == mark && !is_escaped {
            return at + 1;
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    text.len()
}
