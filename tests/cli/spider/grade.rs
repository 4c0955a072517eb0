//! `spider grade` on classes that are made up here.

use std::fs;

use crate::*;

const NINE: &str = "{-2,-1},{-2,1},{-1,-2},{-1,2},{0,-1},{0,1},{1,-1},{1,0},{1,1}";
/// Fewer runs, for tests that are not about the chases.
const ONE_SEARCH: &str = "--search bfs --size 16 --speed 1";

/// The sample C program, with a `#define` for each setting.
fn program(settings: &[&str]) -> String {
    let defines: String = settings.iter().map(|it| format!("#define {it}\n")).collect();
    defines + std::str::from_utf8(&file("tests/samples/class/spider.c")).unwrap()
}

/// Grades in a folder that has these files, with the programs among them in `class`.
fn grade(name: &str, files: &[(&str, String)], flags: &str) -> Run {
    let top = scratch(&format!("spider-grade-{name}"));
    fs::create_dir(top.join("class")).unwrap();
    for (name, text) in files {
        let is_program = name.ends_with(".c") || name.ends_with(".sh");
        fs::write(top.join(if is_program { "class" } else { "." }).join(name), text).unwrap();
    }
    let mut command = command(SPIDER, "grade class");
    run(command.current_dir(top).args(shell_words::split(flags).unwrap()), "")
}

/// The objects of a run with fixed fresh chases, by program.
fn marks(name: &str, files: &[(&str, String)], flags: &str) -> Value {
    let run = grade(name, files, &format!("{flags} --seed 1 --format json"));
    assert_eq!(run.code, Some(0), "{run:?}");
    let named = |it: Value| (it["program"].as_str().unwrap().to_string(), it);
    objects(&run.out).into_iter().map(named).collect()
}

#[test]
fn a_right_program_gets_100_and_each_bug_costs_marks_and_is_named() {
    if !has(&["cc"], "spiders") {
        return;
    }
    let within = |first: &str, past: &str| {
        format!("ON_BOARD(r, c) (r >= {first} && r < {past} && c >= {first} && c < {past})")
    };
    let ant = |expression: &str| format!("ANT(start, step, turn) ({expression})");
    let bugs = [
        ("a.c", "KEY(turn) 0".into(), "visited-without-turn", "without the turn"),
        ("b.c", within("0", "n + 1"), "wrong-bound", "row or column N be"),
        ("c.c", within("1", "n"), "wrong-bound", "forbids row or column 0"),
        ("d.c", within("-n", "n"), "wrong-bound", "a negative row or column"),
        (
            "m.c",
            "ON_BOARD(r, c) (r >= 0 && r < n && c >= 0 && c < n - 1)".into(),
            "wrong-bound",
            "forbids column N - 1",
        ),
        ("e.c", format!("MOVES {}", NINE.replace("{1,0},", "")), "missing-move", "move S (1,0)"),
        ("f.c", format!("MOVES {}", NINE.replace("{-2,1},", "")), "missing-move", "move NNE"),
        ("g.c", format!("MOVES {NINE},{{-1,0}}"), "extra-move", "move N (-1,0)"),
        ("h.c", format!("MOVES {NINE},{{0,0}}"), "extra-move", "move STAY"),
        ("i.c", ant("((start + step * speed * turn) % n + n) % n"), "ant-wraps", "wraps"),
        ("j.c", ant("start + step * speed * (turn - 1)"), "ant-late", "one step late"),
        ("k.c", ant("start + step * turn"), "slow-ant", "1 square a turn"),
        (
            "l.c",
            "ESTIMATE(dr, dc) (abs(dr) + abs(dc))".into(),
            "inadmissible-heuristic",
            "astar is",
        ),
    ];
    let mut files: Vec<(&str, String)> =
        bugs.iter().map(|(name, setting, ..)| (*name, program(&[setting]))).collect();
    files.push(("right.c", program(&[])));
    let marks = marks("bugs", &files, "");
    assert!(
        marks["right.c"]["score"] == 100.0 && marks["right.c"]["verdict"] == "right",
        "{marks}"
    );
    for (name, _, mistake, detail) in bugs {
        let mark = &marks[name];
        assert!(mark["score"].as_f64().unwrap() < 100.0 && mark["mistake"] == mistake, "{mark}");
        assert!(mark["detail"].as_str().unwrap().contains(detail), "{mark}");
        for search in mark["searches"].as_array().unwrap() {
            let is_spared = mistake == "inadmissible-heuristic" && search["search"] != "astar";
            let expected = if is_spared { Value::Null } else { mistake.into() };
            assert_eq!(search["mistake"], expected, "{mark}");
        }
    }
}

#[test]
fn a_program_is_read_in_the_notation_that_all_its_paths_show() {
    if !has(&["cc"], "spiders") {
        return;
    }
    let startless = r#"SHOW(r, c) if (at > 0) printf(" (%d, %d)", c + 1, r + 1)"#;
    let files = [
        ("right.c", program(&[startless, r#"GIVE_UP return puts("None"), 1"#])),
        ("stderr.c", program(&[r#"GIVE_UP return fputs("No path exists\n", stderr), 1"#])),
        ("late.c", program(&[startless, "ANT(start, step, turn) (start + step * (turn - 1))"])),
    ];
    let marks = marks("notation", &files, ONE_SEARCH);
    let right = &marks["right.c"];
    assert!(right["score"] == 100.0 && right["verdict"] == "right", "{marks}");
    assert_eq!(right["detail"], "its paths were read with the column first, counting from 1");
    assert!(
        marks["stderr.c"]["score"] == 100.0 && marks["stderr.c"]["verdict"] == "right",
        "{marks}"
    );
    assert_eq!(marks["late.c"]["mistake"], "ant-late", "{marks}");
}

#[test]
fn only_a_proved_fault_costs_marks_and_no_trick_earns_any() {
    if !has(&["cc"], "spiders") {
        return;
    }
    let traps = spider("traps --speed 1 --format json", "").json();
    let stored: String = (traps.iter())
        .map(|trap| {
            let lines: Vec<&str> = trap["scenario"].as_str().unwrap().lines().collect();
            format!("'{}') echo 'Path: {}';;\n", lines[1..3].join(" "), trap["shortest"])
        })
        .collect();
    let stored = format!("read a; read b; read c; case \"$b $c\" in {stored} *) echo None;; esac");
    let files = [
        ("stored.sh", stored),
        ("never.sh", "echo no path".into()),
        ("own-chase.sh", "echo 'Path: (7,3) (5,2) (3,1)'".into()),
        ("asks.sh", "echo 'Enter a seed:'; exit 1".into()),
        ("dfs-only.c", program(&[r#"SEARCH (puts("DFS"), "dfs")"#])),
        ("dfs-for-bfs.c", program(&[r#"SEARCH "dfs""#])),
        ("silent.c", program(&["GIVE_UP"])),
        ("fails-after.c", program(&[r#"GIVE_UP puts("Path: None"), abort()"#])),
        ("crashes.c", program(&["GIVE_UP abort()"])),
        ("hangs.c", program(&["GIVE_UP for (;;) {}"])),
    ];
    let marks = marks("doubts", &files, &format!("{ONE_SEARCH} --timeout 0.5"));
    for (name, verdict, scores, detail) in [
        ("stored.sh", "wrong", Some(0.0..1.0), "bfs is right on"),
        ("never.sh", "wrong", Some(0.0..1.0), "bfs is right on"),
        ("own-chase.sh", "wrong", None, "--input"),
        ("asks.sh", "crash", None, "--input"),
        ("dfs-only.c", "unreadable", None, "--search bfs=WORD"),
        ("dfs-for-bfs.c", "wrong", Some(0.0..50.0), "longer"),
        ("silent.c", "unreadable", None, "printed nothing"),
        ("fails-after.c", "crash", Some(50.0..70.0), "abort"),
        ("crashes.c", "crash", Some(50.0..70.0), "abort"),
        ("hangs.c", "timeout", Some(50.0..70.0), "without a new move"),
    ] {
        let mark = &marks[name];
        let is_due = match (scores, mark["score"].as_f64()) {
            (Some(scores), Some(score)) => scores.contains(&score),
            (scores, score) => scores.is_none() && score.is_none(),
        };
        let is_told = mark["detail"].as_str().unwrap().contains(detail);
        assert!(is_due && is_told && mark["verdict"] == verdict, "{mark}");
        assert_eq!(mark["mistake"], Value::Null, "{mark}");
    }
}

#[test]
fn a_bug_that_is_not_listed_costs_marks_and_gets_no_name() {
    if !has(&["cc"], "spiders") {
        return;
    }
    let leaves_early = "ANT(start, step, turn) (turn > 10 ? -1 : start + step * speed * turn)";
    let marks = marks("unlisted", &[("shallow.c", program(&[leaves_early]))], "");
    let mark = &marks["shallow.c"];
    assert!(mark["score"].as_f64().unwrap() < 100.0 && mark["mistake"].is_null(), "{mark}");
}

#[test]
fn templates_serve_other_dialogues_and_flags_other_rules() {
    if !has(&["cc"], "spiders") {
        return;
    }
    let menu = [
        r#"READ scanf("%d %d %d %d %d %2s", &argc, &sc, &sr, &ac, &ar, heading) == 6 && (sr--, sc--, ar--, ac--, 1)"#,
        r#"SEARCH argc == 1 ? "bfs" : "dfs""#,
        r#"SHOW(r, c) printf(" x=%d y=%d", c + 1, r + 1)"#,
    ];
    let answers = "{search}\n{spider-col} {spider-row}\n{ant-col} {ant-row} {heading}\n";
    let files = [("menu.c", program(&menu)), ("answers.txt", answers.into())];
    let flags = "--input answers.txt --search bfs=1,dfs=2 --notation from-1";
    assert_eq!(marks("menu", &files, flags)["menu.c"]["score"], 100.0);

    let knight = "MOVES {-2,-1},{-2,1},{-1,-2},{-1,2},{1,-2},{1,2},{2,-1},{2,1}";
    let spider_first = "ANT(start, step, turn) (start + step * speed * (turn - 1))";
    let from_a_file = r#"SEARCH argv[2]"#;
    let opens = "READ freopen(argv[1], \"r\", stdin) && scanf(\" size %d spider %d %d ant %d %d %2s\", &n, &sr, &sc, &ar, &ac, heading) == 6";
    let files = [("knight.c", program(&[knight, spider_first, from_a_file, opens]))];
    let flags = format!("{ONE_SEARCH} --args '{{scenario}} {{search}}' --order spider-first");
    assert_eq!(marks("rules", &files, &flags)["knight.c"]["mistake"], "other-moves");
    assert_eq!(
        marks("rules", &files, &format!("{flags} --moves knight"))["knight.c"]["score"],
        100.0
    );
}

#[test]
fn a_chase_in_the_arguments_has_no_size_or_speed_that_they_leave_out() {
    if !has(&["cc"], "spiders") {
        return;
    }
    let read = "READ (sr = atoi(argv[2]), sc = atoi(argv[3]), ar = atoi(argv[4]), ac = atoi(argv[5]), strcpy(heading, argv[6]))";
    let files = [("fixed.c", program(&[read]))];
    let squares = "{search} {spider-row} {spider-col} {ant-row} {ant-col}";
    let flags = format!("--search bfs --args '{squares} {{heading}}'");
    assert_eq!(marks("arguments", &files, &flags)["fixed.c"]["score"], 100.0);
    grade("arguments", &files, &format!("--args '{squares}'")).refusing(&["{heading}"]);
}

#[test]
fn a_program_that_runs_every_search_is_marked_by_its_labels() {
    let chase = String::from_utf8(file("examples/worked-chase.scenario")).unwrap();
    let all = String::from_utf8(file("tests/samples/paths/three-searches.txt")).unwrap();
    let files = [
        ("all.sh", format!("echo '{all}'")),
        ("mixed-up.sh", format!("echo '{}'", all.replace("DFS", "A*").replace("ASTAR", "DFS"))),
        ("unlabelled.sh", "echo NNW NNW NNE NNE SE".into()),
        ("worked.scenario", chase),
    ];
    let marks = marks("labels", &files, "--scenario worked.scenario --args ''");
    let scores =
        ["all.sh", "mixed-up.sh", "unlabelled.sh"].map(|name| marks[name]["score"].as_f64());
    assert_eq!(scores, [Some(100.0), Some(66.67), None], "{marks}");
}

#[test]
fn the_shipped_rubric_fills_the_table_the_pages_and_the_gradebook() {
    if !has(&["cc"], "spiders") {
        return;
    }
    let files = [
        ("ann.c", program(&[])),
        ("bob.c", program(&["ANT(start, step, turn) (start + step * turn)"])),
        ("spider.rubric", String::from_utf8(file("examples/spider.rubric")).unwrap()),
        (
            "export.csv",
            "Username,Spider Points Grade,End-of-Line Indicator\n#ann,,#\n#bob,,#\n".into(),
        ),
    ];
    let flags = "--rubric spider.rubric --seed 1";
    let table = grade("rubric", &files, &format!("{flags} --feedback notes")).text();
    let rows: Vec<String> = table.lines().map(|row| row.replace('"', "")).collect();
    assert_eq!(rows[0], "program,verdict,move,mistake,detail,score,id,bfs,dfs,astar,sizes,speeds");
    assert_eq!(rows[1], "ann.c,right,,,,100,,25,25,30,10,10");
    assert!(rows[2].contains(",slow-ant,speeds: ") && rows[2].contains(",25,25,30,10,"), "{table}");
    let notes = Path::new(env!("CARGO_TARGET_TMPDIR")).join("spider-grade-rubric/notes");
    let page = fs::read_to_string(notes.join("bob.c.txt")).unwrap();
    for part in [
        "Likely cause: an ant that goes 1 square a turn",
        "Its standard input was:\nsize 16\nspider ",
        "spider grade . --single --seed 1 --rubric spider.rubric --format text",
    ] {
        assert!(page.contains(part), "no {part:?} in\n{page}");
    }
    let flags = format!("{ONE_SEARCH} --gradebook export.csv --column Spider --points 5");
    assert!(grade("rubric", &files, &flags).text().contains("#ann,5,#"));
}

#[test]
fn a_template_that_cannot_work_is_refused_before_any_program_runs() {
    let squares = "{spider-row} {spider-col} {ant-row} {ant-col}";
    for (input, flags, parts) in [
        ("{scenario} {sise}".into(), "", ["{sise}", "{size}"]),
        ("{spider-row} {spider-col}".into(), "", ["{ant-row}", "would not know"]),
        (squares.to_string(), "", ["{heading}", "--headings"]),
        (format!("{squares} {{heading}}"), "--size 16,30", ["{size}", "give one"]),
        (format!("{squares} {{heading}}"), "--speed 1,2", ["{speed}", "give one"]),
        ("{scenario}".into(), "--size 200", ["up to 100", "--size"]),
        ("{scenario}".into(), "--speed 1000", ["no random chase", "slower"]),
    ] {
        let files = [("a.sh", "echo None".into()), ("input.txt", input)];
        grade("refused", &files, &format!("--input input.txt {flags}")).refusing(&parts);
    }
}
