use runegrid_core::*;

#[test]
fn a_cell_is_sixteen_bytes() {
    assert_eq!(size_of::<Cell>(), 16);
}

#[test]
fn regions_nest_clip_and_have_their_own_origin() {
    let mut surface = Surface::new((8, 4));
    {
        let mut outer = surface.region((-1, 1, 7, 9));
        outer.fill((0, 0, 99, 99), '.', Style::new());
        outer.region((4, 1, 5, 1)).print((1, 0), "abcdef", Style::new());
        assert_eq!(outer.size(), Size::new(7, 9));
    }
    surface.put((7, 0), '!', Style::new());
    assert_eq!(surface.text_rows(), ["       !", "......", "....ab", "......"]);
}

#[test]
fn an_unset_colour_keeps_what_the_cell_has() {
    let mut surface = Surface::new((2, 1));
    surface.fill(surface.area(), ' ', Color::WHITE.on(Color::NAVY));
    surface.print((0, 0), "a", Color::RED);
    assert_eq!(surface.get((0, 0)), Some(Cell::new('a', Color::RED.on(Color::NAVY))));
}

#[test]
fn a_box_through_a_wide_glyph_blanks_its_other_half() {
    let mut surface = Surface::new((10, 2));
    surface.print((0, 0), "勇者勇者勇", Style::new());
    surface.border((3, 0, 4, 2), LineStyle::Thin, Style::new());
    assert_eq!(surface.text_rows(), ["勇 ┌──┐ 勇", "   └──┘"]);
}

#[test]
fn a_wide_glyph_cut_by_an_edge_leaves_a_space() {
    let mut surface = Surface::new((6, 2));
    surface.fill(surface.area(), '.', Style::new());
    surface.region((1, 0, 4, 1)).print((-1, 0), "勇者勇", Style::new());
    surface.fill((-1, 1, 6, 1), '勇', Style::new());
    assert_eq!(surface.text_rows(), [". 者 .", " 勇勇."]);
}

#[test]
fn resizing_keeps_the_cells_that_fit() {
    let mut surface = Surface::new((4, 2));
    surface.print((0, 0), "ab勇\ncd", Style::new());
    surface.resize((3, 3));
    assert_eq!(surface.text_rows(), ["ab", "cd", ""]);
}

#[test]
fn another_surfaces_revision_finds_every_row_changed() {
    let surface = Surface::new((2, 2));
    assert_eq!(surface.changed_rows(surface.revision()).count(), 0);
    assert_eq!(surface.clone().changed_rows(surface.revision()).count(), 2);
}

pub fn assert_wide_glyphs_are_whole(surface: &Surface) {
    for at in surface.area().points() {
        let glyph = |at| surface.get(at).map_or(Glyph::SPACE, |cell: Cell| cell.glyph);
        assert_eq!(glyph(at).is_wide(), glyph(at + (1, 0)) == Glyph::TAIL, "at {at:?} of {surface:?}");
        assert!(at.x > 0 || glyph(at) != Glyph::TAIL);
    }
}

#[test]
fn no_coordinate_panics_or_splits_a_wide_glyph() {
    let mut random = fastrand::Rng::with_seed(1);
    let source = Surface::from_text(markup!("勇a[c:b]者\nb勇c\n─者─"));
    for _ in 0..50_000 {
        let mut number = || match random.u8(..12) {
            0 => i32::MIN,
            1 => i32::MAX,
            2 => random.i32(..),
            _ => random.i32(-3..9),
        };
        let mut surface = Surface::new((number().min(7), number().min(4)));
        surface.fill(surface.area(), '者', Style::new());
        let mut rect = || Rect::new(number(), number(), number(), number());
        {
            let mut outer = surface.region(rect());
            let mut canvas = outer.region(rect());
            canvas.fill(rect(), '勇', Color::RED);
            canvas.border(rect(), LineStyle::Double, Color::RED);
            canvas.print(rect().corner(), "a勇\nplain", Color::RED);
            canvas.print_centered(rect().y, "勇", Color::RED);
            canvas.put(rect().corner(), Glyph::TAIL, Color::RED);
            canvas.set_row(rect().corner(), &[Cell::new('勇', Color::RED); 3]);
            canvas.region(rect()).clear();
        }
        for _ in 0..3 {
            let (outer, area, other, at) = (rect(), rect(), rect(), rect().corner());
            let mut canvas = surface.region(if outer.x % 2 == 0 { Rect::new(1, 0, 5, 9) } else { outer });
            let glyph = if at.x % 2 == 0 { '勇' } else { '─' };
            match outer.y.rem_euclid(1000) % 9 + 9 * (outer.width & 1) {
                0 => canvas.line(at, area.corner(), glyph, Color::RED),
                1 => canvas.ellipse(area, glyph, Color::RED),
                2 => canvas.fill_ellipse(area, glyph, Color::RED),
                3 => canvas.flood_fill(at, glyph, Color::RED),
                4 => canvas.fill_gradient(area, [Color::RED, Color::BLUE], at.x as f32),
                5 => canvas.shift(area, at),
                6 => canvas.shift_wrapping(area, at),
                7 => canvas.copy_within(area, at),
                8 => canvas.copy_from(&source, area, at),
                9 => canvas.blend_from(&source, area, at),
                10 => canvas.nine_slice(area, &source, other),
                11 => canvas.connect_lines(area),
                12 => _ = canvas.print_wrapped(area, "勇者 a b\n勇", Align::Center),
                13 => canvas.update(area, |_, cell| cell.glyph = glyph.into()),
                14 => {
                    canvas.add_effect(area, Effect::blink_glyph(glyph, 1.0).reversed());
                    canvas.bake_effects(other);
                }
                15 => {
                    let mut cursor = Cursor::default();
                    cursor.move_to(at);
                    cursor
                        .on(&mut canvas)
                        .write("a 勇者b\tc")
                        .step(area.corner())
                        .backspace()
                        .erase(Erase::Cells(other.x));
                }
                16 => _ = canvas.print_text(at, &markup!("[c:b]a勇\nb")),
                _ => {
                    canvas.set_view(area);
                    canvas.center_view(at);
                    assert_eq!(canvas.view(), canvas.view().kept_within(canvas.area()));
                }
            }
        }
        surface.border(rect(), LineStyle::Thin, Color::RED);
        assert_wide_glyphs_are_whole(&surface);
    }
}

#[test]
fn a_region_cannot_change_its_parents_size_view_or_blank() {
    let mut surface = Surface::from_text("abcd\nefgh");
    for area in [Rect::new(1, 0, 2, 1), surface.area()] {
        let mut region = surface.region(area);
        region.resize((1, 1));
        region.set_view((0, 0, 1, 1));
        region.set_blank(Cell::new('.', Color::GRAY));
        assert_eq!(region.size(), area.size());
    }
    assert_eq!(surface.text_rows(), ["abcd", "efgh"]);
    assert_eq!((surface.view(), surface.blank()), (surface.area(), Cell::EMPTY));
}
