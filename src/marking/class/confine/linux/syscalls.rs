//! The system calls that a confined program may make, as two seccomp filters.
//!
//! A call that is not listed fails as if the kernel lacked it, which libraries are prepared for.
//! That rules out sockets, tracing, namespaces and whatever a later kernel adds.

use std::collections::BTreeMap;

use anyhow::Result;
use nix::libc::{self as c, c_int};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::marking::class::limits::MOST_SHARED_BYTES;

/// Whom a program may send a signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signals {
    /// Landlock lets it reach just the processes of its own run.
    LeftToLandlock,
    /// Before Linux 6.12: only the first process, or the whole group.
    ToItself,
}

/// Calls that concern only the program itself, or that Landlock checks.
#[rustfmt::skip]
const HARMLESS: &[i64] = &[
    // Open files
    c::SYS_read, c::SYS_write, c::SYS_readv, c::SYS_writev, c::SYS_pread64, c::SYS_pwrite64,
    c::SYS_preadv, c::SYS_pwritev, c::SYS_preadv2, c::SYS_pwritev2, c::SYS_lseek, c::SYS_close,
    c::SYS_close_range, c::SYS_dup, c::SYS_dup3, c::SYS_pipe2, c::SYS_fsync, c::SYS_fdatasync,
    c::SYS_ftruncate, c::SYS_flock, c::SYS_splice, c::SYS_copy_file_range,
    // Names of files
    c::SYS_fstat, c::SYS_newfstatat, c::SYS_statx, c::SYS_statfs, c::SYS_fstatfs, c::SYS_faccessat,
    c::SYS_faccessat2, c::SYS_readlinkat, c::SYS_getdents64, c::SYS_getcwd, c::SYS_chdir,
    c::SYS_fchdir, c::SYS_mkdirat, c::SYS_unlinkat, c::SYS_renameat, c::SYS_renameat2,
    c::SYS_linkat, c::SYS_symlinkat, c::SYS_mknodat, c::SYS_umask,
    // Memory
    c::SYS_brk, c::SYS_munmap, c::SYS_mremap, c::SYS_mprotect, c::SYS_madvise,
    c::SYS_msync, c::SYS_mincore, c::SYS_membarrier, c::SYS_get_mempolicy,
    // Processes and threads
    c::SYS_execve, c::SYS_execveat, c::SYS_exit, c::SYS_exit_group, c::SYS_wait4, c::SYS_waitid,
    c::SYS_futex, c::SYS_set_tid_address, c::SYS_set_robust_list, c::SYS_rseq, c::SYS_prctl,
    c::SYS_sched_yield, c::SYS_restart_syscall, c::SYS_setresuid, c::SYS_setresgid,
    // Its own signals and timers
    c::SYS_rt_sigaction, c::SYS_rt_sigprocmask, c::SYS_rt_sigreturn, c::SYS_rt_sigpending,
    c::SYS_rt_sigsuspend, c::SYS_rt_sigtimedwait, c::SYS_sigaltstack, c::SYS_signalfd4,
    c::SYS_getitimer, c::SYS_setitimer, c::SYS_timer_create, c::SYS_timer_settime,
    c::SYS_timer_gettime, c::SYS_timer_getoverrun, c::SYS_timer_delete, c::SYS_timerfd_create,
    c::SYS_timerfd_settime, c::SYS_timerfd_gettime,
    // Waiting
    c::SYS_nanosleep, c::SYS_clock_nanosleep, c::SYS_ppoll, c::SYS_pselect6, c::SYS_eventfd2,
    c::SYS_epoll_create1, c::SYS_epoll_ctl, c::SYS_epoll_pwait, c::SYS_epoll_pwait2,
    // The two ends of a `socketpair`
    c::SYS_sendto, c::SYS_recvfrom, c::SYS_sendmsg, c::SYS_recvmsg, c::SYS_shutdown,
    c::SYS_getsockname, c::SYS_getpeername, c::SYS_getsockopt, c::SYS_setsockopt,
    // Questions
    c::SYS_getpid, c::SYS_getppid, c::SYS_gettid, c::SYS_getpgid, c::SYS_getsid, c::SYS_getuid,
    c::SYS_geteuid, c::SYS_getgid, c::SYS_getegid, c::SYS_getresuid, c::SYS_getresgid,
    c::SYS_getgroups, c::SYS_capget, c::SYS_uname, c::SYS_sysinfo, c::SYS_times, c::SYS_getrusage,
    c::SYS_getrlimit, c::SYS_setrlimit, c::SYS_getpriority, c::SYS_getcpu, c::SYS_getrandom,
    c::SYS_gettimeofday, c::SYS_clock_gettime, c::SYS_clock_getres, c::SYS_sched_getaffinity,
    c::SYS_sched_getparam, c::SYS_sched_getscheduler, c::SYS_sched_get_priority_min,
    c::SYS_sched_get_priority_max,
];

/// Calls that report success and do nothing, so that `cp -p` or `timeout` still works.
#[rustfmt::skip]
const IGNORED: &[i64] = &[
    // A process that left its group could not be ended with it.
    c::SYS_setsid, c::SYS_setpgid,
    // Landlock does not check these, and a filter cannot see which file is meant.
    c::SYS_fchmod, c::SYS_fchmodat,
    c::SYS_fchown, c::SYS_fchownat, c::SYS_utimensat, c::SYS_setxattr, c::SYS_lsetxattr,
    c::SYS_fsetxattr, c::SYS_removexattr, c::SYS_lremovexattr, c::SYS_fremovexattr,
    // These could slow another process down.
    c::SYS_setpriority, c::SYS_sched_setaffinity, c::SYS_sched_setparam, c::SYS_sched_setscheduler,
];

/// The older forms of those calls, which only x86-64 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod older {
    use super::c;

    pub(super) const HARMLESS: &[i64] = &[
        c::SYS_creat, c::SYS_stat, c::SYS_lstat, c::SYS_access, c::SYS_readlink, c::SYS_getdents,
        c::SYS_mkdir, c::SYS_rmdir, c::SYS_unlink, c::SYS_rename, c::SYS_link, c::SYS_symlink,
        c::SYS_dup2, c::SYS_pipe, c::SYS_poll, c::SYS_select, c::SYS_pause, c::SYS_alarm,
        c::SYS_epoll_create, c::SYS_epoll_wait, c::SYS_eventfd, c::SYS_fork, c::SYS_vfork,
        c::SYS_getpgrp, c::SYS_time, c::SYS_arch_prctl, c::SYS_sendfile,
    ];
    pub(super) const IGNORED: &[i64] =
        &[c::SYS_chmod, c::SYS_chown, c::SYS_lchown, c::SYS_utime, c::SYS_utimes, c::SYS_futimesat];
    pub(super) const OPEN: &[(i64, u8)] = &[(c::SYS_open, 1)];
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    pub(super) const HARMLESS: &[i64] = &[];
    pub(super) const IGNORED: &[i64] = &[];
    pub(super) const OPEN: &[(i64, u8)] = &[];
}

/// The calls that open a file, each with the place of its flags among the arguments.
const OPEN: &[(i64, u8)] = &[(c::SYS_openat, 2)];

/// What a terminal or a pipe is asked. Other requests can change files that are only readable.
#[rustfmt::skip]
const IOCTL_REQUESTS: &[c::Ioctl] = &[
    c::TCGETS, c::TCGETS2, c::TCSETS, c::TCSETSW, c::TCSETSF, c::TCSETS2, c::TCSETSW2, c::TCSETSF2,
    c::TCFLSH, c::TCSBRK, c::TIOCGWINSZ, c::TIOCGPGRP, c::FIONREAD, c::FIONBIO, c::FIOCLEX,
    c::FIONCLEX,
];
/// `F_SETOWN` and leases are left out, since they would have signals sent to other processes.
#[rustfmt::skip]
const FCNTL_COMMANDS: &[c_int] = &[
    c::F_DUPFD, c::F_DUPFD_CLOEXEC, c::F_GETFD, c::F_SETFD, c::F_GETFL, c::F_SETFL, c::F_GETLK,
    c::F_SETLK, c::F_SETLKW, c::F_OFD_GETLK, c::F_OFD_SETLK, c::F_OFD_SETLKW, c::F_GETPIPE_SZ,
];
/// A new process may have no namespaces of its own, and no other parent than its maker.
const CLONE_ESCAPES: c_int = c::CLONE_PARENT
    | c::CLONE_NEWUSER
    | c::CLONE_NEWNS
    | c::CLONE_NEWPID
    | c::CLONE_NEWNET
    | c::CLONE_NEWIPC
    | c::CLONE_NEWUTS
    | c::CLONE_NEWCGROUP;
const SOCKET_TYPE_BITS: c_int = 0xf;
const ALL_BITS: c_int = -1;

/// For each call, rules of which one must hold. No rules means always.
type CallRules = BTreeMap<i64, Vec<SeccompRule>>;

/// Holds this thread, and all that it starts, to the lists above.
pub(super) fn restrict(signals: Signals) -> Result<()> {
    let ignored = always(IGNORED.iter().chain(older::IGNORED));
    let mut allowed = allowed(signals)?;
    // Both filters see each call, and the stricter answer wins.
    allowed.extend(always(ignored.keys()));
    apply(ignored, SeccompAction::Errno(0), SeccompAction::Allow)?;
    apply(allowed, SeccompAction::Allow, SeccompAction::Errno(c::ENOSYS as u32))
}

fn allowed(signals: Signals) -> Result<CallRules> {
    let mut calls = always(HARMLESS.iter().chain(older::HARMLESS));
    for &(call, place) in OPEN.iter().chain(older::OPEN) {
        // Before Linux 6.2, Landlock lets a file that is opened for reading be emptied.
        let mut rules = one_of(place, c::O_ACCMODE, &[c::O_WRONLY, c::O_RDWR])?;
        rules.extend(one_of(place, c::O_TRUNC, &[0])?);
        calls.insert(call, rules);
    }
    let requests: Vec<c_int> = IOCTL_REQUESTS.iter().map(|&request| request as c_int).collect();
    calls.extend([
        (c::SYS_ioctl, one_of(1, ALL_BITS, &requests)?),
        (c::SYS_fcntl, one_of(1, ALL_BITS, FCNTL_COMMANDS)?),
        (c::SYS_clone, one_of(0, CLONE_ESCAPES, &[0])?),
        // The process 0 is the caller.
        (c::SYS_prlimit64, one_of(0, ALL_BITS, &[0])?),
        // Other modes take room that the limit on a file's size does not count.
        (c::SYS_fallocate, one_of(1, ALL_BITS, &[0])?),
        // A datagram socket could send to any address.
        (c::SYS_socketpair, one_of(1, SOCKET_TYPE_BITS, &[c::SOCK_STREAM, c::SOCK_SEQPACKET])?),
    ]);
    let mut mappings =
        [one_of(3, c::MAP_SHARED, &[0])?, one_of(3, c::MAP_ANONYMOUS, &[0])?].concat();
    let is_small =
        SeccompCondition::new(1, SeccompCmpArgLen::Qword, SeccompCmpOp::Le, MOST_SHARED_BYTES)?;
    mappings.push(SeccompRule::new(vec![is_small])?);
    calls.insert(c::SYS_mmap, mappings);
    let own = std::process::id() as c_int;
    for call in [c::SYS_kill, c::SYS_tgkill, c::SYS_tkill] {
        let rules = match signals {
            Signals::LeftToLandlock => Vec::new(),
            Signals::ToItself => one_of(0, ALL_BITS, &[own, -own, 0])?,
        };
        calls.insert(call, rules);
    }
    Ok(calls)
}

fn always<'a>(calls: impl Iterator<Item = &'a i64>) -> CallRules {
    calls.map(|&call| (call, Vec::new())).collect()
}

/// Rules that hold if these bits of the argument at `place` have one of these values.
fn one_of(place: u8, bits: c_int, values: &[c_int]) -> Result<Vec<SeccompRule>> {
    let rule = |value: &c_int| {
        let compare = SeccompCmpOp::MaskedEq(bits.cast_unsigned().into());
        let value = value.cast_unsigned().into();
        let condition = SeccompCondition::new(place, SeccompCmpArgLen::Dword, compare, value)?;
        Ok(SeccompRule::new(vec![condition])?)
    };
    values.iter().map(rule).collect()
}

fn apply(calls: CallRules, listed: SeccompAction, other: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(calls, other, listed, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::{Command, Stdio};

    use rustix::fs::{Mode, OFlags};
    use rustix::process::{Pid, getpid, test_kill_process};

    use super::*;

    /// Without Landlock, as on the oldest kernels that lack these parts of it.
    #[test]
    fn the_filter_alone_stops_signals_and_the_emptying_of_files() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("marks");
        let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let other_id = Pid::from_child(&other);
        let attempts = |is_filtered: bool| {
            fs::write(&file, "100").unwrap();
            let attempt = || {
                if is_filtered {
                    restrict(Signals::ToItself).unwrap();
                }
                let _ = rustix::fs::open(&file, OFlags::RDONLY | OFlags::TRUNC, Mode::empty());
                let is_emptied = fs::read(&file).unwrap().is_empty();
                [
                    is_emptied,
                    test_kill_process(other_id).is_ok(),
                    test_kill_process(getpid()).is_ok(),
                ]
            };
            std::thread::scope(|scope| scope.spawn(attempt).join().unwrap())
        };
        assert_eq!(attempts(false), [true, true, true]);
        assert_eq!(attempts(true), [false, false, true]);
        other.wait().unwrap();
    }
}
