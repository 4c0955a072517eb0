//! The command line as a whole: a game, or one of the commands.

use clap::{Parser, Subcommand};

use crate::cli::life::census::CensusFlags;
use crate::cli::life::check::CheckFlags;
use crate::cli::life::flags::GameFlags;
use crate::cli::life::grade::GradeFlags;
use crate::cli::life::identify::IdentifyFlags;

const EXAMPLES: &str = "\
Examples:
  life < life1.board                    play ten rounds of a board
  life                                  be asked for everything
  life --random --size 30 --wrap -g 50  a random board whose edges meet";

const MORE_EXAMPLES: &str = "\
Examples:
  life < life1.board                          play ten rounds of a board
  life                                        be asked for everything
  life --random --size 30 --wrap -g 50        a random board whose edges meet
  life -i --border life1.board                add and kill between rounds
  life --watch -g 300 examples/gun.rle        animate a pattern on the plane
  life -g 1e6 --format rle < gun.rle          write a far round as a file
  life --format gif life1.board > life.gif    make an animation
  ./mine < life1.board | life check --board life1.board
                                              is my program right?
  life grade submissions.zip > marks.csv      mark the programs of a class
  life identify life1.board                   what does it turn into?

Plays Conway's Game of Life, and prints the board after each round.";

#[derive(Parser)]
#[command(
    name = "life",
    version,
    about = EXAMPLES,
    long_about = MORE_EXAMPLES
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) task: Option<Task>,
    #[command(flatten)]
    pub(crate) game: GameFlags,
}

#[derive(Subcommand)]
pub(crate) enum Task {
    /// Check what another Life program printed
    Check(CheckFlags),
    /// Build, run and mark the Life programs of a class
    Grade(Box<GradeFlags>),
    /// Say what a pattern is, and what becomes of it
    Identify(IdentifyFlags),
    /// Count what random soups leave
    Census(CensusFlags),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}
