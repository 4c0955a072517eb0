//! How much a search has explored each square.

use std::collections::BTreeMap;

use super::map::Map;
use crate::screen::Colour;
use crate::spider::Square;

const SHADES: [char; 4] = ['░', '▒', '▓', '█'];

/// How many states were expanded on each square. A square has a state for every turn.
#[derive(Clone, Default)]
pub(in crate::spider) struct Heat(BTreeMap<Square, u64>);

impl Heat {
    pub(in crate::spider) fn add(&mut self, square: Square) {
        *self.0.entry(square).or_default() += 1;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn shade(&self, map: &mut Map, scale: Shades) {
        for (&square, &count) in &self.0 {
            let level = (count.ilog(scale.base) as usize).min(SHADES.len() - 1);
            map.put(square, SHADES[level], Colour::Grey);
        }
    }
}

/// Each shade stands for `base` times as many expansions as the one before.
#[derive(Clone, Copy)]
pub(super) struct Shades {
    base: u64,
}

impl Shades {
    /// One scale for all, so that their pictures can be compared.
    pub(super) fn spanning<'a>(heats: impl IntoIterator<Item = &'a Heat>) -> Shades {
        let most = heats.into_iter().flat_map(|heat| heat.0.values().copied()).max().unwrap_or(0);
        Shades { base: most.isqrt().isqrt().max(2) }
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
