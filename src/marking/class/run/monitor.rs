//! A thread that keeps a program's clocks, and ends the program when it passes a limit.
//!
//! The kernel's own limits hold for one process or one file, count memory that is only reserved,
//! or spare root. So the totals are measured here.

use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::group::ProcessGroup;
use super::usage::{Usage, UsageMeter};
use crate::marking::class::limits::{Clocks, Excess, ResourceLimits};
use crate::marking::class::scratch;
use crate::support::pool::lock;

const INTERVAL: Duration = Duration::from_millis(20);
/// What is slow to measure, such as the scratch folder, is measured at one look in so many.
const LOOKS_PER_SLOW_LOOK: u64 = 5;
/// A longer gap between two looks means that the grader itself was held up. The program may have
/// had to wait for it, so the rest does not count.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// A scratch folder, and by how much it may grow.
#[derive(Clone)]
pub(super) struct DiskQuota {
    folder: PathBuf,
    bytes_at_start: u64,
    most_growth: u64,
}

impl DiskQuota {
    pub(super) fn new(folder: PathBuf, most_growth: u64) -> DiskQuota {
        DiskQuota { bytes_at_start: scratch::bytes_in(&folder, u64::MAX), folder, most_growth }
    }

    fn excess(&self, nameless_bytes: u64) -> Option<Excess> {
        let most = self.bytes_at_start.checked_add(self.most_growth)?;
        let bytes = scratch::bytes_in(&self.folder, most).saturating_add(nameless_bytes);
        (bytes >= most).then_some(Excess::Disk(self.most_growth))
    }
}

pub(super) struct Monitor {
    clocks: Arc<Mutex<Clocks>>,
    /// Dropping the sender stops the thread. Taken when that is done.
    thread: Option<(Sender<()>, JoinHandle<Option<Excess>>)>,
}

impl Monitor {
    pub(super) fn start(
        group: &ProcessGroup<'_>,
        limits: ResourceLimits,
        quota: DiskQuota,
    ) -> Result<Monitor> {
        let meter = UsageMeter::new(group.leader);
        let kill = group.kill_switch();
        let clocks: Arc<Mutex<Clocks>> = Arc::default();
        let shared = Arc::clone(&clocks);
        let (stop, stopped) = channel::<()>();
        let goes_on = move || stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout);
        let thread = thread::Builder::new()
            .spawn(move || watch(meter, limits, &quota, &shared, goes_on).inspect(|_| kill()))?;
        Ok(Monitor { clocks, thread: Some((stop, thread)) })
    }

    pub(super) fn clocks(&self) -> Clocks {
        *lock(&self.clocks)
    }

    /// Returns the limit that the program has passed, if any.
    pub(super) fn stop(&mut self) -> Option<Excess> {
        let (stop, thread) = self.thread.take()?;
        drop(stop);
        thread.join().ok()?
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.stop();
    }
}

fn watch(
    mut meter: UsageMeter,
    limits: ResourceLimits,
    quota: &DiskQuota,
    clocks: &Mutex<Clocks>,
    goes_on: impl Fn() -> bool,
) -> Option<Excess> {
    let mut last_look = Instant::now();
    for look in (1..).take_while(|_| goes_on()) {
        let is_slow = look % LOOKS_PER_SLOW_LOOK == 0;
        let usage = meter.look(limits, is_slow);
        let gap = last_look.elapsed().min(LONGEST_GAP);
        last_look = Instant::now();
        advance(&mut lock(clocks), &usage, gap);
        let mut excess = excess_of(&usage, limits);
        if excess.is_none() && is_slow {
            excess = quota.excess(usage.nameless_bytes);
        }
        if excess.is_some() {
            return excess;
        }
    }
    // A quick program may have filled its folder between two looks.
    quota.excess(0)
}

fn advance(clocks: &mut Clocks, usage: &Usage, gap: Duration) {
    clocks.computing = clocks.computing.max(usage.processor_time);
    clocks.elapsed += gap;
    if !usage.is_busy {
        clocks.waiting += gap;
    }
}

fn excess_of(usage: &Usage, limits: ResourceLimits) -> Option<Excess> {
    if usage.processes > limits.processes {
        Some(Excess::Processes(limits.processes))
    } else if usage.threads > limits.threads() {
        Some(Excess::Threads(limits.threads()))
    } else {
        (usage.memory_bytes > limits.memory_bytes).then_some(Excess::Memory(limits.memory_bytes))
    }
}
