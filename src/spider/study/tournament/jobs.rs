//! Shares numbered jobs among the cores.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

/// Each thread may hold a search or a hindsight optimum, so their number bounds the memory.
const MOST_THREADS: usize = 8;

/// The results of the jobs `0..count` in order, or the error of the first that fails.
/// `progress` is told the share of the jobs that is done.
pub(super) fn run<T: Send>(
    count: u64,
    job: impl Fn(u64) -> Result<T> + Sync,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<T>> {
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_THREADS);
    let next = AtomicU64::new(0);
    let take = || {
        let number = next.fetch_add(1, Ordering::Relaxed);
        (number < count).then_some(number)
    };
    let (sender, receiver) = mpsc::channel();
    let mut results: BTreeMap<u64, Result<T>> = BTreeMap::new();
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let take = &take;
            let job = &job;
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Some(number) = take() {
                    if sender.send((number, job(number))).is_err() {
                        break;
                    }
                }
            })?;
        }
        for (number, result) in receiver {
            // Jobs that have begun are finished, so the first failure is always the same one.
            if result.is_err() {
                next.store(count, Ordering::Relaxed);
            }
            results.insert(number, result);
            progress(results.len() as f64 / count as f64);
        }
        anyhow::Ok(())
    })?;
    results.into_values().collect()
}
