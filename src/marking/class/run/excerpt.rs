//! The beginning and the end of a text that may be endless.

use std::path::{MAIN_SEPARATOR, Path};

use super::Workplace;
use crate::support::text::printable;

/// This much is kept of the beginning, and as much of the end.
const BYTES_AT_EACH_END: usize = 8 << 10;
const LINES_AT_EACH_END: usize = 15;
const LONGEST_LINE: usize = 200;
/// Java repeats the options that the grader gives it, which is no error of the student's.
const JAVA_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS";

/// Both ends are kept, since a compiler's most useful error is its first, and a program's is its
/// last.
#[derive(Default)]
pub(super) struct Excerpt {
    bytes: Vec<u8>,
}

impl Excerpt {
    pub(super) fn add(&mut self, chunk: &[u8]) {
        const GAP: &[u8] = b"\n...\n";
        self.bytes.extend(chunk);
        if self.bytes.len() > 2 * BYTES_AT_EACH_END + GAP.len() {
            self.bytes.splice(
                BYTES_AT_EACH_END..self.bytes.len() - BYTES_AT_EACH_END,
                GAP.iter().copied(),
            );
        }
    }

    /// Lines that are safe to show, and the same in every run.
    pub(super) fn lines(&self, place: &Workplace<'_>) -> Vec<String> {
        let prefix = |folder: &Path| format!("{}{MAIN_SEPARATOR}", folder.display());
        let text = String::from_utf8_lossy(&self.bytes).replace('\t', "    ");
        let text = text.replace(&prefix(&place.working), "");
        let text = without_paths_in(&prefix(&place.scratch), &text);
        let shown = |line: &str| match line.char_indices().nth(LONGEST_LINE) {
            Some((cut, _)) => printable(&line[..cut]) + "...",
            None => printable(line),
        };
        let mut lines: Vec<String> = text
            .trim_end()
            .lines()
            .filter(|line| !line.starts_with(JAVA_NOTICE))
            .map(shown)
            .collect();
        if lines.len() > 2 * LINES_AT_EACH_END + 1 {
            lines.splice(LINES_AT_EACH_END..lines.len() - LINES_AT_EACH_END, ["...".to_string()]);
        }
        lines
    }
}

/// A linker names the compiler's temporary files, whose names are random.
fn without_paths_in(folder: &str, text: &str) -> String {
    let mut parts = text.split(folder);
    let mut kept = parts.next().unwrap_or_default().to_string();
    for part in parts {
        kept += "(temporary file)";
        kept += part
            .trim_start_matches(|letter: char| letter.is_alphanumeric() || "._-".contains(letter));
    }
    kept
}
