//! A slider.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use runegrid_core::{Canvas, Gradient, Key, text};

use super::number::{Number, STEPS_PER_PAGE, decimals, widest_text};
use super::paint::readable_on;
use crate::{Control, Response, Shape, State, Theme, Ui};

const PREFERRED_TRACK_LENGTH: i32 = 20;
/// The columns between the track and the number.
const GAP: i32 = 1;
/// The most decimals that count when comparing the precision of the range's start with that of the step.
const MAX_COMPARED_DECIMALS: usize = 4;

/// A [`Number`] on a track, with its value written at the right. If you need no options, [`Ui::slider`] is shorter.
///
/// The mouse drags it. Left and Right step it, Page Up and Page Down go ten steps, and Home and End go to the ends. It
/// takes a share of the width, unless [`Ui::width`] says otherwise. A value that the game has put out of range stays so
/// until the player moves the slider.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut volume = 0.5_f32;
/// let scene = with_ui(move |ui, _| {
///     Slider::new("Volume", &mut volume, 0.0..=1.0).step(0.1).show(ui);
/// });
/// let mut game = Harness::with_size(scene, (23, 1));
/// assert_eq!(game.press(Key::Right).rows(), ["Volume  ━━━━━━█──── 0.6"]);
/// ```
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
    /// A slider that edits `value`, within `range`, with `label` as its caption.
    pub fn new(label: &'a str, value: &'a mut T, range: RangeInclusive<T>) -> Self {
        Self { label, value, step: T::default_step(&range), range, gradient: None }
    }

    /// Sets how far a key moves the slider, and what a drag rounds to. The default is 1, or for floats about a hundredth
    /// of the range.
    pub fn step(self, step: T) -> Self {
        Self { step, ..self }
    }

    /// Colours the slider's track, which makes it a colour bar.
    pub fn gradient(self, gradient: Gradient) -> Self {
        Self { gradient: Some(gradient), ..self }
    }

    /// Adds the slider to `ui`. The response reports whether the value [changed](Response::changed).
    pub fn show(self, ui: &mut Ui) -> Response {
        let precision = self.precision();
        let text_width = widest_text(&self.range, precision);
        let width = PREFERRED_TRACK_LENGTH + GAP + text_width;
        let mut control = ui.control(Shape::new(self.label, (width, 1)).wide().captioned());
        let track_length = control.area().width - text_width - GAP;

        let keyed = self.keyed_value(&mut control);
        if let Some(new) = keyed.or(self.dragged_value(&control, track_length)) {
            control.set(self.value, new.clamped(&self.range));
        }

        let state = control.state();
        control.paint(|canvas, theme| {
            match &self.gradient {
                Some(gradient) => self.paint_color_track(canvas, gradient, track_length),
                None => self.paint_plain_track(canvas, theme, state, track_length),
            }
            let text = self.value.to_text(precision);
            canvas.print((canvas.width() - text::width(&text), 0), text, theme.item.of(state));
        });
        control.response()
    }

    /// The step or the start of the range, whichever has more decimals. Values are shown with that many: steps of 1 from
    /// 0.5 need one.
    fn precision(&self) -> T {
        let start = *self.range.start();
        let compared_decimals = |number: T| decimals(number).min(MAX_COMPARED_DECIMALS);
        if compared_decimals(start) > compared_decimals(self.step) { start } else { self.step }
    }

    fn span(&self) -> f64 {
        self.range.end().to_f64() - self.range.start().to_f64()
    }

    fn keyed_value(&self, control: &mut Control) -> Option<T> {
        let steps = control.keys([
            (Key::Left, -1),
            (Key::Right, 1),
            (Key::PageDown, -STEPS_PER_PAGE),
            (Key::PageUp, STEPS_PER_PAGE),
        ]);
        match steps {
            Some(steps) => Some(self.value.clamped(&self.range).stepped(self.step, steps)),
            None => control.keys([(Key::Home, *self.range.start()), (Key::End, *self.range.end())]),
        }
    }

    fn dragged_value(&self, control: &Control, track_length: i32) -> Option<T> {
        let x = control.dragged_to()?.x;
        let is_press_on_number = control.pressed_at().is_some() && x >= track_length;
        let last_x = track_length - 1;
        if is_press_on_number {
            None
        } else if x <= 0 {
            Some(*self.range.start())
        } else if x >= last_x {
            Some(*self.range.end())
        } else {
            let steps = f64::from(x) / f64::from(last_x) * self.span() / self.step.to_f64();
            Some(self.range.start().stepped(self.step, steps.round() as i64))
        }
    }

    fn thumb_x(&self, track_length: i32) -> i32 {
        let from_start = self.value.clamped(&self.range).to_f64() - self.range.start().to_f64();
        (from_start / self.span() * f64::from(track_length - 1)).round() as i32
    }

    fn paint_plain_track(&self, canvas: &mut Canvas, theme: &Theme, state: State, track_length: i32) {
        let filled = theme.line_style(if state.disabled { theme.item.disabled } else { theme.accent });
        let thumb_style = if state.focused { filled } else { theme.item.of(state) };
        let thumb_x = self.thumb_x(track_length);
        for x in 0..track_length {
            match x.cmp(&thumb_x) {
                Ordering::Less => canvas.put((x, 0), '━', filled),
                Ordering::Equal => canvas.put((x, 0), '█', thumb_style),
                Ordering::Greater => canvas.put((x, 0), '─', theme.border),
            }
        }
    }

    fn paint_color_track(&self, canvas: &mut Canvas, gradient: &Gradient, track_length: i32) {
        let thumb_x = self.thumb_x(track_length);
        let last_x = (track_length - 1).max(1);
        for x in 0..track_length {
            let color = gradient.at(x as f32 / last_x as f32);
            let glyph = if x == thumb_x { '◆' } else { ' ' };
            canvas.put((x, 0), glyph, readable_on(color));
        }
    }
}

impl Ui {
    /// Adds a [`Slider`] that edits `value`, within `range`.
    pub fn slider<T: Number>(&mut self, label: &str, value: &mut T, range: RangeInclusive<T>) -> Response {
        Slider::new(label, value, range).show(self)
    }
}
