//! Sets up a game from the flags and the scenario, and plays it.

use std::path::Path;

use crate::spider::output::{JsonLog, TextLog, Watch, prompt};
use crate::spider::{Field, Order, Person, Player, Scenario, Setup, Sink, Summary};
use crate::support::text::counted;
use crate::{Line, Seed};
use anyhow::{Result, ensure};

use crate::cli::spider::chase::SCENARIO_PROMPT;
use crate::cli::spider::flags::{AntLimit, Arguments, Format, GameFlags};
use crate::cli::spider::window;
use crate::cli::terminal::{self, Exit, Input, Progress, TerminalAnimation, warn};

pub(crate) fn run(flags: &GameFlags) -> Result<Exit> {
    ensure!(
        flags.format == Format::Text || !flags.watch && flags.boards.is_none(),
        "--watch and --boards draw text, so they do not go with --format json"
    );
    check_players(flags)?;
    let has_person =
        flags.search.iter().chain(&flags.player).any(|player| *player == Player::Human);
    let mut input = Input::standard();
    let scenario = scenario(flags, &mut input, has_person)?;
    if let Some(line) = scenario.first_move().filter(|_| !has_person) {
        warn(format_args!(
            "line {line} is a move, so the scenario ends there; moves are played only with --search human"
        ));
    }
    let setup = setup(flags, &scenario)?;
    let mut animation =
        if flags.watch { TerminalAnimation::start(flags.delay, has_person)? } else { None };
    let mut log: Box<dyn Sink> = match (&mut animation, flags.format) {
        (Some(animation), _) => Box::new(Watch::new(animation, flags.trace)),
        (None, Format::Text) => {
            Box::new(TextLog::new(terminal::output(), flags.boards, window::current(), flags.trace))
        }
        (None, Format::Json) => Box::new(JsonLog::new(terminal::output(), flags.trace)),
    };
    let mut play = || setup.play(&mut input, &mut *log);
    let summary = if has_person || flags.watch {
        play()
    } else {
        Progress::during(|| "Hunting".into(), play)
    }?;
    mention_early_end(flags, &setup, &summary);
    Ok(Exit::Done)
}

/// Whoever asks for 1000 turns may not know that the ants run out first.
fn mention_early_end(flags: &GameFlags, setup: &Setup, summary: &Summary) {
    let Some(turns) = flags.turns.filter(|&turns| summary.turns < turns) else { return };
    let ants = summary.eaten + summary.escaped;
    if flags.ants.is_none() && setup.ants == Some(ants) {
        warn(format_args!(
            "the game ended after {} of {turns} turns, because it has only {}; add --ants unlimited to play on",
            summary.turns,
            counted(ants as usize, "ant")
        ));
    }
}

fn check_players(flags: &GameFlags) -> Result<()> {
    let given = flags.player.len();
    ensure!(
        given <= 1 || flags.spiders.is_none_or(|wanted| usize::from(wanted) == given),
        "--spiders does not match the {given} uses of --player; leave it out"
    );
    Ok(())
}

/// One player for all spiders, or one for each. The flags win over the scenario's player.
fn players(flags: &GameFlags, scenario_player: &Player) -> Vec<Player> {
    if !flags.player.is_empty() {
        return flags.player.clone();
    }
    let player = flags.search.as_ref().unwrap_or(scenario_player).clone();
    let Some(heuristic) = flags.heuristic.clone() else { return vec![player] };
    vec![player.with(heuristic).unwrap_or_else(|| {
        warn(format_args!("--heuristic has no effect, because {player} uses none"));
        player
    })]
}

fn scenario(flags: &GameFlags, standard: &mut Input, has_person: bool) -> Result<Scenario> {
    let moves = flags.rules.moves.as_ref();
    match flags.file.as_deref() {
        Some(path) if path != Path::new("-") => {
            terminal::refuse_late_command::<Arguments>(path)?;
            let mut file = Input::open(path)?;
            let scenario = Scenario::read(&mut file.lines, moves)?;
            let moves = flags.rules.over(scenario.setup(flags.size)?.rules).moves;
            if has_person && file.ask("", |line| Order::parse(&line.text, &moves))?.is_some() {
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
            standard.prompt(SCENARIO_PROMPT);
            standard.await_start("a scenario", "give --size or --seed for a random game")?;
            Scenario::read(&mut standard.lines, moves)
        }
    }
}

fn setup(flags: &GameFlags, scenario: &Scenario) -> Result<Setup> {
    let mut setup = scenario.setup(flags.size)?;
    let players = players(flags, &setup.players[0]);
    setup.rules = flags.rules.over(setup.rules);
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
    setup.ants = match flags.ants {
        Some(AntLimit(ants)) => ants,
        None if listed == 0 && setup.players.contains(&Player::Human) => None,
        None => setup.ants,
    };
    if let Some(ants) = setup.ants.filter(|&ants| ants < listed) {
        warn(format_args!("--ants plays only {ants} of the {listed} ants in the scenario"));
    }
    let has_search = setup.players.iter().any(|player| *player != Player::Human);
    for (flag, is_given) in [("--max-states", flags.max_states.is_some()), ("--trace", flags.trace)]
    {
        if is_given && !has_search {
            warn(format_args!("{flag} has no effect, because no spider searches"));
        }
    }
    setup.turns = flags.turns;
    setup.spawn_every = flags.spawn_every;
    setup.max_states = flags.max_states.unwrap_or(setup.max_states);
    Ok(setup)
}

impl Person for Input {
    fn order(&mut self, spider: usize, field: &Field) -> Result<Order> {
        let parse = |line: &Line| Order::parse(&line.text, &field.rules().moves);
        Ok(self.ask(&prompt(spider, field), parse)?.unwrap_or(Order::Quit))
    }
}
