//! `spider` and its commands.

use crate::{goldens, on_terminal};

const CHASE: &str = "examples/worked-chase.scenario";
const TABLE_FORMATS: [&str; 4] = ["text", "csv", "json", "markdown"];

goldens! {
    spider_classroom: ["spider --search astar --heuristic avg --size 30 --seed 1"];
    spider_searches: ["bfs", "dfs", "ids", "astar", "greedy", "hunter"]
        .map(|search| format!("spider --search {search} --boards none {CHASE}"));
    spider_boards: ["none", "chase", "turn", "path", "search"]
        .map(|boards| format!("spider --boards {boards} --size 8x12 --seed 3 --ants 2"));
    spider_larger_games: [
        "spider --search astar --search dfs examples/rivals.scenario",
        "spider examples/many-ants.scenario --boards path",
        "spider --spawn-every 3 --ant-speed 2 --size 10 --turns 12 --seed 1 --boards none",
        "spider --moves knight --order spider-first --size 8 --ants 2 --seed 1",
        "spider --moves '-3,1 2,2 0,-1' --size 8 --ants 2 --seed 2 --boards none",
    ];
    spider_trace: [
        format!("spider --trace --boards none {CHASE}"),
        format!("spider --trace --format json {CHASE}"),
        format!("spider --trace --moves king --format json {CHASE}"),
    ];
    spider_json: [
        "spider --format json --seed 1 --ants 3",
        "spider --format json --search astar --search dfs examples/rivals.scenario",
        "spider --format json --moves knight --order spider-first --spawn-every 2 --ants 3 --seed 1",
    ];
    spider_human: ["text", "json"].map(|format| [
        format!(r"printf 'hint\nNNW\n2\nquit\n' | spider --search human --format {format} {CHASE}"),
        format!(r"printf '8\n8\n8\n8\n8\n' | spider --search human --format {format} {CHASE}"),
        format!(r"printf 'hint\nN\nquit\n' | spider --search human --moves king --format {format} {CHASE}"),
    ]).concat();
    spider_on_a_terminal: [
        on_terminal(&format!("spider {CHASE}"), &[]),
        on_terminal("spider --size 100 --seed 1 --ants 1 --boards path", &[]),
        on_terminal(&format!("spider --search human {CHASE}"), &["your move", "hint\n", "your move", "1\n", "your move", "quit\n"]),
        on_terminal("spider --watch --delay 0 --trace --size 6 --seed 1 --ants 1", &[]),
        on_terminal(&format!("spider compare {CHASE}"), &[]),
    ];
    spider_usage: [
        "spider --size 2",
        "spider --heuristic 'manhatan/3'",
        "spider --search bfs --heuristic avg --seed 1 --ants 1 --boards none",
        "spider --watch --format json",
        "spider tests/samples/others/wall.scenario",
    ];
    spider_help: ["-h", "--help", "compare --help", "audit --help", "check --help", "traps --help", "grade --help"]
        .map(|words| format!("spider {words}"));
    spider_completions: ["spider completions fish"];
    spider_compare: TABLE_FORMATS.map(|format| {
        format!("spider compare --size 10,8x12 --ant-speed 1,2 --cases 20 --heuristic 'max(dr,dc)/3' --format {format}")
    });
    spider_compare_one_chase: TABLE_FORMATS
        .map(|format| format!("spider compare {CHASE} --format {format}"));
    spider_compare_games: TABLE_FORMATS.map(|format| {
        format!("spider compare --games 3 --size 8 --ant-speed 1 --spawn-every 2,none --ants 12 --format {format}")
    });
    spider_audit: ["text", "json"].map(|format| [
        format!("spider audit --size 8 --heuristic avg --format {format}"),
        format!("spider audit --size 8 --heuristic manhattan --format {format}"),
        format!("spider audit --size 6 --heuristic chebyshev --moves knight --format {format}"),
    ]).concat();
    spider_traps: ["spider traps", "spider traps 2 --format json", "spider traps 99"];
    spider_check: ["text", "json"].map(|format| [
        "(9,7) (7,6) (5,7) (3,8) (4,9)",
        "BFS path: (11,8) (9,7) (7,6) (6,4) (4,3) (4,4)",
        "(11,8) (9,7) (5,5)",
        "no path",
        "hello",
    ].map(|answer| format!("echo '{answer}' | spider check {CHASE} --format {format}"))).concat();
}
