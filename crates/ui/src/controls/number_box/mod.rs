//! A box to type a number in.

use std::ops::RangeInclusive;

use runegrid_core::{Key, Rect, text};

use super::field::{Field, Rules, Validity};
use super::number::{Number, STEPS_PER_PAGE, widest_text};
use crate::{Control, Response, Shape, State, Ui};

const BUTTON_WIDTH: i32 = 3;
/// The columns that a box has besides its text: two caps, one for the caret, and two buttons.
const CHROME_WIDTH: i32 = 3 + 2 * BUTTON_WIDTH;
/// The bounds on the width that a box requests for its text.
const MIN_TEXT_WIDTH: i32 = 3;
const MAX_TEXT_WIDTH: i32 = 20;
/// The extra columns for typing more decimals than the step has.
const FRACTION_WIDTH: i32 = 2;
/// The longest text that can be typed.
const MAX_TEXT_BYTES: usize = 64;

/// A box to type a [`Number`] in, with buttons that step it. If you need no options, [`Ui::number_box`] is shorter.
///
/// Up and Down step it too, and Page Up and Page Down go ten steps. Only what can be a part of a number can be typed.
///
/// The value follows the text as it is typed, clamped to the range. Text that is out of range shows as an error until Enter
/// is pressed or the box is left. A value that the game has put out of range stays so until the player changes it.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut gold = 10;
/// let scene = with_ui(move |ui, _| {
///     NumberBox::new("Bid", &mut gold, 0..=500).step(5).show(ui);
///     ui.label(format!("You offer {gold}"));
/// });
/// let mut game = Harness::new(scene);
/// assert!(game.press(Key::Up).shows("You offer 15"));
/// assert!(game.type_text("999").shows("You offer 500"));
/// ```
#[derive(Debug)]
#[must_use = "a number box does nothing until it is shown"]
#[doc(alias("SpinBox", "DragValue"))]
pub struct NumberBox<'a, T> {
    label: &'a str,
    value: &'a mut T,
    range: RangeInclusive<T>,
    step: T,
    default: Option<T>,
}

struct Memory<T> {
    field: Field,
    draft: Option<Draft<T>>,
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self { field: Field::default(), draft: None }
    }
}

/// Text that has been typed, and is not how the value would be written, such as `-` or `1.50`.
struct Draft<T> {
    text: String,
    /// The box's value when the text was typed. If the game changes the value, the draft is dropped.
    value: T,
}

struct StepButton {
    area: Rect,
    sign: char,
    steps: i64,
}

impl StepButton {
    /// The two buttons, at the right of `area`.
    fn pair(area: Rect) -> [Self; 2] {
        let minus = Rect::new(area.width - 2 * BUTTON_WIDTH, 0, BUTTON_WIDTH, 1);
        let plus = minus.moved((BUTTON_WIDTH, 0));
        [
            Self { area: minus.intersection(area), sign: '-', steps: -1 },
            Self { area: plus.intersection(area), sign: '+', steps: 1 },
        ]
    }
}

impl<'a, T: Number> NumberBox<'a, T> {
    /// A box that edits `value`, within `range`, with `label` as its caption.
    pub fn new(label: &'a str, value: &'a mut T, range: RangeInclusive<T>) -> Self {
        Self { label, value, step: T::default_step(&range), range, default: None }
    }

    /// Sets how far a button or an arrow key moves the value. The default is 1, or for floats about a hundredth of the
    /// range.
    pub fn step(self, step: T) -> Self {
        Self { step, ..self }
    }

    /// Sets what the value becomes when the box is left with no number in it. Otherwise it stays as it was.
    pub fn default(self, value: T) -> Self {
        Self { default: Some(value), ..self }
    }

    /// Adds the number box to `ui`. The response reports whether the value [changed](Response::changed), or was
    /// [submitted](Response::submitted) with Enter.
    pub fn show(mut self, ui: &mut Ui) -> Response {
        let mut control = ui.control(Shape::new(self.label, (self.width(), 1)).captioned().text_input());
        let Memory::<T> { mut field, draft } = control.recall();
        let draft = draft.filter(|draft| draft.value == *self.value).map(|draft| draft.text);
        let area = control.area();

        let steps = requested_steps(&mut control);
        let is_entered = control.key(Key::Enter);
        if is_entered {
            control.submit();
        }
        let is_still_typing = control.state().focused && !is_entered && steps.is_none();
        let mut text = match draft {
            Some(text) if is_still_typing => text,
            _ => {
                self.commit(&mut control, draft.as_deref(), steps);
                self.value_text(area)
            }
        };

        let accepts = |text: &str| self.could_become_number(text);
        let rules = Rules { accepts: Some(&accepts), selects_on_focus: true, ..Rules::default() };
        let field_area = Rect { width: area.width - 2 * BUTTON_WIDTH, ..area };
        let is_edited = field.edit(&mut control, field_area, &mut text, &rules);
        if is_edited && let Some(number) = self.nearest_number(&text) {
            control.set(self.value, number);
        }

        field.paint(&mut control, "", self.validity(&text));
        self.paint_buttons(&mut control);

        let draft =
            if text == self.value_text(area) { None } else { Some(Draft { text, value: *self.value }) };
        control.keep(Memory { field, draft });
        control.response()
    }

    fn width(&self) -> i32 {
        let text_width = widest_text(&self.range, self.step).clamp(MIN_TEXT_WIDTH, MAX_TEXT_WIDTH);
        let fraction_width = if T::HAS_FRACTION { FRACTION_WIDTH } else { 0 };
        text_width + fraction_width + CHROME_WIDTH
    }

    /// Sets the value from `draft`, if there is one, and then moves it by `steps`, if there are any.
    fn commit(&mut self, control: &mut Control, draft: Option<&str>, steps: Option<i64>) {
        if draft.is_none() && steps.is_none() {
            return;
        }
        let mut number = *self.value;
        if let Some(text) = draft {
            number = self.nearest_number(text).or(self.default).unwrap_or(number);
        }
        if let Some(steps) = steps {
            number = number.clamped(&self.range).stepped(self.step, steps);
        }
        control.set(self.value, number.clamped(&self.range));
    }

    /// The value as it is written in a box of `area`. It is rounded only if it has more decimals than there is room for, as
    /// 1/3 has.
    fn value_text(&self, area: Rect) -> String {
        let exact = self.value.to_string();
        if text::width(&exact) <= area.width - CHROME_WIDTH { exact } else { self.value.to_text(self.step) }
    }

    /// The number in the range that is nearest to `text`, if that is a number at all.
    fn nearest_number(&self, text: &str) -> Option<T> {
        if let Ok(number) = text.parse::<T>() {
            return Some(number.clamped(&self.range));
        }
        // A number that is too large for the type is still past an end of the range.
        let Ok(number) = text.parse::<f64>() else { return None };
        let end = if number < self.range.start().to_f64() { self.range.start() } else { self.range.end() };
        Some(end.clamped(&self.range))
    }

    /// Whether `text` is a number of the right kind, or the start of one.
    fn could_become_number(&self, text: &str) -> bool {
        let allows_minus = self.range.start().to_f64() < 0.0;
        let unsigned = match text.strip_prefix('-') {
            Some(rest) if allows_minus => rest,
            _ => text,
        };
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let is_well_formed = match unsigned.split_once('.') {
            Some((whole, fraction)) => T::HAS_FRACTION && is_digits(whole) && is_digits(fraction),
            None => is_digits(unsigned),
        };
        is_well_formed && text.len() <= MAX_TEXT_BYTES
    }

    fn validity(&self, text: &str) -> Validity {
        match text.parse::<T>() {
            Ok(number) if self.range.contains(&number) => Validity::Valid,
            _ => Validity::Invalid,
        }
    }

    fn paint_buttons(&self, control: &mut Control) {
        for button in StepButton::pair(control.area()) {
            let limit = if button.steps < 0 { self.range.start() } else { self.range.end() };
            let state = control.part_state(button.area);
            let state = State { disabled: state.disabled || *self.value == *limit, ..state };
            control.paint_on(button.area, |canvas, theme| {
                canvas.print((0, 0), format!(" {} ", button.sign), theme.button.of(state));
            });
        }
    }
}

/// The signed number of steps that this pass's key or button press asks for.
fn requested_steps(control: &mut Control) -> Option<i64> {
    if let Some(at) = control.pressed_at() {
        let pressed = StepButton::pair(control.area()).into_iter().find(|button| button.area.contains(at))?;
        return Some(pressed.steps);
    }
    control.keys([
        (Key::Up, 1),
        (Key::Down, -1),
        (Key::PageUp, STEPS_PER_PAGE),
        (Key::PageDown, -STEPS_PER_PAGE),
    ])
}

impl Ui {
    /// Adds a [`NumberBox`] that edits `value`, within `range`.
    pub fn number_box<T: Number>(
        &mut self,
        label: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) -> Response {
        NumberBox::new(label, value, range).show(self)
    }
}
