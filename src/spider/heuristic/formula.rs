//! Heuristics that users write, such as `manhattan / 3`.

use anyhow::Result;

use super::parser;
use super::term::{NoValue, Position, Term};
use crate::support::error::bail;
use crate::support::text::quote;

#[derive(Debug, PartialEq)]
pub(super) struct Formula {
    text: String,
    root: Term,
}

impl Formula {
    pub(super) fn parse(text: &str) -> Result<Formula> {
        parser::parse(text).map(|(text, root)| Formula { text, root })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The estimate, which is infinite if the state is hopeless.
    pub(super) fn value(&self, position: &Position<'_>) -> Result<f64> {
        match self.root.value(position) {
            Ok(value) => Ok(value),
            Err(NoValue::Hopeless) => Ok(f64::INFINITY),
            Err(NoValue::Fault(cause)) => {
                let Position { chase, spider, ant, .. } = position;
                let gap = ant.square.minus(*spider);
                bail!(
                    Invalid,
                    "the formula {} {cause} where dr = {}, dc = {}, speed = {}, the heading is {} \
                     and the spider is at {spider}; it must give a number in every state",
                    quote(&self.text),
                    gap.rows,
                    gap.cols,
                    chase.speed,
                    ant.heading
                )
            }
        }
    }
}
