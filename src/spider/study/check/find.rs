//! Picks the lists of a printout that are its answer.
//!
//! A list is chosen for looking like a path from the spider's square, and not for being right.

use std::ops::RangeInclusive;

use super::claim;
use super::label::Label;
use super::lists::{self, List};
use super::notation::{self, Notation, Reading};
use super::tokens::{Row, Token};
use super::values::Spelling;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;

/// A printout with no more lines than this is little but its answer.
const SHORT_PRINTOUT: usize = 3;
const MOST_ANSWERS: usize = 20;

/// A path that a program printed.
pub(crate) struct Answer {
    /// Where it begins.
    pub(crate) line: u64,
    pub(crate) notation: Notation,
    pub(crate) landings: Vec<Square>,
    /// How many moves of a game's log come after this chase.
    pub(crate) later_moves: usize,
    /// The landings if the program has up and down the other way round, in each way that it might.
    pub(super) upside_down: Vec<Vec<Square>>,
}

struct Candidate {
    list: List,
    reading: Reading,
    standing: Standing,
}

/// How much a list looks like the answer. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    /// A single square may be anything, unless it is the catch.
    is_whole: bool,
    is_mostly_legal: bool,
    leaves_the_start: bool,
    label: Label,
    /// Almost any digits are legal moves, and any two numbers are a square.
    is_spelt_out: bool,
    /// In a log it says nothing, since the squares that are left begin with the start too.
    lists_the_start: bool,
}

/// The answer, or several if the program ran several searches.
pub(super) fn answers(rows: &[Row<'_>], drawn: Option<List>, chase: &Chase) -> Vec<Answer> {
    let mut spellings = vec![
        Spelling::Pairs,
        Spelling::Named,
        Spelling::Chess,
        Spelling::Names,
        Spelling::Bare,
        Spelling::Digits,
        Spelling::Indexes,
    ];
    spellings.extend((chase.size.rows.max(chase.size.cols) <= 9).then_some(Spelling::Joined));
    let printout = Printout::of(rows);
    let lists = spellings.into_iter().flat_map(|spelling| lists::gather(rows, spelling, chase));
    let mut candidates: Vec<Candidate> = lists
        .chain(drawn)
        .filter(|list| list.label != Label::Workings)
        .map(|list| notation::without_ant(list, chase))
        .flat_map(|list| lists::split_at_restarts(list, &chase.rules.moves))
        .map(|list| Candidate::new(list, chase))
        .filter(|candidate| candidate.could_be_answer(&printout))
        .collect();
    candidates.sort_by_key(|Candidate { reading, standing, .. }| {
        (std::cmp::Reverse((*standing, reading.legal)), reading.landings.len())
    });
    let mut chosen: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        if chosen.len() < MOST_ANSWERS
            && chosen.iter().all(|other| candidate.is_another_answer(other))
        {
            chosen.push(candidate);
        }
    }
    chosen.sort_by_key(|candidate| *candidate.list.lines.start());
    chosen.into_iter().map(|candidate| candidate.into_answer(rows, chase)).collect()
}

/// What the printout as a whole is like.
struct Printout {
    /// The lines that are not empty.
    lines: usize,
    /// It has rows of numbers, which are no moves.
    has_table: bool,
}

impl Printout {
    fn of(rows: &[Row<'_>]) -> Printout {
        let numbers = |row: &Row<'_>| {
            row.tokens.iter().filter(|token| matches!(token, Token::Number(_))).count()
        };
        Printout {
            lines: rows.iter().filter(|row| !row.tokens.is_empty()).count(),
            has_table: rows
                .iter()
                .filter(|row| numbers(row) > 1 && row.words().next().is_none())
                .count()
                > 1,
        }
    }
}

impl Candidate {
    fn new(list: List, chase: &Chase) -> Candidate {
        let reading = notation::read(&list, chase);
        let moves = reading.landings.len();
        let is_first_legal =
            reading.landings.first().is_some_and(|&first| chase.allows(chase.spider, first));
        let standing = Standing {
            is_whole: moves > 1 || is_first_legal && reading.ends_in_catch,
            is_mostly_legal: 2 * reading.legal > moves,
            leaves_the_start: reading.has_start || is_first_legal,
            label: list.label,
            is_spelt_out: match list.spelling {
                Spelling::Digits | Spelling::Indexes => false,
                Spelling::Bare => {
                    reading.has_start || reading.is_catch() || list.lines.start() < list.lines.end()
                }
                _ => true,
            },
            lists_the_start: reading.has_start && !list.is_log,
        };
        Candidate { list, reading, standing }
    }

    fn could_be_answer(&self, printout: &Printout) -> bool {
        let Candidate { list, reading, standing } = self;
        let moves = reading.landings.len();
        let lines = (list.lines.end() - list.lines.start()) as usize + 1;
        let is_all = !list.is_log && lines >= printout.lines;
        let is_unlabelled = list.label == Label::None;
        if moves == 0 || list.label == Label::Ant && !reading.has_start {
            return false;
        }
        match list.spelling {
            Spelling::Pictures => reading.has_start || standing.is_mostly_legal,
            Spelling::Indexes => {
                reading.has_start && moves > 1 && standing.is_mostly_legal && lines == 1
            }
            // "Moves: 5" is a count, and "Move 1", "Move 2" count too.
            Spelling::Digits if moves == 1 => {
                standing.is_whole
                    && (list.label >= Label::Path && list.is_announced || is_all && is_unlabelled)
            }
            Spelling::Digits if list.is_announced => !printout.has_table && !self.counts_up(),
            Spelling::Digits => {
                !list.is_log && !printout.has_table && (moves > 2 || is_all && is_unlabelled)
            }
            // Any numbers can be read in these ways.
            Spelling::Bare | Spelling::Joined
                if !standing.is_mostly_legal && !reading.has_start =>
            {
                list.spelling == Spelling::Bare
                    && moves > 1
                    && (list.label >= Label::Spider || is_all && lines > 1)
            }
            _ if moves == 1 => {
                list.is_announced
                    || list.is_result && standing.lists_the_start
                    || is_all && is_unlabelled
                    || standing.is_whole
                        && (list.label >= Label::Spider || standing.lists_the_start)
            }
            _ => {
                let looks_like_path =
                    standing.is_mostly_legal && (standing.leaves_the_start || is_unlabelled);
                let is_alone =
                    is_unlabelled && printout.lines < lines + SHORT_PRINTOUT && !list.is_log;
                list.label >= Label::Spider || looks_like_path || is_alone
            }
        }
    }

    fn counts_up(&self) -> bool {
        self.list.is_log && self.list.values.is_sorted_by(|a, b| a < b)
    }

    /// Whether this is as good as `chosen`, and is not the same path printed again or in part.
    fn is_another_answer(&self, chosen: &Candidate) -> bool {
        let overlaps = |a: &RangeInclusive<u64>, b: &RangeInclusive<u64>| {
            a.start() <= b.end() && b.start() <= a.end()
        };
        let (own, other) = (&self.list, &chosen.list);
        let is_announced_alike = self.standing.label == chosen.standing.label
            && (self.standing.is_whole || own.is_result && self.standing.lists_the_start)
            && own.spelling == other.spelling;
        let is_from_start =
            self.reading.has_start || own.label >= Label::Path && !chosen.reading.has_start;
        // The pieces of one log share its lines.
        let is_apart = !overlaps(&own.lines, &other.lines)
            || own.lines == other.lines && self.reading.has_start;
        let is_repeated = other.values.ends_with(&own.values)
            || chosen.reading.landings.starts_with(&self.reading.landings);
        is_announced_alike && is_from_start && is_apart && !is_repeated
    }

    /// Whether the list may go on with another ant. Boards have no words that could tell.
    fn may_go_on(&self, rows: &[Row<'_>]) -> bool {
        let List { lines, spelling, is_log, .. } = &self.list;
        let mut between =
            rows.iter().filter(|row| (*lines.start()..*lines.end()).contains(&row.number));
        *is_log && (*spelling == Spelling::Pictures || between.any(claim::ends_a_chase))
    }

    fn into_answer(self, rows: &[Row<'_>], chase: &Chase) -> Answer {
        let may_go_on = self.may_go_on(rows);
        let mut landings = self.reading.landings;
        let printed = landings.len();
        if may_go_on {
            let catch =
                (1..).zip(&landings).position(|(turn, &square)| chase.is_catch(square, turn));
            landings.truncate(catch.map_or(chase.horizon() as usize + 1, |index| index + 1));
        }
        Answer {
            line: *self.list.lines.start(),
            notation: self.reading.notation,
            later_moves: printed - landings.len(),
            landings,
            upside_down: notation::upside_down(&self.list, chase),
        }
    }
}
