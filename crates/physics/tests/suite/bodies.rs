use crate::*;

const FLOOR: &[&str] = &["############"];

fn lift(stage: &mut Stage, body: Body, to: Vec2, speed: f32) -> Entity {
    stage.world.spawn((body.driven(), Route::new([body.position, body.position + to], speed)))
}

#[test]
fn a_rider_is_grounded_in_every_step_and_never_sinks() {
    for (to, speed, solidity) in [
        (vec2(0.0, 5.0), 3.0, Solidity::Solid),
        (vec2(0.0, -9.0), 40.0, Solidity::OneWay),
        (vec2(7.0, 4.0), 9.0, Solidity::Solid),
    ] {
        let mut stage = Stage::new(&[], vec2(0.0, -0.1));
        let mut body = Body::new(vec2(0.0, 0.5), vec2(3.0, 0.5));
        body.solidity = solidity;
        let platform = lift(&mut stage, body, to, speed);
        let hat = stage.world.spawn((Body::new(vec2(0.0, -1.0), Vec2::splat(0.5)),));
        stage.world.query_one_mut::<&mut Route>(platform).unwrap().pause = 0.2;
        stage.wait(10);
        for _ in 0..600 {
            let (hero, below, above) = (*stage.wait(1).body(), stage.of(platform).position, *stage.of(hat));
            assert_eq!(
                (hero.anchor(), above.anchor()),
                (Some(Party::Body(platform)), Some(Party::Body(stage.hero)))
            );
            assert_near(
                hero.position.distance(below - vec2(0.0, 0.5)) + above.position.x - hero.position.x,
                0.0,
            );
        }
    }
}

#[test]
fn a_body_falls_in_the_step_after_its_anchor_goes() {
    let mut stage = Stage::new(&["#"], vec2(0.5, 0.0));
    assert_eq!(stage.body().anchor(), Some(Party::Tile(Point::ZERO)));
    stage.rows.clear();
    assert!(stage.wait(1).body().anchor().is_none() && stage.body().position.y > 0.0);
    let block = stage.world.spawn((Body::new(vec2(0.5, 2.0), Vec2::ONE).driven(),));
    assert_eq!(stage.wait(30).body().anchor(), Some(Party::Body(block)));
    stage.world.despawn(block).unwrap();
    assert!(stage.wait(1).body().anchor().is_none() && stage.body().position.y > 1.0);
}

#[test]
fn a_platform_pushes_and_then_crushes() {
    for (from, to, against) in
        [(vec2(1.0, 1.0), vec2(5.0, 0.0), (4, 0)), (vec2(2.5, -2.0), vec2(0.0, 3.0), (2, 1))]
    {
        let mut stage = Stage::new(&["    #", "#####"], vec2(2.5, 1.0));
        let press = lift(&mut stage, Body::new(from, Vec2::ONE), to, 4.0);
        stage.wait(120);
        assert_eq!(
            stage.physics.crushed(),
            [Crushed { entity: stage.hero, against: Party::Tile(against.into()) }]
        );
        assert!(!stage.of(press).bounds().overlaps(stage.body().bounds().grown(Vec2::splat(-0.01))));
        assert_eq!(stage.met().iter().filter(|(_, other)| *other == Party::Body(press)).count(), 1);
    }
}

#[test]
fn collisions_name_the_side_and_the_other_party() {
    let mut stage = Stage::new(&["##", "", "", "####"], vec2(1.1, 3.0));
    assert_eq!(
        stage.act(JUMP, 40).met(),
        [(Side::Top, Party::Tile(Point::new(1, 0))), (Side::Bottom, Party::Tile(Point::new(1, 3)))]
    );
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    let other = stage.world.spawn((Body::new(vec2(5.0, 0.0), Vec2::ONE).moving(vec2(-3.0, 0.0)),));
    assert_eq!(stage.act(RIGHT, 40).met(), [(Side::Right, Party::Body(other))]);
    assert!(
        stage
            .collisions
            .iter()
            .any(|hit| (hit.entity, hit.side, hit.other) == (other, Side::Left, Party::Body(stage.hero)))
    );
}

#[test]
fn a_sensor_notices_from_which_side_at_any_speed_and_stops_nothing() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, -3.0));
    let [below, beside] =
        [1.0, 4.0].map(|x| stage.world.spawn((Body::new(vec2(x, 0.0), Vec2::ONE).sensor(),)));
    stage.wait(30).act(RIGHT, 40);
    let bullet = stage
        .world
        .spawn((Body::new(vec2(500.0, -0.4), Vec2::splat(0.1)).sensor().moving(vec2(-29_800.0, 0.0)),));
    stage.wait(1);
    let bodies: Vec<_> =
        stage.met().into_iter().filter(|(_, other)| matches!(other, Party::Body(_))).collect();
    assert_eq!(
        bodies,
        [
            (Side::Bottom, Party::Body(below)),
            (Side::Right, Party::Body(beside)),
            (Side::Right, Party::Body(bullet))
        ]
    );
    assert!(stage.collisions.iter().any(|hit| !hit.is_new));
}

#[test]
fn layers_and_the_active_switch_choose_what_meets() {
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    stage.world.spawn((Body::new(vec2(3.0, 0.0), Vec2::ONE)
        .on_layers(CollisionLayers::number(1), CollisionLayers::ALL - CollisionLayers::number(0)),));
    let asleep = stage.world.spawn((Body::new(vec2(5.0, -0.5), Vec2::ONE), Inactive));
    let ghost = stage.world.spawn((Body::new(vec2(9.0, 0.0), Vec2::ONE)
        .on_layers(CollisionLayers::number(1), CollisionLayers::ALL - CollisionLayers::TERRAIN),));
    assert_eq!(stage.act(RIGHT, 50).met(), []);
    assert!(stage.of(asleep).position.y == -0.5 && stage.of(ghost).position.y > 5.0);
}

#[test]
fn weight_divides_forces_and_impulses_and_decides_who_pushes() {
    for (weight, is_pushed) in [(0.5, true), (1.0, false)] {
        let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
        let barrel = stage.world.spawn((Body::new(vec2(3.0, 0.0), Vec2::ONE),));
        stage.of(barrel).weight = weight;
        assert_eq!(stage.act(RIGHT, 30).of(barrel).position.x > 6.0, is_pushed);
        stage.wait(9).of(barrel).kick(vec2(2.0, 0.0));
        stage.of(barrel).push(vec2(60.0, 0.0));
        assert_near(stage.wait(2).of(barrel).velocity.x, 3.0 / weight);
        stage.of(barrel).friction = 60.0;
        assert_eq!(stage.wait(7).of(barrel).velocity.x, 0.0);
    }
}

#[test]
fn a_body_in_a_wall_is_moved_out_or_reported() {
    assert_eq!(Stage::new(&["", "###", "###"], vec2(1.5, 1.6)).wait(9).body().position, vec2(1.5, 1.0));
    let stage = Stage::new(&["#########"; 9], vec2(4.5, 5.0));
    assert_eq!(stage.physics.stuck(), [Stuck(stage.hero)]);
}

#[test]
fn a_nan_is_refused_and_does_not_spread() {
    type Spoil = fn(&mut Body);
    let ways: [(Spoil, _); 5] = [
        (|body| body.position.x = f32::NAN, "position"),
        (|body| body.velocity.y = f32::INFINITY, "velocity"),
        (|body| body.push(Vec2::NAN), "force"),
        (|body| body.kick(Vec2::NAN), "impulse"),
        (|body| body.size.x = f32::NAN, "size"),
    ];
    for (spoil, field) in ways {
        let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
        spoil(stage.body());
        assert_eq!(
            stage.step().unwrap_err().to_string(),
            format!("the {field} of the body of entity 0 is not a usable number")
        );
        assert_eq!((stage.body().position, stage.body().velocity), (vec2(1.0, 0.0), Vec2::ZERO));
    }
    let mut stage = Stage::new(FLOOR, vec2(1.0, 0.0));
    assert_eq!(stage.act(Controls { run: f32::NAN, ..NONE }, 9).body().position, vec2(1.0, 0.0));
    stage.physics.gravity = f32::NAN;
    assert_eq!(stage.step(), Err(PhysicsError::Laws));
}

#[test]
fn each_push_is_told_once() {
    for is_driven in [false, true] {
        let mut stage = Stage::new(&["", "####################"], vec2(4.0, 1.0));
        let mut pusher = Body::new(vec2(2.0, 1.0), Vec2::ONE);
        (pusher.weight, pusher.is_driven) = (5.0, is_driven);
        let pusher = stage.world.spawn((pusher,));
        for speed in [4.0, -2.0, 4.0] {
            stage.of(pusher).velocity.x = speed;
            stage.wait(40);
        }
        assert_eq!(stage.met(), [(Side::Left, Party::Body(pusher)); 2]);
    }
}

#[test]
fn a_controller_or_a_route_that_is_not_a_number_is_refused() {
    let mut stage = Stage::new(&["", "####"], vec2(1.0, 1.0));
    stage.controller().run_speed = f32::NAN;
    assert_eq!(stage.step(), Err(PhysicsError::Body { entity: stage.hero, field: "controller" }));
    assert_eq!(stage.body().position, vec2(1.0, 1.0));
    *stage.controller() = Controller::default();
    let lift = stage
        .world
        .spawn((Body::new(Vec2::ZERO, Vec2::ONE).driven(), Route::new([vec2(90.0, 0.0)], f32::NAN)));
    assert_eq!(stage.step(), Err(PhysicsError::Body { entity: lift, field: "route" }));
    assert_eq!(stage.of(lift).position, Vec2::ZERO);
}

#[test]
fn a_bullet_keeps_its_speed_and_notices_a_platform_from_the_side() {
    let mut stage = Stage::new(&[], vec2(-9.0, 0.0));
    let mut bullet = Body::new(Vec2::ZERO, Vec2::ONE).sensor().moving(vec2(60.0, 30.0));
    bullet.gravity_scale = 0.0;
    let [bullet, lift] = [bullet, Body::new(vec2(4.0, 2.0), vec2(1.0, 3.0)).one_way().driven()]
        .map(|body| stage.world.spawn((body,)));
    assert_eq!(stage.wait(9).of(bullet).velocity, vec2(60.0, 30.0));
    assert!(stage.collisions.iter().any(|hit| (hit.entity, hit.other) == (bullet, Party::Body(lift))));
}
