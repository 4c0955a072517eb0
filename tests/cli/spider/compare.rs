//! `spider compare`, of random chases and of a scenario.

use crate::*;

const WORKED: &str = "examples/worked-chase.scenario";

#[test]
fn compare_gives_every_player_the_same_chases() {
    let rows = spider("compare --size 12,8x20 --ant-speed 1,2 --cases 60 --format json", "").json();
    assert_eq!(rows.len(), 2 * 2 * 7);
    for players in rows.chunks(7) {
        assert!(
            players.iter().all(|row| row["caught"] == players[0]["caught"] && row["cases"] == 60)
        );
        assert!(
            players.iter().all(|row| (row["optimal"] == row["caught"]) == (row["player"] != "dfs"))
        );
        let number = |key: &str| players[0][key].as_f64().unwrap();
        assert!(
            number("expanded_low") < number("mean_expanded")
                && number("mean_expanded") < number("expanded_high")
        );
    }
}

#[test]
fn compare_writes_each_format() {
    let table = |format: &str| {
        spider(&format!("compare --size 3 --ant-speed 9 --cases 2 --search astar:max(dr,dc)*0 --format {format}"), "").text()
    };
    let csv = "size,speed,player,cases,caught,optimal,mean_length,mean_expanded,expanded_low,expanded_high,peak_frontier\n\
        3,9,\"astar:max(dr,dc)*0\",2,0,0,,0.00,0.00,0.00,1\n";
    assert_eq!(table("csv"), csv);
    assert!(objects(&table("json"))[0]["mean_length"].is_null());
    assert!(
        table("markdown").ends_with(
            "| 3 | 9 | astar:max(dr,dc)\\*0 | 2 | 0 | 0 | - | 0.00 | 0.00 | 0.00 | 1 |\n"
        )
    );
    let timed = spider("compare --size 9 --ant-speed 1 --cases 9 --timing", "").text();
    assert!(timed.contains("microseconds") && timed.contains(&"#".repeat(40)), "{timed}");
    spider("compare --search human", "").refusing(&["human cannot be compared"]);
    assert!(spider("compare --cases 1 --format json", "").json()[0]["expanded_low"].is_null());
    spider("--seed 1 compare", "").refusing(&["put `compare` first"]);
    spider("compare --cases 0", "").refusing(&["at least 1"]);
}

/// The report's table: mean expansions and shortest catches, a column for each size and speed.
fn report_table() -> String {
    let extra = "--heuristic ceil(avg) --heuristic manhattan";
    let rows = spider(&format!("compare --format json {extra}"), "").json();
    let columns: Vec<&[Value]> = rows.chunks(9).collect();
    let line = |title: &str, cell: &dyn Fn(&[Value]) -> String| {
        format!(
            "| {title} | {} |\n",
            columns.iter().map(|column| cell(column)).collect::<Vec<String>>().join(" | ")
        )
    };
    let mut table =
        line("size, speed", &|column| format!("{}, {}", column[0]["size"], column[0]["speed"]));
    table += &line("---", &|_| "--:".into());
    let name = |player: usize| rows[player]["player"].as_str().unwrap().replace("astar:", "A* ");
    for player in 0..9 {
        table += &line(&name(player), &|column| {
            let mean = column[player]["mean_expanded"].as_f64().unwrap();
            format!("{mean:.*}", usize::from(mean < 100.0))
        });
    }
    table += &line("**ants caught**", &|column| column[0]["caught"].to_string());
    for player in [1, 8] {
        table += &line(&format!("**shortest**, {}", name(player)), &|column| {
            column[player]["optimal"].to_string()
        });
    }
    assert!(
        columns.iter().all(|column| column.iter().all(|row| row["caught"] == column[0]["caught"]))
    );
    assert!(columns.iter().all(|column| {
        [0, 2, 3, 4, 5, 6, 7].iter().all(|&at| column[at]["optimal"] == column[0]["caught"])
    }));
    table
}

#[test]
fn the_reports_table_is_current() {
    let table = report_table();
    assert!(
        String::from_utf8(file("docs/report.md")).unwrap().contains(&table),
        "docs/report.md is stale; its table should be:\n{table}"
    );
}

#[test]
fn compare_draws_one_chase_with_the_counts_of_a_game() {
    for scenario in
        ["size 30\nspider 28 3\nant 2 29 SW\n", "size 5x200\nspider 4 0\nant 0 199 W\nmoves king\n"]
    {
        let maps = spider("compare -", scenario).text();
        let table = spider("compare - --format json", scenario).json();
        assert!(maps.lines().all(|line| line.chars().count() <= 80), "{maps}");
        assert_eq!(table.len(), 4);
        for row in table {
            let player = row["player"].as_str().unwrap();
            let game = spider(&format!("--search {player} --format json"), scenario).json();
            let expanded = &game[2]["expanded"];
            assert_eq!(row["mean_expanded"].as_f64(), expanded.as_f64());
            assert!(
                maps.contains(player) && maps.contains(&format!(" {expanded} expanded")),
                "{maps}"
            );
        }
    }
    spider("compare -", "size 8\n").refusing(&["the scenario", "must place a spider and an ant"]);
    spider(&format!("compare {WORKED} --size 8"), "").refusing(&["--size"]);
}

#[test]
fn an_interval_is_by_students_t() {
    let flags = "compare --size 9 --ant-speed 1 --search bfs --format json";
    let row = |cases: u32| spider(&format!("{flags} --cases {cases}"), "").json().remove(0);
    let number = |cases: u32, key: &str| row(cases)[key].as_f64().unwrap();
    // The standard error of two cases is the distance of either from their mean.
    let mean = number(2, "mean_expanded");
    let standard_error = (number(1, "mean_expanded") - mean).abs();
    let margin = number(2, "expanded_high") - mean;
    assert!(standard_error > 0.0 && (margin - 12.706 * standard_error).abs() < 0.01, "{margin}");
}

#[test]
fn the_other_names_of_the_flags_mean_the_same() {
    for (flags, aliases) in [
        (
            "compare --cases 3 --size 5,6 --ant-speed 2 --search dfs",
            "compare --cases 3 --sizes 5,6 --speeds 2 --player dfs",
        ),
        ("--seed 1 --search bfs --search dfs", "--seed 1 --player bfs --player dfs"),
    ] {
        assert_eq!(spider(flags, "").text(), spider(aliases, "").text());
    }
}

#[cfg(unix)]
#[test]
fn every_kind_of_comparison_ends_with_a_conclusion_in_sight() {
    let games = "--size 9 --ant-speed 1 --spawn-every 2 --ants 20 --games";
    for (flags, parts) in [
        ("--cases 20".into(), ["every search but dfs found", "astar:reach expanded the fewest"]),
        ("--cases 2 --size 9 --ant-speed 1".into(), ["intervals overlap", "may be chance"]),
        ("--cases 9 --size 3 --ant-speed 9".into(), ["no ant could be caught", " tie: each"]),
        ("--cases 9 --size 9 --search bfs --timing".into(), ["bfs found", "bfs expanded"]),
        (WORKED.into(), ["every search but dfs", "in this chase: 5, against 25 for astar:avg."]),
        (format!("{games} 1 --timing"), ["when alone", "no 95% interval"]),
        (
            format!("{games} 3 --search astar --search bfs --search hunter"),
            ["when alone", "best two meet"],
        ),
        (
            "--games 1 --size 3000 --ant-speed 1 --spawn-every 900 --ants 2 --search astar".into(),
            ["astar:reach ate", "when alone."],
        ),
    ] {
        let screen = super::last_screen(&format!("spider compare {flags}")).join(" ");
        let (_, conclusion) = screen.split_once("Conclusion: ").expect(&screen);
        let is_last = conclusion.ends_with('.') && !conclusion.contains("spider: ");
        assert!(is_last && parts.iter().all(|part| conclusion.contains(part)), "{conclusion}");
    }
}

#[test]
fn a_conclusion_has_the_figures_of_the_table() {
    let flags = "compare --cases 50 --size 9,12 --ant-speed 1 --search bfs --search astar";
    let rows = spider(&format!("{flags} --format json"), "").json();
    let expanded = |row: usize| rows[row]["mean_expanded"].as_f64().unwrap();
    let text = spider(flags, "").text().replace('\n', " ");
    for (before, search) in [("against ", 0), ("average chase: ", 1)] {
        let (_, rest) = text.split_once(before).unwrap();
        let figure: f64 = rest.split(' ').next().unwrap().parse().unwrap();
        assert!((figure - (expanded(search) + expanded(search + 2)) / 2.0).abs() < 0.06, "{text}");
    }
}
