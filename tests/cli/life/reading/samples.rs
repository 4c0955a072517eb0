//! One file for each kind that courses and forums have: `tests/samples/others`.

use crate::*;

const ON_THE_PLANE: &str = "plane [[0,1],[1,2],[2,0],[2,1],[2,2]]";
const ON_3X3: &str = "3x3 010/001/111";
const BLINKER_ON_5X5: &str = "5x5 00000/00100/00100/00100/00000";

/// The file, its start, and a part of its one note if it gets any.
const READ: [(&str, &str, &str); 32] = [
    ("apgcode.txt", "plane [[0,0],[0,1],[0,2],[1,2],[2,1]]", ""),
    ("b3s23history.rle", ON_THE_PLANE, ""),
    ("bbcode.txt", ON_THE_PLANE, ""),
    ("birth-only.lif", "plane B234/S [[0,0],[0,1]]", ""),
    ("blank-cells.csv", "5x5 00000/00000/01110/00000/00000", ""),
    ("blocks.txt", "3x3 010/010/010", ""),
    ("colony-trailing-text.txt", ON_3X3, "line 7: the text below the board is skipped"),
    ("cases-then-pairs.txt", "20x20 [[5,4],[5,5],[5,6]]", "line 1: `1` is skipped"),
    ("ragged-dots.txt", "20x20 [[0,1],[1,2],[2,0],[2,1],[2,2]]", "taken to be 20x20"),
    ("dash-comment-colony.txt", BLINKER_ON_5X5, ""),
    ("dash-comment-picture.txt", "3x5 01000/00100/11100", ""),
    ("dash-comment.rle", ON_THE_PLANE, ""),
    ("dblife.life", "plane [[0,3],[1,4],[2,2],[2,3],[2,4]]", ""),
    (
        "fence-on-header.rle",
        "plane B36/S23 [[0,2],[0,3],[0,4],[1,1],[1,4],[2,0],[2,4],[3,0],[3,3],[4,0],[4,1],[4,2]]",
        "",
    ),
    ("keys-after-rule.rle", "plane B36/S23 [[0,1],[1,2],[2,0],[2,1],[2,2]]", "`fps: 5` is skipped"),
    ("left-of-origin.rle", "plane [[0,-9],[0,-8],[1,-9],[1,-8]]", ""),
    ("lexicon-glider.txt", ON_3X3, ""),
    ("lifesuper.rle", ON_THE_PLANE, ""),
    ("matlab-continued.m", ON_3X3, ""),
    ("mcell.mcl", "100x100 [[49,50],[50,51],[51,49],[51,50],[51,51]]", ""),
    ("no-size-on-a-board.rle", "10x10 [[0,1],[1,2],[2,0],[2,1],[2,2]]", ""),
    ("one-line.txt", ON_THE_PLANE, ""),
    ("ones-on-spaces.txt", "4x8 00000000/00111000/00000000/00000000", ""),
    ("pandas.csv", ON_3X3, ""),
    ("quoted.txt", ON_THE_PLANE, ""),
    ("rule-in-object.json", "3x4 B36/S23 torus 0100/0100/0100", ""),
    ("rule-without-blank.mc", "plane B36/S23 [[3,2],[4,3],[5,1],[5,2],[5,3]]", ""),
    ("size-on-two-lines-pairs.txt", "6x6 010000/001000/111000/000000/000000/000000", ""),
    ("size-then-pairs-large.txt", "30x40 [[0,1],[1,2],[2,0],[2,1],[2,2]]", ""),
    ("two-rles.txt", ON_THE_PLANE, "line 5: a second pattern"),
    ("viewer-script-first.txt", ON_THE_PLANE, ""),
    ("x-on-o.txt", BLINKER_ON_5X5, "`x` is read as the creature"),
];

const REFUSED: [(&str, &[&str]); 6] = [
    ("count-pairs-from-1.txt", &["line 2", "--origin 1"]),
    ("rounds-in-header.txt", &["line 2 may be a count of rounds"]),
    ("slip-in-first-pair.txt", &["line 1: `1-2`"]),
    ("two-boards.txt", &["line 5", "a second board"]),
    ("third-state.rle", &["line 2", "state 2 (`B`)"]),
    ("wall.scenario", &["line 3", "`S`"]),
];

fn sample(name: &str) -> Vec<u8> {
    file(&format!("tests/samples/others/{name}"))
}

#[test]
fn each_file_gives_its_start_as_a_file_through_a_pipe_and_gzipped() {
    for (name, expected, note) in READ {
        let path = format!("tests/samples/others/{name}");
        for run in [start(&path, ""), start("", sample(name)), start("", gzipped(&sample(name)))] {
            assert_eq!(
                if note.is_empty() { run.text() } else { run.noting(note) },
                expected,
                "{name}"
            );
        }
    }
}

#[test]
fn each_other_file_is_refused_before_any_round() {
    for (name, parts) in REFUSED {
        life("", sample(name)).refusing(parts);
        life("", gzipped(&sample(name))).refusing(parts);
    }
    assert!(!life("", sample("count-pairs-from-1.txt")).err.contains("size 20 18"));
    spider("", sample("wall.scenario")).refusing(&["line 2", "`#`", "the board has no walls"]);
    for path in folder("tests/samples/others") {
        let mut names = READ.iter().map(|case| case.0).chain(REFUSED.iter().map(|case| case.0));
        assert!(names.any(|name| path.ends_with(name)), "{path:?} has no case");
    }
}

#[test]
fn the_rule_the_place_and_the_round_of_a_file_carry_into_the_game() {
    for (name, rounds, round, population) in [
        ("fence-on-header.rle", 12, 12, 24),
        ("no-size-on-a-board.rle", 16, 16, 5),
        ("birth-only.lif", 1, 1, 4),
        ("rule-without-blank.mc", 0, 5, 5),
    ] {
        let end = life(&format!("-g {rounds} --format json"), sample(name)).json().pop().unwrap();
        assert_eq!(
            (&end["round"], &end["population"]),
            (&round.into(), &population.into()),
            "{name}"
        );
    }
}

#[test]
fn a_flag_names_the_form_the_origin_or_the_size() {
    assert_eq!(start("--from cells", sample("lexicon-glider.txt")).text(), ON_THE_PLANE);
    assert_eq!(start("--from cells", sample("ragged-dots.txt")).text(), ON_THE_PLANE);
    assert_eq!(
        start("--origin 1", sample("count-pairs-from-1.txt")).text(),
        "20x20 [[19,17],[19,18],[19,19]]"
    );
    assert_eq!(
        start("--size 30x40", sample("size-then-pairs-large.txt")).text(),
        "30x40 [[0,1],[1,2],[2,0],[2,1],[2,2]]"
    );
}

#[test]
fn a_numbered_frame_left_of_the_origin_reads_back() {
    let frame = life("-g 0 --border", sample("left-of-origin.rle")).text();
    assert_eq!(start("", frame).text(), "plane [[0,-9],[0,-8],[1,-9],[1,-8]]");
}
