//! Lines that announce a form, and the comments that could be mistaken for them.

use super::LineClass;
use super::comment::is_remark;
use super::digits::{DigitRow, cell};
use super::numbers::numbers;
use crate::Size;
use crate::life::formats::transcript::{Sentence, names_an_event};
use crate::life::rules::Universe;
use crate::life::rules::geometry::SIDES;
use crate::support::error::Failure;
use crate::support::text::{quote, words};

/// A sign is sought in this many bytes at the start of a line. The longest is `round,population`,
/// and the rest is room for extra blanks.
const LONGEST_SIGN: usize = 20;

/// The signature of a file format: a line such as `[M2]` or `x = 3, y = 3` that only it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::formats::read) enum Sign {
    Rle,
    Macrocell,
    Life105,
    Life106,
    Mcell,
    /// A record of `life`'s own JSON.
    Record,
    /// A kind of file that we do not read, by its name.
    Foreign(&'static str),
}

/// A line of a pattern file that begins with `#` like a comment, but has a meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life::formats::read) enum Directive {
    /// `#P x y`
    Block,
    /// `#R 23/3`
    Rule,
    /// `#r 23/3`
    RleRule,
    /// `#CXRLE Pos=x,y`
    Position,
    /// `#CXRLE Gen=n`
    Round,
}

/// Where an array opens on its first line.
#[derive(Clone, Copy)]
pub(in crate::life::formats::read) struct ArrayStart {
    /// The byte offset of the opening bracket.
    pub(crate) at: usize,
    /// The numbers in `int board[2][3]`.
    pub(crate) sides: Option<[i64; 2]>,
}

pub(super) fn class_of(text: &str) -> Option<LineClass> {
    let trimmed = text.trim();
    if let Some(sign) = sign(trimmed) {
        return Some(LineClass::Sign(sign));
    } else if let Some(directive) = directive(trimmed) {
        return Some(LineClass::Directive(directive));
    } else if trimmed.starts_with('#') && trimmed.ends_with('!') && rle_header_in(trimmed).is_some()
    {
        // A chat has joined a whole file into one line.
        return Some(LineClass::IntroducedHeader);
    } else if is_remark(trimmed) || is_viewer_script(trimmed) {
        return Some(LineClass::Comment);
    } else if let Some(at) = rle_header_in(trimmed).filter(|&at| !trimmed[..at].contains('$')) {
        return Some(if at == 0 {
            LineClass::Sign(Sign::Rle)
        } else {
            LineClass::IntroducedHeader
        });
    } else if apgcode_in(trimmed).is_some() {
        return Some(LineClass::Apgcode);
    } else if let Some(size) = explicit_size(trimmed) {
        return Some(LineClass::Size(size.map_err(|cause| Failure::of(&cause))));
    }
    Sentence::recognise(trimmed)
        .map(LineClass::Sentence)
        .or_else(|| array_start(text).map(LineClass::Array))
}

fn sign(text: &str) -> Option<Sign> {
    if text.starts_with(['{', '[', '"']) && names_an_event(text) {
        return Some(Sign::Record);
    }
    let tight = text.bytes().take(LONGEST_SIGN).filter(|byte| !byte.is_ascii_whitespace());
    match &tight.map(|byte| byte.to_ascii_lowercase()).collect::<Vec<u8>>()[..] {
        start if start.starts_with(b"[m2]") => Some(Sign::Macrocell),
        start if start.starts_with(b"#life1.06") => Some(Sign::Life106),
        start if start.starts_with(b"#life1.0") => Some(Sign::Life105),
        _ if text.starts_with("#MCell") => Some(Sign::Mcell),
        start if start.starts_with(b"<?xml") => Some(Sign::Foreign("XML")),
        start if start.starts_with(b"round,population") => {
            Some(Sign::Foreign("a table of populations"))
        }
        b"p4" | b"p5" | b"p6" if text.starts_with('P') => Some(Sign::Foreign("an image")),
        _ => None,
    }
}

fn directive(text: &str) -> Option<Directive> {
    let after = |tag: &str| text.strip_prefix(tag);
    if let Some(settings) = after("#CXRLE") {
        Some(if settings.contains("Pos") { Directive::Position } else { Directive::Round })
    } else if block_place(text).is_some() {
        Some(Directive::Block)
    } else if after("#r ").is_some() {
        Some(Directive::RleRule)
    } else {
        let is_rule =
            |rule: &str| rule.starts_with([' ', '\t']) || rule.parse::<Universe>().is_ok();
        after("#R").is_some_and(is_rule).then_some(Directive::Rule)
    }
}

/// What follows the tag of `#P x y`. A word such as `#Period` is a comment.
pub(in crate::life::formats::read) fn block_place(text: &str) -> Option<&str> {
    text.strip_prefix("#P").filter(|place| !place.starts_with(char::is_alphabetic))
}

/// LifeViewer's `[[ THEME 6 ]]`.
fn is_viewer_script(text: &str) -> bool {
    let script = text.strip_prefix("[[ ");
    let first = script.and_then(|script| words(script).next());
    first.is_some_and(|word| {
        word.starts_with(|c: char| c.is_ascii_uppercase()) && cell(word).is_none()
    })
}

/// The byte offset at which a header such as `x = 3, y = 3` begins, if the text has one.
pub(in crate::life::formats::read) fn rle_header_in(text: &str) -> Option<usize> {
    let header_at = |equals: usize| {
        let before = text[..equals].trim_end().strip_suffix(['x', 'X'])?;
        let value = text[equals + 1..].trim_start();
        let rest = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let is_header = if before.is_empty() {
            rest.contains(['y', 'Y'])
        } else {
            let y = rest.trim_start_matches([',', ' ']).strip_prefix(['y', 'Y']);
            y.is_some_and(|y| y.trim_start().starts_with('='))
        };
        let has_width = rest.len() < value.len();
        (is_header && has_width).then_some(before.len())
    };
    text.match_indices('=').find_map(|(equals, _)| header_at(equals))
}

pub(in crate::life::formats::read) fn bad_rle_header(text: &str) -> String {
    format!("cannot read the header {}; write `x = 3, y = 3, rule = B3/S23`", quote(text))
}

/// The code and the rule in `xq4_153`, `xq4_153/b3s23` or the address of its page on Catagolue,
/// perhaps with a name beside it.
pub(in crate::life::formats::read) fn apgcode_in(text: &str) -> Option<(&str, Option<&str>)> {
    /// A line with more words is taken for a sentence that only mentions a code.
    const MOST_WORDS: usize = 4;
    if !text.contains('_') || text.split_whitespace().nth(MOST_WORDS).is_some() {
        return None;
    }
    text.split_whitespace().find_map(apgcode)
}

fn apgcode(text: &str) -> Option<(&str, Option<&str>)> {
    let path = text.split_once("/object/").map_or(text, |(_, path)| path);
    let (code, rule) = match path.split_once('/') {
        Some((code, rule)) => (code, Some(rule.trim_end_matches('/'))),
        None => (path, None),
    };
    let (prefix, cells) = code.split_once('_')?;
    // The prefix names the kind: a still life (xs), an oscillator (xp), a spaceship (xq), a pattern
    // that grows steadily (yl), one that is oversized (ov), or one that is unexplained (zz).
    let number = ["xs", "xp", "xq", "yl"].iter().find_map(|kind| prefix.strip_prefix(kind));
    let is_numbered = number.is_some_and(|number| number.parse::<u64>().is_ok());
    let is_code = (is_numbered || ["ov", "zz"].contains(&prefix)) && !cells.is_empty();
    is_code.then_some((code, rule.filter(|rule| !rule.is_empty())))
}

/// `size 5 7`, `size 20` or `5x7`.
fn explicit_size(text: &str) -> Option<anyhow::Result<Size>> {
    let first = words(text).next()?;
    // The longest size is the four words of `size 5 x 7`. A fifth word shows that the line is not one.
    let words = || words(text).take(5).collect::<Vec<&str>>();
    if first.eq_ignore_ascii_case("size") {
        return Size::from_words(&words()[1..], SIDES);
    } else if first.starts_with(char::is_alphabetic) || !text.contains(['x', 'X', '×']) {
        return None;
    }
    // Without the word `size`, only `5x7` and `5 x 7` count.
    let words = words();
    if matches!(words.len(), 1 | 3) { Size::from_words(&words, SIDES) } else { None }
}

/// Finds the array in a line such as `[[0, 1],` or `int board[2][3] = {`.
fn array_start(text: &str) -> Option<ArrayStart> {
    let is_bare = text.trim_start().starts_with(['[', '{']);
    // In an assignment, the brackets before the `=` belong to the declaration.
    let value_start = if is_bare { 0 } else { text.find('=').map_or(0, |at| at + 1) };
    let (declaration, value) = text.split_at(value_start);
    let bracket = value_start + value.find(['[', '{'])?;
    let before = text[..bracket].trim_end();
    let after = text[bracket + 1..].trim_start();
    let is_introduced = before.is_empty() || before.ends_with(['=', ':', '(']);
    let at = if after.starts_with(']') && !declaration.is_empty() {
        // Java's `= new int[][] {` has empty brackets first.
        value_start + value.find('{')?
    } else if is_introduced && opens_cells(after) && !is_bracketed_row(text) && !is_footnote(text) {
        bracket
    } else {
        return None;
    };
    Some(ArrayStart { at, sides: declared_sides(declaration) })
}

/// The two numbers in `int board[2][3] =`.
fn declared_sides(declaration: &str) -> Option<[i64; 2]> {
    let brackets = &declaration[declaration.find('[')?..];
    numbers(brackets, 2)?.try_into().ok()
}

/// Whether what follows a bracket can be the inside of an array, and is not a remark in brackets.
fn opens_cells(after: &str) -> bool {
    let starts_with = |start: &&str| {
        after.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start))
    };
    let digit = after.strip_prefix(['0', '1']);
    // A JavaScript object leaves its keys unquoted.
    let key = after.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    after.is_empty()
        || after.starts_with(['[', '{', '(', '"', '\''])
        || ["//", "/*", "# ", "...", "true", "false"].iter().any(starts_with)
        || digit.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
        || key.starts_with(':') && key.contains('[')
}

/// `[1] Gardner, 1970`.
fn is_footnote(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("[0]") || text.starts_with("[1]")
}

/// `[0, 1, 0]` or `[3, 4]`, as a program prints a list a line.
fn is_bracketed_row(text: &str) -> bool {
    let text = text.trim();
    let is_one_list = text.starts_with(['[', '{'])
        && text.matches(['[', '{']).count() == 1
        && text.contains([']', '}']);
    // In MATLAB, semicolons separate the rows of one list.
    let has_rows = text.trim_end_matches(';').contains(';') && text.contains([' ', ',']);
    is_one_list && !has_rows && (DigitRow::parse(text).is_some() || numbers(text, 2).is_some())
}
