//! Finds the scenario of a game: in a file, on standard input, or nowhere.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};

use super::chase::SCENARIO_PROMPT;
use super::flags::{Arguments, GameFlags};
use crate::cli::terminal::{self, Input, warn};
use crate::spider::play::person::Command;
use crate::spider::play::scenario::Scenario;
use crate::support::text::printable;

const EXPECTED: &str = "expected lines such as `size 16`, `spider 11 8` and `ant 4 4 E`";
const NO_INPUT: &str = if cfg!(windows) { "< NUL" } else { "< /dev/null" };

/// An empty scenario stands for a random game.
pub(super) fn read(flags: &GameFlags, standard: &mut Input, has_person: bool) -> Result<Scenario> {
    let may_be_random = flags.size.is_some() || flags.seed.is_some();
    match flags.file.as_deref() {
        Some(path) if path != Path::new("-") => from_file(path, flags, has_person),
        None if standard.is_typed => Ok(Scenario::default()),
        // The pipe is for the moves, which a program sends only when it has seen the board.
        None if may_be_random && standard.is_piped && has_person => Ok(Scenario::default()),
        None if may_be_random && standard.is_piped && standard.stays_silent()? => {
            warn(format_args!(
                "standard input is open but silent, so the game is random; add - to wait for a scenario, or {NO_INPUT} to start at once"
            ));
            Ok(Scenario::default())
        }
        None if may_be_random => {
            from_standard_input(flags, standard, has_person).map_err(|cause| {
                anyhow!("{cause:#}\nIf standard input is not meant for spider, add {NO_INPUT}.")
            })
        }
        _ => from_standard_input(flags, standard, has_person),
    }
}

fn from_file(path: &Path, flags: &GameFlags, has_person: bool) -> Result<Scenario> {
    terminal::refuse_late_command::<Arguments>(path)?;
    let mut file = Input::open(path)?;
    let scenario = Scenario::read(&mut file.lines, flags.rules.moves.as_ref())?;
    check_for_a_game(&scenario, &printable(&path.to_string_lossy()))?;
    if !has_person && Input::is_redirected_file() {
        warn("the redirected file is not read, because another scenario is named");
    }
    let moves = flags.rules.over(scenario.setup(flags.size)?.rules).moves;
    if has_person && file.ask("", |line| Command::parse(&line.text, &moves))?.is_some() {
        warn(
            "the moves in the file are not played, because moves come from standard input; use - < FILE",
        );
    }
    Ok(scenario)
}

fn from_standard_input(flags: &GameFlags, input: &mut Input, has_person: bool) -> Result<Scenario> {
    input.prompt(SCENARIO_PROMPT);
    let advice = "end it with `play`, or give --size or --seed and no input for a random game";
    let (is_blank, scenario) = input.awaiting("a scenario", advice, |input| {
        let first = input.lines.read()?;
        let is_blank = first.map(|line| input.lines.unread(line)).is_none();
        Ok((is_blank, Scenario::read(&mut input.lines, flags.rules.moves.as_ref())?))
    })?;
    // A script that has nothing to give closes the pipe. An empty file is a slip.
    if is_blank && input.is_piped && flags.file.is_none() {
        return Ok(scenario);
    }
    if !has_person || scenario.first_move().is_none() {
        check_for_a_game(&scenario, "standard input")?;
    }
    Ok(scenario)
}

/// A random game in place of the one that was meant would be a wrong result.
fn check_for_a_game(scenario: &Scenario, source: &str) -> Result<()> {
    if let Some(line) = scenario.first_move().filter(|_| scenario.is_empty()) {
        bail!("line {line} is a move, and {source} has no scenario above it; {EXPECTED}");
    }
    ensure!(
        !scenario.is_empty() || scenario.says_play(),
        "the scenario in {source} is empty; {EXPECTED}, or no file for a random game"
    );
    Ok(())
}
