//! Writes what a pattern is, as a few sentences and a table, or as JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::growth_report::GrowthJson;
use crate::life::objects::greatest_common_divisor;
use crate::life::objects::identify::{Fate, Identity, Limit, Periodicity};
use crate::life::objects::inventory::{Inventory, write_indented};
use crate::life::rules::Neighbours;
use crate::life::rules::geometry::{Cell, Surface};
use crate::support::json;
use crate::support::table::{Table, Value};
use crate::support::text::{counted, grouped};

#[derive(Serialize)]
struct IdentityJson<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    kind: &'static str,
    period: Option<u64>,
    shift: Option<[i64; 2]>,
    heat: Option<f64>,
    apgcode: Option<&'a str>,
    name: Option<&'static str>,
    lifespan: Option<u64>,
    population: Option<u64>,
    objects: &'a Inventory,
    strays: u64,
    growth: Option<GrowthJson<'a>>,
}

impl Identity {
    /// A sentence or two, and a table of the objects if there is more to say of them.
    pub(crate) fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let strays = self.remains.strays;
        writeln!(out, "{}", self.sentences().join("\n"))?;
        if let Some(objects) = self.listed_objects() {
            let mut table =
                Table::new(["count", "name", "apgcode"]).left_aligned(&["name", "apgcode"]);
            for (object, count) in objects.ranked() {
                table.push([
                    Value::number(grouped(count)),
                    object.name_value(),
                    Value::text(object.apgcode()),
                ]);
            }
            write_indented(&table, out)?;
        }
        if strays > 0 {
            writeln!(
                out,
                "Not named: {}, in groups that do not repeat alone on the plane.",
                creatures(strays)
            )?;
        }
        Ok(())
    }

    /// One object on one line.
    pub fn write_json(&self, file: &str, out: &mut dyn Write) -> Result<()> {
        self.write_json_at(file, None, out)
    }

    /// The same with the pattern's line, if its file holds several.
    pub(crate) fn write_json_at(
        &self,
        file: &str,
        line: Option<u64>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let repeat = if let Fate::Repeats(repeat) = &self.fate { Some(repeat) } else { None };
        let (kind, period, lifespan) = match &self.fate {
            Fate::Repeats(repeat) if repeat.shift != Cell::ORIGIN => {
                ("spaceship", repeat.period, Some(0))
            }
            Fate::Repeats(Periodicity { period: Some(1), .. }) => ("still-life", Some(1), Some(0)),
            Fate::Repeats(repeat) => ("oscillator", repeat.period, Some(0)),
            Fate::Settles { lifespan, period } => ("settles", *period, Some(*lifespan)),
            Fate::Dies { lifespan } => ("dies", None, Some(*lifespan)),
            Fate::Grows(growth) => ("grows", growth.period(), None),
            Fate::Unknown(_) => ("unknown", None, None),
        };
        let growth = if let Fate::Grows(growth) = &self.fate { Some(growth) } else { None };
        let shift = repeat.map(|repeat| repeat.shift).or_else(|| growth?.shift());
        let identity = IdentityJson {
            file,
            line,
            kind,
            period,
            shift: shift.map(|shift| [shift.row, shift.col]),
            heat: repeat.map(|repeat| hundredths(repeat.heat)),
            apgcode: repeat.and_then(|repeat| repeat.apgcode.as_deref()),
            name: self.name,
            lifespan,
            population: lifespan.map(|_| self.remains.population),
            objects: &self.remains.objects,
            strays: self.remains.strays,
            growth: growth.map(GrowthJson::of),
        };
        json::write_line(&identity, out)
    }

    /// The objects that are left, or those that a growing pattern makes in a period.
    fn listed_objects(&self) -> Option<Inventory> {
        match &self.fate {
            Fate::Grows(growth) => growth.products(),
            _ => self.lists_objects().then(|| self.remains.objects.clone()),
        }
    }

    /// A pattern that is one object from the start has been described in full without a table.
    fn lists_objects(&self) -> bool {
        let has_apgcode = matches!(self.fate, Fate::Repeats(Periodicity { apgcode: Some(_), .. }));
        self.remains.objects.total() > u64::from(has_apgcode)
    }

    fn sentences(&self) -> Vec<String> {
        // "The rabbits settles" would be no English.
        let name = self.name.map(|name| match name.ends_with('s') {
            true => format!("{name} pattern"),
            false => name.to_string(),
        });
        let subject = match (name, self.surface.size()) {
            (Some(name), None) => format!("The {name}"),
            (Some(name), Some(size)) => format!("The {name} on this {size} board"),
            (None, None) => "The pattern".into(),
            (None, Some(size)) => format!("The {size} board"),
        };
        let mut left = creatures(self.remains.population);
        if self.lists_objects() {
            left += &format!(": {}", self.remains.objects.phrase());
        }
        match &self.fate {
            Fate::Repeats(repeat) => {
                let first =
                    format!("{subject} is {}, with {left}.", description(repeat, self.neighbours));
                let second = repeat.apgcode.as_ref().map(|code| format!("Its apgcode is {code}."));
                [first].into_iter().chain(second).collect()
            }
            Fate::Settles { lifespan: 0, .. } => {
                vec![format!(
                    "{subject} is settled from the start, and flies apart. It has {left}."
                )]
            }
            Fate::Settles { lifespan, period } => {
                let first =
                    format!("{subject} settles in round {} with {left}.", grouped(lifespan));
                let second =
                    period.filter(|_| self.surface != Surface::Plane).map(|period| match period {
                        1 => "From then on it does not change.".into(),
                        _ => format!("From then on it repeats every {}.", rounds(period)),
                    });
                [first].into_iter().chain(second).collect()
            }
            Fate::Dies { lifespan: 0 } => vec![format!("{subject} is empty.")],
            Fate::Dies { lifespan } => {
                vec![format!("{subject} dies out in round {}.", grouped(lifespan))]
            }
            Fate::Grows(growth) => growth.sentences(&subject, self.neighbours),
            Fate::Unknown(Limit::Rounds(most)) => vec![
                format!(
                    "{subject} has an unknown fate: it was not seen to settle or to grow steadily in {}.",
                    rounds(*most)
                ),
                "-g allows more rounds.".into(),
            ],
            Fate::Unknown(Limit::Population { most, round }) => vec![
                format!(
                    "{subject} has an unknown fate: it has more than {} in round {}.",
                    creatures((*most).into()),
                    grouped(round)
                ),
                "--max-population allows more creatures.".into(),
            ],
        }
    }
}

/// "a spaceship of period 4 and speed c/4 diagonal".
fn description(repeat: &Periodicity, neighbours: Neighbours) -> String {
    let heat = hundredths(repeat.heat);
    match repeat.period {
        None => format!("periodic, with a period above 2^64 and heat {heat}"),
        Some(period) if repeat.shift != Cell::ORIGIN => {
            format!(
                "a spaceship of period {} and speed {}",
                grouped(period),
                speed(repeat.shift, period, neighbours)
            )
        }
        Some(1) => "a still life".into(),
        Some(period) => format!("an oscillator of period {} and heat {heat}", grouped(period)),
    }
}

/// As a fraction of c, which is one cell a round: "c/4 diagonal", "2c/5 orthogonal", "(2,1)c/6 oblique".
pub(super) fn speed(shift: Cell, period: u64, neighbours: Neighbours) -> String {
    let mut steps = [shift.row.unsigned_abs(), shift.col.unsigned_abs(), u64::MAX];
    // A hexagonal grid has a third axis. The shortest way takes steps along only two of the three.
    let is_hexagonal = neighbours == Neighbours::Hexagonal;
    if is_hexagonal {
        steps[2] = shift.row.abs_diff(shift.col);
    }
    steps.sort_unstable();
    let [short, long, _] = steps;
    let common = greatest_common_divisor(greatest_common_divisor(long, short), period);
    let long = long / common;
    let short = short / common;
    let period = period / common;
    let unless_one = |number: u64, text: String| if number == 1 { String::new() } else { text };
    let times = unless_one(long, long.to_string());
    let over = unless_one(period, format!("/{period}"));
    match short {
        0 => format!("{times}c{over} orthogonal"),
        _ if short == long && is_hexagonal => format!("({long},{short})c{over} diagonal"),
        _ if short == long => format!("{times}c{over} diagonal"),
        _ => format!("({long},{short})c{over} oblique"),
    }
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub(super) fn creatures(count: u64) -> String {
    counted(grouped(count), "creature")
}

pub(super) fn rounds(count: u64) -> String {
    counted(grouped(count), "round")
}
