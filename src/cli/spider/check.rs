//! `spider check`.

use std::path::Path;

use anyhow::{Result, ensure};

use super::flags::CheckFlags;
use super::{chase, window};
use crate::cli::terminal::{self, Exit, Input, ReportFormat};
use crate::marking::spider::check;

pub(crate) fn run(flags: &CheckFlags) -> Result<Exit> {
    let standard = Path::new("-");
    let file = flags.file.as_deref().unwrap_or(standard);
    ensure!(
        file != standard || flags.scenario != standard,
        "the scenario and the output cannot both come from standard input; name a file for one"
    );
    let chase = chase::read(&flags.scenario, &flags.rules)?;
    let mut input = Input::open(file)?;
    input.await_printout()?;
    let report = check(chase, &mut input.lines)?;
    terminal::report(report.is_right(), |out| match flags.format {
        ReportFormat::Text => report.write_text(window(), out),
        ReportFormat::Json => report.write_json(out),
    })
}
