//! What a pattern is said to become is what it becomes in the naive game.

use std::collections::HashMap;

use anyhow::Result;
use life_and_spider::internal::life::{Identity, Limits};
use life_and_spider::life::{EngineKind, Reader, Simulation, Surface, Tuning};
use life_and_spider::{Lines, Size};
use rand::RngExt;
use serde_json::{Value, json};

use crate::ashes::{Ash, Cells, Repeater};
use crate::engines::tunings;
use crate::naive::World;
use crate::{Dice, dice, pick};

const LIMITS: Limits = Limits { rounds: 1000, population: 400 };

/// The JSON for a file.
pub fn identify(file: &str, limits: Limits, tuning: Tuning) -> Result<Value> {
    let world = Reader::default().read(&mut Lines::new(file.as_bytes()))?.world;
    let mut line = Vec::new();
    Identity::of(world, limits, tuning, &mut |_| Ok(()))?.write_json("-", &mut line)?;
    Ok(serde_json::from_slice(&line)?)
}

/// Mostly Conway's rule, and else one that is near enough to it for soups to settle.
fn with_calm_rule(mut world: World, dice: &mut Dice) -> World {
    if dice.random_bool(0.5) {
        world.births.extend((5..=8).filter(|_| dice.random_bool(0.3)));
        world.survivals = vec![pick(&[0, 1, 3, 3], dice), 2];
        world.survivals.extend((6..=8).filter(|_| dice.random_bool(0.3)));
        world.survivals.sort();
    }
    world
}

/// The objects of an answer in their standard forms, each as often as it is counted.
fn named_objects(answer: &Value, world: &World) -> Result<Vec<Cells>> {
    let mut forms = Vec::new();
    for (code, count) in answer["objects"].as_object().unwrap() {
        let object = Reader::default().read(&mut Lines::new(code.as_bytes()))?.world;
        let mut cells = Cells::new();
        Simulation::new(object, Tuning::default())?
            .each_creature(|cell| cells.extend([(cell.row, cell.col)]))?;
        let form = Repeater::of(world, &cells).unwrap().standard_form();
        forms.extend(vec![form; count.as_u64().unwrap() as usize]);
    }
    forms.sort();
    Ok(forms)
}

/// Holds an answer against the ash of a round, and tells whether the naive version could judge it.
fn agrees(answer: &Value, world: &World, round: usize) -> Result<bool> {
    let Some(ash) = Ash::of(world, round) else { return Ok(false) };
    let expected = (&json!(ash.lifespan), &json!(ash.population));
    assert_eq!((&answer["lifespan"], &answer["population"]), expected, "{world:?}");
    assert_eq!(answer["kind"] == "dies", ash.population == 0, "{world:?}");
    let objects = ash.clusters.into_iter().map(|cluster| cluster.objects(world));
    let Some(objects) = objects.collect::<Option<Vec<Vec<Repeater>>>>() else { return Ok(false) };
    let mut forms: Vec<Cells> = objects.iter().flatten().map(Repeater::standard_form).collect();
    forms.sort();
    assert_eq!(named_objects(answer, world)?, forms, "{world:?}");
    Ok(true)
}

#[test]
fn a_soup_on_the_plane_settles_when_and_into_what_the_definitions_say() -> Result<()> {
    let (dice, tunings) = (&mut dice(1), tunings(&[EngineKind::Auto]));
    let (mut judged, mut with_ships) = (0, 0);
    for trial in 0..800 {
        let soup = World::soup(Surface::Plane, (-3, 61), Size::square(6), 0.45, dice);
        let world = with_calm_rule(soup, dice);
        let answer = identify(&world.json(), LIMITS, tunings[trial % tunings.len()])?;
        // By this round the spaceships have left the rest behind.
        let round = answer["lifespan"].as_u64().map_or(usize::MAX, |round| round as usize + 60);
        if round <= 200 && agrees(&answer, &world, round)? {
            judged += 1;
            with_ships += usize::from(answer["objects"].to_string().contains("xq"));
        }
    }
    assert!(judged > 300 && with_ships > 10, "{judged} {with_ships}");
    Ok(())
}

#[test]
fn objects_that_lie_close_together_are_told_apart_as_the_definition_says() -> Result<()> {
    let objects: [&[(i64, i64)]; 5] = [
        &[(0, 0), (0, 1), (1, 0), (1, 1)],
        &[(0, 0), (0, 1), (0, 2)],
        &[(0, 0), (0, 1), (1, 0), (1, 2), (2, 1)],
        &[(0, 0), (0, 1), (0, 3), (1, 0), (1, 2), (1, 3)],
        // A table, which needs something beside it.
        &[(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 3)],
    ];
    let (dice, mut split, mut whole) = (&mut dice(2), 0, 0);
    for _ in 0..6000 {
        let mut world = World::soup(Surface::Plane, (0, 0), Size::square(1), 0.0, dice);
        for _ in 0..dice.random_range(2..=3) {
            let (top, left) = (dice.random_range(0..6), dice.random_range(0..6));
            let (down, right) = (pick(&[-1, 1], dice), pick(&[-1, 1], dice));
            let cells = pick(&objects, dice).iter();
            world.creatures.extend(cells.map(|(row, col)| (top + down * row, left + right * col)));
        }
        if world.next().next().creatures == world.creatures {
            let answer = identify(&world.json(), LIMITS, Tuning::default())?;
            assert!(agrees(&answer, &world, 0)?);
            let is_whole = answer["objects"].get(answer["apgcode"].as_str().unwrap()).is_some();
            *(if is_whole { &mut whole } else { &mut split }) += 1;
        }
    }
    assert!(split > 100 && whole > 10, "{split} {whole}");
    Ok(())
}

#[test]
fn a_glider_hits_or_misses_a_far_object_in_every_lane() -> Result<()> {
    let (mut hits, mut misses) = (0, 0);
    for lane in -8..=8 {
        for target in [&[(0, 0), (0, 1), (1, 0), (1, 1)][..], &[(0, 0), (0, 1), (0, 2)]] {
            let mut world = World::soup(Surface::Plane, (0, 0), Size::square(1), 0.0, &mut dice(0));
            world.creatures.extend([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]);
            world.creatures.extend(target.iter().map(|(row, col)| (row + 40, col + 40 + lane)));
            let answer = identify(&world.json(), Limits::default(), Tuning::default())?;
            // Whatever the answer, the glider has met or passed its target by then.
            let round = answer["lifespan"].as_u64().unwrap() as usize + 250;
            assert!(agrees(&answer, &world, round)?, "{lane} {target:?}");
            *(if answer["lifespan"] == 0 { &mut misses } else { &mut hits }) += 1;
        }
    }
    assert!(hits > 10 && misses > 5, "{hits} {misses}");
    Ok(())
}

#[test]
fn a_board_settles_in_the_first_round_that_comes_back() -> Result<()> {
    let (dice, mut kinds) = (&mut dice(3), HashMap::<String, u32>::new());
    for _ in 0..400 {
        let size = Size { rows: dice.random_range(1..=8), cols: dice.random_range(1..=8) };
        let surfaces = [Surface::Board(size), Surface::Torus(size), Surface::Mirror(size)];
        let soup = World::soup(pick(&surfaces, dice), (0, 0), size, 0.4, dice);
        let start = if dice.random_bool(0.3) { soup.with_random_rule(dice) } else { soup };
        let (mut world, mut seen) = (start.clone(), HashMap::<Cells, u64>::new());
        while seen.len() < 150 && !seen.contains_key(&world.creatures) {
            seen.insert(world.creatures.clone(), seen.len() as u64);
            world = world.next();
        }
        let limits = Limits { rounds: 150, ..LIMITS };
        let answer = identify(&start.json(), limits, Tuning::default())?;
        let (kind, period) = match seen.get(&world.creatures) {
            None => ("unknown", None),
            Some(_) if world.creatures.is_empty() => ("dies", None),
            Some(0) if seen.len() == 1 => ("still-life", Some(1)),
            Some(0) => ("oscillator", Some(seen.len() as u64)),
            Some(first) => ("settles", Some(seen.len() as u64 - first)),
        };
        let lifespan = seen.get(&world.creatures);
        let expected = json!([kind, period, lifespan, lifespan.map(|_| world.creatures.len())]);
        let found = ["kind", "period", "lifespan", "population"].map(|key| &answer[key]);
        assert_eq!(json!(found), expected, "{start:?}");
        *kinds.entry(kind.into()).or_default() += 1;
    }
    assert_eq!(kinds.len(), 5, "{kinds:?}");
    Ok(())
}
