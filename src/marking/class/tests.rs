//! A class is marked on an exercise that is no game: counting aloud.

use std::fs;

use anyhow::ensure;
use serde_json::{Value, json};

use super::exercise::{Extent, Handout, Headway, Scope, TestCase, Vocabulary};
use super::report::{MarkSheet, Retry, SheetFormat};
use super::run::CommandLine;
use super::*;
use crate::support::seed::Seed;
use crate::support::size::Size;

const VOCABULARY: Vocabulary = Vocabulary {
    case: "goal",
    cases: "goals",
    step: "number",
    file_names: &["counter"],
    keywords: &["count"],
};

/// The program reads a goal, and prints the numbers from 1 up to it.
struct CountTo {
    name: String,
    goal: u64,
    handout: Handout,
}

struct Counting;

impl Exercise for Counting {
    const VOCABULARY: Vocabulary = VOCABULARY;

    type Memory = ();

    fn grade(&self, program: &Program<'_>, (): &mut ()) -> Result<marks::Performance> {
        program.grade(&[count_to(2), count_to(4)], None, Seed(0))
    }

    fn handouts(&self) -> Vec<Handout> {
        Vec::new()
    }
}

fn count_to(goal: u64) -> CountTo {
    let handout = Handout { input: format!("{goal}\n"), ..Handout::default() };
    CountTo { name: format!("to-{goal}"), goal, handout }
}

fn numbers_in(printed: &[u8]) -> Vec<u64> {
    String::from_utf8_lossy(printed).lines().filter_map(|line| line.parse().ok()).collect()
}

impl TestCase for CountTo {
    fn name(&self) -> &str {
        &self.name
    }

    fn handout(&self) -> &Handout {
        &self.handout
    }

    fn extent(&self) -> Extent {
        Extent { steps: self.goal, frame: Size::square(1) }
    }

    fn headway(&self, printed: &[u8]) -> Headway {
        Headway { steps: numbers_in(printed).len() as u64, ..Headway::default() }
    }

    fn mark(&self, printed: &[u8], _: Scope) -> Result<Mark> {
        let numbers = numbers_in(printed);
        ensure!(!numbers.is_empty(), "found no numbers");
        let steps = self.goal.min(numbers.len() as u64);
        Ok(match (1..=self.goal).zip(numbers).find(|(due, said)| due != said) {
            Some((due, said)) => Mark {
                feedback: Some(format!("You said {said} for {due}.")),
                ..Mark::wrong(due, vec!["skips"], format!("said {said}"))
            },
            None if steps == self.goal => Mark::right(steps),
            None => Mark::incomplete(steps, steps as f64 / self.goal as f64, "stops early".into()),
        })
    }

    fn twin(&self, _: Seed) -> Result<Option<Box<dyn TestCase>>> {
        Ok(None)
    }
}

/// What is written for a class of shell scripts, out of 10 points.
fn marks(scripts: &[(&str, &str)], format: SheetFormat) -> Result<String> {
    let folder = tempfile::tempdir()?;
    for (name, script) in scripts {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, script)?;
    }
    let scratch = tempfile::tempdir()?;
    let download = download::class(folder.path(), scratch.path())?;
    let rubric = Rubric::of(Counting, 10.0);
    let instructions = Instructions {
        main_file: None,
        build: None,
        run: None,
        output_file: None,
        timeout: Duration::from_secs(60),
    };
    let retry = Retry { command: CommandLine::new("recount"), needs_files: false };
    let sheet = MarkSheet { vocabulary: VOCABULARY, format, parts: rubric.headings(), retry };
    let mut out: Vec<u8> = Vec::new();
    sheet.write_heading(&mut out)?;
    let machine = Machine::new(None, limits::ResourceLimits::DEFAULT);
    let grader = Grader::new(&rubric, &instructions, &machine, scratch.path());
    grader.grade_all(&download.submissions, 2, |graded| {
        sheet.write(&graded, out.is_empty(), &mut out)
    })?;
    Ok(String::from_utf8(out)?)
}

const SKIPS: (&str, &str) = ("skips.sh", "read goal; seq 9 | grep -v 3 | head -n $goal");

#[test]
fn a_class_gets_its_rows_in_the_words_of_the_exercise() -> Result<()> {
    let scripts = [
        ("crashes.sh", "echo 1; exit 3"),
        ("endless.sh", "seq 1000000000"),
        ("files/a.sh", "exit 1"),
        ("files/counter.sh", "read goal; seq $goal"),
        ("lost.sh", "echo 'No such file' >&2; exit 1"),
        SKIPS,
        ("words.sh", "echo one two"),
    ];
    let expected = [
        r#""program","verdict","number","mistake","detail","score","id""#,
        r#""crashes.sh","crash","1","","exit code 3; its output until then is incomplete","3.75","""#,
        r#""endless.sh","right","2","","","10","""#,
        r#""files","right","2","","took counter.sh of 2 possible main files","10","""#,
        r#""lost.sh","crash","","","exit code 1 (No such file)","0","""#,
        r#""skips.sh","wrong","3","skips","said 4; by goal: to-2 right, to-4 wrong","5","""#,
        r#""words.sh","unreadable","","","found no numbers","","""#,
    ];
    assert_eq!(marks(&scripts, SheetFormat::Csv)?.lines().collect::<Vec<&str>>(), expected);
    Ok(())
}

#[test]
fn the_other_formats_use_its_words_too() -> Result<()> {
    let ours: Value = serde_json::from_str(&marks(&[SKIPS], SheetFormat::Json)?)?;
    let wrong = json!({
        "goal": "to-4", "verdict": "wrong", "number": 3, "mistake": "skips", "mistakes": ["skips"],
        "detail": "said 4", "score": 0.0,
    });
    assert_eq!(ours["goals"][1], wrong);

    let gradescope: Value = serde_json::from_str(&marks(&[SKIPS], SheetFormat::Gradescope)?)?;
    assert_eq!(gradescope["tests"][1]["name"], "Goal to-4");

    let page = "\
skips.sh: wrong, 5 of 10 points
  goal to-2: right
  goal to-4: wrong in number 3

On the goal to-4:

You said 4 for 3.

It was run with:
  sh ./skips.sh

Its standard input was:
4

To try it again, in a folder with only your program:
  recount
";
    assert_eq!(marks(&[SKIPS], SheetFormat::Text)?, page);
    Ok(())
}
