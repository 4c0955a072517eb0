//! The check of a student's path, in words or JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::cause::Cause;
use super::judge::{BadStep, Flaw, JudgedPath, Verdict};
use super::{Claim, Report};
use crate::spider::output::boards::COMFORTABLE_SIDE;
use crate::spider::output::gallery::{self, Panel};
use crate::spider::output::scene::Scene;
use crate::spider::output::sentence::shortest_catch;
use crate::spider::output::window::{TerminalWindow, wrap};
use crate::spider::rules::TurnOrder;
use crate::spider::rules::moves::Move;
use crate::spider::rules::square::Square;
use crate::spider::study::heat::Heat;
use crate::support::json;
use crate::support::text::counted;

/// A longer path is cut short in the text. JSON has all of it.
const MOST_MOVES_LISTED: usize = 30;

#[derive(Serialize)]
struct JsonReport {
    verdict: Verdict,
    length: Option<usize>,
    par: Option<usize>,
    bad_step: Option<usize>,
    cause: Option<&'static str>,
    line: u64,
    path: Option<Vec<[i32; 2]>>,
    shortest: Option<Vec<[i32; 2]>>,
    notes: Vec<String>,
}

impl Report {
    /// Writes a summary, a picture if the answer is wrong, the first bad step and its likely cause.
    /// The verdict comes last, where a terminal keeps it in sight.
    pub fn write_text(&self, window: Option<TerminalWindow>, out: &mut dyn Write) -> Result<()> {
        let mut sentences = Vec::new();
        if let Some(judged) = self.judged() {
            sentences.extend(judged.bad_step.as_ref().map(|step| self.bad_step(step)));
            sentences
                .extend(judged.cause.map(|cause| format!("Likely cause: {}", self.explain(cause))));
            let answer = &judged.answer;
            sentences.push(format!(
                "The path on line {}: {}",
                answer.line,
                self.list(&answer.landings)
            ));
        }
        if let Some(best) = self.best_landings().filter(|_| !self.is_right()) {
            sentences.push(format!("A shortest catch: {}", self.list(&best)));
        }
        sentences.extend(self.notes().into_iter().map(|note| format!("Note: {note}")));
        sentences.push(format!("Verdict: {}", self.verdict()));
        let words: Vec<String> = sentences.iter().flat_map(|line| wrap(line, "", window)).collect();
        let summary = wrap(&self.summary(), "", window);
        let picture = gallery::draw(&self.panels(), window, summary.len() + words.len());
        let lines = [summary, picture, words].concat();
        Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
    }

    /// Writes the same as one JSON object.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let pairs = |landings: &[Square]| landings.iter().map(|square| square.pair()).collect();
        let judged = self.judged();
        let path = judged.map(|judged| &judged.answer.landings[..]);
        let object = JsonReport {
            verdict: self.verdict(),
            length: path.map(<[Square]>::len),
            par: self.best.as_ref().map(Vec::len),
            bad_step: judged.and_then(|judged| Some(judged.bad_step.as_ref()?.number)),
            cause: judged.and_then(|judged| judged.cause).map(Cause::name),
            line: match &self.claim {
                Claim::NoCatch { line } => *line,
                Claim::Path(judged) => judged.answer.line,
            },
            path: path.map(pairs),
            shortest: self.best_landings().as_deref().map(pairs),
            notes: self.notes(),
        };
        json::write_line(&object, out)
    }

    fn judged(&self) -> Option<&JudgedPath> {
        if let Claim::Path(judged) = &self.claim { Some(judged) } else { None }
    }

    fn best_landings(&self) -> Option<Vec<Square>> {
        self.best.as_ref().map(|steps| self.chase.landings(steps))
    }

    fn summary(&self) -> String {
        let par = shortest_catch(self.best.as_ref().map(Vec::len));
        let verdict = self.verdict();
        let landings = match &self.claim {
            Claim::Path(judged) => &judged.answer.landings,
            Claim::NoCatch { line } if verdict == Verdict::Shortest => {
                return format!("{verdict}: line {line} says rightly that no catch exists");
            }
            Claim::NoCatch { line } => {
                return format!("{verdict}: line {line} says that no catch exists, but {par}");
            }
        };
        let moves = counted(landings.len(), "move");
        let end = landings[landings.len() - 1];
        match verdict {
            Verdict::Shortest => {
                format!("{verdict}: a catch at {end} in {moves}, and none is shorter")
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
        match &self.chase.courses[..] {
            [course] => match course.catch_square(turn as u32) {
                Some(square) => format!(" and the ant at {square}"),
                None => " and the ant has left".into(),
            },
            _ => String::new(),
        }
    }

    fn bad_step(&self, BadStep { number, from, to, flaw }: &BadStep) -> String {
        let moves = &self.chase.rules.moves;
        let why = match flaw {
            Flaw::NotAMove => format!("is none of the moves {}", moves.names().join(" ")),
            Flaw::Falls => format!("leaves the {} board", self.chase.size),
            Flaw::AfterTheCatch => {
                "comes after the catch, where the search should have stopped".into()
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

    fn explain(&self, cause: Cause) -> String {
        match cause {
            Cause::OldSquare(0) => "aiming at where the ant was at the start. Aim at where it will be when the spider lands.".into(),
            Cause::OldSquare(turn) => format!("aiming at where the ant was after turn {turn}. Aim at where it will be when the spider lands."),
            Cause::AntLate => "the ant is one step late. The path ends where the ant was a step before.".into(),
            Cause::AntEarly => "the ant is one step early. The path ends where the ant will be a step later.".into(),
            Cause::OtherOrder(order) => {
                let shift = if order == TurnOrder::SpiderFirst { "late" } else { "early" };
                format!("the other turn order, or an ant one step {shift}. With --order {order} this is a shortest catch.")
            }
            Cause::SlowAnt => format!("an ant that goes 1 square a turn. This one goes {}.", self.chase.speed),
            Cause::FlippedRows => "flipped rows. With up and down exchanged this is a catch; here row 0 is at the top, and north is up.".into(),
            Cause::OtherMoves(piece) => format!("other moves. With --moves {piece} this is a catch."),
        }
    }

    /// The start and the squares after it.
    fn list(&self, landings: &[Square]) -> String {
        let squares = [&self.chase.spider].into_iter().chain(landings).take(MOST_MOVES_LISTED + 1);
        let squares: Vec<String> = squares.map(Square::to_string).collect();
        squares.join(" ") + if landings.len() > MOST_MOVES_LISTED { " ..." } else { "" }
    }

    /// How the printout was understood, where that is not plain.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(JudgedPath { answer, .. }) = self.judged() {
            let differences = answer.notation.differences();
            if !differences.is_empty() {
                notes.push(format!("the path was read {}", differences.join(", ")));
            }
            if answer.later_moves > 0 {
                let moves = counted(answer.later_moves, "move");
                notes.push(format!("the log goes on for {moves} after this chase"));
            }
        }
        if !self.all_verdicts.is_empty() {
            let all: Vec<String> = self
                .all_verdicts
                .iter()
                .map(|(line, verdict)| format!("line {line} {verdict}"))
                .collect();
            notes.push(format!("the worst of {} answers counts: {}", all.len(), all.join(", ")));
        }
        notes
    }

    fn panels(&self) -> Vec<Panel> {
        let size = self.chase.size;
        if self.is_right() || size.rows.max(size.cols) > COMFORTABLE_SIDE {
            return Vec::new();
        }
        let own = self.judged().map(|judged| ("your path", judged.answer.landings.clone()));
        let best = self.best_landings().map(|landings| ("a shortest catch", landings));
        let panel = |(title, landings): (&str, Vec<Square>)| Panel {
            title: title.into(),
            scene: Scene::of_path(&self.chase, landings, Heat::default()),
            caption: Vec::new(),
        };
        own.into_iter().chain(best).map(panel).collect()
    }
}
