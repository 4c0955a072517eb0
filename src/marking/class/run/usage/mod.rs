//! What a program and all that it started are using at this moment.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod shares;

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
    /// In files that are removed but still open. Only a slow look measures it.
    pub(super) nameless_bytes: u64,
    pub(super) processor_time: Duration,
    /// Some thread is running, or waits only for a processor or the disk.
    pub(super) is_busy: bool,
}
