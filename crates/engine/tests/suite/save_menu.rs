//! The buttons that go on from a save.

use std::rc::Rc;

use runegrid_core::*;
use runegrid_engine::*;
use runegrid_saves::{Save, SaveStore};

/// The choice is copied to the clipboard.
fn title(storage: &Rc<MemoryStorage>, keeps_saves: bool) -> Harness {
    let mut menu =
        SaveMenu::new(|cx| cx.slots("game", 1), "run", |_, save| save.get::<u32>("turn")).width(60);
    let scene = with_ui(move |ui, cx| {
        if let Some(choice) = menu.show(ui, cx) {
            cx.copy(&format!("{choice:?}"));
        }
    });
    let abilities = Abilities { keeps_saves, ..Abilities::default() };
    Harness::with(scene, Setup { storage: storage.clone(), abilities, ..Setup::default() })
}

/// As another copy of the game would.
fn save(storage: &Rc<MemoryStorage>, turn: impl serde::Serialize) {
    SaveStore::new(storage.clone())
        .slots("game", 1)
        .write("run", Save::default().put("turn", &turn).unwrap())
        .unwrap();
}

fn chosen(choice: &str) -> [Request; 1] {
    [Request::Copy(choice.to_owned())]
}

#[test]
fn continue_gives_the_save_as_it_is_at_the_click() {
    let storage = Rc::default();
    save(&storage, 2);
    let mut game = title(&storage, true);
    save(&storage, 17);
    assert_eq!(game.click_on("Continue").requests(), chosen("Continue(17)"));
}

#[test]
fn a_new_game_asks_about_a_save_that_was_made_while_the_menu_was_open() {
    let storage = Rc::default();
    let mut game = title(&storage, true);
    save(&storage, 17);
    assert!(game.click_on("New game").shows("Give up the game that is saved?"));
    assert_eq!(game.requests(), []);
    assert_eq!(game.click_on("Give it up").requests(), chosen("NewGame"));
}

#[test]
fn a_hasty_second_enter_keeps_the_save() {
    let storage = Rc::default();
    save(&storage, 17);
    let mut game = title(&storage, true);
    assert!(!game.click_on("New game").press(Key::Enter).shows("Give up"));
    assert_eq!(game.requests(), []);
}

#[test]
fn a_save_that_cannot_be_used_is_explained_and_the_one_before_is_offered() {
    let storage = Rc::default();
    save(&storage, 2);
    save(&storage, "seventeen");
    let mut game = title(&storage, true);
    assert!(game.shows("The save's \"turn\" is not usable"), "{}", game.screen());
    assert_eq!(game.click_on("OK").click_on("Earlier save").requests(), chosen("Continue(2)"));
}

#[test]
fn the_player_is_told_where_saves_do_not_last() {
    assert!(title(&Rc::default(), false).shows("Nothing is saved here once you leave."));
    assert!(!title(&Rc::default(), true).shows("Nothing is saved"));
}

/// The slot is at turn 17, and a copy that was refused had got to turn 40.
fn after_a_conflict() -> Rc<MemoryStorage> {
    let storage: Rc<MemoryStorage> = Rc::default();
    let refused = SaveStore::new(storage.clone()).slots("game", 1);
    refused.read("run").unwrap();
    save(&storage, 17);
    refused.write("run", Save::default().put("turn", &40).unwrap()).unwrap_err();
    storage
}

fn turn_in(storage: &MemoryStorage, file: &str) -> u32 {
    Save::from_bytes(&storage.read("game", file).unwrap().unwrap(), 1).unwrap().0.get("turn").unwrap()
}

#[test]
fn the_save_of_a_copy_that_was_refused_can_be_chosen() {
    let storage = after_a_conflict();
    assert_eq!(title(&storage, true).click_on("Other save").requests(), chosen("Continue(40)"));
    assert_eq!([turn_in(&storage, "run.save"), turn_in(&storage, "run.kept-1")], [40, 17]);
    assert!(!title(&storage, true).shows("Other save"));
}

#[test]
fn one_that_is_not_chosen_is_kept_and_offered_no_more() {
    let storage = after_a_conflict();
    assert_eq!(title(&storage, true).click_on("Continue").requests(), chosen("Continue(17)"));
    assert_eq!([turn_in(&storage, "run.save"), turn_in(&storage, "run.kept-1")], [17, 40]);
    assert!(!title(&storage, true).shows("Other save"));
}
