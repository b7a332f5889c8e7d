//! Gradients for both colours of a cell.

use crate::color::Gradient;
use crate::style::Style;

/// A [`Gradient`] for each of a cell's two colours, as a [`Style`] has a plain colour for each.
///
/// Functions take `impl Into<Shades>`, so you seldom name this type. A gradient, a colour or an array of colours converts
/// to shades for the foreground alone. [`Gradient::behind`] and [`Gradient::on`] set a background, and a style converts
/// to shades that do not vary.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shades {
    /// The colours of the glyph, or `None` to keep the cell's.
    pub foreground: Option<Gradient>,
    /// The colours behind the glyph, or `None` to keep the cell's.
    pub background: Option<Gradient>,
}

impl Shades {
    /// Returns the style that has both gradients' colours at `position`, which is from 0 to 1.
    pub fn at(&self, position: f32) -> Style {
        Style {
            foreground: self.foreground.as_ref().map(|gradient| gradient.at(position)),
            background: self.background.as_ref().map(|gradient| gradient.at(position)),
            ..Style::new()
        }
    }
}

impl Gradient {
    /// Uses this gradient for the foreground, and `background` behind it.
    pub fn on(self, background: impl Into<Self>) -> Shades {
        Shades { foreground: Some(self), background: Some(background.into()) }
    }

    /// Uses this gradient for the background, and leaves the foreground alone.
    #[doc(alias = "background")]
    pub fn behind(self) -> Shades {
        Shades { foreground: None, background: Some(self) }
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
