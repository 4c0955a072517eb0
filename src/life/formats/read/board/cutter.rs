//! Reads the lines of a board to their end, once, before any form looks at them.
//!
//! Where they end depends on their text alone, and never on when it arrives. Settings and comments
//! go to the source as they come by.

use anyhow::Result;

use super::array::start::{ArrayStart, is_viewer_script};
use super::array::{Array, ArrayPart};
use super::cut::{Cut, Stage};
use super::entry::{Entry, Kind, has_hash_as_cell, has_word};
use super::long_list::Pair;
use super::row::Row;
use super::table::{Table, TableLine, is_round};
use crate::life::formats::read::patterns::rle_header_in;
use crate::life::formats::read::reader::{BoardEnd, Reader};
use crate::life::formats::read::setting::{Meaning, Setting, is_rule};
use crate::life::formats::read::signs::{InputFormat, Signs, is_directive, plain_pair};
use crate::life::formats::read::source::Source;
use crate::life::formats::transcript::Sentence;
use crate::life::game::command::Command;
use crate::support::text::{Line, quote, words};

/// A line with more words is a sentence, even if it begins with `run` or `add`.
const LONGEST_COMMAND: usize = 4;
/// The digits of the largest count of rounds.
const LONGEST_NUMBER: usize = 19;

/// What the input turns out to be.
pub(in crate::life::formats::read) enum Opening {
    Board(Box<Cut>),
    /// A sign has named a format, whose lines are left unread.
    Signed(InputFormat),
}

struct Cutter<'a, 'b, 'c> {
    source: &'a mut Source<'b, 'c>,
    reader: &'a Reader,
    /// `None` inside a frame of a transcript, which ends at the next sentence.
    signs: Option<Signs>,
    cut: Cut,
    table: Option<Table>,
    /// A comment among the cells that announces another round.
    next_round: Option<Line>,
}

/// Reads up to a sign, a command or the end of the input.
pub(in crate::life::formats::read) fn open(
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Opening> {
    let signs = Some(Signs::new(reader));
    let mut cutter =
        Cutter { source, reader, signs, cut: Cut::default(), table: None, next_round: None };
    let format = cutter.run()?;
    let Cutter { source, signs, cut, .. } = cutter;
    let format = signs.and_then(|signs| signs.conclude(format, cut.stage == Stage::Titles, source));
    Ok(format.map_or_else(|| Opening::Board(Box::new(cut)), Opening::Signed))
}

/// Reads the lines below the heading of a transcript's frame.
pub(in crate::life::formats::read) fn frame(
    heading: &Line,
    source: &mut Source<'_, '_>,
    reader: &Reader,
) -> Result<Cut> {
    let mut cutter =
        Cutter { source, reader, signs: None, cut: Cut::default(), table: None, next_round: None };
    cutter.cut.push(Entry::gap(heading.clone()))?;
    cutter.run()?;
    Ok(cutter.cut)
}

impl Cutter<'_, '_, '_> {
    /// Returns the format whose sign has ended the lines, if one has.
    fn run(&mut self) -> Result<Option<InputFormat>> {
        let mut line = Line::default();
        while self.source.next_into(&mut line)? {
            if self.next_round.is_none() && self.take_pair(&line)? {
                continue;
            }
            let label =
                self.cut.last_data().and_then(|above| above.row.as_ref()?.label?.checked_add(1));
            let entry = Entry::new(&line, self.reader.alive, label);
            let has_data = self.cut.stage > Stage::Titles;
            if let Some(signs) = &mut self.signs
                && let Some(format) =
                    signs.see(&line, entry.symbols().is_some(), has_data, self.source)?
            {
                self.check_above(&line)?;
                self.source.unread(line);
                return Ok(Some(format));
            }
            let ends_frame = self.signs.is_none() && Sentence::recognise(&line.text).is_some();
            if ends_frame || self.is_command(&entry)? {
                self.cut.has_command = !ends_frame;
                self.source.leave_command(line);
                break;
            }
            self.take(&line, entry)?;
        }
        Ok(None)
    }

    /// Tells whether the line is one of a table, or one more of a long list.
    fn take_pair(&mut self, line: &Line) -> Result<bool> {
        if let Some(table) = &self.table {
            match table.read(&line.text).map_err(|cause| line.locate(cause))? {
                TableLine::Creature(numbers) => self.cut.push(Entry::pair(line, numbers))?,
                TableLine::EmptyCell => {}
                TableLine::Other => return Ok(false),
            }
            return Ok(true);
        }
        let Some(list) = &mut self.cut.long_list else { return Ok(false) };
        plain_pair(&line.text)
            .map_or(Ok(false), |numbers| list.add(Pair { line: line.number, numbers }))
    }

    fn take(&mut self, line: &Line, entry: Entry) -> Result<()> {
        let stage = self.cut.stage;
        let may_be_array = entry.kind == Kind::Words || entry.text().starts_with(['[', '{']);
        let array = (may_be_array && stage < Stage::Tail).then(|| ArrayStart::in_line(&line.text));
        if let Some(start) = array.flatten()
            && !is_viewer_script(&line.text, self.source)?
        {
            return self.read_array(line, start);
        }
        match entry.kind {
            _ if is_directive(entry.text()) && self.signs.is_some() => return Ok(()),
            Kind::Comment => {
                self.source.skip_comment(line);
                let first =
                    line.text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
                if stage == Stage::Body && first.is_some_and(is_round) {
                    self.next_round = Some(line.clone());
                }
            }
            Kind::Data
                if stage == Stage::Body && !entry.may_follow() && self.next_round.is_some() =>
            {
                return Err(second_board(self.next_round.as_ref().unwrap_or(line)));
            }
            Kind::Words => return self.take_words(line, entry),
            Kind::Data if stage < Stage::Body => self.source.skip_comment_after(line),
            Kind::Data
                if stage == Stage::Body
                    && self.cut.has_array
                    && !entry.may_follow()
                    && !entry.is_ruled() =>
            {
                return Err(second_board(line));
            }
            Kind::Data | Kind::Blank => {}
        }
        self.cut.push(entry)
    }

    fn take_words(&mut self, line: &Line, entry: Entry) -> Result<()> {
        // The line may be skipped, so it must not be a size or a row that was lost in decoding.
        line.check_symbols()?;
        let Cutter { source, cut, .. } = self;
        let is_above = cut.stage < Stage::Body;
        // Below the cells, `13x9` and `x, 9` are likelier damaged pairs than sizes.
        let text = entry.text();
        let is_named = has_word(text) || text.contains(['=', ':', '/']) || is_rule(text);
        let may_set = is_above || is_named && !text.starts_with(|c: char| c.is_ascii_digit());
        if let Some(settings) =
            Setting::all_in(&line.text).filter(|_| may_set && rle_header_in(&line.text).is_none())
        {
            source.stated.add(line.number, settings);
            if source
                .stated
                .size()
                .is_some_and(|size| size.line == line.number || cut.stage == Stage::Titles)
                && is_above
            {
                cut.begin_header();
            }
            // The blank lines above a setting are no rows.
            let gap = Entry::gap(Line { number: line.number, text: String::new() });
            return if is_above { cut.push(gap) } else { Ok(()) };
        }
        if is_above {
            match Table::under(&line.text) {
                Some(table) => {
                    source.stated.add(
                        line.number,
                        [Setting::of(&line.text, Meaning::Axes(Some(table.axes)))],
                    );
                    self.table = Some(table);
                }
                None => source.stated.mention(line, true),
            }
        }
        cut.push(entry)
    }

    fn read_array(&mut self, line: &Line, start: ArrayStart) -> Result<()> {
        if self.cut.stage >= Stage::Body {
            return Err(second_board(line));
        }
        self.source.stated.add(line.number, start.settings(&line.text));
        let mut array = Array::new(line.number, &line.text[start.at..], self.reader.alive);
        while let Some(part) = array.next_part(self.source.lines())? {
            match part {
                ArrayPart::Entry(entry) => self.cut.push(entry)?,
                ArrayPart::Comment(line) => self.source.stated.mention(&line, false),
                ArrayPart::Setting(line, setting) => self.source.stated.add(line, [setting]),
            }
        }
        self.cut.has_array = true;
        self.cut.stage = Stage::Body;
        Ok(())
    }

    /// Refuses a board above the line that names a format. Rows such as `ooo` may be its first runs.
    fn check_above(&self, sign: &Line) -> Result<()> {
        let start = self.signs.as_ref().and_then(Signs::first_line).unwrap_or(sign.number);
        let mut above = self.cut.entries.iter().take_while(|entry| entry.line.number < start);
        let has_cells = above.any(|entry| entry.kind == Kind::Data && !entry.has_comment_mark());
        if has_cells && self.cut.stage >= Stage::Body { Err(second_board(sign)) } else { Ok(()) }
    }

    /// Above the cells nothing is a command, and in prose only what can be obeyed.
    fn is_command(&mut self, entry: &Entry) -> Result<bool> {
        let (text, stage) = (entry.text(), self.cut.stage);
        let is_sure_row =
            entry.symbols().is_some_and(|row| row.is_walled || row.count > LONGEST_NUMBER);
        if entry.numbers.len() == 1 {
            return Ok(entry.may_be_rounds() && self.is_surely_rounds(entry));
        } else if stage == Stage::Titles
            || is_sure_row
            || has_hash_as_cell(text)
            || !Command::is_meant(text)
        {
            return Ok(false);
        }
        Ok(match Command::parse(text) {
            // Some course files have such a line in their header.
            Ok(Some(Command::Wrap | Command::NoWrap)) => stage > Stage::Head,
            Ok(_) if stage == Stage::Head && words(text).nth(1).is_none() => {
                self.check_below(entry).map(|()| true)?
            }
            Ok(_) => true,
            Err(_) => stage < Stage::Tail && words(text).nth(LONGEST_COMMAND).is_none(),
        })
    }

    /// Whether a bare number ends the board at once. Any other is left to the forms.
    fn is_surely_rounds(&self, number: &Entry) -> bool {
        let may_be_row = |above: &Row| {
            let has_digits = above.has_digits();
            let is_bare = has_digits && (above.is_packed() || above.symbols().eq(['1']));
            match number.symbols() {
                Some(_) if has_digits && (number.is_row_like_number() || above.has_holes()) => true,
                Some(row) => is_bare || row.count == above.count && above.is_packed(),
                None => is_bare && number.text().len() >= above.count,
            }
        };
        // A number such as `020` is a packed row with a slip in it.
        let may_go_on =
            |above: &Entry| above.symbols().map_or(above.numbers.len() == 1, may_be_row);
        let above = self.cut.last_data().filter(|_| !self.cut.has_array);
        let may_end = self.reader.end != BoardEnd::Word && self.signs.is_some();
        may_end && self.cut.stage == Stage::Body && !above.is_some_and(may_go_on)
    }

    /// A `y` or `n` between a header and its rows is no command, but we cannot know what it is.
    fn check_below(&mut self, command: &Entry) -> Result<()> {
        if self.cut.header.figures.is_empty() || self.source.is_typed() {
            return Ok(());
        }
        let below =
            self.source.peek_past(|text| words(text).next().is_none() && !text.contains('#'))?;
        let Some(below) = below.filter(|below| Command::parse(&below.text).is_err()) else {
            return Ok(());
        };
        Err(command.line.error(format!(
            "{} is a command, but line {} is none; remove it if it is a part of the header",
            command.quoted(),
            below.number
        )))
    }
}

fn second_board(line: &Line) -> anyhow::Error {
    line.error(format!("{} begins a second board; keep one of them", quote(line.text.trim())))
}
