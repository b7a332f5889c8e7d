//! Runs of colour.

use super::Color;
use crate::cell::Style;

/// Colours that blend into each other along a line from 0 to 1. A colour or an array of them converts to one.
///
/// ```
/// # use runegrid_core::*;
/// let fire = Gradient::new([Color::BLACK, Color::RED, Color::YELLOW]);
/// assert_eq!(fire.at(0.75), Color::rgb(255, 127, 0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    stops: Vec<(f32, Color)>,
}

impl Gradient {
    /// `colors`, evenly spaced.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Self {
        let colors: Vec<_> = colors.into_iter().collect();
        let gaps = (colors.len().max(2) - 1) as f32;
        Self::with_stops(colors.into_iter().enumerate().map(|(index, color)| (index as f32 / gaps, color)))
    }

    /// Colours at these places.
    pub fn with_stops(stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops: Vec<_> = stops.into_iter().collect();
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        Self { stops }
    }

    /// The colour at `place`. Beyond an end it is that end's; with no colours it is transparent.
    pub fn at(&self, place: f32) -> Color {
        let next = self.stops.partition_point(|stop| stop.0 <= place);
        match (self.stops[..next].last(), self.stops.get(next)) {
            (Some(&(start, from)), Some(&(end, to))) => from.mix(to, (place - start) / (end - start)),
            (before, after) => before.or(after).map_or(Color::TRANSPARENT, |stop| stop.1),
        }
    }

    /// The colour at `place`, were `first` one more stop before the others. `backward` turns the others round.
    pub(crate) fn after(&self, first: Color, place: f32, backward: bool) -> Color {
        let share = 1.0 / self.stops.len().max(1) as f32;
        let at = |place: f32| self.at(if backward { 1.0 - place } else { place });
        if place <= share { first.mix(at(0.0), place / share) } else { at((place - share) / (1.0 - share)) }
    }

    /// This gradient for the foreground, on `background`.
    pub fn on(self, background: impl Into<Self>) -> Shades {
        Shades { foreground: Some(self), background: Some(background.into()) }
    }

    /// This gradient for the background alone.
    pub fn behind(self) -> Shades {
        Shades { foreground: None, background: Some(self) }
    }
}

impl From<Color> for Gradient {
    fn from(color: Color) -> Self {
        Self::new([color])
    }
}

impl<const N: usize> From<[Color; N]> for Gradient {
    fn from(colors: [Color; N]) -> Self {
        Self::new(colors)
    }
}

/// Gradients for a cell's two colours, as a [`Style`] is plain colours for them.
///
/// A gradient converts to shades for the foreground alone, and a style to shades that do not vary.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shades {
    /// The colours of the glyph.
    pub foreground: Option<Gradient>,
    /// The colours behind the glyph.
    pub background: Option<Gradient>,
}

impl Shades {
    /// The colours at `place`, from 0 to 1.
    pub fn at(&self, place: f32) -> Style {
        let color = |gradient: &Option<Gradient>| gradient.as_ref().map(|gradient| gradient.at(place));
        Style { foreground: color(&self.foreground), background: color(&self.background), ..Style::new() }
    }
}

impl<T: Into<Gradient>> From<T> for Shades {
    fn from(foreground: T) -> Self {
        Self { foreground: Some(foreground.into()), background: None }
    }
}

impl From<Style> for Shades {
    fn from(style: Style) -> Self {
        Self {
            foreground: style.foreground.map(Gradient::from),
            background: style.background.map(Gradient::from),
        }
    }
}
