//! The GUI of a run: the log, the pack, the menu, and the window at its end.

use runegrid::prelude::*;

use crate::hud::log_area;
use crate::rules::Command;
use crate::run::{Ending, Run};
use crate::things::Kind;
use crate::{keys, view};

const PACK_WIDTH: i32 = 46;
const MAX_PACK_ROWS: usize = 8;
/// The columns of the keys in the help, and of the whole of it.
const HELP_KEY_WIDTH: usize = 19;
const HELP_WIDTH: i32 = 52;

#[derive(Default)]
pub struct Windows {
    pub shows_pack: bool,
    pub shows_menu: bool,
    /// Whether the player has chosen to leave although the run could not be saved.
    pub quits_without_saving: bool,
    selected_item: Option<usize>,
    /// Why "Save and quit" failed, while the player is asked what to do about it.
    save_error: Option<String>,
}

impl Windows {
    /// Shows the log and whichever windows are open. Returns the command that the player has chosen in them, if any.
    pub fn show(&mut self, ui: &mut Ui, run: &Run, cx: &mut Context) -> Option<Command> {
        let log = log_area(cx);
        ui.at(log.corner()).width(log.width).height(log.height).plain().passive().log("Log", &run.log);

        self.menu(ui, run, cx);
        self.save_error_dialog(ui, cx);
        if let Some(ending) = run.ending {
            ending_window(ui, run, cx, ending);
        }
        self.pack(ui, cx, &run.pack(&cx.world))
    }

    fn pack(&mut self, ui: &mut Ui, cx: &Context, items: &[(Entity, Kind)]) -> Option<Command> {
        let mut command = None;
        self.selected_item.get_or_insert(0);
        Window::new("Pack").open(&mut self.shows_pack).modal().show(ui.width(PACK_WIDTH), |ui| {
            if cx.input.shortcut(ui, "pack") {
                ui.close();
            }
            command = choose_item(ui, items, &mut self.selected_item);
            if command.is_some() {
                ui.close();
            }
        });
        command
    }

    fn menu(&mut self, ui: &mut Ui, run: &Run, cx: &mut Context) {
        Window::new("Ember Deep").open(&mut self.shows_menu).modal().show(ui, |ui| {
            let mut help = Vec::new();
            for (key, meaning) in keys::help(&cx.input) {
                help.push(format!("{key:HELP_KEY_WIDTH$}{meaning}"));
            }
            ui.width(HELP_WIDTH).label(help.join("\n"));
            if !cx.abilities.keeps_saves {
                ui.hint("Nothing is saved here once you leave.");
            }
            ui.align(Align::Right).row(|ui| {
                if ui.button("Sound").clicked() {
                    cx.scenes.push("sound");
                }
                if ui.button("Keys").clicked() {
                    cx.scenes.push("keys");
                }
                if ui.default_focus().button("Resume").clicked() || cx.input.shortcut(ui, "menu") {
                    ui.close();
                }
                let leave = if cx.abilities.keeps_saves { "Save and quit" } else { "Title" };
                if ui.button(leave).clicked() {
                    if let Err(error) = run.save(cx) {
                        self.save_error = Some(format!("The run is not saved: {error}."));
                    } else {
                        cx.scenes.switch("title").through(view::fade());
                    }
                }
            });
        });
    }

    fn save_error_dialog(&mut self, ui: &mut Ui, cx: &mut Context) {
        const QUIT_ANYWAY: usize = 0;
        const STAY: usize = 1;

        let Some(error) = &self.save_error else { return };
        let mut is_open = true;
        let dialog = Dialog::new("Not saved", error, &mut is_open).buttons(&["Quit anyway", "Stay"]);
        let Some(button) = dialog.default_button(STAY).show(ui) else { return };
        self.save_error = None;
        if button == QUIT_ANYWAY {
            self.quits_without_saving = true;
            cx.scenes.switch("title");
        }
    }
}

fn choose_item(ui: &mut Ui, items: &[(Entity, Kind)], selected: &mut Option<usize>) -> Option<Command> {
    if items.is_empty() {
        ui.hint("It is empty. Walk over things to pick them up.");
        return None;
    }
    let text_of_row = |row: usize| {
        let (_, kind) = items[row];
        let item = kind.description();
        format!("{} {}", item.glyph, item.name)
    };
    let rows = items.len().min(MAX_PACK_ROWS) as i32;
    let list = List::new("Items", items.len(), selected).show_text(ui.plain().height(rows), text_of_row);

    let row = (*selected)?;
    let &(item, kind) = items.get(row)?;
    ui.hint(kind.description().about);
    ui.align(Align::Right).row(|ui| {
        let use_button = ui.button("Use");
        let drop_button = ui.button("Drop");
        if use_button.clicked() || list.submitted() {
            Some(Command::Use(item))
        } else if drop_button.clicked() {
            Some(Command::Drop(item))
        } else {
            None
        }
    })
}

fn ending_window(ui: &mut Ui, run: &Run, cx: &mut Context, ending: Ending) {
    let (title, heading) = match ending {
        Ending::Victory => ("Victory", "The Ember is yours."),
        Ending::Death => ("Death", "The deep keeps you."),
    };
    Window::new(title).modal().show(ui, |ui| {
        ui.heading(heading);
        ui.label(format!("Floor {}, {} turns, {} slain.", run.depth, run.turn, run.kills));
        ui.row(|ui| {
            if ui.button("Play again").clicked() {
                cx.scenes.switch("play").through(view::fade());
            }
            if ui.button("Title").clicked() {
                cx.scenes.switch("title").through(view::fade());
            }
        });
    });
}
