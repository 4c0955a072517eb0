//! The results of a tournament: two tables and a conclusion for people, or one table for programs.

use std::io::Write;

use anyhow::Result;

use super::comparison::{Column, board, hundredths, table};
use super::conclusion;
use super::window::{TerminalWindow, wrap};
use crate::spider::study::sample::Sample;
use crate::spider::study::tournament::{Conditions, Duel, Scoreboard, Solo, Standings};
use crate::support::table::{TableFormat, Value};
use crate::support::text::counted;

type Row = Vec<Column>;

impl Standings {
    /// Writes the results. `timing` adds the mean time of a move, which varies from run to run.
    pub(crate) fn write(
        &self,
        format: TableFormat,
        timing: bool,
        window: Option<TerminalWindow>,
        out: &mut dyn Write,
    ) -> Result<()> {
        if format.is_data() {
            return table(self.data_rows(timing)).write(format, out);
        }
        let games = format!("{} of {}", counted(self.games, "game"), counted(self.ants, "ant"));
        let interval = if self.games > 1 { ", with its 95% interval" } else { "" };
        let mut tables = vec![(
            format!("Alone: the percentage of ants eaten in {games}{interval}"),
            self.rows(|scoreboard| vec![shares(scoreboard)]),
        )];
        if !self.overall.duels.is_empty() {
            tables.push((
                format!("As rivals: the wins in {games}, and the percentage eaten by each"),
                self.rows(|scoreboard| scoreboard.duels.iter().map(wins).collect()),
            ));
        }
        if timing {
            let title = "Alone: the mean time of a move, in microseconds".into();
            tables.push((title, self.rows(|scoreboard| vec![times(scoreboard)])));
        }
        for (nth, (title, rows)) in tables.into_iter().enumerate() {
            let gap = if nth == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{}\n", wrap(&title, "", window).join("\n"))?;
            table(rows).write(format, out)?;
        }
        if format == TableFormat::Text {
            writeln!(out, "\n{}", conclusion::of_games(&self.overall, window).join("\n"))?;
        }
        Ok(())
    }

    /// The rows of each size, speed and rate, and then those of all together if there are several.
    fn rows(&self, of_scoreboard: impl Fn(&Scoreboard) -> Vec<Row>) -> Vec<Row> {
        let scoreboards =
            self.scoreboards.iter().map(|(conditions, scoreboard)| (Some(conditions), scoreboard));
        let overall = (self.scoreboards.len() > 1).then_some((None, &self.overall));
        let mut rows = Vec::new();
        for (conditions, scoreboard) in scoreboards.chain(overall) {
            for rest in of_scoreboard(scoreboard) {
                rows.push(label(conditions).into_iter().chain(rest).collect());
            }
        }
        rows
    }

    /// A row for each player alone and each side of each pair of rivals, under all conditions.
    fn data_rows(&self, timing: bool) -> Vec<Row> {
        let mut rows = Vec::new();
        for (conditions, scoreboard) in &self.scoreboards {
            let solos = scoreboard.solos.iter().map(|solo| Showing::alone(solo, scoreboard));
            let duels = scoreboard.duels.iter().flat_map(Showing::sides);
            rows.extend(
                solos.chain(duels).map(|showing| self.data_row(conditions, showing, timing)),
            );
        }
        rows
    }

    fn data_row(&self, conditions: &Conditions, showing: Showing, timing: bool) -> Row {
        let interval = showing.eaten.interval();
        let count = |games: Option<usize>| games.map_or(Value::Missing, Value::number);
        let mut row = named([
            ("size", board(conditions.size)),
            ("speed", Value::number(conditions.speed)),
            ("spawn_every", conditions.spawn_every.map_or(Value::Missing, Value::number)),
            ("player", Value::Text(showing.player)),
            ("rival", showing.rival.map_or(Value::Missing, Value::Text)),
            ("games", Value::number(self.games)),
            ("ants", Value::number(self.ants)),
            ("eaten", hundredths(Some(showing.eaten.mean()))),
            ("eaten_low", hundredths(interval.map(|(low, _)| low))),
            ("eaten_high", hundredths(interval.map(|(_, high)| high.min(100.0)))),
            ("hindsight", hundredths(showing.hindsight)),
            ("won", count(showing.games.map(|games| games.won))),
            ("drawn", count(showing.games.map(|games| games.drawn))),
            ("lost", count(showing.games.map(|games| games.lost))),
            ("by_lot", hundredths(showing.by_lot)),
        ]);
        if timing {
            row.push(("mean_microseconds".into(), hundredths(showing.microseconds)));
        }
        row
    }
}

/// How one player did, alone or against a rival.
struct Showing {
    player: String,
    rival: Option<String>,
    eaten: Sample,
    hindsight: Option<f64>,
    games: Option<GameCounts>,
    by_lot: Option<f64>,
    microseconds: Option<f64>,
}

/// How a player's games against a rival ended.
#[derive(Clone, Copy)]
struct GameCounts {
    won: usize,
    drawn: usize,
    lost: usize,
}

impl Showing {
    fn alone(solo: &Solo, scoreboard: &Scoreboard) -> Showing {
        Showing {
            player: solo.player.to_string(),
            rival: None,
            eaten: solo.eaten,
            hindsight: scoreboard.hindsight,
            games: None,
            by_lot: None,
            microseconds: Some(microseconds(solo)),
        }
    }

    /// A duel as the player sees it, and as the rival does.
    fn sides(duel: &Duel) -> [Showing; 2] {
        let players = [&duel.player, &duel.rival];
        let wins = [duel.won, duel.lost];
        [(0, 1), (1, 0)].map(|(own, other)| Showing {
            player: players[own].to_string(),
            rival: Some(players[other].to_string()),
            eaten: duel.eaten[own],
            hindsight: None,
            games: Some(GameCounts { won: wins[own], drawn: duel.drawn, lost: wins[other] }),
            by_lot: duel.by_lot,
            microseconds: None,
        })
    }
}

fn named<const N: usize>(columns: [(&str, Value); N]) -> Row {
    columns.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// The first columns of a row. Without conditions it is the row of all.
fn label(conditions: Option<&Conditions>) -> Row {
    let [size, speed, every] = match conditions {
        Some(conditions) => [
            board(conditions.size),
            Value::number(conditions.speed),
            conditions.spawn_every.map_or(Value::text("none"), Value::number),
        ],
        None => ["all", "", ""].map(Value::text),
    };
    named([("size", size), ("speed", speed), ("every", every)])
}

fn shares(scoreboard: &Scoreboard) -> Row {
    let share = |solo: &Solo| {
        let margin = solo.eaten.margin().map_or(String::new(), |margin| format!(" ±{margin:.1}"));
        (solo.player.to_string(), Value::Text(format!("{:.1}{margin}", solo.eaten.mean())))
    };
    scoreboard
        .solos
        .iter()
        .map(share)
        .chain(named([("hindsight", tenths(scoreboard.hindsight))]))
        .collect()
}

fn wins(duel: &Duel) -> Row {
    named([
        ("player", Value::text(&duel.player)),
        ("rival", Value::text(&duel.rival)),
        ("won", Value::number(duel.won)),
        ("drawn", Value::number(duel.drawn)),
        ("lost", Value::number(duel.lost)),
        ("eaten", Value::Text(format!("{:.1}:{:.1}", duel.eaten[0].mean(), duel.eaten[1].mean()))),
        ("by lot", duel.by_lot.map_or(Value::Missing, |share| Value::Text(format!("{share:.0}%")))),
    ])
}

fn times(scoreboard: &Scoreboard) -> Row {
    let time = |solo: &Solo| (solo.player.to_string(), tenths(Some(microseconds(solo))));
    scoreboard.solos.iter().map(time).collect()
}

fn microseconds(solo: &Solo) -> f64 {
    solo.time_a_move.as_secs_f64() * 1e6
}

fn tenths(number: Option<f64>) -> Value {
    number.map_or(Value::Missing, |number| Value::Number(format!("{number:.1}")))
}
