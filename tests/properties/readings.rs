//! Every set of moves and both turn orders, against brute force.

use anyhow::{Result, bail};
use life_and_spider::spider::{
    Audit, Command, Event, Field, Heuristic, Person, Scenario, Sink, Speed, Square, TurnOrder,
};
use life_and_spider::{Lines, Size};
use rand::RngExt;
use serde_json::Value;

use crate::chases::{ADMISSIBLE, AUDIT_TOLERANCE, Case, KING, KNIGHT, ORDERS, SPIDER, every_case};
use crate::{Dice, dice, pick};

type Offsets = Vec<(i32, i32)>;

/// The named sets, and lists that are awkward in one way each.
fn chosen_sets() -> Vec<Offsets> {
    vec![
        SPIDER.into(),
        KNIGHT.into(),
        KING.into(),
        SPIDER.into_iter().rev().collect(),
        SPIDER.map(|(down, right)| (-down, right)).into(),
        vec![(-1, 0), (0, 1), (1, 0), (0, -1)],
        vec![(0, 0), (2, 0), (0, 2), (-2, 0), (0, -2)],
        vec![(0, 1), (0, -2)],
        vec![(1, 1)],
        vec![(0, 0)],
    ]
}

fn draw_set(dice: &mut Dice) -> Offsets {
    let reach = pick(&[1, 2, 3, 9], dice);
    let mut offsets = Offsets::new();
    for _ in 0..dice.random_range(1..=12) {
        let offset = (dice.random_range(-reach..=reach), dice.random_range(-reach..=reach));
        if !offsets.contains(&offset) {
            offsets.push(offset);
        }
    }
    offsets
}

fn draw_case(side: u32, most_ants: usize, dice: &mut Dice) -> Case {
    let mut sets = chosen_sets();
    let index = dice.random_range(0..2 * sets.len());
    let moves = if index < sets.len() { sets.swap_remove(index) } else { draw_set(dice) };
    Case::draw(side, most_ants, dice).under(&moves, pick(&ORDERS, dice))
}

fn check_heuristics(case: &Case) {
    for heuristic in ADMISSIBLE.map(|name| name.parse::<Heuristic>().unwrap()) {
        assert_eq!(case.faults(&heuristic, 0.0), (false, false), "{heuristic} in {case:?}");
    }
}

#[test]
fn in_every_state_of_a_small_board_the_named_sets_agree_with_brute_force() {
    for (moves, order) in [&SPIDER[..], &KNIGHT, &KING]
        .into_iter()
        .flat_map(|moves| ORDERS.map(|order| (moves, order)))
    {
        for case in (1..=2).flat_map(|speed| every_case(Size { rows: 4, cols: 5 }, speed)) {
            let case = case.under(moves, order);
            for player in ["bfs", "astar"] {
                assert_eq!(case.length(player), case.shortest(), "{player} in {case:?}");
            }
        }
    }
}

#[test]
fn under_any_rules_the_searches_agree_with_brute_force() {
    let dice = &mut dice(40);
    let mut catches = 0;
    for _ in 0..1200 {
        let case = draw_case(18, 3, dice);
        case.check_searches();
        catches += u32::from(case.shortest().is_some());
    }
    assert!((200..1000).contains(&catches), "{catches}");
}

#[test]
fn under_any_rules_the_heuristics_are_admissible_and_consistent() {
    let dice = &mut dice(41);
    (0..2000).for_each(|_| check_heuristics(&draw_case(30, 2, dice)));
}

#[test]
fn away_from_the_edges_reach_is_the_true_cost_for_a_knight_and_a_king() {
    let dice = &mut dice(42);
    for _ in 0..200 {
        let mut case =
            Case::draw(13, 1, dice).under(&pick(&[KNIGHT, KING], dice), pick(&ORDERS, dice));
        let inward = |square: Square| Square { row: square.row + 8, col: square.col + 8 };
        case.size = Size::square(28);
        case.spider = inward(case.spider);
        case.ants[0].square = inward(case.ants[0].square);
        let estimate =
            Heuristic::default().estimator(&case.chase()).estimate(case.spider, 0).unwrap();
        assert_eq!(estimate, case.shortest().map(|cost| cost as f64), "{case:?}");
    }
}

#[test]
fn an_audit_counts_the_faults_and_finds_a_loss_just_if_astar_ever_has_one() {
    let dice = &mut dice(43);
    let formulas =
        ["manhattan/3", "manhattan/2", "euclidean", "reach", "reach+(sr==1)/2", "reach+(ac==2)"];
    // Audits that are admissible, that overestimate without harm, and that mislead.
    let mut kinds = [0; 3];
    for _ in 0..60 {
        let model = draw_case(7, 1, dice);
        let text = pick(&formulas, dice);
        let heuristic: Heuristic = text.parse().unwrap();
        let mut counts = [0_u64; 2];
        let mut losses = Vec::new();
        for case in every_case(model.size, model.speed) {
            let case = case.under(&model.moves, model.order);
            if case.order == TurnOrder::AntFirst && case.spider == case.ants[0].square {
                continue;
            }
            let (is_too_high, falls_too_fast) = case.faults(&heuristic, AUDIT_TOLERANCE);
            counts[0] += u64::from(is_too_high);
            counts[1] += u64::from(falls_too_fast);
            let (length, cost) = (case.length(&format!("astar:{text}")), case.shortest());
            if length != cost {
                let (spider, ant) = (case.spider, case.ants[0]);
                losses.push(serde_json::json!({
                    "spider": [spider.row, spider.col], "ant": [ant.square.row, ant.square.col],
                    "heading": ant.heading.to_string(), "length": length, "cost": cost,
                }));
            }
        }
        let speed = Speed::new(model.speed as u32).unwrap();
        let audit = Audit::run(&heuristic, model.size, speed, &model.rules(), &mut |_| {}).unwrap();
        let mut json = Vec::new();
        audit.write_json(&mut json).unwrap();
        let json: Value = serde_json::from_slice(&json).unwrap();
        assert_eq!(
            ["overestimates", "inconsistencies"].map(|key| json[key].as_u64().unwrap()),
            counts,
            "{text} in {model:?}"
        );
        assert_eq!(audit.misleads(), !losses.is_empty(), "{text} in {model:?}");
        assert!(losses.is_empty() || losses.contains(&json["loss"]), "{json} in {model:?}");
        kinds[usize::from(!audit.is_admissible()) + usize::from(audit.misleads())] += 1;
    }
    assert!(kinds.iter().all(|&count| count >= 3), "{kinds:?}");
}

/// The par of the first ant, and the turn in which it was eaten.
#[derive(Default)]
struct Story {
    par: Option<usize>,
    eaten: Option<usize>,
    turns: usize,
}

impl Sink for Story {
    fn event(&mut self, event: Event<'_>, _: &Field) -> Result<()> {
        match event {
            Event::Spawn { par, .. } => self.par = par,
            Event::Ready => self.turns += 1,
            Event::Eat { .. } => self.eaten = Some(self.turns),
            _ => {}
        }
        Ok(())
    }
}

pub struct Nobody;

impl Person for Nobody {
    fn command(&mut self, _: usize, _: &Field) -> Result<Command> {
        bail!("no spider is a person's")
    }
}

#[test]
fn under_any_rules_a_scenario_has_its_par_and_is_played_in_it() {
    let dice = &mut dice(44);
    for _ in 0..400 {
        let case = draw_case(16, 1, dice);
        let Case { size, spider, speed, moves, order, .. } = &case;
        let (ant, heading) = (case.ants[0].square, case.ants[0].heading);
        let text = format!(
            "size {size}\nspeed {speed}\nmoves {moves:?}\norder {order}\nspider {} {}\nant {} {} {heading}\n",
            spider.row, spider.col, ant.row, ant.col
        );
        let setup =
            Scenario::read(&mut Lines::new(text.as_bytes()), None).unwrap().setup(None).unwrap();
        let mut story = Story::default();
        setup.play(&mut Nobody, &mut story).unwrap();
        assert_eq!([story.par, story.eaten], [case.shortest(); 2], "{text}");
    }
}
