//! A program that is built, as an exercise sees it.

use anyhow::Result;

use super::Instructions;
use super::build::BuiltProgram;
use super::exercise::{Patience, TestCase, Vocabulary};
use super::marks::{GradedCase, Performance, RunMarker};
use super::run::{self, Backup, Run};
use super::twins::Twins;
use crate::support::seed::Seed;

pub(crate) struct Program<'a> {
    built: &'a BuiltProgram<'a>,
    as_built: Backup,
    source: Option<String>,
    pub(crate) instructions: &'a Instructions,
    vocabulary: Vocabulary,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        built: &'a BuiltProgram<'a>,
        source: Option<String>,
        instructions: &'a Instructions,
        vocabulary: Vocabulary,
    ) -> Result<Program<'a>> {
        Ok(Program { built, as_built: built.place.back_up()?, source, instructions, vocabulary })
    }

    /// All its code, if it came as code. That may suggest what to try, and proves nothing.
    pub(crate) fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// Every run starts from the folder as it was built.
    pub(crate) fn run(&self, case: &dyn TestCase, patience: Patience) -> Result<Run> {
        let BuiltProgram { command, place, .. } = self.built;
        run::program(command, place, &self.as_built, case, self.instructions, patience)
    }

    pub(crate) fn mark(&self, run: &Run, case: &dyn TestCase, names_mistakes: bool) -> GradedCase {
        self.marker().grade(run, case, names_mistakes)
    }

    /// Whether it failed or was stopped, and so did not choose its last step itself.
    pub(crate) fn is_cut_short(&self, run: &Run) -> bool {
        self.marker().is_cut_short(run)
    }

    fn marker(&self) -> RunMarker<'_> {
        RunMarker {
            instructions: self.instructions,
            vocabulary: &self.vocabulary,
            has_exit_code: self.built.has_exit_code,
            source: self.source().unwrap_or_default(),
        }
    }

    /// Marks it on each case, and on the twins that `seed` gives. `first` is its result on the first
    /// case, if that is known already.
    pub(crate) fn grade(
        &self,
        cases: &[impl TestCase],
        mut first: Option<GradedCase>,
        seed: Seed,
    ) -> Result<Performance> {
        let grade = |case: &dyn TestCase, names_mistakes: bool| {
            Ok(self.mark(&self.run(case, Patience::Full)?, case, names_mistakes))
        };
        let twins = Twins { seed };
        let mut graded: Vec<GradedCase> = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let names_mistakes = graded.iter().all(|earlier| earlier.mark.mistakes.is_empty());
            let fixed = first.take().map_or_else(|| grade(case, names_mistakes), Ok)?;
            let on_a_twin = |twin: &dyn TestCase, is_first| grade(twin, names_mistakes && is_first);
            graded.push(twins.confirm(case, index, fixed, on_a_twin)?);
            if graded[index].mark.forfeits_all {
                break;
            }
        }
        let notes = Vec::from_iter(twins.note(&graded, &self.vocabulary));
        Ok(Performance { cases: graded, notes })
    }
}
