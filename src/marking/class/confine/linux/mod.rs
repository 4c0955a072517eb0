//! Confinement on Linux: Landlock for files and signals, and `syscalls` for all else.

mod syscalls;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, Scope, path_beneath_rules,
};
use procfs::{Current, LoadAverage};
use rustix::process::Resource;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use syscalls::Signals;

use super::helper::{Orders, lower_limit};

/// The version of Landlock in Linux 6.12. An older kernel enforces the part that it knows, and
/// `syscalls` makes up for the rest.
const LANDLOCK: ABI = ABI::V6;
/// The kernel counts all threads of the user together, so its limit leaves room for the other
/// submissions. It only backs up the grader's own count.
const SPARE_THREADS: u64 = 4096;
/// When memory runs out, the kernel kills processes with this score first.
const FIRST_TO_GO: &str = "1000";

/// Confines this process for good, and returns the command that it is to become.
pub(super) fn confined(orders: &Orders, program: &Path) -> Result<Command> {
    let can_be_followed = Path::new("/proc/thread-self/children").exists();
    ensure!(can_be_followed, "/proc does not list children, so no limit could be kept");
    fs::write("/proc/self/oom_score_adj", FIRST_TO_GO).context("cannot write to /proc")?;
    let threads_now = u64::from(LoadAverage::current()?.max);
    lower_limit(Resource::Nproc, threads_now + orders.most_threads + SPARE_THREADS)?;
    // Root's capabilities would lift the limits. Landlock sets `no_new_privs`, so `exec`
    // does not bring them back.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    restrict_files_and_signals(orders)?;
    syscalls::restrict(signals())?;
    Ok(Command::new(program))
}

fn restrict_files_and_signals(orders: &Orders) -> Result<()> {
    let read = AccessFs::from_read(LANDLOCK);
    let read_and_write = read | AccessFs::WriteFile | AccessFs::Truncate;
    // A named pipe would hold the grader up, and a socket is of no use.
    let own = read_and_write
        | AccessFs::MakeReg
        | AccessFs::MakeDir
        | AccessFs::MakeSym
        | AccessFs::RemoveFile
        | AccessFs::RemoveDir
        | AccessFs::Refer;
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(&orders.readable, read))?
        .add_rules(path_beneath_rules(["/proc/self"], read))?
        .add_rules(path_beneath_rules(writable_devices(), read_and_write | AccessFs::IoctlDev))?
        .add_rules(path_beneath_rules([&orders.scratch], own))?
        .restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, "Landlock is missing or turned off");
    Ok(())
}

/// Node opens its terminal again by name. /dev/tty can never be the teacher's, since the program
/// has a session of its own.
fn writable_devices() -> impl Iterator<Item = PathBuf> {
    let terminal = fs::read_link("/proc/self/fd/1").ok().filter(|it| it.starts_with("/dev/pts"));
    ["/dev/null".into(), "/dev/tty".into()].into_iter().chain(terminal)
}

fn signals() -> Signals {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict.scope(Scope::Signal).is_ok() { Signals::LeftToLandlock } else { Signals::ToItself }
}
