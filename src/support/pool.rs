//! Shares jobs among threads, and hands their results over in the order of the jobs.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use anyhow::{Context, Result};

/// How many threads the machine can run at once.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get))
}

/// A thread that can play Life. Without the optimiser, a kernel needs over 1 MiB of stack.
/// Pages that are never touched cost nothing.
pub(crate) fn roomy_thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

/// Gives each of `workers` a thread, on which it does `work` on one job after another.
///
/// A worker is whatever a thread keeps between its jobs, or `()`. After an error no job is begun,
/// and the error that is returned is always that of the earliest job.
pub(crate) fn run<Job, Worker: Send, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    workers: &mut [Worker],
    work: impl Fn(&mut Worker, Job) -> Result<Done> + Sync,
    deliver: impl FnMut(Done) -> Result<()> + Send,
) -> Result<()> {
    let jobs = Mutex::new(Some(jobs.enumerate().fuse()));
    let next_job = || lock(&jobs).as_mut()?.next();
    let give_up = || *lock(&jobs) = None;
    let results = Mutex::new(Results { early: BTreeMap::new(), due: 0, deliver, outcome: Ok(()) });
    let serve = |worker: &mut Worker| {
        while let Some((number, job)) = next_job() {
            let result = work(worker, job).inspect_err(|_| give_up());
            let mut results = lock(&results);
            results.add(number, result);
            if results.outcome.is_err() {
                give_up();
            }
        }
    };
    thread::scope(|scope| {
        for worker in workers {
            roomy_thread()
                .spawn_scoped(scope, || serve(worker))
                .inspect_err(|_| give_up())
                .context("cannot start a thread; ask for fewer")?;
        }
        anyhow::Ok(())
    })?;
    results.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

struct Results<Done, Deliver> {
    /// Those that wait for an earlier one, by the number of their job.
    early: BTreeMap<usize, Result<Done>>,
    /// The number of the next to be delivered.
    due: usize,
    deliver: Deliver,
    outcome: Result<()>,
}

impl<Done, Deliver: FnMut(Done) -> Result<()>> Results<Done, Deliver> {
    fn add(&mut self, number: usize, result: Result<Done>) {
        self.early.insert(number, result);
        while self.outcome.is_ok()
            && let Some(result) = self.early.remove(&self.due)
        {
            self.due += 1;
            self.outcome = result.and_then(&mut self.deliver);
        }
    }
}

/// A thread that panics ends the whole run, so a poisoned lock needs no handling of its own.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use anyhow::ensure;

    use super::*;

    /// What is delivered of endless jobs, if those from `failing` on fail. Job 0 ends after job 1.
    fn delivered(failing: u32) -> (Vec<u32>, String) {
        let overtaken = Barrier::new(2);
        let work = |_: &mut (), job: u32| {
            if job == 0 || job == 2 {
                overtaken.wait();
            }
            ensure!(job < failing, "job {job}");
            Ok(job)
        };
        let mut all = Vec::new();
        let deliver = |job: u32| {
            all.push(job);
            Ok(())
        };
        let error = run(0.., &mut [(); 2], work, deliver).unwrap_err();
        (all, error.to_string())
    }

    #[test]
    fn results_come_in_order_up_to_the_first_error() {
        for failing in [2, 3, 500] {
            assert_eq!(delivered(failing), ((0..failing).collect(), format!("job {failing}")));
        }
    }

    #[test]
    fn a_failed_delivery_ends_the_work() {
        let deliver = |job: u64| {
            ensure!(job < 3, "full at {job}");
            Ok(())
        };
        let error = run(0.., &mut [(); 3], |_, job| Ok(job), deliver).unwrap_err();
        assert_eq!(error.to_string(), "full at 3");
    }
}
