//! Finds the answers in what a program printed.
//!
//! | file | job |
//! | --- | --- |
//! | `tokens` | cuts each line into words, numbers, pairs and move names |
//! | `words` | says what each word means |
//! | `sections` | cuts the printout where it names another search |
//! | `values`, `lists` | read squares and moves, and gather them into lists |
//! | `pictures` | makes one more list from boards that are drawn move by move |
//! | `readings` | turns a list into squares, in each notation |
//! | `rank` | picks the lists that are paths |
//! | `claim` | finds the lines that say there is no catch, or that the program crashed |

mod claim;
mod lists;
mod pictures;
mod rank;
mod readings;
mod sections;
mod tokens;
mod values;
mod words;

use anyhow::{Error, Result};
use claim::Denial;
pub(super) use claim::shows_a_crash;
use pictures::Pictures;
use rank::{Candidate, Overview};
pub(super) use readings::{Fit, Reading, plausible};
use sections::{Layout, Section};
use tokens::TokenLine;
use values::Spelling;
use words::ListLabel;

use super::algorithm::Algorithm;
use super::notation::Notation;
use crate::spider::rules::chase::Chase;
use crate::support::error::{bail, ensure, error};
use crate::support::screen::{self, Capacity};
use crate::support::text::Lines;

const CAPACITY: Capacity = Capacity { bytes: 16 << 20, lines: 1_000_000 };
const MOST_SECTIONS: usize = 1000;

/// A path, or a claim that there is none.
pub(super) struct Answer {
    /// Where it begins.
    pub(super) line: u64,
    /// The searches that it may be of: none if the printout names none, and one if that is sure.
    pub(super) searches: Vec<Algorithm>,
    /// A search is named on its own first line, and not only near it.
    pub(super) is_named: bool,
    /// Its squares in each notation. A claim has none.
    pub(super) readings: Vec<Reading>,
}

impl Answer {
    fn unlabelled(line: u64, readings: Vec<Reading>) -> Answer {
        Answer { line, searches: Vec::new(), is_named: false, readings }
    }
}

/// Reads the printouts of one chase.
pub(super) struct AnswerReader<'a> {
    pub(super) chase: &'a Chase,
    pub(super) has_catch: bool,
    /// The program's notation, if that is known.
    pub(super) notation: Option<Notation>,
}

impl AnswerReader<'_> {
    /// The answers from top to bottom. Fails unless there is one.
    pub(super) fn read(&self, printout: &mut Lines<'_>) -> Result<Vec<Answer>> {
        let texts = plain_lines(printout)?;
        if let Some((line, _)) = texts.iter().find(|(_, text)| claim::shows_a_crash(text)) {
            bail!(
                Undecided,
                "found no path to judge, since line {line} shows that the program crashed"
            );
        }
        let pictures = Pictures::find(&texts, self.chase.size);
        let prose = texts.iter().filter(|(number, _)| !pictures.covers(*number));
        let lines: Vec<TokenLine<'_>> =
            prose.map(|(number, text)| TokenLine::new(*number, text)).collect();
        let overview = Overview::of(&lines);
        let sections = sections::cut(lines);
        if let Some(Section { heading, .. }) = sections.get(MOST_SECTIONS) {
            bail!(
                Limit,
                "line {heading}: the output names another search more than {MOST_SECTIONS} times; print one chase"
            );
        }
        let paths = self.paths(&sections, &pictures, &overview);
        let mut answers: Vec<Vec<Answer>> = sections
            .iter()
            .zip(paths)
            .map(|(section, paths)| self.answers(section, paths))
            .collect::<Result<_>>()?;
        label(&mut answers, &sections);
        let answers: Vec<Answer> = answers.into_iter().flatten().collect();
        ensure!(
            !answers.is_empty(),
            Undecided,
            "found no path in the output; print it as squares such as `(9,9) (7,8)`, as move \
             names such as `NNE NNW` or as `Path: 2 1`, or print `no catch`"
        );
        Ok(answers)
    }

    /// Those of each section.
    fn paths(
        &self,
        sections: &[Section<'_>],
        pictures: &Pictures,
        overview: &Overview,
    ) -> Vec<Vec<Candidate>> {
        let chase = self.chase;
        let in_section = |(index, section): (usize, &Section<'_>)| {
            let end = sections.get(index + 1).map_or(u64::MAX, |next| next.heading);
            let candidates = Spelling::written_on(chase.size)
                .flat_map(|spelling| lists::gather(&section.lines, spelling, chase))
                .chain(pictures.list(section.heading..end))
                .filter(|list| list.label != ListLabel::Workings)
                .map(|list| readings::without_ant(list, chase))
                .flat_map(|list| lists::split_at_restarts(list, &chase.rules.moves))
                .filter_map(|list| Candidate::new(list, self.notation, overview, chase));
            rank::best(candidates.collect())
        };
        let mut paths: Vec<Vec<Candidate>> = sections.iter().enumerate().map(in_section).collect();
        // A program prints all its paths alike, so other numbers under a search's name are figures.
        let best = paths.iter().flatten().min_by_key(|candidate| candidate.rank());
        if let Some(spelling) = best.map(|best| best.list.spelling) {
            paths.iter_mut().for_each(|it| it.retain(|candidate| candidate.is_like(spelling)));
        }
        paths
    }

    /// The paths of a section, or else its claim. Fails if it is unclear how its search ended.
    fn answers(&self, section: &Section<'_>, paths: Vec<Candidate>) -> Result<Vec<Answer>> {
        let denials =
            section.lines.iter().filter_map(|line| Some((Denial::in_line(line)?, line.number)));
        let strongest = denials.rev().max_by_key(|&(denial, _)| denial);
        let denial = strongest.map(|(denial, _)| denial);
        let mut answers: Vec<Answer> = Vec::new();
        for Candidate { list, mut readings, .. } in paths {
            if let Some((Denial::Plain, line)) = strongest.filter(|_| !list.is_log) {
                return Err(contradiction(line, *list.lines.start()));
            }
            if list.may_go_on(&section.lines) {
                readings.iter_mut().for_each(|reading| reading.cut_after_the_chase(self.chase));
            }
            // A spider that gives up rightly may still wander about.
            let gives_up = !self.has_catch && denial > Some(Denial::EmptyResult);
            if !gives_up || plausible(&readings).iter().all(|it| it.fit == Fit::Illegal) {
                answers.push(Answer::unlabelled(*list.lines.start(), readings));
            }
        }
        answers.sort_by_key(|answer| answer.line);
        match (strongest, answers.first()) {
            (Some((denial, line)), None) => {
                let success = section.lines.iter().find(|it| claim::tells_of_success(it));
                if let Some(success) = success.filter(|_| denial == Denial::EmptyResult) {
                    return Err(contradiction(line, success.number));
                }
                answers.push(Answer::unlabelled(line, Vec::new()));
            }
            // The other searches' right answers must not hide that this one failed.
            (None, None) => {
                let failure = section.lines.iter().find(|line| claim::tells_of_failure(line));
                if let Some((search, line)) = section.search.zip(failure) {
                    bail!(
                        Undecided,
                        "found no path of {search}, and line {} says that it failed or gave up; print its path, or `no catch`",
                        line.number
                    );
                }
            }
            _ => {}
        }
        Ok(answers)
    }
}

fn contradiction(denial: u64, catch: u64) -> Error {
    error!(
        Undecided,
        "line {denial} says that there is no catch, and line {catch} that there is; print one answer for each search"
    )
}

/// Gives the answers of each section their searches.
fn label(answers: &mut [Vec<Answer>], sections: &[Section<'_>]) {
    let layout = Layout { sections, has_answer: answers.iter().map(|it| !it.is_empty()).collect() };
    for (index, answers) in answers.iter_mut().enumerate() {
        for (place, answer) in answers.iter_mut().enumerate() {
            answer.searches = layout.searches(index, answer.line);
            answer.is_named = sections[index].is_named_on(answer.line);
            // Only A* is run several times. Below DFS, a further path may be of any search.
            if place > 0 && !answer.is_named && answer.searches.iter().any(|it| !it.owes_shortest())
            {
                answer.searches = Algorithm::ALL.to_vec();
            }
        }
    }
}

/// The numbered lines in lower case, as a terminal would show them.
fn plain_lines(printout: &mut Lines<'_>) -> Result<Vec<(u64, String)>> {
    let lines = screen::read(printout, CAPACITY)?.remove(0).lines.into_iter();
    Ok(lines.map(|line| (line.number, without_numpy(&line.text.to_lowercase()))).collect())
}

/// NumPy prints 9 as `np.int64(9)` inside a list or a tuple.
fn without_numpy(text: &str) -> String {
    let mut parts = text.split("np.int");
    let mut plain = parts.next().unwrap_or("").to_string();
    for part in parts {
        let inside = part.split_once('(').map_or(part, |(_, inside)| inside);
        plain += &inside.replacen(')', "", 1);
    }
    plain
}
