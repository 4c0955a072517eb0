//! Makes sure that Gradescope gets exactly one results.json, whatever goes wrong.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::sync::Mutex;

use anyhow::Result;

use crate::cli::terminal;
use crate::marking::class::report::{self, SheetFormat};
use crate::support::pool::lock;

static HAS_WRITTEN: Mutex<bool> = Mutex::new(false);

/// Writes marks. A signal that comes meanwhile waits until they are whole.
pub(super) fn write_marks(write: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut has_written = lock(&HAS_WRITTEN);
    *has_written = true;
    write()
}

/// If Gradescope waits for results and has none, writes some that give the reason.
pub(super) fn write_failure(reason: &str) {
    if !is_for_gradescope() {
        return;
    }
    let mut has_written = lock(&HAS_WRITTEN);
    if !std::mem::replace(&mut has_written, true) {
        let mut out = terminal::output();
        // The reason goes to standard error too, so nothing is lost if this fails.
        let _ = report::write_gradescope_failure(reason, &mut out).and_then(|()| Ok(out.flush()?));
    }
}

/// The words are searched, since the failure may be that the flags cannot be parsed.
fn is_for_gradescope() -> bool {
    let args: Vec<OsString> = env::args_os().collect();
    let format = SheetFormat::Gradescope.name();
    args.get(1).is_some_and(|command| command == "grade")
        && (args.windows(2).any(|pair| pair == ["--format", format])
            || args.contains(&format!("--format={format}").into()))
}
