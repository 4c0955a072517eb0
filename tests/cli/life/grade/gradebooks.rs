//! `--gradebook`: the system's own export comes back with one column filled.

use super::*;

/// It earns two thirds.
const EDGE_BUG: &str = "life --wrap --no-stats";
const NO_SCORE: &str = "echo Hello";

fn filled(class: &Class, export: impl AsRef<[u8]>, flags: &str) -> Run {
    class.grade(&format!("--gradebook {} {flags}", class.beside("export.csv", export)))
}

#[track_caller]
fn assert_told(run: &Run, lines: &[&str]) {
    assert_eq!(run.err.lines().count(), lines.len(), "{run:?}");
    for (line, beginning) in run.err.lines().zip(lines) {
        assert!(line.starts_with(&format!("life: {beginning}")), "{run:?}");
    }
}

fn canvas_class(name: &str) -> Class {
    let class = Class::new(name);
    class.add("roeada_4101_9001_main.sh", ". ./rules.inc").add("roeada_4101_9002_rules.inc", RIGHT);
    class.add("limbo_LATE_4102_9003_life.sh", EDGE_BUG).add("orrcy_4103_9004_life.sh", NO_SCORE);
    class.add("gonezed_4999_9005_life.sh", RIGHT);
    class
}

/// `scores` are those of the first two students.
fn canvas_export(scores: [&str; 2]) -> String {
    let [ada, bo] = scores;
    format!(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Life (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,30.00,(read only)
\"Roë, Ada\",4101,007,ada,\"A \"\"1\"\"\",=1+1,{ada},80.00
\"Lim, Bo\",4102,,bo,A,,{bo},
\"Orr, Cy\",4103,,cy,A,EX,,
\"Ude, Di\",4104,,di,A,2.50,EX,
"
    )
}

#[test]
fn canvas_gets_its_export_back_and_pages_that_it_takes() {
    let class = canvas_class("canvas");
    let run = filled(
        &class,
        canvas_export(["", "1"]),
        &format!("--column life --feedback {}", class.path("notes")),
    );
    assert_eq!(run.out, canvas_export(["30", "20"]));
    assert_told(
        &run,
        &[
            "no score: Orr, Cy (4103), for orrcy_4103_9004_life.sh: unreadable",
            "no submission: Ude, Di (4104)",
            "unmatched: gonezed_4999_9005_life.sh fits no student, and has the score 30",
        ],
    );
    for page in ["roeada_4101_9002_feedback.txt", "limbo_LATE_4102_9003_feedback.txt"] {
        assert!(class.top.join("notes").join(page).is_file(), "{page}");
    }
    let ids: Vec<String> =
        records(&class.grade("").text()).iter().map(|row| row[6].into()).collect();
    assert_eq!(ids, ["4999", "4102", "4103", "4101"]);
}

#[test]
fn an_export_keeps_its_marks_separators_and_decimal_commas() {
    let class = canvas_class("canvas-abroad");
    let export = |ada: &str, bo: &str| {
        format!(
            "\u{FEFF}Student;ID;Section;Life (71)\r\n    Points Possible;;;10,00\r\nRoe, Ada;4101;A;{ada}\r\nLim, Bo;4102;A;{bo}\r\n"
        )
    };
    assert_eq!(filled(&class, export("", ""), "--column 'Life (71)'").out, export("10", "6,67"));
}

#[test]
fn moodle_gets_its_worksheet_back_in_any_language() {
    let class = Class::new("moodle");
    class.add("Ada Roe_51_assignsubmission_file_/life.sh", RIGHT);
    class.add("Bo OLim_52_assignsubmission_file/life.sh", EDGE_BUG);
    let worksheet = |headings: &str, word: &str, [ada, bo]: [&str; 2]| {
        format!(
            "{headings}\n{word}51,Ada Roe,Submitted,{ada},30.00,-\n{word}52,Bo O'Lim,Submitted,{bo},30.00,\"Monday, 5 October 2026\"\n"
        )
    };
    for (headings, word, column) in [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)",
            "Participant ",
            "Grade",
        ),
        ("ID,Name,Status,Bewertung,Bestwertung,Zuletzt", "Teilnehmer/in", "Bewertung"),
    ] {
        let export = worksheet(headings, word, ["", ""]);
        let run = filled(&class, &export, &format!("--column {column}"));
        assert_eq!(run.text(), worksheet(headings, word, ["30", "20"]));
        filled(&class, export, &format!("--column {column} --points 50")).refusing(&["above 30"]);
    }
    let grades = |ada: &str, bo: &str| {
        format!(
            "First name,Last name,ID number,Email address,Assignment: Life (Real)\nAda,Roe,,a@example.org,{ada}\nBo,O'Lim,,b@example.org,{bo}\n"
        )
    };
    assert_eq!(
        filled(&class, grades("-", "-"), "--column Life --points 100").text(),
        grades("100", "66.67")
    );
}

#[test]
fn moodle_may_hide_names_or_have_groups_but_gets_no_guess() {
    let class = Class::new("moodle-groups");
    class.add("Team Red_8_assignsubmission_file/life.sh", RIGHT);
    class.add("Participant_7_assignsubmission_file/life.sh", EDGE_BUG);
    let worksheet = |group: &str, [ada, bo]: [&str; 2]| {
        format!("Identifier,Full name,{group},Grade,Maximum Grade
Participant 7,Ada Roe,,{ada},30\nParticipant 8,Di Ude,Team Blue,,30\nParticipant 9,Bo Lim,Team Red,{bo},30\n")
    };
    let run = filled(&class, worksheet("Group", ["", ""]), "--column Grade");
    assert_eq!(run.out, worksheet("Group", ["20", "30"]));
    let run = filled(&class, worksheet("Gruppe", ["", ""]), "--column Grade");
    assert_eq!(run.out, worksheet("Gruppe", ["20", ""]));
    let scale = "Identifier,Grade,Scale\nParticipant 7,,\"Fail\nPass\"\n";
    filled(&class, scale, "--column Grade").refusing(&["by a scale"]);
    let grades = "First name,Last name,Email address,Life\nTeam,Red,a@example.org,-\n";
    filled(&class, grades, "--column Life").refusing(&["give it with --points"]);
}

#[test]
fn a_group_that_is_named_after_a_student_does_not_get_her_score() {
    let class = Class::new("moodle-namesake");
    class.add("Ada Roe_7_assignsubmission_file/life.sh", RIGHT);
    let worksheet = |ada: &str| {
        format!(
            "Identifier,Full name,Group,Grade,Maximum Grade
Participant 7,Ada Roe,,{ada},30\nParticipant 8,Di Ude,Ada Roe,,30\n"
        )
    };
    assert_eq!(filled(&class, worksheet(""), "--column Grade").out, worksheet("30"));
}

#[test]
fn canvas_keeps_a_student_excused() {
    let run = filled(&canvas_class("excused"), canvas_export(["EX", ""]), "--column Life");
    assert_eq!(run.out, canvas_export(["EX", "20"]));
    assert!(run.err.contains("excused: Roë, Ada (4101) keeps EX, and would have 30"), "{run:?}");
}

#[test]
fn brightspace_is_matched_by_name_but_never_between_namesakes() {
    let class = Class::new("brightspace");
    class.add("11-7 - Ada Roe - Oct 5, 2026 905 PM - life.sh", RIGHT);
    class.add("12-7 - blim Lim Bo - Oct 5, 2026 905 PM/life.sh", EDGE_BUG);
    class.add("13-7 - Cy Orr - Oct 5, 2026 905 PM - life.sh", RIGHT).add("index.html", "");
    let export = |ada: &str, bo: &str| {
        format!("OrgDefinedId,Username,Last Name,First Name,Life Points Grade <Numeric MaxPoints:6 Weight:10>,End-of-Line Indicator
#01,#aroe,Roe,Ada,{ada},#\n#02,#blim,Lim,Bo,{bo},#\n#03,#corr,Orr,Cy,,#\n#04,#corr2,Orr,Cy,,#\n")
    };
    let run = filled(&class, export("", ""), "--column Life");
    assert_eq!(run.out, export("6", "4"));
    assert_told(
        &run,
        &[
            "no submission: Cy Orr (corr)",
            "no submission: Cy Orr (corr2)",
            "unmatched: 13-7 - Cy Orr",
        ],
    );
}

#[test]
fn a_gradebook_that_cannot_be_filled_is_refused_before_any_program_runs() {
    let class = canvas_class("bad-gradebooks");
    let export = canvas_export(["", ""]);
    let rubric = format!("--column Life --rubric {}", class.beside("rubric", "game 10"));
    let latin1: Vec<u8> = export.chars().map(|letter| letter as u8).collect();
    for (bytes, flags, message) in [
        (export.as_bytes(), "--column Lief", "give --column `Quiz (70)`, `Life (71)` or"),
        (export.as_bytes(), "--column ID", "no column for scores is called `ID`"),
        (export.replace("Quiz", "Life").as_bytes(), "--column Life", "several columns"),
        (
            export.replace(",41", ",51").as_bytes(),
            "--column Life",
            "no submission is by a student in it",
        ),
        (export.as_bytes(), &rubric, "give --points 30 to scale the rubric"),
        (export.as_bytes(), "", "--column"),
        (export.as_bytes(), "--column Life --format json", "cannot be used with"),
        (&latin1, "--column Life", "not UTF-8"),
        (b"Name,Life\nAda,\n", "--column Life", "none of the headings"),
        (b"", "--column Life", "none of the headings"),
    ] {
        filled(&class, bytes, flags).refusing(&[message]);
    }
    let class = Class::new("anonymous-gradebook");
    class.add("anon_aB3xZ_5001_life.sh", RIGHT);
    filled(&class, export, "--column Life").refusing(&["anonymous ids"]);
}
