//! A box to type a number in.

mod digits;
mod reading;

use std::ops::RangeInclusive;

use runegrid_core::{Key, Rect, text};

use super::field::{Field, KeySet, Rules, Validity, is_active, offer_pad_keyboard};
use super::number::{Number, STEPS_PER_PAGE, widest_text};
use crate::{Control, Response, Shape, State, Ui};
use reading::Reading;

const BUTTON_WIDTH: i32 = 3;
/// The columns that a box has besides its text: two caps, one for the caret, and two buttons.
const CHROME_WIDTH: i32 = 3 + 2 * BUTTON_WIDTH;
/// The bounds on the width that a box requests for its text.
const MIN_TEXT_WIDTH: i32 = 3;
const MAX_TEXT_WIDTH: i32 = 20;
/// The extra columns for typing more decimals than the step has.
const FRACTION_WIDTH: i32 = 2;

/// A box to type a [`Number`] in, with buttons that step it. If you need no options, [`Ui::number_box`] is shorter.
///
/// Up and Down step it too, and Page Up and Page Down go ten steps. It reads `2,5` as it does `2.5`, and digits in groups, as
/// in `1 000` or `1,000.5`.
///
/// The value follows the text as it is typed, clamped to the range. While the text is no number, the value is what it was
/// before. Whenever the value is not just what was typed, a note beside the box says why, and Enter does not submit. Escape
/// then takes the typing back. A value that the game has put out of range stays so until the player changes it.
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
/// assert!(game.shows("The highest is 500"));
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

/// Text that is being typed, which need not be how the value would be written: it may be `-` or `1,50`.
struct Draft<T> {
    text: String,
    /// The box's value when the text was typed. If the game changes the value, the draft is dropped.
    value: T,
    /// The box's value before the typing began.
    old_value: T,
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
        let mut draft = draft.filter(|draft| draft.value == *self.value);
        offer_pad_keyboard(&mut control);
        self.handle_commands(&mut control, &mut draft);

        let area = control.area();
        let mut text = draft.as_ref().map_or_else(|| self.value_text(area), |draft| draft.text.clone());
        let rules = Rules { selects_on_focus: true, pad_keys: KeySet::Digits, ..Rules::default() };
        let field_area = Rect { width: area.width - 2 * BUTTON_WIDTH, ..area };
        let outcome = field.edit(&mut control, field_area, &mut text, &rules);
        if outcome.is_edited {
            let old_value = draft.map_or(*self.value, |draft| draft.old_value);
            control.set(self.value, Reading::of(&text, &self.range).number.unwrap_or(old_value));
            draft = Some(Draft { text, value: *self.value, old_value });
        }
        if outcome.is_done {
            self.enter(&mut control, draft.take());
        }

        let validity = self.check(&mut control, draft.as_ref());
        field.paint(&mut control, "", validity);
        self.paint_buttons(&mut control);
        control.keep(Memory { field, draft });
        control.response()
    }

    fn width(&self) -> i32 {
        let text_width = widest_text(&self.range, self.step).clamp(MIN_TEXT_WIDTH, MAX_TEXT_WIDTH);
        let fraction_width = if T::HAS_FRACTION { FRACTION_WIDTH } else { 0 };
        text_width + fraction_width + CHROME_WIDTH
    }

    /// Handles whatever ends the typing: a step, Enter, Escape, or the focus moving on.
    fn handle_commands(&mut self, control: &mut Control, draft: &mut Option<Draft<T>>) {
        if let Some(steps) = requested_steps(control) {
            self.commit(control, draft.take());
            let stepped = self.value.clamped(&self.range).stepped(self.step, steps);
            control.set(self.value, stepped.clamped(&self.range));
        } else if control.key(Key::Enter) {
            self.enter(control, draft.take());
        } else if let Some(Draft { text, old_value, .. }) = draft {
            if !is_active(control) {
                self.commit(control, draft.take());
            } else if !Reading::of(text, &self.range).is_exact && control.key(Key::Escape) {
                control.set(self.value, *old_value);
                control.hide_note();
                *draft = None;
            }
        }
    }

    /// Ends the typing, and submits the box unless the player must first see what became of their text.
    fn enter(&mut self, control: &mut Control, draft: Option<Draft<T>>) {
        let is_as_typed = draft.as_ref().is_none_or(|draft| {
            let reading = Reading::of(&draft.text, &self.range);
            reading.is_exact || reading.note.is_none()
        });
        self.commit(control, draft);
        if is_as_typed {
            control.submit();
        }
    }

    /// Sets the value from `draft`, if there is one, and says why if the box then shows another number.
    fn commit(&mut self, control: &mut Control, draft: Option<Draft<T>>) {
        let Some(draft) = draft else { return };
        let reading = Reading::of(&draft.text, &self.range);
        let number = reading.number.or(self.default).unwrap_or(draft.old_value);
        control.set(self.value, number.clamped(&self.range));
        control.show_again();

        let exact = self.value.to_string();
        if let Some(note) = reading.note {
            control.show_note(&note);
        } else if reading.is_exact && self.value_text(control.area()) != exact {
            control.show_note(&format!("{exact} is kept, but shown rounded"));
        }
    }

    /// Whether the box holds a number that is in range. While the player types, this keeps the note up to date.
    fn check(&self, control: &mut Control, draft: Option<&Draft<T>>) -> Validity {
        let mut is_valid = self.range.contains(self.value);
        if let Some(Draft { text, .. }) = draft {
            let reading = Reading::of(text, &self.range);
            is_valid = reading.is_exact;
            match reading.note_while_typing(text) {
                Some(note) => control.show_note(note),
                None => control.hide_note(),
            }
        }
        if is_valid { Validity::Valid } else { Validity::Invalid }
    }

    /// The value as it is written in a box of `area`. It is rounded only if it has more decimals than there is room for, as
    /// 1/3 has.
    fn value_text(&self, area: Rect) -> String {
        let exact = self.value.to_string();
        if text::width(&exact) <= area.width - CHROME_WIDTH { exact } else { self.value.to_text(self.step) }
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
