use fastrand::Rng;

use crate::*;

/// Rubble of every kind, inside walls that are one tile thick.
fn room(corner: Point, seed: u64, marks: &'static str) -> (Rect, impl Terrain) {
    let room = Rect::at(corner, (14, 14));
    let terrain = move |tile: Point| match Rng::with_seed(seed ^ (tile.x * 97 + tile.y) as u64)
        .usize(..4 * marks.len())
    {
        _ if !room.contains(tile) => Footing::Open,
        _ if !room.inset(1).contains(tile) => Footing::BLOCK,
        index => marks.chars().nth(index).map_or(Footing::Open, footing),
    };
    (room, terrain)
}

#[test]
fn no_speed_ends_inside_a_solid_or_outside_the_walls() {
    let mut random = Rng::with_seed(4);
    for round in 0..600 {
        let far = [30, 30_000][round % 2];
        let (room, terrain) =
            room(Point::new(random.i32(-far..far), random.i32(-far..far)), random.u64(..), "##o_=H/`abcd");
        let (mut world, mut physics) = (World::new(), Physics::new(112.0, f32::INFINITY));
        while world.len() < 6 {
            let mut body = Body::new(
                room.corner().to_vec2() + 2.0 + vec2(random.f32(), random.f32()) * 10.0,
                vec2(0.1 + random.f32(), 0.1 + random.f32()),
            );
            (body.weight, body.corner_nudge) = (1.0 + random.f32(), 0.3);
            if !terrain.blocks(body.bounds())
                && world.query_mut::<&Body>().into_iter().all(|other| !other.bounds().overlaps(body.bounds()))
            {
                world.spawn((body,));
            }
        }
        // Every third room has a platform, which sweeps in from outside.
        if round % 3 == 0 {
            let [from, to] = [vec2(-3.0, 7.0), vec2(17.0, 2.0 + random.f32() * 10.0)]
                .map(|at| room.corner().to_vec2() + at);
            world.spawn((
                Body::new(from, vec2(2.0, 1.0)).driven(),
                Route::new([from, to], 5.0 + random.f32().powi(3) * 500.0),
            ));
        }
        for step in 0..150 {
            for body in
                world.query_mut::<&mut Body>().into_iter().filter(|_| random.u8(..4) == 0).collect::<Vec<_>>()
            {
                body.velocity = Vec2::from([(); 2].map(|()| (random.f32() * 2.0 - 1.0).powi(9) * 1e4));
            }
            let before: Vec<Body> = world.query_mut::<&Body>().into_iter().copied().collect();
            physics.step(&mut world, &terrain, TICK).unwrap();
            let bodies: Vec<Body> = world.query_mut::<&Body>().into_iter().copied().collect();
            for (index, body) in bodies.iter().enumerate().filter(|(_, body)| !body.is_driven) {
                let inner = body.bounds().grown(Vec2::splat(-0.02));
                let is_in_other = bodies
                    .iter()
                    .enumerate()
                    .any(|(place, other)| place != index && other.bounds().overlaps(inner));
                let is_astray = !room.inset(1).contains(Point::containing(inner.center()));
                assert!(
                    !terrain.blocks(body.bounds().grown(Vec2::splat(-0.005))) && !is_in_other && !is_astray,
                    "round {round}, step {step}: from {:?} at {}\nto {:?}\namong {:?}",
                    before[index].bounds(),
                    before[index].velocity,
                    body.bounds(),
                    body.bounds().covered().points().map(|tile| terrain.footing(tile)).collect::<Vec<_>>()
                );
            }
        }
    }
}

#[test]
fn no_speed_passes_a_thin_wall_or_a_thin_body() {
    let mut random = Rng::with_seed(5);
    let wall = |tile: Point| {
        if tile.x == 100 {
            Footing::Solid(Bounds::at(vec2(0.5, 0.0), vec2(0.01, 1.0)))
        } else {
            Footing::Open
        }
    };
    for _ in 0..300 {
        let (mut world, mut physics) = (World::new(), Physics::new(0.0, 20.0));
        world.spawn((Body::new(vec2(-100.0, 5.0), vec2(0.04, 10.0)).driven(),));
        let speed = 10f32.powf(3.0 + random.f32() * 30.0);
        let bullets = [1.0, -1.0].map(|way| {
            world.spawn((Body::new(vec2(way, 0.0), Vec2::splat(0.04)).moving(vec2(way * speed, 0.0)),))
        });
        (0..10).for_each(|_| physics.step(&mut world, &wall, TICK).unwrap());
        bullets
            .into_iter()
            .zip([100.48, -99.96])
            .for_each(|(bullet, x)| assert_near(world.get::<&Body>(bullet).unwrap().position.x, x));
    }
}

#[test]
fn neighbours_are_those_that_looking_at_all_would_find() {
    let (mut random, mut world, mut physics) = (Rng::with_seed(6), World::new(), Physics::new(0.0, 20.0));
    let mut place = move || vec2(random.f32(), random.f32()) * 200.0 - 100.0;
    for index in 0..2000 {
        let size = if index % 500 == 0 { 90.0 } else { 1.0 };
        world.spawn((Body::new(place(), Vec2::splat(size))
            .sensor()
            .moving(place())
            .on_layers(CollisionLayers::number(index % 2), CollisionLayers::default()),));
    }
    physics.step(&mut world, &|_| Footing::Open, TICK).unwrap();
    for radius in [0.0, 1.0, 7.5, 40.0, f32::INFINITY] {
        let center = place();
        let distance = |body: &Body| center.distance(center.clamp(body.bounds().min, body.bounds().max));
        let mut all: Vec<_> = world
            .query_mut::<(Entity, &Body)>()
            .into_iter()
            .filter(|(_, body)| body.layers == CollisionLayers::number(0) && distance(body) <= radius)
            .collect();
        all.sort_by(|one, other| distance(one.1).total_cmp(&distance(other.1)));
        assert_eq!(
            physics.neighbours(center, radius, CollisionLayers::number(0)),
            all.into_iter().map(|(entity, _)| entity).collect::<Vec<_>>()
        );
    }
}
