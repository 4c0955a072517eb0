//! Damaged input gets a result or a clean error, and never a panic or a hang.
//!
//! `FUZZ_CASES=5000000 cargo test --test properties damage` searches for longer.

use anyhow::Result;
use life_and_spider::life::{Form, Format, Print, Reader, Scattering, Settings};
use life_and_spider::marking::life::Check;
use life_and_spider::marking::spider::Check as PathCheck;
use life_and_spider::spider::{Heuristic, Moves, Scenario};
use life_and_spider::{ErrorKind, Lines, Seed};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::forms::{any_world, classroom_form, small_board, written};
use crate::{Dice, dice, pick, play};

const SPLINTERS: &[&str] = &[
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    "\"",
    "0",
    "1",
    "2",
    "-1",
    "*",
    ".",
    "#",
    "!",
    "$",
    "o",
    "b",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "=",
    ":",
    "|",
    "\0",
    "\x1b",
    "é",
    "×",
    "/*",
    "32769",
    "4611686018427387904",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999999",
    "size ",
    "█",
    "·",
    "> ",
    "```",
    "[code]",
    "\\u00",
    "...",
    "A",
    "p",
    "History",
    "\n#----\n",
    "\n3\n",
    "\nrows = 2\n",
    "\nrule: ",
    "\n1 0 3 0 1\n",
    "\nsize 3\n",
    "#P ",
    "#R ",
    "#CXRLE Pos=",
    ":T",
    "x = ",
    "\n63 1 1 1 1\n",
    "\nPopulation 3\n",
    "\nGame of Life: round 1\n",
    "\nTop left at row 4611686018427387900, column -4611686018427387904\n",
];

fn cases() -> u64 {
    std::env::var("FUZZ_CASES").map_or(20_000, |cases| cases.parse().unwrap())
}

pub fn damage(text: &str, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..dice.random_range(1..4) {
        let reach = pick(&[bytes.len(), bytes.len().min(60)], dice);
        let at = dice.random_range(0..=reach);
        let end = bytes.len().min(at + dice.random_range(0..4));
        match dice.random_range(0..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..end, [dice.random::<u8>()])),
            2 => drop(bytes.drain(at..end)),
            _ => drop(bytes.splice(at..end, pick(SPLINTERS, dice).bytes())),
        }
    }
    bytes
}

/// Runs `read` on damaged samples, and requires both outcomes to occur.
fn withstand(
    seed: u64,
    cases: u64,
    sample: fn(&mut Dice) -> String,
    read: fn(&[u8], &mut Dice) -> Result<()>,
) {
    let (dice, mut refused, mut text) = (&mut dice(seed), 0, String::new());
    for case in 0..cases {
        if case % 50 == 0 {
            text = sample(dice);
        }
        let bytes = damage(&text, dice);
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&bytes, dice)));
        if let Err(error) =
            outcome.unwrap_or_else(|_| panic!("on {:?}", String::from_utf8_lossy(&bytes)))
        {
            let message = format!("{error:#}");
            assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
            assert_ne!(ErrorKind::of(&error), ErrorKind::Other, "{message}");
            refused += 1;
        }
    }
    assert!(0 < refused && refused < cases, "{refused} refused");
}

fn read_and_play(bytes: &[u8], dice: &mut Dice) -> Result<()> {
    let (mut reader, mut settings) = (Reader::default(), Settings::default());
    reader.form = Form::ALL.choose(dice).copied().filter(|_| dice.random_bool(0.2));
    reader.size =
        dice.random_bool(0.1).then(|| life_and_spider::Size::square(dice.random_range(1..80)));
    (settings.print, settings.tuning.memory) = (Print::None, 4 << 20);
    play(bytes, reader, settings, Format::Json, |game| game.play(1)).map(drop)
}

#[test]
fn classroom_boards() {
    withstand(20, cases(), |dice| classroom_form(&small_board(dice), dice), read_and_play);
}

#[test]
fn patterns_and_our_own_output() {
    let sample = |dice: &mut Dice| {
        let world = std::iter::repeat_with(|| any_world(dice))
            .find(|world| world.creatures.len() < 200)
            .unwrap();
        match [Format::Rle, Format::Mc, Format::Cells, Format::Life106, Format::Text, Format::Json]
            .get(dice.random_range(0..7))
        {
            Some(&format) => written(&world, format),
            None => "#Life 1.05\n#R 23/3\n#P -1 -1\n.*\n..*\n***\n#P 10 3\n**\n".into(),
        }
    };
    withstand(21, cases(), sample, read_and_play);
}

#[test]
fn other_peoples_files() {
    let sample = |dice: &mut Dice| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/others");
        let mut paths: Vec<_> =
            std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        std::fs::read_to_string(paths.choose(dice).unwrap()).unwrap()
    };
    withstand(25, cases(), sample, read_and_play);
}

#[test]
fn printouts() {
    let sample = |dice: &mut Dice| match dice.random_range(0..4) {
        0 => written(&small_board(dice), Format::Text).repeat(2).replace("After", "Then"),
        _ => crate::printouts::sample(dice),
    };
    // A damaged printout is mostly a wrong one, and the search for its mistakes takes a while.
    withstand(24, cases() / 20, sample, |bytes, dice| {
        let board = dice
            .random_bool(0.3)
            .then(|| Reader::default().scatter(Scattering::default(), Seed(1)))
            .transpose()?;
        let check = Check { board, ..Check::default() };
        check.run(&mut Lines::new(bytes))?.write_text(&mut std::io::sink())
    });
}

#[test]
fn scenarios() {
    let sample = |dice: &mut Dice| {
        let samples = [
            "# chase\nsize 12x30\nspider 11 8\nant 4 4 E\nant 0 3 SE at 6\nspeed 2\nseed 7\n",
            ". . A\n> . .\n. S .\nheading NE\nplay\n1\n",
            "moves -2,1 0,1 N2\norder spider-first\nsearch astar:max(dr, 1)\nspider 1 1\n",
        ];
        pick(&samples, dice).to_string()
    };
    withstand(22, cases(), sample, |bytes, _| {
        Scenario::read(&mut Lines::new(bytes), None)?.setup(None).map(drop)
    });
}

#[test]
fn sets_of_moves() {
    let sample = |dice: &mut Dice| {
        pick(&["[(-2, 1), (0, 9), (1, 0)]", "NNE n3e1 STAY", "king"], dice).to_string()
    };
    withstand(24, cases() / 4, sample, |bytes, _| {
        String::from_utf8_lossy(bytes).parse::<Moves>().map(drop)
    });
}

#[test]
fn students_paths() {
    let sample = |dice: &mut Dice| {
        let samples = [
            "Path: (3,1) -> (1,2) -> (0,4)\n[3, 1]\n[1, 2]\n",
            "Moves: NNE ENE up-up-left UR\npath is 2 4 8\n",
            "spider row=3, col=1\nant x: 1, y: 0\nspider row=1, col=2\nno catch\n",
            "b1 c3 e4\n16 -> 7 -> 4\n42 23 15\n",
            ".A...\n.....\n.....\n.S...\n\n| | |A| | |\n| | |S| | |\n.....\n.....\n",
        ];
        pick(&samples, dice).to_string()
    };
    withstand(25, cases() / 4, sample, |bytes, dice| {
        let rules =
            pick(&["", "moves king", "moves STAY E", "order spider-first", "speed 9"], dice);
        let scenario = format!("size 4x5\nspider 3 1\nant 0 2 E\n{rules}\n");
        let setup = Scenario::read(&mut Lines::new(scenario.as_bytes()), None)?.setup(None)?;
        let report = PathCheck::default().run(setup.first_chase()?.0, &mut Lines::new(bytes))?;
        report.write_text(None, &mut Vec::new())?;
        report.write_json(&mut Vec::new())
    });
}

#[test]
fn formulas() {
    let sample = |_: &mut Dice| {
        "max(abs(dr), -dc ^ 2) / (2 + speed) - if(dx % 2 >= 1, hypot(sr, ac), ceil(avg))"
            .to_string()
    };
    withstand(23, cases(), sample, |bytes, _| {
        String::from_utf8_lossy(bytes).parse::<Heuristic>().map(drop)
    });
}
