//! Names, lists and reads the files of a submission.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use encoding_rs::UTF_8;

/// No more of a source file is looked at.
pub(super) const MOST_TEXT_BYTES: u64 = 1 << 20;

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// In lower case, and empty if there is none.
pub(super) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn is_zip(path: &Path) -> bool {
    extension(path) == "zip"
}

/// C or C++.
pub(super) fn is_c_source(file: &Path) -> bool {
    ["c", "cpp", "cc", "cxx", "c++"].contains(&extension(file).as_str())
}

pub(super) fn is_header(file: &Path) -> bool {
    ["h", "hpp", "hh"].contains(&extension(file).as_str())
}

/// All files in and below a folder, by name.
pub(super) fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        if kind.is_dir() {
            files.extend(files_in(&entry.path())?);
        } else if kind.is_file() {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

pub(super) fn begins_with(file: &Path, beginnings: &[&[u8]]) -> bool {
    first_bytes(file, 8)
        .is_ok_and(|head| beginnings.iter().any(|beginning| head.starts_with(beginning)))
}

fn first_bytes(file: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(file)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn text_of(file: &Path) -> io::Result<String> {
    Ok(UTF_8.decode(&first_bytes(file, MOST_TEXT_BYTES)?).0.into_owned())
}

/// Refuses a name that leads out of the folder in which a program runs.
pub(crate) fn check_file_name(name: &str) -> Result<()> {
    let path = Path::new(name);
    let leads_down = |part: Component<'_>| matches!(part, Component::Normal(_) | Component::CurDir);
    ensure!(
        path.file_name().is_some()
            && !name.ends_with(std::path::is_separator)
            && path.components().all(leads_down),
        "`{name}` is no file in the program's own folder; give a name such as data.txt"
    );
    Ok(())
}

/// Gives the owner every right to a file or a folder, and others none.
#[cfg(unix)]
pub(super) fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(not(unix))]
pub(super) fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub(super) fn is_executable(file: &Path) -> bool {
    rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
pub(super) fn is_executable(_: &Path) -> bool {
    true
}

/// Where a file or a folder is, or will be once it is made.
pub(super) fn real_path(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}
