//! The one chase of a scenario, for the commands that study or judge it.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::flags::RuleFlags;
use crate::cli::terminal::{Input, warn};
use crate::spider::play::player::Player;
use crate::spider::play::scenario::Scenario;
use crate::spider::rules::chase::Chase;
use crate::support::text::printable;

pub(crate) const SCENARIO_PROMPT: &str = "Type a scenario, then `play`:\n";

/// The first chase of a scenario, under its rules unless the flags give others, and its `search`.
pub(crate) fn read(path: &Path, flags: &RuleFlags) -> Result<(Chase, Option<Player>)> {
    let mut input = Input::open(path)?;
    input.prompt(SCENARIO_PROMPT);
    input.await_start("a scenario", "name its file instead, or pipe one in")?;
    // `spider check` reads two files, so an error must say which.
    let name = if path == Path::new("-") {
        "the scenario".into()
    } else {
        printable(&path.to_string_lossy())
    };
    let scenario = Scenario::read(&mut input.lines, flags.moves.as_ref());
    scenario.and_then(|scenario| Ok((first(&scenario, flags)?, scenario.search))).context(name)
}

fn first(scenario: &Scenario, flags: &RuleFlags) -> Result<Chase> {
    ensure!(
        scenario.listed_spiders() > 0 && scenario.listed_ants() > 0,
        "it must place a spider and an ant, with lines such as `spider 11 8` and `ant 4 4 E`"
    );
    let mut setup = scenario.setup(None)?;
    setup.rules = flags.over(setup.rules);
    let (chase, ants) = setup.first_chase()?;
    if scenario.listed_spiders() > 1 || scenario.listed_ants() > ants as u64 {
        warn("only the scenario's first chase counts: that of spider 1, and the ants of turn 0");
    }
    Ok(chase)
}
