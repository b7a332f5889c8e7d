use runegrid_core::*;
use runegrid_raster::*;

fn fitted(mode: GlyphMode, picture: &Picture, size: (i32, i32), colors: ColorDepth) -> Surface {
    let mut cells = Surface::new(size);
    mode.fit(picture, &mut cells, colors);
    cells
}

fn drawn(rows: &[&str]) -> Picture {
    let mut picture = Picture::new((rows[0].len() as i32, rows.len() as i32));
    for at in picture.area().points() {
        let inked = rows[at.y as usize].as_bytes()[at.x as usize] == b'#';
        picture.set(at, if inked { Color::WHITE } else { Color::BLACK });
    }
    picture
}

#[test]
fn block_characters_are_those_of_unicode() {
    assert_eq!(
        [0x04, 0x06, 0xfe, 0x0f, 0xc0].map(blocks::octant),
        ['\u{1cd00}', '\u{1cd01}', '\u{1cde5}', '▀', '▂']
    );
    assert_eq!(
        [1, 20, 22, 43, 62].map(blocks::sextant),
        ['\u{1fb00}', '\u{1fb13}', '\u{1fb14}', '\u{1fb28}', '\u{1fb3b}']
    );
    assert_eq!([0x01, 0x02, 0x40, 0xff].map(blocks::braille), ['⠁', '⠈', '⡀', '⣿']);
}

#[test]
fn every_pattern_of_two_colours_comes_back_exactly() {
    for mode in [GlyphMode::HalfBlocks, GlyphMode::Quadrants, GlyphMode::Sextants, GlyphMode::Octants] {
        let (mut picture, size) = (Picture::new(mode.resolution()), mode.resolution());
        for (mask, paper) in
            (0..1 << size.area()).flat_map(|mask| [(mask, Color::NAVY), (mask, Color::TRANSPARENT)])
        {
            (0..).zip(picture.area().points()).for_each(|(bit, at)| {
                picture.set(at, if mask >> bit & 1 == 1 { Color::GOLD } else { paper })
            });
            let shown = rasterize(&fitted(mode, &picture, (1, 1), ColorDepth::TrueColor), &Font::built_in());
            for at in picture.area().points() {
                let middle = Point::containing((at.to_vec2() + 0.5) / size.to_vec2() * vec2(8.0, 16.0));
                assert_eq!(shown.get(middle), picture.get(at), "{mode:?}, {mask:b}");
            }
        }
    }
}

#[test]
fn no_other_two_colours_fit_better() {
    let (mut random, mut picture) = (fastrand::Rng::with_seed(1), Picture::new((2, 4)));
    for _ in 0..200 {
        picture.area().points().for_each(|at| picture.set(at, Color::hex(random.u32(..))));
        let error = |mask: u8| {
            let side = |set: bool| {
                let pixels: Vec<_> = (0..8)
                    .filter(|bit| (mask >> bit & 1 == 1) == set)
                    .map(|bit| picture.pixels()[bit].map(f64::from))
                    .collect();
                let mean = |i: usize| pixels.iter().map(|pixel| pixel[i]).sum::<f64>() / pixels.len() as f64;
                pixels.iter().flat_map(|pixel| (0..3).map(|i| (pixel[i] - mean(i)).powi(2))).sum::<f64>()
            };
            side(true) + side(false)
        };
        let glyph = fitted(GlyphMode::Octants, &picture, (1, 1), ColorDepth::TrueColor).row(0)[0].glyph;
        assert!(
            error(blocks::parts(glyph.to_char()).unwrap().1)
                <= 1.001 * (0..=255).map(error).fold(f64::MAX, f64::min)
        );
    }
}

#[test]
fn letters_follow_brightness_and_shape() {
    let mut greys = Picture::new((17, 1));
    (0..17).for_each(|x| greys.set((x, 0), Color::rgb(15 * x as u8 + 7, 15 * x as u8 + 7, 15 * x as u8 + 7)));
    assert_eq!(
        fitted(GlyphMode::RAMP, &greys, (17, 1), ColorDepth::TrueColor).text_rows(),
        [" .:!/r(l1Z4H9W8$@"]
    );
    assert_eq!(fitted(GlyphMode::Ramp(""), &greys, (2, 1), ColorDepth::TrueColor).text_rows(), [""]);
    let strokes = drawn(&["  ##", "    ", "    ", "##  "]);
    assert_eq!(fitted(GlyphMode::Ascii, &strokes, (2, 1), ColorDepth::TrueColor).text_rows(), ["_\""]);
}

#[test]
fn without_colour_braille_is_dithered() {
    let mut picture = drawn(&["# #"]);
    picture.set((1, 0), Color::GRAY);
    assert_eq!(fitted(GlyphMode::Braille, &picture, (3, 1), ColorDepth::None).text_rows(), ["⣿⢕⣿"]);
}
