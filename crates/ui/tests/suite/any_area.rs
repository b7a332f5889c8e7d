//! Every control, in random areas down to none at all, with random input.

use std::path::PathBuf;

use runegrid::prelude::*;
use runegrid::ui::ScrollBar;

use crate::support::{cell_at, form};

const ROUNDS_PER_CONTROL: usize = 50;
const INPUTS_PER_ROUND: usize = 25;
const WORDS: [&str; 3] = ["勇者勇者", "e\u{301}e\u{301}", ""];
const KEYS: [Key; 10] = [
    Key::Left,
    Key::Right,
    Key::Up,
    Key::Down,
    Key::Enter,
    Key::Space,
    Key::End,
    Key::PageUp,
    Key::Backspace,
    Key::Tab,
];

/// Whatever any control may show or edit.
#[derive(Default)]
struct Values {
    label: &'static str,
    items: &'static [&'static str],
    flag: bool,
    index: usize,
    row: Option<usize>,
    number: i32,
    text: String,
    path: Option<PathBuf>,
}

fn play_at_random(game: &mut Harness, random: &mut Random) {
    for _ in 0..INPUTS_PER_ROUND {
        let from = (random.range(-1..15), random.range(-1..8));
        let to = (random.range(-1..15), random.range(-1..8));
        match random.range(0..6) {
            0 => game.drag(from, to),
            1 => game.click(from).scroll(to, 1),
            2 => game.type_text(random.pick(&WORDS).unwrap()),
            _ => game.press(*random.pick(&KEYS).unwrap()),
        };
    }
}

/// Sends random input to the control that `add` shows, in many areas. After each round, `check` gets the game and that area.
fn play_in_any_area<R: 'static>(add: fn(&mut Ui, &mut Values) -> R, check: impl Fn(&Harness, Rect)) {
    let mut random = Random::new(1);
    for _ in 0..ROUNDS_PER_CONTROL {
        let area = Rect::new(1, 1, random.range(0..13), random.range(0..6));
        let label = *random.pick(&WORDS).unwrap();
        let items = &WORDS[..random.range(0..4) as usize];
        let mut game = form((16, 8), Values { label, items, ..Values::default() }, move |ui, values| {
            add(ui.at(area.corner()).width(area.width).height(area.height), values)
        });
        play_at_random(&mut game, &mut random);
        check(&game, area);
    }
}

fn assert_stays_within_any_area<R: 'static>(add: fn(&mut Ui, &mut Values) -> R) {
    play_in_any_area(add, |game, area| {
        for at in game.screen().area().points().filter(|&at| !area.contains(at)) {
            assert_eq!(cell_at(game, at), Cell::BLANK, "at {at:?}, outside {area:?}:\n{}", game.screen());
        }
    });
}

/// Checks only that nothing panics. This is for floating controls, which may draw outside their area.
fn assert_survives_any_area<R: 'static>(add: fn(&mut Ui, &mut Values) -> R) {
    play_in_any_area(add, |_, _| {});
}

#[test]
fn a_button_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| Button::new(values.label).framed().shadowed().show(ui));
}

#[test]
fn a_check_box_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.check_box(values.label, &mut values.flag));
}

#[test]
fn a_toggle_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.toggle(values.label, &mut values.flag));
}

#[test]
fn a_radio_group_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.radio_group(values.label, &mut values.index, values.items));
}

#[test]
fn a_text_box_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.text_box(values.label, &mut values.text));
}

#[test]
fn a_multiline_text_box_with_an_error_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        TextBox::new(values.label, &mut values.text).multiline().validate(|_| Err(values.label)).show(ui)
    });
}

#[test]
fn a_number_box_and_its_notes_survive_any_area() {
    assert_survives_any_area(|ui, values| {
        ui.number_box(values.label, &mut values.number, i32::MIN..=i32::MAX)
    });
}

#[test]
fn a_slider_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        // With no items, the range is empty.
        let last = values.items.len() as i32 - 1;
        ui.slider(values.label, &mut values.number, 0..=last)
    });
}

#[test]
fn a_list_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.list(values.label, &mut values.row, values.items));
}

#[test]
fn a_scroll_bar_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        ScrollBar::new(values.label, &mut values.index, values.items.len(), 2).show(ui)
    });
}

#[test]
fn a_progress_bar_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.progress(values.label, 0.4));
}

#[test]
fn a_panel_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.panel(values.label, |ui| ui.label(values.label)));
}

#[test]
fn tabs_stay_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        ui.tabs(&mut values.index, values.items, |ui, _| ui.button(values.label))
    });
}

#[test]
fn a_table_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        let items = values.items;
        let column = Column::new(values.label, |row| items[row]).sorted_by(|row| items[row]);
        Table::new(values.label, items.len(), &mut values.row).column(column).row_height(2).show(ui)
    });
}

#[test]
fn a_viewer_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        ui.surface_viewer(values.label, &Surface::from_text(values.label), Bars::Always)
    });
}

#[test]
fn a_log_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        let messages: Vec<_> = values.items.iter().map(|&item| Text::from(item)).collect();
        ui.log(values.label, &messages)
    });
}

#[test]
fn a_color_picker_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        let mut color = Color::RED;
        ui.color_picker(values.label, &mut color)
    });
}

#[test]
fn a_glyph_picker_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.glyph_picker(values.label, &mut Glyph::from('x'), &[]));
}

#[test]
fn a_file_picker_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        let assets = Embedded::new().with("a/b", &[]);
        FilePicker::new(values.label, &assets, &mut values.path).show(ui)
    });
}

#[test]
fn a_scroll_area_with_a_grid_of_no_columns_stays_within_any_area() {
    assert_stays_within_any_area(|ui, values| {
        ui.scroll_area(values.label, |ui| ui.grid(&[], |ui| ui.button(values.label)))
    });
}

#[test]
fn key_hints_stay_within_any_area() {
    assert_stays_within_any_area(|ui, values| ui.key_hints(&[("K", values.label), (values.label, "go")]));
}

#[test]
fn a_combo_box_survives_any_area() {
    assert_survives_any_area(|ui, values| ui.combo_box(values.label, &mut values.index, values.items));
}

#[test]
fn menus_survive_any_area() {
    assert_survives_any_area(|ui, values| {
        let label = values.label;
        ui.menu_bar(|ui| ui.menu(label, |ui| ui.menu(label, |ui| ui.menu_item(label))))
    });
}

#[test]
fn a_window_survives_any_area() {
    assert_survives_any_area(|ui, values| ui.window(values.label, &mut true, |ui| ui.label(values.label)));
}

#[test]
fn a_dialog_survives_any_area() {
    assert_survives_any_area(|ui, values| ui.ask(values.label, values.label, &mut true));
}

#[test]
fn dragging_the_rows_of_a_list_survives_any_area() {
    assert_survives_any_area(|ui, values| {
        let list = ui.list(values.label, &mut values.row, values.items);
        ui.drag_rows(list, |row| Some((values.items[row], row)));
        ui.drop_target(list, |_: &usize| true);
    });
}
