//! `--rubric`, `--require` and `--edit`.

use serde_json::json;

use super::*;

const PARTS: [&str; 8] =
    ["game", "asterisks", "wrap", "sizes", "rounds", "edits", "statistics", "notices"];

fn whole_assignment(lacks: &str) -> String {
    python_program(&format!("LACKS = {lacks:?}\n{}", sample("bonuses.py")))
}

/// For each program, its score and then its parts.
fn scores(table: &str) -> Vec<String> {
    let row = |row: &csv::StringRecord| {
        [&row[0], &row[5]].into_iter().chain(row.iter().skip(7)).collect::<Vec<&str>>().join(" ")
    };
    records(table).iter().map(row).collect()
}

#[test]
fn the_shipped_rubric_finds_the_one_part_that_each_program_lacks() {
    if !has(&["python3"], "by the shipped rubric") {
        return;
    }
    let class = Class::new("shipped-rubric");
    for lacks in PARTS[1..].iter().chain(&["nothing"]) {
        class.add(&format!("{lacks}.py"), whole_assignment(lacks));
    }
    class.add("plain.py", python_program("game(typed())"));
    let table = class.grade("--rubric examples/life.rubric --threads 3").text();
    assert!(
        table.lines().next().unwrap().ends_with(&format!("\"id\",\"{}\"", PARTS.join("\",\"")))
    );
    let expected = [
        "asterisks.py 90 60 0 5 5 5 5 5 5",
        "edits.py 95 60 10 5 5 5 0 5 5",
        "nothing.py 100 60 10 5 5 5 5 5 5",
        "notices.py 95 60 10 5 5 5 5 5 0",
        "plain.py 70 60 10 0 0 0 0 0 0",
        "rounds.py 95 60 10 5 5 0 5 5 5",
        "sizes.py 95 60 10 5 0 5 5 5 5",
        "statistics.py 95 60 10 5 5 5 5 0 5",
        "wrap.py 95 60 10 0 5 5 5 5 5",
    ];
    assert_eq!(scores(&table), expected, "{table}");
}

#[test]
fn a_program_with_its_own_board_loses_only_what_its_runs_disprove() {
    if !has(&["python3"], "own boards by the shipped rubric") {
        return;
    }
    let class = Class::new("own-board-rubric");
    class.add("torus.py", python_program("WRAPS = True\ngame(scattered())"));
    let table = class.grade("--rubric examples/life.rubric").text();
    // Whether a notice is due depends on the boards that it draws.
    let either = ["torus.py 75 60 10 5 0 0 0 0 0", "torus.py  60 10 5 0 0 0 0 "];
    assert!(either.contains(&scores(&table)[0].as_str()), "{table}");

    let table = class.grade("--wrap --require extinction").text();
    assert_eq!(rows(&table), ["torus.py,unreadable,,,"]);
    assert_detail(&table, "torus.py", "cannot be tested on its own boards");
}

#[test]
fn what_is_required_and_done_wrongly_earns_nothing() {
    if !has(&["cc"], "with --require") {
        return;
    }
    let class = Class::new("required");
    class.add("births.c", c_program(&["EACH_ROUND puts(\"Births: 999, deaths: 999\")"]));
    class.add("extinct.c", c_program(&["AT_THE_END puts(\"All creatures have died.\")"]));
    class.add("endless.c", c_program(&["ROUNDS 2000000000"]));
    class.add("digits.c", c_program(&["ALIVE \"1\"", "DEAD \"0\""]).replace("    show(0);", ""));
    class.add("life.sh", "life");
    let rubric = "stars 1 --require asterisks\nstart 1 --require start\nstops 1 --require stops\n\
                  counts 1 --require statistics\nnotices 1 --require notices";
    let table = class.grade(&format!("--rubric {}", class.beside("rubric", rubric))).text();
    let expected = [
        "births.c 3 1 1 1 0 0",
        "digits.c 1 0 0 1 0 0",
        "endless.c 2 1 1 0 0 0",
        "extinct.c 3 1 1 1 0 0",
        "life.sh 5 1 1 1 1 1",
    ];
    assert_eq!(scores(&table), expected, "{table}");
    assert_detail(&table, "extinct.c", "`all creatures have died.` at round 10, which is not so");
    assert_eq!(class.rows("--require statistics")[0], "births.c,wrong,1,statistics,0");
}

#[test]
fn an_edit_is_tested_once_the_teacher_names_it() {
    if !has(&["python3"], "with --edit") {
        return;
    }
    let class = Class::new("edits");
    let right = whole_assignment("nothing");
    let edit = "board[int(words[1])][int(words[2])] = int(words[0] == \"add\")";
    let with = |code: &str| right.replace(edit, code);
    class.add("a-right.py", &right).add("b-none.py", whole_assignment("edits"));
    class.add("c-from-1.py", with(&edit.replace("])]", "]) - 1]")));
    let only_shown =
        format!("kept = [row[:] for row in board]; {edit}; show(board, number); board = kept");
    class.add("d-only-shown.py", with(&only_shown)).add("e-ignores.py", with("pass"));
    let flags = "--edit 'add {row} {col}' --edit 'kill {row} {col}' --built-in gentle";
    let marks = |flags: &str| -> Vec<String> {
        records(&class.grade(flags).text()).iter().map(|row| [&row[3], &row[5]].join(",")).collect()
    };
    assert_eq!(marks(flags), [",100", "edit,0", ",100", "edit,0", "edit,"]);
    assert_eq!(marks("--edit 'kill {row} {col}' --built-in gentle")[..2], [",100", "edit,0"]);
    let input = class
        .beside("answers", format!("20\n20\nn\n{{board}}\nn\ny\n{{edit}}\n{}n\n", "y\n".repeat(9)));
    assert_eq!(
        marks(&format!("{flags} --input {input}")),
        [",100", "edit,0", ",100", "edit,0", "edit,0"]
    );
}

#[test]
fn the_best_alternative_counts_and_every_format_follows_the_parts() {
    let class = Class::new("parts");
    class.add("a.sh", format!("{RIGHT} --wrap"));
    fs::create_dir(class.top.join("course")).unwrap();
    class.beside("course/small.board", file("examples/bonus1-wrap.board"));
    let text = "\u{FEFF}# Parts\r\n\r\n'the game'\t60\r\nedges 20 --board small.board # dead\r\nEdges\u{A0}15 --board small.board --wrap\r\n=counts 20 -g 10 --require statistics --built-in gentle";
    let rubric = format!("--rubric {}", class.beside("course/rubric", text));
    let table = class.grade(&rubric).text();
    assert!(table.contains("\"id\",\"the game\",\"edges\",\"'=counts\"\n"), "{table}");
    assert_eq!(scores(&table), ["a.sh 55 40 15 0"]);
    assert_eq!(scores(&class.grade(&format!("{rubric} --points 10")).text()), ["a.sh 5.5 4 1.5 0"]);
    assert_eq!(scores(&class.grade(&format!("{rubric} --wrap")).text()), ["a.sh 80 60 20 0"]);

    let picked = |list: &Value, keys: [&str; 3]| -> Value {
        list.as_array().unwrap().iter().map(|it| json!(keys.map(|key| &it[key]))).collect()
    };
    let expected = json!([["the game", 40.0, 60.0], ["edges", 15.0, 20.0], ["=counts", 0.0, 20.0]]);
    let ours = class.grade(&format!("{rubric} --format json")).json().remove(0);
    assert_eq!(picked(&ours["parts"], ["part", "score", "points"]), expected);
    let results = class.grade(&format!("{rubric} --format gradescope")).text();
    let results: Value = serde_json::from_str(&results).unwrap();
    assert_eq!(picked(&results["tests"], ["name", "score", "max_score"]), expected);
    assert_eq!([&ours["score"], &results["score"]], [55.0; 2]);
    let page = class.grade(&format!("{rubric} --format text")).text();
    for part in [
        "55 of 100",
        "  edges: 15 of 20 points; right",
        "== the game ==",
        "Mistake: wraps",
        "statistics: Round 1 has",
        "--rubric rubric",
    ] {
        assert!(page.contains(part), "no {part:?} in {page}");
    }
}

#[test]
fn a_submission_is_built_once_for_all_parts() {
    let class = Class::new("built-once");
    class.add("a.sh", RIGHT).add("b.sh", "false");
    let log = class.path("log");
    let build = class.beside("build.sh", format!("echo built >> {log}; grep -q life $1"));
    let rubric = class.beside("rubric", "one 1\ntwo 2 -g 5\n");
    let table =
        class.grade(&format!("--rubric {rubric} --build \"sh {build} {{main}}\" --unconfined"));
    assert_eq!(scores(&table.text()), ["a.sh 3 1 2", "b.sh 0 0 0"]);
    assert_eq!(fs::read_to_string(class.top.join("log")).unwrap(), "built\nbuilt\n");
}

#[test]
fn a_slip_in_a_rubric_is_refused_with_its_line() {
    let class = Class::new("rubric-slips");
    class.add("a.sh", RIGHT);
    for (line, message) in [
        ("counts", "a name or the points are missing"),
        ("the counts 5", "`counts` is no number of points"),
        ("counts -5", "`-5` is no number of points"),
        ("counts NaN", "`NaN` is no number of points"),
        ("Score 5", "has a column `Score` already"),
        ("counts 5 --timeout 3", "unexpected argument '--timeout'"),
        ("counts 5 --require stars", "`stars` is not a requirement"),
        ("counts 5 --require stops=now", "only a notice takes words"),
        ("counts 5 --edit add", "an edit needs {row} and {col}"),
        ("counts 5 --edit '{row} {col}' --size 10", "14x14 or more"),
        ("counts 5 --require notices --size 10", "12x12 or more"),
        ("counts 5 --board nowhere", "cannot open"),
        ("counts 5 --args 'open", "a quote is opened"),
    ] {
        let rubric = class.beside("rubric", format!("game 10\n{line}\n"));
        class.grade(&format!("--rubric {rubric}")).refusing(&["--rubric", "line 2", message]);
    }
    let rubric = class.beside("rubric", "# nothing\n");
    class.grade(&format!("--rubric {rubric}")).refusing(&["gives no points"]);
}
