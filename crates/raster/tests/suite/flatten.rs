//! Flattening layers of cells.

use runegrid_core::{Cell, Color, ColorDepth, Point, Size, Style, Surface, text};
use runegrid_raster::{Flattener, Frame, LayerId, Placement};

const SIZE: Size = Size::new(6, 2);
const ORIGIN: (i32, i32) = (0, 0);

/// A surface of one row that just holds `content`.
fn line(content: &str, style: impl Into<Style>) -> Surface {
    let mut surface = Surface::new((text::width(content), 1));
    surface.print((0, 0), content, style);
    surface
}

/// Flattens one frame after another, as a terminal does.
#[derive(Default)]
struct Screen {
    frame: Frame,
    flattener: Flattener,
}

impl Screen {
    /// Shows each surface at its position, bottom first.
    fn show(&mut self, layers: &[(&Surface, (i32, i32))]) -> &Surface {
        self.frame.begin(SIZE);
        for (index, &(cells, position)) in layers.iter().enumerate() {
            let placement = Placement { position: Point::from(position), ..Placement::default() };
            self.frame.add_cells(LayerId { group: 0, index: index as u64 }, placement, cells, cells.area());
        }
        self.flattener.flatten(&self.frame, SIZE, ColorDepth::TrueColor)
    }
}

#[test]
fn a_wide_glyph_that_is_half_covered_becomes_a_space() {
    let ground = line("勇者勇", Color::RED);
    let popup = line("ab", Color::RED);
    assert_eq!(Screen::default().show(&[(&ground, ORIGIN), (&popup, (1, 0))]).text_rows(), [" ab 勇", ""]);
}

#[test]
fn a_wide_glyph_that_is_half_off_the_screen_becomes_a_space() {
    let ground = line("勇者勇", Color::RED);
    let mut screen = Screen::default();
    screen.show(&[(&ground, ORIGIN)]);
    assert_eq!(screen.show(&[(&ground, (-1, 0))]).text_rows(), [" 者勇", ""]);
}

#[test]
fn a_layer_that_moves_uncovers_what_was_beneath() {
    let ground = line("勇者勇", Color::RED);
    let popup = line("ab", Color::RED);
    let mut screen = Screen::default();
    screen.show(&[(&ground, ORIGIN), (&popup, (1, 0))]);
    assert_eq!(screen.show(&[(&ground, ORIGIN), (&popup, (5, 1))]).text_rows(), ["勇者勇", "     a"]);
}

#[test]
fn a_layer_that_is_removed_uncovers_what_was_beneath() {
    let ground = line("ground", Color::RED);
    let popup = line("ab", Color::RED);
    let mut screen = Screen::default();
    screen.show(&[(&ground, ORIGIN), (&popup, (1, 0))]);
    assert_eq!(screen.show(&[(&ground, ORIGIN)]).text_rows(), ["ground", ""]);
}

#[test]
fn an_unchanged_frame_redoes_no_row() {
    let ground = line("ground", Color::RED);
    let mut screen = Screen::default();
    let revision = screen.show(&[(&ground, ORIGIN)]).revision();
    assert_eq!(screen.show(&[(&ground.clone(), ORIGIN)]).revision(), revision);
}

/// The cell that shows where `above` lies on a white `a` on blue.
fn over_white_on_blue(above: &Surface) -> Cell {
    let ground = line("a", Color::WHITE.on(Color::rgb(0, 0, 200)));
    Screen::default().show(&[(&ground, ORIGIN), (above, ORIGIN)]).row(0)[0]
}

#[test]
fn a_translucent_blank_shades_the_glyph_beneath() {
    let shade = line(" ", Color::DEFAULT.on(Color::BLACK.with_alpha(128)));
    assert_eq!(
        over_white_on_blue(&shade),
        Cell::new('a', Color::rgb(127, 127, 127).on(Color::rgb(0, 0, 100)))
    );
}

#[test]
fn a_glyph_with_no_background_takes_the_one_beneath() {
    let hero = line("@", Color::GOLD);
    assert_eq!(over_white_on_blue(&hero), Cell::new('@', Color::GOLD.on(Color::rgb(0, 0, 200))));
}

fn opaque_cover() -> Surface {
    Surface::filled(SIZE, Cell::new('#', Color::WHITE.on(Color::BLACK)))
}

#[test]
fn an_opaque_top_layer_hides_everything() {
    let ground = line("ground", Color::RED);
    assert_eq!(
        Screen::default().show(&[(&ground, ORIGIN), (&opaque_cover(), ORIGIN)]).text_rows(),
        ["######"; 2]
    );
}

#[test]
fn a_layer_that_changed_under_an_opaque_one_is_up_to_date_when_it_shows_again() {
    let mut ground = line("old", Color::RED);
    let mut cover = opaque_cover();
    let mut screen = Screen::default();
    screen.show(&[(&ground, ORIGIN)]);

    ground.print((0, 0), "new", Color::RED);
    screen.show(&[(&ground, ORIGIN), (&cover, ORIGIN)]);

    cover.set((1, 0), Cell::EMPTY);
    assert_eq!(screen.show(&[(&ground, ORIGIN), (&cover, ORIGIN)]).text_rows(), ["#e####", "######"]);
}
