//! The buttons of a title screen that go on from a save, or start anew.

use runegrid_saves::{Save, SaveError, Slots};
use runegrid_ui::{Dialog, Ui};

use crate::context::Context;

const DEFAULT_WIDTH: i32 = 22;

/// The answers to "Give up the game that is saved?", and their indices.
const ANSWERS: [&str; 2] = ["Give it up", "Keep it"];
const GIVE_UP: usize = 0;
const KEEP: usize = 1;

/// What the player has chosen in a [`SaveMenu`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveChoice<T> {
    /// The player goes on from a save, of which the menu's `parse` has made this value.
    Continue(T),
    /// The player starts from the beginning.
    NewGame,
}

/// How the slot was when it was last read.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Status {
    can_continue: bool,
    /// Why the newest save cannot be used.
    fault: Option<String>,
    /// Whether two copies of the game have been played at once, and the other has a save that can be used.
    has_conflict: bool,
}

/// The "Continue" and "New game" buttons of a title screen, which handle all that can be wrong with a save.
///
/// It says why a save cannot be used, and offers the one before it; the bad one is then [set aside](Slots::recover), and never
/// written over. If two copies of the game were played at once, it offers the save of each. It asks before a new game takes the
/// place of a saved one, and says so where saves do not last.
///
/// It needs the feature `saves`.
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
    /// Why the player cannot continue, until they have read it.
    failure: Option<String>,
}

impl<T> SaveMenu<T> {
    /// A menu for `slot`, among the game's `slots`. `parse` makes what the game goes on from, or says why the save is of no use.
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
            failure: None,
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

    /// Brings `status` up to date, and gives what the player would continue from.
    fn read_slot(&mut self, cx: &Context) -> Option<T> {
        let slots = (self.slots)(cx);
        let found = slots.recover(&self.slot, |save| (self.parse)(cx, save));
        let has_conflict = match slots.read_conflict(&self.slot) {
            Ok(Some(save)) => (self.parse)(cx, &save).is_ok(),
            // Another copy's save that cannot be used is not worth a word: the slot has the save that counts.
            Ok(None) | Err(_) => false,
        };

        let fault = found.fault.map(|fault| fault.to_string());
        let known_fault = self.status.as_ref().and_then(|status| status.fault.as_ref());
        if let Some(fault) = &fault
            && known_fault != Some(fault)
        {
            self.failure = Some(format!("{}. A new game will not replace its file.", capitalised(fault)));
        }
        self.status = Some(Status { can_continue: found.value.is_some(), fault, has_conflict });
        found.value
    }

    /// Puts the other copy's save in the slot, and sets the slot's own aside.
    fn take_conflict(&mut self, cx: &Context) -> Result<Option<T>, SaveError> {
        let slots = (self.slots)(cx);
        // A slot can be written only if it is as this game last saw it.
        self.read_slot(cx);
        let Some(save) = slots.read_conflict(&self.slot)? else { return Ok(None) };
        let value = (self.parse)(cx, &save)?;
        slots.set_aside(&self.slot)?;
        slots.write(&self.slot, &save)?;
        Ok(Some(value))
    }

    /// Adds the menu to `ui`, and gives the player's choice once it is made.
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
        if status.fault.is_some() {
            ui.width(self.width).hint("The last save cannot be used.");
        }
        if status.has_conflict {
            ui.width(self.width).hint("Two copies of the game were played at once.");
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, cx: &Context, shown: &Status) -> Option<SaveChoice<T>> {
        let mut choice = None;
        let label = if shown.fault.is_some() { "Earlier save" } else { "Continue" };
        if shown.can_continue && ui.width(self.width).button(label).clicked() {
            let value = self.read_slot(cx);
            // Otherwise there is news for the player to read first.
            if self.status.as_ref() == Some(shown) {
                choice = value.map(SaveChoice::Continue);
            }
        }
        if shown.has_conflict && ui.width(self.width).button("Other save").clicked() {
            match self.take_conflict(cx) {
                Ok(value) => choice = value.map(SaveChoice::Continue),
                Err(error) => self.failure = Some(format!("The other save cannot be taken: {error}.")),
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

        if let Some(failure) = &self.failure {
            let mut is_open = true;
            let is_dismissed = ui.message("Cannot continue", failure, &mut is_open);
            if is_dismissed {
                self.failure = None;
            }
        }
        (answer == Some(GIVE_UP)).then_some(SaveChoice::NewGame)
    }
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
