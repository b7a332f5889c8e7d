//! Menus.

use runegrid_core::{Align, Key, Side, Text, text};

use super::paint::{print_line, within_margins};
use crate::{Control, Flow, Layout, PerAxis, Response, Shape, State, Track, Ui};

/// The columns that an entry has besides its text: one at each side.
const MARGINS: i32 = 2;
/// The columns between an entry's label and its note.
const NOTE_GAP: i32 = 2;

impl Ui {
    /// Adds a row, in which `body` adds [menus](Self::menu). It is one stop for Tab.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut game = Harness::new(with_ui(|ui, cx| {
    ///     ui.menu_bar(|ui| {
    ///         ui.menu("Game", |ui| {
    ///             if ui.menu_item("Quit").clicked() {
    ///                 cx.quit();
    ///             }
    ///         });
    ///     });
    /// }));
    /// game.click_on("Game").click_on("Quit");
    /// assert!(game.game().is_over());
    /// ```
    pub fn menu_bar<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        let shape = Shape::container("").mouse_only().background(|theme| theme.window);
        self.group().control(shape).contain(Layout::packed(Flow::Row), body)
    }

    /// Adds a title that opens a menu, which `body` fills while it is open. Inside another menu, this adds a submenu.
    pub fn menu<R>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let is_submenu = self.is_in_popup();
        let is_in_bar = self.is_in_row();
        let mut control = add_entry(self, label, if is_submenu { "►" } else { "" });

        // In a bar, the mouse opens a menu without a click only while another is open.
        let opens_on_hover = is_submenu || control.neighbour_has_popup();
        let is_hovered_open = opens_on_hover && control.moved_to().is_some() && !control.has_popup();
        let is_keyed_open = (is_submenu && control.key(Key::Right)) || (is_in_bar && control.key(Key::Down));
        if control.activated() || is_keyed_open || is_hovered_open {
            control.take_focus();
            control.open_popup();
        }

        let side = if is_submenu { Side::Right } else { Side::Bottom };
        control.popup(side, |ui| {
            let value = body(ui);
            if is_submenu && ui.shortcut(Key::Left) {
                ui.close();
            }
            if is_in_bar {
                switch_menu_for_arrows(ui);
            }
            value
        })
    }

    /// Adds a row to a menu. When it is [clicked](Response::clicked), all menus close.
    pub fn menu_item(&mut self, label: &str) -> Response {
        self.menu_item_with(label, "")
    }

    /// Adds a [`menu_item`](Self::menu_item) with a `note` at its right, such as its shortcut key.
    pub fn menu_item_with(&mut self, label: &str, note: &str) -> Response {
        let mut control = add_entry(self, label, note);
        let is_chosen = control.activated();
        let response = control.response();
        if is_chosen {
            self.close_popups();
        }
        response
    }
}

/// In an open menu of a bar, makes Left and Right open the menu beside it.
fn switch_menu_for_arrows(ui: &mut Ui) {
    for arrow in [Key::Left, Key::Right] {
        if ui.shortcut(arrow) {
            // With the focus back in the bar, the arrow moves it to the next title, and Down opens that.
            ui.close();
            ui.queue_keys(&[arrow, Key::Down]);
        }
    }
}

/// Adds a row of a menu, or a title in a bar.
fn add_entry<'a>(ui: &'a mut Ui, label: &str, note: &str) -> Control<'a> {
    let is_in_menu = ui.is_in_popup();
    let is_in_row = ui.is_in_row();
    let note_width = if note.is_empty() { 0 } else { text::width(note).saturating_add(NOTE_GAP) };
    let width = text::width(label).saturating_add(note_width).saturating_add(MARGINS);

    let mut control = ui.control(Shape::new(label, (width, 1)));
    if !is_in_row {
        control.request_size(PerAxis::new(Track::share(width, width), Track::content(1)));
    }

    // In a menu the focus follows the mouse, so that one row is highlighted and not two.
    if is_in_menu && control.moved_to().is_some() && !control.has_popup() {
        control.close_popup();
        control.take_focus();
    }
    let mouse_over = control.state().mouse_over && !is_in_menu;
    let state = State { selected: control.has_popup(), mouse_over, ..control.state() };

    control.paint(|canvas, theme| {
        let style = if state.selected { theme.button.selected } else { theme.item.of(state) };
        canvas.fill(canvas.area(), ' ', style);
        if state.focused {
            canvas.put((0, 0), theme.marks.cursor(), style);
        }
        let text_area = within_margins(canvas.area());
        print_line(canvas, text_area, &Text::new(note, theme.muted), Align::Right, style);
        print_line(canvas, text_area, &label.into(), Align::Left, style);
    });
    control
}
