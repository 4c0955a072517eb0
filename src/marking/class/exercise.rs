//! All that the class runner knows of a game.

use anyhow::Result;

use super::marks::{Mark, Performance};
use super::program::Program;
use crate::support::seed::Seed;
use crate::support::size::Size;

/// What a game asks of every program, or one part of a rubric does.
pub(crate) trait Exercise: Sync {
    const VOCABULARY: Vocabulary;

    /// What one part of a rubric learns of a program, for the parts after it.
    type Memory: Default;

    /// Runs the program as often as it takes.
    fn grade(&self, program: &Program<'_>, memory: &mut Self::Memory) -> Result<Performance>;

    /// Those that the teacher has worded, since they may name the teacher's files.
    fn handouts(&self) -> Vec<Handout>;
}

/// How long a run is waited for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// The run counts, so it gets all that the teacher allows.
    Full,
    /// As much time, but a timeout will not count, so it is not tried again on an idle machine.
    Long,
    /// The run only tries out a way to give the case, and most such ways lead nowhere.
    Brief,
}

/// One task, on which a program is run once.
pub(crate) trait TestCase: Send + Sync {
    /// What the marks call it.
    fn name(&self) -> &str;

    /// What a program is given.
    fn handout(&self) -> &Handout;

    /// How much a right program prints.
    fn extent(&self) -> Extent;

    /// How far a program that is still running has surely come, rightly or not.
    /// It is stopped once it has shown all its steps, or makes no headway for too long.
    fn headway(&self, printed: &[u8]) -> Headway;

    /// What the printout earns. Fails if it cannot be understood, which leaves it to a person.
    fn mark(&self, printed: &[u8], scope: Scope) -> Result<Mark>;

    /// A fresh case of the same kind, on which stored answers fail. `None` if the teacher chose
    /// this one. It should show no fault that this one does not show.
    fn twin(&self, seed: Seed) -> Result<Option<Box<dyn TestCase>>>;
}

/// A case in the shapes in which a program gets it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Handout {
    pub(crate) input: String,
    pub(crate) args: Vec<String>,
    pub(crate) files: Vec<HandoutFile>,
}

/// A file that is laid beside the program.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct HandoutFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// A right printout shows the start, which is step 0, and then each step.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// At least one.
    pub(crate) steps: u64,
    /// The rows and columns of cells that show one step.
    pub(crate) frame: Size,
}

/// How far a program has come. The first field matters most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Headway {
    /// The steps after the start.
    pub(crate) steps: u64,
    /// Some programs show the start again and again while they read it.
    pub(crate) set_up_frames: usize,
}

/// How strictly a printout is marked, and how deeply.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// The program failed or was stopped, so it did not choose its last step itself.
    pub(crate) is_cut_short: bool,
    /// Whether the cause of a fault is looked for. Once one case has shown it, that is wasted work.
    pub(crate) names_mistakes: bool,
}

/// The game's own words, for messages, columns and keys.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary {
    /// The noun for a case, and its plural.
    pub(crate) case: &'static str,
    pub(crate) cases: &'static str,
    /// The noun for a step.
    pub(crate) step: &'static str,
    /// What students call a main file after the game, in lower case and without punctuation.
    pub(crate) file_names: &'static [&'static str],
    /// A file whose name holds one of these is likely to be about the game.
    pub(crate) keywords: &'static [&'static str],
}
