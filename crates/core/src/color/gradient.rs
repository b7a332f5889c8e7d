//! Colours that blend into each other.

use super::Color;

/// Colours that blend into each other along a line from 0 to 1.
///
/// Give one to [`Canvas::fill_gradient`](crate::Canvas::fill_gradient), [`Text::with_gradient`](crate::Text::with_gradient)
/// or [`Effect::fade`](crate::Effect::fade). A plain array of colours also works there. By itself a gradient colours the
/// *foreground*, so it does not show on blank cells: use [`behind`](Self::behind) for the background, or
/// [`on`](Self::on) for both.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let fire = Gradient::new([Color::BLACK, Color::RED, Color::YELLOW]);
/// assert_eq!(fire.at(0.75), Color::rgb(255, 127, 0));
///
/// let mut bar = Surface::new((5, 1));
/// bar.fill_gradient(bar.area(), fire.behind(), 0.0);
/// assert_eq!(bar.row(0)[2].background, Color::RED);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    /// The stops, sorted by position.
    stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    position: f32,
    color: Color,
}

impl Gradient {
    /// Makes a gradient of `colors`, evenly spaced from 0 to 1.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Self {
        let mut stops: Vec<Stop> = colors.into_iter().map(|color| Stop { position: 0.0, color }).collect();
        let gaps = stops.len().max(2) - 1;
        for (index, stop) in stops.iter_mut().enumerate() {
            stop.position = index as f32 / gaps as f32;
        }
        Self { stops }
    }

    /// Makes a gradient from pairs of a position and the colour there, which may come in any order.
    pub fn with_stops(stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops: Vec<Stop> =
            stops.into_iter().map(|(position, color)| Stop { position, color }).collect();
        stops.sort_by(|one, other| one.position.total_cmp(&other.position));
        Self { stops }
    }

    /// Returns the colour at `position`.
    ///
    /// For a position past either end, this is the colour at that end. A gradient with no colours is transparent throughout.
    #[doc(alias = "sample")]
    pub fn at(&self, position: f32) -> Color {
        let split = self.stops.partition_point(|stop| stop.position <= position);
        let before = self.stops[..split].last();
        let after = self.stops.get(split);
        match (before, after) {
            (Some(before), Some(after)) => {
                let amount = (position - before.position) / (after.position - before.position);
                before.color.mix(after.color, amount)
            }
            (Some(end), None) | (None, Some(end)) => end.color,
            (None, None) => Color::TRANSPARENT,
        }
    }

    /// The colour at `position`, as if `first` were one more stop before the others.
    pub(crate) fn starting_with(&self, first: Color, position: f32) -> Color {
        let gap = self.gap_for_one_more_stop();
        if position <= gap {
            first.mix(self.at(0.0), position / gap)
        } else {
            self.at((position - gap) / (1.0 - gap))
        }
    }

    /// The colour at `position`, as if `last` were one more stop after the others.
    pub(crate) fn ending_with(&self, last: Color, position: f32) -> Color {
        let gap = self.gap_for_one_more_stop();
        let from_end = 1.0 - position;
        if from_end <= gap {
            last.mix(self.at(1.0), from_end / gap)
        } else {
            self.at(1.0 - (from_end - gap) / (1.0 - gap))
        }
    }

    fn gap_for_one_more_stop(&self) -> f32 {
        1.0 / self.stops.len().max(1) as f32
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
