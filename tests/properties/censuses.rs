//! A census, with its dish and its lifted ships, counts what its soups leave one by one.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use life_and_spider::life::{EngineKind, Limits, Soup, Survey, Tuning};
use serde_json::{Value, json};

use crate::dice;
use crate::engines::tunings;
use crate::identities::{calm_table, identify};
use crate::tables::FAMILIES;

/// The objects, the number of unsettled soups and the longest-lived soups.
fn one_by_one(survey: &Survey) -> Result<Value> {
    let (mut objects, mut unsettled, mut lifespans) = (json!({}), 0, Vec::new());
    for seed in (0..survey.soups).map(|soup| format!("{}{soup}", survey.prefix)) {
        let answer =
            identify(&Soup::of(&seed).rle(survey.rule)?, Limits::default(), Tuning::default())?;
        for (code, count) in answer["objects"].as_object().unwrap() {
            objects[code] = json!(objects[code].as_u64().unwrap_or(0) + count.as_u64().unwrap());
        }
        match answer["lifespan"].as_u64() {
            Some(lifespan) => lifespans.push(json!({"soup": seed, "lifespan": lifespan})),
            None => unsettled += 1,
        }
    }
    lifespans.sort_by_key(|record| Reverse(record["lifespan"].as_u64()));
    Ok(json!([objects, unsettled, lifespans[..5]]))
}

#[test]
fn a_census_is_the_sum_of_its_soups_under_every_rule_and_tuning() -> Result<()> {
    let rules = [("B3/S23", 80), ("B38/S23", 20), ("B36/S125", 60), ("B3678/S34678", 40)];
    let tables = [("B3/S2-i34q", 30), ("B2-a/S12", 30), ("B2/S34H", 30), ("B3/S234V", 30)];
    let dice = &mut dice(1);
    let one_sided = [FAMILIES[1], FAMILIES[3]].map(|family| calm_table(family, dice).to_string());
    let one_sided = one_sided.iter().map(|rule| (rule.as_str(), 20));
    for (rule, soups) in rules.into_iter().chain(tables).chain(one_sided) {
        let mut survey = Survey {
            prefix: format!("{rule} "),
            soups,
            rule: rule.parse()?,
            rounds: Limits::default().rounds,
            tuning: Tuning::default(),
        };
        let expected = one_by_one(&survey)?;
        for tuning in tunings(&[EngineKind::Auto]) {
            survey.tuning = tuning;
            let mut line = Vec::new();
            survey.run(&AtomicBool::new(false), &mut |_| {})?.write_json(&mut line)?;
            let census: Value = serde_json::from_slice(&line)?;
            let found = ["objects", "unsettled", "longest"].map(|key| &census[key]);
            assert_eq!(json!(found), expected, "{survey:?}");
        }
    }
    Ok(())
}
