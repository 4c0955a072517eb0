//! `--require`, which `life check` and `life grade` share.

use anyhow::{Context, Result};
use clap::Args;

use crate::marking::life::Requirement;

#[derive(Args)]
pub(crate) struct RequirementFlags {
    /// Beyond right frames, any of: start, asterisks, statistics, stops, decline, extinction, or
    /// notices for the last two
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(crate) require: Vec<String>,
}

impl RequirementFlags {
    pub(crate) fn requirements(&self) -> Result<Vec<Requirement>> {
        let mut all: Vec<Requirement> = Vec::new();
        for word in &self.require {
            let is_both = word.trim().eq_ignore_ascii_case("notices");
            for name in if is_both { vec!["decline", "extinction"] } else { vec![word.as_str()] } {
                let requirement: Requirement = name.parse().context("--require")?;
                // A later one may bring other words.
                all.retain(|earlier| earlier.feature != requirement.feature);
                all.push(requirement);
            }
        }
        Ok(all)
    }
}
