//! How a program is given a chase: the teacher's templates, filled in.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::marking::class::exercise::{Handout, HandoutFile};
use crate::marking::class::files::check_file_name;
use crate::marking::class::template;
use crate::marking::spider::notation::Notation;
use crate::spider::play::scenario;
use crate::spider::rules::ant::Heading;
use crate::spider::rules::chase::Chase;
use crate::support::size::Size;

/// The file that `{scenario}` stands for among the arguments.
const SCENARIO_FILE: &str = "chase.scenario";

/// A search or a heading, and what the programs call it. It is written `VALUE` or `VALUE=WORD`.
#[derive(Clone)]
pub(crate) struct Called<T> {
    pub(crate) value: T,
    pub(crate) word: String,
}

impl<T: fmt::Display> Called<T> {
    pub(crate) fn by_its_name(value: T) -> Called<T> {
        Called { word: value.to_string(), value }
    }
}

impl<T: FromStr<Err = Error> + fmt::Display> FromStr for Called<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Called<T>> {
        Ok(match text.split_once('=') {
            Some((value, word)) => Called { value: value.trim().parse()?, word: word.into() },
            None => Called::by_its_name(text.trim().parse()?),
        })
    }
}

impl<T: fmt::Display> fmt::Display for Called<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.value.to_string();
        if name == self.word { f.write_str(&name) } else { write!(f, "{name}={}", self.word) }
    }
}

pub(crate) struct Dialogue {
    input: String,
    args: Vec<String>,
    /// The input is also laid beside the program under this name.
    input_file: Option<String>,
    /// The teacher has said how the programs are run, so one that cannot follow is wrong.
    pub(super) is_fixed: bool,
    pub(crate) headings: Vec<Called<Heading>>,
    pub(super) notation: Option<Notation>,
}

impl Dialogue {
    /// Without templates, the input is the scenario and the only argument is the search.
    pub(crate) fn new(
        input: Option<String>,
        args: Option<&str>,
        input_file: Option<String>,
        headings: &[Called<Heading>],
        notation: Option<Notation>,
    ) -> Result<Dialogue> {
        let is_fixed = input.is_some() || args.is_some() || input_file.is_some();
        // A program that takes its squares as arguments would learn nothing from a scenario.
        let is_in_args = input_file.is_none() && args.is_some_and(|it| it.contains("{spider-"));
        let input = input.unwrap_or(if is_in_args { "" } else { "{scenario}\n" }.into());
        let usual_args = if input.contains("{search}") { "" } else { "{search}" };
        let args = template::command_words(args.unwrap_or(usual_args)).context("--args")?;
        input_file.iter().try_for_each(|name| check_file_name(name)).context("--input-file")?;
        let all = || Heading::ALL.iter().copied().map(Called::by_its_name).collect();
        let headings = if headings.is_empty() { all() } else { headings.to_vec() };
        Ok(Dialogue { input, args, input_file, is_fixed, headings, notation })
    }

    pub(super) fn has(&self, field: &str) -> bool {
        let field = format!("{{{field}}}");
        self.input.contains(&field) || self.args.iter().any(|word| word.contains(&field))
    }

    /// Whether a program is told all of these fields, alone or in the scenario.
    fn tells(&self, fields: &[&str]) -> bool {
        self.has("scenario") || fields.iter().all(|field| self.has(field))
    }

    pub(super) fn tells_the_size(&self) -> bool {
        self.tells(&["size"]) || self.tells(&["rows"]) || self.tells(&["cols"])
    }

    pub(super) fn tells_the_speed(&self) -> bool {
        self.tells(&["speed"])
    }

    /// Fails unless a program learns where the two start, and where the ant is going.
    pub(super) fn check_is_whole(&self) -> Result<()> {
        for field in ["spider-row", "spider-col", "ant-row", "ant-col"] {
            ensure!(
                self.tells(&[field]),
                "neither --input nor --args has {{{field}}} or {{scenario}}, so the programs would not know the chase"
            );
        }
        ensure!(
            self.headings.len() == 1
                || self.tells(&["heading"])
                || self.tells(&["heading-row", "heading-col"]),
            "neither --input nor --args has {{heading}}; add it, or name the ants' one heading with --headings"
        );
        Ok(())
    }

    /// `chase` has one ant, and `search` is the programs' word.
    pub(super) fn handout(&self, chase: &Chase, search: &str) -> Result<Handout> {
        let text = scenario::text_of(chase);
        let fields = |scenario: &str| self.fields(chase, search, scenario);
        let input = template::fill(&self.input, &fields(text.trim_end())).context("--input")?;
        let args = self.args.iter().map(|word| template::fill(word, &fields(SCENARIO_FILE)));
        let args: Vec<String> = args.collect::<Result<_>>().context("--args")?;
        let mut files: Vec<HandoutFile> = Vec::new();
        if self.args.iter().any(|word| word.contains("{scenario}")) {
            files.push(HandoutFile { name: SCENARIO_FILE.into(), text });
        }
        files.extend(self.input_file.clone().map(|name| HandoutFile { name, text: input.clone() }));
        Ok(Handout { input, args, files })
    }

    /// The squares are numbered as the programs print them.
    fn fields(&self, chase: &Chase, search: &str, scenario: &str) -> Vec<(&'static str, String)> {
        let notation = self.notation.unwrap_or(Notation::empty());
        let course = chase.courses[0];
        let [spider_row, spider_col] = notation.numbers(chase.spider, chase.size);
        let [ant_row, ant_col] = notation.numbers(course.start, chase.size);
        let called = self.headings.iter().find(|called| called.value == course.heading);
        let Size { rows, cols } = chase.size;
        let step = course.heading.offset();
        vec![
            ("scenario", scenario.into()),
            ("search", search.into()),
            ("size", scenario::size_word(chase.size)),
            ("rows", rows.to_string()),
            ("cols", cols.to_string()),
            ("spider-row", spider_row.to_string()),
            ("spider-col", spider_col.to_string()),
            ("ant-row", ant_row.to_string()),
            ("ant-col", ant_col.to_string()),
            ("heading", called.map_or(course.heading.to_string(), |called| called.word.clone())),
            ("heading-row", notation.rows_down(step.rows).to_string()),
            ("heading-col", step.cols.to_string()),
            ("speed", chase.speed.to_string()),
        ]
    }
}
