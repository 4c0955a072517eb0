//! The one place that decides which form the input has, from the classes of its first lines.

mod alphabet;
mod figures;
mod opening;
mod skipped;

use anyhow::Result;

use super::classify::{Alphabet, Class, Sign, Typed, has_word};
use super::header::Header;
use super::reader::{Form, Reader};
use super::source::{Patience, Source};
use crate::life::command::Command;
use crate::life::ours::{Sentence, names_an_event};
use crate::text::Line;
use opening::Opening;
pub(super) use opening::no_board;

/// More lines of symbols than this are a picture, and no comment between two numbers.
const LONGEST_BANNER: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Digits,
    Picture,
    Coordinates,
    Transcript,
    Events,
    Rle,
    Cells,
    Life105,
    Life106,
    Macrocell,
    Mcell,
    Apgcode,
}

impl Kind {
    /// Whether it is a form that no commands can follow.
    pub(super) fn is_pattern(self) -> bool {
        !matches!(self, Kind::Digits | Kind::Picture | Kind::Coordinates) && !self.is_ours()
    }

    pub(super) fn is_ours(self) -> bool {
        matches!(self, Kind::Transcript | Kind::Events)
    }
}

/// The form, and what stood above its first line.
pub(super) struct Choice {
    pub(super) kind: Kind,
    pub(super) header: Header,
    /// The columns of a table's heading.
    pub(super) columns: Option<usize>,
    pub(super) first_title: Option<Line>,
}

/// What to do with the line at the front.
enum Step {
    /// It belongs to this form, or it follows the last row.
    Begin(Kind),
    /// It is a row only if a picture follows.
    Hold,
    Skip,
    /// It is a size or a count.
    Declare,
    EnterArray,
    /// No row will come.
    End,
}

/// Reads up to the first line that belongs to a form, and leaves that line unread.
pub(super) fn choose(source: &mut Source<'_, '_>, reader: &Reader) -> Result<Choice> {
    let mut opening = Opening::new(reader);
    let kind = loop {
        let Some(typed) = source.next()? else {
            break named_pattern(reader).map_or_else(|| opening.without_rows(None), Ok)?;
        };
        let step = match named_pattern(reader) {
            Some(kind) => step_to_named(&typed, kind, &opening),
            None => step(&typed, &opening, source)?,
        };
        match step {
            Step::Hold => opening.hold(typed),
            Step::Skip => opening.skip(typed, source),
            Step::Declare => opening.declare(&typed, source)?,
            Step::EnterArray => opening.enter_array(&typed, source),
            Step::Begin(kind) => {
                source.unread(typed);
                break kind;
            }
            Step::End => {
                let kind = opening.without_rows(Some(&typed))?;
                source.unread(typed);
                break kind;
            }
        }
    };
    let choice = opening.conclude(kind, source)?;
    let is_list = reader.form == Some(Form::Coords);
    Ok(if is_list { Choice { kind: Kind::Coordinates, ..choice } } else { choice })
}

fn named_pattern(reader: &Reader) -> Option<Kind> {
    match reader.form? {
        Form::Rle => Some(Kind::Rle),
        Form::Cells => Some(Kind::Cells),
        Form::Life105 => Some(Kind::Life105),
        Form::Life106 => Some(Kind::Life106),
        Form::Mc => Some(Kind::Macrocell),
        Form::Board | Form::Coords => None,
    }
}

/// Above a pattern whose form was named, only words are skipped.
fn step_to_named(typed: &Typed, kind: Kind, opening: &Opening) -> Step {
    match typed.class {
        Class::Directive(_) | Class::Settings(_) => Step::Skip,
        Class::Sign(_) | Class::IntroducedHeader | Class::Runs { .. } => Step::Begin(kind),
        Class::Blank(_) | Class::Comment if !opening.has_held_enough() => Step::Hold,
        _ if has_word(typed.text()) => Step::Skip,
        _ => Step::Begin(kind),
    }
}

fn step(typed: &Typed, opening: &Opening, source: &mut Source<'_, '_>) -> Result<Step> {
    // A sign beats all that stands above it, rows included.
    if opening.reader.form.is_none()
        && !source.is_in_array()
        && let Some(kind) = announced(typed, source)?
    {
        return Ok(Step::Begin(kind));
    }
    if opening.has_picture() {
        let is_over = opening.has_held_enough() || typed.is_command() || source.is_in_array();
        return Ok(if is_over { Step::Begin(opening.drawing()) } else { Step::Hold });
    }
    Ok(match &typed.class {
        Class::Blank(_) | Class::Picture(_) if opening.has_held_enough() => {
            Step::Begin(opening.drawing())
        }
        Class::Blank(_) => Step::Hold,
        // Below a size, the picture may end without a word, so no sign can be awaited.
        Class::Picture(_) if !opening.header.is_empty() => {
            if is_above_numbers(typed, source)? {
                Step::Skip
            } else {
                Step::Begin(Kind::Picture)
            }
        }
        Class::Picture(row) if opening.has_block() && !row.has_comment_mark => {
            Step::Begin(Kind::Life105)
        }
        Class::Picture(_) => Step::Hold,
        _ if opening.reader.form.is_none() && is_chat_above_rle(typed, source)? => Step::Skip,
        Class::Array(_) if typed.text().trim() == "[[" && is_script_below(source)? => Step::Skip,
        Class::Size(_) if opening.header.explicit.is_none() => Step::Declare,
        Class::Array(_) | Class::Sign(Sign::Record) if !source.is_in_array() => Step::EnterArray,
        Class::Number(_) | Class::Pairs(_) | Class::Figures(_) | Class::Digits(_) => {
            step_at_numbers(typed, opening, source)?
        }
        Class::Damaged(alphabet) => step_at_damage(typed, *alphabet, opening, source)?,
        Class::Command(Some(command)) => {
            // `Run 1` could also be a title.
            let is_title = matches!(command, Command::Run(_))
                && typed.text().trim().len() > "yes".len()
                && opening.header.is_empty()
                && !opening.holds_board()
                && has_cells_below(source)?;
            if is_title { Step::Skip } else { Step::End }
        }
        // Inside brackets there are no titles. The reader says what is wrong.
        _ if source.is_in_array() && !typed.is_gap() => Step::Begin(Kind::Digits),
        _ => Step::Skip,
    })
}

/// The form that a line announces.
fn announced(typed: &Typed, source: &mut Source<'_, '_>) -> Result<Option<Kind>> {
    Ok(match typed.class {
        Class::Sign(Sign::Rle) => Some(Kind::Rle),
        Class::Sign(Sign::Macrocell) => Some(Kind::Macrocell),
        Class::Sign(Sign::Life105) => Some(Kind::Life105),
        Class::Sign(Sign::Life106) => Some(Kind::Life106),
        Class::Sign(Sign::Mcell) => Some(Kind::Mcell),
        Class::Sign(Sign::Record) => Some(Kind::Events),
        Class::Sign(Sign::Foreign(name)) => {
            return Err(
                typed.error(format!("the input is {name}; save the board as rows of 0 and 1, or as ROW COL for each creature"))
            );
        }
        Class::Array(_) => opens_record(typed, source)?.then_some(Kind::Events),
        Class::Sentence(Sentence::Chart) => Some(Kind::Transcript),
        // Above digits, our heading is the assignment's title. The numbers of a border are indented.
        Class::Sentence(Sentence::Heading { .. }) => {
            let below = source.peek_data(0, Patience::Wait)?.map(|(_, below)| below.text());
            let is_digits =
                below.is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit()));
            (!is_digits).then_some(Kind::Transcript)
        }
        // These could also be titles.
        Class::IntroducedHeader if typed.text().trim_start().starts_with('#') => {
            source.peek_data(0, Patience::Wait)?.is_none().then_some(Kind::Rle)
        }
        Class::IntroducedHeader => {
            let has_runs = typed.text().contains('$') || typed.text().contains("o!");
            (has_runs || has_runs_below(source)?).then_some(Kind::Rle)
        }
        Class::Apgcode => {
            let below = source.peek_data(0, Patience::Wait)?;
            below
                .is_none_or(|(_, below)| matches!(below.class, Class::Apgcode))
                .then_some(Kind::Apgcode)
        }
        Class::Runs { is_sure } => {
            let is_whole = typed.text().contains('!') || typed.text().len() >= 8;
            let is_rle = is_sure
                || has_runs_below(source)?
                || is_whole
                    && source
                        .peek_data(0, Patience::Wait)?
                        .is_none_or(|(_, below)| below.is_command());
            is_rle.then_some(Kind::Rle)
        }
        _ => None,
    })
}

/// Whether an object that is spread over lines is one of our records.
fn opens_record(typed: &Typed, source: &mut Source<'_, '_>) -> Result<bool> {
    if !typed.text().trim_start().starts_with(['{', '[']) || typed.text().contains([']', '}']) {
        return Ok(false);
    }
    // Our first record has no list in it, and until a bracket closes more lines are sure to come.
    let mut index = 0;
    while let Some(below) = source.peek(index, Patience::Wait)? {
        if names_an_event(below.text()) {
            return Ok(true);
        } else if below.text().contains([']', '}']) {
            break;
        }
        index += 1;
    }
    Ok(false)
}

/// Whether a ruled line or a comment of symbols stands above digits or coordinates.
fn is_above_numbers(typed: &Typed, source: &mut Source<'_, '_>) -> Result<bool> {
    for index in (0..LONGEST_BANNER).filter(|_| typed.doubtful_row().is_some()) {
        let Some(below) = source.peek(index, Patience::UnlessPiped)? else { break };
        if !below.is_gap() && below.doubtful_row().is_none() {
            let is_mixed = below.digit_row().is_some_and(|row| row.sole_cell().is_none());
            return Ok(is_mixed && !below.is_command() || matches!(below.class, Class::Pairs(_)));
        }
    }
    Ok(false)
}

/// Whether a line such as `12:01` or `Help` stands shortly above an RLE header.
fn is_chat_above_rle(typed: &Typed, source: &mut Source<'_, '_>) -> Result<bool> {
    let is_chat = |typed: &Typed| typed.is_command() || matches!(typed.class, Class::Pairs(_));
    for index in (0..LONGEST_BANNER).filter(|_| is_chat(typed)) {
        let Some(below) = source.peek(index, Patience::UnlessPiped)? else { break };
        if !is_chat(below) && !below.is_gap() && !below.is_prose() {
            return Ok(matches!(below.class, Class::Sign(Sign::Rle)));
        }
    }
    Ok(false)
}

/// Whether words follow, as they do in LifeViewer's script and in no array.
fn is_script_below(source: &mut Source<'_, '_>) -> Result<bool> {
    Ok(source
        .peek(0, Patience::Wait)?
        .is_some_and(|below| below.is_prose() && !below.text().contains(['"', '\'', ','])))
}

fn has_runs_below(source: &mut Source<'_, '_>) -> Result<bool> {
    let below = source.peek_data(0, Patience::Wait)?;
    Ok(below.is_some_and(|(_, below)| matches!(below.class, Class::Runs { .. })))
}

fn has_cells_below(source: &mut Source<'_, '_>) -> Result<bool> {
    Ok(source
        .peek_data(0, Patience::Wait)?
        .is_some_and(|(_, below)| !matches!(below.class, Class::Command(_))))
}

fn step_at_numbers(typed: &Typed, opening: &Opening, source: &mut Source<'_, '_>) -> Result<Step> {
    if opening.reader.form != Some(Form::Coords)
        && alphabet::is_drawn_in_digits(typed, opening, source)?
    {
        return Ok(Step::Begin(Kind::Picture));
    }
    Ok(match figures::role(typed, opening, source)? {
        figures::Role::Header => Step::Declare,
        figures::Role::Row => Step::Begin(Kind::Digits),
        figures::Role::Creature => Step::Begin(Kind::Coordinates),
        figures::Role::Run => Step::Begin(Kind::Rle),
        figures::Role::Command => Step::End,
    })
}

/// A damaged line is a first row, whose reader then says what is wrong with it, unless it is
/// unlike the row below.
fn step_at_damage(
    typed: &Typed,
    alphabet: Alphabet,
    opening: &Opening,
    source: &mut Source<'_, '_>,
) -> Result<Step> {
    if opening.has_bang_comment() && typed.text().contains('O') {
        return Ok(Step::Begin(Kind::Cells));
    }
    let is_in_array = source.is_in_array();
    let mut index = 0;
    while let Some((at, below)) = source.peek_data(index, Patience::Wait)?
        && matches!(below.class, Class::Damaged(_))
        && at < LONGEST_BANNER
    {
        index = at + 1;
    }
    let below = source.peek_data(index, Patience::Wait)?.map(|(_, below)| below);
    let is_row = is_in_array
        || match below.map(|below| (below, &below.class)) {
            Some((below, Class::Digits(_) | Class::Picture(_) | Class::Number(_))) => {
                skipped::is_about_as_wide(typed.text(), below)
                    || !typed.text().contains(|c: char| c.is_alphabetic() || c == '.' || c == '#')
                        && below.digit_row().is_some()
            }
            Some((
                _,
                Class::Sign(_) | Class::IntroducedHeader | Class::Size(_) | Class::Array(_),
            )) => false,
            _ => !typed.is_damaged_comment(),
        };
    let is_above_pairs = below
        .is_some_and(|below| matches!(&below.class, Class::Pairs(pairs) if !pairs.may_be_row()));
    Ok(match alphabet {
        _ if !is_row => Step::Skip,
        _ if is_above_pairs => Step::Begin(Kind::Coordinates),
        Alphabet::Digits => Step::Begin(Kind::Digits),
        Alphabet::Picture => Step::Begin(opening.drawing()),
        Alphabet::Pairs => Step::Begin(Kind::Coordinates),
    })
}
