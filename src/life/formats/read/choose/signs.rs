//! Lines that name their form, and the lines above one that must not hide it.

use anyhow::Result;

use super::choice::FormKind;
use super::opening::LONGEST_BANNER;
use crate::life::formats::read::classify::{Classified, LineClass, Sign};
use crate::life::formats::read::source::{LineSource, Patience};
use crate::life::formats::transcript::{Sentence, names_an_event};

/// A line such as `bobobobo` with this many bytes is too long to be a word. This is a chosen bound.
const SHORTEST_BARE_RUNS: usize = 8;

/// The form that a line announces.
pub(super) fn announced(
    classified: &Classified,
    source: &mut LineSource<'_, '_>,
) -> Result<Option<FormKind>> {
    Ok(match classified.class {
        LineClass::Sign(Sign::Rle) => Some(FormKind::Rle),
        LineClass::Sign(Sign::Macrocell) => Some(FormKind::Macrocell),
        LineClass::Sign(Sign::Life105) => Some(FormKind::Life105),
        LineClass::Sign(Sign::Life106) => Some(FormKind::Life106),
        LineClass::Sign(Sign::Mcell) => Some(FormKind::Mcell),
        LineClass::Sign(Sign::Record) => Some(FormKind::Events),
        LineClass::Sign(Sign::Foreign(name)) => {
            let advice = "save the board as rows of 0 and 1, or as ROW COL for each creature";
            return Err(classified.error(format!("the input is {name}; {advice}")));
        }
        LineClass::Array(_) => opens_record(classified, source)?.then_some(FormKind::Events),
        LineClass::Sentence(Sentence::Chart) => Some(FormKind::Transcript),
        // Above a grid of digits, `Game of Life: round 0` is only a title. In our own output no
        // line below it begins with a digit, since the column numbers of a border are indented.
        LineClass::Sentence(Sentence::Heading { .. }) => {
            let below = source.peek_data(0, Patience::Wait)?.map(|(_, below)| below.text());
            let is_digits =
                below.is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit()));
            (!is_digits).then_some(FormKind::Transcript)
        }
        // These could also be titles.
        LineClass::IntroducedHeader if classified.text().trim_start().starts_with('#') => {
            source.peek_data(0, Patience::Wait)?.is_none().then_some(FormKind::Rle)
        }
        LineClass::IntroducedHeader => {
            let has_runs = classified.text().contains('$') || classified.text().contains("o!");
            (has_runs || has_runs_below(source)?).then_some(FormKind::Rle)
        }
        LineClass::Apgcode => {
            let below = source.peek_data(0, Patience::Wait)?;
            below
                .is_none_or(|(_, below)| matches!(below.class, LineClass::Apgcode))
                .then_some(FormKind::Apgcode)
        }
        LineClass::Runs { is_sure } => {
            let is_rle =
                is_sure || has_runs_below(source)? || is_whole_pattern(classified, source)?;
            is_rle.then_some(FormKind::Rle)
        }
        _ => None,
    })
}

/// Whether a line such as `ooo!`, which could be a word or runs, is all the data there is.
fn is_whole_pattern(runs: &Classified, source: &mut LineSource<'_, '_>) -> Result<bool> {
    if !runs.text().contains('!') && runs.text().len() < SHORTEST_BARE_RUNS {
        return Ok(false);
    }
    let below = source.peek_data(0, Patience::Wait)?;
    Ok(below.is_none_or(|(_, below)| below.is_command()))
}

/// Whether an object that is spread over lines is one of our records.
fn opens_record(classified: &Classified, source: &mut LineSource<'_, '_>) -> Result<bool> {
    if !classified.text().trim_start().starts_with(['{', '['])
        || classified.text().contains([']', '}'])
    {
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

/// Whether a line such as `12:01` or `Help` stands shortly above an RLE header.
pub(super) fn is_chat_above_rle(
    classified: &Classified,
    source: &mut LineSource<'_, '_>,
) -> Result<bool> {
    let is_chat = |classified: &Classified| {
        classified.is_command() || matches!(classified.class, LineClass::Pairs(_))
    };
    if !is_chat(classified) {
        return Ok(false);
    }
    for index in 0..LONGEST_BANNER {
        let Some(below) = source.peek(index, Patience::UnlessPiped)? else { break };
        if !is_chat(below) && !below.is_gap() && !below.is_prose() {
            return Ok(matches!(below.class, LineClass::Sign(Sign::Rle)));
        }
    }
    Ok(false)
}

/// Whether words follow a `[[`. That makes it the start of a LifeViewer script and not of an array.
pub(super) fn is_script_below(source: &mut LineSource<'_, '_>) -> Result<bool> {
    Ok(source
        .peek(0, Patience::Wait)?
        .is_some_and(|below| below.is_prose() && !below.text().contains(['"', '\'', ','])))
}

fn has_runs_below(source: &mut LineSource<'_, '_>) -> Result<bool> {
    let below = source.peek_data(0, Patience::Wait)?;
    Ok(below.is_some_and(|(_, below)| matches!(below.class, LineClass::Runs { .. })))
}
