//! Reads a number of rounds, which may be too large to type in full.

use anyhow::Result;

use crate::support::error::{ensure, error};
use crate::support::text::{integer, quote};

/// Reads `1000000`, `1e6`, `2.5e3` or `2^20`. The arithmetic is exact, with no floating point.
pub(crate) fn parse(text: &str) -> Result<u64> {
    let value: Option<u64> = if let Some((base, exponent)) = text.split_once('^') {
        ensure!(is_digits(base) && is_digits(exponent), Invalid, "{}", advice(text));
        power(base, exponent)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        scientific(text, mantissa, exponent.strip_prefix('+').unwrap_or(exponent))?
    } else {
        Some(integer(text, "the number of rounds")?)
    };
    value.ok_or_else(|| error!(Limit, "the number of rounds {} is past the limit", quote(text)))
}

/// `None` if the result is too large.
fn power(base: &str, exponent: &str) -> Option<u64> {
    base.parse::<u64>().ok()?.checked_pow(exponent.parse().ok()?)
}

/// `None` if the result is too large. `2.5e3` is worked out as 25 times 10^2.
fn scientific(text: &str, mantissa: &str, exponent: &str) -> Result<Option<u64>> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction}");
    ensure!(is_digits(&digits) && is_digits(exponent), Invalid, "{}", advice(text));
    let (Ok(digits), Ok(exponent)) = (digits.parse::<u64>(), exponent.parse::<u32>()) else {
        return Ok(None);
    };
    ensure!(fraction.len() <= exponent as usize, Invalid, "{}", advice(text));
    let zeros = exponent - fraction.len() as u32;
    Ok(10_u64.checked_pow(zeros).and_then(|scale| digits.checked_mul(scale)))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn advice(text: &str) -> String {
    format!(
        "the number of rounds must be a whole number such as 100, 1e6 or 2^20, not {}",
        quote(text)
    )
}
