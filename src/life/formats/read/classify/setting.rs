//! Settings by name, as in `rows = 5` or a JSON object's `"wrap": true`.

use crate::Size;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Edges, SIDES};
use crate::support::text::{quote, whole_number};

/// A line with more bytes is taken for prose. This is a chosen bound.
const LONGEST_LINE: usize = 120;
/// Room for the letters of a name. The longest that is known, `numberofgenerations`, has 19.
const LONGEST_NAME: usize = 24;
/// The most words in a name, as in `number of rows`.
const MOST_NAME_WORDS: usize = 3;
/// Words that may stand before a name without changing it, as in `num_rows` or `Board size`.
const PREFIXES: [&str; 11] =
    ["", "n", "num", "numberof", "max", "is", "grid", "board", "field", "world", "map"];

#[derive(Clone)]
pub(in crate::life::formats::read) struct Setting {
    /// How a message names it.
    pub(crate) quoted: String,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, PartialEq, Eq)]
pub(in crate::life::formats::read) enum Meaning {
    Rule(String),
    Edges(Edges),
    Rows(u32),
    Cols(u32),
    Size(Size),
    Rounds(u64),
    /// A list of rows that is not the first.
    SecondBoard,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SettingKey {
    Rule,
    Wrap,
    Rows,
    Cols,
    Size,
    Rounds,
}

impl SettingKey {
    /// The key that some words name. Every line of prose is tried, so this allocates nothing.
    fn of(words: &[&str]) -> Option<SettingKey> {
        let mut buffer = [0; LONGEST_NAME];
        let mut length = 0;
        for letter in
            words.iter().flat_map(|word| word.bytes()).filter(|byte| !b" _-".contains(byte))
        {
            if length == LONGEST_NAME || !letter.is_ascii_alphabetic() {
                return None;
            }
            buffer[length] = letter.to_ascii_lowercase();
            length += 1;
        }
        let name = std::str::from_utf8(&buffer[..length]).ok()?;
        let may_fit = |prefix: &&&str| prefix.bytes().next().is_none_or(|first| first == buffer[0]);
        PREFIXES.iter().filter(may_fit).find_map(|prefix| match name.strip_prefix(prefix)? {
            "rule" | "rules" | "rulestring" | "ruleset" => Some(SettingKey::Rule),
            "wrap" | "wraps" | "wrapped" | "wrapping" | "wraparound" | "torus" | "toroidal"
            | "periodic" | "edges" | "boundary" | "topology" => Some(SettingKey::Wrap),
            "rows" | "rowcount" | "height" => Some(SettingKey::Rows),
            "cols" | "columns" | "colcount" | "width" => Some(SettingKey::Cols),
            // `grid_y` and `board_x` are sides. After a short prefix, as in `max_y`, they do not count.
            "y" if prefix.len() > 3 => Some(SettingKey::Rows),
            "x" if prefix.len() > 3 => Some(SettingKey::Cols),
            "size" | "dimensions" | "dimension" | "dims" | "dim" | "shape" => {
                Some(SettingKey::Size)
            }
            "rounds" | "generations" | "gens" | "iterations" | "steps" | "ticks" | "turns" => {
                Some(SettingKey::Rounds)
            }
            _ => None,
        })
    }

    fn meaning(self, value: &str) -> Option<Meaning> {
        let side = || whole_number(value).filter(|side| SIDES.contains(side));
        match self {
            SettingKey::Rule if value.contains(' ') => None,
            SettingKey::Rule => Some(Meaning::Rule(value.into())),
            SettingKey::Wrap => match value.to_ascii_lowercase().as_str() {
                "true" | "yes" | "on" | "1" | "wrap" | "torus" | "toroidal" | "periodic" => {
                    Some(Meaning::Edges(Edges::Wrap))
                }
                "false" | "no" | "off" | "0" | "dead" | "finite" => {
                    Some(Meaning::Edges(Edges::Dead))
                }
                "mirror" | "mirrored" => Some(Meaning::Edges(Edges::Mirror)),
                _ => Some(Meaning::Unknown),
            },
            SettingKey::Rows => side().map(Meaning::Rows),
            SettingKey::Cols => side().map(Meaning::Cols),
            SettingKey::Size => Size::from_words(&words(value), SIDES)?.ok().map(Meaning::Size),
            SettingKey::Rounds => whole_number(value).map(Meaning::Rounds),
        }
    }
}

impl Setting {
    pub(crate) fn new(name: &str, value: &str) -> Setting {
        let meaning = SettingKey::of(&[name]).and_then(|key| key.meaning(value));
        Setting::named(name, value, meaning.unwrap_or(Meaning::Unknown))
    }

    fn named(name: &str, value: &str, meaning: Meaning) -> Setting {
        Setting { quoted: quote(&format!("{name}: {value}")), meaning }
    }

    /// The settings on a line that holds nothing else.
    pub(super) fn all_in(text: &str) -> Option<Vec<Setting>> {
        if text.len() > LONGEST_LINE {
            return None;
        }
        let words = words(text);
        match words[..] {
            [name, value]
                if text.contains('=') && SettingKey::of(&[name]) != Some(SettingKey::Rule) =>
            {
                Some(vec![Setting::new(name, value)])
            }
            // In another language, `Zeilen: 100` may be the size. `Generation: 1` is only a title.
            [name, value]
                if text.contains(':')
                    && !value.starts_with('0')
                    && whole_number::<u64>(value) > Some(1) =>
            {
                Some(vec![Setting::new(name, value)])
            }
            [] => None,
            _ => known(text, &words),
        }
    }

    /// The settings and rules that a comment or a title speaks of.
    pub(crate) fn mentioned_in(text: &str) -> Vec<Setting> {
        let bare = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        // What follows the tag of `#C rule 23/36`. A bare `#R 23/36` is a rule too.
        let (tag, rest) =
            bare.split_once(' ').filter(|(tag, _)| tag.len() == 1).unwrap_or(("", bare));
        if tag.eq_ignore_ascii_case("r") && rest.parse::<Rule>().is_ok() {
            return vec![Setting::new("rule", rest.trim())];
        }
        let name = rest.trim_end();
        if name.starts_with(char::is_lowercase) && SettingKey::of(&[name]) == Some(SettingKey::Wrap)
        {
            return vec![Setting { quoted: quote(name), meaning: Meaning::Edges(Edges::Wrap) }];
        }
        let mut settings = Setting::all_in(rest).unwrap_or_else(|| {
            let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"/-".contains(c));
            let words = words.flat_map(parts);
            let rules = words.filter(|word| is_rule(word, *word == name));
            rules.take(1).map(|rule| Setting::new("rule", rule)).collect()
        });
        settings.retain(|setting| setting.meaning != Meaning::Unknown);
        settings
    }
}

/// The parts of a word that could be a rule, longest first. A hyphen belongs to the rule in
/// `B2-a/S12`, but not in `B36/S23-like`.
fn parts(word: &str) -> impl Iterator<Item = &str> {
    let ends = word.match_indices('-').map(|(at, _)| at).chain([word.len()]);
    let starts = ends.rev().filter(|&end| end <= LONGEST_LINE).map(|end| &word[..end]);
    starts.chain(word.split('-'))
}

/// Whether a word is a rule such as `B36/S23` or `b36s23`. `23/36` could be a date and `HighLife`
/// a name, so those count only if they are alone on their line.
fn is_rule(word: &str, is_alone: bool) -> bool {
    let is_like_rule = match word.as_bytes() {
        [b'B' | b'b' | b'S' | b's', b'0'..=b'8', rest @ ..] => {
            rest.iter().any(|byte| b"/BbSs".contains(byte))
        }
        [b'0'..=b'8', ..] => is_alone && word.matches('/').count() == 1,
        _ => is_alone && word.eq_ignore_ascii_case("highlife"),
    };
    is_like_rule && word.parse::<Rule>().is_ok()
}

fn words(text: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || ",;:=\"'()[]".contains(c);
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// The settings on a line such as `rows 5, cols 7`, if every name on it is known.
fn known(text: &str, words: &[&str]) -> Option<Vec<Setting>> {
    let mut settings = Vec::new();
    let mut rest = words;
    while !rest.is_empty() {
        // At least one word must be left for the value.
        let longest_name = MOST_NAME_WORDS.min(rest.len() - 1);
        let (length, key) = (1..=longest_name)
            .find_map(|length| Some((length, SettingKey::of(&rest[..length])?)))?;
        let (name, after) = rest.split_at(length);
        // A rule and a size have separators in them.
        let (value, unread) = match key {
            SettingKey::Rule => {
                let rule = text[text.find(after[0])?..].split_whitespace().next()?;
                let rule = rule.trim_end_matches(['"', '\'', ';', ',']);
                (rule.into(), after.get(self::words(rule).len()..)?)
            }
            SettingKey::Size => (after.join(" "), &[][..]),
            _ => (after[0].to_string(), &after[1..]),
        };
        settings.push(Setting::named(&name.join(" "), &value, key.meaning(&value)?));
        rest = unread;
    }
    Some(settings)
}
