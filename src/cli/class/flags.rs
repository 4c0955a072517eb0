//! The flags that the grader of any game has.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::RangedI64ValueParser;
use clap::{Args, value_parser};

use crate::cli::terminal::choice;
use crate::marking::class::Instructions;
use crate::marking::class::files::check_file_name;
use crate::marking::class::limits::ResourceLimits;
use crate::marking::class::report::SheetFormat;
use crate::marking::class::run::CommandLine;
use crate::support::pool;

const DEFAULT_SECONDS: f64 = 5.0;
/// The longest timeout is one day.
const MOST_SECONDS: f64 = 86_400.0;
const DEFAULT_POINTS: f64 = 100.0;
const MOST_POINTS: f64 = 1e6;

const RUNNING: &str = "Building and running";
const SAFETY: &str = "Confinement";
const RESULTS: &str = "Results";

#[derive(Args)]
pub(in crate::cli) struct ClassFlags {
    /// A folder or zip with a file, folder or zip for each student; or one program
    pub(in crate::cli) submissions: PathBuf,
    /// The folder or zip is one submission
    #[arg(long)]
    single: bool,

    /// The main file, in submissions that have a file of this name
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    main: Option<String>,
    /// Build with this command; {main} and {sources} are the student's files
    #[arg(long, value_name = "COMMAND", help_heading = RUNNING)]
    build: Option<String>,
    /// Run with this command
    #[arg(long, value_name = "COMMAND", help_heading = RUNNING)]
    run: Option<String>,
    /// The programs write to a file of this name, and not to standard output
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    output: Option<String>,
    /// Give up on a program that computes for so long, or waits three times as long, and gets no
    /// further (default 5)
    #[arg(long, value_name = "SECONDS", help_heading = RUNNING)]
    timeout: Option<f64>,
    /// Submissions that are graded at a time (default: one for each core)
    #[arg(short = 'j', long, alias = "jobs", value_name = "N", help_heading = RUNNING)]
    #[arg(value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// The programs may also read this file or folder; may be repeated
    #[arg(long, value_name = "PATH", help_heading = SAFETY)]
    allow: Vec<PathBuf>,
    /// The most memory for one submission, in MiB (default 1024)
    #[arg(long, value_name = "MIB", value_parser = limit(), help_heading = SAFETY)]
    memory: Option<u32>,
    /// The most processes for one submission (default 64)
    #[arg(long, value_name = "N", value_parser = limit(), help_heading = SAFETY)]
    processes: Option<u32>,
    /// The most that one submission may write, in MiB (default 512)
    #[arg(long, value_name = "MIB", value_parser = limit(), help_heading = SAFETY)]
    disk: Option<u32>,
    /// Run the programs with your rights, and with only the limits that you give
    #[arg(long, help_heading = SAFETY)]
    pub(super) unconfined: bool,

    /// A row or an object for each submission, the results.json of one, or the feedback pages
    #[arg(long, value_name = "F", default_value = "csv", help_heading = RESULTS)]
    #[arg(value_parser = choice(SheetFormat::ALL, SheetFormat::name))]
    pub(in crate::cli) format: SheetFormat,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "DIR", help_heading = RESULTS)]
    pub(in crate::cli) feedback: Option<PathBuf>,
    /// The full score (default 100)
    #[arg(long, value_name = "N", help_heading = RESULTS)]
    points: Option<f64>,
}

fn limit() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..)
}

impl ClassFlags {
    pub(super) fn limits(&self) -> ResourceLimits {
        let usual = if self.unconfined { ResourceLimits::NONE } else { ResourceLimits::DEFAULT };
        let bytes = |mebibytes: u32| u64::from(mebibytes) << 20;
        ResourceLimits {
            memory_bytes: self.memory.map_or(usual.memory_bytes, bytes),
            processes: self.processes.map_or(usual.processes, u64::from),
            disk_bytes: self.disk.map_or(usual.disk_bytes, bytes),
        }
    }

    pub(super) fn allowed(&self) -> Result<Vec<PathBuf>> {
        let real = |path: &PathBuf| {
            path.canonicalize().with_context(|| format!("--allow: cannot open {}", path.display()))
        };
        self.allow.iter().map(real).collect()
    }

    /// The rows for `warn_unused`.
    pub(in crate::cli) fn unused(&self) -> [(&'static str, bool, &'static str); 2] {
        [
            (
                "--threads",
                self.threads.is_some() && self.is_single(),
                "there is only one submission",
            ),
            (
                "--allow",
                !self.allow.is_empty() && self.unconfined,
                "--unconfined allows everything",
            ),
        ]
    }

    pub(in crate::cli) fn is_single(&self) -> bool {
        self.single || self.format == SheetFormat::Gradescope
    }

    pub(in crate::cli) fn threads(&self) -> usize {
        self.threads.map_or_else(pool::cores, usize::from)
    }

    pub(in crate::cli) fn points(&self) -> Result<f64> {
        let points = self.points.unwrap_or(DEFAULT_POINTS);
        ensure!(
            points > 0.0 && points <= MOST_POINTS,
            "--points is {points}; give more than 0, and at most {MOST_POINTS}"
        );
        Ok(points)
    }

    pub(in crate::cli) fn instructions(&self) -> Result<Instructions> {
        let seconds = self.timeout.unwrap_or(DEFAULT_SECONDS);
        ensure!(
            seconds > 0.0 && seconds <= MOST_SECONDS,
            "--timeout is {seconds}; give more than 0 seconds, and at most {MOST_SECONDS}"
        );
        if let Some(output) = &self.output {
            check_file_name(output).context("--output")?;
        }
        Ok(Instructions {
            main_file: self.main.clone(),
            build: self.build.as_deref().map(str::parse).transpose().context("--build")?,
            run: self.run.as_deref().map(str::parse).transpose().context("--run")?,
            output_file: self.output.clone(),
            timeout: Duration::from_secs_f64(seconds),
        })
    }

    /// The command that gives a student the same marks. `game_flags` are the game's own, each with
    /// its value if it was given.
    pub(in crate::cli) fn retry_command(
        &self,
        program: &str,
        game_flags: Vec<(&str, Option<String>)>,
    ) -> CommandLine {
        let flags = game_flags.into_iter().chain([
            ("--output", self.output.clone()),
            ("--main", self.main.clone()),
            ("--build", self.build.clone()),
            ("--run", self.run.clone()),
            ("--timeout", self.timeout.map(|seconds| seconds.to_string())),
            ("--memory", self.memory.map(|most| most.to_string())),
            ("--processes", self.processes.map(|most| most.to_string())),
            ("--disk", self.disk.map(|most| most.to_string())),
            ("--points", self.points.map(|points| points.to_string())),
        ]);
        let allowed = self.allow.iter().map(|path| ("--allow", Some(path.display().to_string())));
        let flags = flags.chain(allowed);
        let given = flags.filter_map(|(flag, value)| Some([flag.to_string(), value?]));
        CommandLine::new(program)
            .with(["grade", ".", "--single"])
            .with(given.flatten())
            .with(["--format", "text"])
    }
}
