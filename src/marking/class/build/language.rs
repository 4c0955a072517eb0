//! The kinds of file that can be a program.

use std::path::Path;

use crate::marking::class::files::{begins_with, extension, is_c_source};

/// Where a submission has several, the earlier is its program and the later are helpers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Language {
    /// C and C++, which may be mixed.
    C,
    Java,
    Rust,
    Python,
    Ruby,
    JavaScript,
    Jar,
    Shell,
    /// A binary for this system, or a script that names its own interpreter.
    Executable,
    /// Only the teacher's own commands can run it.
    Other,
}

/// How the binaries of this system begin: PE on Windows, Mach-O on macOS, and ELF elsewhere.
const BINARIES: &[&[u8]] = if cfg!(windows) {
    &[b"MZ"]
} else if cfg!(target_vendor = "apple") {
    &[b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE\0\0\0\x02"]
} else {
    &[b"\x7FELF"]
};

impl Language {
    pub(super) fn of(file: &Path) -> Language {
        match extension(file).as_str() {
            _ if is_c_source(file) => Language::C,
            "java" => Language::Java,
            "rs" => Language::Rust,
            "py" => Language::Python,
            "rb" => Language::Ruby,
            "js" | "mjs" | "cjs" => Language::JavaScript,
            "jar" => Language::Jar,
            "sh" | "bash" => Language::Shell,
            "o" | "so" | "dll" | "dylib" => Language::Other,
            _ if is_binary(file) || cfg!(unix) && begins_with(file, &[b"#!"]) => {
                Language::Executable
            }
            _ => Language::Other,
        }
    }

    pub(super) fn is_code(self) -> bool {
        self.is_compiled() || self.is_script()
    }

    pub(super) fn is_compiled(self) -> bool {
        matches!(self, Language::C | Language::Java | Language::Rust)
    }

    pub(super) fn is_script(self) -> bool {
        matches!(self, Language::Python | Language::Ruby | Language::JavaScript | Language::Shell)
    }
}

pub(super) fn is_binary(file: &Path) -> bool {
    begins_with(file, BINARIES)
}
