//! A scene as one picture that can be followed without the log: fitted to its room, and with a
//! legend.

use super::axis::{Axis, span};
use super::map::{FOLD, Map, USUAL_SQUARE_WIDTH, Viewport};
use super::scene::{ARROWS, Feature, MoveSymbols, PATH, Scene, Symbols, Trail};
use super::shades::Shades;
use crate::spider::rules::square::Square;
use crate::support::size::Size;

/// To stay short, the legend lists the ants only if there are at most this many.
const MOST_ANTS_NAMED: usize = 6;
/// To stay short, the legend names this many hidden symbols and only counts the rest.
const MOST_HIDDEN_NAMED: usize = 12;

/// How some scenes of one board are drawn. It is the same for all, so that they can be compared.
pub(super) struct Sketcher {
    pub(super) viewport: Viewport,
    symbols: Symbols,
    shades: Shades,
}

/// The squares of the spiders, their moves, the ants and their tracks. The scenes take turns, so
/// that each keeps its most telling squares if not all fit.
pub(super) fn chase_squares(scenes: &[&Scene]) -> Vec<Square> {
    let maps: Vec<Map> = scenes.iter().map(|scene| scene.map(&PATH)).collect();
    let longest = maps.iter().map(|map| map.markers.len()).max().unwrap_or(0);
    let markers =
        (0..longest).flat_map(|nth| maps.iter().filter_map(move |map| map.markers.get(nth)));
    markers
        .map(|marker| marker.square)
        .filter(|square| square.is_on(scenes[0].chase.size))
        .collect()
}

/// The squares that are not blank, the most needed first.
pub(super) fn drawn_squares(scenes: &[&Scene]) -> Vec<Square> {
    let explored = scenes.iter().flat_map(|scene| scene.heat.counts()).map(|(square, _)| square);
    chase_squares(scenes).into_iter().chain(explored).collect()
}

impl Sketcher {
    /// The roomiest way in which all that is drawn fits `room`, in lines and characters.
    /// The rows may overflow up to `most_rows`, since a log can be scrolled.
    pub(super) fn fitting(scenes: &[&Scene], room: Size, most_rows: u32) -> Sketcher {
        let size = scenes[0].chase.size;
        let (rows, cols): (Vec<i32>, Vec<i32>) =
            drawn_squares(scenes).iter().map(|square| (square.row, square.col)).unzip();
        let markers = scenes.iter().flat_map(|scene| scene.map(&PATH).markers);
        let widths = markers
            .filter(|marker| marker.square.is_on(size))
            .map(|marker| marker.text.chars().count() as u32);
        // This leaves a blank before the longest symbol.
        let roomy_width = 1 + widths.max().unwrap_or(1);
        let fits = |square_width: u32| span(&cols) * square_width <= room.cols;
        let has_rivals = scenes.iter().any(|scene| scene.has_rivals);
        let (moves, square_width) = if fits(roomy_width) || has_rivals {
            (MoveSymbols::Numbers, roomy_width)
        } else if fits(USUAL_SQUARE_WIDTH as u32) {
            (MoveSymbols::Letters, USUAL_SQUARE_WIDTH as u32)
        } else {
            (MoveSymbols::Letters, 1)
        };
        let viewport = Viewport {
            rows: Axis::showing(size.rows, room.rows.max(span(&rows)).min(most_rows), &rows),
            cols: Axis::showing(size.cols, (room.cols / square_width).max(1), &cols),
            square_width: square_width as usize,
        };
        let shades = Shades::spanning(scenes.iter().map(|scene| &scene.heat));
        Sketcher { viewport, symbols: Symbols { moves, ..PATH }, shades }
    }

    pub(super) fn map(&self, scene: &Scene) -> Map {
        let mut map = scene.map(&self.symbols);
        self.shades.put(&scene.heat, &mut map);
        map
    }

    /// The legend of a game's scene, with a line for each spider and one for the ants.
    pub(super) fn legend(&self, scene: &Scene) -> Vec<String> {
        let mut lines: Vec<String> =
            scene.trails.iter().map(|trail| self.explain_trail(trail, scene)).collect();
        lines.push(explain_ants(scene));
        lines.extend(self.explain_background(&[scene]));
        lines.extend(self.hidden(scene).map(|names| format!("Hidden: {names}")));
        lines
    }

    /// The short legend that several paths through one chase share.
    pub(super) fn shared_legend(&self, scenes: &[&Scene]) -> Vec<String> {
        let moves = scenes.iter().flat_map(|scene| {
            scene.trails.iter().map(|trail| scene.drawn_moves(trail, &self.symbols).len())
        });
        let moves = self.explain_moves("", moves.fold(1, usize::max));
        let mut lines =
            vec![format!("S spider, {moves}, X the catch, {}", explain_ants_briefly(scenes[0]))];
        lines.extend(self.explain_background(scenes));
        lines
    }

    /// Names the spiders, moves and catches that the picture cannot show, if there are any.
    pub(super) fn hidden(&self, scene: &Scene) -> Option<String> {
        let features = &[Feature::Catches, Feature::Spiders, Feature::Moves];
        let map = scene.map(&Symbols { features, ..PATH });
        let hidden = map.hidden(&self.viewport);
        let named = hidden.iter().take(MOST_HIDDEN_NAMED);
        let mut names: Vec<String> =
            named.map(|marker| format!("{} at {}", marker.text, marker.square)).collect();
        if hidden.len() > MOST_HIDDEN_NAMED {
            names.push(format!("and {} more", hidden.len() - MOST_HIDDEN_NAMED));
        }
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// What the legend must say of the shades and the folds.
    fn explain_background(&self, scenes: &[&Scene]) -> Vec<String> {
        let mut lines = Vec::new();
        if scenes.iter().any(|scene| !scene.heat.is_empty()) {
            lines.push(self.shades.legend());
        }
        if self.viewport.rows.has_fold() || self.viewport.cols.has_fold() {
            lines.push(format!("{FOLD} stands for rows or columns that are left out"));
        }
        lines
    }

    fn explain_trail(&self, trail: &Trail, scene: &Scene) -> String {
        let tag = scene.tag(trail, &self.symbols);
        let mut line = format!("S{tag} spider {}", trail.spider);
        if let moves @ 1.. = scene.drawn_moves(trail, &self.symbols).len() {
            line += &format!(", {}", self.explain_moves(&tag, moves));
        }
        let Some((ant, end)) = scene.prey(trail).zip(trail.landings.last()) else {
            let why = if trail.has_given_up { "waits for another ant" } else { "can catch no ant" };
            return format!("{line}, which {why}");
        };
        let ant = scene.ant_numbers[ant];
        let moves = trail.landings.len();
        format!("{line}, X{tag} its catch of ant {ant} at {end} in move {moves}")
    }

    fn explain_moves(&self, tag: &str, moves: usize) -> String {
        let symbols = self.symbols.moves;
        match (symbols, moves) {
            (_, 1) => format!("{tag}1 its first move"),
            (MoveSymbols::Letters, 10..=35) => {
                format!("1-{} its moves (a is 10)", symbols.label(moves))
            }
            (MoveSymbols::Letters, 36..) => "1-z its moves (a is 10, + is 36 or later)".into(),
            _ => format!("{tag}1-{tag}{moves} its moves"),
        }
    }
}

fn explain_ants(scene: &Scene) -> String {
    let ants = scene.ant_numbers.iter().zip(&scene.chase.courses);
    let ants: Vec<String> = ants
        .map(|(number, course)| format!("{number} at {} heading {}", course.start, course.heading))
        .collect();
    match &scene.chase.courses[..] {
        [course] => format!("A ant {}, {} its track", ants[0], ARROWS[course.heading as usize]),
        _ if ants.len() > MOST_ANTS_NAMED => explain_ants_briefly(scene),
        _ => format!("A ants, with arrows on their tracks: {}", ants.join(", ")),
    }
}

fn explain_ants_briefly(scene: &Scene) -> String {
    match &scene.chase.courses[..] {
        [course] => format!("A the ant, {} its track", ARROWS[course.heading as usize]),
        _ => "A ants, with arrows on their tracks".into(),
    }
}
