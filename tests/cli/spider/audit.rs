//! `spider audit`, which also shows what a formula means.

use crate::*;

#[test]
fn the_built_in_heuristics_pass_their_audit() {
    for (name, speed) in ["straight", "diagonal", "avg", "max", "reach", "ceil(avg)"]
        .into_iter()
        .zip([1, 2, 3, 1, 2, 3])
    {
        let verdict =
            spider(&format!("audit --heuristic {name} --ant-speed {speed} --format json"), "")
                .text();
        let expected = r#"{"admissible":true,"consistent":true,"states":524288,"overestimates":0,"inconsistencies":0,"counterexample":null,"#;
        assert!(verdict.starts_with(expected), "{verdict}");
    }
}

#[test]
fn a_counterexample_replays_at_its_true_cost() {
    let json = spider("audit --heuristic manhattan/3 --ant-speed 2 --format json", "");
    let text = spider("audit --heuristic manhattan/3 --ant-speed 2", "");
    assert_eq!((json.code, text.code), (Some(1), Some(1)));
    let worst = &objects(&json.out)[0]["counterexample"];
    let scenario =
        format!("speed 2\nspider {}\nant {} {}\n", worst["spider"], worst["ant"], worst["heading"]);
    let replay = spider("--search bfs --format json", scenario).json();
    assert!(
        replay[2]["length"] == worst["cost"] && worst["estimate"].as_f64() > worst["cost"].as_f64(),
        "{worst}"
    );
    let inconsistent = spider("audit --heuristic floor(reach/2)*2 --size 8", "");
    assert!(
        inconsistent.code == Some(1)
            && inconsistent.out.contains("# Admissible")
            && inconsistent.out.contains("# Not consistent")
    );
    spider("audit --heuristic reach --size 1000", "").refusing(&["too large"]);
}

#[test]
fn an_audit_replays_with_its_heuristic_on_a_chase_that_it_loses() {
    for flags in [
        "--heuristic manhattan/3 --ant-speed 2",
        "--heuristic euclidean",
        "--heuristic max(abs(dr),abs(dc))",
        "--heuristic manhattan --moves knight --order spider-first --size 9",
    ] {
        let audit = objects(&spider(&format!("audit --format json {flags}"), "").out).remove(0);
        let replay = spider("--format json", spider(&format!("audit {flags}"), "").out).json();
        let player = format!("astar:{}", audit["heuristic"].as_str().unwrap());
        assert_eq!(replay[0]["spiders"][0]["player"], player);
        let (par, length) = (&replay[1]["par"], &replay[2]["length"]);
        assert_eq!((par, length), (&audit["loss"]["cost"], &audit["loss"]["length"]), "{flags}");
        assert!(par.as_u64().unwrap() < length.as_u64().unwrap(), "{flags}");
    }
    // Half a move too much never outweighs a whole one.
    let harmless = spider("audit --heuristic reach+0.5 --size 8", "").out;
    assert!(
        harmless.contains("# Not admissible") && harmless.contains("There is no chase"),
        "{harmless}"
    );
}

#[test]
fn formulas_mean_what_they_say() {
    let audit = |formula: &str| {
        let words = "audit --size 6 --ant-speed 2 --format json --heuristic";
        let mut verdict = objects(&run(command(SPIDER, words).arg(formula), "").out).remove(0);
        verdict["heuristic"].take();
        verdict
    };
    for (formula, same) in [
        ("(h1+h2)/2", "avg"),
        ("max(straight,diagonal,0)", "max"),
        ("abs(dr)--abs(dc)", "manhattan"),
        ("sqrt(dr^2+dc**2)", "euclidean"),
        ("hypot(dx,dy)", "euclidean"),
        ("if(abs(dr)>=abs(dc),abs(dr),abs(dc))", "chebyshev"),
        ("abs(ar-sr)+abs(ax-sx)", "manhattan"),
        ("(dr+dc)%2", "abs(dr+dc)-2*floor(abs(dr+dc)/2)"),
        ("round(manhattan/2)", "ceil(manhattan/2)"),
        ("if(dr==0,0,dr/dr)", "dr!=0"),
        ("(dr<0)+(dr<=0)+(dr>0)", "1+(dr<=-1)"),
        ("(sr==rows-1)*cols", "6*(sy>4)"),
        ("-2^2+speed*3-max(abs(hr),abs(hc))", "min(1,floor(2.5))"),
        ("return math.sqrt(dr**2 + pow(dc, 2))", "euclidean"),
        ("(abs(dr) + abs(dc) + 2) // 3", "ceil(manhattan/3)"),
        ("9 + dr // 2", "9+floor(dr/2)"),
        ("9 + int(dr / 2)", "9+if(dr<0,ceil(dr/2),floor(dr/2))"),
        ("(int) (std::sqrt(dr*dr + dc*dc) / 2.0f);", "floor(euclidean/2)"),
        ("(int) euclidean / 2", "floor(euclidean)/2"),
        ("fmax(fabs(dr), Math.abs(dc)) / (double) 2", "chebyshev/2"),
        ("abs(dr) if abs(dr) > abs(dc) else abs(dc)", "chebyshev"),
        ("dr > 0 ? dr : dr < 0 ? -dr : 0", "abs(dr)"),
    ] {
        assert_eq!(audit(formula), audit(same), "{formula}");
    }
}

#[test]
fn in_a_scenario_two_slashes_divide_or_else_begin_a_comment() {
    for (line, player) in [
        ("search astar:manhattan // 3", "astar:manhattan // 3"),
        ("search astar:manhattan//3 # mine", "astar:manhattan//3"),
        ("search astar:avg // the best so far", "astar:avg"),
        ("search astar:manhattan // 3 // my own", "astar:manhattan // 3"),
        ("search astar:6 // speed if dr else 1", "astar:6 // speed if dr else 1"),
        ("search bfs // 1", "bfs"),
    ] {
        let game = spider("--format json", format!("ant 1 1 E\n{line}\n")).json();
        assert_eq!(game[0]["spiders"][0]["player"], player);
    }
    for divisor in ["sped", "(2 + sped)"] {
        spider("", format!("search astar:manhattan // {divisor}\nant 1 1 E\n"))
            .refusing(&["line 1", "`sped` is unknown"]);
    }
}

#[test]
fn a_bad_formula_points_at_the_place() {
    spider("--heuristic abs(dr)+*2", "").refusing(&["column 9", "\n  abs(dr)+*2\n          ^"]);
    spider("--heuristic manhatan/3", "").refusing(&["column 1", "`manhatan` is unknown"]);
    spider("--heuristic 1<dr<3", "").refusing(&["column 5", "do not chain"]);
    spider("audit --heuristic dc%dr", "").refusing(&["divides by zero"]);
    spider("--heuristic min(dr)", "").refusing(&["column 7", "a second value"]);
    spider(&format!("--heuristic {}1", "(".repeat(900)), "").refusing(&["limit of 50"]);
    spider("audit --heuristic 1/dr", "").refusing(&["divides by zero", "dr = 0"]);
    spider("--heuristic sqrt(dr)", "spider 5 5\nant 0 0 E\n")
        .failing(&["root of a negative number"]);
}

#[cfg(unix)]
#[test]
fn the_verdict_stays_in_sight() {
    let long = format!("manhattan{}", "+0*dr".repeat(190));
    for (heuristic, verdict) in [
        ("avg", "admissible and consistent"),
        ("manhattan", "neither admissible nor consistent"),
        (&long, "neither admissible nor consistent"),
        ("floor(reach/2)*2", "admissible, but not consistent"),
    ] {
        let screen =
            super::last_screen(&format!("spider audit --size 8 --heuristic '{heuristic}'"));
        assert_eq!(screen.last().unwrap(), &format!("# Verdict: {verdict}"), "{screen:#?}");
    }
}
