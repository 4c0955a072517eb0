//! `life identify` on patterns that grow.
//!
//! The space rake is a classic of the early 1970s, and the wickstretcher is by Hartmut Holzwart and
//! Dean Hickerson.

use serde_json::json;

use super::identify::{GUN, has, identify, rle};
use crate::*;

const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo";
const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$\
    7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o";
const WICKSTRETCHER: &str = "17b2o$13b2o4bo$12b3obo$ob2o2b2o3bo3b4obobo4b2o7b2o$\
    o4b2o2bo8bob3o4bo4b2obo2bob2obo$ob2o4b2ob2o4bo11bo3bobob2obob2o$6bo7bo13b2o5bo2bobo3b2o$\
    5bo9bobo4b3o3bo4bo2bobob3o3bo$5bo9bobo4b3ob2obo2b2obobo3bo2b2obo$6bo7bo13b2obo3b2o4b2o4bo$\
    ob2o4b2ob2o4bo10bo8b2obobob2ob2o$o4b2o2bo8bob3o8bo3bo3b2obo2bobo$\
    ob2o2b2o3bo3b4obobo7bobo3b2o4bo2bobo$12b3obo14bo5bob3o4bo$13b2o4bo17bobo$17b2o19bo";

fn sample(name: &str) -> Value {
    identify(&format!("tests/samples/growth/{name}.rle"), "")
}

#[test]
fn a_guns_period_is_that_of_its_cells_and_not_of_its_population() {
    for (name, gliders) in [("two-guns-antiphase", 2), ("three-guns", 3), ("gun-and-one-lwss", 1)] {
        let answer = sample(name);
        has(&answer, json!({"kind": "grows", "period": 30, "shift": [0, 0], "lifespan": null}));
        has(
            &answer["growth"]["sources"][0],
            json!({"kind": "gun", "products": {"xq4_153": gliders}}),
        );
    }
}

#[test]
fn a_sentence_says_what_grows_how_fast_it_moves_and_what_it_makes() {
    for (file, input, sentence) in [
        ("", rle(GUN), "It is a gun of period 30, which in each period fires 1 glider.\n"),
        (
            "",
            rle(SPACE_RAKE),
            "a rake of period 20 and speed c/2 orthogonal, which in each period fires 1 glider.\n",
        ),
        // This switch engine comes back mirrored after 144 rounds.
        (
            "",
            rle(SWITCH_ENGINE),
            "a puffer of period 288 and speed c/12 diagonal, which in each period leaves 8 blocks.\n",
        ),
        (
            "tests/samples/growth/puffer.rle",
            String::new(),
            "a puffer of period 60 and speed 3c/10 orthogonal, which in each period leaves 4 beehives.\n",
        ),
        (
            "--soup k_peer57195",
            String::new(),
            "period 384 and speed c/12 diagonal, which in each period fires 1 glider, and leaves",
        ),
    ] {
        let text = life(&format!("identify {file}"), input).text();
        assert!(text.contains(sentence), "{text}");
    }
    has(&sample("puffer"), json!({"period": 60, "shift": [-18, 0]}));
    has(&sample("puffer")["growth"], json!({"pace": "linear", "rate": 0.4}));
}

#[test]
fn sources_that_move_apart_are_each_named_and_have_no_common_shift() {
    let answer = identify("", rle(&format!("{SPACE_RAKE}3000${GUN}")));
    has(&answer, json!({"kind": "grows", "period": 60, "shift": null}));
    let sources = answer["growth"]["sources"].as_array().unwrap();
    let mut kinds: Vec<String> = sources
        .iter()
        .map(|source| json!([source["kind"], source["period"]]).to_string())
        .collect();
    kinds.sort();
    assert_eq!(kinds, [r#"["gun",30]"#, r#"["rake",20]"#]);
}

#[test]
fn a_period_that_is_not_shown_is_not_given() {
    // The gun is seen to grow, but there is no room to play it in the far round.
    let text = life("identify --max-population 100", rle(GUN)).text();
    assert!(text.contains("grows by") && text.contains("No period was shown"), "{text}");
    let answer = identify("", rle(WICKSTRETCHER));
    has(&answer, json!({"kind": "grows", "period": null, "shift": null}));
    let ends = json!([
        {"kind": "part", "period": 4, "shift": [0, -1], "products": null},
        {"kind": "part", "period": 5, "shift": [0, 0], "products": null},
    ]);
    has(&answer["growth"], json!({"rate": 0.4, "sources": ends}));
}

#[test]
fn many_identical_guns_are_not_taken_for_a_trail() {
    // At 64 rows apart, they all lie alike in their blocks.
    let guns = format!("{GUN}56$").repeat(100);
    let answer = identify("", rle(&format!("{SPACE_RAKE}30000${guns}")));
    has(&answer, json!({"kind": "grows", "period": 60}));
    let sources = answer["growth"]["sources"].as_array().unwrap();
    let guns = sources.iter().find(|source| source["kind"] == "gun").unwrap();
    has(guns, json!({"period": 30, "products": {"xq4_153": 100}}));
}

#[test]
fn a_square_that_fills_the_plane_grows_at_its_four_corners() {
    let answer = identify("--rule B12345678/S012345678", rle("2o"));
    has(&answer, json!({"kind": "grows", "period": 1, "shift": null}));
    has(&answer["growth"], json!({"pace": "quadratic", "rate": null}));
    assert_eq!(answer["growth"]["sources"].as_array().unwrap().len(), 4);
}

#[test]
fn a_gun_does_not_grow_if_its_gliders_are_eaten_far_away() {
    let with_eater = |far: u32| {
        let left = far + 21;
        rle(&format!("{GUN}{far}${left}b2o${left}bo${}b3o${}bo", left + 1, left + 3))
    };
    has(&identify("", with_eater(20)), json!({"kind": "settles", "period": 30}));
    assert_eq!(identify("-g 2000", with_eater(30_020))["kind"], "unknown");
}
