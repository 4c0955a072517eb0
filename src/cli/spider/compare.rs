//! `spider compare`.

use std::io::Write;

use anyhow::{Result, bail};

use super::flags::CompareFlags;
use super::{chase, percentage, window};
use crate::cli::terminal::{self, Exit, Progress, warn, warn_unused};
use crate::spider::play::player::Player;
use crate::spider::rules::Rules;
use crate::spider::search::Search;
use crate::spider::study::compare::Comparison;
use crate::spider::study::contest::Contest;
use crate::spider::study::tournament::Tournament;
use crate::support::seed::Seed;
use crate::support::table::TableFormat;

pub(crate) fn run(flags: CompareFlags) -> Result<Exit> {
    let draws_maps = flags.scenario.is_some() && flags.format == TableFormat::Text;
    warn_unused(&[(
        "--timing",
        flags.timing && draws_maps,
        "the maps show no times; add --format csv",
    )]);
    let mut out = terminal::output();
    match flags.games {
        Some(_) => compare_games(flags, &mut out)?,
        None => compare_chases(flags, &mut out)?,
    }
    out.flush()?;
    Ok(Exit::Done)
}

fn compare_chases(flags: CompareFlags, out: &mut dyn Write) -> Result<()> {
    let mut comparison = Comparison::default();
    if flags.scenario.is_some() {
        comparison.searches = Contest::usual_searches();
    }
    let searches = flags.search.into_iter().map(|player| match player {
        Player::Search(search) => Ok(search),
        Player::Hunter => bail!("hunter plays whole games, not single chases; use compare --games"),
        other => bail!("{other} cannot be compared; use bfs, dfs, ids, astar or greedy"),
    });
    replace_unless_empty(&mut comparison.searches, searches.collect::<Result<_>>()?);
    comparison.searches.extend(flags.heuristic.into_iter().map(Search::AStar));
    replace_unless_empty(&mut comparison.sizes, flags.size);
    replace_unless_empty(&mut comparison.speeds, flags.ant_speed);
    comparison.cases = flags.cases.unwrap_or(comparison.cases);
    comparison.seed = Seed(flags.seed);
    comparison.max_states = flags.max_states;
    comparison.rules = flags.rules.over(Rules::default());
    let chase = flags
        .scenario
        .map(|path| chase::read(&path, &flags.rules))
        .transpose()?
        .map(|(chase, _)| chase);
    let measurements = match chase {
        Some(chase) if flags.format == TableFormat::Text => {
            let run = || Contest::run(chase, &comparison.searches, flags.max_states);
            return Progress::during(|| "Comparing".into(), run)?.write_maps(window(), out);
        }
        Some(chase) => comparison.run([vec![chase]].into_iter())?,
        None => {
            let mut show_progress = percentage("Comparing");
            let cases = (0_u64..).zip(comparison.draw_cases()?).map(|(done, case)| {
                show_progress(done as f64 / comparison.cases as f64);
                case
            });
            comparison.run(cases)?
        }
    };
    measurements.write(flags.format, flags.timing, window(), out)
}

fn compare_games(flags: CompareFlags, out: &mut dyn Write) -> Result<()> {
    let mut tournament = Tournament::default();
    replace_unless_empty(&mut tournament.players, flags.search);
    tournament.players.extend(flags.heuristic.into_iter().map(Search::AStar).map(Player::Search));
    replace_unless_empty(&mut tournament.sizes, flags.size);
    replace_unless_empty(&mut tournament.speeds, flags.ant_speed);
    let rates = flags.spawn_every.iter().map(|rate| rate.0).collect();
    replace_unless_empty(&mut tournament.spawn_every, rates);
    tournament.games = flags.games.flatten().unwrap_or(tournament.games);
    tournament.ants = flags.ants.unwrap_or(tournament.ants);
    tournament.seed = Seed(flags.seed);
    tournament.max_states = flags.max_states;
    tournament.rules = flags.rules.over(Rules::default());
    let standings = tournament.run(&mut percentage("Playing"))?;
    if standings.hindsight().is_none() {
        warn(
            "some games are too large for the hindsight optimum; a smaller board or fewer ants have one",
        );
    }
    standings.write(flags.format, flags.timing, window(), out)
}

fn replace_unless_empty<T>(default: &mut Vec<T>, given: Vec<T>) {
    if !given.is_empty() {
        *default = given;
    }
}
