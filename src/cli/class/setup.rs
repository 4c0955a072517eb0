//! Prepares the machine for other people's programs, and cleans up after them.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{ClassFlags, results};
use crate::cli::terminal::{exit_as_interrupted, warn};
use crate::marking::class::Instructions;
use crate::marking::class::confine::Confinement;
use crate::marking::class::exercise::Handout;
use crate::marking::class::run::{Machine, end_all};
use crate::marking::class::scratch::{self, ScratchFolder};

/// Any copy of these would solve an assignment.
const OWN_PROGRAMS: [&str; 2] = ["life", "spider"];

const WHERE_TO_GRADE: &str = if cfg!(windows) {
    "Grade in WSL 2, or in a Linux container."
} else {
    "Grade on Linux 5.13 or later with Landlock, or in a container or virtual machine that holds nothing else."
};

/// Ctrl-C, SIGTERM and SIGHUP end every program that was started, and remove the folder too.
pub(super) fn scratch_folder() -> Result<ScratchFolder> {
    let folder = ScratchFolder::new_in(&env::temp_dir()).context("cannot make a scratch folder")?;
    let path = folder.path().to_path_buf();
    let clean_up = move || {
        const REASON: &str = "interrupted, so some submissions have no marks";
        end_all();
        results::write_failure(REASON);
        scratch::remove(&path);
        warn(REASON);
        exit_as_interrupted();
    };
    ctrlc::set_handler(clean_up).context("cannot prepare for Ctrl-C")?;
    Ok(folder)
}

/// Fails unless programs can be confined, or the teacher has said that they need not be.
pub(super) fn machine(
    flags: &ClassFlags,
    instructions: &Instructions,
    handouts: &[Handout],
    scratch: &Path,
) -> Result<Machine> {
    if flags.unconfined {
        return Ok(Machine::new(None, flags.limits()));
    }
    let allowed = [flags.allowed()?, instructions.named_paths(handouts)].concat();
    let confinement =
        Confinement::new(&allowed, &private_paths(flags), scratch).map_err(|cause| {
            anyhow!(
                "cannot confine the students' programs on this system, since {cause:#}\n\
             {WHERE_TO_GRADE} If you are in such a place already, add --unconfined."
            )
        })?;
    Ok(Machine::new(Some(confinement), flags.limits()))
}

/// What no program may read, even if it lies in a folder that is open to them.
fn private_paths(flags: &ClassFlags) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = vec![flags.submissions.clone()];
    paths.extend(flags.feedback.clone());
    paths.extend(flags.gradebook.clone());
    // These lead to the files into which the marks and the messages are redirected.
    paths.extend(["/dev/stdout", "/dev/stderr"].map(PathBuf::from));
    for name in OWN_PROGRAMS {
        paths.extend(which::which_all(name).into_iter().flatten());
        paths.extend(env::current_exe().map(|own| own.with_file_name(name)));
    }
    paths
}
