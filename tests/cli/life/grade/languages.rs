//! Finding the main file, building and running, in each language.

use super::*;

#[test]
fn a_mixed_class_gets_its_marks_and_is_not_changed() {
    let class = Class::new("mixed");
    let python = String::from_utf8(file("tests/samples/student.py"))
        .unwrap()
        .replace("range(4)", "range(11)");
    let mut expected = vec!["notes.pdf,not-run,,,", "shell.sh,right,10,,100"];
    class.add("shell.sh", sample("life.sh")).add("notes.pdf", "%PDF-1.4");
    if has(&["cc"], "C") {
        class.add("c-right.c", c_program(&[]));
        class.add("c-in-place.c", c_program(&["IN_PLACE"]));
        class.add("c-wraps.c", c_program(&["WRAPS"]));
        class.add("c-short.c", c_program(&["ROUNDS 4"]));
        class.add("c-typo.c", c_program(&["AT_THE_END )"]));
        class.add(
            "c-void.c",
            c_program(&["AT_THE_END exit(7)"])
                .replace("int main", "void main")
                .replace("return 1", "return")
                .replace("return 0", ""),
        );
        expected.extend([
            "c-right.c,right,10,,100",
            "c-in-place.c,wrong,1,in-place,0",
            "c-wraps.c,wrong,1,wraps,66.67",
            "c-short.c,incomplete,4,,40",
            "c-typo.c,build-failed,,,0",
            "c-void.c,right,10,,100",
        ]);
    }
    if has(&["c++"], "C++") {
        let [main, header, board] = ["main.cpp", "board.h", "board.cpp"].map(sample);
        class.add(
            "cpp.zip",
            zip(&[
                ("__MACOSX/life/src/._main.cpp", b"\0\x05\x16\x07"),
                ("life/src/main.cpp", main.as_bytes()),
                ("life/src/board.cpp", board.as_bytes()),
                ("life\\include\\board.h", header.as_bytes()),
                ("life/tests/test_board.cpp", b"#include <gtest/gtest.h>"),
                ("life/old/life.cpp", b"int main() { unfinished }"),
                ("life/old/cells.cpp", b"unfinished"),
            ]),
        );
        expected.push("cpp.zip,right,10,,100");
    }
    if has(&["javac", "java"], "Java") {
        class.add("java_7_1001_Life-2.java", "\u{FEFF}".to_string() + &sample("Life.java"));
        class.add("java_7_1002_Rules (1).java", sample("Rules.java"));
        class.add("java_7_1003_LifeTest.java", "import org.junit.Test; class LifeTest {}");
        expected.push("java_7,right,10,,100");
    }
    if has(&["rustc"], "Rust") {
        class.add("rust (final).rs", sample("life.rs"));
        expected.push("rust (final).rs,right,10,,100");
    }
    if has(&["cargo"], "a Cargo project") {
        class.add("cargo/life/src/main.rs", sample("life.rs"));
        class.add("cargo/life/Cargo.toml", CARGO_TOML);
        expected.push("cargo,right,10,,100");
    }
    if has(&["python3"], "Python") {
        class
            .add("python/hw3.py", "import life")
            .add("python/life.py", python.replace("BUG = None", "BUG = 'row-leak'"));
        class.add("python/test_life.py", "import unittest").add("python/run.sh", "exit 9");
        expected.push("python,wrong,1,row-leak,66.67");
    }
    if has(&["node"], "JavaScript") {
        class.add("node.js", sample("life.js"));
        expected.push("node.js,right,10,,100");
    }
    if has(&["ruby"], "Ruby") {
        class.add("ruby.rb", sample("life.rb"));
        expected.push("ruby.rb,right,10,,100");
    }
    expected.sort();
    let contents = || {
        shell(&format!(
            "cd {} && find . -type f -exec cksum {{}} + | sort",
            class.path("submissions")
        ))
        .text()
    };
    let before = contents();
    // A busy machine may take long to start Java.
    assert_eq!(class.rows("--rounds 10 --timeout 60"), expected);
    assert_eq!(contents(), before);
}

#[test]
fn an_executable_runs_even_if_the_download_lost_its_mark() {
    if !has(&["cc"], "an executable") {
        return;
    }
    let class = Class::new("executables");
    let source = class.beside("life.c", c_program(&[]));
    shell(&format!("cc {source} -o {0} && chmod -x {0}", class.path("submissions/binary"))).text();
    class
        .add("script", format!("#!/bin/sh\n{RIGHT}"))
        .add("windows.exe", "MZ\0\0")
        .add("words", RIGHT)
        .add("x-no-interpreter", "#!/no/such/tool");
    assert_eq!(
        class.rows(ONE_BOARD),
        [
            "binary,right,10,,100",
            "script,right,10,,100",
            "windows.exe,not-run,,,",
            "words,not-run,,,",
            "x-no-interpreter,not-run,,,"
        ]
    );
}

#[test]
fn the_main_file_is_chosen_and_the_choice_is_told() {
    if !has(&["cc"], "folders of C files") {
        return;
    }
    let class = Class::new("mains");
    let other = "int main(void) { return 3; }";
    class
        .add("labs/playlife.c", c_program(&[]))
        .add("labs/opermain.c", other)
        .add("labs/add.c", other);
    class.add("included/main.c", "#include \"rest.c\"\nint main() { return game(); }");
    class.add("included/rest.c", c_program(&[]).replace("int main", "int game"));
    class.add("curses.c", "#include <ncurses.h>\nint main() { initscr(); }");
    class.add("stub/life.c", c_program(&[])).add("stub/untitled/main.c", other);
    let table = class.grade(ONE_BOARD).text();
    assert_eq!(
        rows(&table),
        [
            "curses.c,not-run,,,",
            "included,right,10,,100",
            "labs,right,10,,100",
            "stub,right,10,,100"
        ]
    );
    assert_detail(&table, "labs", "took playlife.c of 3 possible main files");
    let table = class.grade(&format!("{ONE_BOARD} --main add.c")).text();
    assert_eq!(rows(&table)[1..3], ["included,right,10,,100", "labs,crash,,,0"]);
    assert_detail(&table, "included", "took main.c, since it has no add.c");
}

#[test]
fn files_that_a_program_does_not_need_cost_nothing() {
    if !has(&["cc", "c++", "node"], "folders with stray files") {
        return;
    }
    let class = Class::new("strays");
    for student in ["broken-library", "broken-own", "old-copy"] {
        for name in ["main.cpp", "board.h", "board.cpp"] {
            class.add(&format!("{student}/{name}"), sample(name));
        }
    }
    class.add("broken-library/board.h", format!("#include \"text.h\"\n{}", sample("board.h")));
    class.add("broken-library/lib/text.h", "").add("broken-library/lib/text.cc", "unfinished");
    class.add("broken-own/board.cpp", sample("board.cpp") + "oops");
    class.add("old-copy/board_old.cpp", sample("board.cpp"));
    class.add("plain-c/life.c", c_program(&["AT_THE_END int class = 0"]));
    class.add("plain-c/extra.cpp", "class Extra {};");
    class.add("script/hello.c", "int main() {}").add("script/life.js", sample("life.js"));
    let utf16 = ("\u{FEFF}".to_string() + &c_program(&[])).encode_utf16().collect::<Vec<u16>>();
    class.add("utf16.c", utf16.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    let table = class.grade(ONE_BOARD).text();
    let expected = [
        "broken-library,right,10,,100",
        "broken-own,build-failed,,,0",
        "old-copy,right,10,,100",
        "plain-c,right,10,,100",
        "script,right,10,,100",
        "utf16.c,right,10,,100",
    ];
    assert_eq!(rows(&table), expected);
    assert_detail(&table, "broken-own", "oops");
    assert_detail(&table, "script", "took life.js of 2");
}

#[test]
fn source_that_is_not_utf8_is_built() {
    if !has(&["cc", "javac", "java"], "sources in other encodings") {
        return;
    }
    let class = Class::new("encodings");
    let utf16 = |text: &str, bytes_of: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{FEFF}// Zoë\n{text}").encode_utf16().flat_map(bytes_of).collect()
    };
    let latin1 = |text: &str| [b"// Zo\xEB\n", text.as_bytes()].concat();
    // The literal must keep its one byte.
    let c = c_program(&["EACH_ROUND if (sizeof E != 2) abort()"]);
    class.add("big-endian.c", utf16(&c_program(&[]), u16::to_be_bytes));
    class.add("java/Life.java", latin1(&sample("Life.java")));
    class.add("java/Rules.java", utf16(&sample("Rules.java"), u16::to_le_bytes));
    class.add("latin1.c", [&b"#define E \"\xEB\"\n"[..], &latin1(&c)].concat());
    assert_eq!(
        class.rows(&format!("{ONE_BOARD} --timeout 60")),
        ["big-endian.c,right,10,,100", "java,right,10,,100", "latin1.c,right,10,,100"]
    );
}

#[test]
fn java_is_started_wherever_and_however_main_is_declared() {
    if !has(&["javac", "java"], "Java's main") {
        return;
    }
    let class = Class::new("java-mains");
    let play = "{ new java.util.Scanner(System.in).nextLine(); school.life.Life.main(args); }";
    class.add("nested/Main.java", "class Other {} public class Main { static class Inner { public static void main(String[] args) throws Exception { System.in.skip(3); school.life.Life.main(args); } } }");
    class.add(
        "reversed/Main.java",
        format!("class Main {{ static public void main(String[] args) throws Exception {play} }}"),
    );
    for student in ["nested", "reversed"] {
        for name in ["Life.java", "Rules.java"] {
            class.add(&format!("{student}/{name}"), sample(name));
        }
    }
    let input = class.beside("answers", "no\n{board}\n");
    assert_eq!(
        class.rows(&format!("{ONE_BOARD} --input {input} --timeout 60")),
        ["nested,right,10,,100", "reversed,right,10,,100"]
    );
}

#[test]
fn a_library_that_this_machine_lacks_leaves_the_score_to_the_teacher() {
    let class = Class::new("lacks");
    let mut expected: Vec<String> = Vec::new();
    for (tool, name, source, verdict) in [
        ("cc", "a.c", "#include <not_here.h>\nint main() {}", "build-failed"),
        ("javac", "b.java", "import not.here.*; class b { void main() {} }", "build-failed"),
        ("node", "c.js", "require('not-here')", "crash"),
        ("python3", "d.py", "import not_here", "crash"),
        ("ruby", "e.rb", "require 'not_here'", "crash"),
    ] {
        if has(&[tool], name) {
            class.add(name, source);
            expected.push(format!("{name},{verdict},,,"));
        }
    }
    class.add("f.sh", "false");
    expected.push("f.sh,crash,,,0".into());
    assert_eq!(rows(&class.grade(&format!("{ONE_BOARD} --timeout 60")).out), expected);
}

#[test]
fn a_missing_compiler_is_said_once_and_costs_no_points() {
    let class = Class::new("no-compiler");
    class
        .add("a.c", c_program(&[]))
        .add("b.c", c_program(&[]))
        .add("c.sh", format!("{LIFE} --no-stats"));
    // Some systems have a stand-in that only offers to install the compiler.
    class.beside("cc", "#!/bin/sh\nexit 1");
    shell(&format!("cd {} && chmod +x cc && ln -s /bin/sh sh", class.path(""))).text();
    let grade =
        |target: &str, flags: &str| run(class.command(target, flags).env("PATH", &class.top), "");
    let table = grade("submissions", "").noting("no working cc");
    assert_eq!(rows(&table), ["a.c,not-run,,,", "b.c,not-run,,,", "c.sh,right,10,,100"]);
    let results =
        grade("submissions/a.c", "--format gradescope").failing(&["no working cc", "setup.sh"]);
    assert!(
        results.contains("this 0 is no mark") && results.contains("no working cc"),
        "{results}"
    );
}

#[test]
fn the_teacher_may_give_the_commands() {
    if !has(&["cc", "make"], "with --build") {
        return;
    }
    let class = Class::new("commands");
    class.add("a/README", "").add("a/src/life.c", c_program(&[]));
    class.add("a/src/Makefile", "game: life.c\n\tcc -DWRAPS life.c -o game");
    class.add("a/src/game", b"\x7FELF, built on another machine");
    assert_eq!(class.rows("--build make"), ["a,wrong,1,wraps,66.67"]);
    assert_eq!(class.rows("--build 'cc -DIN_PLACE {sources}'"), ["a,wrong,1,in-place,0"]);
    assert_eq!(class.rows("--build 'cc -o mine {main}' --run './mine now'"), ["a,right,10,,100"]);
    assert_eq!(class.rows("--build false"), ["a,build-failed,,,0"]);
    assert_detail(&class.grade("--build true").text(), "a", "made 0 executables; say with --run");

    let class = Class::new("other-language");
    class.add("$(exit 3); x.life", RIGHT).add("-b/README.md", "").add("-b/-c.life", RIGHT);
    assert_eq!(
        class.rows("--run 'sh {main}'"),
        ["$(exit 3); x.life,right,10,,100", "'-b,right,10,,100"]
    );
    class.grade("--run \"sh -c 'cat {main}'\"").refusing(&["--run", "whole words"]);
    class.grade("--build 'make && make test'").refusing(&["--build", "needs a shell"]);
    class.grade("--run 'no-such-tool {main}'").refusing(&["`no-such-tool` is not on your PATH"]);
    class.grade("--run 'sh {file}'").refusing(&["{file} stands for nothing", "{main}"]);
}
