//! The flags of a game as a checked configuration.

use std::io::IsTerminal;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Seed;
use crate::life::{Format, Output, Print, Reader, Scattering, Settings, Surface};
use anyhow::{Result, ensure};

use crate::cli::life::flags::{GameFlags, Rounds};
use crate::cli::terminal::{warn, warn_unused};

pub(crate) struct Options {
    pub(crate) file: Option<PathBuf>,
    pub(crate) is_random: bool,
    pub(crate) is_interactive: bool,
    pub(crate) reader: Reader,
    pub(crate) scattering: Option<Scattering>,
    pub(crate) seed: Option<Seed>,
    pub(crate) generations: Option<u64>,
    pub(crate) settings: Settings,
    pub(crate) output: Output,
    pub(crate) watch: bool,
    pub(crate) delay: Option<u64>,
    has_memory: bool,
}

pub(crate) fn is_named_cells(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(".cells") || name.ends_with(".cells.gz")
}

impl Options {
    pub(crate) fn new(flags: GameFlags) -> Result<Options> {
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
        warn_of_unused(&flags, &settings);
        let mut reader = flags.board_flags.reader()?;
        reader.form = flags.from;
        reader.origin = flags.origin;
        reader.is_named_cells = flags.file.as_deref().is_some_and(is_named_cells);
        let mut output = Output::new(format);
        output.view = flags.view;
        output.border = flags.border;
        output.plot = flags.plot;
        output.delay = flags.delay.map(Duration::from_millis);
        Ok(Options {
            file: flags.file.filter(|path| path != Path::new("-")),
            is_random: flags.random,
            is_interactive: flags.interactive,
            reader,
            scattering: flags
                .critters
                .map(Scattering::Critters)
                .or(flags.density.map(Scattering::Density)),
            seed: flags.seed.map(Seed),
            generations: flags.generations,
            settings,
            output,
            watch: flags.watch,
            delay: flags.delay,
            has_memory: flags.memory.is_some(),
        })
    }

    /// Warns of the flags that do nothing on this surface.
    pub(crate) fn warn_for(&self, surface: Surface) {
        let is_in_vain = self.has_memory && surface != Surface::Plane;
        warn_unused(&[("--memory", is_in_vain, "a board's memory follows from its size")]);
    }
}

fn warn_of_unused(flags: &GameFlags, settings: &Settings) {
    let format = flags.format;
    let has_view = flags.view.is_some();
    let has_decline = flags.decline.is_some();
    let is_not_last = flags.print.is_some_and(|print| print != Rounds::Last);
    let is_silent = settings.print == Print::None && !flags.interactive;
    let one_round = &format!("--format {format} holds only the last round");
    let not_text = &format!("the format is {format}, not text");
    let no_round = "no round is printed";
    warn_unused(&[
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
    ]);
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
    let mut settings = Settings::default();
    settings.print = match (flags.print, flags.every) {
        _ if flags.format.is_file() => Print::Last,
        (None | Some(Rounds::All), every) => Print::Every(every.unwrap_or(NonZeroU64::MIN)),
        (Some(rounds), every) => {
            ensure!(
                every.is_none(),
                "--every and --print disagree about which rounds are printed; keep one"
            );
            if rounds == Rounds::Last { Print::Last } else { Print::None }
        }
    };
    settings.statistics =
        !flags.no_stats && matches!(flags.format, Format::Text | Format::Json | Format::Csv);
    settings.until_stable = flags.until_stable;
    settings.decline = flags.decline.unwrap_or(settings.decline);
    let tuning = &mut settings.tuning;
    tuning.engine = flags.engine;
    tuning.simd = flags.simd;
    tuning.threads = flags.threads.and_then(|count| NonZeroUsize::new(count.into()));
    tuning.memory = flags.memory.map_or(tuning.memory, |mebibytes| mebibytes << 20);
    Ok(settings)
}
