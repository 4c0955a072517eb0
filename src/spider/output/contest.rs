//! One chase as each search explored it.

use std::io::Write;

use anyhow::Result;

use super::conclusion;
use super::gallery::{self, Panel};
use super::scene::Scene;
use super::sentence::shortest_catch;
use super::window::{TerminalWindow, wrap};
use crate::spider::study::contest::{Contest, Contestant};
use crate::support::text::counted;

impl Contest {
    /// Writes a map for each search, side by side, with its counts below, and the conclusion.
    pub(crate) fn write_maps(
        &self,
        window: Option<TerminalWindow>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let chase = &self.chase;
        let par = shortest_catch(self.par);
        let title = format!(
            "{}, ant speed {}{}: {par}",
            chase.size,
            chase.speed,
            chase.rules.differences()
        );
        let panels: Vec<Panel> =
            self.contestants.iter().map(|contestant| self.panel(contestant)).collect();
        let title = wrap(&title, "", window);
        let conclusion = conclusion::of_one_chase(&self.totals(), window);
        let maps = gallery::draw(&panels, window, title.len() + conclusion.len());
        for line in [title, maps, conclusion].concat() {
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    fn panel(&self, contestant: &Contestant) -> Panel {
        let steps = contestant.outcome.path.as_deref();
        let result = match steps.map(<[_]>::len).zip(self.par) {
            Some((length, par)) if length > par => {
                format!("{} (+{})", counted(length, "move"), length - par)
            }
            Some((length, _)) => counted(length, "move"),
            None => "no catch".into(),
        };
        let landings = self.chase.landings(steps.unwrap_or_default());
        Panel {
            title: contestant.search.to_string(),
            scene: Scene::of_path(&self.chase, landings, contestant.heat.clone()),
            caption: vec![
                result,
                format!("{} expanded", contestant.outcome.expanded),
                format!("frontier {}", contestant.outcome.frontier),
            ],
        }
    }
}
