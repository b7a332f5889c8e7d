//! Flattening sprites into cells.

use std::sync::Arc;

use runegrid_core::{
    Art, Bounds, Cell, Color, ColorDepth, Flip, Picture, Rect, Size, Sprite, Surface, Vec2, vec2,
};
use runegrid_raster::{Flattener, Frame, GlyphMode, LayerId, Placement, SpritePainter};

const SIZE: Size = Size::new(6, 2);

/// Flattens one layer of sprites after another, as a terminal does.
#[derive(Default)]
struct Screen {
    frame: Frame,
    flattener: Flattener,
}

impl Screen {
    fn show(&mut self, sprites: &[Sprite], colors: ColorDepth) -> Surface {
        self.frame.begin(SIZE);
        self.frame.add_sprites(LayerId { group: 0, index: 0 }, Placement::default(), sprites);
        self.flattener.flatten(&self.frame, SIZE, colors).clone()
    }
}

fn in_color(sprites: &[Sprite]) -> Surface {
    Screen::default().show(sprites, ColorDepth::TrueColor)
}

/// A sprite that covers the lower halves of two cells in the first row, and the two cells below those.
fn white_block() -> Sprite {
    Sprite::new(Color::WHITE, Bounds::at(vec2(1.0, 0.5), vec2(2.0, 1.5)))
}

#[test]
fn a_half_covered_cell_is_a_half_block() {
    assert_eq!(in_color(&[white_block()]).row(0)[1], Cell::new('▄', Color::WHITE.on(Color::DEFAULT)));
}

#[test]
fn a_covered_cell_has_the_sprites_colour_as_its_background() {
    assert_eq!(in_color(&[white_block()]).row(1)[1].background, Color::WHITE);
}

#[test]
fn the_same_sprites_become_shades_when_there_is_no_more_colour() {
    let mut screen = Screen::default();
    screen.show(&[white_block()], ColorDepth::TrueColor);
    assert_eq!(screen.show(&[white_block()], ColorDepth::None).text_rows(), [" ▄▄", " ██"]);
}

#[test]
fn sprites_are_fitted_in_the_frames_glyph_mode() {
    let sprite = Sprite::new(Color::RED, Bounds::at(vec2(0.5, 0.5), vec2(1.5, 0.5)));
    let mut screen = Screen::default();
    screen.frame.sprite_glyphs = GlyphMode::Quadrants;
    assert_eq!(screen.show(&[sprite], ColorDepth::TrueColor).text_rows(), ["▗▄", ""]);
}

#[test]
fn shrinking_averages_only_what_is_visible() {
    let red = [200, 0, 0, 255];
    let invisible_green = [0, 255, 0, 0];
    let mut sheet = Picture::new((2, 4));
    sheet.pixels_mut().copy_from_slice(&[red, invisible_green].repeat(4));

    let sprite = Sprite::new(&Arc::new(sheet), Rect::new(0, 0, 1, 1));
    assert_eq!(in_color(&[sprite]).row(0)[0].background, Color::rgb(100, 0, 0));
}

/// A row of `#`, a blue block over its middle, and an `@` on that.
fn pile() -> [Sprite; 3] {
    [
        Sprite::new(Cell::new('#', Color::RED), Rect::new(0, 0, 4, 1)),
        Sprite::new(Color::BLUE, Rect::new(1, 0, 2, 1)),
        Sprite::new(Cell::new('@', Color::GOLD), Rect::new(2, 0, 1, 1)),
    ]
}

#[test]
fn glyph_sprites_and_pictures_cover_each_other_in_order() {
    assert_eq!(in_color(&pile()).text_rows(), ["# @#", ""]);
}

#[test]
fn a_glyph_sprite_has_the_picture_beneath_as_its_background() {
    assert_eq!(in_color(&pile()).row(0)[2], Cell::new('@', Color::GOLD.on(Color::BLUE)));
}

#[test]
fn no_sprite_position_panics() {
    let sheet = Arc::new(Picture::new((4, 4)));
    let arts =
        [Art::from(&sheet), Art::part(&sheet, (i32::MIN, 2, i32::MAX, 9)), Cell::new('x', Color::RED).into()];
    let numbers = [f32::NAN, f32::INFINITY, f32::MIN, -1e9, -1.0, 0.0, 0.1, 3.0, 1e9, f32::MAX];

    let mut screen = Screen::default();
    for corner in numbers {
        for side in numbers {
            let bounds = Bounds::at(Vec2::splat(corner), Vec2::splat(side));
            let sprites = arts.clone().map(|art| Sprite { rotation: side, ..Sprite::new(art, bounds) });
            screen.show(&sprites, ColorDepth::TrueColor);
        }
    }
}

#[test]
fn a_sprite_looks_the_same_whether_or_not_it_is_cached() {
    let mut sheet = Picture::new((3, 5));
    for at in sheet.area().points() {
        sheet.set(
            at,
            Color::rgba(80 * at.x as u8, 50 * at.y as u8, 9, [0, 128, 255][(at.x + at.y) as usize % 3]),
        );
    }
    let sheet = Arc::new(sheet);

    for flip in (0..8).map(Flip::from_bits_truncate) {
        let sprite = Sprite { flip, tint: Color::GOLD, ..Sprite::new(&sheet, Rect::new(-9, -13, 30, 30)) };
        // On the small picture the sprite is mostly out of sight, so it is not cached.
        let [small, large] = [5, 40].map(|side| {
            let mut picture = Picture::new((side, side));
            SpritePainter::default().paint(&mut picture, &sprite, Vec2::ONE);
            picture
        });
        for at in small.area().points() {
            assert_eq!(small.get(at), large.get(at), "{flip:?} at {at:?}");
        }
    }
}
