//! `life census`.
//!
//! What the soups `k_peer0` and so on leave was computed with apgsearch 5.2, by Adam P. Goucher.

use serde_json::json;

use crate::*;

#[track_caller]
fn census(flags: &str) -> Value {
    life(&format!("census --format json {flags}"), "").json().remove(0)
}

#[test]
fn the_soups_of_a_prefix_leave_what_they_leave_in_apgsearch() {
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    let soups = [
        "xs4_33:2 xq4_153:1",
        "xs4_33:4 xs7_25ac:1",
        "xs6_696:2 xq4_153:2 xp2_7:1",
        "xs6_696:4 xs7_2596:2 xs5_253:2 xs4_33:2 xp2_7:2 xs6_356:1",
        "xs4_33:6 xp2_7:5 xs8_6996:2",
        "xp2_7:5 xs6_696:1 xs4_33:1",
        "xs4_33:8 xp2_7:8 xs6_696:3 xs6_356:1 xs6_25a4:1 xs4_252:1",
        "xp2_7:14 xs6_696:9 xs4_33:4 xs5_253:2 xq4_153:2 xs6_356:1",
        &format!(
            "xs4_33:41 xp2_7:34 xs6_696:15 xq4_153:12 xs7_2596:7 xs5_253:5 xs6_356:4 xs4_252:2 \
             xs7_25ac:1 {pulsar}:1 xp2_7e:1"
        ),
    ];
    let mut sum = json!({});
    for (count, objects) in (1..).zip(soups) {
        for (code, more) in objects.split(' ').map(|pair| pair.split_once(':').unwrap()) {
            sum[code] = json!(sum[code].as_u64().unwrap_or(0) + more.parse::<u64>().unwrap());
        }
        let found = census(&format!("--prefix k_peer --soups {count}"));
        assert_eq!((&found["soups"], &found["objects"]), (&json!(count), &sum));
    }
}

/// Here apgsearch counts 7 gliders and 6 boats. Golly's last round of the soup shows 6 and 7.
#[test]
fn a_boat_is_not_taken_for_a_glider() {
    let [before, after] =
        [125, 126].map(|soups| census(&format!("--prefix k_peer --soups {soups}")));
    let count = |census: &Value, code: &str| census["objects"][code].as_u64().unwrap();
    let added = |code: &str| count(&after, code) - count(&before, code);
    assert_eq!((added("xq4_153"), added("xs5_253")), (6, 7));
}

#[test]
fn every_sample_opens_in_identify_and_holds_its_object() {
    let found = census("--soups 40 --prefix=-é\"1");
    let samples = found["samples"].as_object().unwrap();
    assert!(samples.keys().eq(found["objects"].as_object().unwrap().keys()));
    for (code, sample) in samples {
        let (name, rle) = (sample["soup"].as_str().unwrap(), sample["rle"].as_str().unwrap());
        let both = life(&format!("identify --format json - --soup {name}"), rle).json();
        assert!(both[0]["objects"][code].is_u64() && both[0]["objects"] == both[1]["objects"]);
    }
}

#[test]
fn the_output_is_the_same_on_any_threads_and_instructions() {
    let table = |flags: &str| life(&format!("census --soups 150 {flags}"), "").text();
    let plain = table("--threads 1");
    for flags in ["--threads 2", "--threads 7 --simd portable", "--threads 200"] {
        assert_eq!(table(flags), plain, "{flags}");
    }
}

#[test]
fn soups_that_do_not_settle_are_counted_as_such() {
    let exploding = census("--soups 4 --rule B2/S");
    assert_eq!((&exploding["unsettled"], &exploding["objects"]), (&json!(4), &json!({})));
    assert_eq!(exploding["samples"]["unknown"]["soup"], "soup0");
    let text = life("census --soups 20 -g 10", "").text();
    assert!(text.contains("Not counted: 20 soups that did not settle"), "{text}");
    // The seed of soup 1 is that of a soup with a switch engine.
    let growing = census("--soups 2 --prefix k_peer5877");
    assert_eq!((&growing["unsettled"], &growing["growing"]), (&json!(1), &json!(1)));
    assert_eq!(growing["samples"]["grows"]["soup"], "k_peer58771");
}

#[test]
fn bad_flags_are_refused_and_a_prefix_stays_text() {
    for flags in
        ["--soups 0", "--threads 0", "--rule B03/S23", "--rule B3/S23:T20,20", "--rounds 0"]
    {
        let run = life(&format!("census {flags}"), "");
        let flag = flags.split(' ').next().unwrap();
        assert!(run.code == Some(2) && run.out.is_empty() && run.err.contains(flag), "{run:?}");
    }
    assert!(life("census --rule B3/S23:T20,20", "").err.contains("has bounds"));
    let text = life("census --soups 3 --prefix \x1b[2J", "").text();
    assert!(text.contains("block") && !text.contains('\x1b'), "{text:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_census_of_the_soups_so_far() {
    let path = scratch("interrupted-census").join("census.json");
    let line = format!("life census --soups 1000000000 --format json > {}", path.display());
    let screen = terminal::typed("24 80", &line, &[" of 1000000000", "\x03"]);
    let found = objects(&std::fs::read_to_string(path).unwrap()).remove(0);
    let notice = format!("interrupted after {} of 1000000000 soups", found["soups"]);
    assert!(screen.contains(&notice) && screen.contains("exit 130"), "{screen}");
    assert_eq!(found, census(&format!("--soups {}", found["soups"])));
}
