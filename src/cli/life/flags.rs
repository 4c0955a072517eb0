//! The flags of a game.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::{StringValueParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};

use super::board_flags::BoardFlags;
use super::reading_flags::ReadingFlags;
use crate::cli::terminal::choice;
use crate::life::{Command, EngineKind, Format, Simd, Window};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum WhichRounds {
    All,
    Last,
    None,
}

// The short help must fit one screen, so it leaves out most flags.
#[derive(Args)]
#[command(mut_arg("edges", |flag| flag.help_heading("The game").hide_short_help(true)))]
#[command(mut_arg("rule", |flag| flag.help(RULE_HELP).help_heading("The game").hide_short_help(true)))]
#[command(mut_arg("from", |flag| flag.hide_short_help(true)))]
#[command(mut_arg("alive", |flag| flag.hide_short_help(true)))]
#[command(mut_arg("axes", |flag| flag.hide_short_help(true)))]
#[command(mut_arg("origin", |flag| flag.hide_short_help(true)))]
pub(crate) struct GameFlags {
    /// The board or pattern; without it, or with -, standard input
    #[arg(hide_short_help = true, conflicts_with = "random")]
    pub(crate) file: Option<PathBuf>,
    /// Rounds to play, such as 50, 1e6 or 2^20 (default 10)
    #[arg(short = 'g', long, alias = "generations", value_name = "N", value_parser = rounds(0..=Command::MOST_ROUNDS))]
    pub(crate) rounds: Option<u64>,
    #[command(flatten)]
    pub(crate) board_flags: BoardFlags,
    /// Start from a random board
    #[arg(long, conflicts_with_all = ["from", "alive", "axes", "origin"])]
    pub(crate) random: bool,
    /// Give a random board exactly N creatures
    #[arg(long, value_name = "N")]
    pub(crate) critters: Option<u64>,
    /// Ask after each round; add and kill creatures
    #[arg(short, long)]
    pub(crate) interactive: bool,

    /// The chance of a creature in each cell of a random board (default 0.5)
    #[arg(
        long,
        value_name = "P",
        conflicts_with = "critters",
        help_heading = "The start",
        hide_short_help = true
    )]
    pub(crate) density: Option<f64>,
    /// The same seed gives the same random board
    #[arg(long, value_name = "S", help_heading = "The start", hide_short_help = true)]
    pub(crate) seed: Option<u64>,
    #[command(flatten)]
    pub(crate) reading_flags: ReadingFlags,

    /// Stop at the first repeat; without -g, give up after 100000 rounds
    #[arg(long, help_heading = "The game", hide_short_help = true)]
    pub(crate) until_stable: bool,
    /// How many falls in a row make a decline (default 5)
    #[arg(long, value_name = "K", help_heading = "The game", hide_short_help = true)]
    #[arg(value_parser = rounds(1..=Command::MOST_ROUNDS).try_map(NonZeroU64::try_from))]
    pub(crate) decline: Option<NonZeroU64>,
    /// No births, deaths, notices or summary, so that rounds can be leapt over
    #[arg(long, help_heading = "The game", hide_short_help = true)]
    pub(crate) no_stats: bool,

    /// Which rounds are printed (default all)
    #[arg(long, value_name = "WHICH", help_heading = "Output", hide_short_help = true)]
    pub(crate) print: Option<WhichRounds>,
    /// Print the start, every K-th round and the last
    #[arg(long, value_name = "K", help_heading = "Output", hide_short_help = true)]
    #[arg(value_parser = rounds(1..=Command::MOST_ROUNDS).try_map(NonZeroU64::try_from))]
    pub(crate) every: Option<NonZeroU64>,
    /// text, json, csv, gif and pbm tell the game; the others are a file of its last round
    #[arg(long, value_name = "F", default_value = "text", value_parser = choice(Format::ALL, Format::name))]
    #[arg(help_heading = "Output", hide_short_help = true)]
    pub(crate) format: Format,
    /// Draw only this window
    #[arg(
        long,
        value_name = "TOP,LEFT,SIZE",
        allow_hyphen_values = true,
        help_heading = "Output",
        hide_short_help = true
    )]
    pub(crate) view: Option<Window>,
    /// Draw row and column numbers
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub(crate) border: bool,
    /// End with a chart of the population
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub(crate) plot: bool,
    /// Animate in place
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub(crate) watch: bool,
    /// Milliseconds between the pictures of --watch or --format gif (default 100)
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=3_600_000))]
    #[arg(help_heading = "Output", hide_short_help = true)]
    pub(crate) delay: Option<u64>,

    /// The engine
    #[arg(long, value_name = "E", default_value = "auto", value_parser = choice(EngineKind::ALL, EngineKind::name))]
    #[arg(help_heading = SPEED, hide_short_help = true)]
    pub(crate) engine: EngineKind,
    /// The instruction set
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = choice(Simd::ALL, Simd::name))]
    #[arg(help_heading = SPEED, hide_short_help = true)]
    pub(crate) simd: Simd,
    /// Threads (default: as many as pay)
    #[arg(long, value_name = "N", help_heading = SPEED, hide_short_help = true)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    pub(crate) threads: Option<u16>,
    /// Memory for the engine on the plane, in MiB (default 1024)
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=65_536))]
    #[arg(help_heading = SPEED, hide_short_help = true)]
    pub(crate) memory: Option<u64>,
}

/// Parses a number of rounds within `range`, written as `1000000`, `1e6` or `2^20`.
pub(crate) fn rounds(range: RangeInclusive<u64>) -> impl TypedValueParser<Value = u64> {
    StringValueParser::new().try_map(move |text: String| {
        let rounds = crate::life::game::command::parse_rounds(&text)?;
        ensure!(
            range.contains(&rounds),
            "{rounds} is not from {} to {}",
            range.start(),
            range.end()
        );
        Ok(rounds)
    })
}

const RULE_HELP: &str = "Any two-state rule without B0, perhaps with Golly's bounds: B36/S23, B3/S2-i34q, B2/S34H:K40*,30 (default B3/S23)";
const SPEED: &str = "Speed (these never change a result)";
