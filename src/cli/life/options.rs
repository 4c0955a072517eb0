//! The flags as a checked configuration. A flag that would do nothing is never passed over in silence.

use std::io::IsTerminal;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Seed;
use crate::life::{EngineKind, Format, Output, Print, Reader, Scattering, Settings, Surface};
use anyhow::{Result, ensure};

use crate::cli::life::flags::{GameFlags, Rounds};
use crate::cli::terminal::warn;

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

/// Warns of each flag that was given, because of `reason`.
pub(crate) fn warn_unused(flags: &[(&str, bool)], reason: &str) {
    for (flag, _) in flags.iter().filter(|(_, is_given)| *is_given) {
        warn(format_args!("{flag} has no effect, because {reason}"));
    }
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
        if format == Format::Csv {
            warn_unused(&[("--view", flags.view.is_some())], "csv counts all the creatures");
            warn_unused(
                &[("--decline", flags.decline.is_some() && settings.statistics)],
                "csv has no notices",
            );
        }
        if format != Format::Text {
            warn_unused(
                &[("--border", flags.border), ("--plot", flags.plot)],
                &format!("the format is {format}, not text"),
            );
        } else if !settings.statistics {
            warn_unused(&[("--plot", flags.plot)], "statistics are off");
        }
        if !settings.statistics {
            warn_unused(&[("--decline", flags.decline.is_some())], "statistics are off");
        }
        if settings.print == Print::None && !flags.interactive {
            let unused = [
                ("--border", flags.border),
                ("--view", flags.view.is_some()),
                ("--watch", flags.watch),
                ("--format pbm", format == Format::Pbm),
                ("--format gif", format == Format::Gif),
            ];
            warn_unused(&unused, "no round is printed");
        }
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
        let tuning = self.settings.tuning;
        if surface == Surface::Plane || tuning.engine == EngineKind::Tiles {
            warn_unused(
                &[("--threads", tuning.threads.is_some())],
                "only the dense engine, which needs a board, uses threads",
            );
        }
        if surface != Surface::Plane {
            warn_unused(&[("--memory", self.has_memory)], "a board's memory follows from its size");
        }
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
    let mut settings = Settings::default();
    settings.print = match (flags.print, flags.every) {
        (print, every) if flags.format.is_file() => {
            let unused = [
                ("--print", print.is_some_and(|print| print != Rounds::Last)),
                ("--every", every.is_some()),
            ];
            warn_unused(&unused, &format!("--format {} holds only the last round", flags.format));
            Print::Last
        }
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
