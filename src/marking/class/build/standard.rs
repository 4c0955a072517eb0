//! The standards of a language. A student's compiler may be older or newer than the teacher's.

use super::language::Language;

/// One way to read a program's source.
#[derive(Clone, Copy)]
pub(super) struct Standard {
    pub(super) flags: &'static [&'static str],
    /// The C files of a C++ program are compiled as C, and not as C++.
    pub(super) keeps_c_apart: bool,
}

const fn with(flags: &'static [&'static str]) -> Standard {
    Standard { flags, keeps_c_apart: false }
}

const COMPILERS_OWN: Standard = with(&[]);

const C: &[Standard] = &[
    COMPILERS_OWN,
    with(&["-std=gnu17", "-fpermissive"]),
    with(&["-std=gnu99", "-fpermissive", "-fgnu89-inline"]),
    with(&["-std=gnu2x", "-fpermissive"]),
    // Without Unix's additions, a name such as `random` or `getline` is free.
    with(&["-std=c11", "-fpermissive"]),
];

/// Other libraries bring these headers along with `<iostream>`, so students never miss them.
#[rustfmt::skip]
const OLDER_CPP: &[&str] = &[
    "-std=gnu++14", "-fpermissive",
    "-include", "cstring", "-include", "climits", "-include", "cstdint", "-include", "cmath",
    "-include", "ctime", "-include", "limits", "-include", "algorithm",
];

const CPP: &[Standard] = &[
    COMPILERS_OWN,
    Standard { flags: &[], keeps_c_apart: true },
    with(OLDER_CPP),
    with(&["-std=gnu++2b", "-fpermissive"]),
    with(&["-std=gnu++98", "-fpermissive"]),
];

const RUST: &[Standard] =
    &[with(&["--edition", "2021"]), with(&["--edition", "2024"]), with(&["--edition", "2015"])];

/// In the order in which they are tried.
pub(super) fn all(language: Language, is_cpp: bool) -> &'static [Standard] {
    match language {
        Language::C if is_cpp => CPP,
        Language::C => C,
        Language::Rust => RUST,
        _ => &[COMPILERS_OWN],
    }
}
