//! A chase as the rules tell it, and a brute force for it.

use std::collections::HashSet;

use life_and_spider::Size;
use life_and_spider::spider::{
    Ant, Chase, Heading, Heuristic, Player, Rules, Search, Speed, Square, TurnOrder,
};
use rand::RngExt;

use crate::{Dice, pick};

pub const ADMISSIBLE: [&str; 5] = ["straight", "diagonal", "avg", "max", "reach"];
/// What an audit puts down to rounding.
pub const AUDIT_TOLERANCE: f64 = 1e-9;
pub const SPIDER: [(i32, i32); 9] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
pub const KNIGHT: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
pub const KING: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
pub const ORDERS: [TurnOrder; 2] = [TurnOrder::AntFirst, TurnOrder::SpiderFirst];
pub const HEADINGS: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone, Debug)]
pub struct Case {
    pub size: Size,
    pub spider: Square,
    pub ants: Vec<Ant>,
    pub speed: i32,
    /// In rows down and columns right.
    pub moves: Vec<(i32, i32)>,
    pub order: TurnOrder,
}

impl Case {
    /// Up to `most_ants` ants on a board of less than `side` a side, under the manual's rules.
    pub fn draw(side: u32, most_ants: usize, dice: &mut Dice) -> Case {
        let size = Size { rows: dice.random_range(3..side), cols: dice.random_range(3..side) };
        let square = |dice: &mut Dice| Square {
            row: dice.random_range(0..size.rows as i32),
            col: dice.random_range(0..size.cols as i32),
        };
        let ants = (0..dice.random_range(1..=most_ants))
            .map(|_| Ant { square: square(dice), heading: pick(Heading::ALL, dice) })
            .collect();
        let speed = pick(&[1, 1, 2, 3, 4], dice);
        Case { size, spider: square(dice), ants, speed, moves: SPIDER.into(), order: ORDERS[0] }
    }

    pub fn under(self, moves: &[(i32, i32)], order: TurnOrder) -> Case {
        Case { moves: moves.into(), order, ..self }
    }

    pub fn rules(&self) -> Rules {
        Rules { moves: format!("{:?}", self.moves).parse().unwrap(), order: self.order }
    }

    pub fn chase(&self) -> Chase {
        let speed = Speed::new(self.speed as u32).unwrap();
        Chase::new(self.size, self.spider, &self.ants, speed).unwrap().under(&self.rules())
    }

    /// Where the ants are when the spider lands in `turn`, which counts from 1.
    pub fn targets(&self, turn: i32) -> Vec<Square> {
        let walks = if self.order == TurnOrder::AntFirst { turn } else { turn - 1 };
        let walk = |ant: &Ant| {
            let (down, right) = HEADINGS[ant.heading as usize];
            let far = self.speed * walks;
            Square { row: ant.square.row + down * far, col: ant.square.col + right * far }
        };
        self.ants.iter().map(walk).filter(|square| square.is_on(self.size)).collect()
    }

    pub fn landings(&self, from: Square) -> impl Iterator<Item = Square> {
        let land = move |&(down, right): &(i32, i32)| Square {
            row: from.row + down,
            col: from.col + right,
        };
        self.moves.iter().map(land).filter(|square| square.is_on(self.size))
    }

    /// Follows every square that the spider could be on, turn by turn.
    pub fn shortest(&self) -> Option<usize> {
        let mut squares = HashSet::from([self.spider]);
        for turn in (1..).take_while(|&turn| !self.targets(turn).is_empty()) {
            squares = squares.iter().flat_map(|&from| self.landings(from)).collect();
            if self.targets(turn).iter().any(|ant| squares.contains(ant)) {
                return Some(turn as usize);
            }
        }
        None
    }

    /// The landings that a search finds, which must be a legal catch.
    pub fn path(&self, player: &str) -> Option<Vec<Square>> {
        let outcome = self.chase().search(&search(player), Search::DEFAULT_MAX_STATES).unwrap();
        let mut square = self.spider;
        let mut path = Vec::new();
        for step in outcome.path? {
            let landing = step.landing(square);
            assert!(self.landings(square).any(|legal| legal == landing), "{player} in {self:?}");
            square = landing;
            path.push(square);
        }
        assert!(
            !path.is_empty() && self.targets(path.len() as i32).contains(&square),
            "{player} misses in {self:?}"
        );
        Some(path)
    }

    pub fn length(&self, player: &str) -> Option<usize> {
        self.path(player).map(|path| path.len())
    }

    pub fn check_searches(&self) {
        let shortest = self.shortest();
        let informed = ADMISSIBLE.map(|name| format!("astar:{name}"));
        for player in
            informed.iter().map(String::as_str).chain(["bfs", "ids", "astar:ceil(avg)", "astar:0"])
        {
            assert_eq!(self.length(player), shortest, "{player} in {self:?}");
        }
        for player in ["dfs", "greedy", "greedy:euclidean", "astar:manhattan", "astar:-dr"] {
            assert_eq!(self.length(player).is_some(), shortest.is_some(), "{player} in {self:?}");
        }
    }

    /// Whether the estimate is above the true cost, and whether one move lowers it by more than 1.
    /// An excess of up to `tolerance` is forgiven.
    pub fn faults(&self, heuristic: &Heuristic, tolerance: f64) -> (bool, bool) {
        let chase = self.chase();
        let estimate = |square: Square, turn: u32| {
            heuristic.estimator(&chase).estimate(square, turn).unwrap().unwrap_or(f64::INFINITY)
        };
        let here = estimate(self.spider, 0) - tolerance;
        (
            self.shortest().is_some_and(|cost| here > cost as f64),
            self.landings(self.spider).any(|next| here > 1.0 + estimate(next, 1)),
        )
    }
}

pub fn search(player: &str) -> Search {
    let Ok(Player::Search(search)) = player.parse() else { panic!("{player} is no search") };
    search
}

/// Every spider square, ant square and heading, under the manual's rules.
pub fn every_case(size: Size, speed: i32) -> Vec<Case> {
    let squares: Vec<Square> = (0..size.rows as i32)
        .flat_map(|row| (0..size.cols as i32).map(move |col| Square { row, col }))
        .collect();
    let ants = squares
        .iter()
        .flat_map(|&square| Heading::ALL.iter().map(move |&heading| Ant { square, heading }));
    let case = |spider: Square, ant: Ant| Case {
        size,
        spider,
        ants: vec![ant],
        speed,
        moves: SPIDER.into(),
        order: ORDERS[0],
    };
    ants.flat_map(|ant| squares.iter().map(move |&spider| case(spider, ant))).collect()
}
