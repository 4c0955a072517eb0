//! How soon input that is no board is refused, against `wc` or `gzip -t` on the same file.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::process::{Run, Workshop, duration, race};
use crate::table;

const WORDS: [&str; 11] =
    ["the", "glider", "moves", "across", "a", "board", "of", "20", "rows", "every", "round"];

fn prose(line: usize) -> String {
    let words = (1..=12).map(|at| WORDS[(line * at + at * at) % WORDS.len()]);
    format!("Then {}.\n", words.collect::<Vec<&str>>().join(" "))
}

fn roster(line: usize) -> String {
    format!("{},Student{line},Section {},{}\n", 100_000 + line, line % 7, line % 101)
}

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    table("Input that is no board", &["input", "MB", "refused in", "peer", "ratio", "peak"]);
    for (name, line) in [("prose", prose as fn(usize) -> String), ("a roster", roster)] {
        for lines in [10_000, 100_000] {
            let text: String = (0..lines).map(line).collect();
            let file = shop.write("refused", text.as_bytes())?;
            measure(&shop, &format!("{lines} lines of {name}"), &file, ("wc", "-w"))?;
        }
    }
    let mut mebibyte = GzEncoder::new(Vec::new(), Compression::best());
    mebibyte.write_all(&vec![b'\n'; 1 << 20])?;
    let bomb = shop.write("refused.gz", &mebibyte.finish()?.repeat(1024))?;
    measure(&shop, "gzip of 1 GiB", &bomb, ("gzip", "-t"))
}

fn measure(shop: &Workshop, name: &str, file: &Path, (peer, flag): (&str, &str)) -> Result<()> {
    let refuse = shop.life("").on(file).exiting(2);
    let [ours, theirs] = race([&refuse, &Run::new(peer, flag).on(file)])?;
    println!(
        "| {name} | {:.1} | {} | `{peer} {flag}` | {:.2}x | {:.0} MB |",
        file.metadata()?.len() as f64 / 1e6,
        duration(ours),
        ours / theirs,
        refuse.peak_megabytes()?
    );
    Ok(())
}
