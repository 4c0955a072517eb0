//! What the teacher asks of every program, checked before any is run.

mod board_form;
mod custom;
mod template;

use std::path::{Component, Path};
use std::time::Duration;

use crate::marking::life::Exercise;
use anyhow::{Context, Result, ensure};

use super::files::name_of;
use super::flags::GradeFlags;
use crate::cli::life::check::read_board;
use crate::cli::terminal::Input;
use board_form::BoardForm;
pub(super) use custom::{CustomCommand, Word};

/// The assignment's own name for the board.
const BOARD_FILE: &str = "life1.board";
const DEFAULT_SECONDS: f64 = 5.0;
/// The longest timeout is one day.
const MOST_SECONDS: f64 = 86_400.0;
const DEFAULT_POINTS: f64 = 100.0;
const MOST_POINTS: f64 = 1e6;

pub(super) struct Assignment {
    pub(super) handouts: Vec<Handout>,
    /// The name under which each board lies beside the program.
    pub(super) board_file: String,
    /// The file that the program writes, if it does not print.
    pub(super) output_file: Option<String>,
    pub(super) main_file: Option<String>,
    pub(super) build: Option<CustomCommand>,
    pub(super) run: Option<CustomCommand>,
    pub(super) timeout: Duration,
    pub(super) points: f64,
    pub(super) student_flags: Vec<String>,
}

/// One board, in the shapes in which a program gets it.
pub(super) struct Handout {
    pub(super) exercise: Exercise,
    pub(super) board_text: String,
    pub(super) input: String,
    pub(super) args: Vec<String>,
}

/// The templates that make a handout of a board.
struct Templates {
    form: BoardForm,
    input: String,
    args: Vec<String>,
}

impl Assignment {
    pub(super) fn new(flags: &GradeFlags) -> Result<Assignment> {
        let seconds = flags.timeout.unwrap_or(DEFAULT_SECONDS);
        ensure!(
            seconds > 0.0 && seconds <= MOST_SECONDS,
            "--timeout is {seconds}; give more than 0 seconds, and at most {MOST_SECONDS}"
        );
        let points = flags.points.unwrap_or(DEFAULT_POINTS);
        ensure!(
            points > 0.0 && points <= MOST_POINTS,
            "--points is {points}; give more than 0, and at most {MOST_POINTS}"
        );
        let board_file = flags.board_file.clone().unwrap_or(BOARD_FILE.into());
        check_name(&board_file).context("--board-file")?;
        if let Some(output) = &flags.output {
            check_name(output).context("--output")?;
        }
        ensure!(
            flags.output.as_ref() != Some(&board_file),
            "--output names the file that holds the board; give one of them another name"
        );
        let templates = Templates::new(flags, &board_file)?;
        // A program that is told a number of rounds has been asked for them.
        let is_told = [Some(&templates.input), flags.args.as_ref(), flags.board_as.as_ref()]
            .into_iter()
            .flatten()
            .any(|template| template.contains("{rounds}"));
        let asked = match flags.rounds {
            None if is_told => Some(Exercise::USUAL_ROUNDS),
            given => given,
        };
        let handouts = exercises(flags, asked)?
            .into_iter()
            .map(|exercise| templates.handout(exercise, &board_file));
        Ok(Assignment {
            handouts: handouts.collect::<Result<_>>()?,
            board_file,
            output_file: flags.output.clone(),
            main_file: flags.main.clone(),
            build: flags.build.as_deref().map(str::parse).transpose().context("--build")?,
            run: flags.run.as_deref().map(str::parse).transpose().context("--run")?,
            timeout: Duration::from_secs_f64(seconds),
            points,
            student_flags: flags.for_a_student(),
        })
    }

    pub(super) fn points_per_board(&self) -> f64 {
        self.points / self.handouts.len() as f64
    }
}

impl Templates {
    fn new(flags: &GradeFlags, board_file: &str) -> Result<Templates> {
        let form: BoardForm =
            flags.board_as.as_deref().unwrap_or_default().parse().context("--board-as")?;
        let args = flags.args.as_deref().unwrap_or_default();
        let args = template::command_words(args).context("--args")?;
        let names_file = |text: &String| text.contains(board_file);
        let is_in_a_file = flags.board_file.is_some()
            || args.iter().any(|word| word.contains("{board}") || names_file(word));
        let input = match &flags.input {
            Some(path) => read_text(path).context("--input")?,
            None if is_in_a_file => String::new(),
            None => "{board}".to_string() + form.ending,
        };
        // With one board of the teacher's own, the template may simply spell it out.
        ensure!(
            is_in_a_file
                || input.contains("{board}")
                || names_file(&input)
                || flags.board.len() == 1,
            "--input has no {{board}}, so the programs would never get one; put it where they read the board, or name their file with --board-file"
        );
        Ok(Templates { form, input, args })
    }

    fn handout(&self, exercise: Exercise, board_file: &str) -> Result<Handout> {
        let numbers = [
            ("rounds", exercise.rounds().to_string()),
            ("rows", exercise.size().rows.to_string()),
            ("cols", exercise.size().cols.to_string()),
            ("count", exercise.creatures().count().to_string()),
        ];
        let board = self.form.write(&exercise, &numbers).context("--board-as")?;
        let with_board = |board: &str| [&[("board", board.to_string())], &numbers[..]].concat();
        let fill_word = |word: &String| template::fill(word, &with_board(board_file));
        Ok(Handout {
            input: template::fill(&self.input, &with_board(&board)).context("--input")?,
            args: self.args.iter().map(fill_word).collect::<Result<_>>().context("--args")?,
            board_text: board + self.form.ending,
            exercise,
        })
    }
}

fn exercises(flags: &GradeFlags, asked: Option<u64>) -> Result<Vec<Exercise>> {
    flags.board_flags.rule_without_bounds()?;
    let reader = flags.board_flags.reader()?;
    if flags.board.is_empty() {
        return Exercise::built_in(&reader, asked);
    }
    let exercise = |path: &Path| -> Result<Exercise> {
        Exercise::new(&name_of(path), &read_board(path, reader, "--board")?, asked)
    };
    let with_place =
        |path: &Path| exercise(path).with_context(|| format!("--board {}", path.display()));
    flags.board.iter().map(|path| with_place(path)).collect()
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

fn check_name(name: &str) -> Result<()> {
    let path = Path::new(name);
    let leads_down = |part: Component<'_>| matches!(part, Component::Normal(_) | Component::CurDir);
    ensure!(
        path.file_name().is_some()
            && !name.ends_with(std::path::is_separator)
            && path.components().all(leads_down),
        "`{name}` is no file in the program's own folder; give a name such as life.txt"
    );
    Ok(())
}
