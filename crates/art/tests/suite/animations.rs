//! Animated GIF and WebP images.

use gif::DisposalMethod;
use image_webp::{ColorType, WebPEncoder};
use runegrid_art::{ImageError, count_frames, decode_frame, decode_frames, decode_image};
use runegrid_core::Size;

use crate::aseprite_files::{color_of, text_of};
use crate::fixtures::{load, load_error};

/// A frame of a GIF that is one row of `letters`, in the colours of the palette of [`gif_of`].
fn patch(left: u16, letters: &str, dispose: DisposalMethod) -> gif::Frame<'static> {
    let indices: Vec<u8> = letters.chars().map(|letter| "RGB.".find(letter).unwrap() as u8).collect();
    let frame = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(3));
    gif::Frame { left, dispose, ..frame }
}

fn gif_of(width: u16, height: u16, frames: &[gif::Frame]) -> Vec<u8> {
    let palette = [255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0];
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
    for frame in frames {
        encoder.write_frame(frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// A GIF of 1920 x 1080 pixels. Its first frame draws a red pixel, and each of the others a green one beside it.
fn long_recording(frame_count: usize) -> Vec<u8> {
    let mut frames = vec![patch(0, "R", DisposalMethod::Keep)];
    frames.resize(frame_count, patch(1, "G", DisposalMethod::Keep));
    gif_of(1920, 1080, &frames)
}

fn frames_of(file: &[u8]) -> Vec<String> {
    decode_frames(file).unwrap().map(|frame| text_of(&frame.unwrap().picture).join("/")).collect()
}

#[test]
fn each_frame_of_a_gif_is_disposed_of_as_it_says() {
    let frames = [
        patch(0, "RRRR", DisposalMethod::Keep),
        patch(1, "G.", DisposalMethod::Previous),
        patch(2, "B", DisposalMethod::Background),
        patch(3, "GGG", DisposalMethod::Any),
        patch(9, "B", DisposalMethod::Background),
        patch(0, "B", DisposalMethod::Keep),
    ];
    assert_eq!(frames_of(&gif_of(4, 1, &frames)), ["RRRR", "RGRR", "RRBR", "RR.G", "RR.G", "BR.G"]);
}

#[test]
fn a_gif_may_lack_its_trailer_but_no_more() {
    let file = gif_of(2, 1, &[patch(0, "RR", DisposalMethod::Keep), patch(1, "G", DisposalMethod::Keep)]);
    assert_eq!(frames_of(&file[..file.len() - 1]), ["RR", "RG"]);
    assert!(count_frames(&file[..file.len() - 3]).is_err());
}

#[test]
fn the_frames_of_a_gif_are_counted_without_decoding_them() {
    let file = long_recording(5000);
    let mut count = 0;
    let peak_bytes = allocation_counter::measure(|| count = count_frames(&file).unwrap()).bytes_max;
    assert_eq!(count, 5000);
    assert!(peak_bytes < 1 << 20, "it took {peak_bytes} bytes");
}

#[test]
fn a_late_frame_of_a_long_gif_has_what_the_earlier_ones_drew() {
    let frame = decode_frame(&long_recording(5000), 2000).unwrap();
    assert_eq!(frame.picture.pixels()[..3], ['R', 'G', '.'].map(color_of));
}

#[test]
fn a_frame_is_read_although_the_file_is_cut_short_after_it() {
    let file = long_recording(3);
    assert_eq!(decode_frame(&file[..file.len() - 8], 1).unwrap().picture.size(), Size::new(1920, 1080));
}

#[test]
fn a_frame_past_the_last_is_an_error_that_gives_their_number() {
    let error = decode_frame(&long_recording(3), 3).unwrap_err();
    assert!(matches!(error, ImageError::NoSuchFrame { frame_count: 3 }), "{error}");
}

#[test]
fn a_minute_of_1080p_is_within_the_limits() {
    let file = long_recording(60 * 30);
    assert_eq!(decode_frames(&file).unwrap().next().unwrap().unwrap().picture.size(), Size::new(1920, 1080));
}

#[test]
fn an_animation_past_the_limit_is_refused_before_any_frame_is_decoded() {
    let file = long_recording(2072);
    let mut error = String::new();
    let peak_bytes = allocation_counter::measure(|| error = load_error("a.gif", &file)).bytes_max;
    assert!(
        error.starts_with("a.gif: the animation has 2072 frames of 1920x1080 pixels, and the limit"),
        "{error}"
    );
    assert!(peak_bytes < 1 << 20, "it took {peak_bytes} bytes");
}

#[test]
fn a_frame_that_is_far_larger_than_its_canvas_is_refused() {
    let vast = gif::Frame {
        width: 60_000,
        height: 60_000,
        buffer: vec![2, 0x44, 1].into(),
        ..gif::Frame::default()
    };
    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[0; 6]).unwrap();
    encoder.write_lzw_pre_encoded_frame(&vast).unwrap();
    let error = decode_image(&encoder.into_inner().unwrap()).unwrap_err();
    assert!(matches!(error, ImageError::AnimationTooLarge { .. }), "{error}");
}

/// A lossless WebP image that is one row of `letters`.
pub fn webp(letters: &str) -> Vec<u8> {
    let pixels: Vec<u8> = letters.chars().flat_map(color_of).collect();
    let mut file = Vec::new();
    WebPEncoder::new(&mut file).encode(&pixels, letters.len() as u32, 1, ColorType::Rgba8).unwrap();
    file
}

fn riff_chunk(name: &[u8], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [name, &(body.len() as u32).to_le_bytes(), &body].concat()
}

/// A WebP image of 2 x 1 pixels, whose frames each show for a quarter of a second.
pub fn animated_webp(frames: &[&str]) -> Vec<u8> {
    const HAS_ALPHA_AND_IS_ANIMATED: u8 = 0x12;
    const REPLACES_THE_CANVAS: u8 = 2;
    const FILE_HEADER_BYTES: usize = 12;

    let last_column_and_row = [1, 0, 0, 0, 0, 0];
    let mut chunks = riff_chunk(b"VP8X", &[&[HAS_ALPHA_AND_IS_ANIMATED, 0, 0, 0], &last_column_and_row]);
    chunks.extend(riff_chunk(b"ANIM", &[&[0; 6]]));
    for letters in frames {
        let corner = [0; 6];
        let time_and_flags = [250, 0, 0, REPLACES_THE_CANVAS];
        let still = webp(letters);
        chunks.extend(riff_chunk(
            b"ANMF",
            &[&corner, &last_column_and_row, &time_and_flags, &still[FILE_HEADER_BYTES..]],
        ));
    }
    riff_chunk(b"RIFF", &[b"WEBP", &chunks])
}

#[test]
fn a_webp_image_is_read() {
    assert_eq!(frames_of(&webp("R.B")), ["R.B"]);
}

#[test]
fn an_animated_webp_has_its_frames() {
    assert_eq!(frames_of(&animated_webp(&["RG", ".B", "WW"])), ["RG", ".B", "WW"]);
}

#[test]
fn the_frames_of_a_webp_are_counted() {
    assert_eq!(count_frames(&animated_webp(&["RG", ".B", "WW"])).unwrap(), 3);
}

#[test]
fn as_cells_an_animated_webp_keeps_its_times() {
    let art = load("a.webp", animated_webp(&["RG", ".B"])).unwrap();
    let seconds: Vec<_> = art.frames.iter().map(|frame| frame.seconds).collect();
    assert_eq!(seconds, [0.25, 0.25]);
}
