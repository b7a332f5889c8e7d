//! Effects, which change the look of cells over time. This file builds them, and `playback` works out what they show.
//!
//! An effect holds no state: it is a function from its age and a cell to the cell that shows. So one effect can be
//! shared by any number of cells, no time is lost between the steps of a sequence, and nothing needs restoring.

mod playback;

use std::fmt;
use std::sync::Arc;

use crate::cell::Cell;
use crate::color::{Color, Gradient};
use crate::ease::Ease;
use crate::geometry::Point;
use crate::glyph::Glyph;
use crate::shades::Shades;
use crate::style::Style;

/// A look that changes with time, such as a blink or a fade. An effect changes how cells show, but never modifies them.
///
/// Start from a simple effect, and build on it:
///
/// | To | Call |
/// |---|---|
/// | Blink | [`blink`](Self::blink), [`blink_to`](Self::blink_to), [`blink_glyph`](Self::blink_glyph) |
/// | Change colour | [`recolor`](Self::recolor), [`fade`](Self::fade), [`fade_to`](Self::fade_to), [`fade_from`](Self::fade_from) |
/// | Do anything else | [`custom`](Self::custom) |
/// | Combine | [`then`](Self::then), [`sequence`](Self::sequence), [`parallel`](Self::parallel) |
/// | Repeat | [`times`](Self::times), [`forever`](Self::forever), [`there_and_back`](Self::there_and_back) |
/// | Change the timing | [`after`](Self::after), [`lasting`](Self::lasting), [`held`](Self::held), [`eased`](Self::eased), [`reversed`](Self::reversed) |
///
/// Put it on cells with [`Canvas::add_effect`](crate::Canvas::add_effect), or on a text with
/// [`Text::with_effect`](crate::Text::with_effect). A cell has one effect at a time. Clones are cheap, and any number of
/// cells can share one effect.
///
/// The blinks and `recolor` never end, so anything after one of them in a sequence never starts. End such an effect first
/// with `times` or `lasting`. When an effect ends, its cells return to their own look, unless it is `held`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let flash = Effect::recolor(Color::WHITE.on(Color::RED)).lasting(0.1);
/// let hit = flash.then(Effect::fade_from(Color::RED, 0.4));
///
/// let mut orc = Surface::from_text(Text::new("o", Color::GREEN));
/// orc.add_effect(orc.area(), hit);
/// assert_eq!(orc.shown((0, 0)), Some(Cell::new('o', Color::WHITE.on(Color::RED))));
///
/// // On the stage, the engine advances effects for you.
/// orc.advance_effects(0.5);
/// assert_eq!(orc.shown((0, 0)), Some(Cell::new('o', Color::GREEN)));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Effect {
    kind: Arc<Kind>,
    seconds: f64,
}

/// The time and place that a [custom](Effect::custom) effect is asked to show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The seconds since the effect began.
    pub seconds: f64,
    /// How much of the effect's time has passed, from 0 to 1. It stays 0 in an endless effect.
    pub progress: f32,
    /// The position of the cell on its canvas.
    pub at: Point,
}

type Change = Box<dyn Fn(&mut Cell, Moment) + Send + Sync>;

enum Kind {
    /// A change that is constant over time, so a waiting game need not wake for it.
    Still(Change),
    Moving(Change),
    Sequence(Vec<Effect>),
    Parallel(Vec<Effect>),
    Repeat(Effect),
    Reversed(Effect),
    Eased(Effect, Ease),
    /// An effect that is cut short, or held at its end.
    Lasting(Effect),
}

impl Effect {
    fn new(kind: Kind, seconds: f64) -> Self {
        Self { kind: Arc::new(kind), seconds: seconds.max(0.0) }
    }

    fn still(seconds: f32, change: impl Fn(&mut Cell) + Send + Sync + 'static) -> Self {
        let change: Change = Box::new(move |cell, _| change(cell));
        Self::new(Kind::Still(change), seconds.into())
    }

    /// Makes an effect that changes nothing for `seconds`, as a gap in a sequence.
    pub fn delay(seconds: f32) -> Self {
        Self::still(seconds, |_| {})
    }

    /// Makes an effect that is over at once. Adding it to cells removes the effect that they had.
    pub fn none() -> Self {
        Self::delay(0.0)
    }

    /// Makes an endless effect that shows cells in `style`.
    pub fn recolor(style: impl Into<Style>) -> Self {
        let style = style.into();
        Self::still(f32::INFINITY, move |cell| *cell = cell.restyled(style))
    }

    /// Makes an endless effect that shows the glyph for `seconds`, and then hides it for as long.
    pub fn blink(seconds: f32) -> Self {
        Self::alternate(seconds, |cell| *cell = Cell { background: cell.background, ..Cell::EMPTY })
    }

    /// Makes an endless effect that shows the cell's own look for `seconds`, and then `style` for as long.
    ///
    /// With [`Attributes::REVERSE`](crate::Attributes::REVERSE) in the style, the cell's two colours change places.
    pub fn blink_to(style: impl Into<Style>, seconds: f32) -> Self {
        let style = style.into();
        Self::alternate(seconds, move |cell| *cell = cell.restyled(style))
    }

    /// Makes an endless effect that shows the cell's own glyph for `seconds`, and then `glyph` for as long.
    pub fn blink_glyph(glyph: impl Into<Glyph>, seconds: f32) -> Self {
        let glyph = glyph.into();
        Self::alternate(seconds, move |cell| cell.glyph = glyph)
    }

    fn alternate(seconds: f32, change: impl Fn(&mut Cell) + Send + Sync + 'static) -> Self {
        Self::delay(seconds).then(Self::still(seconds, change)).forever()
    }

    /// Makes an effect that runs through the colours of a gradient in `seconds`.
    pub fn fade(shades: impl Into<Shades>, seconds: f32) -> Self {
        Self::fade_with(shades.into(), seconds, |gradient, _own, progress| gradient.at(progress))
    }

    /// Makes an effect that starts at the cell's own colours, and fades through `shades` in `seconds`.
    pub fn fade_to(shades: impl Into<Shades>, seconds: f32) -> Self {
        Self::fade_with(shades.into(), seconds, Gradient::starting_with)
    }

    /// Makes an effect that fades through `shades` in `seconds`, and ends at the cell's own colours.
    pub fn fade_from(shades: impl Into<Shades>, seconds: f32) -> Self {
        Self::fade_with(shades.into(), seconds, Gradient::ending_with)
    }

    /// Makes a fade. `choose_color` takes a gradient, the cell's own colour and the progress, and returns the colour to show.
    fn fade_with(shades: Shades, seconds: f32, choose_color: fn(&Gradient, Color, f32) -> Color) -> Self {
        Self::custom(seconds, move |cell, moment| {
            if let Some(gradient) = &shades.foreground {
                cell.foreground = choose_color(gradient, cell.foreground, moment.progress);
            }
            if let Some(gradient) = &shades.background {
                let own = cell.background.or_assumed(Color::ASSUMED_BACKGROUND);
                cell.background = choose_color(gradient, own, moment.progress);
            }
        })
    }

    /// Makes an effect that calls `change` on each cell as it is shown. It lasts `seconds`, which may be `f32::INFINITY`.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let reveal = Effect::custom(1.0, |cell, moment| {
    ///     let columns_shown = (moment.progress * 4.0) as i32;
    ///     if moment.at.x >= columns_shown {
    ///         cell.glyph = '?'.into();
    ///     }
    /// });
    ///
    /// let mut surface = Surface::from_text("rune");
    /// surface.add_effect(surface.area(), reveal);
    /// surface.advance_effects(0.5);
    /// surface.bake_effects(surface.area());
    /// assert_eq!(surface.text_rows(), ["ru??"]);
    /// ```
    pub fn custom(seconds: f32, change: impl Fn(&mut Cell, Moment) + Send + Sync + 'static) -> Self {
        Self::new(Kind::Moving(Box::new(change)), seconds.into())
    }

    /// Plays `effects` one after the other.
    pub fn sequence(effects: impl IntoIterator<Item = Self>) -> Self {
        let effects: Vec<Self> = effects.into_iter().collect();
        let total = effects.iter().map(|effect| effect.seconds).sum();
        Self::new(Kind::Sequence(effects), total)
    }

    /// Plays `effects` all at once, each laid over those before it, until the longest ends.
    pub fn parallel(effects: impl IntoIterator<Item = Self>) -> Self {
        let effects: Vec<Self> = effects.into_iter().collect();
        let mut longest: f64 = 0.0;
        for effect in &effects {
            longest = longest.max(effect.seconds);
        }
        Self::new(Kind::Parallel(effects), longest)
    }

    /// Plays this effect, and then `next`.
    pub fn then(self, next: Self) -> Self {
        Self::sequence([self, next])
    }

    /// Starts this effect only after `seconds`.
    pub fn after(self, seconds: f32) -> Self {
        Self::delay(seconds).then(self)
    }

    /// Plays this effect `count` times. A blink, or anything else that repeats forever, stops after that many rounds.
    #[doc(alias = "repeat")]
    pub fn times(self, count: u32) -> Self {
        let round = self.one_round();
        // An endless round times 0 would be NaN.
        let seconds = if count == 0 { 0.0 } else { round.seconds * f64::from(count) };
        Self::new(Kind::Repeat(round), seconds)
    }

    /// Repeats this effect forever. Its age is that of its surface, so adding it again does not restart it.
    #[doc(alias = "loop")]
    pub fn forever(self) -> Self {
        Self::new(Kind::Repeat(self.one_round()), f64::INFINITY)
    }

    /// If the effect repeats forever, returns the part that repeats. Otherwise returns the effect itself.
    fn one_round(self) -> Self {
        match &*self.kind {
            Kind::Repeat(round) if self.seconds.is_infinite() => round.clone(),
            _ => self,
        }
    }

    /// Plays this effect backwards. A blink then starts hidden.
    pub fn reversed(self) -> Self {
        let kind = match &*self.kind {
            Kind::Repeat(round) => Kind::Repeat(round.clone().reversed()),
            Kind::Still(_) => return self,
            // An endless effect has no end to start from.
            _ if self.seconds.is_infinite() => return self,
            Kind::Sequence(effects) => {
                let backwards = effects.iter().rev().map(|effect| effect.clone().reversed());
                Kind::Sequence(backwards.collect())
            }
            _ => Kind::Reversed(self.clone()),
        };
        Self::new(kind, self.seconds)
    }

    /// Plays this effect forwards, and then backwards.
    #[doc(alias = "ping_pong", alias = "yoyo")]
    pub fn there_and_back(self) -> Self {
        self.clone().then(self.reversed())
    }

    /// Plays this effect at the pace of `ease`, in the same time. An endless effect stays as it is.
    pub fn eased(self, ease: Ease) -> Self {
        let seconds = self.seconds;
        if seconds.is_finite() { Self::new(Kind::Eased(self, ease), seconds) } else { self }
    }

    /// Plays this effect for exactly `seconds`, by cutting it short or by holding its end.
    #[doc(alias = "with_duration")]
    pub fn lasting(self, seconds: f32) -> Self {
        Self::new(Kind::Lasting(self), seconds.into())
    }

    /// Keeps the look that this effect ends with, until the effect is removed.
    pub fn held(self) -> Self {
        self.lasting(f32::INFINITY)
    }

    /// Returns how many seconds the effect runs for, which may be infinite.
    #[doc(alias = "duration")]
    pub fn seconds(&self) -> f32 {
        self.seconds as f32
    }

    /// Whether the effect repeats forever. Such an effect takes its age from its surface, no matter when it was added.
    pub(crate) fn repeats_forever(&self) -> bool {
        matches!(*self.kind, Kind::Repeat(_)) && self.seconds.is_infinite()
    }

    /// Whether the two are clones of one effect.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind)
    }
}

impl fmt::Debug for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Effect({} s)", self.seconds)
    }
}
