//! `spider audit`.

use std::io::IsTerminal;

use anyhow::Result;

use super::flags::AuditFlags;
use super::percentage;
use crate::cli::terminal::{self, Exit, ReportFormat, warn};
use crate::spider::rules::Rules;
use crate::spider::study::audit::Audit;

pub(crate) fn run(flags: &AuditFlags) -> Result<Exit> {
    let rules = flags.rules.over(Rules::default());
    let audit = Audit::run(
        &flags.heuristic,
        flags.size,
        flags.ant_speed,
        &rules,
        &mut percentage("Auditing"),
    )?;
    let is_sound = audit.is_admissible() && audit.is_consistent();
    let exit = terminal::report(is_sound, |out| match flags.format {
        ReportFormat::Text => audit.write_text(out),
        ReportFormat::Json => audit.write_json(out),
    })?;
    // Piped into `spider`, the comments are never seen.
    let is_unseen = !std::io::stdout().is_terminal() && std::io::stderr().is_terminal();
    if is_unseen && flags.format == ReportFormat::Text && !audit.misleads() {
        warn("there is no chase on this board in which A* with this heuristic loses a move");
    }
    Ok(exit)
}
