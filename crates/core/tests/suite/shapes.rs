//! Floods, gradients, joined lines and blending.

use runegrid_core::{Attributes, Cell, Color, Keep, LineStyle, Picture, Style, Surface, Text};

const ROOMS: &str = "  #   \n #  # \n  ## #\n#   # ";

#[test]
fn a_flood_stays_within_its_walls() {
    let mut surface = Surface::from_text(ROOMS);
    surface.flood_fill((0, 0), '.', Style::new());
    assert_eq!(surface.text_rows(), ["..#", ".#  #", "..## #", "#...#"]);
}

#[test]
fn a_flood_that_changes_nothing_still_ends() {
    let mut surface = Surface::from_text(ROOMS);
    surface.flood_fill((0, 0), Keep, Style::new());
    assert_eq!(surface, Surface::from_text(ROOMS));
}

#[test]
fn a_gradient_reaches_both_ends_at_any_angle() {
    let corners = [(0, 0), (2, 0), (0, 1), (2, 1)];
    let cases = [(0.0, [0, 255, 0, 255]), (270.0, [255, 255, 0, 0]), (45.0, [0, 127, 127, 255])];
    for (degrees, reds) in cases {
        let mut surface = Surface::new((3, 2));
        surface.fill_gradient(surface.area(), [Color::BLACK, Color::RED], degrees);

        let colors = corners.map(|at| surface.get(at).unwrap().foreground);
        assert_eq!(colors, reds.map(|red| Color::rgb(red, 0, 0)), "at {degrees} degrees");
    }
}

#[test]
fn a_gradient_leaves_the_glyphs() {
    let mut surface = Surface::from_text("abc\ndef");
    surface.fill_gradient(surface.area(), [Color::BLACK, Color::RED], 45.0);
    assert_eq!(surface.text_rows(), ["abc", "def"]);
}

#[test]
fn a_border_can_keep_the_flips_of_its_cells() {
    let mut surface = Surface::new((4, 3));
    surface.fill(surface.area(), Keep, Style::new().with(Attributes::FLIP_VERTICAL));
    surface.border(surface.area(), LineStyle::Thin, Style::new().keeping(Attributes::FLIPS));
    for at in surface.area().points() {
        assert_eq!(surface.get(at).unwrap().attributes, Attributes::FLIP_VERTICAL, "at {at:?}");
    }
}

fn joined_lines_of_all_weights() -> Surface {
    let mut surface = Surface::from_text("╭──━━━═══\n│ ─ ━ ║ ║\n─────────");
    surface.connect_lines(surface.area());
    surface
}

#[test]
fn lines_of_different_weights_join() {
    assert_eq!(joined_lines_of_all_weights().text_rows(), ["╭─┬╼┳━╦═╗", "│ │ ╿ ║ ║", "└─┴─┴─┴─┘"]);
}

#[test]
fn joining_lines_twice_changes_nothing_more() {
    let mut surface = joined_lines_of_all_weights();
    surface.connect_lines(surface.area());
    assert_eq!(surface, joined_lines_of_all_weights());
}

#[test]
fn any_style_joins_with_its_own_pieces() {
    let mut surface = Surface::from_text("-----\n- - -\n-----");
    surface.connect_lines_in(surface.area(), LineStyle::custom(r"/-\|+|\-/v^><"));
    assert_eq!(surface.text_rows(), [r"/-v-\", "| | |", r"\-^-/"]);
}

#[test]
fn blending_lets_what_is_beneath_show_through() {
    let mut glass = Surface::new((3, 1));
    glass.tint((1, 0, 2, 1), Color::RED.with_alpha(128));
    glass.print((2, 0), "x", Color::GOLD);

    let mut surface = Surface::from_text(Text::new("abc", Color::WHITE.on(Color::BLUE)));
    surface.blend_from(&glass, glass.area(), (0, 0));

    let pink = Color::rgb(255, 127, 127);
    let purple = Color::rgb(128, 0, 127);
    let expected = [
        Cell::new('a', Color::WHITE.on(Color::BLUE)),
        Cell::new('b', pink.on(purple)),
        Cell::new('x', Color::GOLD.on(purple)),
    ];
    assert_eq!(surface.row(0), expected);
}

fn words_over_blue_blocks() -> Surface {
    let words = Surface::from_text(Text::new("a b", Color::WHITE));
    let mut picture = Surface::from_text(Text::new("████", Color::BLUE));
    picture.blend_from(&words, words.area(), (0, 0));
    picture
}

#[test]
fn a_printed_space_hides_the_glyph_beneath() {
    assert_eq!(words_over_blue_blocks().text_rows(), ["a b█"]);
}

#[test]
fn a_block_beneath_a_space_becomes_its_background() {
    assert_eq!(words_over_blue_blocks().row(0)[1].background, Color::BLUE);
}

#[test]
fn pixels_become_backgrounds() {
    let mut picture = Picture::new((1, 1));
    picture.set((0, 0), Color::TEAL);

    let mut surface = Surface::from_text("ab");
    surface.fill_backgrounds((1, 0), &picture);
    let on_teal = Style::new().background(Color::TEAL);
    assert_eq!(surface.row(0), [Cell::new('a', Style::new()), Cell::new('b', on_teal)]);
}
