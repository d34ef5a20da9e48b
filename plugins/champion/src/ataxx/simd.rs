//! The network's arithmetic for each kind of processor, chosen at run time.
#![allow(unsafe_code)]

use super::features::Planes;

/// The neurons of the hidden layer.
pub const WIDTH: usize = 128;
/// A neuron's sum is clipped to between 0 and this, which stands for 1.
pub const ONE: i16 = 255;

/// A number for each neuron.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

/// One processor's instructions. A value of the type proves that this processor has them.
pub trait Simd: Copy {
    /// Runs `work` with the instructions enabled. Only code inlined into it gains from them.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The sum of two rows, wrapping.
    fn add(self, left: Row, right: Row) -> Row;

    /// The difference of two rows, wrapping.
    fn subtract(self, left: Row, right: Row) -> Row;

    /// The sum of each neuron's clipped value, squared, times its weight, which fits in a byte.
    fn output(self, sums: Row, weights: Row) -> i32;

    /// As [`Planes::pattern`].
    #[inline(always)]
    fn pattern(self, planes: Planes, corner: usize) -> usize {
        planes.pattern(corner)
    }

    /// Starts to bring a word into the cache.
    #[inline(always)]
    fn prefetch(self, _word: &u64) {}
}

/// Plain arithmetic, for any processor. The other paths are tested against it.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Simd for Scalar {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add(self, left: Row, right: Row) -> Row {
        Row(std::array::from_fn(|neuron| left.0[neuron].wrapping_add(right.0[neuron])))
    }

    #[inline(always)]
    fn subtract(self, left: Row, right: Row) -> Row {
        Row(std::array::from_fn(|neuron| left.0[neuron].wrapping_sub(right.0[neuron])))
    }

    #[inline(always)]
    fn output(self, sums: Row, weights: Row) -> i32 {
        let clipped = sums.0.iter().map(|&sum| i32::from(sum.clamp(0, ONE)));
        clipped.zip(weights.0).map(|(value, weight)| value * value * i32::from(weight)).sum()
    }
}

/// A way to do the arithmetic that this processor supports.
#[derive(Clone, Copy, Debug)]
pub enum Path {
    /// No vector instructions are asked for.
    Scalar(Scalar),
    /// 256 bits at a time.
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    /// 512 bits at a time.
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

/// Evaluates an expression with `$simd` bound to the path's own type.
macro_rules! on_path {
    ($path:expr, $simd:ident => $work:expr) => {
        match $path {
            Path::Scalar($simd) => $work,
            #[cfg(target_arch = "x86_64")]
            Path::Avx2($simd) => $work,
            #[cfg(target_arch = "x86_64")]
            Path::Avx512($simd) => $work,
        }
    };
}
pub(super) use on_path;

impl Path {
    /// Every path that this processor supports, the widest last.
    pub fn available() -> Vec<Path> {
        let paths = std::iter::once(Path::Scalar(Scalar));
        #[cfg(target_arch = "x86_64")]
        let paths = paths
            .chain(x86::Avx2::detect().map(Path::Avx2))
            .chain(x86::Avx512::detect().map(Path::Avx512));
        paths.collect()
    }

    /// The fastest path.
    pub fn fastest() -> Path {
        Path::available().into_iter().rfind(|path| path.pays()).unwrap_or(Path::Scalar(Scalar))
    }

    /// The first processors with AVX-512 slow down to run it, and are quicker with AVX2. They are
    /// known by their lack of VBMI2.
    fn pays(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Path::Avx512(_) => is_x86_feature_detected!("avx512vbmi2"),
            _ => true,
        }
    }

    /// The name of the instructions.
    pub fn name(self) -> &'static str {
        on_path!(self, simd => std::any::type_name_of_val(&simd).rsplit(':').next().unwrap_or_default())
    }

    /// As [`Simd::run`].
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        on_path!(self, simd => simd.run(work))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::{arch::x86_64::*, mem::transmute};

    use super::{ONE, Planes, Row, Simd};
    use crate::ataxx::features::WINDOW;

    /// Defines a path from its processor features, its vector and its instructions.
    macro_rules! path {
        (
            $name:ident, [$($feature:tt),+], $vector:ty,
            $splat:ident, $add:ident, $subtract:ident, $min:ident, $max:ident,
            $multiply:ident, $multiply_pairs:ident, $add_wide:ident,
            { $($more:item)* }
        ) => {
            /// Proof that the processor has these instructions.
            #[derive(Clone, Copy, Debug)]
            pub struct $name(());

            impl $name {
                pub(super) fn detect() -> Option<$name> {
                    ($(is_x86_feature_detected!($feature))&&+).then_some($name(()))
                }

                #[inline(always)]
                fn split(row: Row) -> [$vector; size_of::<Row>() / size_of::<$vector>()] {
                    // SAFETY: the sizes match, and any bits are a valid vector.
                    unsafe { transmute(row) }
                }

                #[inline(always)]
                fn join(vectors: [$vector; size_of::<Row>() / size_of::<$vector>()]) -> Row {
                    // SAFETY: the sizes match, and any bits are a valid row.
                    unsafe { transmute(vectors) }
                }
            }

            impl Simd for $name {
                #[inline(always)]
                fn run<R>(self, work: impl FnOnce() -> R) -> R {
                    $(#[target_feature(enable = $feature)])+
                    fn enabled<R>(work: impl FnOnce() -> R) -> R {
                        work()
                    }
                    // SAFETY: `self` exists only if `detect` found every feature.
                    unsafe { enabled(work) }
                }

                #[inline(always)]
                fn add(self, left: Row, right: Row) -> Row {
                    let (mut left, right) = (Self::split(left), Self::split(right));
                    for part in 0..left.len() {
                        // SAFETY: `self` proves the instruction.
                        left[part] = unsafe { $add(left[part], right[part]) };
                    }
                    Self::join(left)
                }

                #[inline(always)]
                fn subtract(self, left: Row, right: Row) -> Row {
                    let (mut left, right) = (Self::split(left), Self::split(right));
                    for part in 0..left.len() {
                        // SAFETY: `self` proves the instruction.
                        left[part] = unsafe { $subtract(left[part], right[part]) };
                    }
                    Self::join(left)
                }

                #[inline(always)]
                fn output(self, sums: Row, weights: Row) -> i32 {
                    let (sums, weights) = (Self::split(sums), Self::split(weights));
                    // SAFETY: `self` proves the instructions, and any bits are valid numbers.
                    let totals: [i32; size_of::<$vector>() / 4] = unsafe {
                        let mut totals = $splat(0);
                        for part in 0..sums.len() {
                            let value = $min($max(sums[part], $splat(0)), $splat(ONE));
                            // A value times a weight fits in 16 bits; a value squared does not.
                            let weighted = $multiply(value, weights[part]);
                            totals = $add_wide(totals, $multiply_pairs(weighted, value));
                        }
                        transmute(totals)
                    };
                    totals.iter().sum()
                }

                #[inline(always)]
                fn prefetch(self, word: &u64) {
                    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
                    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(word).cast()) }
                }

                $($more)*
            }
        };
    }

    // This path does without `pext`, which some of its processors are slow at.
    path!(
        Avx2,
        ["avx2", "fma", "bmi1", "bmi2", "popcnt"],
        __m256i,
        _mm256_set1_epi16,
        _mm256_add_epi16,
        _mm256_sub_epi16,
        _mm256_min_epi16,
        _mm256_max_epi16,
        _mm256_mullo_epi16,
        _mm256_madd_epi16,
        _mm256_add_epi32,
        {}
    );

    path!(
        Avx512,
        ["avx512f", "avx512bw", "avx512vl", "bmi1", "bmi2", "popcnt"],
        __m512i,
        _mm512_set1_epi16,
        _mm512_add_epi16,
        _mm512_sub_epi16,
        _mm512_min_epi16,
        _mm512_max_epi16,
        _mm512_mullo_epi16,
        _mm512_madd_epi16,
        _mm512_add_epi32,
        {
            #[inline(always)]
            fn pattern(self, Planes([ours, theirs]): Planes, corner: usize) -> usize {
                let window = WINDOW << corner;
                // SAFETY: `self` proves BMI2.
                unsafe { (_pext_u64(ours, window) | _pext_u64(theirs, window) << 4) as usize }
            }
        }
    );
}
