//! What `life` writes keeps its game, and the credits of its input.

use crate::*;

fn game(flags: &str, input: impl AsRef<[u8]>) -> Vec<serde_json::Value> {
    let mut records = life(&format!("--format json --no-stats --print last {flags}"), input).json();
    records.pop();
    records.iter_mut().for_each(|record| record["round"] = 0.into());
    records
}

#[test]
fn a_game_goes_on_from_its_text_rle_or_macrocell_as_it_would_have() {
    let board = file("examples/mistakes.board");
    for flags in [
        "--wrap",
        "--rule B36/S23",
        "--edges mirror --rule B3/S2-i34q",
        "--rule B3/S23:K20*,20",
        "--rule B2/S:P0,0",
    ] {
        for format in ["", "--border --plot", "--print last", "--format rle", "--format mc"] {
            let halfway = life(&format!("-g 3 {flags} {format}"), &board).text();
            assert_eq!(
                game("-g 3", &halfway),
                game(&format!("-g 6 {flags}"), &board),
                "{flags} {format}"
            );
        }
    }
}

#[test]
fn text_names_its_game_in_one_line_unless_it_is_the_usual_one() {
    let plain = life("-g 0", BLINKER).text();
    assert!(plain.starts_with("Game of Life: round 0\n"));
    assert_eq!(life("-g 0 --wrap", BLINKER).text(), format!("Rule B3/S23, edges wrap\n{plain}"));
    assert_eq!(life("-g 0 --rule 23/36", BLINKER).text(), format!("Rule B36/S23\n{plain}"));
    assert_eq!(life("-g 5 --wrap", BLINKER).text().matches("Rule").count(), 1);
}

#[test]
fn the_last_game_of_a_text_counts_and_flags_win_over_it() {
    let plain = life("-g 0", BLINKER).text();
    let wrapped = life("-g 0 --wrap --rule B36/S23", BLINKER).text();
    assert_eq!(start("", format!("{wrapped}{plain}")).text(), "3x3 000/111/000");
    assert_eq!(start("", format!("{plain}{wrapped}")).text(), "3x3 B36/S23 torus 000/111/000");
    assert_eq!(start("--edges dead --rule B3/S23", &wrapped).text(), "3x3 000/111/000");
    let unwrapped = life("--wrap", format!("{BLINKER}nowrap\n2\n")).text();
    assert_eq!(start("", unwrapped).text(), "3x3 000/111/000");
}

#[test]
fn the_empty_rows_of_a_numbered_frame_are_no_commands() {
    for size in ["9x9", "12x400"] {
        let start = format!("size {size}\n1 2\n");
        assert_eq!(game("-g 0", life("-g 0 --border", &start).text()), game("-g 0", &start));
    }
}

#[test]
fn a_text_that_ends_inside_a_frame_is_refused() {
    let text = life("-g 1", BLINKER).text();
    life("", &text[..text.rfind(" * \n").unwrap()]).refusing(&["line 7", "cut off"]);
}

#[test]
fn rle_keeps_the_name_the_author_and_the_comments() {
    let credits = "#N Test ship\n#O Somebody\n#C A note worth keeping\n";
    let expected =
        format!("#CXRLE Pos=0,0 Gen=0\n{credits}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    let rle = |input: &[u8]| life("-g 0 --format rle", input).text();
    assert_eq!(rle(&file("tests/samples/doubtful/credited.rle")), expected);
    assert_eq!(rle(expected.as_bytes()), expected);
    assert_eq!(rle(life("-g 0 --format mc", &expected).text().as_bytes()), expected);
    assert_eq!(
        rle(b"!Name: Test ship\n!Author: Somebody\n!A note worth keeping\n.O\n..O\nOOO\n"),
        expected
    );
    assert_eq!(
        rle(b"#N Test ship\n#O Somebody\nx = 3, y = 3\nbo$2bo$3o!\nA note worth keeping\n"),
        expected
    );
    // A comment stays one, whatever it says or holds.
    let tricky = rle(b"#C wrap: true\n#C size 9\n#C \x1b[2J\nx = 1, y = 1, rule = B3/S23:P3,3\no!");
    assert!(!tricky.contains('\x1b') && rle(tricky.as_bytes()) == tricky, "{tricky}");
}

#[test]
fn mirrored_edges_are_written_once_and_only_while_they_hold() {
    let mirrored = life("-g 0 --edges mirror --format rle", BLINKER).text();
    assert_eq!(life("-g 0 --format rle", &mirrored).text(), mirrored);
    assert_eq!(
        life("-g 0 --format rle --edges dead", &mirrored).text(),
        life("-g 0 --format rle", BLINKER).text()
    );
}

#[test]
fn a_comment_that_is_kept_does_not_become_the_setting_for_mirrored_edges() {
    let commented = format!("# edges: mirror\n{BLINKER}");
    for format in ["rle", "mc"] {
        let flags = format!("-g 0 --edges dead --format {format}");
        assert_eq!(life(&flags, &commented).text(), life(&flags, BLINKER).text());
    }
    let rle = life("-g 0 --format rle", BLINKER).text();
    assert_eq!(life("-g 0 --format rle", format!("{rle}edges: mirror\n")).text(), rle);
}

#[test]
fn the_order_of_a_list_counts_below_any_number_of_other_lines() {
    let expected = life("-g 0 --axes xy", "1 5\n2 5\n3 4\n").text();
    for (filler, order) in [("# a note\n", "# x y"), ("Some words\n", "x,y")] {
        let text = format!("{}{order}\n1 5\n2 5\n3 4\n", filler.repeat(2000));
        assert_eq!(life("-g 0", text).text(), expected);
    }
}
