//! Holds a world against all that its file has stated. Whatever bears on the game has been obeyed,
//! or overridden by a flag, or else the file is refused.

use anyhow::Result;

use super::reader::Reader;
use super::setting::{Meaning, Setting};
use super::stated::{Stated, Statement};
use crate::Size;
use crate::life::game::world::World;
use crate::life::rules::geometry::{Edges, SIDES};
use crate::support::error::bail;

pub(super) struct Obedience<'a> {
    pub(super) stated: &'a Stated,
    pub(super) world: &'a World,
    pub(super) reader: &'a Reader,
    /// The format has a place for its rule, so its comments may speak of other games.
    pub(super) has_place_for_rule: bool,
    pub(super) has_own_rule: bool,
    pub(super) is_list: bool,
    /// The symbols that were read as empty cells.
    pub(super) empty: &'a [char],
    /// If nothing gave a size: the last row or column that has a creature.
    pub(super) reach: Option<u64>,
}

impl Obedience<'_> {
    /// Returns a note for each setting that is skipped.
    pub(super) fn check(&self) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for statement in &self.stated.statements {
            let Statement { line, setting: Setting { quoted, meaning }, is_mention } = statement;
            let note = match (meaning, self.conflict(meaning, *is_mention)) {
                (_, Some(conflict)) if !(*is_mention && self.has_place_for_rule) => {
                    bail!(Invalid, "line {line}: {quoted} {conflict}")
                }
                (Meaning::Rule(_), Some(_)) if !self.has_own_rule => {
                    format!("the rule is {}, and --rule gives another", self.world.rule)
                }
                _ if *is_mention => continue,
                (Meaning::Rounds(rounds), _) => format!("-g {rounds} plays that many rounds"),
                (Meaning::Number(_) | Meaning::Unknown, _) => {
                    "the settings are rule, edges, rows, cols and size".into()
                }
                _ => continue,
            };
            notes.push(format!("line {line}: {quoted} is skipped; {note}"));
        }
        Ok(notes)
    }

    /// How a statement goes against the world, and what to do about it.
    fn conflict(&self, meaning: &Meaning, is_mention: bool) -> Option<String> {
        let Obedience { world, reader, .. } = self;
        let sides = world.surface.size().map(|size| [size.rows, size.cols].map(u64::from));
        match *meaning {
            Meaning::Rule(ref text) => self.rule_conflict(text, is_mention),
            Meaning::HalfOfRule { is_usual: false } if reader.universe.is_none() => {
                Some("is only half of a rule; give all of it, as in --rule B36/S23".into())
            }
            Meaning::Edges(edges) => self.edges_conflict(edges, is_mention),
            Meaning::Rows(_) | Meaning::Cols(_) | Meaning::Size(_) | Meaning::Number(_) => {
                self.size_conflict(meaning, is_mention)
            }
            Meaning::Axes(axes) if self.is_list && reader.axes.is_none() => {
                let is_followed = axes.is_some() && axes == self.stated.axes();
                (!is_followed).then(|| "leaves the order of the pairs open; give --axes xy or --axes rc".into())
            }
            Meaning::FromOne if self.is_list && reader.origin.is_none() => {
                Some("may mean that the pairs count from 1; give --origin 1 or --origin 0".into())
            }
            Meaning::Alive(symbol) if self.empty.contains(&symbol) && reader.alive.is_empty() => {
                Some("calls a symbol alive that would be an empty cell; give --alive with the creature".into())
            }
            Meaning::Coordinate(at) if at == 0 || sides.is_some_and(|it| it.contains(&at)) => None,
            Meaning::Offset | Meaning::Coordinate(_) if !is_mention => {
                Some("moves the cells; remove it, and write them where they are to be".into())
            }
            Meaning::SecondBoard => Some("seems to be a second board; keep one of them".into()),
            _ => None,
        }
    }

    fn rule_conflict(&self, text: &str, is_mention: bool) -> Option<String> {
        let played = self.world.rule;
        match self.reader.universe_in(text) {
            Err(cause) if !is_mention => {
                Some(format!("cannot be obeyed: {cause}; --rule replaces it"))
            }
            Ok(said) if said.rule != played => Some(format!(
                "may or may not be the rule; give --rule {} if it is, and --rule {played} if not",
                said.rule
            )),
            _ => None,
        }
    }

    fn edges_conflict(&self, edges: Option<Edges>, is_mention: bool) -> Option<String> {
        let Obedience { world, reader, .. } = self;
        if reader.edges.is_some() || reader.universe.is_some_and(|asked| asked.bounds.is_some()) {
            return None;
        }
        match (edges, world.surface.size()) {
            (Some(edges), Some(_)) if !world.surface.has(edges) => Some(format!(
                "may or may not be meant for this board; give --edges {edges} if it is, and other --edges if not"
            )),
            _ if is_mention => None,
            (Some(Edges::Wrap | Edges::Mirror), None) => {
                Some("needs bounds, and this pattern has none; give --size too".into())
            }
            (None, _) => {
                Some("names no edges that are offered; give --edges dead, wrap or mirror".into())
            }
            _ => None,
        }
    }

    fn size_conflict(&self, meaning: &Meaning, is_mention: bool) -> Option<String> {
        let size = self.world.surface.size();
        let has = |sides: [u64; 2]| {
            size.is_some_and(|size| [size.rows, size.cols].map(u64::from) == sides)
        };
        // A number in passing matters only if it could give the size that is missing.
        let could_be_side = |side: u64| {
            self.reach.is_some_and(|reach| (reach..=(*SIDES.end()).into()).contains(&side))
        };
        let is_followed = match *meaning {
            _ if self.reader.asked_size().is_some() || is_mention && size.is_none() => true,
            Meaning::Rows(rows) => size.is_some_and(|size| size.rows == rows),
            Meaning::Cols(cols) => size.is_some_and(|size| size.cols == cols),
            Meaning::Size([first, second]) if is_mention && !could_be_side(first.max(second)) => {
                true
            }
            Meaning::Size([first, second]) => has([first, second]) || has([second, first]),
            Meaning::Number(side) => has([side, side]) || !could_be_side(side),
            _ => true,
        };
        let conflict = |size: Size| match meaning {
            Meaning::Number(_) => {
                format!("may give the size; give that with --size, or else --size {size}")
            }
            _ => format!("does not fit, since the board is {size}; correct it, or give --size"),
        };
        let on_plane = || "is not for a pattern on the plane; remove it, or give --size".into();
        (!is_followed).then(|| size.map_or_else(on_plane, conflict))
    }
}
