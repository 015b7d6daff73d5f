//! The best instructions that the processor has, chosen when dal runs, so that one program serves all.
//!
//! Only the work that is inlined into these functions gains. So pass a closure that is `#[inline(always)]`,
//! and that calls only such functions.

#![allow(unsafe_code, reason = "the macro tests the processor before it calls a version")]

use multiversion::multiversion;

/// For work on long arrays.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
pub(crate) fn with_vectors<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}

/// For work that counts, finds and shifts bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(crate) fn with_bit_counting<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
