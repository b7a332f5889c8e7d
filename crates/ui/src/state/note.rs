//! The note that tells the player why a control did not take just what they typed.

use runegrid_core::{Align, Rect, Style, Text};

use super::layers::LayerKind;
use super::{Id, Response, Ui, id_of};

/// How long a note stays after it was last asked for.
const SECONDS_SHOWN: f64 = 4.0;
/// The width at which a note's text wraps.
const MAX_TEXT_WIDTH: i32 = 60;

/// A GUI has one note at a time.
#[derive(Debug)]
pub(super) struct Note {
    owner: Id,
    text: Text,
    style: Style,
    /// The time at which the note goes.
    until: f64,
}

impl Ui {
    /// Shows `text` beside a control for a few seconds, in place of any other note.
    pub(crate) fn show_note(&mut self, control: Response, text: &str) {
        let style = self.scope.theme.tooltip;
        let text = Text::new(text, style);
        self.note = Some(Note { owner: control.id, text, style, until: self.seconds + SECONDS_SHOWN });
    }

    /// Takes away the note of a control, if it has one.
    pub(crate) fn hide_note(&mut self, control: Response) {
        self.note.take_if(|note| note.owner == control.id);
    }

    /// At the end of a pass: draws the note, if it is still due and its control can be seen.
    pub(super) fn paint_note(&mut self) {
        // A paused scene's clock stands still, so there a note would never go.
        self.note.take_if(|note| note.until <= self.seconds || !self.receives_input);
        let Some(note) = &self.note else { return };
        let Some(record) = self.record(note.owner) else { return };
        let Some(layer) = self.layers.get(record.layer) else { return };
        let anchor = record.visible_body();
        if anchor.is_empty() || !self.layers.is_reachable(layer.id) {
            return;
        }

        let site = layer.site;
        let Some(area) = place(&note.text, anchor, site.area.size().into()) else { return };
        let Note { style, until, .. } = *note;
        let text = note.text.clone();
        self.host_requests.wake_in = self.host_requests.wake_in.min(until - self.seconds);
        self.on_layer(id_of("note"), site, LayerKind::Tooltip, |ui| {
            ui.paint(area, |canvas| {
                canvas.fill(canvas.area(), ' ', style);
                canvas.print_wrapped((1, 0, area.width - 2, area.height), text, Align::Left);
            });
        });
    }
}

/// Where a note goes on `site`, with a column of margin at each side, or `None` if it would have to hide `anchor`.
///
/// Above is best, since the player usually goes on to the control below.
fn place(text: &Text, anchor: Rect, site: Rect) -> Option<Rect> {
    let text_width = text.size().width.min(MAX_TEXT_WIDTH).min(site.width - 2).max(1);
    let size = (text_width + 2, text.wrap(text_width).len() as i32);
    let at_anchor = Rect::at(anchor.corner(), size);

    let above = at_anchor.moved((0, -at_anchor.height));
    let below = at_anchor.moved((0, anchor.height));
    let beside = at_anchor.moved((anchor.width, 0));
    let mut places = [above, below, beside].into_iter().map(|area| area.kept_within(site));
    places.find(|area| area.intersection(anchor).is_empty())
}
