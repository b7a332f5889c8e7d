use runegrid_core::*;

#[test]
fn a_flood_stays_within_its_walls_and_ends_even_if_it_changes_nothing() {
    let mut surface = Surface::from_text("  #   \n #  # \n  ## #\n#   # ");
    surface.flood_fill((0, 0), Keep, Style::new());
    surface.flood_fill((0, 0), '.', Style::new());
    assert_eq!(surface.text_rows(), ["..#", ".#  #", "..## #", "#...#"]);
}

#[test]
fn a_gradient_reaches_both_ends_at_any_angle() {
    let mut surface = Surface::from_text("abc\ndef");
    let corners = |surface: &Surface| {
        [(0, 0), (2, 0), (0, 1), (2, 1)].map(|at| surface.get(at).unwrap().foreground.to_rgba()[0])
    };
    for (degrees, reds) in [(0.0, [0, 255, 0, 255]), (270.0, [255, 255, 0, 0]), (45.0, [0, 127, 127, 255])] {
        surface.fill_gradient(surface.area(), [Color::BLACK, Color::RED], degrees);
        assert_eq!(corners(&surface), reds);
    }
    assert_eq!(surface.text_rows(), ["abc", "def"]);
}

#[test]
fn joining_lines_twice_changes_nothing_more() {
    let mut surface = Surface::from_text("╭──━━━═══\n│ ─ ━ ║ ║\n─────────");
    for _ in 0..2 {
        surface.connect_lines(surface.area());
        assert_eq!(surface.text_rows(), ["╭─┬╼┳━╦═╗", "│ │ ╿ ║ ║", "└─┴─┴─┴─┘"]);
    }
}

#[test]
fn any_style_joins_with_its_own_pieces() {
    let mut surface = Surface::from_text("-----\n- - -\n-----");
    surface.connect_lines_in(surface.area(), LineStyle::custom("/-\\|+|\\-/v^><"));
    assert_eq!(surface.text_rows(), ["/-v-\\", "| | |", "\\-^-/"]);
}

#[test]
fn blending_lets_what_is_beneath_show_through() {
    let mut surface = Surface::from_text(Text::new("abc", Color::WHITE.on(Color::BLUE)));
    let mut glass = Surface::new((3, 1));
    glass.tint((1, 0, 2, 1), Color::RED.with_alpha(128));
    glass.print((2, 0), "x", Color::GOLD);
    surface.blend_from(&glass, glass.area(), (0, 0));
    let purple = Color::rgb(128, 0, 127);
    let expected = [
        ('a', Color::WHITE.on(Color::BLUE)),
        ('b', Color::rgb(255, 127, 127).on(purple)),
        ('x', Color::GOLD.on(purple)),
    ];
    assert_eq!(surface.row(0), expected.map(|(glyph, style)| Cell::new(glyph, style)));
}

#[test]
fn a_surfaces_blank_comes_in_wherever_cells_go() {
    let mut surface = Surface::filled((2, 1), Cell::new('.', Color::GRAY));
    surface.print((0, 0), "ab", Color::RED);
    surface.resize((4, 1));
    surface.shift(surface.area(), (1, 0));
    surface.erase((1, 0, 1, 1));
    assert_eq!(surface.text_rows(), ["..b."]);
    assert_eq!([0, 1].map(|x| surface.get((x, 0)).unwrap().foreground), [Color::GRAY, Color::RED]);
}

#[test]
fn a_terminal_shows_what_it_can_of_decorators() {
    let marked = |glyph, mark| {
        Cell::new(glyph, Style::new().decorated(Decorator::new(mark, Color::RED))).undecorated()
    };
    assert_eq!(marked('a', '_'), Cell::new('a', Style::new().underline()));
    assert_eq!(marked(' ', '*'), Cell::new('*', Color::RED));
    assert_eq!(marked('a', '*'), Cell::new('a', Style::new()));
}

#[test]
fn pixels_become_backgrounds() {
    let (mut picture, mut surface) = (Picture::new((1, 1)), Surface::from_text("ab"));
    picture.set((0, 0), Color::TEAL);
    surface.fill_backgrounds((1, 0), &picture);
    assert_eq!(
        surface.row(0),
        [Cell::new('a', Style::new()), Cell::new('b', Color::DEFAULT.on(Color::TEAL))]
    );
}

#[test]
fn a_printed_space_hides_the_glyph_beneath_and_keeps_its_colour() {
    let mut picture = Surface::from_text(Text::new("████", Color::BLUE));
    picture.blend_from(&Surface::from_text(Text::new("a b", Color::WHITE)), (0, 0, 3, 1), (0, 0));
    assert_eq!((picture.text_rows(), picture.row(0)[1].background), (vec!["a b█".to_owned()], Color::BLUE));
}
