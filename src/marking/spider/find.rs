//! Picks the lists of a printout that are its answer.
//!
//! A list is chosen for looking like a path from the spider's square, and not for being right.

use std::ops::RangeInclusive;

use super::claim;
use super::label::ListLabel;
use super::lists::{self, ValueList};
use super::notation::{self, Interpretation, PathNotation};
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
pub(super) struct PrintedPath {
    /// Where it begins.
    pub(super) line: u64,
    pub(super) notation: PathNotation,
    pub(super) landings: Vec<Square>,
    /// How many moves of a game's log come after this chase.
    pub(super) later_moves: usize,
    /// The landings if the program has up and down the other way round, in each way that it might.
    pub(super) upside_down: Vec<Vec<Square>>,
}

struct Candidate {
    list: ValueList,
    interpretation: Interpretation,
    rank: Rank,
}

/// How much a list looks like the answer. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A single square may be anything, unless it is the catch.
    is_complete: bool,
    is_mostly_legal: bool,
    leaves_the_start: bool,
    label: ListLabel,
    /// Almost any digits are legal moves, and any two numbers are a square.
    is_spelt_out: bool,
    /// In a log it says nothing, since the squares that are left begin with the start too.
    lists_the_start: bool,
}

/// The answer, or several if the program ran several searches.
pub(super) fn answers(
    printed: &[TokenLine<'_>],
    drawn: Option<ValueList>,
    chase: &Chase,
) -> Vec<PrintedPath> {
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
    let overview = Overview::of(printed);
    let lists = spellings.into_iter().flat_map(|spelling| lists::gather(printed, spelling, chase));
    let mut candidates: Vec<Candidate> = lists
        .chain(drawn)
        .filter(|list| list.label != ListLabel::Workings)
        .map(|list| notation::without_ant(list, chase))
        .flat_map(|list| lists::split_at_restarts(list, &chase.rules.moves))
        .map(|list| Candidate::new(list, chase))
        .filter(|candidate| candidate.could_be_answer(&overview))
        .collect();
    // The best rank comes first, then the most legal moves, and then the shortest list.
    candidates.sort_by_key(|Candidate { interpretation, rank, .. }| {
        (std::cmp::Reverse((*rank, interpretation.legal)), interpretation.landings.len())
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
struct Overview {
    /// The lines that are not empty.
    lines: usize,
    /// It has rows of numbers, which are no moves.
    has_table: bool,
}

impl Overview {
    fn of(printed: &[TokenLine<'_>]) -> Overview {
        let numbers = |line: &TokenLine<'_>| {
            line.tokens.iter().filter(|token| matches!(token, Token::Number(_))).count()
        };
        let is_table_row =
            |line: &&TokenLine<'_>| numbers(line) > 1 && line.words().next().is_none();
        Overview {
            lines: printed.iter().filter(|line| !line.tokens.is_empty()).count(),
            has_table: printed.iter().filter(is_table_row).count() > 1,
        }
    }
}

impl Candidate {
    fn new(list: ValueList, chase: &Chase) -> Candidate {
        let interpretation = notation::read(&list, chase);
        let moves = interpretation.landings.len();
        let is_first_legal =
            interpretation.landings.first().is_some_and(|&first| chase.allows(chase.spider, first));
        let rank = Rank {
            is_complete: moves > 1 || (is_first_legal && interpretation.ends_in_catch),
            is_mostly_legal: 2 * interpretation.legal > moves,
            leaves_the_start: interpretation.has_start || is_first_legal,
            label: list.label,
            is_spelt_out: match list.spelling {
                Spelling::Digits | Spelling::Indexes => false,
                Spelling::Bare => {
                    interpretation.has_start
                        || interpretation.is_catch()
                        || list.lines.start() < list.lines.end()
                }
                _ => true,
            },
            lists_the_start: interpretation.has_start && !list.is_log,
        };
        Candidate { list, interpretation, rank }
    }

    /// Whether there is enough evidence for a path. The vaguer the spelling, the more is needed.
    fn could_be_answer(&self, overview: &Overview) -> bool {
        let Candidate { list, interpretation, rank } = self;
        let moves = interpretation.landings.len();
        let lines = (list.lines.end() - list.lines.start()) as usize + 1;
        let is_whole_printout = !list.is_log && lines >= overview.lines;
        let is_unlabelled = list.label == ListLabel::Absent;
        let is_bare_printout = is_whole_printout && is_unlabelled;
        let is_of_ant = list.label == ListLabel::Ant && !interpretation.has_start;
        if moves == 0 || is_of_ant {
            return false;
        }
        match list.spelling {
            Spelling::Pictures => interpretation.has_start || rank.is_mostly_legal,
            Spelling::Indexes => {
                interpretation.has_start && moves > 1 && rank.is_mostly_legal && lines == 1
            }
            // "Moves: 5" is a count, and "Move 1", "Move 2" count too.
            Spelling::Digits if moves == 1 => {
                let is_called_path = list.label >= ListLabel::Path && list.is_announced;
                rank.is_complete && (is_called_path || is_bare_printout)
            }
            Spelling::Digits if list.is_announced => !overview.has_table && !self.counts_up(),
            Spelling::Digits => {
                !list.is_log && !overview.has_table && (moves > 2 || is_bare_printout)
            }
            // Any numbers can be read in these ways.
            Spelling::Bare | Spelling::Joined
                if !rank.is_mostly_legal && !interpretation.has_start =>
            {
                list.spelling == Spelling::Bare
                    && moves > 1
                    && (list.label >= ListLabel::Spider || (is_whole_printout && lines > 1))
            }
            _ if moves == 1 => {
                let is_result_from_start = list.is_result && rank.lists_the_start;
                let is_spiders_catch =
                    rank.is_complete && (list.label >= ListLabel::Spider || rank.lists_the_start);
                list.is_announced || is_result_from_start || is_bare_printout || is_spiders_catch
            }
            _ => {
                let looks_like_path =
                    rank.is_mostly_legal && (rank.leaves_the_start || is_unlabelled);
                let is_alone =
                    is_unlabelled && overview.lines < lines + SHORT_PRINTOUT && !list.is_log;
                list.label >= ListLabel::Spider || looks_like_path || is_alone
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
        let is_from_start = self.interpretation.has_start
            || (own.label >= ListLabel::Path && !chosen.interpretation.has_start);
        // The pieces of one log share its lines.
        let is_apart = !overlaps(&own.lines, &other.lines)
            || (own.lines == other.lines && self.interpretation.has_start);
        let is_repeated = other.values.ends_with(&own.values)
            || chosen.interpretation.landings.starts_with(&self.interpretation.landings);
        is_announced_alike && is_from_start && is_apart && !is_repeated
    }

    /// Whether the list may go on with another ant. Boards have no words that could tell.
    fn may_go_on(&self, printed: &[TokenLine<'_>]) -> bool {
        let ValueList { lines, spelling, is_log, .. } = &self.list;
        let mut between =
            printed.iter().filter(|line| (*lines.start()..*lines.end()).contains(&line.number));
        *is_log && (*spelling == Spelling::Pictures || between.any(claim::ends_a_chase))
    }

    fn into_answer(self, printed: &[TokenLine<'_>], chase: &Chase) -> PrintedPath {
        let may_go_on = self.may_go_on(printed);
        let mut landings = self.interpretation.landings;
        let printed_moves = landings.len();
        if may_go_on {
            // This chase ends with its catch, or else when the ant has left.
            let catch =
                (1..).zip(&landings).position(|(turn, &square)| chase.is_catch(square, turn));
            landings.truncate(catch.map_or(chase.horizon() as usize + 1, |index| index + 1));
        }
        PrintedPath {
            line: *self.list.lines.start(),
            notation: self.interpretation.notation,
            later_moves: printed_moves - landings.len(),
            landings,
            upside_down: notation::upside_down(&self.list, chase),
        }
    }
}
