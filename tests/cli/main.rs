//! The real programs, through pipes.

mod life;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod scripts;
mod spider;
#[cfg(unix)]
mod terminal;
mod usage;

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const SPIDER: &str = env!("CARGO_BIN_EXE_spider");
const BLINKER: &str = "0 0 0\n1 1 1\n0 0 0\n";

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn file(path: &str) -> Vec<u8> {
    std::fs::read(project().join(path)).unwrap()
}

/// The files in a folder of the project, by name.
fn folder(path: &str) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> =
        project().join(path).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.is_file());
    files.sort();
    assert!(!files.is_empty());
    files
}

/// An empty folder for one test.
fn scratch(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    path
}

/// A command in the project's folder, with both programs on its PATH. `words` are split at spaces.
fn command(program: &str, words: &str) -> Command {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path = [Path::new(LIFE).parent().unwrap().to_path_buf()]
        .into_iter()
        .chain(std::env::split_paths(&inherited));
    let mut command = Command::new(program);
    command
        .args(words.split_whitespace())
        .current_dir(project())
        .env("PATH", std::env::join_paths(path).unwrap());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // A program may rightly stop reading early.
    let feeder = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let err = without_timed_hints(&text(&output.stderr));
    Run { code: output.status.code(), out: text(&output.stdout), err }
}

/// These hints appear after a second or two, so on a busy machine any run may give them.
/// The tests that are about them wait for them with a [`Talk`].
fn without_timed_hints(text: &str) -> String {
    let starts = [
        "life: counting births and deaths means playing every round",
        "life: waiting for ",
        "spider: waiting for ",
        "spider: standard input is open but silent",
    ];
    let is_hint = |line: &str| starts.iter().any(|start| line.starts_with(start));
    text.split_inclusive('\n').filter(|line| !is_hint(line)).collect()
}

fn life(words: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(LIFE, words), input)
}

fn spider(words: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(SPIDER, words), input)
}

#[cfg(unix)]
fn shell(line: &str) -> Run {
    run(command("sh", "-c").arg(line), "")
}

impl Run {
    /// The output of a run that succeeded without a word on standard error.
    #[track_caller]
    fn text(self) -> String {
        assert!(self.code == Some(0) && self.err.is_empty(), "{self:?}");
        self.out
    }

    /// The output of a run that succeeded, and said `note` once.
    #[track_caller]
    fn noting(self, note: &str) -> String {
        assert!(
            self.code == Some(0) && self.err.matches(note).count() == 1,
            "no {note:?} in {self:?}"
        );
        self.out
    }

    #[track_caller]
    fn json(self) -> Vec<Value> {
        objects(&self.text())
    }

    /// Requires exit 2 and a message with all of `parts`, and returns the output.
    #[track_caller]
    fn failing(self, parts: &[&str]) -> String {
        let is_named = self.err.starts_with("life: ") || self.err.starts_with("spider: ");
        assert!(
            self.code == Some(2) && is_named && parts.iter().all(|part| self.err.contains(part)),
            "{parts:?} in {self:?}"
        );
        self.out
    }

    /// Like [`Run::failing`], before any output.
    #[track_caller]
    fn refusing(self, parts: &[&str]) {
        assert_eq!(self.failing(parts), "");
    }
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn events<'a>(objects: &'a [Value], name: &str) -> Vec<&'a Value> {
    objects.iter().filter(|object| object["event"] == name).collect()
}

/// The cells of the last round in a record, as JSON.
fn last_cells(record: &str) -> String {
    events(&objects(record), "round").last().unwrap()["cells"].to_string()
}

/// The start of a game in short: its surface, its rule unless that is Conway's, and its cells.
/// `3x3 010/001/111` is a small board, and `plane [[0,1]]` has its cells as JSON.
fn start(flags: &str, input: impl AsRef<[u8]>) -> Run {
    let run = life(&format!("-g 0 --format json {flags}"), input);
    if run.code != Some(0) {
        return run;
    }
    let record = objects(&run.out);
    let (head, cells) = (&record[0], &record[1]["cells"]);
    let rule = head["rule"].as_str().filter(|&rule| rule != "B3/S23");
    let traits = [rule, Some("torus").filter(|_| head["wrap"] == true)];
    let traits: String = traits.iter().flatten().map(|name| format!("{name} ")).collect();
    let out = match head["rows"].as_u64().zip(head["cols"].as_u64()) {
        Some((rows, cols)) if rows.max(cols) < 10 => {
            let has = |row: u64, col: u64| cells.as_array().unwrap().contains(&[row, col].into());
            let row =
                |row: u64| (0..cols).map(|col| if has(row, col) { '1' } else { '0' }).collect();
            format!(
                "{rows}x{cols} {traits}{}",
                (0..rows).map(row).collect::<Vec<String>>().join("/")
            )
        }
        Some((rows, cols)) => format!("{rows}x{cols} {traits}{cells}"),
        None => format!("plane {traits}{cells}"),
    };
    Run { out, ..run }
}

/// Whether the tools are installed. If not, it says what is skipped, past the capture of the test's
/// output. With `NO_SKIPPING` set, as `.ci/run` has it, that is a failure.
#[cfg(unix)]
fn has(tools: &[&str], subject: &str) -> bool {
    let Some(missing) = tools.iter().find(|tool| which::which(tool).is_err()) else { return true };
    let message = format!("skipped: grading {subject}, since {missing} is not installed");
    assert!(std::env::var_os("NO_SKIPPING").is_none(), "{message}");
    std::io::stderr().write_all((message + "\n").as_bytes()).unwrap();
    false
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A running program whose input stays open.
struct Talk {
    child: Child,
    lines: Receiver<String>,
}

impl Talk {
    /// Standard output and standard error are heard as one.
    fn new(mut command: Command) -> Talk {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Talk { child, lines }
    }

    fn say(&mut self, text: &str) -> &mut Talk {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    /// Waits for a line. The limit only keeps a deadlock from hanging the tests.
    #[track_caller]
    fn hear(&mut self, part: &str) -> &mut Talk {
        while !self.lines.recv_timeout(Duration::from_secs(60)).expect(part).contains(part) {}
        self
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
