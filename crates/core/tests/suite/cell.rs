//! Cells, and their decorators.

use runegrid_core::{Cell, Color, Decorator, Random, Style};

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

#[test]
fn a_row_is_blended_as_each_of_its_cells_would_be() {
    let mut random = Random::new(18);
    let odd_cells =
        [Cell::BLANK, Cell::EMPTY, Cell::new('@', Color::GOLD), Cell::new(' ', Style::new().underline())];
    for _ in 0..500 {
        let mut veil = Vec::new();
        let mut cells = Vec::new();
        for _ in 0..40 {
            let [tint, foreground, background] = [(); 3].map(|()| Color::hex(random.bits() as u32));
            veil.push(Cell { background: tint.with_alpha(random.range(0..255) as u8), ..Cell::EMPTY });
            cells.push(Cell::new(if random.chance(0.3) { ' ' } else { '▄' }, foreground.on(background)));
        }
        let spoiled = if random.chance(0.5) { &mut veil } else { &mut cells };
        spoiled[random.range(0..40_usize)] = odd_cells[random.range(0..odd_cells.len())];
        let opacity = if random.chance(0.5) { 1.0 } else { random.range(-0.1..1.0) };

        let expected: Vec<_> =
            veil.iter().zip(&cells).map(|(above, &below)| above.faded_over(below, opacity)).collect();
        Cell::blend_row(&veil, &mut cells, opacity);
        assert_eq!(cells, expected, "at an opacity of {opacity}");
    }
}
