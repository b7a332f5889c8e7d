//! Turning the open scenes into the layers of a frame.

mod scratch;

use std::mem::take;

use runegrid_core::{Attributes, Canvas, Cell, Color, Point, Size};
use runegrid_raster::{Frame, LayerId, Placement};
use runegrid_ui::{Gui, SiteKey};

use crate::context::scenes::{Scene, SceneId};
use crate::context::stage::{Node, NodeId, Placed};
use crate::context::{Context, DrawContext, TickFraction};
use crate::entities::{ImagePainter, LookPainter, Viewport, tint_boxes};
use scratch::{Scratch, Target};

/// The layers that belong to no scene.
const TRANSITION_LAYER: LayerId = LayerId { group: 0, index: 0 };
const INSPECTOR_LAYER: LayerId = LayerId { group: 0, index: 1 };
const TOUCH_LAYER: LayerId = LayerId { group: 0, index: 2 };
const RELOAD_ERRORS_LAYER: LayerId = LayerId { group: 0, index: 3 };

/// The layers that a node or a scene can have, bottom first.
#[derive(Clone, Copy)]
enum LayerKind {
    Shade,
    Under,
    UnderSprites,
    Cells,
    Entities,
    Boxes,
    Cursor,
    Over,
    OverSprites,
    Gui,
    Tint,
}

/// A scene, or a node of one, and where its layers go.
#[derive(Clone, Copy)]
struct LayerOwner {
    scene: SceneId,
    node: Option<NodeId>,
    placement: Placement,
    size: Size,
}

impl LayerOwner {
    /// An id that is the same in each frame, so that the frame can tell what has changed.
    fn id(self, kind: LayerKind) -> LayerId {
        LayerId { group: (self.scene.0 << 8) | kind as u64, index: self.node.map_or(0, NodeId::to_bits) }
    }

    fn target(self, cells: LayerKind, sprites: LayerKind) -> Target {
        Target {
            cells_id: self.id(cells),
            sprites_id: self.id(sprites),
            placement: self.placement,
            size: self.size,
        }
    }
}

/// The parts of a scene that are not in the context.
pub(crate) struct SceneView<'a> {
    pub(crate) scene: &'a dyn Scene,
    pub(crate) gui: &'a Gui,
    pub(crate) has_painted_screen: bool,
    /// How much of the next tick has passed, or `None` if the scene stands still.
    pub(crate) fraction: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Presenter {
    frame: Frame,
    pub(crate) is_inspected: bool,
    fraction: TickFraction,
    /// The game's time at the last frame.
    seconds: f64,
    scratch: Scratch,
    looks: LookPainter,
    images: ImagePainter,
    /// A buffer that is reused from frame to frame.
    placed: Vec<Placed>,
}

impl Presenter {
    /// Copies the title, fonts and other settings to the frame, without drawing.
    pub(crate) fn take_settings(&mut self, cx: &Context) {
        self.frame.title.clone_from(&cx.output.title);
        self.frame.fonts.clone_from(&cx.fonts);
        self.frame.window.clone_from(&cx.window);
        self.frame.sprite_glyphs = cx.sprite_glyphs;
    }

    pub(crate) fn begin(&mut self, cx: &Context) {
        self.frame.begin(cx.screen.size());
        self.frame.cursor = cx.output.cursor;
        self.frame.text_input = cx.output.text_input;
        self.frame.is_typing_secret = cx.output.is_typing_secret;
        self.take_settings(cx);
        self.fraction = TickFraction::default();
        // Keep blinking text on the scratch canvas in step with blinking text on `cx.screen`.
        self.scratch.advance_effects(cx.clock.seconds() - self.seconds);
        self.seconds = cx.clock.seconds();
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Whether the last frame asked how much of the tick had passed.
    pub(crate) fn uses_fraction(&self) -> bool {
        self.fraction.is_used.get()
    }

    /// Adds the scene whose fields are in `cx`.
    pub(crate) fn add_scene(&mut self, view: &SceneView, cx: &Context) {
        self.fraction.value = view.fraction;
        let mut nodes = take(&mut self.placed);
        cx.stage.place(|node| node.visible, &mut nodes);
        for placed in &nodes {
            self.add_node(placed, view.gui, cx);
        }
        self.placed = nodes;

        let owner = LayerOwner {
            scene: cx.scenes.current,
            node: None,
            placement: Placement::default(),
            size: self.frame.size,
        };
        let mut images = take(&mut self.images);
        self.add_drawn(owner.target(LayerKind::Under, LayerKind::UnderSprites), cx, |draw| {
            view.scene.draw(draw);
            for (_, system) in cx.systems.draw.iter().filter(|&(order, _)| order <= 0) {
                system(draw);
            }
            images.paint(draw, &cx.replacements);
            for (_, system) in cx.systems.draw.iter().filter(|&(order, _)| order > 0) {
                system(draw);
            }
        });
        self.images = images;

        let has_entity_node = cx.stage.iter().any(|(_, node)| node.shows_entities);
        if !has_entity_node && !cx.world.is_empty() {
            self.add_entities(owner, Viewport::of_screen(cx), cx);
        }
        if view.has_painted_screen {
            self.frame.add_cells(owner.id(LayerKind::Cells), owner.placement, &cx.screen, cx.screen.area());
        }
        self.add_gui(owner, view.gui);
    }

    pub(crate) fn add_transition(&mut self, paint: impl FnOnce(&mut Canvas)) {
        self.add_cells(TRANSITION_LAYER, Placement::default(), self.frame.size, paint);
    }

    pub(crate) fn add_reload_errors(&mut self, paint: impl FnOnce(&mut Canvas)) {
        self.add_cells(RELOAD_ERRORS_LAYER, Placement::default(), self.frame.size, paint);
    }

    pub(crate) fn add_touch_buttons(&mut self, paint: impl FnOnce(&mut Canvas)) {
        self.add_cells(TOUCH_LAYER, Placement::default(), self.frame.size, paint);
    }

    pub(crate) fn add_inspector(&mut self, paint: impl FnOnce(&mut Canvas)) {
        self.add_cells(INSPECTOR_LAYER, Placement::default(), self.frame.size, paint);
    }

    fn add_node(&mut self, placed: &Placed, gui: &Gui, cx: &Context) {
        let Placed { id, area, view, opacity, .. } = *placed;
        let node = &cx.stage[id];
        let placement = placement_within(placed, Point::ZERO);
        let owner = LayerOwner { scene: cx.scenes.current, node: Some(id), placement, size: area.size() };

        if let Some(shade) = node.shade {
            let whole_screen = Placement { opacity, ..Placement::default() };
            self.add_color(owner.id(LayerKind::Shade), whole_screen, self.frame.size, shade);
        }
        // With pixels, nodes may have other fonts, so an area in cells does not tell whether a node is on the screen.
        let shown = if placed.pixels.is_some() { area } else { area.intersection(self.frame.size.into()) };
        if shown.is_empty() || opacity <= 0.0 {
            return;
        }

        let has_behaviours = node.behaviours().next().is_some();
        if has_behaviours {
            self.add_drawn(owner.target(LayerKind::Under, LayerKind::UnderSprites), cx, |draw| {
                for behaviour in node.behaviours() {
                    behaviour.draw_under(id, draw);
                }
            });
        }
        self.frame.add_cells(owner.id(LayerKind::Cells), placement, node.picture(), view);
        if node.shows_entities {
            self.add_entities(owner, Viewport { area: view, camera: None }, cx);
        }
        self.add_cursor(owner, placed, node);
        if has_behaviours {
            self.add_drawn(owner.target(LayerKind::Over, LayerKind::OverSprites), cx, |draw| {
                for behaviour in node.behaviours() {
                    behaviour.draw_over(id, draw);
                }
            });
        }
        self.add_gui(owner, gui);
        if node.tint != Color::TRANSPARENT {
            let placement = placement_within(placed, shown.corner() - area.corner());
            self.add_color(owner.id(LayerKind::Tint), placement, shown.size(), node.tint);
        }
    }

    fn add_cursor(&mut self, owner: LayerOwner, placed: &Placed, node: &Node) {
        // A cursor that is past the end of its row shows on the last cell.
        let position = node.cursor.position();
        let at = Point::new(position.x.min(node.surface.width() - 1), position.y);
        if !node.cursor_shows() || !placed.view.contains(at) {
            return;
        }
        let Some(beneath) = node.surface.shown(at) else { return };
        let cell = cursor_cell(node, beneath);
        let size = Size::new(cell.glyph.width().max(1), 1);
        let placement = placement_within(placed, at - placed.view.corner());
        self.add_cells(owner.id(LayerKind::Cursor), placement, size, |canvas| canvas.set((0, 0), cell));
    }

    fn add_gui(&mut self, owner: LayerOwner, gui: &Gui) {
        let site = owner.node.map_or(SiteKey::SCREEN, |node| SiteKey(node.to_bits()));
        if let Some(surface) = gui.surface(site) {
            self.frame.add_cells(owner.id(LayerKind::Gui), owner.placement, surface, surface.area());
        }
    }

    fn add_entities(&mut self, owner: LayerOwner, viewport: Viewport, cx: &Context) {
        let size = viewport.area.size();
        if self.looks.gather(&cx.world, viewport) {
            let target = Target { size, ..owner.target(LayerKind::Entities, LayerKind::Entities) };
            self.scratch.add_layers(&mut self.frame, target, |canvas, _| self.looks.paint(&cx.world, canvas));
        }
        if self.is_inspected {
            let id = owner.id(LayerKind::Boxes);
            self.add_cells(id, owner.placement, size, |canvas| tint_boxes(&cx.world, viewport, canvas));
        }
    }

    fn add_color(&mut self, id: LayerId, placement: Placement, size: Size, color: Color) {
        self.add_cells(id, placement, size, |canvas| canvas.fill(size, ' ', Color::DEFAULT.on(color)));
    }

    fn add_cells(&mut self, id: LayerId, placement: Placement, size: Size, paint: impl FnOnce(&mut Canvas)) {
        let target = Target { cells_id: id, sprites_id: id, placement, size };
        self.scratch.add_layers(&mut self.frame, target, |canvas, _| paint(canvas));
    }

    /// Adds what the author's draw hooks paint.
    fn add_drawn(&mut self, target: Target, cx: &Context, draw: impl FnOnce(&mut DrawContext)) {
        self.scratch.add_layers(&mut self.frame, target, |canvas, sprites| {
            draw(&mut DrawContext {
                canvas,
                sprites,
                world: &cx.world,
                resources: &cx.resources,
                stage: &cx.stage,
                services: &cx.services,
                time: cx.time,
                abilities: cx.abilities,
                is_inspected: self.is_inspected,
                fraction: &self.fraction,
            });
            cx.replacements.update_sprites(sprites);
        });
    }
}

/// The placement of a layer that begins `offset` cells into a node.
fn placement_within(placed: &Placed, offset: Point) -> Placement {
    Placement {
        position: placed.area.corner() + offset,
        pixels: placed.pixel_of(offset),
        opacity: placed.opacity,
        font: placed.font,
        ..Placement::default()
    }
}

/// How a node's cursor shows on the cell that is `beneath` it.
fn cursor_cell(node: &Node, beneath: Cell) -> Cell {
    let mut cell = beneath;
    if let Some(foreground) = node.cursor.style.foreground {
        cell.foreground = foreground;
    }
    match node.cursor.glyph {
        Some(glyph) => cell.glyph = glyph,
        None => cell.attributes.toggle(Attributes::REVERSE),
    }
    cell
}
