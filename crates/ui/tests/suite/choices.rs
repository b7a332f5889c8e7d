use crate::*;

#[test]
fn buttons_of_each_kind_are_pressed_by_enter_space_and_a_click() {
    let mut game = form((26, 3), String::new(), |ui, pressed| {
        ui.row(|ui| {
            let responses = [
                ui.button("A"),
                Button::new("B").framed().show(ui),
                Button::new("C").shadowed().show(ui),
                ui.enabled(false).button("D"),
            ];
            pressed.extend(
                "ABCD"
                    .chars()
                    .zip(responses)
                    .filter(|(_, response)| response.clicked())
                    .map(|(name, _)| name),
            );
        });
    });
    assert_eq!(game.rows(), ["› A ‹ ╭─────╮   C  ▄   D", "      │  B  │  ▀▀▀▀▀", "      ╰─────╯"]);
    keys(&mut game, [Key::Enter, Key::Tab, Key::Space, Key::Tab, Key::Enter])
        .click_on("A")
        .click_on("B")
        .click_on("C")
        .click_on("D");
    // A press that is dragged off, and a key that repeats, do nothing more.
    game.drag((2, 0), (2, 2)).hold(Key::Enter).advance(120);
    assert_eq!(state::<String>(&mut game), "ABCABCA");
}

#[test]
fn check_boxes_toggles_and_radio_groups() {
    let mut game = form((20, 4), (false, false, 0), |ui, (hints, music, class)| {
        ui.gap(0).column(|ui| {
            (
                ui.check_box("Hints", hints),
                ui.toggle("Music", music),
                ui.radio_group("Job", class, &["Witch", "Thief"]),
            )
        });
    });
    let (off, on) = (
        ["[ ] Hints", "Music  ██   off", "Job    (•) Witch", "       ( ) Thief"],
        ["[x] Hints", "Music    ██ on", "Job    ( ) Witch", "       (•) Thief"],
    );
    assert_eq!(game.rows(), off);
    assert_eq!(keys(&mut game, [Key::Space, Key::Down, Key::Enter, Key::Down, Key::Down]).rows(), on);
    assert_eq!(game.click_on("Hints").click_on("Music").click_on("Witch").rows(), off);
}

#[test]
fn a_slider_steps_and_is_dragged() {
    let mut game =
        form((18, 1), 0.0, |ui, value: &mut f32| _ = Slider::new("V", value, 0.0..=1.0).step(0.1).show(ui));
    assert_eq!(keys(&mut game, [Key::Right; 3]).rows(), ["V  ━━━█─────── 0.3"]);
    assert_eq!(*state::<f32>(&mut game), 0.3);
    assert_eq!(game.drag((4, 0), (11, 0)).rows(), ["V  ━━━━━━━━█── 0.8"]);
    assert_eq!(game.click((0, 0)).rows(), ["V  ━━━━━━━━█── 0.8"], "the caption is not the track");
    assert_eq!(game.drag((4, 0), (99, 0)).press(Key::Right).rows(), ["V  ━━━━━━━━━━█ 1.0"]);
}

#[test]
fn a_progress_bar_fills_from_any_side() {
    let filled = |side, size| {
        let game = form(size, (), move |ui, _| {
            _ = ProgressBar::new("", 0.5).from(side).text("").show(ui.width(size.0))
        });
        game.screen()
            .area()
            .points()
            .map(|at| {
                if game.screen().get(at).unwrap().attributes.contains(Attributes::REVERSE) {
                    '#'
                } else {
                    '.'
                }
            })
            .collect::<String>()
    };
    assert_eq!(
        [
            filled(Side::Left, (4, 1)),
            filled(Side::Right, (4, 1)),
            filled(Side::Top, (1, 4)),
            filled(Side::Bottom, (1, 4))
        ],
        ["##..", "..##", "##..", "..##"]
    );
    assert_eq!(form((14, 1), (), |ui, _| _ = ui.progress("HP", 0.15)).rows(), ["HP   ▌ 15%"]);
    assert_eq!(form((14, 1), (), |ui, _| _ = ui.progress("HP", f32::NAN)).rows(), ["HP      0%"]);
}

#[test]
fn a_scroll_bar_has_arrows_pages_a_grip_and_keys() {
    let mut game =
        form((12, 1), 0, |ui, offset| _ = ScrollBar::new("Bar", offset, 20, 100).horizontal().show(ui));
    assert_eq!(game.rows(), ["◄━━────────►"]);
    let mut offsets = Vec::new();
    let acts: [fn(&mut Harness) -> &mut Harness; 5] = [
        |game| game.click((11, 0)),
        |game| game.click((8, 0)),
        |game| game.press(Key::End),
        |game| game.drag((9, 0), (5, 0)),
        |game| game.scroll((3, 0), -1),
    ];
    acts.iter().for_each(|act| offsets.push(*state::<usize>(act(&mut game))));
    assert_eq!((offsets, game.rows()), (vec![1, 21, 80, 40, 39], vec!["◄────━━────►".to_owned()]));
}

#[test]
fn a_combo_box_drops_down_or_up() {
    let mut game = form((14, 5), 0, |ui, land| _ = ui.combo_box("", land, &["Cave", "Marsh"]));
    assert_eq!(
        game.press(Key::Enter).press(Key::Down).rows(),
        [" Cave     ▼", "╭──────────╮", "│ Cave     │", "│›Marsh    │", "╰──────────╯"]
    );
    assert_eq!(game.press(Key::Escape).rows(), ["›Cave     ▼‹", "", "", "", ""]);
    assert_eq!(keys(&mut game, [Key::Space, Key::Down, Key::Enter]).rows()[..2], ["›Marsh    ▼‹", ""]);
    assert_eq!(game.click((2, 0)).click_on("Cave").rows()[..2], ["›Cave     ▼‹", ""]);
    assert_eq!(game.click((2, 0)).click((13, 0)).rows()[1], "");
    let mut low = form((14, 5), 0, |ui, land| _ = ui.at((0, 4)).combo_box("", land, &["Cave", "Marsh"]));
    assert_eq!(low.press(Key::Enter).rows()[1], "│›Cave     │");
}

#[test]
fn a_tooltip_shows_for_a_resting_mouse_and_for_f1() {
    let mut game = form((12, 2), (), |ui, _| _ = ui.tooltip("Be off").button("Go"));
    assert_eq!(game.hover((1, 0)).advance(20).rows()[1], "");
    assert_eq!(game.advance(15).rows()[1], " Be off");
    assert_eq!(game.hover((11, 1)).rows()[1], "");
    assert_eq!(game.press(Key::Function(1)).rows()[1], " Be off");
    assert_eq!(game.press(Key::Tab).rows()[1], "");
}

#[test]
fn tabs_turn_at_any_side() {
    let tabs = |side| {
        form((14, 3), 0, move |ui, page| {
            _ = ui.tabs_at(side, page, &["Map", "Bag"], |ui, page| ui.button(["N", "S"][page]))
        })
    };
    let mut game = tabs(Side::Top);
    assert_eq!(game.press(Key::Right).rows(), [" Map  Bag", "─────━━━━━────", "  S"]);
    assert_eq!(
        game.press(Key::Tab).press_with(Modifiers::CONTROL, Key::PageDown).rows(),
        [" Map  Bag", "━━━━━─────────", "› N ‹"]
    );
    assert_eq!(tabs(Side::Bottom).click_on("Bag").rows(), ["  S", "─────━━━━━────", " Map  Bag"]);
    assert_eq!(tabs(Side::Left).press(Key::Down).rows(), [" Map │   S", " Bag ┃", "     │"]);
    assert_eq!(tabs(Side::Right).click_on("Bag").rows(), ["   S    │ Map", "        ┃ Bag", "        │"]);
}
