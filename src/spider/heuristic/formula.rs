//! Heuristics that users write, such as `manhattan / 3`.

use anyhow::{Result, bail};

use super::measure::{Measure, Sighting};
use crate::spider::ant::Speed;
use crate::text::quote;

#[derive(Debug, PartialEq)]
pub(super) struct Formula {
    text: String,
    root: Term,
}

#[derive(Debug, PartialEq)]
pub(super) enum Term {
    Number(f64),
    Dr,
    Dc,
    Speed,
    Hr,
    Hc,
    Measure(Measure),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negate,
    Abs,
    Sqrt,
    Ceil,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

/// Why a term has no value.
enum Void {
    /// A built-in heuristic has proved that there is no catch.
    Hopeless,
    Fault(&'static str),
}

impl Formula {
    pub(super) fn parse(text: &str) -> Result<Formula> {
        super::parser::parse(text).map(|(text, root)| Formula { text, root })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The estimate, which is infinite if the state is hopeless.
    pub(super) fn value(&self, sighting: &Sighting<1>, speed: Speed) -> Result<f64> {
        match self.root.value(sighting, speed) {
            Ok(value) => Ok(value),
            Err(Void::Hopeless) => Ok(f64::INFINITY),
            Err(Void::Fault(cause)) => {
                let (text, [gap], heading) =
                    (quote(&self.text), sighting.gaps, sighting.course.heading);
                bail!(
                    "the formula {text} {cause} where dr = {}, dc = {}, speed = {speed} and the \
                     heading is {heading}; it must give a number in every state",
                    gap.rows,
                    gap.cols
                )
            }
        }
    }
}

impl Term {
    pub(super) fn binary(operator: Binary, left: Term, right: Term) -> Term {
        Term::Binary(operator, Box::new([left, right]))
    }

    fn value(&self, sighting: &Sighting<1>, speed: Speed) -> Result<f64, Void> {
        let value = match self {
            Term::Number(number) => *number,
            Term::Dr => sighting.gaps[0].rows.into(),
            Term::Dc => sighting.gaps[0].cols.into(),
            Term::Speed => speed.squares().into(),
            Term::Hr => sighting.course.heading.offset().rows.into(),
            Term::Hc => sighting.course.heading.offset().cols.into(),
            Term::Measure(measure) => match measure.of(sighting) {
                [f64::INFINITY] => return Err(Void::Hopeless),
                [estimate] => estimate,
            },
            Term::Unary(operator, term) => match (operator, term.value(sighting, speed)?) {
                (Unary::Negate, a) => -a,
                (Unary::Abs, a) => a.abs(),
                (Unary::Sqrt, ..0.0) => {
                    return Err(Void::Fault("takes the root of a negative number"));
                }
                (Unary::Sqrt, a) => a.sqrt(),
                (Unary::Ceil, a) => a.ceil(),
                (Unary::Floor, a) => a.floor(),
            },
            Term::Binary(operator, terms) => {
                let (a, b) = (terms[0].value(sighting, speed)?, terms[1].value(sighting, speed)?);
                match operator {
                    Binary::Add => a + b,
                    Binary::Subtract => a - b,
                    Binary::Multiply => a * b,
                    Binary::Divide if b == 0.0 => return Err(Void::Fault("divides by zero")),
                    Binary::Divide => a / b,
                    Binary::Power => power(a, b)?,
                    Binary::Min => a.min(b),
                    Binary::Max => a.max(b),
                }
            }
        };
        if value.is_finite() {
            Ok(value)
        } else {
            Err(Void::Fault("gives a result that is not a number"))
        }
    }
}

/// Only powers that need no `powf`, whose last bit differs between platforms and would change games.
fn power(base: f64, exponent: f64) -> Result<f64, Void> {
    match exponent {
        0.5 => Ok(base.sqrt()),
        0.0..=64.0 if exponent.fract() == 0.0 => Ok((0..exponent as u32).map(|_| base).product()),
        _ => Err(Void::Fault("raises to a power other than 0.5 or a whole number from 0 to 64")),
    }
}
