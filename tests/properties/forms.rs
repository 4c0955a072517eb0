//! Any board, written in any form and saved in any way, reads back the same.

use life_and_spider::life::{Command, Format, Print, Reader, Settings, Surface};
use life_and_spider::{Lines, Size};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::naive::World;
use crate::{Dice, dice, pick, play};

pub fn rows(world: &World, [empty, alive]: [&str; 2], separator: &str) -> Vec<String> {
    let size = world.surface.size().unwrap();
    let row = |row: u32| {
        let cell = |col: u32| {
            if world.creatures.contains(&(row.into(), col.into())) { alive } else { empty }
        };
        (0..size.cols).map(cell).collect::<Vec<&str>>().join(separator)
    };
    (0..size.rows).map(row).collect()
}

pub fn header(size: Size, dice: &mut Dice) -> String {
    let Size { rows, cols } = size;
    let mut forms = vec![
        format!("{rows} {cols}"),
        format!("{cols},{rows}"),
        format!("{rows}\n{cols}"),
        format!("size {rows} {cols}"),
        format!("SIZE: {rows}x{cols}"),
        format!("{rows}x{cols}"),
    ];
    forms.extend((rows == cols).then(|| rows.to_string()));
    forms.choose(dice).unwrap().clone()
}

/// The board in one of the classroom forms, as lines.
pub fn classroom_form(world: &World, dice: &mut Dice) -> String {
    let size = world.surface.size().unwrap();
    let alive = pick(&["*", "X", "x", "O", "o", "#", "@"], dice);
    let grid = match dice.random_range(0..9) {
        0 | 1 => rows(world, ["0", "1"], pick(&["", " ", "  ", "\t", ",", ", ", ";"], dice)),
        2 => {
            let cells = [["false", "true"], ["FALSE", "TRUE"], ["\"0\"", "\"1\""], ["0.0", "1.0"]];
            rows(world, pick(&cells, dice), pick(&[" ", ",", ";"], dice))
        }
        3 | 4 => {
            rows(world, [pick(&[".", "-", "_"], dice), alive], pick(&["", " ", "\t", ","], dice))
        }
        5 => {
            let trimmed = rows(world, [" ", alive], "");
            let trimmed: Vec<&str> = trimmed.iter().map(|row| row.trim_end()).collect();
            return format!("size {} {}\n{}", size.rows, size.cols, trimmed.join("\n"));
        }
        6 => {
            let [start, open, close, end] = pick(
                &[
                    ["[", "[", "]", "]"],
                    ["int b[][] = {", "{", "}", "};"],
                    ["{\"cells\": [", "[", "]", "]}"],
                ],
                dice,
            );
            let (gap, inner) = (pick(&["", "\n  "], dice), pick(&[",", ", ", ",\n"], dice));
            let rows: Vec<String> = rows(world, ["0", "1"], inner)
                .iter()
                .map(|row| format!("{gap}{open}{row}{close}"))
                .collect();
            return format!("{start}{}{gap}{end}", rows.join(","));
        }
        7 => {
            let [open, middle, close] =
                pick(&[["", " ", ""], ["", ",", ""], ["(", ", ", ")"]], dice);
            let mut lines = vec![format!("size {} {}", size.rows, size.cols)];
            lines.extend(dice.random_bool(0.3).then(|| world.creatures.len().to_string()));
            lines.extend(
                world.creatures.iter().map(|(row, col)| format!("{open}{row}{middle}{col}{close}")),
            );
            lines.extend(dice.random_bool(0.3).then(|| "-1 -1".into()));
            return lines.join("\n");
        }
        _ => {
            return format!(
                "Game of Life: round 7\n{}\nPopulation {}",
                rows(world, [" ", "*"], "").join("\n"),
                world.creatures.len()
            );
        }
    };
    let (indent, trail) = (pick(&["", "", "  "], dice), pick(&["", "", " "], dice));
    let grid: Vec<String> = grid.iter().map(|row| format!("{indent}{row}{trail}")).collect();
    let header = if dice.random_bool(0.5) { header(size, dice) + "\n" } else { String::new() };
    header + &grid.join(pick(&["\n", "\n", "\n\n"], dice))
}

pub fn save(text: &str, dice: &mut Dice) -> Vec<u8> {
    let text = text.replace('\n', pick(&["\n", "\r\n", "\r"], dice));
    match dice.random_range(0..5) {
        0 => format!("\u{FEFF}{text}").into_bytes(),
        1 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => text.chars().map(|c| c as u8).collect(),
        _ => text.into_bytes(),
    }
}

pub fn small_board(dice: &mut Dice) -> World {
    let size = Size {
        rows: dice.random_range(3..13),
        cols: pick(&[3, 4, 5, 7, 10, 11, 12, 64, 70], dice),
    };
    loop {
        let world =
            World::soup(Surface::Board(size), (0, 0), size, pick(&[0.1, 0.5, 0.9], dice), dice);
        if !world.creatures.is_empty() && world.creatures.len() < (size.rows * size.cols) as usize {
            return world;
        }
    }
}

pub fn as_json(input: &[u8]) -> String {
    play(input, Reader::default(), Settings::default(), Format::Json, |_| Ok(()))
        .unwrap_or_else(|error| format!("{error:#}"))
}

#[test]
fn every_classroom_form_gives_the_same_board_and_leaves_the_commands() {
    let dice = &mut dice(10);
    for _ in 0..20_000 {
        let world = small_board(dice);
        let title = pick(
            &[
                "",
                "",
                "Générations\n",
                "next board\n\n",
                "x marks a creature\n",
                "# a comment\n",
                "// 2 notes\n",
            ],
            dice,
        );
        let note = pick(&["", "\n", "\n\n# the end\n"], dice);
        let command = pick(&["", "", "\ny", "\nrun 10", "\nadd 0 1\n", "\nN\n", "\n25"], dice);
        let text = format!("{title}{}{note}{command}", classroom_form(&world, dice));
        let bytes = save(&text, dice);
        assert_eq!(as_json(&bytes), world.json(), "\n{text}");
        let mut lines = Lines::new(&bytes[..]);
        Reader::default().read(&mut lines).unwrap();
        let rest = std::iter::from_fn(|| lines.read().unwrap())
            .filter_map(|line| Command::parse(&line.text).unwrap());
        assert_eq!(
            rest.collect::<Vec<Command>>(),
            Vec::from_iter(Command::parse(command).unwrap()),
            "\n{text}"
        );
    }
}

/// Worlds at the awkward sizes and places, with any rule.
pub fn any_world(dice: &mut Dice) -> World {
    let side = |dice: &mut Dice| pick(&[1, 1, 2, 2, 3, 4, 10, 11, 63, 64, 65, 130], dice);
    let size = if dice.random_bool(0.05) {
        pick(&[Size { rows: 1, cols: 400 }, Size { rows: 400, cols: 1 }, Size::square(260)], dice)
    } else {
        Size { rows: side(dice), cols: side(dice) }
    };
    let surface = pick(&[Surface::Board(size), Surface::Torus(size), Surface::Plane], dice);
    let corner = if surface == Surface::Plane {
        pick(&[(0, 0), (-3, -70), (1 << 50, -(1 << 61))], dice)
    } else {
        (0, 0)
    };
    let world = World::soup(surface, corner, size, pick(&[0.0, 0.02, 0.5, 0.98, 1.0], dice), dice);
    if dice.random_bool(0.3) { world.with_random_rule(dice) } else { world }
}

pub fn written(world: &World, format: Format) -> String {
    let settings = Settings { print: Print::Last, ..Settings::default() };
    play(world.json().as_bytes(), Reader::default(), settings, format, |_| Ok(())).unwrap()
}

#[test]
fn every_file_that_we_write_reads_back_with_all_that_its_format_holds() {
    let dice = &mut dice(11);
    for _ in 0..500 {
        let world = any_world(dice);
        let conway = World { births: vec![3], survivals: vec![2, 3], ..world.clone() };
        let is_plane = world.surface == Surface::Plane;
        let dead_edged = World {
            surface: world.surface.size().map_or(Surface::Plane, Surface::Board),
            ..conway.clone()
        };
        let least = |axis: fn(&(i64, i64)) -> i64| {
            world.creatures.iter().map(axis).min().filter(|_| is_plane).unwrap_or(0)
        };
        let (top, left) = (least(|cell| cell.0), least(|cell| cell.1));
        let at_origin = world.creatures.iter().map(|(row, col)| (row - top, col - left)).collect();
        let mut expectations = vec![
            (Format::Rle, world.clone()),
            (Format::Mc, world.clone()),
            (Format::Text, world.clone()),
            (Format::Life106, World { surface: Surface::Plane, ..conway.clone() }),
            (Format::Cells, World { surface: Surface::Plane, creatures: at_origin, ..conway }),
        ];
        expectations.extend((!is_plane).then_some((Format::Board, dead_edged)));
        for (format, expected) in expectations {
            let file = written(&world, format);
            assert!(
                as_json(file.as_bytes()) == expected.json(),
                "{format} {:?}\n{file:.600}\n{:.300}",
                world.surface,
                as_json(file.as_bytes())
            );
            assert!(format != Format::Rle || file.lines().skip(2).all(|line| line.len() <= 70));
        }
    }
}
