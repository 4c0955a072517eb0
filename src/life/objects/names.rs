//! The common names of the best-known patterns, as LifeWiki and Catagolue give them.

use super::{Shape, apgcode};
use crate::life::rules::geometry::Symmetry;

/// Patterns that repeat, by their apgcodes.
const OBJECTS: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs6_696", "beehive"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs6_25a4", "barge"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs8_69ic", "mango"),
    ("xs7_178c", "eater 1"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs14_69bqic", "paperclip"),
    ("xs8_35ac", "long ship"),
    ("xs9_31ego", "integral sign"),
    ("xs8_3pm", "shillelagh"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs6_bd", "snake"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs9_4aar", "hat"),
    ("xs10_35ako", "very long ship"),
    ("xs9_25ako", "very long boat"),
    ("xs8_178k8", "tub with tail"),
    ("xs12_raar", "mirrored table"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs8_312ko", "canoe"),
    ("xs16_j1u0696z11", "beehive on dock"),
    ("xs14_6970796", "cis-mirrored bun"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs10_32qr", "block on table"),
    ("xs14_j1u066z11", "block on dock"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs17_2ege1ege2", "twin hat"),
    ("xs10_69ar", "loop"),
    ("xs7_3lo", "long snake"),
    ("xs14_69bo8a6", "fourteener"),
    ("xs11_g0s453z11", "elevener"),
    ("xs8_rr", "bi-block"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_g0k053z11", "tripole"),
    ("xp2_0g0k053z32", "quadpole"),
    ("xp2_g8gid1e8z1226", "great on-off"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp2_rhewehr", "spark coil"),
    ("xp4_37bkic", "mold"),
    ("xp4_ssj3744zw3", "mazing"),
    ("xp8_g3jgz1ut", "blocker"),
    ("xp3_695qc8zx33", "jam"),
    ("xp30_w33z8kqrqk8zzzx33", "trans-queen bee shuttle"),
    ("xp30_w33z8kqrqk8zzzw33", "cis-queen bee shuttle"),
    ("xp5_idiidiz01w1", "octagon 2"),
    ("xp6_ccb7w66z066", "unix"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xp3_4hh186z07", "caterer"),
    ("xp5_3pmwmp3zx11", "fumarole"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

/// Patterns that do not repeat, by the digits that an apgcode would have.
const STARTS: &[(&str, &str)] = &[
    ("172", "R-pentomino"),
    ("j82z3", "acorn"),
    ("151x32", "diehard"),
    ("27d", "B-heptomino"),
    ("557", "pi-heptomino"),
    ("72e", "Herschel"),
    ("27", "T-tetromino"),
    ("1t1", "thunderbird"),
    ("27c", "century"),
    ("7iz231", "rabbits"),
    ("144az225", "bunnies"),
    ("ooy4s21182s8wgg80czy712201y03340cy533", "Gosper glider gun"),
    ("330ggzcc011zzzy5c22ey031e8zy534842zy766", "Simkin glider gun"),
];

pub(crate) fn of_object(apgcode: &str) -> Option<&'static str> {
    look_up(OBJECTS, apgcode)
}

/// The name that a shape has under Conway's rule, in any orientation.
pub(crate) fn of_start(shape: &Shape) -> Option<&'static str> {
    look_up(STARTS, &apgcode::digits(shape, &Symmetry::of_square())?)
}

fn look_up(names: &[(&str, &'static str)], wanted: &str) -> Option<&'static str> {
    names.iter().find(|&&(code, _)| code == wanted).map(|&(_, name)| name)
}

/// "blocks", "loaves", "tubs with tail".
pub(crate) fn plural(name: &str) -> String {
    let head_length = [" with ", " on "].iter().find_map(|link| name.find(link));
    let (head, tail) = name.split_at(head_length.unwrap_or(name.len()));
    let head = match head.split_at(head.len() - 1) {
        (stem, "f") => format!("{stem}ves"),
        (stem, "y") => format!("{stem}ies"),
        (_, "x") => format!("{head}es"),
        (_, "s") => head.to_string(),
        _ => format!("{head}s"),
    };
    head + tail
}

#[cfg(test)]
mod tests {
    use anyhow::Result;

    use super::*;
    use crate::Lines;
    use crate::life::engine::Tuning;
    use crate::life::formats::read::Reader;
    use crate::life::objects::identify::{Identity, Limits};

    /// A code that is not the shortest and first of its pattern would never be looked up.
    #[test]
    fn every_listed_pattern_gets_its_name() -> Result<()> {
        let objects = OBJECTS.iter().map(|&(code, name)| (code.to_string(), name));
        let starts = STARTS.iter().map(|&(digits, name)| (format!("xp0_{digits}"), name));
        for (code, name) in objects.chain(starts) {
            let world = Reader::default().read(&mut Lines::new(code.as_bytes()))?.world;
            let limits = Limits { rounds: 128, ..Limits::default() };
            let identity = Identity::of(world, limits, Tuning::default(), &mut |_| Ok(()))?;
            assert_eq!(identity.name, Some(name), "{code}");
        }
        Ok(())
    }

    #[test]
    fn plurals_are_english() {
        let names = ["block", "loaf", "half-bakery", "unix", "moose antlers", "tub with tail"];
        let plurals =
            ["blocks", "loaves", "half-bakeries", "unixes", "moose antlers", "tubs with tail"];
        assert_eq!(names.map(plural), plurals);
    }
}
