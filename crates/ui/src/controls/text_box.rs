//! A box to type in.

use runegrid_core::{Align, Glyph, Key, Modifiers, Rect};

use super::field::{Field, Rules};
use super::print_line;
use crate::{Length, Response, Shape, Track, Ui};

type Validator<'a> = Box<dyn Fn(&str) -> Result<(), String> + 'a>;

/// A box to type in, with selection, the clipboard and undo. It edits by grapheme.
///
/// ```
/// # use runegrid_ui::*;
/// # use runegrid_engine::*;
/// let mut pin = String::new();
/// let form = with_ui(move |ui, _| {
///     let digits = |text: &str| text.chars().all(|character| character.is_ascii_digit());
///     TextBox::new("PIN", &mut pin).mask('*').limit(4).accept(digits).show(ui);
/// });
/// assert_eq!(Harness::with_size(form, (16, 1)).type_text("1a2345").rows(), ["PIN  ›****     ‹"]);
/// ```
#[must_use = "a text box does nothing until it is shown"]
pub struct TextBox<'a> {
    label: &'a str,
    text: &'a mut String,
    rules: Rules<'a>,
    hint: &'a str,
    accepts: Option<Box<super::field::Filter<'a>>>,
    validate: Option<Validator<'a>>,
}

impl<'a> TextBox<'a> {
    /// A box of one line, with `label` as its caption.
    pub fn new(label: &'a str, text: &'a mut String) -> Self {
        Self { label, text, rules: Rules::default(), hint: "", accepts: None, validate: None }
    }

    /// Gives it many lines, which wrap. Enter then starts a line, and Ctrl+Enter or Alt+Enter submits.
    pub fn multiline(mut self) -> Self {
        self.rules.multiline = true;
        self
    }

    /// Shows `mask` for each grapheme, and lets nothing be copied, or kept in a replay. The box then has one line.
    pub fn mask(mut self, mask: impl Into<Glyph>) -> Self {
        self.rules.mask = Some(mask.into());
        self
    }

    /// Lets no more than this many graphemes be typed or pasted.
    pub fn limit(mut self, graphemes: usize) -> Self {
        self.rules.limit = Some(graphemes);
        self
    }

    /// What shows while it is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Refuses any edit after which `accepts` does not like the text.
    pub fn accept(self, accepts: impl Fn(&str) -> bool + 'a) -> Self {
        Self { accepts: Some(Box::new(accepts)), ..self }
    }

    /// Lets text be typed that `check` does not like, but shows the reason beneath, and does not submit it.
    pub fn validate<E: ToString>(self, check: impl Fn(&str) -> Result<(), E> + 'a) -> Self {
        Self {
            validate: Some(Box::new(move |text| check(text).map_err(|reason| reason.to_string()))),
            ..self
        }
    }

    /// Adds it.
    pub fn show(self, ui: &mut Ui) -> Response {
        let rules = Rules {
            accepts: self.accepts.as_deref(),
            multiline: self.rules.multiline && self.rules.mask.is_none(),
            ..self.rules
        };
        let mut control = ui.control(Shape::new(self.label, (24, 1)).wide().captioned().types());
        // The row for the reason is always there, so that nothing jumps as the player types.
        let spare = i32::from(self.validate.is_some());
        let (length, wanted, least) =
            if rules.multiline { (Length::Share(1), 5, 2) } else { (Length::Content, 1, 1) };
        control.want([
            Track { length: Length::Share(1), wanted: 24, least: 8 },
            Track { length, wanted: wanted + spare, least: least + spare },
        ]);

        let (mut field, area): (Field, _) = (control.recall(), control.area());
        let place = Rect {
            height: if rules.multiline { (area.height - spare).max(1) } else { 1 }.min(area.height),
            ..area
        };
        let is_entered = (!rules.multiline && control.key(Key::Enter))
            || control.chord(Modifiers::CONTROL, Key::Enter)
            || control.chord(Modifiers::ALT, Key::Enter);
        if field.edit(&mut control, place, self.text, &rules) {
            control.note_change();
        }
        let fault = self.validate.and_then(|check| check(self.text).err());
        if is_entered && fault.is_none() {
            control.submit();
        }
        field.paint(&mut control, self.hint, fault.is_none());
        control.paint(|canvas, theme| {
            print_line(
                canvas,
                (1, place.height, area.width - 1, 1),
                &fault.unwrap_or_default().into(),
                Align::Left,
                theme.error,
            )
        });
        control.keep(field);
        control.response()
    }
}

impl Ui {
    /// A [`TextBox`] of one line.
    pub fn text_box(&mut self, label: &str, text: &mut String) -> Response {
        TextBox::new(label, text).show(self)
    }
}
