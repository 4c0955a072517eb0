//! `--moves`, `--order`, and when a game ends.

use crate::*;

/// The spider's E lands where the ant stands, and the ant walks toward it.
const FACE_TO_FACE: &str = "size 5\nspider 2 1\nant 2 2 W\n";

fn game(flags: &str, input: &str) -> Vec<Value> {
    spider(&format!("--format json {flags}"), input).json()
}

#[test]
fn under_spider_first_the_spider_eats_where_the_ant_stands() {
    let catches = |order: &str| {
        let game = game(&format!("--search human --order {order}"), &format!("{FACE_TO_FACE}E\n"));
        events(&game, "eat").len()
    };
    assert_eq!((catches("spider-first"), catches("ant-first")), (1, 0));
    // An ant on its last square can still be eaten.
    assert_eq!(game("--order spider-first", "size 5\nspider 2 3\nant 2 4 E\n")[1]["par"], 1);
}

#[test]
fn a_scenario_states_its_rules_and_the_flags_win() {
    let flags = "--moves knight --order spider-first --search greedy:max";
    let stated = format!("Moves: Knight\norder = spider first\nsearch greedy:max\n{FACE_TO_FACE}");
    let expected = game(flags, FACE_TO_FACE);
    assert!(expected[0]["moves"] == "knight" && expected[0]["order"] == "spider-first");
    assert_eq!(game("", &stated), expected);
    let plain = "--moves spider --order ant-first --search astar";
    assert_eq!(game(plain, &stated), game("", FACE_TO_FACE));
}

#[test]
fn a_title_may_begin_with_a_keyword_but_a_slip_is_an_error() {
    for title in ["Order of play", "Search test 3", "Moves of the spider, case 2"] {
        assert_eq!(game("", &format!("{title}\n{FACE_TO_FACE}")), game("", FACE_TO_FACE));
    }
    for line in ["moves knigth", "order spider-frist", "search astar:avgg", "movse king"] {
        spider("", format!("{line}\n{FACE_TO_FACE}")).refusing(&["line 1"]);
    }
}

#[test]
fn a_person_plays_a_list_of_moves_by_name_or_digit() {
    let flags = "--search human --moves=-3,1;0,0;0,2";
    let game = game(flags, "size 9\nspider 8 0\nant 0 8 S\nn3e1\nhelp\n2\nE2\nquit\n");
    let moves: Vec<String> = events(&game, "move")
        .iter()
        .map(|step| format!("{} {} {}", step["move"], step["row"], step["col"]))
        .collect();
    assert_eq!(moves, [r#""N3E1" 5 1"#, r#""STAY" 5 1"#, r#""E2" 5 3"#]);
    assert_eq!(events(&game, "help").len(), 1);
    spider(flags, "size 9\nspider 8 0\nant 0 8 S\nplay\nNNE\n").failing(&["line 5", "N3E1"]);
}

#[test]
fn a_bad_list_of_moves_says_what_is_wrong() {
    for (list, part) in [
        ("queen", "spider, knight, king"),
        ("1,2,3", "no second number"),
        ("0,1,E", "listed twice"),
        ("10,0", "limit of 9"),
        ("[]", "no moves"),
    ] {
        spider(&format!("--moves {list}"), "").refusing(&[part]);
    }
}

#[test]
fn compare_plays_by_the_rules_that_it_is_given() {
    let caught = |rules: &str| {
        let flags = "--size 9 --ant-speed 1 --cases 100 --search bfs --search astar --format json";
        let rows = spider(&format!("compare {flags} {rules}"), "").json();
        assert!(rows.iter().all(|row| row["optimal"] == rows[0]["caught"]), "{rows:?}");
        rows[0]["caught"].as_u64().unwrap()
    };
    assert!(caught("--moves king") < caught("") && caught("") < caught("--order spider-first"));
}

#[test]
fn turns_warns_when_the_ants_run_out_first() {
    spider("--seed 1 --turns 1000", "").noting("add --ants unlimited");
    assert_eq!(game("--seed 1 --turns 1000 --ants unlimited", "").pop().unwrap()["turn"], 1000);
    assert_eq!(events(&game("--seed 1 --turns 1000 --ants 3", ""), "spawn").len(), 3);
    spider("--ants many", "").refusing(&["`many`", "unlimited"]);
}

#[test]
fn max_states_bounds_all_rounds_of_iterative_deepening() {
    // No single round reaches 700 states here.
    let flags = "examples/worked-chase.scenario --max-states 700 --search";
    spider(&format!("{flags} bfs"), "").text();
    spider(&format!("{flags} ids"), "").failing(&["more than 700 states"]);
}

#[test]
fn a_search_names_the_ant_that_its_plan_ends_on() {
    let rivals = game("examples/rivals.scenario", "");
    assert_eq!(events(&rivals, "search")[1]["ant"], events(&rivals, "eat")[0]["ant"]);
    assert_eq!(game("", "spider 15 0\nant 0 14 E\n")[2].get("ant"), Some(&Value::Null));
}
