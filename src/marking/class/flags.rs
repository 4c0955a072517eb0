//! The command line of `life grade`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use crate::cli::life::board_flags::BoardFlags;

const AFTER_HELP: &str = "\
Examples:
  life grade submissions.zip --rounds 10 --feedback notes > marks.csv
  life grade submissions --args '{board} {rounds}' --board-as 'packed size dead=. alive=*'
  life grade life.c --format text

This is no sandbox: the programs run with your rights. Use a container or a spare account.";

const GAME: &str = "The game";
const GIVING: &str = "How the programs take the board";
const RUNNING: &str = "Building and running";
const RESULTS: &str = "Results";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// A row for each submission
    Csv,
    /// An object for each submission, one a line
    Json,
    /// The results.json of one submission
    Gradescope,
    /// The feedback pages
    Text,
}

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct GradeFlags {
    /// A folder or zip with a file, folder or zip for each student; or one program
    pub(crate) submissions: PathBuf,
    /// The folder or zip is one submission
    #[arg(long)]
    pub(crate) single: bool,

    /// The rounds that were asked for; fewer are incomplete
    #[arg(short = 'g', long, alias = "generations", value_name = "N", help_heading = GAME)]
    #[arg(value_parser = crate::cli::life::flags::rounds(1..=u64::MAX))]
    pub(crate) rounds: Option<u64>,
    /// Grade on this board, and not on the three built in; may be repeated
    #[arg(long, value_name = "FILE", help_heading = GAME)]
    pub(crate) board: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) board_flags: BoardFlags,

    /// A template for standard input, with {board} {rounds} {rows} {cols} {count}
    #[arg(long, value_name = "FILE", help_heading = GIVING)]
    pub(crate) input: Option<PathBuf>,
    /// A template for the arguments, in which {board} is a file that holds the board
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = GIVING)]
    pub(crate) args: Option<String>,
    /// Any of: spaced (default), packed, pairs, size, from-1, alive=G, dead=G, gap=TEXT,
    /// pair='{col},{row}', above=LINE, below=LINE, no-last-newline
    #[arg(long, value_name = "FORM", help_heading = GIVING)]
    pub(crate) board_as: Option<String>,
    /// The programs open a file of this name
    #[arg(long, value_name = "NAME", help_heading = GIVING)]
    pub(crate) board_file: Option<String>,
    /// The programs write their frames to a file of this name
    #[arg(long, value_name = "NAME", help_heading = GIVING)]
    pub(crate) output: Option<String>,

    /// The main file, in submissions that have a file of this name
    #[arg(long, value_name = "NAME", help_heading = RUNNING)]
    pub(crate) main: Option<String>,
    /// Build with this command; {main} and {sources} are the student's files
    #[arg(long, value_name = "COMMAND", help_heading = RUNNING)]
    pub(crate) build: Option<String>,
    /// Run with this command
    #[arg(long, value_name = "COMMAND", help_heading = RUNNING)]
    pub(crate) run: Option<String>,
    /// Give up on a program that shows no new round for so long (default 5)
    #[arg(long, value_name = "SECONDS", help_heading = RUNNING)]
    pub(crate) timeout: Option<f64>,
    /// Submissions that are graded at a time (default: one for each core)
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256), help_heading = RUNNING)]
    pub(crate) jobs: Option<u16>,

    /// What is printed
    #[arg(long, value_name = "F", default_value = "csv", help_heading = RESULTS)]
    pub(crate) format: Format,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "DIR", help_heading = RESULTS)]
    pub(crate) feedback: Option<PathBuf>,
    /// The full score (default 100)
    #[arg(long, value_name = "N", help_heading = RESULTS)]
    pub(crate) points: Option<f64>,
}

impl GradeFlags {
    pub(super) fn is_single(&self) -> bool {
        self.single || self.format == Format::Gradescope
    }

    /// The flags that a student needs in order to get the same marks. Files go by their bare
    /// names, since the teacher's folders are of no use to a student.
    pub(super) fn for_a_student(&self) -> Vec<String> {
        let bare = |path: &PathBuf| path.file_name().map(|name| name.display().to_string());
        let mut flags: Vec<(&str, Option<String>)> =
            self.board.iter().map(|board| ("--board", bare(board))).collect();
        flags.extend([
            ("--rounds", self.rounds.map(|rounds| rounds.to_string())),
            ("--size", self.board_flags.size.map(|size| size.to_string())),
            ("--edges", self.board_flags.edges().ok().flatten().map(|it| it.to_string())),
            (
                "--rule",
                self.board_flags.rule_without_bounds().ok().flatten().map(|rule| rule.to_string()),
            ),
            ("--input", self.input.as_ref().and_then(bare)),
            ("--args", self.args.clone()),
            ("--board-as", self.board_as.clone()),
            ("--board-file", self.board_file.clone()),
            ("--output", self.output.clone()),
            ("--main", self.main.clone()),
            ("--build", self.build.clone()),
            ("--run", self.run.clone()),
            ("--timeout", self.timeout.map(|seconds| seconds.to_string())),
            ("--points", self.points.map(|points| points.to_string())),
        ]);
        let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_string(), value?]));
        given.flatten().collect()
    }
}
