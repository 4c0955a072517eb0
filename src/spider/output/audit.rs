//! An audit in words or JSON.

use std::io::Write;

use anyhow::Result;

use crate::spider::study::audit::{Audit, Fault, Loss, State, Subject};
use crate::spider::{Rules, Search};
use crate::support::text::{counted, json_string, or_null};

impl Audit {
    /// Writes the findings as comments above a scenario, in which A* with the heuristic loses a
    /// move if it ever does.
    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        for finding in self.findings() {
            writeln!(out, "# {finding}")?;
        }
        let Subject { heuristic, size, speed, rules } = &self.subject;
        writeln!(out, "size {size}\nspeed {speed}")?;
        let fault = self.counterexample.or(self.steepest);
        if let Some(State { spider, ant, .. }) =
            self.loss.map(|loss| loss.start).or(fault.map(|fault| fault.state))
        {
            writeln!(out, "spider {} {}", spider.row, spider.col)?;
            writeln!(out, "ant {} {} {}", ant.square.row, ant.square.col, ant.heading)?;
        }
        if *rules != Rules::default() {
            writeln!(out, "moves {}\norder {}", rules.moves, rules.order)?;
        }
        Ok(writeln!(out, "search {}", Search::AStar(heuristic.clone()))?)
    }

    fn findings(&self) -> Vec<String> {
        let Subject { heuristic, size, speed, rules } = &self.subject;
        let game = format!("{size} at ant speed {speed}{}", rules.differences());
        let mut lines = vec![format!("Audit of {heuristic} on {game}: {} states", self.states)];
        lines.push(match self.overestimates {
            0 => "Admissible: no estimate is above the true cost".into(),
            count => format!("Not admissible: it overestimates in {}", counted(count, "state")),
        });
        lines.push(match self.inconsistencies {
            0 => "Consistent: no estimate falls by more than 1 in a move".into(),
            count => format!(
                "Not consistent: it can fall by more than 1 in a move from {}",
                counted(count, "state")
            ),
        });
        if let Some(closeness) = self.closeness() {
            lines.push(format!(
                "On average the estimate is {:.1}% of the true cost",
                closeness * 100.0
            ));
        }
        if let Some(Fault { state, bound }) = self.counterexample {
            let moves = counted(bound, "move");
            lines.push(format!(
                "The largest overestimate: {:.3} where the catch takes {moves}",
                state.estimate
            ));
        } else if let Some(Fault { state, bound }) = self.steepest {
            lines.push(format!(
                "The steepest fall: from {:.3} to {:.3} in one move",
                state.estimate,
                bound - 1.0
            ));
        }
        if let Some(Fault { state: State { spider, ant, .. }, .. }) =
            self.counterexample.or(self.steepest)
        {
            lines.push(format!(
                "There the spider is at {spider}, and the ant at {} heading {}",
                ant.square, ant.heading
            ));
        }
        lines.push(match self.loss {
            Some(Loss { length, cost, .. }) => {
                format!("In the chase below, A* with it takes {length} moves where the shortest takes {cost}")
            }
            None => "There is no chase on this board in which A* with it loses a move".into(),
        });
        lines
    }

    /// Writes the findings as one JSON object.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let counterexample = self.counterexample.map(|Fault { state, bound }| {
            let estimate = serde_json::Value::from(state.estimate);
            format!(r#"{{{},"estimate":{estimate},"cost":{bound}}}"#, state_keys(state))
        });
        let loss = self.loss.map(|Loss { start, length, cost }| {
            format!(r#"{{{},"length":{length},"cost":{cost}}}"#, state_keys(start))
        });
        Ok(writeln!(
            out,
            r#"{{"admissible":{},"consistent":{},"states":{},"overestimates":{},"inconsistencies":{},"counterexample":{},"mean_ratio":{},"heuristic":{},"loss":{}}}"#,
            self.is_admissible(),
            self.is_consistent(),
            self.states,
            self.overestimates,
            self.inconsistencies,
            or_null(counterexample),
            serde_json::Value::from(self.closeness()),
            json_string(&self.subject.heuristic),
            or_null(loss)
        )?)
    }
}

/// The JSON keys that say where the spider and the ant are.
fn state_keys(State { spider, ant, .. }: State) -> String {
    format!(
        r#""spider":[{},{}],"ant":[{},{}],"heading":"{}""#,
        spider.row, spider.col, ant.square.row, ant.square.col, ant.heading
    )
}
