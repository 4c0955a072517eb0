//! Measures both programs against their peers: `cargo run --release --example benchmark`.
//!
//! Name some of the `PARTS` to run only those. docs/performance.md says what each needs.

mod census;
mod check;
mod defaults;
mod files;
mod grade;
mod kernel;
mod life;
mod process;
mod refusals;
mod rules;
mod search;
mod waiting;

use anyhow::{Result, ensure};
use life_and_spider::life::Simd;

type Part = fn() -> Result<()>;
const PARTS: [(&str, Part); 11] = [
    ("life", life::run),
    ("rules", rules::run),
    ("defaults", defaults::run),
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

/// The instruction sets that this processor has, the widest first.
fn instruction_sets() -> Vec<Simd> {
    Simd::ALL.iter().copied().filter(|&simd| simd != Simd::Auto && simd.is_available()).collect()
}

/// The set that most laptops like this machine have, and then a wider one if there is any.
fn usual_and_widest() -> Vec<Simd> {
    let widest = instruction_sets()[0];
    if widest == Simd::Avx512 { vec![Simd::Avx2, widest] } else { vec![widest] }
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
