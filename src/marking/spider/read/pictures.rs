//! Follows the spider through a printout that draws the board after every move.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::ops::Range;

use super::lists::ValueList;
use super::values::{Spelling, Value};
use super::words::ListLabel;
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
    lines: BTreeSet<u64>,
    /// The first line of each, and the spider's square.
    squares: Vec<(u64, Value)>,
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
                pictures.squares.push((board[0].line, square));
                pictures.lines.extend(board.iter().map(|row| row.line));
            }
        }
        pictures
    }

    pub(super) fn covers(&self, line: u64) -> bool {
        self.lines.contains(&line)
    }

    /// The spider's squares on the boards that begin within some lines, if it moves.
    pub(super) fn list(&self, within: Range<u64>) -> Option<ValueList> {
        let place = |line: u64| self.squares.partition_point(|&(first, _)| first < line);
        let boards = &self.squares[place(within.start)..place(within.end)];
        let lines = boards.first()?.0..=*self.lines.range(within).next_back()?;
        let mut values: Vec<Value> = boards.iter().map(|&(_, square)| square).collect();
        // Some programs draw the board again when the ant has walked.
        values.dedup();
        (values.len() > 1).then_some(ValueList {
            spelling: Spelling::Pictures,
            values,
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
