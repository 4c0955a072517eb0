//! Follows the spider through a printout that draws the board after every move.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use super::label::ListLabel;
use super::lists::ValueList;
use super::values::{Spelling, Value};
use crate::support::size::Size;

/// What programs draw the spider as, the likeliest first: spider, knight or king, and the catch.
const SPIDER_MARKS: [char; 3] = ['s', 'k', 'x'];
/// What programs draw before each square, if they draw a grid.
const FENCES: [char; 3] = ['|', '│', '['];
/// What programs draw an empty square as.
const BLANKS: [char; 9] = ['.', '-', '_', '·', '0', 'o', '*', '#', '□'];

/// A row of a board: the letter on each square that has one.
struct BoardRow {
    line: u64,
    marks: Vec<(i32, char)>,
}

/// The boards of a printout that show the spider.
#[derive(Default)]
pub(super) struct Pictures {
    /// Their lines, in which an `S` is no move.
    pub(super) lines: BTreeSet<u64>,
    squares: Vec<Value>,
}

impl Pictures {
    /// `lines` are numbered, and in lower case.
    pub(super) fn find(lines: &[(u64, String)], size: Size) -> Pictures {
        let rows = lines.iter().filter_map(|(line, text)| {
            let squares = fenced_squares(text, size).or_else(|| plain_squares(text, size))?;
            let marks = (0..).zip(squares).filter_map(|(col, mark)| Some((col, mark?)));
            Some(BoardRow { line: *line, marks: marks.collect() })
        });
        let rows: Vec<BoardRow> = rows.collect();
        let mut pictures = Pictures::default();
        // If a row was missed or another line was taken for one, every later board is askew.
        if !rows.len().is_multiple_of(size.rows as usize) {
            return pictures;
        }
        for board in rows.chunks(size.rows as usize) {
            if let Some(square) = spider(board) {
                pictures.squares.push(square);
                pictures.lines.extend(board.iter().map(|row| row.line));
            }
        }
        // Some programs draw the board again when the ant has walked.
        pictures.squares.dedup();
        pictures
    }

    /// The spider's squares, if it moves.
    pub(super) fn list(&self) -> Option<ValueList> {
        let lines = *self.lines.first()?..=*self.lines.last()?;
        (self.squares.len() > 1).then(|| ValueList {
            spelling: Spelling::Pictures,
            values: self.squares.clone(),
            label: ListLabel::Absent,
            is_announced: false,
            is_result: false,
            lines,
            is_log: true,
        })
    }
}

/// The square of the likeliest mark that the board has exactly once.
fn spider(board: &[BoardRow]) -> Option<Value> {
    let only = |wanted: char| {
        let mut squares = (0..).zip(board).flat_map(|(row, BoardRow { marks, .. })| {
            marks.iter().filter(move |(_, mark)| *mark == wanted).map(move |&(col, _)| [row, col])
        });
        let first = squares.next()?;
        squares.next().is_none().then_some(first)
    };
    SPIDER_MARKS.into_iter().find_map(only)
}

/// `| |S| |` or `[ ][S][ ]`, perhaps after the number of the row.
fn fenced_squares(text: &str, size: Size) -> Option<Vec<Option<char>>> {
    let inside = text.trim_end().trim_end_matches(']');
    let inside = inside.strip_suffix(['|', '│']).unwrap_or(inside);
    let squares: Vec<&str> = inside.split(FENCES).skip(1).collect();
    // Between the rows there may be a rule such as `|---|---|`, and above them the columns' numbers.
    let is_rule = squares.iter().all(|square| square.contains("--"));
    let is_ruler = squares.iter().skip(1).all(|square| square.trim().parse::<NonZeroU32>().is_ok());
    let letter = |square: &&str| square.chars().find(|c| c.is_alphabetic());
    (squares.len() == size.cols as usize && !is_rule && !is_ruler)
        .then(|| squares.iter().map(letter).collect())
}

/// `. . S .` or `--S-`, perhaps after the number of the row.
fn plain_squares(text: &str, size: Size) -> Option<Vec<Option<char>>> {
    let unnumbered = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    [text, unnumbered].into_iter().find_map(|text| {
        let blank = BLANKS.into_iter().max_by_key(|&blank| text.matches(blank).count())?;
        let is_square = |c: &char| c.is_alphanumeric() || BLANKS.contains(c);
        let squares: Vec<char> = text.chars().filter(is_square).collect();
        let blanks = squares.iter().filter(|&&c| c == blank).count();
        let letter = |&c: &char| (c != blank && c.is_alphabetic()).then_some(c);
        let letters = squares.iter().filter_map(letter).count();
        let is_mostly_blank = 2 * blanks >= squares.len();
        // On the smallest boards the spider and the ant fill most of a row.
        let has_only_both = letters == 2 && blanks + letters == squares.len();
        (squares.len() == size.cols as usize && (is_mostly_blank || has_only_both))
            .then(|| squares.iter().map(letter).collect())
    })
}
