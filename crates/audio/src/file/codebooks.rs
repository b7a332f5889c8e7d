//! Bounding the codebooks of a Vorbis stream before symphonia reads them.
//!
//! It unpacks each into a table, so a few kilobytes could take gigabytes, and it panics on some shapes that no encoder makes.

use std::io;

use symphonia::core::io::{BitReaderRtl, ReadBitsRtl};

/// The most numbers in all the tables.
const MAX_NUMBERS: u64 = 1 << 22;
const SETUP_SIGNATURE: &[u8] = b"\x05vorbis";

/// Checks `packet`, if it is a setup header. Any other fault in it is left for symphonia to find.
pub(super) fn check(packet: &[u8]) -> Result<(), String> {
    match packet.strip_prefix(SETUP_SIGNATURE).map(are_too_large) {
        Some(Ok(true)) => Err("it is damaged: its codebooks are larger than any encoder makes".to_owned()),
        _ => Ok(()),
    }
}

/// Walks through the codebooks, as section 3.2.1 of the Vorbis specification lays them out.
fn are_too_large(setup: &[u8]) -> io::Result<bool> {
    let mut bits = BitReaderRtl::new(setup);
    let mut numbers = 0;
    for _ in 0..=bits.read_bits_leq32(8)? {
        let _signature = bits.read_bits_leq32(24)?;
        let dimensions = bits.read_bits_leq32(16)?;
        let entries = bits.read_bits_leq32(24)?;
        numbers += u64::from(entries) * u64::from(dimensions);
        if dimensions == 0 || numbers > MAX_NUMBERS {
            return Ok(true);
        }
        skip_lengths(&mut bits, entries)?;

        let value_count = match bits.read_bits_leq32(4)? {
            0 => continue,
            1 => lattice_side(entries, dimensions),
            _ => Some(entries * dimensions),
        };
        let Some(value_count) = value_count else { return Ok(true) };
        let _minimum_and_step = bits.read_bits_leq64(64)?;
        let value_bits = bits.read_bits_leq32(4)? + 1;
        let _is_sequence = bits.read_bool()?;
        bits.ignore_bits(value_count * value_bits)?;
    }
    Ok(false)
}

fn skip_lengths(bits: &mut BitReaderRtl, entries: u32) -> io::Result<()> {
    const LENGTH_BITS: u32 = 5;

    let is_ordered = bits.read_bool()?;
    if is_ordered {
        bits.ignore_bits(LENGTH_BITS)?;
        let mut left = entries;
        while left > 0 {
            left = left.saturating_sub(bits.read_bits_leq32(left.ilog2() + 1)?);
        }
        return Ok(());
    }
    let is_sparse = bits.read_bool()?;
    for _ in 0..entries {
        if !is_sparse || bits.read_bool()? {
            bits.ignore_bits(LENGTH_BITS)?;
        }
    }
    Ok(())
}

/// The whole part of the root of `entries`, as symphonia works it out, or `None` if its checks of that would panic.
fn lattice_side(entries: u32, dimensions: u32) -> Option<u32> {
    let side = (entries as f32).powf(1.0 / dimensions as f32) as u32;
    let sizes = side.checked_pow(dimensions)?..(side + 1).checked_pow(dimensions)?;
    sizes.contains(&entries).then_some(side)
}
