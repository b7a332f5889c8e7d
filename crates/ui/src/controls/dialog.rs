//! Modal windows that tell or ask one thing.

use runegrid_core::{Align, Text};

use super::{TextBox, Window};
use crate::{Shape, Ui};

/// Longer text wraps.
const MAX_WIDTH: i32 = 50;

/// A modal window with some text and a row of buttons. It shows while `open`, and closes itself when it is answered.
///
/// ```
/// # use runegrid_ui::*;
/// # use runegrid_engine::*;
/// let mut open = true;
/// let mut game = Harness::new(with_ui(move |ui, cx| {
///     let dialog = Dialog::new("Quit", "Save first?", &mut open).buttons(&["Save", "Discard", "Cancel"]);
///     if dialog.show(ui) == Some(1) {
///         cx.quit();
///     }
/// }));
/// assert!(game.click_on("Discard").game().is_over());
/// ```
#[derive(Debug)]
#[must_use = "a dialog does nothing until it is shown"]
pub struct Dialog<'a> {
    title: &'a str,
    text: Text,
    open: &'a mut bool,
    buttons: &'a [&'a str],
    default_button: Option<usize>,
}

impl<'a> Dialog<'a> {
    /// A dialog with an OK button.
    pub fn new(title: &'a str, text: impl Into<Text>, open: &'a mut bool) -> Self {
        Self { title, text: text.into(), open, buttons: &["OK"], default_button: None }
    }

    /// Gives it these buttons. Escape answers as the last does.
    pub fn buttons(self, buttons: &'a [&'a str]) -> Self {
        Self { buttons, ..self }
    }

    /// Starts with the focus on the button of this index, in place of the first: for when a hasty Enter would do harm.
    pub fn default_button(self, index: usize) -> Self {
        Self { default_button: Some(index), ..self }
    }

    /// Adds it, and gives the index of the button that has just closed it.
    pub fn show(self, ui: &mut Ui) -> Option<usize> {
        self.show_with(ui, |_| (true, false))
    }

    /// Adds it with a text box, and gives the text once that is accepted. `check` says what is wrong with a text.
    /// The first button accepts, as Enter does.
    pub fn ask<E: ToString>(self, ui: &mut Ui, check: impl Fn(&str) -> Result<(), E>) -> Option<String> {
        let (label, mut answer) = (self.title, None);
        let dialog = if self.buttons.len() > 1 { self } else { self.buttons(&["OK", "Cancel"]) };
        let button = dialog.show_with(ui, |ui| {
            let mut holder = ui.control(Shape::container(""));
            let mut text: String = holder.recall();
            let inside = holder.inside(holder.area(), holder.area(), crate::Flow::Column, |ui| {
                TextBox::new(label, &mut text).validate(&check).show(ui.plain())
            });
            holder.want(inside.tracks);
            holder.keep(text.clone());
            (check(answer.insert(text)).is_ok(), inside.value.submitted())
        });
        answer.filter(|_| button == Some(0))
    }

    /// `more` adds things above the buttons, and says whether the first may be pressed and whether it has been.
    fn show_with(self, ui: &mut Ui, more: impl FnOnce(&mut Ui) -> (bool, bool)) -> Option<usize> {
        let pressed = Window::new(self.title).open(self.open).modal().show(ui, |ui| {
            if self.text.size().width > MAX_WIDTH {
                ui.width(MAX_WIDTH.min(ui.site_size().width - 7));
            }
            ui.label(self.text);
            let (is_allowed, is_submitted) = more(ui);
            let mut pressed = is_submitted.then_some(0);
            ui.align(Align::Right).row(|ui| {
                for (index, &label) in self.buttons.iter().enumerate() {
                    if self.default_button == Some(index) {
                        ui.default_focus();
                    }
                    pressed = ui
                        .enabled(index > 0 || is_allowed)
                        .button(label)
                        .clicked()
                        .then_some(index)
                        .or(pressed);
                }
            });
            pressed.inspect(|_| ui.close())
        })?;
        pressed.or((!*self.open).then_some(self.buttons.len().saturating_sub(1)))
    }
}

impl Ui {
    /// Shows `text` while `open`, and says whether it has just been closed.
    pub fn message(&mut self, title: &str, text: impl Into<Text>, open: &mut bool) -> bool {
        Dialog::new(title, text, open).show(self).is_some()
    }

    /// Asks yes or no while `open`, and gives the answer once. Escape is no.
    pub fn confirm(&mut self, title: &str, text: impl Into<Text>, open: &mut bool) -> Option<bool> {
        Dialog::new(title, text, open).buttons(&["Yes", "No"]).show(self).map(|button| button == 0)
    }

    /// Asks for a line of text while `open`, and gives it once, unless the player cancels.
    pub fn ask(&mut self, title: &str, text: impl Into<Text>, open: &mut bool) -> Option<String> {
        Dialog::new(title, text, open).ask(self, |_| Ok::<(), &str>(()))
    }
}
