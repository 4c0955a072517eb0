//! What course systems hand over, and zips that are bad.

use super::*;

/// A program of two files, which works only if both get their own names back.
const MAIN: &[u8] = b". ./rules.inc";

#[test]
fn the_files_of_each_student_are_put_together_again() {
    let right = RIGHT.as_bytes();
    let whole = zip(&[("hw/main.sh", MAIN), ("hw/rules.inc", right), ("hw/.DS_Store", b"")]);
    let files: [(&str, &[u8]); 22] = [
        ("ada_11_9001_main.sh", MAIN),
        ("ada_11_9002_rules-1.inc", right),
        ("ada_111_9003_life.sh", b"life -g 5"),
        ("bo_LATE_12_9004_main-3.sh", MAIN),
        ("bo_LATE_12_9005_rules.inc", right),
        ("Cy D_13_assignsubmission_file_/work.zip", &whole),
        ("Cy D_13_assignsubmission_onlinetext_/onlinetext.html", b"Sorry"),
        ("Di E_14_assignsubmission_file_main.sh", MAIN),
        ("Di E_14_assignsubmission_file_rules.inc", right),
        ("Life_ed_attempt_2026-01-31-23-59-00.txt", b"A receipt"),
        ("Life_ed_attempt_2026-01-31-23-59-00_main.sh", MAIN),
        ("Life_ed_attempt_2026-01-31-23-59-00_rules.inc", right),
        ("15-77 - Flo - Jan 31, 2026 1159 PM - main.sh", MAIN),
        ("15-77 - Flo - Jan 31, 2026 1159 PM - rules.inc", right),
        ("__MACOSX/._ada_11_9001_main.sh", b""),
        ("hw_2026_01_gus.sh", right),
        ("ivy_16_999_life.sh", b"false"),
        ("ivy_16_1000_life-1.sh", right),
        ("jo_17_9006_main.sh", b". ./rules-2.inc"),
        ("jo_17_9007_rules-2.inc", right),
        ("van_kim_18_9008_main.sh", MAIN),
        ("van_kim_18_9009_rules.inc", right),
    ];
    let expected = [
        "15-77 - Flo - Jan 31, 2026 1159 PM,right,10,,100",
        "Cy D_13,right,10,,100",
        "Di E_14,right,10,,100",
        "Life_ed_attempt_2026-01-31-23-59-00,right,10,,100",
        "ada_11,right,10,,100",
        "ada_111_9003_life.sh,right,5,,100",
        "bo_LATE_12,right,10,,100",
        "hw_2026_01_gus.sh,right,10,,100",
        "ivy_16,right,10,,100",
        "jo_17,right,10,,100",
        "van_kim_18,right,10,,100",
    ];
    let class = Class::new("course-systems");
    files.iter().for_each(|(name, bytes)| _ = class.add(name, bytes));
    assert_eq!(class.rows(ONE_BOARD), expected);

    class.beside("flat.zip", zip(&files));
    let names = files.map(|(name, _)| format!("week 3/{name}"));
    let nested: Vec<(&str, &[u8])> =
        names.iter().zip(files).map(|(name, file)| (name.as_str(), file.1)).collect();
    class.beside("nested.zip", zip(&nested));
    for download in ["flat.zip", "nested.zip"] {
        assert_eq!(rows(&run(&mut class.command(download, ONE_BOARD), "").text()), expected);
    }
}

#[test]
fn students_whose_files_only_look_like_one_upload_are_kept_apart() {
    let (right, short) = (RIGHT, "life -g 5");
    let rows_of = |files: &[(&str, &str)]| {
        let class = Class::new("look-alikes");
        files.iter().for_each(|(name, text)| _ = class.add(name, text));
        let table = class.grade(&format!("{ONE_BOARD} --rounds 10")).out;
        rows(&table).join(" ")
    };
    for [first, second] in [["a.sh", "b.sh"], ["life.sh", "life.sh"], ["life.sh", "life-1.sh"]] {
        let names = [format!("hw_3_1001_{first}"), format!("hw_3_1002_{second}")];
        assert_eq!(
            rows_of(&[(&names[0], right), (&names[1], short)]),
            format!("{},right,10,,100 {},incomplete,5,,50", names[0], names[1])
        );
    }
    assert_eq!(
        rows_of(&[("hw_3_1001_a.sh", right), ("hw_3_1002_essay.pdf", "")]),
        "hw_3_1001_a.sh,right,10,,100 hw_3_1002_essay.pdf,not-run,,,"
    );
    let mentions = "int main() { int b; /* my life */ }";
    let unfinished =
        [("hw_3_1001_a.c", mentions), ("hw_3_1002_b.c", "int"), ("hw_3_1003_life.go", "")];
    assert_eq!(rows_of(&unfinished).matches("hw_3_100").count(), 3);
    let main = ". ./rules.inc";
    assert_eq!(
        rows_of(&[
            ("hw_3_1001_main.sh", main),
            ("hw_3_1001_rules.inc", right),
            ("hw_3_1002_main.sh", main),
            ("hw_3_1002_rules.inc", short),
        ]),
        "hw_3_1001,right,10,,100 hw_3_1002,incomplete,5,,50"
    );
    assert_eq!(
        rows_of(&[
            ("hw_3_1001_life.py", ""),
            ("hw_3_1002_b.py", "import sys # life"),
            ("HW_3_1003_c.go", "")
        ])
        .matches(".py")
        .count(),
        2
    );
    // Without classmates to bear the names out, a program stays whole with what comes with it.
    let ada = [
        ("ada_11_9001_main.sh", ". ./rules.sh"),
        ("ada_11_9002_rules.sh", right),
        ("ada_11_9003_test.sh", "sh main.sh"),
        ("ada_11_9004_README.md", ""),
        ("ada_11_9005_Makefile", ""),
    ];
    assert_eq!(rows_of(&ada), "ada_11,right,10,,100");
    let others = [
        ("ada_11_9006_plot.sh", "false"),
        ("ada_11_9007_report.pdf", ""),
        ("bo_12_9008_a.sh", right),
        ("cy_13_9009_a.sh", right),
        ("hw_3_1001_a.sh", main),
        ("hw_3_1002_rules.inc", right),
        ("hw_3_1003_b.sh", short),
    ];
    assert_eq!(
        rows_of(&[&ada[..], &others].concat()),
        "ada_11,right,10,,100 bo_12_9008_a.sh,right,10,,100 cy_13_9009_a.sh,right,10,,100 \
         hw_3_1001_a.sh,right,10,,100 hw_3_1003_b.sh,incomplete,5,,50"
    );
}

#[test]
fn a_class_that_is_taken_for_one_student_gets_no_score() {
    let class = Class::new("wrapped");
    class.add("all.zip", zip(&[("ada/life.sh", RIGHT.as_bytes()), ("bo/life.sh", b"false")]));
    let table = class.grade(ONE_BOARD).noting("all.zip holds 2 programs");
    assert_eq!(rows(&table), ["all.zip,not-run,,,"]);
    assert_eq!(class.rows(&format!("{ONE_BOARD} --single")), ["submissions,right,10,,100"]);

    let class = Class::new("sections");
    class.add("monday/ada.sh", RIGHT).add("monday/bo.sh", RIGHT);
    class.add("cy/life.sh", RIGHT).add("cy/plot.sh", "false").add("cy/extra.sh", "false");
    let table = class.grade(ONE_BOARD).noting("monday holds 2 programs");
    assert_eq!(rows(&table), ["cy,right,10,,100", "monday,not-run,,,"]);
}

#[test]
fn a_damaged_file_in_the_download_costs_only_its_own_row() {
    let class = Class::new("damaged-download");
    let right = RIGHT.as_bytes();
    let long = "n".repeat(300);
    let mut bytes = zip(&[
        ("all/a/rules.inc", right),
        ("all/a/main.sh", MAIN),
        ("all/b.sh", right),
        (&format!("all/{long}"), right),
    ]);
    let checksum = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap() + 16;
    bytes[checksum] ^= 1;
    class.beside("download.zip", bytes);
    let table = run(&mut class.command("download.zip", ONE_BOARD), "").text();
    assert_eq!(rows(&table), ["a,not-run,,,", "b.sh,right,10,,100", &format!("{long},not-run,,,")]);
    assert_detail(&table, "a", "cannot unpack all/a/rules.inc");
}

#[test]
fn one_submission_can_be_graded_alone() {
    let class = Class::new("single");
    class.add("main.sh", MAIN).add("rules.inc", RIGHT).add("life.h", "");
    assert_eq!(class.rows("--single"), ["submissions,right,10,,100"]);
    assert_eq!(rows(&class.grade(ONE_BOARD).noting("add --single")).len(), 3);
    class.beside("mine.sh", RIGHT);
    class.beside("mine.zip", zip(&[("main.sh", MAIN), ("rules.inc", RIGHT.as_bytes())]));
    assert_eq!(rows(&run(&mut class.command("mine.sh", ""), "").text()), ["mine.sh,right,10,,100"]);
    assert_eq!(
        rows(&run(&mut class.command("mine.zip", "--single"), "").text()),
        ["mine.zip,right,10,,100"]
    );
}

/// A zip of one file that claims to be of another size.
fn claiming(size: u32, contents: &[u8]) -> Vec<u8> {
    let mut bytes = zip(&[("life.sh", contents)]);
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let at = bytes.windows(4).position(|window| window == signature).unwrap() + offset;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    bytes
}

#[test]
fn a_bad_zip_is_a_row_and_nothing_lands_outside() {
    let class = Class::new("bad-zips");
    let right = RIGHT.as_bytes();
    let outside = class.top.join("escaped.sh");
    let names: Vec<String> = (0..10_001).map(|number| number.to_string()).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let mut linking = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    linking.add_symlink("link", class.top.to_str().unwrap(), SimpleFileOptions::default()).unwrap();
    linking.start_file("link/escaped.sh", SimpleFileOptions::default()).unwrap();
    linking.write_all(right).unwrap();
    let cases: [(&str, Vec<u8>, &str); 9] = [
        ("absolute.zip", zip(&[(outside.to_str().unwrap(), right)]), "outside its folder"),
        ("bomb.zip", claiming(300 << 20, right), "past the limit of 256 MiB"),
        (
            "climbs.zip",
            zip(&[("life.sh", right), ("..\\../../../../escaped.sh", right)]),
            "outside its folder",
        ),
        ("cut.zip", zip(&[("life.sh", right)])[..40].into(), "not a readable zip"),
        ("deep.zip", zip(&[("b.zip", &zip(&[("c.zip", &zip(&[("life.sh", right)]))]))]), "c.zip"),
        ("empty.zip", zip(&[]), "holds no files"),
        ("liar.zip", claiming(10, &[b'#'; 100_000]), "cannot unpack life.sh"),
        ("many.zip", zip(&many), "10000 files"),
        ("other.rar", b"Rar!".into(), "only zips are unpacked"),
    ];
    cases.iter().for_each(|(name, bytes, _)| _ = class.add(name, bytes));
    class.add("with-a-link.zip", linking.finish().unwrap().into_inner());
    class.add("z/life.sh", RIGHT).add("z/pictures.zip", "damaged");
    let table = class.grade(ONE_BOARD).text();
    let mut expected: Vec<String> =
        cases.iter().map(|(name, ..)| format!("{name},not-run,,,")).collect();
    expected.extend(["with-a-link.zip,right,10,,100".into(), "z,right,10,,100".into()]);
    assert_eq!(rows(&table), expected);
    cases.iter().for_each(|(name, _, detail)| assert_detail(&table, name, detail));
    assert_detail(&table, "z", "pictures.zip: not a readable zip");
    assert!(!outside.exists());
    run(&mut class.command("submissions/climbs.zip", ""), "")
        .refusing(&["climbs.zip", "outside its folder"]);
}

#[test]
fn a_program_cannot_change_the_submissions_through_its_copy() {
    let class = Class::new("links");
    class
        .add("a/life.sh", format!("echo changed | tee notes link > life.txt; {RIGHT}"))
        .add("a/notes", "mine");
    let notes = class.submissions().join("a/notes");
    std::os::unix::fs::symlink(&notes, class.submissions().join("a/link")).unwrap();
    std::os::unix::fs::symlink("nowhere", class.submissions().join("b")).unwrap();
    assert_eq!(class.rows(""), ["a,right,10,,100", "b,not-run,,,"]);
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
    for inside in ["submissions/feedback", "new/../submissions/feedback"] {
        let flags = format!("--feedback {}", class.path(inside));
        class.grade(&flags).refusing(&["--feedback", "never changed"]);
    }
    assert_eq!(class.submissions().read_dir().unwrap().count(), 2);
}

#[test]
fn a_download_that_is_missing_or_empty_is_refused() {
    let class = Class::new("empty");
    class.add(".DS_Store", "").grade("").refusing(&["holds no submissions"]);
    run(&mut class.command("nothing", ""), "").refusing(&["cannot open", "nothing"]);
}

/// Each row's program, score and id.
fn rows_with_ids(name: &str, files: &[(&str, &str)]) -> Vec<String> {
    let class = Class::new(name);
    files.iter().for_each(|(name, text)| _ = class.add(name, text));
    let table = class.grade(&format!("{ONE_BOARD} --rounds 10")).text();
    records(&table).iter().map(|row| [&row[0], &row[5], &row[6]].join("|")).collect()
}

#[test]
fn anonymous_files_and_copies_get_their_names_back() {
    let main = ". ./rules.inc";
    let files = [
        ("anon_aB3xZ_5001_main.sh", main),
        ("anon_aB3xZ_5002_rules.inc", RIGHT),
        ("LATE_anon_Qr7tP_5003_main.sh", RIGHT),
        ("a_102_5004_main-7.sh", main),
        ("a_102_5005_rules-3f2b8c1e-7a4d-4e0b-9c55-1d2e3f4a5b6c.inc", RIGHT),
        ("b_103_5006_main (2).sh", main),
        ("b_103_5007_rules (1)-1.inc", RIGHT),
        ("copies/main.sh", main),
        ("copies/rules (1).inc", "false"),
        ("copies/rules(2).inc", RIGHT),
        ("chosen/main.sh", ". './rules (1).inc'"),
        ("chosen/rules (1).inc", RIGHT),
        ("hw_3_1001_a.sh", RIGHT),
    ];
    let expected = [
        "LATE_anon_Qr7tP_5003_main.sh|100|Qr7tP",
        "a_102|100|102",
        "anon_aB3xZ|100|aB3xZ",
        "b_103|100|103",
        "chosen|100|",
        "copies|100|",
        "hw_3_1001_a.sh|100|",
    ];
    assert_eq!(rows_with_ids("suffixes", &files), expected);
}

#[test]
fn of_several_attempts_the_last_counts() {
    let short = "life -g 5";
    let files = [
        ("Hw_3_ed_fox_attempt_2026-01-31-23-59-00_life.sh", RIGHT),
        ("Hw_3_ed_fox_attempt_2026-02-01-08-00-00_life.sh", short),
        ("Hw_3_gus_attempt_2026-01-30-10-00-00_life.sh", RIGHT),
        ("15-77 - Flo - Dec 9, 2025 1159 PM - life.sh", RIGHT),
        ("15-77 - Flo - Apr 2, 2026 1230 AM - life.sh", RIGHT),
        ("15-77 - Flo - Apr 2, 2026 905 AM - life.sh", short),
        ("16-77 - Hal - 2 April 2026 1230 PM/life.sh", RIGHT),
        ("16-77 - Hal - 2 April 2026 105 PM/life.sh", short),
        ("17-77 - Ivo - 2 mei 2026 1230/life.sh", RIGHT),
        ("17-77 - Ivo - 3 mei 2026 1230/life.sh", short),
        ("18-77 - Jo - 2 April 2026 105 PM/life.sh", RIGHT),
        ("18-77 - Jo - 2 April 2026 105 PM (1)/life.sh", short),
    ];
    let expected = [
        "15-77 - Flo - Apr 2, 2026 905 AM - life.sh|50|15",
        "16-77 - Hal - 2 April 2026 105 PM|50|16",
        "17-77 - Ivo - 2 mei 2026 1230|100|17",
        "17-77 - Ivo - 3 mei 2026 1230|50|17",
        "18-77 - Jo - 2 April 2026 105 PM|100|18",
        "18-77 - Jo - 2 April 2026 105 PM (1)|50|18",
        "Hw_3_ed_fox_attempt_2026-02-01-08-00-00_life.sh|50|ed_fox",
        "Hw_3_gus_attempt_2026-01-30-10-00-00_life.sh|100|gus",
    ];
    assert_eq!(rows_with_ids("attempts", &files), expected);
}
