//! Says what grows, in sentences and for JSON.

use serde::Serialize;

use super::growth::{Growth, Pace};
use super::report::{creatures, rounds, speed};
use super::source::Source;
use crate::life::objects::Inventory;
use crate::life::rules::Neighbours;
use crate::life::rules::geometry::Cell;
use crate::support::text::grouped;

#[derive(Serialize)]
pub(super) struct GrowthJson<'a> {
    pace: &'static str,
    rate: Option<f64>,
    checked: u64,
    sources: Vec<SourceJson<'a>>,
}

#[derive(Serialize)]
struct SourceJson<'a> {
    kind: &'static str,
    period: u64,
    shift: [i64; 2],
    products: Option<&'a Inventory>,
}

impl GrowthJson<'_> {
    pub(super) fn of(growth: &Growth) -> GrowthJson<'_> {
        let (pace, rate) = match growth.pace {
            Pace::Linear(rate) => ("linear", Some((rate * 1e6).round() / 1e6)),
            Pace::Quadratic => ("quadratic", None),
        };
        let sources = growth.sources.iter().map(|source| SourceJson {
            kind: source.kind(),
            period: source.period,
            shift: [source.shift.row, source.shift.col],
            products: source.products.as_ref().map(|products| &products.objects),
        });
        GrowthJson { pace, rate, checked: growth.checked, sources: sources.collect() }
    }
}

impl Growth {
    pub(super) fn sentences(&self, subject: &str, neighbours: Neighbours) -> Vec<String> {
        let period = self.period();
        let pace = match (self.pace, period) {
            (Pace::Linear(rate), Some(period)) => {
                format!("by {} every {}", amount(rate * period as f64), rounds(period))
            }
            (Pace::Linear(rate), None) => {
                format!("by {} every 1,000 rounds", amount(1000.0 * rate))
            }
            (Pace::Quadratic, _) => "with the square of the time".into(),
        };
        let mut sentences = vec![match period {
            Some(period) => format!("{subject} grows with period {}, {pace}.", grouped(period)),
            None => format!("{subject} grows {pace}. No period was shown for the whole of it."),
        }];
        for source in &self.sources {
            let is_alone = self.sources.len() == 1 && source.products.is_some();
            let verb = if is_alone { "is" } else { "has" };
            sentences.push(format!("It {verb} {}.", source.description(neighbours)));
        }
        sentences.push(format!("It still grows at that pace in round {}.", grouped(self.checked)));
        sentences
    }
}

impl Source {
    fn kind(&self) -> &'static str {
        match &self.products {
            None => "part",
            Some(_) if self.shift == Cell::ORIGIN => "gun",
            Some(products) if products.objects.spaceships_and_others().1.total() == 0 => "rake",
            Some(_) => "puffer",
        }
    }

    /// "a rake of period 20 and speed c/2 orthogonal, which fires 1 glider in each period".
    fn description(&self, neighbours: Neighbours) -> String {
        let mut text = format!("a {} of period {}", self.kind(), grouped(self.period));
        if self.shift != Cell::ORIGIN {
            text += &format!(" and speed {}", speed(self.shift, self.period, neighbours));
        }
        let Some(products) = &self.products else { return text };
        let (ships, others) = products.objects.spaceships_and_others();
        let deeds: Vec<String> = [("fires", ships), ("leaves", others)]
            .iter()
            .filter(|(_, objects)| objects.total() > 0)
            .map(|(verb, objects)| format!("{verb} {}", objects.phrase()))
            .collect();
        format!("{text}, which in each period {}", deeds.join(", and "))
    }
}

/// A mean number of creatures, whole or to two decimal places.
fn amount(mean: f64) -> String {
    let hundredths = (100.0 * mean).round() as u64;
    match hundredths % 100 {
        0 => creatures(hundredths / 100),
        rest => format!("{}.{rest:02} creatures", grouped(hundredths / 100)),
    }
}
