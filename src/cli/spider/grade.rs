//! `spider grade`.

use anyhow::Result;
use clap::Args;

use super::exercise_flags::ExerciseFlags;
use crate::Seed;
use crate::cli::class::{ClassFlags, Grading};
use crate::cli::terminal::Exit;

const AFTER_HELP: &str = "\
Examples:
  spider grade submissions.zip --feedback notes > marks.csv
  spider grade submissions.zip --rubric spider.rubric --gradebook export.csv --column Spider > import.csv
  spider grade submissions --search bfs=1,dfs=2,astar=3 --input answers.txt
  spider grade mine.py --format text

The fields of a template are {scenario} {search} {size} {rows} {cols} {spider-row} {spider-col}
{ant-row} {ant-col} {heading} {heading-row} {heading-col} {speed}.
Each program can read only its own files and its tools, and write only in a scratch folder.";

const IF_ALL_FAIL: &str = "no program earned anything; if they take a chase in another way, say so with --input or --args, and if they have other rules, with --moves or --order";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct GradeFlags {
    #[command(flatten)]
    exercise: ExerciseFlags,
    #[command(flatten)]
    class: ClassFlags,
}

pub(super) fn run(flags: &GradeFlags) -> Result<Exit> {
    let GradeFlags { exercise, class } = flags;
    let instructions = class.instructions()?;
    let seed = exercise.seed.map_or_else(Seed::draw, |seed| Ok(Seed(seed)))?;
    let gradebook = class.gradebook()?;
    let rubric = class.rubric(gradebook.as_ref(), |line| match line {
        Some((words, folder)) => exercise.with_line(words, folder)?.exercise(seed),
        None => exercise.exercise(seed),
    })?;
    let words = exercise.words(seed);
    let retry = class.retry("spider", words, exercise.names_files(), gradebook.as_ref());
    Grading { flags: class, instructions, rubric, gradebook, retry, if_all_fail: IF_ALL_FAIL }.run()
}
