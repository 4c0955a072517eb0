//! Sets up a game from the flags and the scenario, and plays it.

use anyhow::{Result, ensure};

use super::flags::{AntLimit, GameFlags};
use super::{scenario, window};
use crate::cli::terminal::{
    self, Exit, Input, Progress, ReportFormat, TerminalAnimation, warn, warn_unused,
};
use crate::spider::output::advice::prompt;
use crate::spider::output::json::JsonLog;
use crate::spider::output::text::TextLog;
use crate::spider::output::watch::Watch;
use crate::spider::play::event::{Sink, Summary};
use crate::spider::play::field::Field;
use crate::spider::play::person::{Command, Person};
use crate::spider::play::player::Player;
use crate::spider::play::scenario::Scenario;
use crate::spider::play::setup::Setup;
use crate::support::seed::Seed;
use crate::support::text::{Line, counted};

pub(crate) fn run(flags: &GameFlags) -> Result<Exit> {
    ensure!(
        flags.format == ReportFormat::Text || !flags.watch && flags.boards.is_none(),
        "--watch and --boards draw text, so they do not go with --format json"
    );
    check_players(flags)?;
    let has_person = flags.search.contains(&Player::Human);
    let mut input = Input::standard();
    let scenario = scenario::read(flags, &mut input, has_person)?;
    if let Some(line) = scenario.first_move().filter(|_| !has_person) {
        warn(format_args!(
            "line {line} is a move, so the scenario ends there; moves are played only with --search human"
        ));
    }
    let setup = setup(flags, &scenario)?;
    mention_unused(flags, &setup);
    let mut animation =
        if flags.watch { TerminalAnimation::start(flags.delay, has_person)? } else { None };
    let mut log: Box<dyn Sink> = match (&mut animation, flags.format) {
        (Some(animation), _) => Box::new(Watch::new(animation, flags.trace)),
        (None, ReportFormat::Text) => {
            Box::new(TextLog::new(terminal::output(), flags.boards, window(), flags.trace))
        }
        (None, ReportFormat::Json) => Box::new(JsonLog::new(terminal::output(), flags.trace)),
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

fn mention_unused(flags: &GameFlags, setup: &Setup) {
    let player = &setup.players[0];
    let ignores_heuristic =
        flags.heuristic.clone().is_some_and(|heuristic| player.with(heuristic).is_none());
    let has_no_search = setup.players.iter().all(|player| *player == Player::Human);
    warn_unused(&[
        ("--heuristic", ignores_heuristic, &format!("{player} uses none")),
        ("--max-states", flags.max_states.is_some() && has_no_search, "no spider searches"),
        ("--trace", flags.trace && has_no_search, "no spider searches"),
    ]);
}

fn check_players(flags: &GameFlags) -> Result<()> {
    let given = flags.search.len();
    if given > 1 {
        ensure!(
            flags.spiders.is_none_or(|wanted| usize::from(wanted) == given),
            "--spiders does not match the {given} uses of --search; leave it out"
        );
        ensure!(
            flags.heuristic.is_none(),
            "--heuristic is for a single search; give each rival its own, as in --search astar:avg"
        );
    }
    Ok(())
}

/// A player for each spider. The flags win over the players of the scenario.
fn players(flags: &GameFlags, of_scenario: &[Player]) -> Vec<Player> {
    let player = match &flags.search[..] {
        [] => &of_scenario[0],
        [player] => player,
        rivals => return rivals.to_vec(),
    };
    let informed = flags.heuristic.clone().and_then(|heuristic| player.with(heuristic));
    let spiders = flags.spiders.map_or(of_scenario.len(), usize::from);
    vec![informed.unwrap_or_else(|| player.clone()); spiders]
}

fn setup(flags: &GameFlags, scenario: &Scenario) -> Result<Setup> {
    let mut setup = scenario.setup(flags.size)?;
    setup.players = players(flags, &setup.players);
    setup.rules = flags.rules.over(setup.rules);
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
    setup.turns = flags.turns;
    setup.spawn_every = flags.spawn_every;
    setup.max_states = flags.max_states.unwrap_or(setup.max_states);
    Ok(setup)
}

impl Person for Input {
    fn command(&mut self, spider: usize, field: &Field) -> Result<Command> {
        let parse = |line: &Line| Command::parse(&line.text, &field.rules().moves);
        Ok(self.ask(&prompt(spider, field), parse)?.unwrap_or(Command::Quit))
    }
}
