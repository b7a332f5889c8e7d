use runegrid_core::vec2;

use crate::*;

fn run(table: &mut Table, worlds: &mut [World], rounds: u32) {
    for _ in 0..rounds {
        table
            .run(1)
            .clients
            .iter_mut()
            .zip(&mut *worlds)
            .for_each(|((client, _), world)| client.sync(world).unwrap());
    }
}

fn copies(world: &mut World) -> Vec<(i32, Option<f32>, Option<u8>)> {
    let all = world.query_mut::<(&Remote, Option<&Position>, Option<&Hat>)>().into_iter();
    all.map(|(remote, at, hat)| (remote.owner.0, at.map(|at| at.0.x), hat.map(|hat| hat.0))).collect()
}

#[test]
fn a_shared_entity_is_copied_glides_comes_whole_to_a_late_joiner_and_goes_with_its_owner() {
    let (mut table, mut worlds) = (Table::new(&["Ada", "Bo"]), [(); 3].map(|()| World::new()));
    let ship = worlds[0].spawn((Shared, Position(vec2(1.0, 0.0)), Hat(3)));
    worlds[0].spawn((Position::default(),));
    run(&mut table, &mut worlds, 10);
    assert_eq!(copies(&mut worlds[1]), [(10000, Some(1.0), Some(3))]);

    worlds[0].insert(ship, (Position(vec2(9.0, 0.0)), Hat(4))).unwrap();
    let mut path: Vec<_> = (0..20)
        .map(|_| {
            run(&mut table, &mut worlds, 1);
            copies(&mut worlds[1])[0].1.unwrap().round()
        })
        .collect();
    path.dedup();
    assert_eq!(path, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);

    run(table.join(ClientOptions::named("Cy")), &mut worlds, 1);
    assert_eq!(copies(&mut worlds[2]), [(10000, Some(9.0), Some(4))]);
    worlds[0].remove_one::<Hat>(ship).unwrap();
    run(&mut table, &mut worlds, 10);
    assert_eq!(copies(&mut worlds[2]), [(10000, Some(9.0), None)]);
    table.server().kick(PeerId(10000), "");
    run(&mut table, &mut worlds, 3);
    assert_eq!([worlds[1].len(), worlds[2].len()], [0, 0]);
}

#[test]
fn only_changes_are_sent_and_a_despawned_entity_is_not_kept() {
    let (mut table, mut worlds) = (Table::new(&["Ada", "Bo"]), [(); 3].map(|()| World::new()));
    let (sender, seen) = std::sync::mpsc::channel();
    table
        .server()
        .filter_shared(move |hat: &mut Hat, _| sender.send(std::mem::replace(hat, Hat(9)).0).is_ok());
    let ship = worlds[0].spawn((Shared, Hat(1)));
    run(&mut table, &mut worlds, 100);
    assert_eq!(
        (seen.try_iter().collect::<Vec<_>>(), copies(&mut worlds[1])),
        (vec![1], vec![(10000, None, Some(9))])
    );
    worlds[0].despawn(ship).unwrap();
    run(&mut table, &mut worlds, 10);
    run(table.join(ClientOptions::named("Cy")), &mut worlds, 10);
    assert_eq!([worlds[1].len(), worlds[2].len()], [0, 0]);
}

#[test]
fn sharing_has_a_limit() {
    let options =
        ServerOptions { limits: Limits { shared: 1000, ..Limits::default() }, ..ServerOptions::default() };
    let (mut table, mut worlds) = (Table::with(Memory::default(), options, &["Ada"]), [World::new()]);
    worlds[0].spawn_batch((0..100).map(|_| (Shared, Hat(0)))).count();
    run(&mut table, &mut worlds, 3);
    assert_eq!(table.heard(0), ["out: too much was shared"]);
}

#[test]
fn a_cleared_world_gets_its_copies_back_and_keeps_its_own_entities() {
    let (mut table, mut worlds) = (Table::new(&["Ada", "Bo"]), [(); 2].map(|()| World::new()));
    worlds[0].spawn((Shared, Position(vec2(1.0, 0.0))));
    run(&mut table, &mut worlds, 10);
    worlds[1].clear();
    let own = worlds[1].spawn((Position(vec2(500.0, 0.0)),));
    run(&mut table, &mut worlds, 1);
    assert_eq!(copies(&mut worlds[1]), [(10000, Some(1.0), None)]);
    table.server().kick(PeerId(10000), &"long ".repeat(99_999));
    run(&mut table, &mut worlds, 3);
    assert_eq!((worlds[1].len(), worlds[1].get::<&Position>(own).unwrap().0.x), (1, 500.0));
    assert!(table.clients[1].0.me().is_some());
}

#[test]
fn many_changes_take_turns_and_a_large_world_reaches_a_late_joiner() {
    let options =
        ServerOptions { limits: Limits { queue: 4000, ..Limits::default() }, ..ServerOptions::default() };
    let (mut table, mut worlds) =
        (Table::with(Memory::default(), options, &["Ada"]), [(); 2].map(|()| World::new()));
    worlds[0].spawn_batch((0..4000).map(|_| (Shared, Position::default()))).count();
    for _ in 0..30 {
        worlds[0].query_mut::<&mut Position>().into_iter().for_each(|at| at.0.x += 1.0);
        run(&mut table, &mut worlds, 10);
    }
    run(&mut table, &mut worlds, 300);
    run(table.join(ClientOptions::named("Bo")), &mut worlds, 20);
    assert_eq!(copies(&mut worlds[1]), [(10000, Some(30.0), None); 4000]);
}
