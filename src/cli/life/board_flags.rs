//! The flags that say where and by which rule a game is played. Most commands have them.

use anyhow::{Result, ensure};
use clap::Args;

use crate::Size;
use crate::cli::terminal::choice;
use crate::life::{Edges, Reader, Rule, Universe};

#[derive(Args)]
pub(crate) struct BoardFlags {
    /// N or ROWSxCOLS, 1 to 32768 a side
    #[arg(long)]
    pub(crate) size: Option<Size>,
    /// Join opposite edges
    #[arg(long)]
    wrap: bool,
    /// Beyond the edges: nothing (default), the opposite edge, or the nearest cell on the board
    #[arg(long, value_name = "KIND", value_parser = choice(Edges::ALL, Edges::name))]
    edges: Option<Edges>,
    /// Any two-state rule without B0, such as B36/S23, B3/S2-i34q, B2/S34H or Seeds (default B3/S23)
    #[arg(long, value_name = "R")]
    rule: Option<Universe>,
}

impl BoardFlags {
    /// `--wrap` is short for `--edges wrap`.
    pub(crate) fn edges(&self) -> Result<Option<Edges>> {
        let Some(edges) = self.edges else { return Ok(self.wrap.then_some(Edges::Wrap)) };
        ensure!(
            edges == Edges::Wrap || !self.wrap,
            "--wrap disagrees with --edges {edges}; keep one of them"
        );
        Ok(Some(edges))
    }

    /// The rule, for a command that takes none of Golly's bounds with it.
    pub(crate) fn rule_without_bounds(&self) -> Result<Option<Rule>> {
        ensure!(
            self.rule.is_none_or(|universe| universe.bounds.is_none()),
            "--rule has bounds, which are not taken here; leave out the `:` and what follows"
        );
        Ok(self.rule.map(|universe| universe.rule))
    }

    /// A reader that obeys these flags.
    pub(crate) fn reader(&self) -> Result<Reader> {
        let edges = self.edges()?;
        Ok(Reader { size: self.size, edges, universe: self.rule, ..Reader::default() })
    }
}
