//! Every single way in which a program's choices can differ from the right ones.

use super::places::{Region, Side, Sides, Spot, Spots};
use super::program::{Beyond, ProgramModel, Specification, Update, cells};
use crate::life::engine::cells::Board;
use crate::life::rules::Totalistic;
use crate::life::rules::geometry::{Cell, Edges};
use crate::marking::life::mistake::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Departure {
    /// Rows and columns are swapped on reading.
    Transposed,
    /// Every creature is read at this offset from its place.
    Shifted(Cell),
    /// Every round is the same as the one before.
    NeverAdvances,
    /// New states are written to the board that is still being read.
    InPlace(Update),
    CountsSelf,
    /// The wrong thing is read for a neighbour beyond these sides.
    Beyond(Sides, Beyond),
    /// The cells along these sides never change.
    Frozen(Sides),
    /// The cells along these sides always come out empty.
    Emptied(Sides),
    /// No cell counts the creatures along these sides.
    Unseen(Sides),
    /// The creatures along these sides are counted only by cells on the same side.
    UnseenFromInside(Sides),
    /// The cells of a region leave out the neighbours at these offsets.
    Missing(Region, Spots),
    /// One offset is counted once more, perhaps in the place of another.
    Twice {
        region: Region,
        offset: Spot,
        instead_of: Option<Spot>,
    },
    Rule(Totalistic),
}

impl Departure {
    /// The departures in how neighbours are found and cells are visited, commonest first.
    pub(super) fn all(edges: Edges) -> Vec<Departure> {
        let mut all = vec![Departure::InPlace(Update::RowByRow), Departure::CountsSelf];
        all.extend(Departure::beyond_the_sides(edges));
        all.extend([Update::ColumnByColumn, Update::RowByRowFromRound2].map(Departure::InPlace));
        for sides in Sides::every() {
            all.extend([Departure::Emptied(sides), Departure::Frozen(sides)]);
            all.extend([Departure::Unseen(sides), Departure::UnseenFromInside(sides)]);
        }
        let lines = Side::ALL.map(Region::Line);
        let spots = Spots::AROUND.members().map(Region::Spot);
        for region in [Region::Everywhere].into_iter().chain(lines).chain(spots) {
            let outward = region.outward();
            let counted =
                if edges == Edges::Dead { Spots::AROUND - outward } else { Spots::AROUND };
            all.extend(Departure::missing(region, counted));
            all.extend(Departure::twice(region, counted));
        }
        all.sort_by_key(|departure| departure.rarity());
        all
    }

    fn beyond_the_sides(edges: Edges) -> Vec<Departure> {
        let groups = [
            Sides::ALL,
            Sides::TOP | Sides::LEFT,
            Sides::BOTTOM | Sides::RIGHT,
            Sides::LEFT | Sides::RIGHT,
            Sides::TOP | Sides::BOTTOM,
            Sides::TOP,
            Sides::BOTTOM,
            Sides::LEFT,
            Sides::RIGHT,
        ];
        let kinds = [
            Beyond::Opposite,
            Beyond::Nothing,
            Beyond::NextRow,
            Beyond::Nearest,
            Beyond::PastNearest,
            Beyond::PastOpposite,
        ];
        let mut all = Vec::new();
        for kind in kinds.into_iter().filter(|&kind| kind != Beyond::of(edges)) {
            let can_be = |&sides: &Sides| {
                kind != Beyond::NextRow || (Sides::LEFT | Sides::RIGHT).contains(sides)
            };
            all.extend(
                groups.into_iter().filter(can_be).map(|sides| Departure::Beyond(sides, kind)),
            );
        }
        all
    }

    /// One offset, or those that one wrong bound or comparison loses.
    fn missing(region: Region, counted: Spots) -> impl Iterator<Item = Departure> {
        let mut sets: Vec<Spots> = Spots::AROUND.members().map(Spots::of).collect();
        sets.extend(Side::ALL.map(Side::spots));
        if region == Region::Everywhere {
            sets.extend(Spots::AXES);
            sets.extend([Spots::CORNERS, Spots::AROUND - Spots::CORNERS]);
            sets.extend(Spots::CORNERS.members().map(|corner| Region::Spot(corner).outward()));
        }
        let mut sets: Vec<Spots> = sets.into_iter().map(|set| set & counted).collect();
        sets.sort_unstable();
        sets.dedup();
        sets.into_iter()
            .filter(|set| !set.is_empty())
            .map(move |set| Departure::Missing(region, set))
    }

    fn twice(region: Region, counted: Spots) -> Vec<Departure> {
        let is_corner = matches!(region, Region::Spot(spot) if spot.is_corner());
        let mut all = Vec::new();
        for offset in counted.members() {
            if region != Region::Everywhere {
                all.push(Departure::Twice { region, offset, instead_of: None });
            }
            // In a corner, counting one neighbour for another is left to two departures, since no
            // board shows both that and a missing neighbour.
            if !is_corner && !matches!(region, Region::Line(_)) {
                let others = (counted - Spots::of(offset)).members();
                all.extend(others.map(|other| Departure::Twice {
                    region,
                    offset,
                    instead_of: Some(other),
                }));
            }
        }
        all
    }

    /// The departures in how the board is read.
    pub(super) fn misreadings() -> impl Iterator<Item = Departure> {
        let shifts =
            Spots::AROUND.members().map(|offset| Departure::Shifted(offset.beside(Cell::ORIGIN)));
        [Departure::Transposed].into_iter().chain(shifts)
    }

    /// The board that a program with this departure starts from.
    pub(super) fn read(self, given: &Board) -> Board {
        let size = given.size();
        let mut board =
            Board::new(if self == Departure::Transposed { size.transposed() } else { size });
        for cell in cells(board.size()) {
            let source = match self {
                Departure::Transposed => Cell { row: cell.col, col: cell.row },
                Departure::Shifted(by) => cell.plus(by.negated()),
                _ => cell,
            };
            board.set(cell, given.get(source));
        }
        board
    }

    /// The rules that treat one count wrongly.
    pub(super) fn near_rules(rule: Totalistic) -> impl Iterator<Item = Departure> {
        let cases = [false, true]
            .into_iter()
            .flat_map(|was_alive| (0..=8).map(move |count| (was_alive, count)));
        cases.map(move |(was_alive, count)| {
            Departure::Rule(rule.with(was_alive, count, !rule.next(was_alive, count)))
        })
    }

    /// A chosen rank, from 0 for the commonest departures. Of two explanations with as many
    /// departures, the one with the lower sum is believed.
    pub(super) fn rarity(self) -> u32 {
        match self {
            Departure::Transposed
            | Departure::NeverAdvances
            | Departure::InPlace(_)
            | Departure::CountsSelf => 0,
            Departure::Shifted(_) => 2,
            Departure::Beyond(_, Beyond::PastNearest | Beyond::PastOpposite) => 3,
            Departure::Beyond(sides, _) | Departure::Frozen(sides) | Departure::Emptied(sides) => {
                match sides.members().count() {
                    4 => 0,
                    2 => 1,
                    1 => 2,
                    _ => 4,
                }
            }
            Departure::Unseen(sides) | Departure::UnseenFromInside(sides)
                if sides.members().count() != 3 =>
            {
                2
            }
            Departure::Rule(_) | Departure::Missing(Region::Everywhere, _) => 2,
            Departure::Unseen(_) | Departure::UnseenFromInside(_) => 4,
            Departure::Missing(Region::Line(_), offsets) => 3 + offsets.count(),
            Departure::Missing(_, offsets) => 4 + offsets.count(),
            Departure::Twice { region: Region::Everywhere, .. } => 4,
            Departure::Twice { .. } => 7,
        }
    }

    pub(super) fn apply(self, program: &mut ProgramModel) {
        let mut weigh = |region: Region, offsets: Spots, change: fn(u8) -> u8| {
            for spot in region.spots().members() {
                let weights = &mut program.weights[spot.index()];
                for offset in offsets.members() {
                    weights[offset.index()] = change(weights[offset.index()]);
                }
            }
        };
        match self {
            Departure::CountsSelf => weigh(Region::Everywhere, Spots::of(Spot::CENTRE), |_| 1),
            Departure::Missing(region, offsets) => weigh(region, offsets, |_| 0),
            Departure::Twice { region, offset, instead_of } => {
                weigh(region, Spots::of(offset), |weight| weight + 1);
                if let Some(other) = instead_of {
                    weigh(region, Spots::of(other), |_| 0);
                }
            }
            // These change the start, and not how it is played.
            Departure::Transposed | Departure::Shifted(_) => {}
            Departure::NeverAdvances => {
                program.rule = (0..=8).fold(program.rule, |rule, count| {
                    rule.with(false, count, false).with(true, count, true)
                });
            }
            Departure::InPlace(update) => program.update = update,
            Departure::Beyond(sides, kind) => {
                sides.members().for_each(|side| program.beyond[side as usize] = kind)
            }
            Departure::Frozen(sides) => program.frozen |= sides,
            Departure::Emptied(sides) => program.emptied |= sides,
            Departure::Unseen(sides) => program.unseen |= sides,
            Departure::UnseenFromInside(sides) => program.unseen_from_inside |= sides,
            Departure::Rule(rule) => program.rule = rule,
        }
    }

    pub(super) fn program(departures: &[Departure], specification: Specification) -> ProgramModel {
        let mut program = ProgramModel::right(specification);
        departures.iter().for_each(|departure| departure.apply(&mut program));
        program
    }

    /// `edges` are those that the program should have.
    pub(super) fn mistake(self, edges: Edges) -> Mistake {
        let top_and_left = Sides::TOP | Sides::LEFT;
        let bottom_and_right = Sides::BOTTOM | Sides::RIGHT;
        match self {
            Departure::Transposed => Mistake::Transposed,
            Departure::Shifted(_) => Mistake::Shifted,
            Departure::NeverAdvances => Mistake::NeverAdvances,
            Departure::InPlace(Update::ColumnByColumn) => Mistake::InPlaceColumns,
            Departure::InPlace(_) => Mistake::InPlace,
            Departure::CountsSelf => Mistake::CountsSelf,
            Departure::Beyond(sides, kind) => match (kind, edges) {
                (Beyond::NextRow, _) => Mistake::RowLeak,
                (Beyond::Opposite, _) if sides == top_and_left => Mistake::NegativeIndex,
                (Beyond::Nothing, Edges::Wrap) if sides == bottom_and_right => {
                    Mistake::NegativeIndex
                }
                (_, Edges::Mirror) => Mistake::NoMirror,
                (Beyond::Nothing, _) => Mistake::NoWrap,
                (Beyond::PastOpposite, Edges::Wrap) => Mistake::WrongWrap,
                (Beyond::Opposite | Beyond::PastOpposite, _) => Mistake::Wraps,
                (Beyond::Nearest | Beyond::PastNearest, _) => Mistake::ClampedEdge,
            },
            Departure::Frozen(Sides::ALL) => Mistake::FrozenBorder,
            Departure::Emptied(Sides::ALL) => Mistake::DeadBorder,
            Departure::Frozen(_) | Departure::Emptied(_) => Mistake::ShortLoop,
            Departure::Unseen(_)
            | Departure::UnseenFromInside(_)
            | Departure::Missing(..)
            | Departure::Twice { region: Region::Everywhere, .. } => Mistake::MissingNeighbour,
            Departure::Twice { .. } => Mistake::ClampedEdge,
            Departure::Rule(_) => Mistake::WrongRule,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lines;
    use crate::life::formats::read::Reader;

    /// The departures that leave round 1 of a board as it should be.
    fn hidden_on(board: &Board, edges: Edges) -> Vec<Departure> {
        let specification = Specification { edges, rule: Totalistic::CONWAY };
        let right = ProgramModel::right(specification).next(board, 0);
        let mut departures = Departure::all(edges);
        departures
            .extend(Departure::near_rules(specification.rule).chain([Departure::NeverAdvances]));
        departures.extend(Departure::misreadings());
        let round_1 = |departure: Departure| {
            Departure::program(&[departure], specification).next(&departure.read(board), 0)
        };
        departures.retain(|&departure| round_1(departure) == right);
        departures
    }

    #[test]
    fn every_single_departure_shows_in_round_1_of_the_shipped_board() {
        let text = include_str!("../../../../examples/mistakes.board");
        let world = Reader::default().read(&mut Lines::new(text.as_bytes())).unwrap().world;
        let board = Board::of(&*world.cells, world.surface.size().unwrap()).unwrap();
        // This one plays round 1 rightly by its nature, and must show in round 2.
        let late = Departure::InPlace(Update::RowByRowFromRound2);
        let specification = Specification { edges: Edges::Dead, rule: Totalistic::CONWAY };
        assert_ne!(
            Departure::program(&[late], specification).play(&board, 0, 2),
            ProgramModel::right(specification).play(&board, 0, 2)
        );
        assert_eq!(hidden_on(&board, Edges::Dead), [late]);
        // With these edges a corner has eight neighbours,
        // and one round cannot show the loss of each.
        for edges in [Edges::Wrap, Edges::Mirror] {
            let is_local = |departure: &Departure| {
                matches!(
                    departure,
                    Departure::Missing(Region::Spot(_), _)
                        | Departure::Twice { region: Region::Spot(_), .. }
                )
            };
            let mut hidden = hidden_on(&board, edges);
            hidden.retain(|departure| !is_local(departure));
            assert_eq!(hidden, [late], "{edges}");
        }
    }
}
