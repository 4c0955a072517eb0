//! Rules that are tables of neighbourhoods, and joined edges, against Golly's `bgolly`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::life::{Work, compare, compare_all, comparison};
use crate::process::Workshop;

/// Each is played on a soup of 1024x1024 cells.
const BOARDS: [(&str, &str); 7] = [
    ("isotropic, B37/S2-i34q", "B37/S2-i34q:T1024"),
    ("isotropic, B3/S2-i34q", "B3/S2-i34q:T1024"),
    ("hexagonal, B245/S3H", "B245/S3H:T1024"),
    ("a random MAP rule", NO_SYMMETRY),
    ("Conway on a Klein bottle", "B3/S23:K1024*,1024"),
    ("Conway on a sphere", "B3/S23:S1024"),
    ("hexagonal on a Klein bottle", "B245/S3H:K1024*,1024"),
];
/// A table drawn at random.
const NO_SYMMETRY: &str = "MAPGt/MlsnpxhZhLnaWps7MG3jlEGFzEdijws5vRH7U1XseL+uJQUw0PBAnxNHDhrvEzWE+MNjxat+Rt1hKImWx9Q:T1024";
const BOARD_ROUNDS: u64 = 1000;

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    comparison("Soups of 1024x1024 cells, 1000 rounds");
    for (name, rule) in BOARDS {
        let soup = shop.life(&format!("--random --seed 1 --rule {rule} -g 0 --format rle"));
        let file = shop.save("rule-soup.rle", &soup)?;
        let work = Work { name: name.into(), file, rounds: BOARD_ROUNDS };
        compare(&shop, &work, &format!("-a QuickLife -i {BOARD_ROUNDS}"))?;
    }
    let mut files = Vec::new();
    add_patterns(&shop.golly_pattern("Non-Totalistic")?, &mut files)?;
    files.sort();
    for power in [12, 16, 20] {
        let work = |file: &PathBuf| Work {
            name: file.file_stem().unwrap_or_default().display().to_string(),
            file: file.clone(),
            rounds: 1 << power,
        };
        let title = format!(
            "Non-totalistic patterns to 2^{power}, against bgolly's best algorithm and step"
        );
        compare_all(&shop, &title, &files.iter().map(work).collect::<Vec<Work>>())?;
    }
    Ok(())
}

fn add_patterns(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            add_patterns(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "rle") {
            files.push(path);
        }
    }
    Ok(())
}
