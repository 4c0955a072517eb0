//! Plays a game as the flags and the commands say.

use std::io::IsTerminal;

use anyhow::Result;

use crate::cli::life::options::Options;
use crate::cli::life::start::{Origin, Start};
use crate::cli::life::tracked::Tracked;
use crate::cli::terminal::{self, Exit, Input, TerminalAnimation, say, warn};
use crate::life::{Cell, Command, Format, Game, Print, Rule, Surface};

const DEFAULT_ROUNDS: u64 = 10;
/// Where `--until-stable` gives up, without `-g`.
const PATIENCE: u64 = 100_000;

const PROMPT: &str = "Continue (y/n, a number, add, kill, wrap, nowrap, help)? ";
const HELP: &str = "  y, or Enter    play one round
  N, or run N    play N rounds
  add ROW COL    add a creature; rows and columns count from 0
  kill ROW COL   kill a creature
  wrap, nowrap   let opposite edges meet, or not
  show           print the board again
  n, or quit     stop
";

pub(super) fn run(mut options: Options) -> Result<Exit> {
    let Some((start, inputs)) = begin(&options)? else { return Ok(Exit::Done) };
    let surface = start.world.surface();
    let format = options.output.format;
    options.warn_of_unused(&start, !inputs.is_empty());
    format.loss(surface, start.world.rule).into_iter().for_each(warn);
    let has_summary =
        format == Format::Json || format == Format::Text && options.settings.statistics;
    match start.drawn_seed {
        Some(seed) if !has_summary => say(format_args!("Seed {seed}\n")),
        seed => options.output.shows_seed = seed.is_some(),
    }
    let has_prompts = inputs.iter().any(|input| input.is_typed);
    let is_on_terminal = has_prompts && std::io::stdout().is_terminal();
    // `add` and `kill` need the numbers. Redirected output stays as the assignment asks.
    if is_on_terminal {
        options.output.border = true;
        options.output.screen_lines = Some(terminal::abilities::window_size().rows);
    }
    let mut animation = if options.flags.watch {
        TerminalAnimation::start(options.flags.delay, has_prompts)?
    } else {
        None
    };
    let draws_rounds = format == Format::Text && matches!(options.settings.print, Print::Every(_));
    let draws_edits = animation.is_some() || is_on_terminal && draws_rounds;
    let sink = match &mut animation {
        Some(animation) => options.output.watch(animation),
        None => options.output.sink(terminal::output()),
    };
    let mut sink = Tracked::new(sink, options.output, surface, &options.settings);
    let game = Game::start(start.world, options.settings, &mut sink)?;
    Dialogue { options: &options, game, surface, draws_edits }.conduct(inputs)?;
    Ok(Exit::Done)
}

/// The start, and the inputs that commands come from, in order. `None` if a person quits first.
fn begin(options: &Options) -> Result<Option<(Start, Vec<Input>)>> {
    let asked = || options.flags.interactive.then(Input::standard);
    if options.flags.random {
        if !options.flags.interactive && Input::is_redirected_file() {
            warn(
                "the redirected file is not read, because --random makes the board; add -i to take commands from it",
            );
        }
        let start = Start::random(options, &options.reader)?;
        return Ok(Some((start, asked().into_iter().collect())));
    }
    let mut input = options.file().map_or_else(|| Ok(Input::standard()), Input::open)?;
    let Some(start) = Start::read(options, &mut input)? else { return Ok(None) };
    let is_asked = options.flags.interactive || options.flags.rounds.is_none();
    let has_commands = if input.is_typed { is_asked } else { start.origin != Origin::Pattern };
    let then = options.file().and_then(|_| asked());
    Ok(Some((start, has_commands.then_some(input).into_iter().chain(then).collect())))
}

struct Dialogue<'a> {
    options: &'a Options,
    game: Game<'a>,
    surface: Surface,
    /// A person is looking, so the board is drawn again after `add` and `kill`.
    draws_edits: bool,
}

impl Dialogue<'_> {
    fn conduct(mut self, inputs: Vec<Input>) -> Result<()> {
        let mut is_stopped = false;
        for mut input in inputs {
            is_stopped = is_stopped || self.obey(&mut input)?;
        }
        let until_stable = self.options.settings.until_stable;
        if !is_stopped {
            let default = if self.game.played() > 0 { 0 } else { DEFAULT_ROUNDS };
            let rounds = self.options.flags.rounds.or(until_stable.then_some(PATIENCE));
            self.game
                .play(rounds.map_or(default, |rounds| rounds.saturating_sub(self.game.played())))?;
        }
        let has_given_up =
            until_stable && !is_stopped && !self.game.is_stable() && !self.game.is_empty();
        let summary = self.game.finish()?;
        if has_given_up && self.options.flags.rounds.is_none() {
            let advice = if self.surface == Surface::Plane {
                "\nwhat flies away never repeats in place; `life identify` says what becomes of it"
            } else {
                ""
            };
            warn(format_args!(
                "no repeat within {} rounds, so --until-stable gives up; -g allows more{advice}",
                summary.played
            ));
        }
        Ok(())
    }

    /// Obeys the commands of one input, and tells whether they ended the game.
    fn obey(&mut self, input: &mut Input) -> Result<bool> {
        let is_typed = input.is_typed;
        let mut shows_help = false;
        loop {
            // An animation draws again at each pause, which would wipe the help before it is read.
            if !shows_help {
                self.game.pause()?;
            }
            // The heading of a tall board has scrolled away by now.
            let prompt = format!("Round {}. {PROMPT}", self.game.round());
            let command = input.ask(&prompt, |line| match Command::parse(&line.text)? {
                None if is_typed && line.text.trim().is_empty() => Ok(Some(Command::Run(1))),
                Some(edit @ (Command::Add(cell) | Command::Kill(cell))) => {
                    self.surface.check(cell).map(|()| Some(edit))
                }
                // These two may be refused, and a person is then asked again.
                Some(Command::Wrap) => self.set_wrap(true).map(|()| Some(Command::Wrap)),
                Some(Command::NoWrap) => self.set_wrap(false).map(|()| Some(Command::NoWrap)),
                command => Ok(command),
            })?;
            shows_help = command == Some(Command::Help);
            match command {
                None => return Ok(false),
                Some(Command::Run(rounds)) => {
                    if self.run(rounds, is_typed)? {
                        return Ok(true);
                    }
                }
                Some(Command::Add(cell)) => self.edit(cell, true)?,
                Some(Command::Kill(cell)) => self.edit(cell, false)?,
                Some(Command::Wrap | Command::NoWrap) => {}
                Some(Command::Show) if self.options.output.format.is_file() => {
                    warn(format_args!(
                        "show has no effect, because --format {} holds one round",
                        self.options.output.format
                    ));
                }
                Some(Command::Show) => self.game.show()?,
                Some(Command::Help) => say(HELP),
                Some(Command::Stop) => return Ok(true),
            }
        }
    }

    /// Plays, and tells whether that ended the game.
    fn run(&mut self, rounds: u64, is_typed: bool) -> Result<bool> {
        if self.game.is_empty() && is_typed {
            warn("the board is empty; add a creature, or stop with n");
        }
        let cap = self.options.flags.rounds;
        self.game.play(cap.map_or(rounds, |cap| rounds.min(cap - self.game.played())))?;
        Ok(self.game.is_stable() || cap == Some(self.game.played()))
    }

    fn set_wrap(&mut self, is_on: bool) -> Result<()> {
        if !self.game.set_wrap(is_on)? {
            warn(if is_on { "wrapping is already on" } else { "wrapping is already off" });
        } else if is_on && let Some(size) = self.surface.size() {
            let loss = self.options.output.format.loss(Surface::Torus(size), Rule::CONWAY);
            loss.into_iter().for_each(warn);
        }
        Ok(())
    }

    fn edit(&mut self, cell: Cell, is_alive: bool) -> Result<()> {
        if !self.game.edit(cell, is_alive)? {
            let state = if is_alive { "already a creature" } else { "no creature" };
            warn(format_args!("there is {state} at {cell}"));
        } else if self.draws_edits {
            self.game.show()?;
        }
        Ok(())
    }
}
