//! The folders in which programs work: how full they are, and how they are removed.
//!
//! A program can leave links in its folder, so the grader never follows one there.

use std::fs::{self, File};
use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use super::files::make_executable;

pub(super) const PREFIX: &str = "life-grade-";
/// Even an empty file or folder takes about this much room.
const LEAST_ENTRY_BYTES: u64 = 4096;
/// Another thread or process may still be writing while a folder is removed.
const TRIES: usize = 20;

/// A new folder, which is removed when this is dropped.
pub(crate) struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub(crate) fn new_in(parent: &Path) -> io::Result<ScratchFolder> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?.keep();
        // Programs see the real path, and it is taken out of their messages.
        Ok(ScratchFolder(if cfg!(unix) { folder.canonicalize()? } else { folder }))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

/// Removes a folder, whatever a program has made of it.
pub(crate) fn remove(folder: &Path) {
    for _ in 0..TRIES {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        let _ = flatten(folder);
    }
}

/// Unlocks each inner folder, and moves it to the top, since they may lie too deep to be opened.
fn flatten(top: &Path) -> io::Result<()> {
    let mut unopened: Vec<PathBuf> = vec![top.into()];
    while let Some(folder) = unopened.pop() {
        for entry in fs::read_dir(folder)?.collect::<io::Result<Vec<fs::DirEntry>>>()? {
            if entry.file_type()?.is_dir() {
                make_executable(&entry.path())?;
                let moved = tempfile::tempdir_in(top)?.keep();
                fs::rename(entry.path(), &moved)?;
                unopened.push(moved);
            }
        }
    }
    Ok(())
}

/// The room that a folder takes, counted until it reaches `most`. A part that cannot be listed
/// could hide anything, so it counts as `most`.
pub(super) fn bytes_in(top: &Path, most: u64) -> u64 {
    let mut total: u64 = 0;
    let mut unopened: Vec<PathBuf> = vec![top.into()];
    while total < most
        && let Some(folder) = unopened.pop()
    {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => continue,
            Err(_) => return most,
        };
        // The program may remove a file at any moment.
        for (entry, metadata) in
            entries.flatten().filter_map(|it| Some((it.path(), it.metadata().ok()?)))
        {
            total = total.saturating_add(metadata.len().max(LEAST_ENTRY_BYTES));
            if metadata.is_dir() {
                unopened.push(entry);
            }
        }
    }
    total
}

/// Opens a file below `top` for reading. It is safe while a program changes the folders between.
#[cfg(unix)]
pub(super) fn open_without_links(top: &Path, file: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, openat};

    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let mut opened = File::open(top)?;
    for name in file.strip_prefix(top).map_err(io::Error::other)? {
        opened = openat(&opened, name, flags, Mode::empty())?.into();
    }
    Ok(opened)
}

#[cfg(not(unix))]
pub(super) fn open_without_links(_: &Path, file: &Path) -> io::Result<File> {
    File::open(file)
}

#[cfg(unix)]
pub(super) fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(windows)]
pub(super) fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::windows::fs::symlink_file(target, link)
}
