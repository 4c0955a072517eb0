//! What a program's output comes through: a pipe or a pseudo-terminal.
//!
//! On a pipe, C and Python hold back what they print until a buffer is full, and it is lost when
//! the program crashes or is stopped. On a terminal each line comes at once.

use std::io::{self, Read};
use std::process::Stdio;

use crate::support::size::Size;

/// The two ends of a program's standard output.
pub(super) struct OutputChannel {
    pub(super) ours: Box<dyn Read + Send>,
    pub(super) theirs: Stdio,
}

pub(super) fn pipe() -> io::Result<OutputChannel> {
    let (reader, writer) = io::pipe()?;
    Ok(OutputChannel { ours: Box::new(reader), theirs: writer.into() })
}

/// Its window has room for a frame of this size, since some programs cut their frames to fit.
#[cfg(unix)]
pub(super) fn pseudo_terminal(frame: Size) -> io::Result<OutputChannel> {
    use std::fs::File;

    use rustix::fs::{Mode, OFlags};
    use rustix::io::{FdFlags, fcntl_setfd};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{
        OptionalActions, OutputModes, Winsize, tcgetattr, tcsetattr, tcsetwinsize,
    };

    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    grantpt(&ours)?;
    unlockpt(&ours)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    // The bytes must arrive as they were printed, with no carriage returns added.
    let mut settings = tcgetattr(&theirs)?;
    settings.output_modes.remove(OutputModes::OPOST);
    tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    let fitting = |length: u32| u16::try_from(length).unwrap_or(u16::MAX);
    // Each cell gets two rows and four columns, and a usual 24x80 window is added for other text.
    let window = Winsize {
        ws_row: fitting(2 * frame.rows + 24),
        ws_col: fitting(4 * frame.cols + 80),
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    tcsetwinsize(&theirs, window)?;
    Ok(OutputChannel { ours: Box::new(File::from(ours)), theirs: theirs.into() })
}

#[cfg(not(unix))]
pub(super) fn pseudo_terminal(_: Size) -> io::Result<OutputChannel> {
    pipe()
}
