//! The rounds of a right printout, with the text that stands between them.

use anyhow::Result;

use crate::marking::life::alignment::Alignment;
use crate::marking::life::printout::Printout;
use crate::marking::life::referee::Referee;
use crate::support::error::ensure;

/// What has changed from one frame to the next.
pub(super) struct ShownRound {
    pub(super) number: u64,
    /// No round before it was left out.
    pub(super) is_single: bool,
    pub(super) births: u128,
    pub(super) deaths: u128,
    pub(super) population: u128,
}

pub(super) struct Story {
    pub(super) rounds: Vec<ShownRound>,
    /// In small letters, the lines above each round, and then those below the last. What stands
    /// above a start that is shown is left out.
    pub(super) texts: Vec<Vec<String>>,
    /// The first text follows a frame, and so is no introduction.
    pub(super) is_start_shown: bool,
    /// The last text may not be whole.
    pub(super) is_cut_off: bool,
    /// The round after the last has no creatures.
    pub(super) dies_next: bool,
}

impl Story {
    pub(super) fn of(
        printout: &Printout,
        alignment: &Alignment<'_>,
        referee: Referee,
    ) -> Result<Story> {
        ensure!(
            printout.captions.len() > printout.frames.len(),
            Undecided,
            "statistics and notices are looked for in text, and this printout is JSON"
        );
        let text = |first: usize, last: usize| -> Vec<String> {
            printout.captions[first..=last].iter().flatten().map(|it| it.to_lowercase()).collect()
        };
        let first = &alignment.steps[0];
        let is_start_shown = !first.is_from_start || first.rounds == 0;
        let mut next_gap = first.index + usize::from(first.is_from_start && first.rounds == 0);
        let mut rounds: Vec<ShownRound> = Vec::new();
        let mut texts: Vec<Vec<String>> = Vec::new();
        for (step, number) in alignment.steps.iter().zip(alignment.round_numbers()) {
            if step.rounds == 0 {
                continue;
            }
            let before = step.expected(0, referee)?;
            let changes = before.differences(&step.to.snapshot)?.len() as u128;
            let population = step.to.snapshot.population()?;
            let births = (changes + population - before.population()?) / 2;
            let is_single = step.rounds == 1;
            rounds.push(ShownRound {
                number,
                is_single,
                births,
                deaths: changes - births,
                population,
            });
            texts.push(text(next_gap, step.index));
            next_gap = step.index + 1;
        }
        texts.push(text(next_gap, printout.frames.len()));
        let last = &alignment.steps[alignment.steps.len() - 1].to.snapshot;
        let dies_next = referee.play(last, 1)?.population()? == 0;
        Ok(Story { rounds, texts, is_start_shown, is_cut_off: printout.is_cut_off, dies_next })
    }
}
