//! The small windows that open over the menu.

use runegrid_core::Align;
use runegrid_ui::{Dialog, Ui, Window};

use super::change::{Change, Clash};
use super::row::Row;
use crate::input::Input;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Pending,
    Changed,
    Cancelled,
}

pub(super) fn show_prompt(ui: &mut Ui, row: &Row) {
    Window::new(&row.label).modal().movable(false).show(ui, |ui| {
        ui.align(Align::Center).heading("Press a key or a button");
        ui.align(Align::Center).hint("Esc, or a short wait, cancels.");
    });
}

pub(super) fn settle_clash(ui: &mut Ui, change: &Change, clashes: &[Clash], input: &mut Input) -> Outcome {
    const MOVE: usize = 0;
    const KEEP_BOTH: usize = 1;

    let mut is_open = true;
    let dialog = Dialog::new("Already in use", describe_clash(change, clashes, input), &mut is_open);
    match dialog.buttons(&["Move it", "Keep both", "Cancel"]).show(ui) {
        Some(MOVE) => {
            change.apply_and_take(input, clashes);
            Outcome::Changed
        }
        Some(KEEP_BOTH) => {
            change.apply_and_share(input, clashes);
            Outcome::Changed
        }
        Some(_) => Outcome::Cancelled,
        None => Outcome::Pending,
    }
}

pub(super) fn confirm_defaults(ui: &mut Ui, input: &mut Input) -> Outcome {
    const RESTORE: usize = 0;
    const CANCEL: usize = 1;

    let mut is_open = true;
    let dialog = Dialog::new("Defaults", "Give every action its default keys?", &mut is_open);
    match dialog.buttons(&["Restore", "Cancel"]).default_button(CANCEL).show(ui) {
        Some(RESTORE) => {
            input.restore_defaults();
            Outcome::Changed
        }
        Some(_) => Outcome::Cancelled,
        None => Outcome::Pending,
    }
}

fn describe_clash(change: &Change, clashes: &[Clash], input: &Input) -> String {
    let mut users = Vec::new();
    for Clash { player, row } in clashes {
        if *player == change.player {
            users.push(format!("\"{}\"", row.label));
        } else {
            users.push(format!("\"{}\" of player {}", row.label, player + 1));
        }
    }
    let warning = format!("{} is already used for {}.", change.caught.binding, users.join(" and "));

    let exchange = clashes.first().map_or_else(Vec::new, |first| change.exchange(input, first));
    let names: Vec<String> =
        exchange.into_iter().map(|binding| input.as_printed(binding).to_string()).collect();
    match users.first() {
        Some(first) if !names.is_empty() => {
            format!("{warning} If you move it, {first} gets {}.", names.join(" and "))
        }
        _ => warning,
    }
}
