//! `life grade`: from a course system's download to marks and feedback.
//!
//! | step | job |
//! | --- | --- |
//! | `assignment` | checks the flags, and writes out each board as the programs take it |
//! | `download` | finds the submissions, and makes a scratch copy of each |
//! | `build` | finds the main file, and compiles it |
//! | `run` | runs the program, and stops it when it has shown enough |
//! | `grader`, `marks` | judge what it printed |
//! | `complaint` | sums up error messages |
//! | `files` | names, lists and reads files for the other steps |
//! | `report` | writes the table and the pages |

mod assignment;
mod build;
mod complaint;
mod download;
mod files;
mod flags;
mod grader;
mod marks;
mod report;
mod run;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};

use crate::cli::terminal::{Exit, Progress, exit_as_interrupted, warn};
use assignment::Assignment;
use build::Toolbox;
use download::Submission;
pub(crate) use flags::GradeFlags;
use grader::Grader;
use marks::Marks;
use report::Report;
use run::Folders;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) fn run(flags: &GradeFlags) -> Result<Exit> {
    let assignment = Assignment::new(flags)?;
    let scratch = tempfile::Builder::new()
        .prefix("life-grade-")
        .tempdir()
        .context("cannot make a scratch folder")?;
    // Programs see the real path, and it is taken out of their messages.
    let folder = if cfg!(unix) { scratch.path().canonicalize()? } else { scratch.path().into() };
    clean_up_on_a_signal(folder.clone())?;
    let class = if flags.is_single() {
        vec![download::single(&flags.submissions)?]
    } else {
        download::class(&flags.submissions, &folder.join("download"))?
    };
    let mut report = Report::new(flags, &assignment, class.len())?;
    let toolbox = Toolbox::new(Folders { working: folder.clone(), temporary: folder.clone() });
    let grader = Grader { assignment: &assignment, toolbox, scratch: &folder };
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    grade_all(&class, &grader, flags.jobs.map_or_else(cores, usize::from), &mut report)?;
    report.finish();
    Ok(Exit::Done)
}

/// Grades several submissions at a time, and reports them in their own order.
fn grade_all(
    class: &[Submission],
    grader: &Grader<'_>,
    jobs: usize,
    report: &mut Report<'_>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = channel::<(usize, Marks)>();
        for _ in 0..jobs.min(class.len()) {
            let sender = sender.clone();
            let next = &next;
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let Some(submission) = class.get(index) else { return };
                    // Nobody listens once the report has failed.
                    if sender.send((index, grader.grade(submission))).is_err() {
                        return;
                    }
                }
            });
        }
        drop(sender);
        let mut progress = Progress::new();
        let mut waiting: BTreeMap<usize, Marks> = BTreeMap::new();
        let mut reported = 0;
        loop {
            match receiver.recv_timeout(PROGRESS_INTERVAL) {
                Ok((index, marks)) => _ = waiting.insert(index, marks),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            while let Some(marks) = waiting.remove(&reported) {
                report.add(&marks)?;
                reported += 1;
            }
            progress.update(|| format!("Graded {} of {}", reported + waiting.len(), class.len()));
        }
    })
}

/// Ctrl-C, SIGTERM and SIGHUP end every program that was started, and remove the scratch folder.
fn clean_up_on_a_signal(scratch: PathBuf) -> Result<()> {
    let clean_up = move || {
        run::end_all();
        remove(&scratch);
        warn("interrupted, so some submissions have no marks");
        exit_as_interrupted();
    };
    ctrlc::set_handler(clean_up).context("cannot prepare for Ctrl-C")
}

/// Another thread may still be copying into the folder.
fn remove(folder: &Path) {
    const TRIES: usize = 20;
    for _ in 0..TRIES {
        if fs::remove_dir_all(folder).is_ok() {
            return;
        }
    }
}
