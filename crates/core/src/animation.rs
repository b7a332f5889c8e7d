//! Surfaces shown one after another.

use std::sync::Arc;

use crate::canvas::{Canvas, Surface};
use crate::cell::{Cell, Style};
use crate::color::Color;
use crate::geometry::{Point, Rect, Size};
use crate::random::Random;

/// No frame is shown for less, which keeps time moving whatever a file says.
const SHORTEST_FRAME: f64 = 0.001;
/// Ages are sums of sixtieths, which must not fall just short of a frame that they are meant to reach.
const SLACK: f64 = 1e-5;

/// Frames, and how far they have played. Copies share the frames, and play by themselves.
///
/// ```
/// # use runegrid_core::*;
/// let mut spinner = Animation::glyphs("|/-\\", Color::GOLD, 0.4);
/// spinner.advance(0.25);
/// assert_eq!(spinner.frame().text_rows(), ["-"]);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Animation {
    /// Whether time moves it. It is on at first, and goes off when an animation that does not repeat ends.
    pub playing: bool,
    /// Whether it starts again at its end. It is on at first.
    pub repeats: bool,
    /// The cell of a frame that stands at the position of its node or entity.
    pub center: Point,
    /// Each frame, with the time at which it ends. There is at least one.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "at_least_one"))]
    frames: Arc<[(Surface, f64)]>,
    age: f64,
    /// The seconds that it has been advanced by, which the effects in its frames go by.
    clock: f64,
    /// A frame that has effects, with its index. It is a copy, since the frames are shared.
    #[cfg_attr(feature = "serde", serde(skip))]
    live: Option<Box<(usize, Surface)>>,
    just_ended: bool,
    just_changed: bool,
}

#[cfg(feature = "serde")]
fn at_least_one<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Arc<[(Surface, f64)]>, D::Error> {
    let frames: Arc<[_]> = serde::Deserialize::deserialize(deserializer)?;
    if frames.is_empty() { Err(serde::de::Error::custom("an animation has no frames")) } else { Ok(frames) }
}

/// One frame, which stays.
impl From<Surface> for Animation {
    fn from(frame: Surface) -> Self {
        Self::new([frame], 1.0)
    }
}

impl Animation {
    /// `frames`, which take `seconds` in all.
    pub fn new(frames: impl IntoIterator<Item = Surface>, seconds: f32) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        let each = seconds / frames.len() as f32;
        Self::timed(frames.into_iter().map(|frame| (frame, each)))
    }

    /// Frames that each have their own seconds.
    pub fn timed(frames: impl IntoIterator<Item = (Surface, f32)>) -> Self {
        let mut end = 0.0;
        let ends = frames.into_iter().map(|(frame, seconds)| {
            end += f64::from(seconds.min(f32::MAX)).max(SHORTEST_FRAME);
            (frame, end)
        });
        let mut frames: Vec<_> = ends.collect();
        if frames.is_empty() {
            frames.push((Surface::default(), SHORTEST_FRAME));
        }
        let (frames, center) = (frames.into(), Point::ZERO);
        Self {
            playing: true,
            repeats: true,
            center,
            frames,
            age: 0.0,
            clock: 0.0,
            live: None,
            just_ended: false,
            just_changed: false,
        }
    }

    /// A frame for each glyph of `text`.
    pub fn glyphs(text: &str, style: impl Into<Style>, seconds: f32) -> Self {
        let style = style.into();
        let frames = crate::text::glyphs(text).map(|glyph| {
            let mut frame = Surface::new((glyph.width(), 1));
            frame.put((0, 0), glyph, style);
            frame
        });
        Self::new(frames, seconds)
    }

    /// `sheet` cut into frames of `size`, row by row.
    pub fn from_sheet(sheet: &Canvas, size: impl Into<Size>, seconds: f32) -> Self {
        let size = size.into();
        let count = |room: i32, each: i32| if each > 0 { room / each } else { 0 };
        let grid = Rect::new(0, 0, count(sheet.width(), size.width), count(sheet.height(), size.height));
        let frames = grid.points().map(|at| {
            let mut frame = Surface::new(size);
            frame.copy_from(sheet, Rect::at((at.x * size.width, at.y * size.height), size), (0, 0));
            frame
        });
        Self::new(frames, seconds)
    }

    /// `count` frames of static, as on a television with no signal.
    pub fn noise(size: impl Into<Size>, count: usize, seconds: f32, random: &mut Random) -> Self {
        let size = size.into();
        let frames = (0..count).map(|_| {
            let mut frame = Surface::new(size);
            frame.update(frame.area(), |_, cell| {
                let grey = Color::BLACK.mix(Color::WHITE, random.fraction());
                *cell = Cell::new(*random.pick(&[' ', '░', '▒', '▓']).unwrap_or(&' '), grey.on(Color::BLACK));
            });
            frame
        });
        Self::new(frames, seconds)
    }

    /// The same animation, stopping at its last frame.
    pub fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// The same animation with another [`center`](Self::center).
    pub fn centered_on(self, center: impl Into<Point>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// Every frame, with its seconds.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (&Surface, f32)> {
        self.frames
            .iter()
            .enumerate()
            .map(|(index, (frame, end))| (frame, (end - self.start_of(index)) as f32))
    }

    /// The frame that shows now.
    pub fn frame(&self) -> &Surface {
        let index = self.index();
        self.live.as_ref().filter(|live| live.0 == index).map_or(&self.frames[index].0, |live| &live.1)
    }

    /// The number of the frame that shows now, from 0.
    pub fn index(&self) -> usize {
        self.frames.partition_point(|(_, end)| *end <= self.age + SLACK).min(self.frames.len() - 1)
    }

    /// Goes to the start of a frame. Past the last, it counts on from the first.
    pub fn go_to(&mut self, index: usize) {
        self.age = self.start_of(index % self.frames.len());
    }

    /// Goes to the next frame.
    pub fn step(&mut self) {
        self.go_to(self.index() + 1);
    }

    /// Plays from the first frame.
    pub fn restart(&mut self) {
        (self.age, self.playing) = (0.0, true);
    }

    fn start_of(&self, index: usize) -> f64 {
        self.frames[..index].last().map_or(0.0, |(_, end)| *end)
    }

    /// Lets `seconds` pass. The engine does this for the animations of nodes and entities.
    pub fn advance(&mut self, seconds: f64) {
        let (before, length) = (self.index(), self.start_of(self.frames.len()));
        self.age += if self.playing { seconds.max(0.0) } else { 0.0 };
        self.just_ended = self.playing && self.age + SLACK >= length;
        if self.just_ended && self.repeats {
            self.age = (self.age + SLACK) % length - SLACK;
        } else if self.just_ended {
            (self.age, self.playing) = (length, false);
        }
        let index = self.index();
        (self.just_changed, self.clock) = (index != before, self.clock + seconds);
        match &mut self.live {
            Some(live) if live.0 == index => live.1.advance_effects(seconds),
            live => {
                let frame =
                    Some(&self.frames[index].0).filter(|frame| frame.next_effect_change().is_finite());
                *live = frame.map(|frame| Box::new((index, frame.clone())));
                live.iter_mut().for_each(|live| live.1.advance_effects(self.clock));
            }
        }
    }

    /// Whether its last frame ended in this tick.
    pub fn just_ended(&self) -> bool {
        self.just_ended
    }

    /// Whether another frame began in this tick.
    pub fn just_changed(&self) -> bool {
        self.just_changed
    }

    /// The seconds until it next looks different or ends, which may be infinite.
    pub fn next_change(&self) -> f64 {
        let moves = self.playing && !(self.repeats && self.frames.len() == 1);
        let own = if moves { (self.frames[self.index()].1 - self.age).max(0.0) } else { f64::INFINITY };
        own.min(self.frame().next_effect_change())
    }
}
