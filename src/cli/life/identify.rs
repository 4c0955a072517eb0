//! `life identify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use serde::Serialize;

use crate::cli::life::board_flags::BoardFlags;
use crate::cli::life::check::read_board;
use crate::cli::life::flags::rounds;
use crate::cli::life::reading_flags::ReadingFlags;
use crate::cli::terminal::{self, Exit, Progress, ReportFormat, warn, warn_unused};
use crate::life::{Identity, Limits, Reader, Rule, Soup, Tuning, World};
use crate::support::json;
use crate::support::text::{Lines, counted, printable};

/// The population of every round is kept, in 400 MB at most.
pub(crate) const MOST_ROUNDS: u64 = 100_000_000;
/// A proof lists the creatures, and takes about 100 bytes for each.
const MOST_CREATURES: i64 = 50_000_000;

#[derive(Args)]
#[command(
    after_help = "Exits with 0 if every file was read, even if its fate is unknown, and else with 2."
)]
pub(crate) struct IdentifyFlags {
    /// Boards or patterns; without any, or with -, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A soup of `life census`, by its prefix and number, such as soup12
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    soup: Vec<String>,
    /// Say `unknown` after this many rounds
    #[arg(short = 'g', long, alias = "generations", value_name = "N", default_value_t = Limits::default().rounds)]
    #[arg(value_parser = rounds(0..=MOST_ROUNDS))]
    rounds: u64,
    /// Say `unknown` past this many creatures
    #[arg(long, value_name = "N", default_value_t = Limits::default().population)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_CREATURES))]
    max_population: u32,
    #[command(flatten)]
    board_flags: BoardFlags,
    #[command(flatten)]
    reading_flags: ReadingFlags,
    /// Sentences and a table, or a line of JSON for each file
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

/// The line for a file that cannot be identified, where there are others that can.
#[derive(Serialize)]
struct FailureJson<'a> {
    file: &'a str,
    error: String,
}

/// What is to be identified.
enum Specimen<'a> {
    File(&'a Path),
    Soup(&'a str),
}

impl Specimen<'_> {
    fn name(&self) -> String {
        match self {
            Specimen::File(path) => path.to_string_lossy().into_owned(),
            Specimen::Soup(seed) => seed.to_string(),
        }
    }

    fn world(&self, reader: Reader) -> Result<World> {
        match self {
            Specimen::File(path) => Ok(read_board(path, reader, &self.name())?.world),
            Specimen::Soup(seed) => {
                // As a file, it meets --rule, --size and --wrap like any other pattern.
                let file = Soup::of(seed).rle(Rule::default())?;
                let reader = Reader { form: None, ..reader };
                Ok(reader.read(&mut Lines::new(file.as_bytes()))?.world)
            }
        }
    }
}

pub(crate) fn run(flags: &IdentifyFlags) -> Result<Exit> {
    let files = flags.files.iter().map(|path| Specimen::File(path));
    let mut specimens: Vec<Specimen<'_>> =
        files.chain(flags.soup.iter().map(|seed| Specimen::Soup(seed))).collect();
    if specimens.is_empty() {
        specimens.push(Specimen::File(Path::new("-")));
    }
    let has_no_file = specimens.len() == flags.soup.len();
    warn_unused(&flags.reading_flags.unused(has_no_file, "no file is read"));
    let mut out = terminal::output();
    let mut failures = 0;
    for (index, specimen) in specimens.iter().enumerate() {
        let name = specimen.name();
        match (identify(specimen, flags), flags.format) {
            (Ok(identity), ReportFormat::Json) => identity.write_json(&name, &mut out)?,
            (Ok(identity), ReportFormat::Text) => {
                if specimens.len() > 1 {
                    writeln!(
                        out,
                        "{}{}:",
                        if index > failures { "\n" } else { "" },
                        printable(&name)
                    )?;
                }
                identity.write_text(&mut out)?;
            }
            (Err(cause), _) if specimens.len() == 1 => return Err(cause),
            (Err(cause), format) => {
                failures += 1;
                warn(format_args!("{}: {cause:#}", printable(&name)));
                if let ReportFormat::Json = format {
                    let failure = FailureJson { file: &name, error: format!("{cause:#}") };
                    json::write_line(&failure, &mut out)?;
                }
            }
        }
        out.flush()?;
    }
    ensure!(
        failures == 0,
        "{failures} of {} could not be identified",
        counted(specimens.len(), "file")
    );
    Ok(Exit::Done)
}

fn identify(specimen: &Specimen<'_>, flags: &IdentifyFlags) -> Result<Identity> {
    let world = specimen.world(flags.reading_flags.reader(&flags.board_flags)?)?;
    let limits = Limits { rounds: flags.rounds, population: flags.max_population };
    let mut progress = Progress::new();
    Identity::of(world, limits, Tuning::default(), &mut |round| {
        progress.update(|| format!("Round {round} of at most {}", limits.rounds));
        Ok(())
    })
}
