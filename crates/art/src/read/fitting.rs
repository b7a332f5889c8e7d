//! Images as cells.

use image::imageops::{self, ColorMap};
use image::{Rgba, RgbaImage};
use runegrid_core::{Color, ColorDepth, Picture, Rect, Size, Surface};
use runegrid_raster::{GlyphMode, shrink};

use super::ArtOptions;
use crate::artwork::{ArtFrame, Artwork};
use crate::error::{Budget, Fault};
use crate::images::decode_frames;
use crate::palette;

const USUAL_COLUMNS: i32 = 80;

/// How a picture becomes cells.
#[derive(Clone, Copy, Debug)]
pub struct Fitting {
    /// The cells that it is made as large as can be within, keeping its shape. With none, it keeps its pixels, or is shrunk
    /// to 80 columns.
    pub room: Option<Size>,
    /// The glyphs that it is drawn with.
    pub glyphs: GlyphMode,
    /// The colours that it may use. The sixteen are those of DOS.
    pub colors: ColorDepth,
    /// Whether to scatter those colours, so that they blend into the ones between.
    pub dither: bool,
}

impl Default for Fitting {
    fn default() -> Self {
        Self { room: None, glyphs: GlyphMode::HalfBlocks, colors: ColorDepth::TrueColor, dither: false }
    }
}

struct Swatches(Vec<Color>);

impl Swatches {
    fn nearest(&self, color: Color) -> Color {
        match color.channels() {
            Some([.., alpha @ 1..=255]) => self.0[palette::nearest(&self.0, color)].with_alpha(alpha),
            _ => color,
        }
    }
}

impl ColorMap for Swatches {
    type Color = Rgba<u8>;

    fn index_of(&self, color: &Rgba<u8>) -> usize {
        palette::nearest(&self.0, color.0.into())
    }

    fn map_color(&self, color: &mut Rgba<u8>) {
        color.0 = self.nearest(color.0.into()).to_rgba();
    }
}

impl Fitting {
    /// The columns that a picture of `pixels` takes, and the rows, with their fraction.
    fn extent(self, pixels: Size) -> (i32, f64) {
        let rows_per_column = f64::from(pixels.height) / f64::from(pixels.width.max(1)) / 2.0;
        let columns = match self.room {
            Some(room) => room.width.min((f64::from(room.height) / rows_per_column) as i32).max(1),
            None => (pixels.width / self.glyphs.resolution().width).clamp(1, USUAL_COLUMNS),
        };
        (
            columns,
            (f64::from(columns) * rows_per_column).min(self.room.map_or(f64::MAX, |room| room.height.into())),
        )
    }

    /// The cells that a picture of `pixels` takes.
    pub(crate) fn size_for(self, pixels: Size) -> Size {
        let (columns, rows) = self.extent(pixels);
        Size::new(columns, ((rows - 0.01).ceil() as i32).max(1))
    }

    fn swatches(self) -> Option<Swatches> {
        let greys = |count: usize| {
            (0..count).map(|step| Color::BLACK.mix(Color::WHITE, step as f32 / (count - 1) as f32)).collect()
        };
        Some(Swatches(match (self.colors, self.glyphs) {
            (ColorDepth::TrueColor, _) => return None,
            (ColorDepth::Palette256, _) => (16..=255).map(palette::extended).collect(),
            (ColorDepth::Palette16, _) => palette::ANSI.into(),
            (ColorDepth::None, GlyphMode::Ramp(ramp)) => greys(ramp.chars().count().max(2)),
            (ColorDepth::None, GlyphMode::Ascii) => greys(8),
            (ColorDepth::None, _) => greys(2),
        }))
    }

    /// The cells of `picture`. Where that is transparent, so are they.
    pub fn fit(self, picture: &Picture) -> Surface {
        let (mut cells, parts) = (Surface::new(self.size_for(picture.size())), self.glyphs.resolution());
        let size = Size::new(cells.width() * parts.width, cells.height() * parts.height);
        // A last row that is only partly covered is left so, or pixel art would have one line doubled.
        let lines = ((self.extent(picture.size()).1 * f64::from(parts.height)).round() as i32)
            .max(1)
            .min(size.height);
        let small = shrink(picture, picture.area(), Size::new(size.width, lines));
        let along = |at: u32, from: i32, to: i32| (i64::from(at) * i64::from(from) / i64::from(to)) as i32;
        let mut pixels = RgbaImage::from_fn(size.width as u32, size.height as u32, |x, y| {
            let below = if (y as i32) < lines { along(y, small.size().height, lines) } else { -1 };
            let color = small.get((along(x, small.size().width, size.width), below));
            let grey = || {
                Color::rgba(color.brightness(), color.brightness(), color.brightness(), color.to_rgba()[3])
            };
            Rgba(if self.colors == ColorDepth::None { grey() } else { color }.to_rgba())
        });

        let swatches = self.swatches();
        match &swatches {
            Some(swatches) if self.dither && size.width > 1 && size.height > 1 => {
                imageops::dither(&mut pixels, swatches)
            }
            Some(swatches) => pixels.pixels_mut().for_each(|pixel| swatches.map_color(pixel)),
            None => {}
        }
        self.glyphs.fit(
            &Picture::from_rgba(size, pixels.into_raw()).unwrap_or_default(),
            &mut cells,
            self.colors,
        );
        if let Some(swatches) = swatches {
            let reduce = |color: Color| {
                if self.colors == ColorDepth::None && color.is_opaque() {
                    Color::DEFAULT
                } else {
                    swatches.nearest(color)
                }
            };
            cells.update(cells.area(), |_, cell| {
                (cell.foreground, cell.background) = (reduce(cell.foreground), reduce(cell.background))
            });
        }
        cells
    }
}

/// The frames of a sheet, row by row, less the empty ones at its end.
fn cut(sheet: &Picture, size: Size) -> Result<Vec<Rect>, Fault> {
    let count = |room: i32, each: i32| if each > 0 { room / each } else { 0 };
    let grid =
        Rect::new(0, 0, count(sheet.size().width, size.width), count(sheet.size().height, size.height));
    if !(1..=1 << 14).contains(&grid.size().area()) {
        return Err(Fault::Other(format!(
            "its {} pixels do not hold from 1 to 16,384 frames of {size}",
            sheet.size()
        )));
    }
    let mut parts: Vec<_> =
        grid.points().map(|at| Rect::at((at.x * size.width, at.y * size.height), size)).collect();
    let last = parts.iter().rposition(|part| part.points().any(|at| sheet.get(at).to_rgba()[3] > 0));
    parts.truncate(last.unwrap_or(0) + 1);
    Ok(parts)
}

pub(super) fn read(bytes: &[u8], ArtOptions { fitting, sheet, .. }: &ArtOptions) -> Result<Artwork, Fault> {
    let (mut budget, mut frames) = (Budget::new(), Vec::new());
    let mut add = |picture: &Picture, seconds| {
        budget.spend(fitting.size_for(picture.size()))?;
        frames.push(ArtFrame { layers: vec![fitting.fit(picture).into()], seconds });
        Ok(())
    };
    for frame in decode_frames(bytes).map_err(Fault::other)? {
        match (frame.map_err(Fault::other)?, *sheet) {
            ((picture, _), Some((size, seconds))) => cut(&picture, size)?
                .into_iter()
                .try_for_each(|part| add(&shrink(&picture, part, size), seconds))?,
            ((picture, seconds), None) => add(&picture, seconds)?,
        }
    }
    if frames.is_empty() {
        Err(Fault::other("it has no frames"))
    } else {
        Ok(Artwork { frames, ..Artwork::default() })
    }
}
