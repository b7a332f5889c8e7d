//! The buttons of a title screen that go on from a save, or start anew.

use runegrid_saves::{Save, SaveError, Slots};
use runegrid_ui::Ui;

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
}

/// "Continue" and "New game", with all that can go wrong round them.
///
/// It says why a save cannot be used, and offers the one before it; that save is then [set aside](Slots::recover), and never
/// written over. It asks before a new game takes the place of a saved one, and says so where saves do not last.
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
        let found = (self.slots)(cx).recover(&self.slot, |save| (self.parse)(cx, save));
        let fault = found.fault.map(|fault| fault.to_string());
        self.status = Some(Status { can_continue: found.value.is_some(), fault });
        found.value
    }

    /// Adds it to `ui`, and gives the player's choice once it is made.
    ///
    /// The slot is read again at each click, since another copy of the game may have written it while the menu was open.
    pub fn show(&mut self, ui: &mut Ui, cx: &Context) -> Option<SaveChoice<T>> {
        if self.status.is_none() {
            self.read(cx);
        }
        let shown = self.status.clone()?;
        if !cx.abilities.keeps_saves {
            ui.width(self.width).hint("Nothing is saved here once you leave.");
        }
        if let Some(fault) = &shown.fault {
            ui.width(self.width)
                .hint(format!("Cannot continue: {fault}. It will be set aside in its folder."));
        }

        let mut choice = None;
        let label = if shown.fault.is_some() { "The save before" } else { "Continue" };
        if shown.can_continue && ui.width(self.width).button(label).clicked() {
            let value = self.read(cx);
            // Otherwise there is news for the player to read first.
            if self.status.as_ref() == Some(&shown) {
                choice = value.map(SaveChoice::Continue);
            }
        }
        if ui.width(self.width).button(&self.new_game_label).clicked() {
            self.is_asking = self.read(cx).is_some();
            if !self.is_asking {
                choice = Some(SaveChoice::NewGame);
            }
        }
        if ui.confirm("New game", "Give up the game that is saved?", &mut self.is_asking) == Some(true) {
            choice = Some(SaveChoice::NewGame);
        }
        choice
    }
}
