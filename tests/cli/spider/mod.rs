//! `spider` and its commands.

mod audit;
mod check;
mod compare;
mod compare_games;
#[cfg(unix)]
mod grade;
mod hunter;
mod pictures;
mod play;
mod rivals;
mod rules;
mod scenarios;
mod traps;

/// The lines that an 80x24 terminal shows above its prompt once a command has ended.
#[cfg(unix)]
fn last_screen(line: &str) -> Vec<String> {
    let printed = crate::terminal::typed("24 80", &format!("env NO_COLOR=1 {line}"), &[]);
    let (printed, _exit) = printed.rsplit_once("exit ").unwrap();
    let mut rows: Vec<String> = Vec::new();
    for line in printed.lines() {
        let characters: Vec<char> = line.chars().collect();
        rows.extend(characters.chunks(80).map(String::from_iter));
        rows.extend(line.is_empty().then(String::new));
    }
    rows.split_off(rows.len().saturating_sub(23))
}
