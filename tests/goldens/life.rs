//! `life` and its commands.

use crate::{goldens, on_terminal};

const BLINKER: &str = r"printf '000\n111\n000\n'";
/// Its scripts call `life`, which confinement forbids.
const CLASS: &str = "--unconfined tests/samples/graded";

goldens! {
    life_classroom: ["life < life1.board"];
    life_random: [
        "echo y | life --seed 1 -g 1",
        "life --random --seed 1 --size 5x12 --wrap -g 2",
        "life --random --critters 9 --size 6 --seed 1 -g 1",
        "life --random --density 0.2 --size 6 --seed 1 -g 1 --edges mirror",
    ];
    life_bonuses: [
        "life -g 24 --wrap --every 6 < examples/bonus1-wrap.board",
        "life < examples/bonus2-size.board",
        "life < examples/bonus3-continue.board",
        "life --border < examples/bonus4-edit.board",
        "life --until-stable < examples/bonus5-statistics.board",
        "life < examples/bonus6-notices.board",
    ];
    life_text: [
        "life -g 40 --print last --border --plot life1.board",
        "life -g 4 --every 2 --no-stats examples/glider.rle",
        "life -g 30 --print last --view -2,-2,14x40 --border examples/gun.rle",
        "life -g 20 --print last --rule B3/S2-i34q:K12*,8 examples/r-pentomino.rle",
    ];
    life_json: [
        "life -g 2 --format json life1.board",
        "life --format json < examples/bonus4-edit.board",
        "life --format json --print none < examples/bonus6-notices.board",
        r"printf '000\n111\n000\nrun 2\nwrap\ny\n' | life --format json",
        "life -g 1e18 --print last --no-stats --format json examples/glider.rle",
        "life -g 1 --format json --random --seed 2 --size 4 --edges mirror",
    ];
    life_csv: [
        "life --format csv life1.board",
        "life -g 100 --every 50 --no-stats --format csv examples/acorn.rle",
    ];
    life_files: ["board", "rle", "cells", "life106", "mc"].map(|format| {
        format!("for start in '--wrap life1.board' examples/acorn.rle; do life -g 7 --format {format} $start; done")
    });
    life_images: [
        format!("{BLINKER} | life -g 2 --format pbm | od -An -v -tx1 | xargs"),
        format!("{BLINKER} | life -g 2 --format gif | cksum"),
        "life -g 30 --format gif --delay 50 examples/gun.rle | cksum".into(),
    ];
    life_reading: ["same", "others", "patterns", "refused"].map(|folder| {
        format!("export LC_ALL=C; for file in tests/samples/{folder}/*; do echo $file; life -g 0 --format rle $file 2>&1; done")
    });
    life_on_a_terminal: [
        on_terminal("life", &["(y/n)? ", "n\n", "empty line", "000\n111\n000\n\n", "Continue", "y\n", "Continue", "n\n"]),
        on_terminal("life -i life1.board", &["Continue", "add 0 0\n", "Continue", "y\n", "Continue", "n\n"]),
        on_terminal("life -g 2 --watch --delay 0 examples/bonus1-wrap.board", &[]),
        on_terminal("life check --size 10 tests/samples/wrong-round-4.txt", &[]),
    ];
    life_usage: [
        "life --size 0 life1.board",
        "life --wrap --edges dead life1.board",
        "life --wrap examples/glider.rle",
        "life --print none --border --seed 1 --memory 8 life1.board",
        "life --threads 2 --print none examples/gun.rle",
        "life life1.board check",
        "life no-such.board",
    ];
    life_help: ["-h", "--help", "check --help", "grade --help", "identify --help", "census --help"]
        .map(|words| format!("life {words}"));
    life_completions: ["life completions fish"];
    life_check: ["text", "json"].map(|format| [
        format!("life life1.board | life check --format {format}"),
        format!("life -g 3 life1.board | life check -g 5 --format {format}"),
        format!("life --wrap examples/mistakes.board | life check --board examples/mistakes.board --format {format}"),
        format!("life check --size 10 tests/samples/wrong-round-4.txt --format {format}"),
        format!("life check tests/samples/printouts/two-mistakes.txt --format {format}"),
        format!("echo hello | life check --format {format}"),
    ]).concat();
    life_check_printouts: [
        "export LC_ALL=C; for file in tests/samples/printouts/*.txt; do echo $file; life check --format json $file 2>&1; done",
    ];
    life_grade: [
        format!("life grade {CLASS} --rounds 3"),
        format!("life grade {CLASS} --rounds 3 --format json --points 20"),
        format!("life grade {CLASS} --rounds 5 --format text --board life1.board"),
        format!("life grade {CLASS}/wraps.sh --rounds 3 --seed 1 --format gradescope"),
        format!("life grade {CLASS}/nothing --format gradescope"),
    ];
    life_identify: ["text", "json"].map(|format| [
        format!("life identify --format {format} life1.board"),
        format!("life identify --format {format} examples/glider.rle examples/gun.rle examples/r-pentomino.rle no-such.rle"),
        format!("life identify --format {format} -g 50 examples/acorn.rle"),
        format!("life identify --format {format} --soup soup12"),
        format!("{BLINKER} | life identify --format {format}"),
        format!("echo 2o! | life identify --format {format}"),
    ]).concat();
    life_census: ["life census --soups 60", "life census --soups 20 -g 300 --rule B36/S23 --format json"];
}
