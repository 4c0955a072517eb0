//! The rules of a turn, and the loop that plays them.

use anyhow::Result;

use super::arrivals::Arrivals;
use super::event::{Event, Sink, Summary};
use super::field::{Field, NumberedAnt};
use super::person::{Command, Person};
use super::planner::Planner;
use super::player::Player;
use super::setup::Setup;
use crate::spider::rules::TurnOrder;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::moves::Move;
use crate::support::error::ensure;
use crate::support::seed::{Dice, Stream};

impl Setup {
    /// Plays the game to its end.
    pub fn play(&self, person: &mut dyn Person, sink: &mut dyn Sink) -> Result<Summary> {
        let mut game = Game {
            setup: self,
            field: self.field()?,
            arrivals: self.arrivals(),
            lots: self.seed.dice(Stream::Lots),
            planner: Planner::new(self.max_states),
            summary: Summary::default(),
            sink,
        };
        game.report(Event::Start { seed: self.seed })?;
        while game.field.standing().next().is_some() {
            let has_newcomer = game.admit_ants()?;
            let is_over = game.arrivals.are_over() && game.field.ants.is_empty();
            if is_over || self.turns == Some(game.field.turn) {
                break;
            }
            game.planner.plan(&mut game.field, has_newcomer, game.sink)?;
            game.report(Event::Ready)?;
            let Some(moves) = game.choose(person)? else { break };
            game.play_turn(&moves)?;
        }
        game.summary.scores = game.field.spiders.iter().map(|spider| spider.score).collect();
        game.summary.expanded = game.planner.expanded;
        game.summary.turns = game.field.turn;
        game.sink.event(Event::End(&game.summary), &game.field)?;
        Ok(game.summary)
    }
}

struct Game<'a> {
    setup: &'a Setup,
    field: Field,
    arrivals: Arrivals,
    /// These decide who eats an ant on which several spiders land.
    lots: Dice,
    planner: Planner,
    summary: Summary,
    sink: &'a mut dyn Sink,
}

impl Game<'_> {
    fn report(&mut self, event: Event<'_>) -> Result<()> {
        self.sink.event(event, &self.field)
    }

    /// Puts the ants that are due on the board, and tells whether there were any.
    fn admit_ants(&mut self) -> Result<bool> {
        let Field { size, speed, turn, .. } = self.field;
        let newcomers = self.arrivals.after(turn, self.field.ants.is_empty());
        if self.setup.spawn_every.is_some_and(|every| turn % every == 0) {
            // The players learn that the ants have run out only when one is due and none comes.
            self.field.spawn_every =
                if newcomers.is_empty() { None } else { self.setup.spawn_every };
        }
        for &ant in &newcomers {
            let mut par: Option<usize> = None;
            for spider in self.field.standing() {
                let chase = Chase::unchecked(size, spider.square, &[ant], speed, &self.field.rules);
                if let Some(path) = chase.shortest(self.setup.max_states)? {
                    par = Some(par.map_or(path.len(), |par| par.min(path.len())));
                }
            }
            let number =
                self.summary.eaten + self.summary.escaped + self.field.ants.len() as u64 + 1;
            self.field.ants.push(NumberedAnt {
                number,
                ant,
                due: par.map(|par| turn + par as u64),
            });
            self.summary.catchable += u64::from(par.is_some());
            self.report(Event::Spawn { number, ant, par })?;
        }
        Ok(!newcomers.is_empty())
    }

    /// The move of each standing spider, with its index, or `None` if a person quits.
    fn choose(&mut self, person: &mut dyn Person) -> Result<Option<Vec<(usize, Move)>>> {
        let mut moves = Vec::new();
        for index in 0..self.field.spiders.len() {
            let spider = &self.field.spiders[index];
            let step = match spider.player {
                _ if spider.has_fallen => continue,
                Player::Search(_) | Player::Hunter => self.planner.next_move(spider, &self.field),
                Player::Human => match self.ask(index, person)? {
                    Some(step) => step,
                    None => return Ok(None),
                },
            };
            moves.push((index, step));
        }
        Ok(Some(moves))
    }

    fn ask(&mut self, index: usize, person: &mut dyn Person) -> Result<Option<Move>> {
        let spider = index + 1;
        let square = self.field.spiders[index].square;
        loop {
            self.report(Event::Await { spider })?;
            match person.command(spider, &self.field)? {
                Command::Move(step) => return self.allowed(step).map(Some),
                Command::Quit => return Ok(None),
                Command::Help => self.report(Event::Help { spider })?,
                Command::Hint => {
                    let path = self.field.chase_from(square).shortest(self.setup.max_states)?;
                    let step = match &path {
                        Some(path) => path[0],
                        None => self.planner.wait(&self.field.spiders[index], &self.field),
                    };
                    let length = path.map(|path| path.len());
                    self.report(Event::Hint { spider, step, length })?;
                }
            }
        }
    }

    fn allowed(&self, step: Move) -> Result<Move> {
        let moves = &self.field.rules.moves;
        ensure!(
            moves.as_slice().contains(&step),
            Invalid,
            "{step} is not one of the moves ({moves})"
        );
        Ok(step)
    }

    fn play_turn(&mut self, moves: &[(usize, Move)]) -> Result<()> {
        self.field.turn += 1;
        for &(index, step) in moves {
            let spider = &mut self.field.spiders[index];
            let square = step.landing(spider.square);
            spider.square = square;
            spider.has_fallen = !square.is_on(self.field.size);
            spider.plan.pop();
            self.report(Event::Move { spider: index + 1, step, square })?;
        }
        match self.field.rules.order {
            TurnOrder::AntFirst => {
                self.walk_ants()?;
                self.report_falls(moves)?;
                self.eat()
            }
            TurnOrder::SpiderFirst => {
                self.report_falls(moves)?;
                self.eat()?;
                self.walk_ants()
            }
        }
    }

    fn walk_ants(&mut self) -> Result<()> {
        let Field { size, speed, .. } = self.field;
        for numbered in &mut self.field.ants {
            numbered.ant = numbered.ant.advanced(speed);
        }
        let escaped: Vec<NumberedAnt> =
            self.field.ants.extract_if(.., |numbered| !numbered.ant.square.is_on(size)).collect();
        for numbered in escaped {
            self.summary.escaped += 1;
            self.report(Event::Escape { ant: numbered.number })?;
        }
        Ok(())
    }

    fn report_falls(&mut self, moves: &[(usize, Move)]) -> Result<()> {
        for &(index, _) in moves {
            if self.field.spiders[index].has_fallen {
                self.report(Event::Fall { spider: index + 1 })?;
            }
        }
        Ok(())
    }

    fn eat(&mut self) -> Result<()> {
        let Field { spiders, ants, .. } = &mut self.field;
        let is_caught = |numbered: &mut NumberedAnt| {
            spiders.iter().any(|spider| spider.square == numbered.ant.square)
        };
        let caught: Vec<NumberedAnt> = ants.extract_if(.., is_caught).collect();
        for NumberedAnt { number, ant, due } in caught {
            let rivals = self.field.standing().filter(|spider| spider.square == ant.square);
            let rivals: Vec<usize> = rivals.map(|spider| spider.number).collect();
            // A lot decides among the spiders that have landed on the ant.
            let spider = rivals[self.lots.below(rivals.len() as u64) as usize];
            self.field.spiders[spider - 1].score += 1;
            self.field.spiders[spider - 1].last_meal = Some(self.field.turn);
            self.summary.eaten += 1;
            self.summary.in_par += u64::from(due == Some(self.field.turn));
            self.report(Event::Eat { spider, ant: number, square: ant.square })?;
        }
        Ok(())
    }
}
