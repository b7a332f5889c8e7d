//! Turning a model round.

use std::path::{Path, PathBuf};

use runegrid::Result;
use runegrid::prelude::*;
use runegrid::ray::ModelError;

use super::{ACCENT, BAR, content_size, mouse_drag, press_difference, show_status_bar, wants_to_quit};
use crate::files::file_name;
use crate::output::warn;
use crate::studio::{BACKDROP, Studio};

/// How fast the model turns by itself, in radians a second.
const SPIN_SPEED: f32 = 0.5;
/// How fast a key turns the model, in radians a second.
const TURN_SPEED: f32 = 2.0;
/// How far a drag turns the model, in radians a column.
const DRAG_SPEED: f32 = 0.03;
/// The width and height of a cell, in columns.
const CELL_SHAPE: Vec2 = vec2(1.0, 2.0);
const ZOOM_STEP: f32 = 1.15;

const PROGRESS_BAR_WIDTH: i32 = 40;
/// How much of the progress bar is for reading the file. The rest is for building the mesh.
const READING_SHARE: f32 = 0.8;

struct LoadedModel {
    mesh: Mesh,
    warnings: Vec<ModelError>,
}

impl From<Model> for LoadedModel {
    fn from(model: Model) -> Self {
        Self { mesh: model.mesh(), warnings: model.warnings }
    }
}

pub struct ModelViewer {
    path: PathBuf,
    /// The glyph mode, or `None` for the best that the host supports.
    glyphs: Option<GlyphMode>,
    loading: Option<Task<Result<LoadedModel>>>,
    /// The lit model, or `None` until it has loaded.
    studio: Option<Studio>,
    warnings: Vec<ModelError>,
    heading: String,
    is_spinning: bool,
}

impl ModelViewer {
    /// A viewer that loads the model on another thread, once it has started.
    pub fn new(path: &Path, glyphs: Option<GlyphMode>) -> Self {
        Self {
            path: path.to_owned(),
            glyphs,
            loading: None,
            studio: None,
            warnings: Vec::new(),
            heading: file_name(path),
            is_spinning: true,
        }
    }

    /// Loads the model at once, and not when the viewer starts.
    pub fn load_now(&mut self) -> Result<()> {
        let model = Model::load(&Folder::default(), &self.path)?;
        self.show(LoadedModel::from(model));
        Ok(())
    }

    fn start_loading(&mut self, cx: &mut Context) {
        let path = self.path.clone();
        self.loading = Some(Task::start(cx, move |progress| {
            let report = |fraction| progress.set(READING_SHARE * fraction);
            let model = Model::load_with_progress(&Folder::default(), path, report)?;
            Ok(LoadedModel::from(model))
        }));
    }

    fn poll_loading(&mut self, cx: &mut Context) {
        let Some(task) = &self.loading else { return };
        match task.poll(cx) {
            Some(Ok(model)) => self.show(model),
            Some(Err(error)) => cx.fail(error),
            None => draw_progress(&mut cx.screen, &self.heading, task.progress()),
        }
    }

    fn show(&mut self, model: LoadedModel) {
        let studio = Studio::new(&model.mesh);
        // A room does not spin, since that would turn its open side away.
        self.is_spinning = !studio.is_room;
        self.heading = format!("{}, {} triangles", file_name(&self.path), model.mesh.triangle_count());
        self.studio = Some(studio);
        self.warnings = model.warnings;
        self.loading = None;
    }

    /// Returns how far the model turns in this tick, in radians. It spins by itself until the player turns it or presses
    /// Space.
    fn read_turn(&mut self, cx: &Context) -> Vec2 {
        let by_keys = vec2(cx.input.axis("turn"), cx.input.axis("tilt")) * TURN_SPEED * cx.time.delta;
        let by_mouse = mouse_drag(cx).to_vec2() * CELL_SHAPE * DRAG_SPEED;
        let by_player = by_keys + by_mouse;

        if cx.input.pressed(Key::Space) {
            self.is_spinning = !self.is_spinning;
        }
        if by_player != Vec2::ZERO {
            self.is_spinning = false;
        }
        if self.is_spinning { vec2(SPIN_SPEED * cx.time.delta, 0.0) } else { by_player }
    }

    fn draw_labels(&self, cx: &mut Context, glyphs: GlyphMode) {
        let hints =
            [("←↑↓→", "turn"), ("+-", "zoom"), ("Space", "spin"), ("G", glyphs.name()), ("Q", "quit")];
        show_status_bar(cx, &hints, "");
        cx.screen.print((1, 0), &self.heading, Color::WHITE);
        if let Some(warning) = self.warnings.first() {
            cx.screen.print((1, 1), format!("Warning: {}", warning.cause), ACCENT);
        }
    }
}

fn draw_progress(screen: &mut Canvas, name: &str, progress: f32) {
    let bar = screen.area().centered((PROGRESS_BAR_WIDTH.min(screen.width() - 2), 1));
    let done = Rect { width: (progress * bar.width as f32) as i32, ..bar };
    screen.fill(screen.area(), ' ', Color::WHITE.on(BACKDROP));
    screen.print_centered(bar.y - 2, format!("Loading {name}"), Color::WHITE);
    screen.fill(bar, '░', BAR);
    screen.fill(done, '█', ACCENT);
}

impl Scene for ModelViewer {
    fn start(&mut self, cx: &mut Context) {
        let stop_keys = [Key::Space, Key::Left, Key::Right, Key::Up, Key::Down];
        cx.input.bind_axis("turn", Axis::new([Key::Left], [Key::Right]).stopped_by(stop_keys));
        cx.input.bind_axis("tilt", Axis::new([Key::Up], [Key::Down]).stopped_by(stop_keys));
        cx.input.bind("closer", ['+', '=']);
        cx.input.bind("farther", ['-']);
        cx.set_title(&file_name(&self.path));
        if self.studio.is_none() {
            self.start_loading(cx);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if wants_to_quit(cx) {
            cx.quit();
        }
        self.poll_loading(cx);
        let turn = self.read_turn(cx);
        let zoom_steps = press_difference(cx, "farther", "closer") - cx.input.wheel().y;
        if turn == Vec2::ZERO {
            cx.wait();
        }
        let Some(studio) = &mut self.studio else { return };

        let mut glyphs = self.glyphs.unwrap_or(GlyphMode::best_for(cx.abilities));
        for _ in 0..cx.input.presses('g') {
            glyphs = glyphs.next();
        }
        self.glyphs = Some(glyphs);

        studio.view.glyphs = Some(glyphs);
        studio.turn(turn);
        studio.zoom_by(ZOOM_STEP.powi(zoom_steps));
        studio.arrange(content_size(cx.screen.size()));
        self.draw_labels(cx, glyphs);
    }

    fn draw(&self, cx: &mut DrawContext) {
        if let Some(studio) = &self.studio {
            let size = content_size(cx.size());
            studio.view.draw(&studio.space, &mut cx.canvas.region(size), cx.abilities);
        }
    }

    fn end(&mut self, _: &mut Context) {
        for warning in &self.warnings {
            warn(warning);
        }
    }
}
