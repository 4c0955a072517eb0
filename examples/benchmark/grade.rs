//! How long `life grade` takes for a class, against only compiling and running its programs.

use std::fmt::Write;
use std::fs;

use anyhow::{Result, ensure};

use crate::process::{Run, Workshop, duration, project, race};
use crate::table;

const STUDENTS: usize = 100;
const GLYPHS: [[&str; 2]; 5] = [["*", " "], ["X", "-"], ["1 ", "0 "], ["#", "."], ["* ", "  "]];
const MISTAKES: [&str; 4] = ["IN_PLACE", "WRAPS", "COUNTS_SELF", "IN_PLACE WRAPS"];

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    let jobs = std::thread::available_parallelism()?;
    let program = fs::read_to_string(project().join("tests/samples/class/life.c"))?;
    table("Grading 100 C programs", &["faulty programs", "life grade", "make alone", "ratio"]);
    for faulty in [0, 30, 100] {
        let class = shop.folder("class")?;
        let work = shop.folder("class-work")?;
        // The peer builds as the grader does, runs each program, and reads nothing.
        let mut makefile = String::new();
        for student in 0..STUDENTS {
            let source = class.join(format!("{student}.c"));
            fs::write(&source, settings(student, student < faulty) + &program)?;
            writeln!(makefile, "all: run{student}\nrun{student}:")?;
            writeln!(makefile, "\tcc -fcommon -w {} -o {student} -lm -pthread", source.display())?;
            let run =
                format!("./{student} < {}", project().join("examples/mistakes.board").display());
            // A fresh board is played only after a built-in one that has earned something.
            let boards = if student < faulty { 3 } else { 6 };
            writeln!(makefile, "\t{}", vec![run; boards].join("; "))?;
        }
        fs::write(work.join("Makefile"), makefile)?;
        let alone = Run::new("make", &format!("--silent --jobs {jobs} -C")).on(&work);
        let grade = shop.life("grade --rounds 10 --feedback").on(&work).on(&class);
        let right = grade.output()?.0.matches(r#"","right",""#).count();
        ensure!(right == STUDENTS - faulty, "{right} programs were right");
        let [ours, theirs] = race([&grade, &alone])?;
        println!(
            "| {faulty} | {} | {} | {:.2}x |",
            duration(ours),
            duration(theirs),
            ours / theirs
        );
    }
    Ok(())
}

/// The lines that make the sample program one student's own.
fn settings(student: usize, is_faulty: bool) -> String {
    let [alive, dead] = GLYPHS[student % GLYPHS.len()];
    let mistakes = if is_faulty { MISTAKES[student % MISTAKES.len()] } else { "" };
    let lines: String =
        mistakes.split_whitespace().map(|name| format!("#define {name}\n")).collect();
    format!("{lines}#define ALIVE {alive:?}\n#define DEAD {dead:?}\n")
}
