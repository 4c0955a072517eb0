//! The feedback for one student, as plain text.

use crate::support::text::printable;

use crate::marking::class::assignment::{Assignment, Handout};
use crate::marking::class::marks::{self, BoardMark, Mark, Marks, Verdict};
use crate::marking::class::run::CommandLine;

/// Longer input is of no use on a page.
const MOST_INPUT_LINES: usize = 400;

pub(super) fn page(marks: &Marks, assignment: &Assignment) -> String {
    let mut sections = vec![summary(marks, assignment)];
    if marks.boards.is_empty() {
        sections.push(about_the_build(marks));
    }
    let deciding = marks::deciding(&marks.boards);
    for (index, (board, handout)) in marks.boards.iter().zip(&assignment.handouts).enumerate() {
        if index == deciding || !board.mark.mistakes.is_empty() {
            sections.push(about_a_board(board, handout, marks, assignment));
        }
    }
    sections.push(how_to_try_again(assignment));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

pub(super) fn summary(marks: &Marks, assignment: &Assignment) -> String {
    let score = match marks.total.score(assignment.points) {
        Some(score) => format!("{score} of {} points", assignment.points),
        None => "to be marked by hand".into(),
    };
    let mut lines = vec![format!("{}: {}, {score}", marks.name, marks.total.verdict.name())];
    if marks.boards.is_empty() {
        lines.push(marks.total.detail.clone());
    }
    lines.extend(
        marks
            .boards
            .iter()
            .map(|board| format!("  board {}: {}", board.board, outcome(&board.mark))),
    );
    lines.extend(marks.notes.iter().map(|note| format!("Note: {note}")));
    text(lines)
}

fn outcome(mark: &Mark) -> String {
    match (mark.verdict, mark.round) {
        (Verdict::Right, _) => "right".into(),
        (Verdict::Wrong, Some(round)) => format!("wrong in round {round}"),
        (verdict, _) => format!("{}: {}", verdict.name(), mark.detail),
    }
}

pub(super) fn about_the_build(marks: &Marks) -> String {
    let commands: Vec<String> = marks.build_command.iter().map(ToString::to_string).collect();
    let sections =
        [block("It was built with:", &commands), block("The compiler said:", &marks.build_errors)];
    sections.into_iter().flatten().collect::<Vec<String>>().join("\n")
}

pub(super) fn about_a_board(
    board: &BoardMark,
    handout: &Handout,
    marks: &Marks,
    assignment: &Assignment,
) -> String {
    let mut sections = vec![text([format!("On the board {}:", board.board)])];
    sections.push(match &board.difference {
        Some(difference) => text(difference.lines()),
        None => text([outcome(&board.mark)]),
    });
    if board.mark.verdict != Verdict::Right {
        sections.extend(block("The program printed:", &board.printed_lines));
        sections.extend(block("Its error messages:", &board.error_lines));
        sections.extend(how_it_was_run(handout, marks, assignment));
    }
    sections.join("\n")
}

fn how_it_was_run(handout: &Handout, marks: &Marks, assignment: &Assignment) -> Vec<String> {
    let run = marks.run_command.clone().map(|command| command.with(&handout.args));
    let commands: Vec<String> =
        marks.build_command.iter().chain(&run).map(ToString::to_string).collect();
    // It is not indented, so that it can be copied into a file.
    let given = |heading: String, whole: &str| match whole.lines().count() {
        0 => None,
        1..=MOST_INPUT_LINES => Some(text([heading.as_str()].into_iter().chain(whole.lines()))),
        lines => Some(text([format!("{heading} {lines} lines, too many to show")])),
    };
    let is_in_a_file = !handout.input.contains(handout.board_text.trim_end());
    let mut sections: Vec<String> = Vec::new();
    sections.extend(block("It was run with:", &commands));
    sections.extend(given("Its standard input was:".into(), &handout.input));
    if is_in_a_file {
        let heading = format!("The file {} held:", assignment.board_file);
        sections.extend(given(heading, &handout.board_text));
    }
    sections
}

pub(super) fn how_to_try_again(assignment: &Assignment) -> String {
    let command = CommandLine::new("life")
        .with(["grade", ".", "--single"])
        .with(&assignment.student_flags)
        .with(["--format", "text"]);
    let has_files =
        assignment.student_flags.iter().any(|flag| flag == "--board" || flag == "--input");
    let files = if has_files { "your program and the files named here" } else { "your program" };
    text([format!("To try it again, in a folder with only {files}:"), format!("  {command}")])
}

/// A heading over indented lines, or nothing if there are none.
fn block(heading: &str, lines: &[String]) -> Option<String> {
    let indented = lines.iter().map(|line| format!("  {line}"));
    if lines.is_empty() {
        None
    } else {
        Some(text([heading.to_string()].into_iter().chain(indented)))
    }
}

/// Every line of a page passes through here, so none can send control codes to a terminal.
fn text(lines: impl IntoIterator<Item: AsRef<str>>) -> String {
    lines.into_iter().map(|line| printable(line.as_ref()) + "\n").collect()
}
