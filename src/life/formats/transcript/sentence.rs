//! The lines of words in `life`'s text output.

use std::fmt;

use crate::life::game::{Event, Frame, Summary, Turnover};
use crate::life::rules::geometry::Cell;
use crate::support::text::counted;

/// No sentence is longer, even with the largest numbers.
const LONGEST: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sentence {
    /// Stands above a frame.
    Heading {
        round: u64,
    },
    /// Where a frame lies on the plane.
    Corner(Cell),
    /// Stands below a frame.
    Figures {
        population: u128,
        turnover: Option<Turnover>,
    },
    Edit {
        cell: Cell,
        is_alive: bool,
    },
    Wrap {
        is_on: bool,
    },
    Decline {
        rounds: u64,
    },
    Repeat {
        round: u64,
        period: u64,
    },
    Extinct {
        round: u64,
    },
    Conclusion {
        played: u64,
        population: u128,
        turnover: Turnover,
        peak: u128,
        peak_round: u64,
    },
    /// Takes the place of the conclusion without statistics, if no frame shows the last round.
    LastPopulation {
        played: u64,
        population: u128,
    },
    Seed(u64),
    /// Stands above the chart of `--plot`.
    Chart,
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Sentence::Heading { round } => write!(f, "Game of Life: round {round}"),
            Sentence::Corner(cell) => write!(f, "Top left at {cell}"),
            Sentence::Figures { population, turnover: None } => {
                write!(f, "Population {population}")
            }
            Sentence::Figures { population, turnover: Some(Turnover { births, deaths }) } => {
                write!(f, "Population {population}, births {births}, deaths {deaths}")
            }
            Sentence::Edit { cell, is_alive: true } => write!(f, "Added a creature at {cell}"),
            Sentence::Edit { cell, is_alive: false } => write!(f, "Killed the creature at {cell}"),
            Sentence::Wrap { is_on: true } => write!(f, "Wrapping is now on"),
            Sentence::Wrap { is_on: false } => write!(f, "Wrapping is now off"),
            Sentence::Decline { rounds } => {
                write!(f, "Population has fallen for {} in a row", counted(rounds, "round"))
            }
            Sentence::Repeat { round, period } => {
                write!(f, "Round {round} repeats round {} (period {period})", round - period)
            }
            Sentence::Extinct { round } => write!(f, "All creatures have died at round {round}"),
            Sentence::Conclusion { played, population, turnover, peak, peak_round } => write!(
                f,
                "After {}: population {population}, births {}, deaths {}, peak {peak} at round {peak_round}",
                counted(played, "round"),
                turnover.births,
                turnover.deaths
            ),
            Sentence::LastPopulation { played, population } => {
                write!(f, "After {}: population {population}", counted(played, "round"))
            }
            Sentence::Seed(seed) => write!(f, "Seed {seed}"),
            Sentence::Chart => write!(f, "Population by round"),
        }
    }
}

impl Sentence {
    pub(crate) fn figures(frame: &Frame<'_>) -> Sentence {
        Sentence::Figures { population: frame.population, turnover: frame.turnover }
    }

    pub(crate) fn notice(event: Event<'_>) -> Option<Sentence> {
        match event {
            Event::Edit { cell, is_alive, .. } => Some(Sentence::Edit { cell, is_alive }),
            Event::Wrap { is_on, .. } => Some(Sentence::Wrap { is_on }),
            Event::Decline { rounds, .. } => Some(Sentence::Decline { rounds }),
            Event::Repeat { round, period } => Some(Sentence::Repeat { round, period }),
            Event::Extinct { round } => Some(Sentence::Extinct { round }),
            _ => None,
        }
    }

    /// `None` without statistics.
    pub(crate) fn conclusion(summary: &Summary) -> Option<Sentence> {
        let Summary { played, population, turnover, peak, peak_round, .. } = *summary;
        Some(Sentence::Conclusion { played, population, turnover: turnover?, peak, peak_round })
    }

    /// The sentence on a line. Each one that could hold the line's numbers is written out and
    /// compared with it, so the wording stands only in `fmt`.
    pub(crate) fn recognise(text: &str) -> Option<Sentence> {
        let text = text.trim();
        if text.len() > LONGEST || !text.starts_with(|c: char| c.is_ascii_uppercase()) {
            return None;
        }
        let numbers = text.split(|c: char| !is_numeral(c)).filter(|number| !number.is_empty());
        Sentence::holding(&numbers.collect::<Vec<&str>>())?
            .into_iter()
            .find(|sentence| wording(&sentence.to_string()).eq(wording(text)))
    }

    /// The sentences that have these numbers in this order.
    fn holding(numbers: &[&str]) -> Option<Vec<Sentence>> {
        let turnover = |births: &str, deaths: &str| {
            Some(Turnover { births: births.parse().ok()?, deaths: deaths.parse().ok()? })
        };
        let mut sentences = Vec::new();
        match *numbers {
            [] => {
                sentences.push(Sentence::Chart);
                sentences.push(Sentence::Wrap { is_on: true });
                sentences.push(Sentence::Wrap { is_on: false });
            }
            [number] => {
                sentences
                    .push(Sentence::Figures { population: number.parse().ok()?, turnover: None });
                if let Ok(number) = number.parse() {
                    sentences.push(Sentence::Heading { round: number });
                    sentences.push(Sentence::Decline { rounds: number });
                    sentences.push(Sentence::Extinct { round: number });
                    sentences.push(Sentence::Seed(number));
                }
            }
            [first, second] => {
                if let (Ok(row), Ok(col)) = (first.parse(), second.parse()) {
                    let cell = Cell { row, col };
                    sentences.push(Sentence::Corner(cell));
                    sentences.push(Sentence::Edit { cell, is_alive: true });
                    sentences.push(Sentence::Edit { cell, is_alive: false });
                }
                if let (Ok(played), Ok(population)) = (first.parse(), second.parse()) {
                    sentences.push(Sentence::LastPopulation { played, population });
                }
            }
            [first, second, third] => {
                let population = first.parse().ok()?;
                sentences.push(Sentence::Figures { population, turnover: turnover(second, third) });
                if let (Ok(round), Ok(period)) = (first.parse(), third.parse())
                    && period <= round
                {
                    sentences.push(Sentence::Repeat { round, period });
                }
            }
            [played, population, births, deaths, peak, peak_round] => {
                sentences.push(Sentence::Conclusion {
                    played: played.parse().ok()?,
                    population: population.parse().ok()?,
                    turnover: turnover(births, deaths)?,
                    peak: peak.parse().ok()?,
                    peak_round: peak_round.parse().ok()?,
                });
            }
            _ => {}
        }
        Some(sentences)
    }
}

fn is_numeral(character: char) -> bool {
    character.is_ascii_digit() || character == '-'
}

/// The words between the numbers.
fn wording(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_numeral).filter(|words| !words.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sentence_is_recognised_and_nothing_that_is_only_like_one() {
        let cell = Cell { row: -(1 << 62), col: 12 };
        let turnover = Turnover { births: u128::MAX, deaths: 1 };
        for sentence in [
            Sentence::Heading { round: u64::MAX },
            Sentence::Corner(cell),
            Sentence::Figures { population: u128::MAX, turnover: None },
            Sentence::Figures { population: 3, turnover: Some(turnover) },
            Sentence::Edit { cell, is_alive: true },
            Sentence::Edit { cell, is_alive: false },
            Sentence::Wrap { is_on: true },
            Sentence::Wrap { is_on: false },
            Sentence::Decline { rounds: 1 },
            Sentence::Decline { rounds: 5 },
            Sentence::Repeat { round: 7, period: 2 },
            Sentence::Extinct { round: 0 },
            Sentence::Conclusion { played: 1, population: 0, turnover, peak: 9, peak_round: 4 },
            Sentence::LastPopulation { played: 1, population: u128::MAX },
            Sentence::Seed(42),
            Sentence::Chart,
        ] {
            assert_eq!(Sentence::recognise(&sentence.to_string()), Some(sentence));
            assert_eq!(Sentence::recognise(&format!("{sentence} or so")), None);
        }
        assert_eq!(Sentence::recognise("After 3 rounds, peak 9"), None);
    }
}
