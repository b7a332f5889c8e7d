//! Layers to draw on: one for the screen, and one for each node, window, pop-up and tooltip.

use runegrid_core::{Color, Rect, Region, Surface};

use super::SiteKey;
use super::{Id, Response, Scope, Shape, Site, Ui, id_of};
use crate::layout::{Flow, Length};

/// What a layer is for. Later variants are stacked in front of earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LayerKind {
    /// The screen or a node itself.
    #[default]
    Base,
    /// A window, which comes to the front when it is clicked or gets the focus.
    Window,
    /// A modal window, which shades everything beneath it and takes all input.
    Modal,
    /// A pop-up, which takes all keys. A click outside closes it.
    Popup,
    /// A tooltip, which takes no input.
    Tooltip,
}

#[derive(Debug, Default)]
pub(super) struct Layer {
    pub(super) id: Id,
    pub(super) site: Site,
    pub(super) kind: LayerKind,
    /// The kind that decides the stacking order: the layer's own, or its parent layer's if that is further in front.
    rank: LayerKind,
    /// The order among layers of the same rank. Higher is in front.
    z_order: u64,
    /// The colour that tints everything beneath the layer.
    shade: Option<Color>,
    surface: Surface,
    /// The part of the surface that has been drawn on.
    drawn_area: Rect,
    /// The game time to which the surface's effects have been advanced.
    seconds: f64,
    /// Whether this pass has shown the layer.
    is_shown: bool,
    /// Whether this pass created the layer.
    pub(super) is_new: bool,
}

impl Layer {
    pub(super) fn canvas(&mut self, area: Rect) -> Region<'_> {
        self.surface.resize(self.site.area.size());
        self.drawn_area = self.drawn_area.union(area);
        self.surface.region(area)
    }

    pub(super) fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Whether the layer keeps input from the layers beneath it, and from the game.
    pub(super) fn blocks_input(&self) -> bool {
        matches!(self.kind, LayerKind::Modal | LayerKind::Popup)
    }

    /// Clears the layer for a pass at the game time `seconds`.
    fn begin_pass(&mut self, seconds: f64) {
        self.surface.region(self.drawn_area).clear();
        self.drawn_area = Rect::default();
        self.surface.advance_effects(seconds - self.seconds);
        self.seconds = seconds;
        self.is_shown = true;
    }
}

/// All the layers of one site, flattened.
pub(super) struct SiteSurface {
    pub(super) site_key: SiteKey,
    pub(super) surface: Surface,
}

#[derive(Debug, Default)]
pub(super) struct Layers {
    /// The layers. Between passes they are sorted, bottom first.
    pub(super) list: Vec<Layer>,
    top_z_order: u64,
}

impl Layers {
    pub(super) fn position(&self, id: Id) -> Option<usize> {
        self.list.iter().position(|layer| layer.id == id)
    }

    pub(super) fn get(&self, id: Id) -> Option<&Layer> {
        self.list.iter().find(|layer| layer.id == id)
    }

    /// Whether a modal window or a pop-up is open.
    pub(super) fn is_input_blocked(&self) -> bool {
        self.list.iter().any(Layer::blocks_input)
    }

    /// Whether no modal window or pop-up lies over the layer `id`.
    pub(super) fn is_reachable(&self, id: Id) -> bool {
        let Some(front_blocker) = self.list.iter().rposition(Layer::blocks_input) else { return true };
        self.position(id).is_some_and(|index| index >= front_blocker)
    }

    /// The layers over which no modal window or pop-up lies, front first.
    pub(super) fn reachable(&self) -> impl Iterator<Item = &Layer> {
        self.list.iter().rev().filter(|layer| self.is_reachable(layer.id))
    }

    /// Brings the layer `id` to the front of its rank, if it is a window.
    pub(super) fn raise(&mut self, id: Id) {
        let Some(index) = self.position(id) else { return };
        if self.list[index].kind == LayerKind::Window {
            self.top_z_order += 1;
            self.list[index].z_order = self.top_z_order;
            self.sort();
        }
    }

    fn sort(&mut self) {
        self.list.sort_by_key(|layer| (layer.rank, layer.z_order));
    }

    /// The index of the layer `id`, which is added if it is not there.
    fn find_or_add(&mut self, id: Id) -> usize {
        if let Some(index) = self.position(id) {
            return index;
        }
        self.top_z_order += 1;
        self.list.push(Layer { id, z_order: self.top_z_order, is_new: true, ..Layer::default() });
        self.list.len() - 1
    }

    /// Drops the layers that the pass did not show, and returns their ids.
    pub(super) fn end_pass(&mut self) -> Vec<Id> {
        let dropped = self.list.extract_if(.., |layer| !layer.is_shown).map(|layer| layer.id).collect();
        for layer in &mut self.list {
            layer.is_shown = false;
        }
        self.sort();
        dropped
    }

    fn drawn(&self) -> impl Iterator<Item = &Layer> {
        self.list.iter().filter(|layer| !layer.drawn_area.is_empty())
    }

    /// Flattens the layers to one surface for each site.
    pub(super) fn compose(&self, targets: &mut Vec<SiteSurface>) {
        targets.retain(|target| self.drawn().any(|layer| layer.site.key == target.site_key));
        for target in targets.iter_mut() {
            target.surface.clear();
        }

        for layer in self.drawn() {
            let site_key = layer.site.key;
            let target = match targets.iter().position(|target| target.site_key == site_key) {
                Some(index) => &mut targets[index],
                None => targets.push_mut(SiteSurface { site_key, surface: Surface::default() }),
            };
            let surface = &mut target.surface;
            surface.resize(layer.site.area.size());
            if let Some(shade) = layer.shade {
                surface.tint(surface.area(), shade);
            }
            surface.blend_from(&layer.surface, layer.drawn_area, layer.drawn_area.corner());
        }
    }

    /// The seconds until an effect on any layer changes.
    pub(super) fn next_effect_change(&self) -> f64 {
        self.drawn().map(|layer| layer.surface.next_effect_change()).fold(f64::INFINITY, f64::min)
    }
}

impl Ui {
    /// The layer that controls are being added to.
    pub(super) fn layer(&self) -> &Layer {
        &self.layers.list[self.scope.layer]
    }

    /// Runs `body` on the layer `id`, in a column that fills its site.
    pub(super) fn on_layer<R>(
        &mut self,
        id: Id,
        site: Site,
        kind: LayerKind,
        body: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer_rank = self.layers.list.get(self.scope.layer).map_or(LayerKind::Base, |outer| outer.rank);
        let shade = if kind == LayerKind::Modal { Some(self.next_theme().shade) } else { None };
        let index = self.layers.find_or_add(id);
        let layer = &mut self.layers.list[index];
        layer.begin_pass(self.seconds);
        layer.site = site;
        layer.kind = kind;
        layer.rank = kind.max(outer_rank);
        layer.shade = shade;

        let area = Rect::from(site.area.size());
        let mut scope = Scope {
            namespace: id,
            layer: index,
            group: id,
            owner: Response::default(),
            area,
            clip: area,
            align: None,
            is_row: false,
            ..self.scope.emptied()
        };
        if kind == LayerKind::Popup {
            scope.popup_depth += 1;
        }

        // A window's focus is hidden from the enclosing container, which must neither scroll to it nor take its keys.
        let outer_focus_area = self.focus.area.take();
        let content = self.enter(id, scope, Flow::Column.into(), body);
        self.focus.area = outer_focus_area;
        content.value
    }

    /// Calls `body` to add controls on a new layer above the rest, in a column that fills the screen or node. Pending
    /// options apply to the first of those controls.
    pub(crate) fn float<R>(&mut self, label: &str, kind: LayerKind, body: impl FnOnce(&mut Self) -> R) -> R {
        let name = self.options.id.unwrap_or(id_of(label));
        let id = self.unique_id((self.scope.namespace, "float", name));
        self.on_layer(id, self.layer().site, kind, body)
    }

    /// Calls `body` to add controls on a node, in that node's font: `ui.on(cx.stage.site(node), …)`.
    ///
    /// With no site, as for a hidden node, `body` is not called and the result is `None`.
    pub fn on<R>(&mut self, site: Option<Site>, body: impl FnOnce(&mut Self) -> R) -> Option<R> {
        // The options are taken first, so that they do not apply to the next control if there is no site.
        let options = std::mem::take(&mut self.options);
        let site = site?;
        let id = self.unique_id(("site", site.key.0));
        let value = self.on_layer(id, site, LayerKind::Base, |ui| {
            ui.options = options;
            let mut column = ui.height(Length::Share(1)).control(Shape::container(""));
            column.inside(column.area(), column.area(), Flow::Column, body).value
        });
        Some(value)
    }
}
