//! The flags that say what Life programs are asked to do. A line of a rubric has the same.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::board_flags::BoardFlags;
use super::check::read_board;
use super::flags::rounds;
use super::reading_flags::ReadingFlags;
use super::requirement_flags::RequirementFlags;
use crate::Seed;
use crate::cli::class::{flags_of_line, template_lines};
use crate::cli::terminal::{choice, warn_unused};
use crate::marking::class::files::name_of;
use crate::marking::life::exercise::{
    Boards, BuiltIn, Dialogue, EditLines, LifeExercise, TestBoard, USUAL_ROUNDS,
};

const GAME: &str = "The game";
const GIVING: &str = "How the programs take the board (default: each program's own way is found)";

#[derive(Args)]
#[command(mut_arg("require", |flag| flag.help_heading(GAME)))]
pub(crate) struct ExerciseFlags {
    /// The rounds that were asked for; fewer are incomplete
    #[arg(short = 'g', long, alias = "generations", value_name = "N", help_heading = GAME)]
    #[arg(value_parser = rounds(1..=u64::MAX))]
    rounds: Option<u64>,
    #[command(flatten)]
    requirement_flags: RequirementFlags,
    /// The line that adds a creature between rounds, such as 'add {row} {col}'; given again, the
    /// one that removes one
    #[arg(long, value_name = "LINE", allow_hyphen_values = true, help_heading = GAME)]
    edit: Vec<String>,
    /// Grade on this board, and not on the three built in; may be repeated
    #[arg(long, value_name = "FILE", help_heading = GAME)]
    board: Vec<PathBuf>,
    /// Grade on only these of the built-in boards
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GAME)]
    #[arg(value_parser = choice(BuiltIn::ALL, BuiltIn::name), conflicts_with = "board")]
    built_in: Vec<BuiltIn>,
    /// The programs must make their own boards
    #[arg(long, help_heading = GAME)]
    own_board: bool,
    /// The same seed gives the same fresh boards (default: a new one for each run)
    #[arg(long, value_name = "S", help_heading = GAME)]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    board_flags: BoardFlags,
    #[command(flatten)]
    reading_flags: ReadingFlags,

    /// A template for standard input, with {board} {rounds} {rows} {cols} {count} {edit}
    #[arg(long, value_name = "FILE", help_heading = GIVING)]
    input: Option<PathBuf>,
    /// A template for the arguments, in which {board} is a file that holds the board
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = GIVING)]
    args: Option<String>,
    /// Any of: spaced, packed, pairs, size, from-1, alive=G, dead=G, gap=TEXT, pair='{col},{row}',
    /// above=LINE, between=LINE, below=LINE, no-last-newline
    #[arg(long, value_name = "FORM", help_heading = GIVING)]
    board_as: Option<String>,
    /// The programs open a file of this name
    #[arg(long, value_name = "NAME", help_heading = GIVING)]
    board_file: Option<String>,
}

impl ExerciseFlags {
    /// These flags, and over them those of a rubric's line, whose files lie in `folder`.
    pub(super) fn with_line(&self, line: &[String], folder: &Path) -> Result<ExerciseFlags> {
        let here = std::env::current_dir()?;
        let own = self.words(|path| here.join(path).display().to_string())?;
        let mut flags: ExerciseFlags = flags_of_line(&[&own, line].concat())?;
        flags.board.iter_mut().chain(&mut flags.input).for_each(|path| *path = folder.join(&path));
        Ok(flags)
    }

    /// The flags that were given, but for the seed. `file` writes the name of a file.
    pub(super) fn words(&self, file: impl Fn(&Path) -> String) -> Result<Vec<String>> {
        let list = |items: Vec<String>| Some(items.join(",")).filter(|list| !list.is_empty());
        let mut flags: Vec<(&str, Option<String>)> =
            self.board.iter().map(|board| ("--board", Some(file(board)))).collect();
        flags.extend(self.edit.iter().map(|line| ("--edit", Some(line.clone()))));
        flags.extend([
            ("--rounds", self.rounds.map(|rounds| rounds.to_string())),
            ("--require", list(self.requirement_flags.require.clone())),
            ("--built-in", list(self.built_in.iter().map(BuiltIn::to_string).collect())),
            ("--size", self.board_flags.size.map(|size| size.to_string())),
            ("--edges", self.board_flags.edges()?.map(|edges| edges.to_string())),
            ("--rule", self.board_flags.rule_without_bounds()?.map(|rule| rule.to_string())),
            ("--input", self.input.as_deref().map(file)),
            ("--args", self.args.clone()),
            ("--board-as", self.board_as.clone()),
            ("--board-file", self.board_file.clone()),
        ]);
        flags.extend(self.reading_flags.values());
        let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_string(), value?]));
        Ok(given.flatten().chain(self.own_board.then(|| "--own-board".into())).collect())
    }

    pub(super) fn names_files(&self) -> bool {
        !self.board.is_empty() || self.input.is_some()
    }

    pub(super) fn draws_boards(&self) -> bool {
        self.board.is_empty() || !self.edit.is_empty()
    }

    /// `seed` holds unless the flags have their own. `output_file` is where the programs write.
    pub(super) fn exercise(&self, seed: Seed, output_file: Option<&str>) -> Result<LifeExercise> {
        self.board_flags.rule_without_bounds()?;
        let dialogue = self.dialogue()?;
        ensure!(
            output_file != Some(dialogue.clone().unwrap_or_default().board_file()),
            "--output names the file that holds the board; give one of them another name"
        );
        let reader = self.reading_flags.reader(&self.board_flags)?;
        let mut unused =
            self.reading_flags.unused(self.board.is_empty(), "no --board is given").to_vec();
        let has_idle_seed = self.seed.is_some() && !self.draws_boards();
        unused.push(("--seed", has_idle_seed, "no fresh boards are drawn with --board"));
        warn_unused(&unused);
        // A program that is told a number of rounds has been asked for them.
        let is_told = dialogue.as_ref().is_some_and(Dialogue::gives_the_rounds);
        let asked = self.rounds.or(is_told.then_some(USUAL_ROUNDS));
        let teachers_board = |path: &PathBuf| {
            read_board(path, reader, "--board")
                .and_then(|reading| TestBoard::new(&name_of(path), &reading.world, asked))
                .with_context(|| format!("--board {}", path.display()))
        };
        let boards = if self.board.is_empty() {
            Boards::built_in(&self.built_in, &reader, asked)?
        } else {
            Boards::of_teacher(self.board.iter().map(teachers_board).collect::<Result<_>>()?)
        };
        let edits = (!self.edit.is_empty()).then(|| EditLines::new(&self.edit));
        let exercise = LifeExercise {
            boards,
            dialogue,
            wants_own_board: self.own_board,
            requirements: self.requirement_flags.requirements()?,
            edits: edits.transpose().context("--edit")?,
            seed: self.seed.map_or(seed, Seed),
        };
        exercise.check()?;
        Ok(exercise)
    }

    /// `None` unless some flag fixes it.
    fn dialogue(&self) -> Result<Option<Dialogue>> {
        let ExerciseFlags { input, args, board_as, board_file, .. } = self;
        if input.is_none() && [args, board_as, board_file].iter().all(|flag| flag.is_none()) {
            return Ok(None);
        }
        let input = input.as_deref().map(template_lines).transpose().context("--input")?;
        let dialogue = Dialogue::new(
            board_as.as_deref().unwrap_or_default(),
            input.or(self.own_board.then(Vec::new)),
            args.as_deref().unwrap_or_default(),
            board_file.as_deref(),
        )?;
        // With one board of the teacher's own, the template may simply spell it out.
        ensure!(
            dialogue.gives_the_board() || self.board.len() == 1 || self.own_board,
            "--input has no {{board}}, so the programs would never get one; put it where they read the board, name their file with --board-file, or give --own-board"
        );
        Ok(Some(dialogue))
    }
}
