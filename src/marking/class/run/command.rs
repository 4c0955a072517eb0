//! A command, as it is run and as it is shown.

use std::ffi::OsString;
use std::fmt;

/// A program and its arguments. It never passes through a shell.
#[derive(Clone, Default)]
pub(crate) struct CommandLine(pub(super) Vec<OsString>);

impl CommandLine {
    pub(crate) fn new(program: impl Into<OsString>) -> CommandLine {
        CommandLine(vec![program.into()])
    }

    pub(crate) fn with(mut self, words: impl IntoIterator<Item: Into<OsString>>) -> CommandLine {
        self.0.extend(words.into_iter().map(Into::into));
        self
    }
}

impl fmt::Display for CommandLine {
    /// As it would be typed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shell_words::join(self.0.iter().map(|word| word.to_string_lossy())))
    }
}
