//! `life` against Golly's `bgolly`, as whole processes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, Workshop, duration, project, race, race_all};
use crate::{geometric_mean, table, usual_and_widest};

pub const QUIET: &str = "--print none --no-stats";

/// Patterns of Golly's collection, each with the power of two that it is played to.
const COLLECTION: [(&str, u32); 7] = [
    ("Life/Methuselahs/lidka-predecessor.rle", 15),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18),
    ("HashLife/metacatacryst.mc", 32),
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/mosquito5.mc", 24),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    ("Life/Methuselahs/ark1.rle", 20),
];

/// A pattern and the rounds that it is played for.
pub struct Work {
    pub name: String,
    pub file: PathBuf,
    pub rounds: u64,
}

pub fn works_on_the_plane(shop: &Workshop) -> Result<Vec<Work>> {
    let name = "1024x1024 soup, 10000 rounds".into();
    let mut works = vec![Work { name, file: shop.plane_soup(1024)?, rounds: 10_000 }];
    for (name, power) in COLLECTION {
        let file = shop.golly_pattern(name)?;
        let name = format!("{} to 2^{power}", file.file_stem().unwrap_or_default().display());
        works.push(Work { name, file, rounds: 1 << power });
    }
    Ok(works)
}

pub fn run() -> Result<()> {
    let shop = Workshop::new()?;
    comparison("Boards");
    let boxed = |name: &str| {
        let pattern = project().join("examples").join(name);
        shop.save(name, &shop.life("--size 4096 -g 0 --format rle").on(&pattern))
    };
    for (work, file, rounds) in [
        ("20x20 torus soup", shop.soup(20, 1, "rle")?, 1_000_000),
        ("1024x1024 torus soup", shop.soup(1024, 1, "rle")?, 10_000),
        ("8192x8192 torus soup", shop.soup(8192, 1, "rle")?, 100),
        ("acorn on 4096x4096", boxed("acorn.rle")?, 5206),
        ("Gosper gun on 4096x4096", boxed("gun.rle")?, 100_000),
    ] {
        let work = Work { name: format!("{work}, {rounds} rounds"), file, rounds };
        compare(&shop, &work, &format!("-a QuickLife -i {rounds}"))?;
    }

    let title = "The plane, against bgolly's best algorithm and step";
    compare_all(&shop, title, &works_on_the_plane(&shop)?)?;

    table("Overheads", &["work", "time", "against", "time", "ratio"]);
    let classroom = shop.life("").reading(&project().join("life1.board"));
    let nothing = Run::new("/bin/true", "").reading(&project().join("life1.board"));
    let [time, least] = race([&classroom, &nothing])?;
    let times = format!("{} | `/bin/true` | {}", duration(time), duration(least));
    println!("| `life < life1.board` | {times} | {:.2}x |", time / least);
    Ok(())
}

/// Starts a table for the rows of [`compare`].
pub fn comparison(title: &str) {
    let sets = usual_and_widest();
    let mut columns = vec!["work", "bgolly"];
    columns.extend(sets.iter().flat_map(|set| [set.name(), "ratio"]));
    columns.extend(["bgolly's peak", "life's peak"]);
    table(title, &columns);
}

/// Prints a table of works on the plane, and the mean of its ratios.
pub fn compare_all(shop: &Workshop, title: &str, works: &[Work]) -> Result<()> {
    comparison(title);
    let mut ratios = Vec::new();
    for work in works {
        ratios.push(compare(shop, work, &best_flags(work)?)?);
    }
    for (index, set) in usual_and_widest().iter().enumerate() {
        let of_set: Vec<f64> = ratios.iter().map(|row| row[index]).collect();
        println!("\nGeometric mean with {set}: {:.1}x", geometric_mean(&of_set));
    }
    Ok(())
}

pub fn bgolly(file: &Path, rounds: u64, flags: &str) -> Run {
    Run::new("bgolly", &format!("-M 2000 -m {rounds} {flags}")).on(file)
}

/// Tries both algorithms and several steps, and gives up on each once it is slower than the best.
pub fn best_flags(Work { file, rounds, .. }: &Work) -> Result<String> {
    let mut best = (60.0, None);
    // A step must divide the rounds, or bgolly plays past them.
    let longest = 1 << rounds.trailing_zeros();
    let hashed =
        [*rounds, (longest / 16).max(1), (longest / 256).max(1)].map(|step| ("HashLife", step));
    for (algorithm, step) in hashed.into_iter().chain([("QuickLife", *rounds)]) {
        let flags = format!("-a {algorithm} -i {step}");
        let run =
            bgolly(file, *rounds, &format!("-q -q {flags}")).under("timeout", &best.0.to_string());
        if let Some(seconds) = run.seconds().ok().filter(|&seconds| seconds < best.0) {
            best = (seconds, Some(flags));
        }
    }
    best.1.with_context(|| format!("bgolly cannot play {}", file.display()))
}

/// Prints a row, and returns its ratio for each instruction set.
pub fn compare(
    shop: &Workshop,
    Work { name, file, rounds }: &Work,
    flags: &str,
) -> Result<Vec<f64>> {
    let with = |simd| shop.life(&format!("-g {rounds} {QUIET} --simd {simd}")).on(file);
    let ours: Vec<Run> = usual_and_widest().into_iter().map(with).collect();
    let theirs = bgolly(file, *rounds, &format!("-q -q {flags}"));
    let (log, _) = bgolly(file, *rounds, flags).output()?;
    let last = log.lines().last().and_then(|line| line.rsplit(' ').next()).unwrap_or("");
    let expected: u64 = last.replace(',', "").parse()?;
    for run in &ours {
        let population = run.population()?;
        ensure!(population == expected, "{name}: life has {population}, bgolly {expected}");
    }
    let times = race_all(&[&theirs].into_iter().chain(&ours).collect::<Vec<&Run>>())?;
    print!("| {name} | {} ", duration(times[0]));
    for own in &times[1..] {
        print!("| {} | {:.1}x ", duration(*own), times[0] / own);
    }
    println!("| {:.0} MB | {:.0} MB |", theirs.peak_megabytes()?, ours[0].peak_megabytes()?);
    Ok(times[1..].iter().map(|own| times[0] / own).collect())
}
