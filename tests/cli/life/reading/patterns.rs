//! The Life community's patterns, on the plane.

use crate::*;

const DIEHARD: &str = "6bo$2o$bo3b3o!";

fn cells(flags: &str, input: impl AsRef<[u8]>) -> String {
    last_cells(&life(&format!("--format json {flags}"), input).text())
}

fn end(flags: &str, input: &str) -> (u64, u64) {
    let end = life(&format!("--format json --print none {flags}"), input).json().pop().unwrap();
    (end["round"].as_u64().unwrap(), end["population"].as_u64().unwrap())
}

#[test]
fn the_samples_in_rounds_0_and_1() {
    for (name, start, next) in [
        ("skipped-rows.rle", "[[0,0],[3,0]]", "[]"),
        ("no-header.rle", "[[0,0],[0,1],[1,0],[1,1]]", "[[0,0],[0,1],[1,0],[1,1]]"),
        ("tight-header.rle", "[[0,0],[0,1],[0,2]]", "[[-1,1],[0,1],[1,1]]"),
        ("latin1-comment.rle", "[[0,0],[0,1],[1,0],[1,2]]", "[[0,0],[0,1],[1,0]]"),
        ("no-survival.rle", "[[0,0],[0,1]]", "[[-1,0],[-1,1],[1,0],[1,1]]"),
        ("klein-bottle.rle", "[[4,4],[4,5],[4,6]]", "[[3,5],[4,5],[5,5]]"),
        ("empty-row.cells", "[[0,0],[2,1]]", "[]"),
        ("column-first.lif", "[[0,-2],[1,4]]", "[]"),
    ] {
        let input = file(&format!("tests/samples/patterns/{name}"));
        assert_eq!([cells("-g 0", &input), cells("-g 1", &input)], [start, next], "{name}");
    }
}

#[test]
fn the_known_answers_in_every_engine() {
    for flags in ["", "--no-stats", "--no-stats --engine tiles", "--no-stats --engine hashlife"] {
        assert_eq!(end(&format!("-g 1103 {flags} examples/r-pentomino.rle"), ""), (1103, 116));
        assert_eq!(end(&format!("-g 5206 {flags} examples/acorn.rle"), ""), (5206, 633));
        assert_eq!(end(&format!("-g 129 {flags}"), DIEHARD), (129, 2));
        assert_eq!(end(&format!("-g 1000000000000 {flags}"), DIEHARD), (130, 0));
    }
    assert_eq!(end("-g 100000 --no-stats examples/gun.rle", ""), (100_000, 16_713));
    assert_eq!(end("-g 1073741824 --no-stats examples/gun.rle", ""), (1 << 30, 178_957_021));
}

#[test]
fn a_glider_is_exactly_in_place_after_a_quintillion_rounds() {
    let rle =
        life("-g 1000000000000000000 --format rle examples/glider.rle", "").noting("past 2^31");
    assert!(
        rle.starts_with(
            "#CXRLE Pos=250000000000000000,250000000000000000 Gen=1000000000000000000\n"
        ),
        "{rle}"
    );
    let near_the_end = "#CXRLE Pos=4611686018427387000,0\nx = 3, y = 3\nbo$2bo$3o!";
    for engine in ["tiles", "hashlife"] {
        life(&format!("-g 10000 --format rle --engine {engine}"), near_the_end)
            .refusing(&["limit of the plane"]);
    }
}

#[test]
fn the_quirks_of_real_files() {
    for (text, expected) in [
        ("X=2 , Y=3 , RULE=s23/b3\n$\nxo$\ny\n", "[[1,0],[1,1],[2,0]]"),
        ("x = 12, y = 1, rule = b3s23\n1\n1bo!", "[[0,11]]"),
        ("#C ..*..\n#\n#O\nx = 1, y = 1\n#C inside\n2o! 5o", "[[0,0],[0,1]]"),
        ("#CXRLE Pos = -3, 7 Gen = 5\nx = 1, y = 1, rule = Life\no!", "[[7,-3]]"),
        ("x = 5, y = 1, rule = LifeHistory\nABCDE$.A!", "[[0,0],[0,2],[0,4],[1,1]]"),
        ("x = 0, y = 0\n!", "[]"),
        (
            "#Life 1.05\n#D two blocks\n#R 23/3\n#P -1 -2\n.*\n*\n#P 5 0\n*\n",
            "[[-2,0],[-1,-1],[0,5]]",
        ),
        ("#N two\n#P 0 0\n**\n#P 9 9\n*\n", "[[0,0],[0,1],[9,9]]"),
        ("bo\n$o!", "[[0,1],[1,0]]"),
        ("2\no$o!", "[[0,0],[0,1],[1,0]]"),
        ("3b\nx!", "[[0,3]]"),
        ("x=1,y=1, rule=B3/S23 # note\no!", "[[0,0]]"),
        ("# Life 1.06\n1 2\n", "[[2,1]]"),
        ("! note\n.#\n##\n", "[[0,1],[1,0],[1,1]]"),
        ("#P 1 1\n*\n", "[[1,1]]"),
        ("[M2] (golly 2.0)\n$$$$$$$.......*$\n*$\n4 1 0 0 2\n", "[[0,-1],[1,0]]"),
        ("[M2]\n$$$$....*$\n", "[[1,0]]"),
    ] {
        assert_eq!(cells("-g 0", text), expected, "{text:?}");
    }
    assert_eq!(end("-g 4", "#CXRLE Gen=100\nx = 3, y = 1\n3o!"), (104, 3));
    assert_eq!(end("-g 1", "[M2]\n#R B2/S\n#G 7\n**$\n"), (8, 4));
    assert_eq!(end("-g 1 --rule B2/S", "x = 2, y = 1, rule = WireWorld\n2o!"), (1, 4));
    assert_eq!(cells("-g 0 --from life106", "A title\n1 2\n"), "[[2,1]]");
    let named = scratch("named").join("bare.cells");
    std::fs::write(&named, "OOO\n").unwrap();
    assert_eq!(
        last_cells(&run(command(LIFE, "-g 1 --format json").arg(named), "").text()),
        "[[-1,1],[0,1],[1,1]]"
    );
}

#[test]
fn other_rules_and_surfaces_are_refused_by_name() {
    for (rule, name) in [
        ("B03/S23", "B0"),
        ("345/2/4", "Generations"),
        ("B2-a/S12/3", "Generations"),
        ("g4b2s345", "Generations"),
        ("MAPAAD//w/3", "Generations"),
        ("B02/S34H", "B0"),
        ("MAPgAD//w", "B0"),
        ("WireWorld", "rule table"),
        ("B2o/S2m34H", "hexagonal rule with letters"),
        ("B2/S5V", "4 neighbours, not 5"),
        ("B1a/S", "1 takes c or e, not `a`"),
        ("B3/S8e", "8 takes no letter"),
        ("B2-a2c/S", "only once"),
        ("B33a/S2", "only once"),
        ("B3/S1-5", "for a range, write every count"),
        ("B3/S23Investigator", "rule table"),
        ("MAPAAD//", "86, 22 or 6 characters, not 5"),
        ("MAPAAD.Aw", "`.` is not a digit of base 64"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("W110", "Wolfram"),
        ("B39/S23", "malformed"),
        ("B3/S23:S30,20", "a sphere needs a square board"),
        ("B3/S23:C30+1,20", "only a torus and a Klein bottle can be shifted"),
        ("B3/S23:T30+5,20+1", "only one pair of edges"),
        ("B3/S23:T30*,20", "only a Klein bottle takes a `*`"),
        ("B3/S23:K30*,20*", "one `*`"),
        ("B3/S23:K30*,20+1", "must follow its `*`"),
        ("B3/S23:K0*,20", "a Klein bottle cannot be endless"),
        ("B3/S23:T0+5,0", "a shifted torus cannot be endless"),
        ("B3/S23:P0*,0", "only a Klein bottle takes a `*`"),
        ("B3/S23:P10+10,10", "can be shifted"),
        ("B3/S23:K99999999999*+1,2", "limit"),
        ("B3/S23:P0,20", "strip"),
        ("B3/S23:T0,20", "tube"),
    ] {
        life("", format!("x = 1, y = 1, rule = {rule}\no!")).refusing(&["line 1", name]);
        life(&format!("--rule {rule}"), BLINKER).refusing(&[name]);
    }
    life("", "x = 1, y = 1, rule = LifeHistory\nF!").refusing(&["line 2", "state 6"]);
    life("", "[M2]\n*$\n4 1 0 0 3\n").refusing(&["line 3", "node 2 refers to node 3"]);
    life("", "[M2]\n1 0 2 0 1\n").refusing(&["more than two states"]);
    life("", "x = 1, y = 1\n1000000000000o!").refusing(&["line 2", "limit"]);
}

#[test]
fn a_pattern_goes_on_a_board_as_in_golly() {
    assert_eq!(cells("-g 0 --size 4x6", "3o!"), "[[2,2],[2,3],[2,4]]");
    assert_eq!(cells("-g 0", "x = 3, y = 1, rule = B3/S23:P6,4\n3o!"), "[[2,2],[2,3],[2,4]]");
    assert_eq!(
        cells("-g 0", "#CXRLE Pos=-3,-2\nx = 3, y = 1, rule = B3/S23:T6,4\n3o!"),
        "[[0,0],[0,1],[0,2]]"
    );
    assert_eq!(life("--rule B3/S23:T6,4 --format json", "3o!").json()[0]["wrap"], true);
    life("--rule B3/S23:P5,5 --wrap", "3o!").refusing(&["disagree"]);
    life("--wrap", "3o!").refusing(&["--wrap needs bounds"]);
    life("--size 2", "3o!").refusing(&["1x3", "2x2"]);
}

#[test]
fn frames_on_the_plane() {
    let expected = "Game of Life: round 1\n*\n*\n*\nTop left at row -1, column 1\nPopulation 3\n";
    assert_eq!(life("-g 1 --print last --no-stats", "3o!").text(), expected);
    assert!(
        life("-g 1 --view -1,0,1x3", "3o!")
            .text()
            .contains("round 1\n * \nTop left at row -1, column 0\n")
    );
    life("-g 1000000 --print last --no-stats examples/gun.rle", "")
        .refusing(&["--view", "--format rle"]);
    life("-g 1000000000000 --format rle examples/gun.rle", "").refusing(&["--format mc"]);
    let far = life("-g 1000000000000 --format mc examples/gun.rle", "").text();
    assert_eq!(end("-g 30", &far).1, end("-g 0", &far).1 + 5);
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    life("-g 0 --format cells", BLINKER).noting("cannot hold the bounds (3x3)");
    life("-g 0 --format life106 --rule B36/S23", "3o!").noting("cannot hold the rule B36/S23");
    life("-g 0 --format board --wrap", BLINKER).noting("cannot hold the wrap-around");
}

#[test]
fn blinkers_far_apart_play_with_any_memory() {
    let blinkers = format!("x = 3, y = 0\n{}!", "3o200$".repeat(3000));
    for memory in 1..=12 {
        let run = life(&format!("-g 10 --print none --memory {memory}"), &blinkers);
        assert!(run.code == Some(0) && run.out.contains("population 9000"), "{memory}: {run:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_system_that_has_too_little_memory_gives_an_error_and_no_abort() {
    let folder = crate::scratch("little-memory");
    let path = folder.join("scattered.rle");
    std::fs::write(&path, format!("x = 1, y = 0\n{}!", "o200$\n".repeat(600_000))).unwrap();
    let limited = |mebibytes: u32, flags: &str| {
        let script = format!("ulimit -v {}; life -g 1 --print none {flags}", mebibytes << 10);
        let mut shell = crate::command("sh", "-c");
        let output = shell.arg(script).arg(&path).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    for (mebibytes, flags) in
        [(200, r#"--engine tiles "$0""#), (200, "--random --size 32768"), (50, r#""$0""#)]
    {
        let (code, error) = limited(mebibytes, flags);
        assert!(code == Some(2) && error.contains("too little memory"), "{flags}: {error}");
    }
    for mebibytes in (60..=140).step_by(10) {
        let (code, error) = limited(mebibytes, r#""$0""#);
        assert!(code == Some(0) || error.contains("too little memory"), "{mebibytes}: {error}");
    }
    // The tiles do not fit, and a tree does.
    assert_eq!(limited(300, r#""$0""#), (Some(0), String::new()));
}

#[test]
fn memory_is_capped_on_the_plane() {
    let wide = format!(
        "#Life 1.06\n{}",
        (0..9000).map(|at| format!("{} {}\n", at * 977, at * at)).collect::<String>()
    );
    life("--memory 1 --print none --engine tiles", &wide).refusing(&["1 MiB", "--memory"]);
    life("--memory 1 --format mc --engine hashlife", &wide).refusing(&["does not fit", "1 MiB"]);
    // Left to itself, it takes whichever engine fits.
    let blocks = format!("x = 1, y = 1\n{0}${0}!", "2o126b".repeat(1024));
    assert_eq!(end("--memory 1 --no-stats -g 5", &blocks), (5, 4096));
    let soup = life("--random --seed 1 --size 2100 -g 0 --format life106", "").out;
    assert_eq!(end("--memory 3 --no-stats -g 9", &soup), end("-g 9", &soup));
    let nodes = (4..=62).map(|level| {
        format!("{level} {0} {1} 0 0\n", level - 3, if level > 38 { level - 3 } else { 0 })
    });
    life("-g 0 --format life106", format!("[M2]\n*$\n{}", nodes.collect::<String>()))
        .failing(&["too wide"]);
}

#[test]
fn a_run_that_only_statistics_slow_says_so() {
    Talk::new(command(LIFE, "-g 1000000000 --print none --decline 99 examples/gun.rle"))
        .hear("--no-stats may be far faster");
}
