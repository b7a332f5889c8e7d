//! Looks that change with time.
//!
//! An effect holds no state: it is a function from its age and a cell to the cell that shows. So one effect can be
//! shared by any number of cells, no time is lost between the steps of a sequence, and nothing needs restoring.

use std::fmt;
use std::sync::Arc;

use crate::cell::{Cell, Style};
use crate::color::{Color, Gradient, Shades};
use crate::ease::Ease;
use crate::geometry::Point;
use crate::glyph::Glyph;

/// Ages are sums of sixtieths, which must not fall just short of a boundary that they are meant to reach.
const SLACK: f64 = 1e-5;

/// A look that changes with time, laid over cells as they are shown. The cells themselves stay as they are.
///
/// ```
/// # use runegrid_core::*;
/// let hit = Effect::recolor(Color::WHITE.on(Color::RED)).lasting(0.1).then(Effect::fade_from(Color::RED, 0.4));
/// let mut surface = Surface::from_text("orc");
/// surface.add_effect(surface.area(), hit);
/// assert_eq!(surface.shown((0, 0)).unwrap().background, Color::RED);
///
/// surface.advance_effects(0.5);
/// assert_eq!(surface.shown((0, 0)), surface.get((0, 0)));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Effect {
    kind: Arc<Kind>,
    seconds: f64,
}

/// What a [custom](Effect::custom) effect is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The seconds since the effect began.
    pub seconds: f64,
    /// How much of its time has passed, from 0 to 1. It stays 0 in an endless effect.
    pub progress: f32,
    /// Where the cell is.
    pub at: Point,
}

type Change = Box<dyn Fn(&mut Cell, Moment) + Send + Sync>;

enum Kind {
    /// The same change throughout, so a waiting game need not wake for it.
    Still(Change),
    Moving(Change),
    Sequence(Vec<Effect>),
    Parallel(Vec<Effect>),
    Repeat(Effect),
    Reversed(Effect),
    Eased(Effect, Ease),
    /// Cut short, or held at its end.
    Lasting(Effect),
}

impl Effect {
    fn new(kind: Kind, seconds: f64) -> Self {
        Self { kind: Arc::new(kind), seconds: seconds.max(0.0) }
    }

    /// Shows nothing new for `seconds`: a gap in a sequence.
    pub fn delay(seconds: f32) -> Self {
        Self::new(Kind::Still(Box::new(|_, _| {})), seconds.into())
    }

    /// No effect. Adding it takes away the one that cells had.
    pub fn none() -> Self {
        Self::delay(0.0)
    }

    /// Shows cells in `style`, with no end.
    pub fn recolor(style: impl Into<Style>) -> Self {
        let style = style.into();
        Self::new(Kind::Still(Box::new(move |cell, _| *cell = cell.restyled(style))), f64::INFINITY)
    }

    /// Shows and hides the glyph, each for `seconds`, with no end.
    pub fn blink(seconds: f32) -> Self {
        Self::alternate(seconds, |cell, _| *cell = Cell { background: cell.background, ..Cell::EMPTY })
    }

    /// Blinks between the cell's own look and `style`. With [`Attributes::REVERSE`](crate::Attributes::REVERSE), its
    /// two colours change places.
    pub fn blink_to(style: impl Into<Style>, seconds: f32) -> Self {
        let style = style.into();
        Self::alternate(seconds, move |cell, _| *cell = cell.restyled(style))
    }

    /// Blinks between the cell's own glyph and `glyph`.
    pub fn blink_glyph(glyph: impl Into<Glyph>, seconds: f32) -> Self {
        let glyph = glyph.into();
        Self::alternate(seconds, move |cell, _| cell.glyph = glyph)
    }

    fn alternate(seconds: f32, change: impl Fn(&mut Cell, Moment) + Send + Sync + 'static) -> Self {
        Self::delay(seconds).then(Self::new(Kind::Still(Box::new(change)), seconds.into())).forever()
    }

    /// Runs through `shades` in `seconds`.
    pub fn fade(shades: impl Into<Shades>, seconds: f32) -> Self {
        Self::fading(shades.into(), seconds, |gradient, _, progress| gradient.at(progress))
    }

    /// Fades from the cell's own colours through `shades`.
    pub fn fade_to(shades: impl Into<Shades>, seconds: f32) -> Self {
        Self::fading(shades.into(), seconds, |gradient, own, progress| gradient.after(own, progress, false))
    }

    /// Fades through `shades` to the cell's own colours.
    pub fn fade_from(shades: impl Into<Shades>, seconds: f32) -> Self {
        Self::fading(shades.into(), seconds, |gradient, own, progress| {
            gradient.after(own, 1.0 - progress, true)
        })
    }

    fn fading(shades: Shades, seconds: f32, color: fn(&Gradient, Color, f32) -> Color) -> Self {
        Self::custom(seconds, move |cell, moment| {
            if let Some(gradient) = &shades.foreground {
                cell.foreground = color(gradient, cell.foreground, moment.progress);
            }
            if let Some(gradient) = &shades.background {
                let own = cell.background.or_assumed(Color::ASSUMED_BACKGROUND);
                cell.background = color(gradient, own, moment.progress);
            }
        })
    }

    /// Lets `change` alter each cell as it is shown, for `seconds`, which may be `f32::INFINITY`.
    pub fn custom(seconds: f32, change: impl Fn(&mut Cell, Moment) + Send + Sync + 'static) -> Self {
        Self::new(Kind::Moving(Box::new(change)), seconds.into())
    }

    /// One after the other.
    pub fn sequence(effects: impl IntoIterator<Item = Self>) -> Self {
        let effects: Vec<_> = effects.into_iter().collect();
        let seconds = effects.iter().map(|effect| effect.seconds).sum();
        Self::new(Kind::Sequence(effects), seconds)
    }

    /// All at once, each laid over those before it, until the longest ends.
    pub fn parallel(effects: impl IntoIterator<Item = Self>) -> Self {
        let effects: Vec<_> = effects.into_iter().collect();
        let seconds = effects.iter().map(|effect| effect.seconds).fold(0.0, f64::max);
        Self::new(Kind::Parallel(effects), seconds)
    }

    /// This effect, and then `next`.
    pub fn then(self, next: Self) -> Self {
        Self::sequence([self, next])
    }

    /// This effect, starting after `seconds`.
    pub fn after(self, seconds: f32) -> Self {
        Self::delay(seconds).then(self)
    }

    /// This effect `count` times. Of a blink, or anything else that repeats, that many rounds.
    pub fn times(self, count: u32) -> Self {
        let round = self.round();
        let seconds = if count == 0 { 0.0 } else { round.seconds * f64::from(count) };
        Self::new(Kind::Repeat(round), seconds)
    }

    /// This effect again and again. It keeps time with its surface, so adding it anew does not restart it.
    pub fn forever(self) -> Self {
        Self::new(Kind::Repeat(self.round()), f64::INFINITY)
    }

    fn round(self) -> Self {
        match &*self.kind {
            Kind::Repeat(round) if self.seconds.is_infinite() => round.clone(),
            _ => self,
        }
    }

    /// This effect backwards. A blink then starts hidden.
    pub fn reversed(self) -> Self {
        let kind = match &*self.kind {
            Kind::Repeat(round) => Kind::Repeat(round.clone().reversed()),
            Kind::Still(_) => return self,
            _ if self.seconds.is_infinite() => return self,
            Kind::Sequence(effects) => {
                Kind::Sequence(effects.iter().rev().cloned().map(Self::reversed).collect())
            }
            _ => Kind::Reversed(self.clone()),
        };
        Self::new(kind, self.seconds)
    }

    /// This effect, and then backwards.
    pub fn there_and_back(self) -> Self {
        self.clone().then(self.reversed())
    }

    /// This effect at another pace.
    pub fn eased(self, ease: Ease) -> Self {
        let seconds = self.seconds;
        if seconds.is_finite() { Self::new(Kind::Eased(self, ease), seconds) } else { self }
    }

    /// This effect for just `seconds`: cut short, or held at its end.
    pub fn lasting(self, seconds: f32) -> Self {
        Self::new(Kind::Lasting(self), seconds.into())
    }

    /// This effect, staying as it ends until it is removed.
    pub fn held(self) -> Self {
        self.lasting(f32::INFINITY)
    }

    /// How long it runs, which may be infinite.
    pub fn seconds(&self) -> f32 {
        self.seconds as f32
    }

    /// Whether it has ended at `age`.
    pub fn is_over(&self, age: f64) -> bool {
        age + SLACK >= self.seconds
    }

    /// What `cell`, standing at `at`, shows when the effect is `age` seconds old.
    pub fn apply(&self, mut cell: Cell, age: f64, at: Point) -> Cell {
        if !self.is_over(age) {
            self.change(&mut cell, age, at);
        }
        cell
    }

    pub(crate) fn keeps_time(&self) -> bool {
        matches!(*self.kind, Kind::Repeat(_)) && self.seconds.is_infinite()
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind)
    }

    /// `age` is at most the length.
    fn change(&self, cell: &mut Cell, age: f64, at: Point) {
        match &*self.kind {
            Kind::Still(change) | Kind::Moving(change) => {
                change(cell, Moment { seconds: age, progress: self.progress(age), at });
            }
            Kind::Parallel(effects) => {
                let running =
                    effects.iter().filter(|effect| !effect.is_over(age) || effect.seconds == self.seconds);
                running.for_each(|effect| effect.change(cell, age, at));
            }
            _ => self.part(age).into_iter().for_each(|(part, age)| part.change(cell, age, at)),
        }
    }

    fn progress(&self, age: f64) -> f32 {
        if self.is_over(age) { 1.0 } else { (age / self.seconds) as f32 }
    }

    /// The effect within this one that shows at `age`, and its own age.
    fn part(&self, mut age: f64) -> Option<(&Self, f64)> {
        match &*self.kind {
            Kind::Still(_) | Kind::Moving(_) | Kind::Parallel(_) => None,
            Kind::Sequence(effects) => {
                let (last, others) = effects.split_last()?;
                for effect in others {
                    if !effect.is_over(age) {
                        return Some((effect, age));
                    }
                    age = (age - effect.seconds).max(0.0);
                }
                Some((last, age))
            }
            Kind::Repeat(round) if round.seconds == 0.0 => None,
            Kind::Repeat(round) if self.is_over(age) => Some((round, round.seconds)),
            Kind::Repeat(round) => Some((round, ((age + SLACK) % round.seconds - SLACK).max(0.0))),
            // Just short of its end, so that steps change at the same moments as they do forwards.
            Kind::Reversed(effect) => Some((effect, (self.seconds - age - 2.0 * SLACK).max(0.0))),
            Kind::Eased(effect, ease) => {
                Some((effect, f64::from(ease.at(self.progress(age)).clamp(0.0, 1.0)) * self.seconds))
            }
            Kind::Lasting(effect) => Some((effect, age.min(effect.seconds))),
        }
    }

    /// The seconds from `age` until it next looks different: 0 while it moves, and infinite if it never will.
    pub fn next_change(&self, age: f64) -> f64 {
        let own = match &*self.kind {
            Kind::Still(_) => f64::INFINITY,
            Kind::Moving(_) | Kind::Reversed(_) | Kind::Eased(..) => 0.0,
            Kind::Lasting(effect) if effect.is_over(age) => f64::INFINITY,
            Kind::Parallel(effects) => {
                let running = effects.iter().filter(|effect| !effect.is_over(age));
                running.map(|effect| effect.next_change(age)).fold(f64::INFINITY, f64::min)
            }
            _ => self.part(age).map_or(f64::INFINITY, |(part, age)| part.next_change(age)),
        };
        own.min(self.seconds - age).max(0.0)
    }
}

impl fmt::Debug for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Effect({} s)", self.seconds)
    }
}
