//! An audit in words or JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::spider::rules::Rules;
use crate::spider::rules::ant::Heading;
use crate::spider::search::Search;
use crate::spider::study::audit::{Audit, Detour, Situation, Subject, Violation};
use crate::support::json;
use crate::support::text::counted;

impl Audit {
    /// Writes the findings as comments above a scenario, in which A* with the heuristic loses a
    /// move if it ever does. The verdict comes last, where a terminal keeps it in sight.
    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        for finding in self.findings() {
            writeln!(out, "# {finding}")?;
        }
        let Subject { heuristic, size, speed, rules } = &self.subject;
        writeln!(out, "size {size}\nspeed {speed}")?;
        let violation = self.counterexample.or(self.steepest);
        if let Some(Situation { spider, ant, .. }) =
            self.loss.map(|loss| loss.start).or(violation.map(|violation| violation.state))
        {
            writeln!(out, "spider {} {}", spider.row, spider.col)?;
            writeln!(out, "ant {} {} {}", ant.square.row, ant.square.col, ant.heading)?;
        }
        if *rules != Rules::default() {
            writeln!(out, "moves {}\norder {}", rules.moves, rules.order)?;
        }
        writeln!(out, "search {}", Search::AStar(heuristic.clone()))?;
        Ok(writeln!(out, "# Verdict: {}", self.verdict())?)
    }

    fn verdict(&self) -> &'static str {
        match (self.is_admissible(), self.is_consistent()) {
            (true, true) => "admissible and consistent",
            (true, false) => "admissible, but not consistent",
            (false, true) => "consistent, but not admissible",
            (false, false) => "neither admissible nor consistent",
        }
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
        if let Some(Violation { state, bound }) = self.counterexample {
            let moves = counted(bound, "move");
            lines.push(format!(
                "The largest overestimate: {:.3} where the catch takes {moves}",
                state.estimate
            ));
        } else if let Some(Violation { state, bound }) = self.steepest {
            lines.push(format!(
                "The steepest fall: from {:.3} to {:.3} in one move",
                state.estimate,
                bound - 1.0
            ));
        }
        if let Some(Violation { state: Situation { spider, ant, .. }, .. }) =
            self.counterexample.or(self.steepest)
        {
            lines.push(format!(
                "There the spider is at {spider}, and the ant at {} heading {}",
                ant.square, ant.heading
            ));
        }
        lines.push(match self.loss {
            Some(Detour { length, cost, .. }) => {
                format!("In the chase below, A* with it takes {length} moves where the shortest takes {cost}")
            }
            None => "There is no chase on this board in which A* with it loses a move".into(),
        });
        lines
    }

    /// Writes the findings as one JSON object.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let counterexample =
            self.counterexample.map(|Violation { state, bound }| JsonCounterexample {
                start: JsonStart::of(state),
                estimate: state.estimate,
                cost: bound as u64,
            });
        let loss = self.loss.map(|Detour { start, length, cost }| JsonLoss {
            start: JsonStart::of(start),
            length,
            cost,
        });
        let object = JsonAudit {
            admissible: self.is_admissible(),
            consistent: self.is_consistent(),
            states: self.states,
            overestimates: self.overestimates,
            inconsistencies: self.inconsistencies,
            counterexample,
            mean_ratio: self.closeness(),
            heuristic: self.subject.heuristic.to_string(),
            loss,
        };
        json::write_line(&object, out)
    }
}

#[derive(Serialize)]
struct JsonAudit {
    admissible: bool,
    consistent: bool,
    states: u64,
    overestimates: u64,
    inconsistencies: u64,
    counterexample: Option<JsonCounterexample>,
    mean_ratio: Option<f64>,
    heuristic: String,
    loss: Option<JsonLoss>,
}

#[derive(Serialize)]
struct JsonCounterexample {
    #[serde(flatten)]
    start: JsonStart,
    estimate: f64,
    cost: u64,
}

#[derive(Serialize)]
struct JsonLoss {
    #[serde(flatten)]
    start: JsonStart,
    length: usize,
    cost: usize,
}

/// Where the spider and the ant are.
#[derive(Serialize)]
struct JsonStart {
    spider: [i32; 2],
    ant: [i32; 2],
    heading: Heading,
}

impl JsonStart {
    fn of(Situation { spider, ant, .. }: Situation) -> JsonStart {
        JsonStart { spider: spider.pair(), ant: ant.square.pair(), heading: ant.heading }
    }
}
