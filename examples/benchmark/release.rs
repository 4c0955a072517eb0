//! `life` against another build of itself, such as the last release, which `OTHER_LIFE` names.

use anyhow::{Result, ensure};
use life_and_spider::life::Simd;

use crate::life::{QUIET, Work, works_on_the_plane};
use crate::process::{Run, Workshop, duration, project, race};
use crate::{geometric_mean, table, usual_and_widest};

pub fn run() -> Result<()> {
    let Ok(other) = std::env::var("OTHER_LIFE") else {
        println!("\nTo compare with another build, set OTHER_LIFE to its path.");
        return Ok(());
    };
    let shop = Workshop::new()?;
    start_up(&shop, &other)?;
    let mut tori = Vec::new();
    for (side, rounds) in [(1024, 10_000), (8192, 1000)] {
        let name = format!("{side}x{side} torus soup, {rounds} rounds");
        tori.push(Work { name, file: shop.soup(side, 1, "rle")?, rounds });
    }
    let plane = works_on_the_plane(&shop)?;
    for simd in usual_and_widest() {
        table(
            &format!("Against the other build, with {simd}"),
            &["work", "other", "this", "ratio"],
        );
        let compare = |work: &Work, flags: &str| compare(&shop, &other, simd, work, flags);
        for work in &tori {
            compare(work, "--threads 1")?;
        }
        compare(&tori[0], "--engine dense")?;
        let ratios: Result<Vec<f64>> = plane.iter().map(|work| compare(work, "")).collect();
        println!("\nGeometric mean on the plane: {:.2}x", geometric_mean(&ratios?));
    }
    Ok(())
}

/// The classroom run, which takes little more than the start of the process.
fn start_up(shop: &Workshop, other: &str) -> Result<()> {
    let board = project().join("life1.board");
    let [peer, own] = race([&Run::new(other, "").reading(&board), &shop.life("").reading(&board)])?;
    table("Start-up, against the other build", &["work", "other", "this", "ratio"]);
    println!(
        "| life < life1.board | {} | {} | {:.2}x |",
        duration(peer),
        duration(own),
        peer / own
    );
    Ok(())
}

/// Prints a row, and returns its ratio.
fn compare(shop: &Workshop, other: &str, simd: Simd, work: &Work, flags: &str) -> Result<f64> {
    let words = format!("-g {} {QUIET} --simd {simd} {flags}", work.rounds);
    let (theirs, ours) = (Run::new(other, &words).on(&work.file), shop.life(&words).on(&work.file));
    ensure!(theirs.population()? == ours.population()?, "{}: the builds disagree", work.name);
    let [peer, own] = race([&theirs, &ours])?;
    let name = format!("{} {flags}", work.name);
    println!("| {} | {} | {} | {:.2}x |", name.trim(), duration(peer), duration(own), peer / own);
    Ok(peer / own)
}
