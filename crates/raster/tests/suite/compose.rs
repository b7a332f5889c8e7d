//! Frames as quads and an atlas.

use std::sync::Arc;

use runegrid_core::{Color, Picture, Point, Rect, Size, Sprite, Surface, Text, markup};
use runegrid_raster::{Composer, Font, Fonts, Frame, GlyphBitmap, LayerId, Placement, rasterize};

/// Composes a series of frames that have one layer each, as a window does.
#[derive(Default)]
struct Window {
    frame: Frame,
    composer: Composer,
}

/// What composing a frame did.
#[derive(Debug, PartialEq)]
struct Work {
    looks_different: bool,
    batch_version: u64,
    glyphs_drawn: usize,
}

impl Window {
    fn show(&mut self, cells: &Surface, placement: Placement) -> Work {
        self.frame.begin(cells.size());
        self.frame.add_cells(LayerId { group: 0, index: 0 }, placement, cells, cells.area());
        let looks_different = self.composer.compose(&self.frame, 1);
        let patches = self.composer.atlas_patches();
        Work {
            looks_different,
            batch_version: self.composer.batches()[0].version,
            glyphs_drawn: patches.len(),
        }
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        self.composer.paint(&mut picture);
        picture
    }
}

#[test]
fn a_frame_looks_as_its_cells_do_when_they_are_rasterised() {
    let text = markup!("[c:r b:navy][c:bold]a[c:italic]b[c:m 3]c[c:d 47:0:red]╬[c:reverse]勇[c:underline] ");
    let cells = Surface::from_text(text);
    let mut window = Window::default();
    window.show(&cells, Placement::default());
    assert_eq!(Composer::picture(&window.frame), rasterize(&cells, &Font::built_in()));
}

#[test]
fn the_first_frame_builds_its_batch_and_draws_its_glyphs() {
    let work = Window::default().show(&Surface::from_text("ab"), Placement::default());
    assert_eq!(work, Work { looks_different: true, batch_version: 1, glyphs_drawn: 2 });
}

#[test]
fn an_unchanged_frame_takes_no_work() {
    let cells = Surface::from_text("ab");
    let mut window = Window::default();
    window.show(&cells, Placement::default());

    let work = window.show(&cells, Placement::default());
    assert_eq!(work, Work { looks_different: false, batch_version: 1, glyphs_drawn: 0 });
}

#[test]
fn a_layer_that_only_moves_keeps_its_quads() {
    let cells = Surface::from_text("ab");
    let mut window = Window::default();
    window.show(&cells, Placement::default());

    let work = window.show(&cells, Placement { pixels: Some(Point::new(1, 0)), ..Placement::default() });
    assert_eq!(work, Work { looks_different: true, batch_version: 1, glyphs_drawn: 0 });
}

#[test]
fn a_layer_that_changes_is_rebuilt_with_only_its_new_glyphs_drawn() {
    let mut cells = Surface::from_text("ab");
    let mut window = Window::default();
    window.show(&cells, Placement::default());

    cells.print((0, 0), "ca", Color::RED);
    let work = window.show(&cells, Placement::default());
    assert_eq!(work, Work { looks_different: true, batch_version: 2, glyphs_drawn: 1 });
}

/// An atlas of 512 pixels a side holds 4 pictures of this size, and an atlas of 1,024 holds 25.
const ART_SIDE: i32 = 200;

#[derive(Debug, PartialEq)]
struct AtlasUse {
    sprites_shown: usize,
    atlas_side: i32,
}

fn window_with_small_atlas() -> Window {
    Window { frame: Frame::default(), composer: Composer::new(1024) }
}

/// Shows a row of `count` white sprites, each with art that has never been seen before.
fn show_new_art(window: &mut Window, count: i32) -> AtlasUse {
    let columns = ART_SIDE / 8;
    let mut sprites = Vec::new();
    for index in 0..count {
        let mut art = Picture::new((ART_SIDE, ART_SIDE));
        art.pixels_mut().fill([255; 4]);
        sprites.push(Sprite::new(&Arc::new(art), Rect::new(columns * index, 0, columns, 13)));
    }
    window.frame.begin(Size::new(columns * count, 1));
    window.frame.add_sprites(LayerId { group: 0, index: 0 }, Placement::default(), &sprites);
    window.composer.compose(&window.frame, 1);

    let picture = window.picture();
    let sprites_shown = (0..count).filter(|index| picture.get((ART_SIDE * index, 0)) == Color::WHITE).count();
    let atlas = window.composer.atlas();
    AtlasUse { sprites_shown, atlas_side: atlas.size().width }
}

#[test]
fn a_full_atlas_drops_unused_art_before_it_grows() {
    let mut window = window_with_small_atlas();
    for _ in 0..3 {
        assert_eq!(show_new_art(&mut window, 3), AtlasUse { sprites_shown: 3, atlas_side: 512 });
    }
}

#[test]
fn an_atlas_grows_when_one_frame_needs_more_room() {
    assert_eq!(
        show_new_art(&mut window_with_small_atlas(), 9),
        AtlasUse { sprites_shown: 9, atlas_side: 1024 }
    );
}

#[test]
fn an_atlas_at_its_largest_leaves_out_what_does_not_fit() {
    assert_eq!(
        show_new_art(&mut window_with_small_atlas(), 30),
        AtlasUse { sprites_shown: 25, atlas_side: 1024 }
    );
}

#[test]
fn a_font_that_replaces_another_is_drawn_in_its_place() {
    let size = Size::new(8, 16);
    let cells = Surface::from_text(Text::new("a", Color::WHITE.on(Color::NAVY)));
    let mut window = Window::default();
    for width in [2, 4, 6] {
        let bar = GlyphBitmap::from_fn(size, |x, _| x < width);
        let font = Font::from_bitmaps(size, vec![bar], [('a', 0)].into()).unwrap();
        let typeface = window.frame.fonts.add("map", font.clone());
        window.show(&cells, Placement { font: Some(typeface), ..Placement::default() });
        assert_eq!(window.picture(), rasterize(&cells, &font), "a bar of {width} pixels");
    }
}

#[test]
fn a_font_that_replaces_another_keeps_its_id() {
    let mut fonts = Fonts::default();
    let first = fonts.add("map", Font::built_in());
    let second = fonts.add("map", Font::built_in().with_cell_size((16, 16)));
    assert_eq!(second.id, first.id);
}
