//! `spider traps`.

use crate::*;

#[test]
fn each_trap_is_a_scenario_whose_stated_answer_is_right() {
    let flags = "--size 9x12 --moves knight --order spider-first --headings N,SE --speed 1";
    let traps = spider(&format!("traps --format json {flags}"), "").json();
    let all = spider(&format!("traps {flags}"), "").text();
    let path = scratch("traps").join("trap.scenario");
    assert!(traps.len() > 5);
    for trap in traps {
        let text = spider(&format!("traps {} {flags}", trap["trap"]), "").text();
        assert!(text.ends_with(trap["scenario"].as_str().unwrap()));
        assert!(all.contains(&format!("{text}play\n")));
        assert!(["N", "SE"].map(Value::from).contains(&trap["ant"]["heading"]));
        assert_eq!(events(&spider("--format json", &text).json(), "spawn")[0]["par"], trap["par"]);
        std::fs::write(&path, &text).unwrap();
        let verdict = run(command(SPIDER, "check").arg(&path), trap["shortest"].to_string());
        assert!(verdict.text().starts_with("shortest"), "{trap}");
    }
}

#[test]
fn a_trap_that_cannot_be_set_is_refused() {
    spider("traps 0", "").refusing(&["no trap 0", "1 to"]);
    spider("traps --size 101", "").refusing(&["up to 100", "--size"]);
    spider("traps --size 3 --speed 5", "").refusing(&["slower ants"]);
    spider("traps --size 2", "").refusing(&["3 to"]);
}
