//! Each program's dialogue is found, and a program may make its own board.

use super::*;

/// Grades Python programs in one run. Each has a name, its code, its row and a part of its detail.
#[track_caller]
fn assert_marks(name: &str, flags: &str, programs: &[(&str, &str, &str, &str)]) {
    if !has(&["python3"], "dialogues") {
        return;
    }
    let class = Class::new(name);
    for (name, code, ..) in programs {
        class.add(&format!("{name}.py"), python_program(code));
    }
    let table = class.grade(&format!("--threads 3 {flags}")).out;
    let mut expected: Vec<String> =
        programs.iter().map(|(name, _, row, _)| format!("{name}.py,{row}")).collect();
    expected.sort();
    assert_eq!(rows(&table), expected, "{table}");
    for (name, _, _, detail) in programs {
        assert_detail(&table, &format!("{name}.py"), detail);
    }
}

const FULL: &str = "right,10,,100";
const ASKS: &str = "game(scattered() if input('Random board (y/n)? ') == 'y' else typed())";
const GOES_ON: &str = "
board, number = typed(), 0
show(board, 0)
while input('Again? ') == ANSWER:
    board, number = play(board), number + 1
    show(board, number)";

/// It reads pairs up to `-1 -1`, and puts each at `place`.
fn pairs(size: &str, place: &str) -> String {
    format!(
        "board = empty({size})
for a, b in iter(lambda: tuple(map(int, input('Row and column: ').split())), (-1, -1)):
    board{place} = 1
game(board)"
    )
}

#[test]
fn a_mixed_class_is_right_in_one_run() {
    let stars = "game([[int(it == '*') for it in line[:-1]] for line in sys.stdin])";
    // It shows a spaced board as it was given, but takes each blank for a cell of -16.
    let characters = "game([[ord(it) - 48 for it in input()] for _ in range(20)])".to_string();
    let characters = format!(
        "def show(board, number):\n    print(number, *(''.join(' X'[it == 1] for it in row) for row in board), sep='\\n')\n{characters}"
    );
    let both_ways = "if input('Random? ') == 'y': game(scattered())\nelse: rows, cols = map(int, input().split()); game(typed(rows))";
    let from_file =
        |name: &str, rounds: &str| format!("sys.stdin = open({name})\ngame(typed(), {rounds})");
    assert_marks(
        "dialogues",
        "",
        &[
            ("plain", "game(typed())", FULL, ""),
            ("asks", ASKS, FULL, "dialogue: input n / {board}"),
            (
                "size",
                "rows = int(input())\ninput()\ngame(typed(rows))",
                FULL,
                "{rows} / {cols} / {board}",
            ),
            ("before", "rounds = int(input())\ngame(typed(), rounds)", FULL, "{rounds} / {board}"),
            ("after", "game(typed(), int(input()))", FULL, "{board} / {rounds}"),
            ("goes-on", &format!("ANSWER = 'y'{GOES_ON}"), FULL, "y for each round / n"),
            ("own-word", &GOES_ON.replace("ANSWER", "'ja'"), FULL, "ja for each round"),
            ("stars", stars, FULL, "packed alive='*'"),
            ("argument", &from_file("sys.argv[1]", "int(sys.argv[2])"), FULL, "{board} {rounds}"),
            ("fixed-name", &from_file("'life1.board'", "10"), FULL, ""),
            ("own-name", &from_file("'start.txt'", "10"), FULL, "--board-file \"start.txt\""),
            ("asked-name", &from_file("input('File? ')", "10"), FULL, "input board.txt"),
            ("characters", &characters, FULL, "--board-as \"packed\""),
            ("both-ways", both_ways, FULL, "input n / {rows} {cols} / {board}"),
            ("small", "game([row[:12] for row in typed(9)])", FULL, "--size 9x12"),
        ],
    );
}

#[test]
fn pairs_may_count_from_1_and_have_the_column_first() {
    assert_marks(
        "pairs",
        "",
        &[
            ("from-0", &pairs("", "[a][b]"), FULL, "pair='{row} {col}' below='-1 -1'\""),
            ("from-1", &pairs("", "[a - 1][b - 1]"), FULL, "below='-1 -1' from-1"),
            ("turned", &pairs("", "[b][a]"), FULL, "pair='{col} {row}'"),
            ("wide", &pairs("20, 60", "[a - 1][b - 1]"), FULL, "--size 20x60"),
        ],
    );
    let turned = ("turned", &*pairs("", "[b][a]"), "wrong,0,transposed,0", "");
    assert_marks("fixed-pairs", "--board-as \"pairs below='-1 -1'\"", &[turned]);
}

#[test]
fn a_faulty_program_stays_faulty_in_any_dialogue() {
    let no_start = "input()\nboard = typed()\nfor n in range(1, 11):\n    board = play(board)\n    show(board, n)";
    // From the second round on, it updates the board that it reads.
    let late = GOES_ON.replace("ANSWER", "'y'") + "\n    IN_PLACE = True";
    let stuck = GOES_ON.replace("ANSWER", "'y'").replace("play(board)", "board");
    assert_marks(
        "faulty-dialogues",
        "",
        &[
            ("asks", &format!("IN_PLACE = True\n{ASKS}"), "wrong,1,in-place,0", "n / {board}"),
            ("edges", &format!("WRAPS = True\n{ASKS}"), "wrong,1,wraps,66.67", "n / {board}"),
            (
                "no-start",
                &format!("IN_PLACE = True\n{no_start}"),
                "wrong,1,in-place,0",
                "n / {board}",
            ),
            ("late", &late, "wrong,2,in-place,0", "y for each round"),
            ("stuck", &stuck, "wrong,1,never-advances,0", "y for each round"),
            (
                "pairs",
                &format!("IN_PLACE = True\n{}", pairs("", "[a][b]")),
                "wrong,1,in-place,0",
                "pair=",
            ),
            ("no-round", "show(typed(), 0)", "incomplete,0,,0", ""),
        ],
    );
}

#[test]
fn a_loss_that_the_dialogue_may_have_caused_gets_no_score() {
    let editor = "
board = typed()
while True:
    show(board, 0)
    input('Command? ')
    board[1][1] ^= 1";
    // A creature beside the middle comes from nowhere.
    let hidden = "right = play\ndef play(board):\n    after = right(board)\n    after[10][3] = 1\n    return after\n".to_string() + &pairs("", "[a][b]");
    let blinker = "board = empty(5, 5)\nboard[2][1:4] = [1, 1, 1]\ngame(board)";
    assert_marks(
        "unknown-dialogues",
        "",
        &[
            (
                "password",
                "assert input() == 'open' + 'sesame'\ngame(typed())",
                "crash,,,",
                "say how with --input",
            ),
            (
                "word",
                &format!("ANSWER = 'encore'{GOES_ON}"),
                "incomplete,0,,",
                "may wait for an answer",
            ),
            ("hidden", &hidden, "wrong,2,,", "may have another size"),
            ("echo", "for line in sys.stdin: print(line[:-1], end='\\r\\n')", "incomplete,0,,", ""),
            ("editor", editor, "crash,0,,", "may wait for an answer"),
            ("blinker", blinker, "unreadable,,,", "no usual dialogue"),
        ],
    );
}

#[test]
fn the_teachers_flags_fix_the_dialogue() {
    let programs =
        [("asks", ASKS, "crash,,,0", "in another way"), ("plain", "game(typed())", FULL, "")];
    assert_marks("fixed-dialogue", "--board-as spaced", &programs);
}

#[test]
fn a_board_of_its_own_is_judged_on_its_frames_if_it_varies() {
    let own = "game(scattered(15, 25))";
    let programs = [
        ("right", own, FULL, "makes its own board"),
        (
            "by-the-clock",
            &format!("import time\nrandom.seed(int(time.time()))\n{own}"),
            FULL,
            "own board",
        ),
        ("in-place", &format!("IN_PLACE = True\n{own}"), "wrong,1,in-place,0", "own board"),
        ("wraps", &format!("WRAPS = True\n{own}"), "wrong,1,wraps,66.67", "own board"),
        ("same", &format!("random.seed(1)\n{own}"), "unreadable,,,", "may be stored"),
    ];
    assert_marks("own-boards", "", &programs);
    assert_marks("own-boards-fixed", "--board-as packed", &programs);
    let tiny =
        "board = empty()\nrow = random.randrange(7, 13)\nboard[row][7:12] = [1] * 5\ngame(board)";
    assert_marks(
        "own-dialogues",
        "",
        &[
            (
                "sized",
                "game(scattered(int(input()), int(input())), int(input()))",
                FULL,
                "{rows} / {cols} / {rounds}",
            ),
            ("seeded", "random.seed(int(input('Seed? ')))\ngame(scattered())", FULL, "own board"),
            ("inside", tiny, "unreadable,,,", ""),
        ],
    );
    let both = [("asks", ASKS, FULL, "input y"), ("plain", "game(typed())", "crash,,,", "")];
    assert_marks("own-required", "--own-board", &both);
}

#[test]
fn one_junk_frame_costs_one_frame() {
    let junk = "board = typed()\nshow(scattered(), 0)\nfor n in range(1, 11):\n    board = play(board)\n    show(board, n)";
    assert_marks("junk", "", &[("junk", junk, "wrong,0,,90.91", "")]);
}
