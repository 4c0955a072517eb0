//! The command line, with the conventions that both programs share.

use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ContextKind;
use clap::{Command, CommandFactory, Parser, ValueEnum};

use super::exit::{Exit, program, warn};

/// The `--format` of a command that writes a report.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum ReportFormat {
    Text,
    Json,
}

/// Warns of the flags that do nothing, so that none is passed over in silence. A command has one
/// list, whose rows are a flag, whether it was given in vain, and why. A flag's first reason counts.
pub(crate) fn warn_unused(rows: &[(&str, bool, &str)]) {
    let mut told: Vec<&str> = Vec::new();
    for &(flag, is_in_vain, reason) in rows {
        if is_in_vain && !told.contains(&flag) {
            warn(format_args!("{flag} has no effect, because {reason}"));
            told.push(flag);
        }
    }
}

fn command<Arguments: CommandFactory>() -> Command {
    Arguments::command()
        .override_usage(format!("{0} [OPTIONS] [FILE], or {0} <COMMAND>", program()))
        .help_template("{about}\n\n{usage-heading} {usage}\n\n{all-args}")
        .args_conflicts_with_subcommands(true)
        .allow_negative_numbers(true)
        .disable_help_subcommand(true)
}

/// The arguments, or `None` if help or the version was asked for and has been shown.
pub(crate) fn parse_arguments<Arguments: Parser>() -> Result<Option<Arguments>> {
    let matches = command::<Arguments>().try_get_matches();
    match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => Ok(Some(arguments)),
        Err(error) if error.use_stderr() => {
            refuse_second_file::<Arguments>(&error)?;
            let message = error.render().to_string();
            Err(anyhow!("{}", message.strip_prefix("error: ").unwrap_or(&message)))
        }
        Err(help) => Ok(help.print().map(|()| None)?),
    }
}

/// clap takes a second FILE for a command that is out of place, or just calls it unexpected.
fn refuse_second_file<Arguments: CommandFactory>(error: &clap::Error) -> Result<()> {
    let stray = match error.kind() {
        clap::error::ErrorKind::ArgumentConflict => error.get(ContextKind::InvalidSubcommand),
        clap::error::ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        _ => None,
    };
    let Some(stray) =
        stray.map(ToString::to_string).filter(|stray| stray == "-" || !stray.starts_with('-'))
    else {
        return Ok(());
    };
    let whole = command::<Arguments>();
    refuse_late_command::<Arguments>(Path::new(&stray))?;
    let subcommand = std::env::args_os().nth(1).and_then(|first| whole.find_subcommand(first));
    if subcommand.unwrap_or(&whole).get_positionals().any(|argument| argument.get_id() == "file") {
        bail!("only one FILE is read, and `{stray}` is a second; run {} once for each", program());
    }
    Ok(())
}

/// After a flag, the name of a command is taken for FILE.
pub(crate) fn refuse_late_command<Arguments: CommandFactory>(file: &Path) -> Result<()> {
    if !file.exists() && command::<Arguments>().find_subcommand(file).is_some() {
        bail!("put `{0}` first: {1} {0} [FLAGS]", file.display(), program());
    }
    Ok(())
}

/// Parses one of the library's named values, and offers the names to help and completion.
pub(crate) fn choice<T>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + FromStr<Err = Error> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().map(|&value| name(value)))
        .try_map(|text| text.parse::<T>())
}

pub(crate) fn completions<Arguments: CommandFactory>(shell: clap_complete::Shell) -> Result<Exit> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    let mut out = super::output();
    clap_complete::generate(shell, &mut command::<Arguments>(), program(), &mut script);
    out.write_all(&script)?;
    out.flush()?;
    Ok(Exit::Done)
}
