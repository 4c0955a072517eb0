//! The Life assignment and its six bonuses.

use crate::*;

#[test]
fn a_blinker_prints_exactly_this() {
    let expected = "Game of Life: round 0\n   \n***\n   \nPopulation 3\n\n\
        Game of Life: round 1\n * \n * \n * \nPopulation 3, births 2, deaths 2\n\n\
        Game of Life: round 2\n   \n***\n   \nPopulation 3, births 2, deaths 2\nRound 2 repeats round 0 (period 2)\n\n\
        After 2 rounds: population 3, births 4, deaths 4, peak 3 at round 0\n";
    assert_eq!(life("-g 2", BLINKER).text(), expected);
}

#[test]
fn its_json_is_exactly_this() {
    let expected = r#"{"event":"start","rows":3,"cols":3,"wrap":false,"rule":"B3/S23","seed":null}
{"event":"round","round":2,"population":3,"births":2,"deaths":2,"cells":[[1,0],[1,1],[1,2]]}
{"event":"repeat","round":2,"period":2}
{"event":"end","round":2,"population":3,"births":4,"deaths":4}
"#;
    assert_eq!(life("-g 2 --print last --format json", BLINKER).text(), expected);
    let bare = life("-g 2 --print none --no-stats --format json", BLINKER).text();
    assert_eq!(
        bare.lines().skip(1).collect::<Vec<&str>>(),
        [r#"{"event":"end","round":2,"population":3}"#]
    );
}

#[test]
fn the_classroom_run_prints_eleven_whole_boards() {
    let text = life("", file("life1.board")).text();
    assert_eq!(text, life("-g 10 life1.board", "").text());
    let frames: Vec<&str> = text.split("Game of Life: round ").skip(1).collect();
    assert_eq!(frames.len(), 11);
    assert!(frames.iter().all(|frame| frame.lines().skip(1).take(20).all(|row| row.len() == 20)));
}

#[test]
fn bonus_1_a_glider_comes_round_again_only_with_wrap() {
    let board = file("examples/bonus1-wrap.board");
    assert_eq!(
        last_cells(&life("-g 24 --format json", &board).text()),
        "[[4,4],[4,5],[5,4],[5,5]]"
    );
    assert!(
        life("-g 24 --wrap", &board).text().contains("\nRound 24 repeats round 0 (period 24)\n")
    );
}

#[test]
fn bonus_2_sizes_pad_and_never_clip() {
    assert_eq!(
        life("-g 0 --size 4x5 --format board", BLINKER).text(),
        "0 0 0 0 0\n1 1 1 0 0\n0 0 0 0 0\n0 0 0 0 0\n"
    );
    assert_eq!(life("-g 0 --size 2x3 --format board", BLINKER).text(), "0 0 0\n1 1 1\n");
    life("--size 2", BLINKER).refusing(&["3x3", "2x2"]);
    life("--random --size 0", "").refusing(&["0x0", "1 to 32768"]);
    life("--size 32769x1", BLINKER).refusing(&["32769x1", "1 to 32768"]);
    assert_eq!(
        last_cells(&life("-g 8 --format json", file("examples/bonus2-size.board")).text())
            .matches('[')
            .count(),
        10
    );
}

#[test]
fn bonuses_3_and_4_commands_play_and_edit() {
    assert!(
        life("", file("examples/bonus3-continue.board"))
            .text()
            .contains("\nAfter 5 rounds: population 5,")
    );
    let text = life("", file("examples/bonus4-edit.board")).text();
    assert!(text.contains(
        "\nKilled the creature at row 2, column 2\nAdded a creature at row 4, column 4\n"
    ));
}

#[test]
fn bonus_5_totals_are_exact_however_large() {
    let text = life("--until-stable --print none", file("examples/bonus5-statistics.board")).text();
    assert!(
        text.starts_with("Round 11 repeats round 9 (period 2)\n\nAfter 11 rounds: population 12,"),
        "{text}"
    );
    let blinkers = "11101110111011101110111011101110111011101110";
    let text = life(
        "-g 1000000000000000000 --print none",
        format!("{0}\n{blinkers}\n{0}\n", "0".repeat(44)),
    )
    .text();
    assert!(text.ends_with("population 33, births 22000000000000000000, deaths 22000000000000000000, peak 33 at round 0\n"), "{text}");
}

#[test]
fn bonus_6_notices_a_decline_and_an_empty_board() {
    let board = file("examples/bonus6-notices.board");
    let expected = "Population has fallen for 5 rounds in a row\nAll creatures have died at round 6\n\n\
        After 6 rounds: population 0, births 0, deaths 12, peak 12 at round 0\n";
    assert_eq!(life("--print none", &board).text(), expected);
    assert!(life("--decline 2", &board).text().contains(
        "deaths 2\nPopulation has fallen for 2 rounds in a row\n\nGame of Life: round 3"
    ));
    assert!(
        life("-g 1000 --no-stats --print last", &board)
            .text()
            .starts_with("Game of Life: round 6\n")
    );
    assert!(
        life("--print none", "0 0 0\n")
            .text()
            .starts_with("All creatures have died at round 0\n\nAfter 0 rounds")
    );
}

#[test]
fn every_k_prints_the_last_round_too() {
    let record = life("-g 7 --every 3 --format json", BLINKER).json();
    assert_eq!(
        events(&record, "round")
            .iter()
            .map(|round| round["round"].as_u64().unwrap())
            .collect::<Vec<u64>>(),
        [0, 3, 6, 7]
    );
}

#[test]
fn until_stable_gives_up_and_says_so() {
    let text = life("--until-stable --print none examples/glider.rle", "")
        .noting("no repeat within 100000 rounds");
    assert!(text.starts_with("After 100000 rounds"));
    assert_eq!(life("--until-stable --format board", BLINKER).text(), BLINKER);
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let board = |flags: &str| {
        life(&format!("--random --seed 42 --size 3x8 -g 0 --format board {flags}"), "")
            .text()
            .replace(' ', "")
    };
    assert_eq!(
        [board(""), board("--density 0.25"), board("--critters 5"), board("--critters 20")],
        [
            "11111001\n10001001\n00110001\n",
            "10001001\n00010001\n10001110\n",
            "00000001\n00000010\n10010001\n",
            "11111110\n11111111\n01101110\n",
        ]
    );
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_game() {
    let text = life("--random", "").text();
    let (game, seed) = text.split_once("Seed ").unwrap();
    assert!(seed.trim().parse::<u64>().unwrap() < 1 << 53);
    assert_eq!(life(&format!("--seed {seed}"), "Yes\n").text(), game);
    life("--random --format rle", "").noting("Seed ");
}

#[test]
fn random_boards_have_the_asked_number_of_creatures() {
    let population = |flags: &str| {
        life(&format!("--random --seed 1 --size 200 -g 0 --format json {flags}"), "").json()[1]["population"].as_u64().unwrap()
    };
    assert_eq!(
        ["--critters 0", "--critters 39999", "--density 1", "--density 0"].map(population),
        [0, 39_999, 40_000, 0]
    );
    assert!(population("--density 0.3").abs_diff(12_000) < 400);
    life("--random --critters 401", "").refusing(&["401", "400"]);
    life("--random --density NaN", "").refusing(&["0 to 1"]);
}

#[test]
fn border_plot_view_and_pbm() {
    let bordered = "Game of Life: round 0\n   012\n  +---+\n 0|   |\n 1|***|\n 2|   |\n  +---+\nPopulation 3\n";
    assert_eq!(life("-g 0 --border --no-stats", BLINKER).text(), bordered);
    assert_eq!(
        life("-g 0 --view 1,1,2x5 --no-stats", BLINKER).text(),
        "Game of Life: round 0\n**\n  \nPopulation 3\n"
    );
    life("--view 3,0,2", BLINKER).refusing(&["outside the 3x3 board"]);
    let plot = life("--plot --print none", file("examples/bonus6-notices.board")).text();
    assert!(plot.contains("Population by round\n  12 |#####\n     |##########\n"), "{plot}");
    assert_eq!(life("-g 1 --format pbm", "000\n011\n011\n").text(), "P4\n3 3\n\0``".repeat(2));
}

#[test]
fn a_mirrored_edge_shows_a_cell_its_nearest_neighbours_again() {
    // A creature in a corner counts itself three times, and each cell beside it counts it twice.
    let (corner, pair) = ("100\n000\n000\n", "100\n000\n010\n");
    let last = |flags: &str, board: &str| life(&format!("-g 1 --format board {flags}"), board).out;
    assert_eq!(last("--edges mirror", corner), "1 0 0\n0 0 0\n0 0 0\n");
    assert_eq!(last("--edges mirror", pair), "1 0 0\n1 0 0\n0 0 0\n");
    assert_eq!(last("", &format!("edges: mirror\n{pair}")), last("--edges mirror", pair));
    assert_eq!(last("--edges dead", &format!("wrap: true\n{BLINKER}")), last("", BLINKER));
    assert_eq!(last("--edges wrap", BLINKER), last("--wrap", BLINKER));
    let saved = life("-g 0 --edges mirror --format json", pair).text();
    assert_eq!(last("", &saved), last("--edges mirror", pair));
    life("--edges mirror --format board", pair).noting("cannot hold the mirrored edges");
    life("--edges mirror --wrap", pair).refusing(&["--wrap disagrees"]);
    life("--edges mirror --rule B3/S23:T3,3", pair).refusing(&["--edges"]);
    life("--edges mirror", "3o!").refusing(&["--edges mirror needs bounds"]);
    life("--edges mirror --engine tiles", pair).refusing(&["use dense"]);
}
