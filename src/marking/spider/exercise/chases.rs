//! The chases that a program is marked on: the traps and fresh ones, or else the teacher's.

use anyhow::{Context, Result, ensure};

use super::Dialogue;
use crate::marking::spider::judge::Referee;
use crate::marking::spider::traps::{self, Terms};
use crate::spider::DEFAULT_SIZE;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::chase::Chase;
use crate::support::seed::Seed;
use crate::support::size::Size;

/// Those of the assignment's report.
const USUAL_SIDES: [u32; 3] = [16, 30, 50];
const USUAL_SPEEDS: [u32; 3] = [1, 2, 3];
/// So many fresh chases are shared among the sizes and speeds.
const FRESH_WITH_A_CATCH: usize = 18;
const FRESH_WITHOUT: usize = 9;
/// Under some rules hardly any chase has a catch, or hardly any has none.
const MOST_DRAWS: usize = 2000;

/// A chase, and where it comes from.
pub(super) struct Task {
    pub(super) name: String,
    pub(super) referee: Referee,
    /// Anyone can know it, and store its answer.
    pub(super) is_trap: bool,
}

/// The teacher's choice. Empty lists stand for the usual sizes and speeds.
pub(crate) enum Chases {
    Drawn {
        sizes: Vec<Size>,
        speeds: Vec<Speed>,
        rules: Rules,
        seed: Seed,
    },
    /// Each with its name.
    OfTeacher(Vec<(String, Chase)>),
}

impl Chases {
    pub(super) fn tasks(self, dialogue: &Dialogue) -> Result<Vec<Task>> {
        match self {
            Chases::OfTeacher(chases) => {
                let task = |(name, chase): (String, Chase)| {
                    ensure!(chase.courses.len() == 1, "{name} starts with several ants; keep one");
                    Ok(Task { name, referee: Referee::new(chase)?, is_trap: false })
                };
                if chases.len() > 1 {
                    dialogue.check_is_whole()?;
                }
                chases.into_iter().map(task).collect()
            }
            Chases::Drawn { sizes, speeds, rules, seed } => {
                dialogue.check_is_whole()?;
                let usual_sizes = USUAL_SIDES.map(Size::square).to_vec();
                let usual_speeds = USUAL_SPEEDS.into_iter().flat_map(Speed::new).collect();
                let sizes = told(sizes, usual_sizes, dialogue.tells_the_size(), "size")?;
                let speeds = told(speeds, usual_speeds, dialogue.tells_the_speed(), "speed")?;
                let size = sizes.iter().copied().min_by_key(|it| it.area()).unwrap_or(DEFAULT_SIZE);
                let headings = dialogue.headings.iter().map(|called| called.value).collect();
                let terms = Terms { size, speeds, headings, rules };
                let trap = |(number, trap): (usize, traps::Trap)| Task {
                    name: format!("trap {number}"),
                    referee: trap.referee,
                    is_trap: true,
                };
                let mut tasks: Vec<Task> = (1..).zip(traps::find(&terms)?).map(trap).collect();
                tasks.extend(fresh(&terms, &sizes, seed).context("--size")?);
                ensure!(
                    tasks.iter().any(|task| !task.is_trap && task.referee.best.is_some()),
                    "no random chase has a catch under these rules, so any program could pass; give slower ants, or your own --scenario"
                );
                Ok(tasks)
            }
        }
    }
}

/// Programs that are not told a value can have only one.
fn told<T>(given: Vec<T>, mut usual: Vec<T>, is_told: bool, field: &str) -> Result<Vec<T>> {
    ensure!(
        is_told || given.len() <= 1,
        "--{field} has several values, but neither --input nor --args has {{{field}}}; add it, or give one"
    );
    if !is_told {
        usual.truncate(1);
    }
    Ok(if given.is_empty() { usual } else { given })
}

fn fresh(terms: &Terms, sizes: &[Size], seed: Seed) -> Result<Vec<Task>> {
    let kinds = sizes.len() * terms.speeds.len();
    let mut tasks: Vec<Task> = Vec::new();
    for &size in sizes {
        for &speed in &terms.speeds {
            let mut with_a_catch = FRESH_WITH_A_CATCH.div_ceil(kinds);
            let mut without = FRESH_WITHOUT.div_ceil(kinds);
            // Each size and speed has its own ants.
            let own_seed = Seed(seed.0.wrapping_add(tasks.len() as u64));
            let chases = Chase::random(size, speed, own_seed)?.take(MOST_DRAWS);
            for chase in chases.map(|chase| chase.under(&terms.rules)) {
                if !terms.headings.contains(&chase.courses[0].heading)
                    || !traps::has_clear_start(&chase)
                {
                    continue;
                }
                let referee = Referee::new(chase)?;
                let wanted = if referee.best.is_some() { &mut with_a_catch } else { &mut without };
                if *wanted > 0 {
                    *wanted -= 1;
                    tasks.push(Task { name: "a fresh chase".into(), referee, is_trap: false });
                }
                if with_a_catch + without == 0 {
                    break;
                }
            }
        }
    }
    Ok(tasks)
}
