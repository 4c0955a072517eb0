//! What a pattern is said to become is what it becomes in the naive game.

use std::collections::HashMap;

use anyhow::Result;
use life_and_spider::life::{
    EngineKind, Identity, Join, Limits, Reader, Simulation, Surface, Tuning,
};
use life_and_spider::{Lines, Size};
use rand::RngExt;
use serde_json::{Value, json};

use crate::ashes::{Ash, Cells, Repeater};
use crate::engines::tunings;
use crate::naive::World;
use crate::tables::{FAMILIES, Family, MOORE, Table, copied_to, joined_surfaces};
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
        let form = Repeater::of(world, &cells).unwrap().standard_form(world);
        forms.extend(vec![form; count.as_u64().unwrap() as usize]);
    }
    forms.sort();
    let kinds = forms.chunk_by(Cells::eq).count();
    assert_eq!(kinds, answer["objects"].as_object().unwrap().len(), "one has two codes: {world:?}");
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
    let mut forms: Vec<Cells> =
        objects.iter().flatten().map(|object| object.standard_form(world)).collect();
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

/// A table under which most soups settle: Conway's rule or one on fewer neighbours, changed a little.
pub fn calm_table(family: Family, dice: &mut Dice) -> Table {
    Table::new(family, |is_alive, neighbours| match (family.0 == MOORE, is_alive, neighbours) {
        (true, false, 3) | (true, true, 2 | 3) => dice.random_bool(0.9),
        (true, _, 4..) => dice.random_bool(0.1),
        (false, false, 2..) => dice.random_bool(0.3),
        (false, true, 1..) => dice.random_bool(0.6),
        _ => false,
    })
}

#[test]
fn under_any_table_only_its_own_symmetries_make_objects_the_same() -> Result<()> {
    let (dice, tunings) = (&mut dice(4), tunings(&[EngineKind::Auto]));
    for (index, family) in FAMILIES.into_iter().enumerate() {
        let mut with_several = 0;
        for trial in 0..200 {
            if with_several == 8 {
                break;
            }
            let soup = World::soup(Surface::Plane, (-3, 61), Size::square(12), 0.35, dice);
            let world = soup.with_table(calm_table(family, dice));
            let answer = identify(&world.json(), LIMITS, tunings[trial % tunings.len()])?;
            let round = answer["lifespan"].as_u64().map_or(usize::MAX, |round| round as usize + 60);
            if round <= 200 && agrees(&answer, &world, round)? {
                with_several += usize::from(answer["objects"].as_object().unwrap().len() > 1);
            }
        }
        assert_eq!(with_several, 8, "family {index}");
    }
    Ok(())
}

#[test]
fn a_spaceship_or_a_block_across_any_joined_edge_is_one_object() -> Result<()> {
    let (dice, size) = (&mut dice(5), Size::square(12));
    let block = [(0, 0), (0, 1), (1, 0), (1, 1)].as_slice();
    let spaceship =
        [(0, 1), (0, 4), (1, 0), (2, 0), (2, 4), (3, 0), (3, 1), (3, 2), (3, 3)].as_slice();
    for surface in joined_surfaces(size, dice) {
        let flies_straight =
            !matches!(surface, Surface::Joined(_, Join::Sphere | Join::ShiftedTorus { .. }));
        let objects = [
            ("xs4_33", block, (-1, 5)),
            ("xs4_33", block, (5, -1)),
            ("xq4_6frc", spaceship, (4, -1)),
        ];
        for (code, cells, (top, left)) in
            objects.into_iter().take(if flies_straight { 3 } else { 2 })
        {
            let mut world = World::soup(surface, (0, 0), Size::square(1), 0.0, dice);
            for (row, col) in cells.iter().map(|(row, col)| (top + row, left + col)) {
                let is_outside = row < 0 || col < 0;
                world.creatures.extend(if is_outside {
                    copied_to(surface, (row, col))
                } else {
                    Some((row, col))
                });
            }
            let answer = identify(&world.json(), LIMITS, Tuning::default())?;
            let found = json!([answer["objects"], answer["strays"]]);
            assert_eq!(found, json!([{code: 1}, 0]), "{world:?}");
        }
    }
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
