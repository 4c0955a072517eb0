//! Writes a census, as tables or as JSON.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::life::objects::census::{Category, Census, SoupAge};
use crate::life::objects::inventory::{Inventory, LifeObject, write_indented};
use crate::life::rules::Rule;
use crate::support::json;
use crate::support::table::{Table, Value};
use crate::support::text::{counted, grouped, printable, quote};

#[derive(Serialize)]
struct CensusJson<'a> {
    soups: u64,
    prefix: &'a str,
    rule: String,
    objects: &'a Inventory,
    unsettled: u64,
    growing: u64,
    longest: Vec<LifespanJson>,
    /// For each apgcode, and for `grows` and `unknown`, the first soup that had it.
    samples: json::Object<&'a str, SampleJson>,
}

#[derive(Serialize)]
struct LifespanJson {
    soup: String,
    lifespan: u64,
}

#[derive(Serialize)]
struct SampleJson {
    soup: String,
    rle: String,
}

impl Census {
    /// The objects with their shares and samples, the soups that did not settle, and the longest-lived.
    pub(crate) fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let survey = &self.survey;
        let objects = self.objects();
        let soups = counted(grouped(survey.soups), "soup");
        let total = objects.total();
        let prefix = quote(&survey.prefix);
        let left = counted(grouped(total), "object");
        writeln!(out, "{soups} with the prefix {prefix} left {left} under {}.", survey.rule)?;
        if total > 0 {
            let mut table = Table::new(["count", "share", "name", "sample", "apgcode"])
                .left_aligned(&["name", "sample", "apgcode"]);
            for (object, count) in objects.ranked() {
                table.push([
                    Value::number(grouped(count)),
                    Value::number(share(count, total)),
                    object.name_value(),
                    Value::text(survey.seed(self.first_soup(object))),
                    Value::text(object.apgcode()),
                ]);
            }
            write_indented(&table, out)?;
        }
        for (category, fate) in [
            (Category::Growth, "kept growing"),
            (Category::Unknown, "did not settle within the limits"),
        ] {
            if let Some(seen) = self.sightings.get(&category) {
                let soups = counted(grouped(seen.count), "soup");
                writeln!(
                    out,
                    "Not counted: {soups} that {fate}, such as {}.",
                    printable(&survey.seed(seen.first_soup))
                )?;
            }
        }
        if !self.longest.is_empty() {
            writeln!(out, "The longest-lived soups:")?;
            let mut table = Table::new(["rounds", "soup"]).left_aligned(&["soup"]);
            for &SoupAge { rounds, soup } in &self.longest {
                table.push([Value::number(grouped(rounds)), Value::text(survey.seed(soup))]);
            }
            write_indented(&table, out)?;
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
        for (category, kind) in [(Category::Growth, "grows"), (Category::Unknown, "unknown")] {
            if let Some(seen) = self.sightings.get(&category) {
                unsettled += seen.count;
                samples.push((kind, self.sample(seen.first_soup)?));
            }
        }
        let lifespan = |&SoupAge { rounds, soup }: &SoupAge| LifespanJson {
            soup: survey.seed(soup),
            lifespan: rounds,
        };
        let census = CensusJson {
            soups: survey.soups,
            prefix: &survey.prefix,
            rule: survey.rule.to_string(),
            objects: &objects,
            unsettled,
            growing: self.sightings.get(&Category::Growth).map_or(0, |seen| seen.count),
            longest: self.longest.iter().map(lifespan).collect(),
            samples: json::Object(samples),
        };
        json::write_line(&census, out)
    }

    fn first_soup(&self, object: &LifeObject) -> u64 {
        self.sightings[&Category::Object(object.clone())].first_soup
    }

    fn sample(&self, soup: u64) -> Result<SampleJson> {
        let rle = self.survey.soup(soup).rle(self.survey.rule)?;
        Ok(SampleJson { soup: self.survey.seed(soup), rle })
    }
}

/// In percent, with three digits that count: "30.9%", "0.00412%".
fn share(count: u64, total: u64) -> String {
    let percent = 100.0 * count as f64 / total as f64;
    let decimals = (2.0 - percent.log10().floor()) as usize;
    format!("{percent:.decimals$}%")
}
