//! A progress bar.

use runegrid_core::{Attributes, Canvas, Keep, Rect, Side, Style};

use crate::{Response, Shape, Theme, Ui};

/// The glyphs for a cell that is one to seven eighths full. Unicode has them only from the left and from the bottom.
const EIGHTHS_FROM_LEFT: [char; 7] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const EIGHTHS_FROM_BOTTOM: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
/// Added before a percentage is rounded down, so that a float error does not turn 30% into 29%.
const PERCENT_TOLERANCE: f32 = 1e-3;

/// A bar that shows how much is done, or how much is left. If you need no options, [`Ui::progress`] is shorter.
///
/// It takes neither the mouse nor the focus, so it can stand over a running game. Its percentage is rounded down, so it
/// says 100% only when all is done.
///
/// ```
/// use runegrid::prelude::*;
///
/// let scene = with_ui(|ui, _| {
///     ProgressBar::new("HP", 0.3).text("12/40").show(ui);
/// });
/// assert_eq!(Harness::with_size(scene, (14, 1)).rows(), ["HP    12/40"]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a progress bar does nothing until it is shown"]
#[doc(alias("Gauge", "Meter"))]
pub struct ProgressBar<'a> {
    label: &'a str,
    share: f32,
    from: Side,
    text: Option<String>,
}

impl<'a> ProgressBar<'a> {
    /// A bar that is `share` full, from 0 to 1, with `label` as its caption. NaN counts as 0.
    pub fn new(label: &'a str, share: f32) -> Self {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        Self { label, share, from: Side::Left, text: None }
    }

    /// Sets the side that the bar fills from. From the top or the bottom, it is vertical.
    pub fn from(self, side: Side) -> Self {
        Self { from: side, ..self }
    }

    /// Sets what is written on the bar, in place of the percentage.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Adds the progress bar to `ui`.
    pub fn show(mut self, ui: &mut Ui) -> Response {
        let shape = if self.is_vertical() {
            Shape::new(self.label, (4, 6)).tall()
        } else {
            Shape::new(self.label, (20, 1)).wide()
        };
        let mut control = ui.control(shape.captioned().inert());
        let percent = (self.share * 100.0 + PERCENT_TOLERANCE).floor();
        let text = self.text.take().unwrap_or_else(|| format!("{percent}%"));
        control.paint(|canvas, theme| self.paint(canvas, theme, &text));
        control.response()
    }

    fn is_vertical(&self) -> bool {
        matches!(self.from, Side::Top | Side::Bottom)
    }

    fn paint(&self, canvas: &mut Canvas, theme: &Theme, text: &str) {
        let Rect { width, height, .. } = canvas.area();
        let length = if self.is_vertical() { height } else { width };
        let eighths = (self.share * 8.0 * length as f32).round() as i32;
        let whole_cells = eighths / 8;
        let spare_eighths = eighths as usize % 8;

        let empty_style = theme.field.normal;
        canvas.fill(canvas.area(), if theme.marks.has_caps() { '░' } else { ' ' }, empty_style);

        let edge_style = Style { attributes: Attributes::empty(), ..theme.accent.or(empty_style) };
        if spare_eighths > 0 {
            match self.from {
                Side::Left => {
                    canvas.fill(
                        (whole_cells, 0, 1, height),
                        EIGHTHS_FROM_LEFT[spare_eighths - 1],
                        edge_style,
                    );
                }
                Side::Bottom => {
                    let y = height - whole_cells - 1;
                    canvas.fill((0, y, width, 1), EIGHTHS_FROM_BOTTOM[spare_eighths - 1], edge_style);
                }
                Side::Right | Side::Top => {}
            }
        }

        let filled = match self.from {
            Side::Left => Rect::new(0, 0, whole_cells, height),
            Side::Right => Rect::new(width - whole_cells, 0, whole_cells, height),
            Side::Top => Rect::new(0, 0, width, whole_cells),
            Side::Bottom => Rect::new(0, height - whole_cells, width, whole_cells),
        };
        // The filled part is in reverse video, so that it shows with no colours too.
        let filled_style = Style { attributes: Attributes::REVERSE, ..edge_style };
        canvas.fill(filled, ' ', filled_style);
        canvas.print_centered((height - 1) / 2, text, empty_style);
        // The part of the text that lies on the filled cells takes their style.
        canvas.fill(filled, Keep, filled_style);
    }
}

impl Ui {
    /// Adds a [`ProgressBar`] that is `share` full, from 0 to 1.
    pub fn progress(&mut self, label: &str, share: f32) -> Response {
        ProgressBar::new(label, share).show(self)
    }
}
