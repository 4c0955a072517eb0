//! Writes a census, as tables or as JSON.

use std::io::Write;

use anyhow::Result;

use crate::life::engine::cells::Cells;
use crate::life::formats::write::rle;
use crate::life::game::Frame;
use crate::life::objects::Object;
use crate::life::objects::census::{Census, Finding, Soup};
use crate::life::objects::listing::{self, json_map, write_table};
use crate::life::rules::Rule;
use crate::support::text::{counted, grouped, json_string, printable, quote};

impl Census {
    /// The objects with their shares and samples, the soups that did not settle, and the longest-lived.
    pub fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let survey = &self.survey;
        let objects = self.objects();
        let seed = |soup: u64| printable(&survey.seed(soup));
        let soups = counted(grouped(survey.soups), "soup");
        let total = objects.total();
        let prefix = quote(&survey.prefix);
        let left = counted(grouped(total), "object");
        writeln!(out, "{soups} with the prefix {prefix} left {left} under {}.", survey.rule)?;
        if total > 0 {
            let mut rows =
                vec![["count", "share", "name", "sample", "apgcode"].map(String::from).to_vec()];
            for (object, count) in objects.ranked() {
                let name = object.name().unwrap_or("-");
                let sample = seed(self.first_soup(object));
                rows.push(vec![
                    grouped(count),
                    share(count, total),
                    name.into(),
                    sample,
                    object.apgcode().into(),
                ]);
            }
            write_table(&rows, 2, out)?;
        }
        for (finding, fate) in [
            (Finding::Growth, "kept growing"),
            (Finding::Unknown, "did not settle within the limits"),
        ] {
            if let Some(seen) = self.findings.get(&finding) {
                let soups = counted(grouped(seen.count), "soup");
                writeln!(
                    out,
                    "Not counted: {soups} that {fate}, such as {}.",
                    seed(seen.first_soup)
                )?;
            }
        }
        if !self.longest.is_empty() {
            writeln!(out, "The longest-lived soups:")?;
            let mut rows = vec![["rounds", "soup"].map(String::from).to_vec()];
            rows.extend(
                self.longest.iter().map(|record| vec![grouped(record.rounds), seed(record.soup)]),
            );
            write_table(&rows, 1, out)?;
        }
        let rule = if survey.rule == Rule::CONWAY {
            String::new()
        } else {
            format!(" --rule {}", survey.rule)
        };
        Ok(writeln!(out, "To look at a soup: life identify{rule} --soup NAME")?)
    }

    /// One object on one line.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let survey = &self.survey;
        let objects = self.objects();
        let mut samples = Vec::new();
        for (object, _) in objects.ranked() {
            samples.push((object.apgcode(), self.sample(self.first_soup(object))?));
        }
        let mut unsettled = 0;
        for (finding, kind) in [(Finding::Growth, "grows"), (Finding::Unknown, "unknown")] {
            if let Some(seen) = self.findings.get(&finding) {
                unsettled += seen.count;
                samples.push((kind, self.sample(seen.first_soup)?));
            }
        }
        let longest = self.longest.iter().map(|record| {
            json_map([
                ("soup", json_string(survey.seed(record.soup))),
                ("lifespan", record.rounds.to_string()),
            ])
        });
        let line = json_map([
            ("soups", survey.soups.to_string()),
            ("prefix", json_string(&survey.prefix)),
            ("rule", json_string(survey.rule)),
            ("objects", listing::json(&objects)),
            ("unsettled", unsettled.to_string()),
            (
                "growing",
                self.findings.get(&Finding::Growth).map_or(0, |seen| seen.count).to_string(),
            ),
            ("longest", format!("[{}]", longest.collect::<Vec<String>>().join(","))),
            ("samples", json_map(samples)),
        ]);
        Ok(writeln!(out, "{line}")?)
    }

    fn first_soup(&self, object: &Object) -> u64 {
        self.findings[&Finding::Object(object.clone())].first_soup
    }

    /// A soup in JSON: its name, and its cells as an RLE file.
    fn sample(&self, soup: u64) -> Result<String> {
        let rle = self.survey.soup(soup).rle(self.survey.rule)?;
        Ok(json_map([("soup", json_string(self.survey.seed(soup))), ("rle", json_string(rle))]))
    }
}

impl Soup {
    /// The soup as an RLE file.
    pub fn rle(self, rule: Rule) -> Result<String> {
        let world = self.world(rule)?;
        let cells = &world.cells;
        let surface = world.surface;
        let frame = Frame {
            round: 0,
            population: cells.population()?,
            turnover: None,
            cells,
            surface,
            rule,
        };
        let mut file = Vec::new();
        rle::write(&frame, cells, &mut file)?;
        Ok(String::from_utf8(file)?)
    }
}

/// In percent, with three digits that count: "30.9%", "0.00412%".
fn share(count: u64, total: u64) -> String {
    let percent = 100.0 * count as f64 / total as f64;
    let decimals = (2.0 - percent.log10().floor()) as usize;
    format!("{percent:.decimals$}%")
}
