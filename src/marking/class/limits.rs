//! How much of the machine one submission may take.

use std::fmt;
use std::time::Duration;

/// Some programs start a thread for each cell, so there is more room for threads than processes.
const THREADS_PER_PROCESS: u64 = 32;
/// A program may sleep this many times as long as it may compute.
const WAITING_FACTOR: u32 = 3;
/// Time in which a program is ready and gets no processor is free, up to this many times all that
/// it may compute and sleep.
const CROWDING_FACTOR: u32 = 5;

/// The largest piece of memory without a file that processes may share. Such a piece keeps its
/// pages even while no process has them mapped, so each is counted as this much.
#[cfg(target_os = "linux")]
pub(super) const MOST_SHARED_BYTES: u64 = 4 << 20;

/// Each holds for all the processes of a build or a run together.
#[derive(Clone, Copy)]
pub(crate) struct ResourceLimits {
    pub(crate) memory_bytes: u64,
    pub(crate) processes: u64,
    /// By how much the scratch folder may grow.
    pub(crate) disk_bytes: u64,
}

impl ResourceLimits {
    pub(crate) const DEFAULT: ResourceLimits =
        ResourceLimits { memory_bytes: 1 << 30, processes: 64, disk_bytes: 512 << 20 };
    pub(crate) const NONE: ResourceLimits =
        ResourceLimits { memory_bytes: u64::MAX, processes: u64::MAX, disk_bytes: u64::MAX };

    pub(super) fn threads(self) -> u64 {
        self.processes.saturating_mul(THREADS_PER_PROCESS)
    }
}

/// A limit that was passed, with its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Excess {
    Memory(u64),
    Processes(u64),
    Threads(u64),
    Disk(u64),
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (deed, flag) = match *self {
            Excess::Memory(most) => {
                (format!("used more than {} MiB of memory", most >> 20), "--memory")
            }
            Excess::Processes(most) => (format!("ran more than {most} processes"), "--processes"),
            Excess::Threads(most) => (format!("ran more than {most} threads"), "--processes"),
            Excess::Disk(most) => (format!("wrote more than {} MiB", most >> 20), "--disk"),
        };
        write!(f, "{deed}, which is the limit of {flag}")
    }
}

/// Three clocks of a program. Only the last depends on what else the machine is doing.
#[derive(Clone, Copy, Default)]
pub(super) struct Clocks {
    /// The processor time of all its processes.
    pub(super) computing: Duration,
    /// The time in which none of them wanted a processor.
    pub(super) waiting: Duration,
    pub(super) elapsed: Duration,
}

impl Clocks {
    /// What a program is allowed, if it may compute for so long.
    pub(super) fn allowing(computing: Duration) -> Clocks {
        let waiting = computing * WAITING_FACTOR;
        Clocks { computing, waiting, elapsed: (computing + waiting) * CROWDING_FACTOR }
    }

    pub(super) fn since(self, earlier: Clocks) -> Clocks {
        Clocks {
            computing: self.computing.saturating_sub(earlier.computing),
            waiting: self.waiting.saturating_sub(earlier.waiting),
            elapsed: self.elapsed.saturating_sub(earlier.elapsed),
        }
    }

    pub(super) fn overtime(self, allowed: Clocks) -> Option<Overtime> {
        if self.computing >= allowed.computing {
            Some(Overtime::Computing(allowed.computing))
        } else if self.waiting >= allowed.waiting {
            Some(Overtime::Waiting(allowed.waiting))
        } else {
            (self.elapsed >= allowed.elapsed).then_some(Overtime::Elapsed(allowed.elapsed))
        }
    }
}

/// The clock that ran out, with the time that it allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overtime {
    Computing(Duration),
    Waiting(Duration),
    Elapsed(Duration),
}

impl fmt::Display for Overtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, time) = match self {
            Overtime::Computing(time) => ("computed", time),
            Overtime::Waiting(time) => ("waited", time),
            Overtime::Elapsed(time) => ("ran", time),
        };
        write!(f, "{verb} for {} s", time.as_secs_f32())
    }
}
