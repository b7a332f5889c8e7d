//! A ray-traced game to start from. `cargo run` plays it, and `cargo test` tests it.

use runegrid::prelude::*;

#[derive(Default)]
struct Marbles {
    space: Space,
    view: View,
    ball: usize,
    gems: Vec<usize>,
}

impl Scene for Marbles {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind_axis("across", Axis::new([Key::Left], [Key::Right]).stopped_by([Key::Space]));
        cx.input.bind_axis("along", Axis::new([Key::Up], [Key::Down]).stopped_by([Key::Space]));

        let space = &mut self.space;
        (space.horizon, space.zenith) = (Color::hex(0xcfe3f5), Color::hex(0x4a86d0));
        space.lights.push(Light::sun(vec3(1.0, -2.0, -0.6), Color::WHITE, 0.9));
        space.add(
            Solid::plane().scaled(4.0).made_of(Texture::checker(Color::hex(0x6fae62), Color::hex(0x4f8f4c))),
        );
        self.ball =
            space.add(Solid::sphere(1.0).at(Vec3::Y).made_of(Material::glossy(Color::CRIMSON).mirrored(0.2)));
        for place in [vec3(4.0, 1.0, 0.0), vec3(-5.0, 1.0, -3.0), vec3(2.0, 1.0, -9.0)] {
            self.gems
                .push(space.add(Solid::cuboid(Vec3::ONE).at(place).made_of(Material::glossy(Color::GOLD))));
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let solids = &mut self.space.solids;
        solids[self.ball].position +=
            vec3(cx.input.axis("across"), 0.0, cx.input.axis("along")) * 7.0 * cx.time.delta;
        let ball = solids[self.ball].position;
        self.gems.retain(|&gem| {
            let gem = &mut solids[gem];
            gem.rotation = Quat::from_rotation_y(2.0 * cx.time.seconds() as f32) * Quat::from_rotation_x(0.7);
            let is_taken = gem.position.distance(ball) < 1.6;
            if is_taken {
                gem.position.y = -9.0;
            }
            !is_taken
        });
        self.view.eye = Eye::looking_at(ball + vec3(0.0, 3.0, 8.0), ball);

        let status = format!(" Gems left: {}. Arrows roll, Space stops, Esc quits ", self.gems.len());
        cx.screen.print((0, 0), status, Color::WHITE.on(Color::BLACK));
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
    }

    // Tracing belongs here: a slow frame is then dropped, and the game goes on.
    fn draw(&self, cx: &mut DrawContext) {
        self.view.draw(&self.space, cx.canvas, cx.abilities);
    }
}

fn main() -> runegrid::Result<()> {
    runegrid::run(Marbles::default())
}

#[test]
fn rolling_right_takes_a_gem() {
    let mut game = Harness::new(Marbles::default());
    assert!(game.shows("Gems left: 3"));
    assert!(game.hold(Key::Right).advance(40).shows("Gems left: 2"));
}
