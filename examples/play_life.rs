//! Plays a glider with the library: `cargo run --example play_life`.

use life_and_spider::life::{Cell, Reader, Simulation, Tuning, World};
use life_and_spider::{ErrorKind, Lines, Result};

/// Reads a board or a pattern in any form that `life` reads.
fn read(text: &str) -> Result<World> {
    Ok(Reader::default().read(&mut Lines::new(text.as_bytes()))?.world)
}

fn main() -> Result<()> {
    let glider: World = read("x = 3, y = 3\nbo$2bo$3o!")?;
    let mut simulation = Simulation::new(glider, Tuning::default())?;
    simulation.step(1_000_000)?;
    simulation.each_creature(|cell: Cell| println!("row {}, column {}", cell.row, cell.col))?;
    assert_eq!(simulation.population()?, 5);

    // An error has a message for people, and a kind for programs.
    let Err(error) = read("0 1 0\n0 2 0\n") else { unreachable!("a cell cannot be 2") };
    println!("{error:#}");
    assert_eq!(ErrorKind::of(&error), ErrorKind::Invalid);
    Ok(())
}
