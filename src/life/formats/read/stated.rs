//! What a file says beside its cells, in settings, comments and titles.

use anyhow::Result;

use super::mention;
use super::reader::{Axes, Reader};
use super::setting::{Meaning, Setting};
use crate::Size;
use crate::life::rules::Universe;
use crate::life::rules::geometry::{Edges, SIDES};
use crate::support::error::reword;
use crate::support::text::Line;

/// The most statements of one kind that are kept. A long text has countless numbers.
const MOST_OF_A_KIND: usize = 100;
/// A line with more bytes is not searched for what it mentions.
const LONGEST_SEARCHED: usize = 1000;

#[derive(Clone)]
pub(super) struct Statement {
    pub(super) line: u64,
    pub(super) setting: Setting,
    /// It stands in a comment or a title, so it may not be meant for this game.
    pub(super) is_mention: bool,
}

#[derive(Clone, Default)]
pub(super) struct Stated {
    pub(super) statements: Vec<Statement>,
}

#[derive(Clone, Copy)]
pub(super) struct StatedSize {
    pub(super) line: u64,
    pub(super) size: Size,
    /// The file says which side is the width.
    pub(super) has_named_sides: bool,
}

impl Stated {
    pub(super) fn add(&mut self, line: u64, settings: impl IntoIterator<Item = Setting>) {
        settings
            .into_iter()
            .for_each(|setting| self.push(Statement { line, setting, is_mention: false }));
    }

    /// Keeps what a comment or a title says in passing.
    pub(super) fn mention(&mut self, line: &Line, is_title: bool) {
        if line.text.len() <= LONGEST_SEARCHED {
            for setting in mention::settings_in(line.text.trim(), is_title) {
                self.push(Statement { line: line.number, setting, is_mention: true });
            }
        }
    }

    fn push(&mut self, new: Statement) {
        let kind = |it: &Statement| (std::mem::discriminant(&it.setting.meaning), it.is_mention);
        if self.statements.iter().filter(|old| kind(old) == kind(&new)).count() < MOST_OF_A_KIND {
            self.statements.push(new);
        }
    }

    /// A transcript has begun another game below this line.
    pub(super) fn forget_above(&mut self, line: u64) {
        self.statements.retain(|statement| statement.line > line);
    }

    /// A transcript has changed its edges, so its rule loses its bounds too.
    pub(super) fn replace_edges(&mut self, line: u64, edges: Edges) {
        self.statements.retain(|it| !matches!(it.setting.meaning, Meaning::Edges(_)));
        for statement in &mut self.statements {
            if let Meaning::Rule(rule) = &mut statement.setting.meaning {
                rule.truncate(rule.find(':').unwrap_or(rule.len()));
            }
        }
        self.add(line, [Setting::of(edges.name(), Meaning::Edges(Some(edges)))]);
    }

    /// The first setting that `pick` takes, and its line.
    fn setting<T>(&self, pick: impl Fn(&Meaning) -> Option<T>) -> Option<(u64, T)> {
        let mut settings = self.statements.iter().filter(|it| !it.is_mention);
        settings.find_map(|it| Some((it.line, pick(&it.setting.meaning)?)))
    }

    fn meanings(&self) -> impl Iterator<Item = &Meaning> {
        self.statements.iter().map(|it| &it.setting.meaning)
    }

    pub(super) fn size(&self) -> Option<StatedSize> {
        let rows = self.setting(|it| if let Meaning::Rows(rows) = it { Some(*rows) } else { None });
        let cols = self.setting(|it| if let Meaning::Cols(cols) = it { Some(*cols) } else { None });
        if let Some(((line, rows), (_, cols))) = rows.zip(cols) {
            let size = Size { rows, cols }.check(SIDES).ok()?;
            return Some(StatedSize { line, size, has_named_sides: true });
        }
        let (line, size) = self.setting(|it| match *it {
            Meaning::Size([rows, cols]) => Size::within(rows, cols, SIDES).ok(),
            _ => None,
        })?;
        let size = if self.side_order() == Some(true) { size.transposed() } else { size };
        Some(StatedSize { line, size, has_named_sides: false })
    }

    /// Refuses a size past the limit, before any memory is taken for the board.
    pub(super) fn check_limit(&self) -> Result<()> {
        let past = |it: &Meaning| match *it {
            Meaning::Size([rows, cols]) => Size::within(rows, cols, SIDES).err(),
            Meaning::Rows(side) | Meaning::Cols(side) => Size::square(side).check(SIDES).err(),
            _ => None,
        };
        self.setting(past)
            .map_or(Ok(()), |(line, cause)| Err(reword!(cause, "line {line}: {cause}")))
    }

    /// The order of a list cannot be meant for another game, so a mention of it counts too.
    pub(super) fn axes(&self) -> Option<Axes> {
        let pick = |it: &Meaning| if let Meaning::Axes(axes) = it { *axes } else { None };
        self.setting(pick).map(|(_, axes)| axes).or_else(|| self.meanings().find_map(pick))
    }

    /// Whether the width comes first, if the file names both sides.
    pub(super) fn side_order(&self) -> Option<bool> {
        let pick =
            |it: &Meaning| if let Meaning::Side { is_width } = it { Some(*is_width) } else { None };
        let mut sides = self.meanings().filter_map(pick);
        let first = sides.next().filter(|&first| sides.any(|side| side != first));
        if self.is_bitmap() { Some(true) } else { first }
    }

    /// Whether anything gives a size or edges to rows of this size. A number in a title does if it
    /// is their longer side, as in `My 8x8 board`.
    pub(super) fn speaks_of_board(&self, size: Size, reader: &Reader) -> bool {
        let has_bounds = self.universe(reader).is_some_and(|it| it.size().is_some());
        has_bounds
            || self.meanings().any(|meaning| match *meaning {
                Meaning::Edges(_) | Meaning::Size(_) | Meaning::Rows(_) | Meaning::Cols(_) => true,
                Meaning::Number(side) | Meaning::Coordinate(side) => {
                    side == u64::from(size.rows.max(size.cols))
                }
                _ => false,
            })
    }

    /// The setting that gives the rule.
    pub(super) fn rule(&self) -> Option<&Statement> {
        self.statements
            .iter()
            .find(|it| !it.is_mention && matches!(it.setting.meaning, Meaning::Rule(_)))
    }

    pub(super) fn is_bitmap(&self) -> bool {
        self.setting(|it| (*it == Meaning::Bitmap).then_some(())).is_some()
    }

    pub(super) fn edges(&self) -> Option<Edges> {
        let edges = self.setting(|it| if let Meaning::Edges(edges) = it { *edges } else { None });
        edges.map(|(_, edges)| edges)
    }

    pub(super) fn universe(&self, reader: &Reader) -> Option<Universe> {
        let pick = |it: &Meaning| {
            if let Meaning::Rule(rule) = it { reader.universe_in(rule).ok() } else { None }
        };
        self.setting(pick).map(|(_, universe)| universe)
    }
}
