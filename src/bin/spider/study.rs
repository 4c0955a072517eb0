//! `spider compare` and `spider audit`.

use std::io::Write;

use anyhow::{Result, bail};
use life_and_spider::Seed;
use life_and_spider::spider::{Audit, Comparison, Player, Search};

use crate::flags::{AuditFlags, CompareFlags, Format};
use crate::terminal::{self, Progress, Verdict};

fn percentage(activity: &'static str) -> impl FnMut(f64) {
    let mut progress = Progress::new();
    move |share| progress.update(|| format!("{activity}: {:.0}%", share * 100.0))
}

pub(crate) fn compare(flags: CompareFlags) -> Result<Verdict> {
    let mut comparison = Comparison::default();
    let searches = flags.player.into_iter().map(|player| match player {
        Player::Search(search) => Ok(search),
        other => bail!("{other} cannot be compared; use bfs, dfs, astar or greedy"),
    });
    replace_unless_empty(&mut comparison.searches, searches.collect::<Result<_>>()?);
    comparison.searches.extend(flags.heuristic.into_iter().map(Search::AStar));
    replace_unless_empty(&mut comparison.sizes, flags.sizes);
    replace_unless_empty(&mut comparison.speeds, flags.speeds);
    comparison.cases = flags.cases.unwrap_or(comparison.cases);
    comparison.seed = Seed(flags.seed);
    comparison.max_states = flags.max_states;
    let standings = comparison.run(&mut percentage("Comparing"))?;
    let mut out = terminal::output();
    flags.format.write(&standings, flags.timing, &mut out)?;
    out.flush()?;
    Ok(Verdict::Done)
}

fn replace_unless_empty<T>(default: &mut Vec<T>, given: Vec<T>) {
    if !given.is_empty() {
        *default = given;
    }
}

pub(crate) fn audit(flags: &AuditFlags) -> Result<Verdict> {
    let audit =
        Audit::run(&flags.heuristic, flags.size, flags.ant_speed, &mut percentage("Auditing"))?;
    let mut out = terminal::output();
    match flags.format {
        Format::Text => audit.write_text(&mut out)?,
        Format::Json => audit.write_json(&mut out)?,
    }
    out.flush()?;
    Ok(if audit.is_admissible() && audit.is_consistent() { Verdict::Done } else { Verdict::Fault })
}
