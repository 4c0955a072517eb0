//! One search on one chase, as the class runner sees it.

use anyhow::{Result, bail, ensure};

use super::chases::Task;
use crate::Lines;
use crate::marking::class::exercise::{Extent, Handout, Headway, Scope, TestCase};
use crate::marking::class::marks::Mark;
use crate::marking::spider::algorithm::Algorithm;
use crate::marking::spider::judge::{Judged, Verdict};
use crate::marking::spider::notation::Notation;
use crate::marking::spider::read::Answer;
use crate::support::seed::Seed;
use crate::support::text::listed;

pub(super) struct ChaseCase<'a> {
    /// That of its search, whose cases are marked together.
    pub(super) name: &'a str,
    pub(super) task: &'a Task,
    pub(super) search: Algorithm,
    pub(super) handout: Handout,
    /// The program is not told which search to run, so it must label each.
    pub(super) needs_labels: bool,
    pub(super) notation: Option<Notation>,
}

impl ChaseCase<'_> {
    /// The answers of this search. A program may print those of the others too.
    pub(super) fn answers(&self, printed: &[u8]) -> Result<Vec<Answer>> {
        let search = self.search;
        let mut answers = self.task.referee.reader(self.notation).read(&mut Lines::new(printed))?;
        let is_labelled = |answer: &Answer| answer.searches == [search];
        if answers.iter().any(is_labelled) {
            answers.retain(is_labelled);
            return Ok(answers);
        }
        ensure!(
            !self.needs_labels,
            "it labels no answer as that of {search}; put {{search}} in --args or --input, or give one --search"
        );
        let labels: Vec<Algorithm> = answers.iter().flat_map(|it| it.searches.clone()).collect();
        answers.retain(|answer| answer.searches.is_empty() || answer.searches.contains(&search));
        if answers.is_empty() {
            bail!(
                "it answers with {} when it is asked for {search}; if it has another word for that, give --search {search}=WORD",
                listed(labels, "and")
            );
        }
        Ok(answers)
    }

    /// The worst of some answers.
    pub(super) fn judge(&self, answers: &[Answer]) -> Result<Judged> {
        Ok(self.task.referee.judge_all(answers, Some(self.search))?.0)
    }

    /// About how many turns the search has to look ahead.
    pub(super) fn depth(&self) -> usize {
        let par = self.task.referee.par().filter(|_| self.search.owes_shortest());
        par.unwrap_or(self.task.referee.chase.horizon() as usize)
    }
}

impl TestCase for ChaseCase<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn handout(&self) -> &Handout {
        &self.handout
    }

    fn extent(&self) -> Extent {
        Extent { steps: 1, frame: self.task.referee.chase.size }
    }

    /// The one step is the answer. A path that has not caught the ant may still be growing.
    fn headway(&self, printed: &[u8]) -> Headway {
        let Ok(judged) = self.answers(printed).and_then(|answers| self.judge(&answers)) else {
            return Headway::default();
        };
        let moves = judged.landings().map_or(0, <[_]>::len);
        let horizon = self.task.referee.chase.horizon() as usize;
        let may_grow =
            judged.path.is_some() && judged.verdict >= Verdict::Misses && moves <= horizon;
        Headway { steps: u64::from(!may_grow), set_up_frames: moves }
    }

    fn mark(&self, printed: &[u8], _: Scope) -> Result<Mark> {
        let verdict = self.judge(&self.answers(printed)?)?.verdict;
        let mark = if verdict.is_right() {
            Mark::right(0)
        } else {
            Mark::wrong(0, Vec::new(), verdict.to_string())
        };
        Ok(Mark { step: None, ..mark })
    }

    /// The fresh chases are cases of their own.
    fn twin(&self, _: Seed) -> Result<Option<Box<dyn TestCase>>> {
        Ok(None)
    }
}
