//! The variables that a confined program sees. None of the teacher's tokens is among them.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Toolchain;
use super::readable::is_among;
use crate::marking::class::limits::ResourceLimits;

/// Lists of folders. Of the teacher's, those are kept that a program may read.
#[rustfmt::skip]
const SEARCH_PATHS: &[&str] = &[
    "PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
    "CLASSPATH", "PYTHONPATH", "PYTHONUSERBASE", "NODE_PATH", "GEM_PATH", "RUBYLIB", "SDKROOT",
];

/// The teacher's settings for `make`, which are kept as they are.
const COMPILERS: [&str; 2] = ["CC", "CXX"];
const COMPILER_FLAGS: [&str; 5] = ["CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "LDLIBS"];

const FIXED: [(&str, &str); 5] = [
    ("LANG", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" }),
    ("CARGO_NET_OFFLINE", "true"),
    // With a job for each core, a large machine would take a build past its limits.
    ("CARGO_BUILD_JOBS", "2"),
    // Node does not start if it finds OpenSSL's settings and may not read them.
    ("OPENSSL_CONF", "/dev/null"),
    // The leak checker of `-fsanitize=address` traces the program, which is not allowed.
    ("ASAN_OPTIONS", "detect_leaks=0"),
];

/// The share of the memory limit that Java may use for objects, in percent.
const JAVA_HEAP_PERCENT: u64 = 70;

/// The programs that `make` will take for compilers, if the teacher has chosen any.
pub(in crate::marking::class) fn compilers_in_variables() -> Vec<String> {
    let commands = COMPILERS.map(|name| env::var(name).unwrap_or_default());
    commands.iter().flat_map(|command| command.split_whitespace()).map(String::from).collect()
}

pub(super) fn variables(
    scratch: &Path,
    tools: &Toolchain,
    readable: &[PathBuf],
    limits: ResourceLimits,
) -> Result<Vec<(&'static str, OsString)>> {
    let mut variables: Vec<(&str, OsString)> =
        FIXED.iter().map(|&(name, value)| (name, value.into())).collect();
    variables.push(("HOME", scratch.into()));
    variables.push(("JAVA_TOOL_OPTIONS", java_options(scratch, limits).into()));
    let for_make = COMPILERS.into_iter().chain(COMPILER_FLAGS);
    variables.extend(for_make.filter_map(|name| Some((name, env::var_os(name)?))));
    for &name in SEARCH_PATHS {
        let folders = search_path(name, tools, readable);
        if !folders.is_empty() {
            variables.push((name, env::join_paths(folders)?));
        }
    }
    Ok(variables)
}

fn search_path(variable: &str, tools: &Toolchain, readable: &[PathBuf]) -> Vec<PathBuf> {
    let of_tools = tools.search_folders.iter().filter(|(name, _)| name == variable);
    let of_tools: Vec<&PathBuf> = of_tools.map(|(_, folder)| folder).collect();
    let value = env::var_os(variable).unwrap_or_default();
    let teachers: Vec<PathBuf> = env::split_paths(&value).collect();
    let holds_something = |folder: &Path| {
        folder.canonicalize().is_ok_and(|real| readable.iter().any(|it| it.parent() == Some(&real)))
    };
    // `.` is the program's own folder, and Java's `lib/*` stands for the jars in `lib`.
    let is_of_use = |entry: &&PathBuf| {
        let path = entry.parent().filter(|_| entry.ends_with("*")).unwrap_or(entry);
        *entry == Path::new(".")
            || of_tools.contains(entry)
            || path.is_absolute() && (is_among(path, readable) || holds_something(path))
    };
    // A tool that is not on the teacher's list stood behind a stand-in, so it takes first place.
    let first = of_tools.iter().copied().filter(|folder| !teachers.contains(folder));
    first.chain(teachers.iter().filter(is_of_use)).cloned().collect()
}

/// Left alone, Java sizes its heap and its threads by the machine, and writes to /tmp.
fn java_options(scratch: &Path, limits: ResourceLimits) -> String {
    let heap_kib = (limits.memory_bytes >> 10) * JAVA_HEAP_PERCENT / 100;
    let scratch = scratch.display();
    format!(
        "-Xmx{heap_kib}k -XX:+UseSerialGC -XX:-UsePerfData \"-Djava.io.tmpdir={scratch}\" \"-Duser.home={scratch}\""
    )
}
