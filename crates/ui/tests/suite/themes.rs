use runegrid::prelude::*;
use runegrid::ui::{ScrollBar, State, StateStyles};

use crate::support::{cell_at, gui};

fn distinct_styles() -> StateStyles {
    StateStyles {
        disabled: Color::GRAY.into(),
        mouse_down: Color::RED.into(),
        mouse_over: Color::GOLD.into(),
        focused: Color::LIME.into(),
        selected: Color::TEAL.into(),
        normal: Color::WHITE.into(),
    }
}

fn every_state() -> impl Iterator<Item = State> {
    (0..32).map(|bits| State {
        disabled: bits & 0b00001 != 0,
        mouse_down: bits & 0b00010 != 0,
        mouse_over: bits & 0b00100 != 0,
        focused: bits & 0b01000 != 0,
        selected: bits & 0b10000 != 0,
    })
}

/// The colour that [`distinct_styles`] has for the highest-priority flag that is set in `state`.
fn expected_color(state: State) -> Color {
    let by_priority = [
        (state.disabled, Color::GRAY),
        (state.mouse_down, Color::RED),
        (state.mouse_over, Color::GOLD),
        (state.focused, Color::LIME),
        (state.selected, Color::TEAL),
    ];
    by_priority.into_iter().find(|&(holds, _)| holds).map_or(Color::WHITE, |(_, color)| color)
}

#[test]
fn of_several_states_the_first_gives_the_style() {
    for state in every_state() {
        assert_eq!(distinct_styles().of(state), expected_color(state).into(), "{state:?}");
    }
}

#[test]
fn a_button_shows_the_first_of_its_states() {
    let on_button = (8, 0);
    for state in every_state() {
        let mut game = gui((12, 1), move |ui| {
            ui.row(|ui| {
                ui.button("A");
                ui.enabled(!state.disabled).themed(|theme| theme.button = distinct_styles());
                Button::new("B").selected(state.selected).show(ui);
            });
        });
        if state.focused {
            game.press(Key::Tab);
        }
        if state.mouse_over {
            game.hover(on_button);
        }
        if state.mouse_down {
            game.send([Event::mouse(MouseAction::Press(MouseButton::Right), on_button)]);
        }
        assert_eq!(cell_at(&game, on_button).foreground, expected_color(state), "{state:?}");
    }
}

const CONTROL_COUNT: usize = 12;

fn one_of_each_control(theme: &Theme, colors: ColorDepth) -> Harness {
    let theme = *theme;
    let scene = with_ui(move |ui, cx| {
        cx.theme = theme;
        ui.gap(0).column(|ui| {
            ui.button("Button");
            ui.check_box("Check", &mut true);
            ui.toggle("Toggle", &mut true);
            ui.radio_group("Radio", &mut 0, &["a"]);
            ui.plain().text_box("Text", &mut String::new());
            ui.plain().slider("Slider", &mut 0, 0..=1);
            ui.plain().combo_box("Combo", &mut 0, &["a"]);
            ui.plain().list("List", &mut None, &["a"]);
            ui.plain().log("Log", &["a".into()]);
            ui.plain().surface_viewer("Viewer", &Surface::new((1, 1)), Bars::Never);
            ScrollBar::new("Bar", &mut 0, 1, 9).horizontal().show(ui);
            ui.tabs(&mut 0, &["a"], |_, _| ());
        });
    });
    let abilities = Abilities { colors, ..Abilities::default() };
    Harness::with(scene, Setup { abilities, ..Setup::default() })
}

/// The glyphs and attributes of row `y`, and of the two rows above it, which hold the top of a tall control.
fn colorless_rows(game: &Harness, y: i32) -> Vec<(Glyph, Attributes)> {
    let cells = (y - 2..=y).flat_map(|y| game.screen().row(y));
    cells.map(|cell| (cell.glyph, cell.attributes)).collect()
}

fn press_tab(game: &mut Harness, times: usize) {
    for _ in 0..times {
        game.press(Key::Tab);
    }
}

#[test]
fn the_focus_shows_with_sixteen_colours_and_with_none() {
    for theme in [Theme::night(), Theme::paper(), Theme::classic()] {
        for colors in [ColorDepth::Palette16, ColorDepth::None] {
            let mut game = one_of_each_control(&theme, colors);
            for _ in 0..CONTROL_COUNT {
                let label = game.focused().unwrap();
                let y = game.find(&label).unwrap().y;
                let focused = colorless_rows(&game, y);

                // Half way round, the focus is far from these rows.
                press_tab(&mut game, CONTROL_COUNT / 2);
                assert_ne!(colorless_rows(&game, y), focused, "{label} with {colors:?}");
                press_tab(&mut game, CONTROL_COUNT / 2 + 1);
            }
        }
    }
}
