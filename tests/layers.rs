//! Each folder of `src` uses only those before it, and only `cli` knows clap and the terminal.

use std::path::Path;

const LAYERS: [&[&str]; 3] = [
    &["support", "life", "spider", "marking", "cli"],
    &["life/rules", "life/engine", "life/game", "life/formats", "life/objects"],
    &[
        "spider/rules",
        "spider/heuristic",
        "spider/search",
        "spider/play",
        "spider/study",
        "spider/output",
    ],
];

/// The code of all the files under a path. Tests may use any layer to make their input.
fn code(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("tests.rs") => String::new(),
        Err(_) => {
            let text = std::fs::read_to_string(path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            lines.filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

#[track_caller]
fn assert_lacks(folder: &str, names: &[&str]) {
    let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
    for name in names {
        assert!(!code.contains(name), "{folder} uses {name}");
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    for layers in LAYERS {
        for (index, layer) in layers.iter().enumerate() {
            for later in &layers[index + 1..] {
                let full = format!("crate::{}::", later.replace('/', "::"));
                let relative = format!("super::{}::", later.rsplit('/').next().unwrap());
                assert_lacks(layer, &[&full, &relative]);
            }
        }
    }
}

#[test]
fn the_games_do_not_know_each_other_and_the_class_runner_knows_neither() {
    assert_lacks("spider", &["life::"]);
    assert_lacks("marking/class", &["life::", "spider::"]);
}

#[test]
fn only_the_command_line_knows_clap_and_the_terminal() {
    let names = [
        "clap",
        "io::stdin",
        "io::stdout",
        "io::stderr",
        "println!",
        "IsTerminal",
        "terminal_size",
    ];
    for folder in ["support", "life", "spider", "marking"] {
        assert_lacks(folder, &names);
    }
}
