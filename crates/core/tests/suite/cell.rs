//! Cells, and their decorators.

use runegrid_core::{Cell, Color, Decorator, Style};

/// What a terminal shows for `glyph` with a red `decorator` on it.
fn in_terminal(glyph: char, decorator: char) -> Cell {
    let style = Style::new().decorated(Decorator::new(decorator, Color::RED));
    Cell::new(glyph, style).undecorated()
}

#[test]
fn a_cell_is_sixteen_bytes() {
    assert_eq!(size_of::<Cell>(), 16);
}

#[test]
fn a_terminal_shows_an_underscore_decorator_as_an_underline() {
    assert_eq!(in_terminal('a', '_'), Cell::new('a', Style::new().underline()));
}

#[test]
fn a_terminal_shows_a_decorator_on_a_blank_cell_as_its_glyph() {
    assert_eq!(in_terminal(' ', '*'), Cell::new('*', Color::RED));
}

#[test]
fn a_terminal_leaves_out_other_decorators() {
    assert_eq!(in_terminal('a', '*'), Cell::new('a', Style::new()));
}
