//! Tracker modules.

use runegrid::sound::SoundFormat;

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

/// Where the cell of a row and a channel is, in [`module`].
fn cell_offset(row: usize, channel: usize) -> usize {
    1084 + (row * 4 + channel) * 4
}

/// An XM whose patterns have 64 empty rows.
fn xm(pattern_count: u16, channels: u16) -> Vec<u8> {
    let mut file = b"Extended Module: ".to_vec();
    file.resize(58, 0);
    file[37] = 0x1a;
    // The version, the header's length in two halves, the orders, the restart, and after the patterns the speed and the tempo.
    file.extend([0x104, 276, 0, 1, 0, channels, pattern_count, 0, 1, 6, 125].map(u16::to_le_bytes).concat());
    file.extend([0; 256]);
    file.extend([9, 0, 0, 0, 0, 64, 0, 0, 0].repeat(pattern_count.into()));
    file
}

/// An S3M of one empty pattern.
fn s3m() -> Vec<u8> {
    let mut file = vec![0; 112];
    file[28..52].copy_from_slice(b"\x1a\x10\0\0\x02\0\0\0\x01\0\0\0\x20\x13\x02\0SCRM\x40\x06\x7d\xb0");
    file[96..100].copy_from_slice(&[0, 255, 7, 0]);
    file.extend([66, 0]);
    file.extend([0; 64]);
    file
}

/// An IT of one empty pattern and one sample, which has 32 bytes and claims `sample_length`.
fn it(sample_length: u32) -> Vec<u8> {
    let mut file = b"IMPM".to_vec();
    file.resize(32, 0);
    file.extend([2_u16, 0, 1, 1, 0x214, 0x214, 9, 0].map(u16::to_le_bytes).concat());
    file.extend([128, 48, 6, 125, 128]);
    file.resize(192, 0);
    // The orders, and the places of the sample and the pattern.
    file.extend([0, 255, 202, 0, 0, 0, 26, 1, 0, 0]);
    file.extend(b"IMPS\0\0\0\0\0\0\0\0\0\0\0\0\0\x40\x01\x40");
    file.resize(250, 0);
    file.extend([sample_length, 0, 0, 8363, 0, 0, 354, 0].map(u32::to_le_bytes).concat());
    file.extend([64, 0, 64, 0]);
    file.resize(354 + 32, 0);
    file
}

#[test]
fn a_module_that_jumps_back_has_that_for_its_loop() {
    let mut file = module();
    // The pattern is played twice, and the song starts again from the second time.
    file[950..952].copy_from_slice(&[2, 1]);
    assert_eq!(load("song.mod", file).unwrap().loop_points(), Some(7.68..15.36));
}

#[test]
fn a_module_with_the_wrong_extension_is_known_by_its_content() {
    assert_eq!(load("song.mod", xm(1, 4)).unwrap().format(), SoundFormat::Xm);
}

#[test]
fn a_modules_title_may_read_like_a_signature() {
    let mut file = module();
    file[..12].copy_from_slice(b"NEW AGE WAVE");
    assert_eq!(load("song.mod", file).unwrap().seconds(), 7.68);
}

#[test]
fn a_small_module_that_would_take_gigabytes_is_refused() {
    let mut nested_loops = module();
    for channel in 0..4 {
        nested_loops[cell_offset(60 + channel, channel) + 2..][..2].copy_from_slice(&[0x0e, 0x6f]);
    }
    let errors =
        [error_of("a.mod", nested_loops), error_of("a.xm", xm(600, 64)), error_of("a.it", it(1 << 31))];
    let expected = [
        "a.mod: with its loops it plays more than 4194304 cells, which is the limit",
        "a.xm: its patterns have more than 2097152 cells, which is the limit",
        "a.it: its instruments claim 2147483648 samples, and the limit is 134217728",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn a_module_lasts_as_long_as_its_rows() {
    let files = [("a.mod", module()), ("a.xm", xm(1, 4)), ("a.s3m", s3m()), ("a.it", it(32))];
    assert_eq!(files.map(|(name, file)| load(name, file).unwrap().seconds()), [7.68; 4]);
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
