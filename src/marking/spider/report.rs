//! The check of a student's path, in words or JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::algorithm::Algorithm;
use super::bugs::Bug;
use super::judge::{BadStep, Flaw, Judged, Referee, Verdict};
use crate::spider::output::boards::COMFORTABLE_SIDE;
use crate::spider::output::gallery::{self, Panel};
use crate::spider::output::scene::Scene;
use crate::spider::output::sentence::shortest_catch;
use crate::spider::output::window::{TerminalWindow, wrap};
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::study::heat::Heat;
use crate::support::json;
use crate::support::text::{counted, listed};

/// A longer path is cut short in the text. JSON has all of it.
const MOST_MOVES_LISTED: usize = 30;
const MOST_VERDICTS_LISTED: usize = 20;

/// What a [`Check`](super::Check) of one printout found.
pub struct Report {
    pub(super) referee: Referee,
    /// The worst answer.
    pub(super) judged: Judged,
    pub(super) bad_step: Option<BadStep>,
    /// The bugs that give this answer, the likeliest first.
    pub(super) causes: Vec<Bug>,
    /// The line and the verdict of every answer.
    pub(super) all_verdicts: Vec<(u64, Verdict)>,
}

#[derive(Serialize)]
struct JsonReport {
    verdict: Verdict,
    search: Option<Algorithm>,
    length: Option<usize>,
    par: Option<usize>,
    bad_step: Option<usize>,
    cause: Option<&'static str>,
    causes: Vec<&'static str>,
    line: u64,
    notation: Option<String>,
    path: Option<Vec<[i32; 2]>>,
    shortest: Option<Vec<[i32; 2]>>,
    notes: Vec<String>,
}

impl Report {
    /// Whether every answer gives what its search owes.
    pub fn is_right(&self) -> bool {
        self.judged.verdict.is_right()
    }

    /// Writes a summary, a picture if the answer is wrong, the first bad step and its likely cause.
    /// The verdict comes last, where a terminal keeps it in sight.
    pub fn write_text(&self, window: Option<TerminalWindow>, out: &mut dyn Write) -> Result<()> {
        let mut sentences = Vec::new();
        sentences.extend(self.bad_step.as_ref().map(|step| self.bad_step(step)));
        sentences.extend(self.causes.first().map(|bug| format!("Likely cause: {}", bug.explain())));
        if let Some(landings) = self.judged.landings() {
            sentences.push(format!(
                "The path on line {}: {}",
                self.judged.line,
                self.list(landings)
            ));
        }
        if let Some(best) = self.best_landings().filter(|_| !self.is_right()) {
            sentences.push(format!("A shortest catch: {}", self.list(&best)));
        }
        sentences.extend(self.notes().into_iter().map(|note| format!("Note: {note}")));
        sentences.push(format!("Verdict: {}", self.judged.verdict));
        let words: Vec<String> = sentences.iter().flat_map(|line| wrap(line, "", window)).collect();
        let summary = wrap(&self.summary(), "", window);
        let picture = gallery::draw(&self.panels(), window, summary.len() + words.len());
        let lines = [summary, picture, words].concat();
        Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
    }

    /// Writes the same as one JSON object.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let pairs = |landings: &[Square]| landings.iter().map(|square| square.pair()).collect();
        let path = self.judged.landings();
        let object = JsonReport {
            verdict: self.judged.verdict,
            search: self.judged.search,
            length: path.map(<[Square]>::len),
            par: self.referee.par(),
            bad_step: self.bad_step.as_ref().map(|step| step.number),
            cause: self.causes.first().map(Bug::name),
            causes: self.causes.iter().map(Bug::name).collect(),
            line: self.judged.line,
            notation: self.judged.path.as_ref().map(|path| path.notation.to_string()),
            path: path.map(pairs),
            shortest: self.best_landings().as_deref().map(pairs),
            notes: self.notes(),
        };
        json::write_line(&object, out)
    }

    fn best_landings(&self) -> Option<Vec<Square>> {
        self.referee.best.as_ref().map(|steps| self.referee.chase.landings(steps))
    }

    pub(super) fn summary(&self) -> String {
        let par = shortest_catch(self.referee.par());
        let Judged { verdict, line, .. } = self.judged;
        let Some(landings) = self.judged.landings() else {
            return if verdict.is_right() {
                format!("{verdict}: line {line} says rightly that no catch exists")
            } else {
                format!("{verdict}: line {line} says that no catch exists, but {par}")
            };
        };
        let moves = counted(landings.len(), "move");
        let end = landings[landings.len() - 1];
        match verdict {
            Verdict::Shortest => {
                format!("{verdict}: a catch at {end} in {moves}, and none is shorter")
            }
            Verdict::Catches => {
                format!(
                    "{verdict}: a catch at {end} in {moves}, which is all that its search owes; {par}"
                )
            }
            Verdict::Longer => format!("{verdict}: the path has {moves}, but {par}"),
            Verdict::Misses => format!(
                "{verdict}: after {moves} the spider is at {end}{}; {par}",
                self.whereabouts(landings.len())
            ),
            Verdict::Illegal => format!("{verdict}: the path breaks the rules; {par}"),
        }
    }

    /// Where a single ant can be eaten in a turn.
    fn whereabouts(&self, turn: usize) -> String {
        match &self.referee.chase.courses[..] {
            [course] => match course.catch_square(turn as u32) {
                Some(square) => format!(" and the ant at {square}"),
                None => " and the ant has left".into(),
            },
            _ => String::new(),
        }
    }

    fn bad_step(&self, BadStep { number, from, to, flaw }: &BadStep) -> String {
        let moves = &self.referee.chase.rules.moves;
        let why = match flaw {
            Flaw::NotAMove => format!("is none of the moves {}", moves.names().join(" ")),
            Flaw::Falls => format!("leaves the {} board", self.referee.chase.size),
            Flaw::AfterTheCatch => {
                "comes after the catch, where the search should have stopped".into()
            }
            Flaw::LosesTheAnt { better } => {
                format!("loses the ant; {better} to {} keeps a catch", better.landing(*from))
            }
            Flaw::LosesPar { length, better } => {
                let loss = length.map_or("loses the ant".into(), |length| {
                    format!("leaves at best a catch in {}", counted(length, "move"))
                });
                format!("{loss}; {better} to {} keeps the shortest", better.landing(*from))
            }
        };
        let name = Move::by(to.minus(*from)).map_or(String::new(), |step| format!("{step} "));
        format!("First bad step: move {number}, {name}from {from} to {to}, {why}")
    }

    /// The start and the squares after it.
    fn list(&self, landings: &[Square]) -> String {
        let squares =
            [&self.referee.chase.spider].into_iter().chain(landings).take(MOST_MOVES_LISTED + 1);
        let squares: Vec<String> = squares.map(Square::to_string).collect();
        squares.join(" ") + if landings.len() > MOST_MOVES_LISTED { " ..." } else { "" }
    }

    /// How the printout was understood, where that is not plain.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(path) = &self.judged.path {
            let mut differences = path.notation.differences();
            differences.extend(path.has_count.then_some("after a count of the moves"));
            if !differences.is_empty() {
                notes.push(format!("the path was read {}", differences.join(", ")));
            }
            if path.later_moves > 0 {
                let moves = counted(path.later_moves, "move");
                notes.push(format!("the log goes on for {moves} after this chase"));
            }
        }
        if self.judged.verdict == Verdict::Longer && self.judged.search.is_none() {
            notes.push("DFS owes only a catch; if that is your search, give --search dfs".into());
        }
        if let [_, others @ ..] = &self.causes[..]
            && !others.is_empty()
        {
            let others = listed(others.iter().map(Bug::name), "or");
            notes.push(format!("{others} would give this answer too"));
        }
        if self.all_verdicts.len() > 1 {
            let all: Vec<String> = self
                .all_verdicts
                .iter()
                .take(MOST_VERDICTS_LISTED)
                .map(|(line, verdict)| format!("line {line} {verdict}"))
                .collect();
            let count = self.all_verdicts.len();
            let rest = if count > all.len() { ", ..." } else { "" };
            notes.push(format!("the worst of {count} answers counts: {}{rest}", all.join(", ")));
        }
        notes
    }

    fn panels(&self) -> Vec<Panel> {
        let size = self.referee.chase.size;
        if self.is_right() || size.rows.max(size.cols) > COMFORTABLE_SIDE {
            return Vec::new();
        }
        let own = self.judged.landings().map(|landings| ("your path", landings.to_vec()));
        let best = self.best_landings().map(|landings| ("a shortest catch", landings));
        let panel = |(title, landings): (&str, Vec<Square>)| Panel {
            title: title.into(),
            scene: Scene::of_path(&self.referee.chase, landings, Heat::default()),
            caption: Vec::new(),
        };
        own.into_iter().chain(best).map(panel).collect()
    }
}
