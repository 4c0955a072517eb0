//! Decides when a program that does not end has printed enough, or too much, or too little.
//!
//! The printout is looked at whenever it has doubled, and twice a second. A program that has shown
//! its rounds at one look is stopped at the next, so it has a moment to end by itself.

use std::time::{Duration, Instant};

use life_and_spider::internal::{Exercise, Progress};

const INTERVAL: Duration = Duration::from_millis(500);
/// The smallest limit on a printout. Large boards get more.
const LEAST_LIMIT: usize = 4 << 20;
const MOST_LIMIT: usize = 128 << 20;
/// Room for a colour code around every cell.
const MOST_BYTES_PER_CELL: usize = 64;
const USUAL_BYTES_PER_CELL: usize = 4;
const LEAST_FIRST_LOOK: usize = 32 << 10;

/// Why a program is stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::grade) enum Stop {
    HasShownItsRounds,
    /// It has shown no new round for too long.
    Timeout,
    /// It has printed more than so many bytes.
    Flood(usize),
}

pub(super) struct Watch<'a> {
    exercise: &'a Exercise,
    timeout: Duration,
    deadline: Instant,
    next_time: Instant,
    /// The bytes of the first look by size, which should hold all the rounds.
    first_size: usize,
    /// The bytes of the next look by size.
    next_size: usize,
    /// More bytes are a flood.
    pub(super) limit: usize,
    /// The bytes that the last look saw.
    seen: usize,
    /// Reading much junk is slow, so looks end at this size unless they find something new.
    most_read: usize,
    progress: Progress,
}

impl<'a> Watch<'a> {
    pub(super) fn new(exercise: &'a Exercise, timeout: Duration) -> Watch<'a> {
        let cells = exercise.printed_cells();
        let first_size = LEAST_FIRST_LOOK.max(cells * USUAL_BYTES_PER_CELL).min(MOST_LIMIT / 2);
        let now = Instant::now();
        Watch {
            exercise,
            timeout,
            deadline: now + timeout,
            next_time: now + INTERVAL.min(timeout),
            first_size,
            next_size: first_size,
            limit: (cells * MOST_BYTES_PER_CELL).clamp(LEAST_LIMIT, MOST_LIMIT),
            seen: 0,
            most_read: first_size.max(LEAST_LIMIT / 8),
            progress: Progress::default(),
        }
    }

    pub(super) fn is_look_due(&self) -> bool {
        Instant::now() >= self.next_time
    }

    /// Looks at fixed sizes, so the result does not depend on how fast the bytes came.
    /// Returns why to stop, and how much of the printout counts.
    pub(super) fn look_by_size<'p>(&mut self, printed: &'p [u8]) -> Option<(Stop, &'p [u8])> {
        while printed.len() > self.next_size {
            let so_far = whole_lines(&printed[..self.next_size]);
            if self.progress.rounds >= self.exercise.rounds() {
                return Some((Stop::HasShownItsRounds, so_far));
            }
            if self.next_size == self.limit {
                return Some((Stop::Flood(self.limit), whole_lines(&printed[..self.first_size])));
            }
            self.measure(so_far);
            self.next_size = self.limit.min(2 * self.next_size);
        }
        None
    }

    pub(super) fn look_by_time<'p>(&mut self, printed: &'p [u8]) -> Option<(Stop, &'p [u8])> {
        if self.progress.rounds >= self.exercise.rounds() {
            return Some((Stop::HasShownItsRounds, whole_lines(printed)));
        }
        self.measure(whole_lines(printed));
        let now = Instant::now();
        self.next_time = self.deadline.min(now + INTERVAL);
        (now >= self.deadline)
            .then(|| (Stop::Timeout, &printed[..printed.len().min(self.most_read)]))
    }

    fn measure(&mut self, printed: &[u8]) {
        if printed.len() == self.seen || printed.len() > self.most_read {
            return;
        }
        let start = Instant::now();
        let progress = self.exercise.progress(printed);
        // The program may have been kept waiting, and that is not its fault.
        self.deadline += start.elapsed();
        self.seen = printed.len();
        if progress > self.progress {
            self.progress = progress;
            self.most_read = self.most_read.max(4 * printed.len());
            self.deadline = Instant::now() + self.timeout;
        }
    }
}

/// Leaves out an unfinished line or terminal code.
fn whole_lines(printed: &[u8]) -> &[u8] {
    let last = |byte: u8| printed.iter().rposition(|&other| other == byte);
    // A program that moves the cursor may never end a line.
    let end = last(b'\n').map(|at| at + 1).max(last(b'\x1b'));
    &printed[..end.unwrap_or(0)]
}
