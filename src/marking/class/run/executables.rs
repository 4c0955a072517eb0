//! Gives the permission to run to the programs that a confined command has built.
//!
//! On Linux the command cannot do so itself, since whatever may change one file's permissions may
//! change those of the teacher's files too.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Workplace;
use crate::marking::class::files::{
    begins_with, extension, files_in, is_executable, make_executable,
};

/// Each build script of a Cargo project may need an attempt of its own.
const MOST_ATTEMPTS: usize = 50;

/// Runs a command by `attempt`, and then makes its new programs executable. Cargo and `make` may
/// fail because they could not start one of those, so then the command is run again.
/// `errors` gives the messages of an attempt that failed.
pub(super) fn retry_for_new_programs<T>(
    place: &Workplace<'_>,
    attempt: impl Fn() -> Result<T>,
    errors: impl Fn(&T) -> &[String],
) -> Result<T> {
    let mut made_executable: BTreeSet<PathBuf> = BTreeSet::new();
    loop {
        let outcome = attempt()?;
        let new_programs = if place.machine.is_confined() {
            make_programs_executable(&place.scratch)?
        } else {
            Vec::new()
        };
        if new_programs.is_empty()
            || !errors(&outcome).iter().any(|line| line.contains("Permission denied"))
        {
            return Ok(outcome);
        }
        let known = made_executable.len();
        made_executable.extend(new_programs);
        ensure!(
            known < made_executable.len() && made_executable.len() <= MOST_ATTEMPTS,
            "one command both makes a program and starts it, which confinement prevents; give the two as --build and --run"
        );
    }
}

/// Returns those that were not executable yet. A folder that cannot be listed is past its limit.
fn make_programs_executable(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_program =
        |file: &Path| begins_with(file, &[b"#!", b"\x7FELF"]) && extension(file) != "o";
    let mut files = files_in(folder).unwrap_or_default();
    files.retain(|file| !is_executable(file) && is_program(file));
    files.iter().try_for_each(|file| make_executable(file))?;
    Ok(files)
}
