//! Reads the lines of a board to their end, once, before any form looks at them.
//!
//! Where they end depends on their text alone, and never on when it arrives. Settings and comments
//! go to the source as they come by. Rows are kept as bits, so the largest board fits in memory.

use anyhow::Result;

use super::array::start::{ArrayStart, is_viewer_script};
use super::array::{Array, ArrayPart};
use super::entry::{Entry, Kind, has_hash_as_cell};
use super::header::Header;
use super::long_list::{LongList, Pair};
use super::row::Row;
use super::table::{Table, TableLine};
use crate::life::engine::memory::Headroom;
use crate::life::formats::read::patterns::rle_header_in;
use crate::life::formats::read::reader::{BoardEnd, Reader};
use crate::life::formats::read::setting::{Meaning, Setting};
use crate::life::formats::read::signs::{Format, Signs, is_directive, plain_pair};
use crate::life::formats::read::source::Source;
use crate::life::formats::transcript::Sentence;
use crate::life::game::command::Command;
use crate::life::rules::geometry::{Edges, SIDES};
use crate::support::error::{bail, ensure};
use crate::support::text::{Line, quote, words};

pub(super) const LONGEST_SIDE: usize = *SIDES.end() as usize;
/// The tallest board with gaps between its rows, and the widest with blanks between its cells.
const MOST_ENTRIES: usize = 4 * LONGEST_SIDE;
const LONGEST_ROW: usize = 4 * LONGEST_SIDE;
const MOST_BYTES: usize = 600 << 20;
/// Only this many lines of words are searched for a mention of a size or a rule.
const MOST_TITLES: usize = 1000;
/// After this many entries, a pair of coordinates can be neither a header nor a row.
const SHORTEST_LONG_LIST: usize = 16;
/// A line with more words is a sentence, even if it begins with `run` or `add`.
const LONGEST_COMMAND: usize = 4;
/// The digits of the largest count of rounds.
const LONGEST_NUMBER: usize = 19;

/// The lines of a board.
#[derive(Default)]
pub(in crate::life::formats::read) struct Cut {
    pub(super) entries: Vec<Entry>,
    /// The pairs of a list, where they are too many to have an entry each.
    pub(super) long_list: Option<LongList>,
    /// An array held the cells, so its last bracket shows that they are complete.
    pub(super) has_array: bool,
    /// The entries before this index could all stand above the cells.
    pub(super) head: usize,
}

/// What the input turns out to be.
pub(in crate::life::formats::read) enum Opening {
    Board(Cut),
    /// A sign has named a format, whose lines are left unread.
    Signed(Format),
}

/// How far the lines have come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// Only titles and comments so far.
    Titles,
    /// A size, numbers or ruled lines, which may yet be a header.
    Head,
    Body,
    /// Words have followed the cells.
    Tail,
}

/// What becomes of a line.
enum Step {
    Next,
    /// The line follows the board.
    End,
    Signed(Format),
}

struct Cutter<'a, 'b, 'c> {
    source: &'a mut Source<'b, 'c>,
    reader: &'a Reader,
    /// `None` inside a frame of a transcript, which ends at the next sentence.
    signs: Option<Signs>,
    cut: Cut,
    stage: Stage,
    header: Header,
    table: Option<Table>,
    /// The index of the last entry that is data.
    last_data: Option<usize>,
    titles: usize,
    bytes: usize,
    headroom: Headroom,
}

impl Cut {
    /// Reads up to a sign, a command or the end of the input.
    pub(in crate::life::formats::read) fn read(
        source: &mut Source<'_, '_>,
        reader: &Reader,
    ) -> Result<Opening> {
        let mut cutter = Cutter::new(source, reader, Some(Signs::new(reader)));
        let format = cutter.run()?;
        let Cutter { source, signs, cut, stage, .. } = cutter;
        let signs = signs.unwrap_or_default();
        Ok(match signs.conclude(format, stage == Stage::Titles, source) {
            Some(format) => Opening::Signed(format),
            None => Opening::Board(cut),
        })
    }

    /// Reads the lines below the heading of a transcript's frame.
    pub(in crate::life::formats::read) fn read_frame(
        heading: &Line,
        source: &mut Source<'_, '_>,
        reader: &Reader,
    ) -> Result<Cut> {
        let mut cutter = Cutter::new(source, reader, None);
        cutter.push(Entry::gap(heading.clone()))?;
        cutter.run()?;
        Ok(cutter.cut)
    }

    pub(in crate::life::formats::read) fn has_rows(&self) -> bool {
        self.entries.iter().any(|entry| entry.row.is_some() || entry.kind == Kind::Data)
    }

    /// Whether no row has another symbol. The lines of a border are no rows.
    pub(in crate::life::formats::read) fn has_only(&self, symbol: char) -> bool {
        let rows = || self.entries.iter().filter_map(Entry::symbols);
        let is_walled = rows().any(|row| row.is_walled);
        rows()
            .filter(|row| row.is_walled == is_walled)
            .flat_map(|row| row.symbols())
            .all(|it| it == symbol)
    }
}

impl<'a, 'b, 'c> Cutter<'a, 'b, 'c> {
    fn new(source: &'a mut Source<'b, 'c>, reader: &'a Reader, signs: Option<Signs>) -> Self {
        Cutter {
            source,
            reader,
            signs,
            cut: Cut::default(),
            stage: Stage::Titles,
            header: Header::default(),
            table: None,
            last_data: None,
            titles: 0,
            bytes: 0,
            headroom: Headroom::default(),
        }
    }

    fn run(&mut self) -> Result<Option<Format>> {
        let mut line = Line::default();
        while self.source.next_into(&mut line)? {
            match self.take(&line)? {
                Step::Next => {}
                Step::End => {
                    self.source.leave_command(line);
                    break;
                }
                Step::Signed(format) => {
                    self.check_above(&line)?;
                    self.source.unread(line);
                    return Ok(Some(format));
                }
            }
        }
        Ok(None)
    }

    /// Refuses a board above the line that names a format. Rows such as `ooo` may be its first runs.
    fn check_above(&self, sign: &Line) -> Result<()> {
        let start = self.signs.as_ref().and_then(Signs::first_line).unwrap_or(sign.number);
        let above = self.cut.entries.iter().take_while(|entry| entry.line.number < start);
        let mut cells = above.filter(|entry| entry.kind == Kind::Data && !entry.has_comment_mark());
        match cells.next().filter(|_| self.stage >= Stage::Body) {
            Some(first) => Err(sign.error(format!(
                "{} begins a second board, below the one on line {}; keep one of them",
                quote(sign.text.trim()),
                first.line.number
            ))),
            None => Ok(()),
        }
    }

    fn take(&mut self, line: &Line) -> Result<Step> {
        if self.table.is_none()
            && let Some(list) = &mut self.cut.long_list
            && let Some(numbers) = plain_pair(&line.text)
            && list.add(Pair { line: line.number, numbers })?
        {
            return Ok(Step::Next);
        }
        let next_label = self.last_row_label().and_then(|label| label.checked_add(1));
        let in_table = self.table.as_ref().map(|table| table.read(&line.text)).transpose();
        match in_table.map_err(|cause| line.locate(cause))? {
            Some(TableLine::Creature(numbers)) => self.push(Entry::pair(line, numbers))?,
            Some(TableLine::EmptyCell) => {}
            Some(TableLine::Other) | None => {
                return self.take_entry(line, Entry::new(line, self.reader.alive, next_label));
            }
        }
        Ok(Step::Next)
    }

    fn take_entry(&mut self, line: &Line, entry: Entry) -> Result<Step> {
        let has_data = self.stage > Stage::Titles;
        match &mut self.signs {
            Some(signs) => {
                if let Some(format) =
                    signs.see(line, entry.symbols().is_some(), has_data, self.source)?
                {
                    return Ok(Step::Signed(format));
                }
            }
            None if Sentence::recognise(&line.text).is_some() => return Ok(Step::End),
            None => {}
        }
        if is_directive(entry.text()) && self.signs.is_some() {
            return Ok(Step::Next);
        } else if entry.kind == Kind::Comment {
            self.source.skip_comment(line);
        } else if self.is_command(&entry) {
            self.check_after_command(&entry)?;
            return Ok(Step::End);
        } else if entry.kind == Kind::Words || entry.text().starts_with(['[', '{']) {
            if let Some(start) =
                ArrayStart::in_line(&line.text).filter(|_| self.stage < Stage::Tail)
                && !is_viewer_script(&line.text, self.source)?
            {
                self.read_array(line, start)?;
                return Ok(Step::Next);
            } else if entry.kind == Kind::Words && self.take_words(line)? {
                return Ok(Step::Next);
            }
        } else if entry.kind == Kind::Data && self.stage < Stage::Body {
            self.source.skip_comment_after(line);
        }
        self.push(entry)?;
        Ok(Step::Next)
    }

    fn last_row_label(&self) -> Option<i64> {
        self.cut.entries[self.last_data?].row.as_ref()?.label
    }

    /// Above the cells nothing is a command, and in prose only what can be obeyed.
    fn is_command(&self, entry: &Entry) -> bool {
        let text = entry.text();
        let is_long_row = entry.symbols().is_some_and(|row| row.count > LONGEST_NUMBER);
        if is_long_row {
            return false;
        } else if entry.numbers.len() == 1 {
            return entry.may_be_rounds() && self.is_surely_rounds(entry);
        } else if self.stage == Stage::Titles || has_hash_as_cell(text) || !Command::is_meant(text)
        {
            return false;
        }
        match Command::parse(text) {
            // Some course files have such a line in their header.
            Ok(Some(Command::Wrap | Command::NoWrap)) => self.stage > Stage::Head,
            Ok(_) => true,
            Err(_) => self.stage < Stage::Tail && words(text).nth(LONGEST_COMMAND).is_none(),
        }
    }

    /// Whether a bare number ends the board at once. Any other is left to the forms.
    fn is_surely_rounds(&self, number: &Entry) -> bool {
        if self.reader.end == BoardEnd::Word || self.stage != Stage::Body || self.signs.is_none() {
            return false;
        }
        let above = self.last_data.and_then(|index| self.cut.entries[index].symbols());
        let may_be_row = |above: &Row| {
            let has_digits = above.symbols().any(|symbol| symbol.is_ascii_digit());
            let is_bare = has_digits && (above.is_packed() || above.symbols().eq(['1']));
            match number.symbols() {
                Some(row) => is_bare || row.count == above.count && above.is_packed(),
                None => is_bare && number.text().len() >= above.count,
            }
        };
        self.cut.has_array || !above.is_some_and(may_be_row)
    }

    /// A `y` or `n` between a header and its rows is no command, but we cannot know what it is.
    fn check_after_command(&mut self, command: &Entry) -> Result<()> {
        let is_answer = words(command.text()).nth(1).is_none();
        if self.stage != Stage::Head
            || self.header.figures.is_empty()
            || !is_answer
            || self.source.is_typed()
        {
            return Ok(());
        }
        let below =
            self.source.peek_past(|text| words(text).next().is_none() && !text.contains('#'))?;
        match below.filter(|below| Command::parse(&below.text).is_err()) {
            Some(below) => Err(command.line.error(format!(
                "{} is a command, but line {} below it is none; remove it if it is a part of the header",
                command.quoted(),
                below.number
            ))),
            None => Ok(()),
        }
    }

    /// Tells whether the line is a setting, which needs no entry.
    fn take_words(&mut self, line: &Line) -> Result<bool> {
        // The line may be skipped, so it must not be a size or a row that was lost in decoding.
        line.check_symbols()?;
        let edges =
            match Command::is_meant(&line.text).then(|| Command::parse(&line.text).ok()?).flatten()
            {
                Some(Command::Wrap) => Some(Edges::Wrap),
                Some(Command::NoWrap) => Some(Edges::Dead),
                _ => None,
            };
        let bare = edges.map(|edges| vec![Setting::of(&line.text, Meaning::Edges(Some(edges)))]);
        if let Some(settings) = bare
            .or_else(|| Setting::all_in(&line.text))
            .filter(|_| rle_header_in(&line.text).is_none())
        {
            self.source.stated.add(line.number, settings);
            if self.source.stated.size().is_some() {
                self.stage = self.stage.max(Stage::Head);
            }
            // The blank lines above it are no rows.
            if self.stage < Stage::Body {
                self.push(Entry::gap(Line { number: line.number, text: String::new() }))?;
            }
            return Ok(true);
        }
        self.titles += 1;
        if self.stage >= Stage::Body || self.titles > MOST_TITLES {
            return Ok(false);
        }
        if let Some(table) = Table::under(&line.text) {
            self.source
                .stated
                .add(line.number, [Setting::of(&line.text, Meaning::Axes(table.axes))]);
            self.table = Some(table);
        } else {
            self.source.stated.mention_in_title(line);
        }
        Ok(false)
    }

    fn read_array(&mut self, line: &Line, start: ArrayStart) -> Result<()> {
        if self.stage >= Stage::Body {
            let text = quote(line.text.trim());
            return Err(line.error(format!("{text} begins a second board; keep one of them")));
        }
        self.source.stated.add(line.number, start.settings(&line.text));
        let mut array = Array::new(line.number, &line.text[start.at..], self.reader.alive);
        while let Some(part) = array.next_part(self.source.lines())? {
            match part {
                ArrayPart::Entry(entry) => self.push(entry)?,
                ArrayPart::Setting(line, setting) => self.source.stated.add(line, [setting]),
            }
        }
        self.cut.has_array = true;
        self.stage = Stage::Body;
        Ok(())
    }

    fn push(&mut self, entry: Entry) -> Result<()> {
        self.advance(&entry)?;
        if self.absorb(&entry)? {
            return Ok(());
        }
        // Of a long text, only the first line and those nearest to the cells matter.
        let is_text = |entry: &Entry| matches!(entry.kind, Kind::Words | Kind::Comment);
        if let [.., first, second, third] = &self.cut.entries[..]
            && [first, second, third]
                .into_iter()
                .all(|above| above.kind == entry.kind && is_text(above))
        {
            self.bytes -= self.cut.entries.remove(self.cut.entries.len() - 2).bytes();
        }
        self.check_limits(&entry)?;
        if entry.kind == Kind::Data {
            self.last_data = Some(self.cut.entries.len());
        }
        self.cut.entries.push(entry);
        if self.stage < Stage::Body {
            self.cut.head = self.cut.entries.len();
        }
        Ok(())
    }

    /// Moves on to the stage that an entry begins.
    fn advance(&mut self, entry: &Entry) -> Result<()> {
        match (entry.kind, self.stage) {
            (Kind::Words, Stage::Body) => self.stage = Stage::Tail,
            (Kind::Data, Stage::Titles | Stage::Head) => {
                // Two ruled lines that touch are rows.
                let is_plain = |entry: &Entry| entry.is_ruled() && !entry.has_comment_mark();
                let are_rows = is_plain(entry) && self.cut.entries.last().is_some_and(is_plain);
                let is_head = self.header.add(entry) || entry.is_ruled() && !are_rows;
                self.stage = if is_head { Stage::Head } else { Stage::Body };
            }
            (Kind::Data, Stage::Body) if self.cut.has_array => ensure!(
                entry.may_be_rounds() || entry.is_ruled() || entry.numbers == [-1, -1],
                Invalid,
                "line {}: found {} after the end of the array; give one board, and then only commands",
                entry.line.number,
                entry.quoted()
            ),
            _ => {}
        }
        Ok(())
    }

    /// Tells whether the entry has gone into the long list.
    fn absorb(&mut self, entry: &Entry) -> Result<bool> {
        let pairs = Pair::all_in(entry).filter(|pairs| pairs.iter().all(LongList::takes));
        let is_long = self.cut.entries.len() >= SHORTEST_LONG_LIST && self.stage == Stage::Body;
        if pairs.is_some() && is_long && entry.row.is_none() && self.ends_in_pairs() {
            self.cut.long_list.get_or_insert_with(LongList::default);
        }
        let Some(list) = &mut self.cut.long_list else { return Ok(false) };
        for &pair in pairs.iter().flatten() {
            list.add(pair)?;
        }
        Ok(pairs.is_some() || entry.is_gap())
    }

    fn ends_in_pairs(&self) -> bool {
        self.last_data.is_some_and(|index| Pair::all_in(&self.cut.entries[index]).is_some())
    }

    fn check_limits(&mut self, entry: &Entry) -> Result<()> {
        let line = entry.line.number;
        let is_too_long =
            |entry: &Entry| entry.symbols().is_some_and(|row| row.end() > LONGEST_ROW);
        // One long row may fill a whole board.
        if is_too_long(entry)
            && self.last_data.is_some_and(|last| is_too_long(&self.cut.entries[last]))
        {
            bail!(Limit, "line {line}: the board is past the limit of {LONGEST_SIDE} cells a side");
        }
        ensure!(
            self.cut.entries.len() < MOST_ENTRIES,
            Limit,
            "line {line}: the input has too many lines for a board, whose limit is {LONGEST_SIDE} rows"
        );
        self.bytes += entry.bytes();
        ensure!(
            self.bytes <= MOST_BYTES,
            Limit,
            "line {line}: the lines so far need more than the limit of {} MiB",
            MOST_BYTES >> 20
        );
        self.headroom.check(self.bytes as u64)
    }
}
