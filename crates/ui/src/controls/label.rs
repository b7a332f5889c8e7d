//! Text, rules and empty room.

use runegrid_core::{Style, Text};

use crate::{Length, Response, Shape, Track, Ui};

impl Ui {
    /// Text, which wraps if it must. A string is shown literally; for styles, give a [`Text`].
    pub fn label(&mut self, text: impl Into<Text>) -> Response {
        self.styled_label(text.into(), |theme| theme.text)
    }

    /// A label that stands out.
    pub fn heading(&mut self, text: impl Into<Text>) -> Response {
        self.styled_label(text.into(), |theme| theme.accent)
    }

    /// A label that stands back.
    pub fn hint(&mut self, text: impl Into<Text>) -> Response {
        self.styled_label(text.into(), |theme| theme.muted)
    }

    fn styled_label(&mut self, text: Text, style: fn(&crate::Theme) -> Style) -> Response {
        const MIN_WIDTH: i32 = 12;
        let size = text.size();
        let mut control = self.control(Shape::new("", size).inert());
        let (area, align, state) = (control.area(), control.align().unwrap_or_default(), control.state());
        let rows = if (1..size.width).contains(&area.width) {
            super::cells(text.wrap(area.width).len())
        } else {
            size.height
        };
        control.want([(size.width, MIN_WIDTH), (rows, rows)].map(|(wanted, least)| Track {
            length: Length::Content,
            wanted,
            least,
        }));
        control.paint(|canvas, theme| {
            canvas.print_wrapped(
                area,
                text.with_style(if state.disabled { theme.item.disabled } else { style(theme) }),
                align,
            );
        });
        control.response()
    }

    /// A rule across a column.
    pub fn separator(&mut self) {
        let mut control = self.control(Shape::container(""));
        control.want([1, 1].map(|cells| Track { length: Length::Content, wanted: cells, least: cells }));
        control.paint(|canvas, theme| {
            canvas.fill(canvas.area(), if canvas.height() > canvas.width() { '│' } else { '─' }, theme.border)
        });
    }

    /// Empty room that takes a share of a row or a column, and so pushes its neighbours apart.
    pub fn spring(&mut self) {
        let shape = Shape::new("", (0, 0)).inert();
        self.control(if self.is_in_row() { shape.wide() } else { shape.tall() });
    }
}
