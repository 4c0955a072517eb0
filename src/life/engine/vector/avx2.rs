//! Four words in an AVX2 register.

use std::arch::x86_64::*;

use super::{Cpu, Subroutine, Vector, VectorTask};

/// Tells `_mm256_permute2x128_si256` to take the upper 128 bits of its first operand (part 1), and
/// then the lower 128 bits of its second (part 2). Those are the four words in the middle of the two.
const MIDDLE_WORDS: i32 = 1 | (2 << 4);
/// A bit for each of the eight halves of a vector.
const ALL_HALVES: u32 = 0b1111_1111;

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2")).then_some(Avx2(()))
    }

    pub(super) fn run<T: VectorTask>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2")]
        fn enter<T: VectorTask>(cpu: Avx2, task: T) -> T::Output {
            task.run(cpu)
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { enter(self, task) }
    }
}

impl Cpu for Avx2 {
    type Vector = Lanes;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Lanes {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        Lanes(unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_halves(self, halves: &[u32]) -> Lanes {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        Lanes(unsafe { _mm256_loadu_si256(halves[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn call<S: Subroutine<Avx2>>(self, subroutine: S) -> S::Output {
        #[inline(never)]
        #[target_feature(enable = "avx2")]
        fn enter<S: Subroutine<Avx2>>(cpu: Avx2, subroutine: S) -> S::Output {
            subroutine.run(cpu)
        }
        // SAFETY: `self` proves the features.
        unsafe { enter(self, subroutine) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m256i);

impl Vector for Lanes {
    const LANES: usize = 4;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn not(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_xor_si256(self.0, _mm256_set1_epi64x(-1)) })
    }

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn multiply(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_mul_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn count_ones(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe {
            // AVX2 cannot count bits. So each group of four is looked up in this table of counts,
            // and the last instruction adds up the eight bytes of each lane.
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let nibble = _mm256_set1_epi8(0b1111);
            let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(self.0, nibble));
            let high = _mm256_shuffle_epi8(
                counts,
                _mm256_and_si256(_mm256_srli_epi64::<4>(self.0), nibble),
            );
            _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
        })
    }

    #[inline(always)]
    fn shift_lanes_up(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_lanes_down(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn lanes_earlier(self, before: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe {
            _mm256_alignr_epi8::<8>(
                self.0,
                _mm256_permute2x128_si256::<MIDDLE_WORDS>(before.0, self.0),
            )
        })
    }

    #[inline(always)]
    fn lanes_later(self, after: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe {
            _mm256_alignr_epi8::<8>(
                _mm256_permute2x128_si256::<MIDDLE_WORDS>(self.0, after.0),
                self.0,
            )
        })
    }

    #[inline(always)]
    fn store_halves(self, halves: &mut [u32]) {
        // SAFETY: `self` proves the features, slicing proves the length, and any alignment will do.
        unsafe { _mm256_storeu_si256(halves[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_halves_up(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_halves_down(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { _mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn halves_earlier(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
        })
    }

    #[inline(always)]
    fn halves_later(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
        })
    }

    #[inline(always)]
    fn nonzero_halves(self) -> u32 {
        // SAFETY: `self` proves the features.
        unsafe {
            let zeros = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zeros)) as u32 ^ ALL_HALVES
        }
    }
}
