//! `life check`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::board_flags::BoardFlags;
use super::flags::rounds;
use super::reading_flags::ReadingFlags;
use super::requirement_flags::RequirementFlags;
use crate::Lines;
use crate::cli::life::options::is_named_cells;
use crate::cli::terminal::{self, Exit, Input, ReportFormat, warn, warn_unused};
use crate::life::formats::read::answer::Answer;
use crate::life::{Command, Reader, Reading, Symbols};
use crate::marking::life::Check;
use crate::support::text::printable;

const ALIVE_HELP: &str = "How a creature is drawn: in --board if that leaves a doubt, and else in the printout, where it may be a word or a colour";

#[derive(Args)]
#[command(mut_arg("size", |flag| flag.help("N or ROWSxCOLS (default: that of --board, else of the frames)")))]
#[command(mut_arg("alive", |flag| flag.help(ALIVE_HELP).help_heading(None)))]
#[command(
    after_help = "Exits with 0 if all is right, 1 if something is wrong or missing, and 2 if it cannot tell."
)]
pub(crate) struct CheckFlags {
    /// What the program printed; without it, or with -, standard input
    file: Option<PathBuf>,
    /// The board that the program was given
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// The rounds that the program was asked for; fewer are incomplete
    #[arg(short = 'g', long, alias = "generations", value_name = "N", value_parser = rounds(1..=Command::MOST_ROUNDS))]
    rounds: Option<u64>,
    #[command(flatten)]
    requirement_flags: RequirementFlags,
    #[command(flatten)]
    board_flags: BoardFlags,
    #[command(flatten)]
    reading_flags: ReadingFlags,
    /// How an empty cell is drawn
    #[arg(long, value_name = "GLYPH", allow_hyphen_values = true)]
    dead: Option<String>,
    /// Words for a student, or one JSON object
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

pub(crate) fn run(flags: &CheckFlags) -> Result<Exit> {
    let standard = Path::new("-");
    let file = flags.file.as_deref().unwrap_or(standard);
    ensure!(
        file != standard || flags.board.as_deref() != Some(standard),
        "the board and the printout cannot both come from standard input; name a file for one"
    );
    let rule = flags.board_flags.rule_without_bounds()?;
    let alive = flags.reading_flags.alive.clone();
    // A word or a colour is meant for the printout.
    let symbols: Symbols =
        alive.as_deref().and_then(|alive| alive.parse().ok()).unwrap_or_default();
    let reader = flags.reading_flags.reader_without_alive(&flags.board_flags)?;
    let reader = Reader { alive: symbols.as_hint(), ..reader };
    let read = |path: &Path| read_board(path, reader, "--board").context("--board");
    let board = flags.board.as_deref().map(read).transpose()?;
    let mut unused = flags.reading_flags.unused(board.is_none(), "no --board is given").to_vec();
    unused.retain(|&(flag, ..)| flag != "--alive");
    warn_unused(&unused);
    let check = Check {
        // The start shows how the printout draws a creature.
        alive: alive.filter(|_| board.as_ref().is_none_or(|board| !board.has_named_symbols)),
        board: board.map(|board| board.world),
        size: reader.size,
        edges: reader.edges,
        rule,
        rounds: flags.rounds,
        dead: flags.dead.clone(),
        requirements: flags.requirement_flags.requirements()?,
    };
    let mut input = Input::open(file)?;
    input.await_printout()?;
    let report = check.run(&mut input.lines)?;
    terminal::report(report.is_right(), |out| {
        if flags.format == ReportFormat::Json {
            return report.write_json(out);
        }
        report.write_text(out)?;
        // On a screen, the first line of a long report has scrolled away.
        if let Some(last_word) = report.last_word().filter(|_| std::io::stdout().is_terminal()) {
            writeln!(out, "\n{last_word}")?;
        }
        Ok(())
    })
}

/// The start in a file. The reader's notes are passed on under `label`.
pub(crate) fn read_board(path: &Path, reader: Reader, label: &str) -> Result<Reading> {
    let (mut lines, reader) = open_board(path, reader)?;
    let reading = reader.read(&mut lines)?;
    pass_on_notes(&reading, label);
    Ok(reading)
}

/// The lines of a file below its answer, and a reader that knows the answer and the file's name.
pub(super) fn open_board(path: &Path, mut reader: Reader) -> Result<(Lines<'static>, Reader)> {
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
    // Only a classroom file begins with an answer.
    reader.is_pasted &= answer.is_none();
    Ok((input.lines, reader))
}

pub(super) fn pass_on_notes(reading: &Reading, label: &str) {
    reading.notes.iter().for_each(|note| warn(format_args!("{}: {note}", printable(label))));
}
