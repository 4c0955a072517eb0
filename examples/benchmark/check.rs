//! How long `life check` takes to judge a printout, against `wc` on the same file.

use anyhow::Result;

use crate::process::{Run, Workshop, duration, project, race};
use crate::table;

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    table("Checking a printout", &["printout", "MB", "judged in", "against `wc -w`", "peak"]);
    let small = project().join("examples/mistakes.board");
    let (large, _) = shop.life("--random --seed 1 --size 1000 -g 0 --format board").output()?;
    let large = shop.write("large.board", large.as_bytes())?;
    for (name, board, flags, is_damaged) in [
        ("20x20, 10 right rounds", &small, "", false),
        ("20x20, 10 rounds with two mistakes", &small, "--wrap --rule B36/S23", false),
        ("20x20, 10 rounds that nothing explains", &small, "--wrap", true),
        ("20x20, round 10 alone, that nothing explains", &small, "--wrap --print last", true),
        ("20x20, 10,000 right rounds", &small, "-g 10000", false),
        ("1000x1000, 10 right rounds", &large, "", false),
    ] {
        let (text, _) = shop.life(&format!("--no-stats {flags}")).on(board).output()?;
        // In another program's style, so that it has to be learnt.
        let mut text =
            text.replace("Game of Life: round", "Day").replace(' ', ".").replace('*', "#");
        if is_damaged {
            let (start, later) = text.split_at(text.find("Day.1").unwrap_or(0));
            text = start.to_string() + &later.replace("\n.#", "\n#.").replace("#.\n", "..\n");
        }
        let file = shop.write("printout", text.as_bytes())?;
        let is_right = !flags.contains("--wrap");
        let check = shop.life("check --board").on(board).on(&file).exiting(i32::from(!is_right));
        let [ours, theirs] = race([&check, &Run::new("wc", "-w").on(&file)])?;
        println!(
            "| {name} | {:.3} | {} | {:.0}x | {:.0} MB |",
            text.len() as f64 / 1e6,
            duration(ours),
            ours / theirs,
            check.peak_megabytes()?
        );
    }
    Ok(())
}
