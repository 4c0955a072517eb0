//! Which files a confined program may read.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::marking::class::files::{is_c_source, is_header, name_of, real_path};

/// The rest of /proc would show the commands of the teacher's other processes.
#[cfg(not(target_os = "macos"))]
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store", "/snap",
    "/dev/zero", "/dev/random", "/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
    "/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
];
/// The rest of /System holds the users' files too.
#[cfg(target_os = "macos")]
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/usr", "/bin", "/sbin", "/System/Library", "/System/Volumes/Preboot/Cryptexes", "/nix/store",
    "/Library/Apple", "/Library/Developer", "/Library/Frameworks", "/Library/Java",
    "/Library/Preferences/com.apple.dt.Xcode.plist", "/Applications/Xcode.app", "/var/select",
    "/var/db/dyld", "/var/db/timezone", "/dev/zero", "/dev/random", "/dev/urandom",
];
/// How the names in /etc begin that libraries and tools read. The others may hold passwords.
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "ld.so.", "ld-musl-", "locale", "timezone", "nsswitch.conf", "passwd", "group", "os-release",
    "debian_version", "mime.types", "terminfo", "crypto-policies", "java", "python", "perl",
];

/// What every program may read, and what none may.
pub(super) struct ReadingRules {
    for_all: Vec<PathBuf>,
    /// The private paths, and the teacher's home and current folder.
    kept_from_tools: Vec<PathBuf>,
}

impl ReadingRules {
    pub(super) fn new(allowed: &[PathBuf], private: &[PathBuf]) -> ReadingRules {
        let private: Vec<PathBuf> = private.iter().filter_map(|it| real_path(it).ok()).collect();
        let own_folders = [env::home_dir(), env::current_dir().ok()].into_iter().flatten();
        let mut kept_from_tools = private.clone();
        kept_from_tools.extend(own_folders.filter_map(|folder| folder.canonicalize().ok()));

        let mut system: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
        let is_setting = |path: &PathBuf| SETTINGS.iter().any(|it| name_of(path).starts_with(it));
        system.extend(entries(Path::new("/etc")).filter(is_setting));
        let for_all = [without(&system, &kept_from_tools), without(allowed, &private)].concat();
        ReadingRules { for_all, kept_from_tools }
    }

    /// Real paths, none of which lies in another.
    pub(super) fn readable_with(&self, tools: &[PathBuf]) -> Vec<PathBuf> {
        let mut paths = without(tools, &self.kept_from_tools);
        paths.retain(|path| !self.kept_from_tools.contains(path));
        paths.extend(self.for_all.iter().cloned());
        paths.sort();
        paths.dedup_by(|path, earlier| path.starts_with(earlier));
        paths
    }
}

/// Whether a path is one of the `readable`, or lies in one.
pub(super) fn is_among(path: &Path, readable: &[PathBuf]) -> bool {
    path.canonicalize().is_ok_and(|real| readable.iter().any(|open| real.starts_with(open)))
}

pub(super) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The real paths of those that exist. Landlock cannot close a part of an open folder, so a folder
/// that holds something `closed` is replaced by its other entries.
fn without(paths: &[PathBuf], closed: &[PathBuf]) -> Vec<PathBuf> {
    let mut undecided: Vec<PathBuf> =
        paths.iter().filter_map(|it| it.canonicalize().ok()).collect();
    let mut open: Vec<PathBuf> = Vec::new();
    while let Some(path) = undecided.pop() {
        if !closed.iter().any(|inner| *inner != path && inner.starts_with(&path)) {
            open.push(path);
            continue;
        }
        // A link is not followed, since that would open whatever it leads to.
        let is_open = |entry: &PathBuf| !entry.is_symlink() && !closed.contains(entry);
        undecided.extend(entries(&path).filter(is_open));
    }
    open
}

/// The files and folders that a word of a command names by their full paths, as in `/course/a.c`,
/// `-I/course/lib` or `.:/course/lib/*`. A C or C++ source brings the headers beside it.
pub(in crate::marking::class) fn paths_named_in(word: &str) -> Vec<PathBuf> {
    fn without_option(part: &str) -> &str {
        part.strip_prefix('-').map_or(part, |it| it.trim_start_matches(char::is_alphabetic))
    }
    let exists = |part: &str| Path::new(without_option(part)).exists();
    // A path may have blanks and signs in its name, so the word is cut up only if it has to be.
    let mut parts: Vec<&str> = vec![word];
    for separators in [&['=', ':', ','][..], &[' ', '\'', '"', ';', '<']] {
        let cut = |part| if exists(part) { vec![part] } else { part.split(separators).collect() };
        parts = parts.into_iter().flat_map(cut).collect();
    }
    let mut paths: Vec<PathBuf> = Vec::new();
    for path in parts.into_iter().map(|part| Path::new(without_option(part).trim_end_matches('*')))
    {
        let Some(folder) = path.parent().filter(|_| path.is_absolute() && path.exists()) else {
            continue;
        };
        if is_c_source(path) {
            paths.extend(entries(folder).filter(|file| is_header(file)));
        }
        paths.push(path.into());
    }
    paths
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_word_names_the_full_paths_in_it_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().to_str().unwrap();
        for name in ["grid.c", "grid.h", "solution.c", "my a=b.jar", "my lib.jar"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        for (word, expected) in [
            ("@/grid.c", &["@/grid.h", "@/grid.c"][..]),
            ("-I@", &["@"]),
            ("--lib=@/my lib.jar", &["@/my lib.jar"]),
            ("@/my a=b.jar", &["@/my a=b.jar"]),
            (".:@/*", &["@/"]),
            ("-Wl,-rpath,@", &["@"]),
            ("cp '@/grid.h' .; make", &["@/grid.h"]),
            ("./@", &[]),
            ("src/", &[]),
            ("/", &[]),
            ("@/none", &[]),
        ] {
            let expected: Vec<PathBuf> =
                expected.iter().map(|path| path.replace('@', top).into()).collect();
            assert_eq!(paths_named_in(&word.replace('@', top)), expected, "{word}");
        }
    }
}
