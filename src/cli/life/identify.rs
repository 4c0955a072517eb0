//! `life identify`.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use serde::Serialize;

use crate::cli::life::board_flags::BoardFlags;
use crate::cli::life::check::{open_board, pass_on_notes};
use crate::cli::life::flags::rounds;
use crate::cli::life::reading_flags::ReadingFlags;
use crate::cli::terminal::{self, Exit, Progress, ReportFormat, warn, warn_unused};
use crate::life::formats::read::series::{Member, Series};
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
    /// Sentences and a table, or a line of JSON for each pattern
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

/// The line for a file or a pattern that cannot be identified, where there are others that can.
#[derive(Serialize)]
struct FailureJson<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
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

    fn open(&self, flags: &IdentifyFlags) -> Result<Series<'static>> {
        let reader = flags.reading_flags.reader(&flags.board_flags)?;
        match self {
            Specimen::File(path) => {
                let (lines, reader) = open_board(path, Reader { is_pasted: true, ..reader })?;
                Ok(Series::new(reader, lines))
            }
            Specimen::Soup(seed) => {
                // As a file, it meets --rule, --size and --wrap like any other pattern.
                let file = Soup::of(seed).rle(Rule::default())?;
                Ok(Series::new(Reader { form: None, ..reader }, Lines::new(Cursor::new(file))))
            }
        }
    }
}

/// Writes the answers, and counts them.
struct Report<W> {
    out: W,
    format: ReportFormat,
    has_many_files: bool,
    /// Some file has held several patterns.
    has_series: bool,
    answers: usize,
    failures: usize,
}

impl<W: Write> Report<W> {
    /// `line` tells the patterns of one file apart. An error comes back if nothing else is asked about.
    fn add(&mut self, file: &str, line: Option<u64>, identity: Result<Identity>) -> Result<()> {
        self.has_series |= line.is_some();
        match identity {
            Ok(identity) => self.answer(file, line, &identity)?,
            Err(cause) if !self.has_many_files && line.is_none() => return Err(cause),
            Err(cause) => self.failure(file, line, format!("{cause:#}"))?,
        }
        Ok(self.out.flush()?)
    }

    fn answer(&mut self, file: &str, line: Option<u64>, identity: &Identity) -> Result<()> {
        let gap = if self.answers > 0 { "\n" } else { "" };
        self.answers += 1;
        if let ReportFormat::Json = self.format {
            return identity.write_json_at(file, line, &mut self.out);
        }
        let file = printable(file);
        match (self.has_many_files, line) {
            (true, Some(line)) => writeln!(self.out, "{gap}{file}, line {line}:")?,
            (true, None) => writeln!(self.out, "{gap}{file}:")?,
            (false, Some(line)) => writeln!(self.out, "{gap}Line {line}:")?,
            (false, None) => {}
        }
        identity.write_text(&mut self.out)
    }

    fn failure(&mut self, file: &str, line: Option<u64>, error: String) -> Result<()> {
        self.failures += 1;
        warn(format_args!("{}: {error}", printable(file)));
        match self.format {
            ReportFormat::Json => {
                json::write_line(&FailureJson { file, line, error }, &mut self.out)
            }
            ReportFormat::Text => Ok(()),
        }
    }

    fn conclude(&self) -> Result<Exit> {
        let Report { answers, failures, .. } = *self;
        let all = counted(answers + failures, if self.has_series { "pattern" } else { "file" });
        ensure!(failures == 0, "{failures} of {all} could not be identified");
        Ok(Exit::Done)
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
    let mut report = Report {
        out: terminal::output(),
        format: flags.format,
        has_many_files: specimens.len() > 1,
        has_series: false,
        answers: 0,
        failures: 0,
    };
    for specimen in &specimens {
        let name = specimen.name();
        match specimen.open(flags) {
            Ok(series) => {
                for Member { line, reading } in series {
                    let reading = reading.inspect(|reading| pass_on_notes(reading, &name));
                    let identity = reading.and_then(|reading| identify(reading.world, flags));
                    report.add(&name, line, identity)?;
                }
            }
            Err(cause) => report.add(&name, None, Err(cause))?,
        }
    }
    report.conclude()
}

fn identify(world: World, flags: &IdentifyFlags) -> Result<Identity> {
    let limits = Limits { rounds: flags.rounds, population: flags.max_population };
    let mut progress = Progress::new();
    Identity::of(world, limits, Tuning::default(), &mut |round| {
        progress.update(|| format!("Round {round} of at most {}", limits.rounds));
        Ok(())
    })
}
