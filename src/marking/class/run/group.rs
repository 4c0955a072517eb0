//! A program and all that it starts, which are ended as one.

use std::collections::BTreeMap;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::marking::class::confine::Sweeper;
use crate::support::pool::lock;

type Groups = BTreeMap<u64, Box<dyn ChildWrapper>>;

/// Every group that is running, so that a signal can end them all.
static GROUPS: Mutex<Groups> = Mutex::new(BTreeMap::new());

fn groups() -> MutexGuard<'static, Groups> {
    lock(&GROUPS)
}

/// Ends every program. From then on each thread that has one, or starts one, waits for ever, so
/// no program is marked on how it was ended.
pub(crate) fn end_all() {
    let mut groups = groups();
    for group in groups.values_mut() {
        let _ = group.kill();
    }
    // The lock is never released, and that is what keeps the other threads waiting.
    std::mem::forget(groups);
}

/// Dropping it ends all its processes, and waits until they are gone.
pub(super) struct ProcessGroup<'a> {
    key: u64,
    /// The id of its first process.
    pub(super) leader: u32,
    sweeper: Option<&'a Sweeper>,
}

impl<'a> ProcessGroup<'a> {
    pub(super) fn start(
        command: Command,
        sweeper: Option<&'a Sweeper>,
    ) -> io::Result<ProcessGroup<'a>> {
        // The grader adopts what a program leaves behind, so it can count those and wait for them.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let mut command = CommandWrap::from(command);
        // A session of its own also keeps the program from opening the teacher's terminal.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut groups = groups();
        let child = command.spawn()?;
        let leader = child.id();
        sweeper.inspect(|sweeper| sweeper.add(leader));
        let key = groups.last_key_value().map_or(0, |(last, _)| last + 1);
        groups.insert(key, child);
        Ok(ProcessGroup { key, leader, sweeper })
    }

    /// How the first process has ended, if it has.
    pub(super) fn status(&self) -> io::Result<Option<ExitStatus>> {
        // The wrapper would wait for the whole group, and lose this status if another were left.
        groups().get_mut(&self.key).map_or(Ok(None), |group| group.inner_mut().try_wait())
    }

    /// A way for another thread to end the group. It must not outlive this. It takes no lock,
    /// since the thread that holds one may get no processor while processes multiply.
    #[cfg(unix)]
    pub(super) fn kill_switch(&self) -> impl Fn() + Send + use<> {
        use rustix::process::{Pid, Signal, kill_process_group};

        let leader = Pid::from_raw(self.leader.cast_signed());
        // This fails only if all of them have ended already.
        move || _ = leader.map(|leader| kill_process_group(leader, Signal::KILL))
    }

    #[cfg(not(unix))]
    pub(super) fn kill_switch(&self) -> impl Fn() + Send + use<> {
        let key = self.key;
        move || _ = groups().get_mut(&key).map(|group| group.start_kill())
    }

    pub(super) fn kill(&self) {
        self.kill_switch()();
    }
}

impl Drop for ProcessGroup<'_> {
    fn drop(&mut self) {
        self.kill();
        let group = groups().remove(&self.key);
        // Waiting takes no lock, so a program that is slow to die holds up no other.
        let _ = group.map(|mut group| group.wait());
        self.sweeper.inspect(|sweeper| sweeper.remove(self.leader));
    }
}
