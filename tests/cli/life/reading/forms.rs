//! Variations on each form of the files in `tests/samples/others`.

use crate::*;

const GLIDER: &str = "3x3 010/001/111";
const CELLS: &str = "[[0,1],[1,2],[2,0],[2,1],[2,2]]";
const PAIRS: &str = "0 1\n1 2\n2 0\n2 1\n2 2\n";

/// Each text gives `expected`, with a note that has the given part, or else in silence.
#[track_caller]
fn all_give(expected: &str, cases: &[(&str, &str)]) {
    for (text, note) in cases {
        let run = start("", text);
        let is_said = if note.is_empty() { run.err.is_empty() } else { run.err.contains(note) };
        assert!(is_said && run.out == expected, "{text:?} gave {run:?}");
    }
}

#[track_caller]
fn all_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let run = life("-g 0", text);
        let is_refused = run.code == Some(2) && run.out.is_empty();
        assert!(is_refused && run.err.contains(cause), "{text:?} gave {run:?}");
    }
}

#[test]
fn other_symbols() {
    all_give(
        GLIDER,
        &[
            ("□■□\n□□■\n■■■\n", ""),
            ("⬜⬛️⬜\n⬜⬜⬛️\n⬛️⬛️⬛️\n", ""),
            ("○ ● ○\n○ ○ ●\n● ● ●\n", ""),
            ("-1-\n--1\n111\n", ""),
            ("3,3\n0*0\n00*\n***\n", ""),
            ("-+-\n--+\n+++\n", ""),
            (" 1 \n  1\n111\n", ""),
            ("3 3\n 1\n  1\n111\n", ""),
            (";1;\n;;1\n1;1;1\n", ""),
            ("\t1\t\n\t\t1\n1\t1\t1\n", ""),
            (",1.0,\n,,1.0\n1.0,1.0,1.0\n", ""),
            ("[[\" \",\"\\u2588\",\"\\u0000\"],[\" \",\" \",\"\\u2588\"],[\"█\",\"█\",\"█\"]]", ""),
        ],
    );
    all_give(
        "3x3 000/111/000",
        &[
            ("000\nXXX\n000\n", ""),
            ("! spaced\n. . .\nO O O\n. . .\n", ""),
            ("...\n111\n...\n", ""),
            (",,\n1,1,1\n,,\n", ""),
            ("O O O\nX X X\nO O O\n", "`X` is read as the creature"),
            ("&&&\n###\n&&&\n", "`#` is read as the creature"),
            ("___\n000\n___\n", "`0` is read as the creature"),
        ],
    );
    all_refused(&[("0*0\n010\n", "line 2"), ("1-1\n2 3\n", "line 2")]);
}

#[test]
fn comments_borders_and_numbers_around_the_rows() {
    all_give(
        GLIDER,
        &[
            ("#\n# a glider\n#\n.#.\n..#\n###\n", ""),
            ("#########\n# a glider\n#########\n.#.\n..#\n###\n", ""),
            ("A glider\n--------\n.*.\n..*\n***\n", ""),
            (".*.\n# -------\n..*\n***\n#--------\n", ""),
            ("# -------\nn\n010\n001\n111\n", ""),
            ("3 3\n#-------\n-X-\n--X\nXXX\n#-------\n", ""),
            ("size 3\n# -------\n010\n001\n111\n", ""),
            ("+---+\n| * |\n|  *|\n|***|\n+---+\n", ""),
            ("┌───┐\n│ █ │\n│  █│\n│███│\n└───┘\n", ""),
            ("| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |\n", ""),
            ("0: .*.\n1: ..*\n2: ***\n", ""),
            ("   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n", ""),
            ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n", ""),
            ("P1\n3 3\n0 1 0 0\n0 1 1 1\n1\n", ""),
            ("1 0 1 0\n2 0 0 1\n3 1 1 1\n", ""),
            ("#--\n.*.\n..*\n***\n", ""),
            ("3\n3\n.x\n..x\nxxx\n", ""),
            ("rows 3\ncols 3\n0 1\n0 0 1\n1 1 1\n", ""),
        ],
    );
    assert_eq!(start("", "P1\n3 2\n0 1 0 1 1 0\n").text(), "2x3 010/110");
    all_refused(&[
        ("0 0 0\n1 1 1\n2 0 0\n", "line 3: found `2`"),
        ("0|.*.|\n2|***|\n", "row 2 follows row 0"),
        ("Notes\n-----\nSome prose.\n***\nMore prose.\n", "no board"),
        ("Notes\n-----\n", "no board"),
        ("1001\n1002\n1003\n1004\n1005\n1006\n1007\n", "line "),
        ("0,1,2\n0,1,0\n0,0,1\n1,1,1\n", "line 1: found `2`"),
        ("#.#.#..\n010\n001\n111\n", "line 1"),
        ("<?xml version=\"1.0\"?>\n<row>0 1 0</row>\n", "XML"),
    ]);
}

#[test]
fn numbers_above_rows() {
    all_give(
        GLIDER,
        &[
            ("3 3 50\n010\n001\n111\n", "-g 50"),
            ("50\n3 3\n.*.\n..*\n***\n", "-g 50"),
            ("3\n3\n50\n0 1 0\n0 0 1\n1 1 1\n", "-g 50"),
        ],
    );
    all_refused(&[
        ("14\n010\n001\n111\n", "line 1 may be a count of rounds"),
        ("3\n20\n010\n001\n111\n", "line 2 may be a count of rounds"),
    ]);
}

#[test]
fn numbers_above_coordinates() {
    for (head, size, note) in [
        ("30,40", "30x40", ""),
        ("20 20", "20x20", ""),
        ("30\n40", "30x40", ""),
        ("30\n30", "30x30", ""),
        ("15 12\n5", "15x12", ""),
        ("30 40 5", "30x40", ""),
        ("1\n\n50\n30 40\n5", "30x40", "-g 50"),
        ("rows = 30, cols = 40", "30x40", ""),
        ("Width: 40\nHeight: 30", "30x40", ""),
        ("Zeilen: 30\nSpalten: 40", "30x40", ""),
        ("Board size: 30 x 40", "30x40", ""),
        ("# width, height\n40 30", "30x40", ""),
        ("Glider 1\n#P 0 0", "20x20", ""),
    ] {
        all_give(&format!("{size} {CELLS}"), &[(&format!("{head}\n{PAIRS}"), note)]);
    }
    let ended = "30\n30\n2 3\n3 4\n4 4\n0 0\n";
    assert_eq!(start("--origin 1", ended).text(), "30x30 [[1,2],[2,3],[3,3]]");
    all_refused(&[
        ("30 30\n1 1\n30 30\n", "--origin 1"),
        ("3 4\n-2 5\n", "--from life106"),
        ("3 4\n5 9223372036854775807\n", "line 2"),
    ]);
}

#[test]
fn settings_are_obeyed() {
    let rows = "[[0,1,0],[0,0,1],[1,1,1]]";
    all_give(
        "3x3 B36/S23 torus 010/001/111",
        &[
            (&format!("{{\"grid\": {rows}, \"toroidal\": true, \"rule\": \"23/36\"}}"), ""),
            ("rule = B36/S23\nwrap: yes\n010\n001\n111\n", ""),
            ("#R 23/36\n3 3\nwrap\n010\n001\n111\n", ""),
            ("b36s23\n010\n001\n111\nedges wrap\n", ""),
            (
                "{\"cells\": [[0,1],[1,2],[2,0],[2,1],[2,2]], \"rule\": \"B36/S23:T3,3\", \"size\": [3, 3]}",
                "",
            ),
        ],
    );
    all_give(
        GLIDER,
        &[
            ("{\"width\": 3, \"height\": 3, \"cells\": [0,1,0,0,0,1,1,1,1]}", ""),
            (
                "{\"rows\": 3, \"cols\": 3, \"live\": [{\"x\":1,\"y\":0},{\"x\":2,\"y\":1},{\"x\":0,\"y\":2},\
          {\"x\":1,\"y\":2},{\"x\":2,\"y\":2},{\"x\":0,\"y\":0,\"alive\":false}]}",
                "",
            ),
            ("{\"row0\": [0,1,0], \"row1\": [0,0,1], \"row2\": [1,1,1]}", ""),
            ("# rule B3/S23\n010\n001\n111\n", ""),
            (&format!("{{\"birth\": [3], \"offset\": [0, 0], \"grid\": {rows}}}"), ""),
            (&format!("{{\"grid\": {rows}, \"generations\": 7}}"), "-g 7"),
            (&format!("{{\"grid\": {rows}, \"delay\": 7}}"), "`delay: 7` is skipped"),
        ],
    );
    all_give(
        &format!("plane {CELLS}"),
        &[
            ("#C also in B36/S23\nx = 3, y = 3\nbo$2bo$3o!", "--rule gives another"),
            ("#C also in B36/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", ""),
        ],
    );
}

#[test]
fn what_follows_a_board() {
    let colony = "3\n3\n-X-\n--X\nXXX\n";
    all_give(
        GLIDER,
        &[
            (
                &format!("{colony}Add a few cells and it dies.\n1970\nRun it\n"),
                "text below the board",
            ),
            (&format!("{colony}\nThen:\n---\nX-X\n-XX\n"), "text below the board"),
            ("b = [[0,1,0],[0,0,1],[1,1,1]]\nprint(b)\n", "text below the board"),
            ("```\n3 3\n010\n001\n111\n```\n", ""),
        ],
    );
    // Prose ends at a command, however much of it there is.
    let prose = "This line is one of many that fill the pipe.\n".repeat(10_000);
    assert!(
        life("", format!("{colony}{prose}run 2\nn\n"))
            .noting("is skipped")
            .contains("After 2 rounds")
    );
    all_refused(&[
        ("010\n001\n111\n3\n000\n101\n011\n", "line 4"),
        ("3 4\n3 5\n2\n5 5\n5 6\n", "line 3"),
        ("2 3\n010\n\n001\n\n011\n", "the header says 2x3"),
        (&format!("{colony}\n{colony}"), "after the end of the board"),
        ("3 3\n010\n001\n111\n3 3\n000\n101\n011\n", "line 5"),
        ("[[[0,1,0],[0,0,1]],[[1,1,1],[0,0,0]]]", "second board"),
        ("a = [[0,1,0],[0,0,1]]\nb = [[1,1,1],[0,0,0]]", "second board"),
        ("010\n001\n111\nThis colony walks.\n", "a comment begins with #"),
    ]);
}

#[test]
fn patterns_as_they_are_passed_on() {
    all_give(
        &format!("plane B36/S23 {CELLS}"),
        &[
            ("Code: Select allx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n", ""),
            ("try `x = 3, y = 3, rule = B36/S23 bo$2b o$3o!` some time\n", ""),
            ("x = 3, y = 3\nrule = B36/S23\nbo$2bo$3o!\n", ""),
            ("x=3,y=3,rule=B36/S23Super\n.pA$2.G$ACE!\n", ""),
            ("x = 3, y = 3, fps = 5, rule = B36/S23\nbo$2bo$3o!\n", "`fps: 5`"),
            ("!Rule: B36/S23\n.O\n..O\nOOO\n", ""),
            ("#R 23/36\nx = 3, y = 3\nbo$2bo$3o!", ""),
            ("#Life 1.05\n#RB36/S23\n.*\n..*\n***\n", ""),
            ("#MCell 4.00\n#GAME Life\n#RULE 23/36\n#SPEED 5\n#L .A$..B$\n#L 3A\n", ""),
        ],
    );
    all_give(
        &format!("plane {CELLS}"),
        &[
            ("x = 3, y = 3\nBO$2BO$3O!\n", ""),
            ("#Life 1.03\n1 0\n2 1\n0 2\n1 2\n2 2\n", ""),
            ("x = 3, y = 3\nBo$2bo$3o!\n", "`B`"),
            ("x = 3, y = 3\nbo$2bo$3o! x = 2, y = 1 2o!\n", "second pattern"),
        ],
    );
    let entry = ":glider: (c/4 diagonally, p4) The smallest\n   spaceship.\n\t.O.\n\t..O\n\tOOO\n   It was found in 1969.\n";
    assert_eq!(
        start("--from cells", entry).noting("the text below the pattern"),
        format!("plane {CELLS}")
    );
    all_give(
        "plane [[0,1],[1,0]]",
        &[("[M2]\n#R LifeHistory\n1 0 0 2 3\n1 1 4 0 0\n2 0 1 0 2\n", "")],
    );
    all_give(
        "plane B36/S23 [[0,0],[0,1],[1,0],[1,1]]",
        &[("xs4_33/b36s23\n", ""), ("https://catagolue.hatsya.com/object/xs4_33/b36s23\n", "")],
    );
    all_give(
        "4x6 torus 000000/000000/001110/000000",
        &[
            ("#MCell 4.20\n#GAME Life\n#BOARD 6x4\n#WRAP 1\n#L 3A\n", ""),
            ("#MCell 4.20\n#BOARD 6x4\n#WRAP 1\n#DIV #SYSTEM,act=1\n#L 3A\n", "line 4"),
        ],
    );
    all_refused(&[
        ("#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L AB\n", "game `Generations`"),
        ("#MCell 4.20\n#GAME Rules table\n#L A\n", "game `Rules table`"),
        ("x = 2, y = 1\n.O$A!", "state 15 (`O`)"),
        ("x = 2, y = 1\noC!", "state 3 (`C`)"),
        ("x = 1, y = 1, rule = LifeHistory\nG!", "state 7 (`G`)"),
        ("x = 1, y = 1, rule = LifeSuper\nF!", "wall"),
        ("[M2]\n#R LifeSuper\n1 0 6 0 1\n", "wall"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac\n", "does not hold its cells"),
        ("xs5_33\n", "says 5 creatures but holds 4"),
        ("xp2_7y\n", "`y`"),
        ("x = 1, y = 1\nx = 2, y = 1\n2o!", "line 2: a second pattern"),
        ("x = 3, y = 3\nbo$2bo$3o\nx = 2, y = 1\n2o!\n", "line 3: a second pattern"),
        ("#Life 1.06\n1 0\n2 1\n#Life 1.06\n0 2\n1 2\n2 2\n", "line 4: a second pattern"),
        ("!Name: a\n.O\n!Name: b\n..O\nOOO\n", "line 3: a second pattern"),
        ("[M2]\n*$\n[M2]\n**$\n", "line 3: a second pattern"),
        ("#Life 1.06\n#P 5 5\n1 0\n", "moves the cells"),
        ("x = 3, y = 3\nbo$2bo$o", "cut off"),
        ("bo$2bo$3o\n", "cut off"),
        ("x=3,y=3\nbo$2bo$3o\ny\ny\n", "no `!`"),
    ]);
}

#[test]
fn a_rule_may_have_one_half_or_one_letter() {
    for (text, rule) in [
        ("S23", "B/S23"),
        ("B234", "B234/S"),
        ("B36/23", "B36/S23"),
        ("23/B36", "B36/S23"),
        ("S23/36", "B36/S23"),
        ("36/S23", "B36/S23"),
        ("HighLifeHistory", "B36/S23"),
    ] {
        assert_eq!(life(&format!("--format json --rule {text}"), BLINKER).json()[0]["rule"], rule);
    }
    assert_eq!(start("--rule LifeHistory", ".A$2BC$3A!").text(), format!("plane {CELLS}"));
}

#[test]
fn bounds_of_zero_lift_those_of_any_file() {
    for text in [
        "x = 3, y = 3, rule = B3/S23:T5,5\nbo$2bo$3o!",
        "x = 300, y = 300, rule = B3/S23:P300,300\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:K10*,8\nbo$2bo$3o!",
        "#MCell 4.20\n#BOARD 5x5\n#L .A$..A$3A",
        "010\n001\n111\n",
    ] {
        assert_eq!(start("--rule B3/S23:P0,0", text).text(), format!("plane {CELLS}"), "{text:?}");
        assert!(
            life("--rule B3/S23:P0,0 -g 400 --format rle", text).text().contains("Pos=100,100")
        );
    }
}

#[test]
fn a_pattern_past_what_golly_counts_gets_a_warning() {
    let at = |col: i64| format!("#CXRLE Pos={col},0\nx = 2, y = 2\n2o$2o!");
    for (near, far) in [((1 << 31) - 2, (1 << 31) - 1), (-(1 << 31), -(1 << 31) - 1)] {
        life("-g 0 --format rle", at(near)).text();
        life("-g 0 --format rle", at(far)).noting("Golly will misread rle; --format mc");
        life("-g 0 --format life106", at(far)).noting("--format mc");
        life("-g 0 --format mc", at(far)).text();
    }
}

#[test]
fn our_json_reads_back_past_the_limit_of_a_line() {
    let soup = "--random --seed 1 --size 1800 --density 0.99 -g 0";
    let record = life(&format!("{soup} --format json"), "").text();
    assert!(record.lines().any(|line| line.len() > 32 << 20));
    assert!(
        life("-g 0 --format rle", record).text()
            == life(&format!("{soup} --format rle"), "").text()
    );
    let endless = format!("{{\"event\":\"end\"}}\n{{\"rule\":\"{}", "[1,2],".repeat(6_000_000));
    life("", endless).refusing(&["line 2", "32 MiB"]);
}

#[test]
fn a_long_text_is_refused_at_its_first_line() {
    let roster: String =
        (0..20_000).map(|at| format!("{},Ann,Lee,{}\n", 1000 + at, at % 100)).collect();
    life("", roster).refusing(&["line 1:", "no board"]);
    let long_preface = "Some words about the game.\n".repeat(500) + BLINKER;
    assert_eq!(start("", long_preface).text(), "3x3 000/111/000");
}

#[test]
fn words_around_a_pattern_do_not_hide_it() {
    let rle = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    for above in [
        "[1] Gardner, 1970",
        "[[\nTHEME 6\n]]",
        "[[ COLOR ALIVE 255 0 0\nZOOM 4 ]]",
        "100",
        "Help",
        "ann\n12:01",
    ] {
        assert_eq!(
            start("", format!("{above}\n{rle}")).out,
            format!("plane B36/S23 {CELLS}"),
            "{above}"
        );
    }
    all_give(
        &format!("plane B36/S23 {CELLS}"),
        &[
            ("rule = B36/S23, x = 3, y = 3\nbo$2bo$3o!", ""),
            ("#N Glider #C A ship x = 3, y = 3, rule = B36/S23 bo$2bo$3o!", ""),
            ("<pre>x = 3, y = 3, rule = B36/S23<br>bo$2bo$3o!</pre>", ""),
            ("#Life 1.05\n#R 23/36 HighLife\n.*\n..*\n***\n", ""),
        ],
    );
}

#[test]
fn what_word_processors_and_data_tools_leave() {
    all_give(GLIDER, &[("–X–\n––X\nXXX\n", ""), ("~*~\n~~*\n***\n", "")]);
    all_give(
        "3x3 110/110/000",
        &[
            ("**.\n**.\n…\n", ""),
            ("{\"width\": 3, \"height\": 3, \"cells\": [[0,0],[0,1],[1,0],[1,1]]}", ""),
            ("{\"cells\": [[0,0],[0,1],[1,0],[1,1]], \"size\": 3}", ""),
        ],
    );
    all_refused(&[
        ("See the list.\n[1] Gardner, 1970\n", "no board"),
        ("Notes\n*\n", "no board"),
        ("0\n1\n2\n3\n", "line 3: found `2`"),
        (".....\n..$..\n..$..\n", "`$`"),
        ("NA,1,NA\nNA,NA,1\n1,1,1\n", "`NA`"),
        ("X = [0 1 0; 0 0 1; 1 1 1]';", "transposed"),
    ]);
}

#[test]
fn the_widest_and_the_tallest_board_read_back_from_every_format() {
    for size in ["2x32768", "32768x2"] {
        let soup = format!("--random --seed 1 --size {size} -g 0");
        let expected = life(&format!("{soup} --format rle"), "").text();
        for flags in ["", "--border", "--format json", "--format board", "--format mc"] {
            let written = life(&format!("{soup} {flags}"), "").text();
            assert!(life("-g 0 --format rle", written).text() == expected, "{size} {flags}");
        }
    }
}
