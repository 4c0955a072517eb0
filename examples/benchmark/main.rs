//! Measures both programs against their peers: `cargo run --release --example benchmark`.
//!
//! Name parts to run only those: `life`, `kernel`, `census`, `files`, `refusals`, `check`, `grade`, `search`, `waiting`.
//! `life` and `census` need Golly (`bgolly` and its patterns) and GNU `time`, and `grade` needs `cc` and `make`.

mod census;
mod check;
mod files;
mod grade;
mod kernel;
mod life;
mod process;
mod refusals;
mod search;
#[path = "../../src/life/engine/vector/mod.rs"]
#[allow(dead_code, reason = "only one operation is measured")]
mod vector;
mod waiting;

use anyhow::{Result, ensure};

type Part = fn() -> Result<()>;
const PARTS: [(&str, Part); 9] = [
    ("life", life::run),
    ("kernel", kernel::run),
    ("census", census::run),
    ("files", files::run),
    ("refusals", refusals::run),
    ("check", check::run),
    ("grade", grade::run),
    ("search", search::run),
    ("waiting", waiting::run),
];

fn main() -> Result<()> {
    ensure!(!cfg!(debug_assertions), "a debug build measures nothing useful; add --release");
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names = PARTS.map(|(name, _)| name);
    for name in &wanted {
        ensure!(names.contains(&name.as_str()), "{name:?} is not a part; use {}", names.join(", "));
    }
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part()?;
        }
    }
    Ok(())
}

/// Starts a Markdown table.
fn table(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
