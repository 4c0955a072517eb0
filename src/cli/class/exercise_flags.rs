//! What the flags of any game's exercise need: a rubric's line, and a template's file.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::{Args, Command};

use crate::cli::terminal::Input;

/// Of a flag that takes one value and is given twice, the last counts.
pub(in crate::cli) fn flags_of_line<Flags: Args>(words: &[String]) -> Result<Flags> {
    let command = Flags::augment_args(Command::new("rubric"));
    let command = command.no_binary_name(true).args_override_self(true).disable_help_flag(true);
    let flags = command.try_get_matches_from(words).and_then(|it| Flags::from_arg_matches(&it));
    flags.map_err(|error| {
        let message = error.render().to_string();
        let first = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
        anyhow!("{first}; a line takes the flags for the game, and for the dialogue")
    })
}

pub(in crate::cli) fn template_lines(path: &Path) -> Result<Vec<String>> {
    let mut input = Input::open(path)?;
    std::iter::from_fn(|| input.lines.read().transpose()).map(|line| Ok(line?.text)).collect()
}
