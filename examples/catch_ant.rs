//! Solves one chase with three searches: `cargo run --example catch_ant`.

use life_and_spider::spider::{Ant, Chase, Heading, Move, Search, Speed, Square};
use life_and_spider::{Result, Size};

fn main() -> Result<()> {
    let spider = Square { row: 11, col: 8 };
    let ant = Ant { square: Square { row: 4, col: 4 }, heading: Heading::E };
    let chase = Chase::new(Size::square(16), spider, &[ant], Speed::new(1)?)?;

    for search in [Search::Bfs, Search::Dfs, Search::AStar("avg".parse()?)] {
        let outcome = chase.search(&search, Search::DEFAULT_MAX_STATES)?;
        let path: Vec<Move> = outcome.path.expect("this ant can be caught");
        println!("{search}: {} moves, {} states expanded", path.len(), outcome.expanded);
        // Only DFS may take longer than the shortest catch.
        assert!(path.len() == 5 || search == Search::Dfs);
    }
    Ok(())
}
