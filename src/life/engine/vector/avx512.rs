//! Eight words in an AVX-512 register.

use std::arch::x86_64::*;

use super::{Cpu, Subroutine, Vector, VectorTask};

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Avx512> {
        (is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq"))
        .then_some(Avx512(()))
    }

    pub(super) fn run<T: VectorTask>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx512f,avx512dq,avx512vbmi2,avx512vpopcntdq")]
        fn enter<T: VectorTask>(cpu: Avx512, task: T) -> T::Output {
            task.run(cpu)
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { enter(self, task) }
    }
}

impl Cpu for Avx512 {
    type Vector = Lanes;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Lanes {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        Lanes(unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_halves(self, halves: &[u32]) -> Lanes {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        Lanes(unsafe { _mm512_loadu_si512(halves[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn call<S: Subroutine<Avx512>>(self, subroutine: S) -> S::Output {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512dq,avx512vbmi2,avx512vpopcntdq")]
        fn enter<S: Subroutine<Avx512>>(cpu: Avx512, subroutine: S) -> S::Output {
            subroutine.run(cpu)
        }
        // SAFETY: `self` proves the features.
        unsafe { enter(self, subroutine) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m512i);

impl Vector for Lanes {
    const LANES: usize = 8;
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn not(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_xor_si512(self.0, _mm512_set1_epi64(-1)) })
    }

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn multiply(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_mul_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn count_ones(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_popcnt_epi64(self.0) })
    }

    #[inline(always)]
    fn shift_lanes_up(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_lanes_down(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_up(self, carry: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_shldi_epi64::<1>(self.0, carry.0) })
    }

    #[inline(always)]
    fn shift_down(self, carry: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_shldi_epi64::<63>(carry.0, self.0) })
    }

    #[inline(always)]
    fn lanes_earlier(self, before: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_alignr_epi64::<7>(self.0, before.0) })
    }

    #[inline(always)]
    fn lanes_later(self, after: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_alignr_epi64::<1>(after.0, self.0) })
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Lanes, b: Lanes, c: Lanes) -> Lanes {
        // SAFETY: `a` proves the features.
        Lanes(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }

    #[inline(always)]
    fn store_halves(self, halves: &mut [u32]) {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        unsafe { _mm512_storeu_si512(halves[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_halves_up(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_halves_down(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn halves_earlier(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_alignr_epi32::<15>(self.0, self.0) })
    }

    #[inline(always)]
    fn halves_later(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm512_alignr_epi32::<1>(self.0, self.0) })
    }

    #[inline(always)]
    fn nonzero_halves(self) -> u32 {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_test_epi32_mask(self.0, self.0).into() }
    }
}
