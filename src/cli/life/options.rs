//! The flags of a game as a checked configuration.

use std::io::IsTerminal;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::flags::{GameFlags, WhichRounds};
use super::start::{Origin, Start};
use crate::cli::terminal::{warn, warn_unused};
use crate::life::{
    BoardEnd, EngineKind, Format, Output, Print, Reader, Scattering, Settings, Surface, Tuning,
};

pub(super) struct Options {
    pub(super) flags: GameFlags,
    pub(super) reader: Reader,
    pub(super) settings: Settings,
    pub(super) output: Output,
}

pub(crate) fn is_named_cells(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(".cells") || name.ends_with(".cells.gz")
}

impl Options {
    pub(super) fn new(flags: GameFlags) -> Result<Options> {
        let settings = settings(&flags)?;
        let format = flags.format;
        ensure!(
            format == Format::Text || !flags.watch,
            "--watch draws text, so it does not go with --format {format}"
        );
        check_delay(&flags)?;
        ensure!(
            format != Format::Gif || !std::io::stdout().is_terminal(),
            "a GIF cannot be shown here; add `> life.gif` to save it, or use --watch"
        );
        let reader = Reader {
            // With a last round, the game may end before the lines below a bare number are read.
            end: if flags.rounds.is_some() || flags.until_stable {
                BoardEnd::Word
            } else {
                BoardEnd::Command
            },
            is_named_cells: flags.file.as_deref().is_some_and(is_named_cells),
            ..flags.reading_flags.reader(&flags.board_flags)?
        };
        let output = Output {
            view: flags.view,
            border: flags.border,
            plot: flags.plot,
            delay: flags.delay.map(Duration::from_millis),
            ..Output::new(format)
        };
        Ok(Options { flags, reader, settings, output })
    }

    /// The board's file, unless it is standard input.
    pub(super) fn file(&self) -> Option<&Path> {
        self.flags.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub(super) fn scattering(&self) -> Option<Scattering> {
        let critters = self.flags.critters.map(Scattering::Critters);
        critters.or(self.flags.density.map(Scattering::Density))
    }

    pub(super) fn warn_of_unused(&self, start: &Start, has_commands: bool) {
        let Options { flags, settings, .. } = self;
        let format = flags.format;
        let has_view = flags.view.is_some();
        let has_decline = flags.decline.is_some();
        let is_random = start.origin == Origin::Random;
        let is_board = start.world.surface() != Surface::Plane;
        let is_hashlife = flags.engine == EngineKind::HashLife;
        let is_not_last = flags.print.is_some_and(|print| print != WhichRounds::Last);
        let is_silent = settings.print == Print::None && !flags.interactive;
        let one_round = &format!("--format {format} holds only the last round");
        let not_text = &format!("the format is {format}, not text");
        let not_random = "the board is not random; add --random";
        let no_commands = "no commands can follow a pattern; give the pattern as FILE";
        let no_round = "no round is printed";
        warn_unused(&flags.reading_flags.unused(is_random, "the board is random"));
        warn_unused(&[
            ("--density or --critters", self.scattering().is_some() && !is_random, not_random),
            ("--seed", flags.seed.is_some() && !is_random, not_random),
            ("-i", flags.interactive && !has_commands, no_commands),
            ("--print", is_not_last && format.is_file(), one_round),
            ("--every", flags.every.is_some() && format.is_file(), one_round),
            ("--view", has_view && format == Format::Csv, "csv counts all the creatures"),
            ("--border", flags.border && format != Format::Text, not_text),
            ("--plot", flags.plot && format != Format::Text, not_text),
            ("--plot", flags.plot && !settings.statistics, "statistics are off"),
            ("--decline", has_decline && !settings.statistics, "statistics are off"),
            ("--decline", has_decline && format == Format::Csv, "csv has no notices"),
            ("--border", flags.border && is_silent, no_round),
            ("--view", has_view && is_silent, no_round),
            ("--watch", flags.watch && is_silent, no_round),
            ("--format pbm", format == Format::Pbm && is_silent, no_round),
            ("--format gif", format == Format::Gif && is_silent, no_round),
            ("--threads", flags.threads.is_some() && is_hashlife, "HashLife uses one thread"),
            ("--memory", flags.memory.is_some() && is_board, "a board's size sets its memory"),
        ]);
    }
}

fn check_delay(flags: &GameFlags) -> Result<()> {
    /// A GIF counts up to 65,535 hundredths of a second, and browsers slow down anything below 2.
    const GIF_DELAYS: RangeInclusive<u64> = 20..=655_350;
    let Some(delay) = flags.delay else { return Ok(()) };
    ensure!(
        flags.watch || flags.format == Format::Gif,
        "--delay is the time between pictures, so it needs --watch or --format gif"
    );
    if flags.format == Format::Gif && !GIF_DELAYS.contains(&delay) {
        let nearest = delay.clamp(*GIF_DELAYS.start(), *GIF_DELAYS.end());
        warn(format_args!("a GIF cannot show a delay of {delay} ms, so it gets {nearest}"));
    }
    Ok(())
}

fn settings(flags: &GameFlags) -> Result<Settings> {
    let usual = Settings::default();
    let has_statistics = matches!(flags.format, Format::Text | Format::Json | Format::Csv);
    Ok(Settings {
        print: print(flags)?,
        statistics: has_statistics && !flags.no_stats,
        until_stable: flags.until_stable,
        decline: flags.decline.unwrap_or(usual.decline),
        tuning: Tuning {
            engine: flags.engine,
            simd: flags.simd,
            threads: flags.threads.and_then(|count| NonZeroUsize::new(count.into())),
            memory: flags.memory.map_or(usual.tuning.memory, |mebibytes| mebibytes << 20),
        },
    })
}

fn print(flags: &GameFlags) -> Result<Print> {
    Ok(match (flags.print, flags.every) {
        _ if flags.format.is_file() => Print::Last,
        (None | Some(WhichRounds::All), every) => Print::Every(every.unwrap_or(NonZeroU64::MIN)),
        (Some(WhichRounds::Last), None) => Print::Last,
        (Some(WhichRounds::None), None) => Print::None,
        (Some(_), Some(_)) => {
            bail!("--every and --print disagree about which rounds are printed; keep one")
        }
    })
}
