//! Compiles the table of any rule into the wiring of a [`Polynomial`](super::polynomial::Polynomial).
//!
//! Write `+` for exclusive or, and a product for and. Every function of bits is then a sum of
//! products of its inputs. Group that sum by the four corners, and a rule is
//!
//! ```text
//! f0 + NW * f1 + NE * f2 + NW * NE * f3 + ...
//! ```
//!
//! where each factor `f` is a function of the other five cells. Terms whose factor is 0 are left
//! out. So a rule on the von Neumann neighbours has one term, and a hexagonal one at most four.
//!
//! Under an isotropic rule the corners are sorted first, and each term stands for exactly one set of
//! them. Few rules let a crowded cell live, so the terms for three or four corners are often left out.

use crate::life::engine::vector::MOST_LANES;
use crate::life::rules::geometry::{Cell, Symmetry};
use crate::life::rules::{Neighbourhood, Rule};

/// Bit `n` of a set of corners stands for the `n`th of these.
const CORNERS: [Cell; 4] = [Cell::NORTH_WEST, Cell::NORTH_EAST, Cell::SOUTH_EAST, Cell::SOUTH_WEST];
/// The other five cells, which form a cross. The first two are the inputs of the gates.
const CROSS: [Cell; 5] = [Cell::ORIGIN, Cell::NORTH, Cell::SOUTH, Cell::WEST, Cell::EAST];

/// Under an isotropic rule, every neighbourhood can be turned so that it has one of these six sets
/// of corners: none, NW, NW and NE, NW and SE, all but SW, and all four.
pub(super) const SORTED_CORNERS: [usize; 6] = [0b0000, 0b0001, 0b0011, 0b0101, 0b0111, 0b1111];

/// A vector that a term can take as an input: a gate or a product of corners.
///
/// It is the index of the vector's first word in the circuit's memory. That index fits a byte, so
/// using it takes no bounds check and no multiplication.
#[derive(Clone, Copy, Default)]
pub(super) struct Wire(pub(super) u8);

impl Wire {
    /// Each has room for the widest vector.
    pub(super) const WORDS: usize = MOST_LANES;

    /// One of the 16 functions of the centre and its northern neighbour.
    /// Bit `2 * north + centre` of its number is its result.
    #[inline(always)]
    pub(super) fn gate(number: usize) -> Wire {
        Wire((Wire::WORDS * number) as u8)
    }

    /// The product of a set of corners, by its place among all sets. By its place among the sorted
    /// ones, it is 1 where just those corners live.
    #[inline(always)]
    pub(super) fn product(place: usize) -> Wire {
        Wire::gate(16 + place)
    }
}

/// A product of corners, times a function of the cross.
#[derive(Clone, Copy, Default)]
pub(super) struct ProductTerm {
    pub(super) product: Wire,
    /// The function is again a sum of products: gate `n` times south, west and east, as far as
    /// bits 0, 1 and 2 of `n` are set.
    pub(super) gates: [Wire; 8],
}

#[derive(Clone, Copy)]
pub(super) struct Wiring {
    terms: [ProductTerm; 16],
    count: usize,
    /// Whether each neighbourhood must first be turned, so that its corners are [sorted](SORTED_CORNERS).
    pub(super) sorts_corners: bool,
}

impl Wiring {
    pub(super) fn of(rule: &Rule) -> Wiring {
        let plain = Wiring::for_corners(rule, false);
        let is_isotropic = || Symmetry::of_square().into_iter().all(|symmetry| rule.has(symmetry));
        if plain.count > SORTED_CORNERS.len() && is_isotropic() {
            Wiring::for_corners(rule, true)
        } else {
            plain
        }
    }

    #[inline(always)]
    pub(super) fn terms(&self) -> &[ProductTerm] {
        &self.terms[..self.count]
    }

    fn for_corners(rule: &Rule, sorts_corners: bool) -> Wiring {
        let all_sets: [usize; 16] = std::array::from_fn(|corners| corners);
        let sets: &[usize] = if sorts_corners { &SORTED_CORNERS } else { &all_sets };
        let crosses: [Neighbourhood; 32] = std::array::from_fn(|set| creatures_at(&CROSS, set));
        // For each set of corners, a function of the cross as 32 bits.
        let mut factors = [0_u32; 16];
        for &set in sets {
            let corners = creatures_at(&CORNERS, set);
            for (bit, cross) in crosses.iter().enumerate() {
                factors[set] |= u32::from(rule.next(cross.with(corners))) << bit;
            }
        }
        if !sorts_corners {
            into_factors(&mut factors, sets);
        }
        let mut wiring = Wiring { terms: [ProductTerm::default(); 16], count: 0, sorts_corners };
        for (place, &set) in sets.iter().enumerate().filter(|&(_, &set)| factors[set] != 0) {
            // Each four bits are a gate's table, for one state of the south, west and east.
            let mut gates: [u32; 8] =
                std::array::from_fn(|gate| factors[set] >> (4 * gate) & 0b1111);
            into_factors(&mut gates, &[0, 1, 2, 3, 4, 5, 6, 7]);
            wiring.terms[wiring.count] = ProductTerm {
                product: Wire::product(place),
                gates: gates.map(|gate| Wire::gate(gate as usize)),
            };
            wiring.count += 1;
        }
        wiring
    }
}

fn creatures_at(places: &[Cell], set: usize) -> Neighbourhood {
    let chosen = places.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
    Neighbourhood::of(chosen.map(|(_, &place)| place))
}

/// Turns what a function is for each set of living inputs into the factor of their product.
///
/// When just the inputs of a set are 1, the function is the sum of the factors of all its subsets.
/// So the set's own factor is that value, with the factors of the smaller subsets taken out.
fn into_factors(values: &mut [u32], sets: &[usize]) {
    for &set in sets {
        for &subset in sets.iter().filter(|&&subset| subset != set && subset & set == subset) {
            values[set] ^= values[subset];
        }
    }
}
