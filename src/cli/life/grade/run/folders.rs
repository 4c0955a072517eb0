//! Where a program runs.

use std::path::PathBuf;

pub(in crate::cli::life::grade) struct Folders {
    pub(in crate::cli::life::grade) working: PathBuf,
    /// For its temporary files, which a program that is stopped cannot remove.
    pub(in crate::cli::life::grade) temporary: PathBuf,
}
