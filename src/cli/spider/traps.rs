//! `spider traps`.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;

use super::flags::RuleFlags;
use crate::cli::terminal::{self, Exit, ReportFormat};
use crate::marking::spider::traps::{self, Terms};
use crate::spider::rules::Rules;
use crate::spider::rules::ant::{Heading, Speed};
use crate::support::size::Size;

const AFTER_HELP: &str = "\
Examples:
  spider traps                                     all of them, each with its right answer
  spider traps 3 > trap.scenario                   one, for your program and `spider check`
  spider grade mine.py --format text               run your program on them all";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct TrapFlags {
    /// Print only the trap with this number
    number: Option<usize>,
    /// N or ROWSxCOLS, up to 100 a side
    #[arg(long, default_value = "16")]
    size: Size,
    /// The speeds that an ant may have
    #[arg(long, visible_alias = "speed", value_name = "SPEEDS", value_delimiter = ',')]
    #[arg(default_value = "1,2,3")]
    ant_speed: Vec<Speed>,
    /// The headings that an ant may have (default: all eight)
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    headings: Vec<Heading>,
    /// Scenarios with comments, or one JSON object a line
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(flags: TrapFlags) -> Result<Exit> {
    let traps = traps::find(&Terms {
        size: flags.size,
        speeds: flags.ant_speed,
        headings: if flags.headings.is_empty() { Heading::ALL.to_vec() } else { flags.headings },
        rules: flags.rules.over(Rules::default()),
    })?;
    ensure!(!traps.is_empty(), "no chase lasts a turn on this board; give slower ants");
    if let Some(number) = flags.number {
        let count = traps.len();
        ensure!((1..=count).contains(&number), "there is no trap {number}; give 1 to {count}");
    }
    let mut out = terminal::output();
    for (number, trap) in (1..).zip(&traps) {
        match (flags.format, flags.number) {
            (_, Some(wanted)) if wanted != number => {}
            (ReportFormat::Json, _) => trap.write_json(number, &mut out)?,
            (ReportFormat::Text, Some(_)) => trap.write_text(number, &mut out)?,
            // Without `play`, the next scenario would be read as a part of this one.
            (ReportFormat::Text, None) => {
                trap.write_text(number, &mut out)?;
                writeln!(out, "play\n")?;
            }
        }
    }
    out.flush()?;
    Ok(Exit::Done)
}
