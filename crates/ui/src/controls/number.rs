//! Numbers, and a box to type one in.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use runegrid_core::{Key, Rect, text};

use super::field::{Field, Rules};
use crate::{Response, Shape, State, Ui};

/// What a [`Slider`](super::Slider) or a [`NumberBox`] can hold: any integer of up to 64 bits, `f32` or `f64`.
pub trait Number: Copy + PartialOrd + Display + FromStr + 'static {
    /// Whether it can have a fraction.
    const HAS_FRACTION: bool;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// This number, `count` times `step` further on.
    fn stepped(self, step: Self, count: i64) -> Self;

    /// A step that suits `range`.
    fn usual_step(range: &RangeInclusive<Self>) -> Self;

    /// As text, with as many decimals as `step` has.
    fn text(self, step: Self) -> String {
        format!("{self:.*}", decimals(step))
    }

    /// The nearest number in `range`. One that is not a number gives the start.
    fn within(self, range: &RangeInclusive<Self>) -> Self {
        if range.contains(&self) {
            self
        } else if self > *range.end() {
            *range.end()
        } else {
            *range.start()
        }
    }
}

pub(super) fn decimals(number: impl Display) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

macro_rules! whole_numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            const HAS_FRACTION: bool = false;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn stepped(self, step: Self, count: i64) -> Self {
                (self as i128).saturating_add((step as i128).saturating_mul(count.into())).clamp(Self::MIN as i128, Self::MAX as i128) as Self
            }

            fn usual_step(_: &RangeInclusive<Self>) -> Self {
                1
            }
        }
    )*};
}

macro_rules! fractions {
    ($($type:ty)*) => {$(
        impl Number for $type {
            const HAS_FRACTION: bool = true;

            fn to_f64(self) -> f64 {
                self.into()
            }

            fn stepped(self, step: Self, count: i64) -> Self {
                // Through text, so that three steps of 0.1 make 0.3.
                let sum = self.to_f64() + step.to_f64() * count as f64;
                format!("{sum:.*}", decimals(step).max(decimals(self).min(Self::DIGITS as usize - 1))).parse().map_or(self, |sum: Self| sum + 0.0)
            }

            fn usual_step(range: &RangeInclusive<Self>) -> Self {
                let power = ((range.end() - range.start()).log10().round() - 2.0).clamp(-12.0, 0.0);
                format!("1e{power:.0}").parse().unwrap_or(1.0)
            }
        }
    )*};
}

whole_numbers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
fractions!(f32 f64);

/// A box to type a number in, with buttons that step it, as Up and Down do.
///
/// The value follows the text, as near as the range allows. Text that is out of range shows as a fault until Enter is
/// pressed or the box is left.
#[derive(Debug)]
#[must_use = "a number box does nothing until it is shown"]
pub struct NumberBox<'a, T> {
    label: &'a str,
    value: &'a mut T,
    range: RangeInclusive<T>,
    step: T,
    default: Option<T>,
}

/// What has been typed, and the value when that was.
struct Draft<T>(Option<(String, T)>);

impl<T> Default for Draft<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'a, T: Number> NumberBox<'a, T> {
    /// A box that keeps `value` in `range`.
    pub fn new(label: &'a str, value: &'a mut T, range: RangeInclusive<T>) -> Self {
        Self { label, value, step: T::usual_step(&range), range, default: None }
    }

    /// How far a button or a key moves it.
    pub fn step(self, step: T) -> Self {
        Self { step, ..self }
    }

    /// What it becomes when it is left with no number in it. Otherwise it stays as it was.
    pub fn default(self, value: T) -> Self {
        Self { default: Some(value), ..self }
    }

    /// Adds it.
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { label, value, range, step, default } = self;
        let digits = [range.start(), range.end()]
            .map(|end| text::width(&end.text(step)))
            .into_iter()
            .max()
            .unwrap_or(0);
        let mut control = ui.control(
            Shape::new(label, (digits.clamp(3, 20) + 9 + 2 * i32::from(T::HAS_FRACTION), 1))
                .captioned()
                .types(),
        );
        let (mut field, Draft::<T>(draft)): (Field, _) = control.recall();
        let draft = draft.filter(|(_, then)| then == value).map(|(text, _)| text);
        let read = |text: &str| text.parse::<T>().ok().filter(|number| range.contains(number));
        let area = control.area();
        // A third has more decimals than there is room for.
        let shown = |value: T| {
            Some(value.to_string())
                .filter(|text| text::width(text) <= area.width - 9)
                .unwrap_or_else(|| value.text(step))
        };
        // Too many digits for the type are still too many, and not nothing.
        let nearest = |text: &str| {
            let end =
                |number: f64| if number < range.start().to_f64() { *range.start() } else { *range.end() };
            text.parse().ok().or_else(|| text.parse().ok().map(end)).map(|number: T| number.within(&range))
        };
        let buttons = [(-1, "-", 6), (1, "+", 3)].map(|(steps, sign, back)| {
            (steps, sign, Rect::new(area.width - back, 0, 3, 1).intersection(area))
        });

        let pressed = control
            .pressed_at()
            .and_then(|at| buttons.iter().find(|(.., area)| area.contains(at)))
            .map(|(steps, ..)| *steps);
        let steps = control
            .keys([(Key::Up, 1), (Key::Down, -1), (Key::PageUp, 10), (Key::PageDown, -10)])
            .or(pressed);
        let is_entered = control.key(Key::Enter);
        let mut text = match draft {
            Some(text) if control.state().focused && !is_entered && steps.is_none() => text,
            draft => {
                let typed = draft.map(|text| nearest(&text).or(default).unwrap_or(*value));
                if let Some(new) =
                    steps.map(|steps| typed.unwrap_or(*value).within(&range).stepped(step, steps)).or(typed)
                {
                    control.set(value, new.within(&range));
                }
                shown(*value)
            }
        };
        if is_entered {
            control.submit();
        }
        let accepts = |text: &str| {
            let digits = text.strip_prefix('-').filter(|_| range.start().to_f64() < 0.0).unwrap_or(text);
            text.len() <= 64
                && digits
                    .splitn(1 + usize::from(T::HAS_FRACTION), '.')
                    .all(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let place = Rect { width: area.width - 6, ..area };
        if field.edit(
            &mut control,
            place,
            &mut text,
            &Rules { accepts: Some(&accepts), selects_on_focus: true, ..Rules::default() },
        ) && let Some(number) = nearest(&text)
        {
            control.set(value, number);
        }
        field.paint(&mut control, "", read(&text).is_some());
        for (steps, sign, area) in buttons {
            let is_at_end = *value == if steps < 0 { *range.start() } else { *range.end() };
            let state =
                State { disabled: is_at_end || control.state().disabled, ..control.part(area, false) };
            control.paint_on(area, |canvas, theme| {
                _ = canvas.print((0, 0), format!(" {sign} "), theme.button.of(state))
            });
        }
        control.keep((field, Draft(Some((text, *value)).filter(|(text, _)| *text != shown(*value)))));
        control.response()
    }
}

impl Ui {
    /// A [`NumberBox`].
    pub fn number_box<T: Number>(
        &mut self,
        label: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) -> Response {
        NumberBox::new(label, value, range).show(self)
    }
}
