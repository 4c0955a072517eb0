//! Text on its way in (bytes to numbered lines to words) and on its way out (messages).

mod bytes;
mod gzip;
mod lines;
mod message;
mod names;
mod words;

pub(crate) use lines::LONGEST_LINE;
pub use lines::{Line, Lines};
pub(crate) use message::{counted, grouped, listed, printable, quote};
pub(crate) use names::named;
pub(crate) use words::{
    integer, is_comment, is_near, uncommented, whole_number, with_lost_spaces, words,
};
