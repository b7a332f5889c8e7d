//! A control's tooltip.

use runegrid_core::{Align, Key, Rect, Text};

use super::Control;
use crate::state::input::Input;
use crate::state::layers::LayerKind;

/// How long the mouse must rest on a control before its tooltip shows.
const DELAY_SECONDS: f64 = 0.5;
/// A remaining delay shorter than this is a rounding error of the clock, and counts as zero.
const ROUNDING_SECONDS: f64 = 1e-4;
/// The width at which a tooltip's text wraps.
const MAX_TEXT_WIDTH: i32 = 40;

impl Control<'_> {
    /// Shows `text` if F1 was pressed or the mouse has hovered long enough. While the mouse is still waiting, asks the host
    /// to wake the game when the delay ends.
    pub(super) fn offer_tooltip(&mut self, text: &str) {
        if self.key(Key::Function(1)) {
            self.ui.focus.tooltip_owner = Some(self.id);
        } else if self.state.focused && matches!(self.ui.input, Some(Input::Keystroke(_))) {
            self.ui.focus.tooltip_owner = None;
        }
        let is_asked_by_key = self.state.focused && self.ui.focus.tooltip_owner == Some(self.id);

        let remaining_seconds = match self.ui.pointer.hovered_since {
            Some(since) if self.state.mouse_over => since + DELAY_SECONDS - self.ui.seconds,
            // A pad has no F1, so there the focus rests on a control as the mouse would.
            _ if self.state.focused && self.uses_pad() => {
                self.ui.focus.since + DELAY_SECONDS - self.ui.seconds
            }
            _ => f64::INFINITY,
        };
        if remaining_seconds > ROUNDING_SECONDS && !is_asked_by_key {
            self.wake_in(remaining_seconds);
            return;
        }
        self.paint_tooltip(text);
    }

    /// Draws the tooltip below the control, or above if there is no room, with a column of margin at each side.
    fn paint_tooltip(&mut self, text: &str) {
        let style = self.theme.tooltip;
        let text = Text::new(text, style);
        let site = Rect::from(self.site_size());
        let width = text.size().width.min(MAX_TEXT_WIDTH).min(site.width - 2).max(1);
        let height = text.wrap(width).len() as i32;

        let anchor = self.area_on_site();
        let fits_below = anchor.bottom().saturating_add(height) <= site.height;
        let y = if fits_below { anchor.bottom() } else { anchor.y - height };
        let area = Rect::new(anchor.x, y, width + 2, height).kept_within(site);

        self.ui.float("tooltip", LayerKind::Tooltip, |ui| {
            ui.paint(area, |canvas| {
                canvas.fill(canvas.area(), ' ', style);
                canvas.print_wrapped((1, 0, width, height), text, Align::Left);
            });
        });
    }
}
