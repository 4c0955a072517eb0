//! What a program and all that it started are using at this moment.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

use std::time::Duration;

#[cfg(target_os = "linux")]
pub(super) use linux::UsageMeter;
#[cfg(not(target_os = "linux"))]
pub(super) use portable::UsageMeter;

#[derive(Default)]
pub(super) struct Usage {
    pub(super) processes: u64,
    pub(super) threads: u64,
    /// What is in use, and not what is only reserved. Java and Node reserve gigabytes.
    pub(super) memory_bytes: u64,
    pub(super) processor_time: Duration,
    /// Some thread is running, or waits only for a processor or the disk.
    pub(super) is_busy: bool,
}

/// What neither the size of a process nor that of a folder shows.
#[derive(Clone, Copy, Default)]
pub(super) struct HiddenUsage {
    /// In pieces that are shared between processes.
    pub(super) memory_bytes: u64,
    /// In files that are removed but still open.
    pub(super) disk_bytes: u64,
}
