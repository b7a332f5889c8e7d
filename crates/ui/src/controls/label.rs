//! Text, rules and empty room.

use runegrid_core::{Style, Text};

use super::to_cells;
use crate::{PerAxis, Response, Shape, Theme, Track, Ui};

/// The narrowest width to which a label is wrapped.
const MIN_WRAPPED_WIDTH: i32 = 12;

impl Ui {
    /// Adds text, which wraps if it must. A string is shown literally; for styles, give a [`Text`].
    pub fn label(&mut self, text: impl Into<Text>) -> Response {
        self.styled_label(text.into(), |theme| theme.text)
    }

    /// Adds a [`label`](Self::label) that stands out, in the theme's `accent` style.
    pub fn heading(&mut self, text: impl Into<Text>) -> Response {
        self.styled_label(text.into(), |theme| theme.accent)
    }

    /// Adds a [`label`](Self::label) that is subdued, in the theme's `muted` style.
    pub fn hint(&mut self, text: impl Into<Text>) -> Response {
        self.styled_label(text.into(), |theme| theme.muted)
    }

    fn styled_label(&mut self, text: Text, pick_style: fn(&Theme) -> Style) -> Response {
        let size = text.size();
        let mut control = self.control(Shape::new("", size).inert());
        let area = control.area();

        let must_wrap = area.width > 0 && area.width < size.width;
        let rows = if must_wrap { to_cells(text.wrap(area.width).len()) } else { size.height };
        let width = Track { min: MIN_WRAPPED_WIDTH, ..Track::content(size.width) };
        control.request_size(PerAxis::new(width, Track::content(rows)));

        let align = control.align().unwrap_or_default();
        let is_disabled = control.state().disabled;
        control.paint(|canvas, theme| {
            let style = if is_disabled { theme.item.disabled } else { pick_style(theme) };
            canvas.print_wrapped(area, text.with_style(style), align);
        });
        control.response()
    }

    /// Adds a rule across a column, or down a row.
    #[doc(alias = "divider")]
    pub fn separator(&mut self) {
        let mut control = self.control(Shape::container(""));
        control.request_size(PerAxis::new(Track::content(1), Track::content(1)));
        control.paint(|canvas, theme| {
            let line = if canvas.height() > canvas.width() { '│' } else { '─' };
            canvas.fill(canvas.area(), line, theme.border);
        });
    }

    /// Adds empty room that takes a share of a row or a column, and so pushes its neighbours apart.
    #[doc(alias = "spacer")]
    pub fn spring(&mut self) {
        let empty = Shape::new("", (0, 0)).inert();
        let shape = if self.is_in_row() { empty.wide() } else { empty.tall() };
        self.control(shape);
    }
}
