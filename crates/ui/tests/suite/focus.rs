use runegrid::prelude::*;

use crate::support::{assert_shows, form, gui, value};

/// The buttons A to D in a square, above a group of E and F.
fn keypad() -> Harness {
    gui((20, 5), |ui| {
        ui.grid(&[Length::Content; 2], |ui| {
            for label in ["A", "B", "C", "D"] {
                ui.button(label);
            }
        });
        ui.group().row(|ui| {
            ui.button("E");
            ui.button("F");
        });
    })
}

/// The labels that have the focus after each of `keys`, joined together.
fn focus_trail(game: &mut Harness, modifiers: Modifiers, keys: &[Key]) -> String {
    let mut trail = String::new();
    for &key in keys {
        game.press_with(modifiers, key);
        trail += &game.focused().unwrap_or_default();
    }
    trail
}

#[test]
fn tab_goes_round_in_order_with_one_stop_for_a_group() {
    assert_eq!(focus_trail(&mut keypad(), Modifiers::empty(), &[Key::Tab; 5]), "BCDEA");
}

#[test]
fn shift_tab_goes_backwards() {
    assert_eq!(focus_trail(&mut keypad(), Modifiers::SHIFT, &[Key::Tab; 3]), "EDC");
}

#[test]
fn the_arrows_go_to_the_nearest_control_and_wrap_round() {
    let keys = [Key::Right, Key::Down, Key::Left, Key::Left, Key::Down];
    assert_eq!(focus_trail(&mut keypad(), Modifiers::empty(), &keys), "BDCDF");
}

#[test]
fn the_arrows_stay_within_a_group() {
    let mut game = keypad();
    game.focus("F");
    assert_eq!(focus_trail(&mut game, Modifiers::empty(), &[Key::Right, Key::Right, Key::Up]), "EFF");
}

#[test]
fn the_focus_goes_to_a_neighbour_when_its_control_is_removed() {
    let mut game = form((20, 1), vec!["A", "B", "C"], |ui, labels| {
        ui.row(|ui| labels.retain(|&label| !ui.button(label).clicked()));
    });
    assert_eq!(focus_trail(&mut game, Modifiers::empty(), &[Key::Tab, Key::Enter, Key::Enter]), "BCA");
}

#[test]
fn nothing_is_left_when_the_last_control_is_removed() {
    let mut game = form((20, 1), true, |ui, is_shown| {
        if *is_shown && ui.button("A").clicked() {
            *is_shown = false;
        }
    });
    game.press(Key::Enter);
    assert_eq!(game.rows(), [""]);
    assert_eq!(game.focused(), None);
}

/// A game with a passive chat line, which T opens.
#[derive(Default)]
struct Chat {
    line: String,
}

/// The names of the keys and clicks that have reached the game, in order.
#[derive(Default)]
struct Received(Vec<&'static str>);

impl Scene for Chat {
    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        let wants_to_talk = ui.shortcut('t');
        ui.passive().row(|ui| {
            ui.focus_if(wants_to_talk).text_box("Say", &mut self.line);
            ui.button("Map");
        });
    }

    fn update(&mut self, cx: &mut Context) {
        let Received(received) = cx.services.get_or_default();
        for (key, name) in [('w', "W"), ('t', "T"), (' ', "Space")] {
            if cx.input.pressed(key) {
                received.push(name);
            }
        }
        if cx.input.pressed(MouseButton::Left) {
            received.push("click");
        }
    }
}

fn chat() -> Harness {
    Harness::with_size(Chat::default(), (24, 3))
}

fn received(game: &mut Harness) -> &[&'static str] {
    &value::<Received>(game).0
}

#[test]
fn passive_controls_leave_the_keys_to_the_game() {
    assert_eq!(received(chat().type_text("w ")), ["W", "Space"]);
}

#[test]
fn a_shortcut_and_what_is_then_typed_do_not_reach_the_game() {
    assert_eq!(received(chat().type_text("twt w")), Vec::<&str>::new());
}

#[test]
fn the_key_that_gives_a_text_box_the_focus_is_not_typed_into_it() {
    assert_eq!(chat().type_text("twt w").rows()[0], "Say  ›wt w     ‹   Map");
}

#[test]
fn escape_gives_the_keys_back_to_the_game() {
    assert_eq!(received(chat().type_text("t").press(Key::Escape).type_text("w")), ["W"]);
}

#[test]
fn a_click_on_a_passive_button_is_taken_but_leaves_the_keys_to_the_game() {
    assert_eq!(received(chat().click_on("Map").type_text(" ")), ["Space"]);
}

#[test]
fn a_click_gives_a_passive_text_box_the_focus() {
    assert_eq!(chat().click_on("Say").focused().as_deref(), Some("Say"));
}

#[test]
fn a_click_on_nothing_reaches_the_game_and_gives_it_the_keys_back() {
    assert_eq!(received(chat().click_on("Say").type_text("w").click((5, 2)).type_text("w")), ["click", "W"]);
}

#[test]
fn the_input_of_one_tick_acts_in_its_order() {
    let mut game = form((12, 3), [String::new(), String::new()], |ui, texts| {
        for text in texts {
            ui.text_box("Same", text);
        }
    });
    game.send([Event::Text('a'), Event::key(Key::Tab, KeyState::Press), Event::Text('b'), Event::Text('c')]);
    assert_eq!(game.rows(), ["Same   a", "", "Same  ›bc  ‹"]);
}

fn pause_menu() -> impl Scene {
    with_ui(|ui, cx| {
        if ui.button("Resume").clicked() {
            cx.scenes.pop();
        }
    })
}

#[test]
fn two_quick_presses_do_not_close_two_scenes() {
    let mut game = Harness::new(Scenes::new().with("level", || Context::wait).with("pause", pause_menu));
    game.context().scenes.push("pause");
    game.advance(1);

    let enter = Event::key(Key::Enter, KeyState::Press);
    game.send([enter.clone(), enter]);
    assert_eq!(game.context().scenes.names().collect::<Vec<_>>(), ["level"]);
}

fn modal_form() -> Harness {
    form((30, 9), String::from("text"), |ui, text| {
        Window::new("W").modal().show(ui, |ui| ui.text_box("T", text))
    })
}

#[test]
fn a_gui_at_rest_changes_no_layer() {
    let mut game = modal_form();
    let revisions = |game: &mut Harness| -> Vec<_> {
        let layers = game.game().frame().layers();
        layers.iter().map(runegrid::host::Layer::revision).collect()
    };
    let before = revisions(&mut game);
    game.hover((0, 0)).hover((1, 0)).advance(200);
    assert_eq!(revisions(&mut game), before);
}

#[test]
fn a_gui_at_rest_sleeps() {
    let mut game = modal_form();
    game.hover((0, 0)).hover((1, 0)).advance(200);
    assert_eq!(game.game().wake(), None);
}

const TERMINAL: Option<Size> = None;
const WINDOW: Option<Size> = Some(Size::new(8, 16));

/// A check box on a node whose font, in a window, is twice the size of the screen's.
fn gui_on_node(cell_size: Option<Size>) -> Harness {
    let mut node = None;
    let mut has_sound = false;
    let scene = with_ui(move |ui, cx| {
        let node = *node.get_or_insert_with(|| cx.stage.add(Node::new((9, 3)).at((2, 1))));
        cx.stage[node].font = cx.fonts.find("16x32");
        ui.on(cx.stage.site(node), |ui| {
            ui.label("Big");
            ui.check_box("Sound", &mut has_sound);
        });
    });
    let abilities = Abilities { cell_size, ..Abilities::default() };
    Harness::with(scene, Setup { abilities, ..Setup::default() })
}

#[test]
fn a_control_on_a_node_is_found_in_that_nodes_font() {
    assert_eq!(gui_on_node(TERMINAL).find("Sound"), Some(Point::new(6, 3)));
    assert_eq!(gui_on_node(WINDOW).find("Sound"), Some(Point::new(11, 6)));
}

#[test]
fn a_control_on_a_node_can_be_clicked() {
    for cell_size in [TERMINAL, WINDOW] {
        assert_eq!(gui_on_node(cell_size).click_on("Sound").rows()[1..4], ["  Big", "", "  [x] Sound"]);
    }
}

#[test]
fn a_node_in_front_keeps_the_mouse_from_a_gui() {
    for cell_size in [TERMINAL, WINDOW] {
        let mut game = gui_on_node(cell_size);
        game.context().stage.add(Node::new((80, 24)));
        assert_shows(game.click_on("Sound"), "[ ] Sound");
    }
}
