//! Usage on other systems than Linux, through `sysinfo`.

use std::collections::HashMap;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Usage;
use crate::marking::class::limits::ResourceLimits;

pub(in crate::marking::class::run) struct UsageMeter {
    system: System,
    leader: Pid,
    /// The processor time of each process that was ever seen, in milliseconds.
    times: HashMap<Pid, u64>,
}

impl UsageMeter {
    pub(in crate::marking::class::run) fn new(leader: u32) -> UsageMeter {
        UsageMeter { system: System::new(), leader: Pid::from_u32(leader), times: HashMap::new() }
    }

    /// Threads and removed files are not counted.
    /// A program is busy if it has had a processor since the last look.
    pub(in crate::marking::class::run) fn look(
        &mut self,
        _: ResourceLimits,
        _is_slow: bool,
    ) -> Usage {
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut usage = Usage::default();
        for (&id, process) in self.system.processes() {
            let is_member = id == self.leader
                || self.times.contains_key(&id)
                || process.parent().is_some_and(|parent| self.times.contains_key(&parent))
                || cfg!(unix) && process.session_id() == Some(self.leader);
            if is_member {
                let time = process.accumulated_cpu_time();
                usage.is_busy |= self.times.insert(id, time) != Some(time);
                usage.processes += 1;
                usage.memory_bytes += process.memory();
            }
        }
        usage.processor_time = Duration::from_millis(self.times.values().sum());
        usage
    }
}
