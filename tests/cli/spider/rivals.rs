//! Spiders that compete.

use std::collections::HashMap;

use super::play::{game, story};
use crate::*;

/// The share of the catches at which several spiders stood on the ant's square.
pub fn share_by_lot(game: &[Value]) -> f64 {
    let square = |event: &Value| (event["row"].as_i64(), event["col"].as_i64());
    let mut squares = HashMap::new();
    let mut lots: u32 = 0;
    for event in game {
        if event["event"] == "move" {
            squares.insert(event["spider"].as_u64(), square(event));
        } else if event["event"] == "eat" {
            lots += u32::from(squares.values().filter(|&&at| at == square(event)).count() > 1);
        }
    }
    f64::from(lots) / events(game, "eat").len() as f64
}

fn scores(game: &[Value]) -> Vec<u64> {
    serde_json::from_value(game.last().unwrap()["scores"].clone()).unwrap()
}

/// Each `yield` event as `spider>rival:ant`, with `=` for a tie.
fn yields(game: &[Value]) -> String {
    let short = |event: &&Value| {
        let sign = if event["tie"] == true { '=' } else { '>' };
        format!("{}{sign}{}:{}", event["spider"], event["rival"], event["ant"])
    };
    events(game, "yield").iter().map(short).collect::<Vec<String>>().join(" ")
}

#[test]
fn rivals_stay_apart_and_split_a_long_game_evenly() {
    let hunters = "--spiders 2 --search hunter";
    for players in ["--spiders 2", "--spiders 3", "--search bfs --search astar", hunters] {
        for flags in ["", "--spawn-every 1", "--spawn-every 3", "--spawn-every 20 --size 9"] {
            let game = game(&format!("--seed 5 --ants 1200 {players} {flags}"), "");
            let (share, scores) = (share_by_lot(&game), scores(&game));
            let gap = scores.iter().max().unwrap() - scores.iter().min().unwrap();
            assert!(share < 0.3 && gap < 90, "{players} {flags}: {share} by lot, {scores:?}");
        }
    }
}

#[test]
fn an_ant_that_is_given_up_is_still_caught_in_par() {
    for flags in ["--spiders 2", "--spiders 7 --search bfs", "--spiders 3 --moves knight"] {
        let game = game(&format!("--seed 6 --ants 300 {flags}"), "");
        let end = game.last().unwrap();
        assert!(end["in_par"] == end["catchable"] && events(&game, "yield").len() > 100, "{end}");
    }
}

#[test]
fn a_spider_that_would_lose_to_an_alike_rival_goes_after_another_ant() {
    let scenario = "spider 5 2\nspider 9 2\nant 3 0 E\nant 0 0 E at 0\n";
    let game = game("", scenario);
    assert_eq!(yields(&game), "2>1:1 2>1:2");
    assert_eq!(story(&game), "spawn spawn search search yield search eat search yield eat end");
    let log = spider("", scenario).text();
    assert!(log.contains("Turn 0: spider 2 leaves ant 1 to spider 1, which gets there first\n"));
    let log =
        spider("--boards path", "spider 5 2\nspider 9 2\nant 3 0 E\nant 0 15 E at 0\n").text();
    assert!(log.contains("Sb spider 2, which waits for another ant"), "{log}");
    assert!(log.contains("Turn 0: spider 2 finds no other catch"), "{log}");
}

#[test]
fn a_tie_goes_to_the_hungrier_and_else_by_lot() {
    let game = game("", "spider 11 8\nspider 11 8\nant 4 4 E\nant 2 8 S\n");
    let first_eater = events(&game, "eat")[0]["spider"].as_u64().unwrap();
    assert_eq!(yields(&game), format!("{first_eater}={}:2", 3 - first_eater));
    assert_eq!((scores(&game), share_by_lot(&game)), (vec![1, 1], 0.5));
}

#[test]
fn unlike_searches_race_for_the_same_ant() {
    for rival in ["bfs", "dfs", "astar:avg"] {
        for starts in ["spider 11 8\nspider 11 8", "spider 11 8\nspider 6 6"] {
            let game =
                game(&format!("--search astar --search {rival}"), &format!("{starts}\nant 4 4 E"));
            assert_eq!(story(&game), "spawn search search eat end", "{rival}");
            assert!(events(&game, "search").iter().all(|search| search["ant"] == 1));
        }
    }
}

#[test]
fn alike_spiders_wait_apart_in_the_order_in_which_they_stand() {
    let game = game("", "spider 9 9\nspider 9 7\nspider 9 8\nant 0 15 E at 30\n");
    let moves = events(&game, "move");
    let cols = moves[moves.len() - 3..].iter().map(|event| event["col"].as_u64().unwrap());
    for (col, post) in cols.zip([13, 2, 8]) {
        assert!(col.abs_diff(post) <= 1, "{col} is not by {post}");
    }
}

#[test]
fn a_fallen_spider_searches_no_more() {
    let scenario = "moves E\nspider 0 15\nspider 1 0\nant 5 5 S at 3\n";
    let game = game("", scenario);
    assert_eq!(story(&game), "fall spawn search escape end");
}
