//! Scenes to a frame's layers.

use runegrid_core::{Attributes, Canvas, Cell, Color, Point, Rect, Size, Sprite, Surface};
use runegrid_raster::{Frame, LayerId, Placement};
use runegrid_ui::Gui;

use crate::context::scenes::Scene;
use crate::context::stage::{Node, NodeId, Placed};
use crate::context::{Context, DrawContext};
use crate::entities::Painter;

/// The layers that a node or a scene can have, bottom first.
#[derive(Clone, Copy)]
enum Part {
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

/// A canvas for one layer after another. The frame copies what differs, so none needs a canvas of its own.
#[derive(Default)]
struct Scratch {
    cells: Surface,
    sprites: Vec<Sprite>,
    /// The size that was last drawn on, if any was.
    used: Option<Size>,
}

#[derive(Default)]
pub(crate) struct Presenter {
    frame: Frame,
    pub(crate) is_inspected: bool,
    fraction: f32,
    seconds: f64,
    scratch: Scratch,
    painter: Painter,
    placed: Vec<Placed>,
    images: Vec<((i32, u32), Sprite)>,
}

impl Scratch {
    /// Lets `paint` draw on a blank canvas of `size`, and adds a layer if it does.
    fn add(
        &mut self,
        frame: &mut Frame,
        ids: [LayerId; 2],
        placement: Placement,
        size: Size,
        paint: impl FnOnce(&mut Canvas, &mut Vec<Sprite>),
    ) {
        if let Some(used) = self.used.take() {
            self.cells.region(used).clear();
        }
        let room = Rect::from(self.cells.size()).union(size.into()).size();
        self.cells.resize(if room.area() > Surface::MAX_CELLS as u64 { size } else { room });
        self.sprites.clear();
        let cleared = self.cells.revision();
        paint(&mut self.cells.region(size), &mut self.sprites);
        if !self.sprites.is_empty() {
            let screen = Rect::at(placement.position, size);
            let clip = (size != frame.size).then_some(screen);
            frame.add_sprites(ids[1], Placement { clip, ..placement }, &self.sprites);
        }
        if self.cells.revision() != cleared {
            self.used = Some(size);
            frame.add_cells(ids[0], placement, &self.cells, size.into());
        }
    }
}

impl Presenter {
    /// Brings all of the frame up to date that needs no drawing.
    pub(crate) fn take_settings(&mut self, cx: &Context) {
        self.frame.title.clone_from(&cx.output.title);
        self.frame.fonts.clone_from(&cx.fonts);
        self.frame.window.clone_from(&cx.window);
        self.frame.sprite_glyphs = cx.sprite_glyphs;
    }

    pub(crate) fn begin(&mut self, cx: &Context, fraction: f32) {
        self.frame.begin(cx.screen.size());
        self.frame.cursor = cx.output.cursor;
        self.frame.text_input = cx.output.text_input;
        self.take_settings(cx);
        self.fraction = fraction;
        // So that blinking text keeps time here as it does on the screen.
        self.scratch.cells.advance_effects(cx.clock.seconds() - self.seconds);
        self.seconds = cx.clock.seconds();
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Adds the scene whose parts are in `cx`.
    pub(crate) fn add_scene(&mut self, scene: &dyn Scene, gui: &Gui, cx: &Context, has_screen: bool) {
        let mut placed = std::mem::take(&mut self.placed);
        cx.stage.place(|node| node.visible, &mut placed);
        placed.iter().for_each(|placed| self.add_node(placed, gui, cx));
        self.placed = placed;

        let mut images = std::mem::take(&mut self.images);
        let (id, whole, size) = (|part| layer_id(cx, None, part), Placement::default(), self.frame.size);
        self.hook([id(Part::Under), id(Part::UnderSprites)], whole, size, cx, |draw| {
            scene.draw(draw);
            cx.systems.draw.iter().filter(|(order, _)| *order <= 0).for_each(|(_, system)| system(draw));
            crate::entities::draw_images(draw, &mut images);
            cx.systems.draw.iter().filter(|(order, _)| *order > 0).for_each(|(_, system)| system(draw));
        });
        self.images = images;
        if !cx.stage.iter().any(|(_, node)| node.shows_entities) {
            self.entities([Part::Entities, Part::Boxes].map(id), whole, size.into(), cx);
        }
        if has_screen {
            self.frame.add_cells(id(Part::Cells), whole, &cx.screen, cx.screen.area());
        }
        if let Some(sheet) = gui.sheet(0) {
            self.frame.add_cells(id(Part::Gui), whole, sheet, sheet.area());
        }
    }

    /// Adds a layer that is no scene's. Each has its own `number`.
    pub(crate) fn add_overlay(&mut self, number: u64, paint: impl FnOnce(&mut Canvas)) {
        self.cells(LayerId(0, number), Placement::default(), self.frame.size, paint);
    }

    fn add_node(&mut self, placed: &Placed, gui: &Gui, cx: &Context) {
        let Placed { id: node_id, area, view, opacity, font, .. } = *placed;
        let (node, id) = (&cx.stage[node_id], |part| layer_id(cx, Some(node_id), part));
        let placement = Placement {
            position: area.corner(),
            opacity,
            font,
            pixels: placed.pixel_of(Point::ZERO),
            ..Placement::default()
        };
        let within = |offset: Point| Placement {
            position: area.corner() + offset,
            pixels: placed.pixel_of(offset),
            ..placement
        };
        if let Some(shade) = node.shade {
            self.wash(id(Part::Shade), Placement { opacity, ..Placement::default() }, self.frame.size, shade);
        }
        // Where fonts differ, cells do not tell what is on the screen.
        let shown = if placed.pixels.is_some() { area } else { area.intersection(self.frame.size.into()) };
        if shown.is_empty() || opacity <= 0.0 {
            return;
        }
        let behaviours = || node.behaviours();
        if behaviours().next().is_some() {
            self.hook([id(Part::Under), id(Part::UnderSprites)], placement, area.size(), cx, |cx| {
                behaviours().for_each(|behaviour| behaviour.draw_under(node_id, cx));
            });
        }
        self.frame.add_cells(id(Part::Cells), placement, node.picture(), view);
        if node.shows_entities {
            self.entities([Part::Entities, Part::Boxes].map(id), placement, view, cx);
        }
        if let Some((at, cell)) = cursor_cell(node).filter(|(at, _)| view.contains(*at)) {
            let size = Size::new(cell.glyph.width().max(1), 1);
            self.cells(id(Part::Cursor), within(at - view.corner()), size, |canvas| canvas.set((0, 0), cell));
        }
        if behaviours().next().is_some() {
            self.hook([id(Part::Over), id(Part::OverSprites)], placement, area.size(), cx, |cx| {
                behaviours().for_each(|behaviour| behaviour.draw_over(node_id, cx));
            });
        }
        if let Some(sheet) = gui.sheet(node_id.to_bits()) {
            self.frame.add_cells(id(Part::Gui), placement, sheet, sheet.area());
        }
        if node.tint != Color::TRANSPARENT {
            self.wash(id(Part::Tint), within(shown.corner() - area.corner()), shown.size(), node.tint);
        }
    }

    fn cells(&mut self, id: LayerId, placement: Placement, size: Size, paint: impl FnOnce(&mut Canvas)) {
        self.scratch.add(&mut self.frame, [id; 2], placement, size, |canvas, _| paint(canvas));
    }

    fn wash(&mut self, id: LayerId, placement: Placement, size: Size, color: Color) {
        self.cells(id, placement, size, |canvas| canvas.fill(size, ' ', Color::DEFAULT.on(color)));
    }

    fn entities(&mut self, [id, boxes]: [LayerId; 2], placement: Placement, view: Rect, cx: &Context) {
        if self.painter.gather(&cx.world, view) {
            let paint = |canvas: &mut Canvas, _: &mut _| self.painter.paint(&cx.world, canvas);
            self.scratch.add(&mut self.frame, [id; 2], placement, view.size(), paint);
        }
        if self.is_inspected {
            self.cells(boxes, placement, view.size(), |canvas| {
                crate::entities::tint_boxes(&cx.world, view, canvas)
            });
        }
    }

    fn hook(
        &mut self,
        ids: [LayerId; 2],
        placement: Placement,
        size: Size,
        cx: &Context,
        draw: impl FnOnce(&mut DrawContext),
    ) {
        let is_inspected = self.is_inspected;
        let (fraction, Context { world, resources, stage, services, time, abilities, .. }) =
            (self.fraction, cx);
        self.scratch.add(&mut self.frame, ids, placement, size, |canvas, sprites| {
            draw(&mut DrawContext {
                canvas,
                sprites,
                world,
                resources,
                stage,
                services,
                time: *time,
                fraction,
                abilities: *abilities,
                is_inspected,
            });
        });
    }
}

fn layer_id(cx: &Context, node: Option<NodeId>, part: Part) -> LayerId {
    LayerId(cx.scenes.current << 8 | part as u64, node.map_or(0, NodeId::to_bits))
}

/// Where a node's cursor is and what shows for it, unless it is hidden just now.
fn cursor_cell(node: &Node) -> Option<(Point, Cell)> {
    let position = node.cursor.position();
    let at = Point::new(position.x.min(node.surface.width() - 1), position.y);
    let mut cell = node.surface.shown(at).filter(|_| node.cursor_shows())?;
    cell.foreground = node.cursor.style.foreground.unwrap_or(cell.foreground);
    match node.cursor.glyph {
        Some(glyph) => cell.glyph = glyph,
        None => cell.attributes.toggle(Attributes::REVERSE),
    }
    Some((at, cell))
}
