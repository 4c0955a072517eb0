//! Hand-overs change no result, so only these tests can see that they happen.

use super::EngineKind::{Dense, HashLife, Tiles};
use super::*;
use crate::life::engine::cells::Quadtree;
use crate::life::formats::read::Reader;
use crate::life::game::world::Scattering;
use crate::{Lines, Seed};

const GUN: &str = include_str!("../../../../examples/gun.rle");

fn pattern(text: &str) -> Store {
    let world = Reader::default().read(&mut Lines::new(text.as_bytes())).unwrap().world;
    Arc::unwrap_or_clone(world.cells)
}

fn soup(side: u32) -> Store {
    Store::Board(Scattering::default().fill(Size::square(side), Seed(1)).unwrap())
}

/// A run of `rounds` that stops every `stride` rounds.
struct TestRun {
    surface: Surface,
    rule: Rule,
    rounds: u64,
    stride: u64,
    is_counted: bool,
    memory: u64,
}

impl TestRun {
    fn of(rounds: u64) -> TestRun {
        let memory = Tuning::default().memory;
        TestRun {
            surface: Surface::Plane,
            rule: Rule::CONWAY,
            rounds,
            stride: rounds,
            is_counted: false,
            memory,
        }
    }

    /// Each engine's turn and its rounds. The cells must end as with `referee` alone.
    fn turns(&self, cells: Store, referee: EngineKind) -> Vec<(EngineKind, u64)> {
        let cells = Arc::new(cells);
        let tuning = Tuning { memory: self.memory, ..Tuning::default() };
        let (turns, end) = self.play(cells.clone(), tuning);
        let (_, expected) = self.play(cells, Tuning { engine: referee, ..Tuning::default() });
        assert!(end.equals(&expected).unwrap());
        turns
    }

    fn play(&self, cells: Arc<Store>, tuning: Tuning) -> (Vec<(EngineKind, u64)>, Store) {
        let TestRun { surface, rule, stride, is_counted, .. } = *self;
        let mut runner = Runner::new(cells, surface, rule, tuning).unwrap();
        runner.is_counting = is_counted;
        let mut turns = Vec::new();
        let mut done = 0;
        while done < self.rounds {
            let to_end = self.rounds - done;
            let to_stop = to_end.min(stride - done % stride);
            let kind = runner.engine().unwrap().kind();
            let rounds = if is_counted {
                runner.count(to_stop, to_end).unwrap().len() as u64
            } else {
                runner.advance(Errand { to_stop, to_end, stride, is_counted }).unwrap()
            };
            match turns.last_mut() {
                Some((last, sum)) if *last == kind => *sum += rounds,
                _ => turns.push((kind, rounds)),
            }
            done += rounds;
        }
        (turns, Store::listed(runner.cells()).unwrap())
    }
}

fn rounds_of(kind: EngineKind, turns: &[(EngineKind, u64)]) -> u64 {
    turns.iter().filter(|turn| turn.0 == kind).map(|turn| turn.1).sum()
}

#[test]
fn a_gun_goes_to_hashlife_though_it_stops_often() {
    let turns = TestRun { stride: 100, ..TestRun::of(30_000) }.turns(pattern(GUN), HashLife);
    assert!(rounds_of(HashLife, &turns) > 25_000, "{turns:?}");
}

#[test]
fn a_gun_stays_with_tiles_if_every_round_is_counted() {
    let turns = TestRun { is_counted: true, ..TestRun::of(3000) }.turns(pattern(GUN), Tiles);
    assert!(rounds_of(Tiles, &turns) > 2700, "{turns:?}");
}

#[test]
fn a_soup_that_burns_down_is_left_to_tiles() {
    assert_eq!(TestRun::of(2000).turns(soup(400), Tiles), [(Tiles, 2000)]);
}

#[test]
fn hashlife_soon_loses_its_trial_on_wild_chaos_and_hands_back() {
    let turns =
        TestRun { rule: "B34/S34".parse().unwrap(), ..TestRun::of(2000) }.turns(soup(200), Tiles);
    assert_eq!(
        turns.iter().take(3).map(|turn| turn.0).collect::<Vec<_>>(),
        [Tiles, HashLife, Tiles]
    );
    assert!(rounds_of(Tiles, &turns) > 1600, "{turns:?}");
}

#[test]
fn hashlife_takes_over_when_chaos_has_settled() {
    let turns = TestRun::of(40_000).turns(soup(200), HashLife);
    assert!(rounds_of(HashLife, &turns) > 20_000, "{turns:?}");
}

#[test]
fn many_gliders_far_apart_begin_with_hashlife_even_in_a_short_run() {
    let gliders = pattern(&format!("x = 3, y = 0\n{}!", "bo$2bo$3o97$".repeat(4000)));
    assert_eq!(TestRun::of(100).turns(gliders, Tiles), [(HashLife, 100)]);
}

#[test]
fn a_large_soup_begins_with_tiles_though_it_comes_as_a_tree() {
    let tree = Store::Tree(Quadtree::of(&soup(1600), Cell::ORIGIN).unwrap());
    assert_eq!(TestRun::of(8).turns(tree, Tiles), [(Tiles, 8)]);
}

#[test]
fn a_long_leap_that_is_winning_is_not_broken_off() {
    // Andrzej Okrasinski's methuselah Iwona is chaotic, but leaves most of its ash alone.
    let iwona = pattern("14b3o6$2bo$3b2o$3bo14bo$18bo$18bo$19bo$18b2o$7b2o$8bo5$2o$bo!");
    let turns = TestRun::of(1 << 16).turns(iwona, HashLife);
    assert!(rounds_of(HashLife, &turns) > 60_000, "{turns:?}");
}

#[test]
fn tiles_that_run_out_of_memory_hand_over_to_hashlife() {
    // The blinkers fit, and the tiles that they spread into do not.
    let blinkers = pattern(&format!("x = 3, y = 0\n{}!", "3o208$".repeat(500)));
    let turns = TestRun { memory: 600 * TILE_BYTES, ..TestRun::of(9) }.turns(blinkers, Tiles);
    assert_eq!((turns[0].0, turns[1].0), (Tiles, HashLife));
}

#[test]
fn a_board_goes_to_tiles_when_it_has_calmed_down() {
    for (stride, is_counted) in [(6000, false), (7, false), (6000, true)] {
        let run = TestRun {
            surface: Surface::Torus(Size::square(512)),
            stride,
            is_counted,
            ..TestRun::of(6000)
        };
        let turns = run.turns(soup(512), Dense);
        assert!(turns[0].0 == Dense && turns[0].1 >= 900, "{turns:?}");
        assert!(turns.len() <= 4 && turns[turns.len() - 1].0 == Tiles, "{turns:?}");
    }
}

#[test]
fn a_board_goes_to_the_dense_engine_when_it_fills_up() {
    let size = Size::square(512);
    let seeds = "B2/S".parse().unwrap();
    let mut runner =
        Runner::new(Arc::new(soup(8)), Surface::Torus(size), seeds, Tuning::default()).unwrap();
    runner.is_counting = true;
    let mut kinds = Vec::new();
    // Each run is a single round, as in a dialogue.
    for _ in 0..400 {
        runner.count(1, 1).unwrap();
        kinds.extend(runner.kind());
    }
    kinds.dedup();
    assert_eq!(kinds, [Tiles, Dense]);
}
