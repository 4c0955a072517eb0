//! A chase as one picture that can be followed without the log.

use super::axis::{Axis, span};
use super::heat::Shades;
use super::map::{ANT_COLOUR, FOLD, Layout, Map, USUAL_SQUARE_WIDTH, arrow, colour_of};
use crate::Size;
use crate::spider::rules::chase::Chase;
use crate::spider::study::heat::Heat;
use crate::spider::{Field, Square};

/// An ant that nobody is after shows only this much of its track.
const SHORT_TRACK: u32 = 1;
/// To stay short, the legend lists the ants only if there are at most this many.
const MOST_ANTS_NAMED: usize = 6;
/// To stay short, the legend names this many hidden marks and only counts the rest.
const MOST_HIDDEN_NAMED: usize = 12;
/// The letters from a to z.
const LETTERS: usize = 26;
/// The ten digits and the letters are the digits of this base.
const LABEL_RADIX: u32 = 36;

pub(crate) struct Sketch {
    /// It has the board and the ants. Its spider is not drawn.
    chase: Chase,
    ant_numbers: Vec<u64>,
    routes: Vec<Route>,
    heat: Heat,
}

/// Where a spider goes.
struct Route {
    spider: usize,
    start: Square,
    landings: Vec<Square>,
    /// It leaves ants alone that it may be able to catch.
    has_given_up: bool,
}

/// How the moves of a route are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    Numbers,
    /// One character each: 1 to 9, then a to z, then `+`.
    Letters,
}

impl Numbering {
    fn label(self, number: usize) -> String {
        match self {
            Numbering::Numbers => number.to_string(),
            Numbering::Letters => {
                char::from_digit(number as u32, LABEL_RADIX).unwrap_or('+').to_string()
            }
        }
    }

    /// What the legend says of the labels of this many moves.
    pub(super) fn explain(self, tag: &str, moves: usize) -> String {
        match (self, moves) {
            (_, 1) => format!("{tag}1 its first move"),
            (Numbering::Letters, 10..=35) => format!("1-{} its moves (a is 10)", self.label(moves)),
            (Numbering::Letters, 36..) => "1-z its moves (a is 10, + is 36 or later)".into(),
            _ => format!("{tag}1-{tag}{moves} its moves"),
        }
    }
}

/// How some sketches of one board are drawn. It is the same for all, so that they can be compared.
pub(super) struct Style {
    pub(super) layout: Layout,
    pub(super) numbering: Numbering,
    pub(super) shades: Shades,
}

impl Style {
    /// The roomiest style in which all that is marked fits `room`, in lines and characters.
    /// Rows with marks may overflow up to `most_rows`, since a log can be scrolled.
    pub(super) fn fitting(sketches: &[&Sketch], room: Size, most_rows: u32) -> Style {
        let size = sketches[0].chase.size;
        let shades = Shades::spanning(sketches.iter().map(|sketch| &sketch.heat));
        let maps: Vec<Map> =
            sketches.iter().map(|sketch| sketch.map(Numbering::Numbers, shades)).collect();
        // The maps take turns, so that each keeps its most telling marks if not all fit.
        let longest = maps.iter().map(|map| map.marks.len()).max().unwrap_or(0);
        let marks =
            (0..longest).flat_map(|nth| maps.iter().filter_map(move |map| map.marks.get(nth)));
        let marks = marks.filter(|mark| mark.square.is_on(size));
        let rows: Vec<i32> = marks.clone().map(|mark| mark.square.row).collect();
        let cols: Vec<i32> = marks.clone().map(|mark| mark.square.col).collect();
        // This leaves a blank before the longest mark.
        let roomy_width = 1 + marks.map(|mark| mark.text.chars().count() as u32).max().unwrap_or(1);
        let fits = |square_width: u32| span(&cols) * square_width <= room.cols;
        let has_rivals = sketches.iter().any(|sketch| sketch.routes.len() > 1);
        let (numbering, square_width) = if fits(roomy_width) || has_rivals {
            (Numbering::Numbers, roomy_width)
        } else if fits(USUAL_SQUARE_WIDTH as u32) {
            (Numbering::Letters, USUAL_SQUARE_WIDTH as u32)
        } else {
            (Numbering::Letters, 1)
        };
        let layout = Layout {
            rows: Axis::showing(size.rows, room.rows.max(span(&rows)).min(most_rows), &rows),
            cols: Axis::showing(size.cols, (room.cols / square_width).max(1), &cols),
            square_width: square_width as usize,
        };
        Style { layout, numbering, shades }
    }

    /// What the legend must say of the shades and the folds.
    pub(super) fn legend(&self, sketches: &[&Sketch]) -> Vec<String> {
        let mut lines = Vec::new();
        if sketches.iter().any(|sketch| !sketch.heat.is_empty()) {
            lines.push(self.shades.legend());
        }
        if self.layout.rows.has_fold() || self.layout.cols.has_fold() {
            lines.push(format!("{FOLD} stands for rows or columns that are left out"));
        }
        lines
    }
}

impl Sketch {
    /// The plans of all spiders in a game.
    pub(super) fn of_field(field: &Field, heat: Heat) -> Sketch {
        let routes = field.standing().map(|spider| Route {
            spider: spider.number,
            start: spider.square,
            landings: spider.planned_squares().collect(),
            has_given_up: !spider.given_up.is_empty(),
        });
        Sketch {
            chase: field.chase_from(field.spiders[0].square),
            ant_numbers: field.ants.iter().map(|visitor| visitor.number).collect(),
            routes: routes.collect(),
            heat,
        }
    }

    /// One way through a chase, which need not end in a catch.
    pub(crate) fn of_route(chase: &Chase, landings: Vec<Square>, heat: Heat) -> Sketch {
        Sketch {
            chase: chase.clone(),
            ant_numbers: (1..=chase.courses.len() as u64).collect(),
            routes: vec![Route { spider: 1, start: chase.spider, landings, has_given_up: false }],
            heat,
        }
    }

    pub(super) fn size(&self) -> Size {
        self.chase.size
    }

    /// The index of the ant that a route ends on.
    fn prey(&self, route: &Route) -> Option<usize> {
        self.chase.prey(*route.landings.last()?, route.landings.len() as u32)
    }

    /// The landings before the catch, or all if there is none.
    fn numbered_landings<'a>(&self, route: &'a Route) -> &'a [Square] {
        match self.prey(route) {
            Some(_) => &route.landings[..route.landings.len() - 1],
            None => &route.landings,
        }
    }

    /// The most moves that any route has numbered.
    pub(super) fn most_numbered_moves(&self) -> usize {
        self.routes.iter().map(|route| self.numbered_landings(route).len()).max().unwrap_or(0)
    }

    /// What tells a rival's marks from the others': `a` for spider 1, and `aa` after `z`.
    fn tag(&self, route: &Route) -> String {
        let mut rest = if self.routes.len() > 1 { route.spider } else { 0 };
        let mut tag = String::new();
        while rest > 0 {
            tag.insert(0, char::from(b'a' + ((rest - 1) % LETTERS) as u8));
            rest = (rest - 1) / LETTERS;
        }
        tag
    }

    /// The routes alone: every catch, then every start, then every move between.
    fn route_map(&self, numbering: Numbering) -> Map {
        let mut map = Map::new(".");
        for route in self.routes.iter().filter(|route| self.prey(route).is_some()) {
            let end = route.landings[route.landings.len() - 1];
            map.put(end, format!("X{}", self.tag(route)), colour_of(route.spider));
        }
        for route in &self.routes {
            map.put(route.start, format!("S{}", self.tag(route)), colour_of(route.spider));
        }
        for route in &self.routes {
            for (number, &square) in (1..).zip(self.numbered_landings(route)) {
                map.put(
                    square,
                    self.tag(route) + &numbering.label(number),
                    colour_of(route.spider),
                );
            }
        }
        map
    }

    /// Every mark. The routes cover the ants, which cover their tracks, which cover the shades.
    pub(super) fn map(&self, numbering: Numbering, shades: Shades) -> Map {
        let mut map = self.route_map(numbering);
        for course in &self.chase.courses {
            map.put(course.start, 'A', ANT_COLOUR);
        }
        for (course, turns) in self.chase.courses.iter().zip(self.track_turns()) {
            for square in (1..=turns).map_while(|turn| course.at(turn)) {
                map.put(square, arrow(course.heading), ANT_COLOUR);
            }
        }
        self.heat.shade(&mut map, shades);
        map
    }

    /// For how many turns each ant's track is drawn: up to its catch, if a route ends on it.
    fn track_turns(&self) -> Vec<u32> {
        let mut turns = vec![SHORT_TRACK; self.chase.courses.len()];
        let lag = self.chase.rules.order.ant_lag();
        for route in &self.routes {
            // A route that misses the only ant is drawn with all that the ant does meanwhile.
            let only = (turns.len() == 1).then_some(0);
            if let Some(ant) = self.prey(route).or(only) {
                turns[ant] = turns[ant].max((route.landings.len() as u32).saturating_sub(lag));
            }
        }
        turns
    }

    /// A line for each spider, and one for the ants.
    pub(super) fn legend(&self, numbering: Numbering) -> Vec<String> {
        let mut lines: Vec<String> =
            self.routes.iter().map(|route| self.explain(route, numbering)).collect();
        lines.push(self.explain_ants());
        lines
    }

    fn explain(&self, route: &Route, numbering: Numbering) -> String {
        let tag = self.tag(route);
        let mut line = format!("S{tag} spider {}", route.spider);
        if let moves @ 1.. = self.numbered_landings(route).len() {
            line += &format!(", {}", numbering.explain(&tag, moves));
        }
        let Some((ant, end)) = self.prey(route).zip(route.landings.last()) else {
            let why = if route.has_given_up { "waits for another ant" } else { "can catch no ant" };
            return format!("{line}, which {why}");
        };
        let ant = self.ant_numbers[ant];
        let moves = route.landings.len();
        format!("{line}, X{tag} its catch of ant {ant} at {end} in move {moves}")
    }

    fn explain_ants(&self) -> String {
        let ants = self.ant_numbers.iter().zip(&self.chase.courses);
        let ants: Vec<String> = ants
            .map(|(number, course)| {
                format!("{number} at {} heading {}", course.start, course.heading)
            })
            .collect();
        match &self.chase.courses[..] {
            [course] => format!("A ant {}, {} its track", ants[0], arrow(course.heading)),
            _ if ants.len() > MOST_ANTS_NAMED => self.explain_ants_briefly(),
            _ => format!("A ants, with arrows on their tracks: {}", ants.join(", ")),
        }
    }

    pub(super) fn explain_ants_briefly(&self) -> String {
        match &self.chase.courses[..] {
            [course] => format!("A the ant, {} its track", arrow(course.heading)),
            _ => "A ants, with arrows on their tracks".into(),
        }
    }

    /// Names the marks of the routes that the picture cannot show, if there are any.
    pub(super) fn hidden(&self, layout: &Layout) -> Option<String> {
        let map = self.route_map(Numbering::Numbers);
        let hidden = map.hidden(layout);
        let named = hidden.iter().take(MOST_HIDDEN_NAMED);
        let mut names: Vec<String> =
            named.map(|mark| format!("{} at {}", mark.text, mark.square)).collect();
        if hidden.len() > MOST_HIDDEN_NAMED {
            names.push(format!("and {} more", hidden.len() - MOST_HIDDEN_NAMED));
        }
        (!names.is_empty()).then(|| names.join(", "))
    }
}
