//! Runs and times whole processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::median;

/// The commands of a race run at least this often, and then until they have had this long in all.
const FEWEST_RUNS: usize = 5;
const SECONDS: f64 = 4.0;

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A command line that can be run again and again.
#[derive(Clone)]
pub struct Run {
    words: Vec<String>,
    input: Option<PathBuf>,
    exit_code: i32,
}

impl Run {
    /// `words` are split at spaces.
    pub fn new(program: &str, words: &str) -> Run {
        Run {
            words: [program]
                .into_iter()
                .chain(words.split_whitespace())
                .map(String::from)
                .collect(),
            input: None,
            exit_code: 0,
        }
    }

    pub fn on(mut self, file: &Path) -> Run {
        self.words.push(file.display().to_string());
        self
    }

    pub fn reading(self, file: &Path) -> Run {
        Run { input: Some(file.into()), ..self }
    }

    /// The run must end with this code.
    pub fn exiting(self, exit_code: i32) -> Run {
        Run { exit_code, ..self }
    }

    pub fn under(&self, program: &str, words: &str) -> Run {
        Run { words: [Run::new(program, words).words, self.words.clone()].concat(), ..self.clone() }
    }

    fn command(&self) -> Result<Command> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdout(Stdio::null()).stderr(Stdio::null());
        // Cargo's search path for libraries would slow the start of every program.
        command.env_remove("LD_LIBRARY_PATH");
        command.stdin(
            self.input
                .as_ref()
                .map_or(Ok(Stdio::null()), |path| File::open(path).map(Stdio::from))?,
        );
        Ok(command)
    }

    /// Standard output and standard error.
    pub fn output(&self) -> Result<(String, String)> {
        let output = self.command()?.stdout(Stdio::piped()).stderr(Stdio::piped()).output();
        let output = output.with_context(|| format!("cannot run {}", self.words[0]))?;
        let errors = String::from_utf8(output.stderr)?;
        ensure!(output.status.success(), "{:?} failed: {errors}", self.words);
        Ok((String::from_utf8(output.stdout)?, errors))
    }

    /// The last population, if this is a run of `life`.
    pub fn population(&self) -> Result<u64> {
        let mut run = self.clone();
        run.words.extend(["--format", "json"].map(String::from));
        let end: serde_json::Value =
            serde_json::from_str(run.output()?.0.lines().last().unwrap_or(""))?;
        end["population"].as_u64().context("no population")
    }

    pub fn seconds(&self) -> Result<f64> {
        let (mut command, start) = (self.command()?, Instant::now());
        let status = command.status().with_context(|| format!("cannot run {}", self.words[0]))?;
        ensure!(status.code() == Some(self.exit_code), "{:?} ended with {status}", self.words);
        Ok(start.elapsed().as_secs_f64())
    }

    pub fn peak_megabytes(&self) -> Result<f64> {
        let mut command = self.under("time", "-f %M").command()?;
        let report = command.stderr(Stdio::piped()).output().context("cannot run GNU time")?.stderr;
        let kibibytes: f64 =
            String::from_utf8(report)?.lines().last().context("no report from time")?.parse()?;
        Ok(kibibytes * 1024.0 / 1e6)
    }
}

/// Like [`race_all`], for a fixed number of commands.
pub fn race<const N: usize>(runs: [&Run; N]) -> Result<[f64; N]> {
    let times = race_all(&runs)?;
    Ok(std::array::from_fn(|index| times[index]))
}

/// The median seconds of each command. They take turns, so that a busy moment hits them alike.
pub fn race_all(runs: &[&Run]) -> Result<Vec<f64>> {
    let mut times: Vec<Vec<f64>> = vec![Vec::new(); runs.len()];
    while times[0].len() < FEWEST_RUNS || times.iter().flatten().sum::<f64>() < SECONDS {
        for (run, times) in runs.iter().zip(&mut times) {
            times.push(run.seconds()?);
        }
    }
    Ok(times.into_iter().map(median).collect())
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// A freshly built `life`, and a folder for its inputs.
pub struct Workshop {
    life: String,
    folder: PathBuf,
}

impl Workshop {
    pub fn new() -> Result<Workshop> {
        let release =
            std::env::current_exe()?.ancestors().nth(2).context("no target folder")?.to_path_buf();
        let mut build = Command::new(env!("CARGO"));
        build
            .args(["build", "--release", "--quiet", "--bin", "life", "--target-dir"])
            .arg(release.join(".."));
        ensure!(build.current_dir(project()).status()?.success(), "the build failed");
        let folder = release.join("benchmark-inputs");
        fs::create_dir_all(&folder)?;
        Ok(Workshop { life: release.join("life").display().to_string(), folder })
    }

    pub fn life(&self, words: &str) -> Run {
        Run::new(&self.life, words)
    }

    /// Saves what a command prints.
    pub fn save(&self, name: &str, run: &Run) -> Result<PathBuf> {
        let path = self.folder.join(name);
        ensure!(
            run.command()?.stdout(File::create(&path)?).status()?.success(),
            "cannot make {name}"
        );
        Ok(path)
    }

    /// An empty folder.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir(&path)?;
        Ok(path)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, bytes)?;
        Ok(path)
    }

    /// A soup with no bounds.
    pub fn plane_soup(&self, side: u32) -> Result<PathBuf> {
        let torus = fs::read_to_string(self.soup(side, 1, "rle")?)?;
        let plane = torus.replacen(&format!(":T{side},{side}"), "", 1);
        self.write(&format!("plane-soup-{side}.rle"), plane.as_bytes())
    }

    /// A pattern of Golly's collection. One that is packed is unpacked, for programs that cannot.
    pub fn golly_pattern(&self, name: &str) -> Result<PathBuf> {
        let folder = std::env::var_os("GOLLY_PATTERNS");
        let path = folder.map_or("/usr/share/golly/Patterns".into(), PathBuf::from).join(name);
        match path.file_stem().filter(|_| name.ends_with(".gz")) {
            Some(stem) => self.save(&stem.to_string_lossy(), &Run::new("gzip", "-dc").on(&path)),
            None => Ok(path),
        }
    }

    pub fn soup(&self, side: u32, seed: u64, format: &str) -> Result<PathBuf> {
        let run = self
            .life(&format!("--random --wrap --size {side} --seed {seed} -g 0 --format {format}"));
        self.save(&format!("soup-{side}-{seed}.{format}"), &run)
    }
}
