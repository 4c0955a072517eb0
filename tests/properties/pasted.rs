//! Boards and patterns in other people's symbols and wrappings.

use life_and_spider::life::{Format, Reader, Surface};
use life_and_spider::{Lines, Size};
use rand::RngExt;

use crate::forms::{as_json, header, rows, small_board, written};
use crate::naive::World;
use crate::{dice, pick};

#[test]
fn any_two_symbols_under_any_banner_give_the_same_board() {
    let dice = &mut dice(14);
    for _ in 0..10_000 {
        let world = small_board(dice);
        let size = world.surface.size().unwrap();
        let symbols = pick(
            &[
                ["·", "█"],
                ["□", "■"],
                ["⬜", "🟩"],
                ["○", "●"],
                ["-", "1"],
                [".", "1"],
                ["0", "*"],
                ["0", "X"],
                [".", "#"],
                ["-", "#"],
                ["-", "X"],
            ],
            dice,
        );
        let mut lines = rows(&world, symbols, pick(&["", "", " ", ","], dice));
        let is_sized = dice.random_bool(0.5);
        if is_sized {
            lines.insert(0, header(size, dice));
            lines.push(
                pick(&["", "\nIt glides away.\n1970", "# the end\n#-----------------"], dice)
                    .into(),
            );
        }
        let banner = pick(
            &[
                "",
                "#-----------------\n# a colony\n#-----------------\n",
                "#\n# a colony\n#\n",
                "A colony\n========\n",
            ],
            dice,
        );
        let text = format!("{banner}{}\n", lines.join("\n"));
        assert_eq!(as_json(text.as_bytes()), world.json(), "\n{text}");
    }
}

#[test]
fn a_sheet_of_ones_and_blank_cells_keeps_its_margins() {
    let dice = &mut dice(15);
    for _ in 0..5000 {
        let world = small_board(dice);
        let (symbols, separator) = pick(
            &[
                (["", "1"], ","),
                (["", "1"], ";"),
                (["", "1"], "\t"),
                (["", "TRUE"], ","),
                (["", "x"], ","),
                ([" ", "1"], ""),
            ],
            dice,
        );
        let rows = rows(&world, symbols, separator);
        let text = rows.join("\n");
        // Rows that are all alike could be a full grid with a margin, rows of two runs could be
        // coordinates, and with creatures in every other column a cell could be two characters wide.
        // Each of these may get a question, but never another board.
        let is_full_grid = rows.iter().all(|row| *row == rows[0]);
        let is_list = rows.iter().all(|row| [0, 2].contains(&row.split_whitespace().count()));
        let first = world.creatures.first().map(|cell| cell.1 % 2);
        let is_wide =
            separator.is_empty() && world.creatures.iter().all(|cell| Some(cell.1 % 2) == first);
        let is_asked = || Reader::default().read(&mut Lines::new(text.as_bytes())).is_err();
        if !((is_full_grid || is_list || is_wide) && is_asked()) {
            assert_eq!(as_json(text.as_bytes()), world.json(), "\n{text}");
        }
    }
}

#[test]
fn rle_gives_the_same_pattern_however_it_is_pasted() {
    let dice = &mut dice(16);
    for _ in 0..5000 {
        let board = small_board(dice).with_random_rule(dice);
        let surface = pick(&[board.surface, Surface::Plane], dice);
        let rle = written(&World { surface, ..board }, Format::Rle);
        // The position is a comment, which cannot share a line.
        let (_, rle) = rle.trim_end().split_once('\n').unwrap();
        let joined = rle.replace('\n', pick(&["\n", "\n", " ", "<br>\n"], dice));
        let (open, close) = pick(
            &[
                ("", ""),
                ("[code]", "[/code]"),
                ("[CODE]\n", "\n[/CODE]"),
                ("```", "```"),
                ("```rle\n", "\n```"),
                ("<pre>", "</pre>"),
                ("Here it is: ", " Enjoy."),
            ],
            dice,
        );
        let above = pick(&["", "Look at this!\n...\n", "[[ THEME 6 ]]\n", "#--------\n"], dice);
        let quote = pick(&["", "", "> ", ">> ", "    "], dice);
        let post = format!("{above}{open}{joined}{close}\nWhat do you think?");
        let post: String = post.lines().map(|line| format!("{quote}{line}\n")).collect();
        assert_eq!(as_json(post.as_bytes()), as_json(rle.as_bytes()), "\n{post}");
    }
}

/// Catagolue's code for the cells as they lie, written as its definition reads.
fn apgcode(world: &World) -> String {
    let (rows, cols) = world
        .creatures
        .iter()
        .fold((0, 0), |(rows, cols), cell| (rows.max(cell.0 + 1), cols.max(cell.1 + 1)));
    let strip = |top: i64| {
        let digit = |col: i64| {
            let bits = (0..5).filter(|row| world.creatures.contains(&(top + row, col)));
            char::from_digit(bits.map(|row| 1 << row).sum(), 32).unwrap()
        };
        let digits: String = (0..cols).map(digit).collect();
        let mut strip = digits.trim_end_matches('0').to_string();
        // The count after `y` is spelt last, since it may be a 0 itself.
        for zeros in (4..40).rev() {
            let count = char::from_u32(0x100 + zeros - 4).unwrap();
            strip = strip.replace(&"0".repeat(zeros as usize), &format!("y{count}"));
        }
        let spell = |c: char| {
            u32::from(c).checked_sub(0x100).map_or(c, |count| char::from_digit(count, 36).unwrap())
        };
        strip.replace("000", "x").replace("00", "w").chars().map(spell).collect()
    };
    let strips: Vec<String> = (0..rows).step_by(5).map(strip).collect();
    format!("xs{}_{}", world.creatures.len(), strips.join("z"))
}

#[test]
fn an_apgcode_gives_the_cells_that_it_was_made_of() {
    let dice = &mut dice(17);
    for _ in 0..1000 {
        let size = Size { rows: dice.random_range(1..25), cols: dice.random_range(1..120) };
        let mut world =
            World::soup(Surface::Plane, (0, 0), size, pick(&[0.003, 0.05, 0.5], dice), dice);
        world.creatures.insert((0, 0));
        let code = apgcode(&world);
        assert_eq!(as_json(code.as_bytes()), world.json(), "{code}");
    }
}
