//! Help, unused flags and failed writes.

use std::io::Read;

use crate::*;

#[test]
fn help_opens_with_examples_and_short_help_fits_a_screen() {
    for program in [life, spider] {
        let (short, long) = (program("-h", "").text(), program("--help", "").text());
        assert!(
            short.starts_with("Examples:")
                && long.starts_with("Examples:")
                && long.contains("--watch")
        );
        assert!(
            short.lines().count() < 24 && short.lines().all(|line| line.len() <= 80),
            "{short}"
        );
        assert!(program("completions zsh", "").text().contains("--watch"));
        program("--no-such-flag", "").refusing(&["--no-such-flag"]);
        assert!(!program("--size \x07\x1b[2J", "").err.contains(['\x07', '\x1b']));
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_an_error_or_a_warning() {
    for flags in [
        "--seed 1",
        "--critters 3",
        "--origin 1",
        "--memory 9",
        "--watch",
        "--no-stats --plot",
        "--no-stats --decline 2",
        "--format json --border",
        "--format rle --every 2",
        "--print none --view 0,0,2",
    ] {
        life(flags, BLINKER).noting("has no effect");
    }
    life("--engine hashlife --threads 2 examples/gun.rle", "").noting("has no effect");
    for flags in ["--threads 2", "--engine tiles --threads 2"] {
        assert_eq!(life(flags, "3o!").text(), life("", "3o!").text());
    }
    for flags in ["--search bfs --heuristic avg", "--watch", "--search human --max-states 5"] {
        spider(&format!("--seed 1 {flags}"), "").noting("has no effect");
    }
    for flags in [
        "--delay 5",
        "--print last --every 2",
        "--engine hashlife",
        "--watch --format json",
        "--random life1.board",
    ] {
        life(flags, BLINKER).refusing(&[]);
    }
    for flags in [
        "--delay 5",
        "--format json --boards turn",
        "--search astar --search greedy --heuristic avg",
        "--player bfs:avg",
    ] {
        spider(flags, "").refusing(&[]);
    }
}

#[test]
fn every_command_of_life_counts_rounds_by_the_same_flags() {
    let printed = life("-g 3", BLINKER).text();
    for (command, input) in
        [("", BLINKER), ("check", &printed), ("identify", BLINKER), ("census --soups 1", "")]
    {
        let with = |flag: &str| life(&format!("{command} {flag}"), input).out;
        assert_eq!(with("--rounds 4"), with("-g 4"));
        assert_eq!(with("--generations 4"), with("-g 4"));
        assert!(!with("-g 4").is_empty());
    }
}

#[test]
fn redirected_output_is_the_same_with_watch() {
    assert_eq!(life("--watch", BLINKER).out, life("", BLINKER).text());
    assert_eq!(spider("--seed 1 --watch", "").out, spider("--seed 1", "").text());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for (program, words) in
        [(LIFE, "-g 1000000000000 life1.board"), (SPIDER, "--seed 1 --ants 1000000000000")]
    {
        let mut child = command(program, words).stdin(Stdio::null()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_closed_pipe_keeps_a_verdict() {
    let wrapping = life("--wrap", BLINKER).text();
    let blinking = life("", BLINKER).text();
    for (program, words, input, code) in [
        (LIFE, "check", wrapping.as_str(), 1),
        (LIFE, "check", blinking.as_str(), 0),
        (SPIDER, "audit --heuristic manhattan --size 6", "", 1),
        (SPIDER, "audit --heuristic avg --size 6", "", 0),
        (SPIDER, "check examples/worked-chase.scenario", "NNW NNW NNW W\n", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = run(command(program, words).stdout(writer), input);
        assert_eq!((run.code, run.err.as_str()), (Some(code), ""), "{words}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for line in [
        "life life1.board",
        "life --format mc life1.board",
        "life --format gif life1.board",
        "life --format csv life1.board",
        "life --help",
        "spider --seed 1",
        "spider audit --heuristic 0",
        "spider completions bash",
    ] {
        shell(&format!("{line} > /dev/full")).refusing(&["No space left"]);
    }
}

#[test]
fn a_second_file_gets_a_plain_message() {
    for run in [
        life("a.rle b.rle", ""),
        life("-g 1 a.rle b.rle c.rle", ""),
        life("check a b.rle", ""),
        spider("a b.rle", ""),
    ] {
        assert!(!run.err.contains("subcommand"), "{run:?}");
        run.refusing(&["only one FILE", "`b.rle`"]);
    }
    life("a.rle check", "").refusing(&["put `check` first"]);
}
