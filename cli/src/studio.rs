//! A model of any size, lit on a floor, and an eye that circles it.

use std::f32::consts::FRAC_PI_2;

use runegrid::prelude::*;
use runegrid::ray::Tracer;

pub const BACKDROP: Color = Color::hex(0x1b1e30);
const AMBIENT: Color = Color::hex(0x6c7080);
const FLOOR_COLOR: Color = Color::hex(0x4a5070);
const WARM_LIGHT: Color = Color::hex(0xfff1dc);
const COOL_LIGHT: Color = Color::hex(0x8fb4ff);

/// The floor's place among the solids, after the model.
const FLOOR_INDEX: usize = 1;
/// The floor is this far below the model, so that it does not show through a flat bottom.
const FLOOR_GAP: f32 = 0.002;

// Where the eye begins, in radians. An object is seen from above and to one side, and a room nearly level.
const OBJECT_YAW: f32 = 0.45;
const OBJECT_PITCH: f32 = -0.3;
const ROOM_PITCH: f32 = -0.05;
const FIELD_OF_VIEW_DEGREES: f32 = 30.0;

/// The eye stops short of straight up and straight down.
const MAX_PITCH: f32 = 1.5;
const MIN_ZOOM: f32 = 0.1;
const MAX_ZOOM: f32 = 100.0;

pub struct Studio {
    pub space: Space,
    pub view: View,
    /// Half the size of the model, which is scaled to a radius of 1.
    half_size: Vec3,
    zoom: f32,
    /// Whether the model is a room: walls with one open side, through which the eye looks in.
    pub is_room: bool,
}

impl Studio {
    pub fn new(mesh: &Mesh) -> Self {
        // Halving first, and taking the length in `f64`, keeps the largest models from overflowing.
        let (min, max) = mesh.bounds();
        let center = min / 2.0 + max / 2.0;
        let half_size = max / 2.0 - min / 2.0;
        let radius = half_size.as_dvec3().length().max(1e-30);
        let scale = radius.recip() as f32;
        let half_size = half_size * scale;

        let mut space = Space { ambient: AMBIENT, horizon: BACKDROP, zenith: BACKDROP, ..Space::default() };
        space.add(Solid::mesh(mesh).scaled(scale).at(-center * scale));
        space.add(Solid::plane().at(Vec3::Y * -(half_size.y + FLOOR_GAP)).made_of(FLOOR_COLOR));

        let field_of_view = FIELD_OF_VIEW_DEGREES.to_radians();
        let open_side = yaw_of_open_side(&space, half_size);
        let eye = match open_side {
            Some(yaw) => Eye { yaw, pitch: ROOM_PITCH, field_of_view, ..Eye::default() },
            None => Eye { yaw: OBJECT_YAW, pitch: OBJECT_PITCH, field_of_view, ..Eye::default() },
        };
        Self { space, view: View::new(eye), half_size, zoom: 1.0, is_room: open_side.is_some() }
    }

    /// Turns the model by `radians`, across and down. It is really the eye that moves, the opposite way, at the next
    /// `arrange`.
    pub fn turn(&mut self, radians: Vec2) {
        let eye = &mut self.view.eye;
        eye.yaw -= radians.x;
        eye.pitch = (eye.pitch - radians.y).clamp(-MAX_PITCH, MAX_PITCH);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
    }

    /// Places the eye for a view of `cells`, and the floor and the lights to suit the eye.
    pub fn arrange(&mut self, cells: Size) {
        self.place_eye(cells);

        let floor = &mut self.space.solids[FLOOR_INDEX];
        // This is 1 when the eye is above the floor, and -1 when it is below.
        let side_of_floor = (self.view.eye.position.y - floor.position.y).signum();
        let is_in_letters = matches!(self.view.glyphs, Some(GlyphMode::Ascii | GlyphMode::Ramp(_)));
        // From below, the floor would hide the model. In letters, a floor and a backdrop would hide its outline.
        floor.visible = side_of_floor > 0.0 && !is_in_letters;
        let backdrop = if is_in_letters { Color::BLACK } else { BACKDROP };
        self.space.horizon = backdrop;
        self.space.zenith = backdrop;

        self.place_lights(side_of_floor);
    }

    /// Puts the eye where the model fills the view however it is turned. The factors are chosen for how they look.
    fn place_eye(&mut self, cells: Size) {
        let aspect = self.view.aspect(Size::new(cells.width.max(1), cells.height.max(1)));
        let eye = &mut self.view.eye;

        // As the model spins, it sweeps out a cylinder.
        let radius = self.half_size.x.hypot(self.half_size.z);
        let seen_half_height = self.half_size.y * eye.pitch.cos() + 0.6 * radius * eye.pitch.sin().abs();
        let needed_half_height = seen_half_height.max(radius / aspect).max(0.2);

        let distance_to_near_side = needed_half_height / (eye.field_of_view / 2.0).tan();
        let distance = distance_to_near_side + 0.85 * radius;
        eye.orbit(Vec3::ZERO, distance / self.zoom);
    }

    /// The lights go round with the eye, so that the side in view is always lit.
    fn place_lights(&mut self, side_of_floor: f32) {
        let with_eye = Quat::from_rotation_y(self.view.eye.yaw);
        let mut key_light = Light::point(with_eye * vec3(-5.5, 6.0 * side_of_floor, 7.5), WARM_LIGHT, 115.0);
        let fill_light = Light::sun(with_eye * vec3(-1.0, -0.1, -0.4), COOL_LIGHT, 0.22).without_shadows();

        if self.is_room {
            key_light.power /= 4.0;
            let ceiling_lamp = Light::point(Vec3::Y * 0.7 * self.half_size.y, WARM_LIGHT, 1.1);
            self.space.lights = vec![key_light, fill_light, ceiling_lamp];
        } else {
            self.space.lights = vec![key_light, fill_light];
        }
    }
}

/// Returns the yaw that looks into the model, if it is a room. It is one if rays from one side reach deep into it, while rays
/// from the opposite side hit a wall at once.
fn yaw_of_open_side(space: &Space, half_size: Vec3) -> Option<f32> {
    const MIN_OPEN_DEPTH: f32 = 0.5;
    const MAX_WALL_DEPTH: f32 = 0.1;

    let mut tracer = Tracer::default();
    for quarter_turns in 0..4 {
        let yaw = quarter_turns as f32 * FRAC_PI_2;
        let opposite_yaw = (quarter_turns + 2) as f32 * FRAC_PI_2;
        let Some(front) = mean_depth(&mut tracer, space, half_size, yaw) else { continue };
        let Some(back) = mean_depth(&mut tracer, space, half_size, opposite_yaw) else { continue };
        if front > MIN_OPEN_DEPTH && back < MAX_WALL_DEPTH {
            return Some(yaw);
        }
    }
    None
}

/// Casts a grid of rays at the model from the side at `yaw`. Returns how far through its bounding box they get on average,
/// from 0 to 1, or `None` if any ray misses.
fn mean_depth(tracer: &mut Tracer, space: &Space, half_size: Vec3, yaw: f32) -> Option<f32> {
    const GRID: Rect = Rect::new(-2, -2, 5, 5);
    // These two are fractions of the box's half size.
    const RAY_SPACING: f32 = 0.35;
    const JUST_OUTSIDE: f32 = 1.01;

    let rotation = Quat::from_rotation_y(yaw);
    let half_size = (rotation * half_size).abs();
    let mut total = 0.0;
    for at in GRID.points() {
        let start = half_size * (at.to_vec2() * RAY_SPACING).extend(JUST_OUTSIDE);
        let hit = tracer.cast(space, rotation * start, rotation * Vec3::NEG_Z)?;
        total += hit.distance / (2.0 * half_size.z);
    }
    Some(total / GRID.size().area() as f32)
}
