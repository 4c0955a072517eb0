//! `life grade` on classes that are made up here.

mod confinement;
mod dialogues;
mod downloads;
mod fresh;
mod giving;
mod gradebooks;
mod languages;
mod limits;
mod results;
mod robust;
mod rubrics;
mod toolchains;

use std::fs;

use zip::write::SimpleFileOptions;

use crate::*;

/// A right program, for tests in which the language does not matter. It needs `life` to be allowed.
const RIGHT: &str = "life --no-stats";
const ONE_BOARD: &str = "--board life1.board";
const CARGO_TOML: &str = "[package]\nname = 'mine'\nedition = '2021'\n[workspace]\n";

fn sample(name: &str) -> String {
    String::from_utf8(file(&format!("tests/samples/class/{name}"))).unwrap()
}

/// The sample C program, with a `#define` for each setting.
fn c_program(settings: &[&str]) -> String {
    settings.iter().map(|setting| format!("#define {setting}\n")).collect::<String>()
        + &sample("life.c")
}

/// The sample Python functions, with this code below them.
fn python_program(code: &str) -> String {
    sample("game.py") + code + "\n"
}

/// A right program that sleeps for so many seconds before each round.
fn slowly(seconds: f64) -> String {
    format!(
        "{RIGHT} | while IFS= read -r line; do case $line in *round*) sleep {seconds};; esac; echo \"$line\"; done"
    )
}

/// Waits for what should happen at once. The limit only keeps a fault from hanging the tests.
#[track_caller]
fn eventually(is_true: impl Fn() -> bool) {
    let pause = || std::thread::sleep(Duration::from_millis(20));
    assert!((0..3000).any(|_| is_true() || (pause(), false).1));
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A folder `submissions`, and beside it one for the grader's scratch folders.
struct Class {
    top: PathBuf,
}

impl Class {
    fn new(name: &str) -> Class {
        let class = Class { top: scratch(&format!("grade-{name}")) };
        fs::create_dir(class.submissions()).unwrap();
        fs::create_dir(class.top.join("tmp")).unwrap();
        class
    }

    fn submissions(&self) -> PathBuf {
        self.top.join("submissions")
    }

    fn add(&self, path: &str, contents: impl AsRef<[u8]>) -> &Class {
        let path = self.submissions().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Writes a file beside the submissions, and returns its path in quotes.
    fn beside(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::write(self.top.join(name), contents).unwrap();
        self.path(name)
    }

    fn path(&self, name: &str) -> String {
        shell_words::quote(self.top.join(name).to_str().unwrap()).into()
    }

    /// Confined programs may use `life`, so that a short script can stand for a whole program.
    fn command(&self, target: &str, flags: &str) -> Command {
        let mut command = self.plain_command(target, flags);
        if !flags.contains("--unconfined") {
            command.args(["--allow", LIFE]);
        }
        command
    }

    /// `flags` are split as a shell would.
    fn plain_command(&self, target: &str, flags: &str) -> Command {
        let mut command = command(LIFE, "grade");
        command.arg(self.top.join(target)).args(shell_words::split(flags).unwrap());
        command.env("TMPDIR", self.top.join("tmp"));
        command
    }

    /// Also requires that no scratch folder is left.
    fn grade(&self, flags: &str) -> Run {
        let run = run(&mut self.command("submissions", flags), "");
        assert_eq!(self.top.join("tmp").read_dir().unwrap().count(), 0, "{run:?}");
        run
    }

    /// The rows of a run that has nothing to say on standard error.
    #[track_caller]
    fn rows(&self, flags: &str) -> Vec<String> {
        rows(&self.grade(flags).text())
    }
}

fn records(table: &str) -> Vec<csv::StringRecord> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let columns: Vec<&str> = reader.headers().unwrap().iter().take(7).collect();
    assert_eq!(columns, ["program", "verdict", "round", "mistake", "detail", "score", "id"]);
    reader.records().map(Result::unwrap).collect()
}

/// Each row without its detail.
fn rows(table: &str) -> Vec<String> {
    records(table).iter().map(|row| [0, 1, 2, 3, 5].map(|column| &row[column]).join(",")).collect()
}

#[track_caller]
fn assert_detail(table: &str, program: &str, part: &str) {
    let row = records(table).into_iter().find(|row| &row[0] == program).expect(program);
    assert!(row[4].contains(part), "no {part:?} in {row:?}");
}
