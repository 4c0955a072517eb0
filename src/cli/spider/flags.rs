//! The command line.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail};
use clap::builder::TypedValueParser;
use clap::{Args, Parser, Subcommand, value_parser};

use super::grade::GradeFlags;
use super::traps::TrapFlags;
use crate::cli::terminal::{ReportFormat, choice};
use crate::marking::spider::Notation;
use crate::spider::heuristic::Heuristic;
use crate::spider::output::boards::Boards;
use crate::spider::play::player::Player;
use crate::spider::rules::ant::Speed;
use crate::spider::rules::move_list::Moves;
use crate::spider::rules::{Rules, TurnOrder};
use crate::spider::search::Search;
use crate::support::size::Size;
use crate::support::table::TableFormat;
use crate::support::text::{listed, printable};

/// The most turns between new ants.
const SLOWEST_SPAWN: u64 = 1_000_000;

pub(super) const NOTATIONS: &str = "How squares are written: row-first, or any of col-first, from-1, y-up, backward, offsets (default: as the output shows)";

const EXAMPLES: &str = "\
Examples:
  spider --search astar --heuristic avg --size 30   hunt ten random ants
  spider < examples/worked-chase.scenario           play a scenario
  spider --search human                             play it yourself";

const MORE_EXAMPLES: &str = "\
Examples:
  spider --search astar --heuristic avg --size 30   hunt ten random ants
  spider < examples/worked-chase.scenario           play a scenario
  spider --search human                             play it yourself
  spider --search bfs --search dfs --spawn-every 3  two rivals, many ants
  spider --seed 7 --watch                           animate the hunt
  spider --seed 7 --search bfs --trace --watch      and the searches too
  spider compare                                    which search works best?
  spider compare --games                            who eats the most ants?
  spider compare examples/worked-chase.scenario     the same in one picture
  ./mine | spider check my.scenario                 is my path a shortest one?
  spider grade mine.py --format text                is my whole program right?
  spider audit --heuristic 'manhattan/3'            is my heuristic admissible?
  spider completions bash                           complete flags in a shell

A spider hunts ants by BFS, DFS or A*, and prints its moves.
Par is the fewest turns in which an ant can be caught.";

#[derive(Parser)]
#[command(
    name = "spider",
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
    /// Give several players the same chases or games
    Compare(CompareFlags),
    /// Check a heuristic in every state
    Audit(AuditFlags),
    /// Judge the path that your own program printed
    Check(CheckFlags),
    /// Print chases on which the common bugs show
    Traps(TrapFlags),
    /// Build, run and mark the programs of a class
    Grade(Box<GradeFlags>),
    /// Print a completion script for a shell
    // The short help has no line left for it, so it is among the examples of the long one.
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(crate) struct GameFlags {
    /// A scenario; - is standard input
    #[arg(hide_short_help = true)]
    pub(crate) file: Option<PathBuf>,
    /// bfs, dfs, ids, astar (default), greedy, hunter or human
    ///
    /// SEARCH:H, such as astar:avg, gives it a heuristic too. Repeat the flag for rivals, one for
    /// each spider.
    #[arg(long, alias = "player", value_name = "SEARCH")]
    pub(crate) search: Vec<Player>,
    /// straight, diagonal, avg, max, reach (default), ...
    #[arg(long, value_name = "H", allow_hyphen_values = true, long_help = heuristics_help())]
    pub(crate) heuristic: Option<Heuristic>,
    /// N or ROWSxCOLS, 3 to 100000 a side (default 16)
    #[arg(long)]
    pub(crate) size: Option<Size>,
    /// An ant's squares a turn (default 1)
    #[arg(long, visible_alias = "speed", value_name = "N")]
    pub(crate) ant_speed: Option<Speed>,
    /// End after N ants (default 10), or `unlimited`
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub(crate) ants: Option<AntLimit>,
    /// The same seed gives the same game
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,

    #[command(flatten)]
    pub(crate) rules: RuleFlags,

    /// End after N turns
    #[arg(long, value_name = "N", help_heading = "Larger games", hide_short_help = true)]
    pub(crate) turns: Option<u64>,
    /// A new ant every K turns, however many there are
    #[arg(long, value_name = "K", help_heading = "Larger games", hide_short_help = true)]
    #[arg(value_parser = positive(SLOWEST_SPAWN))]
    pub(crate) spawn_every: Option<NonZeroU64>,
    /// N alike spiders
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    #[arg(help_heading = "Larger games", hide_short_help = true)]
    pub(crate) spiders: Option<u16>,
    /// Stop a search that needs more states (the default keeps it under 1 GiB)
    #[arg(long, value_name = "N", help_heading = "Larger games", hide_short_help = true)]
    pub(crate) max_states: Option<u64>,

    /// The move log, or one JSON object a line
    #[arg(long, default_value = "text", help_heading = "Output", hide_short_help = true)]
    pub(crate) format: ReportFormat,
    /// How to draw the board (default: path, up to 60 a side)
    #[arg(long, value_name = "HOW", value_parser = choice(Boards::ALL, Boards::name))]
    #[arg(help_heading = "Output", hide_short_help = true)]
    pub(crate) boards: Option<Boards>,
    /// List every state that a search expands; with --watch, animate the search
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub(crate) trace: bool,
    /// Animate in place
    #[arg(long, conflicts_with = "boards", help_heading = "Output", hide_short_help = true)]
    pub(crate) watch: bool,
    /// Milliseconds between the pictures of --watch (default 100)
    #[arg(long, value_name = "MS", requires = "watch", value_parser = value_parser!(u64).range(..=3_600_000))]
    #[arg(help_heading = "Output", hide_short_help = true)]
    pub(crate) delay: Option<u64>,
}

/// How many ants a game has. `None` is no limit.
#[derive(Clone, Copy)]
pub(crate) struct AntLimit(pub(crate) Option<u64>);

impl FromStr for AntLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<AntLimit> {
        if text.eq_ignore_ascii_case("unlimited") {
            return Ok(AntLimit(None));
        }
        let count = text.parse().map_err(|_| {
            anyhow!("`{}` is neither a whole number nor `unlimited`", printable(text))
        })?;
        Ok(AntLimit(Some(count)))
    }
}

#[derive(Args)]
pub(crate) struct RuleFlags {
    /// spider (default), knight, king, or ROWS,COLS offsets such as '-2,1 0,1 1,0'
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    #[arg(help_heading = "Other rules", hide_short_help = true)]
    pub(crate) moves: Option<Moves>,
    /// Who goes first in a turn (default ant-first)
    #[arg(long, value_parser = choice(TurnOrder::ALL, TurnOrder::name))]
    #[arg(help_heading = "Other rules", hide_short_help = true)]
    pub(crate) order: Option<TurnOrder>,
}

impl RuleFlags {
    /// The flags win over the rules of a scenario.
    pub(crate) fn over(&self, mut rules: Rules) -> Rules {
        rules.moves = self.moves.clone().unwrap_or(rules.moves);
        rules.order = self.order.unwrap_or(rules.order);
        rules
    }
}

#[derive(Args)]
pub(crate) struct CompareFlags {
    /// Draw how each search explores this one chase; - is standard input
    #[arg(conflicts_with_all = ["size", "ant_speed", "cases", "seed", "games"])]
    pub(crate) scenario: Option<PathBuf>,
    /// Board sizes (default 16,30,50; for games 16,30)
    #[arg(long, alias = "sizes", value_name = "SIZES", value_delimiter = ',')]
    pub(crate) size: Vec<Size>,
    /// Ant speeds (default 1,2,3; for games 1,2)
    #[arg(long, visible_alias = "speed", alias = "speeds", value_name = "SPEEDS")]
    #[arg(value_delimiter = ',')]
    pub(crate) ant_speed: Vec<Speed>,
    /// A search to compare; repeat it (default: bfs, dfs, and astar with each admissible heuristic,
    /// or for a scenario with avg and reach; for games, astar and hunter)
    #[arg(long, alias = "player", value_name = "SEARCH[:H]")]
    pub(crate) search: Vec<Player>,
    /// Compare astar with this heuristic or formula too; repeat it
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    pub(crate) heuristic: Vec<Heuristic>,
    /// Chases for each size and speed (default 500)
    #[arg(long, value_name = "N", conflicts_with = "games")]
    pub(crate) cases: Option<u64>,
    /// Fixes the chases or games
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// The form of the table
    #[arg(long, default_value = "text", value_parser = choice(TableFormat::ALL, TableFormat::name))]
    pub(crate) format: TableFormat,
    /// Add the mean time of a search, or for games of a move
    #[arg(long)]
    pub(crate) timing: bool,
    /// Stop if a search needs more states
    #[arg(long, value_name = "N", default_value_t = Search::DEFAULT_MAX_STATES)]
    pub(crate) max_states: u64,

    /// Play N whole games (default 10) instead of single chases: alone, and as rivals
    #[arg(long, value_name = "N", help_heading = "Whole games")]
    pub(crate) games: Option<Option<u64>>,
    /// Turns between new ants, or `none` for one ant at a time (default 1,2,3,5)
    #[arg(long, value_name = "K", value_delimiter = ',', requires = "games")]
    #[arg(help_heading = "Whole games")]
    pub(crate) spawn_every: Vec<SpawnRate>,
    /// Ants in each game (default 200)
    #[arg(long, value_name = "N", requires = "games", help_heading = "Whole games")]
    pub(crate) ants: Option<u64>,

    #[command(flatten)]
    pub(crate) rules: RuleFlags,
}

/// The turns between new ants. `None` is one ant at a time.
#[derive(Clone, Copy)]
pub(crate) struct SpawnRate(pub(crate) Option<NonZeroU64>);

impl FromStr for SpawnRate {
    type Err = Error;

    fn from_str(text: &str) -> Result<SpawnRate> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(SpawnRate(None));
        }
        match text.parse::<NonZeroU64>() {
            Ok(every) if every.get() <= SLOWEST_SPAWN => Ok(SpawnRate(Some(every))),
            _ => bail!("give a whole number from 1 to {SLOWEST_SPAWN}, or `none`"),
        }
    }
}

#[derive(Args)]
pub(crate) struct AuditFlags {
    /// A name, or a formula such as 'manhattan/3'
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    pub(crate) heuristic: Heuristic,
    /// N or ROWSxCOLS, up to 6400 squares
    #[arg(long, default_value = "16")]
    pub(crate) size: Size,
    /// Squares that the ant goes in a turn
    #[arg(long, visible_alias = "speed", value_name = "N", default_value = "1")]
    pub(crate) ant_speed: Speed,
    /// Comments above a scenario to replay, or one JSON object
    #[arg(long, default_value = "text")]
    pub(crate) format: ReportFormat,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
}

#[derive(Args)]
pub(crate) struct CheckFlags {
    /// The chase that the program was given
    pub(crate) scenario: PathBuf,
    /// What it printed (default: standard input)
    pub(crate) file: Option<PathBuf>,
    /// The search of a path that names none; dfs and greedy owe only a catch
    #[arg(long, value_name = "SEARCH")]
    pub(crate) search: Option<Player>,
    #[arg(long, value_name = "LIST", help = NOTATIONS)]
    pub(crate) notation: Option<Notation>,
    /// Sentences and a picture, or one JSON object
    #[arg(long, default_value = "text")]
    pub(crate) format: ReportFormat,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
}

fn heuristics_help() -> String {
    format!(
        "{} (default {})\n\nh1, h2 and h3 stand for the first three. A formula such as \
         'max(abs(dr),abs(dc))/(2+speed)' works too.",
        listed(Heuristic::names(), "or"),
        Heuristic::default()
    )
}

/// Parses a whole number from 1 to `most`.
fn positive(most: u64) -> impl TypedValueParser<Value = NonZeroU64> {
    clap::value_parser!(u64).range(1..=most).try_map(NonZeroU64::try_from)
}
