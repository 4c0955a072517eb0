//! `life grade`.

use std::path::Path;

use anyhow::Result;
use clap::Args;

use super::exercise_flags::ExerciseFlags;
use crate::Seed;
use crate::cli::class::{ClassFlags, Grading};
use crate::cli::terminal::Exit;
use crate::marking::class::files::name_of;

const AFTER_HELP: &str = "\
Examples:
  life grade submissions.zip --feedback notes > marks.csv
  life grade submissions.zip --rubric life.rubric --gradebook export.csv --column Life > import.csv
  life grade submissions --args '{board} {rounds}' --board-as 'packed size dead=. alive=*'
  life grade life.c --format text

Each program can read only its own files and its tools, and write only in a scratch folder.";

const IF_ALL_FAIL: &str = "no program was right on any board; if they take it in another way or size, say so with --input, --args, --board-as or --size";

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
    let output_file = instructions.output_file.as_deref();
    let seed = exercise.seed.map_or_else(Seed::draw, |seed| Ok(Seed(seed)))?;
    let gradebook = class.gradebook()?;
    let rubric =
        class.rubric(gradebook.as_ref(), |line: Option<(&[String], &Path)>| match line {
            Some((words, folder)) => exercise.with_line(words, folder)?.exercise(seed, output_file),
            None => exercise.exercise(seed, output_file),
        })?;
    // Files go by their bare names, since the teacher's folders are of no use to a student.
    let mut words = exercise.words(name_of)?;
    if exercise.draws_boards() {
        words.extend(["--seed".into(), seed.to_string()]);
    }
    let retry = class.retry("life", words, exercise.names_files(), gradebook.as_ref());
    Grading { flags: class, instructions, rubric, gradebook, retry, if_all_fail: IF_ALL_FAIL }.run()
}
