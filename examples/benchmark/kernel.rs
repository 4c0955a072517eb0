//! The dense engine alone, on each instruction set against the portable one.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use life_and_spider::life::{
    EngineKind, Format, Game, Output, Print, Reader, Scattering, Settings, Simd,
};
use life_and_spider::{Seed, Size};

use crate::{instruction_sets, median, table};

const RUNS: usize = 9;

/// Cells a second on a torus soup, after a first pass that touches all the memory.
fn rate(side: u32, simd: Simd, threads: usize) -> Result<f64> {
    let (mut reader, mut settings) = (Reader::default(), Settings::default());
    reader.size = Some(Size::square(side));
    reader.edges = Some(life_and_spider::life::Edges::Wrap);
    (settings.print, settings.statistics) = (Print::None, false);
    let tuning = &mut settings.tuning;
    (tuning.engine, tuning.simd, tuning.threads) =
        (EngineKind::Dense, simd, NonZeroUsize::new(threads));
    let mut sink = Output::new(Format::Text).sink(std::io::sink());
    let mut game =
        Game::start(reader.scatter(Scattering::default(), Seed(1))?, settings, &mut *sink)?;
    game.play(60)?;
    let cells = u64::from(side).pow(2);
    let (rounds, start) = ((5_000_000_000 / cells).max(120), Instant::now());
    game.play(rounds)?;
    Ok((cells * rounds) as f64 / start.elapsed().as_secs_f64())
}

pub fn run() -> Result<()> {
    table("Stepping alone", &["board", "threads", "instructions", "G cells/s", "against portable"]);
    let (cores, sets) = (std::thread::available_parallelism()?.get(), instruction_sets());
    for (side, threads) in [(1024, 1), (8192, 1), (8192, cores)] {
        let mut rates = vec![Vec::new(); sets.len()];
        for _ in 0..RUNS {
            for (&simd, rates) in sets.iter().zip(&mut rates) {
                rates.push(rate(side, simd, threads)?);
            }
        }
        let rates: Vec<f64> = rates.into_iter().map(median).collect();
        for (simd, rate) in sets.iter().zip(&rates) {
            let ratio = rate / rates[rates.len() - 1];
            println!("| {side}x{side} | {threads} | {simd} | {:.0} | {ratio:.1}x |", rate / 1e9);
        }
    }
    Ok(())
}
