//! The engine that `life` picks, against the fastest one that it can be told to use.

use std::path::Path;

use anyhow::{Context, Result};

use crate::life::QUIET;
use crate::process::{Run, Workshop, duration, project, race};
use crate::{table, usual_and_widest};

/// The view keeps the cost of printing out of the comparison.
const SETTINGS: [(&str, &str); 5] = [
    ("last round", QUIET),
    ("every 1000", "--every 1000 --no-stats --view 0,0,3"),
    ("every 10", "--every 10 --no-stats --view 0,0,3"),
    ("statistics", "--print none"),
    ("8 MiB", "--print none --no-stats --memory 8"),
];

pub fn run() -> Result<()> {
    let (shop, simd) = (Workshop::new()?, usual_and_widest()[0]);
    let example = |name: &str| project().join("examples").join(name);
    let boxed_gun = shop.life("--size 2048 -g 0 --format rle").on(&example("gun.rle"));
    let works = [
        ("Gosper gun", example("gun.rle"), 30_000),
        ("acorn", example("acorn.rle"), 100_000),
        ("256x256 soup", shop.plane_soup(256)?, 30_000),
        ("1024x1024 soup", shop.plane_soup(1024)?, 10_000),
        ("breeder", shop.golly_pattern("Life/Breeders/breeder.lif")?, 8000),
        ("ark1", shop.golly_pattern("Life/Methuselahs/ark1.rle")?, 40_000),
        (
            "Turing machine",
            shop.golly_pattern("Life/Signal-Circuitry/Turing-Machine-3-state.rle")?,
            10_000,
        ),
        ("metapixel-galaxy", shop.golly_pattern("HashLife/metapixel-galaxy.mc.gz")?, 500),
        ("1024x1024 torus soup", shop.soup(1024, 1, "rle")?, 10_000),
        ("gun on 2048x2048", shop.save("boxed-gun.rle", &boxed_gun)?, 20_000),
    ];
    let columns: Vec<&str> = ["work"].into_iter().chain(SETTINGS.map(|(name, _)| name)).collect();
    table(&format!("The default's time over the fastest engine's, with {simd}"), &columns);
    for (name, file, rounds) in &works {
        print!("| {name}, {rounds} rounds ");
        for (_, flags) in SETTINGS {
            print!("| {:.2} ", ratio(&shop, file, &format!("-g {rounds} --simd {simd} {flags}"))?);
        }
        println!("|");
    }

    table("Tiles on an 8192x8192 soup, 500 rounds", &["one thread", "the default", "gain"]);
    let soup = shop.plane_soup(8192)?;
    let with = |flags: &str| shop.life(&format!("-g 500 {QUIET} --simd {simd} {flags}")).on(&soup);
    let [one, all] = race([&with("--threads 1"), &with("")])?;
    println!("| {} | {} | {:.2}x |", duration(one), duration(all), one / all);
    Ok(())
}

fn ratio(shop: &Workshop, file: &Path, words: &str) -> Result<f64> {
    let default = shop.life(words).on(file);
    // An engine that is far slower is cut off, and one that cannot play the pattern fails.
    let limit = (4.0 * default.seconds()? + 0.1).to_string();
    let mut tried: Vec<(f64, Run)> = Vec::new();
    for engine in ["dense", "tiles", "hashlife"] {
        let run = shop.life(&format!("{words} --engine {engine}")).on(file);
        let times = (0..3).map_while(|_| run.under("timeout", &limit).seconds().ok());
        tried.extend(times.reduce(f64::min).map(|seconds| (seconds, run)));
    }
    let (_, fastest) =
        tried.iter().min_by(|a, b| a.0.total_cmp(&b.0)).context("no engine is near")?;
    let [own, peer] = race([&default, fastest])?;
    Ok(own / peer)
}
