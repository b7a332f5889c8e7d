//! Paging through a font's glyphs.

use std::sync::Arc;

use runegrid::Typeface;
use runegrid::prelude::*;
use runegrid::raster::rasterize;

use super::{ACCENT, content_size, press_difference, show_status_bar, wants_to_quit};
use crate::files::font::{CHART_BACKGROUND, chart, chart_column_width};

const SAMPLE: &str = "The quick brown fox";
const HINTS: &[(&str, &str)] = &[("↑↓", "scroll"), ("+-", "zoom"), ("Q", "quit")];
const MAX_ZOOM: i32 = 8;
/// Where there is room, the columns are a multiple of this, so that codes line up.
const COLUMN_MULTIPLE: i32 = 8;

/// Shows the font as a picture, so that a terminal shows its real pixels too.
pub struct FontViewer {
    font: Font,
    glyphs: Vec<Glyph>,
    title: String,
    first_row: i32,
    /// Screen pixels per font pixel.
    zoom: i32,
    page: Option<Page>,
}

/// Which part of the chart shows, and how large.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    first_row: i32,
    columns: i32,
    rows: i32,
    zoom: i32,
}

/// A sample line and a part of the chart. It is drawn again only when its layout changes.
struct Page {
    layout: Layout,
    picture: Arc<Picture>,
    /// The picture's size, in font pixels.
    size: Vec2,
}

impl FontViewer {
    pub fn new(font: Font, name: &str) -> Self {
        let title = format!("{name}, {} glyphs of {}", font.glyph_count(), font.cell_size());
        Self { glyphs: font.glyphs(), font, title, first_row: 0, zoom: 1, page: None }
    }

    fn cells_per_font_pixel(&self, abilities: Abilities) -> Vec2 {
        self.zoom as f32 / abilities.pixels_per_cell()
    }

    /// How many of the font's cells fit above the status bar.
    fn capacity(&self, cx: &Context) -> Size {
        let font_pixels = content_size(cx.screen.size()).to_vec2() / self.cells_per_font_pixel(cx.abilities);
        let font_cells = font_pixels / self.font.cell_size().to_vec2();
        Size::new(font_cells.x as i32, font_cells.y as i32)
    }

    fn columns_within(&self, width: i32) -> i32 {
        let fitting = width / chart_column_width(&self.glyphs);
        if fitting >= COLUMN_MULTIPLE { fitting - fitting % COLUMN_MULTIPLE } else { fitting.max(1) }
    }

    fn scroll(&mut self, cx: &Context, columns: i32, rows: i32) {
        let lines = press_difference(cx, Key::Up, Key::Down) + cx.input.wheel().y;
        let pages = press_difference(cx, Key::PageUp, Key::PageDown);
        let total_rows = self.glyphs.len().div_ceil(columns as usize) as i32;
        let last_first_row = (total_rows - rows).max(0);
        self.first_row = (self.first_row + lines + pages * rows).clamp(0, last_first_row);
    }

    /// Draws a page that is at least `min_width` of the font's cells wide.
    fn draw_page(&self, layout: Layout, min_width: i32) -> Page {
        let first = (layout.first_row * layout.columns) as usize;
        let count = (layout.columns * layout.rows) as usize;
        let glyphs: Vec<Glyph> = self.glyphs.iter().copied().skip(first).take(count).collect();

        let mut cells = chart(&glyphs, layout.columns);
        // The sample gets a row above the chart.
        cells.resize((cells.width().max(min_width), cells.height() + 1));
        cells.shift(cells.area(), (0, 1));
        cells.print((0, 0), SAMPLE, ACCENT);

        // The page is rasterised at its displayed size, so that outline fonts are sharp.
        let cell = self.font.cell_size();
        let zoom = layout.zoom.min(Typeface::MAX_SIDE / cell.width.max(cell.height));
        let zoomed_font = self.font.clone().with_cell_size((cell.width * zoom, cell.height * zoom));
        let picture = Arc::new(rasterize(&cells, &zoomed_font));
        Page { layout, picture, size: cells.size().to_vec2() * cell.to_vec2() }
    }
}

impl Scene for FontViewer {
    fn start(&mut self, cx: &mut Context) {
        let has_real_pixels = cx.abilities.cell_size.is_some();
        self.zoom = if has_real_pixels { 2 } else { 1 };
        cx.set_title(&self.title);
    }

    fn update(&mut self, cx: &mut Context) {
        if wants_to_quit(cx) {
            cx.quit();
        }
        self.zoom = (self.zoom + press_difference(cx, '-', '+')).clamp(1, MAX_ZOOM);

        let capacity = self.capacity(cx);
        let columns = self.columns_within(capacity.width);
        // One row is the sample's.
        let rows = (capacity.height - 1).max(1);
        self.scroll(cx, columns, rows);

        let layout = Layout { first_row: self.first_row, columns, rows, zoom: self.zoom };
        if self.page.as_ref().is_none_or(|page| page.layout != layout) {
            self.page = Some(self.draw_page(layout, capacity.width));
        }
        show_status_bar(cx, HINTS, &self.title);
        cx.wait();
    }

    fn draw(&self, cx: &mut DrawContext) {
        cx.sprites.push(Sprite::new(CHART_BACKGROUND, cx.canvas.area()));
        if let Some(page) = &self.page {
            let size = page.size * self.cells_per_font_pixel(cx.abilities);
            cx.sprites.push(Sprite::new(&page.picture, Bounds::at(Vec2::ZERO, size)));
        }
    }
}
