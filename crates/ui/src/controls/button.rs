//! Buttons.

use runegrid_core::{Align, Point, Rect, Text};

use super::{paint_capped, print_line};
use crate::{Response, Shape, State, Ui};

/// A button with options.
///
/// ```
/// # use runegrid_ui::*;
/// # use runegrid_engine::*;
/// let game = Harness::with_size(with_ui(|ui, _| _ = Button::new("Go").framed().show(ui)), (10, 3));
/// assert_eq!(game.rows(), ["╭──────╮", "│› Go ‹│", "╰──────╯"]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a button does nothing until it is shown"]
pub struct Button {
    text: Text,
    framed: bool,
    shadowed: bool,
    selected: bool,
}

impl Button {
    /// A plain button.
    pub fn new(label: impl Into<Text>) -> Self {
        Self { text: label.into(), framed: false, shadowed: false, selected: false }
    }

    /// Draws a frame round it.
    pub fn framed(self) -> Self {
        Self { framed: true, ..self }
    }

    /// Gives it a shadow, into which it sinks when it is pressed.
    pub fn shadowed(self) -> Self {
        Self { shadowed: true, ..self }
    }

    /// Shows it as switched on.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Adds it. Ask the response whether it was [`clicked`](Response::clicked).
    pub fn show(self, ui: &mut Ui) -> Response {
        let (label, frame, shadow) =
            (self.text.to_string(), i32::from(self.framed), i32::from(self.shadowed));
        let extra = 2 * frame + shadow;
        let mut control =
            ui.control(Shape::new(&label, (self.text.size().width.saturating_add(4 + extra), 1 + extra)));
        control.activated();
        let state = State { selected: self.selected, ..control.state() };
        control.paint(|canvas, theme| {
            let (style, mut face) =
                (theme.button.of(state), Rect::new(0, 0, canvas.width() - shadow, canvas.height() - shadow));
            if self.shadowed && state.mouse_down {
                face = face.moved((1, 0));
            } else if self.shadowed && theme.marks.caps[0].is_blank() {
                let ink = theme.shadow;
                let mut cast = |area: Rect, glyph: char| {
                    canvas.update(area, |_, cell| *cell = runegrid_core::Cell::new(glyph, ink).over(*cell))
                };
                cast(Rect::new(face.width, 0, 1, face.height), '█');
                cast(Rect::new(1, face.height, face.width, 1), '▀');
                canvas.update(Point::new(face.width, 0), |_, cell| cell.glyph = '▄'.into());
            }
            if self.framed {
                let line = if state.focused { theme.accent } else { theme.border };
                canvas.border(
                    face,
                    theme.lines,
                    runegrid_core::Style { attributes: theme.border.attributes, ..line },
                );
            }
            canvas.fill(face.inset(frame), ' ', style);
            let mut face = canvas.region(face.inset(frame));
            let middle = Rect::new(0, (face.height() - 1) / 2, face.width(), 1);

            paint_capped(&mut face.region(middle), theme.marks.caps(state), style);
            print_line(&mut face, (1, middle.y, middle.width - 2, 1), &self.text, Align::Center, style);
        });
        control.response()
    }
}

impl Ui {
    /// A plain [`Button`].
    pub fn button(&mut self, label: impl Into<Text>) -> Response {
        Button::new(label).show(self)
    }
}
