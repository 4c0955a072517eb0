//! `spider compare --games`.

use super::play::game;
use super::rivals::share_by_lot;
use crate::*;

const SMALL: &str = "compare --size 9 --ant-speed 1 --spawn-every 2 --ants 20 --seed 4";

fn scores(players: &str, seed: u64) -> Vec<f64> {
    let game = game(&format!("--size 9 --spawn-every 2 --ants 20 --seed {seed} {players}"), "");
    serde_json::from_value(game.last().unwrap()["scores"].clone()).unwrap()
}

fn assert_close(found: &Value, right: f64) {
    assert!((found.as_f64().unwrap() - right).abs() < 0.02, "{found} is not {right}");
}

#[test]
fn a_share_is_that_of_the_games_that_the_seeds_give() {
    // Student's t for 95%, from a printed table.
    for (games, t) in [(2, 12.706), (3, 4.303), (4, 3.182), (10, 2.262)] {
        let rows = spider(&format!("{SMALL} --games {games} --format json"), "").json();
        let percentage = |seed: u64| scores("--search hunter", seed)[0] * 5.0;
        let shares: Vec<f64> = (4..4 + games).map(percentage).collect();
        let count = games as f64;
        let mean = shares.iter().sum::<f64>() / count;
        let squares: f64 = shares.iter().map(|share| (share - mean).powi(2)).sum();
        let margin = t * (squares / (count - 1.0)).sqrt() / count.sqrt();
        assert!(rows[1]["player"] == "hunter" && rows[1]["rival"].is_null() && margin > 0.0);
        assert_close(&rows[1]["eaten"], mean);
        assert_close(&rows[1]["eaten_low"], (mean - margin).max(0.0));
        assert_close(&rows[1]["eaten_high"], (mean + margin).min(100.0));
    }
    assert!(
        spider(&format!("{SMALL} --games 1 --format json"), "").json()[0]["eaten_low"].is_null()
    );
}

#[test]
fn rivals_swap_seats_in_every_other_game() {
    let rows = spider(&format!("{SMALL} --games 8 --format json"), "").json();
    let lead = |seed: u64| {
        let seats = ["--search hunter --search astar", "--search astar --search hunter"];
        let seat = seed as usize % 2;
        let scores = scores(seats[seat], seed);
        scores[seat] - scores[1 - seat]
    };
    let leads: Vec<f64> = (4..12).map(lead).collect();
    let won = leads.iter().filter(|&&lead| lead > 0.0).count();
    let lost = leads.iter().filter(|&&lead| lead < 0.0).count();
    let (hunter, astar) = (&rows[2], &rows[3]);
    assert!(hunter["player"] == "hunter" && hunter["rival"] == "astar:reach" && rows.len() == 4);
    assert!(hunter["won"] == won && hunter["lost"] == lost && hunter["drawn"] == 8 - won - lost);
    assert!(astar["won"] == lost && astar["lost"] == won, "{astar}");
    let lead = leads.iter().sum::<f64>() / 8.0 * 5.0;
    assert_close(&hunter["eaten"], astar["eaten"].as_f64().unwrap() + lead);
}

#[test]
fn lots_are_counted_as_the_log_shows_them() {
    let flags = "--ants 100 --seed 3 --spawn-every 9";
    let table =
        "compare --games 1 --size 6 --ant-speed 1 --search bfs --search astar --format json";
    let rows = spider(&format!("{table} {flags}"), "").json();
    let share = share_by_lot(&game(&format!("--size 6 --search astar --search bfs {flags}"), ""));
    assert!(share > 0.0);
    assert_close(&rows[2]["by_lot"], 100.0 * share);
}

#[test]
fn games_are_written_in_each_format() {
    let table = |format: &str| {
        let players = "--search astar:max(dr,dc)*0 --search dfs";
        let games = "compare --games 2 --size 3x4 --ant-speed 9 --spawn-every none --ants 2";
        spider(&format!("{games} {players} --format {format}"), "").text()
    };
    let csv = "size,speed,spawn_every,player,rival,games,ants,eaten,eaten_low,eaten_high,hindsight,won,drawn,lost,by_lot\n\
        3x4,9,,\"astar:max(dr,dc)*0\",,2,2,0.00,0.00,0.00,0.00,,,,\n\
        3x4,9,,dfs,,2,2,0.00,0.00,0.00,0.00,,,,\n\
        3x4,9,,dfs,\"astar:max(dr,dc)*0\",2,2,0.00,0.00,0.00,,0,2,0,\n\
        3x4,9,,\"astar:max(dr,dc)*0\",dfs,2,2,0.00,0.00,0.00,,0,2,0,\n";
    assert_eq!(table("csv"), csv);
    let markdown = table("markdown");
    assert!(markdown.contains("| every | astar:max(dr,dc)\\*0 | dfs | hindsight |"), "{markdown}");
    assert!(markdown.contains("| 3x4 | 9 | none | 0.0 ±0.0 | 0.0 ±0.0 | 0.0 |"), "{markdown}");
    let timed = spider(&format!("{SMALL} --games 1 --timing --format json"), "").json();
    assert!(timed[0]["mean_microseconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_game_that_is_too_large_for_hindsight_is_still_played() {
    let flags = "--size 3000 --ant-speed 1 --spawn-every 900 --ants 2 --search astar --format json";
    let table = spider(&format!("compare --games 1 {flags}"), "").noting("too large");
    let row = &objects(&table)[0];
    assert!(row["hindsight"].is_null() && row["eaten"].is_number(), "{row}");
}

#[test]
fn bad_games_are_refused() {
    for (flags, part) in [
        ("--games 0", "1 to 100000 games"),
        ("--games 100001", "1 to 100000 games"),
        ("--games --ants 0", "at least 1 ant"),
        ("--games --spawn-every 0", "or `none`"),
        ("--games --size 2", "3"),
        ("--games --search human", "human cannot be compared"),
        ("--games 3 --cases 4", "cannot be used with"),
        ("--games --cases 4", "cannot be used with"),
        ("--ants 5", "--games"),
        ("--games 2 examples/worked-chase.scenario", "cannot be used with"),
    ] {
        spider(&format!("compare {flags}"), "").refusing(&[part]);
    }
}

#[cfg(unix)]
#[test]
fn a_game_that_fails_is_named_by_flags_that_fail_again() {
    let rules = "--moves knight --order spider-first --max-states 60";
    let games = "compare --games 1 --size 8 --ant-speed 1 --spawn-every 2 --ants 30";
    let error = spider(&format!("{games} {rules}"), "").err;
    let (flags, cause) = error.split_once("the game ").unwrap().1.split_once(": ").unwrap();
    assert!(flags.contains("--ants 30") && flags.contains("'knight' --order spider-first"));
    shell(&format!("spider {flags}")).failing(&[cause.trim_end()]);
}

/// The report's table of the bonus games, with a column for each rate.
#[test]
fn the_reports_bonus_table_is_current() {
    let rows = spider("compare --games --size 16 --ant-speed 1 --format json", "").json();
    let line = |title: &str, cell: &dyn Fn(&[Value]) -> String| {
        format!("| {title} | {} |\n", rows.chunks(4).map(cell).collect::<Vec<String>>().join(" | "))
    };
    let whole = |number: &Value| format!("{:.0}", number.as_f64().unwrap());
    let table = [
        line("turns between ants", &|column| column[0]["spawn_every"].to_string()),
        line("---", &|_| "--:".into()),
        line("% eaten: A*, hunter, hindsight", &|column| {
            [&column[0]["eaten"], &column[1]["eaten"], &column[0]["hindsight"]]
                .map(whole)
                .join(", ")
        }),
        line("games won by the hunter against A*", &|column| column[2]["won"].to_string()),
    ]
    .concat();
    let report = String::from_utf8(file("docs/report.md")).unwrap();
    assert!(report.contains(&table), "docs/report.md is stale; its table should be:\n{table}");
}
