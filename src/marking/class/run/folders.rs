//! Where a program runs.

use std::path::PathBuf;

pub(in crate::marking::class) struct Folders {
    pub(in crate::marking::class) working: PathBuf,
    /// For its temporary files, which a program that is stopped cannot remove.
    pub(in crate::marking::class) temporary: PathBuf,
}
