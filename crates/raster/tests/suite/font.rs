//! The built-in font, styles and fallbacks.

use runegrid_core::lines::{self, Weight};
use runegrid_core::{Attributes, Color, Picture, Rect, Side, Size, Style, Surface, cp437, text};
use runegrid_raster::{Font, GlyphBitmap, rasterize};

const CELL_SIZE: Size = Size::new(8, 16);

/// One line of text in the built-in font, in white.
fn render(line: &str, style: Style) -> Picture {
    let mut cells = Surface::new((text::width(line), 1));
    cells.print((0, 0), line, style.foreground(Color::WHITE));
    rasterize(&cells, &Font::built_in())
}

/// The rows of `area`, with a `#` for each white pixel.
fn pixel_rows(picture: &Picture, area: impl Into<Rect>) -> Vec<String> {
    let area = area.into();
    let mark = |x, y| if picture.get((x, y)) == Color::WHITE { '#' } else { '.' };
    area.rows().map(|y| area.columns().map(|x| mark(x, y)).collect()).collect()
}

#[test]
fn the_built_in_font_has_code_page_437_and_every_box_block_and_braille_glyph() {
    let code_page_437 = (0..=255).map(cp437::to_char);
    let boxes_and_blocks = '\u{2500}'..='\u{259f}';
    let braille = '\u{2800}'..='\u{28ff}';

    let wanted = code_page_437.chain(boxes_and_blocks).chain(braille);
    let missing: String = wanted.filter(|&character| !Font::built_in().has(character)).collect();
    assert_eq!(missing, "");
}

/// The pixels along one side of a character's cell.
fn edge(character: char, side: Side) -> Vec<String> {
    let area = match side {
        Side::Top => (0, 0, 8, 1),
        Side::Right => (7, 0, 1, 16),
        Side::Bottom => (0, 15, 8, 1),
        Side::Left => (0, 0, 1, 16),
    };
    pixel_rows(&render(&character.to_string(), Style::new()), area)
}

/// The straight line of `weight` that goes through `side`.
fn straight_line(weight: Weight, side: Side) -> char {
    let (vertical, horizontal) = match weight {
        Weight::None => (' ', ' '),
        Weight::Light => ('│', '─'),
        Weight::Heavy => ('┃', '━'),
        Weight::Double => ('║', '═'),
    };
    if matches!(side, Side::Top | Side::Bottom) { vertical } else { horizontal }
}

#[test]
fn every_arm_meets_the_straight_line_of_its_weight() {
    for character in '\u{2500}'..='\u{257f}' {
        let is_dashed = matches!(character, '┄'..='┋' | '╌'..='╏');
        if is_dashed {
            continue;
        }
        let Some(arms) = lines::arms(character) else { continue };
        for (side, weight) in [Side::Top, Side::Right, Side::Bottom, Side::Left].into_iter().zip(arms) {
            assert_eq!(
                edge(character, side),
                edge(straight_line(weight, side), side),
                "{side:?} of {character}"
            );
        }
    }
}

#[test]
fn double_junctions_are_open() {
    assert_eq!(
        pixel_rows(&render("╔╬╟", Style::new()), (0, 5, 24, 5)),
        [
            "..........#.#.....#.#...",
            "..#########.####..#.#...",
            "..#...............#.####",
            "..#.#######.####..#.#...",
            "..#.#.....#.#.....#.#...",
        ]
    );
}

#[test]
fn a_missing_wide_glyph_is_a_box_over_both_cells() {
    assert_eq!(
        pixel_rows(&render("勇", Style::new()), (0, 1, 16, 2)),
        [".##############.", ".#............#."]
    );
}

#[test]
fn a_glyph_that_is_flipped_both_ways_is_upside_down() {
    let flipped = Style::new().with(Attributes::FLIP_HORIZONTAL | Attributes::FLIP_VERTICAL);
    assert_eq!(render("▘", flipped), render("▗", Style::new()));
}

#[test]
fn a_space_can_be_underlined() {
    assert_eq!(pixel_rows(&render(" ", Style::new().underline()), (0, 12, 8, 2)), ["........", "########"]);
}

/// A font of 4x8 pixels that has only `character`.
fn font_of(character: char, is_covered: fn(i32, i32) -> bool) -> Font {
    let size = Size::new(4, 8);
    Font::from_bitmaps(size, vec![GlyphBitmap::from_fn(size, is_covered)], [(character, 0)].into()).unwrap()
}

/// A font whose `a` fills its cell, with a fallback whose `勇` fills the left of its two cells.
fn font_with_fallback() -> Font {
    let fallback = font_of('勇', |x, _| x < 2);
    font_of('a', |_, _| true).with_fallback(&fallback).with_cell_size(CELL_SIZE)
}

fn plain_glyph(font: &Font, character: char) -> Picture {
    font.picture(character.into(), Attributes::empty(), CELL_SIZE)
}

fn count_opaque(picture: &Picture) -> usize {
    picture.pixels().iter().filter(|&&[.., alpha]| alpha == 255).count()
}

#[test]
fn a_fonts_own_glyph_comes_before_the_built_in_one() {
    assert_eq!(count_opaque(&plain_glyph(&font_with_fallback(), 'a')), 8 * 16);
}

#[test]
fn what_a_font_lacks_comes_from_its_fallback() {
    assert_eq!(count_opaque(&plain_glyph(&font_with_fallback(), '勇')), 8 * 16);
}

#[test]
fn what_the_fallback_lacks_too_comes_from_the_built_in_font() {
    assert_eq!(plain_glyph(&font_with_fallback(), 'Ж'), plain_glyph(&Font::built_in(), 'Ж'));
}

#[test]
fn what_no_font_has_is_a_hollow_box() {
    assert_eq!(count_opaque(&plain_glyph(&font_with_fallback(), '者')), 14 * 14 - 12 * 12);
}

#[test]
fn a_letter_with_a_combining_accent_is_drawn_as_the_accented_letter() {
    assert_eq!(render("e\u{301}N\u{303}и\u{306}", Style::new()), render("éÑй", Style::new()));
}

#[test]
fn an_accent_that_makes_no_letter_is_drawn_above_its_own() {
    let rows = pixel_rows(&render("q\u{301}", Style::new()), (0, 1, 8, 5));
    assert_eq!(rows, ["........", "....#...", "...#....", "........", "..#####."]);
}

#[test]
fn a_capital_is_shortened_to_make_room_for_its_accent() {
    let rows = pixel_rows(&render("F\u{301}", Style::new()), (0, 0, 8, 5));
    assert_eq!(rows, ["....#...", "...#....", "........", ".######.", ".#......"]);
}

#[test]
fn a_dot_below_is_drawn_below() {
    let rows = pixel_rows(&render("x\u{323}", Style::new()), (0, 12, 8, 4));
    assert_eq!(rows, ["........", "...#....", "...#....", "........"]);
}

#[test]
fn an_accented_letter_that_no_font_has_is_made_of_its_parts() {
    let whole = render("ế", Style::new());
    assert_eq!(whole, render("e\u{302}\u{301}", Style::new()));
    assert_ne!(whole, render("ê", Style::new()));
}

#[test]
fn a_variation_selector_draws_nothing() {
    assert_eq!(render("a\u{fe0e}", Style::new()), render("a", Style::new()));
}

#[test]
fn letters_stay_crisp_in_cells_of_8x8() {
    let mut cells = Surface::new((3, 1));
    cells.print((0, 0), "Eag", Color::WHITE);
    let picture = rasterize(&cells, &Font::built_in().with_cell_size((8, 8)));
    let expected = [
        ".######.................",
        ".#......................",
        ".#........####....#####.",
        ".####.........#..#....#.",
        ".#........#####..#....#.",
        ".#.......#....#...#####.",
        ".######...#####.......#.",
        "..................####..",
    ];
    assert_eq!(pixel_rows(&picture, picture.area()), expected);
}
