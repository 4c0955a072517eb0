//! Every engine and instruction set writes the very record that the naive game does.

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::{Result, bail};
use life_and_spider::life::{
    Cell, EngineKind, Event, Format, Game, Print, Reader, Settings, Simd, Simulation, Sink,
    Surface, Tuning,
};
use life_and_spider::{Lines, Size};
use rand::RngExt;

use crate::naive::{Record, World};
use crate::tables::{FAMILIES, ISOTROPIC, Table, joined_surfaces};
use crate::{Dice, dice, pick, play};

#[derive(Clone, Copy, Debug)]
enum Step {
    Play(u64),
    Edit(Cell, bool),
}

/// These engines on every instruction set that the processor has, with one thread or three.
pub fn tunings(engines: &[EngineKind]) -> Vec<Tuning> {
    let sets = Simd::ALL.iter().filter(|&&simd| simd != Simd::Auto && simd.is_available());
    let mut tunings = Vec::new();
    for (index, &simd) in sets.enumerate() {
        for &engine in engines {
            let mut tuning = Tuning::default();
            (tuning.engine, tuning.simd) = (engine, simd);
            tuning.threads = NonZeroUsize::new(if index == 1 { 1 } else { 3 });
            tunings.push(tuning);
        }
    }
    assert!(tunings.iter().any(|tuning| tuning.simd == Simd::Portable));
    tunings
}

/// Plays stretches of `rounds`, with random edits between them, and compares all records.
fn check(world: &World, rounds: &[u64], tunings: &[Tuning], dice: &mut Dice) {
    let every = pick(&[1, 7, 1000, 1000], dice);
    let mut records =
        [true, false].map(|has_statistics| Record::new(world.clone(), every, has_statistics));
    let mut script = Vec::new();
    for (index, &rounds) in rounds.iter().enumerate() {
        for _ in 0..if index == 0 { 0 } else { 3 } {
            let (row, col) = records[0].creature(dice).unwrap_or((0, 0));
            let is_alive = dice.random_bool(0.6);
            let col = if is_alive {
                (col - 1).max(world.surface.size().map_or(i64::MIN, |_| 0))
            } else {
                col
            };
            records.iter_mut().for_each(|record| record.edit((row, col), is_alive));
            script.push(Step::Edit(Cell { row, col }, is_alive));
        }
        records.iter_mut().for_each(|record| record.play(rounds));
        script.push(Step::Play(rounds));
    }
    let input = world.json();
    for (expected, statistics) in records.map(Record::finish).into_iter().zip([true, false]) {
        for &tuning in tunings {
            let mut settings = Settings::default();
            (settings.print, settings.statistics, settings.tuning) =
                (Print::Every(NonZeroU64::new(every).unwrap()), statistics, tuning);
            let written =
                play(input.as_bytes(), Reader::default(), settings, Format::Json, |game| {
                    script.iter().try_for_each(|&step| match step {
                        Step::Play(rounds) => game.play(rounds),
                        Step::Edit(cell, is_alive) => game.edit(cell, is_alive).map(drop),
                    })
                })
                .unwrap();
            for (written, expected) in written.lines().chain([""]).zip(expected.lines().chain([""]))
            {
                assert!(
                    written == expected,
                    "{:?} {:?} {settings:?} {script:?}\n{written:.200}\n{expected:.200}",
                    world.surface,
                    world.table
                );
            }
        }
    }
}

fn boards(size: Size) -> [(Surface, Vec<Tuning>); 3] {
    let all = [EngineKind::Dense, EngineKind::Tiles];
    let can_tile = size.rows.is_multiple_of(16) && size.cols.is_multiple_of(64);
    [
        (Surface::Board(size), tunings(&all)),
        (Surface::Torus(size), tunings(&all[..if can_tile { 2 } else { 1 }])),
        (Surface::Mirror(size), tunings(&[EngineKind::Dense])),
    ]
}

#[test]
fn tiny_sides_and_widths_around_each_word_and_vector_boundary() {
    let dice = &mut dice(1);
    let around = |width: u32| width - 1..=width + 1;
    let widths = (1..=5).chain([20, 29, 30, 31, 452, 453]).chain(
        [64, 68, 128, 196, 256, 512, 964, 1024, 1536, 1988, 2048, 4096]
            .into_iter()
            .flat_map(around),
    );
    for (rows, cols) in widths.flat_map(|cols| [1, 2, 3, 7].map(|rows| (rows, cols))) {
        let size = Size { rows, cols };
        for (surface, tunings) in boards(size) {
            check(&World::soup(surface, (0, 0), size, 0.4, dice), &[33, 3], &tunings, dice);
        }
    }
}

#[test]
fn tall_boards_of_several_bands_and_tiles() {
    let dice = &mut dice(2);
    for (rows, cols) in [
        (1025, 1),
        (2050, 2),
        (1100, 9),
        (150, 1030),
        (64, 64),
        (65, 70),
        (128, 64),
        (16, 64),
        (48, 128),
    ] {
        let size = Size { rows, cols };
        for (surface, tunings) in boards(size) {
            check(&World::soup(surface, (0, 0), size, 0.4, dice), &[64, 31], &tunings, dice);
        }
    }
}

#[test]
fn quiet_regions_wake_when_something_arrives() {
    let dice = &mut dice(3);
    for (rows, cols) in [(6144, 128), (5000, 100), (640, 640)] {
        let size = Size { rows, cols };
        for (surface, mut tunings) in boards(size) {
            let mut world =
                World::soup(surface, (i64::from(rows) - 12, 0), Size::square(12), 0.4, dice);
            // A glider that crosses into a band which has long been at rest, and a blinker.
            let top = i64::from(rows).min(2000) - 30 + if rows > 6000 { 48 } else { 0 };
            world.creatures.extend(
                [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)].map(|(row, col)| (top + row, col + 20)),
            );
            world.creatures.extend([(5, 30), (5, 31), (5, 32)]);
            tunings.push(Tuning::default());
            check(&world, &[500, 130], &tunings, dice);
        }
    }
}

#[test]
fn any_rule_on_any_surface() {
    let dice = &mut dice(4);
    for _ in 0..30 {
        let size = Size { rows: dice.random_range(1..20), cols: dice.random_range(1..90) };
        let plane = (Surface::Plane, tunings(&[EngineKind::Tiles, EngineKind::HashLife]));
        for (surface, tunings) in boards(size).into_iter().chain([plane]) {
            let world = World::soup(surface, (0, 0), size, dice.random_range(0.1..0.9), dice)
                .with_random_rule(dice);
            check(&world, &[dice.random_range(1..20), 2], &tunings, dice);
        }
    }
}

fn conway() -> Table {
    Table::new(ISOTROPIC, |is_alive, neighbours| neighbours == 3 || is_alive && neighbours == 2)
}

#[test]
fn any_table_on_any_surface() {
    let dice = &mut dice(12);
    for (trial, &family) in FAMILIES.iter().cycle().take(3 * FAMILIES.len()).enumerate() {
        let size = match trial / FAMILIES.len() {
            0 => Size::square(dice.random_range(1..12)),
            1 => Size { rows: dice.random_range(1..8), cols: dice.random_range(1..140) },
            _ => Size { rows: 16, cols: 64 },
        };
        let mut surfaces = boards(size).to_vec();
        let joined = joined_surfaces(size, dice).into_iter();
        surfaces.extend(joined.map(|surface| (surface, tunings(&[EngineKind::Dense]))));
        for (surface, tunings) in surfaces {
            let world = World::soup(surface, (0, 0), size, 0.5, dice);
            check(&world.with_table(Table::random(family, dice)), &[33, 2], &tunings, dice);
        }
    }
}

#[test]
fn any_table_on_the_plane() {
    let dice = &mut dice(13);
    let tunings = tunings(&[EngineKind::Tiles, EngineKind::HashLife]);
    for &family in FAMILIES.iter().cycle().take(3 * FAMILIES.len()) {
        // So dense a soup has nearly every neighbourhood. 31 rounds take a leap of each length.
        let soup = World::soup(Surface::Plane, (-20, 40), Size::square(48), 0.5, dice);
        check(&soup.with_table(Table::random(family, dice)), &[31, 1], &tunings, dice);
    }
}

#[test]
fn joined_edges_around_each_word_and_vector_boundary() {
    let (dice, tunings) = (&mut dice(14), tunings(&[EngineKind::Dense]));
    let wide =
        [63, 64, 65, 128, 196, 197, 256, 452, 512, 1024, 1030].map(|cols| Size { rows: 4, cols });
    for size in wide.into_iter().chain([1, 2, 30, 64, 70].map(Size::square)) {
        for surface in joined_surfaces(size, dice) {
            let world = World::soup(surface, (0, 0), size, 0.4, dice).with_table(conway());
            check(&world, &[33, 3], &tunings, dice);
        }
    }
}

#[test]
fn a_band_at_rest_wakes_when_a_glider_arrives_across_joined_edges() {
    let (dice, tunings) = (&mut dice(15), tunings(&[EngineKind::Dense]));
    // There are four bands, so not all are neighbours on the board itself.
    let side = 3100;
    let (last, size) = (i64::from(side) - 1, Size::square(side));
    for surface in joined_surfaces(size, dice) {
        for (top, left) in [(1000, last - 22), (100, last - 22), (last - 22, 1000)] {
            let mut world = World::soup(surface, (0, 0), Size::square(1), 0.0, dice);
            let glider = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
            world.creatures.extend(glider.map(|(row, col)| (top + row, left + col)));
            let mut later = world.clone().with_table(conway());
            (0..120).for_each(|_| later = later.next());
            let start =
                Reader::default().read(&mut Lines::new(world.json().as_bytes())).unwrap().world;
            let mut run = Simulation::new(start, pick(&tunings, dice)).unwrap();
            run.step(120).unwrap();
            let mut found = Vec::new();
            run.each_creature(|cell| found.push((cell.row, cell.col))).unwrap();
            assert_eq!(found, Vec::from_iter(later.creatures), "{surface:?} {top} {left}");
        }
    }
}

#[test]
fn soups_anywhere_on_the_plane() {
    let dice = &mut dice(5);
    let tunings = tunings(&[EngineKind::Auto, EngineKind::Tiles, EngineKind::HashLife]);
    for corner in [
        (0, 0),
        (-7, -7),
        (58, -70),
        (-(1 << 40) - 3, 1 << 55),
        ((1 << 62) - 5000, 5000 - (1 << 62)),
    ] {
        for _ in 0..3 {
            let world = World::soup(Surface::Plane, corner, Size::square(12), 0.4, dice);
            check(&world, &[dice.random_range(100..400), dice.random_range(1..70)], &tunings, dice);
        }
    }
}

#[test]
fn rounds_that_are_computed_after_a_repeat_equal_rounds_that_are_played() {
    let dice = &mut dice(6);
    for _ in 0..40 {
        let size = Size { rows: dice.random_range(4..12), cols: dice.random_range(4..12) };
        for (surface, _) in boards(size) {
            let world = World::soup(surface, (0, 0), size, 0.4, dice);
            check(&world, &[dice.random_range(1500..2500), 900], &[Tuning::default()], dice);
        }
    }
}

#[test]
fn hashlife_in_little_memory_collects_garbage_and_agrees_with_tiles() {
    let world = World::soup(Surface::Plane, (0, 0), Size::square(100), 0.4, &mut dice(7)).json();
    let last_round = |engine: EngineKind, memory: u64| {
        let mut settings = Settings::default();
        (settings.print, settings.statistics) = (Print::Last, false);
        (settings.tuning.engine, settings.tuning.memory) = (engine, memory);
        play(world.as_bytes(), Reader::default(), settings, Format::Rle, |game| game.play(5001))
    };
    let expected = last_round(EngineKind::Tiles, 1 << 30).unwrap();
    for memory in [1 << 30, 2 << 20, 300 << 10] {
        assert_eq!(last_round(EngineKind::HashLife, memory).unwrap(), expected, "{memory}");
    }
    let error = last_round(EngineKind::HashLife, 20 << 10).unwrap_err();
    assert!(error.to_string().contains("does not fit"), "{error}");
}

#[test]
fn hashlife_forgets_its_patches_in_little_memory_and_agrees_with_tiles() {
    let soup = World::soup(Surface::Plane, (0, 0), Size::square(100), 0.4, &mut dice(16)).json();
    let last_round = |engine: EngineKind, memory: u64| {
        let (mut reader, mut settings) = (Reader::default(), Settings::default());
        reader.universe = Some("B3/S2-i34q".parse().unwrap());
        (settings.print, settings.statistics) = (Print::Last, false);
        (settings.tuning.engine, settings.tuning.memory) = (engine, memory);
        play(soup.as_bytes(), reader, settings, Format::Rle, |game| game.play(2001)).unwrap()
    };
    let expected = last_round(EngineKind::Tiles, 1 << 30);
    for memory in [1 << 30, 300 << 10] {
        assert_eq!(last_round(EngineKind::HashLife, memory), expected, "{memory}");
    }
}

#[test]
fn a_round_that_takes_hashlife_several_attempts_is_shown_once() {
    let world = World::soup(Surface::Plane, (0, 0), Size::square(2400), 0.01, &mut dice(8)).json();
    let record = |engine: EngineKind| {
        let mut settings = Settings::default();
        settings.tuning.engine = engine;
        play(world.as_bytes(), Reader::default(), settings, Format::Json, |game| game.play(2))
            .unwrap()
    };
    assert!(record(EngineKind::HashLife) == record(EngineKind::Tiles));
}

#[test]
fn more_memory_never_turns_success_into_failure() {
    let blinkers = format!("x = 3, y = 0\n{}!", "3o200$".repeat(300));
    let soup = World::soup(Surface::Plane, (0, 0), Size::square(300), 0.4, &mut dice(9)).json();
    for (pattern, statistics) in
        [(&blinkers, false), (&blinkers, true), (&soup, false), (&soup, true)]
    {
        let within = |memory: u64| {
            let mut settings = Settings::default();
            (settings.print, settings.statistics) = (Print::Last, statistics);
            settings.tuning.memory = memory;
            play(pattern.as_bytes(), Reader::default(), settings, Format::Json, |game| {
                game.play(10)
            })
        };
        let expected = within(1 << 30).unwrap();
        let caps = std::iter::successors(Some(256), |memory| Some(memory + memory / 8));
        let mut results = caps.take_while(|&memory| memory < 1 << 20).map(within).peekable();
        assert!(results.peek().unwrap().is_err());
        let successes: Vec<String> =
            results.skip_while(Result::is_err).map(Result::unwrap).collect();
        assert!(successes.len() > 10 && successes.iter().all(|record| *record == expected));
    }
}

#[test]
fn a_repeat_is_found_though_hashlife_has_no_room_to_leap() {
    let dice = &mut dice(11);
    let mut world = World::soup(Surface::Plane, (0, 0), Size::square(1), 0.0, dice);
    for index in 0..400 {
        // A row of ten becomes a pentadecathlon, whose period is 15.
        let row = index / 20 * 40 + dice.random_range(0..20);
        let col = index % 20 * 40 + dice.random_range(0..16);
        world.creatures.extend((0..10).map(|step| (row, col + step)));
    }
    let end = |memory: u64, rounds: u64| {
        let mut settings = Settings::default();
        (settings.print, settings.statistics) = (Print::Last, false);
        settings.tuning.memory = memory;
        play(world.json().as_bytes(), Reader::default(), settings, Format::Life106, |game| {
            game.play(rounds)
        })
        .unwrap()
    };
    let expected = end(1 << 30, 22);
    for memory in [500 << 10, 700 << 10, 1 << 20] {
        assert_eq!(end(memory, 15 * 10_u64.pow(16) + 22), expected, "{memory}");
    }
}

#[test]
fn many_tiles_on_several_threads() {
    let dice = &mut dice(10);
    // Each small soup lies across the corner of four tiles, which makes enough for three threads.
    let mut world = World::soup(Surface::Plane, (0, 0), Size::square(1), 1.0, dice);
    for index in 0..7000 {
        let corner = (index / 60 * 32 - 2, index % 60 * 128 - 2);
        world
            .creatures
            .extend(World::soup(Surface::Plane, corner, Size::square(4), 0.6, dice).creatures);
    }
    check(&world, &[5], &tunings(&[EngineKind::Tiles]), dice);
}

/// Keeps the creatures of each frame, and cancels every run.
struct Impatient(Vec<Cell>);

impl Sink for Impatient {
    fn event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Round(frame) => frame.each_creature(&mut |cell| {
                self.0.push(cell);
                Ok(())
            }),
            Event::Progress { .. } => bail!("cancelled"),
            _ => Ok(()),
        }
    }
}

#[test]
fn a_cancelled_game_shows_no_wrong_round() {
    let world = Reader::default().read(&mut Lines::new(&b"3o!"[..])).unwrap().world;
    let (mut settings, mut sink) = (Settings::default(), Impatient(Vec::new()));
    settings.statistics = false;
    let mut game = Game::start(world, settings, &mut sink).unwrap();
    assert!(game.play(1).is_err() && game.show().is_err() && game.finish().is_err());
    assert_eq!(sink.0, [0, 1, 2].map(|col| Cell { row: 0, col }));
}
