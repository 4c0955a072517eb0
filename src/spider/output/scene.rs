//! What a picture shows of a game or a chase, and the symbols of each style of picture.

use super::map::Map;
use crate::spider::play::field::Field;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;
use crate::spider::study::heat::Heat;
use crate::support::drawing::Colour;

const SPIDER_COLOURS: [Colour; 5] =
    [Colour::Cyan, Colour::Yellow, Colour::Green, Colour::Magenta, Colour::Blue];
const ANT_COLOUR: Colour = Colour::Red;
/// An arrow for each heading, clockwise from north.
pub(super) const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
/// An ant that nobody is after shows only this much of its track.
const SHORT_TRACK: u32 = 1;
/// The letters from a to z.
const LETTERS: usize = 26;
/// The ten digits and the letters are the digits of this base.
const LABEL_RADIX: u32 = 36;

/// How one style of picture draws a scene.
#[derive(Clone, Copy)]
pub(super) struct Symbols {
    /// What is drawn. On one square, an earlier feature covers a later one.
    pub(super) features: &'static [Feature],
    pub(super) blank: &'static str,
    pub(super) rivals: RivalSymbols,
    /// An ant for each heading, clockwise from north.
    pub(super) ants: [char; 8],
    pub(super) moves: MoveSymbols,
}

/// The symbols of a scenario, with the plans in `*`.
pub(super) const PLAIN: Symbols = Symbols {
    features: &[Feature::Spiders, Feature::Ants, Feature::Choices, Feature::Moves],
    blank: ".",
    rivals: RivalSymbols::Alike,
    ants: ['^', 'A', '>', 'A', 'v', 'A', '<', 'A'],
    moves: MoveSymbols::Stars,
};

/// A frame of `--watch`.
pub(super) const ANIMATED: Symbols = Symbols {
    features: &[
        Feature::Highlight,
        Feature::Spiders,
        Feature::Ants,
        Feature::Choices,
        Feature::Moves,
    ],
    blank: "·",
    rivals: RivalSymbols::Digits,
    ants: ARROWS,
    moves: MoveSymbols::Stars,
};

/// A whole chase in one picture.
pub(super) const PATH: Symbols = Symbols {
    features: &[Feature::Catches, Feature::Spiders, Feature::Moves, Feature::Ants, Feature::Tracks],
    blank: ".",
    rivals: RivalSymbols::Tags,
    ants: ['A'; 8],
    moves: MoveSymbols::Numbers,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Feature {
    Highlight,
    /// `X` where a plan ends on an ant.
    Catches,
    Spiders,
    /// Where the planned moves land.
    Moves,
    Ants,
    /// Arrows where the ants will walk.
    Tracks,
    /// For a person: the number of each move where it lands, and `+` where each ant will be next.
    Choices,
}

/// How several spiders are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RivalSymbols {
    Alike,
    /// Each of the first nine is its number.
    Digits,
    /// A letter goes with the spider, its moves and its catch: `Sb`, `b1` and `Xb`.
    Tags,
}

/// How the moves of a plan are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveSymbols {
    Stars,
    Numbers,
    /// One character each: 1 to 9, then a to z, then `+`.
    Letters,
}

impl MoveSymbols {
    pub(super) fn label(self, number: usize) -> String {
        match self {
            MoveSymbols::Stars => "*".into(),
            MoveSymbols::Numbers => number.to_string(),
            MoveSymbols::Letters => {
                char::from_digit(number as u32, LABEL_RADIX).unwrap_or('+').to_string()
            }
        }
    }
}

/// The spiders with their plans, and the ants.
pub(crate) struct Scene {
    /// It has the board, the rules and the ants. Its spider is not drawn.
    pub(super) chase: Chase,
    pub(super) ant_numbers: Vec<u64>,
    pub(super) trails: Vec<Trail>,
    /// The game has several spiders, even if all but one have fallen.
    pub(super) has_rivals: bool,
    /// What the searches have explored. [`Shades`](super::shades::Shades) draws it.
    pub(super) heat: Heat,
    /// The square where something has just happened, and its symbol.
    pub(super) highlight: Option<(Square, char)>,
    /// The spider whose move a person is about to choose.
    pub(super) chooser: Option<usize>,
}

/// Where a spider is, and where it will go.
pub(super) struct Trail {
    pub(super) spider: usize,
    pub(super) start: Square,
    pub(super) landings: Vec<Square>,
    /// It leaves ants alone that it may be able to catch.
    pub(super) has_given_up: bool,
}

impl Scene {
    /// A game as it stands.
    pub(super) fn of_field(field: &Field) -> Scene {
        let trails = field.standing().map(|spider| Trail {
            spider: spider.number,
            start: spider.square,
            landings: spider.planned_squares().collect(),
            has_given_up: !spider.given_up.is_empty(),
        });
        Scene {
            chase: field.chase_from(field.spiders[0].square),
            ant_numbers: field.ants.iter().map(|numbered| numbered.number).collect(),
            trails: trails.collect(),
            has_rivals: field.spiders.len() > 1,
            heat: Heat::default(),
            highlight: None,
            chooser: None,
        }
    }

    /// One way through a chase, which need not end in a catch.
    pub(crate) fn of_path(chase: &Chase, landings: Vec<Square>, heat: Heat) -> Scene {
        Scene {
            chase: chase.clone(),
            ant_numbers: (1..=chase.courses.len() as u64).collect(),
            trails: vec![Trail { spider: 1, start: chase.spider, landings, has_given_up: false }],
            has_rivals: false,
            heat,
            highlight: None,
            chooser: None,
        }
    }

    pub(super) fn map(&self, symbols: &Symbols) -> Map {
        let mut map = Map::new(symbols.blank);
        for feature in symbols.features {
            match feature {
                Feature::Highlight => self.put_highlight(&mut map),
                Feature::Catches => self.put_catches(symbols, &mut map),
                Feature::Spiders => self.put_spiders(symbols, &mut map),
                Feature::Moves => self.put_moves(symbols, &mut map),
                Feature::Ants => self.put_ants(symbols, &mut map),
                Feature::Tracks => self.put_tracks(&mut map),
                Feature::Choices => self.put_choices(&mut map),
            }
        }
        map
    }

    fn put_highlight(&self, map: &mut Map) {
        if let Some((square, symbol)) = self.highlight {
            map.put(square, symbol, Colour::Yellow);
        }
    }

    fn put_catches(&self, symbols: &Symbols, map: &mut Map) {
        for trail in self.trails.iter().filter(|trail| self.prey(trail).is_some()) {
            let end = trail.landings[trail.landings.len() - 1];
            map.put(end, format!("X{}", self.tag(trail, symbols)), trail.colour());
        }
    }

    fn put_spiders(&self, symbols: &Symbols, map: &mut Map) {
        let has_digits = self.has_rivals && symbols.rivals == RivalSymbols::Digits;
        for trail in &self.trails {
            let symbol = match self.chooser {
                // While a person chooses, the digits stand for moves.
                Some(chooser) if chooser != trail.spider => "s".into(),
                None if has_digits && trail.spider <= 9 => trail.spider.to_string(),
                _ => format!("S{}", self.tag(trail, symbols)),
            };
            map.put(trail.start, symbol, trail.colour());
        }
    }

    fn put_moves(&self, symbols: &Symbols, map: &mut Map) {
        for trail in &self.trails {
            let tag = self.tag(trail, symbols);
            for (number, &square) in (1..).zip(self.drawn_moves(trail, symbols)) {
                map.put(square, format!("{tag}{}", symbols.moves.label(number)), trail.colour());
            }
        }
    }

    fn put_ants(&self, symbols: &Symbols, map: &mut Map) {
        for course in &self.chase.courses {
            map.put(course.start, symbols.ants[course.heading as usize], ANT_COLOUR);
        }
    }

    fn put_tracks(&self, map: &mut Map) {
        for (course, turns) in self.chase.courses.iter().zip(self.track_turns()) {
            for square in (1..=turns).map_while(|turn| course.at(turn)) {
                map.put(square, ARROWS[course.heading as usize], ANT_COLOUR);
            }
        }
    }

    fn put_choices(&self, map: &mut Map) {
        let Some(trail) = self.trails.iter().find(|trail| Some(trail.spider) == self.chooser)
        else {
            return;
        };
        for (number, step) in (1..).zip(self.chase.rules.moves.as_slice()) {
            let symbol = char::from_digit(number, 10).unwrap_or('o');
            map.put(step.landing(trail.start), symbol, trail.colour());
        }
        for course in &self.chase.courses {
            map.put(course.start.plus(course.velocity), '+', ANT_COLOUR);
        }
    }

    /// The index of the ant that a trail ends on.
    pub(super) fn prey(&self, trail: &Trail) -> Option<usize> {
        self.chase.prey(*trail.landings.last()?, trail.landings.len() as u32)
    }

    /// The landings that are drawn as moves: all but a catch that has its own symbol.
    pub(super) fn drawn_moves<'a>(&self, trail: &'a Trail, symbols: &Symbols) -> &'a [Square] {
        let shows_catch =
            symbols.features.contains(&Feature::Catches) && self.prey(trail).is_some();
        &trail.landings[..trail.landings.len() - usize::from(shows_catch)]
    }

    /// What tells a rival's symbols from the others': `a` for spider 1, and `aa` after `z`.
    pub(super) fn tag(&self, trail: &Trail, symbols: &Symbols) -> String {
        let is_tagged = self.has_rivals && symbols.rivals == RivalSymbols::Tags;
        let mut rest = if is_tagged { trail.spider } else { 0 };
        let mut tag = String::new();
        while rest > 0 {
            tag.insert(0, char::from(b'a' + ((rest - 1) % LETTERS) as u8));
            rest = (rest - 1) / LETTERS;
        }
        tag
    }

    /// For how many turns each ant's track is drawn: up to its catch, if a trail ends on it.
    fn track_turns(&self) -> Vec<u32> {
        let mut turns = vec![SHORT_TRACK; self.chase.courses.len()];
        let lag = self.chase.rules.order.ant_lag();
        for trail in &self.trails {
            // A trail that misses the only ant is drawn with all that the ant does meanwhile.
            let only = (turns.len() == 1).then_some(0);
            if let Some(ant) = self.prey(trail).or(only) {
                turns[ant] = turns[ant].max((trail.landings.len() as u32).saturating_sub(lag));
            }
        }
        turns
    }
}

impl Trail {
    fn colour(&self) -> Colour {
        SPIDER_COLOURS[(self.spider - 1) % SPIDER_COLOURS.len()]
    }
}
