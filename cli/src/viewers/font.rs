//! Paging through a font's glyphs.

use runegrid::prelude::*;
use runegrid::raster::rasterize;

use super::{ACCENT, stage_area, status_line};

const INK: Style = Color::WHITE.on(Color::hex(0x1b1e30));
const SAMPLE: &str = "The quick brown fox";

/// `glyphs` in rows of `columns`, with room for wide ones if there are any.
pub fn chart(glyphs: &[Glyph], columns: i32) -> Surface {
    let step = 1 + i32::from(glyphs.iter().any(|glyph| glyph.is_wide()));
    let mut chart = Surface::filled(
        (columns * step, (glyphs.len() as u32).div_ceil(columns as u32) as i32),
        Cell::new(' ', INK),
    );
    (0..)
        .zip(glyphs)
        .for_each(|(index, &glyph)| chart.put((index % columns * step, index / columns), glyph, INK));
    chart
}

/// It shows the font as a picture, so that a terminal shows its real pixels too.
pub struct FontViewer {
    font: Font,
    glyphs: Vec<Glyph>,
    about: String,
    first_row: i32,
    zoom: i32,
    page: std::sync::Arc<Picture>,
    /// Its size, in the font's own pixels.
    extent: Vec2,
    /// The first row, columns, rows and zoom that the page has.
    paged: (i32, i32, i32, i32),
}

impl FontViewer {
    pub fn new(font: Font, name: &str) -> Self {
        let about = format!("{name}, {} glyphs of {}", font.glyph_count(), font.cell_size());
        Self {
            glyphs: font.glyphs(),
            font,
            about,
            first_row: 0,
            zoom: 0,
            page: Default::default(),
            extent: Vec2::ZERO,
            paged: (0, 0, 0, 0),
        }
    }

    /// The cells that a pixel of the font takes.
    fn scale(&self, abilities: Abilities) -> Vec2 {
        self.zoom as f32 / abilities.pixels_per_cell()
    }
}

impl Scene for FontViewer {
    fn start(&mut self, cx: &mut Context) {
        self.zoom = if cx.abilities.cell_size.is_some() { 2 } else { 1 };
        cx.set_title(&self.about);
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed('q') || cx.input.pressed(Key::Escape) {
            cx.quit();
        }
        let presses = |less: Key, more: Key| cx.input.presses(more) as i32 - cx.input.presses(less) as i32;
        self.zoom = (self.zoom + presses('-'.into(), '+'.into())).clamp(1, 8);
        let room = stage_area(cx.screen.size()).to_vec2()
            / self.scale(cx.abilities)
            / self.font.cell_size().to_vec2();
        let step = 1 + i32::from(self.glyphs.iter().any(|glyph| glyph.is_wide()));
        let (columns, rows) = (
            match room.x as i32 / step {
                most @ 8.. => most / 8 * 8,
                most => most.max(1),
            },
            (room.y as i32 - 1).max(1),
        );
        let wheel = cx.input.events().iter().map(|event| match event {
            Event::Mouse(runegrid::MouseEvent { action: MouseAction::Scroll(notches), .. }) => notches.y,
            _ => 0,
        });
        let moved =
            presses(Key::Up, Key::Down) + rows * presses(Key::PageUp, Key::PageDown) + wheel.sum::<i32>();
        self.first_row =
            (self.first_row + moved).min((self.glyphs.len() as i32 - 1) / columns + 1 - rows).max(0);

        if std::mem::replace(&mut self.paged, (self.first_row, columns, rows, self.zoom)) != self.paged {
            let shown: Vec<_> = self
                .glyphs
                .iter()
                .copied()
                .skip((self.first_row * columns) as usize)
                .take((columns * rows) as usize)
                .collect();
            let mut cells = chart(&shown, columns);
            cells.resize((cells.width().max(room.x as i32), cells.height() + 1));
            cells.shift(cells.area(), (0, 1));
            cells.print((0, 0), SAMPLE, ACCENT);
            // At the size that it shows at, so that outlines are sharp.
            let cell = self.font.cell_size();
            let zoom = self.zoom.min(runegrid::Typeface::MAX_SIDE / cell.width.max(cell.height));
            self.extent = cells.size().to_vec2() * cell.to_vec2();
            self.page =
                rasterize(&cells, &self.font.clone().with_cell_size((cell.width * zoom, cell.height * zoom)))
                    .into();
        }
        status_line(&mut cx.screen, &[("↑↓", "scroll"), ("+-", "zoom"), ("Q", "quit")], &self.about);
        cx.wait();
    }

    fn draw(&self, cx: &mut DrawContext) {
        cx.sprites.extend(INK.background.map(|color| Sprite::new(color, cx.canvas.area())));
        cx.sprites
            .push(Sprite::new(&self.page, Bounds::at(Vec2::ZERO, self.extent * self.scale(cx.abilities))));
    }
}
