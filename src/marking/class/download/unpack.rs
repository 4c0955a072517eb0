//! Copies and unzips within limits, and never outside the folder that it is given.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::marking::class::files::{files_in, is_zip, make_executable, name_of};

/// A zip in a zip is unpacked, and one in that is not.
const DEEPEST_ZIP: usize = 2;
const DEEPEST_FOLDER: usize = 64;
/// What tools leave in a project.
/// It can be very large, and holds programs that are not the student's.
const LEFT_BY_TOOLS: [&str; 5] = ["__pycache__", "CMakeFiles", "site-packages", "target", "venv"];

#[derive(Clone, Copy)]
struct Amount {
    bytes: u64,
    files: u64,
}

/// A file of a zip that could not be unpacked.
pub(super) struct Damage {
    pub(super) file: PathBuf,
    pub(super) cause: String,
}

#[derive(Clone)]
pub(super) struct Unpacker {
    limit: Amount,
    used: Amount,
    is_left_out: fn(&OsStr) -> bool,
}

impl Unpacker {
    pub(super) fn for_a_class() -> Unpacker {
        Unpacker::new(Amount { bytes: 4 << 30, files: 200_000 }, is_litter)
    }

    pub(super) fn for_a_submission() -> Unpacker {
        let is_left_out =
            |name: &OsStr| is_litter(name) || LEFT_BY_TOOLS.iter().any(|it| name == *it);
        Unpacker::new(Amount { bytes: 256 << 20, files: 10_000 }, is_left_out)
    }

    fn new(limit: Amount, is_left_out: fn(&OsStr) -> bool) -> Unpacker {
        Unpacker { limit, used: Amount { bytes: 0, files: 0 }, is_left_out }
    }

    /// Copies a file or a folder. Links inside a folder are left out, since they may lead anywhere.
    pub(super) fn copy(&mut self, from: &Path, to: &Path) -> Result<()> {
        let metadata = fs::metadata(from).context("cannot open it")?;
        if metadata.is_dir() {
            self.count(0)?;
            fs::create_dir_all(to)?;
            for entry in fs::read_dir(from).context("cannot read a folder")? {
                let entry = entry?;
                if !(self.is_left_out)(&entry.file_name()) && !entry.file_type()?.is_symlink() {
                    self.copy(&entry.path(), &to.join(entry.file_name()))?;
                }
            }
        } else if metadata.is_file() {
            self.count(metadata.len())?;
            save(File::open(from).context("cannot open a file")?, metadata.len(), to)?;
        }
        Ok(())
    }

    /// Puts a folder in the place of each zip. Returns why any could not be unpacked.
    pub(super) fn unzip_all_in(&mut self, folder: &Path) -> Result<Vec<String>> {
        let mut troubles: Vec<String> = Vec::new();
        for _ in 0..DEEPEST_ZIP {
            for zip in files_in(folder)?.into_iter().filter(|file| is_zip(file)) {
                let contents = tempfile::tempdir_in(folder)?;
                let unzipped = self.unzip(&zip, contents.path());
                fs::remove_file(&zip)?;
                let cause = match unzipped {
                    Ok(damage) => damage.into_iter().next().map(|damage| damage.cause),
                    Err(cause) => Some(format!("{cause:#}")),
                };
                match cause {
                    None => fs::rename(contents.keep(), &zip)?,
                    Some(cause) => troubles.push(format!("{}: {cause}", name_of(&zip))),
                }
            }
        }
        Ok(troubles)
    }

    /// Every name and size is checked before anything is written.
    pub(super) fn unzip(&mut self, zip: &Path, folder: &Path) -> Result<Vec<Damage>> {
        let file = BufReader::new(File::open(zip).context("cannot open it")?);
        let mut archive = ZipArchive::new(file).context("not a readable zip")?;
        let mut wanted: Vec<(usize, PathBuf)> = Vec::new();
        // The entries are counted on a copy,
        // so that a zip which is refused uses up none of the limit.
        let mut tentative = self.clone();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let path = path_inside(&entry.name()?)?;
            if entry.is_dir() || entry.is_symlink() || path.iter().any(self.is_left_out) {
                continue;
            }
            ensure!(!entry.encrypted(), "it needs a password");
            tentative.count(entry.size())?;
            wanted.push((index, path));
        }
        *self = tentative;
        fs::create_dir_all(folder)?;
        let mut damage: Vec<Damage> = Vec::new();
        for (index, path) in wanted {
            let file = folder.join(&path);
            let mut unzip_one = || -> Result<()> {
                fs::create_dir_all(file.parent().unwrap_or(folder))?;
                let entry = archive.by_index(index)?;
                let size = entry.size();
                save(entry, size, &file)
            };
            if let Err(cause) = unzip_one() {
                let cause = format!("cannot unpack {}: {cause:#}", path.display());
                damage.push(Damage { file, cause });
            }
        }
        Ok(damage)
    }

    fn count(&mut self, bytes: u64) -> Result<()> {
        self.used.bytes = self.used.bytes.saturating_add(bytes);
        self.used.files += 1;
        ensure!(
            self.used.bytes <= self.limit.bytes && self.used.files <= self.limit.files,
            "it is past the limit of {} MiB or {} files",
            self.limit.bytes >> 20,
            self.limit.files
        );
        Ok(())
    }
}

/// Writes a file of at most `size` bytes.
/// Downloads lose the permission to run, so every copy gets it.
fn save(from: impl Read, size: u64, to: &Path) -> Result<()> {
    let copied = io::copy(&mut from.take(size + 1), &mut File::create(to)?)?;
    ensure!(copied <= size, "a file is larger than it claims to be");
    Ok(make_executable(to)?)
}

/// The path of a zip's entry. Some Windows tools write it with backslashes.
fn path_inside(name: &str) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in Path::new(&name.replace('\\', "/")).components() {
        ensure!(
            matches!(part, Component::Normal(_) | Component::CurDir),
            "`{name}` would be unpacked outside its folder"
        );
        if part != Component::CurDir {
            path.push(part);
        }
    }
    ensure!(path.iter().count() <= DEEPEST_FOLDER, "its folders are over {DEEPEST_FOLDER} deep");
    Ok(path)
}

/// Hidden files, and what macOS and Windows add to a folder.
pub(super) fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|it| name == *it)
}
