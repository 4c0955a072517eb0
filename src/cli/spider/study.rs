//! `spider compare` and `spider audit`.

use std::io::{IsTerminal, Write};

use crate::Seed;
use crate::spider::Tournament;
use crate::spider::study::contest::Contest;
use crate::spider::{Audit, Comparison, Player, Rules, Search, TableFormat};
use anyhow::{Result, bail, ensure};

use crate::cli::spider::flags::{AuditFlags, CompareFlags, Format};
use crate::cli::spider::{chase, window};
use crate::cli::terminal::{self, Exit, Progress, warn};

fn percentage(activity: &'static str) -> impl FnMut(f64) {
    let mut progress = Progress::new();
    move |share| progress.update(|| format!("{activity}: {:.0}%", share * 100.0))
}

pub(crate) fn compare(flags: CompareFlags) -> Result<Exit> {
    if flags.games.is_some() { compare_games(flags) } else { compare_chases(flags) }
}

fn compare_chases(flags: CompareFlags) -> Result<Exit> {
    let mut comparison = Comparison::default();
    if flags.scenario.is_some() {
        comparison.searches = Contest::usual_searches();
    }
    let searches = flags.player.into_iter().map(|player| match player {
        Player::Search(search) => Ok(search),
        Player::Hunter => bail!("hunter plays whole games, not single chases; use compare --games"),
        other => bail!("{other} cannot be compared; use bfs, dfs, ids, astar or greedy"),
    });
    replace_unless_empty(&mut comparison.searches, searches.collect::<Result<_>>()?);
    comparison.searches.extend(flags.heuristic.into_iter().map(Search::AStar));
    replace_unless_empty(&mut comparison.sizes, flags.sizes);
    replace_unless_empty(&mut comparison.speeds, flags.speeds);
    comparison.cases = flags.cases.unwrap_or(comparison.cases);
    comparison.seed = Seed(flags.seed);
    comparison.max_states = flags.max_states;
    comparison.rules = flags.rules.over(Rules::default());
    let chase = flags.scenario.map(|path| chase::read(&path, &flags.rules)).transpose()?;
    let mut out = terminal::output();
    match chase {
        Some(chase) if flags.format == TableFormat::Text => {
            if flags.timing {
                warn("--timing has no effect on the maps; add --format csv");
            }
            let run = || Contest::run(chase, &comparison.searches, flags.max_states);
            let contest = Progress::during(|| "Comparing".into(), run)?;
            contest.write_maps(window::current(), &mut out)?;
        }
        chase => {
            let standings = match chase {
                Some(chase) => comparison.run_on(&chase)?,
                None => comparison.run(&mut percentage("Comparing"))?,
            };
            flags.format.write_in(window::current(), &standings, flags.timing, &mut out)?;
        }
    }
    out.flush()?;
    Ok(Exit::Done)
}

fn compare_games(flags: CompareFlags) -> Result<Exit> {
    let games = flags.games.flatten();
    ensure!(
        games.is_none() || flags.cases.is_none(),
        "--games and --cases both give the number of games; leave out --cases"
    );
    let mut tournament = Tournament::default();
    replace_unless_empty(&mut tournament.players, flags.player);
    tournament.players.extend(flags.heuristic.into_iter().map(Search::AStar).map(Player::Search));
    replace_unless_empty(&mut tournament.sizes, flags.sizes);
    replace_unless_empty(&mut tournament.speeds, flags.speeds);
    let rates = flags.spawn_every.iter().map(|rate| rate.0).collect();
    replace_unless_empty(&mut tournament.spawn_every, rates);
    tournament.games = games.or(flags.cases).unwrap_or(tournament.games);
    tournament.ants = flags.ants.unwrap_or(tournament.ants);
    tournament.seed = Seed(flags.seed);
    tournament.max_states = flags.max_states;
    tournament.rules = flags.rules.over(Rules::default());
    let results = tournament.run(&mut percentage("Playing"))?;
    let mut out = terminal::output();
    results.write(flags.format, flags.timing, window::current(), &mut out)?;
    out.flush()?;
    if results.lacks_hindsight() {
        warn(
            "some games are too large for the hindsight optimum; a smaller board or fewer ants have one",
        );
    }
    Ok(Exit::Done)
}

fn replace_unless_empty<T>(default: &mut Vec<T>, given: Vec<T>) {
    if !given.is_empty() {
        *default = given;
    }
}

pub(crate) fn audit(flags: &AuditFlags) -> Result<Exit> {
    let rules = flags.rules.over(Rules::default());
    let audit = Audit::run(
        &flags.heuristic,
        flags.size,
        flags.ant_speed,
        &rules,
        &mut percentage("Auditing"),
    )?;
    let is_sound = audit.is_admissible() && audit.is_consistent();
    let verdict = terminal::report(is_sound, |out| match flags.format {
        Format::Text => audit.write_text(out),
        Format::Json => audit.write_json(out),
    })?;
    // Piped into `spider`, the comments are never seen.
    let is_unseen = !std::io::stdout().is_terminal() && std::io::stderr().is_terminal();
    if is_unseen && flags.format == Format::Text && !audit.misleads() {
        warn("there is no chase on this board in which A* with this heuristic loses a move");
    }
    Ok(verdict)
}
