//! Two words in a NEON register.

use std::arch::aarch64::*;

use super::{Cpu, MAJORITY, SELECT, Subroutine, Vector, VectorTask, by_two_inputs};

#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    /// Where the target has the SHA3 extension, as Apple's does, the compiler also joins two xors.
    pub(super) fn run<T: VectorTask>(self, task: T) -> T::Output {
        #[target_feature(enable = "neon")]
        fn enter<T: VectorTask>(cpu: Neon, task: T) -> T::Output {
            task.run(cpu)
        }
        // SAFETY: `self` exists only if `detect` found these features.
        unsafe { enter(self, task) }
    }
}

impl Cpu for Neon {
    type Vector = Lanes;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Lanes {
        // SAFETY: `self` proves the features, and slicing proves the length.
        Lanes(unsafe { vld1q_u64(words[..2].as_ptr()) })
    }

    #[inline(always)]
    fn load_halves(self, halves: &[u32]) -> Lanes {
        // SAFETY: `self` proves the features, and slicing proves the length.
        Lanes(unsafe { vreinterpretq_u64_u32(vld1q_u32(halves[..4].as_ptr())) })
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn call<S: Subroutine<Neon>>(self, subroutine: S) -> S::Output {
        #[inline(never)]
        #[target_feature(enable = "neon")]
        fn enter<S: Subroutine<Neon>>(cpu: Neon, subroutine: S) -> S::Output {
            subroutine.run(cpu)
        }
        // SAFETY: `self` proves the features.
        unsafe { enter(self, subroutine) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lanes(uint64x2_t);

impl Lanes {
    #[inline(always)]
    fn halves(self) -> uint32x4_t {
        // SAFETY: `self` proves the features.
        unsafe { vreinterpretq_u32_u64(self.0) }
    }
}

impl Vector for Lanes {
    const LANES: usize = 2;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves the features, and slicing proves the length.
        unsafe { vst1q_u64(words[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vandq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vorrq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { veorq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn not(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vreinterpretq_u64_u32(vmvnq_u32(self.halves())) })
    }

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vaddq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn multiply(self, other: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vmull_u32(vmovn_u64(self.0), vmovn_u64(other.0)) })
    }

    #[inline(always)]
    fn count_ones(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe {
            vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0)))))
        })
    }

    #[inline(always)]
    fn shift_lanes_up(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_lanes_down(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vshlq_u64(self.0, vdupq_n_s64((-bits).into())) })
    }

    #[inline(always)]
    fn shift_up(self, carry: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vsriq_n_u64::<63>(vshlq_n_u64::<1>(self.0), carry.0) })
    }

    #[inline(always)]
    fn shift_down(self, carry: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vsliq_n_u64::<63>(vshrq_n_u64::<1>(self.0), carry.0) })
    }

    #[inline(always)]
    fn lanes_earlier(self, before: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vextq_u64::<1>(before.0, self.0) })
    }

    #[inline(always)]
    fn lanes_later(self, after: Lanes) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vextq_u64::<1>(self.0, after.0) })
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Lanes, b: Lanes, c: Lanes) -> Lanes {
        let (choice, if_set, if_clear) = match TABLE {
            SELECT => (a, b, c),
            // Where two disagree, the third decides.
            MAJORITY => (b.xor(c), a, b),
            _ => return by_two_inputs::<Lanes, TABLE>(a, b, c),
        };
        // SAFETY: `a` proves the features.
        Lanes(unsafe { vbslq_u64(choice.0, if_set.0, if_clear.0) })
    }

    #[inline(always)]
    fn store_halves(self, halves: &mut [u32]) {
        // SAFETY: `self` proves the features, and slicing proves the length.
        unsafe { vst1q_u32(halves[..4].as_mut_ptr(), self.halves()) }
    }

    #[inline(always)]
    fn shift_halves_up(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vreinterpretq_u64_u32(vshlq_u32(self.halves(), vdupq_n_s32(bits))) })
    }

    #[inline(always)]
    fn shift_halves_down(self, bits: i32) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vreinterpretq_u64_u32(vshlq_u32(self.halves(), vdupq_n_s32(-bits))) })
    }

    #[inline(always)]
    fn halves_earlier(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vreinterpretq_u64_u32(vextq_u32::<3>(self.halves(), self.halves())) })
    }

    #[inline(always)]
    fn halves_later(self) -> Lanes {
        // SAFETY: `self` proves the features.
        Lanes(unsafe { vreinterpretq_u64_u32(vextq_u32::<1>(self.halves(), self.halves())) })
    }

    #[inline(always)]
    fn nonzero_halves(self) -> u32 {
        // SAFETY: `self` proves the features, and the array has four halves.
        unsafe {
            // A half that is not zero becomes all ones, and so keeps its own bit for the sum.
            let nonzero = vtstq_u32(self.halves(), self.halves());
            vaddvq_u32(vandq_u32(nonzero, vld1q_u32([1, 2, 4, 8].as_ptr())))
        }
    }
}
