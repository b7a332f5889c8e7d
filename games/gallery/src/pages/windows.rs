//! A menu bar, windows and dialogs.

use runegrid::prelude::*;

use crate::theme::form;

pub struct Windows {
    inventory: bool,
    about: bool,
    leaving: bool,
    naming: bool,
    item: Option<usize>,
    status: String,
}

impl Default for Windows {
    fn default() -> Self {
        Self {
            inventory: true,
            about: false,
            leaving: false,
            naming: false,
            item: Some(0),
            status: "Nothing has happened yet.".into(),
        }
    }
}

impl Windows {
    fn menus(&mut self, ui: &mut Ui) {
        ui.menu("Game", |ui| {
            self.naming |= ui.menu_item("New hero…").clicked();
            ui.menu("Load", |ui| {
                for slot in ["Dawn", "Dusk", "Before the dragon"] {
                    if ui.menu_item(slot).clicked() {
                        self.status = format!("You load {slot}.");
                    }
                }
            });
            ui.enabled(false).menu_item("Save");
            ui.separator();
            self.leaving |= ui.menu_item("Give up…").clicked();
        });
        ui.menu("View", |ui| self.inventory ^= ui.menu_item_with("Inventory", "I").clicked());
        ui.menu("Help", |ui| self.about |= ui.menu_item("About").clicked());
    }
}

impl Scene for Windows {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        form(ui, cx, |ui, _| {
            ui.menu_bar(|ui| self.menus(ui));
            ui.label(&self.status);
            ui.spring();
            ui.row(|ui| {
                self.about |= ui.button("Message").clicked();
                self.leaving |= ui.button("Confirm").clicked();
                self.naming |= ui.button("Ask").clicked();
            });
        });
        self.inventory ^= ui.shortcut('i');
        let corner = crate::theme::card(cx).corner() + (46, 6);
        Window::new("Inventory").open(&mut self.inventory).at(corner).show(ui, |ui| {
            let items = ["Lantern", "Rope", "Silver key", "Half a map"];
            let is_used = ui.plain().list("Items", &mut self.item, &items).submitted()
                | ui.align(Align::Right).button("Use").clicked();
            if let Some(item) = self.item.filter(|_| is_used) {
                self.status = format!("You use: {}.", items[item]);
            }
        });
        ui.message("About", "Windows are dragged by their frames. A modal one, like this, shades the rest and takes all input.", &mut self.about);
        if let Some(is_sure) = ui.confirm("Give up", "Leave the dungeon for good?", &mut self.leaving) {
            self.status = if is_sure { "You give up." } else { "You press on." }.into();
        }
        let check = |name: &str| if name.trim().is_empty() { Err("A hero needs a name") } else { Ok(()) };
        if let Some(name) = Dialog::new("New hero", "What are you called?", &mut self.naming).ask(ui, check) {
            self.status = format!("Welcome, {name}.");
        }
    }
}
