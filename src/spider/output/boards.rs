//! The boards between the lines of the move log.

use super::advice;
use super::axis::Axis;
use super::map::{ANT_COLOUR, INDENT, Layout, Map, USUAL_SQUARE_WIDTH, colour_of};
use super::sketch::{Sketch, Style};
use super::window::{Window, wrap};
use crate::Size;
use crate::spider::study::heat::Heat;
use crate::spider::{Field, Heading};
use crate::support::text::{counted, named};

/// Boards are drawn unasked up to this side, and a person sees this much around the spider.
pub(crate) const COMFORTABLE_SIDE: u32 = 60;
/// The move log refuses to draw a board with a longer side, even when it is asked to.
pub(super) const LARGEST_SIDE: u32 = 1000;
/// The lines of a window that are kept for the log above a board, its ruler and a prompt.
const LOG_LINES: u32 = 6;
/// The shortest legend has a line for the spider and one for the ants.
const LEGEND_LINES: u32 = 2;

/// When the move log draws the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boards {
    /// Never.
    None,
    /// Whenever an ant has appeared or a spider has planned, with the path in `*`.
    Chase,
    /// After every turn.
    Turn,
    /// As often as `Chase`, with numbered moves, the ant's track, the catch and a legend.
    Path,
    /// Like `Path`, with each square shaded by how much it was explored.
    Search,
}

named!(Boards, "a choice of boards", {
    None => "none", Chase => "chase", Turn => "turn", Path => "path", Search => "search",
});

/// The whole board in the symbols of a scenario, with the plans in `*`.
pub(super) fn plain(field: &Field) -> Vec<String> {
    let whole = |side: u32| Axis::over(0..side as i32, 1);
    let layout = Layout {
        rows: whole(field.size.rows),
        cols: whole(field.size.cols),
        square_width: USUAL_SQUARE_WIDTH,
    };
    plain_map(field, None).numbered_lines(&layout, false)
}

/// The board for a person to choose from. In a window it leaves room for `lines_below`.
pub(super) fn offer(
    spider: usize,
    field: &Field,
    window: Option<Window>,
    lines_below: usize,
) -> Vec<String> {
    let size = field.size;
    let square = field.spiders[spider - 1].square;
    let layout = match window {
        None => Layout {
            rows: Axis::centred(size.rows, COMFORTABLE_SIDE, square.row),
            cols: Axis::centred(size.cols, COMFORTABLE_SIDE, square.col),
            square_width: USUAL_SQUARE_WIDTH,
        },
        Some(window) => {
            // However many ants are listed, half of the window goes to the board.
            let rows = window.size.rows.saturating_sub(LOG_LINES + lines_below as u32);
            let room = Size {
                rows: rows.max(window.size.rows / 2),
                cols: window.size.cols.saturating_sub(Layout::widest_margin(size.rows))
                    / USUAL_SQUARE_WIDTH as u32,
            };
            Layout::showing(size, room, &advice::needed_squares(spider, field))
        }
    };
    let has_colour = window.is_some_and(|window| window.has_colour);
    plain_map(field, Some(spider)).numbered_lines(&layout, has_colour)
}

fn plain_map(field: &Field, chooser: Option<usize>) -> Map {
    let mut map = Map::new(".");
    for spider in field.standing() {
        map.put(spider.square, 'S', colour_of(spider.number));
    }
    for visitor in &field.ants {
        let symbol = match visitor.ant.heading {
            Heading::N => '^',
            Heading::E => '>',
            Heading::S => 'v',
            Heading::W => '<',
            _ => 'A',
        };
        map.put(visitor.ant.square, symbol, ANT_COLOUR);
    }
    mark_guides(&mut map, field, chooser);
    map
}

/// Marks the moves that are offered to `chooser`, and then every plan in `*`.
pub(super) fn mark_guides(map: &mut Map, field: &Field, chooser: Option<usize>) {
    if let Some(spider) = chooser {
        advice::mark(map, spider, field);
    }
    for spider in field.standing() {
        for square in spider.planned_squares() {
            map.put(square, '*', colour_of(spider.number));
        }
    }
}

/// The plans of the spiders with a legend, shaded by `heat`. With nothing to show it is a line.
pub(super) fn path(field: &Field, heat: Heat, window: Option<Window>) -> Vec<String> {
    if heat.is_empty() && field.standing().all(|spider| spider.plan.is_empty()) {
        return wrap(&no_chase(field), INDENT, window);
    }
    let sketch = Sketch::of_field(field, heat);
    let room = window.map_or(Size::square(u32::MAX), |window| Size {
        rows: window.size.rows.saturating_sub(LOG_LINES + LEGEND_LINES),
        cols: window.size.cols.saturating_sub(Layout::widest_margin(field.size.rows)),
    });
    let style = Style::fitting(&[&sketch], room, LARGEST_SIDE);
    let has_colour = window.is_some_and(|window| window.has_colour);
    let mut lines =
        sketch.map(style.numbering, style.shades).numbered_lines(&style.layout, has_colour);
    let mut legend = sketch.legend(style.numbering);
    legend.extend(style.legend(&[&sketch]));
    legend.extend(sketch.hidden(&style.layout).map(|marks| format!("Hidden: {marks}")));
    lines.extend(legend.iter().flat_map(|line| wrap(line, INDENT, window)));
    lines
}

fn no_chase(field: &Field) -> String {
    if field.standing().any(|spider| !spider.given_up.is_empty()) {
        return "No chase: no spider finds a catch worth going for".into();
    }
    let courses = field.chase_from(field.spiders[0].square).courses;
    let turns = courses.iter().map(|course| course.last_turn + 1).max();
    let turns = counted(turns.unwrap_or(0), "turn");
    match &field.ants[..] {
        [only] => format!(
            "No chase: ant {} leaves the board in {turns}, and cannot be caught",
            only.number
        ),
        _ => format!("No chase: the ants leave the board within {turns}, and none can be caught"),
    }
}
