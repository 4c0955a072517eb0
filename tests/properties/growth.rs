//! Guns that are joined in any phases have the period that their own periods give.
//!
//! The guns of periods 30 and 46 are Bill Gosper's, and that of period 120 is Michael Simkin's.

use anyhow::Result;
use life_and_spider::life::{Limits, Reader, Simulation, Surface, Tuning};
use life_and_spider::{Lines, Size};
use rand::RngExt;
use serde_json::{Value, json};

use crate::identities::identify;
use crate::naive::{Cell, World};
use crate::{Dice, dice, pick};

/// Each fires one glider in a period. With its rows and columns times the sign, that flies south-east.
const GUNS: [(u64, i64, &str); 3] = [
    (30, 1, include_str!("../../examples/gun.rle")),
    (
        46,
        1,
        "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$\
         2o16b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!",
    ),
    (
        120,
        -1,
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$\
         21b3o$23bo!",
    ),
];
/// A blinker, a figure eight, a pentadecathlon, and a spaceship that flies west.
const BYSTANDERS: [&str; 4] =
    ["3o!", "3o$3o$3o$3b3o$3b3o$3b3o!", "2bo4bo$2ob4ob2o$2bo4bo!", "bo2bo$o$o3bo$4o!"];
const PUFFER_TRAIN: &str = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";
const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

/// A pattern after some rounds of the naive game.
fn played(rle: &str, rounds: u64) -> Result<World> {
    let read = Reader::default().read(&mut Lines::new(rle.as_bytes()))?.world;
    let mut world = World::soup(Surface::Plane, (0, 0), Size::square(1), 0.0, &mut dice(0));
    Simulation::new(read, Tuning::default())?
        .each_creature(|cell| world.creatures.extend([(cell.row, cell.col)]))?;
    Ok((0..rounds).fold(world, |world, _| world.next()))
}

/// One of the eight ways to turn or reflect the plane.
fn any_turn(dice: &mut Dice) -> impl Fn(Cell) -> Cell + use<> {
    let (down, right, is_swapped) = (pick(&[-1, 1], dice), pick(&[-1, 1], dice), dice.random());
    move |(row, col)| if is_swapped { (down * col, right * row) } else { (down * row, right * col) }
}

fn identify_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Value> {
    let world = World { creatures: cells.into_iter().collect(), ..played("o!", 0)? };
    identify(&world.json(), Limits::default(), Tuning::default())
}

#[test]
fn guns_in_any_phases_have_the_least_period_that_suits_them_all() -> Result<()> {
    let dice = &mut dice(1);
    for trial in 0..24 {
        let count: u64 = dice.random_range(1..=3);
        // Like guns in evenly spread phases give the population a shorter period than their own.
        let like = (trial % 2 == 0).then(|| pick(&GUNS, dice));
        let (mut cells, mut periods) = (Vec::<Cell>::new(), Vec::<u64>::new());
        for index in 0..count {
            let (period, sign, rle) = like.unwrap_or_else(|| pick(&GUNS, dice));
            let phase =
                if like.is_some() { period * index / count } else { dice.random_range(0..period) };
            let top: i64 = dice.random_range(0..20);
            let left: i64 = 200 * index as i64 + dice.random_range(0..20);
            let gun = played(rle, phase)?.creatures;
            cells.extend(gun.iter().map(|(row, col)| (top + sign * row, left + sign * col)));
            periods.push(period);
        }
        let bystander = played(pick(&BYSTANDERS, dice), dice.random_range(0..15))?.creatures;
        cells.extend(bystander.iter().map(|(row, col)| (row - 70, col + 30)));

        let period = (1..).find(|rounds| periods.iter().all(|own| rounds % own == 0)).unwrap();
        let gliders: u64 = periods.iter().map(|own| period / own).sum();
        let answer = identify_cells(cells.into_iter().map(any_turn(dice)))?;
        let gun = json!({"kind": "gun", "period": period, "shift": [0, 0], "products": {"xq4_153": gliders}});
        assert_eq!(answer["growth"]["sources"], json!([gun]), "trial {trial}: {periods:?}");
        assert_eq!(json!([answer["kind"], answer["period"]]), json!(["grows", period]));
    }
    Ok(())
}

#[test]
fn a_puffer_has_its_period_and_shift_in_any_phase_and_direction() -> Result<()> {
    let dice = &mut dice(2);
    let puffers = [(PUFFER_TRAIN, 140, (0, 70)), (SWITCH_ENGINE, 288, (-24, -24))];
    for (rle, period, shift) in puffers.into_iter().cycle().take(6) {
        let turn = any_turn(dice);
        let cells = played(rle, dice.random_range(0..100))?.creatures;
        let answer = identify_cells(cells.into_iter().map(&turn))?;
        let found =
            json!([answer["period"], answer["shift"], answer["growth"]["sources"][0]["kind"]]);
        assert_eq!(found, json!([period, turn(shift), "puffer"]));
    }
    Ok(())
}
