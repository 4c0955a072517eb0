//! One stream: answer, board, commands.

use crate::*;

fn rounds(flags: &str, input: &str) -> u64 {
    life(&format!("--format json {flags}"), input).json().last().unwrap()["round"].as_u64().unwrap()
}

#[test]
fn the_end_of_the_input_decides_how_far_the_game_goes() {
    for (flags, commands, expected) in [
        ("", "", 10),
        ("", "n\n", 0),
        ("", "add 0 0\nkill 0 0\nshow\n", 10),
        ("", "y\n\nYES\n", 2),
        ("", "10\nrun 1\nquit\ny\n", 11),
        ("-g 5", "y\n", 5),
        ("-g 5", "y\nn\n", 1),
        ("-g 5", "99\n", 5),
    ] {
        for answer in ["", "n\n", "# a comment\n\nNo\n", "n,,\n"] {
            assert_eq!(
                rounds(flags, &format!("{answer}{BLINKER}{commands}")),
                expected,
                "{flags} {answer:?} {commands:?}"
            );
        }
    }
}

#[test]
fn yes_makes_a_random_board_of_the_answered_size() {
    let start = &life("--format json", "Y 15x40\n2\n").json()[0];
    assert_eq!(
        (&start["rows"], &start["cols"], start["seed"].is_u64()),
        (&15.into(), &40.into(), true)
    );
    life("", "y 0\n").refusing(&["line 1", "0x0"]);
    life("--size 5", "y 30\n").noting("--size 5x5 wins");
}

#[test]
fn a_lone_number_is_a_row_if_it_can_be() {
    assert_eq!(life("-g 0 --format board", "010\n010\n010\n100\n").text().lines().count(), 4);
    assert_eq!(rounds("", "3 3\n010\n010\n010\n100\n"), 100);
    assert_eq!(rounds("", "010\n010\n010\n10\n"), 10);
    assert_eq!(rounds("--rule B/S0", "3 4\n11\n"), 11);
    assert_eq!(rounds("", "0100\n0100\n0100\n25\n"), 25);
    for picture in [" * \n * \n * \n", " # \n # \n # \n", "-----\nsize 3 3\n-*-\n-*-\n-*-\n"] {
        assert_eq!(rounds("", &format!("{picture}10\n")), 10, "{picture}");
    }
    assert_eq!(rounds("--size 3x4", "0100\n0100\n0100\n11\n"), 11);
    life("", "0100\n0100\n0100\n10\n").refusing(&["line 4", "cut-off row", "run 10"]);
}

#[test]
fn an_empty_board_waits_for_a_creature() {
    let text = life("--print none", "0 0 0\n0 0 0\n0 0 0\n5\nadd 1 1\n5\n").text();
    let expected = "All creatures have died at round 0\nAdded a creature at row 1, column 1\nAll creatures have died at round 1\n\n\
        After 1 round: population 0, births 0, deaths 1, peak 1 at round 0\n";
    assert_eq!(text, expected);
}

#[test]
fn a_bad_command_names_its_line() {
    life("", format!("{BLINKER}y\nadd 3 0\n")).failing(&["line 5", "row 3", "0 to 2"]);
    life("", format!("{BLINKER}kill 1\n")).failing(&["line 4", "kill ROW COL"]);
    life("", format!("{BLINKER}y\njump\x1b[2J\n"))
        .failing(&["line 5", "`jump\\u{1b}[2J` is not a command"]);
    life("", format!("{BLINKER}run 1000000000000000001\n")).failing(&["line 4", "10^18"]);
    life("", format!("{BLINKER}add 1 1\n")).noting("already a creature");
}

#[test]
fn a_pattern_in_a_file_is_edited_from_standard_input() {
    let rle = life("-i -g 0 --format rle examples/glider.rle", "add -1 -2\nkill 0 1\n").text();
    assert!(rle.starts_with("#CXRLE Pos=-2,-1 Gen=0\n#N Glider\n"), "{rle}");
    assert!(rle.ends_with("\nx = 5, y = 4, rule = B3/S23\no2$4bo$2b3o!\n"), "{rle}");
    life("-i", "3o!").noting("give the pattern as FILE");
}

#[test]
fn commands_over_a_pipe_are_obeyed_as_they_arrive_after_any_form() {
    for board in [
        BLINKER,
        "...\r***\r...\r",
        "1 0\n1 1\n1 2\n",
        "size 3\n\n***\n",
        "Game of Life: round 4\n   \n***\n   \nPopulation 3\n",
    ] {
        let mut talk = Talk::new(command(LIFE, ""));
        talk.say(board)
            .say("y\n")
            .hear("round 1")
            .say("add 0 0\n")
            .hear("Added")
            .say("n\n")
            .hear("After 1 round");
    }
    Talk::new(command(LIFE, "")).say("y\n").hear("round 0");
}

#[test]
fn a_program_marks_the_end_of_its_board_with_a_command() {
    for board in ["3 3\n010\n010\n010\n", "[[0,1,0],[1,1,1]]\n", "2\n3 4\n3 5\n", "3 4\n"] {
        for flags in ["", "-i", "-g 9"] {
            Talk::new(command(LIFE, flags)).say("n\n").say(board).say("run 0\n").hear("round 0");
        }
    }
    // A bare number does too, where it cannot be a part of the board.
    for (board, rounds) in [(BLINKER, 5), ("0 0 0\n1 1 1\n0 0 0\n", 1), ("1 0\n1 1\n1 2\n", 10)] {
        let last = format!("round {rounds}");
        Talk::new(command(LIFE, "")).say(board).say(&format!("{rounds}\n")).hear(&last);
    }
}

#[test]
fn a_bare_number_inside_a_board_is_an_error_however_the_game_ends() {
    for flags in ["", "-g 0", "-g 2", "--until-stable", "identify"] {
        for input in ["3 4\n3 5\n2\n5 5\n5 6\n", "0 1 0\n0 1 0\n7\n0 1 0\n"] {
            let run = life(flags, input);
            assert!(run.code == Some(2) && run.err.contains("line "), "{flags}: {run:?}");
        }
    }
}

#[test]
fn rounds_may_be_written_as_powers() {
    for (written, expected) in [
        ("1e6", 1_000_000),
        ("1E+3", 1000),
        ("2.50e3", 2500),
        ("2^20", 1 << 20),
        ("10^18", 1_000_000_000_000_000_000),
        // Floating point would lose the last digit.
        ("9.007199254740993e15", 9_007_199_254_740_993),
    ] {
        assert_eq!(rounds(&format!("--print none -g {written}"), BLINKER), expected);
        assert_eq!(rounds("--print none", &format!("{BLINKER}{written}\n")), expected);
        assert_eq!(rounds("--print none", &format!("{BLINKER}run {written}\n")), expected);
    }
    for (written, part) in [
        ("1.5e0", "a whole number"),
        ("1e-3", "a whole number"),
        ("2^", "a whole number"),
        ("2^2^2", "a whole number"),
        ("2^64", "past the limit"),
        ("1e99999999999", "past the limit"),
        ("2^60", "1000000000000000000"),
    ] {
        life(&format!("-g {written}"), BLINKER).refusing(&[part]);
    }
}

/// A blinker on the top edge of a board. It dies unless the edges meet.
const AT_THE_EDGE: &str = "01110\n00000\n00000\n00000\n00000\n";

#[test]
fn wrap_and_nowrap_change_the_edges_between_rounds() {
    let text = life("--print none", format!("{AT_THE_EDGE}wrap\n4\nnowrap\n4\n")).text();
    let expected = "Wrapping is now on\nRound 2 repeats round 0 (period 2)\nWrapping is now off\n\
        All creatures have died at round 6\n\nAfter 6 rounds: population 0, births 9, deaths 12, peak 3 at round 0\n";
    assert_eq!(text, expected);
    life("--wrap", format!("{BLINKER}wrap\n")).noting("wrapping is already on");
    life("--format board", format!("{BLINKER}wrap\n")).noting("cannot hold the wrap-around");
    life("-i examples/glider.rle", "wrap\n").failing(&["line 1", "no edges", "--size"]);
}

#[test]
fn a_change_of_edges_is_read_back_and_gets_no_false_verdict() {
    let input = format!("{AT_THE_EDGE}wrap\n2\n");
    let record = life("--format json", &input).text();
    assert_eq!(
        events(&objects(&record), "wrap"),
        [&objects(r#"{"event":"wrap","round":0,"wrap":true}"#)[0]]
    );
    assert_eq!(start("", &record).text(), "5x5 torus 01110/00000/00000/00000/00000");
    assert_eq!(start("", life("", &input).text()).text(), start("", &record).text());
    assert!(life("--format rle", &input).text().contains("B3/S23:T5,5"));
    for printout in [record, life("", &input).text()] {
        life("check", printout).refusing(&["wrapping is turned on or off"]);
    }
}

#[test]
fn a_lone_wrap_above_a_board_is_a_setting() {
    for above in ["wrap\n", "3 3\nwrap\n", "wrap\n3 3\n"] {
        assert_eq!(start("", format!("{above}{BLINKER}")).text(), "3x3 torus 000/111/000");
    }
}

#[test]
fn a_silent_pipe_is_told_what_is_awaited() {
    Talk::new(command(LIFE, ""))
        .hear("waiting for a board")
        .say(BLINKER)
        .say("n\n")
        .hear("After 0");
    Talk::new(command(LIFE, "identify")).hear("waiting for a board");
    Talk::new(command(LIFE, "check")).hear("waiting for a program's output");
}

#[test]
fn a_long_run_with_statistics_gets_a_hint() {
    Talk::new(command(LIFE, "-g 1e12 --print none examples/gun.rle")).hear("--no-stats");
}
