//! Grids of 0 and 1, or of `true` and `false`.

use anyhow::{Result, bail};

use super::bits::{Bits, board_of, check_even, check_sides};
use super::header::Header;
use super::place::Found;
use super::shape::lone_digits;
use super::source::Source;
use crate::Size;
use crate::life::cells::Store;
use crate::life::geometry::DEFAULT_SIZE;
use crate::text::{Line, quote, uncommented, words};

/// One line of a grid.
pub(super) struct Row {
    pub(super) cells: Bits,
    /// No separators stand between the cells.
    pub(super) is_packed: bool,
}

/// The cells of a line, or the first word that is not a cell.
pub(super) fn parse(text: &str) -> Result<Row, &str> {
    if let Some(row) = regular(text.trim().as_bytes()) {
        return Ok(row);
    }
    let text = uncommented(text).trim().trim_end_matches([',', ';']);
    let text = text
        .strip_prefix(['[', '{', '('])
        .and_then(|text| text.strip_suffix([']', '}', ')']))
        .unwrap_or(text);
    let words = text
        .split(|c: char| c.is_whitespace() || ",;|\"'".contains(c))
        .filter(|word| !word.is_empty());
    let mut cells = Bits::default();
    for word in words.clone() {
        match cell(word) {
            Some(is_alive) => cells.push(is_alive),
            None if words.clone().nth(1).is_none() => {
                return regular(word.as_bytes())
                    .ok_or_else(|| word.matches(|c| c != '0' && c != '1').next().unwrap_or(word));
            }
            None => return Err(word),
        }
    }
    if cells.len == 0 { Err(text) } else { Ok(Row { is_packed: cells.len == 1, cells }) }
}

fn cell(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        // Numerical programs save `1.0` or `1.000000e+00`.
        _ if word.starts_with(['0', '1']) && word[1..].starts_with(['.', 'e', 'E']) => word
            .parse::<f64>()
            .ok()
            .filter(|&value| value == 0.0 || value == 1.0)
            .map(|value| value == 1.0),
        _ => None,
    }
}

/// The rows of large files, eight bytes at a time: packed, or with one separator after each digit.
fn regular(bytes: &[u8]) -> Option<Row> {
    let separator = bytes.get(1).copied().filter(|byte| b" ,;\t".contains(byte));
    // What eight bytes look like with every digit 0, the digits' low bits, and the factor that
    // gathers those at the top.
    let (stride, zeros, digits, gather): (usize, [u8; 8], u64, u64) = match separator {
        None => (1, [b'0'; 8], 0x0101_0101_0101_0101, 0x0102_0408_1020_4080),
        Some(s) => {
            (2, [b'0', s, b'0', s, b'0', s, b'0', s], 0x0001_0001_0001_0001, 0x0100_0200_0400_0800)
        }
    };
    let mut cells = Bits::default();
    for stretch in bytes.chunks(64 * stride) {
        let (mut word, mut strays) = (0, 0);
        for (index, eight) in stretch.chunks(8).enumerate() {
            let eight = eight
                .try_into()
                .unwrap_or_else(|_| std::array::from_fn(|at| *eight.get(at).unwrap_or(&zeros[at])));
            let difference = u64::from_le_bytes(eight) ^ u64::from_le_bytes(zeros);
            strays |= difference & !digits;
            word |= (difference.wrapping_mul(gather) >> 56 & 0xFF >> (8 - 8 / stride))
                << (index * 8 / stride);
        }
        if strays != 0 {
            return None;
        }
        cells.extend(word, stretch.len().div_ceil(stride));
    }
    (cells.len > 0).then_some(Row { is_packed: separator.is_none() || cells.len == 1, cells })
}

/// The sizes that a single row or column may fill.
type Flat = [Option<Size>; 2];

fn folding(flat: Flat, cells: usize) -> Option<Size> {
    flat.into_iter().flatten().find(|size| size.area() == cells as u64)
}

/// The rows so far.
#[derive(Default)]
struct Grid {
    rows: Vec<Bits>,
    /// The line and width of each row.
    widths: Vec<(u64, usize)>,
    is_packed: bool,
    /// The size that the header gives for rows as wide as the first.
    declared: Option<Size>,
}

pub(super) fn read(
    source: &mut Source<'_, '_>,
    header: Option<Header>,
    asked: Option<Size>,
) -> Result<Found> {
    // A single row or column of the right number of cells fills the board, as `cin >>` would.
    let declared = header.map(Header::size).transpose()?;
    let classroom = asked
        .is_none_or(|size| u64::from(size.rows.max(size.cols)) < DEFAULT_SIZE.area())
        .then_some(DEFAULT_SIZE);
    let flat = if declared.is_some() { [declared, None] } else { [asked, classroom] };
    let (mut grid, mut line) = (Grid::default(), Line::default());
    let mut gaps = Gaps::default();
    while source.next_into(&mut line)? {
        match parse(&line.text) {
            Ok(row) if grid.is_count(&row, &line, asked, flat)? && source.ends_at(&line) => break,
            Ok(row) => {
                let is_flat = grid.rows.is_empty() && folding(flat, row.cells.len).is_some();
                let checked =
                    check_sides(grid.rows.len() + 1, if is_flat { 1 } else { row.cells.len });
                checked
                    .and_then(|()| gaps.watch(&row, &line))
                    .map_err(|cause| line.error(cause))?;

                grid.add(row, line.number, header)?;
            }
            Err(_) if words(&line.text).next().is_none() => {}
            Err(_)
                if !grid.rows.is_empty()
                    && !grid.is_damaged_row(&line.text)
                    && source.ends_at(&line) =>
            {
                break;
            }
            Err(stray) => {
                let (stray, text) = (quote(stray), quote(line.text.trim()));
                return Err(line.error(format!(
                    "found {stray} in {text}; a cell of this grid must be 0 or 1"
                )));
            }
        }
        let is_whole = grid
            .declared
            .map_or(grid.folded(flat).is_some(), |size| grid.rows.len() == size.rows as usize);
        if let Some(header) = header.filter(|_| is_whole) {
            source.expect_end(header.claim())?;
            break;
        }
    }
    if let Some(line) = gaps.uneven.filter(|_| !gaps.has_zero) {
        bail!("line {line}: the grid has gaps where its empty cells should be; write 0 in each");
    }
    grid.finish(header, flat)
}

/// Watches for a spreadsheet that leaves its empty cells blank, which would shift the others.
#[derive(Default)]
struct Gaps {
    has_zero: bool,
    first_row: Option<String>,
    /// A line that is laid out unlike the first, though both hold nothing but 1s.
    uneven: Option<u64>,
}

impl Gaps {
    fn watch(&mut self, row: &Row, line: &Line) -> Result<()> {
        self.has_zero |= row.cells.count_ones() < row.cells.len;
        if !self.has_zero {
            let layout = uncommented(&line.text)
                .trim_start_matches(' ')
                .trim_end_matches([' ', '\t', ',', ';']);
            if self.first_row.get_or_insert_with(|| layout.into()) != layout {
                self.uneven.get_or_insert(line.number);
            }
        }
        // A line this short has one separator between cells, and so no room for a gap.
        if line.text.len() > 2 * row.cells.len - 1 {
            let inner = uncommented(&line.text)
                .trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
            if inner.split([',', ';']).any(|field| field.trim_matches([' ', '"']).is_empty()) {
                bail!("a cell in {} is left empty; write 0 or 1 in each", quote(line.text.trim()));
            }
        }
        Ok(())
    }
}

impl Grid {
    fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.len)
    }

    /// The size that this grid fills, if it is a single row or column.
    fn folded(&self, flat: Flat) -> Option<Size> {
        folding(flat, self.rows.len() * self.width())
            .filter(|_| self.rows.len().min(self.width()) == 1)
    }

    /// Whether a lone number of 0s and 1s is a count of rounds rather than one more row.
    fn is_count(&self, row: &Row, line: &Line, asked: Option<Size>, flat: Flat) -> Result<bool> {
        if !row.is_packed || self.rows.is_empty() || self.is_packed && row.cells.len == self.width()
        {
            return Ok(false);
        }
        let (rows, cols) = (self.rows.len(), self.width());
        let is_asked =
            asked.is_some_and(|size| (size.rows as usize, size.cols as usize) == (rows, cols));
        if !self.is_packed || rows == cols || is_asked || self.folded(flat).is_some() {
            return Ok(true);
        } else if self.declared.is_some()
            || !row.cells.get(0) && row.cells.len > 1
            || row.cells.len > 19
        {
            return Ok(false);
        }
        let (digits, cells) = (line.text.trim(), crate::text::counted(row.cells.len, "cell"));
        Err(line.error(format!(
            "{} may be a cut-off row, with {cells} where the others have {cols}; \
             complete it, or write `run {}` to play that many rounds",
            quote(digits),
            lone_digits(digits).unwrap_or("N")
        )))
    }

    /// Whether a lone number is a packed row with a wrong digit, as `10201` is below `00100`.
    fn is_damaged_row(&self, text: &str) -> bool {
        let is_mostly_bits =
            |digits: &str| 4 * digits.matches(['0', '1']).count() >= 3 * digits.len();
        let is_unfinished = self.rows.len() != self.width() || self.declared.is_some();
        self.is_packed
            && is_unfinished
            && lone_digits(text)
                .is_some_and(|digits| digits.len() == self.width() && is_mostly_bits(digits))
    }

    fn add(&mut self, row: Row, line: u64, header: Option<Header>) -> Result<()> {
        if self.rows.is_empty() {
            self.is_packed = row.is_packed;
            self.declared = header.map_or(Ok(None), |header| header.size_for(row.cells.len))?;
        }
        self.widths.push((line, row.cells.len));
        self.rows.push(row.cells);
        Ok(())
    }

    fn finish(self, header: Option<Header>, flat: Flat) -> Result<Found> {
        check_even(&self.widths)?;
        let (rows, cols) = (self.rows.len(), self.width());
        let board = if let Some(flat) = self.folded(flat).filter(|_| self.declared.is_none()) {
            let cell = |index: usize| self.rows[index / cols].get(index % cols);
            let fold = |row: usize| {
                let mut bits = Bits::default();
                (0..flat.cols as usize)
                    .for_each(|col| bits.push(cell(row * flat.cols as usize + col)));
                bits.words
            };
            board_of((0..flat.rows as usize).map(fold), flat)
        } else {
            let size = Size { rows: rows as u32, cols: cols as u32 };
            if let Some(header) = header.filter(|_| self.declared != Some(size)) {
                return Err(header.mismatch(rows, cols));
            }
            check_sides(rows, cols)?;
            board_of(self.rows.into_iter().map(|row| row.words), size)
        };
        let size = board.size();
        Ok(Found::grid(Store::Board(board), size))
    }
}
