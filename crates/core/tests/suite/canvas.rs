//! Regions, wide glyphs, blanks and the tracking of changes.

use runegrid_core::{Cell, Color, Decorator, Keep, LineStyle, Rect, Size, Style, Surface};

const PLAIN: Style = Style::new();

fn dotted(size: impl Into<Size>) -> Surface {
    Surface::filled(size, Cell::new('.', Color::GRAY))
}

#[test]
fn a_region_clips_what_is_drawn_on_it() {
    let mut surface = Surface::new((8, 3));
    surface.region((-1, 1, 7, 9)).fill((0, 0, 99, 99), '.', PLAIN);
    assert_eq!(surface.text_rows(), ["", "......", "......"]);
}

#[test]
fn a_region_in_a_region_has_its_own_origin_and_both_their_edges() {
    let mut surface = dotted((8, 3));
    surface.region((-1, 1, 7, 9)).region((4, 1, 5, 1)).print((1, 0), "abcdef", PLAIN);
    assert_eq!(surface.text_rows(), ["........", "........", "....ab.."]);
}

#[test]
fn a_region_has_the_size_that_was_asked_for_though_it_is_clipped() {
    let mut surface = Surface::new((8, 4));
    assert_eq!(surface.region((-1, 1, 7, 9)).size(), Size::new(7, 9));
}

#[test]
fn a_canvas_is_whole_again_once_its_region_is_dropped() {
    let mut surface = Surface::new((8, 4));
    let mut outer = surface.region((1, 0, 7, 4));
    drop(outer.region((1, 1, 2, 2)));
    outer.put((0, 0), 'a', PLAIN);
    drop(outer);
    surface.put((0, 0), 'b', PLAIN);
    assert_eq!(surface.text_rows()[0], "ba");
}

/// Two regions of a surface of 4 by 2 cells: a part of it, and all of it.
const REGIONS: [Rect; 2] = [Rect::new(1, 0, 2, 1), Rect::new(0, 0, 4, 2)];

#[test]
fn a_region_cannot_be_resized() {
    for area in REGIONS {
        let mut surface = Surface::new((4, 2));
        let mut region = surface.region(area);
        region.resize((1, 1));
        assert_eq!(region.size(), area.size());
    }
}

#[test]
fn resizing_a_region_leaves_its_parents_cells() {
    for area in REGIONS {
        let mut surface = Surface::from_text("abcd\nefgh");
        surface.region(area).resize((1, 1));
        assert_eq!(surface.text_rows(), ["abcd", "efgh"]);
    }
}

#[test]
fn a_region_cannot_change_its_parents_view() {
    for area in REGIONS {
        let mut surface = Surface::new((4, 2));
        surface.region(area).set_view((0, 0, 1, 1));
        assert_eq!(surface.view(), surface.area());
    }
}

#[test]
fn a_region_cannot_change_its_parents_blank() {
    for area in REGIONS {
        let mut surface = Surface::new((4, 2));
        surface.region(area).set_blank(Cell::new('.', Color::GRAY));
        assert_eq!(surface.blank(), Cell::EMPTY);
    }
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
    surface.print((0, 0), "勇者勇者勇", PLAIN);
    surface.border((3, 0, 4, 2), LineStyle::Thin, PLAIN);
    assert_eq!(surface.text_rows(), ["勇 ┌──┐ 勇", "   └──┘"]);
}

#[test]
fn printing_a_wide_glyph_across_an_edge_leaves_a_space() {
    let mut surface = dotted((6, 1));
    surface.region((1, 0, 4, 1)).print((-1, 0), "勇者勇", PLAIN);
    assert_eq!(surface.text_rows(), [". 者 ."]);
}

#[test]
fn filling_with_a_wide_glyph_across_an_edge_leaves_a_space() {
    let mut surface = dotted((6, 1));
    surface.fill((-1, 0, 6, 1), '勇', PLAIN);
    assert_eq!(surface.text_rows(), [" 勇勇."]);
}

#[test]
fn resizing_keeps_the_cells_that_fit() {
    let mut surface = Surface::from_text("ab勇\ncd");
    surface.resize((3, 3));
    assert_eq!(surface.text_rows(), ["ab", "cd", ""]);
}

#[test]
fn growing_brings_in_the_surfaces_blank() {
    let mut surface = dotted((2, 1));
    surface.resize((4, 1));
    assert_eq!(surface.row(0), [surface.blank(); 4]);
}

#[test]
fn shifting_brings_in_the_surfaces_blank() {
    let mut surface = dotted((2, 1));
    surface.print((0, 0), "ab", Color::RED);
    surface.shift(surface.area(), (1, 0));
    assert_eq!(surface.row(0), [surface.blank(), Cell::new('a', Color::RED)]);
}

#[test]
fn erasing_leaves_the_blanks_glyph_in_the_cells_own_colours() {
    let mut surface = dotted((2, 1));
    surface.print((0, 0), "ab", Color::RED);
    surface.erase((0, 0, 1, 1));
    assert_eq!(surface.row(0), [Cell::new('.', Color::RED), Cell::new('b', Color::RED)]);
}

#[test]
fn copying_replaces_decorators() {
    let underscore = PLAIN.decorated(Decorator::new('_', Color::RED));
    let strike = PLAIN.decorated(Decorator::new('─', Color::RED));
    let mut source = Surface::from_text("ab");
    source.fill((0, 0, 1, 1), Keep, underscore);
    let mut target = Surface::new((2, 1));
    target.fill((1, 0, 1, 1), Keep, strike);

    target.copy_from(&source, source.area(), (0, 0));
    assert_eq!(target.row(0), [Cell::new('a', underscore), Cell::new('b', PLAIN)]);
}

#[test]
fn copying_marks_the_rows_that_it_lands_on() {
    let mut surface = Surface::new((2, 3));
    let before = surface.revision();
    surface.copy_from(&Surface::from_text("ab"), (0, 0, 2, 1), (0, 1));
    assert_eq!(surface.changed_rows(before).collect::<Vec<_>>(), [1]);
}

#[test]
fn no_row_has_changed_since_the_current_revision() {
    let surface = Surface::new((2, 2));
    assert_eq!(surface.changed_rows(surface.revision()).count(), 0);
}

#[test]
fn another_surfaces_revision_finds_every_row_changed() {
    let surface = Surface::new((2, 2));
    assert_eq!(surface.clone().changed_rows(surface.revision()).count(), 2);
}
