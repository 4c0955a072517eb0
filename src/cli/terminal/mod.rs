//! What both programs need from the process and the terminal.

pub(crate) mod abilities;
mod alternate;
mod animation;
mod arguments;
mod exit;
mod input;
mod progress;
#[cfg(unix)]
mod suspend;

use std::io::{BufWriter, Write};

pub(crate) use animation::TerminalAnimation;
pub(crate) use arguments::{
    ReportFormat, choice, completions, parse_arguments, refuse_late_command, warn_unused,
};
pub(crate) use exit::{Exit, conduct, exit_as_interrupted, report, say, warn};
pub(crate) use input::Input;
pub(crate) use progress::Progress;

const OUTPUT_BUFFER: usize = 64 << 10;

/// Standard output. It is not locked, so that a signal handler can still restore the terminal.
pub(crate) fn output() -> impl Write {
    BufWriter::with_capacity(OUTPUT_BUFFER, progress::Metered::new(Stdout, "Writing"))
}

/// Names standard output in errors, and takes the progress line away before anything is shown.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        progress::make_room();
        std::io::stdout().write(bytes).map_err(explain)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        std::io::stdout().flush().map_err(explain)
    }
}

fn explain(error: std::io::Error) -> std::io::Error {
    std::io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}
