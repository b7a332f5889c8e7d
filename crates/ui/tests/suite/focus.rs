use crate::*;

fn pad() -> Harness {
    form((20, 5), (), |ui, _| {
        ui.grid(&[Length::Content; 2], |ui| ["A", "B", "C", "D"].map(|name| ui.button(name)));
        ui.group().row(|ui| (ui.button("E"), ui.button("F")));
    })
}

fn trail(game: &mut Harness, modifiers: Modifiers, keys: &[Key]) -> String {
    keys.iter().filter_map(|&key| game.press_with(modifiers, key).focused()).collect()
}

#[test]
fn tab_goes_in_order_and_arrows_by_place_within_a_group() {
    use Key::*;
    assert_eq!(trail(&mut pad(), Modifiers::empty(), &[Tab; 5]), "BCDEA");
    assert_eq!(trail(&mut pad(), Modifiers::SHIFT, &[Tab; 3]), "EDC");
    assert_eq!(
        trail(&mut pad(), Modifiers::empty(), &[Right, Down, Left, Left, Down, Right, Right, Up]),
        "BDCDFEFF"
    );
}

struct Chat(String);

impl Scene for Chat {
    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        let is_called = ui.shortcut('t');
        ui.passive().row(|ui| (ui.focus_if(is_called).text_box("Say", &mut self.0), ui.button("Map")));
    }

    fn update(&mut self, cx: &mut Context) {
        let heard = cx.services.get_or_default::<String>();
        heard.extend(['w', 't', ' '].into_iter().filter(|&key| cx.input.pressed(key)));
        heard.extend(cx.input.pressed(MouseButton::Left).then_some('*'));
    }
}

#[test]
fn what_the_gui_takes_does_not_reach_the_game() {
    let mut game = Harness::with_size(Chat(String::new()), (24, 3));
    game.type_text("w twt w")
        .press(Key::Escape)
        .type_text("w")
        .click_on("Map")
        .type_text(" ")
        .click_on("Say")
        .type_text("w")
        .click((5, 2))
        .type_text("w");
    assert_eq!(state::<String>(&mut game), "w w *w");
    assert_eq!((game.rows().remove(0), game.focused()), ("Say   wt ww        Map".to_owned(), None));
}

#[test]
fn input_of_one_tick_acts_in_its_order() {
    let mut game = form((12, 3), [String::new(), String::new()], |ui, texts| {
        texts.iter_mut().for_each(|text| _ = ui.text_box("Same", text))
    });
    game.send([Event::Text('a'), Event::key(Key::Tab, KeyState::Press), Event::Text('b'), Event::Text('c')]);
    assert_eq!(game.rows(), ["Same   a", "", "Same  ›bc  ‹"]);
}

#[test]
fn the_focus_goes_to_a_neighbour_when_its_control_goes() {
    let mut game = form((20, 1), vec!["A", "B", "C"], |ui, names| {
        ui.row(|ui| names.retain(|&name| !ui.button(name).clicked()));
    });
    assert_eq!(trail(&mut game, Modifiers::empty(), &[Key::Tab, Key::Enter, Key::Enter, Key::Enter]), "BCA");
    assert_eq!(game.rows(), [""]);
}

#[test]
fn two_quick_presses_do_not_close_two_scenes() {
    let pause = || with_ui(|ui, cx| _ = ui.button("Resume").clicked().then(|| cx.scenes.pop()));
    let mut game = Harness::new(Scenes::new().with("level", || Context::wait).with("pause", pause));
    game.context().scenes.push("pause");
    game.advance(1).send([Key::Enter; 2].map(|key| Event::key(key, KeyState::Press)));
    assert_eq!(game.context().scenes.names().collect::<Vec<_>>(), ["level"]);
}

#[test]
fn a_gui_at_rest_sleeps_and_changes_no_layer() {
    let mut game = form((30, 9), String::from("text"), |ui, text| {
        _ = Window::new("W").modal().show(ui, |ui| ui.text_box("T", text))
    });
    let revisions = |game: &mut Harness| {
        game.game().frame().layers().iter().map(|layer| layer.revision()).collect::<Vec<_>>()
    };
    let before = revisions(&mut game);
    assert_eq!(revisions(game.hover((0, 0)).hover((1, 0)).advance(200)), before);
    assert_eq!(game.game().wake(), None);
}

#[test]
fn a_gui_on_a_node_is_hit_in_that_nodes_font() {
    for cell_size in [None, Some(Size::new(8, 16))] {
        let (mut node, mut is_on) = (None, false);
        let scene = with_ui(move |ui, cx| {
            let node = *node.get_or_insert_with(|| cx.stage.add(Node::new((9, 3)).at((2, 1))));
            cx.stage[node].font = cx.fonts.find("16x32");
            ui.on(cx.stage.site(node), |ui| (ui.label("Big"), ui.check_box("Sound", &mut is_on)));
        });
        let mut game = Harness::with(
            scene,
            Setup { abilities: Abilities { cell_size, ..Abilities::default() }, ..Setup::default() },
        );
        assert_eq!(game.find("Sound"), Some(if cell_size.is_some() { (11, 6) } else { (6, 3) }.into()));
        assert_eq!(game.click_on("Sound").rows()[1..4], ["  Big", "", "  [x] Sound"]);
        game.context().stage.add(Node::new((80, 24)));
        assert!(game.click_on("Sound").shows("[x]"), "a node in front keeps the mouse from it");
    }
}
