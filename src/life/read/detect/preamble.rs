//! What stands above a board or pattern, and what that says about its form.

use anyhow::{Result, bail};

use super::Kind;
use super::ahead::Stash;
use crate::life::read::Reader;
use crate::life::read::header::Header;
use crate::life::read::shape::is_tagged;
use crate::text::{Line, quote, words};

const EXPECTED: &str =
    "rows of 0 and 1, a picture of * and ., ROW COL pairs, or a pattern such as RLE";

/// What has been seen so far.
#[derive(Default)]
pub(super) struct Preamble {
    pub(super) reader: Reader,
    pub(super) header: Option<Header>,
    pub(super) count: Option<(u64, i64)>,
    pub(super) is_column_first: bool,
    /// Blank lines and banners, which are rows only if a picture follows.
    pub(super) held: Stash,
    pub(super) banners: usize,
    /// The last comment of each kind that gives a pattern's position or rule.
    pub(super) directives: Vec<Line>,
    pub(super) has_bang_comment: bool,
    pub(super) has_tagged_comment: bool,
    pub(super) first_title: Option<Line>,
    /// A title below the size header, which may be rows in symbols that we do not know.
    pub(super) late_title: Option<Line>,
    /// A title that seems meant as the header of RLE.
    pub(super) stray_header: Option<Line>,
    pub(super) is_after_prose: bool,
}

impl Preamble {
    pub(super) fn declare(&mut self, line: &Line, sides: [i64; 2], is_explicit: bool) {
        self.header = Some(Header { line: line.number, sides, is_explicit });
        (self.held, self.banners) = (Stash::default(), 0);
    }

    fn skip_prose(&mut self) {
        self.is_after_prose = true;
        if self.banners == 0 {
            self.held = Stash::default();
        }
    }

    pub(super) fn skip_title(&mut self, line: Line) -> Result<()> {
        if matches!(line.text.trim(), "P4" | "P5" | "P6") {
            return Err(line.error("the input is an image; only text can be read"));
        }
        let names: Vec<String> = words(&line.text).take(3).map(str::to_ascii_lowercase).collect();
        self.is_column_first = matches!(&names[..], [a, b] if a == "x" && b == "y" || a.starts_with("col") && b.starts_with("row"));
        let tight: String = line.text.to_ascii_lowercase().split_whitespace().collect();
        if tight.contains("rule=") || tight.contains("x=") && tight.contains("y=") {
            self.stray_header.get_or_insert(line.clone());
        }
        if self.header.is_some() { &mut self.late_title } else { &mut self.first_title }
            .get_or_insert(line);
        self.skip_prose();
        Ok(())
    }

    pub(super) fn skip_comment(&mut self, line: Line) {
        self.has_bang_comment |= line.text.starts_with('!');
        self.has_tagged_comment |= is_tagged(&line.text);
        let tag = |text: &str| {
            ["#CXRLE", "#r ", "#R ", "#P"]
                .iter()
                .position(|tag| text.starts_with(tag))
                .map(|tag| (tag, text.contains("Pos")))
        };
        if tag(&line.text).is_some() {
            self.directives.retain(|earlier| tag(&earlier.text) != tag(&line.text));
            self.directives.push(line);
        }
        self.skip_prose();
    }

    /// The form of rows of symbols, which only the comments and the file's name tell apart.
    pub(super) fn drawing(&self, row: &str) -> Kind {
        let is_spaced = row.contains([' ', '\t', ',', ';']);
        match self.reader.form {
            Some(_) => Kind::Picture,
            None if self.header.is_some() => Kind::Picture,
            None if self.directives.iter().any(|line| line.text.starts_with("#P")) => Kind::Life105,
            None if self.has_bang_comment && !is_spaced || self.reader.is_named_cells => {
                Kind::Cells
            }
            None => Kind::Picture,
        }
    }

    /// The form of a board that ends, at a command or with the input, before any row decided it.
    pub(super) fn without_rows(&mut self, command: Option<&Line>) -> Result<Kind> {
        if let Some(line) = self.late_title.as_ref().filter(|_| self.banners == 0) {
            let text = quote(line.text.trim());
            return Err(
                line.error(format!("{text} is not a row, and no row follows; expected {EXPECTED}"))
            );
        }
        let held = &self.held.lines;
        let is_blank_board = held.len() > 1
            && held.iter().all(|line| line.text == held[0].text && line.text.len() > 1);
        match (self.header, &self.first_title) {
            _ if self.banners > 0 || is_blank_board && self.first_title.is_none() => {
                Ok(self.drawing(""))
            }
            (Some(header), _) if header.is_explicit => Ok(Kind::Coordinates),
            (Some(header), _) if header.sides == [0, 0] => Ok(Kind::Coordinates),
            (Some(_), _) if is_blank_board => Ok(Kind::Picture),
            (Some(header), _) => bail!(
                "line {}: a size or a count has no rows below it; for an empty board write `size {} {}`",
                header.line,
                header.sides[0],
                header.sides[1]
            ),
            (None, None) if self.has_bang_comment && self.reader.form.is_none() => Ok(Kind::Cells),
            (None, title) => match title.as_ref().or(command) {
                Some(line) => Err(line.error(format!(
                    "found {} but no board; expected {EXPECTED}",
                    quote(line.text.trim())
                ))),
                None => bail!("the board is empty; expected {EXPECTED}, or use --random"),
            },
        }
    }
}
