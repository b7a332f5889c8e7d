use runegrid::prelude::*;

use crate::support::gui;

/// Adds a block of `glyph` whose content is two columns wide.
fn block(ui: &mut Ui, glyph: char) {
    ui.drawing("", (2, 1), |canvas, _| canvas.fill(canvas.area(), glyph, Color::WHITE));
}

fn row_of_each_length() -> Harness {
    gui((16, 1), |ui| {
        ui.row(|ui| {
            block(ui.width(Length::Fixed(3)), 'a');
            block(ui.width(Length::Content), 'b');
            block(ui.width(Length::Share(1)), 'c');
            block(ui.width(Length::Share(3)), 'd');
        });
    })
}

#[test]
fn shares_divide_what_fixed_and_content_lengths_leave() {
    assert_eq!(row_of_each_length().rows(), ["aaa bb cc dddddd"]);
}

#[test]
fn a_resize_lays_everything_out_again() {
    assert_eq!(row_of_each_length().resize((24, 1)).rows(), ["aaa bb cccc dddddddddddd"]);
}

#[test]
fn a_grid_aligns_each_control_in_its_cell_within_the_padding() {
    let game = gui((14, 4), |ui| {
        ui.gap(0).padding(1, 1).grid(&[Length::Content, Length::Share(1)], |ui| {
            ui.label("Gold");
            ui.align(Align::Right).label("7");
            ui.label("HP");
            ui.align(Align::Center).label("12");
        });
    });
    assert_eq!(game.rows(), ["", " Gold       7", " HP     12", ""]);
}

#[test]
fn a_spring_pushes_its_neighbours_apart() {
    let game = gui((14, 1), |ui| {
        ui.row(|ui| {
            ui.label("<");
            ui.spring();
            ui.label(">");
        });
    });
    assert_eq!(game.rows(), ["<            >"]);
}

#[test]
fn a_control_placed_with_at_is_outside_the_flow() {
    let game = gui((14, 3), |ui| {
        ui.label("one");
        ui.at((6, 1)).label("here");
        ui.label("two");
    });
    assert_eq!(game.rows(), ["one", "      here", "two"]);
}

#[test]
fn a_centered_column_stands_in_the_middle() {
    let game = gui((10, 5), |ui| {
        ui.centered(|ui| {
            ui.label("wide");
            ui.label("no");
        });
    });
    assert_eq!(game.rows(), ["", "   wide", "", "    no", ""]);
}

#[test]
fn a_label_wraps_in_its_panel_and_pushes_down_what_follows() {
    let mut game = gui((13, 5), |ui| {
        ui.gap(0).panel("Notes", |ui| {
            ui.label("twelve_cells 勇者 b");
            ui.separator();
        });
    });
    assert_eq!(
        game.resize((16, 5)).rows(),
        ["╭ Notes ───────╮", "│ twelve_cells │", "│ 勇者 b       │", "│ ──────────── │", "╰──────────────╯"]
    );
}

#[test]
fn titles_and_labels_are_never_markup() {
    let game = gui((16, 3), |ui| ui.panel("[c:b]", |ui| ui.label("[c:r f:red]a")));
    assert_eq!(game.rows(), ["╭ [c:b] ───────╮", "│ [c:r f:red]a │", "╰──────────────╯"]);
}
