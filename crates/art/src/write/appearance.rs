//! How a cell looks in a format that cannot store all of its properties.

use runegrid_core::{Attributes, Cell, Color, Point, Surface};

use crate::palette::{ANSI, DEFAULT_FOREGROUND};

/// How many times an effect is sampled, a tenth of a second apart, to see whether it blinks.
const BLINK_SAMPLES: u8 = 8;

/// The colours of a cell in a format with no styles and no transparency.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SolidColors {
    pub(super) foreground: Color,
    pub(super) background: Color,
}

impl SolidColors {
    /// The colours of `cell` when `backdrop` is behind it.
    pub(super) fn of(cell: Cell, backdrop: Color) -> Self {
        let background = to_rgb(cell.background, backdrop).over(backdrop);
        let foreground = to_rgb(cell.foreground, ANSI[DEFAULT_FOREGROUND]).over(background);
        if cell.attributes.contains(Attributes::REVERSE) {
            Self { foreground: background, background: foreground }
        } else {
            Self { foreground, background }
        }
    }
}

/// `color` as channels, with `default` in place of the terminal's own colour.
fn to_rgb(color: Color, default: Color) -> Color {
    Color::from(color.or_assumed(default).to_rgba())
}

/// Whether the effect on `cell`, which is `at` that place in `cells`, is a blink or near enough: it never ends, and at
/// some time it hides the glyph.
pub(super) fn blinks(cells: &Surface, at: Point, cell: Cell) -> bool {
    if cell.is_blank() {
        return false;
    }
    let Some(effect) = cells.effect(at) else {
        return false;
    };
    let is_hidden_at = |tenths: u8| effect.apply(cell, f64::from(tenths) / 10.0, at).is_blank();
    effect.seconds().is_infinite() && (0..BLINK_SAMPLES).any(is_hidden_at)
}
