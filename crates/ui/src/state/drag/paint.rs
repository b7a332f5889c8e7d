//! Drawing a drag: the targets that light up, and the thing that follows the pointer.

use runegrid_core::{Attributes, Color, ColorDepth, Point, Rect};

use super::Phase;
use crate::state::layers::LayerKind;
use crate::state::{Id, Site, Ui, id_of};

/// How far the dragged thing is from the pointer, so that it does not hide what is pointed at.
const OFFSET: Point = Point::new(1, 1);

/// How strongly a target lights up.
#[derive(Clone, Copy)]
enum Glow {
    /// The target accepts the thing.
    Accepting,
    /// The target would get the thing now. This is laid over the other glow.
    Receiving,
    /// The thing would go to this row of the target.
    Row,
}

impl Glow {
    fn alpha(self) -> u8 {
        match self {
            Self::Accepting => 34,
            Self::Receiving => 40,
            Self::Row => 70,
        }
    }
}

impl Ui {
    /// At the end of a pass: draws the drag, if there is one.
    pub(in crate::state) fn paint_drag(&mut self) {
        if !self.is_dragging() {
            return;
        }
        let accepting = self.records.iter().filter(|record| record.accepts_drop);
        let reachable = accepting.filter(|record| self.layers.is_reachable(record.layer));
        let mut glows: Vec<_> =
            reachable.map(|record| (record.layer, record.visible_body(), Glow::Accepting)).collect();
        if let Some(receiver) = self.receiver() {
            match receiver.pointed_row {
                Some(row) => glows.push((receiver.layer, row.area.intersection(receiver.visible), Glow::Row)),
                None => glows.push((receiver.layer, receiver.visible_body(), Glow::Receiving)),
            }
        }
        for (layer, area, glow) in glows {
            self.paint_glow(layer, area, glow);
        }
        self.paint_dragged_thing();
    }

    fn paint_glow(&mut self, layer: Id, area: Rect, glow: Glow) {
        let Some(index) = self.layers.position(layer) else { return };
        let mut canvas = self.layers.list[index].canvas(area);
        let area = canvas.area();
        if self.colors > ColorDepth::Palette16 {
            let accent = self.scope.theme.accent.foreground.unwrap_or(Color::WHITE);
            canvas.tint(area, accent.with_alpha(glow.alpha()));
            return;
        }
        // With few colours, a tint may round to nothing.
        let attribute = match glow {
            Glow::Accepting => Attributes::UNDERLINE,
            Glow::Receiving | Glow::Row => Attributes::REVERSE,
        };
        canvas.update(area, |_, cell| cell.attributes.insert(attribute));
    }

    fn paint_dragged_thing(&mut self) {
        let Some(drag) = &self.drag else { return };
        let Some((site, pointer)) = self.drag_position() else { return };
        let style = self.scope.theme.button.mouse_over;
        let text = drag.text.clone().with_style(style);
        let size = text.size();
        let area = Rect::at(pointer + OFFSET, (size.width.saturating_add(2), size.height));

        self.on_layer(id_of("dragged thing"), site, LayerKind::Tooltip, |ui| {
            ui.paint(area.kept_within(site.area.size().into()), |canvas| {
                canvas.fill(canvas.area(), ' ', style);
                canvas.print_text((1, 0), &text);
            });
        });
    }

    /// The site and the cell of the mouse, or of the focus if the keys carry the thing.
    fn drag_position(&self) -> Option<(Site, Point)> {
        if let Phase::Mouse(at) = self.drag_phase()? {
            return Some((self.layer().site, at));
        }
        let focused = self.focused_record()?;
        let area = focused.pointed_row.map_or(focused.body, |row| row.area);
        Some((self.layers.get(focused.layer)?.site, area.center()))
    }
}
