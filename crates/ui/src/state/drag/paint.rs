//! Drawing a drag: the targets that light up, and the thing that follows the pointer.

use runegrid_core::{Attributes, Cell, Color, ColorDepth, Point, Rect};

use super::Phase;
use crate::state::layers::LayerKind;
use crate::state::{Id, Site, Ui, id_of};

/// How far the dragged thing is from the pointer, so that it does not hide what is pointed at.
const OFFSET: Point = Point::new(1, 1);

/// How much of the text's colour is laid over a target that accepts the thing, and again over the one that would get it.
const GLOW_ALPHA: u8 = 30;

/// How a target lights up.
#[derive(Clone, Copy)]
enum Glow {
    /// The target accepts the thing.
    Accepting,
    /// The target, or this row of it, would get the thing now.
    Receiving,
}

/// Some cells of a layer that light up.
struct Light {
    layer: Id,
    area: Rect,
    glow: Glow,
}

impl Ui {
    /// At the end of a pass: draws the drag, if there is one.
    pub(in crate::state) fn paint_drag(&mut self) {
        if !self.is_dragging() {
            return;
        }
        for light in self.lights() {
            self.paint_light(&light);
        }
        self.paint_dragged_thing();
    }

    fn lights(&self) -> Vec<Light> {
        let mut lights = Vec::new();
        for record in &self.records {
            if record.accepts_drop && self.layers.is_reachable(record.layer) {
                lights.push(Light {
                    layer: record.layer,
                    area: record.visible_body(),
                    glow: Glow::Accepting,
                });
            }
        }
        if let Some(receiver) = self.receiver() {
            let area =
                receiver.pointed_row.map_or(receiver.body, |row| row.area).intersection(receiver.visible);
            lights.push(Light { layer: receiver.layer, area, glow: Glow::Receiving });
        }
        lights
    }

    fn paint_light(&mut self, light: &Light) {
        let Some(index) = self.layers.position(light.layer) else { return };
        let mut canvas = self.layers.list[index].canvas(light.area);
        let area = canvas.area();
        let theme = &self.scope.theme;
        // With few colours, a tint may round to nothing.
        let can_tint = self.colors > ColorDepth::Palette16;
        match light.glow {
            Glow::Receiving if area.height == 1 || !can_tint => {
                canvas.update(area, |_, cell| *cell = Cell::new(cell.glyph, theme.item.focused));
            }
            _ if can_tint => {
                canvas.tint(area, theme.text.foreground.unwrap_or(Color::WHITE).with_alpha(GLOW_ALPHA));
            }
            _ => canvas.update(area, |_, cell| cell.attributes.insert(Attributes::UNDERLINE)),
        }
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
