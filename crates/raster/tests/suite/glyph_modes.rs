//! Fitting pictures to cells.

use runegrid_core::{Color, ColorDepth, Picture, Pixel, Point, Surface, blocks, vec2};
use runegrid_raster::{Font, GlyphMode, rasterize};

/// `picture` in one row of `columns` cells, in full colour.
fn fit(mode: GlyphMode, picture: &Picture, columns: i32) -> Surface {
    let mut cells = Surface::new((columns, 1));
    mode.fit(picture, &mut cells, ColorDepth::TrueColor);
    cells
}

/// A picture that is white where `rows` have a `#`, and otherwise black.
fn picture_of(rows: &[&str]) -> Picture {
    let mut picture = Picture::new((rows[0].len() as i32, rows.len() as i32));
    for at in picture.area().points() {
        let is_white = rows[at.y as usize].as_bytes()[at.x as usize] == b'#';
        picture.set(at, if is_white { Color::WHITE } else { Color::BLACK });
    }
    picture
}

#[test]
fn octants_are_those_of_unicode() {
    let characters = [0x04, 0x06, 0xfe, 0x0f, 0xc0].map(blocks::octant);
    assert_eq!(characters, ['\u{1cd00}', '\u{1cd01}', '\u{1cde5}', '▀', '▂']);
}

#[test]
fn sextants_are_those_of_unicode() {
    let characters = [1, 20, 22, 43, 62].map(blocks::sextant);
    assert_eq!(characters, ['\u{1fb00}', '\u{1fb13}', '\u{1fb14}', '\u{1fb28}', '\u{1fb3b}']);
}

#[test]
fn braille_patterns_are_those_of_unicode() {
    assert_eq!([0x01, 0x02, 0x40, 0xff].map(blocks::braille), ['⠁', '⠈', '⡀', '⣿']);
}

/// The pixels of one cell in `mode`: gold where `mask` has a bit, and otherwise `background`.
fn pattern(mode: GlyphMode, mask: u32, background: Color) -> Picture {
    let mut picture = Picture::new(mode.resolution());
    for (bit, at) in picture.area().points().enumerate() {
        picture.set(at, if mask & (1 << bit) == 0 { background } else { Color::GOLD });
    }
    picture
}

/// Fits `picture` to one cell, draws the cell in the built-in font, and reads the middle of each subcell back.
fn round_trip(mode: GlyphMode, picture: &Picture) -> Picture {
    let drawn = rasterize(&fit(mode, picture, 1), &Font::built_in());
    let mut result = Picture::new(picture.size());
    for at in picture.area().points() {
        let uv = (at.to_vec2() + 0.5) / picture.size().to_vec2();
        result.set(at, drawn.get(Point::containing(uv * vec2(8.0, 16.0))));
    }
    result
}

#[test]
fn every_pattern_of_two_colours_comes_back_exactly() {
    for mode in [GlyphMode::HalfBlocks, GlyphMode::Quadrants, GlyphMode::Sextants, GlyphMode::Octants] {
        for mask in 0..1 << mode.resolution().area() {
            for background in [Color::NAVY, Color::TRANSPARENT] {
                let picture = pattern(mode, mask, background);
                assert_eq!(round_trip(mode, &picture).pixels(), picture.pixels(), "{mode:?}, {mask:b}");
            }
        }
    }
}

/// The squared error of showing all `pixels` in their mean colour.
fn error_of_one_color(pixels: &[Pixel]) -> f64 {
    let mut error = 0.0;
    for channel in 0..3 {
        let levels: Vec<f64> = pixels.iter().map(|pixel| f64::from(pixel[channel])).collect();
        let mean = levels.iter().sum::<f64>() / levels.len() as f64;
        error += levels.iter().map(|level| (level - mean).powi(2)).sum::<f64>();
    }
    error
}

/// The squared error of showing the pixels in `mask` in one colour, and the rest in another.
fn error_of_split(picture: &Picture, mask: u8) -> f64 {
    let mut foreground = Vec::new();
    let mut background = Vec::new();
    for (bit, &pixel) in picture.pixels().iter().enumerate() {
        if mask & (1 << bit) == 0 {
            background.push(pixel);
        } else {
            foreground.push(pixel);
        }
    }
    error_of_one_color(&foreground) + error_of_one_color(&background)
}

#[test]
fn no_other_two_colours_fit_better() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut picture = Picture::new((2, 4));
    for _ in 0..200 {
        for at in picture.area().points() {
            picture.set(at, Color::hex(random.u32(..)));
        }
        let glyph = fit(GlyphMode::Octants, &picture, 1).row(0)[0].glyph;
        let (_, chosen_mask) = blocks::parts(glyph.to_char()).unwrap();

        let error = error_of_split(&picture, chosen_mask);
        let min_error = (0..=255).map(|mask| error_of_split(&picture, mask)).min_by(f64::total_cmp).unwrap();
        assert!(error <= 1.001 * min_error, "{error}, where {min_error} is possible");
    }
}

/// A row of 17 greys, from nearly black to nearly white.
fn greys() -> Picture {
    let mut picture = Picture::new((17, 1));
    for x in 0..17 {
        let level = 15 * x as u8 + 7;
        picture.set((x, 0), Color::rgb(level, level, level));
    }
    picture
}

#[test]
fn a_ramp_follows_brightness() {
    assert_eq!(fit(GlyphMode::RAMP, &greys(), 17).text_rows(), [" .:!/r(l1Z4H9W8$@"]);
}

#[test]
fn an_empty_ramp_shows_spaces() {
    assert_eq!(fit(GlyphMode::Ramp(""), &greys(), 2).text_rows(), [""]);
}

#[test]
fn ascii_follows_shape() {
    let low_then_high = picture_of(&["  ##", "    ", "    ", "##  "]);
    assert_eq!(fit(GlyphMode::Ascii, &low_then_high, 2).text_rows(), ["_\""]);
}

#[test]
fn without_colour_braille_is_dithered() {
    let mut picture = picture_of(&["# #"]);
    picture.set((1, 0), Color::GRAY);

    let mut cells = Surface::new((3, 1));
    GlyphMode::Braille.fit(&picture, &mut cells, ColorDepth::None);
    assert_eq!(cells.text_rows(), ["⣿⢕⣿"]);
}
