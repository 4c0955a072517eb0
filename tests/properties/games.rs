//! Whole games against a brute force: the hindsight optimum, and the hunter's route.

use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroU64;

use anyhow::Result;
use life_and_spider::spider::{
    Ant, Event, Field, Player, Scenario, Setup, Sink, Speed, Square, Tournament,
};
use life_and_spider::{Lines, Seed};
use rand::RngExt;

use crate::chases::{Case, KING, KNIGHT, ORDERS, SPIDER};
use crate::readings::Nobody;
use crate::{Dice, dice, pick};

/// What a game showed.
#[derive(Default)]
struct Record {
    start: Option<Square>,
    ants: Vec<Ant>,
    /// The catches of the hunter's first route: the ant's number, and the turn.
    first_route: Option<Vec<(u64, usize)>>,
    eaten: usize,
}

impl Sink for Record {
    fn event(&mut self, event: Event<'_>, field: &Field) -> Result<()> {
        match event {
            Event::Start { .. } => self.start = field.chase(1).map(|chase| chase.spider()),
            Event::Spawn { ant, .. } => self.ants.push(ant),
            Event::Search { route: Some(route), .. } if self.first_route.is_none() => {
                self.first_route =
                    Some(route.iter().map(|catch| (catch.ant, catch.length)).collect());
            }
            Event::Eat { .. } => self.eaten += 1,
            _ => {}
        }
        Ok(())
    }
}

fn setup(case: &Case, scenario: &str, player: Player) -> Setup {
    let scenario = Scenario::read(&mut Lines::new(scenario.as_bytes()), None).unwrap();
    let mut setup = scenario.setup(Some(case.size)).unwrap();
    setup.players = vec![player];
    setup.speed = Speed::new(case.speed as u32).unwrap();
    setup.rules = case.rules();
    setup
}

fn play(setup: &Setup) -> Record {
    let mut record = Record::default();
    setup.play(&mut Nobody, &mut record).unwrap();
    record
}

fn draw_case(side: u32, most_ants: usize, dice: &mut Dice) -> Case {
    let moves: &[(i32, i32)] = pick(&[&SPIDER[..], &SPIDER, &KNIGHT, &KING], dice);
    let case = Case::draw(side, most_ants, dice).under(moves, pick(&ORDERS, dice));
    Case { speed: pick(&[1, 1, 2], dice), ..case }
}

/// The case with only this one of its ants.
fn only(case: &Case, ant: Ant) -> Case {
    Case { ants: vec![ant], ..case.clone() }
}

/// Follows every square with every set of eaten ants. Ant `n` appears after turn `n * every`.
fn most_at_a_rate(case: &Case, every: i32) -> usize {
    let last_turn = case.ants.len() as i32 * every + case.size.rows.max(case.size.cols) as i32;
    // Of the ants that have left the board, only the number that were eaten is kept.
    let mut states = HashMap::from([((case.spider, BTreeSet::<i32>::new()), 0)]);
    let mut most = 0;
    for turn in 1..=last_turn {
        let appeared = (0..).zip(&case.ants).filter(|(nth, _)| nth * every < turn);
        let target = |(nth, &ant)| Some((nth, only(case, ant).targets(turn - nth * every).pop()?));
        let targets: Vec<(i32, Square)> = appeared.filter_map(target).collect();
        let mut next = HashMap::new();
        for ((from, eaten), score) in states {
            for square in case.landings(from) {
                let is_new = |(nth, at): &&(i32, Square)| *at == square && !eaten.contains(nth);
                let is_eaten = |(nth, at): &&(i32, Square)| *at == square || eaten.contains(nth);
                let score = score + targets.iter().filter(is_new).count();
                let eaten = targets.iter().filter(is_eaten).map(|&(nth, _)| nth).collect();
                let best = next.entry((square, eaten)).or_insert(score);
                *best = score.max(*best);
                most = most.max(score);
            }
        }
        states = next;
    }
    most
}

/// The same when each ant appears as the one before is eaten or escapes.
fn most_one_at_a_time(case: &Case) -> usize {
    let mut seen = BTreeSet::new();
    let mut unvisited = vec![(case.spider.row, case.spider.col, 0, 0, 0)];
    let mut most = 0;
    while let Some(state @ (row, col, nth, turns, eaten)) = unvisited.pop() {
        most = most.max(eaten);
        if nth == case.ants.len() || !seen.insert(state) {
            continue;
        }
        let alone = only(case, case.ants[nth]);
        let escapes = Case { order: ORDERS[0], ..alone.clone() }.targets(turns + 1).is_empty();
        for square in case.landings(Square { row, col }) {
            let is_caught = alone.targets(turns + 1).contains(&square);
            unvisited.push(if is_caught || escapes {
                (square.row, square.col, nth + 1, 0, eaten + usize::from(is_caught))
            } else {
                (square.row, square.col, nth, turns + 1, eaten)
            });
        }
    }
    most
}

fn hindsight(setup: &Setup) -> usize {
    let ants = setup.ants.unwrap();
    let tournament = Tournament {
        sizes: vec![setup.size()],
        speeds: vec![setup.speed],
        spawn_every: vec![setup.spawn_every],
        players: vec![Player::default()],
        rules: setup.rules.clone(),
        games: 1,
        ants,
        seed: setup.seed,
        ..Tournament::default()
    };
    let percentage = tournament.run(&mut |_| {}).unwrap().hindsight().unwrap();
    (percentage * ants as f64 / 100.0).round() as usize
}

#[test]
fn hindsight_is_the_most_that_any_moves_could_eat() {
    let dice = &mut dice(1);
    let mut improvements = 0;
    for seed in 0..150 {
        let case = draw_case(10, 1, dice);
        let mut setup = setup(&case, "", Player::Hunter);
        let every: u64 = dice.random_range(0..4);
        (setup.seed, setup.ants, setup.spawn_every) = (Seed(seed), Some(6), NonZeroU64::new(every));
        let game = play(&setup);
        let case = Case { spider: game.start.unwrap(), ants: game.ants, ..case };
        let most = if every == 0 {
            most_one_at_a_time(&case)
        } else {
            most_at_a_rate(&case, every as i32)
        };
        assert_eq!(hindsight(&setup), most, "every {every} in {case:?}");
        assert!(game.eaten <= most, "every {every} in {case:?}");
        improvements += usize::from(game.eaten < most);
    }
    assert!(improvements > 20, "only {improvements} games tell hindsight from the hunter");
}

/// The bits for eaten ants are used again after 64 ants, which only a long game shows.
#[test]
fn hindsight_stays_exact_in_a_long_game() {
    for seed in 0..6 {
        let case = draw_case(7, 1, &mut dice(seed));
        let mut setup = setup(&case, "", Player::default());
        (setup.seed, setup.ants, setup.spawn_every) = (Seed(seed), Some(150), NonZeroU64::new(1));
        let game = play(&setup);
        let case = Case { spider: game.start.unwrap(), ants: game.ants, ..case };
        assert_eq!(hindsight(&setup), most_at_a_rate(&case, 1), "{case:?}");
    }
}

#[test]
fn a_hunter_eats_as_many_of_the_ants_on_the_board_as_can_be_eaten() {
    let dice = &mut dice(2);
    let mut improvements = 0;
    for _ in 0..1500 {
        let case = draw_case(11, 4, dice);
        let line = |ant: &Ant| format!("ant {} {} at 0\n", ant.square, ant.heading);
        let ants: String = case.ants.iter().map(line).collect();
        let scenario = format!("spider {}\n{ants}", case.spider);
        let game = play(&setup(&case, &scenario, Player::Hunter));
        let route = game.first_route.unwrap();
        let most = most_at_a_rate(&case, 0);
        assert_eq!((route.len(), game.eaten), (most, most), "{case:?}");
        for (ant, turn) in route {
            let alone = only(&case, case.ants[ant as usize - 1]);
            assert!(alone.shortest().is_some_and(|par| par <= turn), "{case:?}");
        }
        improvements += usize::from(play(&setup(&case, &scenario, Player::default())).eaten < most);
    }
    assert!(improvements > 10, "only {improvements} cases tell the hunter from A*");
}
