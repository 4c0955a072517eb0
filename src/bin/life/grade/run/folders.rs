//! Where a program runs.

use std::path::PathBuf;

pub(in crate::grade) struct Folders {
    pub(in crate::grade) working: PathBuf,
    /// For its temporary files, which a program that is stopped cannot remove.
    pub(in crate::grade) temporary: PathBuf,
}
