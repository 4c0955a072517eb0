//! Whatever `life` writes, under any display flags, reads back or is refused by name.

use std::collections::BTreeSet;
use std::num::NonZeroU64;

use life_and_spider::life::{Format, Game, Output, Print, Reader, Settings, Surface};
use life_and_spider::{Lines, Size};
use rand::RngExt;
use serde_json::Value;

use crate::forms::{any_world, as_json};
use crate::naive::{Cell, World};
use crate::{Dice, dice, pick};

/// A rectangle as its top left cell and its size.
type View = (Cell, Size);

fn write(world: &World, rounds: u64, settings: Settings, output: Output) -> Vec<u8> {
    let start = Reader::default().read(&mut Lines::new(world.json().as_bytes())).unwrap().world;
    let mut written = Vec::new();
    let mut sink = output.sink(&mut written);
    let mut game = Game::start(start, settings, &mut *sink).unwrap();
    game.play(rounds).unwrap();
    game.finish().unwrap();
    drop(sink);
    written
}

/// A view that overlaps the surface near the creatures.
fn any_view(world: &World, dice: &mut Dice) -> View {
    let (row, col) = world.creatures.first().copied().unwrap_or((0, 0));
    let size = Size { rows: dice.random_range(1..15), cols: dice.random_range(1..80) };
    let mut before = |side: u32| i64::from(dice.random_range(0..side));
    ((row - before(size.rows), col - before(size.cols)), size)
}

/// The creatures that a format holds, where it puts them.
fn held(world: &World, format: Format, view: Option<View>) -> BTreeSet<Cell> {
    let is_in_view = |&(row, col): &Cell| {
        view.is_none_or(|((top, left), size)| {
            (top..top + i64::from(size.rows)).contains(&row)
                && (left..left + i64::from(size.cols)).contains(&col)
        })
    };
    let creatures: BTreeSet<Cell> = world.creatures.iter().copied().filter(is_in_view).collect();
    let least = |axis: fn(&Cell) -> i64| creatures.iter().map(axis).min().unwrap_or(0);
    let (top, left) = match (format, world.surface, view) {
        (Format::Json | Format::Rle | Format::Mc | Format::Life106, _, _) => (0, 0),
        (Format::Text, Surface::Plane, _) => (0, 0),
        (_, Surface::Plane, Some((corner, _))) => corner,
        (_, Surface::Plane, None) => (least(|cell| cell.0), least(|cell| cell.1)),
        (_, _, Some(((top, left), _))) => (top.max(0), left.max(0)),
        (_, _, None) => (0, 0),
    };
    creatures.iter().map(|(row, col)| (row - top, col - left)).collect()
}

fn creatures_in(json: &str) -> Option<BTreeSet<Cell>> {
    let round: Value = serde_json::from_str(json.lines().nth(1)?).ok()?;
    serde_json::from_value(round["cells"].clone()).ok()
}

#[test]
fn every_output_under_every_display_flag_reads_back_or_is_refused_by_name() {
    let dice = &mut dice(12);
    for _ in 0..1500 {
        let start = std::iter::repeat_with(|| any_world(dice))
            .find(|world| world.creatures.len() < 1500)
            .unwrap();
        let rounds = pick(&[0, 0, 1, 3], dice);
        let last = (0..rounds).fold(start.clone(), |world, _| world.next());
        let view = dice.random_bool(0.4).then(|| any_view(&start, dice));
        for &format in Format::ALL {
            let mut output = Output::new(format);
            output.border = dice.random();
            output.plot = dice.random();
            output.view =
                view.map(|((top, left), size)| format!("{top},{left},{size}").parse().unwrap());
            let statistics = dice.random_bool(0.7);
            let mut settings =
                Settings { statistics, decline: NonZeroU64::MIN, ..Settings::default() };
            let every = Print::Every(NonZeroU64::new(dice.random_range(1..3)).unwrap());
            settings.print = if format.is_file() {
                Print::Last
            } else {
                pick(&[every, every, Print::Last, Print::None], dice)
            };
            let written = write(&start, rounds, settings, output);
            let read = as_json(&written);
            let is_right = match (format, settings.print) {
                _ if written.is_empty() => read.contains("the board is empty"),
                (Format::Pbm | Format::Gif, _) => read.contains("an image"),
                (Format::Csv, _) => read.contains("a table of populations"),
                (_, Print::None) => read.contains("life's own output without a frame"),
                _ => creatures_in(&read) == Some(held(&last, format, view)),
            };
            assert!(
                is_right,
                "{output:?}\n{:.900}\n{read:.400}",
                String::from_utf8_lossy(&written)
            );
        }
    }
}

#[test]
fn our_json_reads_back_in_any_order_of_keys_and_any_spacing() {
    let dice = &mut dice(13);
    for _ in 0..200 {
        let world = any_world(dice);
        // A `Value` sorts its keys, which puts `cells` before `event`.
        let json = world.json();
        let records: Vec<Value> =
            json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let each = |write: fn(&Value) -> String| records.iter().map(write).collect::<Vec<String>>();
        for text in [
            each(Value::to_string).join("\n"),
            each(|record| record.to_string().replace(':', " : ").replace(',', ", ")).join("\n\n"),
            each(|record| format!("{record:#}")).join("\n"),
            format!("{:#}", Value::from(records.clone())),
            Value::from(records.clone()).to_string(),
        ] {
            assert!(
                as_json(text.as_bytes()) == json,
                "{text:.400}\n{:.400}",
                as_json(text.as_bytes())
            );
        }
    }
}
