//! A combo box.

use std::fmt::Display;

use runegrid_core::{Align, Key, Side, Text, text};

use super::list::List;
use super::paint::{fill_with_caps, print_line};
use super::{EMPTY_TEXT, to_cells};
use crate::{Control, Response, Shape, Ui};

/// The width is taken from this many items, so that a long list costs no more than a short one.
const MEASURED_ITEMS: usize = 64;
const MIN_TEXT_WIDTH: i32 = EMPTY_TEXT.len() as i32;
const MAX_TEXT_WIDTH: i32 = 60;
/// The columns that a box has besides its text: two caps, and the arrow with a gap before it.
const CHROME_WIDTH: i32 = 5;
/// The most rows that the list shows at once. A longer list scrolls.
const MAX_LIST_ROWS: usize = 10;

/// One choice from a list that drops down. If you need no options, [`Ui::combo_box`] is shorter.
///
/// A click, Enter or Space opens the list. While the list is closed, Left, Right, Home and End change the choice. The
/// [`Response`] reports when the choice has [`changed`](Response::changed).
///
/// The choice is an index, so for an enum keep an array of its values beside their names. An index that is past the end
/// becomes that of the last item. The box is as wide as the widest of the first 64 items, unless [`Ui::width`] says
/// otherwise.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut level = 0;
/// let scene = with_ui(move |ui, _| {
///     ComboBox::new("Level", &mut level, &["Easy", "Fair", "Hard"]).show(ui);
/// });
/// let mut game = Harness::new(scene);
/// assert_eq!(game.rows()[0], "Level  ›Easy     ▼‹");
///
/// game.click_on("Level").click_on("Hard");
/// assert_eq!(game.rows()[0], "Level  ›Hard     ▼‹");
/// ```
#[derive(Debug)]
#[must_use = "a combo box does nothing until it is shown"]
#[doc(alias = "DropDown")]
pub struct ComboBox<'a, T> {
    label: &'a str,
    selected: &'a mut usize,
    items: &'a [T],
    side: Side,
}

impl<'a, T: Display> ComboBox<'a, T> {
    /// A combo box that shows `items[*selected]`, with `label` as its caption.
    pub fn new(label: &'a str, selected: &'a mut usize, items: &'a [T]) -> Self {
        Self { label, selected, items, side: Side::Bottom }
    }

    /// Sets the side of the box at which the list opens, if there is room. The default is below.
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Adds the combo box to `ui`. The response reports whether the choice [changed](Response::changed).
    pub fn show(self, ui: &mut Ui) -> Response {
        let text_width = self.text_width();
        let width = text_width.max(MIN_TEXT_WIDTH) + CHROME_WIDTH;
        let mut control = ui.control(Shape::new(self.label, (width, 1)).captioned());

        let last = self.items.len().saturating_sub(1);
        let current = (*self.selected).min(last);
        let keyed = control.keys([
            (Key::Left, current.saturating_sub(1)),
            (Key::Right, last.min(current + 1)),
            (Key::Home, 0),
            (Key::End, last),
        ]);

        // The list has a cursor of its own, so that Escape leaves the choice as it was.
        let mut cursor: Option<usize> = control.recall();
        if control.activated() {
            cursor = Some(current);
            control.open_popup();
        }
        let picked = self.show_list(&mut control, &mut cursor, text_width);
        control.keep(cursor);

        if !self.items.is_empty() {
            control.set(self.selected, picked.or(keyed).unwrap_or(current));
        }
        self.paint(&mut control);
        control.response()
    }

    fn text_width(&self) -> i32 {
        let measured = self.items.iter().take(MEASURED_ITEMS);
        let widest = measured.map(|item| text::width(&item.to_string())).max().unwrap_or(0);
        widest.min(MAX_TEXT_WIDTH)
    }

    /// Shows the list if it is open, and returns the index of the item that has just been picked from it.
    fn show_list(&self, control: &mut Control, cursor: &mut Option<usize>, text_width: i32) -> Option<usize> {
        // With its frame, the list is as wide as the box, unless its text, cursor and scroll bar need more.
        let width = (control.area().width - 2).max(text_width + 2);
        let height = to_cells(self.items.len().clamp(1, MAX_LIST_ROWS));

        let mut picked = None;
        control.popup(self.side, |ui| {
            let list = List::new(self.label, self.items.len(), cursor).single_click();
            let response =
                list.show_text(ui.plain().width(width).height(height), |row| self.items[row].to_string());
            if response.submitted() {
                picked = *cursor;
                ui.close();
            }
        });
        picked
    }

    fn paint(&self, control: &mut Control) {
        let state = control.state();
        control.paint(|canvas, theme| {
            let style = theme.button.of(state);
            fill_with_caps(canvas, theme.marks.caps(state), style);

            let text = match self.items.get(*self.selected) {
                Some(item) => Text::from(item.to_string()),
                None => Text::from(EMPTY_TEXT),
            };
            let arrow_x = canvas.width() - 2;
            print_line(canvas, (1, 0, arrow_x - 2, 1), &text, Align::Left, style);
            canvas.put((arrow_x, 0), '▼', style);
        });
    }
}

impl Ui {
    /// Adds a [`ComboBox`] for choosing one of `items`. `selected` is an index into them.
    pub fn combo_box(&mut self, label: &str, selected: &mut usize, items: &[impl Display]) -> Response {
        ComboBox::new(label, selected, items).show(self)
    }
}
