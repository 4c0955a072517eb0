//! The spider assignment, for the class runner.
//!
//! | file | job |
//! | --- | --- |
//! | `chases` | chooses the chases |
//! | `dialogue` | gives one to a program |
//! | `case` | finds the answer of the search that was asked for |
//! | `attempts` | runs a search on all the chases |
//! | `marks` | adds that up, and names the bug |

mod attempts;
mod case;
mod chases;
mod dialogue;
mod marks;

use anyhow::Result;
use attempts::Attempt;
use case::ChaseCase;
pub(crate) use chases::Chases;
use chases::Task;
pub(crate) use dialogue::{Called, Dialogue};

use super::algorithm::Algorithm;
use super::bugs::Bug;
use super::notation::Notation;
use crate::marking::class::exercise::{Exercise, Handout, Vocabulary};
use crate::marking::class::marks::{GradedCase, Mark, Performance};
use crate::marking::class::program::Program;

const USUAL_SEARCHES: [Algorithm; 3] = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar];

const OTHER_DIALOGUE: &str = "nothing shows that it took the chases; if it takes them in another way, give --input or --args";
const UNREAD: &str = "some runs gave no answer that could be judged, so mark it by hand";

/// Each search is an equal share.
pub(crate) struct SpiderExercise {
    /// Each with the name of its case.
    searches: Vec<(String, Called<Algorithm>)>,
    tasks: Vec<Task>,
    dialogue: Dialogue,
}

/// What the searches so far have shown of a program.
#[derive(Default)]
pub(crate) struct Findings {
    takes_chases: bool,
    notation: Option<Notation>,
    bugs: Vec<Bug>,
    /// Some search has a fault that no bug explains.
    has_unknown_bug: bool,
}

impl SpiderExercise {
    /// Without `searches`, those of the assignment are marked.
    pub(crate) fn new(
        searches: &[Called<Algorithm>],
        chases: Chases,
        dialogue: Dialogue,
    ) -> Result<SpiderExercise> {
        let usual = USUAL_SEARCHES.map(Called::by_its_name);
        let searches = if searches.is_empty() { &usual } else { searches };
        let searches = searches.iter().map(|search| (search.to_string(), search.clone())).collect();
        let exercise = SpiderExercise { searches, tasks: chases.tasks(&dialogue)?, dialogue };
        // A template with an unknown field is the teacher's slip, and no student's.
        exercise.cases(&exercise.searches[0])?;
        Ok(exercise)
    }

    fn cases<'a>(
        &'a self,
        (name, search): &'a (String, Called<Algorithm>),
    ) -> Result<Vec<ChaseCase<'a>>> {
        let case = |task: &'a Task| {
            Ok(ChaseCase {
                name,
                task,
                search: search.value,
                handout: self.dialogue.handout(&task.referee.chase, &search.word)?,
                needs_labels: self.searches.len() > 1 && !self.dialogue.has("search"),
                notation: self.dialogue.notation,
            })
        };
        self.tasks.iter().map(case).collect()
    }
}

impl Exercise for SpiderExercise {
    const VOCABULARY: Vocabulary = Vocabulary {
        case: "search",
        cases: "searches",
        step: "move",
        file_names: &["spider", "spiderant", "spidergame"],
        keywords: &["spider", "search"],
    };

    type Memory = Findings;

    fn grade(&self, program: &Program<'_>, findings: &mut Findings) -> Result<Performance> {
        let mut cases: Vec<GradedCase> = Vec::new();
        let mut notes: Vec<String> = Vec::new();
        for search in &self.searches {
            let attempts = attempts::run_all(program, self.cases(search)?, &mut findings.notation)?;
            findings.takes_chases |= leaves_no_doubt(&attempts);
            let paths = attempts.iter().filter_map(|it| it.answer.as_ref()?.path.as_ref());
            let differences =
                paths.map(|path| path.notation.differences()).find(|it| !it.is_empty());
            notes.extend(differences.map(|it| format!("its paths were read {}", it.join(", "))));
            cases.push(marks::of_search(&attempts, &self.tasks, findings)?);
        }
        let mut performance = Performance { cases, notes };
        let marks = || performance.cases.iter().map(|case| &case.mark);
        if marks().any(Mark::has_lost_credit) {
            if !findings.takes_chases && !self.dialogue.is_fixed {
                performance.leave_to_a_person(OTHER_DIALOGUE);
            } else if marks().any(|mark| mark.credit.is_none()) {
                performance.leave_to_a_person(UNREAD);
            }
        }
        Ok(performance)
    }

    fn handouts(&self) -> Vec<Handout> {
        let first = |search| Some(self.cases(search).ok()?.swap_remove(0).handout);
        self.searches.iter().filter_map(first).collect()
    }
}

/// Whether the runs of a search rule out that the program only needs another dialogue.
fn leaves_no_doubt(attempts: &[Attempt<'_>]) -> bool {
    let count = |is_it: fn(&Attempt<'_>) -> bool| attempts.iter().filter(|it| is_it(it)).count();
    let paths = count(|it| it.answer.as_ref().is_some_and(|answer| answer.path.is_some()));
    2 * count(|it| it.shows_the_chase()) > paths
        || paths == 0 && count(|it| it.answer.is_some()) == attempts.len()
        || count(|it| it.run.is_beyond_help()) == attempts.len()
}
