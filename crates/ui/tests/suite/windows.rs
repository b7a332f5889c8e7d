use crate::*;

fn desk() -> Harness {
    form((30, 6), [true; 2], |ui, [one, two]| {
        ui.button("Base");
        Window::new("A").open(one).at((8, 0)).show(ui.padding(0, 0), |ui| ui.button("One"));
        Window::new("B").open(two).at((12, 1)).show(ui.padding(0, 0), |ui| ui.button("Two"));
    })
}

#[test]
fn windows_are_raised_moved_and_closed_by_keys_and_mouse() {
    let mut game = desk();
    let before =
        ["  Base  ╭─ A ─ × ╮", "        │  O╭─ B ─ × ╮", "        ╰───│› Two ‹ │", "            ╰────────╯"];
    assert_eq!(game.rows()[..4], before);
    assert_eq!(game.click((8, 1)).rows()[1..3], ["        │› One ‹ │ × ╮", "        ╰────────╯   │"]);
    assert_eq!(game.press(Key::Tab).rows()[..4], before);
    assert_eq!(
        game.drag((14, 1), (99, 99)).press_with(Modifiers::ALT, Key::Left).rows()[3],
        "                  ╭─ B ─ × ╮"
    );
    assert_eq!(game.press(Key::Escape).focused().as_deref(), Some("One"));
    assert_eq!(game.click((15, 0)).rows()[..2], ["› Base ‹", ""]);
}

#[test]
fn a_modal_window_shades_takes_all_and_gives_the_focus_back() {
    let mut game = form((24, 9), (false, Vec::new()), |ui, (open, answers): &mut (bool, Vec<bool>)| {
        *open |= ui.row(|ui| (ui.button("X"), ui.button("Quit"))).1.clicked();
        answers.extend(ui.confirm("Sure?", "Really", open));
    });
    let lit = game.screen().get((8, 0)).unwrap().foreground;
    assert_eq!(
        game.click_on("Quit").rows()[1..8],
        [
            "  ╭─ Sure? ─────── × ╮",
            "  │                  │",
            "  │  Really          │",
            "  │                  │",
            "  │  › Yes ‹   No    │",
            "  │                  │",
            "  ╰──────────────────╯"
        ]
    );
    assert!(game.screen().get((8, 0)).unwrap().foreground.brightness() < lit.brightness());
    assert_eq!((game.find("X"), game.click((2, 0)).press('w').context().input.events().len()), (None, 0));
    keys(&mut game, [Key::Tab, Key::Tab, Key::Enter, Key::Enter, Key::Escape, Key::Space]).click_on("No");
    assert_eq!(state::<(bool, Vec<bool>)>(&mut game).1, [true, false, false]);
    assert_eq!(game.focused().as_deref(), Some("Quit"));
}

#[test]
fn message_and_ask() {
    let mut game =
        form((36, 12), (true, true, None), |ui, (tell, ask, name): &mut (bool, bool, Option<String>)| {
            *name = Dialog::new("Name", "Who?", ask)
                .ask(ui, |text| if text.is_empty() { Err("Say") } else { Ok(()) })
                .or(name.take());
            ui.message("Hi", "Welcome", tell);
        });
    // The Space that closes one is not typed into the other.
    assert!(game.shows("Welcome") && game.press(Key::Space).press(Key::Enter).click_on("OK").shows("Say"));
    game.type_text("Ada").click_on("OK");
    assert_eq!(
        std::mem::replace(state(&mut game), (true, true, None::<String>)),
        (false, false, Some("Ada".into()))
    );
    game.advance(1).click_on("OK").type_text("Bo\n");
    assert_eq!(state::<(bool, bool, Option<String>)>(&mut game).2.as_deref(), Some("Bo"));
}

#[test]
fn a_window_scrolls_on_a_small_screen() {
    let mut game = form((14, 5), (), |ui, _| {
        _ = Window::new("W").show(ui, |ui| ["A", "B", "C"].map(|name| ui.button(name)))
    });
    assert_eq!(game.press(Key::Up).rows()[3], " │  › C ‹  ││");
}

fn bar() -> Harness {
    form((24, 7), "", |ui, chosen| {
        let mut item =
            |ui: &mut Ui, name: &'static str| _ = ui.menu_item(name).clicked().then(|| *chosen = name);
        ui.menu_bar(|ui| {
            ui.menu("File", |ui| {
                item(ui, "New");
                ui.menu("Load", |ui| item(ui, "Dawn"));
            });
            ui.menu("Help", |ui| item(ui, "About"));
        });
    })
}

#[test]
fn menus_by_keyboard() {
    let mut game = bar();
    assert_eq!(
        keys(&mut game, [Key::Down, Key::Down, Key::Right]).rows()[..5],
        [" File  Help", "╭─────────╮", "│ New     ╭──────╮", "│ Load  ► │›Dawn │", "╰─────────╰──────╯"]
    );
    assert_eq!(keys(&mut game, [Key::Left, Key::Up, Key::Right]).rows()[2], "      │›About │");
    assert_eq!(
        keys(&mut game, [Key::Escape, Key::Left, Key::Enter, Key::Enter]).rows()[..2],
        ["›File  Help", ""]
    );
    assert_eq!(*state::<&str>(&mut game), "New");
}

#[test]
fn menus_by_mouse() {
    let mut game = bar();
    assert!(game.click_on("Help").hover((2, 0)).hover((3, 3)).shows("Dawn") && !game.shows("About"));
    assert!(!game.hover((3, 2)).shows("Dawn") && game.shows("›New"));
    assert!(!game.click((2, 0)).shows("New"));
    assert_eq!(*state::<&str>(game.click_on("File").click_on("Load").click_on("Dawn")), "Dawn");
    assert_eq!(game.rows()[1], "");
}

#[test]
fn the_options_of_a_closed_window_go_to_nothing_else() {
    let game = form((20, 1), (), |ui, _| {
        _ = (ui.width(18).enabled(false).message("W", "x", &mut false), ui.button("Next"))
    });
    assert_eq!(game.rows(), ["› Next ‹"]);
}
