//! A box to type in.

use runegrid_core::{Align, Glyph, Key, Modifiers, Rect};

use super::field::{Field, Filter, KeySet, Rules, Validity, offer_pad_keyboard};
use super::paint::print_line;
use crate::{Control, PerAxis, Response, Shape, Track, Ui};

const WIDTH: Track = Track::share(24, 8);
const SINGLE_LINE_HEIGHT: Track = Track::content(1);
const MULTILINE_HEIGHT: Track = Track::share(5, 2);

/// Checks a text, and returns an error message if it is not valid.
type Validator<'a> = dyn Fn(&str) -> Result<(), String> + 'a;

/// A box to type in, with selection, the clipboard and undo. If you need no options, [`Ui::text_box`] is shorter.
///
/// It edits the caller's `String` in place, a grapheme at a time. The [`Response`] reports that it
/// [`changed`](Response::changed) after each edit, and that it was [`submitted`](Response::submitted) for Enter. When the
/// game changes the text, the undo history is cleared.
///
/// There are two ways to check the text. [`accept`](Self::accept) refuses an edit and says so in a note, so it must
/// allow every prefix of a valid text, including the empty one. [`validate`](Self::validate) lets any edit be made, and shows
/// what is wrong.
///
/// With a gamepad, pressing the box opens a keyboard beneath it, unless the box is masked.
///
/// ```
/// use runegrid::prelude::*;
///
/// fn is_digits(text: &str) -> bool {
///     text.chars().all(|character| character.is_ascii_digit())
/// }
///
/// let mut pin = String::new();
/// let scene = with_ui(move |ui, cx| {
///     let response = TextBox::new("PIN", &mut pin).mask('*').limit(4).accept(is_digits).show(ui);
///     if response.submitted() && pin == "1234" {
///         cx.quit();
///     }
/// });
/// let mut game = Harness::with_size(scene, (16, 1));
/// assert_eq!(game.type_text("1a2345").rows(), ["PIN  ›****     ‹"]);
///
/// game.press(Key::Enter);
/// assert!(game.game().is_over());
/// ```
#[must_use = "a text box does nothing until it is shown"]
#[doc(alias("TextEdit", "TextField", "TextInput"))]
pub struct TextBox<'a> {
    label: &'a str,
    text: &'a mut String,
    is_multiline: bool,
    mask: Option<Glyph>,
    max_graphemes: Option<usize>,
    hint: &'a str,
    filter: Option<Box<Filter<'a>>>,
    validator: Option<Box<Validator<'a>>>,
}

impl<'a> TextBox<'a> {
    /// A box of one line that edits `text`, with `label` as its caption.
    pub fn new(label: &'a str, text: &'a mut String) -> Self {
        Self {
            label,
            text,
            is_multiline: false,
            mask: None,
            max_graphemes: None,
            hint: "",
            filter: None,
            validator: None,
        }
    }

    /// Gives the box many lines, which wrap. Enter then starts a line, and Ctrl+Enter or Alt+Enter submits.
    pub fn multiline(self) -> Self {
        Self { is_multiline: true, ..self }
    }

    /// Shows `mask` for each grapheme, and keeps the text off the clipboard and out of replays. Where it can, a window or a
    /// browser also keeps an input method from showing or learning the text. A masked box always has one line.
    #[doc(alias = "password")]
    pub fn mask(self, mask: impl Into<Glyph>) -> Self {
        Self { mask: Some(mask.into()), ..self }
    }

    /// Limits the text that the player can enter to this many graphemes.
    #[doc(alias = "max_length")]
    pub fn limit(self, graphemes: usize) -> Self {
        Self { max_graphemes: Some(graphemes), ..self }
    }

    /// Sets what the box shows while it is empty.
    #[doc(alias = "placeholder")]
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Refuses any edit that would leave a text for which `accepts` is false.
    #[doc(alias = "filter")]
    pub fn accept(self, accepts: impl Fn(&str) -> bool + 'a) -> Self {
        Self { filter: Some(Box::new(accepts)), ..self }
    }

    /// Shows the error that `check` returns for the text, on a row beneath the box. While there is one, the text can be
    /// edited but not submitted.
    pub fn validate<E: ToString>(self, check: impl Fn(&str) -> Result<(), E> + 'a) -> Self {
        let validator = move |text: &str| check(text).map_err(|error| error.to_string());
        Self { validator: Some(Box::new(validator)), ..self }
    }

    /// Adds the text box to `ui`. The response reports whether the text [changed](Response::changed), or was
    /// [submitted](Response::submitted).
    pub fn show(self, ui: &mut Ui) -> Response {
        let rules = Rules {
            is_multiline: self.is_multiline && self.mask.is_none(),
            mask: self.mask,
            max_graphemes: self.max_graphemes,
            accepts: self.filter.as_deref(),
            selects_on_focus: false,
            pad_keys: KeySet::Letters,
        };
        let mut control = ui.control(Shape::new(self.label, (0, 0)).captioned().text_input());

        // The row for the error is always there, so that nothing jumps as the player types.
        let error_rows = match self.validator {
            Some(_) => 1,
            None => 0,
        };
        let height = if rules.is_multiline { MULTILINE_HEIGHT } else { SINGLE_LINE_HEIGHT };
        control.request_size(PerAxis::new(WIDTH, height.grown(error_rows)));
        let area = control.area();
        let field_rows = if rules.is_multiline { (area.height - error_rows).max(1) } else { 1 };
        let field_area = Rect { height: field_rows.min(area.height), ..area };

        let mut field: Field = control.recall();
        // A replay records a pad's presses, from which a secret could be read.
        if rules.mask.is_none() {
            offer_pad_keyboard(&mut control);
        }
        let is_entered = take_submit_key(&mut control, &rules);
        let outcome = field.edit(&mut control, field_area, self.text, &rules);
        if outcome.is_edited {
            control.mark_changed();
        }

        let error = self.validator.as_ref().and_then(|check| check(self.text).err());
        if let Some(error) = error {
            field.paint(&mut control, self.hint, Validity::Invalid);
            let beneath = Rect::new(1, field_area.height, area.width - 1, 1);
            control
                .paint(|canvas, theme| print_line(canvas, beneath, &error.into(), Align::Left, theme.error));
        } else {
            field.paint(&mut control, self.hint, Validity::Valid);
            if is_entered || outcome.is_done {
                control.submit();
            }
        }
        control.keep(field);
        control.response()
    }
}

/// Whether this pass's key is one that submits. If so, it is taken.
fn take_submit_key(control: &mut Control, rules: &Rules) -> bool {
    if !rules.is_multiline && control.key(Key::Enter) {
        return true;
    }
    control.key(Modifiers::CONTROL + Key::Enter) || control.key(Modifiers::ALT + Key::Enter)
}

impl Ui {
    /// Adds a [`TextBox`] of one line that edits `text`.
    pub fn text_box(&mut self, label: &str, text: &mut String) -> Response {
        TextBox::new(label, text).show(self)
    }
}
