//! Menus.

use runegrid_core::{Align, Key, Text, text};

use super::{Side, print_line};
use crate::{Control, Flow, Layout, Length, Response, Shape, State, Track, Ui};

/// A row of a menu, or a title in a bar.
fn entry<'a>(ui: &'a mut Ui, label: &str, note: &str) -> Control<'a> {
    let (in_popup, in_row) = (ui.is_in_popup(), ui.is_in_row());
    let width = text::width(label)
        .saturating_add(2 + if note.is_empty() { 0 } else { text::width(note).saturating_add(2) });
    let shape = Shape::new(label, (width, 1));
    let mut control = ui.control(if in_row { shape } else { shape.wide() });
    if !in_row {
        control.want([
            Track { length: Length::Share(1), wanted: width, least: width },
            Track { length: Length::Content, wanted: 1, least: 1 },
        ]);
    }
    // In a menu the focus follows the mouse, so that one row is lit and not two.
    if in_popup && control.moved_to().is_some() && !control.has_popup() {
        control.close_popup();
        control.take_focus();
    }
    let state = State {
        selected: control.has_popup(),
        mouse_over: control.state().mouse_over && !in_popup,
        ..control.state()
    };
    control.paint(|canvas, theme| {
        let (style, width) =
            (if state.selected { theme.button.selected } else { theme.item.of(state) }, canvas.width());
        canvas.fill(canvas.area(), ' ', style);
        if state.focused {
            canvas.put((0, 0), theme.marks.focus[0], style);
        }
        print_line(canvas, (1, 0, width - 2, 1), &Text::new(note, theme.muted), Align::Right, style);
        print_line(canvas, (1, 0, width - 2, 1), &label.into(), Align::Left, style);
    });
    control
}

impl Ui {
    /// A row of [menus](Self::menu). It is one stop for Tab.
    pub fn menu_bar<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        let mut control =
            self.group().control(Shape::container("").mouse_only().ground(|theme| theme.window));
        let inside =
            control.inside(control.area(), control.area(), Layout { gap: 0, ..Flow::Row.into() }, body);
        control.want(inside.tracks);
        inside.value
    }

    /// A title that opens a menu, which `body` fills while it is open. In a menu it is a submenu.
    pub fn menu<R>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let (is_submenu, in_bar) = (self.is_in_popup(), self.is_in_row());
        let mut control = entry(self, label, if is_submenu { "►" } else { "" });
        let is_pointed_at = control.moved_to().is_some()
            && !control.has_popup()
            && (is_submenu || control.neighbour_has_popup());
        let is_keyed = (is_submenu && control.key(Key::Right)) || (in_bar && control.key(Key::Down));
        if control.activated() || is_keyed || is_pointed_at {
            control.take_focus();
            control.open_popup();
        }
        control.popup(if is_submenu { Side::Right } else { Side::Bottom }, |ui| {
            let value = body(ui);
            if is_submenu && ui.shortcut(Key::Left) {
                ui.close();
            }
            if let Some(key) = [Key::Left, Key::Right].into_iter().find(|&key| in_bar && ui.shortcut(key)) {
                ui.close();
                ui.echo([key, Key::Down]);
            }
            value
        })
    }

    /// A row of a menu. When it is [clicked](Response::clicked), all menus close.
    pub fn menu_item(&mut self, label: &str) -> Response {
        self.menu_item_with(label, "")
    }

    /// As [`menu_item`](Self::menu_item), with a `note` at its right, such as the key that does the same.
    pub fn menu_item_with(&mut self, label: &str, note: &str) -> Response {
        let mut control = entry(self, label, note);
        control.activated();
        let response = control.response();
        if response.clicked() {
            self.close_popups();
        }
        response
    }
}
