//! How a program is given its board, and how it is told to go on.

use std::fmt;

use anyhow::{Context, Result};

use super::board_form::BoardForm;
use super::boards::TestBoard;
use crate::marking::class::exercise::{Handout, HandoutFile};
use crate::marking::class::files::check_file_name;
use crate::marking::class::template;

/// The assignment's own name for the board.
pub(super) const BOARD_FILE: &str = "life1.board";
/// A line of `--input` that stands for an edit.
const EDIT: &str = "{edit}";
/// Without such lines, an edit comes after every so many answers to go on.
const ANSWERS_PER_EDIT: usize = 2;

/// Its texts are templates, as the teacher would write them.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Dialogue {
    /// As for `--board-as`.
    pub(super) form: String,
    pub(super) args: Vec<String>,
    /// The name under which the board lies beside the program, if it is not the usual one.
    pub(super) file: Option<String>,
    /// The lines of standard input, up to the board.
    pub(super) opening: Vec<String>,
    /// The lines after those.
    pub(super) ending: Vec<String>,
    pub(super) go_on: Option<GoOn>,
    /// It is added to the rounds, since a program may count the start as one, or ask a round late.
    pub(super) extra_rounds: i64,
}

/// The answers to a question that is asked after each round.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct GoOn {
    pub(super) yes: String,
    pub(super) no: String,
}

impl Dialogue {
    /// The board on standard input, and nothing else.
    pub(super) fn usual() -> Dialogue {
        Dialogue { opening: vec!["{board}".into()], ..Dialogue::default() }
    }

    /// The teacher's. Without `input`, that is the board, or nothing if the programs read a file.
    pub(crate) fn new(
        form: &str,
        input: Option<Vec<String>>,
        args: &str,
        file: Option<&str>,
    ) -> Result<Dialogue> {
        let mut dialogue = Dialogue {
            form: form.into(),
            args: template::command_words(args).context("--args")?,
            file: file.map(String::from),
            ..Dialogue::default()
        };
        check_file_name(dialogue.board_file()).context("--board-file")?;
        dialogue.opening = match input {
            Some(lines) => lines,
            None if dialogue.gives_the_board() => Vec::new(),
            None => Dialogue::usual().opening,
        };
        Ok(dialogue)
    }

    pub(crate) fn board_file(&self) -> &str {
        self.file.as_deref().unwrap_or(BOARD_FILE)
    }

    /// Whether a program has any way to learn of the board.
    pub(crate) fn gives_the_board(&self) -> bool {
        self.file.is_some() || self.says("{board}") || self.says(BOARD_FILE)
    }

    /// Whether a program is told how many rounds to play.
    pub(crate) fn gives_the_rounds(&self) -> bool {
        self.says("{rounds}")
    }

    pub(super) fn gives_the_size(&self) -> bool {
        self.says("{rows}") || self.says("{cols}")
    }

    pub(crate) fn has_a_place_for_edits(&self) -> bool {
        self.lines().any(|line| line.trim() == EDIT)
    }

    /// Whether it answers no question before the board, and so cannot have answered one badly.
    pub(super) fn is_bare(&self) -> bool {
        let mut words = self.opening.iter().chain(&self.args);
        words.all(|word| word == "{board}" || word == self.board_file())
    }

    pub(super) fn has_pairs(&self) -> bool {
        self.form.parse().is_ok_and(|form: BoardForm| form.has_pairs())
    }

    fn says(&self, words: &str) -> bool {
        self.lines().chain(&self.args).chain([&self.form]).any(|text| text.contains(words))
    }

    fn lines(&self) -> impl Iterator<Item = &String> {
        self.opening.iter().chain(&self.ending)
    }

    /// `edits` are lines that go between the rounds.
    pub(super) fn handout(&self, board: &TestBoard, edits: &[String]) -> Result<Handout> {
        let rounds = board.rounds().saturating_add_signed(self.extra_rounds);
        let numbers = [
            ("rounds", rounds.to_string()),
            ("rows", board.size().rows.to_string()),
            ("cols", board.size().cols.to_string()),
            ("count", board.creatures().count().to_string()),
        ];
        let form: BoardForm = self.form.parse().context("--board-as")?;
        let cells = form.write(board, &numbers).context("--board-as")?;
        let with_board = |board: &str| [&[("board", board.to_string())], &numbers[..]].concat();
        let fill_word = |word: &String| template::fill(word, &with_board(self.board_file()));
        let lines = self.lines_with(edits, rounds);
        let end = if lines == ["{board}"] { form.ending } else { "\n" };
        let input: String = lines.iter().flat_map(|&line| [line, end]).collect();
        Ok(Handout {
            input: template::fill(&input, &with_board(&cells)).context("--input")?,
            args: self.args.iter().map(fill_word).collect::<Result<_>>().context("--args")?,
            files: vec![HandoutFile { name: self.board_file().into(), text: cells + form.ending }],
        })
    }

    fn lines_with<'a>(&'a self, edits: &'a [String], rounds: u64) -> Vec<&'a str> {
        let mut edits = edits.iter().map(String::as_str);
        let mut places = self.lines().filter(|line| line.trim() == EDIT).count();
        let mut lines: Vec<&str> = Vec::new();
        for line in self.lines() {
            if line.trim() == EDIT {
                places -= 1;
                // The last place takes all that are left.
                lines.extend(edits.by_ref().take(if places == 0 { usize::MAX } else { 1 }));
            } else {
                lines.push(line);
            }
        }
        if let Some(GoOn { yes, no }) = &self.go_on {
            for answers in 1..=rounds as usize {
                lines.push(yes);
                lines.extend(edits.by_ref().take(usize::from(answers % ANSWERS_PER_EDIT == 0)));
            }
            lines.push(no);
        }
        lines
    }
}

impl fmt::Display for Dialogue {
    /// In the words of the flags that would fix it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let typed = |line: &String| if line.is_empty() { "Enter".into() } else { line.clone() };
        let mut lines: Vec<String> = self.lines().map(typed).collect();
        if let Some(GoOn { yes, no }) = &self.go_on {
            lines.extend([format!("{} for each round", typed(yes)), typed(no)]);
        }
        let args = self.args.join(" ");
        let flags = [("--args", &args), ("--board-as", &self.form)].into_iter();
        let flags = flags.chain(self.file.iter().map(|file| ("--board-file", file)));
        let flags = flags.filter(|(_, value)| !value.is_empty());
        match &lines[..] {
            [] => write!(f, "no input")?,
            lines => write!(f, "input {}", lines.join(" / "))?,
        }
        for (flag, value) in flags {
            write!(f, ", {flag} \"{value}\"")?;
        }
        match self.extra_rounds {
            0 => Ok(()),
            extra => write!(f, ", rounds {extra:+}"),
        }
    }
}
