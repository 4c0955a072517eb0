//! Truth tables for [`Vector::ternary`](super::Vector::ternary), written as Boolean expressions.
//!
//! A function of the bits `a`, `b` and `c` has eight cases. Its table is a byte, in which bit
//! `4a + 2b + c` is the result of that case. [`A`], [`B`] and [`C`] are the tables of the inputs
//! themselves. So an expression on them works out all eight cases at once, and gives its own table.

pub(crate) const A: u8 = 0b1111_0000;
pub(crate) const B: u8 = 0b1100_1100;
pub(crate) const C: u8 = 0b1010_1010;

/// The processor's instruction takes its table as an `i32`.
pub(crate) const fn table(expression: u8) -> i32 {
    expression as i32
}

/// An odd number of the three are set.
pub(crate) const XOR: i32 = table(A ^ B ^ C);
/// At least two of the three are set.
pub(crate) const MAJORITY: i32 = table((A & B) | (A & C) | (B & C));
/// The result is `b` where `a` is set, and `c` elsewhere.
pub(crate) const SELECT: i32 = table((A & B) | (!A & C));
