//! Turning a model round.

use std::f32::consts::FRAC_PI_2;
use std::path::{Path, PathBuf};

use runegrid::prelude::*;
use runegrid::ray::{ModelError, Tracer};

use super::{ACCENT, BAR, stage_area, status_line};

const BACKDROP: Color = Color::hex(0x1b1e30);
/// In radians a second: by itself, and by a key.
const SPIN_SPEED: f32 = 0.5;
const TURN_SPEED: f32 = 2.0;
/// In radians a column.
const DRAG_SPEED: f32 = 0.03;
const ZOOM_STEP: f32 = 1.15;

/// A model of any size, lit on a floor, and an eye that circles it.
pub struct Studio {
    pub space: Space,
    pub view: View,
    /// Half the size of the model, which is scaled to a radius of 1.
    half_size: Vec3,
    zoom: f32,
    is_room: bool,
}

impl Studio {
    pub fn new(mesh: &Mesh) -> Self {
        let (min, max) = mesh.bounds();
        let half_size = (max / 2.0 - min / 2.0).as_dvec3();
        let scale = half_size.length().max(1e-30).recip() as f32;
        let half_size = half_size.as_vec3() * scale;
        let mut space =
            Space { ambient: Color::hex(0x6c7080), horizon: BACKDROP, zenith: BACKDROP, ..Space::default() };
        space.add(Solid::mesh(mesh).scaled(scale).at(-(min / 2.0 + max / 2.0) * scale));
        space.add(Solid::plane().at(Vec3::Y * -(half_size.y + 0.002)).made_of(Color::hex(0x4a5070)));
        // A room is shown from its open side.
        let opening = open_side(&space, half_size);
        let (yaw, pitch) = opening.map_or((0.45, -0.3), |yaw| (yaw, -0.05));
        let eye = Eye { yaw, pitch, field_of_view: 30_f32.to_radians(), ..Eye::default() };
        Self { space, view: View::new(eye), half_size, zoom: 1.0, is_room: opening.is_some() }
    }

    /// Puts the eye where the model fills a view of `cells` however it is turned, and the lights round the eye.
    pub fn aim(&mut self, cells: Size) {
        let (aspect, eye) =
            (self.view.aspect(Size::new(cells.width.max(1), cells.height.max(1))), &mut self.view.eye);
        let (radius, reach) = (self.half_size.x.hypot(self.half_size.z), (eye.field_of_view / 2.0).tan());
        let height = self.half_size.y * eye.pitch.cos() + 0.6 * radius * eye.pitch.sin().abs();
        let distance = (height.max(radius / aspect).max(0.2) / reach + 0.85 * radius) / self.zoom;
        eye.orbit(Vec3::ZERO, distance);
        // From below, the floor would hide the model.
        let from_above = (eye.position.y - self.space.solids[1].position.y).signum();
        let turn = Quat::from_rotation_y(eye.yaw);
        // In letters, a floor and a backdrop would be clutter that hides the outline.
        let in_letters = matches!(self.view.glyphs, Some(GlyphMode::Ascii | GlyphMode::Ramp(_)));
        self.space.solids[1].visible = from_above > 0.0 && !in_letters;
        self.space.horizon = if in_letters { Color::BLACK } else { BACKDROP };
        self.space.zenith = self.space.horizon;
        self.space.lights = vec![
            Light::point(turn * vec3(-5.5, 6.0 * from_above, 7.5), Color::hex(0xfff1dc), 115.0),
            Light::sun(turn * vec3(-1.0, -0.1, -0.4), Color::hex(0x8fb4ff), 0.22).without_shadows(),
        ];
        if self.is_room {
            self.space.lights[0].power /= 4.0;
            self.space.lights.push(Light::point(Vec3::Y * 0.7 * self.half_size.y, Color::hex(0xfff1dc), 1.1));
        }
    }
}

/// The yaw from which one sees deep into a model that is a wall from the opposite side.
fn open_side(space: &Space, half_size: Vec3) -> Option<f32> {
    let mut tracer = Tracer::default();
    let mut depth = |quarters: i32| {
        let turn = Quat::from_rotation_y(quarters as f32 * FRAC_PI_2);
        let half_size = (turn * half_size).abs();
        let depths = Rect::new(-2, -2, 5, 5).points().map(|at| {
            let start = turn * (half_size * (at.to_vec2() * 0.35).extend(1.01));
            Some(tracer.cast(space, start, turn * Vec3::NEG_Z)?.distance / (2.0 * half_size.z))
        });
        depths.sum::<Option<f32>>().map(|sum| sum / 25.0)
    };
    let is_open = |quarters: &i32| {
        depth(*quarters).is_some_and(|open| open > 0.5) && depth(quarters + 2).is_some_and(|shut| shut < 0.1)
    };
    (0..4).find(is_open).map(|quarters| quarters as f32 * FRAC_PI_2)
}

type Loaded = runegrid::Result<(Mesh, Vec<ModelError>)>;

pub struct ModelViewer {
    path: PathBuf,
    glyphs: Option<GlyphMode>,
    loading: Option<Task<Loaded>>,
    studio: Option<Studio>,
    warnings: Vec<ModelError>,
    about: String,
    spins: bool,
    dragging: super::Dragging,
}

impl ModelViewer {
    pub fn new(path: &Path, glyphs: Option<GlyphMode>) -> Self {
        let about = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (path, warnings) = (path.to_owned(), Vec::new());
        Self {
            path,
            glyphs,
            loading: None,
            studio: None,
            warnings,
            about,
            spins: true,
            dragging: Default::default(),
        }
    }

    /// Shows `model`, which then need not be loaded.
    pub fn show(&mut self, model: Model) {
        self.show_mesh(&model.mesh(), model.warnings);
    }

    fn show_mesh(&mut self, mesh: &Mesh, warnings: Vec<ModelError>) {
        self.about = format!("{}, {} triangles", self.about, mesh.triangle_count());
        let studio = Studio::new(mesh);
        // A room would turn its back.
        self.spins = !studio.is_room;
        self.studio = Some(studio);
        self.warnings = warnings;
        self.loading = None;
    }

    fn load(&mut self, cx: &mut Context) {
        let Some(task) = &self.loading else { return };
        match task.poll(cx) {
            Some(Ok((mesh, warnings))) => self.show_mesh(&mesh, warnings),
            Some(Err(error)) => cx.fail(error),
            None => {
                let bar = cx.screen.area().centered((40.min(cx.screen.width() - 2), 1));
                cx.screen.fill(cx.screen.area(), ' ', Color::WHITE.on(BACKDROP));
                cx.screen.print_centered(bar.y - 2, format!("Loading {}", self.about), Color::WHITE);
                cx.screen.fill(bar, '░', BAR);
                cx.screen.fill(
                    Rect { width: (task.progress() * bar.width as f32) as i32, ..bar },
                    '█',
                    ACCENT,
                );
            }
        }
    }

    /// How far the player turns the model in this tick, and zooms.
    fn controls(&mut self, cx: &Context) -> (Vec2, i32) {
        let (dragged, wheel) = self.dragging.follow(cx);
        let turn = vec2(cx.input.axis("turn"), cx.input.axis("tilt")) * TURN_SPEED * cx.time.delta
            + dragged.to_vec2() * vec2(1.0, 2.0) * DRAG_SPEED;
        let zoom = cx.input.presses("closer") as i32 - cx.input.presses("farther") as i32 - wheel.y;
        self.spins = (self.spins ^ cx.input.pressed(Key::Space)) && turn == Vec2::ZERO;
        (if self.spins { vec2(SPIN_SPEED * cx.time.delta, 0.0) } else { turn }, zoom)
    }
}

impl Scene for ModelViewer {
    fn start(&mut self, cx: &mut Context) {
        let stops = [Key::Space, Key::Left, Key::Right, Key::Up, Key::Down];
        cx.input.bind_axis("turn", Axis::new([Key::Left], [Key::Right]).stopped_by(stops));
        cx.input.bind_axis("tilt", Axis::new([Key::Up], [Key::Down]).stopped_by(stops));
        cx.input.bind("closer", ['+', '=']);
        cx.input.bind("farther", ['-']);
        cx.set_title(&self.path.file_name().unwrap_or_default().to_string_lossy());
        if self.studio.is_none() {
            let path = self.path.clone();
            self.loading = Some(Task::start(cx, move |progress| {
                let model =
                    Model::load_with_progress(&Folder::default(), path, |share| progress.set(0.8 * share))?;
                Ok((model.mesh(), model.warnings))
            }));
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed('q') || cx.input.pressed(Key::Escape) {
            cx.quit();
        }
        self.load(cx);
        let (turn, zoom) = self.controls(cx);
        if turn == Vec2::ZERO {
            cx.wait();
        }
        let Some(studio) = &mut self.studio else { return };
        let glyphs = self.glyphs.get_or_insert(GlyphMode::best_for(cx.abilities));
        (0..cx.input.presses('g')).for_each(|_| *glyphs = glyphs.next());
        let View { eye, glyphs: shown, .. } = &mut studio.view;
        (eye.yaw, eye.pitch, *shown) =
            (eye.yaw - turn.x, (eye.pitch - turn.y).clamp(-1.5, 1.5), Some(*glyphs));
        studio.zoom = (studio.zoom * ZOOM_STEP.powi(zoom)).clamp(0.1, 100.0);
        studio.aim(stage_area(cx.screen.size()));

        let keys = [("←↑↓→", "turn"), ("+-", "zoom"), ("Space", "spin"), ("G", glyphs.name()), ("Q", "quit")];
        status_line(&mut cx.screen, &keys, "");
        cx.screen.print((1, 0), &self.about, Color::WHITE);
        if let Some(warning) = self.warnings.first() {
            cx.screen.print((1, 1), format!("Warning: {}", warning.cause), ACCENT);
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        if let Some(studio) = &self.studio {
            studio.view.draw(&studio.space, &mut cx.canvas.region(stage_area(cx.size())), cx.abilities);
        }
    }

    fn end(&mut self, _: &mut Context) {
        crate::model::warn(&self.warnings);
    }
}
