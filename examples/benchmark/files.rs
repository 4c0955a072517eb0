//! Reading and writing each form at two sizes, against `cat` on the same file.

use anyhow::Result;

use crate::process::{Run, Workshop, duration, race};
use crate::table;

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    table(
        "Files of a soup that is 2,000 wide",
        &["format", "rows", "MB", "read", "ns a byte", "against `cat`", "peak", "write"],
    );
    for format in ["board", "text", "cells", "rle", "life106", "mc", "json"] {
        for rows in [1000, 10_000] {
            let write =
                shop.life(&format!("--random --size {rows}x2000 --seed 1 -g 0 --format {format}"));
            let file = shop.save("file", &write)?;
            let read = shop.life("-g 0 --print none --no-stats").on(&file);
            let [reading, copying, writing] =
                race([&read, &Run::new("cat", "").on(&file), &write])?;
            let bytes = file.metadata()?.len() as f64;
            println!(
                "| {format} | {rows} | {:.1} | {} | {:.1} | {:.0}x | {:.0} MB | {} |",
                bytes / 1e6,
                duration(reading),
                reading * 1e9 / bytes,
                reading / copying,
                read.peak_megabytes()?,
                duration(writing)
            );
        }
    }
    Ok(())
}
