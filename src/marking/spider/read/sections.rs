//! Cuts a printout where it names another search, and tells which search each answer is of.

use super::tokens::TokenLine;
use crate::marking::spider::algorithm::Algorithm;

/// The lines from one name of a search up to the next name of another.
pub(super) struct Section<'a> {
    /// `None` above the first name.
    pub(super) search: Option<Algorithm>,
    /// The line with that name.
    pub(super) heading: u64,
    pub(super) lines: Vec<TokenLine<'a>>,
}

impl Section<'_> {
    pub(super) fn is_named_on(&self, line: u64) -> bool {
        self.lines.iter().any(|own| own.number == line && own.search().is_some())
    }
}

/// A line that names several searches is cut before each but the first.
pub(super) fn cut(lines: Vec<TokenLine<'_>>) -> Vec<Section<'_>> {
    let mut sections = vec![Section { search: None, heading: 0, lines: Vec::new() }];
    for piece in lines.into_iter().flat_map(TokenLine::split_at_searches) {
        match sections.last_mut() {
            Some(last) if piece.search().is_none_or(|search| Some(search) == last.search) => {
                last.lines.push(piece);
            }
            _ => sections.push(Section {
                search: piece.search(),
                heading: piece.number,
                lines: vec![piece],
            }),
        }
    }
    sections
}

/// Which sections have an answer. A name without one may be a menu's, or follow its answer.
pub(super) struct Layout<'s, 'a> {
    pub(super) sections: &'s [Section<'a>],
    pub(super) has_answer: Vec<bool>,
}

impl Layout<'_, '_> {
    /// The searches that the answers of a section may be of, if the first begins on `line`.
    pub(super) fn searches(&self, index: usize, line: u64) -> Vec<Algorithm> {
        let Layout { sections, has_answer } = self;
        let is_unanswered = |has_answer: &&bool| !**has_answer;
        let empty_above = has_answer[..index].iter().rev().take_while(is_unanswered).count();
        let empty_below = has_answer[index + 1..].iter().take_while(is_unanswered).count();
        let ends_a_menu = empty_above > 0 && sections[index - 1].heading == line;
        let names_follow = has_answer[0] && has_answer.last() == Some(&false);
        let near = if sections[index].is_named_on(line) && !ends_a_menu {
            // "BFS path: ...", but not "BFS or DFS? Path: ...".
            &sections[index..=index]
        } else if names_follow {
            // "Path: ..." and then "BFS took 3 ms": every name up to the next answer.
            let below = &sections[index + 1..];
            &below[..below.len().min(empty_below + 1)]
        } else {
            // "BFS" and then "Path: ...": every name since the last answer.
            &sections[index - empty_above..=index]
        };
        let mut searches: Vec<Algorithm> = near.iter().filter_map(|it| it.search).collect();
        searches.sort();
        searches.dedup();
        searches
    }
}
