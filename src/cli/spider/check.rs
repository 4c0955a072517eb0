//! `spider check`.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::flags::CheckFlags;
use super::{chase, window};
use crate::cli::terminal::{self, Exit, Input, ReportFormat};
use crate::marking::spider::Check;
use crate::spider::play::player::Player;

pub(crate) fn run(flags: &CheckFlags) -> Result<Exit> {
    let standard = Path::new("-");
    let file = flags.file.as_deref().unwrap_or(standard);
    ensure!(
        file != standard || flags.scenario != standard,
        "the scenario and the output cannot both come from standard input; name a file for one"
    );
    let (chase, of_scenario) = chase::read(&flags.scenario, &flags.rules)?;
    let search = match (flags.search.clone(), of_scenario) {
        (Some(Player::Search(search)), _) | (None, Some(Player::Search(search))) => Some(search),
        (Some(other), _) => {
            bail!("--search {other} is no single search; use bfs, dfs, ids, astar or greedy")
        }
        (None, _) => None,
    };
    let mut input = Input::open(file)?;
    input.await_printout()?;
    let report = Check { search, notation: flags.notation }.run(chase, &mut input.lines)?;
    terminal::report(report.is_right(), |out| match flags.format {
        ReportFormat::Text => report.write_text(window(), out),
        ReportFormat::Json => report.write_json(out),
    })
}
