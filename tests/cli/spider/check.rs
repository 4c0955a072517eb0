//! `spider check`.

use crate::*;

/// The spider is at (11,8), and the ant at (4,4) heading E. Par is 5.
const CHECK: &str = "check examples/worked-chase.scenario";

fn check(flags: &str, printout: &str) -> Value {
    let run = spider(&format!("{CHECK} --format json {flags}"), printout);
    assert_eq!(run.err, "", "{printout}");
    let result = objects(&run.out).remove(0);
    let is_right = result["verdict"] == "shortest" || result["verdict"] == "catches";
    assert_eq!(run.code, Some(i32::from(!is_right)), "{printout}");
    result
}

fn board(spider: (usize, usize)) -> String {
    let row = |row: usize| {
        let square = |col: usize| if (row, col) == spider { "| S " } else { "|   " };
        (0..16).map(square).collect::<String>() + "|\n"
    };
    (0..16).map(row).collect()
}

#[test]
fn one_path_is_found_however_it_is_written() {
    let boards = [(11, 8), (9, 7), (7, 6), (5, 7), (3, 8), (4, 9)].map(board).join("\n");
    for (printout, note) in [
        ("NNW NNW NNE NNE SE", ""),
        ("1 1 2 2 9", ""),
        ("BFS took 5 moves and 305 nodes.\nMoves: 11229\n", ""),
        ("up-up-left, up-up-left, up-up-right, up-up-right, down-right", ""),
        ("5\nUUL\nUUL\nUUR\nUUR\nRD\n", ""),
        ("\x1b[32m[(9, 7), (7, 6), (5, 7), (3, 8), (4, 9)]\x1b[0m\r\n", ""),
        ("PATH: 184 -> 151 -> 118 -> 87 -> 56 -> 73", ""),
        ("(11,8)->(9,7),(9,7)->(7,6),(7,6)->(5,7),(5,7)->(3,8),(3,8)->(4,9)", ""),
        (&boards, ""),
        (
            "[(11, 8, 4, 4), (9, 7, 4, 5), (7, 6, 4, 6), (5, 7, 4, 7), (3, 8, 4, 8), (4, 9, 4, 9)]",
            "",
        ),
        ("[(np.int64(9), np.int64(7)), (np.int64(7), np.int64(6)), (5, 7), (3, 8), (4, 9)]", ""),
        ("IDS to depth 4: no path\nPath from (11,8) to (4,4):\n(9,7) (7,6) (5,7) (3,8) (4,9)", ""),
        ("5\n1\n1\n2\n2\n9\n", "after a count"),
        ("(8,11) (7,9) (6,7) (7,5) (8,3) (9,4)", "column first"),
        ("(12,9) (10,8) (8,7) (6,8) (4,9) (5,10)", "from 1"),
        ("(4,9) (3,8) (5,7) (7,6) (9,7) (11,8)", "last to first"),
        ("Path: (-2,-1) (-2,-1) (-2,1) (-2,1) (1,1)", "offsets"),
        ("(4,8) (6,7) (8,6) (10,7) (12,8) (11,9)", "from the bottom"),
        ("| 1 | NNW |\n| 2 | NNW |\n| 3 | NNE |\n| 4 | NNE |\n| 5 | SE |", ""),
        ("DFS: dead end, no path from here, going back\nDFS: NNW NNW NNE NNE SE", ""),
        ("BFS: NNW NNW NNE NNE SE\nBFS unreachable squares: 0\nAssertions passed", ""),
        (
            "Step 1: [ 9][ 7]\nStep 2: [ 7][ 6]\nStep 3: [ 5][ 7]\nStep 4: [ 3][ 8]\nStep 5: [ 4][ 9]",
            "",
        ),
        (
            "at (11,8)\nat (9,7)\nat (9,9)\nat (7,8)\nat (5,7)\nGoal reached\n(11,8) (9,7) (7,6) (5,7) (3,8) (4,9)",
            "",
        ),
        ("DFS does not find the shortest path.\nBFS: NNW NNW NNE NNE SE", ""),
    ] {
        let result = check("", printout);
        assert_eq!(result["path"].to_string(), "[[9,7],[7,6],[5,7],[3,8],[4,9]]", "{printout}");
        let notes = result["notes"].to_string();
        assert!(result["verdict"] == "shortest" && notes.contains(note), "{result}");
        assert_eq!(notes == "[]", note.is_empty(), "{result}");
    }
}

#[test]
fn our_own_logs_are_judged_as_they_were_played() {
    for (player, verdict) in [("bfs", "shortest"), ("astar", "shortest"), ("dfs", "catches")] {
        for flags in ["", "--boards turn", "--boards path --trace", "--format json"] {
            let log =
                spider(&format!("examples/worked-chase.scenario --search {player} {flags}"), "");
            assert_eq!(check("", &log.text())["verdict"], verdict, "{player} {flags}");
        }
    }
}

#[test]
fn a_wrong_path_gets_its_first_bad_step_and_its_cause() {
    for (flags, printout, expected) in [
        ("", "NNW NNW NNE NNE ENE SW S", r#""misses" 5 "old-square""#),
        ("", "NNW NNW NNE NNE E SE", r#""longer" 5 null"#),
        ("", "NNW NNW NNE NNE SE S", r#""longer" 6 null"#),
        ("", "(9,7) (7,6) (4,6) (3,8) (4,9)", r#""illegal" 3 null"#),
        ("", "S S S S S", r#""illegal" 5 null"#),
        ("", "NNW NNW NNW W WNW E E SW", r#""misses" 3 null"#),
        ("", "NNW NNW WNW NNW E", r#""misses" 3 "old-square""#),
        ("", "NNW NNW NNE NNE S", r#""misses" 5 "ant-late""#),
        ("", "NNW NNE NNE ENE E", r#""misses" 4 null"#),
        ("", "NNE NNE NNE NNW S", r#""misses" 5 "ant-early""#),
        ("", "NNW NNW NNW ENE", r#""misses" 3 "other-order""#),
        ("--order spider-first", "NNW NNW NNW ENE", r#""shortest" null null"#),
        ("", "SSW SSW SSE SSE NE", r#""illegal" 1 "flipped-rows""#),
        ("--search dfs", "NNW NNW NNE NNE SE S", r#""longer" 6 null"#),
        ("--search dfs", "NNW NNW NNE NNE SE E", r#""longer" 6 null"#),
        ("--search dfs", "S S S S W W W", r#""misses" 5 null"#),
        ("", "N N N N NE NE NE", r#""illegal" 1 "other-moves""#),
        ("--moves king", "N N N N NE NE NE", r#""shortest" null null"#),
    ] {
        let result = check(flags, printout);
        let found = format!("{} {} {}", result["verdict"], result["bad_step"], result["cause"]);
        assert_eq!(found, expected, "{printout}");
    }
}

#[test]
fn a_fast_ant_that_was_taken_for_a_slow_one_is_named() {
    let printout = scratch("slow-ant").join("out.txt");
    std::fs::write(&printout, "NNW NNW NNE NNE SE").unwrap();
    let scenario = "spider 11 8\nant 4 4 E\nspeed 2\n";
    let result = run(command(SPIDER, "check -").arg(printout), scenario);
    assert!(result.code == Some(1) && result.out.contains("goes 1 square a turn"), "{result:?}");
}

#[test]
fn of_several_paths_the_worst_counts() {
    let bfs = "BFS path: (11,8) (9,7) (7,6) (5,7) (3,8) (4,9)\n";
    let astar = "A* path: (11,8) (9,7) (7,6) (5,7) (3,8) (3,9) (4,10)\n";
    let others = [
        (astar, "longer"),
        ("A*: no path found\n", "misses"),
        ("DFS path: (11,8) (4,9)\n", "illegal"),
    ];
    let both_ways =
        |(other, verdict)| [([bfs, other].concat(), verdict), ([other, bfs].concat(), verdict)];
    for (printout, verdict) in others.into_iter().flat_map(both_ways) {
        let result = check("", &printout);
        assert!(
            result["verdict"] == verdict && result["notes"].to_string().contains("worst of 2"),
            "{printout}"
        );
    }
}

#[test]
fn each_search_is_judged_by_what_it_owes() {
    let printout = |layout: &str| {
        let text = layout.replace("LONG", "(11,8) (9,7) (7,6) (5,7) (3,8) (3,9) (4,10)");
        text.replace("SHORT", "(11,8) (9,7) (7,6) (5,7) (3,8) (4,9)")
    };
    const MENU: &str = "1. BFS\n2. A*\n3. DFS\nYour choice: Path: LONG";
    for (flags, layout, verdict) in [
        ("", "Path: LONG", "longer"),
        ("--search dfs", "Path: LONG", "catches"),
        ("--search greedy:manhattan", "Path: LONG", "catches"),
        ("--search dfs", "Path: SHORT", "shortest"),
        ("--search dfs", "BFS path: LONG", "longer"),
        ("", "Depth-first search\nPath: LONG\n\nBreadth-first search\nPath: SHORT", "catches"),
        ("", "Depth-first search\nPath: SHORT\n\nBreadth-first search\nPath: LONG", "longer"),
        ("", "DFS path: LONG\nBFS path: LONG", "longer"),
        ("", "Path: SHORT\nBFS took 3 ms\nPath: LONG\nDFS took 1 ms", "catches"),
        ("", "Path: LONG\nBFS took 3 ms\nPath: SHORT\nDFS took 1 ms", "longer"),
        ("", "{\"bfs\": [SHORT], \"dfs\": [LONG], \"a_star\": [SHORT]}", "catches"),
        ("", "BFS: SHORT\nDFS: LONG\n\nBFS 5 305\nDFS 6 391", "catches"),
        ("--search dfs", MENU, "catches"),
        ("--search bfs", MENU, "longer"),
    ] {
        assert_eq!(check(flags, &printout(layout))["verdict"], verdict, "{flags} {layout}");
    }
    for layout in [MENU, "BFS, A* or DFS? Path: LONG", "DFS\nPath: SHORT\nMine\nPath: LONG"] {
        spider(CHECK, printout(layout)).refusing(&["not a shortest", "--search"]);
    }
    for (flags, layout, cause) in [
        ("--search bfs", "Unlike DFS, this is quick\nPath: LONG", "names dfs near it"),
        ("--search dfs", "Node ids assigned\nPath: LONG", "names ids near it"),
        ("", "BFS: SHORT\nA*: No path found within the depth limit", "no path of astar"),
        ("", "Path: SHORT\nNo path found", "one answer for each"),
        ("", "Caught the ant in 5 moves\nPath: None", "one answer for each"),
        ("", "BFS: SHORT\nDFS: not implemented", "no path of dfs"),
        ("", "BFS: SHORT\nDFS: error in line 4", "no path of dfs"),
        ("", "A* manhattan: no path\nA* euclidean: SHORT", "one answer for each"),
    ] {
        spider(&format!("{CHECK} {flags}"), printout(layout)).refusing(&[cause]);
    }
    spider(CHECK, printout("BFS: SHORT\nDFS: LONG\n").repeat(600)).refusing(&["1000 times"]);
    let scenario = scratch("owes").join("dfs.scenario");
    std::fs::write(&scenario, "spider 11 8\nant 4 4 E\nsearch dfs\n").unwrap();
    assert!(
        run(command(SPIDER, "check").arg(scenario), printout("LONG")).text().starts_with("catches")
    );
}

#[test]
fn the_samples_get_a_proved_verdict_or_none() {
    let check = |name: &str, scenario: &str, flags: &str| {
        let scenario = match scenario {
            "" => "examples/worked-chase.scenario".into(),
            name => format!("tests/samples/paths/{name}.scenario"),
        };
        spider(&format!("check {scenario} tests/samples/paths/{name}.txt {flags}"), "")
    };
    for (name, scenario, flags, verdict) in [
        ("three-searches", "", "", "catches"),
        ("tput", "", "", "shortest"),
        ("stay", "stay", "", "shortest"),
        ("y-up", "", "", "shortest"),
        ("y-up", "", "--notation row-first", "illegal"),
        ("either-way", "either-way", "--notation col-first", "shortest"),
        ("either-way", "either-way", "--notation row-first", "misses"),
        ("twisted", "twisted", "--notation row-first", "illegal"),
        ("twisted", "twisted", "--notation from-1,backward", "shortest"),
    ] {
        let run = check(name, scenario, flags);
        assert!(run.out.ends_with(&format!("Verdict: {verdict}\n")), "{name} {flags}: {run:?}");
    }
    check("row-labels", "", "").refusing(&["found no path"]);
    check("crash", "no-catch", "").refusing(&["line 1", "crashed"]);
    check("twisted", "twisted", "").refusing(&["--notation from-1,backward"]);
    check("either-way", "either-way", "")
        .refusing(&["--notation col-first", "--notation row-first"]);
    check("tput", "", "--notation xy").refusing(&["`xy`", "col-first"]);
}

#[test]
fn words_about_the_computer_never_say_that_there_is_no_catch() {
    const NO_CATCH: &str = "check tests/samples/paths/no-catch.scenario";
    for printout in [
        "Traceback (most recent call last):\n  File \"a.py\", line 9\nValueError: no path",
        "Traceback (most recent call last):\n  line 3, in <module>\n",
        "Exception in thread \"main\" java.lang.IllegalStateException: No path found",
        "/tmp/a.js:3\nreturn path.length // no path\n^",
        "thread 'main' panicked at src/main.rs:4:5:\nno path",
        "a.out: a.c:7: main: Assertion `!\"no path\"' failed.",
        "BFS: no path\nSegmentation fault (core dumped)",
        "The system cannot find the path specified.",
        "No such path: input.txt",
        "No path was given.",
        "thread 'main' has overflowed its stack\nNone",
        "No path\nAborted",
        "Search timed out, no path found",
        "Caught the ant! unreachable nodes: 0",
        "usage: mine SEARCH; no path was given",
        "If there is no path, I will say so.",
    ] {
        spider(NO_CATCH, printout).refusing(&["found no path"]);
    }
    for printout in [
        "No path found for the given input.",
        "Goal unreachable",
        r#"{"search": "bfs", "found": false, "path": [], "expanded": 1}"#,
        "BFS: None\nDFS: None",
        "The ant got away",
    ] {
        assert!(spider(NO_CATCH, printout).text().starts_with("shortest"), "{printout}");
    }
    for printout in ["Path: (5,15) (3,14) (1,13)\nNone", "(5,15) (0,4) (1,4)\nThe ant escaped"] {
        assert_eq!(spider(NO_CATCH, printout).code, Some(1), "{printout}");
    }
}

#[test]
fn short_paths_and_small_boards_are_not_misread() {
    let scenario = scratch("short-paths").join("chase.scenario");
    for (chase, printout, verdict) in [
        (
            "size 8\nspider 5 4\nant 5 5 SW",
            "Spider moves to (5, 5)\nAnt moves to (6, 4)\nCaught!",
            "misses",
        ),
        ("size 8\nspider 5 4\nant 3 4 E", "[(5, 4), (3, 5)]\nCaught at (3, 5)", "shortest"),
        (
            "size 10\nspider 0 2\nant 4 9 W\norder spider-first",
            "Moves: [(1, 1), (1, 1), (1, 1), (1, 1)]",
            "shortest",
        ),
        (
            "size 3\nspider 2 1\nant 2 2 E\norder spider-first",
            ". . .\n. . .\n. S A\n\n. . .\n. . .\n. . S",
            "shortest",
        ),
        ("size 8\nspider 5 4\nant 3 4 E", "Step 1: (3, 5)\nStep 2: (3, 4)", "longer"),
        ("size 8\nspider 5 4\nant 3 4 E", "Step 1: (3, 5)\nCaught it!\nStep 2: (3, 4)", "shortest"),
    ] {
        std::fs::write(&scenario, chase).unwrap();
        let result = run(command(SPIDER, "check").arg(&scenario), printout);
        assert!(result.out.starts_with(verdict), "{printout}\n{result:?}");
    }
}

#[test]
fn a_claim_that_there_is_no_catch_is_judged() {
    assert_eq!(check("", "No path found.")["verdict"], "misses");
    assert_eq!(check("--moves S", "No path found.")["verdict"], "shortest");
}

#[test]
fn an_output_without_an_answer_gets_no_verdict() {
    for printout in [
        "",
        "Found it in 5 moves!",
        "A*1 length: 7\nA*2 length: 7\nA*3 length: 7",
        "sh: ./mine: not found",
        "Error: could not find file input.txt",
        "panicked: internal error: entered unreachable code",
    ] {
        spider(CHECK, printout).refusing(&["found no path", "(9,9) (7,8)"]);
    }
    spider("check -", "").refusing(&["cannot both"]);
    spider("check nowhere.scenario", "").refusing(&["nowhere.scenario"]);
    spider(CHECK, "x\n".repeat(1_000_001)).refusing(&["line 1000001", "limit"]);
}

#[cfg(unix)]
#[test]
fn the_verdict_and_its_reasons_stay_in_sight() {
    let scenario = scratch("in-sight").join("tall.scenario");
    std::fs::write(&scenario, "size 60\nspider 59 30\nant 0 0 E\n").unwrap();
    let tall = format!("check \"{}\"", scenario.display());
    for (check, printout, verdict, reason) in [
        (CHECK, "NNW NNW NNE NNE SE", "shortest", "none is shorter"),
        (CHECK, "NNW NNW NNW W", "misses", "First bad step: move 3"),
        (CHECK, "no path", "misses", "says that no catch exists"),
        (&tall, "N N N", "illegal", "First bad step: move 1"),
    ] {
        let screen = super::last_screen(&format!("sh -c 'echo {printout} | spider {check}'"));
        assert_eq!(screen.last().unwrap(), &format!("Verdict: {verdict}"), "{screen:#?}");
        assert!(screen.join(" ").contains(reason), "{screen:#?}");
    }
}
