//! Puts a scratch folder back as it was, so that no run depends on the one before.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::marking::class::scratch::{self, ScratchFolder};

/// Enough of an entry to tell whether it has changed.
#[derive(PartialEq)]
enum EntryState {
    Folder,
    File { bytes: u64, modified: SystemTime },
    Link(PathBuf),
}

impl EntryState {
    fn of(path: &Path, metadata: &Metadata) -> io::Result<EntryState> {
        Ok(if metadata.is_dir() {
            EntryState::Folder
        } else if metadata.is_symlink() {
            EntryState::Link(path.read_link()?)
        } else {
            EntryState::File { bytes: metadata.len(), modified: metadata.modified()? }
        })
    }
}

/// A copy of a folder, which lies beside it and out of its program's reach.
pub(in crate::marking::class) struct Backup {
    original: PathBuf,
    copy: ScratchFolder,
    /// By their paths inside the folder, so each folder comes before what it holds.
    entries: BTreeMap<PathBuf, EntryState>,
}

impl Backup {
    pub(super) fn of(original: &Path) -> io::Result<Backup> {
        let copy = ScratchFolder::new_in(original.parent().unwrap_or(original))?;
        let mut entries: BTreeMap<PathBuf, EntryState> = BTreeMap::new();
        visit(original, Path::new(""), &mut |inner, state| {
            copy_entry(&state, &original.join(inner), &copy.path().join(inner))?;
            entries.insert(inner.into(), state);
            Ok(true)
        })?;
        Ok(Backup { original: original.into(), copy, entries })
    }

    /// Only what has changed is touched.
    pub(super) fn restore(&self) -> io::Result<()> {
        visit(&self.original, Path::new(""), &mut |inner, state| {
            let is_unchanged = self.entries.get(inner) == Some(&state);
            match state {
                _ if is_unchanged => {}
                EntryState::Folder => scratch::remove(&self.original.join(inner)),
                _ => fs::remove_file(self.original.join(inner))?,
            }
            Ok(is_unchanged)
        })?;
        for (inner, state) in &self.entries {
            let path = self.original.join(inner);
            if path.symlink_metadata().is_err() {
                copy_entry(state, &self.copy.path().join(inner), &path)?;
            }
        }
        Ok(())
    }
}

/// Shows `see` each entry below `top/inner`, and enters the folders for which it returns true.
fn visit(
    top: &Path,
    inner: &Path,
    see: &mut impl FnMut(&Path, EntryState) -> io::Result<bool>,
) -> io::Result<()> {
    for entry in fs::read_dir(top.join(inner))?.collect::<io::Result<Vec<fs::DirEntry>>>()? {
        let (metadata, path) = (entry.metadata()?, inner.join(entry.file_name()));
        if see(&path, EntryState::of(&entry.path(), &metadata)?)? && metadata.is_dir() {
            visit(top, &path, see)?;
        }
    }
    Ok(())
}

/// A file keeps its time, or `make` and Cargo would build again.
fn copy_entry(state: &EntryState, from: &Path, to: &Path) -> io::Result<()> {
    match state {
        EntryState::Folder => fs::create_dir(to),
        EntryState::File { modified, .. } => {
            fs::copy(from, to)?;
            File::options().read(true).write(cfg!(windows)).open(to)?.set_modified(*modified)
        }
        EntryState::Link(target) => scratch::link(target, to),
    }
}
