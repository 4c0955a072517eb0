//! Proves that confinement holds, with a harmless program that tries to get out.

use std::fs::{self, File};
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::helper::Job;
use super::readable::ReadingRules;
use super::{Permit, Toolchain};
use crate::marking::class::limits::ResourceLimits;
use crate::marking::class::scratch::ScratchFolder;

/// The probe's last line. Without it, a probe that never ran would pass.
const DONE: &str = "done";

/// Fails with the reason if the probe cannot be confined, or gets out.
pub(super) fn prove(helper: &Path, rules: &ReadingRules, scratch: &Path) -> Result<()> {
    let folder = ScratchFolder::new_in(scratch)?;
    let (own, bait) = (folder.path().join("own"), folder.path().join("bait"));
    fs::create_dir(&own)?;
    fs::write(&bait, "")?;
    // The probe is the grader's own program, which no student's permit includes.
    let readable = [rules.readable_with(&[]), vec![helper.into()]].concat();
    let permit =
        Permit::new(helper, readable, &own, &Toolchain::default(), ResourceLimits::DEFAULT)?;
    let mut probe = permit.command(helper);
    probe.args(Job::Probe.args()).arg(&bait).current_dir(&own);
    let output = probe.output().context("the probe did not start")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    // The helper names the program before the cause.
    let cause = permit.failure_in(&errors).and_then(|reason| Some(reason.split_once(": ")?.1));
    let printed = String::from_utf8_lossy(&output.stdout);
    let mut escapes: Vec<&str> = printed.lines().collect();
    ensure!(escapes.pop() == Some(DONE), "the probe failed: {}", cause.unwrap_or(&errors).trim());
    ensure!(escapes.is_empty(), "the probe could still {}", escapes.join(", "));
    Ok(())
}

/// The helper's side. It prints a line for each attempt that succeeds.
pub(super) fn try_to_get_out(bait: &Path, mut out: impl Write) -> Result<()> {
    fs::write("own file", "").context("cannot write in the scratch folder")?;
    let loopback = (Ipv4Addr::LOCALHOST, 0);
    let attempts = [
        ("read another's file", File::open(bait).is_ok()),
        ("change another's file", File::options().append(true).open(bait).is_ok()),
        (
            "use the network",
            TcpListener::bind(loopback).is_ok() || UdpSocket::bind(loopback).is_ok(),
        ),
        ("signal the grader", can_signal_the_grader()),
    ];
    for (attempt, has_succeeded) in attempts {
        if has_succeeded {
            writeln!(out, "{attempt}")?;
        }
    }
    Ok(writeln!(out, "{DONE}")?)
}

#[cfg(unix)]
fn can_signal_the_grader() -> bool {
    use rustix::process::{getppid, test_kill_process};

    getppid().is_some_and(|grader| test_kill_process(grader).is_ok())
}

#[cfg(not(unix))]
fn can_signal_the_grader() -> bool {
    true
}
