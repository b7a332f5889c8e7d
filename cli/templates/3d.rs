//! A ray-traced game to start from. `cargo run` plays it, and `cargo test` tests it.

use runegrid::prelude::*;

/// In units a second. The ball's radius is one unit.
const SPEED: f32 = 7.0;
/// The ball takes a gem that is this near to its centre.
const REACH: f32 = 1.6;
const GEM_PLACES: [Vec3; 3] = [vec3(4.0, 1.0, 0.0), vec3(-5.0, 1.0, -3.0), vec3(2.0, 1.0, -9.0)];

struct Marbles {
    space: Space,
    view: View,
    /// The ball's index in `space.solids`.
    ball: usize,
    /// The indices of the remaining gems.
    gems: Vec<usize>,
}

impl Marbles {
    fn new() -> Self {
        let mut space =
            Space { horizon: Color::hex(0xcfe3f5), zenith: Color::hex(0x4a86d0), ..Space::default() };
        space.lights.push(Light::sun(vec3(1.0, -2.0, -0.6), Color::WHITE, 0.9));

        let lawn = Texture::checker(Color::hex(0x6fae62), Color::hex(0x4f8f4c));
        space.add(Solid::plane().scaled(4.0).made_of(lawn));

        let marble = Material::glossy(Color::CRIMSON).mirrored(0.2);
        let ball = space.add(Solid::sphere(1.0).at(Vec3::Y).made_of(marble));

        let mut gems = Vec::new();
        for place in GEM_PLACES {
            let gem = Solid::cuboid(Vec3::ONE).at(place).made_of(Material::glossy(Color::GOLD));
            gems.push(space.add(gem));
        }
        Self { space, view: View::default(), ball, gems }
    }
}

impl Scene for Marbles {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind_axis("across", Axis::horizontal());
        cx.input.bind_axis("along", Axis::vertical());
    }

    fn update(&mut self, cx: &mut Context) {
        let solids = &mut self.space.solids;
        let direction = vec3(cx.input.axis("across"), 0.0, cx.input.axis("along"));
        solids[self.ball].position += direction * SPEED * cx.time.delta;
        let ball = solids[self.ball].position;
        self.view.eye = Eye::looking_at(ball + vec3(0.0, 3.0, 8.0), ball);

        let spin = Quat::from_rotation_y(2.0 * cx.time.seconds() as f32) * Quat::from_rotation_x(0.7);
        for &gem in &self.gems {
            solids[gem].rotation = spin;
        }
        if let Some(taken) = self.gems.iter().position(|&gem| solids[gem].position.distance(ball) < REACH) {
            let gem = self.gems.remove(taken);
            // The gem is hidden under the lawn, since removing a solid would renumber the others.
            solids[gem].position.y = -9.0;
        }

        let status = format!(" Gems left: {}. Arrows roll, Esc quits ", self.gems.len());
        cx.screen.print((0, 0), status, Color::WHITE.on(Color::BLACK));
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
    }

    // Ray tracing belongs in `draw`: if it is slow, frames are dropped but the game keeps its speed.
    fn draw(&self, cx: &mut DrawContext) {
        self.view.draw(&self.space, cx.canvas, cx.abilities);
    }
}

fn main() -> runegrid::Result<()> {
    // The files in `assets` are built into a release. A debug build reads them from disk.
    runegrid::run_with_assets(Marbles::new(), runegrid::assets!("assets"))
}

#[test]
fn rolling_right_takes_a_gem() {
    let mut game = Harness::new(Marbles::new());
    assert!(game.shows("Gems left: 3"));
    assert!(game.hold(Key::Right).advance(40).shows("Gems left: 2"));
}
