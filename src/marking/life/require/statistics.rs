//! Looks for each round's births and deaths among the numbers beside its frame.

use super::Showing;
use super::story::Story;
use crate::support::text::counted;

const BIRTH_WORDS: [&str; 4] = ["birth", "born", "creat", "spawn"];
const DEATH_WORDS: [&str; 4] = ["death", "died", "kill", "dying"];
const WORDS_FOR_ZERO: [&str; 5] = ["no", "none", "nothing", "nobody", "zero"];

/// How a program may print its figures. It must keep to one way.
#[derive(Clone, Copy)]
struct Habit {
    is_below_the_frame: bool,
    has_running_totals: bool,
}

pub(super) fn inspect(story: &Story) -> Showing {
    if let Some(leap) = story.rounds.iter().find(|round| !round.is_single) {
        return Showing::Unmet(leap.number, "Some rounds are left out, figures and all.".into());
    }
    let habits = [(true, false), (false, false), (true, true), (false, true)];
    let first_misses = habits.map(|(is_below_the_frame, has_running_totals)| {
        first_miss(story, Habit { is_below_the_frame, has_running_totals })
    });
    let Some(misses) = first_misses.into_iter().collect::<Option<Vec<usize>>>() else {
        let has_changes = story.rounds.iter().any(|round| round.births + round.deaths > 0);
        return if has_changes { Showing::Met } else { Showing::Untested };
    };
    let round = &story.rounds[misses.into_iter().max().unwrap_or(0)];
    let (births, deaths) = (counted(round.births, "birth"), counted(round.deaths, "death"));
    let number = round.number;
    Showing::Unmet(
        number,
        format!("Round {number} has {births} and {deaths}, and does not say so."),
    )
}

/// The place of the first round whose figures are not where this habit puts them.
fn first_miss(story: &Story, habit: Habit) -> Option<usize> {
    let (mut births, mut deaths) = (0, 0);
    story.rounds.iter().enumerate().position(|(index, round)| {
        if !habit.has_running_totals {
            (births, deaths) = (0, 0);
        }
        births += round.births;
        deaths += round.deaths;
        let place = index + usize::from(habit.is_below_the_frame);
        let may_be_lost = story.is_cut_off && index > 0 && place == story.rounds.len();
        !may_be_lost && !states(&story.texts[place].join("\n"), births, deaths)
    })
}

/// Whether both numbers are there, in the order of their words. A 0 may be left unsaid.
fn states(text: &str, births: u128, deaths: u128) -> bool {
    let has_in_order = |due: [u128; 2]| {
        let runs = text.split(|symbol: char| !symbol.is_ascii_digit());
        let mut numbers = runs.filter_map(|digits| digits.parse::<u128>().ok());
        due.into_iter().all(|due| due == 0 || numbers.any(|number| number == due))
    };
    // Every cell may be called a creature, so that word tells nothing.
    let words = text.replace("creature", "");
    let is_denied = |due: u128, kind: [&str; 4]| due == 0 && gives_more_than_zero(&words, kind);
    if is_denied(births, BIRTH_WORDS) || is_denied(deaths, DEATH_WORDS) {
        return false;
    }
    let place_of = |kind: [&str; 4]| kind.iter().filter_map(|word| words.find(word)).min();
    match place_of(BIRTH_WORDS).zip(place_of(DEATH_WORDS)) {
        Some((of_births, of_deaths)) if of_births < of_deaths => has_in_order([births, deaths]),
        Some(_) => has_in_order([deaths, births]),
        None => has_in_order([births, deaths]) || has_in_order([deaths, births]),
    }
}

/// Whether a clause gives a number beside one of these words, and none gives 0 or a word for it.
fn gives_more_than_zero(text: &str, kind: [&str; 4]) -> bool {
    let clauses = text.split([',', ';', '|', '\n']).flat_map(|part| part.split(" and "));
    let about_it = clauses.filter(|clause| kind.iter().any(|word| clause.contains(word)));
    let words: Vec<&str> =
        about_it.flat_map(|it| it.split(|c: char| !c.is_alphanumeric())).collect();
    let is_zero = |word: &&str| word.parse() == Ok(0u128) || WORDS_FOR_ZERO.contains(word);
    words.iter().any(|word| word.parse::<u128>().is_ok()) && !words.iter().any(is_zero)
}
