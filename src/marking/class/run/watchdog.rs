//! Decides when a program that does not end has printed enough, or too much, or too little.
//!
//! The printout is looked at whenever it has doubled, and twice a second. A program that has shown
//! its steps at one look is stopped at the next, so it has a moment to end by itself.

use std::time::{Duration, Instant};

use super::Stop;
use crate::marking::class::exercise::{Extent, Headway, Patience, TestCase};
use crate::marking::class::limits::Clocks;

const INTERVAL: Duration = Duration::from_millis(500);
/// The limit on a printout, in bytes, grows with the case from the first of these to the second.
const LEAST_LIMIT: usize = 4 << 20;
const MOST_LIMIT: usize = 128 << 20;
/// This leaves room for a colour code around every cell.
const MOST_BYTES_PER_CELL: usize = 64;
const USUAL_BYTES_PER_CELL: usize = 4;
/// The first look by size waits for at least this many bytes.
const LEAST_FIRST_LOOK: usize = 32 << 10;
/// A printout of up to this many bytes is always read, even if it has made no headway.
const ALWAYS_READ: usize = LEAST_LIMIT / 8;
/// After headway, the printout is read until it is this many times as long.
const GROWTH_AFTER_HEADWAY: usize = 4;
/// A brief run gets this share of the timeout, and of the time between two looks.
const BRIEF_SHARE: f64 = 0.2;
/// Of that it may spend this share in silence at the end of its input, where many loop for ever.
const SILENT_SHARE: f64 = 0.3;

pub(super) struct Watchdog<'a> {
    case: &'a dyn TestCase,
    patience: Patience,
    /// How long a program may go without headway.
    allowed: Clocks,
    /// The program's clocks at its last headway.
    at_headway: Clocks,
    /// The bytes that it had printed when it last printed or had input left, and its clocks then.
    at_last_sign: (usize, Clocks),
    interval: Duration,
    next_time: Instant,
    /// The bytes of the first look by size, which should hold all the steps.
    first_size: usize,
    /// The bytes of the next look by size.
    next_size: usize,
    /// A program that prints more bytes than this is stopped.
    pub(super) limit: usize,
    /// The bytes that the last look saw.
    seen: usize,
    /// Reading much junk is slow, so looks end at this size unless they find something new.
    most_read: usize,
    headway: Headway,
}

impl<'a> Watchdog<'a> {
    pub(super) fn new(
        case: &'a dyn TestCase,
        timeout: Duration,
        patience: Patience,
    ) -> Watchdog<'a> {
        let is_brief = patience == Patience::Brief;
        let share = if is_brief { BRIEF_SHARE } else { 1.0 };
        let Extent { steps, frame } = case.extent();
        let cells = (frame.area() * (steps + 1)) as usize;
        let first_size = LEAST_FIRST_LOOK.max(cells * USUAL_BYTES_PER_CELL).min(MOST_LIMIT / 2);
        let interval = INTERVAL.min(timeout).mul_f64(share);
        Watchdog {
            case,
            patience,
            allowed: Clocks::allowing(timeout.mul_f64(share)),
            at_headway: Clocks::default(),
            at_last_sign: (0, Clocks::default()),
            interval,
            next_time: Instant::now() + interval,
            first_size,
            next_size: first_size,
            limit: (cells * MOST_BYTES_PER_CELL).clamp(LEAST_LIMIT, MOST_LIMIT),
            seen: 0,
            most_read: if is_brief { first_size } else { first_size.max(ALWAYS_READ) },
            headway: Headway::default(),
        }
    }

    pub(super) fn is_look_due(&self) -> bool {
        Instant::now() >= self.next_time
    }

    /// Looks at fixed sizes, so the result does not depend on how fast the bytes came.
    /// Returns why to stop, and how much of the printout counts.
    pub(super) fn look_by_size<'p>(
        &mut self,
        printed: &'p [u8],
        now: Clocks,
    ) -> Option<(Stop, &'p [u8])> {
        while printed.len() > self.next_size {
            let so_far = whole_lines(&printed[..self.next_size]);
            if self.has_seen_all_steps() {
                return Some((Stop::HasShownAllSteps, so_far));
            }
            let is_in_vain = self.patience == Patience::Brief && self.next_size > self.most_read;
            if self.next_size == self.limit || is_in_vain {
                return Some((
                    Stop::TooMuchOutput(self.next_size),
                    whole_lines(&printed[..self.first_size]),
                ));
            }
            self.measure(so_far, now);
            self.next_size = self.limit.min(2 * self.next_size);
        }
        None
    }

    pub(super) fn look_by_time<'p>(
        &mut self,
        printed: &'p [u8],
        has_input_left: bool,
        now: Clocks,
    ) -> Option<(Stop, &'p [u8])> {
        if self.has_seen_all_steps() {
            return Some((Stop::HasShownAllSteps, whole_lines(printed)));
        }
        self.measure(whole_lines(printed), now);
        self.next_time = Instant::now() + self.interval;
        if has_input_left
            || self.patience != Patience::Brief
            || printed.len() != self.at_last_sign.0
        {
            self.at_last_sign = (printed.len(), now);
        }
        let in_silence =
            Clocks { computing: self.allowed.computing.mul_f64(SILENT_SHARE), ..self.allowed };
        let overtime = now.since(self.at_headway).overtime(self.allowed);
        let overtime = overtime.or(now.since(self.at_last_sign.1).overtime(in_silence))?;
        let readable = printed.len().min(self.most_read);
        Some((Stop::Timeout(overtime), &printed[..readable]))
    }

    fn has_seen_all_steps(&self) -> bool {
        self.headway.steps >= self.case.extent().steps
    }

    fn measure(&mut self, printed: &[u8], now: Clocks) {
        if printed.len() == self.seen || printed.len() > self.most_read {
            return;
        }
        let headway = self.case.headway(printed);
        self.seen = printed.len();
        if headway > self.headway {
            self.headway = headway;
            self.most_read = self.most_read.max(GROWTH_AFTER_HEADWAY * printed.len());
            self.at_headway = now;
        }
    }
}

/// Leaves out an unfinished line or terminal code. Half a row could be misread, and it is chance
/// where a program is stopped.
fn whole_lines(printed: &[u8]) -> &[u8] {
    let after_a_line = memchr::memrchr(b'\n', printed).map_or(0, |at| at + 1);
    let unfinished = &printed[after_a_line..];
    // A program that moves the cursor may never end a line.
    let last_move =
        memchr::memrchr_iter(b'\x1b', unfinished).find(|&at| !may_be_a_colour(&unfinished[at..]));
    &printed[..after_a_line + last_move.unwrap_or(0)]
}

/// Whether a terminal code is like `ESC [ 1 ; 32 m`, as far as it goes.
fn may_be_a_colour(code: &[u8]) -> bool {
    match code {
        [_, b'[', rest @ ..] => {
            let command = rest.iter().find(|byte| byte.is_ascii_alphabetic());
            command.is_none_or(|&letter| letter == b'm')
        }
        _ => code.len() == 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printout_is_cut_at_a_line_end_or_a_move_and_never_inside_a_row() {
        let row = "\x1b[1;32mo\x1b[0m \x1b[90mo\x1b[m";
        let line = format!("{row}\n");
        for (kept, opening) in [(line.as_str(), ""), (row, "\x1b[2;1H"), (row, "\x1bc"), ("", "")] {
            for length in 0..=row.len() {
                let printed = format!("{kept}{opening}{}", &row[..length]);
                assert_eq!(whole_lines(printed.as_bytes()), kept.as_bytes(), "{printed:?}");
            }
        }
    }
}
