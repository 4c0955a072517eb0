//! The reader is sure of a board, or asks: `tests/samples/doubtful`, and their relatives.

use std::time::Duration;

use crate::*;

const COLUMN: &str = "20x20 [[1,2],[2,2],[3,2]]";

/// The file and its start.
const READ: [(&str, &str); 11] = [
    ("slow-pipe-header.txt", "10x10 [[1,2],[2,2],[3,2]]"),
    ("slow-pipe-picture.txt", "3x3 111/100/010"),
    ("slow-pipe-footer.txt", "3x3 010/010/010"),
    ("short-rows.txt", "20x20 [[1,2],[2,1],[2,2],[3,2],[3,3]]"),
    ("xy-comment.txt", "20x20 [[1,4],[1,5],[1,6]]"),
    ("csv-extra-column.txt", COLUMN),
    ("credited.rle", "plane [[0,1],[1,2],[2,0],[2,1],[2,2]]"),
    ("picture-read-as-rle.txt", "4x4 0000/0110/0100/0000"),
    ("row-of-ones-read-as-size.txt", "3x3 000/111/000"),
    (
        "size-in-title.txt",
        "8x8 00000000/00100000/00100000/00100000/00000000/00000000/00000000/00000000",
    ),
    ("rule-not-obeyed.txt", "20x20 B36/S23 [[1,2],[2,2],[3,2]]"),
];

/// The file, and parts of its refusal.
const REFUSED: [(&str, &[&str]); 12] = [
    ("frame-as-creatures.txt", &["`#`, `.` and `*`", "--alive '*'", "frame"]),
    ("ones-on-spaces.txt", &["line 1", "write 0 in each cell"]),
    ("json-offset.txt", &["line 1", "offset"]),
    ("windows-1252.txt", &["line 1", "UTF-8"]),
    ("small-size-as-creature.txt", &["line 1", "--size 10x10", "--size 20x20"]),
    ("header-numbers.txt", &["line 1", "--size 100x8", "--size 8x8"]),
    ("zero-pair-ends-list.txt", &["line 7", "--origin 1", "--origin 0"]),
    ("two-creature-symbols.txt", &["line 2", "--alive x", "--alive o"]),
    ("two-boards-joined.txt", &["line 5", "second board", "--size 6x3"]),
    ("damaged-first-line.txt", &["line 1", "`O`"]),
    ("header-reflows-rows.txt", &["line 1", "2x6", "4x3"]),
    ("rle-cut-off.txt", &["line 2", "cut off"]),
];

fn sample(name: &str) -> Vec<u8> {
    file(&format!("tests/samples/doubtful/{name}"))
}

#[test]
fn each_file_is_read_rightly_or_refused() {
    for (name, expected) in READ {
        assert_eq!(start("", sample(name)).out, expected, "{name}");
    }
    for (name, parts) in REFUSED {
        life("", sample(name)).refusing(parts);
    }
    assert_eq!(folder("tests/samples/doubtful").len(), READ.len() + REFUSED.len());
}

#[test]
fn a_pipe_that_pauses_after_each_line_gives_what_the_file_does() {
    for path in folder("tests/samples/doubtful") {
        let mut slow = command(LIFE, "-g 1").spawn().unwrap();
        let mut pipe = slow.stdin.take().unwrap();
        for line in std::fs::read(&path).unwrap().split_inclusive(|&byte| byte == b'\n') {
            // A refusal may close the pipe early.
            let _ = pipe.write_all(line);
            std::thread::sleep(Duration::from_millis(10));
        }
        drop(pipe);
        let piped = slow.wait_with_output().unwrap();
        let stored = command(LIFE, "-g 1").arg(&path).output().unwrap();
        assert_eq!(piped, stored, "{path:?}");
    }
}

/// The text is refused with each flag in the message, and that flag selects its start.
#[track_caller]
fn asks(text: impl AsRef<[u8]>, answers: &[(&str, &str)]) {
    for (flag, expected) in answers {
        life("", &text).refusing(&["line ", flag]);
        assert_eq!(start(&flag.replace('\'', ""), &text).out, *expected, "{flag}");
    }
}

#[test]
fn a_size_or_a_creature() {
    let below = "[4,5],[5,5],[6,5]";
    let as_size = format!("10x10 [{below}]");
    let as_creature = format!("20x20 [{below},[10,10]]");
    let text = sample("small-size-as-creature.txt");
    asks(&text, &[("--size 10x10", &as_size), ("--size 20x20", &as_creature)]);
    assert_eq!(start("--size 10", &text).text(), as_size);
    assert_eq!(start("", "10 10\n10 9\n").text(), "20x20 [[10,9],[10,10]]");
    asks(sample("header-numbers.txt"), &[("--size 100x8", "100x8 [[1,2],[2,2],[3,2]]")]);
    asks(
        "50\n3\n1 2\n2 2\n3 2\n",
        &[("--size 20x20", COLUMN), ("--size 50x50", &COLUMN.replace("20", "50"))],
    );
    asks("25\n1 2\n2 2\n3 2\n", &[("--size 25", &COLUMN.replace("20", "25"))]);
    for title in ["tablero 30 40", "Rozmiar: 30", "# a blinker on a 30x30 board", "n = 30"] {
        asks(format!("{title}\n1 2\n2 2\n3 2\n"), &[("--size 20x20", COLUMN)]);
    }
    asks("9\n9\n3 3\n010\n010\n010\n", &[("--size 3x3", "3x3 010/010/010")]);
}

#[test]
fn the_origin_and_the_axes() {
    let ended =
        [("--origin 1", "20x20 [[1,2],[2,3]]"), ("--origin 0", "20x20 [[0,0],[2,3],[3,4]]")];
    asks("2 3\n3 4\n0 0\n", &ended);
    asks("# x y\n# row col\n2 1\n2 2\n2 3\n", &[("--axes xy", COLUMN)]);
    asks("size 2 4\n3 0\n", &[("--axes xy", "2x4 0001/0000")]);
    for head in ["x,y", "// (x, y) of each creature", "X Y", "column and row", "id;x;y"] {
        let pairs = if head.starts_with("id") { "0;2;1\n1;2;2\n2;2;3" } else { "2 1\n2 2\n2 3" };
        assert_eq!(start("", format!("{head}\n{pairs}")).text(), COLUMN, "{head}");
    }
    assert_eq!(start("--axes rc", "x,y\n1 2\n2 2\n3 2").text(), COLUMN);
    assert_eq!(start("--axes xy --size 4x3", "3 4\n2 3\n").text(), "4x3 000/000/000/001");
    assert_eq!(start("", "x,y,alive\n2,1,1\n2,2,1\n2,3,1\n0,0,0\n").text(), COLUMN);
    life("", "x,y,kind\n2,1,1\n2,2,0\n").refusing(&["line 3", "`kind`", "`alive`"]);
    life("", "1,2,top\n2,2,middle\n").refusing(&["line 1"]);
    let block =
        [("--from board", "4x2 00/01/10/11"), ("--from coords", "20x20 [[0,0],[0,1],[1,0],[1,1]]")];
    asks("0,0\n0,1\n1,0\n1,1\n", &block);
}

#[test]
fn words_about_the_list_are_obeyed_if_they_are_plain_and_else_asked_about() {
    let (by_row, by_column) = ("1 2\n2 2\n3 2\n", "2 1\n2 2\n2 3\n");
    for head in ["axes: xy", "# xy pairs", "posX,posY", "cell_x,cell_y", "Spalte,Zeile"] {
        assert_eq!(start("", format!("{head}\n{by_column}")).text(), COLUMN, "{head}");
    }
    for text in ["c = [(2,1),(2,2),(2,3)]  # (x, y)", "c = [\n # x, y\n(2,1),(2,2),(2,3)]"] {
        assert_eq!(start("", text).text(), COLUMN, "{text}");
    }
    for head in [
        "# by X. Y. Zhang",
        "# in a column, row 3",
        "# not x, y",
        "# x, y where x is down",
        "# x: column, y: row",
    ] {
        asks(format!("{head}\n{by_row}"), &[("--axes rc", COLUMN)]);
    }
    for head in ["# 1-based", "# row col (1-indexed)", "origin: 1"] {
        asks(format!("{head}\n2 3\n3 3\n4 3\n"), &[("--origin 1", COLUMN)]);
    }
    for head in ["# 30 rows, 40 columns", "# grid size is 30", "#define ROWS 30"] {
        asks(format!("{head}\n{by_row}"), &[("--size 20x20", COLUMN)]);
    }
    for head in ["40 # width\n30 # height", "# width\n40\n# height\n30", "40 30 // cols rows"] {
        assert_eq!(start("", format!("{head}\n{by_row}")).text(), COLUMN.replace("20x20", "30x40"));
    }
    for (text, cause) in [
        (format!("# Generation 0\n{by_row}\n# Generation 1\n{by_column}"), "second board"),
        ("x,y,gen\n1,2,1\n2,1,2\n".into(), "several boards"),
        ("x,y,on\n1,2,yes\n2,3,no\n".into(), "`alive`"),
        (r#"[{"x":1,"y":2,"on":false},{"x":2,"y":3,"on":true}]"#.into(), "`alive`"),
        ("0 -1\n1 0\n-1 1\n0 1\n".into(), "--from life106"),
    ] {
        life("", text).refusing(&[cause]);
    }
}

#[test]
fn a_title_or_a_ruled_line_that_cannot_be_a_row_is_skipped() {
    for head in [
        "Generation 0",
        "Test 1",
        "1. Glider",
        "# 1",
        "#1",
        "# 0",
        "Composition 2",
        "Top 10",
        "Title\n---",
        "##########",
        "# edges do not wrap",
    ] {
        for body in ["0 1 0\n1 1 0\n", "010\n110\n", "[[0,1,0],[1,1,0]]", "2 3\n.#.\n##.\n-1 -1\n"]
        {
            assert_eq!(start("", format!("{head}\n{body}")).text(), "2x3 010/110", "{head} {body}");
        }
    }
    assert_eq!(start("", "2 3\nint b[2][3] = {{0,1,0},{1,1,0}};").text(), "2x3 010/110");
}

#[test]
fn the_symbols() {
    let centre = [("--alive o", "3x3 000/010/000"), ("--alive x", "3x3 111/101/111")];
    asks(sample("two-creature-symbols.txt"), &centre);
    asks(".X.\n..O\nXOX\n", &[("--alive XO", "3x3 010/001/111"), ("--alive X", "3x3 010/000/101")]);
    life("", "# 0 = alive, 1 = dead\n101\n101\n").refusing(&["line 1", "--alive"]);
    assert_eq!(start("", "# 1 = alive, 0 = dead\n101\n").text(), "1x3 101");
    asks(" .\n. \n", &[("--alive '.'", "2x2 01/10")]);
    asks("######\n# ** #\n#    #\n######\n", &[("--alive '*'", "4x6 000000/001100/000000/000000")]);
    assert_eq!(start("", "dead live dead\nlive live dead\n").text(), "2x3 010/110");
    asks("-.-\n..-\n", &[("--alive '.'", "2x3 010/110")]);
    asks("---\n.*.\n", &[("--alive '*'", "2x3 000/010")]);
    for (symbols, text) in [
        ("A", "DAD\nAAD\n"),
        ("b", "2 3\na b a\nb b a\n"),
        ("12", "0,2,0\n1,2,0\n"),
        ("T", "[[\"F\",\"T\",\"F\"],[\"T\",\"T\",\"F\"]]"),
    ] {
        life("", text).refusing(&["--alive"]);
        assert_eq!(start(&format!("--alive {symbols}"), text).text(), "2x3 010/110", "{text}");
    }
    life("--alive x", ".*.\n").refusing(&["--alive names none"]);
    life("--alive a,b", ".*.\n").refusing(&["--alive", "commas"]);
}

#[test]
fn the_shape() {
    asks(sample("two-boards-joined.txt"), &[("--size 6x3", "6x3 010/010/010/000/111/000")]);
    asks("# one\n010\n010\n# two\n000\n111\n", &[("--size 4x3", "4x3 010/010/000/111")]);
    asks(
        "# glider\n010\n001\n111\n# block\n110\n110\n",
        &[("--size 5x3", "5x3 010/001/111/110/110")],
    );
    asks("* * *\n", &[("--size 1x5", "1x5 10101")]);
    asks("  ██\n████\n", &[("--size 2x4", "2x4 0011/1111")]);
    let line = "0000000100001000010000000\n";
    asks(line, &[("--size 1x25", "1x25 [[0,7],[0,12],[0,17]]")]);
    assert_eq!(start("--size 5", line).text(), "5x5 00000/00100/00100/00100/00000");
    life("", ".*.   ...\n..*   *.*\n").refusing(&["line 1", "side by side"]);
    life("", "3 3\n100\n010\n001\n011\n").refusing(&["line "]);
    let sketched = ".O.\n..O\nOOO\nx = 2, y = 1\n2o!\n";
    life("", sketched).refusing(&["line 4", "second board"]);
}

#[test]
fn a_rule_or_edges_that_are_only_mentioned() {
    for above in ["# played under B36/S23", "23/36", "HighLife", "// rule = B36/S23"] {
        let answers =
            [("--rule B36/S23", "3x3 B36/S23 000/111/000"), ("--rule B3/S23", "3x3 000/111/000")];
        asks(format!("{above}\n{BLINKER}"), &answers);
    }
    for above in ["Rule: B36 / S23", "Rule: B36, S23", "Rule: 23/36 (HighLife)"] {
        assert_eq!(start("", format!("{above}\n{BLINKER}")).text(), "3x3 B36/S23 000/111/000");
    }
    for above in ["size 3 3 wrap", "wrap_edges: true"] {
        assert_eq!(start("", format!("{above}\n{BLINKER}")).text(), "3x3 torus 000/111/000");
    }
    for above in ["Torus", "// wrap = true", "# edges wrap around", "Boundary conditions: periodic"]
    {
        asks(format!("{above}\n{BLINKER}"), &[("--edges wrap", "3x3 torus 000/111/000")]);
    }
}

#[test]
fn a_statement_that_cannot_be_obeyed_is_refused() {
    let grid = "\"grid\": [[0,1,0],[0,0,1],[1,1,1]]";
    for (text, parts) in [
        (format!("{{\"birth\": [3, 6], {grid}}}"), &["`birth: 3,6`", "--rule"][..]),
        (format!("{{{grid}, \"rule\": \"WireWorld\"}}"), &["WireWorld", "--rule"]),
        (format!("{{{grid}, \"width\": 9}}"), &["`width: 9`", "--size"]),
        (format!("{{{grid}, \"edges\": \"klein\"}}"), &["klein", "--edges"]),
        (format!("{{{grid}, \"origin\": [4, 2]}}"), &["`origin: 4,2`", "moves the cells"]),
        (format!("{{{grid}, \"expected\": [[0,0,0],[1,0,1]]}}"), &["`expected`", "second board"]),
        (format!("{{\"rule\": {{\"b\": [3, 6], \"s\": [2, 3]}}, {grid}}}"), &["--rule"]),
        ("Rule: a new one\n010\n".into(), &["line 1", "--rule"]),
        ("Size: 10x10 cells\n010\n".into(), &["line 1", "10x10"]),
        ("! a comment\n.*.\nadd 0 0\n".into(), &["line 3", "no commands"]),
        ("#P 5 5\n1 2\n2 2\n".into(), &["line 1", "moves the cells"]),
        ("offset: 5 5\n010\n010\n".into(), &["line 1", "moves the cells"]),
        ("g[1:3, 1:4] = [[0,1,0],[1,1,1]]\n".into(), &["line 1", "moves the cells"]),
        ("rule: B3/S23\nrule: B2/S\n010\n".into(), &["line 2", "--rule B2/S"]),
        ("size 20\nx = 3, y = 1\n3o!".into(), &["line 1", "--size"]),
        ("#MCell 4.20\n#WRAP 1\n#L 3A\n".into(), &["#WRAP", "--size"]),
    ] {
        life("", text).refusing(parts);
    }
}

#[test]
fn the_other_commands_take_the_same_flags_for_their_boards() {
    let folder = scratch("reading-flags");
    for (text, flags) in [
        ("xxxxx\nxxoxx\nxxoxx\nxxoxx\nxxxxx\n", "--alive o"),
        ("size 5\n2 3\n3 3\n4 3\n2 2\n", "--axes xy --origin 1"),
    ] {
        let board = folder.join("board.txt");
        std::fs::write(&board, text).unwrap();
        let with_board = |arguments: &str, input: &str| {
            run(command(LIFE, &format!("{arguments} --board")).arg(&board), input)
        };
        let printout = life(&format!("-g 3 {flags}"), text).text();
        assert_eq!(with_board(&format!("check {flags}"), &printout).code, Some(0));
        assert_ne!(with_board("check", &printout).code, Some(0));
        let start = life(&format!("-g 0 --format board {flags}"), text).text();
        assert_eq!(
            life(&format!("identify {flags}"), text).text(),
            life("identify", &start).text()
        );
        #[cfg(unix)]
        {
            let program = folder.join("life.sh");
            std::fs::write(&program, format!("cat <<'END'\n{printout}END\n")).unwrap();
            let grade = format!("grade {} -g 3 {flags}", program.display());
            let marks = with_board(&grade, "").out;
            assert!(marks.ends_with("\"100\",\"\"\n"), "{marks}");
        }
    }
    // Where the board leaves no doubt, `--alive` is about the printout alone.
    let board = folder.join("digits.txt");
    let digits = "00000\n00100\n00100\n00100\n00000\n";
    std::fs::write(&board, digits).unwrap();
    let printout = life("-g 3 --format board", digits).text().replace('1', "x");
    let frames = [
        digits.replace('0', ".").replace('1', "0"),
        printout.replace(' ', "").replace('0', ".").replace('x', "0"),
    ];
    let printout = format!("{0}\n{1}\n{0}\n", frames[0], frames[1]);
    assert_eq!(run(command(LIFE, "check --alive 0 --board").arg(&board), printout).code, Some(0));
}
