//! Settings by name, as in `rows = 5` or a JSON object's `"wrap": true`, and those that words mention.

use super::reader::Axes;
use crate::Size;
use crate::life::rules::Rule;
use crate::life::rules::geometry::{Edges, SIDES};
use crate::support::text::{quote, uncommented, whole_number, with_lost_spaces};

/// A line with more bytes is taken for prose. The longest rule and its bounds have room.
const LONGEST_LINE: usize = 160;
/// Room for the letters of a name. The longest that is known, `numberofgenerations`, has 19.
const LONGEST_NAME: usize = 24;
/// The most words in a name, as in `number of rows`.
const MOST_NAME_WORDS: usize = 3;
/// The names of the two sides, in English, German, French, Spanish, Portuguese and Italian.
const HEIGHTS: [&str; 13] = [
    "rows", "rowcount", "height", "ysize", "zeilen", "hoehe", "lignes", "hauteur", "filas", "alto",
    "linhas", "altura", "righe",
];
const WIDTHS: [&str; 14] = [
    "cols", "columns", "colcount", "width", "xsize", "spalten", "breite", "colonnes", "largeur",
    "columnas", "ancho", "colunas", "largura", "colonne",
];
/// Words for the board, which may stand before a name, as in `Board size`, or alone before a size.
const BOARDS: [&str; 6] = ["grid", "board", "field", "world", "map", "matrix"];
/// Other words that may stand before a name without changing it, as in `num_rows`.
const PREFIXES: [&str; 6] = ["", "n", "num", "numberof", "max", "is"];

#[derive(Clone)]
pub(super) struct Setting {
    /// How a message names it.
    pub(super) quoted: String,
    pub(super) meaning: Meaning,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Meaning {
    Rule(String),
    /// The births or the survivals alone, and whether they are Conway's.
    HalfOfRule {
        is_usual: bool,
    },
    /// `None` for a kind that we do not know.
    Edges(Option<Edges>),
    Rows(u32),
    Cols(u32),
    /// The sides may be past the limit.
    Size([u64; 2]),
    Axes(Axes),
    /// Whether a size without names has the width first.
    WidthFirst(bool),
    /// The cells are those of a plain PBM image, which breaks its lines anywhere.
    Bitmap,
    /// The cells do not begin at the top left corner.
    Offset,
    /// A bare `x` or `y`: a side, or else an offset.
    Coordinate(u64),
    Rounds(u64),
    /// A list of rows that is not the first.
    SecondBoard,
    /// A number that could be a side, under a name that we do not know.
    Number(u64),
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Rule,
    Births,
    Survivals,
    Edges,
    Rows,
    Cols,
    Size,
    /// A word for the board, which only two sides can follow.
    Board,
    Offset,
    Coordinate,
    Rounds,
}

impl Key {
    /// The key that some words name. Every line of prose is tried, so this allocates nothing.
    fn of(words: &[&str]) -> Option<Key> {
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
        let is_offset = ["offset", "origin", "position", "topleft", "translate"]
            .iter()
            .any(|word| name.contains(word));
        let mut prefixes = PREFIXES.iter().chain(&BOARDS).chain(&["size"]);
        let known = prefixes.find_map(|prefix| match name.strip_prefix(prefix)? {
            "rule" | "rules" | "rulestring" | "ruleset" => Some(Key::Rule),
            "birth" | "born" | "birthrule" => Some(Key::Births),
            "survival" | "survive" | "survives" | "survivalrule" => Some(Key::Survivals),
            "wrap" | "wraps" | "wrapped" | "wrapping" | "wraparound" | "torus" | "toroidal"
            | "periodic" | "edges" | "boundary" | "topology" => Some(Key::Edges),
            name if HEIGHTS.contains(&name) => Some(Key::Rows),
            name if WIDTHS.contains(&name) => Some(Key::Cols),
            // `grid_y` and `size_x` are sides. After a short prefix, as in `max_y`, they do not count.
            "y" if prefix.len() > 3 => Some(Key::Rows),
            "x" if prefix.len() > 3 => Some(Key::Cols),
            "x" | "y" if prefix.is_empty() => Some(Key::Coordinate),
            "size" | "dimensions" | "dimension" | "dims" | "dim" | "shape" => Some(Key::Size),
            "" if BOARDS.contains(prefix) => Some(Key::Board),
            "top" | "left" | "startx" | "starty" | "startrow" | "startcol" => Some(Key::Offset),
            "rounds" | "generations" | "gens" | "iterations" | "steps" | "ticks" | "turns" => {
                Some(Key::Rounds)
            }
            _ => None,
        });
        known.or(Some(Key::Offset).filter(|_| is_offset))
    }

    fn meaning(self, value: &str) -> Option<Meaning> {
        let side = || whole_number(value).filter(|side| SIDES.contains(side));
        let values = words(value);
        match self {
            Key::Rule if value.contains(' ') => None,
            Key::Rule => Some(Meaning::Rule(value.into())),
            Key::Births | Key::Survivals => {
                let is_usual = values.concat() == if self == Key::Births { "3" } else { "23" };
                let is_counts = values.concat().chars().all(|digit| digit.is_ascii_digit());
                is_counts.then_some(Meaning::HalfOfRule { is_usual })
            }
            Key::Edges => Some(Meaning::Edges(match value.to_ascii_lowercase().as_str() {
                "true" | "yes" | "on" | "1" | "wrap" | "torus" | "toroidal" | "periodic" => {
                    Some(Edges::Wrap)
                }
                "false" | "no" | "off" | "0" | "dead" | "finite" | "fixed" | "bounded" => {
                    Some(Edges::Dead)
                }
                "mirror" | "mirrored" => Some(Edges::Mirror),
                _ => None,
            })),
            Key::Rows => side().map(Meaning::Rows),
            Key::Cols => side().map(Meaning::Cols),
            Key::Size => sides(&values).map(Meaning::Size),
            Key::Board if whole_number::<u64>(value).is_some() => None,
            Key::Board => sides(&values).map(Meaning::Size),
            Key::Offset => {
                let numbers: Vec<i64> =
                    values.into_iter().map(whole_number).collect::<Option<_>>()?;
                Some(if numbers.iter().all(|&it| it == 0) {
                    Meaning::Coordinate(0)
                } else {
                    Meaning::Offset
                })
            }
            Key::Coordinate => whole_number::<i64>(value)
                .map(|it| u64::try_from(it).map_or(Meaning::Offset, Meaning::Coordinate)),
            Key::Rounds => whole_number(value).map(Meaning::Rounds),
        }
    }
}

impl Setting {
    /// A value under a name. In an object, `owner` is the name of that.
    pub(super) fn named(owner: Option<&str>, name: &str, value: &str) -> Setting {
        let key = owner.and_then(|owner| Key::of(&[owner, name])).or_else(|| Key::of(&[name]));
        let other = || whole_number(value).map_or(Meaning::Unknown, Meaning::Number);
        let meaning = key.and_then(|key| key.meaning(value)).unwrap_or_else(other);
        let owner = owner.map_or(String::new(), |owner| format!("{owner}."));
        Setting::of(&format!("{owner}{name}: {value}"), meaning)
    }

    pub(super) fn of(text: &str, meaning: Meaning) -> Setting {
        Setting { quoted: quote(text.trim()), meaning }
    }

    /// The settings on a line that holds nothing else.
    pub(super) fn all_in(text: &str) -> Option<Vec<Setting>> {
        if text.len() > LONGEST_LINE {
            return None;
        }
        let text = with_lost_spaces(uncommented(text));
        let words = words(&text);
        let one = |meaning: Meaning| Some(vec![Setting::of(&text, meaning)]);
        match words[..] {
            [] => None,
            ["P1"] => Some(
                [Meaning::Bitmap, Meaning::WidthFirst(true)].map(|it| Setting::of("P1", it)).into(),
            ),
            [word] if is_rule(word) => one(Meaning::Rule(word.into())),
            [_] | [_, _, _] if sides(&words).is_some() && text.contains(['x', 'X', '×']) => {
                one(Meaning::Size(sides(&words)?))
            }
            [name, value] if text.contains('=') && Key::of(&[name]) != Some(Key::Rule) => {
                Some(vec![Setting::named(None, name, value)])
            }
            _ => known(&text, &words),
        }
    }

    /// What a comment or a title speaks of.
    pub(super) fn mentioned_in(text: &str) -> Vec<Setting> {
        let bare = text.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end();
        // What follows the tag of `#C rule 23/36`.
        let is_tag =
            |(tag, _): &(&str, &str)| ["C", "c", "D", "N"].contains(tag) && text.starts_with('#');
        let bare = bare.split_once(' ').filter(is_tag).map_or(bare, |(_, rest)| rest);
        let mut found = Setting::all_in(bare).unwrap_or_default();
        if bare.starts_with(char::is_lowercase) && Key::of(&[bare]) == Some(Key::Edges) {
            found.push(Setting::of(bare, Meaning::Edges(Some(Edges::Wrap))));
        }
        // `23/36` could be a date and `HighLife` a name, so those count only if they are alone.
        let is_name = bare.matches('/').count() == 1 || bare.eq_ignore_ascii_case("highlife");
        if is_name
            && bare.len() < LONGEST_NAME
            && !bare.contains(' ')
            && bare.parse::<Rule>().is_ok()
        {
            found.push(Setting::of(bare, Meaning::Rule(bare.into())));
        }
        if found.is_empty() {
            let terms = text.split(|c: char| !c.is_ascii_alphanumeric() && !"/-×".contains(c));
            let terms: Vec<&str> = terms.filter(|term| !term.is_empty()).collect();
            let rule = terms.iter().flat_map(|term| parts(term)).find(|term| is_rule(term));
            found.extend(rule.map(|rule| Setting::of(rule, Meaning::Rule(rule.into()))));
            found.extend(orders(&terms).map(|meaning| Setting::of(text, meaning)));
            let sizes = terms
                .windows(3)
                .chain(terms.windows(1))
                .filter(|it| it.len() == 3 || it[0].contains(['x', 'X', '×']));
            found.extend(
                sizes
                    .filter_map(sides)
                    .flatten()
                    .map(|side| Setting::of(text, Meaning::Number(side))),
            );
        }
        found.retain(|setting| setting.meaning != Meaning::Unknown);
        found
    }

    /// The numbers in a title, any of which could be a side.
    pub(super) fn numbers_in(title: &str) -> impl Iterator<Item = Setting> {
        let numbers = words(title).into_iter().filter_map(whole_number).max();
        numbers.map(|number| Setting::of(title, Meaning::Number(number))).into_iter()
    }
}

/// The sides in `30`, `12 30`, `12x30` or `12 x 30`.
fn sides(words: &[&str]) -> Option<[u64; 2]> {
    let any = 0..=u32::MAX;
    let is_number = words.first()?.starts_with(|c: char| c.is_ascii_digit());
    let size = Size::from_words(Some(words).filter(|_| is_number)?, any)?.ok()?;
    Some([size.rows.into(), size.cols.into()])
}

/// The orders that words such as `x, y`, `row and column` or `width height` give.
fn orders(terms: &[&str]) -> impl Iterator<Item = Meaning> {
    const FILLERS: [&str; 10] =
        ["and", "then", "by", "is", "the", "pos", "position", "coord", "coordinate", "index"];
    const NAMES: [(&str, &str, Meaning); 14] = [
        ("x", "y", Meaning::Axes(Axes::Xy)),
        ("y", "x", Meaning::Axes(Axes::RowCol)),
        ("x", "row", Meaning::Axes(Axes::RowCol)),
        ("col", "row", Meaning::Axes(Axes::Xy)),
        ("row", "col", Meaning::Axes(Axes::RowCol)),
        ("column", "row", Meaning::Axes(Axes::Xy)),
        ("row", "column", Meaning::Axes(Axes::RowCol)),
        ("width", "height", Meaning::WidthFirst(true)),
        ("height", "width", Meaning::WidthFirst(false)),
        ("cols", "rows", Meaning::WidthFirst(true)),
        ("rows", "cols", Meaning::WidthFirst(false)),
        ("columns", "rows", Meaning::WidthFirst(true)),
        ("rows", "columns", Meaning::WidthFirst(false)),
        ("w", "h", Meaning::WidthFirst(true)),
    ];
    let is_name =
        |word: &&str| !word.is_empty() && !FILLERS.iter().any(|it| it.eq_ignore_ascii_case(word));
    let names: Vec<&str> =
        terms.iter().flat_map(|term| term.split(['/', '-'])).filter(is_name).collect();
    let is_said = move |first: &str, second: &str| {
        names
            .windows(2)
            .any(|pair| pair[0].eq_ignore_ascii_case(first) && pair[1].eq_ignore_ascii_case(second))
    };
    NAMES
        .into_iter()
        .filter(move |(first, second, _)| is_said(first, second))
        .map(|(.., meaning)| meaning)
}

/// The parts of a word that could be a rule, longest first. A hyphen belongs to the rule in
/// `B2-a/S12`, but not in `B36/S23-like`.
fn parts(word: &str) -> impl Iterator<Item = &str> {
    let ends = word.match_indices('-').map(|(at, _)| at).chain([word.len()]);
    let starts = ends.rev().filter(|&end| end <= LONGEST_LINE).map(|end| &word[..end]);
    starts.chain(word.split('-'))
}

/// Whether a word can only be a rule, as `B36/S23` and `b36s23` can.
fn is_rule(word: &str) -> bool {
    let has_halves = |rest: &[u8]| rest.iter().any(|byte| b"/BbSs".contains(byte));
    matches!(word.as_bytes(), [b'B' | b'b' | b'S' | b's', b'0'..=b'8', rest @ ..] if has_halves(rest))
        && !word.contains(['o', '$'])
        && word.parse::<Rule>().is_ok()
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
            .rev()
            .find_map(|length| Some((length, Key::of(&rest[..length])?)))?;
        let (name, after) = rest.split_at(length);
        // A rule, a size and an offset have separators in them.
        let (value, unread) = match key {
            Key::Rule => {
                let rule = text[text.find(after[0])?..].split_whitespace().next()?;
                let rule = rule.trim_end_matches(['"', '\'', ';', ',']);
                (rule.into(), after.get(self::words(rule).len()..)?)
            }
            Key::Size | Key::Board | Key::Offset | Key::Births | Key::Survivals => {
                let is_value = |word: &&&str| {
                    !word.starts_with(char::is_alphabetic) || ["x", "X", "by"].contains(word)
                };
                let (value, unread) =
                    after.split_at(after.iter().take_while(is_value).count().max(1));
                (value.join(" "), unread)
            }
            _ => (after[0].to_string(), &after[1..]),
        };
        settings.push(Setting::of(&format!("{}: {value}", name.join(" ")), key.meaning(&value)?));
        rest = unread;
    }
    Some(settings)
}
