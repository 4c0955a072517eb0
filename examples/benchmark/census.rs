//! `life census` as a whole process, against `bgolly` playing the same soups.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use life_and_spider::life::{Rule, Soup};

use crate::process::{Run, Workshop, race_all};
use crate::{instruction_sets, table};

const PREFIX: &str = "benchmark";
const SOUPS: u32 = 50_000;
/// `bgolly` cannot tell when a soup has settled, so it plays each for so many rounds.
const PEER_ROUNDS: u32 = 1000;
const PEER_SOUPS: u32 = 2000;

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    let census = |soups: u32, flags: &str| {
        shop.life(&format!("census --prefix {PREFIX} --soups {soups} {flags}"))
    };
    let peer = Run::new("bgolly", &format!("-q -q -a QuickLife -m {PEER_ROUNDS} -i {PEER_ROUNDS}"))
        .on(&side_by_side(&shop)?);
    let sets = instruction_sets();
    let ours: Vec<Run> = sets
        .iter()
        .flat_map(|simd| [1, 2].map(|count| format!("--simd {simd} --threads {count}")))
        .map(|flags| census(SOUPS, &flags))
        .collect();
    let expected = census(SOUPS, "").output()?;
    for run in &ours {
        ensure!(run.output()? == expected, "the census depends on --simd or --threads");
    }

    let times = race_all(&[&peer].into_iter().chain(&ours).collect::<Vec<&Run>>())?;
    let peer_rate = f64::from(PEER_SOUPS) / times[0];
    table(
        &format!("A census of {SOUPS} soups, where bgolly plays {peer_rate:.0} a second"),
        &["instructions", "soups a second", "against bgolly", "on two threads", "gain"],
    );
    for (simd, times) in sets.iter().zip(times[1..].chunks(2)) {
        let [one, two] = [times[0], times[1]].map(|seconds| f64::from(SOUPS) / seconds);
        println!("| {simd} | {one:.0} | {:.1}x | {two:.0} | {:.2}x |", one / peer_rate, two / one);
    }

    table("The census's memory, on one thread", &["soups", "peak"]);
    for soups in [10_000, 100_000, 1_000_000] {
        println!("| {soups} | {:.0} MB |", census(soups, "--threads 1").peak_megabytes()?);
    }
    Ok(())
}

/// One file with the first soups, too far apart to meet in the peer's rounds.
fn side_by_side(shop: &Workshop) -> Result<PathBuf> {
    let mut file = String::from("x = 0, y = 0, rule = B3/S23\n");
    for number in 0..PEER_SOUPS {
        let rle = Soup::of(&format!("{PREFIX}{number}")).rle(Rule::default())?;
        let cells: String = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
        file += &format!("{}{}$\n", cells.trim_end_matches('!'), 2 * PEER_ROUNDS);
    }
    shop.write("soups.rle", (file + "!\n").as_bytes())
}
