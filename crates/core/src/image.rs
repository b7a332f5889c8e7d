//! The component that shows a picture on an entity.

use glam::{Vec2, vec2};

use crate::color::Color;
use crate::flip::Flip;
use crate::geometry::Bounds;
use crate::reel::Reel;
use crate::sprite::Sprite;

/// A component that shows a picture or an animation at an entity's `Position`, with pixel precision.
///
/// The engine draws and plays it. With a [`Camera`](crate::Camera) in `cx.resources`, its position and its size are in
/// tiles; otherwise they are in cells. In a terminal, a pixel is half a cell.
///
/// The position is at the image's *feet*, the middle of its bottom edge, until you change the
/// [`anchor`](Self::anchor).
///
/// | Type | Is |
/// |---|---|
/// | [`Picture`](crate::Picture) | Pixels in memory |
/// | [`Art`](crate::Art) | A part of a picture, a cell or a colour |
/// | [`Reel`] | Frames of art, with their times |
/// | `Image` | A reel that plays on an entity |
/// | [`Sprite`] | Art at a place on the screen, for one frame |
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::with_size(Context::wait, (4, 3));
/// let feet = vec2(2.0, 3.0);
/// let image = Image::new(Color::RED, vec2(2.0, 1.0));
/// assert_eq!(image.bounds(feet), Bounds::from(Rect::new(1, 2, 2, 1)));
///
/// game.world().spawn((Position(feet), image));
/// game.advance(1);
/// assert_eq!(game.screen().row(2)[1].background, Color::RED);
/// ```
// Saves name a transient component by its type's path, so this must stay `runegrid_core::image::Image`.
#[derive(Clone, Debug)]
pub struct Image {
    /// The frames that the image shows. To change them, call [`play`](Self::play).
    pub reel: Reel,
    /// The seconds for which the reel has played.
    pub age: f64,
    /// The image's width and height: in tiles if there is a camera, and otherwise in cells.
    pub size: Vec2,
    /// The point of the image that stands at the position, from `(0, 0)` at its top left to `(1, 1)`.
    ///
    /// The default is `(0.5, 1)`, the middle of its bottom edge.
    pub anchor: Vec2,
    /// How the image is mirrored.
    pub flip: Flip,
    /// Whether the [`anchor`](Self::anchor) is flipped with the art, so that a character turns round on the spot.
    ///
    /// Otherwise, as at first, the image covers the same rectangle however it is flipped.
    #[doc(alias = "pivot")]
    pub flips_about_anchor: bool,
    /// The image's rotation about its centre, clockwise, in radians.
    pub rotation: f32,
    /// The colour that multiplies the image's colours and alpha. White changes nothing.
    pub tint: Color,
    /// The drawing order: a higher `z` is in front. If two images have the same `z`, the entity with the higher id is in front.
    pub z: i32,
    /// Whether the image is drawn.
    pub visible: bool,
}

impl Image {
    /// Makes an image that shows `reel`, stretched to `size`. A colour, a cell or a picture will do for the reel.
    pub fn new(reel: impl Into<Reel>, size: Vec2) -> Self {
        Self {
            reel: reel.into(),
            age: 0.0,
            size,
            anchor: vec2(0.5, 1.0),
            flip: Flip::empty(),
            flips_about_anchor: false,
            rotation: 0.0,
            tint: Color::WHITE,
            z: 0,
            visible: true,
        }
    }

    /// Plays `reel` from its start, unless it is already playing. This is safe to call in every tick.
    pub fn play(&mut self, reel: &Reel) {
        if self.reel.shares_frames_with(reel) {
            return;
        }
        // An image that was loaded from a save has a copy of its reel, and must continue from where it was.
        if !self.reel.looks_like(reel) {
            self.age = 0.0;
        }
        self.reel = reel.clone();
    }

    /// Returns the rectangle that the image covers when its entity stands at `position`.
    pub fn bounds(&self, position: Vec2) -> Bounds {
        let anchor = if self.flips_about_anchor { self.flip.apply(self.anchor) } else { self.anchor };
        Bounds::at(position - anchor * self.size, self.size)
    }

    /// Makes the sprite that shows the current frame over `cells`, unless the image is hidden or has no frames.
    pub fn sprite(&self, cells: Bounds) -> Option<Sprite> {
        if !self.visible {
            return None;
        }
        let art = self.reel.frame_at(self.age)?;
        Some(Sprite {
            art: art.clone(),
            bounds: cells,
            flip: self.flip,
            rotation: self.rotation,
            tint: self.tint,
        })
    }
}
