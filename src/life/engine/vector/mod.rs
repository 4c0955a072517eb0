//! A few words side by side, on each instruction set. The only place with `unsafe`.
//!
//! A vector can only be made through its [`Cpu`], and a `Cpu` only after checking that the
//! processor has the instructions. So holding either one makes its operations safe.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
pub(crate) mod truth_table;

pub(crate) use truth_table::{MAJORITY, SELECT, XOR};

/// The lanes of the widest vector, which is AVX-512's.
pub(crate) const MOST_LANES: usize = 8;

/// Starts to bring this address into the cache, and goes on at once. Any address is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it reads nothing into the program.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm processor has the instruction, and it changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

/// Lanes of 64 bits. Some operations take each lane as two halves of 32 bits, the lower one first.
pub(crate) trait Vector: Copy {
    const LANES: usize;
    /// Whether [`Vector::ternary`] is a single instruction.
    const HAS_TERNARY: bool = false;

    /// Writes the first `LANES` words.
    fn store(self, words: &mut [u64]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn not(self) -> Self;
    /// Wrapping, in each lane.
    fn add(self, other: Self) -> Self;
    /// The whole product of the lower 32 bits, in each lane.
    fn multiply(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    /// Each lane shifted up, with zeros coming in.
    fn shift_lanes_up(self, bits: i32) -> Self;
    /// Each lane shifted down, with zeros coming in.
    fn shift_lanes_down(self, bits: i32) -> Self;
    /// The lanes that start one earlier, if `before` comes first in memory.
    fn lanes_earlier(self, before: Self) -> Self;
    /// The lanes that start one later, if `after` follows in memory.
    fn lanes_later(self, after: Self) -> Self;

    /// Writes the first `2 * LANES` halves.
    fn store_halves(self, halves: &mut [u32]);
    /// Each half shifted up, with zeros coming in.
    fn shift_halves_up(self, bits: i32) -> Self;
    /// Each half shifted down, with zeros coming in.
    fn shift_halves_down(self, bits: i32) -> Self;
    /// In the place of each half, the one before it. The first gets the last.
    fn halves_earlier(self) -> Self;
    /// In the place of each half, the one after it. The last gets the first.
    fn halves_later(self) -> Self;
    /// A bit for each half that is not zero.
    fn nonzero_halves(self) -> u32;

    /// Each lane shifted up by a bit, with the top bit of `carry`'s lane coming in.
    #[inline(always)]
    fn shift_up(self, carry: Self) -> Self {
        self.shift_lanes_up(1).or(carry.shift_lanes_down(63))
    }

    /// Each lane shifted down by a bit, with the bottom bit of `carry`'s lane coming in.
    #[inline(always)]
    fn shift_down(self, carry: Self) -> Self {
        self.shift_lanes_down(1).or(carry.shift_lanes_up(63))
    }

    /// Any function of three bits: bit `4a + 2b + c` of `TABLE` is the result.
    /// [`truth_table`] shows how to write such a table.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        by_two_inputs::<Self, TABLE>(a, b, c)
    }

    /// The lanes as an array, which is filled up with zeros.
    #[inline(always)]
    fn words(self) -> [u64; MOST_LANES] {
        let mut words = [0; MOST_LANES];
        self.store(&mut words);
        words
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.words().into_iter().fold(0, u64::wrapping_add)
    }
}

/// A function of three bits, split on `a` into two functions of `b` and `c`.
#[inline(always)]
fn by_two_inputs<V: Vector, const TABLE: i32>(a: V, b: V, c: V) -> V {
    let without_a = part::<V, TABLE, false>(b, c);
    let flipped_by_a = part::<V, TABLE, true>(b, c);
    without_a.xor(a.and(flipped_by_a))
}

/// One of those two functions. Every choice here is `const`, so that only the case that is needed
/// is compiled, even without the optimiser. Otherwise a kernel would need megabytes of stack.
#[inline(always)]
fn part<V: Vector, const TABLE: i32, const IS_FLIPS: bool>(b: V, c: V) -> V {
    /// Bit `2b + c` is the result. A table's low four bits are the cases without `a`.
    const fn bits(table: i32, is_flips: bool) -> i32 {
        if is_flips { table ^ (table >> 4) } else { table }
    }
    /// Half of the 16 functions are the negations of the others, so eight cases are enough.
    const fn plain(bits: i32) -> i32 {
        if bits & 1 == 1 { !bits & 0b1111 } else { bits & 0b1111 }
    }
    let result = match const { plain(bits(TABLE, IS_FLIPS)) } {
        0b0000 => b.xor(b),
        0b0010 => b.not().and(c),
        0b0100 => c.not().and(b),
        0b0110 => b.xor(c),
        0b1000 => b.and(c),
        0b1010 => c,
        0b1100 => b,
        _ => b.or(c),
    };
    if const { bits(TABLE, IS_FLIPS) & 1 == 1 } { result.not() } else { result }
}

/// Proof that an instruction set may be used.
pub(crate) trait Cpu: Copy {
    type Vector: Vector;

    /// Reads the first `LANES` words.
    fn load(self, words: &[u64]) -> Self::Vector;
    /// Reads the first `2 * LANES` halves.
    fn load_halves(self, halves: &[u32]) -> Self::Vector;
    /// A vector with this word in every lane.
    fn splat(self, word: u64) -> Self::Vector;
    /// Runs a subroutine in a function of its own.
    fn call<S: Subroutine<Self>>(self, subroutine: S) -> S::Output;
}

/// A part of a [`VectorTask`] that is too long to be compiled again at each place that needs it.
/// Like a task, it must be `#[inline(always)]` and have no closures.
pub(crate) trait Subroutine<C: Cpu> {
    type Output;

    fn run(self, cpu: C) -> Self::Output;
}

/// Work that is written once and compiled for each instruction set.
///
/// `run` and all that it calls on vectors must be `#[inline(always)]`, with no closures: code
/// that is not inlined is compiled without the instructions, and is many times slower.
pub(crate) trait VectorTask {
    type Output;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
    Portable,
}

impl Backend {
    pub(crate) fn avx512() -> Option<Backend> {
        #[cfg(target_arch = "x86_64")]
        return avx512::Avx512::detect().map(Backend::Avx512);
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    pub(crate) fn avx2() -> Option<Backend> {
        #[cfg(target_arch = "x86_64")]
        return avx2::Avx2::detect().map(Backend::Avx2);
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    pub(crate) fn neon() -> Option<Backend> {
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        return neon::Neon::detect().map(Backend::Neon);
        #[cfg(not(all(target_arch = "aarch64", target_endian = "little")))]
        None
    }

    pub(crate) fn run<T: VectorTask>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(cpu) => cpu.run(task),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(cpu) => cpu.run(task),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon(cpu) => cpu.run(task),
            Backend::Portable => task.run(portable::Portable),
        }
    }
}
