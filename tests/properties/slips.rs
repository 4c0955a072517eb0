//! The reader is sure of the board, or refuses it: however the bytes arrive, and whatever slip they have.

use std::collections::BTreeSet;
use std::io::{self, Read};

use life_and_spider::life::{BoardEnd, Command, Format, Reader, Settings, Surface};
use life_and_spider::{Lines, Size};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::damage::damage;
use crate::forms::{any_world, classroom_form, rows, save, small_board, written};
use crate::naive::World;
use crate::{Dice, dice, pick, play_world};

/// Hands over its bytes in pieces of random length, as a slow pipe does.
struct Pieces<'a> {
    bytes: &'a [u8],
    dice: Dice,
    longest: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.dice.random_range(1..=self.longest).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

/// All that a user can see of a reading: the start as JSON, the notes and the commands. As in the
/// program, a line below the board that is no command is an error.
fn outcome(input: impl Read, end: BoardEnd) -> Result<(String, Vec<String>, Vec<Command>), String> {
    let read = || {
        let mut lines = Lines::new(input);
        let reading = Reader { end, ..Reader::default() }.read(&mut lines)?;
        let mut commands = Vec::new();
        while let Some(line) = lines.read()?.filter(|_| !reading.is_pattern) {
            commands.extend(Command::parse(&line.text)?);
        }
        let json = play_world(reading.world, Settings::default(), Format::Json, |_| Ok(()))?;
        anyhow::Ok((json, reading.notes, commands))
    };
    read().map_err(|error| format!("{error:#}"))
}

#[test]
fn bytes_that_arrive_in_pieces_give_the_result_of_the_file() {
    let dice = &mut dice(50);
    let mut refused = 0;
    const CASES: u64 = 6000;
    for case in 0..CASES {
        let text = if case % 10 == 0 {
            let mut worlds = std::iter::repeat_with(|| any_world(dice));
            let world = worlds.find(|world| world.creatures.len() < 200).unwrap();
            written(&world, pick(&[Format::Rle, Format::Cells, Format::Text, Format::Json], dice))
        } else {
            classroom_form(&small_board(dice), dice)
        };
        let below = pick(&["", "\nThe end\n", "\n5\ny\n", "\n10\n3 3\n010\n", "\nadd 1 1\n"], dice);
        let text = format!("{}{text}{below}", pick(&["", "", "A title\n", "100\n"], dice));
        let bytes = if dice.random_bool(0.3) { damage(&text, dice) } else { save(&text, dice) };
        let end = pick(&[BoardEnd::Word, BoardEnd::Command], dice);
        let whole = outcome(&bytes[..], end);
        let pieces =
            Pieces { bytes: &bytes, dice: crate::dice(case), longest: pick(&[1, 4, 30], dice) };
        assert_eq!(outcome(pieces, end), whole, "{:?}", String::from_utf8_lossy(&bytes));
        refused += u64::from(whole.is_err());
    }
    assert!((CASES / 10..CASES * 9 / 10).contains(&refused), "{refused}");
}

/// One slip in one line, as a hand or a lost piece of a file makes it.
fn slip(lines: &mut Vec<String>, dice: &mut Dice) {
    let index = pick(&[0, lines.len() - 1, dice.random_range(0..lines.len())], dice);
    let stray = pick(&['0', '1', '2', '7', 'O', 'l', 'q', '*', '.', '-', 'x', ' ', ',', '?'], dice);
    let line = &mut lines[index];
    let at = dice.random_range(0..line.len());
    match dice.random_range(0..8) {
        0 | 1 => line.replace_range(at..=at, &stray.to_string()),
        2 => line.insert(at, stray),
        3 => line.push(stray),
        4 => drop(line.remove(at)),
        5 => line.truncate(at),
        6 => drop(lines.remove(index)),
        _ => lines.insert(index, lines[index].clone()),
    }
}

type Creatures = BTreeSet<(i64, i64)>;

/// The size and the creatures that the reader finds, unless it refuses the text.
fn board_in(text: &str, dice: &mut Dice) -> Option<(Size, Creatures)> {
    let (json, ..) =
        outcome(text.as_bytes(), pick(&[BoardEnd::Word, BoardEnd::Command], dice)).ok()?;
    let records: Vec<Value> =
        json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let side = |name: &str| records[0][name].as_u64().unwrap_or(0) as u32;
    let creatures = serde_json::from_value(records[1]["cells"].clone()).unwrap();
    Some((Size { rows: side("rows"), cols: side("cols") }, creatures))
}

fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// Whether a person who looks at these lines sees this board: every line is a row of the two
/// symbols, each in its place, and no row shows a cell that the board lacks.
fn shows_grid(lines: &[String], symbols: [char; 2], size: Size, creatures: &Creatures) -> bool {
    let rows: Vec<Vec<char>> =
        lines.iter().map(|line| line.chars().filter(|c| !" ,".contains(*c)).collect()).collect();
    let is_ragged = rows.iter().any(|row| !row.is_empty() && row.len() != size.cols as usize);
    let rows: Vec<&Vec<char>> = rows.iter().filter(|row| is_ragged || !row.is_empty()).collect();
    let cells = (0..)
        .zip(&rows)
        .flat_map(|(at, row)| (0..).zip(*row).map(move |(col, &cell)| (at, col, cell)));
    let drawn: Creatures =
        cells.filter(|cell| cell.2 == symbols[1]).map(|(row, col, _)| (row, col)).collect();
    let stops_at_creature =
        |row: &&Vec<char>| row.last() == Some(&symbols[1]) || !row.contains(&symbols[1]);
    let has_size = if is_ragged {
        rows.iter().all(stops_at_creature)
    } else {
        rows.len() == size.rows as usize
    };
    has_size
        && drawn == *creatures
        && rows.iter().all(|row| row.iter().all(|cell| symbols.contains(cell)))
}

#[test]
fn a_grid_with_a_slip_is_refused_or_read_as_it_now_shows() {
    let dice = &mut dice(51);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..30_000 {
        let size = Size { rows: dice.random_range(4..9), cols: dice.random_range(4..13) };
        let world = World::soup(Surface::Board(size), (0, 0), size, pick(&[0.2, 0.5], dice), dice);
        let symbols =
            pick(&[["0", "1"], ["0", "1"], [".", "*"], ["-", "X"], [".", "#"], [".", "O"]], dice);
        let mut lines = rows(&world, symbols, pick(&["", "", " ", ","], dice));
        // With fewer creatures, a slip can make a new picture in other symbols.
        if lines.iter().filter(|line| line.contains(symbols[1])).count() < 3 {
            continue;
        }
        let header = pick(&["", "size ", ""], dice);
        let has_header = dice.random_bool(0.5);
        let title = pick(&["", "", "My glider\n", "# a comment\n"], dice);
        slip(&mut lines, dice);
        let head = if has_header {
            format!("{header}{} {}\n", size.rows, size.cols)
        } else {
            String::new()
        };
        let text = format!("{title}{head}{}\n", lines.join("\n"));
        let Some((found, creatures)) = board_in(&text, dice) else {
            refused += 1;
            continue;
        };
        read += 1;
        // Among separated digits, `1.` is a number as numerical programs write it.
        if symbols[0] == "0" && text.contains([' ', ',']) {
            lines.iter_mut().for_each(|line| {
                *line = line.replace(".0", ".").replace("0.", "0").replace("1.", "1")
            });
        }
        let symbols = symbols.map(|symbol| symbol.chars().next().unwrap());
        let shows = |lines: &[String]| shows_grid(lines, symbols, found, &creatures);
        // A last line that has become a bare number is a command. One that is `#` is a comment.
        let is_command = |line: &String| line.trim_matches([' ', ',']).parse::<u64>().is_ok();
        let has_command = lines.last().is_some_and(is_command) && shows(&lines[..lines.len() - 1]);
        let uncommented: Vec<String> =
            lines.iter().filter(|line| line.trim() != "#").cloned().collect();
        assert!(
            shows(&lines) || has_command || shows(&uncommented),
            "{found} {creatures:?}\n{text}"
        );
        assert!(!has_header || found == size, "{found}\n{text}");
    }
    assert!(read > 3000 && refused > 3000, "{read} read, {refused} refused");
}

#[test]
fn a_list_or_its_header_with_a_slip_is_refused_or_read_as_it_now_shows() {
    let dice = &mut dice(52);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..30_000 {
        let size = Size { rows: dice.random_range(5..15), cols: dice.random_range(5..15) };
        let world = World::soup(Surface::Board(size), (0, 0), size, pick(&[0.1, 0.3], dice), dice);
        let gap = pick(&[" ", ",", ", "], dice);
        let mut lines: Vec<String> =
            world.creatures.iter().map(|(row, col)| format!("{row}{gap}{col}")).collect();
        if lines.len() < 5 {
            continue;
        }
        // Out of order, and the more so in a short list, a pair near the top may look like a size.
        if dice.random_bool(0.5) {
            lines.shuffle(dice);
            lines.truncate(dice.random_range(5..9));
        }
        let has_count = dice.random_bool(0.3);
        if has_count {
            lines.insert(0, lines.len().to_string());
        }
        slip(&mut lines, dice);
        let head = pick(&["", "size 15 16\n", "My glider\n"], dice);
        let text = format!("{head}{}\n", lines.join("\n"));
        let Some((found, creatures)) = board_in(&text, dice) else {
            refused += 1;
            continue;
        };
        read += 1;
        // A first pair may have become a size such as `8x5`.
        lines[0] = lines[0].replace('x', " ");
        // A line without a digit can show no creature.
        let parsed = lines.iter().filter(|line| line.contains(char::is_numeric)).map(|line| {
            numbers(
                &line.replace(".,", ",").replace(". ", " ").trim_end_matches('.').replace(".0", ""),
            )
        });
        let parsed: Vec<Vec<i64>> =
            parsed.collect::<Option<_>>().unwrap_or_else(|| panic!("{creatures:?}\n{text}"));
        let shows = |lines: &[Vec<i64>]| {
            // A single number is the count above the pairs, or a command below them.
            let pairs = lines.iter().skip_while(|it| it.len() == 1).take_while(|it| it.len() == 2);
            let is_all = lines.iter().filter(|it| it.len() != 1).count() == pairs.clone().count();
            is_all && pairs.map(|pair| (pair[0], pair[1])).collect::<Creatures>() == creatures
        };
        let stated =
            if head.starts_with("size") { Size { rows: 15, cols: 16 } } else { Size::square(20) };
        // Numbers at the top may have become a size.
        let top: Vec<i64> = parsed.iter().take(2).flatten().copied().collect();
        let is_at_top = [found.rows, found.cols].iter().all(|&side| top.contains(&side.into()));
        let has_new_size = is_at_top && (0..3).any(|header| shows(&parsed[header..]));
        assert!(found == stated && shows(&parsed) || has_new_size, "{found} {creatures:?}\n{text}");
    }
    assert!(read > 3000 && refused > 3000, "{read} read, {refused} refused");
}

#[test]
fn rle_that_is_cut_off_anywhere_is_refused_or_whole() {
    let dice = &mut dice(53);
    for _ in 0..200 {
        let rle = written(&small_board(dice), Format::Rle);
        let whole = board_in(&rle, dice).unwrap();
        // Above the runs, a cut can leave a header for an empty pattern, or a mere comment.
        for end in rle.find(":P").unwrap()..rle.len() {
            let is_at_line_end = rle[..end].ends_with('\n') && rle[end..].find('$').is_none();
            let cut = board_in(&rle[..end], dice).filter(|_| !is_at_line_end);
            assert!(cut.is_none_or(|cut| cut == whole), "{}", &rle[..end]);
        }
    }
}

#[test]
fn a_long_list_gives_the_board_that_its_pairs_do_in_any_order_of_axes() {
    let dice = &mut dice(54);
    for _ in 0..300 {
        let size = Size { rows: dice.random_range(5..90), cols: dice.random_range(5..150) };
        let mut world = World::soup(Surface::Board(size), (0, 0), size, 0.3, dice);
        world.creatures.insert((0, 1));
        let mut cells = Vec::from_iter(&world.creatures);
        cells.shuffle(dice);
        let (heading, line) = pick::<(&str, fn(i64, i64) -> String)>(
            &[
                ("", |row, col| format!("{row} {col}\n")),
                ("# x y\n", |row, col| format!("{col}\t{row}\n\n")),
                ("id,x,y,note\n", |row, col| format!("7,{col},{row},some words\n")),
                ("row;col;alive\n", |row, col| format!("{row};{col};true\n{col};{row};false\n")),
            ],
            dice,
        );
        let pairs: String = cells.iter().map(|&&(row, col)| line(row, col)).collect();
        let text = format!("size {size}\n{heading}{pairs}");
        assert_eq!(board_in(&text, dice), Some((size, world.creatures)), "{text}");
    }
}
