//! Ranks the lists of a printout by how much they look like its answer.
//!
//! A list is chosen for looking like a path from the spider's square, and not for being right.

use std::cmp::Reverse;

use bitflags::bitflags;

use super::lists::ValueList;
use super::readings::{self, Fit, Reading};
use super::tokens::{Token, TokenLine};
use super::values::Spelling;
use super::words::ListLabel;
use crate::marking::spider::notation::Notation;
use crate::spider::rules::chase::Chase;

/// A list with fewer other lines than this is all that a printout has to say.
const SHORT_PRINTOUT: usize = 3;
/// Each candidate is compared with every answer so far, so their number is bounded.
const MOST_ANSWERS: usize = 20;

bitflags! {
    /// What speaks for a list being the path. Each clue outweighs all those below it.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Clues: u32 {
        /// It has several moves or is the catch. A single square may be anything.
        const COMPLETE = 1 << 17;
        const MOSTLY_LEGAL = 1 << 16;
        /// It lists the start, or its first move is legal.
        const LEAVES_START = 1 << 15;
        const CALLED_FINAL = 1 << 14;
        const CALLED_PATH = 1 << 13;
        /// It is called a path, moves or the spider's.
        const CALLED_SPIDERS = 1 << 12;
        const UNLABELLED = 1 << 11;
        /// It is more than digits or numbers on a line, which could be read as some path anyway.
        const SPELT_OUT = 1 << 10;
        /// In a log this says nothing, since the squares that are left begin with the start too.
        const LISTS_START = 1 << 9;

        const HAS_START = 1 << 8;
        const SEVERAL_MOVES = 1 << 7;
        /// The words before it end in "path", "moves" or the like.
        const ANNOUNCED = 1 << 6;
        /// The words before it name a search.
        const RESULT = 1 << 5;
        /// The printout has nothing else, not even a label.
        const BARE = 1 << 4;
        /// The printout has little else.
        const ALONE = 1 << 3;
        const ONE_LINE = 1 << 2;
        /// Its numbers are no part of a table, and do not count lines.
        const NO_TABLE = 1 << 1;
        /// It has three moves or more, side by side.
        const LONG = 1;
    }
}

impl Clues {
    /// The clues that rank a list. The others only say whether it could be a path at all.
    fn weight(self) -> u32 {
        self.bits() / Clues::LISTS_START.bits()
    }

    /// Whether they are enough for a path. The vaguer the spelling, the more is needed.
    fn suffice(self, spelling: Spelling) -> bool {
        use Clues as C;
        let any = |sets: &[Clues]| sets.iter().any(|&set| self.contains(set));
        let suffice_for_squares = any(&[
            C::ANNOUNCED,
            C::BARE,
            C::RESULT | C::LISTS_START,
            C::COMPLETE | C::CALLED_SPIDERS,
            C::COMPLETE | C::MOSTLY_LEGAL | C::LISTS_START,
            C::SEVERAL_MOVES | C::MOSTLY_LEGAL | C::LEAVES_START,
            C::SEVERAL_MOVES | C::MOSTLY_LEGAL | C::UNLABELLED,
            C::SEVERAL_MOVES | C::ALONE,
        ]);
        let looks_like_path = any(&[C::HAS_START, C::MOSTLY_LEGAL]);
        match spelling {
            Spelling::Pairs | Spelling::Named | Spelling::Chess | Spelling::Names => {
                suffice_for_squares
            }
            Spelling::Bare if !looks_like_path => any(&[
                C::SEVERAL_MOVES | C::CALLED_SPIDERS,
                C::SEVERAL_MOVES | C::BARE | C::SPELT_OUT,
            ]),
            Spelling::Bare | Spelling::Joined => suffice_for_squares && looks_like_path,
            Spelling::Pictures => looks_like_path,
            Spelling::Indexes => {
                any(&[C::HAS_START | C::SEVERAL_MOVES | C::MOSTLY_LEGAL | C::ONE_LINE])
            }
            // "Moves: 5" is a count.
            Spelling::Digits => any(&[
                C::COMPLETE | C::NO_TABLE | C::BARE,
                C::COMPLETE | C::NO_TABLE | C::ANNOUNCED | C::CALLED_PATH,
                C::SEVERAL_MOVES | C::NO_TABLE | C::ANNOUNCED,
                C::LONG | C::NO_TABLE,
            ]),
        }
    }
}

/// What the printout as a whole is like.
pub(super) struct Overview {
    /// The lines that are not empty.
    lines: usize,
    /// It has rows of numbers, which are no moves.
    has_table: bool,
}

impl Overview {
    pub(super) fn of(printed: &[TokenLine<'_>]) -> Overview {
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

/// A list that could be a path.
pub(super) struct Candidate {
    pub(super) list: ValueList,
    pub(super) readings: Vec<Reading>,
    likeliest: Reading,
    clues: Clues,
}

impl Candidate {
    pub(super) fn new(
        list: ValueList,
        notation: Option<Notation>,
        overview: &Overview,
        chase: &Chase,
    ) -> Option<Candidate> {
        let readings = readings::of_list(&list, notation, chase);
        let plausible = readings::plausible(&readings);
        // A long catch is the answer even in a notation that will have to be asked for.
        let is_long_catch = |it: &&&Reading| it.fit == Fit::Catch && it.landings.len() > 2;
        let likeliest = (*plausible.iter().find(is_long_catch).or(plausible.first())?).clone();
        let clues = clues(&list, &likeliest, overview);
        let is_of_ant = list.label == ListLabel::Ant && !clues.contains(Clues::HAS_START);
        (!likeliest.landings.is_empty() && !is_of_ant && clues.suffice(list.spelling))
            .then_some(Candidate { list, readings, likeliest, clues })
    }

    /// The best sorts first: by its clues, then by the most legal moves, then by the fewest moves.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (Reverse((self.clues.weight(), self.likeliest.legal)), self.likeliest.landings.len())
    }

    /// Whether it has the spelling of the best one, or is plainly called a path.
    pub(super) fn is_like(&self, best: Spelling) -> bool {
        self.list.spelling == best
            || self.clues.contains(Clues::ANNOUNCED | Clues::CALLED_PATH | Clues::SPELT_OUT)
    }

    /// Whether it stands under the same kind of label, and is a whole path too.
    fn is_peer_of(&self, best: &Candidate) -> bool {
        let is_from_start = self.clues.contains(Clues::HAS_START)
            || self.clues.contains(Clues::CALLED_PATH) && !best.clues.contains(Clues::HAS_START);
        (self.list.label, self.list.spelling) == (best.list.label, best.list.spelling)
            && is_from_start
            && (self.clues.contains(Clues::COMPLETE)
                || self.clues.contains(Clues::RESULT | Clues::LISTS_START))
    }

    /// Whether it is the same text, or the same path printed again or in part.
    fn repeats(&self, other: &Candidate) -> bool {
        let (own, others) = (&self.list.lines, &other.list.lines);
        // The pieces of one log share its lines.
        let is_piece = own == others && self.clues.contains(Clues::HAS_START);
        own.start() <= others.end() && others.start() <= own.end() && !is_piece
            || other.list.values.ends_with(&self.list.values)
            || other.likeliest.landings.starts_with(&self.likeliest.landings)
    }
}

/// The best candidate, and then its peers, as when A* is run with several heuristics.
pub(super) fn best(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by_key(Candidate::rank);
    let mut chosen: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        if chosen.len() < MOST_ANSWERS
            && chosen.first().is_none_or(|best| candidate.is_peer_of(best))
            && !chosen.iter().any(|other| candidate.repeats(other))
        {
            chosen.push(candidate);
        }
    }
    chosen
}

fn clues(list: &ValueList, reading: &Reading, overview: &Overview) -> Clues {
    let moves = reading.landings.len();
    let lines = (list.lines.end() - list.lines.start()) as usize + 1;
    let has_start = reading.is_shown && !reading.notation.contains(Notation::OFFSETS);
    // Words such as "goal reached" may stand above the path, but no ant begins on the spider.
    let is_unlabelled =
        list.label == ListLabel::Absent || (list.label == ListLabel::Ant && has_start);
    let stands_alone = is_unlabelled && !list.is_log;
    let is_spelt_out = match list.spelling {
        Spelling::Digits | Spelling::Indexes => false,
        Spelling::Bare => has_start || reading.fit == Fit::Catch || lines > 1,
        _ => true,
    };
    let may_count = list.is_log || lines > 2 && !list.is_announced;
    let counts_up = may_count && list.values.is_sorted_by(|a, b| a < b);
    let tests = [
        (Clues::COMPLETE, moves > 1 || reading.fit == Fit::Catch),
        (Clues::MOSTLY_LEGAL, 2 * reading.legal > moves),
        (Clues::LEAVES_START, has_start || reading.leaves_start),
        (Clues::CALLED_FINAL, list.label >= ListLabel::FinalPath),
        (Clues::CALLED_PATH, list.label >= ListLabel::Path),
        (Clues::CALLED_SPIDERS, list.label >= ListLabel::Spider),
        (Clues::UNLABELLED, is_unlabelled),
        (Clues::SPELT_OUT, is_spelt_out),
        (Clues::LISTS_START, has_start && !list.is_log),
        (Clues::HAS_START, has_start),
        (Clues::SEVERAL_MOVES, moves > 1),
        (Clues::ANNOUNCED, list.is_announced),
        (Clues::RESULT, list.is_result),
        (Clues::BARE, stands_alone && lines >= overview.lines),
        (Clues::ALONE, stands_alone && overview.lines < lines + SHORT_PRINTOUT),
        (Clues::ONE_LINE, lines == 1),
        (Clues::NO_TABLE, !overview.has_table && !counts_up),
        (Clues::LONG, moves > 2 && !list.is_log),
    ];
    tests.into_iter().filter(|&(_, holds)| holds).map(|(clue, _)| clue).collect()
}
