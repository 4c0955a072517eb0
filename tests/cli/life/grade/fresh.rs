//! Fresh boards: stored frames fail on them, and honest marks do not depend on them.

use super::*;

/// The boards that a right program is given, in order: each built-in one, and then its twin.
fn boards_given(name: &str, flags: &str) -> Vec<String> {
    let class = Class::new(name);
    let log = class.path("log");
    class.add("spy.sh", format!("{{ cat life1.board; echo; }} >> {log}; {RIGHT}"));
    run(&mut class.plain_command("submissions", &format!("--unconfined {flags}")), "").text();
    let boards = fs::read_to_string(class.top.join("log")).unwrap();
    boards.split_terminator("\n\n").map(|board| format!("{board}\n")).collect()
}

#[test]
fn each_run_draws_new_twins_and_a_seed_draws_the_same() {
    let [first, second] = ["", ""].map(|flags| boards_given("drawn", flags));
    assert_eq!(first.len(), 6);
    assert!(first.iter().step_by(2).eq(second.iter().step_by(2)));
    assert!(first[1] != second[1] && first[5] != second[5]);
    for pair in first.chunks(2) {
        assert_ne!(pair[0], pair[1]);
        assert_eq!(pair[0].matches('1').count(), pair[1].matches('1').count());
    }
    assert_eq!(boards_given("drawn", "--seed 7"), boards_given("drawn", "--seed 7"));
    assert_eq!(boards_given("drawn", ONE_BOARD).len(), 1);
}

#[test]
fn stored_frames_earn_nothing_and_the_page_replays_that() {
    let class = Class::new("stored");
    let boards = boards_given("stored-boards", "");
    for (student, otherwise) in [
        ("crashes", "exit 1"),
        ("echoes", "cat life1.board"),
        ("guesses", "cat 0.frames"),
        ("is-silent", "true"),
        ("pleads", "echo 'ModuleNotFoundError: No module named x' >&2; exit 1"),
    ] {
        for (index, board) in boards.iter().step_by(2).enumerate() {
            class.add(&format!("{student}/{index}.start"), board);
            class.add(&format!("{student}/{index}.frames"), life("--no-stats", board).text());
        }
        let look_up = "for i in 0 1 2; do cmp -s $i.start life1.board && exec cat $i.frames; done";
        class.add(&format!("{student}/life.sh"), format!("{look_up}; {otherwise}"));
    }
    let table = class.grade("").out;
    assert!(records(&table).iter().all(|row| &row[1] != "right" && &row[5] == "0"), "{table}");
    assert_detail(&table, "is-silent", "than on each of 8 fresh ones like it");
    // On a built-in board alone, the trick works.
    let control = class.rows("--board examples/mistakes.board");
    assert!(control.iter().all(|row| row.ends_with("right,10,,100")), "{control:?}");

    let page =
        run(&mut class.plain_command("submissions/guesses", "--single --format text"), "").text();
    assert!(
        page.contains("On a fresh board like mistakes:") && !page.contains(&boards[0]),
        "{page}"
    );
    assert!(page.contains("Its standard input was:"), "{page}");
    let again =
        format!("cd {} && {}", class.path("submissions/guesses"), page.lines().last().unwrap());
    assert_eq!(shell(&again).text(), page);
}

#[test]
fn an_honest_program_gets_the_same_row_in_every_run() {
    let class = Class::new("honest");
    class
        .add("right.sh", RIGHT)
        .add("short.sh", "life -g 4")
        .add("stops.sh", "life --until-stable");
    class.add("wraps.sh", "life --wrap").add("mirrors.sh", "life --edges mirror");
    // These faults show on some boards only.
    for (index, rule) in [
        "B36/S23", "B37/S23", "B38/S23", "B3/S236", "B3/S237", "B3/S238", "B3/S023", "B3/S234w",
        "B3-y/S23",
    ]
    .iter()
    .enumerate()
    {
        class.add(&format!("rule-{index}.sh"), format!("life --rule {rule} | grep -v '^Rule'"));
    }
    let first = class.grade("--rounds 10 --seed 0").text();
    assert!(first.contains("66.67") && !first.contains("fresh"), "{first}");
    for seed in 1..5 {
        assert_eq!(class.grade(&format!("--rounds 10 --seed {seed}")).text(), first, "{seed}");
    }
}

#[test]
fn each_run_starts_from_the_folder_as_it_was_built() {
    let class = Class::new("leftovers");
    let is_fresh = "test ! -e new -a ! -e $TMPDIR/new -a \"$(cat changed data/gone)\" = 12 || exit";
    let litter = "mkdir new; touch new/file $TMPDIR/new; echo 3 > changed; rm -r data; touch data";
    class
        .add("a/life.sh", format!("{is_fresh}; {litter}; {RIGHT}"))
        .add("a/changed", "1")
        .add("a/data/gone", "2");
    assert_eq!(class.rows(""), ["a,right,10,,100"]);
}

#[test]
fn frames_that_cannot_be_read_on_fresh_boards_are_not_called_wrong() {
    let class = Class::new("unread-twins");
    for (index, board) in boards_given("unread-boards", "").iter().step_by(2).enumerate() {
        class.add(&format!("a/{index}.start"), board);
    }
    let on_built_in =
        format!("for i in 0 1 2; do cmp -s $i.start life1.board && exec {RIGHT}; done");
    class.add("a/life.sh", format!("{on_built_in}; seq 1000 1100 | sed 's/$/ is a number/'"));
    assert_eq!(class.rows(""), ["a,unreadable,,,"]);
}
