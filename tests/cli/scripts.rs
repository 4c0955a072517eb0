//! The Python scripts in examples/.

use crate::*;

#[test]
fn the_bot_catches_every_catchable_ant_in_par() {
    assert_eq!(
        shell("python3 examples/bot.py examples/worked-chase.scenario --ants 1").text(),
        "Caught 1 of 1 catchable ants, 1 in par\n"
    );
    let text = shell("python3 examples/bot.py --seed 3 --ant-speed 2").text();
    let numbers: Vec<&str> = text.split(' ').filter(|word| word.parse::<u32>().is_ok()).collect();
    assert!(
        numbers.len() == 3
            && numbers[0] != "0"
            && numbers.iter().all(|number| *number == numbers[0]),
        "{text}"
    );
}

#[test]
fn the_grading_script_gives_each_program_a_row() {
    let class = scratch("class");
    let student = String::from_utf8(file("tests/samples/student.py")).unwrap();
    let mistakes = [
        "counts-self",
        "dead-border",
        "frozen-border",
        "in-place",
        "row-leak",
        "transposed",
        "wraps",
    ];
    for bug in mistakes.iter().chain(&["right"]) {
        std::fs::write(
            class.join(format!("{bug}.py")),
            student.replace("BUG = None", &format!("BUG = {bug:?}")),
        )
        .unwrap();
    }
    for (name, text) in [
        ("=1+1.py", "print('hello')"),
        ("z-crash.py", "raise SystemExit(3)"),
        ("z-endless.py", "while True: print('*' * 999)"),
        ("z-hang.sh", "sleep 600 & wait"),
        ("z-late.sh", "life -g 3; exit 1"),
        ("z-notes.txt", "not a program"),
        ("z-short.sh", "life -g 1"),
    ] {
        std::fs::write(class.join(name), text).unwrap();
    }
    let rows = |flags: &str| {
        let table = run(
            command("python3", &format!("examples/grade.py --rounds 3 --timeout 3 {flags}"))
                .arg(&class),
            "",
        )
        .text();
        table
            .lines()
            .map(|row| row.replace('"', "").split(',').take(4).collect::<Vec<&str>>().join(","))
            .collect::<Vec<String>>()
    };
    let mut expected: Vec<String> = mistakes
        .map(|bug| format!("{bug}.py,wrong,{},{bug}", u8::from(bug != "transposed")))
        .into();
    expected.extend(
        [
            "'=1+1.py,unreadable,,",
            "right.py,right,3,",
            "z-crash.py,crash,,",
            "z-endless.py,endless-output,,",
            "z-hang.sh,timeout,,",
            "z-late.sh,crash,3,",
            "z-notes.txt,not-run,,",
            "z-short.sh,incomplete,1,",
        ]
        .map(String::from),
    );
    expected.sort();
    expected.insert(0, "program,verdict,round,mistake".into());
    assert_eq!(rows(""), expected);
    std::fs::remove_file(class.join("z-hang.sh")).unwrap();
    assert!(rows("--wrap").contains(&"right.py,wrong,1,no-wrap".into()));
}
