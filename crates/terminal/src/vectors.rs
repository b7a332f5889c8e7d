//! Compiling loops for the processor's widest vector instructions, where the feature `simd` is on.
//!
//! `fearless_simd` would add a fifth to the smallest game's build, so only larger games have it. The others get the same loops
//! with the oldest instructions.

/// Evaluates an expression with the best instructions. Only what is inlined into it is compiled for them.
macro_rules! with_vectors {
    ($body:expr) => {{
        #[cfg(feature = "simd")]
        let result = fearless_simd::dispatch!(fearless_simd::Level::new(), _ => $body);
        #[cfg(not(feature = "simd"))]
        let result = $body;
        result
    }};
}
pub(crate) use with_vectors;
