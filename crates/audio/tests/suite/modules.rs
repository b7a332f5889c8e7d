//! Tracker modules.

use crate::support::*;

/// A MOD of one pattern, which holds a looped square wave of 32 samples at the period of C-2.
fn module() -> Vec<u8> {
    const HEADER_BYTES: usize = 1084;
    const PATTERN_BYTES: usize = 1024;

    let mut file = vec![0; HEADER_BYTES + PATTERN_BYTES];
    // The first sample: 16 words long, at full volume, and looped whole.
    file[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    file[950] = 1;
    file[1080..HEADER_BYTES].copy_from_slice(b"M.K.");
    file[HEADER_BYTES..HEADER_BYTES + 4].copy_from_slice(&[0x01, 0xac, 0x10, 0]);
    file.extend([100; 16]);
    file.extend([156; 16]);
    file
}

#[test]
fn a_module_lasts_as_long_as_its_rows() {
    assert_eq!(load("song.mod", module()).unwrap().seconds(), 7.68);
}

#[test]
fn a_module_has_its_pitch_also_after_it_has_looped() {
    let mix = mix_after(540, |cx| _ = cx.sound.music(load("song.mod", module()).unwrap()));
    assert_eq!([10..60, 480..540].map(|ticks| hertz(during(&mix, ticks))), [261.0; 2]);
}

#[test]
fn a_module_that_is_cut_short_is_an_error() {
    let error = error_of("song.mod", &module()[..1200]);
    assert!(error.starts_with("song.mod: it is damaged, or is not MOD"), "{error}");
}
