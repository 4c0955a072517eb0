//! What follows a board or a pattern: commands, prose, or a second board.
//!
//! Until prose or a second board shows up, only lines that have arrived are looked at. To wait
//! for more could stall a dialogue.

use anyhow::Result;

use super::classify::{Classified, LineClass, Look};
use super::source::{LineSource, Patience};

const SECOND_BOARD: &str = "there seems to be a second board here; only the first one is read";
pub(super) const SECOND_PATTERN: &str =
    "there seems to be a second pattern here; only the first one is read";
pub(super) const SECOND_PATTERN_JOINED: &str =
    "there seems to be a second pattern here; both are read as one";

/// Lines below a pattern that are searched for a second one. A pipe may never end.
const MOST_BELOW_PATTERN: usize = 1_000_000;

/// A board whose end is known without a command.
pub(super) struct Complete {
    /// How it is known, for a message.
    pub(super) reason: String,
    pub(super) content: Content,
    /// An empty line follows each row, so one does not set the next apart.
    pub(super) is_double_spaced: bool,
}

/// What a board is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Digits { width: usize },
    Picture { width: usize },
    Pairs,
    Array,
}

impl Complete {
    pub(super) fn new(content: Content, reason: String) -> Complete {
        Complete { reason, content, is_double_spaced: false }
    }
}

/// What a line below a board is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Below {
    Gap,
    Prose,
    /// A count of rounds, or the size of a second board.
    Number,
    Command,
    /// Cells, a size or a sign.
    Data,
}

fn below(classified: &Classified, content: Option<Content>) -> Below {
    match &classified.class {
        _ if classified.is_gap() => Below::Gap,
        LineClass::Picture(row) if content == Some(Content::Picture { width: row.ink_count() }) => {
            Below::Data
        }
        LineClass::Picture(row)
            if row.look == Look::Ruled && (row.has_comment_mark || row.is_lifeless()) =>
        {
            Below::Gap
        }
        LineClass::Picture(row) if row.look == Look::Ruled => Below::Prose,
        LineClass::Pairs(pairs) if pairs.first == [-1, -1] => Below::Gap,
        LineClass::Command(_) => Below::Command,
        LineClass::Number(number) if number.is_command => Below::Number,
        _ if classified.is_prose() || classified.is_damaged_comment() => Below::Prose,
        LineClass::Sentence(_) | LineClass::Runs { is_sure: false } => Below::Prose,
        _ => Below::Data,
    }
}

/// What has been passed over so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passed {
    Nothing,
    Gap,
    Prose,
    SecondBoard,
}

/// Passes over all that is no command. Without `complete`, the board ended at a command.
pub(super) fn below_board(
    source: &mut LineSource<'_, '_>,
    complete: Option<&Complete>,
) -> Result<()> {
    let content = complete.map(|complete| complete.content);
    let is_double_spaced = complete.is_some_and(|complete| complete.is_double_spaced);
    let mut passed = Passed::Nothing;
    while !source.is_typed() {
        // A program that waits for our answer would have sent no prose, so waiting is now safe.
        let is_skipping = matches!(passed, Passed::Prose | Passed::SecondBoard);
        let patience = if is_skipping { Patience::Wait } else { Patience::UnlessPiped };
        let Some(classified) = source.peek(0, patience)? else { break };
        let kind = match below(classified, content) {
            Below::Command
                if is_skipping && matches!(classified.class, LineClass::Command(None)) =>
            {
                Below::Prose
            }
            Below::Number if is_skipping => Below::Prose,
            Below::Command => break,
            Below::Number if are_commands(source, complete.is_some())? => break,
            kind => kind,
        };
        let Some(classified) = source.next()? else { break };
        let line = classified.line.number;
        passed = match (kind, passed, complete) {
            (_, Passed::SecondBoard, _) => continue,
            (Below::Data, Passed::Nothing, Some(Complete { reason, content, .. }))
                if continues(&classified, *content) =>
            {
                let text = classified.quoted();
                return Err(
                    classified.error(format!("found {text} after the end of the board; {reason}"))
                );
            }
            (Below::Data | Below::Number, _, _) => {
                source.note_on(line, SECOND_BOARD);
                Passed::SecondBoard
            }
            (_, Passed::Prose, _) => Passed::Prose,
            (Below::Prose, _, _) => {
                source.note_on(
                    line,
                    format!("the text below the board is skipped, from {} on", classified.quoted()),
                );
                Passed::Prose
            }
            _ if is_double_spaced && matches!(classified.class, LineClass::Blank(_)) => passed,
            _ => Passed::Gap,
        };
        source.skip(&classified);
    }
    Ok(())
}

/// Whether a line is one more of the board's own kind, and not the head of another.
fn continues(classified: &Classified, content: Content) -> bool {
    match classified.class {
        LineClass::Pairs(_) => matches!(content, Content::Pairs | Content::Digits { width: 2 }),
        LineClass::Number(_)
        | LineClass::Digits(_)
        | LineClass::Picture(_)
        | LineClass::Damaged(_) => true,
        _ => false,
    }
}

/// Whether the numbers that come next are counts of rounds. If something else follows them, the
/// input is refused now, and not after those rounds.
fn are_commands(source: &mut LineSource<'_, '_>, may_begin_board: bool) -> Result<bool> {
    let mut index = 1;
    while let Some(classified) = source.peek(index, Patience::UnlessPiped)? {
        match below(classified, None) {
            Below::Gap | Below::Number => index += 1,
            Below::Command => break,
            _ if classified.may_be_comment() => index += 1,
            Below::Data if may_begin_board => return Ok(false),
            Below::Data | Below::Prose => {
                return Err(classified.error(format!(
                    "{} is not a command, and the number above it has ended the board; \
                     give one board, and then only commands",
                    classified.quoted()
                )));
            }
        }
    }
    Ok(true)
}

/// Anything may follow a pattern, but a second one gets a note.
pub(super) fn below_pattern(source: &mut LineSource<'_, '_>) -> Result<()> {
    if source.is_typed() {
        return Ok(());
    }
    for _ in 0..MOST_BELOW_PATTERN {
        // A fault below the pattern does not spoil it.
        let Ok(Some(_)) = source.peek(0, Patience::UnlessPiped) else { break };
        let Some(classified) = source.next()? else { break };
        match classified.class {
            LineClass::Sign(_) | LineClass::IntroducedHeader | LineClass::Apgcode => {}
            LineClass::Picture(ref row) if row.look == Look::Row => {}
            LineClass::Digits(_) => {}
            LineClass::Number(ref number) if number.row.is_some() && !number.is_command => {}
            LineClass::Runs { is_sure: true } if classified.text().contains('!') => {}
            _ => {
                source.skip_comment(&classified.line);
                continue;
            }
        }
        source.note_on(classified.line.number, SECOND_PATTERN);
        break;
    }
    Ok(())
}
