//! How `spider` finds and reads its start.

use crate::*;

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let expected = spider("", "size 4 5\nspider 3 1\nant 0 0 E\n").text();
    for text in [
        "\u{FEFF}SIZE 4X5\r\n\r\nSpider 3 1 # here\r\nANT 0 0 e\r\n\x1a",
        "Spider hunt, case 1\nsize,4,5,\n,,,\n\"spider\",\"3\",\"1\"\nant;0;0;east\n",
        "ant: (0, 0) E\nspider = (3, 1)\nsize: 4 x 5\nspeed 1\nseed 0\nplay\n",
        ">....\n.....\n.....\n.S...",
        "// a picture\n  A . . . .\n\n  . . . . .\n  . . . . .\n  . s . . .\nheading E\n",
    ] {
        assert_eq!(spider("", text).text(), expected, "{text:?}");
        let wide: Vec<u8> =
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(spider("", wide).text(), expected, "{text:?}");
    }
}

#[test]
fn another_encoding_does_no_harm_among_words_and_is_named_elsewhere() {
    let rest = "spider 3 1\nant 0 0 E\n";
    let titled = [b"La ara\xF1a\n", rest.as_bytes()].concat();
    assert_eq!(spider("", titled).text(), spider("", rest).text());
    let saved = [b"moves\xA0knight\n", rest.as_bytes()].concat();
    assert_eq!(spider("", saved).text(), spider("", format!("moves knight\n{rest}")).text());
    let unmarked: Vec<u8> = rest.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [[b"size\xA04 5\n", rest.as_bytes()].concat(), unmarked] {
        spider("", text).refusing(&["line 1: the symbols here are not UTF-8"]);
    }
}

#[test]
fn a_bad_scenario_names_its_line_and_cause() {
    for (text, parts) in [
        ("size 16\nspider 16 0\n", ["line 2", "row 16", "0 to 15"]),
        ("ant 1 -1 E\n", ["line 1", "column -1", "0 to 15"]),
        ("size 0\n", ["line 1", "0x0", "3 to 100000"]),
        ("size 999999x999999\n", ["line 1", "999999x999999", "3 to 100000"]),
        ("ant 1 1 up\n", ["line 1", "`up`", "NE"]),
        ("ant 1 1\n", ["line 1", "ant 1 1", "ant ROW COL HEADING"]),
        ("spdier 1 1\nant 1 1 E\n", ["line 1", "`spdier`", "keyword"]),
        ("ant speed 2\nant 1 1 E\n", ["line 1", "ant speed 2", "write"]),
        ("ant A1 E\nspider 1 1\n", ["line 1", "ant A1 E", "ant ROW COL"]),
        ("size thirty\nspider 1 1\n", ["line 1", "size thirty", "size 16"]),
        ("Board 30x30\nspider 1 1\n", ["line 1", "`Board`", "keyword"]),
        ("speed 0\n", ["line 1", "speed 0", "from 1"]),
        ("size 5\nsize 6\n", ["line 2", "5x5", "6x6"]),
        ("..S\n.Q.\n...\n", ["line 2", "`Q`", "S for a spider"]),
        ("..S\n.>\n...\n", ["line 2", "2 squares", "have 3"]),
        ("..S\n.A.\n...\n", ["line 2", "`A`", "heading NE"]),
        ("just some words\n", ["line 1", "not a scenario", "size 16"]),
    ] {
        spider("", text).refusing(&parts);
    }
    spider("--search bfs --search dfs", "spider 1 1\n").refusing(&["places 1 spider", "2"]);
}

#[test]
fn flags_win_and_what_is_left_out_is_drawn() {
    let game = spider(
        "--format json --size 20 --ant-speed 2 --seed 9 --ants 3 -",
        "size 8\nspeed 3\nseed 1\nant 15 0 E\n",
    )
    .json();
    assert!(
        game[0]["rows"] == 20
            && game[0]["ant_speed"] == 2
            && game[0]["seed"] == 9
            && game[1]["row"] == 15
    );
    assert_eq!(events(&game, "spawn").len(), 3);
    assert_eq!(events(&spider("--format json", "spider 1 1\n").json(), "spawn").len(), 10);
}

#[test]
fn a_timed_ant_comes_after_its_turn_whatever_else_is_there() {
    let game =
        spider("--format json", "spider 8 8\nant 0 3 SE at 30\nant 0 0 E\nant 5 0 E at 1\n").json();
    let arrivals: Vec<String> = events(&game, "spawn")
        .iter()
        .map(|ant| format!("{}:{}", ant["turn"], ant["row"]))
        .collect();
    assert_eq!(arrivals, ["0:0", "1:5", "30:0"]);
}

#[test]
fn a_random_game_logs_its_seed_and_never_waits_for_input() {
    let log = spider("", "").text();
    let seed = log.split(['\n', ',']).nth(1).unwrap().trim_start_matches(" seed ");
    assert_eq!(spider(&format!("--seed {seed}"), "").text(), log);
    Talk::new(command(SPIDER, "--search astar --heuristic avg --size 30")).hear("After ");
}

#[test]
fn input_that_is_awaited_or_left_unread_is_mentioned() {
    spider("", "spider 1 1\n8\n").noting("line 2 is a move");
    Talk::new(command(SPIDER, ""))
        .hear("waiting for a scenario")
        .say("ant 1 1 E\nplay\n")
        .hear("After ");
    Talk::new(command(SPIDER, "")).say("size 9\n").hear("end it with `play`");
    let [file, _] = redirected("unread", "examples/worked-chase.scenario", "size 9\n");
    file.noting("redirected file is not read");
    Talk::new(command(SPIDER, "--seed 1")).hear("open but silent").hear("After ");
}

/// The text is there before the program starts, in a file and then in a pipe.
fn redirected(name: &str, flags: &str, text: &str) -> [Run; 2] {
    let path = scratch(name).join("input");
    std::fs::write(&path, text).unwrap();
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(text.as_bytes()).unwrap();
    drop(writer);
    [Stdio::from(std::fs::File::open(path).unwrap()), reader.into()].map(|input| {
        let output = command(SPIDER, flags).stdin(input).output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        let err = without_timed_hints(&text(output.stderr));
        Run { code: output.status.code(), out: text(output.stdout), err }
    })
}

#[test]
fn a_redirected_scenario_is_played_whatever_the_flags() {
    let scenario = "size 16\nspider 11 8\nant 4 4 E\n";
    for flags in ["--seed 5 --ants 2", "--size 30", "--size 20 --seed 1"] {
        let expected = spider(&format!("{flags} -"), scenario).text();
        assert!(expected.contains("starts at (11,8)"));
        for run in redirected("played", flags, scenario) {
            assert_eq!(run.text(), expected, "{flags}");
        }
    }
    for run in redirected("played", "--size 8", scenario) {
        run.refusing(&["line 2", "row 11"]);
    }
    let [person, _] = redirected("played", "--seed 1 --search human", &format!("{scenario}1\n"));
    assert!(person.text().contains("moves NNW to (9,7)"));
}

#[test]
fn input_without_a_scenario_is_refused() {
    for flags in ["", "--seed 1"] {
        let [file, pipe] = redirected("empty", flags, "");
        file.refusing(&["standard input is empty"]);
        assert!(pipe.text().contains("ant 10 appears"));
        for (text, cause) in [("# to do\n\n", "is empty"), ("2\n3\n", "line 1 is a move")] {
            redirected("empty", flags, text).into_iter().for_each(|run| run.refusing(&[cause]));
        }
    }
    let path = scratch("empty").join("empty.scenario");
    std::fs::write(&path, "").unwrap();
    run(command(SPIDER, "").arg(path), "").refusing(&["empty.scenario is empty"]);
    spider("-", "").refusing(&["is empty"]);
    assert!(spider("", "play\n").text().contains("ant 10 appears"));
}

#[test]
fn speed_is_a_flag_as_it_is_a_keyword() {
    for words in ["--seed 1", "compare --cases 3 --size 8", "audit --heuristic avg --size 6"] {
        let with = |flag: &str| spider(&format!("{words} {flag}"), "").text();
        assert_eq!(with("--speed 2"), with("--ant-speed 2"));
        assert_ne!(with("--speed 2"), with("--speed 1"));
    }
}

#[test]
fn the_end_gives_the_sum_of_all_expansions() {
    for flags in ["--search bfs", "--search astar --search dfs", "--search hunter --spawn-every 2"]
    {
        let game = spider(&format!("{flags} --seed 3 --format json"), "").json();
        let searches = events(&game, "search");
        let sum: u64 = searches.iter().map(|search| search["expanded"].as_u64().unwrap()).sum();
        assert!(sum > 0 && events(&game, "end")[0]["expanded"] == sum, "{flags}");
        let log = spider(&format!("{flags} --seed 3"), "").text();
        assert!(log.contains(&format!("\n{sum} states expanded in all\n")), "{flags}");
    }
}

#[test]
fn a_wall_is_refused_by_name_and_a_comment_is_not_taken_for_one() {
    for (text, place) in [
        (".....\n..#..\n.S.>.\n.....\n", "line 2: found `#` in column 2"),
        ("#....\n.....\n.S.>.\n", "line 1: found `#` in column 0"),
        (".....\n.S.>.\n#....\n", "line 3: found `#` in column 0"),
        (". . # .\n. . . .\n. S > .\n", "line 1: found `#` in column 2"),
        ("#####\n#S.>#\n#...#\n#####\n", "line 2: found `#` in column 0"),
        (".....\n#####\n.S.>.\n.....\n", "line 2: found `#` in column 0"),
    ] {
        spider("", text).refusing(&[place, "the board has no walls"]);
    }
    let plain = spider("", ".....\n.S.>.\n.....\n").text();
    for text in [
        "#####\n.....\n.S.>.\n.....\n#####\n",
        "..... # ...\n.S.>. # ...\n.....\n",
        "# ...\n.....\n.S.>.\n..... # last\n",
    ] {
        assert_eq!(spider("", text).text(), plain, "{text:?}");
    }
}
