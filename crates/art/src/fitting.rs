//! Turning a picture into cells.

use image::imageops::{self, ColorMap};
use image::{Rgba, RgbaImage};
use runegrid_core::{Color, ColorDepth, Picture, Size, Surface};
use runegrid_raster::{GlyphMode, shrink};

use crate::palette;

/// The most columns that a picture takes when it is given no room.
const DEFAULT_MAX_COLUMNS: i32 = 80;
/// A cell is taken to be this many times as high as it is wide.
const CELL_ASPECT: f64 = 2.0;
/// If a picture covers no more than this fraction of its last row, that row is dropped.
const NEGLIGIBLE_ROW: f64 = 0.01;
/// The shades that [`GlyphMode::Ascii`] can tell apart.
const ASCII_SHADES: usize = 8;

/// How a picture becomes cells: how many, in which glyphs, and in which colours.
///
/// ```
/// use runegrid::art::Fitting;
/// use runegrid::prelude::*;
///
/// let square = Picture::new((100, 100));
/// let fitting = Fitting { room: Some(Size::new(40, 10)), ..Fitting::default() };
/// // A cell is twice as high as it is wide.
/// assert_eq!(fitting.fit(&square).size(), Size::new(20, 10));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fitting {
    /// The cells within which the picture is made as large as it can be, keeping its shape. If `None`, the picture keeps
    /// its own resolution, but is shrunk if it would be wider than 80 columns.
    #[doc(alias = "max_size")]
    pub room: Option<Size>,
    /// The glyphs that the picture is drawn with.
    pub glyphs: GlyphMode,
    /// The colours that the cells may use. `Palette16` means the sixteen colours of DOS.
    pub colors: ColorDepth,
    /// Whether to dither, which mixes the allowed colours to approximate those in between.
    pub dither: bool,
}

impl Default for Fitting {
    fn default() -> Self {
        Self { room: None, glyphs: GlyphMode::HalfBlocks, colors: ColorDepth::TrueColor, dither: false }
    }
}

/// The cells that a picture covers. It may end part of the way down a row.
#[derive(Clone, Copy)]
struct Extent {
    columns: i32,
    rows: f64,
}

impl Extent {
    fn in_whole_cells(self) -> Size {
        let rows = (self.rows - NEGLIGIBLE_ROW).ceil() as i32;
        Size::new(self.columns, rows.max(1))
    }
}

impl Fitting {
    /// Turns `picture` into cells. Where it is transparent, so are they.
    pub fn fit(self, picture: &Picture) -> Surface {
        let extent = self.extent(picture.size());
        let mut cells = Surface::new(extent.in_whole_cells());

        let pixels_per_cell = self.glyphs.resolution();
        let size = Size::new(cells.width() * pixels_per_cell.width, cells.height() * pixels_per_cell.height);
        // A partly covered last row is not stretched to fill it, since that would double one line of pixel art.
        let covered_lines = (extent.rows * f64::from(pixels_per_cell.height)).round() as i32;
        let mut pixels = self.resample(picture, size, covered_lines.max(1).min(size.height));

        let palette = self.palette();
        if let Some(palette) = &palette {
            self.quantize_pixels(&mut pixels, palette);
        }
        let pixels = Picture::from_rgba(size, pixels.into_raw()).unwrap_or_default();
        self.glyphs.fit(&pixels, &mut cells, self.colors);
        // A cell's colours are averages of its pixels, so they may have left the palette.
        if let Some(palette) = &palette {
            self.quantize_cells(&mut cells, palette);
        }
        cells
    }

    /// The cells that a picture of `pixels` takes.
    pub(crate) fn size_for(self, pixels: Size) -> Size {
        self.extent(pixels).in_whole_cells()
    }

    fn extent(self, pixels: Size) -> Extent {
        let rows_per_column = f64::from(pixels.height) / f64::from(pixels.width.max(1)) / CELL_ASPECT;
        let Some(room) = self.room else {
            let columns = (pixels.width / self.glyphs.resolution().width).clamp(1, DEFAULT_MAX_COLUMNS);
            return Extent { columns, rows: f64::from(columns) * rows_per_column };
        };
        let max_rows = f64::from(room.height);
        let columns_at_max_rows = (max_rows / rows_per_column) as i32;
        let columns = room.width.min(columns_at_max_rows).max(1);
        Extent { columns, rows: (f64::from(columns) * rows_per_column).min(max_rows) }
    }

    /// An image of `size`, with `picture` scaled to fill its first `covered_lines`. The rest is transparent.
    fn resample(self, picture: &Picture, size: Size, covered_lines: i32) -> RgbaImage {
        // This averages where the picture is too large. Where it is too small, its pixels are repeated below.
        let small = shrink(picture, picture.area(), Size::new(size.width, covered_lines));
        RgbaImage::from_fn(size.width as u32, size.height as u32, |x, y| {
            let mut color = Color::TRANSPARENT;
            if (y as i32) < covered_lines {
                let source_x = rescale(x, size.width, small.size().width);
                let source_y = rescale(y, covered_lines, small.size().height);
                color = small.get((source_x, source_y));
            }
            if self.colors == ColorDepth::None {
                color = to_grey(color);
            }
            Rgba(color.to_rgba())
        })
    }

    /// The palette to quantise to, or `None` for true colour.
    fn palette(self) -> Option<Palette> {
        let colors = match (self.colors, self.glyphs) {
            (ColorDepth::TrueColor, _) => return None,
            // The first sixteen differ from one terminal to the next.
            (ColorDepth::Palette256, _) => (16..=255).map(palette::extended).collect(),
            (ColorDepth::Palette16, _) => palette::ANSI.into(),
            (ColorDepth::None, GlyphMode::Ramp(ramp)) => greys(ramp.chars().count().max(2)),
            (ColorDepth::None, GlyphMode::Ascii) => greys(ASCII_SHADES),
            (ColorDepth::None, _) => greys(2),
        };
        Some(Palette { colors })
    }

    fn quantize_pixels(self, pixels: &mut RgbaImage, palette: &Palette) {
        // Dithering hands each pixel's error on to its neighbours, so it needs at least 2x2 pixels.
        if self.dither && pixels.width() > 1 && pixels.height() > 1 {
            imageops::dither(pixels, palette);
        } else {
            for pixel in pixels.pixels_mut() {
                palette.map_color(pixel);
            }
        }
    }

    fn quantize_cells(self, cells: &mut Surface, palette: &Palette) {
        let quantize = |color: Color| {
            if self.colors == ColorDepth::None && color.is_opaque() {
                Color::DEFAULT
            } else {
                palette.nearest(color)
            }
        };
        cells.update(cells.area(), |_, cell| {
            cell.foreground = quantize(cell.foreground);
            cell.background = quantize(cell.background);
        });
    }
}

/// Where `position` along a length of `from` lies along a length of `to`.
fn rescale(position: u32, from: i32, to: i32) -> i32 {
    (i64::from(position) * i64::from(to) / i64::from(from)) as i32
}

fn to_grey(color: Color) -> Color {
    let brightness = color.brightness();
    let [.., alpha] = color.to_rgba();
    Color::rgba(brightness, brightness, brightness, alpha)
}

/// `count` even steps from black to white.
fn greys(count: usize) -> Vec<Color> {
    (0..count).map(|step| Color::BLACK.mix(Color::WHITE, step as f32 / (count - 1) as f32)).collect()
}

struct Palette {
    colors: Vec<Color>,
}

impl Palette {
    /// The nearest colour, as transparent as `color` is.
    fn nearest(&self, color: Color) -> Color {
        match color.channels() {
            Some([.., alpha]) if alpha > 0 => {
                self.colors[palette::nearest(&self.colors, color)].with_alpha(alpha)
            }
            _ => color,
        }
    }
}

impl ColorMap for Palette {
    type Color = Rgba<u8>;

    fn index_of(&self, color: &Rgba<u8>) -> usize {
        palette::nearest(&self.colors, color.0.into())
    }

    fn map_color(&self, color: &mut Rgba<u8>) {
        color.0 = self.nearest(color.0.into()).to_rgba();
    }
}
