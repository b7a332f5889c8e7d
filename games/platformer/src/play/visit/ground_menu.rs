//! The menu in which the player chooses the layers that are solid.

use runegrid::prelude::*;
use runegrid::tiles::MapLayer;

use super::file::{Approach, LevelFile, OpenLevel, playable};
use super::{Visit, overlay};
use crate::campaign::Campaign;

/// The window's content is at most this wide, so that most of the level stays in sight.
const WIDTH: i32 = 26;
/// What the window's border and padding add to that.
const FRAME_WIDTH: i32 = 6;
const MIN_ROWS_FOR_LEGEND: i32 = 16;

/// A scene over the level, with a check box for each layer. Its data is the level's camera.
#[derive(Default)]
pub struct GroundMenu {
    layers: Vec<LayerChoice>,
    /// The names that the player has chosen. If there are none, the map decides.
    solid_layers: Vec<String>,
    /// The level that the choice makes, or why it makes none.
    preview: Option<Result<Level, String>>,
    camera: Option<Camera>,
}

struct LayerChoice {
    name: String,
    is_solid: bool,
}

impl Scene for GroundMenu {
    fn start(&mut self, cx: &mut Context) {
        self.camera = cx.scenes.data::<Camera>().copied();
        let Some(visit) = Visit::of(cx) else { return };
        visit.is_choosing_ground = true;
        self.solid_layers.clone_from(&visit.current.file.solid_layers);
        self.preview_choice(cx);
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.gap(0);
        // The hero is on the left, or in the middle, at the start of most levels.
        let corner = ((cx.screen.width() - WIDTH - FRAME_WIDTH).max(0), 0);
        let window = Window::new("Solid layers").at(corner).shadow(false);
        window.show(ui, |ui| {
            self.layer_boxes(ui, cx);
            if let Some(Err(error)) = &self.preview {
                ui.width(WIDTH).label(Text::new(error, overlay::HAZARD));
            }
            if cx.screen.height() >= MIN_ROWS_FOR_LEGEND {
                ui.label("");
                ui.width(WIDTH).label(legend());
                ui.label("");
            }
            if let Some(visit) = Visit::of(cx) {
                ui.check_box("Show during play", &mut visit.shows_ground);
            }
            self.buttons(ui, cx);
            if cx.input.shortcut(ui, "quit") {
                cx.quit();
            }
        });
    }

    fn draw(&self, cx: &mut DrawContext) {
        if let (Some(Ok(level)), Some(camera)) = (&self.preview, &self.camera) {
            overlay::draw(cx, level, camera);
        }
    }
}

impl GroundMenu {
    fn layer_boxes(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut has_changed = false;
        for layer in &mut self.layers {
            let label = if layer.name.is_empty() { "(no name)" } else { &layer.name };
            has_changed |= ui.width(WIDTH).check_box(label, &mut layer.is_solid).changed();
        }
        if !has_changed {
            return;
        }
        let solid = self.layers.iter().filter(|layer| layer.is_solid);
        self.solid_layers = solid.map(|layer| layer.name.clone()).collect();
        if self.solid_layers.is_empty() {
            self.preview = Some(Err("No layer is solid.".to_owned()));
        } else {
            self.preview_choice(cx);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.width(WIDTH).row(|ui| {
            let is_done = ui.width(Length::Share(1)).button("Done").clicked();
            if is_done || ui.shortcut(Key::Escape) || cx.input.shortcut(ui, "ground") {
                self.close(cx);
            }
            if ui.width(Length::Share(1)).button("Automatic").clicked() {
                self.solid_layers.clear();
                self.preview_choice(cx);
            }
        });
    }

    /// Makes the level that the chosen names give. If there are none, ticks the layers that the map itself gives.
    fn preview_choice(&mut self, cx: &mut Context) {
        let Some(visit) = Visit::of(cx) else { return };
        let loaded = visit.current.loaded();
        let preview = playable(loaded.map.clone(), &self.solid_layers).map_err(|error| error.to_string());

        if self.layers.is_empty() || self.solid_layers.is_empty() {
            let level = preview.as_ref().unwrap_or(&loaded.level);
            self.layers.clear();
            // An editor lists the top layer first.
            for layer in loaded.map.layers.iter().rev().filter(|layer| has_content(layer)) {
                if self.layers.iter().all(|listed| listed.name != layer.name) {
                    let is_solid = level.ground_layers().any(|ground| ground.name == layer.name);
                    self.layers.push(LayerChoice { name: layer.name.clone(), is_solid });
                }
            }
        }
        self.preview = Some(preview);
    }

    /// Goes back to the level, with the chosen ground if that can be played.
    fn close(&mut self, cx: &mut Context) {
        cx.scenes.pop();
        let Some(visit) = Visit::of(cx) else { return };
        visit.is_choosing_ground = false;
        if self.solid_layers == visit.current.file.solid_layers || !matches!(self.preview, Some(Ok(_))) {
            return;
        }

        let file = LevelFile { solid_layers: self.solid_layers.clone(), ..visit.current.file.clone() };
        match OpenLevel::open(cx, file, Approach::Directly) {
            Ok(level) => {
                let Some(visit) = Visit::of(cx) else { return };
                visit.current = level;
                visit.neighbour = None;
                visit.has_other_ground = true;
            }
            Err(error) => Campaign::of(cx).error = Some(format!("The ground is not changed. {error}")),
        }
    }
}

fn has_content(layer: &MapLayer) -> bool {
    !layer.objects().is_empty() || layer.tiles().is_some_and(|grid| grid.iter().next().is_some())
}

fn legend() -> Text {
    let key = |color: Color, meaning: &str| Text::new("■ ", color) + meaning;
    key(overlay::SOLID, "solid   ")
        + key(overlay::ONE_WAY, "one-way\n")
        + key(overlay::LADDER, "ladder  ")
        + key(overlay::HAZARD, "hazard\n")
        + key(overlay::START, "start")
}
