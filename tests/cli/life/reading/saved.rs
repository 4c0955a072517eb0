//! Boards as people really save them.

use crate::*;

fn board(flags: &str, input: impl AsRef<[u8]>) -> Run {
    let run = life(&format!("-g 0 --format board {flags}"), input);
    Run { out: run.out.replace(' ', "").trim_end().replace('\n', "/"), ..run }
}

#[test]
fn every_sample_is_the_same_board() {
    for path in folder("tests/samples/same") {
        let text = board("", std::fs::read(&path).unwrap()).text();
        assert_eq!(text, "1000000/0001000/0000100/0011100/0000001", "{path:?}");
    }
}

#[test]
fn every_refused_sample_names_its_cause() {
    let causes: [&[&str]; 8] = [
        &["B0"],
        &["limit"],
        &["endless tube"],
        &["line 2", "row 21", "0 to 19", "--size"],
        &["line 2", "3 cells where the others have 4"],
        &["4x4", "3x3"],
        &["line 2", "`2`"],
        &["1x9", "4x4"],
    ];
    let paths = folder("tests/samples/refused");
    assert_eq!(paths.len(), causes.len());
    paths
        .iter()
        .zip(causes)
        .for_each(|(path, cause)| life("", std::fs::read(path).unwrap()).refusing(cause));
}

#[test]
fn the_relatives_of_the_samples() {
    for text in [
        "\"0\",\"1\",\"0\"\r\n\"1\",\"1\",\"0\"\r\n\x1a",
        "FALSE\tTRUE\tFALSE\nTRUE\tTRUE\tFALSE",
        "sep=;\nA;B;C\n;;\n0;1;0;\n1;1;0;\n;;\n",
        "n = 3 creatures\n010\n110\n",
        "x-wing, 2024-01-31\n\n.x.\nxx.\n",
        "Go!\n0 1 0 # top\n1 1 0 // bottom\n",
        "#####\n# a banner\n#####\n010\n110\n",
        "/* two\n   rows */\nstatic const int board[2][3] = {\n  {0, 1, 0}, // top\n  {1, 1, 0},\n};\n",
        "boolean[][] b = new boolean[][] {{false, true, false}, {true, true, false}};",
        "int b[2][3] = {0,1,0,1,1,0};",
        "[[0. 1. 0.]\n [1. 1. 0.]]\n",
        "[0, 1, 0]\n[1, 1, 0]\n",
        "{\"name\": \"a [b]\", \"rows\": [\".*.\", \"**.\"]}",
        "0.000e+00 1.000e+00 0.000e+00\n1.000e+00 1.000e+00 0.000e+00\n",
        "```text\n0E+00,1E+00,0\n1,1,0\n```\n",
        "CS 1010\nNo. 1\n12.03.2024\n# ---- 1 ----\n010\n110\n",
        "Run 1\n010\n110\n/* the\n end */\n",
        "boo!\n/* top */ 0 1 0\n1 1 0\n",
        "[0 1 0; 1 1 0]",
        "! spaced\n. O .\nO O .\n",
        "size 2 3\ncells = [(0, 1),\n(1, 0), (1, 1), (0, 1), (1, 1)]\n",
        "P1\n3 2\n0 1 0\n1 1 0\n",
        "2x3\n,X,\nX,X,\n",
        "2 3\n0 1 0 1 1 0\n",
        " * \n** \n",
        "\t*\t\n*\t*\t\n",
        "size 2 3\nrow,col\n(0, 1) (1, 0)\n(1, 1)\n(1, 1)\n",
        "0\u{A0}1\u{A0}0\n1\u{A0}1\u{A0}0\n",
    ] {
        assert_eq!(board("", text).text(), "010/110", "{text:?}");
    }
}

#[test]
fn rows_of_hashes_are_rows_below_any_comment() {
    assert_eq!(board("", "#C note\n###\n#..\n.#.\n").text(), "111/100/010");
}

#[test]
fn four_hundred_digits_in_a_line_fill_twenty_by_twenty() {
    let text = String::from_utf8(file("life1.board")).unwrap();
    for flat in [text.replace('\n', " "), text.replace(' ', "\n"), text.replace([' ', '\n'], "")] {
        assert_eq!(life("-g 0 --format board", &flat).text(), text);
        assert_eq!(board("--size 30", flat).text(), board("--size 30", &text).text());
    }
}

#[test]
fn what_is_filled_in_or_could_be_otherwise_is_said_aloud() {
    assert_eq!(board("", "*\n\n **\n").noting("taken to be 20x20").len(), 419);
    assert_eq!(board("--size 3", "*\n\n **\n").text(), "100/000/011");
    assert_eq!(board("", "0 1\n1 1\n").noting("--from coords"), "01/11");
    assert_eq!(board("", "0 1\n1 1\n0 1\n").text(), "01/11/01");
    assert_eq!(board("--from coords --size 2x3", "0 1\n1 1\n").text(), "010/010");
    assert_eq!(board("--size 2x3 --origin 1", "1 2\n2 3\n").text(), "010/001");
    assert_eq!(board("", "x,y\nsize 2 3\n2,0\n").text(), "001/000");
    board("--axes xy", "010\n110\n").noting("--axes has no effect");
    board("--alive x", "1 2\n").noting("--alive has no effect");
}

#[test]
fn what_would_be_a_wrong_board_is_refused() {
    for (text, cause) in [
        ("", "empty"),
        ("n\n", "empty"),
        ("hello world\n", "no board"),
        ("0 2 0\n0 0 0\n", "line 1: found `2`"),
        ("0120\n0000\n0000\n", "line 1: found `2`"),
        ("0000\n1120\n0000\n", "line 2: found `2`"),
        ("..Q..\n.....\n", "line 1: found `Q`"),
        ("#..Q.\n.....\n", "line 1: found `Q`"),
        ("...\n#.Q\n...\n", "line 2: found `Q`"),
        ("true flase true\ntrue true true\n", "line 1: found `flase`"),
        ("0 1\n0 1 0\n0 1 0\n", "line 1: row 0 has 2 cells"),
        ("...\n..\n...\n", "line 2: row 1 has 2 cells"),
        ("0,,1\n1,0,\n", "line 1: a cell"),
        (",1,0,1\n1,0,1,\n", "line 1: a cell"),
        ("2 3\n010\n010\n010\n", "the header says 2x3 but the rows are 3x3"),
        ("3\n1 2\n3 4\n", "the count says 3"),
        ("1\n1 2\n3 4\n", "the count says 1"),
        ("20 20\n", "`size 20 20`"),
        ("3 4\n5 six\n", "line 2"),
        ("[[0,1,0],[1,1]]", "row 1 has 2 cells"),
        ("[[0,1,0],\n[1,1,0]\n", "ends inside an array"),
        ("[[0,1,0],[1,null,0]]", "`null`"),
        ("#DIV/0!,0,1\n0,1,0\n", "line 1: found `#DIV/0!`"),
        ("0,1,0\n#N/A,0,1\n0,1,0\n", "line 2: found `#N/A`"),
        ("size 3 3\nδλδ\nδλδ\nδλδ\n", "line 2"),
        ("l2 3\n3 4\n", "line 1"),
        ("5 5\n2\n1 1\n1 7\n", "line 4"),
        ("y=3,x=3,rule=B36/S23\nbo$2bo$3o!", "cannot read the header"),
        ("0100\n0010\n1110\n0\n", "`run 0`"),
        ("O1O\n010\n111\n", "`O`"),
        ("Board: 010\n010\n111\n", "line 1"),
        ("NA,NA,NA\n0,1,0\n", "line 1"),
        ("int b[3][3] = {{0,1,0},{0,0,1}};", "the rows are 2x3"),
        ("3 3\nn\n010\n010\n010\n", "line 2"),
        ("0100\n0010\n1110\n0 # 11\n", "line 4"),
        ("1,5\n1,6\n13x9\n", "line 3"),
        ("My glider\n0000O000000\n1001100000\n1000100001\n1000110001\n", "line 3"),
        ("My glider\n1111q\n1010\n1001\n1111\n0000\n", "line 2"),
        (". # . .\n# # . .\n. . . #\n2 # . #\n", "line 4"),
        (". # . .\n# # . .\n. . . #\n0 # . #\n", "line 4"),
        ("01\n110011011\n101000100\n100110001\n", "line 3: `101000100` looks like a row"),
        ("4 5\n10010\n10010\n11011\n000 00\n", "line 2: `10010` looks like a row"),
        ("4 4\n1 001\n1110\n1001\n1111\n", "line 3: `1110` looks like a row"),
        ("3 4\n0100\n0010\n1110\n1101\n", "line 5: `1101` looks like a row"),
        ("- - - X\n- - X -\nX - - 2\n", "line 3"),
        ("# # # #-\n# # # #\n. . . .\n# . . .\n", "line 1"),
        ("#......\n..\n#......\n#......\n", "line 3: `#......` and the next"),
        ("# #  #\n# . . .\n# . . .\n. . . .\n", "line 2"),
        ("#...\n#...\n#...\n.\n", "line 1"),
        ("4 4\n1000\n0 01\n1000\n1101\n", "line 3: a blank"),
        ("5 4\n# . . .\n. . . .\n# . . .\n# . . .\n# \n", "line 4"),
        ("row,col\nNaN,2\n10,11\n3,3\n", "line 2: `NaN,2` is not a pair"),
        ("at 1 2\n10 11\n3 3\n", "line 1: `at 1 2` is not a pair"),
        ("12\n10,11\n3,3\n4,1\n", "give --size 10x11 if `10 11` is the size"),
        ("2,1\n0,0\n1,*2\n4,4\n3,3\n", "line 3"),
        ("5\n8, 8\n0, 6\n5, 2\n6, 4\nx, 8\n", "line 6"),
        ("1, 1\n4,x 7\n2, 1\n0, 6\n", "line 2"),
        ("5 5\n10000\n10000\n10000\n10000\n00 00\n", "`10000` looks like a row"),
        ("4 5\n00 00\n10000\n10000\n10000\n", "`10000` looks like a row"),
        ("2 5\n00,11\n10011\n", "line 2"),
        ("4 10\n0000000,11\n1000111110\n1011110000\n1110001011\n", "line 2"),
        ("7\n1,6\n1,11\n3,6O\n6,0\n7,2\n8,3\n8,9\n", "line 4"),
        (". # . . .\n# # . . .\n. . . . #\n? # . # .\n", "line 4"),
        ("11000\n11000\n11111\n0111\n", "line "),
        ("PK\x03\x04", "zip"),
    ] {
        life("", text).refusing(&[cause]);
    }
    life("", b"\x1f\x8b\x08\x00").refusing(&["gzip", "zcat"]);
    life("no-such-file", "").refusing(&["cannot open no-such-file"]);
}

#[test]
fn another_encoding_does_no_harm_among_words_and_is_named_among_cells() {
    for words in [&b"G\xE9n\xE9ration"[..], b"# grille \xE0 trois", b"// \xCF\xF0\xE8"] {
        assert_eq!(board("", [words, b"\n.*.\n**.\n"].concat()).text(), "010/110");
    }
    assert_eq!(board("--size 1x3", b"#O \xCF\xF0\xE8\nx=3,y=1\n3o!").text(), "111");
    for setting in ["rule B36/S23", "wrap: true", "edges mirror"] {
        let plain = format!("{setting}\n010\n110\n");
        let mut saved = plain.clone().into_bytes();
        saved[setting.find(' ').unwrap()] = 0xA0;
        assert_eq!(start("", saved).text(), start("", plain).text());
    }
    let unmarked: Vec<u8> = "010\n110\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for cells in [
        &b"\x85\n.*.\n.*.\n"[..],
        b"#\xB7\xB7\n###\n###\n",
        b"\xD7\xD7\n..\n..\n",
        b"\xB7*\xB7\n\xB7*\xB7\n",
        b"0\xA01\n1\xA01\n",
        b"size\xA05 5\n1 2\n3 4\n",
        b"5\xD75\n010\n110\n",
        b"size\xA05 5\n010\n110\n",
        &unmarked,
    ] {
        life("", cells).refusing(&["line 1: the symbols here are not UTF-8"]);
    }
}

#[test]
fn the_limits_are_refused_by_name() {
    // Nothing but the limit on lines that are held back ends this input.
    let mut endless = command(LIFE, "").spawn().unwrap();
    let line = "#".repeat(20_000_000) + "\n";
    let taken = (0..9)
        .take_while(|_| endless.stdin.as_mut().unwrap().write_all(line.as_bytes()).is_ok())
        .count();
    assert!(taken < 3 && endless.wait().unwrap().code() == Some(2));
    life("", "999999x999999\n").refusing(&["line 1", "32768"]);
    life("", "rows: 99999\ncols: 5\n1 2\n").refusing(&["line 1", "32768"]);
    life("", "999999 999999\n010\n").refusing(&["line 1", "32768"]);
    life("", "0".repeat(40_000_000)).refusing(&["line 1", "32 MiB"]);
    life("", "0".repeat(40_000)).refusing(&["line 1", "32768"]);
    life("", ".*\n".repeat(40_000)).refusing(&["line 32769", "32768"]);
    let long_value = "0".repeat(1 << 20) + ",\n";
    life("", format!("[[\n{}", long_value.repeat(40))).refusing(&["a row of the array", "32 MiB"]);
    life("", "[".repeat(1_000_000)).refusing(&["line 1", "limit of 8"]);
}

#[test]
fn a_game_can_be_continued_from_any_of_its_outputs() {
    let start = file("life1.board");
    let expected = life("-g 10 --format board", &start).text();
    for flags in [
        "--format board",
        "--format rle",
        "--format mc",
        "--format json",
        "",
        "--border --plot",
        "--no-stats --print last",
    ] {
        let halfway = life(&format!("-g 5 {flags}"), &start).text();
        assert_eq!(life("-g 5 --format board", halfway).text(), expected, "{flags}");
    }
}
