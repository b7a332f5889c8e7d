//! The buttons of a title screen that go on from a save, or start anew.

use runegrid_saves::{Save, SaveError, Slots};
use runegrid_ui::{Dialog, Ui};

use crate::context::Context;

/// What the player has chosen in a [`SaveMenu`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveChoice<T> {
    /// To go on from this.
    Continue(T),
    /// To start from the beginning.
    NewGame,
}

/// How the slot was when it was last read.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Status {
    can_continue: bool,
    fault: Option<String>,
    /// Whether two copies of the game have been played at once, and the other has a save that can be used.
    has_conflict: bool,
}

/// "Continue" and "New game", with all that can go wrong round them.
///
/// It says why a save cannot be used, and offers the one before it; the bad one is then [set aside](Slots::recover), and never
/// written over. If two copies of the game were played at once, it offers the save of each. It asks before a new game takes the
/// place of a saved one, and says so where saves do not last.
///
/// ```
/// # use runegrid_engine::*;
/// let mut menu = SaveMenu::new(|cx| cx.slots("my-game", 1), "auto", |_, save| save.get::<u32>("level"));
/// let title = with_ui(move |ui, cx| match menu.show(ui, cx) {
///     Some(SaveChoice::Continue(level)) => cx.set_title(&format!("Level {level}")),
///     Some(SaveChoice::NewGame) => cx.set_title("Level 1"),
///     None => {}
/// });
/// assert_eq!(Harness::new(title).click_on("New game").game().frame().title, "Level 1");
/// ```
pub struct SaveMenu<T> {
    slots: fn(&Context) -> Slots,
    slot: String,
    parse: fn(&Context, &Save) -> Result<T, SaveError>,
    width: i32,
    new_game_label: String,
    status: Option<Status>,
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
            width: 22,
            new_game_label: "New game".to_owned(),
            status: None,
            is_asking: false,
            failure: None,
        }
    }

    /// Makes its buttons and its notes so many cells wide.
    pub fn width(self, width: i32) -> Self {
        Self { width, ..self }
    }

    /// Gives the button for a new game another label.
    pub fn new_game_label(self, label: &str) -> Self {
        Self { new_game_label: label.to_owned(), ..self }
    }

    fn read(&mut self, cx: &Context) -> Option<T> {
        let slots = (self.slots)(cx);
        let found = slots.recover(&self.slot, |save| (self.parse)(cx, save));
        // One that cannot be used is not worth a word: the slot has the save that counts.
        let has_conflict =
            matches!(slots.read_conflict(&self.slot), Ok(Some(save)) if (self.parse)(cx, &save).is_ok());
        let fault = found.fault.map(|fault| fault.to_string());
        if let Some(fault) = &fault
            && self.status.as_ref().is_none_or(|known| known.fault.as_ref() != Some(fault))
        {
            self.failure = Some(format!("{}. A new game will not replace its file.", capitalised(fault)));
        }
        self.status = Some(Status { can_continue: found.value.is_some(), fault, has_conflict });
        found.value
    }

    /// Puts the other copy's save in the slot, and sets the slot's own aside.
    fn take_conflict(&mut self, cx: &Context) -> Result<Option<T>, SaveError> {
        let slots = (self.slots)(cx);
        self.read(cx);
        let Some(save) = slots.read_conflict(&self.slot)? else { return Ok(None) };
        let value = (self.parse)(cx, &save)?;
        slots.set_aside(&self.slot)?;
        slots.write(&self.slot, &save)?;
        Ok(Some(value))
    }

    /// Adds it to `ui`, and gives the player's choice once it is made.
    ///
    /// The slot is read again at each click, since another copy of the game may have written it while the menu was open.
    pub fn show(&mut self, ui: &mut Ui, cx: &Context) -> Option<SaveChoice<T>> {
        if self.status.is_none() {
            self.read(cx);
        }
        let shown = self.status.clone()?;
        self.show_notes(ui, cx, &shown);
        let choice = self.show_buttons(ui, cx, &shown)?;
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
            let value = self.read(cx);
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
            self.is_asking = self.read(cx).is_some();
            if !self.is_asking {
                choice = Some(SaveChoice::NewGame);
            }
        }
        let question = Dialog::new("New game", "Give up the game that is saved?", &mut self.is_asking);
        if question.buttons(&["Give it up", "Keep it"]).default_button(1).show(ui) == Some(0) {
            choice = Some(SaveChoice::NewGame);
        }
        if self.failure.as_ref().is_some_and(|failure| ui.message("Cannot continue", failure, &mut true)) {
            self.failure = None;
        }
        choice
    }
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
