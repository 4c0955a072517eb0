//! What an assignment asks for beyond right frames.
//!
//! `story` pairs the rounds with the text between them. In that text `statistics` looks for births
//! and deaths, and `notices` for words of decline and extinction.

mod notices;
mod statistics;
mod story;

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};
pub(super) use notices::FALLS_BEFORE_A_NOTICE;
use story::Story;

use super::alignment::Alignment;
use super::printout::Printout;
use super::referee::Referee;
use crate::support::error::ensure;
use crate::support::text::{counted, named};

/// Something that a program does besides playing rightly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Start,
    Asterisks,
    Statistics,
    Stops,
    Decline,
    Extinction,
}

named!(Feature, "a requirement", {
    Start => "start", Asterisks => "asterisks", Statistics => "statistics", Stops => "stops",
    Decline => "decline", Extinction => "extinction",
});

/// One value of `--require`, such as `statistics` or `extinction=ausgestorben`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub(crate) feature: Feature,
    /// In small letters: what a notice says, if it is not worded in the usual ways.
    pub(crate) words: Option<String>,
}

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Requirement> {
        let (name, words) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let requirement = Requirement {
            feature: name.trim().parse()?,
            words: words.map(|words| words.trim().to_lowercase()),
        };
        ensure!(
            requirement.words.as_ref().is_none_or(|it| requirement.is_notice() && !it.is_empty()),
            Invalid,
            "only a notice takes words, as in extinction=ausgestorben"
        );
        Ok(requirement)
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.words {
            Some(words) => write!(f, "{}={words}", self.feature),
            None => self.feature.fmt(f),
        }
    }
}

impl Requirement {
    pub(crate) fn is_notice(&self) -> bool {
        matches!(self.feature, Feature::Decline | Feature::Extinction)
    }
}

/// What a printout shows of one requirement.
pub(super) enum Showing {
    Met,
    /// The game gave it no occasion.
    Untested,
    /// With the round in which that shows, and a sentence for the student.
    Unmet(u64, String),
}

/// A requirement that a printout does not meet.
pub(crate) struct Shortfall {
    pub(crate) feature: Feature,
    pub(crate) round: u64,
    pub(crate) sentence: String,
}

/// A printout in which no frame is wrong.
pub(super) struct Inspection<'a> {
    pub(super) printout: &'a Printout,
    pub(super) alignment: &'a Alignment<'a>,
    pub(super) referee: Referee,
    pub(super) asked: Option<u64>,
    /// Rounds that were asked for are missing.
    pub(super) is_incomplete: bool,
}

impl Inspection<'_> {
    pub(super) fn of(&self, requirement: &Requirement) -> Result<Showing> {
        let story = || Story::of(self.printout, self.alignment, self.referee);
        Ok(match requirement.feature {
            Feature::Start => self.start(),
            Feature::Asterisks => self.asterisks()?,
            Feature::Stops => self.stops(),
            Feature::Statistics => statistics::inspect(&story()?),
            Feature::Decline | Feature::Extinction => notices::inspect(requirement, &story()?)?,
        })
    }

    fn start(&self) -> Showing {
        match self.alignment.steps.first().filter(|first| first.is_from_start) {
            Some(first) if first.rounds == 0 => Showing::Met,
            Some(_) => Showing::Unmet(0, "The start is not printed.".into()),
            None => Showing::Untested,
        }
    }

    /// The start may be echoed as it was typed.
    fn asterisks(&self) -> Result<Showing> {
        let mut showing = Showing::Untested;
        for (step, round) in self.alignment.steps.iter().zip(self.alignment.round_numbers()) {
            if step.rounds > 0 && step.to.snapshot.population()? > 0 {
                if !step.to.has_asterisks {
                    return Ok(Showing::Unmet(round, "The creatures are not asterisks.".into()));
                }
                showing = Showing::Met;
            }
        }
        Ok(showing)
    }

    fn stops(&self) -> Showing {
        let reached = self.alignment.rounds();
        let sentence = match self.asked {
            Some(asked) if self.is_incomplete || reached > asked => format!(
                "The program plays {}, and should stop after {asked}.",
                counted(reached, "round")
            ),
            _ if self.printout.is_cut_off => {
                format!("The program does not come to an end of its own after round {reached}.")
            }
            _ => return Showing::Met,
        };
        Showing::Unmet(reached, sentence)
    }
}
