//! Laying one cell over another.

use super::Cell;
use crate::color::Color;
use crate::decorator::Decorators;

/// A tint with at least this alpha hides a cell's decorators.
///
/// Changing a decorator's colour would intern a new list, so decorators are never tinted: they show fully or not at all.
const ALPHA_THAT_HIDES_DECORATORS: u8 = 128;

/// The colours that the two halves of a cell show.
struct Halves {
    top: Color,
    bottom: Color,
}

impl Cell {
    /// Returns what shows when this cell is laid on `below`.
    ///
    /// A cell has room for one glyph, and the upper one wins if there is one. A space that was given a foreground counts
    /// as a glyph, so that text stays readable over anything.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let floor = Cell::new('.', Color::GRAY.on(Color::NAVY));
    /// let hero = Cell::new('@', Color::GOLD);
    /// assert_eq!(hero.over(floor), Cell::new('@', Color::GOLD.on(Color::NAVY)));
    /// ```
    #[doc(alias = "blend", alias = "composite")]
    #[inline]
    pub fn over(self, below: Self) -> Self {
        if self.is_opaque() {
            self
        } else if self == Self::EMPTY {
            below
        } else {
            self.translucent_over(below)
        }
    }

    #[inline]
    fn translucent_over(mut self, below: Self) -> Self {
        // An invisible glyph counts as none.
        if self.foreground == Color::TRANSPARENT {
            self = Self { background: self.background, decorators: self.decorators, ..Self::EMPTY };
        }
        let is_only_a_tint =
            self.is_blank() && self.foreground == Color::DEFAULT && !self.background.is_opaque();
        if is_only_a_tint {
            return below.tinted(self.background);
        }

        let Halves { top, bottom } = below.halves();
        match self.glyph.narrow_char() {
            Some('▀') => self.over_colors(top, bottom),
            Some('▄') => self.over_colors(bottom, top),
            _ => {
                let average = top.mix(bottom, 0.5);
                self.over_colors(average, average)
            }
        }
    }

    /// The colours of the cell's two halves. Pictures are made of block glyphs, so a block's foreground counts: it must
    /// still show under another glyph.
    fn halves(self) -> Halves {
        match self.glyph.narrow_char() {
            Some('▀') => Halves { top: self.foreground, bottom: self.background },
            Some('▄') => Halves { top: self.background, bottom: self.foreground },
            Some('█') => Halves { top: self.foreground, bottom: self.foreground },
            _ => Halves { top: self.background, bottom: self.background },
        }
    }

    fn over_colors(self, under_glyph: Color, under_rest: Color) -> Self {
        Self {
            foreground: self.foreground.over(self.background.over(under_glyph)),
            background: self.background.over(under_rest),
            ..self
        }
    }

    /// Returns the cell with `tint`, which is usually translucent, laid over both its colours.
    #[inline]
    pub fn tinted(mut self, tint: Color) -> Self {
        if tint == Color::TRANSPARENT {
            return self;
        }
        if self.foreground != Color::TRANSPARENT && !self.is_blank() {
            self.foreground = tint.over(self.foreground.or_assumed(Color::ASSUMED_FOREGROUND));
        }
        self.background = tint.over(self.background);
        if tint.alpha() >= ALPHA_THAT_HIDES_DECORATORS {
            self.decorators = Decorators::NONE;
        }
        self
    }

    /// Returns what shows when this cell is laid on `below` with an `opacity` from 0 to 1.
    ///
    /// If both cells have a glyph, the lower glyph fades out as the opacity goes from 0 to 0.5, and this cell's glyph
    /// fades in from 0.5 to 1.
    // Public for the flattener, which fades whole layers.
    #[doc(hidden)]
    #[inline]
    pub fn faded_over(self, below: Self, opacity: f32) -> Self {
        let above = self.over(below);
        if opacity >= 1.0 || above == below {
            return above;
        }
        if opacity <= 0.0 {
            return below;
        }

        let background = if above.background == below.background {
            below.background
        } else {
            below.assumed_background().mix(above.assumed_background(), opacity)
        };

        let is_mostly_below = opacity < 0.5;
        let mut shown;
        let foreground;
        if above.is_blank() || below.is_blank() || above.glyph == below.glyph {
            // There is one glyph, so only its colour has to change.
            shown = if above.is_blank() { below } else { above };
            foreground = if shown.is_blank() {
                below.foreground
            } else {
                below.glyph_color().mix(above.glyph_color(), opacity)
            };
        } else {
            shown = if is_mostly_below { below } else { above };
            let strength = (2.0 * opacity - 1.0).abs();
            foreground = background.or_assumed(Color::ASSUMED_BACKGROUND).mix(shown.foreground, strength);
        }

        // Decorators cannot fade, so they show only while their cell has the greater share.
        let is_below_shown = shown == below;
        if is_below_shown != is_mostly_below {
            shown.decorators = Decorators::NONE;
        }
        Self { foreground, background, ..shown }
    }

    fn assumed_background(self) -> Color {
        self.background.or_assumed(Color::ASSUMED_BACKGROUND)
    }

    /// The colour that shows where a glyph would be.
    fn glyph_color(self) -> Color {
        if self.is_blank() { self.assumed_background() } else { self.foreground }
    }
}
