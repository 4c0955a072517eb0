//! Hash maps for keys made of a few integers, where the standard hasher would be most of the cost.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(crate) type IntMap<K, V> = HashMap<K, V, BuildHasherDefault<IntHasher>>;

/// 2^64 divided by the golden ratio. Its multiples fall evenly, however regular the keys are.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
/// Any irregular bits would do. Without them, a key of 0 would hash to 0.
const SALT: u64 = 0x2545_F491_4F6C_DD1D;

/// Spreads every bit of `value` over the result, by folding a full product.
#[inline(always)]
pub(crate) const fn scramble(value: u64) -> u64 {
    let product = (value ^ SALT) as u128 * GOLDEN as u128;
    product as u64 ^ (product >> 64) as u64
}

#[derive(Default)]
pub(crate) struct IntHasher(u64);

impl Hasher for IntHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = scramble(self.0 ^ value);
    }

    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}
