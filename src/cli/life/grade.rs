//! `life grade`.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::board_flags::BoardFlags;
use super::check::read_board;
use super::flags::rounds;
use super::reading_flags::ReadingFlags;
use crate::Seed;
use crate::cli::class::{self, ClassFlags, results};
use crate::cli::terminal::{self, Exit, Input, Progress, warn, warn_unused};
use crate::marking::class::download::{self, Submission};
use crate::marking::class::exercise::Exercise;
use crate::marking::class::files::name_of;
use crate::marking::class::marks::{GradedSubmission, Verdict};
use crate::marking::class::report::{FeedbackFolder, MarkSheet, Retry, SheetFormat};
use crate::marking::class::{Grader, MissingTool};
use crate::marking::life::exercise::{self, Templates, TestBoard, USUAL_ROUNDS};
use crate::support::text::counted;

/// If so many programs all fail, the fault is more likely in how they were run.
const SUSPICIOUS_FAILURES: usize = 3;

const AFTER_HELP: &str = "\
Examples:
  life grade submissions.zip --rounds 10 --feedback notes > marks.csv
  life grade submissions --args '{board} {rounds}' --board-as 'packed size dead=. alive=*'
  life grade life.c --format text

Each program can read only its own files and its tools, and write only in a scratch folder.";

const GAME: &str = "The game";
const GIVING: &str = "How the programs take the board";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct GradeFlags {
    /// The rounds that were asked for; fewer are incomplete
    #[arg(short = 'g', long, alias = "generations", value_name = "N", help_heading = GAME)]
    #[arg(value_parser = rounds(1..=u64::MAX))]
    rounds: Option<u64>,
    /// Grade on this board, and not on the three built in; may be repeated
    #[arg(long, value_name = "FILE", help_heading = GAME)]
    board: Vec<PathBuf>,
    /// The same seed gives the same fresh boards (default: a new one for each run)
    #[arg(long, value_name = "S", help_heading = GAME)]
    seed: Option<u64>,
    #[command(flatten)]
    board_flags: BoardFlags,
    #[command(flatten)]
    reading_flags: ReadingFlags,

    /// A template for standard input, with {board} {rounds} {rows} {cols} {count}
    #[arg(long, value_name = "FILE", help_heading = GIVING)]
    input: Option<PathBuf>,
    /// A template for the arguments, in which {board} is a file that holds the board
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = GIVING)]
    args: Option<String>,
    /// Any of: spaced (default), packed, pairs, size, from-1, alive=G, dead=G, gap=TEXT,
    /// pair='{col},{row}', above=LINE, below=LINE, no-last-newline
    #[arg(long, value_name = "FORM", help_heading = GIVING)]
    board_as: Option<String>,
    /// The programs open a file of this name
    #[arg(long, value_name = "NAME", help_heading = GIVING)]
    board_file: Option<String>,

    #[command(flatten)]
    class: ClassFlags,
}

pub(super) fn run(flags: &GradeFlags) -> Result<Exit> {
    let class = &flags.class;
    let instructions = class.instructions()?;
    let points = class.points()?;
    let templates = flags.templates()?;
    ensure!(
        instructions.output_file.as_ref() != Some(&templates.board_file),
        "--output names the file that holds the board; give one of them another name"
    );
    let exercise = flags.exercise(templates)?;
    let retry = flags.retry(exercise.seed)?;
    let sheet = MarkSheet { exercise: &exercise, format: class.format, points, retry };
    warn_unused(&class.unused());

    let scratch = class::scratch_folder()?;
    let machine = class::machine(class, &instructions, &exercise, scratch.path())?;
    let submissions = submissions(class, scratch.path())?;
    let grader = Grader::new(&exercise, &instructions, &machine, scratch.path());
    grade(&grader, &submissions, &sheet, class)?;
    Ok(Exit::Done)
}

impl GradeFlags {
    fn templates(&self) -> Result<Templates> {
        let templates = Templates::new(
            self.board_as.as_deref().unwrap_or_default(),
            self.input.as_deref().map(read_text).transpose().context("--input")?,
            self.args.as_deref().unwrap_or_default(),
            self.board_file.as_deref(),
        )?;
        // With one board of the teacher's own, the template may simply spell it out.
        ensure!(
            templates.gives_the_board || self.board.len() == 1,
            "--input has no {{board}}, so the programs would never get one; put it where they read the board, or name their file with --board-file"
        );
        Ok(templates)
    }

    fn exercise(&self, templates: Templates) -> Result<Exercise> {
        self.board_flags.rule_without_bounds()?;
        let reader = self.reading_flags.reader(&self.board_flags)?;
        let mut unused =
            self.reading_flags.unused(self.board.is_empty(), "no --board is given").to_vec();
        let has_idle_seed = self.seed.is_some() && !self.board.is_empty();
        unused.push(("--seed", has_idle_seed, "no fresh boards are drawn with --board"));
        warn_unused(&unused);
        // A program that is told a number of rounds has been asked for them.
        let asked = self.rounds.or(templates.gives_the_rounds.then_some(USUAL_ROUNDS));
        let own_board = |path: &PathBuf| {
            read_board(path, reader, "--board")
                .and_then(|reading| TestBoard::new(&name_of(path), &reading.world, asked))
                .with_context(|| format!("--board {}", path.display()))
        };
        let boards = if self.board.is_empty() {
            TestBoard::built_in(&reader, asked)?
        } else {
            self.board.iter().map(own_board).collect::<Result<_>>()?
        };
        exercise::of(boards, templates, self.seed.map_or_else(Seed::draw, |seed| Ok(Seed(seed)))?)
    }

    /// Files go by their bare names, since the teacher's folders are of no use to a student.
    fn retry(&self, seed: Seed) -> Result<Retry> {
        let mut flags: Vec<(&str, Option<String>)> =
            self.board.iter().map(|board| ("--board", Some(name_of(board)))).collect();
        flags.extend([
            ("--rounds", self.rounds.map(|rounds| rounds.to_string())),
            ("--seed", self.board.is_empty().then(|| seed.to_string())),
            ("--size", self.board_flags.size.map(|size| size.to_string())),
            ("--edges", self.board_flags.edges()?.map(|edges| edges.to_string())),
            ("--rule", self.board_flags.rule_without_bounds()?.map(|rule| rule.to_string())),
            ("--input", self.input.as_deref().map(name_of)),
            ("--args", self.args.clone()),
            ("--board-as", self.board_as.clone()),
            ("--board-file", self.board_file.clone()),
        ]);
        flags.extend(self.reading_flags.values());
        Ok(Retry {
            command: self.class.retry_command("life", flags),
            needs_files: !self.board.is_empty() || self.input.is_some(),
        })
    }
}

/// The text with plain line ends, however it was saved.
fn read_text(path: &Path) -> Result<String> {
    let mut input = Input::open(path)?;
    let mut text = String::new();
    while let Some(line) = input.lines.read()? {
        text.push_str(&line.text);
        text.push('\n');
    }
    Ok(text)
}

fn submissions(flags: &ClassFlags, scratch: &Path) -> Result<Vec<Submission>> {
    let download = if flags.is_single() {
        download::single(&flags.submissions)?
    } else {
        download::class(&flags.submissions, &scratch.join("download"))?
    };
    if let Some(name) = download.loose_part {
        warn(format_args!(
            "{name} is no program of its own; if all these files are one submission, add --single"
        ));
    }
    Ok(download.submissions)
}

/// Prints the marks as they come.
fn grade(
    grader: &Grader<'_>,
    submissions: &[Submission],
    sheet: &MarkSheet<'_>,
    flags: &ClassFlags,
) -> Result<()> {
    let open = |folder: &Path| FeedbackFolder::new(folder, &flags.submissions);
    let mut feedback = flags.feedback.as_deref().map(open).transpose().context("--feedback")?;
    let mut notes = ClassNotes::default();
    let mut out = terminal::output();
    sheet.write_heading(&mut out)?;
    let deliver = |graded: GradedSubmission| {
        let is_first = notes.verdicts.is_empty();
        notes.add(&graded, flags)?;
        if let Some(feedback) = &mut feedback {
            feedback.write(&graded.name, &sheet.page(&graded))?;
        }
        results::write_marks(|| {
            sheet.write(&graded, is_first, &mut out)?;
            Ok(out.flush()?)
        })
    };
    Progress::during(
        || format!("Graded {} of {}", grader.finished(), submissions.len()),
        || grader.grade_all(submissions, flags.threads(), deliver),
    )?;
    if let Some(files @ [first, ..]) = feedback.as_ref().map(|folder| &folder.left_alone[..]) {
        warn(format_args!(
            "kept {} in the way of the pages, such as {}; those pages have a number in their name",
            counted(files.len(), "file"),
            first.display()
        ));
    }
    notes.finish();
    Ok(())
}

/// Tells the teacher what concerns the whole class.
#[derive(Default)]
struct ClassNotes {
    verdicts: BTreeMap<Verdict, usize>,
    missing_tools: Vec<MissingTool>,
    programs_run: usize,
    has_seen_credit: bool,
}

impl ClassNotes {
    fn add(&mut self, graded: &GradedSubmission, flags: &ClassFlags) -> Result<()> {
        if let Some(missing) = &graded.missing_tool
            && !self.missing_tools.contains(missing)
        {
            // On Gradescope every student would get 0 for it, so the teacher has to notice.
            if flags.format == SheetFormat::Gradescope {
                bail!("{missing}; install it in setup.sh");
            }
            warn(format_args!(
                "{missing}, so the programs that need it are not run and get no score"
            ));
            self.missing_tools.push(missing.clone());
        }
        if let Some(doubt) = graded.several_students {
            warn(format_args!("{} {doubt}", graded.name));
        }
        *self.verdicts.entry(graded.total.verdict).or_default() += 1;
        self.programs_run += usize::from(!graded.cases.is_empty());
        self.has_seen_credit |= graded.cases.iter().any(|case| case.mark.credit > Some(0.0));
        Ok(())
    }

    fn finish(self) {
        if self.programs_run >= SUSPICIOUS_FAILURES && !self.has_seen_credit {
            warn(
                "no program was right on any board; if they take it in another way or size, say so with --input, --args, --board-as or --size",
            );
        }
        let all: usize = self.verdicts.values().sum();
        if all > 1 && io::stderr().is_terminal() {
            let each: Vec<String> =
                self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
            warn(format_args!("{}: {}", counted(all, "submission"), each.join(", ")));
        }
    }
}
