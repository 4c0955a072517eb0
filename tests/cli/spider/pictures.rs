//! How `spider` shows a search and a chase: `--trace` and `--boards`.

use crate::*;

const WORKED: &str = "examples/worked-chase.scenario";

/// The rows of the boards in a log, without their numbers and blanks.
fn rows(log: &str) -> Vec<String> {
    let rows = log.lines().filter(|line| line.starts_with("  ") && line.contains(" ."));
    rows.map(|line| line.split_whitespace().skip(1).collect()).collect()
}

#[test]
fn a_trace_has_a_line_for_each_expanded_state_and_changes_nothing_else() {
    for player in ["bfs", "dfs", "ids", "astar:avg", "greedy:manhattan"] {
        for rules in ["--spiders 2 --spawn-every 2", "--moves king --order spider-first"] {
            let flags = format!("--size 9 --seed 3 --ants 4 --search {player} {rules}");
            let mut traced = spider(&format!("{flags} --format json --trace"), "").json();
            let mut steps: u64 = 0;
            for event in &traced {
                if event["event"] == "expand" {
                    steps += 1;
                    assert_eq!(event["step"], steps);
                    assert_eq!(event["h"].is_null(), !player.contains(':'), "{event}");
                } else if event["event"] == "search" {
                    assert_eq!(event["expanded"], std::mem::take(&mut steps), "{flags}");
                }
            }
            let expansions = events(&traced, "expand").len();
            traced.retain(|event| event["event"] != "expand");
            assert_eq!(traced, spider(&format!("{flags} --format json"), "").json());

            let text = spider(&format!("{flags} --boards none --trace"), "").text();
            let (table, log): (Vec<&str>, Vec<&str>) =
                text.lines().partition(|line| line.starts_with("  ") && !line.contains("Par is"));
            assert!(
                log.into_iter().eq(spider(&format!("{flags} --boards none"), "").text().lines())
            );
            let is_state = |line: &&&str| line.trim_start().starts_with(char::is_numeric);
            assert!(expansions > 0 && table.iter().filter(is_state).count() == expansions);
        }
    }
}

#[test]
fn an_expansion_tells_its_square_depth_estimate_and_frontier() {
    let log = spider(&format!("--trace --format json {WORKED}"), "").text();
    let second = r#"{"event":"expand","turn":0,"spider":1,"step":2,"row":9,"col":7,"depth":1,"h":4.0,"f":5.0,"frontier":17}"#;
    assert_eq!(objects(&log)[3], objects(second)[0]);
}

#[test]
fn a_path_board_numbers_the_moves_and_shows_the_track_and_the_catch() {
    let log = spider("--boards path", "size 6\nspider 5 1\nant 0 0 SE\n").text();
    assert_eq!(rows(&log), ["A.....", ".↘....", "..X...", "1.....", "......", ".S...."], "{log}");
    assert!(log.contains("X its catch of ant 1 at (2,2) in move 2") && log.contains("Par is the"));
}

#[test]
fn rivals_are_told_apart_and_a_covered_move_is_named() {
    let log =
        spider("--boards path --search astar --search astar:reach+0 examples/rivals.scenario", "")
            .text();
    assert_eq!(rows(&log)[6..9], [".......a2Xab1..", ".....a1...Xb..", "...Sa....Sb.↖."], "{log}");
    let twins = spider("--boards path", "size 16\nspider 11 8\nspider 11 8\nant 4 4 E\n").text();
    assert!(twins.contains("Hidden: Xb at (4,9), Sb at (11,8), b1 at (9,7)"), "{twins}");
}

#[test]
fn an_ant_that_cannot_be_caught_gets_a_line_and_no_board() {
    let log = spider("--boards path", "size 16\nspider 15 0\nant 0 13 E\n").text();
    assert!(log.contains("ant 1 leaves the board in 3 turns") && rows(&log).is_empty(), "{log}");
}

#[test]
fn a_search_board_shades_just_the_squares_that_were_expanded() {
    let game = spider(&format!("--search bfs --trace --format json {WORKED}"), "").json();
    let log = spider(&format!("--search bfs --boards search {WORKED}"), "").text();
    let board = log.lines().skip_while(|line| !line.starts_with("   0 ")).take(16);
    for (row, line) in board.enumerate() {
        for (col, mark) in line.split_whitespace().skip(1).enumerate() {
            let is_here = |event: &&&Value| event["row"] == row && event["col"] == col;
            let count = events(&game, "expand").iter().filter(is_here).count();
            let shade = [".", "░", "▒", "▒", "▓", "▓", "▓", "▓", "█"][count.min(8)];
            assert!(mark == shade || "SAX→1234".contains(mark), "({row},{col}) in {log}");
        }
    }
    assert!(log.contains('▓') && log.contains("░ 1, ▒ 2-3, ▓ 4-7, █ 8 or more"), "{log}");
}

#[test]
fn a_log_has_path_boards_unless_it_is_asked_for_stars() {
    assert_eq!(spider(WORKED, "").text(), spider(&format!("--boards path {WORKED}"), "").text());
    let log = spider(&format!("--boards chase {WORKED}"), "").text();
    assert!(log.is_ascii() && log.matches('*').count() == 5, "{log}");
}

#[test]
fn every_log_says_once_what_par_is() {
    for boards in ["none", "chase", "turn", "path", "search"] {
        let log = spider(&format!("--seed 1 --boards {boards}"), "").text();
        assert_eq!(log.matches("Par is the fewest turns").count(), 1, "{log}");
    }
}

#[test]
fn a_person_tells_their_own_spider_from_a_rival() {
    let scenario = "size 6\nspider 5 0\nspider 5 5\nant 0 0 E\nquit\n";
    let log = spider("--search human --search bfs", scenario).text();
    assert_eq!(rows(&log)[5], "S6...s", "{log}");
}
