//! The `gui` suite: a frame in which a key scrolls a million rows, compared with a hundred rows.

use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::race;

/// A control that fills the screen shows at least this many rows.
const MIN_ROWS_SHOWN: usize = 21;

pub fn run(report: &Report) -> Result<()> {
    if report.wants("list") {
        measure(report, "list", list)?;
    }
    if report.wants("table") {
        measure(report, "table", table)?;
    }
    Ok(())
}

fn measure(report: &Report, case: &str, game_with_rows: fn(usize) -> Harness) -> Result<()> {
    let mut many_rows = game_with_rows(1_000_000);
    let mut few_rows = game_with_rows(100);
    for game in [&mut many_rows, &mut few_rows] {
        game.press(Key::Space).press(Key::End);
        let rows_shown = game.rows().iter().filter(|row| row.contains("Room")).count();
        if rows_shown < MIN_ROWS_SHOWN {
            return Err(Error::new(format!("a {case} does not fill the screen")));
        }
    }

    let [many, few] = race(200, [&mut scroll_to_and_fro(many_rows), &mut scroll_to_and_fro(few_rows)]);
    report.row(case, "frame_us", many, &[("100 rows", few)])?;
    Ok(())
}

/// Returns a closure that, on each call, scrolls to the other end of the rows.
fn scroll_to_and_fro(mut game: Harness) -> impl FnMut() {
    let mut key = Key::End;
    move || {
        key = if key == Key::End { Key::Home } else { Key::End };
        game.press(key);
    }
}

fn room_name(row: usize) -> String {
    format!("Room {row:07}")
}

/// Amounts in no order, so that sorting by them is real work.
fn gold(row: usize) -> usize {
    row * 7919 % 10_007
}

fn list(row_count: usize) -> Harness {
    let mut selected = None;
    Harness::new(with_ui(move |ui, _| {
        List::new("Rows", row_count, &mut selected).show_text(ui, room_name);
    }))
}

fn table(row_count: usize) -> Harness {
    let mut selected = None;
    Harness::new(with_ui(move |ui, _| {
        Table::new("Rows", row_count, &mut selected)
            .column(Column::new("Gold", |row| format!("{:05}", gold(row))).sorted_by(gold))
            .column(Column::new("Name", room_name))
            .show(ui);
    }))
}
