//! A helper that outlives the grader just long enough to clean up after it.
//!
//! A grader that is killed outright cannot end its programs. But its pipes close, so the sweeper
//! notices.

use std::collections::BTreeSet;
use std::io::{self, BufRead, PipeWriter, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::helper::Job;
use crate::marking::class::files::name_of;
use crate::marking::class::scratch;

/// The grader's side.
pub(in crate::marking::class) struct Sweeper {
    /// Taken to close it.
    news: Option<PipeWriter>,
    helper: Child,
}

impl Sweeper {
    pub(super) fn start(helper: &Path, scratch: &Path) -> Result<Sweeper> {
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new(helper);
        command.args(Job::Sweep.args()).arg(scratch);
        command.stdin(reader).stdout(Stdio::null()).stderr(Stdio::null());
        // A signal to the grader's whole group must miss it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Sweeper {
            news: Some(writer),
            helper: command.spawn().context("cannot start a helper")?,
        })
    }

    pub(in crate::marking::class) fn add(&self, group: u32) {
        self.tell(&format!("+{group}\n"));
    }

    pub(in crate::marking::class) fn remove(&self, group: u32) {
        self.tell(&format!("-{group}\n"));
    }

    /// One short write is never mixed with another thread's. Grading does not depend on it.
    fn tell(&self, line: &str) {
        let _ = self.news.as_ref().map(|mut pipe| pipe.write_all(line.as_bytes()));
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        self.news = None;
        let _ = self.helper.wait();
    }
}

/// The helper's side. A line `+ID` says that a process group has started, and `-ID` that it has
/// ended. When the pipe closes, the groups that are left are killed.
pub(super) fn wait_and_sweep(news: impl BufRead, scratch: &Path) -> Result<()> {
    ensure!(name_of(scratch).starts_with(scratch::PREFIX), "that is no scratch folder");
    let mut groups: BTreeSet<i32> = BTreeSet::new();
    for line in news.lines() {
        match line?.parse()? {
            group @ 1.. => groups.insert(group),
            ended => groups.remove(&-ended),
        };
    }
    #[cfg(unix)]
    for group in groups.into_iter().filter_map(rustix::process::Pid::from_raw) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    scratch::remove(scratch);
    Ok(())
}
