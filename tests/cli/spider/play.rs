//! The spider's game.

use crate::*;

const WORKED: &str = "size 16\nspider 11 8\nant 4 4 E\n";

pub fn game(flags: &str, input: &str) -> Vec<Value> {
    spider(&format!("--format json {flags}"), input).json()
}

/// The names of a game's events, apart from moves and waits.
pub fn story(game: &[Value]) -> String {
    let names = game.iter().map(|event| event["event"].as_str().unwrap());
    names.filter(|name| !["start", "move", "await"].contains(name)).collect::<Vec<&str>>().join(" ")
}

#[test]
fn the_worked_chase_takes_five_turns() {
    for flags in [
        "",
        "--search bfs",
        "--heuristic h1",
        "--heuristic h2",
        "--heuristic avg",
        "--heuristic max",
        "--search greedy",
    ] {
        let log =
            spider(&format!("--format json {flags} examples/worked-chase.scenario"), "").text();
        assert!(
            log.contains(
                r#"{"event":"spawn","turn":0,"ant":1,"row":4,"col":4,"heading":"E","par":5}"#
            ),
            "{log}"
        );
        assert!(
            log.contains(r#"{"event":"eat","turn":5,"spider":1,"ant":1,"row":4,"col":9}"#),
            "{log}"
        );
    }
}

#[test]
fn a_search_counts_as_the_manual_says() {
    // From the corner three moves stay on the board; the third is the catch, and the first
    // two have five and four successors, of which seven differ.
    let search = |flags: &str| {
        events(&game(flags, "size 3\nspider 0 0\nant 1 0 E\n"), "search")[0].to_string()
    };
    assert_eq!(
        search("--search bfs"),
        r#"{"ant":1,"event":"search","expanded":3,"frontier":8,"generated":12,"length":1,"spider":1,"turn":0}"#
    );
    // A* drops the move south as hopeless.
    assert!(
        search("").contains(r#""expanded":1,"frontier":2,"generated":3,"length":1"#),
        "{}",
        search("")
    );
}

#[test]
fn a_hopeless_ant_is_searched_for_once() {
    let game = game("", "spider 15 0\nant 0 8 E\n");
    assert_eq!(story(&game), "spawn search escape end");
    assert!(game[1]["par"].is_null() && game[2]["length"].is_null() && game[2]["expanded"] == 0);
}

#[test]
fn a_seed_gives_every_player_the_same_ants_in_every_release() {
    for flags in ["", "--search dfs", "--spiders 3", "--spawn-every 2 --ant-speed 3"] {
        let game = game(&format!("--seed 7 --ants 3 {flags}"), "");
        let place = |event: &Value| format!("{},{}", event["row"], event["col"]);
        let ants: Vec<String> = events(&game, "spawn")
            .iter()
            .map(|ant| format!("{} {}", place(ant), ant["heading"].as_str().unwrap()))
            .collect();
        assert_eq!(
            format!("{}: {}", place(&game[0]["spiders"][0]), ants.join(", ")),
            "11,8: 4,0 E, 14,0 NE, 11,0 SE"
        );
    }
}

#[test]
fn new_ants_lead_away_from_every_border_square_evenly() {
    let game = game("--seed 1 --size 3x4 --ants 6000", "");
    let mut counts = std::collections::BTreeMap::new();
    for ant in events(&game, "spawn") {
        *counts
            .entry((
                ant["row"].as_u64().unwrap(),
                ant["col"].as_u64().unwrap(),
                ant["heading"].as_str().unwrap(),
            ))
            .or_insert(0_u32) += 1;
    }
    assert_eq!(counts.len(), 4 + 6 * 3);
    for ((row, col, heading), count) in counts {
        let needed = [(row == 0, 'S'), (row == 2, 'N'), (col == 0, 'E'), (col == 3, 'W')];
        assert!(needed.iter().all(|&(touches, way)| !touches || heading.contains(way)));
        let is_corner = needed.iter().filter(|(touches, _)| *touches).count() == 2;
        assert!(
            count.abs_diff(if is_corner { 600 } else { 200 }) < 90,
            "{row},{col} {heading}: {count}"
        );
    }
}

#[test]
fn a_shortest_search_catches_every_catchable_ant_in_par_and_never_falls() {
    for flags in [
        "--size 30",
        "--size 5x40 --ant-speed 2 --search bfs",
        "--size 3 --ant-speed 3",
        "--size 1000 --ant-speed 2",
    ] {
        let game = game(&format!("--seed 2 --ants 40 {flags}"), "");
        let end = game.last().unwrap();
        assert!(
            end["eaten"] == end["catchable"]
                && end["eaten"] == end["in_par"]
                && events(&game, "fall").is_empty(),
            "{end}"
        );
        assert_eq!(end["eaten"].as_u64().unwrap() + end["escaped"].as_u64().unwrap(), 40);
    }
}

#[test]
fn ants_come_at_a_constant_rate_and_every_search_plans_again() {
    for search in ["bfs", "dfs", "astar", "greedy"] {
        let game = game(&format!("--seed 3 --spawn-every 3 --ants 12 --search {search}"), "");
        let turns = |name: &str| {
            events(&game, name)
                .iter()
                .map(|event| event["turn"].as_u64().unwrap())
                .collect::<Vec<u64>>()
        };
        assert_eq!(turns("spawn"), (0..12).map(|nth| 3 * nth).collect::<Vec<u64>>());
        assert!(
            turns("spawn").iter().all(|turn| turns("search").contains(turn))
                && !turns("eat").is_empty()
        );
    }
    assert_eq!(game("--seed 3 --turns 4", "").last().unwrap()["turn"], 4);
}

#[test]
fn a_spider_plans_again_when_a_rival_takes_its_target() {
    let game =
        game("--search astar --search bfs", "spider 5 2\nspider 9 2\nant 3 0 E\nant 0 0 E at 0\n");
    assert!(
        story(&game).starts_with("spawn spawn search search eat search search"),
        "{}",
        story(&game)
    );
}

#[test]
fn alike_rivals_split_a_long_game_evenly_whatever_their_order() {
    for players in ["--spiders 2", "--search bfs --search astar", "--search astar --search bfs"] {
        let scores = game(&format!("--seed 4 --size 10 --ants 3000 {players}"), "").pop().unwrap()
            ["scores"]
            .clone();
        let (first, second) = (scores[0].as_u64().unwrap(), scores[1].as_u64().unwrap());
        assert!(first > 900 && first.abs_diff(second) < 150, "{players}: {scores}");
    }
}

#[test]
fn the_order_within_a_turn() {
    let human = |scenario: &str, moves: &str| {
        story(&game("--search human", &format!("{scenario}\n{moves}\n")))
    };
    assert_eq!(human("spider 5 5\nant 5 4 E", "W"), "spawn end", "swapping squares");
    assert_eq!(human("spider 5 5\nant 5 3 E\nspeed 2", "W"), "spawn end", "passing over");
    assert_eq!(human("spider 5 5\nant 5 5 E", "E"), "spawn eat end", "appearing under a spider");
    assert_eq!(
        human("spider 5 5\nant 5 3 E\nant 3 4 S at 0\nant 6 4 N at 0\nant 4 4 S at 0", "5"),
        "spawn spawn spawn spawn eat eat eat end"
    );
    assert_eq!(human("spider 0 15\nant 0 15 E\nant 3 3 E", "6\n8"), "spawn escape fall end");
}

#[test]
fn a_person_sees_the_moves_and_can_ask_for_a_hint() {
    let log = spider("--search human", format!("{WORKED}hint\nnne\nquit\n")).text();
    let parts = [
        "   9 . . . . . . . 1 . 2 .",
        "   4 . . . . > + .",
        "will be at (4,5)",
        "a catch in 5 moves",
        "moves NNE to (9,9)",
        "After 1 turn",
    ];
    assert!(parts.iter().all(|part| log.contains(part)), "{log}");
    spider("--search human", format!("{WORKED}1\nN\n")).failing(&["line 5", "`N` is not a move"]);
}

#[test]
fn a_program_can_play_through_pipes() {
    let mut talk = Talk::new(command(SPIDER, "--search human --format json"));
    talk.say(WORKED).say("play\n").hear(r#"{"event":"await","turn":0,"spider":1,"row":11,"col":8,"ants":[{"ant":1,"row":4,"col":4,"heading":"E"}]}"#);
    talk.say("NNE\n")
        .hear(r#"{"event":"move","turn":1,"spider":1,"move":"NNE","row":9,"col":9}"#)
        .hear("await");
}

#[test]
fn boards_are_drawn_as_asked() {
    let boards = |flags: &str| spider(&format!("{flags} -"), WORKED).text().matches(" S .").count();
    assert_eq!(
        ["", "--boards none", "--boards turn", "--size 61", "--size 61 --boards chase"].map(boards),
        [1, 0, 6, 0, 1]
    );
    spider("--size 100000 --boards turn", "").refusing(&["too large to draw"]);
}

#[test]
fn a_search_that_needs_too_many_states_stops() {
    spider("--search bfs --max-states 50", WORKED).failing(&["more than 50 states", "astar"]);
    assert_eq!(
        game("--search dfs", "size 3 100000\nspider 1 99999\nant 0 0 E\n").last().unwrap()["eaten"],
        1
    );
}
