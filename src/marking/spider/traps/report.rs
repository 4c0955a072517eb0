//! A trap as a scenario with its right answer, or as JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::Trap;
use crate::marking::spider::bugs::Bug;
use crate::spider::output::sentence::shortest_catch;
use crate::spider::output::window::{TerminalWindow, wrap};
use crate::spider::play::scenario;
use crate::spider::rules::ant::{Ant, Speed};
use crate::spider::rules::square::Square;
use crate::support::json;

#[derive(Serialize)]
struct JsonTrap {
    trap: usize,
    rows: u32,
    cols: u32,
    spider: Square,
    ant: Ant,
    ant_speed: Speed,
    par: Option<usize>,
    shortest: Option<Vec<[i32; 2]>>,
    causes: Vec<&'static str>,
    scenario: String,
}

impl Trap {
    /// Writes the scenario, with the right answer and the bugs in comments above it.
    pub(crate) fn write_text(&self, number: usize, out: &mut dyn Write) -> Result<()> {
        let chase = &self.referee.chase;
        let mut answer = format!("Trap {number}: {}", shortest_catch(self.referee.par()));
        if let Some(landings) = self.shortest() {
            let squares = [&chase.spider].into_iter().chain(&landings).map(Square::to_string);
            answer += &format!(", as in {}", squares.collect::<Vec<String>>().join(" "));
        }
        let with_moves = |name: &str| {
            let moves =
                self.bugs.iter().filter(|bug| bug.name() == name).filter_map(|bug| match bug {
                    Bug::MissingMove(step) | Bug::ExtraMove(step) => Some(format!(" {step}")),
                    _ => None,
                });
            name.to_string() + &moves.collect::<String>()
        };
        let bugs: Vec<String> = self.causes().into_iter().map(with_moves).collect();
        for comment in [answer, format!("It shows: {}", bugs.join(", "))] {
            let lines = wrap(&comment, "# ", Some(TerminalWindow::PAGE));
            lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        }
        Ok(write!(out, "{}", scenario::text_of(chase))?)
    }

    pub(crate) fn write_json(&self, number: usize, out: &mut dyn Write) -> Result<()> {
        let chase = &self.referee.chase;
        let object = JsonTrap {
            trap: number,
            rows: chase.size.rows,
            cols: chase.size.cols,
            spider: chase.spider,
            ant: chase.ants_after(0)[0],
            ant_speed: chase.speed,
            par: self.referee.par(),
            shortest: self.shortest().map(|it| it.into_iter().map(Square::pair).collect()),
            causes: self.causes(),
            scenario: scenario::text_of(chase),
        };
        json::write_line(&object, out)
    }

    /// The names of its bugs, each once.
    fn causes(&self) -> Vec<&'static str> {
        let mut names: Vec<&'static str> = Vec::new();
        for name in self.bugs.iter().map(Bug::name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn shortest(&self) -> Option<Vec<Square>> {
        self.referee.best.as_ref().map(|steps| self.referee.chase.landings(steps))
    }
}
