//! Right programs that were written for another compiler, or for a screen.

use super::*;

/// Grades each on one board, and gives its row and its detail. A program is a list of files.
fn graded(name: &str, tools: &[&str], programs: &[&[(&str, String)]]) -> Vec<(String, String)> {
    if !has(tools, name) {
        return Vec::new();
    }
    let class = Class::new(name);
    programs.iter().copied().flatten().for_each(|(path, text)| _ = class.add(path, text));
    let table = class.grade(&format!("{ONE_BOARD} --timeout 60")).out;
    let details = records(&table).into_iter().map(|row| row[4].to_string());
    let all: Vec<(String, String)> = rows(&table).into_iter().zip(details).collect();
    assert_eq!(all.len(), programs.len(), "{table}");
    all
}

#[track_caller]
fn assert_all_right(rows: Vec<(String, String)>) {
    assert!(rows.iter().all(|(row, _)| row.ends_with(",right,10,,100")), "{rows:#?}");
}

/// GCC 14 and 15 refuse the first four by default, and every compiler refuses the others.
#[test]
fn c_of_any_age_is_built() {
    let with =
        |code: &str| c_program(&[]).replace("int board[N]", &format!("{code}\nint board[N]"));
    assert_all_right(graded(
        "old-c",
        &["cc"],
        &[
            &[(
                "undeclared.c",
                c_program(&["EACH_ROUND usleep(1)"]).replace("#include <unistd.h>", ""),
            )],
            &[("bare-main.c", c_program(&[]).replace("int main(void)", "main()"))],
            &[("own-bool.c", with("typedef enum { false, true } bool;"))],
            &[("pointers.c", with("int number; char **text = &number;"))],
            &[("own-random.c", with("int random = 24;"))],
            &[("inline.c", c_program(&[]).replace("int cell(", "inline int cell("))],
        ],
    ));
}

#[test]
fn cpp_of_any_age_is_built_and_may_have_c_beside_it() {
    let size =
        "#include <iostream>\nusing namespace std;\nint size = 20;\nint side() { return size; }\n";
    let newer = "#include <span>\nconsteval int side() { return 20; }\nstd::span<int> none;\n";
    let helper = "#include <stdlib.h>\nint *room(void) { int *new = malloc(4); return new; }\n";
    let user = "extern \"C\" int *room(void);\n".to_string() + &c_program(&["EACH_ROUND room()"]);
    let no_header = c_program(&[]).replace("#include <string.h>", "#include <iostream>");
    assert_all_right(graded(
        "other-cpp",
        &["c++"],
        &[
            &[("size.cpp", size.to_string() + &c_program(&[]))],
            &[("newer.cpp", newer.to_string() + &c_program(&[]))],
            &[("no-header.cpp", no_header)],
            &[("mixed/main.cpp", user), ("mixed/room.c", helper.into())],
        ],
    ));
}

#[test]
fn rust_may_be_of_edition_2024() {
    let chain = "fn _chain() { if let Some(one) = Some(1) && one > 0 {} }\n";
    assert_all_right(graded("edition", &["rustc"], &[&[("life.rs", sample("life.rs") + chain)]]));
}

#[test]
fn a_python_package_is_run_as_one() {
    let main = |module: &str| format!("from {module} import *\ngame(typed())\n");
    let package = |folder: &str, module: &str| {
        [
            ("__main__.py", main(module)),
            ("__init__.py", String::new()),
            ("parts.py", sample("game.py")),
        ]
        .map(|(name, text)| (format!("{folder}/{name}"), text))
    };
    let packages = [
        package("a/life", ".parts"),
        package("b/src/life", "life.parts"),
        package("c", "c.parts"),
        package("d", "parts"),
    ];
    let files: Vec<Vec<(&str, String)>> = packages
        .iter()
        .map(|it| it.iter().map(|(path, text)| (path.as_str(), text.clone())).collect())
        .collect();
    assert_all_right(graded(
        "packages",
        &["python3"],
        &files.iter().map(Vec::as_slice).collect::<Vec<_>>(),
    ));
}

#[test]
fn python_prints_blocks_whatever_the_teachers_locale() {
    if !has(&["python3"], "blocks from Python") {
        return;
    }
    let class = Class::new("blocks");
    class.add("a.py", python_program("game(typed())").replace("\".*\"", "\".█\""));
    let mut command = class.command("submissions", &format!("{ONE_BOARD} --unconfined"));
    let table = run(command.env("PYTHONIOENCODING", "cp1252"), "").text();
    assert_eq!(rows(&table), ["a.py,right,10,,100"]);
}

#[test]
fn java_may_read_while_its_reader_is_ready() {
    let main = "import java.io.*;
public class Main { public static void main(String[] args) throws Exception {
    BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    boolean[][] board = new boolean[22][22];
    for (int row = 1; reader.ready(); row++) {
        String line = reader.readLine();
        for (int col = 1; col <= 20; col++) board[row][col] = line.charAt(2 * col - 2) == '1';
    }
    for (int round = 0; round <= 10; round++) {
        boolean[][] next = new boolean[22][22];
        System.out.println(round);
        for (int row = 1; row <= 20; row++, System.out.println())
            for (int col = 1; col <= 20; col++) {
                int count = 0;
                for (int at = 0; at < 9; at++) if (board[row + at / 3 - 1][col + at % 3 - 1]) count++;
                next[row][col] = count == 3 || count == 4 && board[row][col];
                System.out.print(board[row][col] ? '*' : '.');
            }
        board = next;
    }
} }";
    assert_all_right(graded("ready", &["javac", "java"], &[&[("Main.java", main.into())]]));
}

#[test]
fn what_this_machine_cannot_give_costs_no_points_and_the_teacher_is_told_what_to_do() {
    let java = |code: &str| {
        format!("class Main {{ public static void main(String[] args) {{ {code} }} }}")
    };
    let rust = "use rand::Rng;\nfn main() { rand::rng().random::<u8>(); }";
    let programs = [
        ("a/Main.java", java("new javax.swing.JFrame();"), "needs a screen"),
        ("b/Main.java", java("System.console().readLine();"), "needs a person at a terminal"),
        ("c.py", "import tkinter\ntkinter.Tk()".into(), "needs a screen"),
        ("d.py", "import os, curses\ncurses.initscr()".into(), "curses"),
        ("e.py", "print 'Generation'".into(), "may be Python 2"),
        ("f.c", c_program(&[]).replace("scanf(", "scanf_s("), "uses scanf_s"),
        ("g.rs", rust.into(), "install what it lacks"),
        ("h.mjs", "import chalk from 'not-here'".into(), "install what it lacks"),
        ("i.py", "# import pygame\nraise SystemExit(1)".into(), "may draw in a window"),
        ("j.js", "document.getElementById('board')".into(), "needs a screen"),
    ];
    let files = programs.each_ref().map(|(path, text, _)| [(*path, text.clone())]);
    let tools = ["javac", "java", "python3", "cc", "rustc", "node"];
    let rows = graded("screens", &tools, &files.each_ref().map(|it| &it[..]));
    for ((row, detail), (_, _, advice)) in rows.iter().zip(&programs) {
        assert!(row.ends_with(",,,") && detail.contains(advice), "{row}: {detail}");
    }
    let typo = graded("typo", &["python3"], &[&[("a.py", "def play(:".into())]]);
    assert!(typo.iter().all(|(row, _)| row == "a.py,crash,,,0"), "{typo:?}");
}
