//! Tests of the physics crate, through its public API.

use runegrid_core::*;
use runegrid_physics::*;

const TICK: f32 = 1.0 / 60.0;
const RIGHT: Controls = Controls { run: 1.0, jump: false, jump_released: false };
const JUMP: Controls = Controls { run: 0.0, jump: true, jump_released: false };

struct Stage {
    rows: &'static [&'static str],
    body: Body,
    controller: Controller,
    highest: f32,
}

impl Stage {
    fn new(rows: &'static [&'static str], feet: Vec2) -> Self {
        let body = Body::new(feet, vec2(0.75, 0.9));
        let mut stage = Self { rows, body, controller: Controller::default(), highest: feet.y };
        stage.wait(1);
        stage
    }

    fn act(&mut self, controls: Controls, ticks: u32) -> &mut Self {
        let terrain = |tile: Point| match self
            .rows
            .get(tile.y as usize)
            .and_then(|row| row.chars().nth(tile.x as usize))
        {
            Some('#') => Footing::BLOCK,
            Some('=') => Footing::Platform(Bounds::UNIT),
            _ => Footing::Open,
        };
        for _ in 0..ticks {
            self.controller.steer(&mut self.body, controls, &Physics::default(), TICK);
            Physics::default().step_body(&mut self.body, &terrain, TICK);
            self.highest = self.highest.min(self.body.position.y);
        }
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.act(Controls::default(), ticks)
    }
}

#[test]
fn a_runner_stays_grounded_over_every_seam_and_stops_at_a_wall() {
    let mut stage = Stage::new(&["        #", "#########"], vec2(0.5, 1.0));
    assert!((0..60).all(|_| stage.act(RIGHT, 1).body.grounded));
    assert_eq!((stage.body.position, stage.body.velocity), (vec2(7.625, 1.0), Vec2::ZERO));
}

#[test]
fn a_full_jump_is_as_high_as_asked_and_letting_go_cuts_it() {
    let height = |stage: &mut Stage| -stage.wait(60).highest;
    let full = height(Stage::new(&["#"], vec2(0.5, 0.0)).act(JUMP, 1));
    assert!((3.5..3.7).contains(&full), "{full}");
    let release = Controls { jump_released: true, ..Controls::default() };
    let cut = height(Stage::new(&["#"], vec2(0.5, 0.0)).act(JUMP, 1).wait(2).act(release, 1));
    assert!((1.0..2.0).contains(&cut), "{cut}");
}

#[test]
fn a_jump_works_just_after_a_ledge_but_not_later() {
    for (late, jumps) in [(3, true), (8, false)] {
        let mut stage = Stage::new(&["#"], vec2(0.5, 0.0));
        while stage.act(RIGHT, 1).body.grounded {}
        assert_eq!(stage.act(RIGHT, late).act(JUMP, 1).body.velocity.y < 0.0, jumps);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_happens_but_not_an_earlier_one() {
    for (height, jumps) in [(0.3, true), (1.5, false)] {
        assert_eq!(Stage::new(&["#"], vec2(0.5, -height)).act(JUMP, 1).wait(60).highest < -3.0, jumps);
    }
}

#[test]
fn a_platform_is_jumped_through_and_landed_on_and_a_ceiling_is_not() {
    assert_eq!(Stage::new(&["=", " ", "#"], vec2(0.5, 2.0)).act(JUMP, 1).wait(60).body.position.y, 0.0);
    assert_eq!(Stage::new(&["#", " ", "#"], vec2(0.5, 2.0)).act(JUMP, 1).wait(60).body.position.y, 2.0);
}

#[test]
fn no_speed_ends_inside_a_solid_or_outside_the_walls() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let room = Rect::new(random.i32(-30_000..30_000), random.i32(-30_000..30_000), 12, 12);
        let seed = random.u64(..);
        let terrain =
            |tile: Point| match fastrand::Rng::with_seed(seed ^ (tile.x * 97 + tile.y) as u64).u8(..8) {
                _ if !room.contains(tile) || tile == room.corner() + (1, 1) => Footing::Open,
                _ if !room.inset(1).contains(tile) => Footing::BLOCK,
                0 => Footing::BLOCK,
                1 => Footing::Solid(Bounds::at(vec2(0.25, 0.5), vec2(0.5, 0.25))),
                _ => Footing::Open,
            };
        let mut body = Body::new(room.corner().to_vec2() + vec2(1.5, 2.0), vec2(0.75, 0.9));
        for _ in 0..100 {
            let mut speed = || (random.f32() * 2.0 - 1.0).powi(5) * 50.0;
            body.slide(vec2(speed(), speed()), &terrain);
            assert!(
                !terrain.blocks(body.bounds()) && room.contains(Point::containing(body.position)),
                "{body:?}"
            );
        }
    }
}
