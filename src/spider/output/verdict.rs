//! An audit in words or JSON.

use std::io::Write;

use anyhow::Result;

use crate::spider::audit::{Audit, Fault};
use crate::text::{counted, json_string, or_null};

impl Audit {
    /// Writes the findings as comments above the counterexample, so that the whole is a scenario.
    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let Audit { heuristic, size, speed, states, .. } = self;
        writeln!(out, "# Audit of {heuristic} on {size} at ant speed {speed}: {states} states")?;
        match self.overestimates {
            0 => writeln!(out, "# Admissible: no estimate is above the true cost")?,
            count => {
                writeln!(out, "# Not admissible: it overestimates in {}", counted(count, "state"))?
            }
        }
        match self.inconsistencies {
            0 => writeln!(out, "# Consistent: no estimate falls by more than 1 in a move")?,
            count => writeln!(
                out,
                "# Not consistent: it can fall by more than 1 in a move from {}",
                counted(count, "state")
            )?,
        }
        if let Some(closeness) = self.closeness() {
            writeln!(
                out,
                "# On average the estimate is {:.1}% of the true cost",
                closeness * 100.0
            )?;
        }
        let fault = match (self.counterexample, self.steepest) {
            (Some(fault @ Fault { estimate, bound, .. }), _) => {
                let moves = counted(bound, "move");
                writeln!(
                    out,
                    "# The largest overestimate: {estimate:.3} where the catch takes {moves}"
                )?;
                fault
            }
            (None, Some(fault @ Fault { estimate, bound, .. })) => {
                writeln!(
                    out,
                    "# The steepest fall: from {estimate:.3} to {:.3} in one move",
                    bound - 1.0
                )?;
                fault
            }
            (None, None) => return Ok(()),
        };
        let (spider, ant) = (fault.spider, fault.ant);
        writeln!(out, "size {size}\nspeed {speed}\nspider {} {}", spider.row, spider.col)?;
        Ok(writeln!(out, "ant {} {} {}", ant.square.row, ant.square.col, ant.heading)?)
    }

    /// Writes the findings as one JSON object.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let counterexample = self.counterexample.map(|Fault { spider, ant, estimate, bound }| {
            format!(
                r#"{{"spider":[{},{}],"ant":[{},{}],"heading":"{}","estimate":{},"cost":{bound}}}"#,
                spider.row,
                spider.col,
                ant.square.row,
                ant.square.col,
                ant.heading,
                serde_json::Value::from(estimate)
            )
        });
        Ok(writeln!(
            out,
            r#"{{"admissible":{},"consistent":{},"states":{},"overestimates":{},"inconsistencies":{},"counterexample":{},"mean_ratio":{},"heuristic":{}}}"#,
            self.is_admissible(),
            self.is_consistent(),
            self.states,
            self.overestimates,
            self.inconsistencies,
            or_null(counterexample),
            serde_json::Value::from(self.closeness()),
            json_string(&self.heuristic)
        )?)
    }
}
