//! The whole output of every command in every format, held against the files in `snapshots/`.
//!
//! After a change that is meant, run `INSTA_UPDATE=always cargo test --test goldens`, and read
//! what `git diff` shows.
#![cfg(unix)]

mod life;
mod spider;

use std::path::Path;
use std::process::{Command, Stdio};

/// These hints appear after a second or two, so on a busy machine any run may give them.
const TIMED_HINTS: [&str; 3] =
    ["life: counting births and deaths", "life: waiting for ", "spider: waiting for "];

/// Makes a test of each list of shell commands. Its snapshot has the test's name.
macro_rules! goldens {
    ($($name:ident: $commands:expr;)+) => {$(
        #[test]
        fn $name() {
            let transcript: String = $commands.iter().map(|line| crate::transcript(line)).collect();
            insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(stringify!($name), transcript);
            });
        }
    )+};
}
pub(crate) use goldens;

/// A command, its output, each line of its standard error after `2> `, and its exit code.
fn transcript(line: &str) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", line])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .envs([("TERM", "xterm"), ("COLUMNS", "100"), ("LINES", "24")])
        .env_remove("NO_COLOR")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let errors: String = String::from_utf8_lossy(&output.stderr)
        .lines()
        .filter(|line| !TIMED_HINTS.iter().any(|hint| line.starts_with(hint)))
        .map(|line| format!("2> {line}\n"))
        .collect();
    let printed = String::from_utf8_lossy(&output.stdout).replace('\r', "").replace('\x1b', "␛");
    format!("$ {line}\n{printed}{errors}[{}]\n\n", output.status)
}

/// A command on a terminal of 80x24. `script` alternates awaited text and keys.
fn on_terminal(line: &str, script: &[&str]) -> String {
    let words = ["python3", "tests/samples/typist.py", "24", "80", line];
    shell_words::join(words.iter().chain(script))
}
