//! `life` against Golly's `bgolly`, as whole processes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, Workshop, duration, project, race};
use crate::table;

const QUIET: &str = "--print none --no-stats";

/// Patterns of Golly's collection, each with the power of two that it is played to.
const COLLECTION: [(&str, u32); 5] = [
    ("HashLife/metacatacryst.mc", 32),
    ("HashLife/mosquito5.mc", 24),
    ("Life/Methuselahs/ark1.rle", 20),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    ("Life/Methuselahs/lidka-predecessor.rle", 15),
];

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    let columns = ["work", "bgolly", "life", "ratio", "bgolly's peak", "life's peak"];
    table("Boards", &columns);
    let boxed = |name: &str| {
        let pattern = project().join("examples").join(name);
        shop.save(name, &shop.life("--size 4096 -g 0 --format rle").on(&pattern))
    };
    let medium = shop.soup(1024, 1, "rle")?;
    for (work, file, rounds) in [
        ("20x20 torus soup", shop.soup(20, 1, "rle")?, 1_000_000),
        ("1024x1024 torus soup", medium.clone(), 10_000),
        ("8192x8192 torus soup", shop.soup(8192, 1, "rle")?, 100),
        ("acorn on 4096x4096", boxed("acorn.rle")?, 5206),
        ("Gosper gun on 4096x4096", boxed("gun.rle")?, 100_000),
    ] {
        compare(
            &shop,
            &format!("{work}, {rounds} rounds"),
            &file,
            rounds,
            &format!("-a QuickLife -i {rounds}"),
        )?;
    }

    table("The plane, against bgolly's best algorithm and step", &columns);
    let patterns = std::env::var_os("GOLLY_PATTERNS")
        .map_or("/usr/share/golly/Patterns".into(), PathBuf::from);
    let mut product = 1.0;
    for (name, power) in COLLECTION {
        let (file, rounds) = (patterns.join(name), 1 << power);
        let (stem, flags) =
            (file.file_stem().unwrap_or_default().display(), best_flags(&file, power)?);
        product *=
            compare(&shop, &format!("{stem} to 2^{power} (`{flags}`)"), &file, rounds, &flags)?;
    }
    println!("\nGeometric mean: {:.1}x", product.powf(1.0 / COLLECTION.len() as f64));

    table("Overheads", &["work", "time", "against", "time", "ratio"]);
    let plain = shop.life(&format!("-g 10000 {QUIET}")).on(&medium);
    let counted = shop.life("-g 10000 --print none").on(&medium);
    let classroom = shop.life("").reading(&project().join("life1.board"));
    let nothing = Run::new("/bin/true", "").reading(&project().join("life1.board"));
    for (work, run, base, baseline) in [
        ("1024x1024 soup with statistics", counted, "without", plain),
        ("`life < life1.board`", classroom, "`/bin/true`", nothing),
    ] {
        let [time, base_time] = race([&run, &baseline])?;
        println!(
            "| {work} | {} | {base} | {} | {:.2}x |",
            duration(time),
            duration(base_time),
            time / base_time
        );
    }
    Ok(())
}

fn bgolly(file: &Path, rounds: u64, flags: &str) -> Run {
    Run::new("bgolly", &format!("-M 2000 -m {rounds} {flags}")).on(file)
}

/// Tries both algorithms and several steps, and gives up on each once it is slower than the best.
fn best_flags(file: &Path, power: u32) -> Result<String> {
    let mut best = (60.0, None);
    let hashed = [0, 4, 8].map(|less| ("HashLife", power - less));
    for (algorithm, step) in hashed.into_iter().chain([("QuickLife", power)]) {
        let flags = format!("-a {algorithm} -i {}", 1_u64 << step);
        let run = bgolly(file, 1 << power, &format!("-q -q {flags}"))
            .under("timeout", &best.0.to_string());
        if let Some(seconds) = run.seconds().ok().filter(|&seconds| seconds < best.0) {
            best = (seconds, Some(flags));
        }
    }
    best.1.with_context(|| format!("bgolly cannot play {}", file.display()))
}

/// Prints a row, and returns its ratio.
fn compare(shop: &Workshop, work: &str, file: &Path, rounds: u64, flags: &str) -> Result<f64> {
    let ours = shop.life(&format!("-g {rounds} {QUIET}")).on(file);
    let theirs = bgolly(file, rounds, &format!("-q -q {flags}"));
    let (json, _) = shop.life(&format!("-g {rounds} {QUIET} --format json")).on(file).output()?;
    let end: serde_json::Value = serde_json::from_str(json.lines().last().unwrap_or(""))?;
    let (log, _) = bgolly(file, rounds, flags).output()?;
    let population =
        log.lines().last().and_then(|line| line.rsplit(' ').next()).unwrap_or("").replace(',', "");
    ensure!(
        end["population"] == population.parse::<u64>()?,
        "{work}: life has {}, bgolly {population}",
        end["population"]
    );
    let [peer, own] = race([&theirs, &ours])?;
    let (peer_peak, own_peak, ratio) =
        (theirs.peak_megabytes()?, ours.peak_megabytes()?, peer / own);
    println!(
        "| {work} | {} | {} | {ratio:.1}x | {peer_peak:.0} MB | {own_peak:.0} MB |",
        duration(peer),
        duration(own)
    );
    Ok(ratio)
}
