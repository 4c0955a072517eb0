//! The name, the author and the comments of a file, which are written again with its pattern.

use std::sync::Arc;

use crate::support::text::printable;

const MOST_BYTES: usize = 1 << 20;

/// Lines as RLE has them: `#N` for the name, `#O` for the author and `#C` for any other.
#[derive(Clone, Default)]
pub(crate) struct Comments(Arc<String>);

impl Comments {
    /// Adds a comment with any of the usual marks. Tells whether there was room for it.
    pub(crate) fn add(&mut self, line: &str) -> bool {
        let line = line.trim();
        let tagged = |tags: &[&str]| {
            let rest = tags.iter().find_map(|tag| line.strip_prefix(tag))?;
            let is_tag = rest.is_empty() || rest.starts_with([' ', '\t']) || line.starts_with('!');
            is_tag.then(|| rest.strip_prefix([' ', '\t']).unwrap_or(rest))
        };
        let (tag, text) = if let Some(name) = tagged(&["#N", "!Name:", "! Name:"]) {
            ("#N", name)
        } else if let Some(author) = tagged(&["#O", "!Author:", "! Author:"]) {
            ("#O", author)
        } else {
            let unmarked = line.trim_start_matches(['#', '!', '/', '%', ';', '"']).trim_start();
            ("#C", tagged(&["#C", "#c", "#D"]).unwrap_or(unmarked))
        };
        // In Life 1.05 a bare `#N` names the normal rule, and `!Round` is our own heading.
        let is_kept = line.starts_with("#C")
            || text.contains(char::is_alphanumeric) && !line.starts_with("!Round ");
        let has_room = self.0.len() + text.len() <= MOST_BYTES;
        if is_kept && has_room {
            let line = format!("{tag} {}", printable(&text.replace('\t', " ")));
            *Arc::make_mut(&mut self.0) += &format!("{}\n", line.trim_end());
        }
        has_room
    }

    /// The lines, each with its line end.
    pub(crate) fn text(&self) -> &str {
        &self.0
    }
}
