use std::cell::Cell;
use std::rc::Rc;

use crate::*;

#[test]
fn a_list_selects_submits_and_survives_shrinking() {
    let mut game = form(
        (10, 4),
        (vec!["a", "b", "c"], None, 0),
        |ui, (items, row, uses): &mut (Vec<&str>, Option<usize>, i32)| {
            *uses += i32::from(ui.list("L", row, items).submitted())
        },
    );
    type Values = (Vec<&'static str>, Option<usize>, i32);
    assert_eq!(
        keys(&mut game, [Key::End, Key::Enter]).rows(),
        ["╭ L ─────╮", "│ b     ││", "│›c     █│", "╰────────╯"]
    );
    assert_eq!(game.scroll((2, 1), -1).click((2, 1)).click((2, 1)).rows()[1], "│›a     █│");
    assert_eq!(state::<Values>(&mut game).2, 2);
    state::<Values>(game.press(Key::End)).0.truncate(2);
    assert_eq!(game.advance(1).rows()[1..3], ["│ a      │", "│›b      │"]);
    state::<Values>(&mut game).0.clear();
    assert_eq!(game.press(Key::Enter).rows()[1], "│ (empty)│");
    assert_eq!(*state::<Values>(&mut game), (vec![], None, 2));
}

#[test]
fn only_the_rows_that_show_are_touched() {
    let touches = |count: usize| {
        let counter = Rc::new(Cell::new(0));
        let own = Rc::clone(&counter);
        let mut game = form((30, 20), [None; 2], move |ui, [one, other]| {
            let touch = |row: usize| { own.set(own.get() + 1); 0 } + row % 10;
            List::new("List", count, one).show_text(ui, |row| touch(row).to_string());
            Table::new("Table", count, other)
                .column(Column::new("N", |row| touch(row).to_string()).sorted_by(touch))
                .show(ui);
        });
        keys(&mut game, [Key::End, Key::Tab, Key::Space, Key::End]);
        counter.set(0);
        game.press(Key::PageUp);
        counter.get()
    };
    assert_eq!(touches(1_000_000), touches(100));
}

#[test]
fn a_table_sorts_and_keeps_its_selection() {
    type Values = (Vec<(&'static str, f32)>, Option<usize>);
    let mut game = form(
        (16, 4),
        (vec![("Imp", 7.0), ("Bat", f32::NAN), ("Orc", 3.0)], None),
        |ui, (beasts, row): &mut Values| {
            Table::new("T", beasts.len(), row)
                .column(Column::new("Name", |row| beasts[row].0).sorted_by(|row| beasts[row].0))
                .column(
                    Column::new("HP", |row| beasts[row].1.to_string())
                        .align(Align::Right)
                        .sorted_by(|row| beasts[row].1),
                )
                .show(ui.plain());
        },
    );
    assert_eq!(
        keys(&mut game, [Key::Down, Key::Right, Key::Space]).rows(),
        [" Name    HP ▲", " Orc        3", "›Imp        7", " Bat      NaN"]
    );
    assert_eq!(
        game.click_on("Name").click_on("Name").click_on("Bat").rows(),
        [" Name ▼    HP", " Orc        3", " Imp        7", "›Bat      NaN"]
    );
    assert_eq!(state::<Values>(&mut game).1, Some(1));
    state::<Values>(&mut game).0[0].0 = "Ant";
    assert_eq!(game.advance(1).rows()[1..], [" Orc        3", "›Bat      NaN", " Ant        7"]);
}

#[test]
fn a_table_selects_cells_wraps_and_scrolls_sideways() {
    let mut game = form((12, 4), (Some(0), 0), |ui, (row, column)| {
        let table = Table::new("T", 1, row).select(Select::Cell, column).row_height(2);
        ["A", "B", "C"]
            .into_iter()
            .fold(table, |table, title| table.column(Column::new(title, |_| "ab cd").width(3)))
            .show(ui.plain());
    });
    assert_eq!(game.click((6, 1)).rows(), [" A    B    C", " ab  ›ab   a", " cd   cd   c", "◄━━━━━━━━──►"]);
    assert_eq!(game.press(Key::Right).rows()[..2], ["   B    C", "   ab  ›ab"]);
}

#[test]
fn a_log_wraps_and_follows_unless_it_is_scrolled_back() {
    let mut game = form((9, 3), ["one", "two and more", "three"].map(Text::from).to_vec(), |ui, messages| {
        _ = ui.plain().log("Log", messages)
    });
    let lines = |game: &Harness| {
        game.screen().read((1, 0, 7, 3)).lines().map(str::trim).collect::<Vec<_>>().join("/")
    };
    assert_eq!(lines(&game), "two and/more/three");
    state::<Vec<Text>>(&mut game).push("four".into());
    assert_eq!(lines(game.advance(1)), "more/three/four");
    state::<Vec<Text>>(game.press(Key::Up)).push("five".into());
    assert_eq!(lines(game.advance(1)), "two and/more/three");
    assert_eq!(lines(game.scroll((2, 1), -1)), "one/two and/more");
    assert_eq!(lines(game.press(Key::End)), "three/four/five");
    assert_eq!(lines(game.drag((8, 2), (8, 0))), "one/two and/more");
}

#[test]
fn a_viewer_scrolls_and_a_drawing_area_has_a_pen() {
    let mut game = form((4, 3), Surface::from_text("abcde\nfghij\nklmno"), |ui, map| {
        _ = ui.plain().surface_viewer("Map", map, Bars::AsNeeded)
    });
    assert_eq!(keys(&mut game, [Key::Right, Key::Down]).rows(), ["ghi│", "lmn█", "─━━"]);
    assert_eq!(game.scroll((1, 1), -1).rows()[0], "bcd█");
    let mut pad = form((4, 1), Surface::new((4, 1)), |ui, sketch| {
        ui.drawing("Pad", (4, 1), |canvas, pen| {
            pen.into_iter().for_each(|at| sketch.put(at, '#', Color::RED));
            canvas.copy_from(sketch, sketch.area(), (0, 0));
        });
    });
    assert_eq!(pad.hover((1, 0)).drag((0, 0), (2, 0)).rows(), ["# #"]);
}
