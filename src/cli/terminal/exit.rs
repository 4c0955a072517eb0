//! Arguments in, and messages and exit codes out.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::printable;
use anyhow::{Error, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ContextKind;
use clap::{Command, CommandFactory, Parser};

/// The name of the running program, which begins every message.
static PROGRAM: OnceLock<&str> = OnceLock::new();

pub(super) fn program() -> &'static str {
    PROGRAM.get().copied().unwrap_or_default()
}

/// How a run ended, errors aside.
pub(crate) enum Verdict {
    Done,
    /// A check or an audit found a fault.
    Fault,
}

/// Whoever reads the output has gone, as `head` does once it has its lines.
fn is_closed_pipe(error: &Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Writes the report of a check. The verdict stands even if nobody reads the report to its end.
pub(crate) fn report(
    is_right: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<Verdict> {
    let mut out = super::output();
    match write(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ if is_right => Ok(Verdict::Done),
        _ => Ok(Verdict::Fault),
    }
}

/// Runs a program under its name, and reports its error if it has one.
pub(crate) fn conduct(name: &'static str, run: fn() -> Result<Verdict>) -> ExitCode {
    PROGRAM.get_or_init(|| name);
    match run() {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::Fault) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            warn(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Ends with the code that a shell reports after Ctrl-C.
pub(crate) fn exit_as_interrupted() -> ! {
    std::process::exit(130)
}

/// Writes a line under the program's name on standard error.
pub(crate) fn warn(message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    say(format_args!("{}: {}\n", program(), lines.join("\n")));
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub(crate) fn say(text: impl Display) {
    super::progress::erase();
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// A program's command line, with the conventions that both share.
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

pub(crate) fn completions<Arguments: CommandFactory>(
    shell: clap_complete::Shell,
) -> Result<Verdict> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    let mut out = super::output();
    clap_complete::generate(shell, &mut command::<Arguments>(), program(), &mut script);
    out.write_all(&script)?;
    out.flush()?;
    Ok(Verdict::Done)
}
