//! The choices that affect speed and memory, and never a result.

use std::num::NonZeroUsize;

use crate::life::engine::vector::Backend;
use crate::support::text::named;

/// The instruction sets that the kernel can use. None of them changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    /// The fastest that the processor has.
    #[default]
    Auto,
    /// AVX-512 with VBMI2 and VPOPCNTDQ: Ice Lake, Zen 4 and later.
    Avx512,
    /// AVX2.
    Avx2,
    /// Plain Rust, for any processor.
    Portable,
    /// NEON, on 64-bit Arm.
    Neon,
}

named!(Simd, "an instruction set", { Auto => "auto", Avx512 => "avx512", Avx2 => "avx2", Neon => "neon", Portable => "portable" });

impl Simd {
    /// Whether this processor has the instructions.
    pub fn is_available(self) -> bool {
        self.backend().is_some()
    }

    pub(super) fn backend(self) -> Option<Backend> {
        match self {
            // After `Auto` itself, they are listed from the fastest.
            Simd::Auto => Simd::ALL[1..].iter().find_map(|simd| simd.backend()),
            Simd::Avx512 => Backend::avx512(),
            Simd::Avx2 => Backend::avx2(),
            Simd::Neon => Backend::neon(),
            Simd::Portable => Some(Backend::Portable),
        }
    }
}

/// The engines. None of them changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    /// The best for the work, which may change during a run.
    #[default]
    Auto,
    /// Steps a whole board.
    Dense,
    /// Steps only the tiles where something happens.
    Tiles,
    /// Leaps over rounds on the plane.
    HashLife,
}

named!(EngineKind, "an engine", { Auto => "auto", Dense => "dense", Tiles => "tiles", HashLife => "hashlife" });

/// How rounds are computed. Nothing here changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The engine.
    pub engine: EngineKind,
    /// The instruction set.
    pub simd: Simd,
    /// Threads for the dense engine, and the most for tiles. By default, as many as pay.
    pub threads: Option<NonZeroUsize>,
    /// Bytes that an engine may take on the plane.
    pub memory: u64,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { engine: EngineKind::Auto, simd: Simd::Auto, threads: None, memory: 1 << 30 }
    }
}
