//! The pieces of the dialogues that are tried. Each list has the likelier first, and a `/` parts two
//! lines.

/// Standard input, for a board in any form.
#[rustfmt::skip]
pub(super) const TYPED: &[&str] = &[
    "{board}", "n/{board}", "{rounds}/{board}", "{rows}/{cols}/{board}", "{rows} {cols}/{board}",
    "{rows}/{board}", "{rows}/{cols}/n/{board}", "{rows}/{cols}/{rounds}/{board}", "{rows} {cols} {rounds}/{board}",
];

/// More of the same, for the assignment's own form.
#[rustfmt::skip]
pub(super) const TYPED_RARELY: &[&str] = &[
    "n/{rounds}/{board}", "{rounds}/n/{board}", "n/n/{board}", "1/{board}", "2/{board}", "N/{board}", "no/{board}",
    "n/{rows}/{cols}/{board}", "n/{rows} {cols}/{board}", "{rows} {cols}/n/{board}",
    "n/{rows}/{board}", "{rows}/n/{board}", "{rows}/{rounds}/{board}", "{rounds}/{rows}/{cols}/{board}",
    "{rows} {cols}/{rounds}/{board}", "{cols}/{rows}/{board}", "{cols} {rows}/{board}", "{cols}/{rows}/{rounds}/{board}",
    "{rows}/{cols}/1/{board}", "{rows}/{cols}/2/{board}", "1/{rows}/{cols}/{board}", "2/{rows}/{cols}/{board}",
    "{rows}/{cols}/n/n/{board}", "{rows} {cols}/n/n/{board}", "n/{rows}/{cols}/n/{board}", "n/n/{rows}/{cols}/{board}",
    "{rows}/{cols}/n/{rounds}/{board}", "{rows}/{cols}/{rounds}/n/{board}", "n/{rows}/{cols}/{rounds}/{board}",
    "n/n/{rounds}/{board}", "{rows}/{cols}/n/{rounds}/n/{board}", "{rows}/{cols}/n/n/{rounds}/{board}", "n/n/n/{board}",
];

/// Arguments that go with a board on standard input.
pub(super) const NUMBERS: &[&str] =
    &["{rounds}", "{rows} {cols} {rounds}", "{rows} {cols}", "{rows} {rounds}"];

/// Arguments that name the board's file.
#[rustfmt::skip]
pub(super) const FILE_ARGUMENTS: &[&str] = &[
    "{board}", "{board} {rounds}", "{rounds} {board}", "{rows} {cols} {rounds} {board}", "{rows} {cols} {board} {rounds}",
    "{board} {rows} {cols} {rounds}", "{rows} {cols} {board}", "{board} {rows} {cols}",
];

/// The answers before a program opens its file, or asks for its name.
pub(super) const BEFORE_A_FILE: &[&str] =
    &["", "n", "1", "2", "y", "0", "{rounds}", "{rows}/{cols}"];
pub(super) const NAMED_FILE: &str = "board.txt";

/// The lines above the cells in a file.
#[rustfmt::skip]
pub(super) const HEADS: &[&str] = &[
    "", "size", "above={rows} above={cols}", "above={rows}", "above='{cols} {rows}'",
    "above='{rows} {cols} {rounds}'", "above='{rounds} {rows} {cols}'",
];

/// What stands between the row and the column of a pair.
pub(super) const PAIR_GAPS: &[&str] = &[" ", "\\n", ","];
/// How a list of pairs shows its end. A `_` is that gap.
pub(super) const PAIR_ENDS: &[&str] = &[
    "above={count}",
    "below='-1_-1'",
    "below='0_0'",
    "",
    "below=done",
    "below=",
    "below=-1",
    "below=q",
];
/// Pairs that come with a command or an answer, and that word.
#[rustfmt::skip]
pub(super) const PAIRS_IN_MENUS: &[(&str, &str)] = &[
    ("pair='a {row} {col}'", "a"), ("pair='add {row} {col}'", "add"),
    ("pair='{row}\\n{col}' between=y below=n", "y"), ("pair='y\\n{row}\\n{col}' below=n", "y"),
    ("pair='{row}\\n{col}' between=1 below=0", "1"), ("pair='1\\n{row}\\n{col}' below=2", "2"),
    ("pair='1\\n{row}\\n{col}' below=3", "3"), ("pair='1\\n{row}\\n{col}' below=4", "4"),
];

/// What may follow the board, once.
#[rustfmt::skip]
pub(super) const ENDINGS: &[&str] = &[
    "", "{rounds}", "/{rounds}", "n/{rounds}", "y/{rounds}", "{rounds}/n", "{rounds}/y", "1/{rounds}", "2/{rounds}", "{rounds}/1",
];
/// The answers to go on after a round, and to stop.
pub(super) const GO_ONS: &[(&str, &str)] =
    &[("y", "n"), ("", "q"), ("n", "q"), ("1", "0"), ("c", "q"), ("yes", "no"), ("Y", "N")];
/// What may stand before those.
pub(super) const BEFORE_GOING_ON: &[&str] = &["", "n", "{rounds}"];
pub(super) const STOPS: &[&str] = &["n", "q", "0", "2", "no", "quit", "exit", "stop"];

/// Answers that may turn wrapping on or off, and arguments that may.
pub(super) const SWITCHES: &[&str] = &["y", "n", "1", "0", "2", "wrap"];
pub(super) const SWITCH_FLAGS: &[&str] = &["--wrap", "-w", "wrap", "--torus", "-t", "--no-wrap"];

/// Standard input for a program that makes its own board. One number serves for most questions.
#[rustfmt::skip]
pub(super) const OWN: &[&str] = &[
    "", "y", "{rounds}", "y/{rounds}", "{rows}/{cols}", "{rows}/{cols}/{rounds}", "{rows} {cols}/{rounds}", "y/{rows}/{cols}/{rounds}",
    "{rows}/{cols}/y/{rounds}", "{rows}/{cols}/{count}/{rounds}", "y/{count}/{rounds}", "{count}/{rounds}",
    "{rows}/{cols}/0.4/{rounds}", "0.4/{rounds}", "30/30/30/30/30", "1/{rows}/{cols}/{rounds}", "2/{rows}/{cols}/{rounds}",
    "1/{rows} {cols}/{rounds}", "{rows}/{cols}/1/{rounds}", "{rows}/{cols}/2/{rounds}", "{rows}/1/{rounds}", "/{rows}/{cols}/{rounds}", "r/{rounds}", "random/{rounds}",
    "{cols}/{rows}/{rounds}", "{rows}/{cols}/n/y/{rounds}", "y/n/{rounds}",
];
#[rustfmt::skip]
pub(super) const OWN_ARGUMENTS: &[&str] = &[
    "{rounds}", "{rows} {cols}", "{rows} {cols} {rounds}", "{rows} {rounds}", "random", "{rows} {cols} 0.4 {rounds}",
    "30 30 30 30", "{cols} {rows}", "{cols} {rows} {rounds}",
];
