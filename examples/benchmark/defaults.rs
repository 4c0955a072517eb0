//! `life` with its default settings: against Golly, and against the fastest engine that it can be told to use.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::life::{QUIET, Work, best_flags, bgolly};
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
    as_it_comes(&shop)?;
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

/// Statistics are on, as they are by default. The last columns tell what they and the choice of engine cost.
fn as_it_comes(shop: &Workshop) -> Result<()> {
    let simd = usual_and_widest()[0];
    let soup = shop.plane_soup(1024)?;
    let under_a_table = shop.life("--rule B3/S2-i34q -g 0 --format rle").on(&soup);
    let works = [
        ("1024x1024 torus soup", shop.soup(1024, 1, "rle")?, 10_000),
        ("1024x1024 soup", soup, 10_000),
        ("the same under B3/S2-i34q", shop.save("table-soup.rle", &under_a_table)?, 2000),
        (
            "lidka-predecessor",
            shop.golly_pattern("Life/Methuselahs/lidka-predecessor.rle")?,
            1 << 15,
        ),
        ("breeder", shop.golly_pattern("Life/Breeders/breeder.lif")?, 4096),
        ("demonoid", shop.golly_pattern("HashLife/demonoid-c512-hashlife-friendly.mc.gz")?, 256),
        ("50,000 gliders far apart", far_gliders(shop, 50_000)?, 256),
    ];
    let columns = [
        "work",
        "bgolly",
        "default",
        "ratio",
        "--no-stats",
        "ratio",
        "over the fastest engine",
        "statistics, on one engine",
    ];
    table(&format!("The default settings, with {simd}"), &columns);
    for (name, file, rounds) in works {
        let work = Work { name: format!("{name}, {rounds} rounds"), file, rounds };
        let words = format!("-g {rounds} --simd {simd} --print none");
        let ours = |flags: &str| shop.life(&format!("{words} {flags}")).on(&work.file);
        // Without statistics HashLife could leap, so on the plane both runs keep to tiles.
        let (algorithm, engine) = if name.contains("torus") {
            (format!("-a QuickLife -i {rounds}"), "")
        } else {
            (best_flags(&work)?, "--engine tiles")
        };
        let theirs = bgolly(&work.file, rounds, &format!("-q -q {algorithm}"));
        let [golly, default, quiet] = race([&theirs, &ours(""), &ours("--no-stats")])?;
        let [counted, plain] = race([&ours(engine), &ours(&format!("{engine} --no-stats"))])?;
        let choice = ratio(shop, &work.file, &format!("{words} --no-stats"))?;
        print!("| {} | {} ", work.name, duration(golly));
        for own in [default, quiet] {
            print!("| {} | {:.2}x ", duration(own), golly / own);
        }
        println!("| {choice:.2} | {:.2} |", counted / plain);
    }
    Ok(())
}

/// Gliders at random distances on a few lanes, like the tape of a large spaceship such as Gemini.
fn far_gliders(shop: &Workshop, count: u32) -> Result<PathBuf> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut rle = String::from("x = 0, y = 0, rule = B3/S23\n");
    let mut row: u64 = 0;
    for _ in 0..count {
        let left: u64 = 1 + row + 300 * dice.random_range(0..8);
        let gap: u64 = dice.random_range(20..100);
        writeln!(rle, "{}bo${}bo${left}b3o{gap}$", left + 1, left + 2)?;
        row += 2 + gap;
    }
    shop.write("far-gliders.rle", (rle + "!\n").as_bytes())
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
