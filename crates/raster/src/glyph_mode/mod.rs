//! Pictures to cells.

mod letters;
mod two_colors;

use std::ops::Range;

use runegrid_core::{Abilities, Blocks, Canvas, Cell, Color, ColorDepth, Picture, Point, Size, blocks};

/// The most parts that a cell has.
const PARTS: usize = 8;

/// Red, green and blue, each times alpha, and alpha; from 0 to 255.
type Part = glam::Vec4;

/// Kept from one picture to the next, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    columns: Vec<Range<usize>>,
    bands: Vec<Range<usize>>,
    parts: Vec<[Part; PARTS]>,
    row: Vec<Cell>,
}

/// A way to show a picture in cells.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_raster::GlyphMode;
/// let mut picture = Picture::new((4, 2));
/// [(0, 0), (1, 1), (2, 1), (3, 1)].into_iter().for_each(|at| picture.set(at, Color::GOLD));
/// let mut cells = Surface::new((2, 1));
/// GlyphMode::Quadrants.fit(&picture, &mut cells, ColorDepth::TrueColor);
/// assert_eq!(cells.text_rows(), ["▚▄"]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GlyphMode {
    /// Two pixels to a cell, each in its own colour. Every terminal has them.
    #[default]
    HalfBlocks,
    /// Two by two, in the best two colours.
    Quadrants,
    /// Two by three. They came in Unicode 13.
    Sextants,
    /// Two by four. They came in Unicode 16.
    Octants,
    /// Two by four dots.
    Braille,
    /// The ASCII character whose shape is nearest.
    Ascii,
    /// One of these characters by brightness, the darkest first.
    Ramp(&'static str),
}

impl GlyphMode {
    /// The usual brightness ramp.
    pub const RAMP: Self = Self::Ramp(" .:!/r(l1Z4H9W8$@");
    /// One of each kind.
    pub const ALL: [Self; 7] = [
        Self::HalfBlocks,
        Self::Quadrants,
        Self::Sextants,
        Self::Octants,
        Self::Braille,
        Self::Ascii,
        Self::RAMP,
    ];

    /// The best that a host can surely draw.
    pub fn best_for(abilities: Abilities) -> Self {
        match abilities.blocks {
            _ if abilities.colors <= ColorDepth::Palette16 => Self::RAMP,
            Blocks::Halves => Self::HalfBlocks,
            Blocks::Sextants => Self::Sextants,
            Blocks::Octants => Self::Octants,
        }
    }

    /// Its name, for a player or a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::HalfBlocks => "halves",
            Self::Quadrants => "quadrants",
            Self::Sextants => "sextants",
            Self::Octants => "octants",
            Self::Braille => "braille",
            Self::Ascii => "ascii",
            Self::Ramp(_) => "ramp",
        }
    }

    /// The one after it in [`ALL`](Self::ALL), and after the last the first.
    pub fn next(self) -> Self {
        let index = Self::ALL.iter().position(|mode| mode.name() == self.name()).unwrap_or(0);
        Self::ALL[(index + 1) % Self::ALL.len()]
    }

    /// The pixels that one cell shows.
    pub fn resolution(self) -> Size {
        match self {
            Self::Ramp(_) => Size::new(1, 1),
            Self::HalfBlocks => Size::new(1, 2),
            Self::Quadrants => Size::new(2, 2),
            Self::Sextants => Size::new(2, 3),
            Self::Octants | Self::Braille | Self::Ascii => Size::new(2, 4),
        }
    }

    /// Replaces every cell of `canvas`, with `picture` stretched over it. Where that is transparent, so are they.
    /// With no `colors`, blocks and braille show brightness by dithering.
    pub fn fit(self, picture: &Picture, canvas: &mut Canvas, colors: ColorDepth) {
        self.fit_with(picture, canvas, colors, &mut Scratch::default());
    }

    pub(crate) fn fit_with(
        self,
        picture: &Picture,
        canvas: &mut Canvas,
        colors: ColorDepth,
        scratch: &mut Scratch,
    ) {
        let (resolution, size) = (self.resolution(), canvas.size());
        if picture.size().area() == 0
            || size.area() > Canvas::MAX_CELLS as u64
            || size.width.max(size.height) > Canvas::MAX_SIDE
        {
            return canvas.clear();
        }
        let [across, down] = [resolution.width, resolution.height].map(|parts| parts as usize);
        let Scratch { columns, bands, parts, row } = scratch;
        find_spans(columns, picture.size().width, size.width * resolution.width);
        find_spans(bands, picture.size().height, size.height * resolution.height);
        let ramp: Vec<_> = if let Self::Ramp(ramp) = self {
            runegrid_core::text::glyphs(ramp).collect()
        } else {
            Vec::new()
        };
        parts.resize(size.width as usize, [Part::ZERO; PARTS]);
        for (y, bands) in (0..).zip(bands.chunks(down)) {
            for (band, rows) in bands.iter().enumerate() {
                for (parts, columns) in parts.iter_mut().zip(columns.chunks(across)) {
                    for (part, columns) in parts[band * across..].iter_mut().zip(columns) {
                        *part = mean(picture, columns, rows);
                    }
                }
            }
            row.clear();
            row.extend((0..).zip(&*parts).map(|(x, parts)| match self {
                Self::Ramp(_) => letters::by_brightness(parts[0], &ramp),
                Self::Ascii => letters::by_shape(parts),
                _ if colors == ColorDepth::None => self.dithered(&parts[..across * down], Point::new(x, y)),
                Self::HalfBlocks => half_block(color_of(parts[0]), color_of(parts[1])),
                _ => {
                    let (mask, ink, paper) =
                        two_colors::split(&parts[..across * down], self == Self::Braille);
                    Cell::new(if mask == 0 { ' ' } else { self.character(mask) }, ink.on(paper))
                }
            }));
            canvas.set_row((0, y), row);
        }
    }

    #[inline]
    fn character(self, mask: u8) -> char {
        match self {
            Self::HalfBlocks => blocks::quadrant((mask & 1) * 3 + (mask & 2) * 6),
            Self::Quadrants => blocks::quadrant(mask),
            Self::Sextants => blocks::sextant(mask),
            Self::Braille if mask != 0 => blocks::braille(mask),
            _ => blocks::octant(mask),
        }
    }

    fn dithered(self, parts: &[Part], cell: Point) -> Cell {
        const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let Size { width, height } = self.resolution();
        let mask = (0..).zip(parts).fold(0, |mask, (index, &part)| {
            let [x, y] =
                [cell.x * width + index % width, cell.y * height + index / width].map(|at| at as usize % 4);
            mask | u8::from(brightness(part) > f32::from(16 * ORDER[y][x] + 8)) << index
        });
        if parts.iter().all(|part| part.w < 128.0) {
            Cell::EMPTY
        } else {
            Cell::BLANK.with_glyph(self.character(mask))
        }
    }
}

/// The pixels that each of `parts` covers. Each has one at least.
fn find_spans(spans: &mut Vec<Range<usize>>, pixels: i32, parts: i32) {
    let edge = |part: i32| (i64::from(part) * i64::from(pixels) / i64::from(parts)) as usize;
    spans.clear();
    spans.extend((0..parts).map(|part| edge(part)..edge(part + 1).max(edge(part) + 1)));
}

#[inline]
fn mean(picture: &Picture, columns: &Range<usize>, rows: &Range<usize>) -> Part {
    let (width, mut sum) = (picture.size().width as usize, Part::ZERO);
    for y in rows.clone() {
        for pixel in &picture.pixels()[y * width..][columns.clone()] {
            let pixel = Part::from_array(pixel.map(f32::from));
            sum += if pixel.w == 255.0 { pixel } else { pixel.with_w(255.0) * (pixel.w / 255.0) };
        }
    }
    sum / (columns.len() * rows.len()) as u32 as f32
}

#[inline]
fn color_of(part: Part) -> Color {
    let straight = if part.w == 255.0 { part } else { (part * (255.0 / part.w.max(0.01))).with_w(part.w) };
    // Adding 2^23 leaves the nearest whole number in the low bits.
    (straight.min(Part::splat(255.0)) + 8_388_608.0).to_array().map(|channel| channel.to_bits() as u8).into()
}

#[inline]
fn brightness(part: Part) -> f32 {
    part.dot(Part::new(0.3, 0.59, 0.11, 0.0))
}

fn half_block(top: Color, bottom: Color) -> Cell {
    if top == bottom {
        Cell::new(' ', Color::DEFAULT.on(top))
    } else if top.to_rgba()[3] > bottom.to_rgba()[3] {
        // The glyph lies over the background, so it must be the half that hides more.
        Cell::new('▀', top.on(bottom))
    } else {
        // Preferred, since many fonts leave a gap above the upper block, where the lower colour would show.
        Cell::new('▄', bottom.on(top))
    }
}
