//! A simulation steps, resets and proves cycles as the naive game would.

use std::collections::BTreeSet;

use anyhow::Result;
use life_and_spider::life::{EngineKind, Reader, Simulation, Surface, Tuning};
use life_and_spider::{Lines, Size};
use rand::RngExt;

use crate::dice;
use crate::engines::tunings;
use crate::naive::{Cell, World};

fn simulation(world: &World, tuning: Tuning) -> Result<Simulation> {
    let json = world.json();
    Simulation::new(Reader::default().read(&mut Lines::new(json.as_bytes()))?.world, tuning)
}

fn creatures(simulation: &Simulation) -> Result<BTreeSet<Cell>> {
    let mut creatures = BTreeSet::new();
    simulation.each_creature(|cell| creatures.extend([(cell.row, cell.col)]))?;
    Ok(creatures)
}

#[test]
fn a_simulation_goes_on_in_another_thread_and_a_reset_undoes_rounds_and_edits() -> Result<()> {
    let dice = &mut dice(1);
    for surface in [Surface::Plane, Surface::Torus(Size::square(12))] {
        let start = World::soup(surface, (0, 0), Size::square(12), 0.4, dice);
        let mut simulation = simulation(&start, Tuning::default())?;
        simulation.step(150)?;
        let mut simulation = std::thread::spawn(move || simulation.step(550).map(|()| simulation))
            .join()
            .unwrap()?;
        let end = (0..700).fold(start.clone(), |world, _| world.next());
        assert_eq!((simulation.round(), creatures(&simulation)?), (700, end.creatures.clone()));

        let corner = life_and_spider::life::Cell { row: 0, col: 0 };
        assert!(simulation.edit(corner, !end.creatures.contains(&(0, 0)))?);
        simulation.reset();
        assert_eq!((simulation.round(), creatures(&simulation)?), (0, start.creatures.clone()));
        simulation.step(1)?;
        assert_eq!(creatures(&simulation)?, start.next().creatures);
    }
    Ok(())
}

#[test]
fn a_cycle_is_proved_exactly_when_the_creatures_come_back() -> Result<()> {
    let (dice, tunings) = (&mut dice(2), tunings(&[EngineKind::Tiles, EngineKind::HashLife]));
    let (mut in_place, mut moved, mut refuted) = (0, 0, 0);
    for trial in 0..1500 {
        let soup = World::soup(Surface::Plane, (-2, 62), Size::square(3), 0.55, dice);
        let start = (0..8).fold(soup, |world, _| world.next());
        let period: u64 = 2 * dice.random_range(1..=2);
        let end = (0..period).fold(start.clone(), |world, _| world.next());
        let (Some(from), Some(to)) = (start.creatures.first(), end.creatures.first()) else {
            continue;
        };
        let shift = (to.0 - from.0, to.1 - from.1);
        let shifted = start.creatures.iter().map(|(row, col)| (row + shift.0, col + shift.1));
        let expected = shifted.eq(end.creatures.iter().copied()).then_some(shift);
        let cycle = simulation(&start, tunings[trial % tunings.len()])?.prove(period)?;
        assert_eq!(cycle.map(|cycle| (cycle.shift.row, cycle.shift.col)), expected, "{start:?}");
        match expected {
            Some((0, 0)) => in_place += 1,
            Some(_) => moved += 1,
            None => refuted += 1,
        }
    }
    assert!(in_place > 0 && moved > 0 && refuted > 0);
    Ok(())
}
