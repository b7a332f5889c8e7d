//! Fitting pictures to cells.
//!
//! Each cell is divided into subcells, and the picture is averaged over each. The mode then picks the glyph
//! and the colours that show those best.

mod dither;
mod letters;
mod row_fitter;
mod subcell;
mod two_colors;

use runegrid_core::{Abilities, Blocks, Canvas, Cell, ColorDepth, Picture, Point, Size, blocks};

use crate::pixel::HALF_OPAQUE;
pub(crate) use row_fitter::RowFitter;
use subcell::Subcell;
use two_colors::Foreground;

/// A way to show a picture in cells: as blocks, as braille dots or as letters.
///
/// A cell has only one glyph and two colours, so each mode is a trade-off. Half blocks keep every colour and work in
/// every terminal. The finer blocks give sharper edges, but only two colours to a cell, and need a recent terminal or
/// font. Letters work with few colours or none. [`best_for`](Self::best_for) chooses one that a host can surely draw.
///
/// A game uses a glyph mode in three places: `cx.sprite_glyphs` is the mode for sprites and tile art, a 3D view has
/// `glyphs`, and [`fit`](Self::fit) draws any picture on any canvas.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut picture = Picture::new((4, 2));
/// for at in [(0, 0), (1, 1), (2, 1), (3, 1)] {
///     picture.set(at, Color::GOLD);
/// }
///
/// let mut cells = Surface::new((2, 1));
/// GlyphMode::Quadrants.fit(&picture, &mut cells, ColorDepth::TrueColor);
/// assert_eq!(cells.text_rows(), ["▚▄"]);
/// ```
///
/// The picture is stretched over the whole canvas, and a cell is about twice as high as wide. So a square
/// picture stays square on a canvas with twice as many columns as rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GlyphMode {
    /// Two pixels to a cell, one above the other and each in its own colour. Every terminal has these blocks.
    #[default]
    HalfBlocks,
    /// Two by two pixels to a cell, in the best two colours.
    Quadrants,
    /// Two by three pixels to a cell, in the best two colours. These blocks came in Unicode 13.
    Sextants,
    /// Two by four pixels to a cell, in the best two colours. These blocks came in Unicode 16.
    Octants,
    /// Two by four braille dots to a cell, in the best two colours.
    Braille,
    /// The ASCII character whose shape is nearest, on black.
    Ascii,
    /// One of these characters by brightness, on black. The darkest comes first.
    Ramp(&'static str),
}

impl GlyphMode {
    /// The usual brightness ramp, of 17 characters.
    pub const RAMP: Self = Self::Ramp(" .:!/r(l1Z4H9W8$@");
    /// One glyph mode of each kind.
    pub const ALL: [Self; 7] = [
        Self::HalfBlocks,
        Self::Quadrants,
        Self::Sextants,
        Self::Octants,
        Self::Braille,
        Self::Ascii,
        Self::RAMP,
    ];

    /// The best glyph mode that a host with `abilities` can surely draw.
    pub fn best_for(abilities: Abilities) -> Self {
        if abilities.colors <= ColorDepth::Palette16 {
            return Self::RAMP;
        }
        match abilities.blocks {
            Blocks::Halves => Self::HalfBlocks,
            Blocks::Sextants => Self::Sextants,
            Blocks::Octants => Self::Octants,
        }
    }

    /// The mode's name, as a player reads it and as `--glyphs` takes it.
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

    /// The mode after this one in [`ALL`](Self::ALL), or the first after the last, for a key that cycles
    /// through them.
    pub fn next(self) -> Self {
        // Modes are compared by name, so that any ramp counts as `RAMP`.
        let index = Self::ALL.iter().position(|mode| mode.name() == self.name()).unwrap_or(0);
        Self::ALL[(index + 1) % Self::ALL.len()]
    }

    /// The columns and rows of pixels that one cell shows in this mode.
    pub fn resolution(self) -> Size {
        match self {
            Self::Ramp(_) => Size::new(1, 1),
            Self::HalfBlocks => Size::new(1, 2),
            Self::Quadrants => Size::new(2, 2),
            Self::Sextants => Size::new(2, 3),
            Self::Octants | Self::Braille | Self::Ascii => Size::new(2, 4),
        }
    }

    /// Stretches `picture` over `canvas`, and replaces every cell with one that shows its part of the picture.
    ///
    /// Where the picture is transparent, so are the cells. With [`ColorDepth::None`], blocks and braille show
    /// brightness by dithering.
    pub fn fit(self, picture: &Picture, canvas: &mut Canvas, colors: ColorDepth) {
        let size = canvas.size();
        let is_too_large =
            size.area() > Canvas::MAX_CELLS as u64 || size.width.max(size.height) > Canvas::MAX_SIDE;
        if picture.size().area() == 0 || is_too_large {
            canvas.clear();
            return;
        }

        let mut fitter = RowFitter::default();
        fitter.prepare(self, colors, picture.size(), size);
        for y in 0..size.height {
            canvas.set_row((0, y), fitter.fit_row(picture, y));
        }
    }

    #[inline]
    fn two_color_cell(self, subcells: &[Subcell]) -> Cell {
        let preferred =
            if self == Self::Braille { Foreground::Brighter } else { Foreground::WithLastSubcell };
        let fitted = two_colors::fit(subcells, preferred);
        let character = if fitted.mask == 0 { ' ' } else { self.character(fitted.mask) };
        Cell::new(character, fitted.foreground.on(fitted.background))
    }

    fn dithered_cell(self, subcells: &[Subcell], at: Point) -> Cell {
        if subcells.iter().all(|subcell| subcell.w < f32::from(HALF_OPAQUE)) {
            return Cell::EMPTY;
        }
        let mask = dither::mask(subcells, at, self.resolution());
        Cell::BLANK.with_glyph(self.character(mask))
    }

    /// The block or braille character that covers the subcells in `mask`.
    #[inline]
    fn character(self, mask: u8) -> char {
        match self {
            Self::HalfBlocks => match mask {
                0b00 => ' ',
                0b01 => '▀',
                0b10 => '▄',
                _ => '█',
            },
            Self::Quadrants => blocks::quadrant(mask),
            Self::Sextants => blocks::sextant(mask),
            Self::Braille if mask == 0 => ' ',
            Self::Braille => blocks::braille(mask),
            _ => blocks::octant(mask),
        }
    }
}
