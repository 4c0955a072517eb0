//! All that stands above the runs of an RLE file.

use anyhow::Result;

use crate::life::formats::read::reader::Reader;
use crate::life::formats::read::setting::Setting;
use crate::life::rules::geometry::{Cell, Window};
use crate::life::rules::{Universe, leading_rule};
use crate::support::error::bail;
use crate::support::text::{integer, quote, uncommented, words};

#[derive(Default)]
pub(super) struct RleHeading {
    pub(super) universe: Option<Universe>,
    pub(super) position: Option<Cell>,
    pub(super) round: u64,
    /// The rows and columns that the header claims. It may be wrong.
    pub(super) sides: Option<Cell>,
    /// The header's keys besides `x`, `y` and `rule`.
    pub(super) other_keys: Vec<Setting>,
}

impl RleHeading {
    /// Reads `#CXRLE`, `#r` or `#R`, and tells whether the line is one of those.
    pub(super) fn read_directive(&mut self, text: &str, reader: &Reader) -> Result<bool> {
        if let Some(rule) = text.strip_prefix("#r ") {
            self.universe = Some(reader.universe_in(rule)?);
            return Ok(true);
        } else if let Some(Ok(universe)) =
            super::rule_in(text, reader).filter(|_| text.contains('/'))
        {
            // In RLE, `#R` is mostly a position, which Golly does not read either.
            self.universe = Some(universe);
            return Ok(true);
        }
        let Some(settings) = text.strip_prefix("#CXRLE") else { return Ok(false) };
        for (key, value) in
            tight(settings).split_whitespace().filter_map(|pair| pair.split_once('='))
        {
            match (key, value.split_once(',')) {
                ("Pos", Some((x, y))) => {
                    self.position = Some(Cell {
                        row: integer(y, "the position")?,
                        col: integer(x, "the position")?,
                    });
                }
                ("Pos", None) => {
                    bail!(Invalid, "{} is not a position; write Pos=X,Y", quote(value))
                }
                ("Gen", _) => self.round = integer(&value.replace(',', ""), "the generation")?,
                _ => {}
            }
        }
        Ok(true)
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`, and returns the runs that follow it on its line.
    pub(super) fn read_header<'a>(&mut self, text: &'a str, reader: &Reader) -> Result<&'a str> {
        let (header, runs) = split_runs(text);
        let keys = keys_of(header);
        let [(x, cols), (y, rows), rest @ ..] = &keys[..] else {
            bail!(Invalid, "{}", bad_rle_header(text))
        };
        let side = |value: &str| match words(value).take(2).collect::<Vec<&str>>()[..] {
            [side] => {
                integer::<u64>(side, "the pattern's size").map(|side| side.min(1 << 62) as i64)
            }
            _ => bail!(Invalid, "{}", bad_rle_header(text)),
        };
        if !x.eq_ignore_ascii_case("x") || !y.eq_ignore_ascii_case("y") {
            bail!(Invalid, "{}", bad_rle_header(text));
        }
        self.sides = Some(Cell { row: side(rows)?, col: side(cols)? });
        for (key, value) in rest {
            if key.eq_ignore_ascii_case("rule") || key.eq_ignore_ascii_case("rules") {
                self.universe = Some(reader.universe_in(value)?);
            } else {
                self.other_keys.push(Setting::named(None, key, value));
            }
        }
        Ok(runs)
    }

    /// The rectangle that the header claims, unless it is empty.
    pub(super) fn frame(&self) -> Option<Window> {
        let start = self.position.unwrap_or(Cell::ORIGIN);
        let sides = self.sides.filter(|sides| sides.row > 0 && sides.col > 0)?;
        let end = start.plus(sides);
        Some(Window { top: start.row, left: start.col, bottom: end.row, right: end.col })
    }
}

/// The text without blanks around `=` and `,`.
fn tight(text: &str) -> String {
    text.split_inclusive(['=', ',']).map(|piece| piece.trim_start().replace(" =", "=")).collect()
}

/// A chat joins the lines of a pattern. The runs then begin at the first word that is neither a
/// key nor a value.
fn split_runs(text: &str) -> (&str, &str) {
    let header = uncommented(text);
    let Some(end) = header.find(['$', '!']) else { return (header, "") };
    let Some(last_key) = equals_signs(&header[..end]).last() else { return (header, "") };
    let mut before = '=';
    let mut at = last_key + 1;
    // The name of a rule may have several words.
    let value = header[at..].trim_start();
    let end_of_name = header.len() - value.len() + leading_rule(value).len();
    for word in header[at..].split_inclusive([' ', '\t']) {
        let continues_value = at < end_of_name
            || "=/:,".contains(before) && !(before == ',' && word.contains(['$', '!', 'o']))
            || word.starts_with(['/', ':', ',']);
        if let Some(last) = word.trim_end().chars().next_back() {
            if !continues_value {
                return (&header[..at], &text[at..]);
            }
            // A MAP rule is one word, whatever it ends in.
            let is_map = word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("map"));
            before = if is_map && "=/".contains(last) { ' ' } else { last };
        }
        at += word.len();
    }
    (header, "")
}

/// Where the signs stand that follow keys. The `==` that pads a MAP rule is no such sign.
fn equals_signs(header: &str) -> impl Iterator<Item = usize> {
    let map = header.to_ascii_lowercase().find("map").unwrap_or(header.len());
    let padding = header[map..].find("==").map_or(0..0, |at| map + at..map + at + 2);
    header.match_indices('=').map(|(at, _)| at).filter(move |at| !padding.contains(at))
}

/// Each key with its value. A value may hold commas, as `B3/S23:T40,30` does.
fn keys_of(header: &str) -> Vec<(&str, &str)> {
    const MOST_KEYS: usize = 32;
    let is_padding = |c: char| c.is_whitespace() || ",;=".contains(c);
    let mut starts: Vec<(usize, usize)> = Vec::new();
    for equals in equals_signs(header).take(MOST_KEYS) {
        let key = header[..equals].trim_end();
        starts.push((
            key.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_').len(),
            key.len(),
        ));
    }
    // `rule B3/S23` needs no equals sign.
    let rule = header.to_ascii_lowercase().find("rule");
    if let Some(at) =
        rule.filter(|at| starts.iter().all(|(start, end)| !(start..end).contains(&at)))
    {
        starts.push((at, at + "rule".len()));
        starts.sort_unstable();
    }
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([header.len()]);
    let pair = |(&(start, end), next): (&(usize, usize), usize)| {
        (&header[start..end], header[end..next.max(end)].trim_matches(is_padding))
    };
    starts.iter().zip(ends).map(pair).collect()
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
