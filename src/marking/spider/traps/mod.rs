//! A few chases on which every known bug changes the answer.
//!
//! Most bugs show only near an edge, or when the catch needs one certain move. So each bug is played
//! on all the short chases there, and the fewest that show them all are kept. `heuristics` adds those
//! that mislead A*, and `report` prints them.

mod heuristics;
mod report;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::bugs::{Bug, FaultyRules, LONGEST_SIDE, Reach, Suspect, Visited, catalogue};
use super::judge::Referee;
use crate::spider::SIDES;
use crate::spider::rules::Rules;
use crate::spider::rules::ant::{Ant, Heading, Speed, border_length, border_square};
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::{Offset, Square};
use crate::support::error::ensure;
use crate::support::size::Size;

/// The ants that are tried start at most so many rows and columns from the spider.
const NEAR: i32 = 4;

/// The chases that a program can take.
#[derive(Clone)]
pub(crate) struct Terms {
    pub(crate) size: Size,
    /// At least one of each.
    pub(crate) speeds: Vec<Speed>,
    pub(crate) headings: Vec<Heading>,
    pub(crate) rules: Rules,
}

pub(crate) struct Trap {
    pub(super) referee: Referee,
    /// The bugs with which a search that owes a shortest catch must go wrong here.
    bugs: Vec<Bug>,
}

/// What some trap must show: a suspect, by its place in the catalogue, in one kind of search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    InShortest(usize),
    /// Also in DFS, so the bug must decide whether there is a catch at all.
    InAny(usize),
}

/// A chase, and what it shows.
type Candidate = (BTreeSet<Goal>, Chase);

/// The same for the same terms, whatever the machine.
pub(crate) fn find(terms: &Terms) -> Result<Vec<Trap>> {
    let Terms { size, rules, .. } = terms;
    size.check(SIDES)?;
    ensure!(
        size.rows.max(size.cols) <= LONGEST_SIDE,
        Limit,
        "traps are set on boards of up to {LONGEST_SIDE} a side, and not on {size}; give a smaller --size"
    );
    let suspects = catalogue(&rules.moves);
    // Of the chases that show the same, the first is kept.
    let mut candidates: BTreeMap<BTreeSet<Goal>, Chase> = BTreeMap::new();
    for spider in terms.starts() {
        let mut players = Players::new(&suspects, spider, terms);
        for chase in terms.chases_near(spider) {
            candidates.entry(players.goals(&chase)).or_insert(chase);
        }
    }
    let mut chosen = cover(candidates.into_iter().collect());
    if let Some(chase) = terms.longest_chase() {
        chosen.push((Players::new(&suspects, chase.spider, terms).goals(&chase), chase));
    }
    for (place, suspect) in suspects.iter().enumerate().rev() {
        if let Bug::Inadmissible(heuristic) = &suspect.bug {
            terms.mislead(heuristic, Goal::InShortest(place), &mut chosen)?;
        }
    }
    let trap = |(goals, chase): Candidate| {
        let shown = (0..suspects.len()).filter(|&place| goals.contains(&Goal::InShortest(place)));
        let bugs = shown.map(|place| suspects[place].bug.clone()).collect();
        Ok(Trap { referee: Referee::new(chase)?, bugs })
    };
    chosen.into_iter().map(trap).collect()
}

/// Whether the chase is the same however a program treats turn 0. It may test for a catch there,
/// and its ant may be a step off.
pub(super) fn has_clear_start(chase: &Chase) -> bool {
    let speed = chase.speed.squares();
    chase.courses.iter().all(|it| it.along(chase.spider).is_none_or(|along| along.abs() > speed))
}

impl Terms {
    fn slowest_first(&self) -> Vec<Speed> {
        let mut speeds = self.speeds.clone();
        speeds.sort_by_key(|speed| speed.squares());
        speeds.dedup();
        speeds
    }

    /// The squares near the corners, and some between those.
    fn starts(&self) -> Vec<Square> {
        let is_tried =
            |line: i32, side: u32| line < 2 || line >= side as i32 - 2 || line == side as i32 / 2;
        let is_start =
            |it: &Square| is_tried(it.row, self.size.rows) && is_tried(it.col, self.size.cols);
        Square::all(self.size).filter(is_start).collect()
    }

    fn chases_near(&self, spider: Square) -> Vec<Chase> {
        let gaps =
            (-NEAR..=NEAR).flat_map(|rows| (-NEAR..=NEAR).map(move |cols| Offset::new(rows, cols)));
        let squares: Vec<Square> =
            gaps.map(|gap| spider.plus(gap)).filter(|square| square.is_on(self.size)).collect();
        let mut chases: Vec<Chase> = Vec::new();
        // A second speed shows an ant that is too slow, and a third shows nothing more.
        for speed in self.slowest_first().into_iter().take(2) {
            for &heading in &self.headings {
                chases.extend(
                    squares
                        .iter()
                        .map(|&square| self.chase(spider, Ant { square, heading }, speed)),
                );
            }
        }
        chases.retain(|chase| has_clear_start(chase) && chase.horizon() > 0);
        chases
    }

    /// One with a very late catch, which a search with a limit on its depth misses.
    fn longest_chase(&self) -> Option<Chase> {
        let right = FaultyRules::right(self.rules.moves.as_slice());
        let speed = *self.slowest_first().first()?;
        let mut longest: Option<(u32, Chase)> = None;
        for spider in self.starts() {
            let mut reach = Reach::new(&right, spider, self.size)?;
            for square in (0..border_length(self.size)).map(|at| border_square(at, self.size)) {
                let ants = self.headings.iter().map(|&heading| Ant { square, heading });
                for chase in ants.map(|ant| self.chase(spider, ant, speed)).filter(has_clear_start)
                {
                    let turn = right.earliest_catch(&chase, &mut reach).map(|(turn, _)| turn);
                    if turn > longest.as_ref().map(|&(most, _)| most) {
                        longest = turn.zip(Some(chase));
                    }
                }
            }
        }
        longest.map(|(_, chase)| chase)
    }

    fn chase(&self, spider: Square, ant: Ant, speed: Speed) -> Chase {
        Chase::unchecked(self.size, spider, &[ant], speed, &self.rules)
    }
}

/// The right program and each faulty one, with their spider on one square.
struct Players<'a> {
    right: (FaultyRules, Reach),
    faulty: Vec<(&'a FaultyRules, Reach)>,
}

impl<'a> Players<'a> {
    fn new(suspects: &'a [Suspect], spider: Square, terms: &Terms) -> Players<'a> {
        let reach = |rules: &FaultyRules| {
            Reach::new(rules, spider, terms.size).expect("the size is checked")
        };
        let right = FaultyRules::right(terms.rules.moves.as_slice());
        Players {
            faulty: suspects.iter().map(|it| (&it.rules, reach(&it.rules))).collect(),
            right: (right.clone(), reach(&right)),
        }
    }

    fn goals(&mut self, chase: &Chase) -> BTreeSet<Goal> {
        let right = self.right.0.earliest_catch(chase, &mut self.right.1);
        let mut goals: Vec<Goal> = Vec::new();
        for (place, (rules, reach)) in self.faulty.iter_mut().enumerate() {
            let faulty = rules.earliest_catch(chase, reach);
            if faulty != right {
                goals.push(Goal::InShortest(place));
            }
            // What else a DFS has visited depends on its order, but it has surely visited the start.
            let is_for_any = match rules.visited {
                Visited::States => faulty.is_some() != right.is_some(),
                Visited::Squares => right == Some((chase.horizon(), chase.spider)),
                Visited::SquaresButTheCatch => faulty.is_none() && right.is_some(),
            };
            goals.extend(is_for_any.then_some(Goal::InAny(place)));
        }
        goals.into_iter().collect()
    }
}

/// Takes the chase that shows the most that is still unshown, until none shows more. Then it drops
/// those that the later ones have made needless.
fn cover(candidates: Vec<Candidate>) -> Vec<Candidate> {
    let mut shown: BTreeSet<Goal> = BTreeSet::new();
    let mut chosen: Vec<Candidate> = Vec::new();
    loop {
        let gain = |(goals, _): &&Candidate| goals.difference(&shown).count();
        let Some(best) = candidates.iter().max_by_key(gain).filter(|best| gain(best) > 0) else {
            break;
        };
        shown.extend(&best.0);
        chosen.push(best.clone());
    }
    for place in (0..chosen.len()).rev() {
        let is_shown_twice =
            |goal: &Goal| chosen.iter().filter(|(goals, _)| goals.contains(goal)).count() > 1;
        if chosen[place].0.iter().all(is_shown_twice) {
            chosen.remove(place);
        }
    }
    chosen
}
