//! The rules and surfaces beyond the classroom's, through the other commands and formats.

use crate::*;

const SOUP: &str = "--random --seed 5 --size 12";

#[test]
fn check_judges_any_rule_and_surface_but_names_no_classroom_mistake_there() {
    for rule in ["B2-a/S12", "B2/S34H", "B3/S23:K12*,12", "B3/S23:S12"] {
        let record = life(&format!("{SOUP} --rule {rule} -g 5 --format json"), "").text();
        life("check", &record).text();

        let board = scratch("universes").join("start.rle");
        std::fs::write(&board, life(&format!("{SOUP} --rule {rule} -g 0 --format rle"), "").text())
            .unwrap();
        let verdict = |flags: &str| {
            let frames = life(&format!("{SOUP} -g 5 {flags}"), "").text();
            let run = run(command(LIFE, "check --format json --board").arg(&board), frames);
            (run.code, objects(&run.out).remove(0))
        };
        assert_eq!(verdict(&format!("--rule {rule}")).0, Some(0), "{rule}");
        let (code, wrong) = verdict("");
        assert!(code == Some(1) && wrong["mistake"].is_null(), "{wrong}");
        assert!(wrong["notes"].to_string().contains("Mistakes are named only for"), "{wrong}");
    }
}

#[test]
fn flags_resize_or_replace_joined_edges() {
    let header = |flags: &str, bounds: &str| {
        let file = format!("x = 3, y = 1, rule = B3/S23:{bounds}\n3o!");
        life(&format!("-g 0 --format rle {flags}"), file)
    };
    for (flags, bounds, expected) in [
        ("--size 7x9", "K10*+1,8", ":K9*,7\n"),
        ("--size 5", "T10+5,8", ":T5,5\n"),
        ("--wrap", "S10", ":T10,10\n"),
        ("--rule B2/S34H", "C10,8", "B2/S34H:C10,8\n"),
        ("--rule B3/S23:P0,0", "C10,8", "B3/S23\n"),
    ] {
        assert!(header(flags, bounds).text().contains(expected), "{flags} {bounds}");
    }
    header("--size 7x9", "S10").refusing(&["sphere", "7x9"]);
    header("--wrap --rule B3/S23:K10*,8", "T10,8").refusing(&["disagree"]);
    header("--engine tiles", "K64*,16").refusing(&["Klein bottle", "dense"]);
    header("--engine hashlife", "S10").refusing(&["plane", "dense"]);
}

#[test]
fn a_format_that_loses_the_edges_or_the_rule_says_so() {
    let file = "x = 3, y = 1, rule = B2-a/S12:K10*,8\n3o!";
    life("-g 0 --format board", file).noting("the Klein bottle or the rule B2-a/S12");
    life("-g 0 --format cells", file).noting("a Klein bottle of 8x10");
}

#[test]
fn a_comment_that_names_a_rule_with_letters_is_quoted_whole() {
    life("-g 0", "#C Runs in B3/S2-i34q.\n3o!").noting("B3/S2-i34q");
    life("-g 0", "#C For B3/S2-i34q-based rules\n3o!").noting("`B3/S2-i34q`");
    life("-g 0", "#C B3/S23-2024 homework\n3o!").text();
    life("-g 0", "#C A B36/S23-like rule\n3o!").noting("`B36/S23`");
}

#[test]
fn a_hexagonal_rule_has_the_symmetries_of_a_hexagon() {
    // Three pairs of neighbours: side by side, one above the other, and on the falling diagonal.
    let objects = |rule: &str| {
        let file = format!("x = 0, y = 0, rule = {rule}\n2o5bo5bo$7bo6bo!");
        life("identify --format json", file).json().remove(0)["objects"].to_string()
    };
    assert_eq!(objects("B/S1H"), r#"{"xs2_3":3}"#);
    assert_eq!(objects("B/S1"), r#"{"xs2_12":1,"xs2_3":2}"#);
}

#[test]
fn a_speed_is_measured_on_the_rules_own_grid() {
    // Under each of these rules a creature steps to the south-east. Only the first is hexagonal.
    let hexagonal = "MAPIAAAAAAAAAAAAAAAAAAAAA";
    let square =
        "MAPAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
    for (rule, speed) in [(hexagonal, "speed c orthogonal"), (square, "speed c diagonal")] {
        let answer = life(&format!("identify --rule {rule}"), "o!").text();
        assert!(answer.contains(speed), "{answer}");
    }
}

#[test]
fn a_setting_with_bounds_that_cannot_be_played_is_refused() {
    life("-g 0", "rule: B3/S23:T0,10\n1 1\n1 2\n").refusing(&["endless tube"]);
    life("-g 0 --rule B36/S23", "rule: B3/S23:S10,12\n1 1\n1 2\n").refusing(&["square board"]);
}

/// The user muzik of the ConwayLife forums found this ship.
#[test]
fn a_spaceship_is_known_though_its_trail_dies_far_behind_it() {
    let code =
        "xq42_ye653zy242eybkk4zymo8ogzy884c62cy223gi0kh32zoc4ccy331kopgy611z76pr2gk2y3qmtzw1221";
    let answer = life("identify --rule B37/S2-i34q --format json", code).json().remove(0);
    assert!(answer["kind"] == "spaceship" && answer["apgcode"] == code, "{answer}");
}

#[test]
fn a_rule_that_goes_on_and_on_is_read_or_refused() {
    let file = |births: String| format!("x = 1, y = 1, rule = B{births}/S23\no!");
    let repeated = life("-g 0 --format rle", file("32a".repeat(300_000))).text();
    assert!(repeated.contains("rule = B2a3/S23\n"), "{repeated}");
    life("-g 0", file(format!("2{}", "a".repeat(300_000)))).refusing(&["malformed"]);
}
