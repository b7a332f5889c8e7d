//! Using the controls of a GUI by their labels.

use runegrid_core::{Event, Modifiers, MouseAction, MouseButton, MouseEvent, Point};
use runegrid_ui::SiteArea;

use super::Harness;
use crate::context::stage::ScreenPoint;

/// Using controls by their labels. If several have the same label, the first in the front window is used.
impl Harness {
    /// The screen cell in the middle of the control with `label`. If no control has that label, looks for the same text
    /// elsewhere in a GUI, such as a row of a list. Returns `None` if the match is out of view or beneath a modal window.
    pub fn find(&mut self, label: &str) -> Option<Point> {
        self.locate(label).map(|point| point.cell)
    }

    /// Clicks what [`find`](Self::find) finds for `label`, after scrolling to a control that is out of view.
    ///
    /// # Panics
    ///
    /// If nothing matches. The message lists the available labels.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) -> &mut Self {
        if self.locate(label).is_none() {
            // A control scrolls into view as it gets the focus.
            self.focus(label);
        }
        let Some(ScreenPoint { cell, pixel }) = self.locate(label) else { self.panic_for_missing(label) };
        let event = |action| {
            Event::Mouse(MouseEvent { action, position: cell, pixel, modifiers: Modifiers::empty() })
        };
        self.send([
            event(MouseAction::Press(MouseButton::Left)),
            event(MouseAction::Release(MouseButton::Left)),
        ])
    }

    /// Gives the focus to the control with `label`, and runs a tick.
    ///
    /// # Panics
    ///
    /// If there is no such control. The message lists the available labels.
    #[track_caller]
    pub fn focus(&mut self, label: &str) -> &mut Self {
        let is_found = self.request_focus(label);
        self.game.wake_for_next_tick();
        self.advance(1);
        if !is_found {
            self.panic_for_missing(label);
        }
        self
    }

    /// Gives the focus to the control with `label`, and [types](Self::type_text) `text`.
    ///
    /// # Panics
    ///
    /// If there is no such control. The message lists the available labels.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) -> &mut Self {
        self.focus(label).type_text(text)
    }

    /// The label of the control that has the focus.
    pub fn focused(&mut self) -> Option<String> {
        self.game.guis().find_map(|(gui, _)| gui.focused().map(str::to_owned))
    }

    fn locate(&mut self, label: &str) -> Option<ScreenPoint> {
        self.game.guis().find_map(|(gui, stage)| {
            let SiteArea { site, area } = gui.find(label)?;
            if area.is_empty() {
                return None;
            }
            let middle = area.corner() + ((area.width - 1) / 2, (area.height - 1) / 2);
            stage.site_to_screen(site, middle)
        })
    }

    /// Focuses the control with `label`, and returns whether any GUI has one.
    fn request_focus(&mut self, label: &str) -> bool {
        for (gui, _) in self.game.guis() {
            if gui.focus(label) {
                return true;
            }
        }
        false
    }

    #[track_caller]
    fn panic_for_missing(&mut self, label: &str) -> ! {
        let mut labels = Vec::new();
        for (gui, _) in self.game.guis() {
            labels.extend(gui.labels().map(str::to_owned));
        }
        let screen = &self.screen;
        panic!(
            "nothing called {label:?} can be used. The controls are {labels:?}, and the screen is:\n{screen}"
        );
    }
}
