//! `life identify` and `life` on what people paste: cropped pictures, lists of patterns, and rules by name.

use crate::*;

const SAMPLES: &str = "tests/samples/growth";
const GLIDER: &str = ".O.\n..O\nOOO\n";
const CROPPED: &str = "read as a pattern on the plane; --size makes it a board";

/// Each line of JSON in short, as in `3 glider` or `5 error`.
fn in_short(json: &str) -> Vec<String> {
    let short = |answer: &Value| {
        let name = answer["name"].as_str().or(answer["kind"].as_str()).unwrap_or("error");
        format!("{} {name}", answer["line"])
    };
    objects(json).iter().map(short).collect()
}

fn identify(input: &str) -> Run {
    life("identify -g 50 --format json", input)
}

#[test]
fn a_cropped_picture_is_a_pattern_on_the_plane() {
    let text = life(&format!("identify {SAMPLES}/pasted-glider.txt"), "").noting(CROPPED);
    assert!(text.starts_with("The glider is a spaceship"), "{text}");
    for (picture, subject) in [
        ("\t.*.\n\t..*\n\t***\n", "The glider is"),
        ("\n    .O.\r\n    ..O\r\n    OOO\r\n\r\n", "The glider is"),
        (".O\n..O\nOOO\n", "The glider is"),
        ("Glider\n-#-\n--#\n###\n", "The glider is"),
        ("OOO\n", "The blinker is"),
        ("\t***\n", "The blinker is"),
        ("O\nO\nO\n", "The blinker is"),
        ("\tOO\n\tOO\n", "The block is"),
        ("OOO...................OOO\n", "The pattern is an oscillator"),
        ("rule = Seeds\nO.\n.O\n.O\nO.\n", "The pattern is a spaceship"),
    ] {
        let text = life("identify -g 50", picture).noting(CROPPED);
        assert!(text.starts_with(subject), "{picture:?} gave {text}");
    }
}

#[test]
fn any_sign_of_a_board_keeps_it_one() {
    let is_board = |flags: &str, input: &str| {
        let text = life(&format!("identify -g 50 {flags}"), input).text();
        assert!(text.contains(" board "), "{flags} {input:?} gave {text}");
    };
    for flags in ["--size 3", "--wrap", "--edges dead", "--from board", "--rule Life:T3,3"] {
        is_board(flags, GLIDER);
    }
    for above in ["3 3", "size 3 3", "edges: dead", "n", "My 3x3 board", "rule = Life:P3,3"] {
        is_board("", &format!("{above}\n{GLIDER}"));
    }
    for below in ["run 4", "4", "...", "quit"] {
        is_board("", &format!("{GLIDER}{below}\n"));
    }
    for rows in [
        "010\n001\n111\n",
        ". O .\n. . O\nO O O\n",
        "|.O.|\n|..O|\n|OOO|\n",
        "...\n.O.\n..O\nOOO\n",
        "..O.\n...O\n.OOO\n",
        ".O..\n..O.\nOOO.\n",
        "[\".O.\", \"..O\", \"OOO\"]\n",
    ] {
        is_board("", rows);
    }
    is_board("", &life("-g 0", "OO\nOO\n").text());
    let busy = life("--random --seed 1 -g 0 --format board", "").text();
    let busy = busy.replace(' ', "").replace('0', ".").replace('1', "*");
    is_board("", &busy);
    is_board("", &busy.replace('\n', ""));
    assert!(life("identify -g 5 --from cells", busy).text().starts_with("The pattern"));
}

#[test]
fn life_itself_plays_a_cropped_picture_as_a_board() {
    assert_eq!(start("", GLIDER).text(), "3x3 010/001/111");
}

#[test]
fn each_pattern_of_an_input_gets_an_answer() {
    let results = format!("{SAMPLES}/search-results.rle");
    let json = life(&format!("identify --format json {results}"), "").text();
    assert_eq!(in_short(&json), ["1 blinker", "3 glider", "5 block"]);
    assert!(objects(&json).iter().all(|answer| answer["file"] == *results), "{json}");

    let headings = |files: &str| -> Vec<String> {
        let text = life(&format!("identify {files}"), "3o!").text();
        text.split("\n\n").map(|answer| answer.lines().next().unwrap().to_string()).collect()
    };
    let codes = format!("{SAMPLES}/codes.txt");
    assert_eq!(headings(&codes), ["Line 1:", "Line 2:", "Line 3:"]);
    assert_eq!(headings(&format!("{codes} -"))[2..], [format!("{codes}, line 3:"), "-:".into()]);

    for (input, expected) in [
        ("xp2_7\nxq4_153\nxs4_33\n", &["1 blinker", "2 glider", "3 block"][..]),
        ("3o!\nbo$2bo$\n3o!\n\n2o$2o!", &["1 blinker", "2 glider", "5 block"]),
        ("#N a\nx = 3, y = 1\n3o!\nNice!\n#N b\nx = 2, y = 2\n2o$2o!\n", &["2 blinker", "6 block"]),
        ("3o!\nIt is at x = 3, y = 4\nx = 2, y = 2\n2o$2o!", &["1 blinker", "3 block"]),
        ("3o! x = 2, y = 2 2o$2o!\n", &["1 blinker", "1 block"]),
        ("3o! 2o$2o!\n", &["1 blinker", "1 block"]),
        ("xp2_7\nx = 2, y = 2\n2o$2o!\nxq4_153\n", &["1 blinker", "2 block", "4 glider"]),
        ("Found:\nblinker xp2_7\n# still\nblock xs4_33\n", &["2 blinker", "4 block"]),
    ] {
        assert_eq!(in_short(&identify(input).text()), expected, "{input:?}");
    }
}

#[test]
fn prose_below_a_pattern_is_no_pattern() {
    let prose = "3o! boo!\nIt costs $5!\n$5\nIt is xp2_7\nIt lies at x = 3, y = 4.\n#C 2o$2o!\n";
    assert_eq!(in_short(&identify(prose).text()), ["null blinker"]);
    let json = identify("xp2_7\nxq4-153\nxs4_33\n").noting("line 2: `xq4-153` is no pattern");
    assert_eq!(in_short(&json), ["1 blinker", "3 block"]);
}

#[test]
fn a_header_gives_the_rule_of_one_pattern_and_a_setting_that_of_all_below() {
    let kinds = |input: &str| -> Vec<Value> {
        identify(input).json().iter().map(|answer| answer["kind"].clone()).collect()
    };
    let moon = "o$bo$bo$o!";
    let headers = format!("3o!\nCode: x = 2, y = 4, rule = Seeds\n{moon}\n3o!\n");
    assert_eq!(kinds(&headers), ["oscillator", "spaceship", "oscillator"]);
    let settings = "rule = Seeds\nxq1_69\nxq1_69\nxq1_69\nrule = Life\nxp2_7\nxp2_7\n";
    assert_eq!(
        kinds(settings),
        ["spaceship", "spaceship", "spaceship", "oscillator", "oscillator"]
    );
}

#[test]
fn a_bad_pattern_among_several_is_reported_and_the_rest_go_on() {
    // Each has two lines, and its fault is reported so many lines down.
    for (bad, offset, complaint) in [
        ("x = 3, y = 3\nbo$2b?o$3o!", 1, "found `?`"),
        ("x = 3, y = 3, rule = Nonesuch\nbo$2bo$3o!", 0, "the rule `Nonesuch`"),
        ("bo$2bo$\n3?o!", 1, "found `?`"),
        ("x = 3, y = 3\nbo$2bo", 2, "a second pattern begins here, but the one above has no `!`"),
        ("xs5_33\n", 0, "the apgcode `xs5_33`"),
    ] {
        let block = "x = 2, y = 2\n2o$2o!\n";
        let run = identify(&format!("{bad}\n{block}"));
        let json = run.failing(&[&format!("-: line {}: {complaint}", 1 + offset)]);
        assert_eq!(in_short(&json), ["1 error", "3 block"], "{bad}");

        let run = identify(&format!("3o!\n{bad}\n{block}"));
        let complaint = format!("-: line {}: {complaint}", 2 + offset);
        let json = run.failing(&[&complaint, "1 of 3 patterns could not be identified"]);
        assert_eq!(in_short(&json), ["1 blinker", "2 error", "4 block"], "{bad}");
    }
    let text = life("identify --size 2", "xp2_7\nxs4_33\n").failing(&["line 1: the pattern is"]);
    assert!(text.starts_with("Line 2:\nThe block"), "{text}");
    life("identify --from rle", "xp2_7\n").refusing(&["line 1"]);
}

#[test]
fn patterns_below_what_cannot_be_read_are_not_dropped_in_silence() {
    for (above, between, cause) in [
        ("x = 3, y = 1\n3o!", "/* a remark".to_string(), "line 3: the comment is never closed"),
        ("xp2_7\nxp2_7", "/* a remark".to_string(), "line 3: the comment is never closed"),
        ("x = 3, y = 1\n3o?", "/* a remark".to_string(), "line 3: the comment is never closed"),
        ("x = 3, y = 1\n3o!", "-".repeat(33 << 20), "line 3: the line is longer than the limit"),
        ("x = 3, y = 1\n3o!", "\n".repeat(1_000_000), "1,000,000 lines in a row"),
    ] {
        let input = format!("{above}\n{between}\nxs4_33\n");
        let json = identify(&input).failing(&[cause, "the rest of the input is not read"]);
        let answers = in_short(&json);
        let is_sound = !above.ends_with('?');
        assert_eq!(answers[0], if is_sound { "1 blinker" } else { "1 error" });
        assert!(answers.len() > 1 && answers.last().unwrap().ends_with(" error"), "{json}");
        if is_sound {
            let played = life("-g 0", &input);
            assert!(played.code == Some(0) && played.out.contains("Population 3\n"), "{played:?}");
        }
    }
}

#[test]
fn life_itself_plays_the_first_pattern_and_says_so() {
    for (sample, line) in [("search-results.rle", 3), ("codes.txt", 2)] {
        let note = format!("line {line}: a second pattern begins here, and only the first is read");
        let text = life(&format!("-g 0 {SAMPLES}/{sample}"), "").noting(&note);
        assert!(text.contains("Population 3\n"), "{text}");
    }
}

#[test]
fn a_rule_is_known_by_its_name_wherever_one_is_given() {
    assert!(start(&format!("{SAMPLES}/named-rule.rle"), "").text().starts_with("plane B2/S "));
    for (name, rule) in [
        ("Day & Night", "B3678/S34678"),
        ("day-and-night", "B3678/S34678"),
        ("Life without Death", "B3/S012345678"),
        ("2x2", "B36/S125"),
        ("34 Life", "B34/S34"),
        ("TLIFE", "B3/S2-i34q"),
    ] {
        for (name, is_torus) in [(name.to_string(), false), (format!("{name}:T3,3"), true)] {
            let check = |run: Run| {
                let start = &run.json()[0];
                assert!(start["rule"] == rule && start["wrap"] == is_torus, "{name}: {start}");
            };
            check(run(command(LIFE, "-g 0 --format json --rule").arg(&name), BLINKER));
            for input in [
                format!("x = 3, y = 1, rule = {name}\n3o!\n"),
                format!("x = 3, y = 1, rule = {name} 3o!\n"),
                format!("rule = {name}\n{BLINKER}"),
                format!("rule {name}\n{BLINKER}"),
                format!("rule = {name}, size = 3\n{BLINKER}"),
            ] {
                check(life("-g 0 --format json", input));
            }
        }
    }
}

#[test]
fn a_title_that_is_also_the_name_of_a_rule_stays_a_title() {
    for title in ["Maze", "Seeds", "# Coral", "Day & Night", "// Move", "#Replicator"] {
        assert_eq!(start("", format!("{title}\n{BLINKER}")).text(), "3x3 000/111/000");
    }
    assert_eq!(start("", "2x2\n11\n10\n").text(), "2x2 11/10");
}

#[test]
fn the_last_population_is_told_without_frames_and_statistics() {
    let text = life("-g 2^30 --no-stats --print none examples/gun.rle", "").text();
    assert_eq!(text, "After 1073741824 rounds: population 178957021\n");
    let frame = life("-g 1 --no-stats --print last", BLINKER).text();
    assert!(frame.ends_with("\nPopulation 3\n"), "{frame}");
}
