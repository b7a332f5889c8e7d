//! Art that an entity carries about.

use std::sync::Arc;

use glam::{Vec2, vec2};

use crate::color::Color;
use crate::geometry::{Bounds, Rect, Size};
use crate::picture::Picture;
use crate::sprite::{Art, Flip, Sprite};

/// Pictures that show one after another. Copies share them. Any one [`Art`] converts to a reel.
#[derive(Clone, Debug)]
pub struct Reel {
    /// With the seconds at which each ends.
    frames: Arc<[(Art, f64)]>,
    repeats: bool,
}

impl Reel {
    /// Each frame for its own number of seconds, round and round.
    pub fn new(frames: impl IntoIterator<Item = (Art, f32)>) -> Self {
        let mut end = 0.0;
        let timed = |(art, seconds): (Art, f32)| {
            end += f64::from(seconds.max(0.0));
            (art, end)
        };
        Self { frames: frames.into_iter().map(timed).collect(), repeats: true }
    }

    /// These frames of a `sheet` that is cut to `size` and counted row by row, for `seconds` each.
    pub fn from_sheet(
        sheet: &Arc<Picture>,
        size: impl Into<Size>,
        frames: impl IntoIterator<Item = u16>,
        seconds: f32,
    ) -> Self {
        let Size { width, height } = size.into();
        let columns = (sheet.size().width / width.max(1)).max(1);
        let part = |index: i32| {
            Rect::new(index % columns * width.max(0), (index / columns).saturating_mul(height), width, height)
        };
        Self::new(frames.into_iter().map(|index| (Art::part(sheet, part(index.into())), seconds)))
    }

    /// The same reel, staying on its last frame.
    pub fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// Its frames, each with the seconds at which it ends. Copies of a reel give the same slice.
    pub fn timeline(&self) -> &[(Art, f64)] {
        &self.frames
    }

    /// Whether it goes round and round, and does not stay on its last frame.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// The reel that has this [`timeline`](Self::timeline), and [`repeats`](Self::repeats) or not.
    pub fn from_timeline(frames: Vec<(Art, f64)>, repeats: bool) -> Self {
        Self { frames: frames.into(), repeats }
    }

    /// Whether it shows the same as `other` at every moment, though its sheets may be copies.
    fn looks_like(&self, other: &Self) -> bool {
        let is_same_frame = |((art, end), (other_art, other_end)): (&(Art, f64), &(Art, f64))| {
            end == other_end && art.looks_like(other_art)
        };
        self.repeats == other.repeats
            && self.frames.len() == other.frames.len()
            && self.frames.iter().zip(other.frames.iter()).all(is_same_frame)
    }

    /// The seconds of one round.
    pub fn length(&self) -> f64 {
        self.frames.last().map_or(0.0, |(_, end)| *end)
    }

    /// The frame that shows after `age` seconds, and the seconds until another does.
    pub fn at(&self, age: f64) -> Option<(&Art, f64)> {
        // Ages are sums of sixtieths, which must not fall just short of a frame's end.
        let age = if self.repeats && self.length() > 0.0 { (age + 1e-5) % self.length() } else { age + 1e-5 };
        let last = self.frames.len().checked_sub(1)?;
        let index = self.frames.partition_point(|(_, end)| *end <= age).min(last);
        let stays = last == 0 || (index == last && !self.repeats) || self.length() == 0.0;
        Some((&self.frames[index].0, if stays { f64::INFINITY } else { self.frames[index].1 - age }))
    }
}

impl<T: Into<Art>> From<T> for Reel {
    fn from(art: T) -> Self {
        Self::new([(art.into(), 0.0)])
    }
}

/// A component: a picture or an animation that shows at an entity's position, to the pixel.
///
/// ```
/// # use runegrid_core::*;
/// let mut hero = Image::new(Color::RED, vec2(1.0, 2.0));
/// hero.flip = Flip::HORIZONTAL;
/// ```
#[derive(Clone, Debug)]
pub struct Image {
    /// What it shows.
    pub reel: Reel,
    /// The seconds for which that has played.
    pub age: f64,
    /// Its width and height, in tiles; or with no camera, in cells.
    pub size: Vec2,
    /// The point of it, from 0 to 1 across, that is at the position. At first that is the middle of its bottom edge.
    pub anchor: Vec2,
    /// How it is mirrored.
    pub flip: Flip,
    /// Its turn about its centre, clockwise, in radians.
    pub rotation: f32,
    /// Multiplies its colours and alpha.
    pub tint: Color,
    /// Higher ones are drawn in front. Of equals, the one with the higher id is.
    pub z: i32,
    /// Whether it is drawn.
    pub visible: bool,
}

impl Image {
    /// `reel`, stretched to `size`.
    pub fn new(reel: impl Into<Reel>, size: Vec2) -> Self {
        Self {
            reel: reel.into(),
            age: 0.0,
            size,
            anchor: vec2(0.5, 1.0),
            flip: Flip::empty(),
            rotation: 0.0,
            tint: Color::WHITE,
            z: 0,
            visible: true,
        }
    }

    /// Shows `reel` from its start, unless it is showing already.
    pub fn play(&mut self, reel: &Reel) {
        if Arc::ptr_eq(&self.reel.frames, &reel.frames) {
            return;
        }
        // An image that was loaded from a save has a copy of its reel, and goes on where it was.
        if !self.reel.looks_like(reel) {
            self.age = 0.0;
        }
        self.reel = reel.clone();
    }

    /// Where it lies when it stands at `position`.
    pub fn bounds(&self, position: Vec2) -> Bounds {
        Bounds::at(position - self.anchor * self.size, self.size)
    }

    /// Its frame, stretched over `cells`, unless it is hidden.
    pub fn sprite(&self, cells: Bounds) -> Option<Sprite> {
        let (art, _) = self.reel.at(self.age).filter(|_| self.visible)?;
        Some(Sprite {
            art: art.clone(),
            bounds: cells,
            flip: self.flip,
            rotation: self.rotation,
            tint: self.tint,
        })
    }
}
