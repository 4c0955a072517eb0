//! `spider check`.

use std::path::Path;

use crate::marking::spider::Check;
use anyhow::{Result, ensure};

use crate::cli::spider::flags::CheckFlags;
use crate::cli::spider::{chase, window};
use crate::cli::terminal::{self, Exit, Input, ReportFormat};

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
    let check = Check::run(chase, &mut input.lines)?;
    terminal::report(check.is_right(), |out| match flags.format {
        ReportFormat::Text => check.write_text(window(), out),
        ReportFormat::Json => check.write_json(out),
    })
}
