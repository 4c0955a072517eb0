//! The one place that decides which form the input has, from the classes of its first lines.

mod alphabet;
mod choice;
mod figures;
mod opening;
mod signs;
mod skipped;

use anyhow::Result;
pub(super) use choice::{ChosenForm, FormKind};
pub(super) use opening::no_board;
use opening::{LONGEST_BANNER, Opening};
use signs::{announced, is_chat_above_rle, is_script_below};

use super::classify::{Alphabet, Classified, DigitRow, LineClass, Sign, has_word};
use super::reader::{Form, Reader};
use super::source::{LineSource, Patience};
use crate::life::game::command::Command;

/// What to do with the line at the front.
enum LineStep {
    /// Begin to read this form. The line belongs to it, or follows its last row.
    Begin(FormKind),
    /// Keep the line for now. It is a row only if a picture follows.
    Hold,
    Skip,
    /// Add the line to the header, as a size or a count.
    Declare,
    EnterArray,
    /// Stop looking, because no row will come.
    End,
}

/// Reads up to the first line that belongs to a form, and leaves that line unread.
pub(super) fn choose(source: &mut LineSource<'_, '_>, reader: &Reader) -> Result<ChosenForm> {
    let mut opening = Opening::new(reader);
    let named = FormKind::named_by(reader);
    let kind = loop {
        let Some(classified) = source.next()? else {
            break match named {
                Some(kind) => kind,
                None => opening.without_rows(None)?,
            };
        };
        let step = match named {
            Some(kind) => step_to_named(&classified, kind, &opening),
            None => step(&classified, &opening, source)?,
        };
        match step {
            LineStep::Hold => opening.hold(classified),
            LineStep::Skip => opening.skip(classified, source),
            LineStep::Declare => opening.declare(&classified)?,
            LineStep::EnterArray => opening.enter_array(&classified, source),
            LineStep::Begin(kind) => {
                source.unread(classified);
                break kind;
            }
            LineStep::End => {
                let kind = opening.without_rows(Some(&classified))?;
                source.unread(classified);
                break kind;
            }
        }
    };
    let choice = opening.conclude(kind, source)?;
    let is_list = reader.form == Some(Form::Coords);
    Ok(if is_list { ChosenForm { kind: FormKind::Coordinates, ..choice } } else { choice })
}

/// The step for a line when `--from` has named a pattern format. Only words are skipped then.
fn step_to_named(classified: &Classified, kind: FormKind, opening: &Opening) -> LineStep {
    match classified.class {
        LineClass::Directive(_) | LineClass::Settings(_) => LineStep::Skip,
        LineClass::Sign(_) | LineClass::IntroducedHeader | LineClass::Runs { .. } => {
            LineStep::Begin(kind)
        }
        LineClass::Blank(_) | LineClass::Comment if !opening.has_held_enough() => LineStep::Hold,
        _ if has_word(classified.text()) => LineStep::Skip,
        _ => LineStep::Begin(kind),
    }
}

/// The step for a line when the form has to be detected.
fn step(
    classified: &Classified,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<LineStep> {
    // A sign decides the form whatever stands above it, even rows.
    if opening.reader.form.is_none()
        && !source.is_in_array()
        && let Some(kind) = announced(classified, source)?
    {
        return Ok(LineStep::Begin(kind));
    }
    if opening.has_picture() {
        let is_over = opening.has_held_enough() || classified.is_command() || source.is_in_array();
        return Ok(if is_over { LineStep::Begin(opening.drawing()) } else { LineStep::Hold });
    }
    Ok(match &classified.class {
        LineClass::Blank(_) | LineClass::Picture(_) if opening.has_held_enough() => {
            LineStep::Begin(opening.drawing())
        }
        LineClass::Blank(_) => LineStep::Hold,
        // Below a size, the last row may be the last line that is sent. So we cannot hold the rows
        // and wait to see whether a sign follows.
        LineClass::Picture(_) if !opening.header.is_empty() => {
            if is_above_numbers(classified, source)? {
                LineStep::Skip
            } else {
                LineStep::Begin(FormKind::Picture)
            }
        }
        LineClass::Picture(row) if opening.has_block() && !row.has_comment_mark => {
            LineStep::Begin(FormKind::Life105)
        }
        LineClass::Picture(_) => LineStep::Hold,
        _ if opening.reader.form.is_none() && is_chat_above_rle(classified, source)? => {
            LineStep::Skip
        }
        LineClass::Array(_) if classified.text().trim() == "[[" && is_script_below(source)? => {
            LineStep::Skip
        }
        LineClass::Size(_) if opening.header.explicit.is_none() => LineStep::Declare,
        LineClass::Array(_) | LineClass::Sign(Sign::Record) if !source.is_in_array() => {
            LineStep::EnterArray
        }
        LineClass::Number(_)
        | LineClass::Pairs(_)
        | LineClass::Figures(_)
        | LineClass::Digits(_) => step_at_numbers(classified, opening, source)?,
        LineClass::Damaged(alphabet) => step_at_damage(classified, *alphabet, opening, source)?,
        _ if classified.is_wrap_word() && !opening.holds_board() && has_cells_below(source)? => {
            LineStep::Skip
        }
        LineClass::Command(Some(command)) => {
            // `Run 1` could also be a title, but `yes` could not.
            let is_title = matches!(command, Command::Run(_))
                && classified.text().contains(|c: char| c.is_ascii_digit())
                && opening.header.is_empty()
                && !opening.holds_board()
                && has_cells_below(source)?;
            if is_title { LineStep::Skip } else { LineStep::End }
        }
        // Inside brackets there are no titles. The reader says what is wrong.
        _ if source.is_in_array() && !classified.is_gap() => LineStep::Begin(FormKind::Digits),
        _ => LineStep::Skip,
    })
}

/// Whether a ruled line or a comment of symbols stands above digits or coordinates.
fn is_above_numbers(classified: &Classified, source: &mut LineSource<'_, '_>) -> Result<bool> {
    if classified.doubtful_row().is_none() {
        return Ok(false);
    }
    for index in 0..LONGEST_BANNER {
        let Some(below) = source.peek(index, Patience::UnlessPiped)? else { break };
        if !below.is_gap() && below.doubtful_row().is_none() {
            let is_mixed = below.digit_row().is_some_and(DigitRow::is_mixed);
            return Ok(
                is_mixed && !below.is_command() || matches!(below.class, LineClass::Pairs(_))
            );
        }
    }
    Ok(false)
}

fn has_cells_below(source: &mut LineSource<'_, '_>) -> Result<bool> {
    Ok(source
        .peek_data(0, Patience::Wait)?
        .is_some_and(|(_, below)| !matches!(below.class, LineClass::Command(_))))
}

fn step_at_numbers(
    classified: &Classified,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<LineStep> {
    if opening.reader.form != Some(Form::Coords)
        && alphabet::is_drawn_in_digits(classified, opening, source)?
    {
        return Ok(LineStep::Begin(FormKind::Picture));
    }
    Ok(match figures::role(classified, opening, source)? {
        figures::NumberRole::Header => LineStep::Declare,
        figures::NumberRole::Row => LineStep::Begin(FormKind::Digits),
        figures::NumberRole::Creature => LineStep::Begin(FormKind::Coordinates),
        figures::NumberRole::Run => LineStep::Begin(FormKind::Rle),
        figures::NumberRole::Command => LineStep::End,
    })
}

/// A damaged line that is like the row below it is taken for the first row, so that the form's
/// reader can say what is wrong with it. Any other is skipped as a title.
fn step_at_damage(
    classified: &Classified,
    alphabet: Alphabet,
    opening: &Opening,
    source: &mut LineSource<'_, '_>,
) -> Result<LineStep> {
    if opening.has_bang_comment() && classified.text().contains('O') {
        return Ok(LineStep::Begin(FormKind::Cells));
    }
    let is_in_array = source.is_in_array();
    let mut index = 0;
    while let Some((at, below)) = source.peek_data(index, Patience::Wait)?
        && matches!(below.class, LineClass::Damaged(_))
        && at < LONGEST_BANNER
    {
        index = at + 1;
    }
    let below = source.peek_data(index, Patience::Wait)?.map(|(_, below)| below);
    let is_row = is_in_array || is_damaged_row(classified, below);
    let is_above_pairs = below.is_some_and(
        |below| matches!(&below.class, LineClass::Pairs(pairs) if !pairs.may_be_row()),
    );
    Ok(match alphabet {
        _ if !is_row => LineStep::Skip,
        _ if is_above_pairs => LineStep::Begin(FormKind::Coordinates),
        Alphabet::Digits => LineStep::Begin(FormKind::Digits),
        Alphabet::Picture => LineStep::Begin(opening.drawing()),
        Alphabet::Pairs => LineStep::Begin(FormKind::Coordinates),
    })
}

/// Whether a damaged line was meant as a row, given the first undamaged data below it.
fn is_damaged_row(damaged: &Classified, below: Option<&Classified>) -> bool {
    let Some(below) = below else { return !damaged.is_damaged_comment() };
    match below.class {
        LineClass::Digits(_) | LineClass::Picture(_) | LineClass::Number(_) => {
            let text = damaged.text();
            let may_be_title = text.contains(|c: char| c.is_alphabetic() || c == '.' || c == '#');
            skipped::is_about_as_wide(text, below) || !may_be_title && below.digit_row().is_some()
        }
        LineClass::Sign(_)
        | LineClass::IntroducedHeader
        | LineClass::Size(_)
        | LineClass::Array(_) => false,
        _ => !damaged.is_damaged_comment(),
    }
}
