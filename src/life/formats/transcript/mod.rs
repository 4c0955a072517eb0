//! A transcript is what `life` prints of a game, as text or as JSON.
//!
//! `sentence` and `game_line` have the lines of the text, and `record` the objects of the JSON. Writers and readers
//! both take them from here, so whatever is written is also recognised. `stream` finds the records
//! in the input, and `frames` makes frames of either kind, for the board reader and the checker.

mod frames;
mod game_line;
mod record;
mod sentence;
mod stream;

pub(crate) use frames::{Edit, Fact, Frames, TranscriptFrame};
pub(crate) use game_line::{MIRROR_COMMENT, game_line, is_game_line};
pub(crate) use record::{EventRecord, Figures, Listing, names_an_event};
pub(crate) use sentence::Sentence;
pub(crate) use stream::RecordStream;

/// Why a transcript cannot be read as a board.
pub(crate) const NO_FRAME: &str =
    "this is life's own output without a frame, as --print none writes it; it holds no board";
