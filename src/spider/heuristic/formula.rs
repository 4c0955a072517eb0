//! Heuristics that users write, such as `manhattan / 3`: their syntax tree, and its value.

use anyhow::Result;

use super::built_in::BuiltIn;
use super::parser;
use super::sighting::Sighting;
use crate::spider::rules::ant::Ant;
use crate::spider::rules::chase::Chase;
use crate::spider::rules::square::Square;
use crate::support::error::bail;
use crate::support::text::{named, quote};

#[derive(Debug, PartialEq)]
pub(super) struct Formula {
    text: String,
    root: Term,
}

impl Formula {
    pub(super) fn parse(text: &str) -> Result<Formula> {
        parser::parse(text).map(|(text, root)| Formula { text, root })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The estimate, which is infinite if the state is hopeless.
    pub(super) fn value(&self, bindings: &Bindings<'_>) -> Result<f64> {
        match self.root.value(bindings) {
            Ok(value) => Ok(value),
            Err(NoValue::Hopeless) => Ok(f64::INFINITY),
            Err(NoValue::Fault(cause)) => {
                let Bindings { chase, spider, ant, .. } = bindings;
                let gap = ant.square.minus(*spider);
                bail!(
                    Invalid,
                    "the formula {} {cause} where dr = {}, dc = {}, speed = {}, the heading is {} \
                     and the spider is at {spider}; it must give a number in every state",
                    quote(&self.text),
                    gap.rows,
                    gap.cols,
                    chase.speed,
                    ant.heading
                )
            }
        }
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Term {
    Number(f64),
    Variable(Variable),
    BuiltIn(BuiltIn),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
    /// A condition, the value if it is not 0, and the value if it is.
    If(Box<[Term; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Variable {
    RowGap,
    ColGap,
    Speed,
    HeadingRows,
    HeadingCols,
    SpiderRow,
    SpiderCol,
    AntRow,
    AntCol,
    Rows,
    Cols,
}

named!(Variable, "a variable", {
    RowGap => "dr", ColGap => "dc", Speed => "speed", HeadingRows => "hr", HeadingCols => "hc",
    SpiderRow => "sr", SpiderCol => "sc", AntRow => "ar", AntCol => "ac",
    Rows => "rows", Cols => "cols",
});

impl Variable {
    /// In a name of two letters, `x` may stand for the column and `y` for the row.
    pub(super) fn find(name: &str) -> Option<Variable> {
        let name = name.to_ascii_lowercase();
        match name.split_at_checked(1) {
            Some((whose, "x")) => format!("{whose}c").parse().ok(),
            Some((whose, "y")) => format!("{whose}r").parse().ok(),
            _ => name.parse().ok(),
        }
    }

    fn value(self, bindings: &Bindings<'_>) -> i32 {
        let Bindings { chase, spider, ant, .. } = bindings;
        match self {
            Variable::RowGap => ant.square.row - spider.row,
            Variable::ColGap => ant.square.col - spider.col,
            Variable::Speed => chase.speed.squares(),
            Variable::HeadingRows => ant.heading.offset().rows,
            Variable::HeadingCols => ant.heading.offset().cols,
            Variable::SpiderRow => spider.row,
            Variable::SpiderCol => spider.col,
            Variable::AntRow => ant.square.row,
            Variable::AntCol => ant.square.col,
            Variable::Rows => chase.size.rows as i32,
            Variable::Cols => chase.size.cols as i32,
        }
    }
}

/// The state in which a formula is worked out, with all that its names can refer to.
pub(super) struct Bindings<'a> {
    pub(super) chase: &'a Chase,
    pub(super) spider: Square,
    pub(super) ant: Ant,
    pub(super) sighting: Sighting<'a, 1>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negate,
    Abs,
    Sqrt,
    Ceil,
    Floor,
    Round,
    /// Drops the fraction, as `int` does.
    Truncate,
    /// Changes nothing, as `float` does.
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Power,
    Min,
    Max,
    Remainder,
    Hypot,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

/// Why a term has no value.
enum NoValue {
    /// A built-in heuristic has proved that there is no catch.
    Hopeless,
    /// The arithmetic went wrong. The text completes a sentence that begins with "the formula".
    Fault(&'static str),
}

impl Term {
    pub(super) fn binary(operator: Binary, left: Term, right: Term) -> Term {
        Term::Binary(operator, Box::new([left, right]))
    }

    fn value(&self, bindings: &Bindings<'_>) -> Result<f64, NoValue> {
        let value = match self {
            Term::Number(number) => *number,
            Term::Variable(variable) => variable.value(bindings).into(),
            Term::BuiltIn(built_in) => match built_in.estimate(&bindings.sighting) {
                [f64::INFINITY] => return Err(NoValue::Hopeless),
                [estimate] => estimate,
            },
            Term::Unary(operator, term) => operator.apply(term.value(bindings)?)?,
            Term::Binary(operator, terms) => {
                operator.apply(terms[0].value(bindings)?, terms[1].value(bindings)?)?
            }
            // Only the chosen branch is worked out, so a condition can guard a division.
            Term::If(terms) => {
                let [condition, then, otherwise] = &**terms;
                let branch = if condition.value(bindings)? == 0.0 { otherwise } else { then };
                branch.value(bindings)?
            }
        };
        if value.is_finite() {
            Ok(value)
        } else {
            Err(NoValue::Fault("gives a result that is not a number"))
        }
    }
}

impl Unary {
    fn apply(self, a: f64) -> Result<f64, NoValue> {
        Ok(match self {
            Unary::Negate => -a,
            Unary::Abs => a.abs(),
            Unary::Sqrt if a < 0.0 => {
                return Err(NoValue::Fault("takes the root of a negative number"));
            }
            Unary::Sqrt => a.sqrt(),
            Unary::Ceil => a.ceil(),
            Unary::Floor => a.floor(),
            Unary::Round => a.round(),
            Unary::Truncate => a.trunc(),
            Unary::Keep => a,
        })
    }
}

impl Binary {
    fn apply(self, a: f64, b: f64) -> Result<f64, NoValue> {
        Ok(match self {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide | Binary::FloorDivide | Binary::Remainder if b == 0.0 => {
                return Err(NoValue::Fault("divides by zero"));
            }
            Binary::Divide => a / b,
            Binary::FloorDivide => (a / b).floor(),
            // The result is never negative, so `(dr + dc) % 2` is 0 or 1 on either side of the
            // spider.
            Binary::Remainder => a.rem_euclid(b),
            Binary::Power => power(a, b)?,
            Binary::Min => a.min(b),
            Binary::Max => a.max(b),
            // `hypot` may differ in the last bit between platforms; `sqrt` may not.
            Binary::Hypot => (a * a + b * b).sqrt(),
            Binary::Less => (a < b).into(),
            Binary::AtMost => (a <= b).into(),
            Binary::Greater => (a > b).into(),
            Binary::AtLeast => (a >= b).into(),
            Binary::Equal => (a == b).into(),
            Binary::Unequal => (a != b).into(),
        })
    }
}

/// Allows only square roots and small whole exponents. Others would need `powf`, whose last bit
/// differs between platforms and would change games.
fn power(base: f64, exponent: f64) -> Result<f64, NoValue> {
    match exponent {
        0.5 => Ok(base.sqrt()),
        0.0..=64.0 if exponent.fract() == 0.0 => Ok((0..exponent as u32).map(|_| base).product()),
        _ => Err(NoValue::Fault("raises to a power other than 0.5 or a whole number from 0 to 64")),
    }
}
