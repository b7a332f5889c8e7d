//! One glyph of styled text.

use super::breaks::{BreakHint, Piece};
use super::total_width;
use crate::cell::Cell;
use crate::color::{Color, PartialColor};
use crate::effect::Effect;
use crate::glyph::Glyph;
use crate::style::Style;

/// One glyph of a [`Text`](crate::Text) with its style and effect, or a newline.
#[doc(alias = "StyledGlyph")]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Letter {
    /// The glyph that the letter shows.
    pub glyph: Glyph,
    /// The style that the letter is drawn in.
    pub style: Style,
    /// The effect that the letter puts on its cell. If this is `None`, the cell keeps its own effect.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub effect: Option<Effect>,
    /// Where the colours that the style leaves unset come from.
    pub(crate) sources: ColorSources,
    /// Whether the cell's decorators stay, under the style's.
    pub(crate) adds_decorators: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) break_hint: BreakHint,
    newline: bool,
}

impl Letter {
    /// Makes the letter that shows `glyph` in `style`, with no effect.
    pub fn new(glyph: impl Into<Glyph>, style: impl Into<Style>) -> Self {
        Self {
            glyph: glyph.into(),
            style: style.into(),
            effect: None,
            sources: ColorSources::default(),
            adds_decorators: false,
            break_hint: BreakHint::None,
            newline: false,
        }
    }

    pub(super) fn newline(style: Style) -> Self {
        Self { newline: true, ..Self::new(Glyph::SPACE, style) }
    }

    /// Returns whether the letter is a newline, which ends a line and shows nothing.
    pub fn is_newline(&self) -> bool {
        self.newline
    }

    /// Counts the columns that `letters` take on one row.
    pub fn total_width(letters: &[Self]) -> i32 {
        let shown = letters.iter().filter(|letter| !letter.newline);
        total_width(shown.map(|letter| letter.glyph))
    }

    /// Whether the letter is only a glyph in a style, as all are but newlines and those of a few tags and effects.
    #[inline]
    pub(crate) fn is_simple(&self) -> bool {
        let has_no_sources = matches!(
            self.sources,
            ColorSources { foreground: ColorSource::Cell, background: ColorSource::Cell }
        );
        has_no_sources && self.effect.is_none() && !self.adds_decorators && !self.newline
    }

    /// What `cell` becomes when this letter is printed on it, on a surface whose blank cell is `blank`.
    pub(crate) fn drawn_on(&self, mut cell: Cell, blank: Cell) -> Cell {
        cell.foreground = self.sources.foreground.resolve(cell.foreground, blank.foreground);
        cell.background = self.sources.background.resolve(cell.background, blank.background);

        let mut style = self.style;
        if self.adds_decorators {
            style.decorators = cell.decorators.and(style.decorators);
        }
        cell.drawn(self.glyph, style)
    }

    /// Fills in what the letter leaves unset from `base`.
    pub(crate) fn inherit(&mut self, mut base: Style) {
        // A colour that markup defers until printing counts as set, so it is not inherited.
        if self.sources.foreground != ColorSource::Cell {
            base.foreground = None;
        }
        if self.sources.background != ColorSource::Cell {
            base.background = None;
        }
        self.style = self.style.or(base);
    }
}

impl Piece for Letter {
    fn glyph(&self) -> Glyph {
        self.glyph
    }

    fn is_newline(&self) -> bool {
        self.newline
    }

    fn break_hint(&self) -> BreakHint {
        self.break_hint
    }
}

/// A colour of markup that is known only once there is a cell to print on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum ColorSource {
    /// The colour of the cell that the letter lands on.
    #[default]
    Cell,
    /// The colour of the surface's blank cell.
    Blank,
    /// Some channels are given, and the rest are the cell's.
    Channels(PartialColor),
}

impl ColorSource {
    fn resolve(self, of_cell: Color, of_blank: Color) -> Color {
        match self {
            Self::Cell => of_cell,
            Self::Blank => of_blank,
            Self::Channels(given) => given.or(of_cell.to_rgba()).into(),
        }
    }
}

/// The sources of a letter's two colours. Saves store them as an array of two.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "[ColorSource; 2]", into = "[ColorSource; 2]")
)]
pub(crate) struct ColorSources {
    pub foreground: ColorSource,
    pub background: ColorSource,
}

impl From<[ColorSource; 2]> for ColorSources {
    fn from([foreground, background]: [ColorSource; 2]) -> Self {
        Self { foreground, background }
    }
}

impl From<ColorSources> for [ColorSource; 2] {
    fn from(sources: ColorSources) -> Self {
        [sources.foreground, sources.background]
    }
}
