//! The rule as a circuit on vectors of cells. Every engine steps through this one copy.

mod conway;
mod line;
mod nine;
mod polynomial;
mod totals;
mod wiring;

use std::cell::RefCell;

use anyhow::Result;
use conway::Conway;
pub(super) use line::SummedLine;
use polynomial::{Polynomial, Wires};
use totals::Totals;
use wiring::Wiring;

use super::Simd;
use crate::life::engine::vector::{Backend, Cpu, Vector, VectorTask};
use crate::life::rules::{Rule, Totalistic};
use crate::support::error::error;

/// A rule, ready for one kind of vector.
pub(super) trait Circuit<V: Vector>: Copy {
    /// Whether the circuit is several times as slow as Conway's. Saving shifts then gains little,
    /// and it pays to remember more of its results.
    const IS_LARGE: bool = false;
    /// About how many times as long it takes as Conway's.
    const COST: u64;

    /// The next round of `cells`, from their own line and those above and below it, top to bottom.
    fn next(&self, lines: [SummedLine<V>; 3], cells: V) -> V;

    /// The next round of two rows, from their own lines and those above and below them.
    fn next_two(&self, lines: [SummedLine<V>; 4], cells: [V; 2]) -> [V; 2];
}

/// Work on cells that is compiled for each instruction set and circuit.
/// Like a [`VectorTask`], it must be `#[inline(always)]` and have no closures.
pub(super) trait Job {
    type Output;

    fn run<C: Cpu, R: Circuit<C::Vector>>(self, cpu: C, circuit: R) -> Self::Output;
}

/// A rule and the instruction set to play it with.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    backend: Backend,
    design: Design,
}

/// The quickest circuit that can play a rule.
#[derive(Clone, Copy)]
enum Design {
    Conway,
    Totals(Totalistic),
    Polynomial(Wiring),
}

impl Kernel {
    pub(super) fn new(rule: Rule, simd: Simd) -> Result<Kernel> {
        let backend = simd.backend().ok_or_else(|| {
            error!(
                Unsupported,
                "this processor lacks {simd}; leave out --simd to use the best that it has"
            )
        })?;
        let design = match rule.totalistic() {
            Some(Totalistic::CONWAY) => Design::Conway,
            Some(counts) => Design::Totals(counts),
            None => Design::Polynomial(Wiring::of(&rule)),
        };
        Ok(Kernel { backend, design })
    }

    /// The words in a vector.
    pub(super) fn lanes(&self) -> usize {
        self.backend.run(LaneCount)
    }

    /// Whether its circuit is [large](Circuit::IS_LARGE).
    pub(super) fn is_large(&self) -> bool {
        matches!(self.design, Design::Polynomial(_))
    }

    pub(super) fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.design {
            Design::Conway => self.backend.run(ByConway(job)),
            Design::Totals(counts) => self.backend.run(ByTotals(job, *counts)),
            Design::Polynomial(wiring) => self.backend.run(ByPolynomial(job, wiring)),
        }
    }
}

struct LaneCount;

impl VectorTask for LaneCount {
    type Output = usize;

    #[inline(always)]
    fn run<C: Cpu>(self, _: C) -> usize {
        C::Vector::LANES
    }
}

struct ByConway<J>(J);

impl<J: Job> VectorTask for ByConway<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> J::Output {
        self.0.run(cpu, Conway)
    }
}

struct ByTotals<J>(J, Totalistic);

impl<J: Job> VectorTask for ByTotals<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> J::Output {
        self.0.run(cpu, Totals::new(cpu, self.1))
    }
}

struct ByPolynomial<'a, J>(J, &'a Wiring);

impl<J: Job> VectorTask for ByPolynomial<'_, J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> J::Output {
        let wires = RefCell::new([Wires::EMPTY; 2]);
        self.0.run(cpu, Polynomial { cpu, wiring: self.1, wires: &wires })
    }
}
