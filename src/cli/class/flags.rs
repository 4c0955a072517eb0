//! The flags that the grader of any game has.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::RangedI64ValueParser;
use clap::{Args, value_parser};

use crate::cli::terminal::{Input, choice};
use crate::marking::class::Instructions;
use crate::marking::class::exercise::Exercise;
use crate::marking::class::files::{check_file_name, name_of};
use crate::marking::class::gradebook::Gradebook;
use crate::marking::class::limits::ResourceLimits;
use crate::marking::class::report::{self, Retry, SheetFormat};
use crate::marking::class::rubric::{MOST_POINTS, Rubric};
use crate::marking::class::run::CommandLine;
use crate::support::pool;

const DEFAULT_SECONDS: f64 = 5.0;
/// The longest timeout is one day.
const MOST_SECONDS: f64 = 86_400.0;
const DEFAULT_POINTS: f64 = 100.0;

const RUNNING: &str = "Building and running";
const SAFETY: &str = "Confinement";
const RESULTS: &str = "Results";

#[derive(Args)]
pub(in crate::cli) struct ClassFlags {
    /// A folder or zip with a file, folder or zip for each student; or one program
    pub(super) submissions: PathBuf,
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
    pub(super) format: SheetFormat,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "DIR", help_heading = RESULTS)]
    pub(super) feedback: Option<PathBuf>,
    /// The full score (default: that of the rubric or the gradebook, or else 100)
    #[arg(long, value_name = "N", help_heading = RESULTS)]
    points: Option<f64>,
    /// Mark in parts; each line is NAME POINTS FLAGS...
    #[arg(long, value_name = "FILE", help_heading = RESULTS)]
    rubric: Option<PathBuf>,
    /// Print this export of Canvas, Moodle or Brightspace with the scores in it, ready to import
    #[arg(long, value_name = "EXPORT.csv", requires = "column", help_heading = RESULTS)]
    #[arg(conflicts_with = "format")]
    pub(super) gradebook: Option<PathBuf>,
    /// The gradebook's column for the scores
    #[arg(long, value_name = "NAME", requires = "gradebook", help_heading = RESULTS)]
    column: Option<String>,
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
    pub(super) fn unused(&self) -> [(&'static str, bool, &'static str); 2] {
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

    pub(super) fn is_single(&self) -> bool {
        self.single || self.format == SheetFormat::Gradescope
    }

    pub(super) fn threads(&self) -> usize {
        self.threads.map_or_else(pool::cores, usize::from)
    }

    pub(in crate::cli) fn gradebook(&self) -> Result<Option<Gradebook>> {
        let Some((path, column)) = self.gradebook.as_ref().zip(self.column.as_ref()) else {
            return Ok(None);
        };
        let read = || Gradebook::read(File::open(path).context("cannot open it")?, column);
        read().map(Some).with_context(|| format!("--gradebook {}", path.display()))
    }

    /// `exercise` makes one of the game's flags, and of a rubric's line with the rubric's folder.
    pub(in crate::cli) fn rubric<E: Exercise>(
        &self,
        gradebook: Option<&Gradebook>,
        exercise: impl Fn(Option<(&[String], &Path)>) -> Result<E>,
    ) -> Result<Rubric<E>> {
        if let Some(points) = self.points {
            ensure!(
                points > 0.0 && points <= MOST_POINTS,
                "--points is {points}; give more than 0, and at most {MOST_POINTS}"
            );
        }
        let of_column = gradebook.and_then(Gradebook::points);
        let rubric = match &self.rubric {
            None => {
                Rubric::of(exercise(None)?, self.points.or(of_column).unwrap_or(DEFAULT_POINTS))
            }
            Some(path) => {
                let folder = path.parent().unwrap_or(path);
                let taken = report::columns(&E::VOCABULARY);
                let of_line = |words: &[String]| exercise(Some((words, folder)));
                let mut rubric = Input::open(path)
                    .and_then(|mut input| Rubric::read(&mut input.lines, &taken, of_line))
                    .with_context(|| format!("--rubric {}", path.display()))?;
                let sum = rubric.points();
                match (self.points, of_column) {
                    (Some(points), _) => rubric.scale_to(points),
                    (None, Some(points)) => ensure!(
                        points == sum,
                        "the rubric has {sum} points, and the gradebook's column {points}; give --points {points} to scale the rubric, or --points {sum} to keep it"
                    ),
                    (None, None) => {}
                }
                rubric
            }
        };
        let chosen = (self.points.is_some() || self.rubric.is_some()).then(|| rubric.points());
        gradebook.iter().try_for_each(|gradebook| gradebook.check_points(chosen))?;
        Ok(rubric)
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

    /// How a student gets the same marks. `game_words` are the game's own flags, which may name
    /// files.
    pub(in crate::cli) fn retry(
        &self,
        program: &str,
        game_words: Vec<String>,
        names_files: bool,
        gradebook: Option<&Gradebook>,
    ) -> Retry {
        let points = self.points.or(gradebook.and_then(Gradebook::points));
        let flags = [
            ("--rubric", self.rubric.as_deref().map(name_of)),
            ("--output", self.output.clone()),
            ("--main", self.main.clone()),
            ("--build", self.build.clone()),
            ("--run", self.run.clone()),
            ("--timeout", self.timeout.map(|seconds| seconds.to_string())),
            ("--memory", self.memory.map(|most| most.to_string())),
            ("--processes", self.processes.map(|most| most.to_string())),
            ("--disk", self.disk.map(|most| most.to_string())),
            ("--points", points.map(|points| points.to_string())),
        ];
        let allowed = self.allow.iter().map(|path| ("--allow", Some(path.display().to_string())));
        let flags = flags.into_iter().chain(allowed);
        let given = flags.filter_map(|(flag, value)| Some([flag.to_string(), value?]));
        let command = CommandLine::new(program)
            .with(["grade", ".", "--single"])
            .with(game_words)
            .with(given.flatten())
            .with(["--format", "text"]);
        Retry { command, needs_files: names_files || self.rubric.is_some() }
    }
}
