//! The table, the JSON, Gradescope's results and the feedback pages.

use serde_json::json;

use super::*;

const EDGE_BUG: &str = "life --wrap --no-stats";

#[test]
fn json_has_a_record_for_each_submission_with_its_boards() {
    let class = Class::new("json");
    class.add("a.sh", EDGE_BUG).add("b.txt", "");
    let records = class.grade("--format json --points 30").json();
    let right = |board: &str| json!({"board": board, "verdict": "right", "round": 10, "mistake": null, "mistakes": [], "detail": "", "score": 10.0});
    let wrong = json!({"board": "mistakes", "verdict": "wrong", "round": 1, "mistake": "wraps", "mistakes": ["wraps"], "detail": "wrong cells: 38", "score": 0.0});
    let expected = json!({
        "program": "a.sh", "id": null, "verdict": "wrong", "round": 1, "mistake": "wraps", "mistakes": ["wraps"],
        "detail": "wrong cells: 38; by board: mistakes wrong, gentle right, busy right",
        "score": 20.0, "boards": [wrong, right("gentle"), right("busy")],
    });
    assert_eq!(records[0], expected);
    assert_eq!(
        [&records[1]["verdict"], &records[1]["score"], &records[1]["boards"]],
        [&json!("not-run"), &json!(null), &json!([])]
    );
}

#[test]
fn each_row_names_the_mistake_of_its_program() {
    if !has(&["python3"], "faulty Python programs") {
        return;
    }
    let class = Class::new("mistakes");
    let student = String::from_utf8(file("tests/samples/student.py")).unwrap();
    let expected = [
        "counts-self.py,wrong,1,counts-self,0",
        "dead-border.py,wrong,1,dead-border,0",
        "frozen-border.py,wrong,1,frozen-border,0",
        "in-place.py,wrong,1,in-place,0",
        "right.py,right,3,,100",
        "row-leak.py,wrong,1,row-leak,0",
        "transposed.py,wrong,0,transposed,0",
        "wraps.py,wrong,1,wraps,0",
    ];
    for (bug, _) in expected.map(|row| row.split_once(".py").unwrap()) {
        class.add(&format!("{bug}.py"), student.replace("BUG = None", &format!("BUG = {bug:?}")));
    }
    let flags = "--board examples/mistakes.board --rounds 3 --timeout 60";
    assert_eq!(class.rows(flags), expected);
    assert_eq!(class.rows(&format!("{flags} --wrap"))[4], "right.py,wrong,1,no-wrap,0");
}

#[test]
fn a_printout_that_cannot_be_read_leaves_the_score_to_the_teacher() {
    let class = Class::new("unread");
    let on_a_sparse_board = "test $(tr -cd 1 < life1.board | wc -c) -lt 20 && echo Hello && exit;";
    class
        .add("a.sh", format!("{on_a_sparse_board} {RIGHT}"))
        .add("b.sh", format!("{on_a_sparse_board} {EDGE_BUG}"));
    class
        .add("c.sh", "seq 1000 1100 | sed 's/$/ is a number/'; exit 1")
        .add("d.sh", format!("{RIGHT}; exit 1"));
    assert_eq!(
        class.rows(""),
        ["a.sh,unreadable,,,", "b.sh,wrong,1,wraps,33.33", "c.sh,crash,,,", "d.sh,crash,10,,100"]
    );
}

/// Holds results to the keys, types and values of Gradescope's "Autograder Specifications".
#[track_caller]
fn assert_is_gradescope(results: &Value) {
    let is_allowed = |is_test: bool, key: &str, value: &Value| match (is_test, key) {
        (_, "score") | (true, "max_score") | (false, "execution_time") => value.is_number(),
        (_, "output") | (true, "name" | "number") => value.is_string(),
        (_, "output_format")
        | (true, "name_format")
        | (false, "test_output_format" | "test_name_format") => {
            ["text", "html", "simple_format", "md", "ansi"].iter().any(|format| value == format)
        }
        (true, "status") => value == "passed" || value == "failed",
        (false, "tests") => value.is_array(),
        _ => false,
    };
    let tests = results["tests"].as_array().unwrap();
    for (is_test, object) in tests.iter().map(|test| (true, test)).chain([(false, results)]) {
        assert!(object["score"].is_number(), "{object}");
        assert!(
            object.as_object().unwrap().iter().all(|(key, value)| is_allowed(is_test, key, value)),
            "{object}"
        );
    }
    assert!([&results["output_format"], &results["test_output_format"]] == ["text"; 2]);
}

#[test]
fn gradescope_gets_the_results_of_one_submission() {
    let class = Class::new("gradescope");
    class.add("main.sh", ". ./rules.inc").add("rules.inc", EDGE_BUG);
    let results = |flags: &str| -> Value {
        let results =
            serde_json::from_str(&class.grade(&format!("--format gradescope {flags}")).text())
                .unwrap();
        assert_is_gradescope(&results);
        results
    };
    let marks = |results: &Value| -> Value {
        let mark = |test: &Value| json!([test["status"], test["score"], test["max_score"]]);
        json!([
            results["score"],
            results["tests"].as_array().unwrap().iter().map(mark).collect::<Value>()
        ])
    };
    let partly = results("--points 15");
    assert_eq!(
        marks(&partly),
        json!([10.0, [["failed", 0.0, 5.0], ["passed", 5.0, 5.0], ["passed", 5.0, 5.0]]])
    );
    assert!(partly["tests"][0]["output"].as_str().unwrap().contains("Mistake: wraps"));
    assert_eq!(results("--wrap")["score"], 100.0);
    assert_eq!(marks(&results("--build false")), json!([0.0, [["failed", 0.0, 100.0]]]));
}

#[test]
fn gradescope_gets_results_whatever_goes_wrong() {
    let class = Class::new("no-results");
    class.add("a.sh", format!("touch {}; sleep 600", class.path("started")));
    let assert_says = |out: &[u8], reason: &str| {
        let results: Value = serde_json::from_slice(out).unwrap();
        assert_is_gradescope(&results);
        assert!(results["output"].as_str().unwrap().contains(reason), "{results}");
    };
    for (target, flags, reason) in [
        ("nothing", "--format gradescope", "cannot open"),
        ("submissions", "--format gradescope --board nowhere", "--board nowhere"),
        ("submissions", "--format=gradescope --no-such-flag", "unexpected argument"),
    ] {
        assert_says(
            run(&mut class.command(target, flags), "").failing(&[reason]).as_bytes(),
            reason,
        );
    }
    let flags = "--format gradescope --timeout 600 --unconfined";
    let grader = class.command("submissions", flags).spawn().unwrap();
    eventually(|| class.top.join("started").exists());
    shell(&format!("kill {}", grader.id())).text();
    assert_says(&grader.wait_with_output().unwrap().stdout, "interrupted");
}

#[test]
fn feedback_replaces_only_its_own_unchanged_pages() {
    let class = Class::new("kept");
    for name in ["edited.sh", "foreign.sh", "linked.sh", "own.sh"] {
        class.add(name, EDGE_BUG);
    }
    let flags = format!("--feedback {}", class.path("notes"));
    class.grade(&flags).text();
    let path = |name: &str| class.top.join(format!("notes/{name}.txt"));
    let read = |name: &str| fs::read_to_string(path(name)).unwrap();
    let edited = read("edited.sh").replacen('\n', "\nCome and see me.\n", 1);
    fs::write(path("edited.sh"), &edited).unwrap();
    fs::write(path("foreign.sh"), "My own notes").unwrap();
    fs::remove_file(path("linked.sh")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", path("linked.sh")).unwrap();
    for _ in 0..2 {
        class.grade(&format!("{flags} --wrap")).noting("kept 3 files in the way of the pages");
        assert_eq!([read("edited.sh"), read("foreign.sh")], [&edited, "My own notes"]);
        assert!(!class.top.join("elsewhere").exists());
        for name in ["edited.sh (2)", "foreign.sh (2)", "linked.sh (2)", "own.sh"] {
            assert!(read(name).contains("right, 100 of 100"), "{name}");
        }
        assert_eq!(class.top.join("notes").read_dir().unwrap().count(), 7);
    }
}

#[test]
fn a_page_shows_the_difference_the_cause_and_the_errors() {
    if !has(&["cc"], "with --feedback") {
        return;
    }
    let class = Class::new("pages");
    class.add("edge.c", c_program(&["WRAPS"])).add("typo.c", c_program(&["AT_THE_END oops"]));
    class.add("unlinked.c", "int f(); int main() { f(); }");
    class.add("dies.sh", "echo Hello; seq 5000 >&2; exit 1");
    let table = class.grade(&format!("--feedback {}", class.path("notes"))).text();
    assert_detail(&table, "typo.c", "oops");
    let board = String::from_utf8(file("examples/mistakes.board")).unwrap();
    let pages: [(&str, &[&str]); 4] = [
        (
            "edge.c",
            &[
                "wrong, 66.67 of 100 points",
                "Round 1 is wrong in 38 cells",
                "Mistake: wraps",
                "./edge.c",
                &board,
            ],
        ),
        ("typo.c", &["build-failed, 0 of", "The compiler said:", "./typo.c:", "oops"]),
        ("unlinked.c", &["The compiler said:"]),
        (
            "dies.sh",
            &["exit code 1", "printed:\n  Hello\n", "messages:\n  1\n", "  ...\n", "  5000\n"],
        ),
    ];
    for (name, parts) in pages {
        let page = fs::read_to_string(class.top.join(format!("notes/{name}.txt"))).unwrap();
        assert!(parts.iter().all(|part| page.contains(part)), "{page}");
        assert!(page.lines().count() < 100 && !page.contains("life-grade-"), "{page}");
    }
}

#[test]
fn the_command_on_a_page_gives_the_same_page() {
    let class = Class::new("again");
    class.add("mine/life.sh", "read rounds; life -g $rounds --wrap \"$2\"");
    let input = class.beside("answers", "{rounds}\n");
    let flags = format!(
        "--input {input} --args '-f {{board}}' --board-as \"packed dead='.' alive=*\" --size 12x30 -g 4 --points 9"
    );
    let page = class.grade(&format!("{flags} --format text")).text();
    assert!(page.starts_with("mine: wrong, 6 of 9 points"), "{page}");
    class.add("mine/answers", "{rounds}\n");
    let again = shell(&format!(
        "cd {} && {}",
        class.path("submissions/mine"),
        page.lines().last().unwrap()
    ));
    assert_eq!(again.text(), page);
}

#[test]
fn a_students_text_stays_text() {
    let class = Class::new("text");
    let names = ["=1+1\",\n.sh", "a\x1b[2J\u{202E}.sh", "a?[2J?.sh"];
    for name in names {
        class.add(name, "printf '\\033[31m@SUM(1)\\r\\377\\n' | tee /dev/stderr; exit 1");
    }
    class.add("z.sh", RIGHT);
    let flags = format!("{ONE_BOARD} --feedback {}", class.path("notes"));
    let table = class.grade(&flags).text();
    assert_eq!(
        rows(&table)[..2],
        ["'=1+1\",\\n.sh,crash,,,0", "a\\u{1b}[2J\\u{202e}.sh,crash,,,0"]
    );
    let mut texts = vec![table];
    texts.extend(
        ["json", "text"]
            .map(|format| class.grade(&format!("{ONE_BOARD} --format {format}")).text()),
    );
    assert_eq!(objects(&texts[1]).len(), 4);
    let pages: Vec<PathBuf> =
        class.top.join("notes").read_dir().unwrap().map(|page| page.unwrap().path()).collect();
    assert_eq!(pages.len(), 4);
    texts.extend(
        pages.iter().map(|page| format!("{}{}", page.display(), fs::read_to_string(page).unwrap())),
    );
    for text in texts {
        assert!(
            !text.contains(
                |letter: char| letter.is_control() && letter != '\n' || letter == '\u{202E}'
            ),
            "{text:?}"
        );
    }
}
