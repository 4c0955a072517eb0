//! Marks the programs that a confined command has made as executable.
//!
//! On Linux the command cannot do so itself, since whatever may change one file's permissions may
//! change those of the teacher's files too.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Workplace;
use crate::marking::class::files::{
    extension, files_in, first_bytes, is_executable, make_executable,
};

/// Each build script of a Cargo project may need an attempt of its own.
const MOST_ATTEMPTS: usize = 50;

/// Makes an attempt, and marks what it has made. If it was refused such a program, as Cargo is a
/// build script, it is made again and goes on from there. `errors` gives what it said if it failed.
pub(super) fn making_executables<T>(
    place: &Workplace<'_>,
    attempt: impl Fn() -> Result<T>,
    errors: impl Fn(&T) -> &[String],
) -> Result<T> {
    let mut marked: BTreeSet<PathBuf> = BTreeSet::new();
    loop {
        let outcome = attempt()?;
        let fresh = if place.is_confined() {
            make_programs_executable(&place.scratch)?
        } else {
            Vec::new()
        };
        if fresh.is_empty()
            || !errors(&outcome).iter().any(|line| line.contains("Permission denied"))
        {
            return Ok(outcome);
        }
        let known = marked.len();
        marked.extend(fresh);
        ensure!(
            known < marked.len() && marked.len() <= MOST_ATTEMPTS,
            "one command both makes a program and starts it, which confinement prevents; give the two as --build and --run"
        );
    }
}

/// Returns those that were not executable yet. A folder that cannot be listed is past its limit.
fn make_programs_executable(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_program = |file: &Path| {
        let head = first_bytes(file, 4).unwrap_or_default();
        (head.starts_with(b"#!") || head == b"\x7FELF") && extension(file) != "o"
    };
    let mut files = files_in(folder).unwrap_or_default();
    files.retain(|file| !is_executable(file) && is_program(file));
    files.iter().try_for_each(|file| make_executable(file))?;
    Ok(files)
}
