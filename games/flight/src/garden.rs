//! What there is to fly through. Every shape is made here, by code.

use std::f32::consts::TAU;

use runegrid::prelude::*;
use runegrid::ray::Geometry;

const LAMP: Color = Color::hex(0xffc98a);
const STONE: Color = Color::hex(0xd9d2c4);
pub const LAMP_PLACE: Vec3 = vec3(-2.8, 2.5, 3.4);
pub const LAMP_POWER: f32 = 20.0;
pub const GEMS: [u32; 6] = [0xe5484d, 0xf5a623, 0x46c46e, 0x2ec4c6, 0x4c7df0, 0xb05ce6];

pub struct Garden {
    pub space: Space,
    knot: usize,
    bulb: usize,
    gems: Vec<usize>,
    /// The players' solids come after this many.
    fixtures: usize,
    wing: Mesh,
}

impl Garden {
    pub fn new() -> runegrid::Result<Self> {
        let mut space = Space {
            ambient: Color::hex(0x5a6080),
            horizon: Color::hex(0xe8a987),
            zenith: Color::hex(0x1a2460),
            haze: 70.0,
            ..Space::default()
        };
        space.lights = vec![
            Light::point(Vec3::ZERO, LAMP, 0.0),
            Light::sun(vec3(-1.0, -0.8, -0.5), Color::hex(0xffe2c4), 0.9),
        ];
        space.add(
            Solid::plane().scaled(4.0).made_of(Texture::checker(Color::hex(0x9a9488), Color::hex(0x6b6a70))),
        );
        space.add(Solid::cuboid(vec3(2.6, 0.5, 2.6)).at(Vec3::Y * 0.25).made_of(STONE));
        space.add(
            Solid::sphere(1.1).at(vec3(3.6, 1.1, 0.8)).made_of(Material::glossy(Color::WHITE).mirrored(0.85)),
        );
        space
            .add(Solid::sphere(0.7).at(vec3(-3.0, 0.7, 1.6)).made_of(Material::glossy(Color::hex(0xd8343f))));
        let knot = space
            .add(Solid::mesh(&knot()?).at(Vec3::Y * 2.1).made_of(Material::glossy(Color::hex(0xf2b43c))));
        let bulb = space.add(Solid {
            casts_shadow: false,
            ..Solid::sphere(0.18).made_of(Material::glowing(Color::hex(0xfff2d0)))
        });

        let (column, gem) = (column()?, gem()?);
        let gems = (0..).zip(GEMS).map(|(index, color)| {
            let place = Quat::from_rotation_y((index as f32 + 0.75) * TAU / 6.0) * Vec3::Z * 7.5;
            space.add(Solid::mesh(&column).at(place).made_of(STONE));
            space.add(Solid::mesh(&gem).at(place).made_of(Material::glossy(Color::hex(color))))
        });
        let gems = gems.collect();
        let mut garden = Self {
            gems,
            fixtures: space.solids.len(),
            space,
            knot,
            bulb,
            wing: Mesh::new(&turned(&[(0.0, -0.5), (0.75, -0.35), (0.0, 1.1)], 4))?,
        };
        garden.turn(0.0);
        garden.place_lamp(LAMP_PLACE, LAMP_POWER, true);
        Ok(garden)
    }

    pub fn turn(&mut self, seconds: f32) {
        self.space.solids[self.knot].rotation = Quat::from_rotation_y(0.5 * seconds);
        for (index, &gem) in self.gems.iter().enumerate() {
            let gem = &mut self.space.solids[gem];
            gem.rotation = Quat::from_rotation_y(-seconds);
            gem.position.y = 3.9 + 0.15 * (1.5 * seconds + index as f32).sin();
        }
    }

    /// Shows each player as a ball with a nose that points where they look; but not one that `viewer` is inside.
    pub fn place_players(&mut self, players: impl Iterator<Item = (Color, Eye)>, viewer: Vec3) {
        self.space.solids.truncate(self.fixtures);
        for (color, eye) in players.filter(|(_, eye)| eye.position.distance(viewer) > 1.3) {
            let nose = eye.rotation() * Quat::from_rotation_x(-TAU / 4.0);
            self.space.add(Solid::sphere(0.6).at(eye.position).made_of(Material::glossy(color)));
            self.space.add(
                Solid::mesh(&self.wing).at(eye.position).turned(nose).made_of(color.mix(Color::WHITE, 0.6)),
            );
        }
    }

    pub fn place_lamp(&mut self, position: Vec3, power: f32, shows_bulb: bool) {
        self.space.lights[0] = Light::point(position, LAMP, power);
        (self.space.solids[self.bulb].position, self.space.solids[self.bulb].visible) =
            (position, shows_bulb);
    }
}

/// A tube along a trefoil.
fn knot() -> runegrid::Result<Mesh> {
    let path = |along: f32| {
        let angle = along * TAU;
        vec3(
            angle.sin() + 2.0 * (2.0 * angle).sin(),
            angle.cos() - 2.0 * (2.0 * angle).cos(),
            -(3.0 * angle).sin(),
        ) * 0.42
    };
    let tube = Geometry::grid(160, 20, |along, round| {
        let (along, round) = (along.fract(), round.fract());
        let ahead = (path(along + 0.001) - path(along)).normalize();
        path(along) + Quat::from_axis_angle(ahead, round * TAU) * ahead.cross(Vec3::Z).normalize() * 0.24
    });
    Ok(Mesh::new(&tube.smoothed(1.0))?)
}

/// The solid whose `outline` of radii and heights is turned round the y axis in `sides` steps.
fn turned(outline: &[(f32, f32)], sides: u32) -> Geometry {
    let last = outline.len() as u32 - 1;
    Geometry::grid(sides, last, |round, up| {
        let (radius, height) = outline[(up * last as f32).round() as usize];
        Quat::from_rotation_y(round.fract() * TAU) * vec3(radius, height, 0.0)
    })
}

fn column() -> runegrid::Result<Mesh> {
    let outline = [(0.6, 0.0), (0.6, 0.25), (0.4, 0.3), (0.34, 2.7), (0.55, 2.8), (0.55, 3.0), (0.0, 3.0)];
    Ok(Mesh::new(&turned(&outline, 20).smoothed(0.5))?)
}

fn gem() -> runegrid::Result<Mesh> {
    Ok(Mesh::new(&turned(&[(0.0, -0.6), (0.45, 0.1), (0.28, 0.4), (0.0, 0.4)], 6))?)
}
