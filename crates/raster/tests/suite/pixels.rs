use std::sync::Arc;

use runegrid_core::*;
use runegrid_raster::*;

fn frame_of(frame: &mut Frame, cells: &Surface, placement: Placement) {
    frame.begin(cells.size());
    frame.add_cells(LayerId(0, 0), placement, cells, cells.area());
}

#[test]
fn a_frame_looks_as_its_cells_do_when_they_are_rasterised() {
    let text = markup!("[c:r b:navy][c:bold]a[c:italic]b[c:m 3]c[c:d 47:0:red]╬[c:reverse]勇[c:underline] ");
    let (cells, mut frame) = (Surface::from_text(text), Frame::default());
    frame_of(&mut frame, &cells, Placement::default());
    assert!(Composer::picture(&frame) == rasterize(&cells, &Font::built_in()));
}

#[test]
fn only_a_layer_that_changed_is_made_anew() {
    let (mut cells, mut frame, mut composer) =
        (Surface::from_text("ab"), Frame::default(), Composer::default());
    let mut compose = |cells: &Surface, x| {
        frame_of(&mut frame, cells, Placement { pixels: Some(Point::new(x, 0)), ..Placement::default() });
        (composer.compose(&frame, 1), composer.batches()[0].version, composer.atlas().1.len())
    };
    assert_eq!([0, 0, 1].map(|x| compose(&cells, x)), [(true, 1, 2), (false, 1, 0), (true, 1, 0)]);
    cells.print((0, 0), "ca", Color::RED);
    assert_eq!(compose(&cells, 1), (true, 2, 1));
}

#[test]
fn a_full_atlas_is_emptied_then_grows_and_at_last_leaves_things_out() {
    let mut frame = Frame::default();
    let mut shown = |composer: &mut Composer, count: i32| {
        let sprite = |index| {
            let mut picture = Picture::new((200, 200));
            picture.pixels_mut().fill([255; 4]);
            Sprite::new(&Arc::new(picture), Rect::new(25 * index, 0, 25, 13))
        };
        frame.begin(Size::new(25 * count, 1));
        frame.add_sprites(LayerId(0, 0), Placement::default(), &(0..count).map(sprite).collect::<Vec<_>>());
        composer.compose(&frame, 1);
        let mut picture = Picture::default();
        composer.paint(&mut picture);
        (
            (0..count).filter(|index| picture.get((200 * index, 0)) == Color::WHITE).count(),
            composer.atlas().0.size().width,
        )
    };
    let mut composer = Composer::new(1024);
    assert_eq!(
        [3, 3, 3, 9, 30].map(|count| shown(&mut composer, count)),
        [(3, 512), (3, 512), (3, 512), (9, 1024), (25, 1024)]
    );
}

#[test]
fn what_a_font_lacks_comes_from_its_fallback_then_the_built_in_font_and_then_is_a_box() {
    let one = |character, inked: fn(i32, i32) -> bool| {
        Font::from_bitmaps(
            Size::new(4, 8),
            vec![Coverage::from_fn(Size::new(4, 8), inked)],
            [(character, 0)].into(),
        )
        .unwrap()
    };
    let font = one('a', |_, _| true).with_fallback(&one('勇', |x, _| x < 2)).with_cell_size((8, 16));
    let picture =
        |font: &Font, glyph: char| font.picture(glyph.into(), Attributes::empty(), Size::new(8, 16));
    let ink = |glyph| picture(&font, glyph).pixels().iter().filter(|pixel| pixel[3] == 255).count();
    assert_eq!(['a', '勇', '者'].map(ink), [128, 128, 52]);
    assert!(picture(&font, 'Ж') == picture(&Font::built_in(), 'Ж'));
}

#[test]
fn sprites_are_fitted_in_any_glyph_mode() {
    let (mut frame, mut flattener) = (Frame::default(), Flattener::default());
    frame.begin(Size::new(2, 1));
    frame.add_sprites(
        LayerId(0, 0),
        Placement::default(),
        &[Sprite::new(Color::RED, Bounds::at(vec2(0.5, 0.5), vec2(1.5, 0.5)))],
    );
    frame.sprite_glyphs = GlyphMode::Quadrants;
    assert_eq!(flattener.flatten(&frame, frame.size, ColorDepth::TrueColor).text_rows(), ["▗▄"]);
}

#[test]
fn a_font_that_is_added_again_takes_the_place_of_the_old_one() {
    let cells = Surface::from_text(Text::new("a", Color::WHITE.on(Color::NAVY)));
    let mut frame = Frame::default();
    let mut composer = Composer::default();
    let mut ids = Vec::new();
    for tile in [b'x', b'y', b'z'] {
        let font = Font::built_in().with_tiles([('a', tile.into())]);
        let typeface = frame.fonts.add("map", font.clone());
        ids.push(typeface.id);
        frame_of(&mut frame, &cells, Placement { font: Some(typeface), ..Placement::default() });
        composer.compose(&frame, 1);
        let mut picture = Picture::default();
        composer.paint(&mut picture);
        assert!(picture == rasterize(&cells, &font));
    }
    assert_eq!(ids, [ids[0]; 3]);
}
