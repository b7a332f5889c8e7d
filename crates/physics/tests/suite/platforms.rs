use runegrid_core::{Point, Side, Vec2, vec2};
use runegrid_ecs::Entity;
use runegrid_physics::{Body, Crushed, Party, Route, Solidity};

use crate::stage::{Stage, assert_near, block};

/// A platform that goes to and fro with the hero on it, and a hat on the hero.
struct Ride {
    stage: Stage,
    platform: Entity,
    hat: Entity,
}

impl Ride {
    fn new(offset: Vec2, speed: f32, solidity: Solidity) -> Self {
        let mut stage = Stage::new(&[], vec2(0.0, -0.1));
        let mut body = Body::new(vec2(0.0, 0.5), vec2(3.0, 0.5)).driven();
        body.solidity = solidity;
        let route = Route::new([body.position, body.position + offset], speed).pausing(0.2);
        let platform = stage.world.spawn((body, route));
        let hat = stage.spawn(Body::new(vec2(0.0, -1.0), Vec2::splat(0.5)));
        stage.wait(10);
        Self { stage, platform, hat }
    }

    fn of_each_kind() -> [Self; 3] {
        [
            Self::new(vec2(0.0, 5.0), 3.0, Solidity::Solid),
            Self::new(vec2(0.0, -9.0), 40.0, Solidity::OneWay),
            Self::new(vec2(7.0, 4.0), 9.0, Solidity::Solid),
        ]
    }
}

/// A platform that has been pressing the hero against a tile for a while.
struct Squeeze {
    stage: Stage,
    press: Entity,
    against: Point,
}

impl Squeeze {
    fn new(from: Vec2, to: Vec2, against: Point) -> Self {
        let mut stage = Stage::new(&["    #", "#####"], vec2(2.5, 1.0));
        let press = stage.world.spawn((block(from).driven(), Route::new([from, to], 4.0)));
        stage.wait(120);
        Self { stage, press, against }
    }

    fn against_wall_and_floor() -> [Self; 2] {
        [
            Self::new(vec2(1.0, 1.0), vec2(6.0, 1.0), Point::new(4, 0)),
            Self::new(vec2(2.5, -2.0), vec2(2.5, 1.0), Point::new(2, 1)),
        ]
    }
}

#[test]
fn riders_are_grounded_in_every_step() {
    for Ride { mut stage, platform, hat } in Ride::of_each_kind() {
        for _ in 0..600 {
            stage.wait(1);
            assert_eq!(stage.body().anchor(), Some(Party::Body(platform)));
            assert_eq!(stage.body_of(hat).anchor(), Some(Party::Body(stage.hero)));
        }
    }
}

#[test]
fn riders_neither_sink_nor_slip() {
    for Ride { mut stage, platform, hat } in Ride::of_each_kind() {
        for _ in 0..600 {
            let feet = stage.wait(1).body().position;
            let top_of_platform = stage.body_of(platform).position - vec2(0.0, 0.5);
            assert_near(feet.distance(top_of_platform), 0.0);
            assert_near(stage.body_of(hat).position.x, feet.x);
        }
    }
}

#[test]
fn a_platform_crushes_what_cannot_make_way() {
    for Squeeze { stage, against, .. } in Squeeze::against_wall_and_floor() {
        assert_eq!(stage.physics.crushed(), [Crushed { entity: stage.hero, against: Party::Tile(against) }]);
    }
}

#[test]
fn a_platform_stops_at_what_it_crushes() {
    for Squeeze { mut stage, press, .. } in Squeeze::against_wall_and_floor() {
        let inside_hero = stage.body().bounds().grown(Vec2::splat(-0.01));
        assert_eq!(stage.body_of(press).bounds().intersection(inside_hero), None);
    }
}

#[test]
fn a_platform_that_goes_on_pressing_is_met_only_once() {
    for Squeeze { stage, press, .. } in Squeeze::against_wall_and_floor() {
        let meetings = stage.met().into_iter().filter(|&(_, other)| other == Party::Body(press));
        assert_eq!(meetings.count(), 1);
    }
}

#[test]
fn each_push_is_reported_once() {
    let start = vec2(2.0, 1.0);
    let mut heavy = block(start);
    heavy.weight = 5.0;

    for body in [heavy, heavy.driven()] {
        let mut stage = Stage::new(&["", "####################"], vec2(4.0, 1.0));
        let pusher = stage.spawn(body);
        // The pusher pushes, backs off, and pushes again.
        for speed in [4.0, -2.0, 4.0] {
            stage.body_of(pusher).velocity.x = speed;
            stage.wait(40);
        }
        assert_eq!(stage.met(), [(Side::Left, Party::Body(pusher)); 2]);
    }
}
