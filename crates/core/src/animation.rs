//! Surfaces shown one after another.

use std::sync::Arc;

use crate::AGE_TOLERANCE;
use crate::canvas::{Canvas, Surface};
use crate::cell::Cell;
use crate::color::Color;
use crate::geometry::{Point, Rect, Size};
use crate::glyph;
use crate::random::Random;
use crate::style::Style;

/// The shortest time for which a frame is shown. It keeps time moving even if a file specifies frames of no length.
const MIN_FRAME_SECONDS: f64 = 0.001;

const NOISE_GLYPHS: [char; 4] = [' ', '░', '▒', '▓'];

/// A sequence of frames of cells, together with its playback position.
///
/// Put one in an entity's `Look` or on a `Node`, and the engine plays it. To play one yourself, call
/// [`advance`](Self::advance) in each tick, and draw its [`frame`](Self::frame). It repeats, unless it is made with
/// [`once`](Self::once). Clones share the frames, so they are cheap, and each plays by itself.
///
/// The `seconds` of a constructor are for *all* the frames together. [`timed`](Self::timed) takes a time for each.
///
/// For frames of pixels there is [`Reel`](crate::Reel), and to animate cells that are drawn already there is
/// [`Effect`](crate::Effect).
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut explosion = Animation::glyphs(".oO*", Color::ORANGE, 0.4).once();
/// explosion.advance(0.25);
/// assert_eq!(explosion.frame().text_rows(), ["O"]);
///
/// explosion.advance(0.25);
/// assert!(explosion.just_ended());
/// assert_eq!(explosion.frame().text_rows(), ["*"]);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Animation {
    /// Whether the animation is playing. This starts as true, and becomes false when a non-repeating animation ends.
    pub playing: bool,
    /// Whether the animation starts again at its end. The default is true.
    pub repeats: bool,
    /// The cell of a frame that stands at the position of the animation's node or entity.
    #[doc(alias = "anchor", alias = "origin")]
    pub center: Point,
    /// The frames, of which there is always at least one.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "serialize::at_least_one_frame"))]
    frames: Arc<[Frame]>,
    /// The seconds since the current round of the animation began.
    age: f64,
    /// The total seconds that the animation has been advanced by. The effects in its frames use this as their time.
    clock: f64,
    #[cfg_attr(feature = "serde", serde(skip))]
    live_frame: Option<Box<LiveFrame>>,
    just_ended: bool,
    just_changed: bool,
}

#[derive(Debug)]
struct Frame {
    surface: Surface,
    /// The age of the animation at which this frame ends.
    end: f64,
}

/// A copy of the current frame, on which its effects play. The frames themselves are shared, so they cannot be changed.
#[derive(Clone, Debug)]
struct LiveFrame {
    index: usize,
    surface: Surface,
}

impl Animation {
    /// Makes an animation of `frames`, which share `seconds` evenly.
    pub fn new(frames: impl IntoIterator<Item = Surface>, seconds: f32) -> Self {
        let frames: Vec<Surface> = frames.into_iter().collect();
        let seconds_each = seconds / frames.len() as f32;
        Self::timed(frames.into_iter().map(|frame| (frame, seconds_each)))
    }

    /// Makes an animation from pairs of a frame and its seconds. If there are no pairs, it gets one empty frame.
    pub fn timed(timed_frames: impl IntoIterator<Item = (Surface, f32)>) -> Self {
        let mut frames = Vec::new();
        let mut end = 0.0;
        for (surface, seconds) in timed_frames {
            let finite_seconds = seconds.min(f32::MAX);
            end += f64::from(finite_seconds).max(MIN_FRAME_SECONDS);
            frames.push(Frame { surface, end });
        }
        if frames.is_empty() {
            frames.push(Frame { surface: Surface::default(), end: MIN_FRAME_SECONDS });
        }

        Self {
            playing: true,
            repeats: true,
            center: Point::ZERO,
            frames: frames.into(),
            age: 0.0,
            clock: 0.0,
            live_frame: None,
            just_ended: false,
            just_changed: false,
        }
    }

    /// Makes an animation with a frame for each glyph of `text`, which take `seconds` in all.
    pub fn glyphs(text: &str, style: impl Into<Style>, seconds: f32) -> Self {
        let style = style.into();
        let mut frames = Vec::new();
        for glyph in glyph::glyphs(text) {
            let mut frame = Surface::new((glyph.width(), 1));
            frame.put((0, 0), glyph, style);
            frames.push(frame);
        }
        Self::new(frames, seconds)
    }

    /// Makes an animation by cutting `sheet` into frames of `size`, row by row, which take `seconds` in all.
    pub fn from_sheet(sheet: &Canvas, size: impl Into<Size>, seconds: f32) -> Self {
        let size = size.into();
        if size.area() == 0 {
            return Self::new([], seconds);
        }
        let grid = Rect::new(0, 0, sheet.width() / size.width, sheet.height() / size.height);

        let mut frames = Vec::new();
        for place in grid.points() {
            let corner = Point::new(place.x * size.width, place.y * size.height);
            let mut frame = Surface::new(size);
            frame.copy_from(sheet, Rect::at(corner, size), (0, 0));
            frames.push(frame);
        }
        Self::new(frames, seconds)
    }

    /// Makes `count` frames of static, as on a television with no signal, which take `seconds` in all.
    pub fn noise(size: impl Into<Size>, count: usize, seconds: f32, random: &mut Random) -> Self {
        let size = size.into();
        let mut frames = Vec::new();
        for _ in 0..count {
            let mut frame = Surface::new(size);
            frame.update(frame.area(), |_, cell| {
                let grey = Color::BLACK.mix(Color::WHITE, random.fraction());
                let glyph_index = random.range(0..NOISE_GLYPHS.len());
                *cell = Cell::new(NOISE_GLYPHS[glyph_index], grey.on(Color::BLACK));
            });
            frames.push(frame);
        }
        Self::new(frames, seconds)
    }

    /// Makes the animation stop at its last frame, and not repeat.
    pub fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// Sets the animation's [`center`](Self::center): the cell that stands at the position of its node or entity.
    pub fn centered_on(self, center: impl Into<Point>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// Iterates over all the frames, each with the seconds for which it shows.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (&Surface, f32)> {
        self.frames.iter().enumerate().map(|(index, frame)| {
            let seconds = frame.end - self.start_of(index);
            (&frame.surface, seconds as f32)
        })
    }

    /// Returns the frame that is showing.
    pub fn frame(&self) -> &Surface {
        let index = self.index();
        match &self.live_frame {
            Some(live) if live.index == index => &live.surface,
            _ => &self.frames[index].surface,
        }
    }

    /// Returns the index of the frame that is showing, counted from 0.
    pub fn index(&self) -> usize {
        let ended_frames = self.frames.partition_point(|frame| frame.end <= self.age + AGE_TOLERANCE);
        ended_frames.min(self.frames.len() - 1)
    }

    /// Goes to the start of the frame at `index`. An index past the last frame wraps round to the first.
    #[doc(alias = "seek", alias = "set_frame")]
    pub fn go_to(&mut self, index: usize) {
        self.age = self.start_of(index % self.frames.len());
    }

    /// Goes to the next frame, or from the last to the first.
    pub fn step(&mut self) {
        self.go_to(self.index() + 1);
    }

    /// Plays the animation from its first frame.
    pub fn restart(&mut self) {
        self.age = 0.0;
        self.playing = true;
    }

    /// The age at which the frame at `index` begins. For the index past the last frame, this is the animation's length.
    fn start_of(&self, index: usize) -> f64 {
        if index == 0 { 0.0 } else { self.frames[index - 1].end }
    }

    /// Lets `seconds` pass for the animation. The engine does this for the animations of nodes and entities.
    pub fn advance(&mut self, seconds: f64) {
        let index_before = self.index();
        self.just_ended = false;
        if self.playing {
            self.advance_age(seconds);
        }
        let index = self.index();
        self.just_changed = index != index_before;

        self.clock += seconds;
        match &mut self.live_frame {
            Some(live) if live.index == index => live.surface.advance_effects(seconds),
            _ => self.live_frame = self.make_live_frame(index),
        }
    }

    fn advance_age(&mut self, seconds: f64) {
        self.age += seconds.max(0.0);
        let length = self.start_of(self.frames.len());
        self.just_ended = self.age + AGE_TOLERANCE >= length;
        if !self.just_ended {
            return;
        }

        if self.repeats {
            self.age = (self.age + AGE_TOLERANCE) % length - AGE_TOLERANCE;
        } else {
            self.age = length;
            self.playing = false;
        }
    }

    /// Clones the frame at `index` so that its effects can play. Returns `None` if it has no effect that will change.
    fn make_live_frame(&self, index: usize) -> Option<Box<LiveFrame>> {
        let shared = &self.frames[index].surface;
        if shared.next_effect_change().is_infinite() {
            return None;
        }
        let mut surface = shared.clone();
        surface.advance_effects(self.clock);
        Some(Box::new(LiveFrame { index, surface }))
    }

    /// Returns whether the last frame ended in the latest tick.
    pub fn just_ended(&self) -> bool {
        self.just_ended
    }

    /// Returns whether another frame began in the latest tick.
    pub fn just_changed(&self) -> bool {
        self.just_changed
    }

    /// Returns the seconds until the animation next looks different or ends, which may be infinite.
    pub fn next_change(&self) -> f64 {
        let until_effect_changes = self.frame().next_effect_change();
        let is_one_endless_frame = self.repeats && self.frames.len() == 1;
        if !self.playing || is_one_endless_frame {
            return until_effect_changes;
        }
        let until_frame_ends = (self.frames[self.index()].end - self.age).max(0.0);
        until_frame_ends.min(until_effect_changes)
    }
}

/// Makes a still animation of one frame.
impl From<Surface> for Animation {
    fn from(frame: Surface) -> Self {
        Self::new([frame], 1.0)
    }
}

/// Saves store a frame as a pair of its surface and its end time.
#[cfg(feature = "serde")]
mod serialize {
    use std::sync::Arc;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Frame;

    impl Serialize for Frame {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            (&self.surface, self.end).serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Frame {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let (surface, end) = Deserialize::deserialize(deserializer)?;
            Ok(Self { surface, end })
        }
    }

    pub(super) fn at_least_one_frame<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Arc<[Frame]>, D::Error> {
        let frames: Arc<[Frame]> = Deserialize::deserialize(deserializer)?;
        if frames.is_empty() {
            return Err(Error::custom("an animation has no frames"));
        }
        Ok(frames)
    }
}
