//! The commands, flags and links in the README, the docs and the examples' comments work.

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

/// The anchor that GitHub gives each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#'));
    let is_kept = |c: &char| c.is_alphanumeric() || "-_".contains(*c);
    headings
        .map(|line| line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-"))
        .map(|title| title.chars().filter(is_kept).collect())
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let changelog = project().join("CHANGELOG.md");
    let changes = std::fs::read_to_string(&changelog).map(|page| (changelog, page));
    let mut broken = Vec::new();
    for (path, page) in pages().into_iter().chain(changes) {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() { path.clone() } else { path.with_file_name(name) };
            let has_anchor = |page: String| anchors(&page).contains(&anchor.into());
            let is_found = match anchor {
                "" => target.exists(),
                _ => std::fs::read_to_string(target).is_ok_and(has_anchor),
            };
            if !is_found {
                broken.push(format!("{link} in {}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
}

/// The words of a text that are long flags.
fn flags(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| {
        word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
    })
}

#[test]
fn every_flag_in_the_manual_is_in_some_help() {
    let commands = [
        "life",
        "life check",
        "life grade",
        "life identify",
        "life census",
        "spider",
        "spider compare",
        "spider audit",
        "spider check",
        "spider traps",
        "spider grade",
    ];
    let help = commands.map(|line| shell(&format!("{line} --help")).text()).concat();
    let known: Vec<&str> = flags(&help).collect();
    let other_programs = ["cargo ", "python3 ", "--release"];
    let mut count = 0;
    for (path, page) in pages() {
        // A command ends with its line or its backticks. Cargo hands on what follows ` -- `.
        let pieces = page.split(['\n', '`']).flat_map(|piece| piece.split(" -- "));
        let ours = pieces.filter(|piece| !other_programs.iter().any(|name| piece.contains(name)));
        for flag in ours.flat_map(flags) {
            assert!(known.contains(&flag), "{flag} in {path:?} is in no --help");
            count += 1;
        }
    }
    assert!(count > 100, "only {count} flags were found");
}
