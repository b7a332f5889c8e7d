//! The buttons of a title screen that continue from a save, or start a new game.

use runegrid_saves::{Save, SaveError, Slots};
use runegrid_ui::{Dialog, Ui};

use crate::context::Context;
use crate::wording::capitalised;

const DEFAULT_WIDTH: i32 = 22;

/// The answers to "Give up the game that is saved?", and their indices.
const ANSWERS: [&str; 2] = ["Give it up", "Keep it"];
const GIVE_UP: usize = 0;
const KEEP: usize = 1;

/// What the player has chosen in a [`SaveMenu`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveChoice<T> {
    /// The player continues from a save. The value is what the menu's `parse` returned for that save.
    Continue(T),
    /// The player starts from the beginning.
    NewGame,
}

/// How the slot was when it was last read.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Status {
    can_continue: bool,
    /// Why the newest save cannot be used.
    error: Option<String>,
    /// Whether two copies of the game have been played at once, and the other has a save that can be used.
    has_conflict: bool,
}

/// The "Continue" and "New game" buttons of a title screen, which handle all that can be wrong with a save.
///
/// If a save cannot be used, the menu explains why and offers the previous save. The bad one is [set aside](Slots::recover),
/// and never overwritten. If two copies of the game were played at once, the menu offers the save of each. It asks before a new
/// game replaces a saved one, and warns the player if the host does not keep saves.
///
/// This type needs the feature `saves`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::{SaveChoice, SaveMenu};
///
/// let mut menu = SaveMenu::new(|cx| cx.slots("my-game", 1), "auto", |_, save| save.get::<u32>("level"));
/// let title = with_ui(move |ui, cx| match menu.show(ui, cx) {
///     Some(SaveChoice::Continue(level)) => cx.set_title(&format!("Level {level}")),
///     Some(SaveChoice::NewGame) => cx.set_title("Level 1"),
///     None => {}
/// });
///
/// let mut game = Harness::new(title);
/// game.click_on("New game");
/// assert_eq!(game.game().frame().title, "Level 1");
/// ```
pub struct SaveMenu<T> {
    slots: fn(&Context) -> Slots,
    slot: String,
    parse: fn(&Context, &Save) -> Result<T, SaveError>,
    width: i32,
    new_game_label: String,
    status: Option<Status>,
    /// Whether the player is being asked to confirm a new game.
    is_asking: bool,
    /// The error message to show in a dialog, until the player dismisses it.
    message: Option<String>,
}

impl<T> SaveMenu<T> {
    /// A menu for `slot`, among the game's `slots`. `parse` turns a save into the value that the game continues from, or
    /// returns an error if the save cannot be used.
    pub fn new(
        slots: fn(&Context) -> Slots,
        slot: &str,
        parse: fn(&Context, &Save) -> Result<T, SaveError>,
    ) -> Self {
        Self {
            slots,
            slot: slot.to_owned(),
            parse,
            width: DEFAULT_WIDTH,
            new_game_label: "New game".to_owned(),
            status: None,
            is_asking: false,
            message: None,
        }
    }

    /// Makes the menu's buttons and notes `width` cells wide.
    pub fn width(self, width: i32) -> Self {
        Self { width, ..self }
    }

    /// Gives the button for a new game another label.
    pub fn new_game_label(self, label: &str) -> Self {
        Self { new_game_label: label.to_owned(), ..self }
    }

    /// Brings `status` up to date, and returns what the player would continue from.
    fn read_slot(&mut self, cx: &Context) -> Option<T> {
        let slots = (self.slots)(cx);
        let found = slots.recover(&self.slot, |save| (self.parse)(cx, save));
        let has_conflict = match slots.read_conflict(&self.slot) {
            Ok(Some(save)) => (self.parse)(cx, &save).is_ok(),
            // An unusable save from another copy is not worth reporting, since the slot's own save is the one that counts.
            Ok(None) | Err(_) => false,
        };

        let error = found.fault.map(|error| error.to_string());
        let known_error = self.status.as_ref().and_then(|status| status.error.as_ref());
        if let Some(error) = &error
            && known_error != Some(error)
        {
            self.message = Some(format!("{}. A new game will not replace its file.", capitalised(error)));
        }
        self.status = Some(Status { can_continue: found.value.is_some(), error, has_conflict });
        found.value
    }

    /// Puts the other copy's save in the slot, and sets the slot's own aside.
    fn take_conflict(&mut self, cx: &Context) -> Result<Option<T>, SaveError> {
        let slots = (self.slots)(cx);
        // Read the slot first, since a write is refused if the slot has changed since this game last read it.
        self.read_slot(cx);
        let Some(save) = slots.read_conflict(&self.slot)? else { return Ok(None) };
        let value = (self.parse)(cx, &save)?;
        slots.set_aside(&self.slot)?;
        slots.write(&self.slot, &save)?;
        Ok(Some(value))
    }

    /// Adds the menu to `ui`, and returns the player's choice once it is made.
    ///
    /// The slot is read again at each click, since another copy of the game may have written it while the menu was open.
    pub fn show(&mut self, ui: &mut Ui, cx: &Context) -> Option<SaveChoice<T>> {
        if self.status.is_none() {
            self.read_slot(cx);
        }
        let shown = self.status.clone()?;
        self.show_notes(ui, cx, &shown);
        let clicked = self.show_buttons(ui, cx, &shown);
        let answered = self.show_dialogs(ui);

        let choice = answered.or(clicked)?;
        if shown.has_conflict
            && let Err(error) = (self.slots)(cx).set_aside_conflicts(&self.slot)
        {
            log::warn!(target: "runegrid", "another copy's save will be offered again: {error}");
        }
        Some(choice)
    }

    fn show_notes(&self, ui: &mut Ui, cx: &Context, status: &Status) {
        if !cx.abilities.keeps_saves {
            ui.width(self.width).hint("Nothing is saved here once you leave.");
        }
        if status.error.is_some() {
            ui.width(self.width).hint("The last save cannot be used.");
        }
        if status.has_conflict {
            ui.width(self.width).hint("Two copies of the game were played at once.");
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, cx: &Context, shown: &Status) -> Option<SaveChoice<T>> {
        let mut choice = None;
        let label = if shown.error.is_some() { "Earlier save" } else { "Continue" };
        if shown.can_continue && ui.width(self.width).button(label).clicked() {
            let value = self.read_slot(cx);
            // If the status has changed since the menu was drawn, let the player see the change before continuing.
            if self.status.as_ref() == Some(shown) {
                choice = value.map(SaveChoice::Continue);
            }
        }
        if shown.has_conflict && ui.width(self.width).button("Other save").clicked() {
            match self.take_conflict(cx) {
                Ok(value) => choice = value.map(SaveChoice::Continue),
                Err(error) => self.message = Some(format!("The other save cannot be taken: {error}.")),
            }
        }
        if ui.width(self.width).button(&self.new_game_label).clicked() {
            self.is_asking = self.read_slot(cx).is_some();
            if !self.is_asking {
                choice = Some(SaveChoice::NewGame);
            }
        }
        choice
    }

    fn show_dialogs(&mut self, ui: &mut Ui) -> Option<SaveChoice<T>> {
        let question = Dialog::new("New game", "Give up the game that is saved?", &mut self.is_asking);
        let answer = question.buttons(&ANSWERS).default_button(KEEP).show(ui);

        if let Some(message) = &self.message {
            let mut is_open = true;
            let is_dismissed = ui.message("Cannot continue", message, &mut is_open);
            if is_dismissed {
                self.message = None;
            }
        }
        (answer == Some(GIVE_UP)).then_some(SaveChoice::NewGame)
    }
}
