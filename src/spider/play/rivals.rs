//! What keeps rival spiders apart.
//!
//! Two shortest paths from one square end on one square. So spiders that all ran after every ant
//! would soon meet, and then move as one for the rest of the game.

use std::collections::BTreeMap;

use super::field::{Field, Spider};
use super::player::Player;

/// A spider that must look for another ant.
pub(crate) struct Loser {
    pub(crate) spider: usize,
    /// The ant that it was after, and the rival that it leaves it to.
    pub(crate) ant: u64,
    pub(crate) rival: usize,
    pub(crate) is_tie: bool,
    /// That ant, and every other that a rival will eat before it could.
    pub(crate) lost_ants: Vec<u64>,
}

/// Whether `spider` leaves the ant that `rival` is after alone.
fn gives_way(spider: &Spider, rival: &Spider) -> bool {
    if is_tie(spider, rival) {
        yields_a_tie(spider, rival)
    } else {
        // A spider knows what a rival with its own search will do. It races any other rival.
        rival.player == spider.player && rival.plan.len() < spider.plan.len()
    }
}

/// A tie goes to the hungrier of two spiders that are alike, or that would run side by side.
pub(crate) fn yields_a_tie(spider: &Spider, rival: &Spider) -> bool {
    rival.is_hungrier_than(spider)
        && (rival.player == spider.player || rival.square == spider.square)
}

fn is_tie(spider: &Spider, rival: &Spider) -> bool {
    rival.target == spider.target && rival.plan.len() == spider.plan.len()
}

/// The searching spiders that give way to a rival, as all plans stand now.
pub(crate) fn losers(field: &Field) -> Vec<Loser> {
    // For each ant, these are the spiders that are after it, the nearest and hungriest first.
    let mut pursuers: BTreeMap<u64, Vec<&Spider>> = BTreeMap::new();
    for spider in field.standing() {
        if let Some(ant) = spider.target {
            pursuers.entry(ant).or_default().push(spider);
        }
    }
    for spiders in pursuers.values_mut() {
        spiders.sort_by_key(|spider| (spider.plan.len(), spider.last_meal));
    }
    let mut losers = Vec::new();
    for spider in field.standing().filter(|spider| matches!(spider.player, Player::Search(_))) {
        let winner = |ant: &u64| pursuers[ant].iter().find(|rival| gives_way(spider, rival));
        let Some(ant) = spider.target else { continue };
        let Some(rival) = winner(&ant) else { continue };
        losers.push(Loser {
            spider: spider.number,
            ant,
            rival: rival.number,
            is_tie: is_tie(spider, rival),
            lost_ants: pursuers.keys().copied().filter(|ant| winner(ant).is_some()).collect(),
        });
    }
    losers
}

/// A spider's place from the left among the alike spiders, from 0, and how many those are.
pub(crate) fn place_in_line(spider: &Spider, field: &Field) -> (usize, usize) {
    // The number comes last, so that the order of the players gives none a better waiting square.
    let place = |one: &Spider| (one.square.col, one.square.row, one.last_meal, one.number);
    let alike = || field.standing().filter(|other| other.player == spider.player);
    (alike().filter(|other| place(other) < place(spider)).count(), alike().count())
}
