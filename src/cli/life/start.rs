//! The first two parts of the stream: the answer and the board.

use anyhow::{Result, bail};

use crate::cli::life::options::Options;
use crate::cli::terminal::{Input, warn};
use crate::life::formats::read::answer::Answer;
use crate::life::{BoardEnd, Command, Form, Reader, Reading, World};
use crate::{Lines, Seed, Size};

const SIZE_HINT: &str =
    "To choose the size of the board, add it to your answer: `y 30` or `n 15x40`.\n";
const QUESTION: &str = "Do you want a random board (y/n)? ";
const INSTRUCTIONS: &str = "\
Type the board a row a line, as 0 and 1 or as . and *; or type ROW COL for each
creature. End with an empty line, or type quit to stop.
";
const WITHOUT_FLAGS: &str = "\
To do without flags, begin with `size ROWS COLS`, write pairs as (ROW, COL), and draw with . and *.
";
/// The reader pads this to the size that was asked for.
const ONE_EMPTY_CELL: &[u8] = b".\n";

pub(super) struct Start {
    pub(super) world: World,
    pub(super) origin: Origin,
    /// The user does not know it, and must be told.
    pub(super) drawn_seed: Option<Seed>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Random,
    Board,
    /// No commands can follow it in the same input.
    Pattern,
}

impl Start {
    pub(super) fn random(options: &Options, reader: &Reader) -> Result<Start> {
        let given = options.flags.seed.map(Seed);
        let seed = given.map_or_else(Seed::draw, Ok)?;
        let world = reader.scatter(options.scattering().unwrap_or_default(), seed)?;
        Ok(Start { world, origin: Origin::Random, drawn_seed: given.is_none().then_some(seed) })
    }

    /// `None` if a person quits instead of typing a board.
    pub(super) fn read(options: &Options, input: &mut Input) -> Result<Option<Start>> {
        input.await_start("a board", "name a file, or give --random for a random one")?;
        if options.reader.size.is_none() {
            input.prompt(SIZE_HINT);
        }
        let answer = answer(input, options.reader.form)?;
        let mut reader = options.reader;
        if input.is_typed {
            reader.end = BoardEnd::EmptyLine;
        }
        reader.size = settle_size(reader.size, answer.and_then(|answer| answer.size));
        if answer.is_some_and(|answer| answer.is_random) {
            return Start::random(options, &reader).map(Some);
        }
        let reading = if input.is_typed {
            ask_for_board(input, &reader)?
        } else {
            Some(reader.read(&mut input.lines)?)
        };
        let Some(reading) = reading else { return Ok(None) };
        reading.notes.iter().for_each(warn);
        let origin = if reading.is_pattern { Origin::Pattern } else { Origin::Board };
        Ok(Some(Start { world: reading.world, origin, drawn_seed: None }))
    }
}

/// Asks a person until the board has no mistake. `None` if they quit.
fn ask_for_board(input: &mut Input, reader: &Reader) -> Result<Option<Reading>> {
    // A board with a size may start empty, and be filled with `add`.
    let may_be_empty = reader.size.is_some() && reader.form.is_none();
    loop {
        input.prompt(INSTRUCTIONS);
        if let Some(first) = input.lines.read()? {
            match Command::parse(&first.text) {
                Ok(Some(Command::Stop)) => return Ok(None),
                Ok(Some(Command::Help)) => continue,
                _ if first.text.is_empty() && may_be_empty => {
                    return reader.read(&mut Lines::new(ONE_EMPTY_CELL)).map(Some);
                }
                _ => input.lines.unread(first),
            }
        }
        match reader.read(&mut input.lines) {
            Err(cause) if !input.lines.has_ended() => {
                let message = format!("{cause:#}");
                warn(&message);
                input.prompt(if message.contains(" --") { WITHOUT_FLAGS } else { "" });
            }
            reading => return reading.map(Some),
        }
    }
}

fn settle_size(flag: Option<Size>, answered: Option<Size>) -> Option<Size> {
    if let Some((flag, answered)) = flag.zip(answered).filter(|(flag, answered)| flag != answered) {
        warn(format_args!("--size {flag} wins over the answer's size, {answered}"));
    }
    flag.or(answered)
}

/// A person must answer. Redirected input may begin with its board instead.
fn answer(input: &mut Input, form: Option<Form>) -> Result<Option<Answer>> {
    if input.is_typed {
        let answer = input.ask(QUESTION, |line| match Answer::parse(&line.text)? {
            None if !line.text.trim().is_empty() => {
                bail!("answer y or n; `y 30` or `y 15x40` also gives the size")
            }
            answer => Ok(answer),
        })?;
        return answer
            .map(Some)
            .ok_or_else(|| anyhow::anyhow!("the input ended before the question was answered"));
    }
    // In RLE a lone `y` is a creature.
    if form == Some(Form::Rle) { Ok(None) } else { Answer::read(&mut input.lines) }
}
