//! Seeded property tests of the library against naive versions that read like the rules.

mod answers;
mod ashes;
mod censuses;
mod chases;
mod damage;
mod engines;
mod errors;
#[cfg(unix)]
mod exercises;
mod forms;
mod games;
mod growth;
mod identities;
mod naive;
mod notations;
mod outputs;
mod pasted;
mod printers;
mod printouts;
mod readings;
mod slips;

mod reference;
mod searches;
mod simulations;
mod students;
mod tables;
mod traps;
mod verdicts;

use anyhow::Result;
use life_and_spider::Lines;
use life_and_spider::life::{Format, Game, Output, Reader, Settings, World};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;

fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

fn pick<T: Copy>(choices: &[T], dice: &mut Dice) -> T {
    *choices.choose(dice).unwrap()
}

/// Reads `input`, lets `script` play, and returns what was written.
fn play(
    input: &[u8],
    reader: Reader,
    settings: Settings,
    format: Format,
    script: impl FnOnce(&mut Game<'_>) -> Result<()>,
) -> Result<String> {
    play_world(reader.read(&mut Lines::new(input))?.world, settings, format, script)
}

fn play_world(
    world: World,
    settings: Settings,
    format: Format,
    script: impl FnOnce(&mut Game<'_>) -> Result<()>,
) -> Result<String> {
    let mut written = Vec::new();
    let mut sink = Output::new(format).sink(&mut written);
    let mut game = Game::start(world, settings, &mut *sink)?;
    script(&mut game)?;
    game.finish()?;
    drop(sink);
    Ok(String::from_utf8(written)?)
}
