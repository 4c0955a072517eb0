//! The formats of boards, patterns and games.
//!
//! `read` makes a world of any input, and `write` has every output. `transcript` is `life`'s own
//! text and JSON, which is both written and read back. `glyph` lists the symbols that people draw with.
//!
//! To add a format for reading:
//!
//! 1. Write a module in `read/patterns` whose `read` returns a `Found`, and list it in `mod.rs` there.
//!    `life106.rs` is a short one.
//! 2. In `read/signs.rs`, add an `InputFormat`, and the start of its first line to `SIGNS`.
//! 3. Lead the format to your module in `Reader::parse`, in `read/mod.rs`.
//! 4. If `--from` should name it, add a `Form` in `read/reader.rs`, and lead that to it in `named`.
//!
//! To add a format for writing:
//!
//! 1. Write a function that writes one frame, like those in `write/file.rs`. A format that records
//!    a whole game is a `Sink` instead, like `write/csv.rs`.
//! 2. In `write/mod.rs`, add a `Format` with its name, and its arm in `Output::sink`. `Format::is_file`
//!    and `Format::loss` say what it can hold.

pub(crate) mod glyph;
pub(crate) mod read;
pub(crate) mod transcript;
pub(crate) mod write;
