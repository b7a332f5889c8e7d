//! The garden that the players fly through.

use std::f32::consts::TAU;

use runegrid::prelude::*;

use crate::shapes;

const LAMP: Color = Color::hex(0xffc98a);
const STONE: Color = Color::hex(0xd9d2c4);
pub const LAMP_PLACE: Vec3 = vec3(-2.8, 2.5, 3.4);
pub const KNOT_PLACE: Vec3 = vec3(0.0, 2.1, 0.0);
pub const LAMP_POWER: f32 = 20.0;
pub const GEMS: [Color; 6] = [
    Color::hex(0xe5484d),
    Color::hex(0xf5a623),
    Color::hex(0x46c46e),
    Color::hex(0x2ec4c6),
    Color::hex(0x4c7df0),
    Color::hex(0xb05ce6),
];
/// The radius of the ring of columns.
const RING_RADIUS: f32 = 7.5;
/// A player who is nearer than this is not shown, since the viewer would be inside them.
const MIN_PLAYER_DISTANCE: f32 = 1.3;

/// A service: the 3D scene. The `usize` fields are indices into `space.solids`.
pub struct Garden {
    pub space: Space,
    knot: usize,
    bulb: usize,
    gems: Vec<usize>,
    /// The index of the first solid that shows a player. All later solids are players' too.
    first_player_solid: usize,
    nose: Mesh,
}

impl Garden {
    pub fn new() -> runegrid::Result<Self> {
        let lamp = Light::point(LAMP_PLACE, LAMP, LAMP_POWER);
        let sun = Light::sun(vec3(-1.0, -0.8, -0.5), Color::hex(0xffe2c4), 0.9);
        let mut space = Space {
            lights: vec![lamp, sun],
            ambient: Color::hex(0x5a6080),
            horizon: Color::hex(0xe8a987),
            zenith: Color::hex(0x1a2460),
            haze: 70.0,
            ..Space::default()
        };

        let paving = Texture::checker(Color::hex(0x9a9488), Color::hex(0x6b6a70));
        let mirror = Material::glossy(Color::WHITE).mirrored(0.85);
        let red = Material::glossy(Color::hex(0xd8343f));
        let gold = Material::glossy(Color::hex(0xf2b43c));
        let glow = Material::glowing(Color::hex(0xfff2d0));
        space.add(Solid::plane().scaled(4.0).made_of(paving));
        space.add(Solid::cuboid(vec3(2.6, 0.5, 2.6)).at(Vec3::Y * 0.25).made_of(STONE));
        space.add(Solid::sphere(1.1).at(vec3(3.6, 1.1, 0.8)).made_of(mirror));
        space.add(Solid::sphere(0.7).at(vec3(-3.0, 0.7, 1.6)).made_of(red));
        let knot = space.add(Solid::mesh(&shapes::knot()?).at(KNOT_PLACE).made_of(gold));
        let bulb =
            space.add(Solid { casts_shadow: false, ..Solid::sphere(0.18).at(LAMP_PLACE).made_of(glow) });
        let gems = add_columns(&mut space)?;

        let first_player_solid = space.solids.len();
        let mut garden = Self { space, knot, bulb, gems, first_player_solid, nose: shapes::nose()? };
        garden.animate(0.0);
        Ok(garden)
    }

    /// Turns the knot and the gems to where they are at this time.
    pub fn animate(&mut self, seconds: f32) {
        self.space.solids[self.knot].rotation = Quat::from_rotation_y(0.5 * seconds);
        for (index, &gem) in self.gems.iter().enumerate() {
            let bobbing = 0.15 * (1.5 * seconds + index as f32).sin();
            let gem = &mut self.space.solids[gem];
            gem.rotation = Quat::from_rotation_y(-seconds);
            gem.position.y = 3.9 + bobbing;
        }
    }

    pub fn place_lamp(&mut self, position: Vec3, power: f32) {
        self.space.lights[0] = Light::point(position, LAMP, power);
        self.space.solids[self.bulb].position = position;
    }

    pub fn set_bulb_visible(&mut self, visible: bool) {
        self.space.solids[self.bulb].visible = visible;
    }

    pub fn remove_players(&mut self) {
        self.space.solids.truncate(self.first_player_solid);
    }

    /// Shows a player as a ball with a nose that points where they look.
    pub fn add_player(&mut self, color: Color, eye: Eye, viewer: Vec3) {
        if eye.position.distance(viewer) <= MIN_PLAYER_DISTANCE {
            return;
        }
        let up_to_ahead = Quat::from_rotation_x(-TAU / 4.0);
        let nose = Solid::mesh(&self.nose).at(eye.position).turned(eye.rotation() * up_to_ahead);
        self.space.add(Solid::sphere(0.6).at(eye.position).made_of(Material::glossy(color)));
        self.space.add(nose.made_of(color.mix(Color::WHITE, 0.6)));
    }
}

/// Adds a ring of columns, each with a gem. Returns the gems' indices.
fn add_columns(space: &mut Space) -> runegrid::Result<Vec<usize>> {
    let column = shapes::column()?;
    let gem = shapes::gem()?;
    let mut gems = Vec::new();
    for (index, color) in GEMS.into_iter().enumerate() {
        let angle = (index as f32 + 0.75) * TAU / GEMS.len() as f32;
        let place = Quat::from_rotation_y(angle) * Vec3::Z * RING_RADIUS;
        space.add(Solid::mesh(&column).at(place).made_of(STONE));
        gems.push(space.add(Solid::mesh(&gem).at(place).made_of(Material::glossy(color))));
    }
    Ok(gems)
}
