//! `life census`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use crate::cli::life::flags::rounds;
use crate::cli::life::identify::MOST_ROUNDS;
use crate::cli::terminal::{self, Exit, Progress, ReportFormat, choice, exit_as_interrupted, warn};
use crate::life::{Limits, Rule, Simd, Survey, Tuning};

/// Enough for centuries, and few enough that every count fits in 64 bits.
const MOST_SOUPS: u64 = 1_000_000_000_000_000;
/// For each thread, should a soup need HashLife.
const MEMORY: u64 = 256 << 20;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
#[command(after_help = "Ctrl-C prints the census of the soups so far, and exits with 130.")]
pub(crate) struct CensusFlags {
    /// How many soups to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=MOST_SOUPS))]
    soups: u64,
    /// The same prefix gives the same soups, here and in apgsearch
    #[arg(long, value_name = "TEXT", default_value = "soup", allow_hyphen_values = true)]
    prefix: String,
    /// Any two-state rule without B0, such as B36/S23, B3/S2-i34q or B2/S34H
    #[arg(long, value_name = "R")]
    rule: Option<Rule>,
    /// Give a soup up after this many rounds
    #[arg(short = 'g', long, alias = "generations", value_name = "N", default_value_t = Limits::default().rounds)]
    #[arg(value_parser = rounds(1..=MOST_ROUNDS))]
    rounds: u64,
    /// Threads (default: one for each core)
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The instruction set
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = choice(Simd::ALL, Simd::name))]
    simd: Simd,
    /// Tables, or one JSON object
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

pub(crate) fn run(flags: CensusFlags) -> Result<Exit> {
    let tuning = Tuning {
        threads: flags.threads.and_then(|count| NonZeroUsize::new(count.into())),
        simd: flags.simd,
        memory: MEMORY,
        ..Tuning::default()
    };
    let survey = Survey {
        prefix: flags.prefix,
        soups: flags.soups,
        rule: flags.rule.unwrap_or_default(),
        rounds: flags.rounds,
        tuning,
    };
    // The soups in hand are finished first. A second Ctrl-C does not wait for them.
    let interrupt = || {
        if IS_INTERRUPTED.swap(true, Relaxed) {
            exit_as_interrupted();
        }
    };
    ctrlc::set_handler(interrupt).context("cannot prepare for Ctrl-C")?;
    let played = AtomicU64::new(0);
    let census = Progress::during(
        || format!("Soup {} of {}", played.load(Relaxed), survey.soups),
        || survey.run(&IS_INTERRUPTED, &mut |soups| played.store(soups, Relaxed)),
    )?;
    let mut out = terminal::output();
    match flags.format {
        ReportFormat::Text => census.write_text(&mut out)?,
        ReportFormat::Json => census.write_json(&mut out)?,
    }
    out.flush()?;
    if census.soups() < survey.soups {
        warn(format_args!("interrupted after {} of {} soups", census.soups(), survey.soups));
        exit_as_interrupted();
    }
    Ok(Exit::Done)
}
