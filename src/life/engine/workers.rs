//! Shares the parts of a round, or of a pass, among threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use crate::support::pool::{cores, roomy_thread};

/// How many threads to start, if the work is enough to pay for `paid_for` of them.
/// The most is `limit`, or one for each core if there is no limit.
#[inline]
pub(super) fn count(paid_for: usize, limit: Option<NonZeroUsize>) -> usize {
    if paid_for < 2 { 1 } else { paid_for.min(limit.map_or_else(cores, usize::from)) }
}

/// Does every part, with a thread for each scratch space. The results are in no order.
pub(super) fn run<Scratch: Send, Part: Send, Done: Send>(
    scratches: &mut [Scratch],
    parts: Vec<Part>,
    do_part: impl Fn(&mut Scratch, Part) -> Done + Sync,
) -> Vec<Done> {
    let queue = Mutex::new(parts.into_iter());
    let results = Mutex::new(Vec::new());
    let take_parts = |scratch: &mut Scratch| {
        while let Some(part) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            let result = do_part(scratch, part);
            results.lock().expect("a push does not panic").push(result);
        }
    };
    let (own, others) = scratches.split_at_mut(1);
    std::thread::scope(|scope| {
        for scratch in others {
            // If no thread can be had, the others take its share of the queue.
            let _ = roomy_thread().spawn_scoped(scope, || take_parts(scratch));
        }
        take_parts(&mut own[0]);
    });
    results.into_inner().expect("a push does not panic")
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_started_thread_has_room_for_an_unoptimised_kernel() {
        #[inline(never)]
        fn deep() -> usize {
            let frame = [0_u8; 3 << 20];
            black_box(&frame).len()
        }
        // The barrier gives each thread one part. The first scratch is that of the calling thread.
        let barrier = Barrier::new(2);
        let used = run(&mut [false, true], vec![(), ()], |is_started, ()| {
            barrier.wait();
            if *is_started { deep() } else { 0 }
        });
        assert_eq!(used.iter().sum::<usize>(), 3 << 20);
    }
}
