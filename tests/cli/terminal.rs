//! Both programs on a pseudo-terminal.

use crate::*;

/// All that appears on a screen of this size. `script` alternates awaited text and keys.
pub(crate) fn typed(size: &str, line: &str, script: &[&str]) -> String {
    let mut typist = command("python3", &format!("tests/samples/typist.py {size}"));
    run(typist.arg(line).args(script).env("TERM", "xterm").env_remove("NO_COLOR"), "")
        .text()
        .replace('\r', "")
}

#[track_caller]
fn shows(screen: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| screen.contains(part)), "{screen}");
}

#[test]
fn life_asks_explains_and_asks_again() {
    let script = [
        "(y/n)? ",
        "maybe\n",
        "(y/n)? ",
        "n\n",
        "empty line",
        "020\n111\n\n",
        "empty line",
        "000\n111\n000\n\n",
        "Continue",
        "\n",
        "Continue",
        "add 9 9\n",
        "Continue",
        "help\n",
        "Continue",
        "n\n",
    ];
    let parts = [
        "answer y or n",
        "found `2`",
        "round 1",
        "row 9 is off",
        "kill ROW COL",
        "After 1 round",
        "exit 0 with 0 unsaid",
    ];
    shows(&typed("24 80", "life", &script), &parts);
    shows(
        &typed("24 80", "life -g 2 --seed 1", &["(y/n)? ", "y 5\n"]),
        &["After 2 rounds", "exit 0"],
    );
}

#[test]
fn spider_asks_again_and_a_fall_ends_the_game() {
    let script = [
        "your move",
        "up\n",
        "your move",
        "8\n",
        "your move",
        "8\n",
        "your move",
        "8\n",
        "your move",
        "8\n",
        "your move",
        "8\n",
    ];
    let screen = typed("24 80", "spider --search human examples/worked-chase.scenario", &script);
    shows(&screen, &["`up` is not a move", "falls off the board", "exit 0 with 0 unsaid"]);
}

#[test]
fn watching_fits_the_window_and_honours_no_color() {
    for (size, line, mark) in [
        ("24 80", "life life1.board", "██"),
        ("24 80", "life life1.board --border", "   0         5         10"),
        ("14 30", "life life1.board", "▀"),
        ("6 12", "life --random --size 300", "⣿"),
        ("24 80", "spider examples/rivals.scenario", "↖"),
        ("6 12", "spider examples/worked-chase.scenario", "S"),
    ] {
        shows(
            &typed(size, &format!("{line} --watch --delay 0"), &[]),
            &[mark, "\x1b[0m\x1b[?25h\x1b[?1049l", "m\x1b[", "After "],
        );
        let plain = typed(size, &format!("env NO_COLOR=1 {line} --watch --delay 0"), &[]);
        let (animation, _) = plain.split_once("\x1b[0m\x1b[?25h").unwrap();
        let [rows, cols] =
            [0, 1].map(|at| size.split(' ').nth(at).unwrap().parse::<usize>().unwrap());
        for piece in animation.split("\x1b[").skip(1) {
            let (code, text) = piece.split_at(piece.find(char::is_alphabetic).unwrap() + 1);
            assert!(!code.ends_with('m') && text.chars().count() <= cols, "{piece:?}");
            assert!(
                code.strip_suffix('H').is_none_or(|row| row.parse::<usize>().unwrap() <= rows),
                "{piece:?}"
            );
        }
    }
}

#[test]
fn ctrl_c_leaves_the_terminal_as_it_was() {
    let screen = typed("24 80", "life --watch -g 100000 life1.board", &["Round 1 ", "\x03"]);
    assert!(screen.ends_with("\x1b[0m\x1b[?25h\x1b[?1049lexit 130 with 0 unsaid\n"), "{screen:?}");
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_resumes() {
    // `-m` gives the shell job control, as at a prompt.
    let job = "life --watch -g 100000 life1.board; echo paused; read line; fg";
    let script = ["Round 1 ", "\x1a", "paused", "\n", "Round ", "\x03"];
    let screen = typed("24 80", &format!("sh -mc '{job}'"), &script);
    let (before, after) = screen.split_once("paused\n").unwrap();
    let (_, since_last_picture) = before.rsplit_once("Round ").unwrap();
    shows(since_last_picture, &["\x1b[0m\x1b[?25h\x1b[?1049l"]);
    shows(after, &["\x1b[?1049h", "Round ", "\x1b[?1049l", "with 0 unsaid"]);
}

#[test]
fn a_command_after_help_is_obeyed_under_watch() {
    let script = ["Continue", "help\n", "n, or quit", "7\n", "Round 7 ", "n\n"];
    let screen = typed("30 80", "life -i --watch --delay 0 life1.board", &script);
    shows(&screen, &["After 7 rounds", "exit 0 with 0 unsaid"]);
}

#[test]
fn the_prompts_mention_size_and_wrapping_and_the_frames_are_numbered() {
    let board = "00000\n00000\n01110\n00000\n00000\n\n";
    let script = ["(y/n)? ", "n\n", "empty line", board, "Continue", "2\n", "round 2", "n\n"];
    let screen = typed("24 80", "life", &script);
    shows(&screen, &["`y 30`", "wrap, nowrap", "2| *** |", "  01234\n"]);

    // What a student copies from the screen can be read and checked.
    let frames = &screen[screen.find("Game of Life: round 1").unwrap()..];
    let frames = frames.split("Continue").next().unwrap();
    assert_eq!(start("", frames).text(), "5x5 00000/00000/01110/00000/00000");
    assert!(life("check", frames).text().starts_with("Right"));
}

/// The 24 lines that are on the screen when `prompt` appears for the last time.
fn in_sight(screen: &str, prompt: &str) -> String {
    let end = screen.rfind(prompt).unwrap() + prompt.len();
    let lines: Vec<&str> = screen[..end].lines().collect();
    lines[lines.len().saturating_sub(24)..].join("\n")
}

#[test]
fn a_classroom_round_is_in_sight_as_a_whole_and_an_edit_is_drawn_at_once() {
    let script = ["Continue", "y\n", "Continue", "add 19 0\n", "Continue", "n\n"];
    for line in ["life -i life1.board", "life -i --border life1.board"] {
        let screen = in_sight(&typed("24 80", line, &script), "Continue");
        shows(&screen, &["Game of Life: round 1", " 01234567890123456789\n", "19|*", "Round 1. "]);
    }
    let tall = typed("50 80", "life -i life1.board", &["Continue", "n\n"]);
    shows(
        &tall,
        life("-g 0 --border life1.board", "")
            .text()
            .lines()
            .take(25)
            .collect::<Vec<_>>()
            .as_slice(),
    );
}

#[test]
fn a_long_report_of_life_check_ends_with_its_verdict() {
    let line =
        "sh -c 'life --wrap examples/mistakes.board | life check --board examples/mistakes.board'";
    let screen = typed("24 80", line, &[]);
    assert!(
        screen.ends_with("\nVerdict: wrong in round 1 (wraps)\nexit 1 with 0 unsaid\n"),
        "{screen}"
    );
}

#[test]
fn a_person_may_ask_for_help_quit_or_start_empty_instead_of_typing_a_board() {
    let script = ["(y/n)? ", "n\n", "quit to stop", "help\n", "quit to stop", "quit\n"];
    let screen = typed("24 80", "life", &script);
    assert!(screen.ends_with("quit\nexit 0 with 0 unsaid\n"), "{screen}");

    let script = ["(y/n)? ", "n 5\n", "quit to stop", "\n", "Continue", "add 4 4\nshow\nrun\nn\n"];
    shows(&typed("24 80", "life", &script), &["4|    *|", "write `run 5`", "exit 0"]);
}

#[test]
fn a_gif_is_not_written_to_a_terminal() {
    shows(&typed("24 80", "life --format gif life1.board", &[]), &["> life.gif", "exit 2"]);
}

#[test]
fn slow_work_shows_its_progress() {
    for (line, progress) in [
        ("spider compare --cases 1000000000", "Comparing: 0%"),
        ("spider --seed 1 --ants 1000000000 > /dev/null", "Hunting"),
        ("sh -c \"yes '#' | life --from life106\"", "Reading: "),
        ("life -g 1000000000 --format life106 examples/gun.rle > /dev/null", "Writing: "),
        ("life -g 1000000000 --format rle --engine tiles examples/gun.rle", " of 1000000000"),
    ] {
        shows(&typed("24 80", line, &[progress, "\x03"]), &["with 0 unsaid"]);
    }
}

/// The screen's text without its colours.
fn uncoloured(line: &str, script: &[&str]) -> String {
    typed("24 80", &format!("env NO_COLOR=1 {line}"), script)
}

#[test]
fn a_terminal_gets_the_path_board_and_is_told_what_par_is() {
    let screen = uncoloured("spider examples/worked-chase.scenario", &[]);
    shows(&screen, &["A → → → → X", "Par is the fewest turns"]);
}

#[test]
fn comparisons_and_checks_fit_80_by_24() {
    let check = "sh -c 'echo NNW NNW NNW W | spider check examples/worked-chase.scenario'";
    for (line, most_lines) in [
        ("spider compare --cases 20 2> /dev/null", usize::MAX),
        ("spider compare examples/worked-chase.scenario", 24),
        (check, 24),
    ] {
        let screen = uncoloured(line, &[]);
        let lines = screen.lines().map(|line| line.rsplit("\x1b[K").next().unwrap());
        assert!(lines.clone().all(|line| line.chars().count() <= 80), "{screen}");
        assert!((20..=most_lines).contains(&lines.count()), "{screen}");
    }
}

#[test]
fn a_person_sees_a_far_ant_the_score_and_help() {
    // The spider is in row 6, and the ant in row 29.
    let script = ["score 0: your move", "help\n", "your move", "quit\n"];
    let screen = uncoloured("spider --search human --size 30 --seed 4", &script);
    let (first, _) = screen.split_once("your move").unwrap();
    assert!(first.lines().count() <= 24, "{screen}");
    shows(first, &["5 S 6", ". A .", "~ ~ ~"]);
    shows(&screen, &["aim at the +", "exit 0 with 0 unsaid"]);
}

#[test]
fn watching_shows_every_ending_and_every_search_at_full_scale() {
    let flags = "--size 30 --seed 3 --search bfs";
    let screen = uncoloured(&format!("spider {flags} --watch --trace --delay 0"), &[]);
    let log = spider(flags, "").text();
    let endings: Vec<&str> =
        log.lines().filter(|line| line.contains(" eats ") || line.ends_with("escapes")).collect();
    assert_eq!(endings.len(), 10);
    shows(&screen, &endings);
    shows(&screen, &[" X ", " !", "step 2: expands", "░"]);
    assert!(!screen.contains(" at 1:"), "{screen}");
}

#[test]
fn a_thin_board_keeps_its_rows_and_a_small_window_its_ant() {
    let screen = uncoloured("spider --size 5x200 --seed 1 --ants 1 --watch --delay 0", &[]);
    let (_, last) = screen.rsplit_once(" at 1:").unwrap();
    assert_eq!(last.lines().filter(|line| line.contains('·')).count(), 5, "{last}");
    let line = "env NO_COLOR=1 spider --size 30 --seed 4 --search human --moves knight";
    shows(&typed("12 40", line, &["your move", "quit\n"]), &[" S ", " A"]);
}
