//! Sheets to draw on: one for the screen, and one for each node, window and pop-up.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use runegrid_core::{Align, Color, Rect, Region, Surface, Text};

use super::input::Input;
use super::{Control, Id, Popup, Scope, Ui, id_of};
use crate::layout::Flow;

/// Somewhere that a GUI is drawn: the screen, or a node of the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Site {
    /// Which one. The screen is 0.
    pub key: u64,
    /// Its corner on the screen, and its size in its own cells.
    pub area: Rect,
}

/// What kind of thing floats above the rest. Later kinds are in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Floating {
    /// It comes to the front when it is clicked or gets the focus.
    Window,
    /// It shades all beneath it, and takes all input.
    Modal,
    /// It takes all keys, and a click outside closes it.
    Popup,
    /// It takes nothing.
    Tooltip,
}

#[derive(Debug, Default)]
pub(super) struct Layer {
    pub(super) id: Id,
    pub(super) site: Site,
    pub(super) kind: Option<Floating>,
    /// Layers lie in the order of these two. A layer's rank is at least that of the one it was made in.
    rank: Option<Floating>,
    raised: u64,
    shade: Option<Color>,
    surface: Surface,
    used: Rect,
    /// The game time that its effects have come to.
    clock: f64,
    is_shown: bool,
    pub(super) is_new: bool,
}

impl Layer {
    pub(super) fn canvas(&mut self, area: Rect) -> Region<'_> {
        self.surface.resize(self.site.area.size());
        self.used = self.used.union(area);
        self.surface.region(area)
    }

    pub(super) fn surface(&self) -> &Surface {
        &self.surface
    }

    pub(super) fn blocks(&self) -> bool {
        matches!(self.kind, Some(Floating::Modal | Floating::Popup))
    }
}

/// Between passes they are in order, bottom first.
#[derive(Debug, Default)]
pub(super) struct Layers {
    pub(super) list: Vec<Layer>,
    raises: u64,
}

impl Index<usize> for Layers {
    type Output = Layer;

    fn index(&self, index: usize) -> &Layer {
        &self.list[index]
    }
}

impl IndexMut<usize> for Layers {
    fn index_mut(&mut self, index: usize) -> &mut Layer {
        &mut self.list[index]
    }
}

impl Layers {
    pub(super) fn position(&self, id: Id) -> Option<usize> {
        self.list.iter().position(|layer| layer.id == id)
    }

    /// Whether no modal window or pop-up lies over it.
    pub(super) fn is_reachable(&self, id: Id) -> bool {
        self.position(id) >= self.list.iter().rposition(Layer::blocks)
    }

    pub(super) fn raise(&mut self, id: Id) {
        if let Some(layer) =
            self.list.iter_mut().find(|layer| layer.id == id && layer.kind == Some(Floating::Window))
        {
            self.raises += 1;
            layer.raised = self.raises;
            self.list.sort_by_key(|layer| (layer.rank, layer.raised));
        }
    }

    /// Drops those that the pass did not show, and gives their ids.
    pub(super) fn end_pass(&mut self) -> Vec<Id> {
        let gone = self
            .list
            .extract_if(.., |layer| !std::mem::take(&mut layer.is_shown))
            .map(|layer| layer.id)
            .collect();
        self.list.sort_by_key(|layer| (layer.rank, layer.raised));
        gone
    }

    /// Lays them on one sheet for each site, and gives the seconds until an effect on them changes.
    pub(super) fn compose(&self, sheets: &mut Vec<(u64, Surface)>) -> f64 {
        let drawn = || self.list.iter().filter(|layer| !layer.used.is_empty());
        sheets.retain(|(key, _)| drawn().any(|layer| layer.site.key == *key));
        sheets.iter_mut().for_each(|(_, sheet)| sheet.clear());
        for layer in drawn() {
            let index = sheets.iter().position(|(key, _)| *key == layer.site.key).unwrap_or(sheets.len());
            sheets.extend((index == sheets.len()).then(|| (layer.site.key, Surface::default())));
            let sheet = &mut sheets[index].1;
            sheet.resize(layer.site.area.size());
            if let Some(shade) = layer.shade {
                sheet.tint(sheet.area(), shade);
            }
            sheet.blend_from(&layer.surface, layer.used, layer.used.corner());
        }
        drawn().map(|layer| layer.surface.next_effect_change()).fold(f64::INFINITY, f64::min)
    }
}

impl Ui {
    /// Runs `body` on the layer `id`, in a column that fills its site.
    pub(super) fn on_layer<R>(
        &mut self,
        id: Id,
        site: Site,
        kind: Option<Floating>,
        body: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let rank = kind.max(self.layers.list.get(self.scope.layer).and_then(|outer| outer.rank));
        let index = self.layers.position(id).unwrap_or_else(|| {
            self.layers.raises += 1;
            self.layers.list.push(Layer { id, raised: self.layers.raises, is_new: true, ..Layer::default() });
            self.layers.list.len() - 1
        });
        let layer = &mut self.layers[index];
        layer.surface.region(std::mem::take(&mut layer.used)).clear();
        layer.surface.advance_effects(self.seconds - std::mem::replace(&mut layer.clock, self.seconds));
        (layer.site, layer.kind, layer.rank, layer.is_shown) = (site, kind, rank, true);
        layer.shade = (kind == Some(Floating::Modal))
            .then(|| self.options.theme.as_ref().unwrap_or(&self.scope.theme).shade);

        let area = site.area.size().into();
        let mut scope = Scope {
            name: id,
            layer: index,
            group: id,
            area,
            clip: area,
            align: None,
            is_row: false,
            ..self.scope.emptied()
        };
        scope.depth += usize::from(kind == Some(Floating::Popup));
        // The focus in a window is nothing for the container that it was made in to scroll to, or take keys for.
        let seen = self.focus.seen.take();
        let value = self.enter(id, scope, Flow::Column.into(), body).0;
        self.focus.seen = seen;
        value
    }

    /// Lets `body` add things above the rest, in a column that fills the screen or node. Options that have been set
    /// go to the first of them.
    pub(crate) fn float<R>(&mut self, label: &str, kind: Floating, body: impl FnOnce(&mut Self) -> R) -> R {
        let site = self.layers[self.scope.layer].site;
        let id = self.unique((self.scope.name, "float", self.options.id.unwrap_or(id_of(label))));
        self.on_layer(id, site, Some(kind), body)
    }

    /// Lets `body` add things on a node, in that node's font: `ui.on(cx.stage.site(node), …)`. With no site, as for a
    /// hidden node, it is not called.
    pub fn on<R>(&mut self, site: Option<Site>, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let options = std::mem::take(&mut self.options);
        let (site, id) = (site?, self.unique(("site", site?.key)));
        Some(self.on_layer(id, site, None, |ui| {
            ui.options = options;
            let mut whole = ui.height(crate::Length::Share(1)).control(super::Shape::container(""));
            whole.inside(whole.area(), whole.area(), Flow::Column, body).value
        }))
    }

    /// Closes the window or pop-up that this is called in.
    pub fn close(&mut self) {
        if self.layers[self.scope.layer].kind == Some(Floating::Popup) {
            self.popups.truncate(self.scope.depth.saturating_sub(1));
        } else {
            self.is_closing = true;
        }
        self.again = true;
    }

    /// Whether [`close`](Self::close) has been called in a window since this was last asked.
    pub(crate) fn take_close(&mut self) -> bool {
        std::mem::take(&mut self.is_closing)
    }

    /// Closes every pop-up and menu.
    pub(crate) fn close_popups(&mut self) {
        self.again |= !std::mem::take(&mut self.popups).is_empty();
    }

    /// Whether this is called in a pop-up.
    pub(crate) fn is_in_popup(&self) -> bool {
        self.scope.depth > 0
    }
}

/// Pop-ups.
impl Control<'_> {
    /// Opens its pop-up, in place of any other that it is not itself in.
    pub fn open_popup(&mut self) {
        self.ui.popups.truncate(self.ui.scope.depth);
        self.ui.popups.push(Popup { owner: self.id, group: self.ui.scope.group });
        self.ui.again = true;
    }

    /// Closes any pop-up that it is not itself in.
    pub fn close_popup(&mut self) {
        self.ui.again |= self.ui.popups.len() > self.ui.scope.depth;
        self.ui.popups.truncate(self.ui.scope.depth);
    }

    /// Whether its pop-up is open.
    pub fn has_popup(&self) -> bool {
        self.ui.popups.get(self.ui.scope.depth).is_some_and(|popup| popup.owner == self.id)
    }

    /// Whether the pop-up of another control in its group is open.
    pub(crate) fn neighbour_has_popup(&self) -> bool {
        self.ui
            .popups
            .get(self.ui.scope.depth)
            .is_some_and(|popup| popup.owner != self.id && popup.group == self.ui.scope.group)
    }

    /// Lets `body` add things above the rest, as [`Ui::float`] does, while its pop-up is open.
    pub(crate) fn float_popup<R>(&mut self, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        if self.state.disabled && self.has_popup() {
            self.close_popup();
        }
        let (site, theme) = (self.ui.layers[self.ui.scope.layer].site, Rc::clone(&self.theme));
        self.has_popup().then(|| {
            self.ui.on_layer(id_of((self.id, "popup")), site, Some(Floating::Popup), |ui| {
                (ui.scope.theme, ui.scope.passive) = (theme, false);
                body(ui)
            })
        })
    }

    /// Gives it the focus.
    pub fn take_focus(&mut self) {
        self.ui.focus.wanted = Some(self.id);
    }

    pub(super) fn show_tooltip(&mut self, text: &str) {
        const DELAY_SECONDS: f64 = 0.5;
        const MAX_WIDTH: i32 = 40;
        if self.key(runegrid_core::Key::Function(1)) {
            self.ui.focus.explained = Some(self.id);
        } else if self.state.focused && matches!(self.ui.input, Some(Input::Stroke { .. })) {
            self.ui.focus.explained = None;
        }
        let wait = self
            .ui
            .pointer
            .since
            .filter(|_| self.state.mouse_over)
            .map_or(f64::INFINITY, |since| since + DELAY_SECONDS - self.ui.seconds);
        if wait > 1e-4 && !(self.state.focused && self.ui.focus.explained == Some(self.id)) {
            self.ui.requests.wake_in = self.ui.requests.wake_in.min(wait);
            return;
        }
        let (text, room, anchor) =
            (Text::new(text, self.theme.tooltip), Rect::from(self.site_size()), self.place());
        let width = text.size().width.min(MAX_WIDTH).min(room.width - 2).max(1);
        let height = text.wrap(width).len() as i32;
        let y = if anchor.bottom().saturating_add(height) <= room.height {
            anchor.bottom()
        } else {
            anchor.y - height
        };
        let style = self.theme.tooltip;
        self.ui.float("tooltip", Floating::Tooltip, |ui| {
            ui.paint(Rect::new(anchor.x, y, width + 2, height).kept_within(room), |canvas| {
                canvas.fill(canvas.area(), ' ', style);
                canvas.print_wrapped((1, 0, width, height), text, Align::Left);
            });
        });
    }
}
