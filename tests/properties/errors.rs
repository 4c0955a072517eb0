//! Each sort of failure has its kind.

use std::io::{self, Read};

use anyhow::Result;
use life_and_spider::life::{
    EngineKind, Event, Game, Reader, Settings, Simulation, Sink, Tuning, World,
};
use life_and_spider::marking::life::Check;
use life_and_spider::spider::{Ant, Chase, Heading, Heuristic, Scenario, Search, Speed, Square};
use life_and_spider::{ErrorKind, Lines, Size};

#[track_caller]
fn kind<T>(result: Result<T>) -> ErrorKind {
    ErrorKind::of(&result.err().expect("it should fail"))
}

fn read(text: &str) -> Result<World> {
    Ok(Reader::default().read(&mut Lines::new(text.as_bytes()))?.world)
}

struct BrokenDisk;

impl Read for BrokenDisk {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is broken"))
    }
}

struct TiredSink;

impl Sink for TiredSink {
    fn event(&mut self, _: Event<'_>) -> Result<()> {
        anyhow::bail!("enough")
    }
}

#[test]
fn the_errors_of_life_have_kinds() -> Result<()> {
    assert_eq!(kind(read("0 1 0\n0 2 0\n")), ErrorKind::Invalid);
    assert_eq!(kind(read("x = 1, y = 1, rule = B03/S23\no!")), ErrorKind::Unsupported);
    assert_eq!(kind(read("size 40000\n1 1\n")), ErrorKind::Limit);
    assert_eq!(kind(Reader::default().read(&mut Lines::new(BrokenDisk))), ErrorKind::Io);
    let silence = &mut Lines::new(&b"Hello, world\n"[..]);
    assert_eq!(kind(Check::default().run(silence)), ErrorKind::Undecided);
    assert_eq!(
        kind(Game::start(read("3o!")?, Settings::default(), &mut TiredSink)),
        ErrorKind::Other
    );

    let tuning = Tuning { engine: EngineKind::Tiles, memory: 1 << 20, ..Tuning::default() };
    let growing = read("x = 2, y = 1, rule = B1/S012345678\n2o!")?;
    assert_eq!(kind(Simulation::new(growing, tuning)?.step(100_000)), ErrorKind::OutOfMemory);
    Ok(())
}

#[test]
fn the_errors_of_the_spider_have_kinds() -> Result<()> {
    assert_eq!(kind("manhattan +".parse::<Heuristic>()), ErrorKind::Invalid);
    assert_eq!(
        kind(Scenario::read(&mut Lines::new(&b"size 200000\n"[..]), None)),
        ErrorKind::Limit
    );
    let ant = Ant { square: Square { row: 4, col: 4 }, heading: Heading::E };
    let chase = |spider: Square| Chase::new(Size::square(16), spider, &[ant], Speed::new(1)?);
    assert_eq!(kind(chase(Square { row: 16, col: 8 })), ErrorKind::Invalid);
    assert_eq!(kind(chase(Square { row: 11, col: 8 })?.search(&Search::Bfs, 10)), ErrorKind::Limit);
    Ok(())
}
