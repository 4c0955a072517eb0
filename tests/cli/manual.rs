//! The commands in the README, the docs and the examples' comments still work.

use crate::*;

/// Whether the lines are as expected, where `...` stands for any number of lines.
fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = folder("docs").into_iter().chain([project().join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_console_block_prints_what_it_shows() {
    let mut count = 0;
    for (path, page) in pages() {
        let blocks =
            page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().map(str::trim_end).collect();
            let printed = shell(&format!("exec 2>&1; {}", lines[0])).out;
            let printed = without_timed_hints(&printed);
            assert!(
                matches(&lines[1..], &printed.lines().map(str::trim_end).collect::<Vec<&str>>()),
                "{path:?}\n$ {}\n{printed}",
                lines[0]
            );
            count += 1;
        }
    }
    assert!(count > 10, "only {count} examples were found");
}

#[test]
fn every_command_in_the_table_of_requirements_runs() {
    let page = String::from_utf8(file("docs/assignments.md")).unwrap();
    let spans = page
        .lines()
        .filter(|line| line.starts_with('|'))
        .flat_map(|row| row.split('`').skip(1).step_by(2));
    let commands: Vec<&str> = spans
        .filter(|span| ["life ", "spider ", "echo "].iter().any(|start| span.starts_with(start)))
        .collect();
    assert!(commands.len() > 20);
    commands
        .iter()
        .for_each(|line| assert_ne!(shell(&line.replace("\\|", "|")).text(), "", "{line}"));
}

#[test]
fn every_example_runs_as_its_comment_says() {
    let texts: Vec<String> =
        folder("examples").iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let comments =
        texts.iter().flat_map(|text| text.lines()).filter_map(|line| line.strip_prefix("# "));
    let commands: Vec<&str> = comments
        .filter(|line| ["life ", "spider ", "python3 "].iter().any(|start| line.starts_with(start)))
        .collect();
    assert!(commands.len() > 10);
    commands.iter().for_each(|line| assert_ne!(shell(line).text(), "", "{line}"));
}

#[test]
fn every_link_leads_somewhere_and_every_flag_is_in_the_manual() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        targets.for_each(|target| {
            assert!(path.parent().unwrap().join(target).exists(), "{target} in {path:?}")
        });
    }
    let manual: String = pages().into_iter().map(|(_, page)| page).collect();
    for line in [
        "life",
        "life check",
        "life grade",
        "life identify",
        "life census",
        "spider",
        "spider compare",
        "spider audit",
        "spider check",
    ] {
        let help = shell(&format!("{line} --help")).text();
        let flags = help
            .split(|c: char| !c.is_alphabetic() && c != '-')
            .filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert!(manual.contains(flag), "{line} {flag}"));
    }
}
