//! Events in words, for the move log and the animation.

use crate::spider::play::event::{Catch, Event, Summary};
use crate::spider::play::field::Field;
use crate::spider::play::player::Player;
use crate::spider::rules::moves::Move;
use crate::support::text::{counted, listed};

pub(super) const PAR: &str = "Par is the fewest turns in which an ant can be caught.";

/// What can be done at best in a chase with this par.
pub(crate) fn shortest_catch(par: Option<usize>) -> String {
    match par {
        Some(par) => format!("the shortest catch takes {}", counted(par, "move")),
        None => "no catch exists".into(),
    }
}

/// The lines that tell of an event.
pub(super) fn describe(event: Event<'_>, field: &Field) -> Vec<String> {
    let happening = match event {
        Event::Ready | Event::Await { .. } | Event::Expand { .. } | Event::Help { .. } => {
            return Vec::new();
        }
        Event::Start { seed } => {
            let Field { size, speed, rules, .. } = field;
            let title = format!(
                "Spider hunt on {size}, seed {seed}, ant speed {speed}{}",
                rules.differences()
            );
            let spiders = field.spiders.iter().map(|spider| {
                format!("Spider {} ({}) starts at {}", spider.number, spider.player, spider.square)
            });
            return [title].into_iter().chain(spiders).collect();
        }
        Event::End(summary) => return conclude(summary, field),
        Event::Spawn { number, ant, par } => {
            let par = par.map_or("out of reach".into(), |par| format!("par {par}"));
            format!("ant {number} appears at {} heading {}, {par}", ant.square, ant.heading)
        }
        Event::Search { spider, outcome, target, route } => {
            let has_given_up = !field.spiders[spider - 1].given_up.is_empty();
            let result = match (outcome.path.as_ref().zip(target), route) {
                (Some((path, ant)), _) => {
                    let moves = counted(path.len(), "move");
                    let rest = later_catches(route);
                    format!("plans to catch ant {ant} in {moves}{rest}")
                }
                (None, Some(_)) if has_given_up => "finds no catch worth going for".into(),
                (None, None) if has_given_up => "finds no other catch".into(),
                (None, _) => "finds that no catch exists".into(),
            };
            format!("spider {spider} {result} ({} expanded)", counted(outcome.expanded, "state"))
        }
        Event::Yield { spider, ant, rival, is_tie } => {
            let reason = if is_tie { "is as near and hungrier" } else { "gets there first" };
            format!("spider {spider} leaves ant {ant} to spider {rival}, which {reason}")
        }
        Event::Hint { spider, step, length } => hint(spider, step, length, field),
        Event::Move { spider, step, square } => format!("spider {spider} moves {step} to {square}"),
        Event::Escape { ant } => format!("ant {ant} escapes"),
        Event::Fall { spider } => format!("spider {spider} falls off the board"),
        Event::Eat { spider, ant, square } => format!("spider {spider} eats ant {ant} at {square}"),
    };
    vec![format!("Turn {}: {happening}", field.turn)]
}

/// `, then ants 5, 3 and 6`: the ants of a route after its first.
fn later_catches(route: Option<&[Catch]>) -> String {
    let later = route.unwrap_or_default().iter().skip(1);
    let ants: Vec<String> = later.map(|catch| catch.ant.to_string()).collect();
    match &ants[..] {
        [] => String::new(),
        [only] => format!(", then ant {only}"),
        several => format!(", then ants {}", listed(several, "and")),
    }
}

fn hint(spider: usize, step: Move, length: Option<usize>, field: &Field) -> String {
    let reason = length.map_or("no catch exists, so wait for the next ant".into(), |length| {
        format!("a catch in {}", counted(length, "move"))
    });
    let number = field.rules.moves.number(step).unwrap_or_default();
    format!("hint for spider {spider}: {number} ({step}); {reason}")
}

fn conclude(summary: &Summary, field: &Field) -> Vec<String> {
    let Summary { eaten, escaped, catchable, in_par, .. } = *summary;
    let mut lines = vec![
        format!(
            "After {}: {} eaten, {escaped} escaped",
            counted(field.turn, "turn"),
            counted(eaten, "ant")
        ),
        format!("Caught {eaten} of {}, {in_par} in par", counted(catchable, "catchable ant")),
    ];
    if field.spiders.iter().any(|spider| spider.player != Player::Human) {
        lines.push(format!("{} expanded in all", counted(summary.expanded, "state")));
    }
    lines.extend(field.spiders.iter().map(|spider| {
        let fate = if spider.has_fallen { ", fallen" } else { "" };
        format!("Spider {} ({}): score {}{fate}", spider.number, spider.player, spider.score)
    }));
    lines
}
