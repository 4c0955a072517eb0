//! `--require`.

use super::*;

const FADING: &str = "examples/bonus6-notices.board";

/// What one round of a game did.
struct Round {
    number: usize,
    births: usize,
    deaths: usize,
    population: usize,
}

/// The right frames of a board, each with the text that `below` gives for its round.
fn printout(board: &str, alive: &str, below: impl Fn(&Round) -> String) -> String {
    let ours = life(&format!("{board} -g 8 --no-stats"), "").text();
    let mut before = String::new();
    let mut text = String::from("The game ends when all creatures have died.\n");
    for (number, lines) in ours.split("Game of Life: round").skip(1).enumerate() {
        let rows =
            lines.lines().filter(|line| !line.is_empty() && !line.contains(char::is_alphanumeric));
        let frame: String = rows.map(|row| row.replace(' ', ".") + "\n").collect();
        let changes = |from: char, to: char| {
            before.chars().zip(frame.chars()).filter(|&pair| pair == (from, to)).count()
        };
        let (births, deaths) = (changes('.', '*'), changes('*', '.'));
        text += &format!("Generation {number}\n{}", frame.replace('*', alive));
        if number > 0 {
            let population = frame.matches('*').count();
            text += &(below(&Round { number, births, deaths, population }) + "\n");
        }
        before = frame;
    }
    text
}

/// The requirements that are not met.
#[track_caller]
fn unmet(board: &str, required: &str, printed: &str) -> Vec<String> {
    let (code, verdict) = check(&format!("--board {board} --require {required}"), printed);
    let unmet: Vec<String> = serde_json::from_value(verdict["unmet"].clone()).unwrap_or_default();
    let expected = if unmet.is_empty() { (0, "right") } else { (1, "wrong") };
    assert_eq!((code, verdict["verdict"].as_str().unwrap()), expected, "{verdict}");
    unmet
}

#[test]
fn our_own_output_meets_every_requirement() {
    for board in ["life1.board", "examples/mistakes.board", FADING] {
        let printed = life(board, "").text();
        assert!(unmet(board, "start,asterisks,statistics,stops,notices", &printed).is_empty());
    }
    let bare = life(&format!("{FADING} --no-stats"), "").text();
    assert!(unmet(FADING, "statistics", &bare) == ["statistics"]);
    let json = life(&format!("{FADING} --format json"), "").text();
    life("check --require statistics", json).refusing(&["JSON"]);
}

#[test]
fn births_and_deaths_must_be_right_in_every_round() {
    type Caption = fn(&Round) -> String;
    let captions: [(Caption, bool); 7] = [
        (|it| format!("Births: {}, deaths: {}", it.births, it.deaths), true),
        (|it| format!("{} creatures died\n{} were born", it.deaths, it.births), true),
        (|it| format!("{} Zellen, +{} -{}", it.population, it.births, it.deaths), true),
        (|it| format!("Births: {}, deaths: {}", it.deaths, it.births), false),
        (|it| format!("Births: 999, deaths: {}", it.deaths), false),
        (|it| format!("Births: {}, deaths: {}", it.births, it.deaths + it.number / 7), false),
        (|it| format!("Population {}", it.population), false),
    ];
    let board = "examples/mistakes.board";
    for (caption, is_right) in captions {
        let printed = printout(board, "*", caption);
        assert_eq!(unmet(board, "statistics", &printed).is_empty(), is_right, "{printed}");
    }
    // Nothing is ever born on this board.
    let without_births: [(Caption, bool); 5] = [
        (|it| format!("Births: 0, deaths: {}", it.deaths), true),
        (|it| format!("No births and {} deaths", it.deaths), true),
        (|it| format!("{} died", it.deaths), true),
        (|it| format!("Births: 999, deaths: {}", it.deaths), false),
        (|it| format!("999 born {} died", it.deaths), false),
    ];
    for (caption, is_right) in without_births {
        let printed = printout(FADING, "*", caption);
        assert_eq!(unmet(FADING, "statistics", &printed).is_empty(), is_right, "{printed}");
    }
    let totals = std::cell::Cell::new((0, 0));
    let printed = printout(board, "*", |it| {
        totals.set((totals.get().0 + it.births, totals.get().1 + it.deaths));
        format!("Born so far: {}. Died so far: {}.", totals.get().0, totals.get().1)
    });
    assert!(unmet(board, "statistics", &printed).is_empty());
}

#[test]
fn a_notice_must_come_when_it_is_due_and_only_then() {
    let saying = |words: &'static str, rounds: std::ops::RangeInclusive<usize>| {
        printout(FADING, "*", move |it| {
            let usual =
                format!("Population {}, died {}. Extinct: no. All dead?", it.population, it.deaths);
            if rounds.contains(&it.number) { format!("{usual}\n{words}") } else { usual }
        })
    };
    for words in ["All creatures have died.", "EXTINCTION!", "No cells left", "The colony died out"]
    {
        assert_eq!(unmet(FADING, "notices", &saying(words, 6..=6)), ["decline"], "{words}");
        assert_eq!(unmet(FADING, "extinction", &saying(words, 3..=6)), ["extinction"], "{words}");
    }
    for words in ["The population is declining", "Warning: it has fallen 3 times"] {
        assert_eq!(unmet(FADING, "notices", &saying(words, 3..=5)), ["extinction"], "{words}");
        let always = printout("life1.board", "*", |_| words.into());
        assert_eq!(unmet("life1.board", "decline", &always), ["decline"], "{words}");
    }
    let foreign = saying("Alle ausgestorben", 6..=6);
    life(&format!("check --board {FADING} --require extinction"), &foreign)
        .refusing(&["alle ausgestorben", "--require extinction=WORDS"]);
    assert!(unmet(FADING, "extinction=Ausgestorben", &foreign).is_empty());
    let (_, verdict) =
        check("--require extinction", &printout("life1.board", "*", |_| String::new()));
    assert_noted(&verdict, "does not test `extinction`");
}

#[test]
fn the_start_the_glyphs_and_the_end_are_held_to_the_assignment() {
    let board = "life1.board";
    let with = |alive: &str| printout(board, alive, |_| String::new());
    assert_eq!(unmet(board, "asterisks,start,stops", &with("X")), ["asterisks"]);
    let whole = with("*");
    let from_round_1 = &whole[whole.find("Generation 1").unwrap()..];
    assert_eq!(unmet(board, "asterisks,start,stops", from_round_1), ["start"]);
    assert_eq!(unmet(board, "stops", &whole[..whole.len() - 100]), ["stops"]);
    for (rounds, is_met) in [(7, false), (8, true), (9, false)] {
        assert_eq!(unmet(board, &format!("stops -g {rounds}"), &whole).is_empty(), is_met);
    }
    let words = life(&format!("check --board {board} --require asterisks"), with("X"));
    assert!(words.out.contains("asterisks: The creatures are not asterisks."), "{words:?}");
}
