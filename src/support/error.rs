//! The kinds of error, and the macros that make an error of a kind.

use std::{fmt, io};

use anyhow::Error;

/// What sort of thing went wrong. The wording of an error may change, but its kind does not.
///
/// ```
/// use life_and_spider::ErrorKind;
/// use life_and_spider::life::Rule;
///
/// let kind = |text: &str| ErrorKind::of(&text.parse::<Rule>().unwrap_err());
/// assert_eq!(kind("B9/S23"), ErrorKind::Invalid);
/// assert_eq!(kind("B2/S/3"), ErrorKind::Unsupported);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The input or an argument is wrong: a ragged board, say, or a square off the board.
    Invalid,
    /// The request is for something that is not offered, such as a Generations rule.
    Unsupported,
    /// A size, a count or a search is past a limit.
    Limit,
    /// The pattern needs more memory than the tuning allows or the system gives.
    OutOfMemory,
    /// A checker cannot tell whether a printout is right.
    Undecided,
    /// Reading, writing or another request to the system failed.
    Io,
    /// None of these. An error that your own sink returns comes back as it was, with this kind.
    Other,
}

impl ErrorKind {
    /// The kind of an error, whatever context has been added to it.
    pub fn of(error: &Error) -> ErrorKind {
        if let Some(failure) = error.downcast_ref::<Failure>() {
            failure.kind
        } else if error.chain().any(|cause| cause.is::<io::Error>()) {
            ErrorKind::Io
        } else {
            ErrorKind::Other
        }
    }

    /// An error of this kind.
    #[cold]
    pub(crate) fn error(self, message: String) -> Error {
        Error::new(Failure { kind: self, message })
    }
}

/// What the library's own errors hold. Unlike an [`Error`], it can be cloned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Failure {
    kind: ErrorKind,
    message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

/// `error!(Limit, "{count} is too many")` is an error of that kind.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::ErrorKind::$kind.error(format!($($message)+))
    };
}

/// `reword!(cause, "line {line}: {cause}")` is an error of the same kind as `cause`.
macro_rules! reword {
    ($cause:ident, $($message:tt)+) => {
        $crate::ErrorKind::of(&$cause).error(format!($($message)+))
    };
}

/// Returns an [`error!`].
macro_rules! bail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::support::error::error!($kind, $($message)+))
    };
}

/// Returns an [`error!`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        if !$condition {
            $crate::support::error::bail!($kind, $($message)+);
        }
    };
}

pub(crate) use bail;
pub(crate) use ensure;
pub(crate) use error;
pub(crate) use reword;
