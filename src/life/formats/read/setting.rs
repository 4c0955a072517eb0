//! Settings by name, as in `rows = 5` or a JSON object's `"wrap": true`.

use super::mention;
use super::reader::Axes;
use crate::Size;
use crate::life::rules::geometry::Edges;
use crate::life::rules::{Rule, leading_rule};
use crate::support::text::{quote, uncommented, whole_number, with_lost_spaces};

/// A line with more bytes is taken for prose. The longest rule and its bounds have room.
const LONGEST_LINE: usize = 160;
/// Room for the letters of a name. The longest that is known, `numberofgenerations`, has 19.
const LONGEST_NAME: usize = 24;
/// The most words in a name, as in `number of rows`.
const MOST_NAME_WORDS: usize = 3;
/// The names of the two sides, in English, German, French, Spanish, Portuguese and Italian.
pub(super) const HEIGHTS: [&str; 13] = [
    "rows", "rowcount", "height", "ysize", "zeilen", "hoehe", "lignes", "hauteur", "filas", "alto",
    "linhas", "altura", "righe",
];
pub(super) const WIDTHS: [&str; 14] = [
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
    /// `None` if the words speak of both axes, but leave their order open.
    Axes(Option<Axes>),
    /// The name of a side without its number. Two of these give the order of a size.
    Side {
        is_width: bool,
    },
    /// Rows and columns count from 1.
    FromOne,
    /// This symbol is a creature.
    Alive(char),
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
            // `X - - 7` is a damaged row.
            "x" | "y" if prefix.is_empty() && words.len() == 1 => Some(Key::Coordinate),
            "size" | "dimensions" | "dimension" | "dims" | "dim" | "shape" => Some(Key::Size),
            "" if BOARDS.contains(prefix) => Some(Key::Board),
            "origin" | "originx" | "originy" | "position" | "positionx" | "positiony"
            | "topleft" | "startx" | "starty" | "startrow" | "startcol" => Some(Key::Offset),
            "rounds" | "generations" | "gens" | "iterations" | "steps" | "ticks" | "turns" => {
                Some(Key::Rounds)
            }
            _ => None,
        });
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        // Such a name may have any other word beside it, as in `wrapEdges` or `x_offset`.
        let is_one_word = words.len() == 1;
        known
            .or((is_one_word && has(&["wrap", "torus", "toroid"])).then_some(Key::Edges))
            .or(has(&["offset"]).then_some(Key::Offset))
    }

    fn meaning(self, value: &str) -> Option<Meaning> {
        let values = words(value);
        match self {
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
            Key::Rows => whole_number(value).map(Meaning::Rows),
            Key::Cols => whole_number(value).map(Meaning::Cols),
            Key::Size => sides(&values).map(Meaning::Size),
            Key::Board if whole_number::<u64>(value).is_some() => None,
            Key::Board => sides(&values).map(Meaning::Size),
            Key::Offset if value == "1" => Some(Meaning::FromOne),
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
        // These are too short or too common to be known in a line of text.
        let key = key.or(match name {
            "b" => Some(Key::Births),
            "s" => Some(Key::Survivals),
            "top" | "left" => Some(Key::Offset),
            _ => None,
        });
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
            ["P1"] => one(Meaning::Bitmap),
            [word] if word.eq_ignore_ascii_case("wrap") => one(Meaning::Edges(Some(Edges::Wrap))),
            [word] if word.eq_ignore_ascii_case("nowrap") => one(Meaning::Edges(Some(Edges::Dead))),
            [word] if is_rule(word) => one(Meaning::Rule(word.into())),
            // `4,x 7` is a damaged pair.
            [_, "x" | "X", _] if text.trim_end_matches(',').contains(',') => None,
            [_] | [_, _, _] if sides(&words).is_some() && text.contains(['x', 'X', '×']) => {
                one(Meaning::Size(sides(&words)?))
            }
            [name, value] if text.contains('=') && Key::of(&[name]) != Some(Key::Rule) => {
                Some(vec![Setting::named(None, name, value)])
            }
            // A line that names its rule in a way that we cannot read must not pass for a title.
            [name, _, ..]
                if Key::of(&[name]) == Some(Key::Rule)
                    && text
                        .split_once(name)?
                        .1
                        .trim_start_matches([' ', '"'])
                        .starts_with([':', '=']) =>
            {
                let value = text.split_once([':', '='])?.1.split('(').next()?.trim();
                known(&text, &words).filter(|it| it.len() > 1).or_else(|| {
                    let rule = value.trim_matches(['"', '\'', ';', ',']);
                    one(Meaning::Rule(if rule.contains(':') {
                        rule.into()
                    } else {
                        rule.replace(',', "/")
                    }))
                })
            }
            _ => known(&text, &words),
        }
    }
}

/// The sides in `30`, `12 30`, `12x30` or `12 x 30`.
pub(super) fn sides(words: &[&str]) -> Option<[u64; 2]> {
    let any = 0..=u32::MAX;
    let is_number = words.first()?.starts_with(|c: char| c.is_ascii_digit());
    let size = Size::from_words(Some(words).filter(|_| is_number)?, any)?.ok()?;
    Some([size.rows.into(), size.cols.into()])
}

/// Whether a word can only be a rule, as `B36/S23` and `b36s23` can.
pub(super) fn is_rule(word: &str) -> bool {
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
    let mut settings: Vec<Setting> = Vec::new();
    let mut rest = words;
    while !rest.is_empty() {
        // At least one word must be left for the value.
        let longest_name = MOST_NAME_WORDS.min(rest.len() - 1);
        let found =
            (1..=longest_name).rev().find_map(|length| Some((length, Key::of(&rest[..length])?)));
        let Some((length, key)) = found else {
            // Words may follow a size, as in `size 10x10 cells` or `size 5 5 torus`.
            let [Setting { meaning: Meaning::Size(_), .. }] = settings[..] else { return None };
            settings.extend(mention::settings_in(&rest.join(" "), false));
            return Some(settings);
        };
        let (name, after) = rest.split_at(length);
        // A rule, a size and an offset have separators in them.
        let (value, unread) = match key {
            Key::Rule => {
                let rule = leading_rule(&text[text.find(after[0])?..]);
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
