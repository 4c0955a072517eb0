//! `life identify`.
//!
//! The objects and their periods are from LifeWiki's collection. Their codes were computed with
//! lifelib 2.5.6, by Adam P. Goucher.

use serde_json::json;

use crate::*;

pub const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                   2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";

pub fn rle(cells: &str) -> String {
    format!("x = 0, y = 0\n{cells}!\n")
}

#[track_caller]
pub fn identify(flags: &str, input: impl AsRef<[u8]>) -> Value {
    let mut lines = life(&format!("identify --format json {flags}"), input).json();
    assert_eq!(lines.len(), 1);
    lines.remove(0)
}

/// Requires these keys to have these values.
#[track_caller]
pub fn has(answer: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&answer[key], value, "{key} in {answer}");
    }
}

#[test]
fn an_object_gets_its_apgcode_from_any_phase() {
    for (code, kind, period, distance) in [
        ("xs11_xg853zca1", "still-life", 1, 0),
        ("xs38_69ab8ba96z695d1d596", "still-life", 1, 0),
        ("xp2_y580a13zxg0k0501zca02", "oscillator", 2, 0),
        ("xp9_32acxca23zy04r4zy04r4zo8a6x6a8o", "oscillator", 9, 0),
        ("xp55_y0dby06a8gzggci5ld3xogg150cgz0343y523y0346", "oscillator", 55, 0),
        ("xp80_03pmwmp3zy011zom999e0e999mozx8kc0ck8", "oscillator", 80, 0),
        ("xq4_27de6z4eb7776", "spaceship", 4, 2),
        ("xq5_88xgxtih8z11dmhmdw111", "spaceship", 5, 2),
        ("xq10_wo5995oz0gusoosugzst2y02tszwr4w4rzwos22soz08d0330d8zxc22c", "spaceship", 10, 1),
        ("xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5", "spaceship", 20, 10),
    ] {
        for round in [0, 1, 7] {
            let answer = identify("", life(&format!("-g {round} --format rle"), code).text());
            has(&answer, json!({"apgcode": code, "kind": kind, "period": period, "lifespan": 0}));
            let moved = |axis: usize| answer["shift"][axis].as_i64().unwrap().abs();
            assert_eq!(moved(0) + moved(1), distance, "{code}");
        }
    }
}

#[test]
fn a_sentence_gives_the_kind_the_period_and_the_heat_or_the_speed() {
    for (input, sentence) in [
        ("xs7_2596", "The loaf is a still life, with 7 creatures.\nIts apgcode is xs7_2596.\n"),
        ("xp2_7", "The blinker is an oscillator of period 2 and heat 4, with 3 creatures.\n"),
        ("xp15_4r4z4r4", "The pentadecathlon is an oscillator of period 15 and heat 22.4,"),
        ("xq4_153", "The glider is a spaceship of period 4 and speed c/4 diagonal,"),
        ("xq4_6frc", "The lightweight spaceship is a spaceship of period 4 and speed c/2 orth"),
        ("xq5_88xgxtih8z11dmhmdw111", "The pattern is a spaceship of period 5 and speed 2c/5 orth"),
        (&rle("6bo$2o$bo3b3o"), "The diehard dies out in round 130.\n"),
        (&rle("o3b3o$3o2bo$bo"), "The rabbits pattern has an unknown fate"),
        (&rle(""), "The pattern is empty.\n"),
    ] {
        let text = life("identify -g 200", input).text();
        assert!(text.starts_with(sentence), "{text}");
    }
    let moon = life("identify --rule B2/S", rle("o$bo$bo$o")).text();
    assert!(moon.contains("a spaceship of period 1 and speed c orthogonal"), "{moon}");
}

#[test]
fn the_well_known_methuselahs_settle_as_is_known() {
    assert_eq!(
        identify("examples/r-pentomino.rle", ""),
        json!({
            "file": "examples/r-pentomino.rle", "kind": "settles", "period": 4, "shift": null,
            "heat": null, "apgcode": null, "name": "R-pentomino", "lifespan": 1103,
            "population": 116, "strays": 0, "growth": null,
            "objects": {"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1,
                        "xs7_2596": 1, "xs6_356": 1},
        })
    );
    let acorn = identify("examples/acorn.rle", "");
    has(&acorn, json!({"name": "acorn", "lifespan": 5206, "population": 633}));
    has(&acorn["objects"], json!({"xp2_7": 41, "xs4_33": 34, "xq4_153": 13, "xs8_69ic": 1}));
    has(&identify("", rle("6bo$2o$bo3b3o")), json!({"kind": "dies", "lifespan": 130}));
}

#[test]
fn objects_are_apart_only_if_each_does_the_same_alone() {
    for (input, objects) in [
        ("xs8_rr".to_string(), json!({"xs4_33": 2})),
        (rle("2b3o2$o5bo$o5bo$o5bo2$2b3o"), json!({"xp2_7": 4})),
        ("xs12_g8o653z11".into(), json!({"xs12_g8o653z11": 1})),
        ("xs6_39c".into(), json!({"xs6_39c": 1})),
        ("xs10_32qr".into(), json!({"xs10_32qr": 1})),
        (rle("2o$o$3bo$2b2o"), json!({"xp2_318c": 1})),
        (rle("bo8bo$2bo8bo$3o6b3o"), json!({"xq4_153": 2})),
    ] {
        has(&identify("", &input), json!({"objects": objects, "lifespan": 0}));
    }
    has(&identify("", "xs8_rr"), json!({"apgcode": "xs8_rr", "name": "bi-block"}));
}

#[test]
fn a_pattern_has_not_settled_while_a_glider_is_on_its_way_to_something() {
    let with_block = |far: u32, aside: u32| rle(&format!("bo$2bo$3o{far}${aside}b2o${aside}b2o"));
    let (near, far) = (identify("", with_block(20, 21)), identify("", with_block(2020, 2021)));
    assert_eq!(far["lifespan"], near["lifespan"].as_u64().unwrap() + 4 * 2000);
    assert_eq!(far["objects"], near["objects"]);
    assert_eq!(identify("-g 1000", with_block(2020, 2021))["kind"], "unknown");
    let missed = json!({"kind": "settles", "lifespan": 0, "objects": {"xq4_153": 1, "xs4_33": 1}});
    has(&identify("-g 1000", with_block(2020, 2050)), missed);
}

#[test]
fn past_a_limit_the_fate_is_unknown_and_the_flag_is_named() {
    for (flags, parts) in [
        ("-g 500", ["in 500 rounds", "-g allows more"]),
        ("--max-population 4", ["more than 4 creatures in round 0", "--max-population allows"]),
        ("--max-population 9", ["more than 9 creatures in round 6", "--max-population allows"]),
        ("--size 99 -g 9", ["in 9 rounds", "-g allows more"]),
        ("--size 99 --max-population 9", ["9 creatures in round 6", "--max-population allows"]),
    ] {
        let flags = format!("{flags} examples/r-pentomino.rle");
        let text = life(&format!("identify {flags}"), "").text();
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
        has(&identify(&flags, ""), json!({"kind": "unknown", "lifespan": null, "objects": {}}));
    }
}

#[test]
fn a_board_settles_by_its_own_edges() {
    for (flags, expected) in [
        ("life1.board", json!({"lifespan": 56, "objects": {"xp2_7": 2, "xs4_33": 2}})),
        ("--wrap life1.board", json!({"lifespan": 90, "period": 1, "objects": {"xs6_696": 4}})),
        ("--edges mirror life1.board", json!({"population": 14, "strays": 3})),
        ("--size 8 examples/glider.rle", json!({"kind": "settles", "objects": {"xs4_33": 1}})),
        (
            "--size 8 --wrap examples/glider.rle",
            json!({"kind": "oscillator", "period": 32, "apgcode": null, "objects": {"xq4_153": 1}}),
        ),
    ] {
        has(&identify(flags, ""), expected);
    }
    has(&identify("", BLINKER), json!({"file": "-", "name": "blinker", "apgcode": "xp2_7"}));
    let across_the_corner = "10001\n00000\n00000\n00000\n10001\n";
    has(&identify("--wrap", across_the_corner), json!({"kind": "still-life", "name": "block"}));
    has(&identify("", across_the_corner), json!({"kind": "dies", "lifespan": 1}));
}

#[test]
fn a_bad_file_among_many_is_reported_and_the_rest_go_on() {
    let files = "examples/glider.rle - missing.rle examples/gun.rle";
    let complaints = ["-: line 2", "missing.rle", "2 of 4 files could not be identified"];
    let bad = "x = 3, y = 1\n3o?!\n";
    let lines =
        objects(&life(&format!("identify --format json {files}"), bad).failing(&complaints));
    let kinds: Vec<Option<&str>> = lines.iter().map(|line| line["kind"].as_str()).collect();
    assert_eq!(kinds, [Some("spaceship"), None, None, Some("grows")]);
    assert!(lines[2]["file"] == "missing.rle" && lines[2]["error"].is_string());
    let text = life(&format!("identify {files}"), bad).failing(&complaints);
    assert!(text.starts_with("examples/glider.rle:\nThe glider"), "{text}");
    assert!(text.contains("\n\nexamples/gun.rle:\nThe Gosper glider gun grows"), "{text}");
    life("identify", bad).refusing(&["line 2"]);
}

#[test]
fn a_glider_that_will_crash_on_a_board_is_no_object() {
    let walled = identify("--size 100 examples/gun.rle", "");
    has(&walled, json!({"period": 60, "population": 80, "objects": {}, "strays": 80}));
    // This eater stands in the gun's lane, about ten periods away.
    let eaten = rle(&format!("{GUN}72$94b2o$94bobo$96bo$96b2o"));
    for flags in ["--size 256", "--size 256 --wrap"] {
        let board = identify(flags, &eaten);
        has(&board, json!({"period": 30, "objects": identify("", &eaten)["objects"]}));
    }
    // Two gliders that take each other's place are both true.
    let pair = identify("--size 16 --wrap", rle("bo$2bo$3o6$9bo$10bo$8b3o"));
    has(&pair, json!({"period": 32, "objects": {"xq4_153": 2}, "strays": 0}));
}

#[test]
fn flags_for_reading_a_file_get_a_warning_with_soups_alone() {
    let run = life("identify --soup soup1 --from rle", "");
    assert!(run.code == Some(0) && run.err.contains("--from has no effect"), "{run:?}");
}

#[test]
fn until_stable_suggests_identify_on_the_plane_only() {
    let giving_up = |flags: &str| {
        let run = life(&format!("--until-stable --print none {flags} examples/glider.rle"), "");
        assert!(run.code == Some(0) && run.err.contains("gives up"), "{run:?}");
        run.err
    };
    assert!(giving_up("").contains("`life identify`"));
    // Here the glider is back in place after 160,800 rounds.
    assert!(!giving_up("--size 200x201 --wrap").contains("identify"));
}
