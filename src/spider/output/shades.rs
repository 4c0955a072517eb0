//! Shades the squares of a map by how much a search has explored them.

use super::map::Map;
use crate::spider::study::heat::Heat;
use crate::support::drawing::Colour;

const SHADES: [char; 4] = ['░', '▒', '▓', '█'];

/// Each shade stands for `base` times as many expansions as the one before.
#[derive(Clone, Copy)]
pub(super) struct Shades {
    base: u64,
}

impl Shades {
    /// One scale for all, so that their pictures can be compared.
    pub(super) fn spanning<'a>(heats: impl IntoIterator<Item = &'a Heat>) -> Shades {
        let most = heats
            .into_iter()
            .flat_map(|heat| heat.counts().map(|(_, count)| count))
            .max()
            .unwrap_or(0);
        // There are four shades, so the fourth root spreads them over all the counts.
        Shades { base: most.isqrt().isqrt().max(2) }
    }

    /// Shades the squares that the map has left blank.
    pub(super) fn put(self, heat: &Heat, map: &mut Map) {
        for (square, count) in heat.counts() {
            let level = (count.ilog(self.base) as usize).min(SHADES.len() - 1);
            map.put(square, SHADES[level], Colour::Grey);
        }
    }

    pub(super) fn legend(self) -> String {
        let levels = (0..).zip(SHADES).map(|(level, shade)| {
            let least = self.base.pow(level);
            match least * self.base - 1 {
                _ if level as usize == SHADES.len() - 1 => format!("{shade} {least} or more"),
                1 => format!("{shade} 1"),
                most => format!("{shade} {least}-{most}"),
            }
        });
        format!("States expanded on a square: {}", levels.collect::<Vec<String>>().join(", "))
    }
}
