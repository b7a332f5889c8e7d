//! Laying one cell over another.

use crate::cell::Cell;
use crate::color::Color;
use crate::decorator::Decorators;

impl Cell {
    /// This cell laid on `below`. A cell has room for one glyph: the upper one, if there is one. A space that was
    /// given a foreground counts as one, so that text stays readable over anything.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// let floor = Cell::new('.', Color::GRAY.on(Color::NAVY));
    /// assert_eq!(Cell::new('@', Color::GOLD).over(floor), Cell::new('@', Color::GOLD.on(Color::NAVY)));
    /// ```
    #[inline]
    pub fn over(self, below: Self) -> Self {
        if self.is_opaque() {
            self
        } else if self == Self::EMPTY {
            below
        } else {
            self.blended(below)
        }
    }

    fn blended(mut self, below: Self) -> Self {
        if self.foreground == Color::TRANSPARENT {
            self = Self { background: self.background, decorators: self.decorators, ..Self::EMPTY };
        }
        if self.is_blank() && self.foreground == Color::DEFAULT && !self.background.is_opaque() {
            return below.tinted(self.background);
        }
        let (top, bottom) = match below.glyph.narrow_char() {
            Some('▀') => (below.foreground, below.background),
            Some('▄') => (below.background, below.foreground),
            Some('█') => (below.foreground, below.foreground),
            _ => (below.background, below.background),
        };
        let (under_ink, under_rest) = match self.glyph.narrow_char() {
            Some('▀') => (top, bottom),
            Some('▄') => (bottom, top),
            _ => (top.mix(bottom, 0.5), top.mix(bottom, 0.5)),
        };
        self.foreground = self.foreground.over(self.background.over(under_ink));
        self.background = self.background.over(under_rest);
        self
    }

    /// This cell with `tint` laid over both its colours.
    pub fn tinted(mut self, tint: Color) -> Self {
        if tint == Color::TRANSPARENT {
            return self;
        }
        if self.foreground != Color::TRANSPARENT && !self.is_blank() {
            self.foreground = tint.over(self.foreground.or_assumed(Color::ASSUMED_FOREGROUND));
        }
        self.background = tint.over(self.background);
        self.keeping_decorators(tint.to_rgba()[3] < 128)
    }

    /// This cell laid on `below`, hiding only `opacity` (0 to 1) as much as it would. Where both have a glyph, the
    /// lower fades out in the first half and this one in during the second.
    pub fn faded_over(self, below: Self, opacity: f32) -> Self {
        let whole = self.over(below);
        if opacity >= 1.0 || whole == below {
            return whole;
        } else if opacity <= 0.0 {
            return below;
        }
        let paper = |cell: Self| cell.background.or_assumed(Color::ASSUMED_BACKGROUND);
        let ink = |cell: Self| if cell.is_blank() { paper(cell) } else { cell.foreground };
        let background = if whole.background == below.background {
            below.background
        } else {
            paper(below).mix(paper(whole), opacity)
        };
        let (shown, foreground) = if whole.is_blank() {
            (below, ink(below).mix(ink(whole), opacity))
        } else if below.is_blank() || below.glyph == whole.glyph {
            (whole, ink(below).mix(ink(whole), opacity))
        } else {
            let shown = if opacity < 0.5 { below } else { whole };
            let between = background.or_assumed(Color::ASSUMED_BACKGROUND);
            (shown, between.mix(shown.foreground, (2.0 * opacity - 1.0).abs()))
        };
        Self { foreground, background, ..shown }.keeping_decorators((shown == below) == (opacity < 0.5))
    }

    /// Decorators cannot change colour without being stored anew, so they show whole or not at all.
    fn keeping_decorators(self, keep: bool) -> Self {
        if keep { self } else { Self { decorators: Decorators::NONE, ..self } }
    }
}
