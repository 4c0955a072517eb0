//! How the programs take a board: on standard input, by their arguments, or from a file.

use anyhow::{Context, Result};

use super::board_form::BoardForm;
use super::boards::TestBoard;
use crate::marking::class::exercise::{Handout, HandoutFile};
use crate::marking::class::files::check_file_name;
use crate::marking::class::template;

/// The assignment's own name for the board.
const BOARD_FILE: &str = "life1.board";

/// The teacher's templates, which make a handout of each board.
pub(crate) struct Templates {
    form: BoardForm,
    input: String,
    args: Vec<String>,
    /// The name under which each board lies beside the program.
    pub(crate) board_file: String,
    /// Whether a program has any way to learn of the board.
    pub(crate) gives_the_board: bool,
    /// Whether a program is told how many rounds to play.
    pub(crate) gives_the_rounds: bool,
}

impl Templates {
    /// Without `input`, that is the board, or nothing if the programs read a file.
    pub(crate) fn new(
        form: &str,
        input: Option<String>,
        args: &str,
        board_file: Option<&str>,
    ) -> Result<Templates> {
        let gives_the_rounds = [form, input.as_deref().unwrap_or_default(), args]
            .iter()
            .any(|template| template.contains("{rounds}"));
        let form: BoardForm = form.parse().context("--board-as")?;
        let args = template::command_words(args).context("--args")?;
        let file = board_file.unwrap_or(BOARD_FILE);
        check_file_name(file).context("--board-file")?;
        let names_the_board = |text: &String| text.contains("{board}") || text.contains(file);
        let is_in_a_file = board_file.is_some() || args.iter().any(names_the_board);
        let input = match input {
            Some(input) => input,
            None if is_in_a_file => String::new(),
            None => "{board}".to_string() + form.ending,
        };
        let gives_the_board = is_in_a_file || names_the_board(&input);
        Ok(Templates {
            form,
            input,
            args,
            board_file: file.into(),
            gives_the_board,
            gives_the_rounds,
        })
    }

    pub(super) fn handout(&self, board: &TestBoard) -> Result<Handout> {
        let numbers = [
            ("rounds", board.rounds().to_string()),
            ("rows", board.size().rows.to_string()),
            ("cols", board.size().cols.to_string()),
            ("count", board.creatures().count().to_string()),
        ];
        let lines = self.form.write(board, &numbers).context("--board-as")?;
        let with_board = |board: &str| [&[("board", board.to_string())], &numbers[..]].concat();
        let fill_word = |word: &String| template::fill(word, &with_board(&self.board_file));
        Ok(Handout {
            input: template::fill(&self.input, &with_board(&lines)).context("--input")?,
            args: self.args.iter().map(fill_word).collect::<Result<_>>().context("--args")?,
            files: vec![HandoutFile {
                name: self.board_file.clone(),
                text: lines + self.form.ending,
            }],
        })
    }
}
