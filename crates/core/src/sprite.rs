//! Art placed more finely than a cell.

use std::sync::Arc;

use crate::cell::Cell;
use crate::color::Color;
use crate::flip::Flip;
use crate::geometry::{Bounds, Rect};
use crate::picture::Picture;

/// What a [`Sprite`] shows: a part of a picture, or a cell.
///
/// Functions take `impl Into<Art>`, so pass an `&Arc<Picture>` for the whole of it, a [`Cell`], or a [`Color`] for a plain
/// rectangle. Call [`Art::part`] for one frame of a sprite sheet.
///
/// ```
/// use std::sync::Arc;
///
/// use runegrid::prelude::*;
///
/// let sheet = Arc::new(Picture::new((32, 16)));
/// let second_frame = Art::part(&sheet, (16, 0, 16, 16));
/// assert_ne!(second_frame, Art::from(&sheet));
/// ```
#[derive(Clone, Debug)]
pub enum Art {
    /// A rectangle of a sheet, stretched over the sprite.
    Picture {
        /// The whole picture, which sprites share.
        sheet: Arc<Picture>,
        /// The pixels of the sheet to show.
        source: Rect,
    },
    /// A glyph, repeated in every cell of the sprite, on its background.
    Cell(Cell),
}

impl Art {
    /// Makes the art that shows the rectangle `source` of `sheet`, in pixels.
    pub fn part(sheet: &Arc<Picture>, source: impl Into<Rect>) -> Self {
        Self::Picture { sheet: Arc::clone(sheet), source: source.into() }
    }

    /// Whether this art equals `other`, or is the same part of a separate copy of the sheet.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Picture { sheet, source }, Self::Picture { sheet: other_sheet, source: other_source }) => {
                source == other_source && sheet == other_sheet
            }
            _ => self == other,
        }
    }
}

/// Makes the art that shows the whole picture.
impl From<&Arc<Picture>> for Art {
    fn from(sheet: &Arc<Picture>) -> Self {
        Self::part(sheet, sheet.area())
    }
}

impl From<Cell> for Art {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

/// Makes the art that shows a plain rectangle.
impl From<Color> for Art {
    fn from(color: Color) -> Self {
        Self::Cell(Cell::new(' ', Color::DEFAULT.on(color)))
    }
}

/// Sheets are compared by identity, which makes comparing two frames cheap.
impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Picture { sheet, source }, Self::Picture { sheet: other_sheet, source: other_source }) => {
                Arc::ptr_eq(sheet, other_sheet) && source == other_source
            }
            (Self::Cell(cell), Self::Cell(other)) => cell == other,
            _ => false,
        }
    }
}

/// [`Art`] at a place on the screen, which need not be aligned to whole cells.
///
/// In a scene's `draw`, push sprites to `cx.sprites`. They last for that one frame, and later ones are in front. For art
/// that follows an entity by itself, give the entity an [`Image`](crate::Image).
///
/// A window shows a picture's real pixels. A terminal shows half blocks, two pixels to a cell. The bounds are always in
/// the screen's cells, so use [`Camera::project`](crate::Camera::project) for a place in a world.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Spark;
///
/// impl Scene for Spark {
///     fn update(&mut self, _: &mut Context) {}
///
///     fn draw(&self, cx: &mut DrawContext) {
///         let half_a_cell = Bounds::at(vec2(1.0, 0.5), vec2(1.0, 0.5));
///         cx.sprites.push(Sprite::new(Color::GOLD, half_a_cell));
///     }
/// }
///
/// let game = Harness::with_size(Spark, (3, 1));
/// assert_eq!(game.rows(), [" ▄"]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// The picture, cell or colour that the sprite shows.
    pub art: Art,
    /// Where the sprite lies on the screen, in cells and fractions of a cell.
    pub bounds: Bounds,
    /// How the sprite is mirrored.
    pub flip: Flip,
    /// The sprite's rotation about its centre, clockwise, in radians.
    pub rotation: f32,
    /// The colour that multiplies the sprite's colours and alpha. White changes nothing.
    pub tint: Color,
}

impl Sprite {
    /// Makes a sprite that shows `art` stretched over `bounds`, with no flip, rotation or tint.
    pub fn new(art: impl Into<Art>, bounds: impl Into<Bounds>) -> Self {
        Self {
            art: art.into(),
            bounds: bounds.into(),
            flip: Flip::empty(),
            rotation: 0.0,
            tint: Color::WHITE,
        }
    }
}
