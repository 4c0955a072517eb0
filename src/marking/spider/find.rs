//! Picks the lists of a printout that are its answer.
//!
//! A list is chosen for looking like a path from the spider's square, and not for being right.

use std::ops::RangeInclusive;

use super::claim;
use super::label::Label;
use super::lists::{self, List};
use super::notation::{self, Notation, Reading};
use super::tokens::{Token, TokenLine};
use super::values::Spelling;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;

/// A printout with no more lines than this is little but its answer.
const SHORT_PRINTOUT: usize = 3;
/// Each candidate is compared with every answer so far, so their number is bounded.
const MOST_ANSWERS: usize = 20;
/// On a longer side a row or a column may take two digits, so `98` would be ambiguous.
const LONGEST_JOINED_SIDE: u32 = 9;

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
    rank: Rank,
}

/// How much a list looks like the answer. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A single square may be anything, unless it is the catch.
    is_complete: bool,
    is_mostly_legal: bool,
    leaves_the_start: bool,
    label: Label,
    /// Almost any digits are legal moves, and any two numbers are a square.
    is_spelt_out: bool,
    /// In a log it says nothing, since the squares that are left begin with the start too.
    lists_the_start: bool,
}

/// The answer, or several if the program ran several searches.
pub(super) fn answers(
    printed: &[TokenLine<'_>],
    drawn: Option<List>,
    chase: &Chase,
) -> Vec<Answer> {
    let mut spellings = vec![
        Spelling::Pairs,
        Spelling::Named,
        Spelling::Chess,
        Spelling::Names,
        Spelling::Bare,
        Spelling::Digits,
        Spelling::Indexes,
    ];
    if chase.size.rows.max(chase.size.cols) <= LONGEST_JOINED_SIDE {
        spellings.push(Spelling::Joined);
    }
    let printout = Printout::of(printed);
    let lists = spellings.into_iter().flat_map(|spelling| lists::gather(printed, spelling, chase));
    let mut candidates: Vec<Candidate> = lists
        .chain(drawn)
        .filter(|list| list.label != Label::Workings)
        .map(|list| notation::without_ant(list, chase))
        .flat_map(|list| lists::split_at_restarts(list, &chase.rules.moves))
        .map(|list| Candidate::new(list, chase))
        .filter(|candidate| candidate.could_be_answer(&printout))
        .collect();
    // The best rank comes first, then the most legal moves, and then the shortest list.
    candidates.sort_by_key(|Candidate { reading, rank, .. }| {
        (std::cmp::Reverse((*rank, reading.legal)), reading.landings.len())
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
    chosen.into_iter().map(|candidate| candidate.into_answer(printed, chase)).collect()
}

/// What the printout as a whole is like.
struct Printout {
    /// The lines that are not empty.
    lines: usize,
    /// It has rows of numbers, which are no moves.
    has_table: bool,
}

impl Printout {
    fn of(printed: &[TokenLine<'_>]) -> Printout {
        let numbers = |line: &TokenLine<'_>| {
            line.tokens.iter().filter(|token| matches!(token, Token::Number(_))).count()
        };
        let is_table_row =
            |line: &&TokenLine<'_>| numbers(line) > 1 && line.words().next().is_none();
        Printout {
            lines: printed.iter().filter(|line| !line.tokens.is_empty()).count(),
            has_table: printed.iter().filter(is_table_row).count() > 1,
        }
    }
}

impl Candidate {
    fn new(list: List, chase: &Chase) -> Candidate {
        let reading = notation::read(&list, chase);
        let moves = reading.landings.len();
        let is_first_legal =
            reading.landings.first().is_some_and(|&first| chase.allows(chase.spider, first));
        let rank = Rank {
            is_complete: moves > 1 || (is_first_legal && reading.ends_in_catch),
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
        Candidate { list, reading, rank }
    }

    /// Whether there is enough evidence for a path. The vaguer the spelling, the more is needed.
    fn could_be_answer(&self, printout: &Printout) -> bool {
        let Candidate { list, reading, rank } = self;
        let moves = reading.landings.len();
        let lines = (list.lines.end() - list.lines.start()) as usize + 1;
        let is_whole_printout = !list.is_log && lines >= printout.lines;
        let is_unlabelled = list.label == Label::Absent;
        let is_bare_printout = is_whole_printout && is_unlabelled;
        let is_of_ant = list.label == Label::Ant && !reading.has_start;
        if moves == 0 || is_of_ant {
            return false;
        }
        match list.spelling {
            Spelling::Pictures => reading.has_start || rank.is_mostly_legal,
            Spelling::Indexes => {
                reading.has_start && moves > 1 && rank.is_mostly_legal && lines == 1
            }
            // "Moves: 5" is a count, and "Move 1", "Move 2" count too.
            Spelling::Digits if moves == 1 => {
                let is_called_path = list.label >= Label::Path && list.is_announced;
                rank.is_complete && (is_called_path || is_bare_printout)
            }
            Spelling::Digits if list.is_announced => !printout.has_table && !self.counts_up(),
            Spelling::Digits => {
                !list.is_log && !printout.has_table && (moves > 2 || is_bare_printout)
            }
            // Any numbers can be read in these ways.
            Spelling::Bare | Spelling::Joined if !rank.is_mostly_legal && !reading.has_start => {
                list.spelling == Spelling::Bare
                    && moves > 1
                    && (list.label >= Label::Spider || (is_whole_printout && lines > 1))
            }
            _ if moves == 1 => {
                let is_result_from_start = list.is_result && rank.lists_the_start;
                let is_spiders_catch =
                    rank.is_complete && (list.label >= Label::Spider || rank.lists_the_start);
                list.is_announced || is_result_from_start || is_bare_printout || is_spiders_catch
            }
            _ => {
                let looks_like_path =
                    rank.is_mostly_legal && (rank.leaves_the_start || is_unlabelled);
                let is_alone =
                    is_unlabelled && printout.lines < lines + SHORT_PRINTOUT && !list.is_log;
                list.label >= Label::Spider || looks_like_path || is_alone
            }
        }
    }

    /// Whether the values only number the lines of a log.
    fn counts_up(&self) -> bool {
        self.list.is_log && self.list.values.is_sorted_by(|a, b| a < b)
    }

    /// Whether this is as good as `chosen`, and is not the same path printed again or in part.
    fn is_another_answer(&self, chosen: &Candidate) -> bool {
        let overlaps = |a: &RangeInclusive<u64>, b: &RangeInclusive<u64>| {
            a.start() <= b.end() && b.start() <= a.end()
        };
        let own = &self.list;
        let other = &chosen.list;
        let is_announced_alike = self.rank.label == chosen.rank.label
            && (self.rank.is_complete || (own.is_result && self.rank.lists_the_start))
            && own.spelling == other.spelling;
        let is_from_start =
            self.reading.has_start || (own.label >= Label::Path && !chosen.reading.has_start);
        // The pieces of one log share its lines.
        let is_apart = !overlaps(&own.lines, &other.lines)
            || (own.lines == other.lines && self.reading.has_start);
        let is_repeated = other.values.ends_with(&own.values)
            || chosen.reading.landings.starts_with(&self.reading.landings);
        is_announced_alike && is_from_start && is_apart && !is_repeated
    }

    /// Whether the list may go on with another ant. Boards have no words that could tell.
    fn may_go_on(&self, printed: &[TokenLine<'_>]) -> bool {
        let List { lines, spelling, is_log, .. } = &self.list;
        let mut between =
            printed.iter().filter(|line| (*lines.start()..*lines.end()).contains(&line.number));
        *is_log && (*spelling == Spelling::Pictures || between.any(claim::ends_a_chase))
    }

    fn into_answer(self, printed: &[TokenLine<'_>], chase: &Chase) -> Answer {
        let may_go_on = self.may_go_on(printed);
        let mut landings = self.reading.landings;
        let printed_moves = landings.len();
        if may_go_on {
            // This chase ends with its catch, or else when the ant has left.
            let catch =
                (1..).zip(&landings).position(|(turn, &square)| chase.is_catch(square, turn));
            landings.truncate(catch.map_or(chase.horizon() as usize + 1, |index| index + 1));
        }
        Answer {
            line: *self.list.lines.start(),
            notation: self.reading.notation,
            later_moves: printed_moves - landings.len(),
            landings,
            upside_down: notation::upside_down(&self.list, chase),
        }
    }
}
