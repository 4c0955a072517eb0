//! The boards between the lines of the move log.

use super::advice;
use super::axis::Axis;
use super::map::{INDENT, USUAL_SQUARE_WIDTH, Viewport};
use super::scene::{PLAIN, Scene};
use super::sketch::Sketcher;
use super::window::{TerminalWindow, has_colour, wrap};
use crate::spider::play::field::Field;
use crate::spider::study::heat::Heat;
use crate::support::size::Size;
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
pub(crate) enum Boards {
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
pub(super) fn plain(field: &Field, window: Option<TerminalWindow>) -> Vec<String> {
    let whole = |side: u32| Axis::over(0..side as i32, 1);
    let viewport = Viewport {
        rows: whole(field.size.rows),
        cols: whole(field.size.cols),
        square_width: USUAL_SQUARE_WIDTH,
    };
    Scene::of_field(field).map(&PLAIN).numbered_lines(&viewport, has_colour(window))
}

/// The board for a person to choose from. In a window it leaves room for `lines_below`.
pub(super) fn offer(
    spider: usize,
    field: &Field,
    window: Option<TerminalWindow>,
    lines_below: usize,
) -> Vec<String> {
    let size = field.size;
    let square = field.spiders[spider - 1].square;
    let viewport = match window {
        None => Viewport {
            rows: Axis::centred(size.rows, COMFORTABLE_SIDE, square.row),
            cols: Axis::centred(size.cols, COMFORTABLE_SIDE, square.col),
            square_width: USUAL_SQUARE_WIDTH,
        },
        Some(window) => {
            // However many ants are listed, half of the window goes to the board.
            let rows = window.size.rows.saturating_sub(LOG_LINES + lines_below as u32);
            let room = Size {
                rows: rows.max(window.size.rows / 2),
                cols: window.size.cols.saturating_sub(Viewport::widest_margin(size.rows))
                    / USUAL_SQUARE_WIDTH as u32,
            };
            Viewport::showing(size, room, &advice::needed_squares(spider, field))
        }
    };
    let scene = Scene { chooser: Some(spider), ..Scene::of_field(field) };
    scene.map(&PLAIN).numbered_lines(&viewport, has_colour(window))
}

/// The plans of the spiders with a legend, shaded by `heat`. With nothing to show it is a line.
pub(super) fn path(field: &Field, heat: Heat, window: Option<TerminalWindow>) -> Vec<String> {
    if heat.is_empty() && field.standing().all(|spider| spider.plan.is_empty()) {
        return wrap(&no_chase(field), INDENT, window);
    }
    let scene = Scene { heat, ..Scene::of_field(field) };
    let room = window.map_or(Size::square(u32::MAX), |window| Size {
        rows: window.size.rows.saturating_sub(LOG_LINES + LEGEND_LINES),
        cols: window.size.cols.saturating_sub(Viewport::widest_margin(field.size.rows)),
    });
    let sketcher = Sketcher::fitting(&[&scene], room, LARGEST_SIDE);
    let mut lines = sketcher.map(&scene).numbered_lines(&sketcher.viewport, has_colour(window));
    lines.extend(sketcher.legend(&scene).iter().flat_map(|line| wrap(line, INDENT, window)));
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
