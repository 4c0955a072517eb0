//! The settings that a file gives beside its cells, and whether the game obeys them.

use super::classify::{Meaning, Setting};
use super::reader::Reader;
use crate::Size;
use crate::life::game::world::World;
use crate::life::rules::geometry::Edges;
use crate::life::rules::{Rule, Universe};

/// Far more than get a note of their own.
const MOST_KEPT: usize = 1000;

/// Each setting has the number of its line.
#[derive(Default)]
pub(super) struct Stated {
    /// On lines of their own, or as keys of an object. These are obeyed where they can be.
    settings: Vec<(u64, Setting)>,
    /// In comments and titles. These are never obeyed.
    mentions: Vec<(u64, Setting)>,
}

impl Stated {
    pub(super) fn add(&mut self, line: u64, settings: &[Setting]) {
        for setting in settings {
            // Unknown settings may be countless, and must leave room for the others.
            let room = if setting.meaning == Meaning::Unknown { MOST_KEPT / 2 } else { MOST_KEPT };
            if self.settings.len() < room {
                self.settings.push((line, setting.clone()));
            }
        }
    }

    pub(super) fn mention(&mut self, line: u64, settings: Vec<Setting>) {
        if self.mentions.len() < MOST_KEPT {
            self.mentions.extend(settings.into_iter().map(|setting| (line, setting)));
        }
    }

    fn first<T>(&self, pick: impl Fn(&Meaning) -> Option<T>) -> Option<T> {
        self.settings.iter().find_map(|(_, setting)| pick(&setting.meaning))
    }

    pub(super) fn size(&self) -> Option<Size> {
        let rows = self.first(|it| if let Meaning::Rows(rows) = it { Some(*rows) } else { None });
        let cols = self.first(|it| if let Meaning::Cols(cols) = it { Some(*cols) } else { None });
        let size = self.first(|it| if let Meaning::Size(size) = it { Some(*size) } else { None });
        rows.zip(cols).map(|(rows, cols)| Size { rows, cols }).or(size)
    }

    pub(super) fn edges(&self) -> Edges {
        self.first(|it| if let Meaning::Edges(edges) = it { Some(*edges) } else { None })
            .unwrap_or_default()
    }

    pub(super) fn universe(&self, reader: &Reader) -> Option<Universe> {
        self.first(
            |it| if let Meaning::Rule(rule) = it { reader.universe_in(rule).ok() } else { None },
        )
    }

    /// A note for each setting that the world does not follow, unless a flag overrode it.
    /// Where the file has a rule of its own, its comments may speak of others.
    pub(super) fn notes(&self, world: &World, reader: &Reader, has_rule: bool) -> Vec<String> {
        let is_relevant = |(_, setting): &&(u64, Setting)| match setting.meaning {
            Meaning::Rule(_) => !has_rule,
            // On the plane they describe the pattern.
            _ => world.surface.size().is_some(),
        };
        let all = self.settings.iter().chain(self.mentions.iter().filter(is_relevant));
        all.filter_map(|(line, Setting { quoted, meaning })| {
            let advice = advice(meaning, world, reader)?;
            Some(format!("line {line}: {quoted} is not obeyed; {advice}"))
        })
        .collect()
    }
}

/// What to do about a setting, or `None` if all is well.
fn advice(meaning: &Meaning, world: &World, reader: &Reader) -> Option<String> {
    let is_size = |fits: &dyn Fn(Size) -> bool| {
        reader.asked_size().is_some() || world.surface.size().is_some_and(fits)
    };
    let is_followed = match *meaning {
        Meaning::Rule(ref text) => {
            let name = text.split(':').next().unwrap_or(text);
            let has_rule = name.parse::<Rule>().is_ok_and(|rule| rule == world.rule);
            match reader.universe_in(text) {
                Err(cause) if text.contains(':') => return Some(cause.to_string()),
                _ => reader.universe.is_some() || has_rule,
            }
        }
        Meaning::Edges(edges) => reader.edges.is_some() || world.surface.has(edges),
        Meaning::Rows(rows) => is_size(&|size| size.rows == rows),
        Meaning::Cols(cols) => is_size(&|size| size.cols == cols),
        Meaning::Size(stated) => is_size(&|size| size == stated || size == stated.transposed()),
        Meaning::Rounds(_) | Meaning::SecondBoard | Meaning::Unknown => false,
    };
    (!is_followed).then(|| match meaning {
        Meaning::Rule(_) => format!("the rule is {}, and --rule gives another", world.rule),
        Meaning::Edges(Edges::Mirror) => "--edges mirror gives a board such edges".into(),
        Meaning::Edges(_) => "--wrap joins the edges of a board".into(),
        Meaning::Rows(_) | Meaning::Cols(_) | Meaning::Size(_) => "--size gives the size".into(),
        Meaning::Rounds(rounds) => format!("-g {rounds} plays that many rounds"),
        Meaning::SecondBoard => "it seems to be a second board, and only the first is read".into(),
        Meaning::Unknown => "the settings are rule, wrap, rows, cols and size".into(),
    })
}
