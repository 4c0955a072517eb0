//! Sets up a game from the flags and the scenario, and plays it.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, ensure};
use life_and_spider::Seed;
use life_and_spider::spider::{
    Field, JsonLog, Order, Person, Player, Scenario, Setup, Sink, TextLog, Watch,
};

use crate::flags::{Arguments, Format, GameFlags};
use crate::terminal::{self, Animation, Input, Verdict, warn};
use crate::ticker::Ticker;

/// How long a pipe may stay silent before we say what we are waiting for.
const SILENCE: Duration = Duration::from_secs(1);

pub(crate) fn run(flags: &GameFlags) -> Result<Verdict> {
    ensure!(
        flags.format == Format::Text || !flags.watch && flags.boards.is_none(),
        "--watch and --boards draw text, so they do not go with --format json"
    );
    let players = players(flags)?;
    let has_person = players.contains(&Player::Human);
    let mut input = Input::standard();
    let scenario = scenario(flags, &mut input, has_person)?;
    if let Some(line) = scenario.first_move().filter(|_| !has_person) {
        warn(format_args!(
            "line {line} is a move, so the scenario ends there; moves are played only with --search human"
        ));
    }
    let setup = setup(flags, &scenario, players)?;
    let mut animation = if flags.watch { Animation::start(flags.delay, has_person)? } else { None };
    let mut log: Box<dyn Sink> = match (&mut animation, flags.format) {
        (Some(animation), _) => Box::new(Watch::new(animation)),
        (None, Format::Text) => Box::new(TextLog::new(terminal::output(), flags.boards)),
        (None, Format::Json) => Box::new(JsonLog::new(terminal::output())),
    };
    let ticker = if has_person || flags.watch { None } else { Ticker::start("Hunting")? };
    setup.play(&mut input, &mut *log)?;
    drop(ticker);
    Ok(Verdict::Done)
}

/// The players that the flags name: one for all spiders, or one for each.
fn players(flags: &GameFlags) -> Result<Vec<Player>> {
    if !flags.player.is_empty() {
        let (given, wanted) = (flags.player.len(), flags.spiders.map(usize::from));
        ensure!(
            given == 1 || wanted.is_none_or(|wanted| wanted == given),
            "--spiders does not match the {given} uses of --player; leave it out"
        );
        return Ok(flags.player.clone());
    }
    let player = flags.search.clone().unwrap_or_default();
    let Some(heuristic) = flags.heuristic.clone() else { return Ok(vec![player]) };
    Ok(vec![player.with(heuristic).unwrap_or_else(|| {
        warn(format_args!("--heuristic has no effect, because {player} uses none"));
        player
    })])
}

fn scenario(flags: &GameFlags, standard: &mut Input, has_person: bool) -> Result<Scenario> {
    match flags.file.as_deref() {
        Some(path) if path != Path::new("-") => {
            terminal::refuse_late_command::<Arguments>(path)?;
            let mut file = Input::open(path)?;
            let scenario = Scenario::read(&mut file.lines)?;
            if has_person && file.ask("", |line| Order::parse(&line.text))?.is_some() {
                warn(
                    "the moves in the file are not played, because moves come from standard input; use - < FILE",
                );
            }
            Ok(scenario)
        }
        None if flags.size.is_some() || flags.seed.is_some() => {
            if !has_person && Input::is_redirected_file() {
                warn(
                    "the redirected file is not read, because --size or --seed asks for a random game; add - to read it",
                );
            }
            Ok(Scenario::default())
        }
        None if standard.is_typed => Ok(Scenario::default()),
        _ => {
            standard.prompt("Type a scenario, then `play`:\n");
            await_first_line(standard)?;
            Scenario::read(&mut standard.lines)
        }
    }
}

/// A script that leaves its standard input open would otherwise seem to hang for no reason.
fn await_first_line(input: &mut Input) -> Result<()> {
    if input.is_typed || Input::is_redirected_file() {
        return Ok(());
    }
    let (arrived, waiting) = mpsc::channel::<()>();
    std::thread::Builder::new().spawn(move || {
        if waiting.recv_timeout(SILENCE) == Err(RecvTimeoutError::Timeout) {
            warn(
                "waiting for a scenario on standard input; give --size or --seed for a random game",
            );
        }
    })?;
    let first = input.lines.read()?;
    drop(arrived);
    first.into_iter().for_each(|line| input.lines.unread(line));
    Ok(())
}

fn setup(flags: &GameFlags, scenario: &Scenario, players: Vec<Player>) -> Result<Setup> {
    let mut setup = scenario.setup(flags.size)?;
    setup.players = match &players[..] {
        [player] => vec![player.clone(); flags.spiders.map_or(setup.players.len(), usize::from)],
        _ => players,
    };
    setup.speed = flags.ant_speed.unwrap_or(setup.speed);
    setup.seed = match flags.seed {
        Some(seed) => Seed(seed),
        None if scenario.is_empty() => Seed::draw()?,
        None => setup.seed,
    };
    let listed = scenario.listed_ants();
    if flags.ants.is_some() || listed == 0 && setup.players.contains(&Player::Human) {
        setup.ants = flags.ants;
    }
    if let Some(ants) = flags.ants.filter(|&ants| ants < listed) {
        warn(format_args!("--ants plays only {ants} of the {listed} ants in the scenario"));
    }
    if flags.max_states.is_some() && setup.players.iter().all(|player| *player == Player::Human) {
        warn("--max-states has no effect, because no spider searches");
    }
    setup.turns = flags.turns;
    setup.spawn_every = flags.spawn_every;
    setup.max_states = flags.max_states.unwrap_or(setup.max_states);
    Ok(setup)
}

impl Person for Input {
    fn order(&mut self, spider: usize, _: &Field) -> Result<Order> {
        let prompt = format!("Spider {spider}, your move (1-9, hint, quit)? ");
        Ok(self.ask(&prompt, |line| Order::parse(&line.text))?.unwrap_or(Order::Quit))
    }
}
