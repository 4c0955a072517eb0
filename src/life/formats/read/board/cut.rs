//! The lines of a board, kept until the forms have read them. Rows are kept as bits and a long list
//! as a sparse board, so that the largest input fits in memory.

use anyhow::Result;

use super::entry::{Entry, Kind};
use super::header::Header;
use super::long_list::{LongList, Pair};
use crate::life::engine::memory::Headroom;
use crate::life::rules::geometry::SIDES;
use crate::support::error::ensure;

pub(super) const LONGEST_SIDE: usize = *SIDES.end() as usize;
/// The lines of the tallest board, or the characters of the widest, with room for gaps.
const MOST_WITH_GAPS: usize = 4 * LONGEST_SIDE;
const MOST_BYTES: usize = 600 << 20;
/// After this many entries, a pair of coordinates can be neither a header nor a row.
const SHORTEST_LONG_LIST: usize = 16;

/// How far the lines have come.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// Only titles and comments so far.
    #[default]
    Titles,
    /// A size, numbers or ruled lines, which may yet be a header.
    Head,
    Body,
    /// Words have followed the cells.
    Tail,
}

#[derive(Default)]
pub(in crate::life::formats::read) struct Cut {
    pub(super) entries: Vec<Entry>,
    pub(super) long_list: Option<LongList>,
    /// An array held the cells, so its last bracket shows that they are complete.
    pub(super) has_array: bool,
    /// A command has ended the lines.
    pub(super) has_command: bool,
    pub(super) stage: Stage,
    /// The longest header that there could be, and the entries that it would take.
    pub(super) header: Header,
    pub(super) head: usize,
    last_data: Option<usize>,
    bytes: usize,
    headroom: Headroom,
}

impl Cut {
    pub(crate) fn has_rows(&self) -> bool {
        self.entries.iter().any(|entry| entry.row.is_some() || entry.kind == Kind::Data)
    }

    /// Whether no row has another symbol. The lines of a border are no rows.
    pub(crate) fn has_only(&self, symbol: char) -> bool {
        let rows = || self.entries.iter().filter_map(Entry::symbols);
        let is_walled = rows().any(|row| row.is_walled);
        rows().all(|row| row.is_walled != is_walled || row.symbols().all(|it| it == symbol))
    }

    pub(super) fn last_data(&self) -> Option<&Entry> {
        self.entries.get(self.last_data?)
    }

    /// A size has been stated above the cells, so the lines that were ruled above it are no rows.
    pub(super) fn begin_header(&mut self) {
        self.entries.retain(|entry| !entry.is_ruled());
        self.last_data = self.entries.iter().rposition(|entry| entry.kind == Kind::Data);
        self.stage = Stage::Head;
    }

    pub(super) fn push(&mut self, entry: Entry) -> Result<()> {
        self.advance(&entry);
        if self.absorb(&entry)? {
            return Ok(());
        }
        // Of a long text, only the first line and those nearest to the cells matter.
        if let [.., first, second, third] = &self.entries[..]
            && matches!(entry.kind, Kind::Words | Kind::Comment)
            && [first.kind, second.kind, third.kind] == [entry.kind; 3]
        {
            self.bytes -= self.entries.remove(self.entries.len() - 2).bytes();
        }
        self.check_limits(&entry).map_err(|cause| entry.line.locate(cause))?;
        if entry.kind == Kind::Data {
            self.last_data = Some(self.entries.len());
        }
        self.entries.push(entry);
        if self.stage < Stage::Body {
            self.head = self.entries.len();
        }
        Ok(())
    }

    /// Moves on to the stage that an entry begins.
    fn advance(&mut self, entry: &Entry) {
        // Two ruled lines that touch are rows.
        let is_plain = |entry: &Entry| entry.is_ruled() && !entry.has_comment_mark();
        let are_rows = is_plain(entry) && self.entries.last().is_some_and(is_plain);
        self.stage = match (entry.kind, self.stage) {
            (Kind::Words, Stage::Body) => Stage::Tail,
            (Kind::Data, Stage::Titles | Stage::Head) => {
                let is_head = self.header.add(entry) || entry.is_ruled() && !are_rows;
                if is_head { Stage::Head } else { Stage::Body }
            }
            (_, stage) => stage,
        };
    }

    /// Tells whether the entry has gone into the long list.
    fn absorb(&mut self, entry: &Entry) -> Result<bool> {
        let pairs = Pair::all_in(entry).filter(|pairs| pairs.iter().all(LongList::takes));
        let is_long = self.entries.len() >= SHORTEST_LONG_LIST && self.stage == Stage::Body;
        let is_list = || entry.row.is_none() && self.last_data().and_then(Pair::all_in).is_some();
        if pairs.is_some() && is_long && is_list() {
            self.long_list.get_or_insert_with(LongList::default);
        }
        let Some(list) = &mut self.long_list else { return Ok(false) };
        for &pair in pairs.iter().flatten() {
            list.add(pair)?;
        }
        Ok(pairs.is_some() || entry.is_gap())
    }

    fn check_limits(&mut self, entry: &Entry) -> Result<()> {
        // One long row may fill a whole board.
        let is_too_long =
            |entry: &Entry| entry.symbols().is_some_and(|row| row.end() > MOST_WITH_GAPS);
        let is_too_wide = is_too_long(entry) && self.last_data().is_some_and(is_too_long);
        ensure!(!is_too_wide, Limit, "the board is past the limit of {LONGEST_SIDE} cells a side");
        ensure!(
            self.entries.len() < MOST_WITH_GAPS,
            Limit,
            "the input has too many lines for a board, whose limit is {LONGEST_SIDE} rows"
        );
        self.bytes += entry.bytes();
        ensure!(
            self.bytes <= MOST_BYTES,
            Limit,
            "the lines so far are past the limit of {} MiB",
            MOST_BYTES >> 20
        );
        self.headroom.check(self.bytes as u64)
    }
}
