//! `life check`.

use std::path::Path;

use crate::life::{Answer, Reader, World};
use crate::marking::life::Check;
use crate::support::text::printable;
use anyhow::{Context, Result, ensure};

use crate::cli::life::flags::CheckFlags;
use crate::cli::life::options::is_named_cells;
use crate::cli::terminal::{self, Exit, Input, ReportFormat, warn};

pub(crate) fn run(flags: &CheckFlags) -> Result<Exit> {
    let standard = Path::new("-");
    let file = flags.file.as_deref().unwrap_or(standard);
    ensure!(
        file != standard || flags.board.as_deref() != Some(standard),
        "the board and the printout cannot both come from standard input; name a file for one"
    );
    let rule = flags.board_flags.rule_without_bounds()?;
    let reader = flags.board_flags.reader()?;
    let board = |path: &Path| read_board(path, reader, "--board").context("--board");
    let check = Check {
        board: flags.board.as_deref().map(board).transpose()?,
        size: reader.size,
        edges: reader.edges,
        rule,
        rounds: flags.generations,
        alive: flags.alive.clone(),
        dead: flags.dead.clone(),
    };
    let mut input = Input::open(file)?;
    input.await_printout()?;
    let verdict = check.run(&mut input.lines)?;
    terminal::report(verdict.is_right(), |out| match flags.format {
        ReportFormat::Text => verdict.write_text(out),
        ReportFormat::Json => verdict.write_json(out),
    })
}

/// The start in a file. The reader's notes are passed on under `label`.
pub(crate) fn read_board(path: &Path, mut reader: Reader, label: &str) -> Result<World> {
    let mut input = Input::open(path)?;
    input.prompt("Paste a board or a pattern, then press Ctrl-D (on Windows, Ctrl-Z and Enter):\n");
    input.await_start("a board", "name its file instead, or pipe one in")?;
    let answer = Answer::read(&mut input.lines)?;
    ensure!(
        answer.is_none_or(|answer| !answer.is_random),
        "the file asks for a random board, so it gives no start"
    );
    reader.size = reader.size.or(answer.and_then(|answer| answer.size));
    reader.is_named_cells = is_named_cells(path);
    let reading = reader.read(&mut input.lines)?;
    reading.notes.iter().for_each(|note| warn(format_args!("{}: {note}", printable(label))));
    Ok(reading.world)
}
