//! Modal windows that show a message or ask one question.

use std::convert::Infallible;

use runegrid_core::{Align, Text};

use super::text_box::TextBox;
use super::window::Window;
use crate::{Flow, Shape, Ui};

/// The width at which a dialog's text wraps.
const MAX_TEXT_WIDTH: i32 = 50;
/// The columns that a window has besides its content: its frame, its padding and a scroll bar.
const WINDOW_CHROME_WIDTH: i32 = 7;
/// The button that Enter in a text box stands for.
const ACCEPT_BUTTON: usize = 0;

/// A modal window with some text and a row of buttons. For the usual ones, [`Ui::message`], [`Ui::confirm`] and
/// [`Ui::ask`] are shorter.
///
/// A dialog does not block. Show it in every pass with a flag, and set the flag to open it. When the player answers, the
/// dialog clears the flag and returns the answer in that one pass. Escape and the × in its corner count as the last button,
/// so put the harmless choice last.
///
/// ```
/// use runegrid::prelude::*;
///
/// const DISCARD: usize = 1;
///
/// let mut is_asking = false;
/// let mut game = Harness::new(with_ui(move |ui, cx| {
///     if ui.shortcut('q') {
///         is_asking = true;
///     }
///     let dialog = Dialog::new("Quit", "Save first?", &mut is_asking).buttons(&["Save", "Discard", "Cancel"]);
///     if dialog.show(ui) == Some(DISCARD) {
///         cx.quit();
///     }
/// }));
/// assert!(game.press('q').shows("Save first?"));
///
/// game.click_on("Discard");
/// assert!(game.game().is_over());
/// ```
#[derive(Debug)]
#[must_use = "a dialog does nothing until it is shown"]
#[doc(alias("MessageBox", "Alert"))]
pub struct Dialog<'a> {
    title: &'a str,
    text: Text,
    is_open: &'a mut bool,
    buttons: &'a [&'a str],
    default_button: Option<usize>,
}

/// The state of the form between a dialog's text and its buttons.
#[derive(Clone, Copy)]
struct FormState {
    /// Whether the first button may be pressed.
    is_valid: bool,
    /// Whether the player has just submitted the form, which counts as pressing the first button.
    is_submitted: bool,
}

impl<'a> Dialog<'a> {
    /// A dialog with an OK button, which shows while `open` is true.
    pub fn new(title: &'a str, text: impl Into<Text>, open: &'a mut bool) -> Self {
        Self { title, text: text.into(), is_open: open, buttons: &["OK"], default_button: None }
    }

    /// Gives the dialog buttons with these labels. Escape counts as the last button.
    pub fn buttons(self, buttons: &'a [&'a str]) -> Self {
        Self { buttons, ..self }
    }

    /// Starts the dialog with the focus on the button of this index, in place of the first. Use it when a hasty Enter would
    /// do harm.
    pub fn default_button(self, index: usize) -> Self {
        Self { default_button: Some(index), ..self }
    }

    /// Adds the dialog to `ui`, and returns the index of the button that has just closed it.
    pub fn show(self, ui: &mut Ui) -> Option<usize> {
        self.show_with_form(ui, |_| FormState { is_valid: true, is_submitted: false })
    }

    /// Adds the dialog to `ui` with a text box, and returns the text once the first button or Enter accepts it.
    ///
    /// While `check` returns an error for the text, the error is shown and the text cannot be accepted. If the dialog has
    /// fewer than two buttons, it gets OK and Cancel.
    #[doc(alias = "prompt")]
    pub fn ask<E: ToString>(mut self, ui: &mut Ui, check: impl Fn(&str) -> Result<(), E>) -> Option<String> {
        if self.buttons.len() < 2 {
            self.buttons = &["OK", "Cancel"];
        }
        let label = self.title;
        let mut text = String::new();
        let button = self.show_with_form(ui, |ui| {
            // The text is kept in a container round the box, so that it is forgotten when the dialog closes.
            let mut container = ui.control(Shape::container(""));
            text = container.recall();
            let response = container
                .contain(Flow::Column, |ui| TextBox::new(label, &mut text).validate(&check).show(ui.plain()));
            container.keep(text.clone());
            FormState { is_valid: check(&text).is_ok(), is_submitted: response.submitted() }
        });
        if button == Some(ACCEPT_BUTTON) { Some(text) } else { None }
    }

    /// Shows the dialog with what `form` adds above the buttons, and returns the index of the button that has just closed
    /// it.
    fn show_with_form(self, ui: &mut Ui, form: impl FnOnce(&mut Ui) -> FormState) -> Option<usize> {
        let Self { title, text, is_open, buttons, default_button } = self;
        let pressed = Window::new(title).open(is_open).modal().show(ui, |ui| {
            if text.size().width > MAX_TEXT_WIDTH {
                ui.width(MAX_TEXT_WIDTH.min(ui.site_size().width - WINDOW_CHROME_WIDTH));
            }
            ui.label(text);
            let form = form(ui);
            let pressed = ui.align(Align::Right).row(|ui| show_buttons(ui, buttons, default_button, form));
            if pressed.is_some() {
                ui.close();
            }
            pressed
        })?;

        let is_cancelled = pressed.is_none() && !*is_open;
        if is_cancelled { Some(buttons.len().saturating_sub(1)) } else { pressed }
    }
}

/// Adds a button for each label, and returns the index of the one that has just been pressed.
fn show_buttons(
    ui: &mut Ui,
    labels: &[&str],
    default_button: Option<usize>,
    form: FormState,
) -> Option<usize> {
    let mut pressed = if form.is_submitted { Some(ACCEPT_BUTTON) } else { None };
    for (index, &label) in labels.iter().enumerate() {
        if default_button == Some(index) {
            ui.default_focus();
        }
        let is_enabled = index != ACCEPT_BUTTON || form.is_valid;
        if ui.enabled(is_enabled).button(label).clicked() {
            pressed = Some(index);
        }
    }
    pressed
}

impl Ui {
    /// Shows `text` in a [`Dialog`] while `open` is true, and returns whether the player has just closed it.
    pub fn message(&mut self, title: &str, text: impl Into<Text>, open: &mut bool) -> bool {
        Dialog::new(title, text, open).show(self).is_some()
    }

    /// Asks yes or no in a [`Dialog`] while `open` is true, and returns the answer once. Escape is no.
    pub fn confirm(&mut self, title: &str, text: impl Into<Text>, open: &mut bool) -> Option<bool> {
        let button = Dialog::new(title, text, open).buttons(&["Yes", "No"]).show(self)?;
        Some(button == ACCEPT_BUTTON)
    }

    /// Asks for a line of text in a [`Dialog`] while `open` is true, and returns it once, unless the player cancels.
    #[doc(alias = "prompt")]
    pub fn ask(&mut self, title: &str, text: impl Into<Text>, open: &mut bool) -> Option<String> {
        Dialog::new(title, text, open).ask(self, |_| Ok::<(), Infallible>(()))
    }
}
