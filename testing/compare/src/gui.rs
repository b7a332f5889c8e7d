//! The `gui` suite: a frame in which a key scrolls a million rows, beside the same with a hundred.

use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::{Report, race};

fn rows(case: &'static str, count: usize) -> Harness {
    let (mut selected, key) = (None, |row: usize| row * 7919 % 10_007);
    let mut game = Harness::new(with_ui(move |ui, _| match case {
        "list" => _ = List::new("Rows", count, &mut selected).show_text(ui, |row| format!("Room {row:07}")),
        _ => {
            _ = Table::new("Rows", count, &mut selected)
                .column(Column::new("Gold", |row| format!("{:05}", key(row))).sorted_by(key))
                .column(Column::new("Name", |row| format!("Room {row:07}")))
                .show(ui)
        }
    }));
    game.press(Key::Space).press(Key::End);
    game
}

pub fn run(report: &mut Report) -> Result<()> {
    for case in ["list", "table"].into_iter().filter(|case| report.wants(case)).collect::<Vec<_>>() {
        let mut games = [1_000_000, 100].map(|count| rows(case, count));
        if games.iter().any(|game| game.rows().iter().filter(|row| row.contains("Room")).count() < 21) {
            return Err(Error::new(format!("a {case} does not fill the screen")));
        }
        let [mut many, mut few] = games.each_mut().map(|game| {
            let mut keys = [Key::Home, Key::End].into_iter().cycle();
            move || keys.next().into_iter().for_each(|key| _ = game.press(key))
        });
        let [many, few] = race(200, [&mut many, &mut few]);
        report.row(case, "frame_us", many, &[("100 rows", few)])?;
    }
    Ok(())
}
