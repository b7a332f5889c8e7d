//! Finding controls by their labels, for the test harness.

use std::cmp::Reverse;

use runegrid_core::{Rect, Surface, text};

use super::Gui;
use crate::state::Id;
use crate::state::SiteArea;

impl Gui {
    /// The label of the control that has the focus.
    pub fn focused(&self) -> Option<&str> {
        let record = self.ui.focused_record()?;
        Some(&record.label)
    }

    /// The labels of the controls that can be used now, front first.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let records = self.ui.layers.reachable().flat_map(|layer| self.ui.records_in(layer.id));
        records.filter(|record| record.is_focusable).map(|record| record.label.as_str())
    }

    /// Focuses the control with `label` and scrolls it into view. Returns false if no such control can be focused. If
    /// several match, the first in the frontmost window is chosen.
    pub fn focus(&mut self, label: &str) -> bool {
        let ui = &mut self.ui;
        let matches = ui.focus_candidates().filter(|record| record.label == label);
        let Some(frontmost) = matches.min_by_key(|record| Reverse(ui.layers.position(record.layer))) else {
            return false;
        };
        ui.set_focus(Some(frontmost.id));
        ui.focus.needs_reveal = true;
        true
    }

    /// Finds the control called `label`, or else that text on the screen, and returns its site and cells. If several match,
    /// the first in the frontmost window is chosen. The area is empty if the control is scrolled out of view.
    pub fn find(&self, label: &str) -> Option<SiteArea> {
        for layer in self.ui.layers.reachable() {
            if let Some(area) = self.find_control(layer.id, label) {
                return Some(SiteArea { site: layer.site.key, area });
            }
        }
        for layer in self.ui.layers.reachable() {
            if let Some(area) = find_words(layer.surface(), label) {
                return Some(SiteArea { site: layer.site.key, area });
            }
        }
        None
    }

    /// The cells of a control in `layer` that can be clicked. One that can have the focus is preferred.
    fn find_control(&self, layer: Id, label: &str) -> Option<Rect> {
        let matches =
            || self.ui.records_in(layer).filter(|record| record.label == label && record.blocks_mouse);
        let record = matches().find(|record| record.is_focusable).or_else(|| matches().next())?;
        Some(record.visible_body())
    }
}

/// The first place where `words` show on `surface`, and not as a part of longer words.
fn find_words(surface: &Surface, words: &str) -> Option<Rect> {
    for (y, row) in surface.text_rows().iter().enumerate() {
        for (start, _) in row.match_indices(words) {
            let before = &row[..start];
            let after = &row[start + words.len()..];
            if !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric) {
                return Some(Rect::new(text::width(before), y as i32, text::width(words), 1));
            }
        }
    }
    None
}
