//! Stepping alone, against what the core can do.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use life_and_spider::life::{
    EngineKind, Format, Game, Output, Print, Reader, Scattering, Settings, Simd,
};
use life_and_spider::{Seed, Size};

use crate::vector::{Backend, Cpu, Task, Vector};
use crate::{median, table};

const RUNS: usize = 9;

/// Three-input operations in chains that do not wait for each other.
struct Ceiling;

impl Task for Ceiling {
    /// Cells a second, at nine operations for each vector of cells.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        const CHAINS: usize = 16;
        const STEPS: usize = 5_000_000;
        let words: [u64; CHAINS + 8] = black_box(std::array::from_fn(|index| index as u64));
        let (b, c) = (cpu.splat(black_box(3)), cpu.splat(black_box(5)));
        let mut chains = [b; CHAINS];
        for (index, chain) in chains.iter_mut().enumerate() {
            *chain = cpu.load(&words[index..]);
        }
        let start = Instant::now();
        for _ in 0..STEPS {
            for chain in &mut chains {
                *chain = C::Vector::ternary::<0x16>(*chain, b, c);
            }
        }
        for chain in chains {
            black_box(chain);
        }
        (CHAINS * STEPS * C::Vector::LANES * 64) as f64 / 9.0 / start.elapsed().as_secs_f64()
    }
}

/// Cells a second on a torus soup, after a first pass that touches all the memory.
fn rate(side: u32, simd: Simd, threads: usize) -> Result<f64> {
    let (mut reader, mut settings) = (Reader::default(), Settings::default());
    (reader.size, reader.wrap) = (Some(Size::square(side)), true);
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
    table(
        "Stepping alone",
        &["board", "instructions", "threads", "G cells/s", "of one core's ceiling"],
    );
    let cores = std::thread::available_parallelism()?.get();
    let avx512 = Backend::avx512();
    for (side, simd, threads) in [
        (1024, Simd::Auto, 1),
        (16_384, Simd::Auto, 1),
        (16_384, Simd::Auto, cores),
        (1024, Simd::Avx2, 1),
        (1024, Simd::Portable, 1),
    ] {
        if simd == Simd::Avx2 && Backend::avx2().is_none() {
            continue;
        }
        let (mut rates, mut ceilings) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            ceilings.extend(avx512.map(|backend| backend.run(Ceiling)));
            rates.push(rate(side, simd, threads)?);
        }
        let (rate, ceiling) = (median(rates), avx512.map(|_| median(ceilings)));
        let share = ceiling.map_or("no AVX-512".into(), |ceiling| {
            format!("{:.0}% of {:.0}", 100.0 * rate / ceiling, ceiling / 1e9)
        });
        println!("| {side}x{side} | {simd} | {threads} | {:.0} | {share} |", rate / 1e9);
    }
    Ok(())
}
