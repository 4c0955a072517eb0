//! `life check` on the habits of real programs. Every printout here is made up.

use serde_json::json;

use crate::*;

const SAMPLES: &str = "tests/samples/printouts";
const BOARD: &str = "--board tests/samples/printouts/start.board";

/// The exit code and the JSON.
#[track_caller]
fn check(flags: &str, printed: &str) -> (i32, Value) {
    let run = life(&format!("check --format json {flags}"), printed);
    assert!(run.err.is_empty(), "{run:?}\n{printed}");
    (run.code.unwrap(), serde_json::from_str(&run.out).unwrap())
}

fn sample(flags: &str, name: &str) -> (i32, Value) {
    check(&format!("{BOARD} {flags} {SAMPLES}/{name}.txt"), "")
}

#[track_caller]
fn assert_right((code, verdict): (i32, Value), rounds: u64, note: &str) {
    assert_eq!(
        (code, &verdict["verdict"], &verdict["rounds"]),
        (0, &json!("right"), &json!(rounds)),
        "{verdict}"
    );
    assert_noted(&verdict, note);
}

#[track_caller]
fn assert_wrong((code, verdict): (i32, Value), round: u64, mistakes: &[&str], note: &str) {
    assert_eq!(
        (code, &verdict["round"], &verdict["mistakes"]),
        (1, &json!(round), &json!(mistakes)),
        "{verdict}"
    );
    assert_eq!(verdict["mistake"], json!(mistakes.first()));
    assert_noted(&verdict, note);
}

#[track_caller]
fn assert_incomplete((code, verdict): (i32, Value), rounds: u64) {
    assert_eq!(
        (code, &verdict["verdict"], &verdict["rounds"]),
        (1, &json!("incomplete"), &json!(rounds)),
        "{verdict}"
    );
}

/// An empty `note` requires that there is none.
#[track_caller]
fn assert_noted(verdict: &Value, note: &str) {
    let notes = verdict["notes"].to_string();
    assert!(if note.is_empty() { notes == "[]" } else { notes.contains(note) }, "{verdict}");
}

/// Rounds 0 to 8 of a board, as `.` and `*`.
fn frames_of(start: &str) -> Vec<String> {
    let text = life(&format!("-g 8 --no-stats {start}"), "").text();
    let rows = |paragraph: &str| {
        let rows = paragraph.lines().filter(|line| !line.contains('o'));
        rows.map(|row| row.replace(' ', ".") + "\n").collect()
    };
    text.split("\n\n").map(rows).collect()
}

fn frames() -> Vec<String> {
    frames_of(&format!("{SAMPLES}/start.board"))
}

/// These rounds, with an empty line between them.
fn rounds(rounds: &[usize]) -> String {
    let frames = frames();
    rounds.iter().map(|&round| frames[round].clone() + "\n").collect()
}

/// Each round under its heading.
fn headed(rounds: &[(&str, usize)]) -> String {
    let frames = frames();
    rounds.iter().map(|(heading, round)| format!("{heading}\n{}", frames[*round])).collect()
}

#[test]
fn styles_are_learnt_from_the_printout() {
    for name in [
        "prompt-on-a-row",
        "zero-is-alive",
        "emoji",
        "brackets",
        "bars-between",
        "round-in-a-footer",
    ] {
        assert_right(sample("", name), 4, "");
        assert_right(check(&format!("{SAMPLES}/{name}.txt"), ""), 4, "");
    }
}

#[test]
fn frames_are_aligned_with_rounds() {
    for name in ["last-only", "first-and-last"] {
        assert_right(sample("", name), 4, "only round 4");
        assert_right(sample("-g 4", name), 4, "only round 4");
        assert_incomplete(sample("-g 6", name), 4);
        assert_wrong(sample("-g 3", name), 3, &[], "too many rounds");
    }
    assert_right(sample("", "empty-board-first"), 4, "set-up");
    assert_right(sample("", "last-twice"), 4, "printed again");
    assert_incomplete(sample("-g 5", "last-twice"), 4);
    assert_right(sample("", "cut-off"), 3, "cut off");
    assert_incomplete(sample("", "start-only"), 0);
    assert_right(check(BOARD, &rounds(&[0, 0, 1, 2])), 2, "printed again");
    assert_right(check(BOARD, &rounds(&[0, 1, 1, 2, 2, 3])), 3, "printed again");
    assert_right(check(&format!("{BOARD} -g 6"), &rounds(&[0, 2, 4, 6])), 6, "Not every round");
    assert_wrong(check(BOARD, &rounds(&[0, 2, 4, 6])), 1, &[], "2 rounds after");
    assert_wrong(check(BOARD, &rounds(&[0, 1, 3, 4])), 2, &[], "2 rounds after");
}

#[test]
fn a_program_that_stands_still_never_passes() {
    assert_wrong(check(BOARD, &rounds(&[0, 0, 0])), 1, &["never-advances"], "");
    assert_wrong(check("", &rounds(&[0, 0])), 1, &["never-advances"], "");
    assert_eq!(check(BOARD, &rounds(&[0, 1, 1, 1, 1])).1["verdict"], "wrong");
    assert_eq!(check(BOARD, &headed(&[("Day 0", 0), ("Day 1", 1), ("Day 2", 1)])).1["round"], 2);
    let stuck = rounds(&[0, 1, 2, 3, 3, 3, 3]);
    life(&format!("check {BOARD}"), &stuck).refusing(&["may be stuck", "-g"]);
    assert_incomplete(check(&format!("{BOARD} -g 6"), &stuck), 3);
    // After an even number of rounds, a blinker looks as if nothing had happened.
    let blinker = "...\n***\n...\n\n".repeat(2);
    life("check", &blinker).refusing(&["may be stuck"]);
    assert_right(check("-g 4", &blinker), 4, "only round 4");
    let dying = "*...\n.*..\n..*.\n\n....\n....\n....\n";
    life("check", dying).refusing(&["is empty", "-g"]);
    assert_right(check("-g 2", dying), 2, "only round 2");
}

#[test]
fn a_program_may_stop_once_nothing_changes() {
    let printed = "Day 0\n....\n.**.\n.*..\n....\nDay 1\n....\n.**.\n.**.\n....\n";
    assert_right(check("-g 10", printed), 1, "every later round is the same");
}

#[test]
fn the_board_may_be_shown_after_each_typed_cell() {
    let start = frames().remove(0);
    let mut printed = String::new();
    for end in start.match_indices('*').map(|(at, _)| at) {
        printed += &format!("{}{}Row and column? ", &start[..end], start[end..].replace('*', "."));
    }
    for flags in [BOARD, ""] {
        assert_right(check(flags, &(printed.clone() + &rounds(&[0, 1, 2]))), 2, "set-up");
    }
    assert_right(check(BOARD, &(printed + &rounds(&[1, 2]))), 2, "set-up");
}

#[test]
fn a_heading_is_whatever_recurs_with_a_counter() {
    assert_right(check(BOARD, &headed(&[("Runde 0", 0), ("Runde 3", 3), ("Runde 6", 6)])), 6, "");
    assert_right(check(BOARD, &headed(&[("Start", 0), ("After 5 steps", 5)])), 5, "");
    assert_eq!(check(BOARD, &headed(&[("Start", 0), ("After 5 steps", 2)])).1["round"], 5);
    assert_eq!(check("", &headed(&[("Gen 7", 0), ("Gen 8", 1), ("Gen 9", 3)])).1["round"], 9);
    assert_right(check(BOARD, &headed(&[("0 ms", 0), ("100 ms", 1), ("200 ms", 2)])), 2, "");
    let two_games = headed(&[("Day 1", 0), ("Day 2", 1), ("Day 1", 5), ("Day 2", 6)]);
    assert_right(check(BOARD, &two_games), 2, "2 games");
    assert_wrong(sample("", "footer-like-ours"), 3, &[], "");
    assert_right(
        sample("", "wrong-count"),
        4,
        "The first is round 2: it says 20, and the frame holds 19",
    );
}

#[test]
fn lists_of_lists_are_frames() {
    let lists = |alive: &str, empty: &str, between_cells: &str, between_rows: &str| -> String {
        let row = |row: &str| {
            let cells: Vec<&str> =
                row.chars().map(|cell| if cell == '*' { alive } else { empty }).collect();
            format!("[{}]", cells.join(between_cells))
        };
        let list = |frame: &String| {
            format!("[{}]\n", frame.lines().map(row).collect::<Vec<String>>().join(between_rows))
        };
        frames().iter().map(list).collect()
    };
    assert_right(check(BOARD, &lists("1", "0", ", ", ", ")), 8, "");
    assert_right(check(BOARD, &lists("'*'", "' '", ", ", ",\n ")), 8, "");
    assert_right(check("", &lists(" True", "False", " ", "\n ")), 8, "");
    assert_right(
        check("", &lists("1.", "0.", " ", "\n ").replace("0. 0. 0. ", "0. 0. 0.\n  ")),
        8,
        "",
    );
}

#[test]
fn a_terminal_is_followed_where_it_draws_only_what_changed() {
    let frames = frames();
    let mut printed = format!("\x1b[2J\x1b[H{}", frames[0]);
    for pair in frames.windows(2) {
        printed += "\x1b[H";
        for (row, (old, new)) in (1..).zip(pair[0].lines().zip(pair[1].lines())) {
            for (col, (_, cell)) in
                (1..).zip(old.chars().zip(new.chars())).filter(|(_, (old, new))| old != new)
            {
                printed += &format!("\x1b[{row};{col}H{cell}");
            }
        }
    }
    assert_right(check(BOARD, &printed), 8, "");
}

#[test]
fn a_clear_that_overtakes_buffered_rows_splits_no_frame() {
    let mut printed = frames_of("--random --seed 1 --size 30x40").join("\n");
    for at in [8192, 4096] {
        printed.insert_str(at, &"\x1b[H\x1b[2J\x1b[3J".repeat(3));
    }
    assert_right(check("", &printed), 8, "");
}

#[test]
fn rows_may_be_spaced_out() {
    for between in ["\n\n", "\n\n\n", "\n--------\n"] {
        assert_right(
            check(BOARD, &headed(&[("Day 0", 0), ("Day 1", 1)]).replace('\n', between)),
            1,
            "",
        );
    }
}

#[test]
fn a_border_of_empty_cells_needs_the_size() {
    let in_a_border = |frame: &String| {
        let rows: String = frame.lines().map(|row| format!(".{row}.\n")).collect();
        format!("..........\n{rows}..........\n\n")
    };
    let printed: String = frames().iter().map(in_a_border).collect();
    life("check", &printed).refusing(&["border", "--size"]);
    assert_right(check("--size 6x8", &printed), 8, "");
    assert_right(check(BOARD, &printed), 8, "");
    assert_wrong(check("--size 8x10", &printed), 2, &["dead-border"], "too few");
}

#[test]
fn boards_that_barely_change_are_read_whole() {
    let block = "......\n......\n..**..\n..**..\n......\n......\n";
    let still = format!("Day 0\n{block}Day 1\n{block}");
    assert_right(check("", &still), 1, "");
    let trimmed = "Day 0\n\n\n  **\n  **\n\n\nDay 1\n\n\n  **\n  **\n\n\nDay 2\n\n\n\n\n\n\n";
    assert_eq!(check("--size 6", trimmed).1["round"], 2);
    let rule = "-".repeat(50) + "\n";
    let empty = "--------\n".repeat(3) + &rule;
    let dying = format!("--------\n--XX----\n--------\n{rule}{}", empty.repeat(5));
    assert_right(check("", &dying), 5, "");
}

#[test]
fn a_border_may_be_drawn_like_the_creatures() {
    let edge = "#".repeat(22) + "\n";
    let boxed = |frame: &String| {
        let rows: String = frame.lines().map(|row| format!("#{row}#\n")).collect();
        format!("{edge}{}{edge}", rows.replace('.', " ").replace('*', "#"))
    };
    let printed: String = frames_of("--size 20 examples/glider.rle").iter().map(boxed).collect();
    assert_right(check("--size 20 --board examples/glider.rle", &printed), 8, "");
    assert_right(check("--size 20", &printed), 8, "");
    assert_right(check("", &printed), 8, "");
}

#[test]
fn what_a_teacher_might_mark_down_gets_a_note() {
    assert_right(check(&format!("{BOARD} -g 1"), &rounds(&[0, 1, 2])), 2, "more rounds than the 1");
    assert_right(check(BOARD, &headed(&[("Day 0", 1), ("Day 1", 2)])), 2, "number 0 is round 1");
    assert_right(
        check(BOARD, &rounds(&[0, 1]).replace('*', "0").replace('.', "1")),
        1,
        "`0` is taken for a creature",
    );
    assert_right(
        check(BOARD, &(headed(&[("Day 0", 0), ("Day 1", 1)]) + "Day 2\n")),
        1,
        "number 2 has no frame",
    );
    let crashed = rounds(&[0, 1])
        + &frames()[2][..27]
        + "Traceback (most recent call last):\n  line 7\nIndexError\n";
    assert_incomplete(check(&format!("{BOARD} -g 4"), &crashed), 1);
    let last_row_damaged = rounds(&[0, 1]) + &frames()[2][..45] + "??...?.?\n";
    life(&format!("check {BOARD}"), last_row_damaged).refusing(&["line"]);
}

#[test]
fn the_newborn_may_have_a_glyph_of_their_own() {
    let frames = frames();
    let mut printed = frames[0].clone();
    for pair in frames.windows(2) {
        printed += "\n";
        printed.extend(
            pair[0]
                .chars()
                .zip(pair[1].chars())
                .map(|cells| if cells == ('.', '*') { 'o' } else { cells.1 }),
        );
    }
    assert_right(check(BOARD, &printed), 8, "");
}

#[test]
fn nothing_that_looks_like_a_frame_is_skipped_in_silence() {
    let refuse =
        |printed: String, parts: &[&str]| life(&format!("check {BOARD}"), printed).refusing(parts);
    life(&format!("check {BOARD} {SAMPLES}/garbled-last.txt"), "")
        .refusing(&["line 29", "looks like a frame"]);
    let frames = frames();
    refuse(
        rounds(&[0, 1]) + &frames[2].replacen("*.*", "*?*", 1) + "\n" + &frames[3],
        &["line 17", "`?`"],
    );
    refuse(rounds(&[0, 1]) + &frames[2][9..] + "\n" + &frames[3], &["line 15", "5 rows"]);
    refuse(
        rounds(&[0, 1])
            + &frames[2].lines().map(|row| format!("{row}{}\n", &row[..1])).collect::<String>(),
        &["line 15"],
    );
    let digits = |frame: &str| frame.replace('.', "0 ").replace('*', "1 ");
    assert_right(check(BOARD, &(digits(&frames[7]) + &rounds(&[0, 1, 2, 3]))), 3, "another style");
    assert_right(check(BOARD, &(digits(&frames[0]) + &rounds(&[5]))), 5, "round 5");
    assert_eq!(
        check(BOARD, &(rounds(&[0, 1]) + &digits(&frames[2]).replacen('0', "1", 1))).1["round"],
        2
    );
    let counts = "12321012\n23432101\n".repeat(3);
    let logged: String = frames.iter().map(|frame| format!("{frame}\n{counts}\n")).collect();
    assert_right(check(BOARD, &logged), 8, "another style");
    // What there is of a last frame is checked.
    assert_eq!(check(BOARD, &(rounds(&[0, 1]) + &frames[3][..36])).1["round"], 2);
}

#[test]
fn alive_and_dead_override_what_is_learnt() {
    let printed = rounds(&[0, 1, 2]);
    assert_right(check("--alive * --dead .", &printed), 2, "");
    assert_eq!(check("--size 6x8 --alive .", &printed).0, 1);
    assert_eq!(check(&format!("{BOARD} --dead *"), &printed).0, 1);
    life("check --alive X", &printed).refusing(&["--alive and --dead"]);
    life("check --alive X --dead X", &printed).refusing(&["the same"]);
    let coloured = printed.replace('*', "\x1b[32m#\x1b[0m").replace('.', "\x1b[31m#\x1b[0m");
    assert_right(check("--alive green", &coloured), 2, "");
    assert_eq!(check("--size 6x8 --alive red", &coloured).0, 1);
}

#[test]
fn edges_and_the_rule_are_as_asked() {
    assert_right(sample("--edges mirror", "mirror"), 4, "");
    assert_right(check(&format!("--edges mirror {SAMPLES}/mirror.txt"), ""), 4, "");
    assert_wrong(sample("", "mirror"), 1, &["clamped-edge"], "--edges mirror");
    assert_wrong(sample("--edges mirror", "emoji"), 1, &["no-mirror"], "");
    life("check --wrap --edges dead", rounds(&[0, 1])).refusing(&["--wrap disagrees"]);
    let record =
        |flags: &str| life(&format!("--format json {flags} examples/mistakes.board"), "").text();
    assert_right(check("", &record("--rule B36/S23 --edges mirror")), 10, "");
    let high_life = check("--rule B3/S23", &record("--rule B36/S23"));
    assert_wrong(high_life, 1, &["wrong-rule"], "An empty cell with 6 neighbours comes alive");
    assert_wrong(check("--edges dead", &record("--wrap")), 1, &["wraps"], "");
}

#[test]
fn causes_are_named_or_the_wrong_cells_described() {
    assert_wrong(sample("", "negative-index"), 1, &["negative-index"], "");
    assert_wrong(sample("", "two-mistakes"), 1, &["in-place", "wraps"], "");
    let frames = frames_of("examples/mistakes.board");
    let flipped = |round: usize, places: &[usize]| {
        let flip = |(at, cell): (usize, char)| {
            if !places.contains(&at) {
                cell
            } else if cell == '*' {
                '.'
            } else {
                '*'
            }
        };
        frames[round].char_indices().map(flip).collect::<String>()
    };
    let check_round_1 = |frame: String| {
        check("--board examples/mistakes.board", &format!("{}\n{frame}", frames[0]))
    };
    assert_wrong(check_round_1(flipped(1, &[0])), 1, &["missing-neighbour"], "too few");
    let last_column = [3, 4, 5, 8, 9].map(|row| 21 * row + 19);
    assert_wrong(check_round_1(flipped(1, &last_column)), 1, &[], "are in the last column");
    let shifted = ".".repeat(20) + "\n" + &frames[0][..21 * 19];
    assert_wrong(
        check("--board examples/mistakes.board", &shifted),
        0,
        &["shifted"],
        "one cell down",
    );
}

#[test]
fn a_blank_is_a_creature_only_where_the_board_proves_it() {
    let inverted =
        frames_of("examples/mistakes.board").join("Next\n").replace('*', " ").replace('.', "#");
    assert_right(
        check("--board examples/mistakes.board", &inverted),
        8,
        "A blank is taken for a creature",
    );
    assert_eq!(check("--board examples/mistakes.board --wrap", &inverted).0, 1);
}

#[test]
fn a_board_that_dies_at_once_points_to_no_mistake() {
    let start = &frames_of("examples/mistakes.board")[0];
    let printed = format!("{start}\n{}", start.replace('*', "."));
    assert_wrong(check("--board examples/mistakes.board", &printed), 1, &[], "frame is empty");
    assert_wrong(
        check("--board examples/mistakes.board -g 10", &printed),
        10,
        &[],
        "only round 10",
    );
}

#[test]
fn a_start_from_another_board_is_not_called_round_1() {
    let printed = life("--no-stats life1.board", "").text();
    let (code, verdict) = check("--board examples/mistakes.board", &printed);
    assert_wrong((code, verdict.clone()), 0, &[], "check how the board is read");
    assert!(!verdict["notes"].to_string().contains("is round 1"), "{verdict}");
}
