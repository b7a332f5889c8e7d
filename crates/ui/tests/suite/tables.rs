use runegrid::prelude::*;
use runegrid::ui::Select;

use crate::support::{form, press_all, value};

struct Beast {
    name: &'static str,
    health: f32,
}

struct Bestiary {
    beasts: Vec<Beast>,
    selected: Option<usize>,
}

fn bestiary() -> Harness {
    let beasts = vec![
        Beast { name: "Imp", health: 7.0 },
        Beast { name: "Bat", health: f32::NAN },
        Beast { name: "Orc", health: 3.0 },
    ];
    form((16, 4), Bestiary { beasts, selected: None }, |ui, Bestiary { beasts, selected }| {
        let name = Column::new("Name", |row| beasts[row].name).sorted_by(|row| beasts[row].name);
        let health = Column::new("HP", |row| beasts[row].health.to_string())
            .align(Align::Right)
            .sorted_by(|row| beasts[row].health);
        Table::new("T", beasts.len(), selected).column(name).column(health).show(ui.plain())
    })
}

/// The bestiary from Z to A, with the bat selected.
fn bestiary_by_name_descending() -> Harness {
    let mut game = bestiary();
    game.click_on("Name").click_on("Name").click_on("Bat");
    game
}

#[test]
fn space_sorts_by_the_selected_column_with_nan_last() {
    let mut game = bestiary();
    press_all(&mut game, &[Key::Right, Key::Space]);
    assert_eq!(game.rows(), [" Name    HP ▲", " Orc        3", " Imp        7", " Bat      NaN"]);
}

#[test]
fn the_selection_stays_with_its_row_through_a_sort() {
    let mut game = bestiary();
    assert_eq!(game.press(Key::Down).rows()[1], "›Imp        7");
    assert_eq!(game.press(Key::Right).press(Key::Space).rows()[2], "›Imp        7");
}

#[test]
fn a_second_click_on_a_title_sorts_the_other_way() {
    assert_eq!(
        bestiary_by_name_descending().rows(),
        [" Name ▼    HP", " Orc        3", " Imp        7", "›Bat      NaN"]
    );
}

#[test]
fn the_selection_is_an_index_into_the_unsorted_data() {
    assert_eq!(value::<Bestiary>(&mut bestiary_by_name_descending()).selected, Some(1));
}

#[test]
fn a_table_sorts_again_when_the_rows_that_show_are_out_of_order() {
    let mut game = bestiary_by_name_descending();
    value::<Bestiary>(&mut game).beasts[0].name = "Ant";
    assert_eq!(game.advance(1).rows()[1..], [" Orc        3", "›Bat      NaN", " Ant        7"]);
}

struct Selection {
    row: Option<usize>,
    column: usize,
}

/// One tall row of three cells, which do not all fit.
fn wide_table() -> Harness {
    form((12, 4), Selection { row: Some(0), column: 0 }, |ui, selection| {
        let mut table =
            Table::new("T", 1, &mut selection.row).select(Select::Cell, &mut selection.column).row_height(2);
        for title in ["A", "B", "C"] {
            table = table.column(Column::new(title, |_| "ab cd").width(3));
        }
        table.show(ui.plain())
    })
}

#[test]
fn text_wraps_in_tall_rows() {
    assert_eq!(wide_table().rows(), [" A    B    C", "›ab   ab   a", " cd   cd   c", "◄━━━━━━━━──►"]);
}

#[test]
fn a_click_selects_a_cell() {
    assert_eq!(wide_table().click((6, 1)).rows()[1], " ab  ›ab   a");
}

#[test]
fn a_table_scrolls_sideways_to_the_selected_cell() {
    assert_eq!(wide_table().click((6, 1)).press(Key::Right).rows()[..2], ["   B    C", "   ab  ›ab"]);
}
