//! How the board reaches the programs, and which boards those are.

use super::*;

/// What a program gets of a 2x3 board: its arguments, its standard input and the board's file.
#[track_caller]
fn given(name: &str, flags: &str, template: Option<&[u8]>) -> String {
    let class = Class::new(name);
    let log = class.path("log");
    class.add(
        "spy.sh",
        format!("{{ printf '<%s>' \"$@\"; cat; printf '|'; cat life1.board; }} > {log}"),
    );
    let board = class.beside("small.board", "0 1 0\n1 0 0\n");
    let input = template
        .map_or(String::new(), |text| format!("--input {}", class.beside("template", text)));
    class.grade(&format!("--board {board} {input} {flags} --unconfined")).text();
    fs::read_to_string(class.top.join("log")).unwrap()
}

#[test]
fn the_board_is_written_as_the_teacher_says() {
    for (form, text) in [
        ("", "0 1 0\n1 0 0\n"),
        ("packed size", "2 3\n010\n100\n"),
        ("packed dead=' ' alive=#", " # \n#  \n"),
        ("gap=, alive=true dead=false no-last-newline", "false,true,false\ntrue,false,false"),
        ("pairs", "0 1\n1 0\n"),
        ("pairs from-1 above={count} below='-1 -1'", "2\n1 2\n2 1\n-1 -1\n"),
        ("above={cols} above='# {rounds}' pair='a {col},{row}'", "3\n# 10\na 1,0\na 0,1\n"),
    ] {
        assert_eq!(
            given("forms", &format!("--board-as \"{form}\""), None),
            format!("<>{text}|{text}")
        );
    }
}

#[test]
fn templates_fill_the_input_and_the_arguments() {
    let rows = "0 1 0\n1 0 0\n";
    let template = b"\xEF\xBB\xBFn\r\n{rows} {cols} {{1}}\r\n{board}\r\n{rounds}";
    assert_eq!(
        given("templates", "--rounds 7", Some(template)),
        format!("<>n\n2 3 {{{{1}}}}\n{rows}7\n|{rows}")
    );
    assert_eq!(
        given("templates", "--args \"-f={board} '{rows} x {cols}' $HOME * #\"", None),
        format!("<-f=life1.board><2 x 3><$HOME><*><#>|{rows}")
    );
}

#[test]
fn programs_may_read_and_write_files_of_fixed_names() {
    let class = Class::new("files");
    class.add("a.sh", "echo Working; life data/in.txt > out.txt");
    class.add("b/life.sh", "true").add("b/out.txt", life("examples/mistakes.board", "").text());
    class.add("c.sh", "life data/in.txt -g 1000000000 --no-stats | while IFS= read -r line; do echo \"$line\"; done > out.txt");
    let table = class.grade("--board-file data/in.txt --output out.txt").text();
    assert_eq!(rows(&table), ["a.sh,right,10,,100", "b,unreadable,,,", "c.sh,right,10,,100"]);
    assert_detail(&table, "b", "it wrote nothing to out.txt");

    let class = Class::new("buffered");
    class.add("a.sh", "sleep 600");
    assert_eq!(
        class.rows(&format!("{ONE_BOARD} --output out.txt --timeout 0.1")),
        ["a.sh,timeout,,,"]
    );
}

#[test]
fn the_game_and_the_boards_are_as_asked() {
    let class = Class::new("games");
    class
        .add("dead.sh", RIGHT)
        .add("high.sh", "life --rule B36/S23 --wrap")
        .add("wrap.sh", "life --wrap");
    assert_eq!(
        class.rows("--wrap --size 25x30 --points 6"),
        ["dead.sh,wrong,1,no-wrap,4", "high.sh,wrong,1,wrong-rule,0", "wrap.sh,right,10,,6"]
    );
    assert_eq!(class.rows("--edges wrap --rule B36/S23")[1], "high.sh,right,10,,100");
    assert_eq!(
        class.rows("--board examples/gun.rle --size 50 --rounds 20 --board-as spaced")[0],
        "dead.sh,incomplete,10,,50"
    );
    let table = class
        .grade("--board examples/bonus1-wrap.board --board examples/glider.rle --size 6x6")
        .text();
    assert_detail(&table, "wrap.sh", "wrong cells: 1");

    let class = Class::new("told");
    class.add("five.sh", "life -g 5").add("last.sh", "life --print last -g $1");
    assert_eq!(
        class.rows("--args {rounds}"),
        ["five.sh,incomplete,5,,50", "last.sh,right,10,,100"]
    );
}

#[test]
fn rounds_and_threads_go_by_all_their_names() {
    let class = Class::new("names");
    class.add("five.sh", "life -g 5");
    for flags in ["--rounds 20 --threads 2", "-g 20 -j 2", "--generations 20 --jobs 2"] {
        assert_eq!(class.rows(&format!("{ONE_BOARD} {flags}")), ["five.sh,incomplete,5,,25"]);
    }
    class.grade(&format!("{ONE_BOARD} --single --threads 2")).noting("--threads has no effect");
}

#[test]
fn a_class_that_all_fails_gets_a_hint() {
    let class = Class::new("hint");
    for name in ["a.sh", "b.sh", "c.sh"] {
        class.add(name, "life $1 < /dev/null");
    }
    class.grade("--board-as spaced").noting("say so with --input");
    assert!(class.rows("--args {board}").iter().all(|row| row.contains("right")));
}

#[test]
fn the_teachers_own_slips_are_refused_before_any_row() {
    let class = Class::new("slips");
    class.add("a.sh", RIGHT);
    let no_board = format!("--input {}", class.beside("no-board", "n\n"));
    let typo = format!("--input {}", class.beside("typo", "{board}\n{round}\n"));
    for (flags, message) in [
        (no_board.as_str(), "--input has no {board}"),
        (&typo, "--input: {round} stands for nothing here; use {board}, {rounds}"),
        ("--input nowhere", "--input: cannot open nowhere"),
        ("--args \"'open\"", "--args: a quote is opened"),
        ("--args '< {board}'", "`<` needs a shell"),
        ("--args {board_file}", "{board_file} stands for nothing"),
        ("--board-file a/", "`a/` is no file"),
        ("--board-as packed,size", "--board-as: `packed,size` is no part of a form"),
        ("--board-as 'alive=0'", "different glyphs"),
        ("--board-as 'pairs alive=x'", "pairs have no glyphs"),
        ("--board-as pair={row}", "needs {row} and {col}"),
        ("--board-as from-1", "is for pairs"),
        ("--board-file ../x", "--board-file: `../x` is no file in the program's own folder"),
        ("--output /x", "--output: `/x` is no file"),
        ("--output life1.board", "another name"),
        ("--board examples/glider.rle", "give --size too"),
        ("--board tests/samples/refused/short-row.board", "short-row.board: line"),
        ("--size 30000", "past the limit"),
        ("--rounds 18446744073709551615", "past the limit"),
        ("--wrap --edges dead", "disagrees"),
        ("--timeout NaN", "--timeout is NaN"),
        ("--points 0", "--points is 0"),
    ] {
        class.grade(flags).refusing(&[message]);
    }
}

#[test]
fn a_program_that_wants_its_board_in_another_way_than_the_teachers_is_pointed_out() {
    let class = Class::new("other-input");
    class
        .add("right.sh", RIGHT)
        .add("wraps.sh", format!("{RIGHT} --wrap"))
        .add("broken.sh", "exit 3")
        .add("file.sh", format!("{RIGHT} board.txt"))
        .add("own/life.sh", format!("{RIGHT} board.txt"))
        .add("own/board.txt", file("life1.board"))
        .add("argument.py", "import sys\nopen(sys.argv[1])\n");
    let table = class.grade("--board-as spaced").text();
    let is_pointed_out = |row: &csv::StringRecord| row[4].contains("--board-file");
    let rows = records(&table).into_iter().filter(is_pointed_out);
    let names: Vec<String> = rows.map(|row| row[0].into()).collect();
    assert_eq!(names, ["argument.py", "file.sh", "own"], "{table}");
}
