//! Drag and drop: the calls that make sources and targets, and the thing that is on its way between them.

mod carry;
mod paint;

use std::any::Any;

use runegrid_core::{Point, Text};

use super::input::{Gesture, Input};
use super::{Id, Record, Response, Ui};

/// Something that the player has dropped, from [`Ui::drop_target`] or [`Ui::dropped_on_nothing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped<T> {
    /// The value that the source gave.
    pub value: T,
    /// The row of a list or a table that it was dropped on, if any.
    pub row: Option<usize>,
    /// The cell that it was dropped on, from the target's corner. For a drop on nothing, this is a cell of the screen.
    pub at: Point,
}

/// A thing that the player has taken hold of.
pub(super) struct Drag {
    value: Box<dyn Any>,
    /// What follows the pointer.
    text: Text,
    source: Id,
    source_row: Option<usize>,
    pub(super) phase: Phase,
    /// The controls under the mouse, innermost first.
    pub(super) hovered: Vec<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The button is down on this cell of the screen, and may yet come up as a click.
    Pressed(Point),
    /// The thing follows the mouse, which is on this cell of the screen.
    Mouse(Point),
    /// The thing follows the focus.
    Keys,
}

/// Drag and drop.
impl Ui {
    /// Lets the player drag `value` out of a control that has just been added. `text` follows the pointer meanwhile.
    ///
    /// A plain click still clicks. With the keyboard, Space picks the value up, the arrows and Tab carry it, and Space or
    /// Enter drops it. Escape cancels, and so does a drop on a control that does not accept it.
    ///
    /// The GUI moves none of the game's data, so the value is usually a note of where the thing is.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// struct Coins(u32);
    ///
    /// let mut saved = 0;
    /// let mut game = Harness::new(with_ui(move |ui, _| {
    ///     let purse = ui.button("Purse");
    ///     ui.drag_source(purse, "5 coins", Coins(5));
    ///
    ///     let bank = ui.label(format!("Bank: {saved}"));
    ///     if let Some(dropped) = ui.drop_target(bank, |_: &Coins| true) {
    ///         saved += dropped.value.0;
    ///     }
    /// }));
    /// assert!(game.drag((2, 0), (2, 2)).shows("Bank: 5"));
    /// ```
    #[doc(alias("drag_and_drop", "dnd", "draggable"))]
    pub fn drag_source<T: 'static>(&mut self, control: Response, text: impl Into<Text>, value: T) {
        if self.is_picked_up(control) {
            self.pick_up(control, text.into(), Box::new(value));
        }
    }

    /// Lets the player drag a row out of a list or a table that has just been added, as [`drag_source`](Self::drag_source)
    /// does for a whole control.
    ///
    /// `pick_up` gets the row, and gives the text that follows the pointer and the value, or `None` if that row stays.
    pub fn drag_rows<S: Into<Text>, T: 'static>(
        &mut self,
        list: Response,
        pick_up: impl FnOnce(usize) -> Option<(S, T)>,
    ) {
        if self.is_picked_up(list)
            && let Some(row) = self.record(list.id).and_then(Record::row)
            && let Some((text, value)) = pick_up(row)
        {
            self.pick_up(list, text.into(), Box::new(value));
        }
    }

    /// Lets the player drop a `T` on a control that has just been added, and returns one that has just been dropped there.
    ///
    /// While a `T` that it `accepts` is dragged, the control lights up. Of targets within each other, the innermost that
    /// accepts gets the drop. For a panel or a window, give its [`container`](Self::container).
    #[doc(alias = "drop_zone")]
    pub fn drop_target<T: 'static>(
        &mut self,
        control: Response,
        accepts: impl FnOnce(&T) -> bool,
    ) -> Option<Dropped<T>> {
        let is_accepted = self.dragged().is_some_and(accepts);
        let is_by_keys = self.drag.as_ref()?.phase == Phase::Keys;
        let is_dragging = self.is_dragging();
        let record = self.record_mut(control.id)?;
        // Even a label that refuses the thing is not nothing.
        record.blocks_mouse |= is_dragging;
        if !is_accepted || !record.is_enabled {
            return None;
        }
        record.accepts_drop = true;
        record.is_focusable |= is_by_keys;
        let row = record.row();

        match self.input {
            Some(Input::Drop { target, at }) if target == control.id => {
                self.take_drop(row, at - control.area.corner())
            }
            _ => None,
        }
    }

    /// Returns a `T` that has just been dropped where there is no control, as on a map beneath the GUI.
    pub fn dropped_on_nothing<T: 'static>(&mut self) -> Option<Dropped<T>> {
        self.dragged::<T>()?;
        let Some(Input::DropOnNothing { at }) = self.input else { return None };
        self.take_drop(None, at)
    }

    /// The value that is being dragged, if it is a `T`.
    pub fn dragged<T: 'static>(&self) -> Option<&T> {
        if !self.is_dragging() {
            return None;
        }
        self.drag.as_ref()?.value.downcast_ref()
    }

    /// Whether something has been picked up and is on its way.
    pub(super) fn is_dragging(&self) -> bool {
        self.drag.as_ref().is_some_and(|drag| !matches!(drag.phase, Phase::Pressed(_)))
    }

    /// Marks `control` as a source, and returns whether this pass's input takes hold of it.
    fn is_picked_up(&mut self, control: Response) -> bool {
        let Some(record) = self.record_mut(control.id) else { return false };
        if !record.is_enabled {
            return false;
        }
        record.blocks_mouse = true;
        record.is_drag_source = true;
        match self.input {
            Some(Input::Mouse(input)) => {
                input.target == control.id && matches!(input.gesture, Gesture::Press | Gesture::DoublePress)
            }
            Some(Input::PickUp) => control.focused,
            _ => false,
        }
    }

    fn pick_up(&mut self, control: Response, text: Text, value: Box<dyn Any>) {
        let phase = match (self.input.take(), self.pointer.event) {
            (Some(Input::Mouse(_)), Some(mouse)) => Phase::Pressed(mouse.position),
            _ => Phase::Keys,
        };
        let source_row = self.record(control.id).and_then(Record::row);
        self.drag = Some(Drag { value, text, source: control.id, source_row, phase, hovered: Vec::new() });
    }

    fn take_drop<T: 'static>(&mut self, row: Option<usize>, at: Point) -> Option<Dropped<T>> {
        self.input = None;
        let value = self.drag.take()?.value.downcast().ok()?;
        Some(Dropped { value: *value, row, at })
    }
}
