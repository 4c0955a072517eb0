//! The words and the JSON that `life` writes. Writers, readers and the checker all take them from
//! here, so whatever is written is also recognised.

mod record;
mod sentence;
mod stream;

pub(crate) use record::{Census, Fact, Listing, Record, names_an_event};
pub(crate) use sentence::Sentence;
pub(crate) use stream::RecordStream;

/// Why some of our own output cannot be read back.
pub(crate) const NO_FRAME: &str =
    "this is life's own output without a frame, as --print none writes it; it holds no board";
