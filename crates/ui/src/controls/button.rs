//! Buttons.

use runegrid_core::{Align, Canvas, Cell, Color, Point, Rect, Size, Text};

use super::paint::{fill_with_caps, print_line, within_margins};
use crate::{Response, Shape, State, Theme, Ui};

/// The columns that a button has besides its label: a cap and a space at each end.
const PADDING: i32 = 4;

/// A button with options. For a plain one, [`Ui::button`] is shorter.
///
/// A click presses it, and so does Enter or Space while it has the focus. Its [`Response`] then reports once that it was
/// [`clicked`](Response::clicked). A key that is held presses it only once.
///
/// It is known by its label, so a button whose label changes needs an [`id`](Ui::id) to keep the focus. To combine it with
/// an option of [`Ui`], write, for example, `.show(ui.enabled(has_save))`.
///
/// ```
/// use runegrid::prelude::*;
///
/// let scene = with_ui(|ui, cx| {
///     if Button::new("Go").framed().show(ui).clicked() {
///         cx.quit();
///     }
/// });
/// let mut game = Harness::with_size(scene, (10, 3));
/// assert_eq!(game.rows(), ["╭──────╮", "│› Go ‹│", "╰──────╯"]);
///
/// game.press(Key::Enter);
/// assert!(game.game().is_over());
/// ```
#[derive(Clone, Debug)]
#[must_use = "a button does nothing until it is shown"]
pub struct Button {
    text: Text,
    is_framed: bool,
    is_shadowed: bool,
    is_selected: bool,
}

impl Button {
    /// A plain button with `label` on it.
    pub fn new(label: impl Into<Text>) -> Self {
        Self { text: label.into(), is_framed: false, is_shadowed: false, is_selected: false }
    }

    /// Draws a frame round the button.
    pub fn framed(self) -> Self {
        Self { is_framed: true, ..self }
    }

    /// Gives the button a shadow, into which it sinks when it is pressed.
    pub fn shadowed(self) -> Self {
        Self { is_shadowed: true, ..self }
    }

    /// Sets whether the button shows as switched on.
    pub fn selected(self, selected: bool) -> Self {
        Self { is_selected: selected, ..self }
    }

    /// Adds the button to `ui`. Ask the response whether it was [`clicked`](Response::clicked).
    pub fn show(self, ui: &mut Ui) -> Response {
        let label = self.text.to_string();
        let mut control = ui.control(Shape::new(&label, self.size()));
        // This makes Enter and Space count as a click in the response.
        control.activated();

        let state = State { selected: self.is_selected, ..control.state() };
        control.paint(|canvas, theme| self.paint(canvas, theme, state));
        control.response()
    }

    fn size(&self) -> Size {
        let mut extra = 0;
        if self.is_framed {
            extra += 2;
        }
        if self.is_shadowed {
            extra += 1;
        }
        Size::new(self.text.size().width.saturating_add(PADDING + extra), 1 + extra)
    }

    fn paint(&self, canvas: &mut Canvas, theme: &Theme, state: State) {
        let mut face = canvas.area();
        if self.is_shadowed {
            face.width -= 1;
            face.height -= 1;
            if state.mouse_down {
                face.x += 1;
            } else if !theme.marks.has_caps() {
                paint_shadow(canvas, face, theme.shadow);
            }
        }
        if self.is_framed {
            canvas.border(face, theme.lines, theme.frame_style(state.focused));
            face = face.inset(1);
        }

        let style = theme.button.of(state);
        canvas.fill(face, ' ', style);
        let mut face = canvas.region(face);
        let middle_row = Rect::new(0, (face.height() - 1) / 2, face.width(), 1);
        fill_with_caps(&mut face.region(middle_row), theme.marks.caps(state), style);
        print_line(&mut face, within_margins(middle_row), &self.text, Align::Center, style);
    }
}

/// Draws the shadow of `face`, a column to its right and half a row down.
fn paint_shadow(canvas: &mut Canvas, face: Rect, color: Color) {
    let right = Rect::new(face.width, 0, 1, face.height);
    let below = Rect::new(1, face.height, face.width, 1);
    canvas.update(right, |_, cell| *cell = Cell::new('█', color).over(*cell));
    canvas.update(below, |_, cell| *cell = Cell::new('▀', color).over(*cell));
    canvas.update(Point::new(face.width, 0), |_, cell| cell.glyph = '▄'.into());
}

impl Ui {
    /// Adds a plain [`Button`]. Ask the response whether it was [`clicked`](Response::clicked).
    pub fn button(&mut self, label: impl Into<Text>) -> Response {
        Button::new(label).show(self)
    }
}
