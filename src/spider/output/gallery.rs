//! Several scenes of one chase, side by side.

use super::axis::span;
use super::map::{INDENT, Viewport};
use super::scene::Scene;
use super::sketch::{Sketcher, chase_squares, drawn_squares};
use super::window::{TerminalWindow, wrap};
use crate::support::size::Size;

const GAP: &str = "   ";
/// A panel is at least this wide, to have room for its caption.
const NARROWEST_PANEL: u32 = 16;
/// The lines of a window that go to a panel's title and ruler, the legend and the next prompt.
const FRAME_LINES: usize = 5;
/// A panel shows at most this many rows of the board.
const MOST_ROWS: u32 = 60;

/// A scene with a title above it and a caption below.
pub(crate) struct Panel {
    pub(crate) title: String,
    pub(crate) scene: Scene,
    pub(crate) caption: Vec<String>,
}

/// Bands of as many panels side by side as fit, and then the legend. Without a window, 80 columns
/// are filled. A window keeps room for `other_lines` of text.
pub(crate) fn draw(
    panels: &[Panel],
    window: Option<TerminalWindow>,
    other_lines: usize,
) -> Vec<String> {
    let Some(first) = panels.first() else { return Vec::new() };
    let window = window.unwrap_or(TerminalWindow::PAGE);
    let scenes: Vec<&Scene> = panels.iter().map(|panel| &panel.scene).collect();
    let margin = Viewport::widest_margin(first.scene.chase.size.rows);
    // The last panel has no gap after it. Adding one lets every panel be counted with its gap.
    let with_gaps = window.size.cols.saturating_sub(margin) + GAP.len() as u32;
    let most_per_band = (with_gaps / (needed_cols(&scenes) + GAP.len() as u32)).max(1);
    // Five panels go three and two, not four and one.
    let band_count = panels.len().div_ceil(most_per_band as usize);
    let per_band = panels.len().div_ceil(band_count);
    let kept_lines = FRAME_LINES + first.caption.len() + other_lines;
    let room = Size {
        rows: window.size.rows.saturating_sub(kept_lines as u32),
        cols: with_gaps / per_band as u32 - GAP.len() as u32,
    };
    // Rows that are only shaded are given up if the whole picture then stays in sight.
    let chase_rows: Vec<i32> = chase_squares(&scenes).iter().map(|square| square.row).collect();
    let can_fit = band_count == 1 && span(&chase_rows) <= room.rows;
    let most_rows = if can_fit { room.rows.min(MOST_ROWS) } else { MOST_ROWS };
    let sketcher = Sketcher::fitting(&scenes, room, most_rows);
    let bands = panels.chunks(per_band).map(|band| draw_band(band, &sketcher, room.cols, window));
    let mut lines = bands.collect::<Vec<Vec<String>>>().join(&String::new());
    let mut legend = sketcher.shared_legend(&scenes);
    for panel in panels {
        let hidden = sketcher.hidden(&panel.scene);
        legend.extend(hidden.map(|marks| format!("Hidden under {}: {marks}", panel.title)));
    }
    lines.extend(legend.iter().flat_map(|line| wrap(line, INDENT, Some(window))));
    lines
}

/// The characters that each panel needs at one to a square.
fn needed_cols(scenes: &[&Scene]) -> u32 {
    let cols: Vec<i32> = drawn_squares(scenes).iter().map(|square| square.col).collect();
    span(&cols).clamp(NARROWEST_PANEL, scenes[0].chase.size.cols.max(NARROWEST_PANEL))
}

fn draw_band(
    panels: &[Panel],
    sketcher: &Sketcher,
    room: u32,
    window: TerminalWindow,
) -> Vec<String> {
    let viewport = &sketcher.viewport;
    // Words begin above the first square, not above the blank before it.
    let inset = " ".repeat(viewport.square_width - 1);
    let longest_title =
        panels.iter().map(|panel| inset.len() + panel.title.len()).max().unwrap_or(0);
    let width =
        viewport.width().max(NARROWEST_PANEL as usize).max(longest_title).min(room as usize);
    let fill = |text: &str| format!("{text:<width$.width$}");
    let padding = " ".repeat(width.saturating_sub(viewport.width()));
    let mut ruler = viewport.ruler();
    if ruler.len() > width {
        // Half of a number would be another number.
        ruler.truncate(ruler[..=width].rfind(' ').unwrap_or(0));
    }
    let columns = panels.iter().map(|panel| {
        let mut lines = vec![fill(&format!("{inset}{}", panel.title)), fill(&ruler)];
        let map = sketcher.map(&panel.scene);
        lines
            .extend(map.lines(viewport, window.has_colour).into_iter().map(|line| line + &padding));
        lines.extend(panel.caption.iter().map(|line| fill(&format!("{inset}{line}"))));
        lines
    });
    let columns: Vec<Vec<String>> = columns.collect();
    let margins: Vec<String> = viewport.margins().collect();
    let line = |index: usize| {
        // The title and the caption take the ruler's margin, which is blank.
        let margin = margins.get(index.saturating_sub(1)).unwrap_or(&margins[0]);
        let parts: Vec<&str> = columns.iter().map(|column| column[index].as_str()).collect();
        format!("{margin}{}", parts.join(GAP)).trim_end().to_string()
    };
    (0..columns[0].len()).map(line).collect()
}
