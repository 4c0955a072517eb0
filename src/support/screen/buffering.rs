//! Undoes what buffering does to a program that runs `clear`.
//!
//! On a pipe the program's own text waits in a buffer, while `clear` writes at once. So its codes
//! arrive wherever a buffer happens to end, often in the middle of a row.

use crate::Line;

/// What `clear` writes on the usual terminals, longest first.
const CLEARS: [&str; 4] =
    ["\x1b[H\x1b[2J\x1b[3J", "\x1b[3J\x1b[H\x1b[2J", "\x1b[H\x1b[2J", "\x1b[H\x1b[J"];
/// The usual size of a program's output buffer on a pipe.
const BUFFER_BYTES: usize = 4096;

/// Takes out every `clear` if one is out of place, since then none shows where a frame begins.
pub(super) fn drop_misplaced_clears(lines: &mut [Line]) {
    let has_codes = |clear: &&str| lines.iter().any(|line| line.text.contains(clear));
    let Some(clear) = CLEARS.into_iter().find(has_codes) else { return };
    if is_misplaced(lines, clear) {
        for line in lines.iter_mut().filter(|line| line.text.contains(clear)) {
            line.text = line.text.replace(clear, "");
        }
    }
}

fn is_misplaced(lines: &[Line], clear: &str) -> bool {
    let length =
        |line: &Line| line.text.split(clear).map(|part| part.chars().count()).sum::<usize>();
    let mut bytes = 0;
    for (index, line) in lines.iter().enumerate() {
        if let Some((before, after)) = line.text.split_once(clear) {
            let ends_buffer = bytes > 0 && (bytes + before.len()).is_multiple_of(BUFFER_BYTES);
            let mut neighbours = lines[index.saturating_sub(1)..].iter().take(3);
            let splits_row = !before.is_empty()
                && !after.replace(clear, "").is_empty()
                && neighbours
                    .any(|other| other.number != line.number && length(other) == length(line));
            if ends_buffer || splits_row && bytes + before.len() >= BUFFER_BYTES {
                return true;
            }
        }
        bytes += line.text.split(clear).map(str::len).sum::<usize>() + 1;
    }
    false
}
