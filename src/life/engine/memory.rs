//! Turns a lack of memory into an error, where Rust would abort the program.

use std::fmt;

use anyhow::{Error, Result};

use crate::ErrorKind;
use crate::support::error::error;

/// A store that is smaller than this is not worth asking about.
const FIRST_CHECK: u64 = 4 << 20;
/// Memory is asked for in pieces, since a system may refuse one request for more than it has in all.
const PIECE: usize = 40 << 20;

/// The cells are as they were before this error, so another engine may go on with them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OutOfMemory {
    /// Tiles need more than the bytes that they were given.
    Tiles(u64),
    /// So does HashLife.
    HashLife(u64),
    /// The system gives no more.
    System,
}

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            OutOfMemory::Tiles(bytes) => write!(
                f,
                "the pattern needs more than the {} MiB that --memory allows; raise it, or try --engine hashlife",
                bytes.div_ceil(1 << 20)
            ),
            OutOfMemory::HashLife(bytes) => write!(
                f,
                "the pattern does not fit in the {} MiB that --memory allows HashLife; raise it",
                bytes.div_ceil(1 << 20)
            ),
            OutOfMemory::System => f.write_str(
                "the system has too little memory for this pattern; raise the program's limit, or use a smaller pattern",
            ),
        }
    }
}

impl From<OutOfMemory> for Error {
    fn from(shortage: OutOfMemory) -> Error {
        error!(OutOfMemory, "{shortage}")
    }
}

pub(crate) fn is_out_of_memory(error: &Error) -> bool {
    ErrorKind::of(error) == ErrorKind::OutOfMemory
}

/// Fails unless the system would give this much more memory. None of it is touched or kept.
pub(crate) fn check_room(bytes: u64) -> Result<()> {
    if bytes < FIRST_CHECK {
        return Ok(());
    }
    let mut pieces: Vec<Vec<u8>> = Vec::new();
    for _ in 0..bytes.div_ceil(PIECE as u64) {
        let mut piece = Vec::new();
        piece.try_reserve_exact(PIECE).map_err(|_| OutOfMemory::System)?;
        // Otherwise the compiler may drop a request whose memory is never used.
        pieces.push(std::hint::black_box(piece));
    }
    Ok(())
}

/// Watches a store that grows.
#[derive(Clone, Default)]
pub(crate) struct Headroom {
    /// The store may grow to these bytes before the system is asked again.
    granted: u64,
}

impl Headroom {
    pub(crate) fn granted(&self) -> u64 {
        self.granted
    }

    /// Fails unless there is room for a store of these bytes to double, as its lists do when full.
    #[inline]
    pub(crate) fn check(&mut self, bytes: u64) -> Result<()> {
        if bytes > self.granted {
            let granted = (bytes + bytes / 4).max(FIRST_CHECK / 2);
            check_room(2 * granted - bytes)?;
            self.granted = granted;
        }
        Ok(())
    }
}
