//! Decoding images, and turning them into cells.

use std::io::Cursor;

use runegrid_art::{ArtOptions, Artwork, Fitting, ImageError, decode_image, image_size};
use runegrid_core::{Color, ColorDepth, Embedded, Size};
use runegrid_raster::GlyphMode;

use crate::fixtures::{gif, load, load_error, load_surface, png};

fn load_png_with(bytes: Vec<u8>, options: &ArtOptions) -> Artwork {
    Artwork::load_with(&Embedded::new().with("a.png", bytes), "a.png", options).unwrap()
}

fn fit_png(bytes: Vec<u8>, fitting: Fitting) -> Artwork {
    load_png_with(bytes, &ArtOptions { fitting, ..ArtOptions::default() })
}

/// Red stairs that go down to the right, on transparency.
fn stairs() -> Vec<u8> {
    png((4, 3), |at| if at.x <= at.y { Color::RED } else { Color::TRANSPARENT })
}

fn jpeg() -> Vec<u8> {
    let noise = image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y) as u8; 3]));
    let mut file = Cursor::new(Vec::new());
    noise.write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

/// How much of a square of dark grey is lit when it has only two colours to use, from 0 to 1.
fn lit_part_of_dark_grey(fitting: Fitting) -> f32 {
    let grey = png((40, 40), |_| Color::hex(0x404040));
    let text = fit_png(grey, Fitting { colors: ColorDepth::None, ..fitting }).surface().to_string();
    let lit_pixels = text.matches(['▀', '▄']).count() + 2 * text.matches('█').count();
    lit_pixels as f32 / (40.0 * 40.0)
}

#[test]
fn each_pixel_of_a_small_image_becomes_half_a_cell() {
    assert_eq!(load_surface("a.png", stairs()).text_rows(), [" ▄", "▀▀▀"]);
}

#[test]
fn a_sheet_is_cut_into_frames_less_the_empty_ones_at_its_end() {
    let options = ArtOptions { sheet: Some((Size::new(1, 2), 0.2)), ..ArtOptions::default() };
    assert_eq!(load_png_with(stairs(), &options).frames.len(), 2);
}

#[test]
fn a_gif_keeps_its_delays_except_that_zero_becomes_a_tenth_of_a_second() {
    let art = load("a.gif", gif(2, 3)).unwrap();
    let seconds: Vec<_> = art.frames.iter().map(|frame| frame.seconds).collect();
    assert_eq!(seconds, [0.1, 0.2, 0.4]);
}

#[test]
fn an_image_keeps_its_shape_in_every_glyph_mode() {
    for glyphs in GlyphMode::ALL {
        let square = png((50, 50), |_| Color::GOLD);
        let fitting = Fitting { room: Some(Size::new(20, 4)), glyphs, ..Fitting::default() };
        assert_eq!(fit_png(square, fitting).size(), Size::new(8, 4), "{glyphs:?}");
    }
}

#[test]
fn without_dither_dark_grey_is_black() {
    assert_eq!(lit_part_of_dark_grey(Fitting::default()), 0.0);
}

#[test]
fn with_dither_about_a_quarter_of_dark_grey_is_lit() {
    let lit = lit_part_of_dark_grey(Fitting { dither: true, ..Fitting::default() });
    assert!((0.15..0.35).contains(&lit), "{lit}");
}

#[test]
fn a_jpeg_is_read_with_no_extension_and_with_bytes_after_its_end() {
    let file = [jpeg(), b"more".to_vec()].concat();
    assert_eq!(load("photo", file).unwrap().size(), Size::new(64, 32));
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let file = jpeg();
    let error = load_error("a.jpg", &file[..file.len() - 200]);
    assert!(error.ends_with("the file is cut short"), "{error}");
}

#[test]
fn an_image_that_claims_too_many_pixels_is_refused_before_decoding() {
    let header = b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    let error = decode_image(header).unwrap_err();
    assert!(matches!(error, ImageError::TooLarge { width: 65535, height: 65535 }), "{error}");
}

#[test]
fn a_file_that_is_not_an_image_is_unreadable() {
    let error = decode_image(b"<map/>").unwrap_err();
    assert!(matches!(error, ImageError::Unreadable(_)), "{error}");
}

/// A TGA of 1 x 2 pixels with 32 bits each, which are stored from the bottom up: red, and then blue.
pub fn tga(alpha_bits: u8, alphas: [u8; 2]) -> Vec<u8> {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 32, alpha_bits];
    [header.as_slice(), &[0, 0, 255, alphas[0]], &[255, 0, 0, alphas[1]]].concat()
}

#[test]
fn a_tga_is_known_by_its_header() {
    assert_eq!(decode_image(&tga(8, [255, 9])).unwrap().pixels(), [[0, 0, 255, 9], [255, 0, 0, 255]]);
}

#[test]
fn a_tga_whose_fourth_byte_is_only_padding_is_opaque() {
    assert_eq!(decode_image(&tga(0, [0, 0])).unwrap().pixels(), [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

/// [`jpeg`], with a header that claims another size.
fn jpeg_claiming(width: u16, height: u16) -> Vec<u8> {
    let mut file = jpeg();
    let frame_header = file.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    file[frame_header + 5..][..4].copy_from_slice(&[height.to_be_bytes(), width.to_be_bytes()].concat());
    file
}

#[test]
fn a_photo_of_200_megapixels_is_within_the_limit() {
    assert_eq!(image_size(&jpeg_claiming(16_320, 12_240)).unwrap(), Size::new(16_320, 12_240));
}

#[test]
fn a_small_jpeg_that_claims_to_be_a_large_one_is_refused_before_decoding() {
    let file = jpeg_claiming(16_320, 12_240);
    let mut error = String::new();
    let peak_bytes = allocation_counter::measure(|| error = load_error("a.jpg", &file)).bytes_max;
    assert_eq!(error, "a.jpg: not a readable image: the file is cut short");
    assert!(peak_bytes < 1 << 20, "it took {peak_bytes} bytes");
}
