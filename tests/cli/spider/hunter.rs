//! `--search hunter`.

use super::play::{game, story};
use super::rivals::share_by_lot;
use crate::*;

fn eaten(flags: &str, input: &str) -> u64 {
    game(flags, input).last().unwrap()["eaten"].as_u64().unwrap()
}

/// The moves up to and including that of `last_turn`.
fn moves_until(game: &[Value], last_turn: u64) -> Vec<&Value> {
    let is_made = |event: &&Value| event["turn"].as_u64().unwrap() <= last_turn;
    events(game, "move").into_iter().filter(is_made).collect()
}

/// The spider and the first ants of a game, as a scenario.
fn beginning(game: &[Value], ants: usize) -> String {
    let start = &game[0]["spiders"][0];
    let line = |ant: &&Value| {
        format!("ant {} {} {}\n", ant["row"], ant["col"], ant["heading"].as_str().unwrap())
    };
    let ants: String = events(game, "spawn")[..ants].iter().map(line).collect();
    format!("spider {} {}\n{ants}", start["row"], start["col"])
}

/// A hunter that looked at the seed, the scenario or `--ants` would move differently in time.
#[test]
fn a_hunter_knows_nothing_of_the_ants_to_come() {
    for (seed, rate) in (0..).zip(["--spawn-every 1", "--spawn-every 2", "--spawn-every 5", ""]) {
        let flags = format!("--search hunter {rate}");
        let original = game(&format!("{flags} --seed {seed} --ants 30"), "");
        for known in [1, 4, 9, 16] {
            let parting = events(&original, "spawn")[known]["turn"].as_u64().unwrap();
            let futures = [(30, ""), (50, "ant 0 0 SE\nant 15 3 N\n"), (known + 1, "")];
            for (ants, listed) in futures {
                let scenario = beginning(&original, known) + listed;
                let other = game(&format!("{flags} --seed 77 --ants {ants} -"), &scenario);
                assert_eq!(moves_until(&other, parting), moves_until(&original, parting));
                let later = parting + 30;
                assert_ne!(moves_until(&other, later), moves_until(&original, later));
            }
        }
    }
}

#[test]
fn a_hunter_lets_the_nearest_ant_wait_to_eat_them_all() {
    let scenario = "examples/many-ants.scenario";
    let hunt = game(scenario, "");
    let first = events(&hunt, "search")[0];
    let route = first["route"].as_array().unwrap();
    assert_eq!((&first["ant"], &first["length"]), (&route[0]["ant"], &route[0]["length"]));
    assert_eq!((route.len(), eaten(scenario, "")), (4, 4));
    assert_eq!(eaten(&format!("--search astar {scenario}"), ""), 2);
    let log = spider(scenario, "").text();
    let (second, third, last) = (&route[1]["ant"], &route[2]["ant"], &route[3]["ant"]);
    assert!(log.contains(&format!(", then ants {second}, {third} and {last} (")), "{log}");
    assert!(events(&game("--seed 1", ""), "search")[0].get("route").is_none());
}

#[test]
fn a_hunter_eats_more_than_the_default() {
    for flags in ["--spawn-every 1", "--spawn-every 2 --moves knight --order spider-first"] {
        let share = |search: &str| eaten(&format!("--seed 8 --ants 1000 {search} {flags}"), "");
        let (hunter, default) = (share("--search hunter"), share(""));
        assert!(hunter >= default + 20, "{flags}: {hunter} against {default}");
    }
}

#[test]
fn a_hunter_gives_up_a_race_that_it_would_lose() {
    let players = "--search astar --search hunter";
    let near_the_rival = "spider 5 2\nspider 9 2\nant 3 0 E at 0\n";
    let log = spider(players, near_the_rival).text();
    assert!(log.contains("Turn 0: spider 2 finds no catch worth going for ("), "{log}");
    let two = game(players, &format!("{near_the_rival}ant 15 15 NW at 0\n"));
    assert_eq!(events(&two, "search")[1]["route"].as_array().unwrap().len(), 1);
    assert_eq!(events(&two, "search")[1]["ant"], 2);
    assert_eq!(two.last().unwrap()["scores"], serde_json::json!([1, 1]));
}

#[test]
fn a_hunter_takes_the_ant_of_a_rival_that_falls() {
    let fall = game("--search human --search hunter", "spider 0 3\nspider 10 10\nant 2 0 E\nNNW\n");
    assert_eq!(story(&fall), "spawn search fall search eat end");
}

#[test]
fn a_hunter_and_a_search_do_not_merge() {
    for players in ["--search astar --search hunter", "--search hunter --search bfs"] {
        let share = share_by_lot(&game(&format!("--seed 9 --ants 500 {players}"), ""));
        assert!(share < 0.3, "{players}: {share}");
    }
}

#[test]
fn beyond_its_horizon_a_hunter_is_astar() {
    let far = game("--search hunter", "size 5000\nspider 4000 2500\nant 0 2000 S\n");
    assert_eq!(story(&far), "spawn search eat end");
    let search = events(&far, "search")[0];
    assert_eq!(search["length"], events(&far, "spawn")[0]["par"]);
    assert_eq!(search["expanded"], search["length"]);
}

#[test]
fn the_horizon_bounds_the_states_among_very_many_ants() {
    let ant = |nth: u32| format!("ant {} {} S at 0\n", nth / 100 * 9, nth % 100 * 9);
    let scenario = format!("size 900\nspider 450 451\n{}", (0..5000).map(ant).collect::<String>());
    let crowded = game("--search hunter --turns 3", &scenario);
    let search = events(&crowded, "search")[0];
    assert!(search["expanded"].as_u64().unwrap() <= 400_000, "{search}");
    assert!((2..=64).contains(&search["route"].as_array().unwrap().len()), "{search}");
}

#[test]
fn a_hunters_trace_lists_what_it_counts() {
    let flags = "--search hunter --size 8 --seed 2 --spawn-every 2 --ants 5";
    let (plain, mut traced) = (game(flags, ""), game(&format!("{flags} --trace"), ""));
    let counts = events(&plain, "search").into_iter().map(|search| search["expanded"].as_u64());
    assert_eq!(counts.sum::<Option<u64>>(), Some(events(&traced, "expand").len() as u64));
    traced.retain(|event| event["event"] != "expand");
    assert_eq!(traced, plain);
}

#[test]
fn what_a_hunter_cannot_do_is_told() {
    spider("--search hunter --heuristic avg --seed 1", "").noting("hunter uses none");
    spider("--search hunter:avg --seed 1", "").refusing(&["hunter takes no heuristic"]);
    spider("--search hunter --max-states 100 --seed 1", "").failing(&["more than 100 states"]);
    spider("compare --search hunter", "").refusing(&["use compare --games"]);
}
