//! Usage on Linux, from /proc.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use procfs::process::{MMapPath, MemoryMap, Process, SmapsRollup};

use super::Usage;
use super::shares::RecentShares;
use crate::marking::class::limits::{MOST_SHARED_BYTES, ResourceLimits};

pub(in crate::marking::class::run) struct UsageMeter {
    /// The first process, which leads the session of all the others.
    leader: i32,
    /// The processes of the last look.
    members: Vec<Member>,
    /// Memory that `mmap` shares between processes, as last counted. No process's size shows it.
    piece_bytes: u64,
    shares: RecentShares,
}

struct Member {
    id: i32,
    resident_bytes: u64,
    /// It has hardly run yet. Until it starts its command, it may show its parent's memory.
    is_starting: bool,
}

impl Member {
    /// Its memory, with only its share of the pages that other processes have too.
    fn own_bytes(&self) -> u64 {
        let summary = Process::new(self.id).and_then(|process| process.smaps_rollup());
        let share =
            |it: SmapsRollup| it.memory_map_rollup.0.first()?.extension.map.get("Pss").copied();
        summary.ok().and_then(share).unwrap_or(self.resident_bytes)
    }
}

impl UsageMeter {
    /// For the program that this thread has just started. Its id is looked up, since /proc may
    /// number the processes of a container in another way.
    pub(in crate::marking::class::run) fn new(leader: u32) -> UsageMeter {
        let children = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
        let listed = children.split_whitespace().last().and_then(|id| id.parse().ok());
        UsageMeter {
            leader: listed.unwrap_or(leader.cast_signed()),
            members: Vec::new(),
            piece_bytes: 0,
            shares: RecentShares::default(),
        }
    }

    /// Stops counting at a limit, so that it stays quick when processes multiply.
    pub(in crate::marking::class::run) fn look(
        &mut self,
        limits: ResourceLimits,
        is_slow: bool,
    ) -> Usage {
        let mut usage = Usage::default();
        let mut ticks: u64 = 0;
        self.members.clear();
        // The grader's main thread adopts the processes whose parent has ended.
        let adopted = Process::myself().and_then(|grader| grader.task_main_thread()?.children());
        let mut unseen: Vec<i32> = adopted.into_iter().flatten().map(u32::cast_signed).collect();
        unseen.retain(|&id| id != self.leader);
        unseen.push(self.leader);
        while let Some(id) = unseen.pop() {
            // A process may end at any moment.
            let Ok(process) = Process::new(id) else { continue };
            let Some(stat) = process.stat().ok().filter(|it| it.session == self.leader) else {
                continue;
            };
            // A process that has ended, and was not waited for, holds only its id.
            usage.processes += u64::from(stat.state != 'Z' || stat.num_threads > 1);
            usage.threads += stat.num_threads.cast_unsigned();
            if usage.processes > limits.processes || usage.threads > limits.threads() {
                break;
            }
            // The time of a child that has ended is added to its parent's.
            ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime).cast_unsigned();
            let mut pages = stat.rss;
            for thread in process.tasks().into_iter().flatten().flatten() {
                unseen.extend(thread.children().into_iter().flatten().map(u32::cast_signed));
                // If the main thread has ended, only the others show the memory.
                if (!usage.is_busy || pages == 0)
                    && let Ok(own) = thread.stat()
                {
                    usage.is_busy |= matches!(own.state, 'R' | 'D');
                    pages = pages.max(own.rss);
                }
            }
            let is_starting = stat.state == 'R' && stat.utime + stat.stime == 0;
            let resident_bytes = pages * procfs::page_size();
            self.members.push(Member { id, resident_bytes, is_starting });
        }
        if is_slow {
            usage.nameless_bytes = self.nameless_bytes();
        }
        // An old count would blame a program for pieces that it has given back.
        if is_slow || self.piece_bytes > 0 {
            self.piece_bytes = self.count_piece_bytes();
        }
        usage.memory_bytes = self.memory_bytes(limits.memory_bytes);
        usage.processor_time = Duration::from_millis(1000 * ticks / procfs::ticks_per_second());
        usage
    }

    /// The memory of the processes that `look` has found. It is only as exact as the `limit` needs.
    fn memory_bytes(&mut self, limit: u64) -> u64 {
        let resident = self.members.iter().map(|member| member.resident_bytes);
        let at_least = resident.clone().max().unwrap_or(0) + self.piece_bytes;
        let at_most = resident.sum::<u64>() + self.piece_bytes;
        // Parents and children share pages. Sorting that out is slow, so it waits until it matters.
        if at_least > limit {
            return at_least;
        } else if at_most <= limit {
            self.shares = RecentShares::default();
            return at_most;
        }
        let started = self.members.iter().filter(|member| !member.is_starting);
        self.shares.add(started.map(|it| (it.id, it.own_bytes())).collect()) + self.piece_bytes
    }

    fn count_piece_bytes(&self) -> u64 {
        let maps = self.members.iter().flat_map(|member| Process::new(member.id)?.maps()).flatten();
        let is_shared =
            |map: &MemoryMap| map.pathname == MMapPath::Path("/dev/zero (deleted)".into());
        let pieces: BTreeSet<u64> = maps.filter(is_shared).map(|map| map.inode).collect();
        pieces.len() as u64 * MOST_SHARED_BYTES
    }

    fn nameless_bytes(&self) -> u64 {
        let listings =
            self.members.iter().flat_map(|it| fs::read_dir(format!("/proc/{}/fd", it.id)));
        let files = listings.flatten().flatten().flat_map(|entry| fs::metadata(entry.path()));
        let mut nameless: Vec<(u64, u64)> =
            files.filter(|file| file.nlink() == 0).map(|file| (file.ino(), file.len())).collect();
        nameless.sort_unstable();
        nameless.dedup_by_key(|&mut (inode, _)| inode);
        nameless.iter().map(|&(_, bytes)| bytes).fold(0, u64::saturating_add)
    }
}
