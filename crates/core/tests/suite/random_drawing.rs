//! Every drawing call with random arguments, among them the most extreme.

use runegrid_core::{
    Align, Canvas, Cell, Color, Cursor, Effect, Erase, Glyph, LineStyle, Point, Rect, Style, Surface, markup,
};

/// A generator of random arguments for drawing calls.
struct RandomArguments(fastrand::Rng);

impl RandomArguments {
    /// A random coordinate or length. It is usually on the surface or just off it, and sometimes extreme.
    fn coordinate(&mut self) -> i32 {
        match self.0.u8(..12) {
            0 => i32::MIN,
            1 => i32::MAX,
            2 => self.0.i32(..),
            _ => self.0.i32(-3..9),
        }
    }

    fn point(&mut self) -> Point {
        Point::new(self.coordinate(), self.coordinate())
    }

    fn rect(&mut self) -> Rect {
        Rect::new(self.coordinate(), self.coordinate(), self.coordinate(), self.coordinate())
    }

    fn glyph(&mut self) -> char {
        if self.0.bool() { '勇' } else { '─' }
    }

    /// The area for a region. Half of the time this is a fixed area that is sure to be visible, since few random ones are.
    fn region(&mut self) -> Rect {
        if self.0.bool() { Rect::new(1, 0, 5, 9) } else { self.rect() }
    }

    fn surface_of_wide_glyphs(&mut self) -> Surface {
        let width = self.coordinate().min(7);
        let height = self.coordinate().min(4);
        let mut surface = Surface::new((width, height));
        surface.fill(surface.area(), '者', Style::new());
        surface
    }
}

fn draw_with_basic_calls(canvas: &mut Canvas, random: &mut RandomArguments) {
    canvas.fill(random.rect(), '勇', Color::RED);
    canvas.border(random.rect(), LineStyle::Double, Color::RED);
    canvas.print(random.point(), "a勇\nplain", Color::RED);
    canvas.print_centered(random.coordinate(), "勇", Color::RED);
    canvas.put(random.point(), Glyph::TAIL, Color::RED);
    canvas.set_row(random.point(), &[Cell::new('勇', Color::RED); 3]);
    canvas.region(random.rect()).clear();
}

fn draw_with_any_other_call(canvas: &mut Canvas, source: &Surface, random: &mut RandomArguments) {
    let area = random.rect();
    let at = random.point();
    let glyph = random.glyph();
    match random.0.u8(..17) {
        0 => canvas.line(at, random.point(), glyph, Color::RED),
        1 => canvas.ellipse(area, glyph, Color::RED),
        2 => canvas.fill_ellipse(area, glyph, Color::RED),
        3 => canvas.flood_fill(at, glyph, Color::RED),
        4 => canvas.fill_gradient(area, [Color::RED, Color::BLUE], random.coordinate() as f32),
        5 => canvas.shift(area, at),
        6 => canvas.shift_wrapping(area, at),
        7 => canvas.copy_within(area, at),
        8 => canvas.copy_from(source, area, at),
        9 => canvas.blend_from(source, area, at),
        10 => canvas.nine_slice(area, source, random.rect()),
        11 => canvas.connect_lines(area),
        12 => canvas.update(area, |_, cell| cell.glyph = glyph.into()),
        13 => {
            canvas.print_wrapped(area, "勇者 a b\n勇", Align::Center);
        }
        14 => {
            canvas.print_text(at, markup!("[c:b]a勇\nb"));
        }
        15 => {
            canvas.add_effect(area, Effect::blink_glyph(glyph, 1.0).reversed());
            canvas.bake_effects(random.rect());
        }
        _ => {
            let mut cursor = Cursor::default();
            cursor.move_to(at);
            let mut writer = cursor.on(canvas);
            writer
                .write("a 勇者b\tc")
                .step(random.point())
                .backspace()
                .erase(Erase::Cells(random.coordinate()));
        }
    }
}

fn assert_wide_glyphs_are_whole(surface: &Surface) {
    let glyph_at = |at: Point| surface.get(at).map_or(Glyph::SPACE, |cell| cell.glyph);
    // The check starts one column to the left of the surface, to catch a tail in the first column.
    for at in Rect::new(-1, 0, surface.width() + 1, surface.height()).points() {
        let is_head = glyph_at(at).is_wide();
        let has_tail = glyph_at(at + Point::RIGHT) == Glyph::TAIL;
        assert_eq!(is_head, has_tail, "at {at:?} of {surface:?}");
    }
}

#[test]
fn wide_glyphs_stay_whole_whatever_is_drawn() {
    let mut random = RandomArguments(fastrand::Rng::with_seed(1));
    let source = Surface::from_text(markup!("勇a[c:b]者\nb勇c\n─者─"));
    for _ in 0..50_000 {
        let mut surface = random.surface_of_wide_glyphs();

        let mut outer = surface.region(random.rect());
        draw_with_basic_calls(&mut outer.region(random.rect()), &mut random);
        drop(outer);
        for _ in 0..3 {
            draw_with_any_other_call(&mut surface.region(random.region()), &source, &mut random);
        }
        surface.border(random.rect(), LineStyle::Thin, Color::RED);

        assert_wide_glyphs_are_whole(&surface);
    }
}

#[test]
fn a_view_stays_on_its_surface_wherever_it_is_put() {
    let mut random = RandomArguments(fastrand::Rng::with_seed(2));
    for _ in 0..10_000 {
        let mut surface = random.surface_of_wide_glyphs();
        surface.set_view(random.rect());
        surface.center_view(random.point());

        let view = surface.view();
        assert_eq!(view.intersection(surface.area()), view);
    }
}
