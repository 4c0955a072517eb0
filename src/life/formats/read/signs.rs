//! The lines that name a format, and send the input to its parser.

use anyhow::Result;

use super::board::entry::has_word;
use super::patterns::below::pattern_at;
use super::patterns::{apgcode_in, bad_rle_header, block_place, is_lone_apgcode, rle_header_in};
use super::reader::{Form, Reader};
use super::setting::{Meaning, Setting};
use super::source::Source;
use crate::life::formats::transcript::{Sentence, names_an_event};
use crate::life::rules::{Rule, Universe, leading_rule};
use crate::support::text::{Line, is_comment, whole_number, words};

/// The formats that have a parser of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InputFormat {
    Rle,
    Cells,
    Life105,
    Life106,
    Macrocell,
    Mcell,
    Apgcode,
    /// `life`'s own text.
    Transcript,
    /// `life`'s own JSON.
    Records,
}

/// How a line begins, without blanks and in small letters, and the format that only has such a line.
const SIGNS: [(&str, InputFormat); 4] = [
    ("[m2]", InputFormat::Macrocell),
    ("#life1.06", InputFormat::Life106),
    ("#life1.0", InputFormat::Life105),
    ("#mcell", InputFormat::Mcell),
];
/// The same for kinds of file that we do not read.
const FOREIGN: [(&str, &str); 2] =
    [("<?xml", "XML"), ("round,population", "a table of populations")];
/// A sign is sought in this many bytes at the start of a line, which leaves room for blanks.
const LONGEST_SIGN: usize = 20;
/// RLE has at most this many characters on a line.
const LONGEST_RUNS: usize = 70;
/// The most lines that are kept to be handed to a parser.
const MOST_KEPT: usize = 1000;

/// Watches the lines above the cells for a sign.
#[derive(Default)]
pub(super) struct Signs {
    reader: Reader,
    /// Comments that belong to a pattern, such as `#CXRLE` and `#P`.
    directives: Vec<Line>,
    /// The last few lines, if they could be the first of a pattern.
    recent: Vec<Line>,
    /// A line such as `xq4_153` or `ooo!` is a pattern if nothing else is, and else a title.
    fallback: Option<(InputFormat, Line)>,
    has_bang_comment: bool,
}

impl Signs {
    pub(super) fn new(reader: &Reader) -> Signs {
        Signs { reader: *reader, ..Signs::default() }
    }

    /// The format that begins at this line, if one does.
    pub(super) fn see(
        &mut self,
        line: &Line,
        is_row: bool,
        has_data: bool,
        source: &mut Source<'_, '_>,
    ) -> Result<Option<InputFormat>> {
        let text = line.text.trim();
        if is_directive(text) {
            self.directives.truncate(MOST_KEPT);
            self.directives.push(line.clone());
            return Ok(None);
        }
        let format = match self.reader.form {
            Some(Form::Board | Form::Coords) => None,
            Some(form) => named(form).filter(|_| self.begins_named(text, is_row)),
            None if is_row => self.drawn(text, has_data),
            None => self.announced(line, has_data, source)?,
        };
        match format {
            Some(InputFormat::Rle) if rle_header_in(text).is_none() => {
                self.check_header(line, source)?
            }
            // An empty line directly below a comment only sets it off. Any others are rows.
            Some(InputFormat::Cells) => {
                let below = self.recent.first().map(|first| first.number).filter(|&line| line > 1);
                self.recent.retain(|line| line.text.trim().is_empty() && Some(line.number) != below)
            }
            Some(_) => self.recent.clear(),
            None => self.remember(line, is_row, has_data),
        }
        Ok(format)
    }

    /// The first line of the pattern, if that stands above its sign.
    pub(super) fn first_line(&self) -> Option<u64> {
        self.recent.first().map(|first| first.number)
    }

    /// Puts back the lines that the format's parser needs. Beside a board, directives are settings.
    pub(super) fn conclude(
        mut self,
        found: Option<InputFormat>,
        has_no_data: bool,
        source: &mut Source<'_, '_>,
    ) -> Option<InputFormat> {
        let mut format = found.or(self.reader.form.and_then(named));
        if format.is_none() && has_no_data {
            self.recent.clear();
            format = self.fallback.as_ref().map(|&(format, _)| format);
            self.recent.extend(self.fallback.map(|(_, line)| line));
            format = format.or(Some(InputFormat::Cells)
                .filter(|_| self.has_bang_comment && self.reader.is_named_cells));
        } else if found.is_none() {
            self.recent.clear();
        }
        self.recent.into_iter().rev().for_each(|line| source.unread(line));
        if matches!(
            format,
            Some(
                InputFormat::Rle
                    | InputFormat::Life105
                    | InputFormat::Life106
                    | InputFormat::Macrocell
            )
        ) {
            self.directives.into_iter().rev().for_each(|line| source.unread(line));
        } else {
            self.directives
                .iter()
                .for_each(|line| source.stated.add(line.number, setting_in(&line.text)));
        }
        format
    }

    /// When `--from` has named a pattern format, only words above it are skipped.
    fn begins_named(&self, text: &str, is_row: bool) -> bool {
        let is_skipped = text.is_empty() || is_comment(text) && !is_row || has_word(text);
        !is_skipped
            || signed(text).is_some()
            || runs(text).is_some()
            || rle_header_in(text).is_some() && !is_comment(text)
    }

    /// A picture, a .cells file and Life 1.05 draw their rows alike, so the comments and the file's
    /// name decide.
    fn drawn(&self, text: &str, has_data: bool) -> Option<InputFormat> {
        let has_block = self.directives.iter().any(|line| block_place(line.text.trim()).is_some());
        let is_cells = !has_data && (self.has_bang_comment || self.reader.is_named_cells);
        let format = if has_block {
            Some(InputFormat::Life105)
        } else {
            is_cells.then_some(InputFormat::Cells)
        };
        // A row of nothing but `#` may be an empty comment.
        let is_plain = || {
            !text.contains([' ', '\t', ',', ';', '|', '0', '1'])
                && (!text.starts_with('#') || text.contains('.'))
        };
        format.filter(|_| self.reader.alive.is_empty() && is_plain())
    }

    fn announced(
        &mut self,
        line: &Line,
        has_data: bool,
        source: &mut Source<'_, '_>,
    ) -> Result<Option<InputFormat>> {
        let text = line.text.trim();
        if let Some((_, name)) = FOREIGN.iter().find(|(sign, _)| begins_with(text, sign)) {
            let advice = "save the board as rows of 0 and 1, or as ROW COL for each creature";
            return Err(line.error(format!("the input is {name}; {advice}")));
        } else if let Some(format) = signed(text) {
            return Ok(Some(format));
        } else if text.starts_with(['{', '[', '"'])
            && (names_an_event(text) || opens_record(text, source)?)
        {
            return Ok(Some(InputFormat::Records));
        }
        let header = rle_header_in(text).filter(|&at| !text[..at].contains('$'));
        if is_comment(text) {
            // A chat may have joined a whole file into one line.
            if header.is_some() && text.starts_with('#') && text.ends_with('!') {
                self.fallback = Some((InputFormat::Rle, line.clone()));
            }
            return Ok(None);
        }
        let has_runs = text.contains('$') || text.contains("o!");
        // dbLife may put a count before a cell.
        let is_counted =
            text.contains('O') && text.chars().all(|c| ".O".contains(c) || c.is_ascii_digit());
        match (header, runs(text), Sentence::recognise(text)) {
            (Some(at), ..) if at == 0 || has_runs => return Ok(Some(InputFormat::Rle)),
            (_, Some(Runs::Sure), _) => return Ok(Some(InputFormat::Rle)),
            (_, Some(Runs::MayBeWord), _)
                if self.recent.iter().any(|it| rle_header_in(&it.text).is_some()) =>
            {
                return Ok(Some(InputFormat::Rle));
            }
            (_, Some(Runs::MayBeWord), _) if text.contains('!') => {
                self.fallback = Some((InputFormat::Rle, line.clone()))
            }
            (.., Some(Sentence::Heading { .. } | Sentence::Chart)) => {
                return Ok(Some(InputFormat::Transcript));
            }
            _ if is_counted && self.has_bang_comment && !has_data => {
                return Ok(Some(InputFormat::Cells));
            }
            _ if apgcode_in(text).is_some() && !has_data => {
                if let Some((InputFormat::Apgcode, first)) = &self.fallback {
                    return Err(line.error(format!(
                        "a second pattern follows the one on line {}; keep one of them",
                        first.number
                    )));
                }
                if self.begins_list(text, source)? {
                    return Ok(Some(InputFormat::Apgcode));
                }
                self.fallback = Some((InputFormat::Apgcode, line.clone()));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Whether the apgcode on this line is the first of several patterns, and so is no title.
    fn begins_list(&self, text: &str, source: &mut Source<'_, '_>) -> Result<bool> {
        let format_of = |below: &str| pattern_at(below, InputFormat::Apgcode);
        let is_passed = |below: &str| {
            let is_text = below.trim().is_empty()
                || is_comment(below)
                || has_word(below)
                || below.contains('x') && below.contains(char::is_numeric);
            is_text && format_of(below).is_none()
        };
        Ok(match source.peek_past(is_passed)?.and_then(|below| format_of(&below.text)) {
            Some(InputFormat::Apgcode) => true,
            Some(_) => self.reader.is_pasted && is_lone_apgcode(text),
            None => false,
        })
    }

    /// Keeps what could be the first lines of a pattern: blank rows, a header with words before it,
    /// and runs that show themselves as such only in a later line.
    fn remember(&mut self, line: &Line, is_row: bool, has_data: bool) {
        let text = line.text.trim();
        self.has_bang_comment |= text.starts_with('!') && !has_data;
        let is_header = !is_row && !is_comment(text) && is_like_rle_header(text);
        let is_runs = text.len() <= LONGEST_RUNS
            && text.chars().all(|c| "boxy".contains(c) || c.is_ascii_digit());
        if is_header || !is_runs || self.recent.len() == MOST_KEPT {
            self.recent.clear();
        }
        if is_header || is_runs {
            self.recent.push(line.clone());
        }
    }

    /// Refuses runs below a line that was meant as their header.
    fn check_header(&mut self, runs: &Line, source: &mut Source<'_, '_>) -> Result<()> {
        match self.recent.first() {
            Some(first)
                if is_like_rle_header(&first.text) && rle_header_in(&first.text).is_none() =>
            {
                source.first_line = Some(first.number);
                source.leave_faulty_rle(runs);
                Err(first.error(bad_rle_header(first.text.trim())))
            }
            _ => Ok(()),
        }
    }
}

fn named(form: Form) -> Option<InputFormat> {
    match form {
        Form::Rle => Some(InputFormat::Rle),
        Form::Cells => Some(InputFormat::Cells),
        Form::Life105 => Some(InputFormat::Life105),
        Form::Life106 => Some(InputFormat::Life106),
        Form::Mc => Some(InputFormat::Macrocell),
        Form::Board | Form::Coords => None,
    }
}

fn begins_with(text: &str, sign: &str) -> bool {
    let tight = text.bytes().take(LONGEST_SIGN).filter(|byte| !byte.is_ascii_whitespace());
    tight.map(|byte| byte.to_ascii_lowercase()).take(sign.len()).eq(sign.bytes())
}

/// The format that a line names by its first characters.
pub(super) fn signed(text: &str) -> Option<InputFormat> {
    SIGNS.iter().find(|(sign, _)| begins_with(text, sign)).map(|&(_, format)| format)
}

/// Whether an object that is spread over lines is one of our records. The first has no list in it.
fn opens_record(text: &str, source: &mut Source<'_, '_>) -> Result<bool> {
    if text.starts_with('"') || text.contains([']', '}']) {
        return Ok(false);
    }
    let below = source.peek_past(|below| !names_an_event(below) && !below.contains([']', '}']))?;
    Ok(below.is_some_and(|below| names_an_event(&below.text)))
}

/// Whether a line begins with `#` like a comment, but gives a pattern's rule, position or round.
pub(super) fn is_directive(text: &str) -> bool {
    let is_rule = |rule: &str| rule.starts_with([' ', '\t']) || rule.parse::<Universe>().is_ok();
    let is_place = |place: &str| place.is_empty() || words(place).count() == 2;
    text.starts_with("#CXRLE")
        || text.starts_with("#r ")
        || block_place(text).is_some_and(is_place)
        || text.strip_prefix("#R").is_some_and(is_rule)
}

/// What a directive says where no parser reads it.
fn setting_in(directive: &str) -> Option<Setting> {
    let value = directive
        .trim()
        .trim_start_matches(|c: char| c == '#' || c.is_ascii_uppercase() && !"BS".contains(c));
    let value = value.trim_start_matches('r').trim();
    let place = value.split_once("Pos").map_or(value, |(_, place)| place);
    let numbers: Vec<i64> = words(place).take(2).map_while(whole_number).collect();
    let rule =
        Some(leading_rule(value)).filter(|rule| rule.contains('/') || rule.parse::<Rule>().is_ok());
    let meaning = match (&numbers[..], rule) {
        ([0, 0], _) => return None,
        ([_, _], _) => Meaning::Offset,
        (_, rule) => Meaning::Rule(rule?.into()),
    };
    Some(Setting::of(directive, meaning))
}

pub(super) fn is_like_rle_header(text: &str) -> bool {
    if text.matches('=').nth(1).is_none() {
        return false;
    }
    let tight: String = text.to_ascii_lowercase().split_whitespace().collect();
    tight.contains("x=") && tight.contains("y=")
}

enum Runs {
    Sure,
    /// `boo` may be a word.
    MayBeWord,
}

/// Whether a line can only be runs, even where prose may stand. `$5` has no cell in it.
pub(super) fn is_surely_runs(text: &str) -> bool {
    matches!(runs(text), Some(Runs::Sure)) && text.contains(char::is_alphabetic)
}

/// Whether a line could be the runs of an RLE file, as `2bo$3o!` surely is.
fn runs(text: &str) -> Option<Runs> {
    let runs = text.split('!').next().unwrap_or(text).trim().as_bytes();
    let is_of = |tags: &[u8]| runs.iter().all(|byte| byte.is_ascii_digit() || tags.contains(byte));
    if is_of(b"boxy$ ") && runs.iter().any(|byte| b"box$".contains(byte)) {
        let has_count =
            runs.windows(2).any(|pair| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]));
        // A row of digits may have a slip in it, but no run begins with 0.
        let is_row = runs.iter().filter(|byte| b"01".contains(byte)).count() + 1 >= runs.len()
            && !text.contains('!');
        let is_sure = (has_count || runs.contains(&b'$')) && !is_row;
        return Some(if is_sure { Runs::Sure } else { Runs::MayBeWord });
    }
    // A rule with more than two states writes them as capitals, as in `.A$2.A$3A!`.
    let has_states = is_of(b".ABCDEFGHIJKLMNOPQRSTUVWXbop$")
        && runs.contains(&b'$')
        && runs.iter().any(u8::is_ascii_alphabetic);
    has_states.then(|| if text.ends_with('!') { Runs::Sure } else { Runs::MayBeWord })
}

/// The two numbers of a line without any ornament, as in the long lists that programs write.
pub(super) fn plain_pair(text: &str) -> Option<[i64; 2]> {
    /// The characters of the longest `i64`: a minus sign and 19 digits.
    const LONGEST_INTEGER: usize = 20;
    let at =
        text.bytes().take(LONGEST_INTEGER + 1).position(|byte| byte == b' ' || byte == b',')?;
    Some([text[..at].parse().ok()?, text[at + 1..].parse().ok()?])
}
