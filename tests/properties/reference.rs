//! The engines play the same game as the plain rules in `src/life/reference.rs`.

use anyhow::Result;
use life_and_spider::Lines;
use life_and_spider::life::reference::{Grid, next_round};
use life_and_spider::life::{Edges, EngineKind, Format, Print, Reader, Settings, Simulation};
use rand::RngExt;

use crate::engines::tunings;
use crate::{Dice, dice, pick, play};

fn soup(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    (0..rows).map(|_| (0..cols).map(|_| dice.random_bool(0.4)).collect()).collect()
}

/// The rows as `--format board` writes them.
fn digits(grid: &Grid) -> String {
    let digit = |&is_alive: &bool| if is_alive { "1" } else { "0" };
    let line = |row: &Vec<bool>| row.iter().map(digit).collect::<Vec<&str>>().join(" ") + "\n";
    grid.iter().map(line).collect()
}

#[test]
fn the_reference_turns_a_blinker() {
    let across: Grid = vec![vec![false; 3], vec![true; 3], vec![false; 3]];
    assert_eq!(digits(&next_round(&across, Edges::Dead)), "0 1 0\n0 1 0\n0 1 0\n");
    assert_eq!(digits(&next_round(&across, Edges::Wrap)), "1 1 1\n1 1 1\n1 1 1\n");
}

#[test]
fn every_engine_for_boards_agrees_with_the_reference() -> Result<()> {
    let dice = &mut dice(1);
    for _ in 0..150 {
        let edges = pick(Edges::ALL, dice);
        let start = soup(dice.random_range(1..25), dice.random_range(3..140), dice);
        let rounds: u64 = dice.random_range(1..45);
        let expected = (0..rounds).fold(start.clone(), |grid, _| next_round(&grid, edges));

        let reader = Reader { edges: Some(edges), ..Reader::default() };
        let text = format!("size {} {}\n{}", start.len(), start[0].len(), digits(&start));
        let engines = [EngineKind::Auto, EngineKind::Dense, EngineKind::Tiles];
        // Tiles take few boards whose edges are not dead.
        for tuning in tunings(&engines[..if edges == Edges::Dead { 3 } else { 2 }]) {
            let world = reader.read(&mut Lines::new(text.as_bytes()))?.world;
            let mut simulation = Simulation::new(world, tuning)?;
            simulation.step(rounds)?;
            let mut found: Grid = vec![vec![false; start[0].len()]; start.len()];
            simulation.each_creature(|cell| found[cell.row as usize][cell.col as usize] = true)?;
            assert_eq!(found, expected, "{rounds} rounds, {edges}, {tuning:?}\n{text}");
        }
    }
    Ok(())
}

#[test]
fn a_game_whose_edges_change_agrees_with_the_reference() -> Result<()> {
    let dice = &mut dice(2);
    for _ in 0..200 {
        let start = soup(dice.random_range(3..12), dice.random_range(3..12), dice);
        // Long stretches reach a repeat, which must be forgotten when the edges change.
        let stretches: Vec<(Edges, u64)> = (0..5)
            .map(|_| (pick(&[Edges::Dead, Edges::Wrap], dice), pick(&[0, 1, 5, 300], dice)))
            .collect();
        let mut expected = start.clone();
        for &(edges, rounds) in &stretches {
            expected = (0..rounds).fold(expected, |grid, _| next_round(&grid, edges));
        }
        let settings =
            Settings { print: Print::Last, statistics: dice.random(), ..Settings::default() };
        let input = digits(&start);
        let found = play(input.as_bytes(), Reader::default(), settings, Format::Board, |game| {
            for &(edges, rounds) in &stretches {
                game.set_wrap(edges == Edges::Wrap)?;
                game.play(rounds)?;
            }
            Ok(())
        })?;
        assert_eq!(found, digits(&expected), "{stretches:?}\n{input}");
    }
    Ok(())
}
