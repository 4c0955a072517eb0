//! The flags that say what spider programs are asked to do. A line of a rubric has the same.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::chase;
use super::flags::{NOTATIONS, RuleFlags};
use crate::Seed;
use crate::cli::class::{flags_of_line, template_lines};
use crate::cli::terminal::warn_unused;
use crate::marking::class::files::name_of;
use crate::marking::spider::Notation;
use crate::marking::spider::algorithm::Algorithm;
use crate::marking::spider::exercise::{Called, Chases, Dialogue, SpiderExercise};
use crate::spider::rules::Rules;
use crate::spider::rules::ant::{Heading, Speed};
use crate::support::size::Size;

const GAME: &str = "The chases";
const GIVING: &str = "How the programs take a chase (default: a scenario on standard input, and the search as argument)";

#[derive(Args)]
#[command(mut_args(|flag| flag.hide_short_help(false)))]
pub(crate) struct ExerciseFlags {
    /// The searches (default bfs,dfs,astar); astar=3 gives the programs' own word for one
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GAME)]
    search: Vec<Called<Algorithm>>,
    /// Board sizes (default 16,30,50); the traps are set on the smallest
    #[arg(long, value_name = "SIZES", value_delimiter = ',', help_heading = GAME)]
    size: Vec<Size>,
    /// Ant speeds (default 1,2,3)
    #[arg(long, visible_alias = "speed", value_name = "SPEEDS", value_delimiter = ',')]
    #[arg(help_heading = GAME)]
    ant_speed: Vec<Speed>,
    /// The ants' headings (default: all eight); N=up gives the programs' own word for one
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = GAME)]
    headings: Vec<Called<Heading>>,
    /// Grade on this chase, and not on the traps and fresh ones; may be repeated
    #[arg(long, value_name = "FILE", help_heading = GAME)]
    scenario: Vec<PathBuf>,
    /// The same seed gives the same fresh chases (default: a new one for each run)
    #[arg(long, value_name = "S", help_heading = GAME)]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,

    /// A template for standard input
    #[arg(long, value_name = "FILE", help_heading = GIVING)]
    input: Option<PathBuf>,
    /// A template for the arguments, in which {scenario} is a file that holds it
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, help_heading = GIVING)]
    args: Option<String>,
    /// The programs open a file of this name, which holds the input
    #[arg(long, value_name = "NAME", help_heading = GIVING)]
    input_file: Option<String>,
    #[arg(long, value_name = "LIST", help = NOTATIONS, help_heading = GIVING)]
    notation: Option<Notation>,
}

impl ExerciseFlags {
    /// These flags, and over them those of a rubric's line, whose files lie in `folder`.
    pub(super) fn with_line(&self, words: &[String], folder: &Path) -> Result<ExerciseFlags> {
        fn or<T: Clone>(of_line: Vec<T>, own: &[T]) -> Vec<T> {
            if of_line.is_empty() { own.to_vec() } else { of_line }
        }
        let mut line: ExerciseFlags = flags_of_line(words)?;
        line.scenario.iter_mut().chain(&mut line.input).for_each(|path| *path = folder.join(&path));
        Ok(ExerciseFlags {
            search: or(line.search, &self.search),
            size: or(line.size, &self.size),
            ant_speed: or(line.ant_speed, &self.ant_speed),
            headings: or(line.headings, &self.headings),
            scenario: or(line.scenario, &self.scenario),
            seed: line.seed.or(self.seed),
            rules: RuleFlags {
                moves: line.rules.moves.or(self.rules.moves.clone()),
                order: line.rules.order.or(self.rules.order),
            },
            input: line.input.or(self.input.clone()),
            args: line.args.or(self.args.clone()),
            input_file: line.input_file.or(self.input_file.clone()),
            notation: line.notation.or(self.notation),
        })
    }

    /// The flags for a student. Files go by their bare names, since the teacher's folders are of
    /// no use there.
    pub(super) fn words(&self, seed: Seed) -> Vec<String> {
        fn list<T: Display>(items: &[T]) -> Option<String> {
            let words: Vec<String> = items.iter().map(T::to_string).collect();
            (!words.is_empty()).then(|| words.join(","))
        }
        let mut flags: Vec<(&str, Option<String>)> =
            self.scenario.iter().map(|path| ("--scenario", Some(name_of(path)))).collect();
        flags.extend([
            ("--search", list(&self.search)),
            ("--size", list(&self.size)),
            ("--ant-speed", list(&self.ant_speed)),
            ("--headings", list(&self.headings)),
            ("--moves", list(self.rules.moves.as_slice())),
            ("--order", list(self.rules.order.as_slice())),
            ("--input", self.input.as_deref().map(name_of)),
            ("--args", self.args.clone()),
            ("--input-file", self.input_file.clone()),
            ("--notation", list(self.notation.as_slice())),
            ("--seed", self.scenario.is_empty().then(|| seed.to_string())),
        ]);
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
    }

    pub(super) fn names_files(&self) -> bool {
        !self.scenario.is_empty() || self.input.is_some()
    }

    /// `seed` holds unless the flags have their own.
    pub(super) fn exercise(&self, seed: Seed) -> Result<SpiderExercise> {
        let lines = self.input.as_deref().map(template_lines).transpose().context("--input")?;
        let dialogue = Dialogue::new(
            lines.map(|lines| lines.iter().map(|line| format!("{line}\n")).collect()),
            self.args.as_deref(),
            self.input_file.clone(),
            &self.headings,
            self.notation,
        )?;
        SpiderExercise::new(&self.search, self.chases(seed)?, dialogue)
    }

    fn chases(&self, seed: Seed) -> Result<Chases> {
        if self.scenario.is_empty() {
            return Ok(Chases::Drawn {
                sizes: self.size.clone(),
                speeds: self.ant_speed.clone(),
                rules: self.rules.over(Rules::default()),
                seed: self.seed.map_or(seed, Seed),
            });
        }
        ensure!(
            self.size.is_empty() && self.ant_speed.is_empty(),
            "--scenario has its own size and speed; leave out --size and --ant-speed"
        );
        warn_unused(&[(
            "--seed",
            self.seed.is_some(),
            "no fresh chases are drawn with --scenario",
        )]);
        let read = |path: &PathBuf| Ok((name_of(path), chase::read(path, &self.rules)?.0));
        Ok(Chases::OfTeacher(self.scenario.iter().map(read).collect::<Result<_>>()?))
    }
}
