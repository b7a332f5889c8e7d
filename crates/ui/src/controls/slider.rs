//! Sliders and progress bars.

use std::ops::RangeInclusive;

use runegrid_core::{Attributes, Color, Gradient, Key, Rect, Style, text};

use super::{Number, Side};
use crate::{Response, Shape, Ui};

/// A number on a track. Left and Right step it, Page Up and Down go ten steps, and Home and End go to the ends.
#[derive(Debug)]
#[must_use = "a slider does nothing until it is shown"]
pub struct Slider<'a, T> {
    label: &'a str,
    value: &'a mut T,
    range: RangeInclusive<T>,
    step: T,
    gradient: Option<Gradient>,
}

impl<'a, T: Number> Slider<'a, T> {
    /// A slider that keeps `value` in `range`.
    pub fn new(label: &'a str, value: &'a mut T, range: RangeInclusive<T>) -> Self {
        Self { label, value, step: T::usual_step(&range), range, gradient: None }
    }

    /// How far a key moves it, and what a drag rounds to. It is otherwise 1, or for fractions about a hundredth of the
    /// range.
    pub fn step(self, step: T) -> Self {
        Self { step, ..self }
    }

    /// Colours the track, which makes it a colour bar.
    pub fn gradient(self, gradient: Gradient) -> Self {
        Self { gradient: Some(gradient), ..self }
    }

    /// Adds it.
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { label, value, range, step, gradient } = self;
        let (first, last) = (*range.start(), *range.end());
        let finest = std::cmp::max_by_key(first, step, |&number| super::number::decimals(number).min(4));
        let digits = [first, last].map(|end| text::width(&end.text(finest))).into_iter().max().unwrap_or(0);
        let mut control = ui.control(Shape::new(label, (21 + digits, 1)).wide().captioned());
        let (length, span) = (control.area().width - digits - 1, last.to_f64() - first.to_f64());
        let steps = control.keys([(Key::Left, -1), (Key::Right, 1), (Key::PageDown, -10), (Key::PageUp, 10)]);
        let dragged = control
            .dragged_to()
            .filter(|_| control.pressed_at().is_none_or(|at| at.x < length))
            .map(|at| match at.x {
                ..=0 => first,
                x if x >= length - 1 => last,
                x => first.stepped(
                    step,
                    (f64::from(x) / f64::from(length - 1) * span / step.to_f64()).round() as i64,
                ),
            });
        let keyed = steps
            .map(|steps| value.within(&range).stepped(step, steps))
            .or(control.keys([(Key::Home, first), (Key::End, last)]));
        if let Some(new) = keyed.or(dragged) {
            control.set(value, new.within(&range));
        }
        let knob =
            ((value.within(&range).to_f64() - first.to_f64()) / span * f64::from(length - 1)).round() as i32;
        let state = control.state();
        control.paint(|canvas, theme| {
            let filled = Style {
                attributes: theme.border.attributes,
                ..if state.disabled { theme.item.disabled } else { theme.accent }
            };
            for x in 0..length {
                match gradient.as_ref().map(|gradient| gradient.at(x as f32 / (length - 1).max(1) as f32)) {
                    Some(color) => {
                        canvas.put((x, 0), if x == knob { '◆' } else { ' ' }, contrast(color).on(color))
                    }
                    None if x == knob => {
                        canvas.put((x, 0), '█', if state.focused { filled } else { theme.item.of(state) })
                    }
                    None if x < knob => canvas.put((x, 0), '━', filled),
                    None => canvas.put((x, 0), '─', theme.border),
                }
            }
            let text = value.text(finest);
            canvas.print((canvas.width() - text::width(&text), 0), text, theme.item.of(state));
        });
        control.response()
    }
}

/// Black or white, whichever shows on `color`.
pub(super) fn contrast(color: Color) -> Color {
    if color.brightness() > 127 { Color::BLACK } else { Color::WHITE }
}

/// A bar that shows how much is done.
#[derive(Clone, Debug)]
#[must_use = "a progress bar does nothing until it is shown"]
pub struct ProgressBar<'a> {
    label: &'a str,
    share: f32,
    from: Side,
    text: Option<String>,
}

impl<'a> ProgressBar<'a> {
    /// A bar that is `share` full, from 0 to 1.
    pub fn new(label: &'a str, share: f32) -> Self {
        Self { label, share: if share > 0.0 { share.min(1.0) } else { 0.0 }, from: Side::Left, text: None }
    }

    /// The side that it fills from. From the top or the bottom, it stands upright.
    pub fn from(self, side: Side) -> Self {
        Self { from: side, ..self }
    }

    /// What is written on it, in place of the percentage.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Adds it.
    pub fn show(self, ui: &mut Ui) -> Response {
        let is_upright = matches!(self.from, Side::Top | Side::Bottom);
        let shape = if is_upright {
            Shape::new(self.label, (4, 6)).tall()
        } else {
            Shape::new(self.label, (20, 1)).wide()
        };
        let mut control = ui.control(shape.captioned().inert());
        let text = self.text.unwrap_or_else(|| format!("{}%", (self.share * 100.0 + 1e-3).floor()));
        control.paint(|canvas, theme| {
            let (Rect { width, height, .. }, empty) = (canvas.area(), theme.field.normal);
            // In reverse, so that it shows with no colours too.
            let full = Style { attributes: Attributes::REVERSE, ..theme.accent.or(empty) };
            let eighths = (self.share * 8.0 * if is_upright { height } else { width } as f32).round() as i32;
            let (whole, rest) = (eighths / 8, eighths as usize % 8);
            let (part, edge) = match self.from {
                Side::Left => (Rect::new(0, 0, whole, height), Rect::new(whole, 0, 1, height)),
                Side::Right => (Rect::new(width - whole, 0, whole, height), Rect::default()),
                Side::Top => (Rect::new(0, 0, width, whole), Rect::default()),
                Side::Bottom => {
                    (Rect::new(0, height - whole, width, whole), Rect::new(0, height - whole - 1, width, 1))
                }
            };
            canvas.fill(canvas.area(), if theme.marks.caps[0].is_blank() { ' ' } else { '░' }, empty);
            let sliver =
                if is_upright { " ▁▂▃▄▅▆▇" } else { " ▏▎▍▌▋▊▉" }.chars().nth(rest).filter(|_| rest > 0);
            sliver.into_iter().for_each(|glyph| {
                canvas.fill(edge, glyph, Style { attributes: Attributes::empty(), ..full })
            });
            canvas.fill(part, ' ', full);
            canvas.print_centered((height - 1) / 2, text, empty);
            canvas.fill(part, runegrid_core::Keep, full);
        });
        control.response()
    }
}

impl Ui {
    /// A [`Slider`].
    pub fn slider<T: Number>(&mut self, label: &str, value: &mut T, range: RangeInclusive<T>) -> Response {
        Slider::new(label, value, range).show(self)
    }

    /// A [`ProgressBar`] that is `share` full, from 0 to 1.
    pub fn progress(&mut self, label: &str, share: f32) -> Response {
        ProgressBar::new(label, share).show(self)
    }
}
