//! The lines that say which game is played, where that is not Conway's between dead edges.

use crate::life::rules::geometry::Surface;
use crate::life::rules::{Rule, Universe};

/// RLE and macrocell have no bounds with mirrored edges, so this comment adds them to dead ones.
pub(crate) const MIRROR_COMMENT: &str = "#C edges: mirror";

/// The line above the first frame of a text. It is read back as two ordinary settings.
pub(crate) fn game_line(rule: Rule, surface: Surface) -> Option<String> {
    match surface {
        Surface::Board(_) | Surface::Plane if rule == Rule::CONWAY => None,
        Surface::Board(_) | Surface::Plane => Some(format!("Rule {rule}")),
        Surface::Torus(_) => Some(format!("Rule {rule}, edges wrap")),
        Surface::Mirror(_) => Some(format!("Rule {rule}, edges mirror")),
        Surface::Joined(..) => {
            Some(format!("Rule {}", Universe { bounds: Some(surface), ..rule.into() }))
        }
    }
}

pub(crate) fn is_game_line(text: &str) -> bool {
    let Some(game) = text.strip_prefix("Rule ") else { return false };
    let rule = [", edges wrap", ", edges mirror"].iter().find_map(|edges| game.strip_suffix(edges));
    rule.unwrap_or(game).parse::<Universe>().is_ok()
}
