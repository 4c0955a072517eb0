//! `--format gif` and `--format csv`, held against the JSON record of the same game.

use std::collections::BTreeSet;

use crate::*;

/// A picture of a GIF, with its pixels in reading order.
struct Picture {
    width: usize,
    height: usize,
    hundredths: u16,
    is_dark: Vec<bool>,
}

fn pictures(flags: &str) -> Vec<Picture> {
    let output = command(LIFE, &format!("--format gif {flags}")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&output.stdout[..]).unwrap();
    let mut pictures = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        pictures.push(Picture {
            width: frame.width.into(),
            height: frame.height.into(),
            hundredths: frame.delay,
            is_dark: frame.buffer.chunks(4).map(|pixel| pixel[0] < 128).collect(),
        });
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    pictures
}

/// The cells whose middle is dark, if the picture shows `rows` by `cols` cells from `corner`.
fn dark_cells(
    picture: &Picture,
    corner: (i64, i64),
    rows: usize,
    cols: usize,
) -> BTreeSet<[i64; 2]> {
    let side = picture.width / cols;
    assert_eq!(picture.height / rows, side, "cells are square");
    let mut cells = BTreeSet::new();
    for row in 0..rows {
        for col in 0..cols {
            if picture.is_dark[(row * side + side / 2) * picture.width + col * side + side / 2] {
                cells.insert([corner.0 + row as i64, corner.1 + col as i64]);
            }
        }
    }
    cells
}

fn recorded_cells(flags: &str) -> Vec<BTreeSet<[i64; 2]>> {
    let record = life(&format!("--format json {flags}"), "").json();
    let cells = |round: &&Value| serde_json::from_value(round["cells"].clone()).unwrap();
    events(&record, "round").iter().map(cells).collect()
}

#[test]
fn a_gif_shows_every_printed_round_at_a_size_that_is_easy_to_see() {
    for (flags, corner, rows, cols) in [
        ("life1.board", (0, 0), 20, 20),
        ("--random --seed 1 --size 70x130 -g 9 --every 4", (0, 0), 70, 130),
        ("--random --seed 2 --size 3x700 --wrap -g 2", (0, 0), 3, 700),
        ("-g 40 --view -2,-3,30x50 examples/gun.rle", (-2, -3), 30, 50),
        // On the plane the window holds the whole flight, with two cells around it.
        ("-g 40 examples/glider.rle", (-2, -2), 17, 17),
    ] {
        let pictures = pictures(flags);
        let shown: Vec<BTreeSet<[i64; 2]>> =
            pictures.iter().map(|picture| dark_cells(picture, corner, rows, cols)).collect();
        assert_eq!(shown, recorded_cells(flags), "{flags}");
        assert!((400..=700).contains(&pictures[0].width), "{flags}");
    }
}

#[test]
fn a_huge_board_is_shrunk_and_keeps_a_lone_creature() {
    let [picture] = &pictures("--random --seed 1 --size 8192 --critters 1 -g 0")[..] else {
        panic!("one round is one picture")
    };
    assert_eq!((picture.width, picture.height), (2048, 2048));
    assert_eq!(picture.is_dark.iter().filter(|&&is_dark| is_dark).count(), 1);
}

#[test]
fn the_delay_is_the_nearest_that_a_gif_can_show() {
    for (flag, hundredths) in [("", 10), ("--delay 254", 25), ("--delay 0", 2)] {
        assert_eq!(pictures(&format!("{flag} life1.board"))[0].hundredths, hundredths);
    }
    life("--format gif --delay 5", BLINKER).noting("so it gets 20");
    life("--delay 50", BLINKER).refusing(&["--watch or --format gif"]);
}

#[test]
fn csv_has_the_figures_of_every_printed_round() {
    for flags in ["life1.board", "-g 100 --every 30 examples/gun.rle", "--print last life1.board"] {
        let record = life(&format!("--format json {flags}"), "").json();
        let mut expected = String::from("round,population,births,deaths\n");
        for round in events(&record, "round") {
            let fields =
                ["round", "population", "births", "deaths"].map(|key| round[key].to_string());
            expected += &format!("{}\n", fields.join(","));
        }
        assert_eq!(life(&format!("--format csv {flags}"), "").text(), expected);
    }
    let bare = life("--format csv --no-stats -g 1", BLINKER).text();
    assert_eq!(bare, "round,population\n0,3\n1,3\n");
}

#[test]
fn neither_is_mistaken_for_a_board() {
    let gif = command(LIFE, "--format gif life1.board").output().unwrap().stdout;
    life("", gif).refusing(&["an image"]);
    for flags in ["", "-g 0", "--no-stats", "--no-stats -g 0"] {
        let table = life(&format!("--format csv {flags}"), BLINKER).text();
        life("", table).refusing(&["a table of populations"]);
    }
}
