//! The buttons that continue from a save.

use std::rc::Rc;

use runegrid_core::{Abilities, Key, MemoryStorage, Storage};
use runegrid_engine::Request;
use runegrid_engine::{Harness, SaveMenu, Setup, with_ui};
use runegrid_saves::{Save, SaveStore};

fn title(storage: &Rc<MemoryStorage>) -> Harness {
    title_with(Setup { storage: storage.clone(), ..Setup::default() })
}

/// A title screen with a save menu. It copies the player's choice to the clipboard, where a test can read it.
fn title_with(setup: Setup) -> Harness {
    let mut menu =
        SaveMenu::new(|cx| cx.slots("game", 1), "run", |_, save| save.get::<u32>("turn")).width(60);
    let scene = with_ui(move |ui, cx| {
        if let Some(choice) = menu.show(ui, cx) {
            cx.copy(&format!("{choice:?}"));
        }
    });
    Harness::with(scene, setup)
}

/// Writes a save, as another copy of the game would.
fn save(storage: &Rc<MemoryStorage>, turn: impl serde::Serialize) {
    let slots = SaveStore::new(storage.clone()).slots("game", 1);
    slots.write("run", Save::default().put("turn", &turn).unwrap()).unwrap();
}

fn chosen(choice: &str) -> [Request; 1] {
    [Request::Copy(choice.to_owned())]
}

#[test]
fn continue_returns_the_save_as_it_is_at_the_click() {
    let storage = Rc::default();
    save(&storage, 2);
    let mut game = title(&storage);
    save(&storage, 17);
    assert_eq!(game.click_on("Continue").requests(), chosen("Continue(17)"));
}

#[test]
fn a_new_game_asks_about_a_save_that_was_made_while_the_menu_was_open() {
    let storage = Rc::default();
    let mut game = title(&storage);
    save(&storage, 17);
    assert!(game.click_on("New game").shows("Give up the game that is saved?"));
    assert_eq!(game.requests(), []);
    assert_eq!(game.click_on("Give it up").requests(), chosen("NewGame"));
}

#[test]
fn a_hasty_second_enter_keeps_the_save() {
    let storage = Rc::default();
    save(&storage, 17);
    let mut game = title(&storage);
    assert!(!game.click_on("New game").press(Key::Enter).shows("Give up"));
    assert_eq!(game.requests(), []);
}

/// A storage whose slot was saved at turn 2, and then with a turn that is not a number.
fn after_a_bad_save() -> Rc<MemoryStorage> {
    let storage = Rc::default();
    save(&storage, 2);
    save(&storage, "seventeen");
    storage
}

#[test]
fn a_save_that_cannot_be_used_is_explained() {
    let game = title(&after_a_bad_save());
    assert!(game.shows("The save's \"turn\" is not usable"), "{}", game.screen());
}

#[test]
fn the_save_before_one_that_cannot_be_used_is_offered() {
    let mut game = title(&after_a_bad_save());
    assert_eq!(game.click_on("OK").click_on("Earlier save").requests(), chosen("Continue(2)"));
}

#[test]
fn the_player_is_told_where_saves_do_not_last() {
    for keeps_saves in [false, true] {
        let abilities = Abilities { keeps_saves, ..Abilities::default() };
        let game = title_with(Setup { abilities, ..Setup::default() });
        assert_eq!(game.shows("Nothing is saved here once you leave."), !keeps_saves);
    }
}

/// A storage whose slot is at turn 17. Another copy of the game then tried to save at turn 40, and was refused.
fn after_a_conflict() -> Rc<MemoryStorage> {
    let storage: Rc<MemoryStorage> = Rc::default();
    let refused = SaveStore::new(storage.clone()).slots("game", 1);
    refused.read("run").unwrap();
    save(&storage, 17);
    refused.write("run", Save::default().put("turn", &40).unwrap()).unwrap_err();
    storage
}

fn turn_in(storage: &MemoryStorage, file: &str) -> u32 {
    let bytes = storage.read("game", file).unwrap().unwrap();
    let (save, _version) = Save::from_bytes(&bytes, 1).unwrap();
    save.get("turn").unwrap()
}

#[test]
fn after_a_conflict_the_save_of_either_copy_can_be_chosen() {
    for (button, choice) in [("Continue", "Continue(17)"), ("Other save", "Continue(40)")] {
        assert_eq!(title(&after_a_conflict()).click_on(button).requests(), chosen(choice));
    }
}

#[test]
fn the_save_that_is_not_chosen_is_kept() {
    for (button, in_slot, kept) in [("Continue", 17, 40), ("Other save", 40, 17)] {
        let storage = after_a_conflict();
        title(&storage).click_on(button);
        assert_eq!(turn_in(&storage, "run.save"), in_slot);
        assert_eq!(turn_in(&storage, "run.kept-1"), kept);
    }
}

#[test]
fn the_save_that_is_not_chosen_is_offered_no_more() {
    for button in ["Continue", "Other save"] {
        let storage = after_a_conflict();
        title(&storage).click_on(button);
        assert!(!title(&storage).shows("Other save"), "{button}");
    }
}
