//! The schedule, events and commands.

use runegrid_ecs::{Entity, Simulation, System};

fn note(game: &mut Simulation, text: &str) {
    game.resources.get_or_default::<String>().push_str(text);
}

/// Runs `count` steps, and returns what the systems noted in each step.
fn notes_of_steps(game: &mut Simulation, count: usize) -> Vec<String> {
    let mut notes = Vec::new();
    for _ in 0..count {
        game.step();
        notes.push(game.resources.remove().unwrap_or_default());
    }
    notes
}

fn noting(text: &'static str) -> System<Simulation> {
    Box::new(move |game| note(game, text))
}

/// Three systems that note their own names.
fn three_systems() -> Simulation {
    let mut game = Simulation::default();
    for name in ["a", "b", "c"] {
        game.systems.add(name, noting(name));
    }
    game
}

#[test]
fn systems_run_by_order_number_and_then_as_they_were_added() {
    let mut game = three_systems();
    game.systems.set_order("c", -1);
    assert_eq!(notes_of_steps(&mut game, 1), ["cab"]);
}

#[test]
fn a_system_takes_the_place_of_its_namesake() {
    let mut game = three_systems();
    game.systems.set_order("c", -1);
    game.systems.add("c", noting("C"));
    assert_eq!(notes_of_steps(&mut game, 1), ["Cab"]);
}

#[test]
fn a_system_does_not_run_while_it_is_switched_off() {
    let mut game = three_systems();
    game.systems.set_enabled("b", false);
    assert_eq!(notes_of_steps(&mut game, 1), ["ac"]);
    game.systems.set_enabled("b", true);
    assert_eq!(notes_of_steps(&mut game, 1), ["abc"]);
}

#[test]
fn changing_a_system_says_whether_there_is_one() {
    for (name, is_there) in [("a", true), ("z", false)] {
        let mut game = three_systems();
        assert_eq!(game.systems.set_order(name, 1), is_there);
        assert_eq!(game.systems.set_enabled(name, false), is_there);
        assert_eq!(game.systems.remove(name), is_there);
    }
}

#[test]
fn a_system_can_change_the_schedule_for_the_next_step() {
    let mut game = three_systems();
    let once = |game: &mut Simulation| {
        note(game, "!");
        game.systems.remove("once");
        game.systems.set_enabled("b", false);
        game.systems.add("d", noting("d"));
    };
    game.systems.add("once", Box::new(once));
    assert_eq!(notes_of_steps(&mut game, 2), ["abc!", "acd"]);
}

/// A system that notes `name` and the number of each event that it reads.
fn reading(name: &'static str) -> System<Simulation> {
    Box::new(move |game| {
        for event in game.events.read::<u8>() {
            note(game, &format!("{name}{event} "));
        }
    })
}

#[test]
fn each_system_reads_each_event_once() {
    let mut to_send = 0_u8..2;
    let sender = move |game: &mut Simulation| {
        if let Some(event) = to_send.next() {
            game.events.send(event);
        }
    };
    let mut game = Simulation::default();
    game.systems.add("early", reading("early"));
    game.systems.add("sender", Box::new(sender));
    game.systems.add("late", reading("late"));
    assert_eq!(notes_of_steps(&mut game, 4), ["late0 ", "early0 late1 ", "early1 ", ""]);
}

#[test]
fn a_system_misses_the_events_that_come_while_it_is_switched_off() {
    let mut game = Simulation::default();
    game.systems.add("on", reading("on"));
    game.systems.add("off", reading("off"));
    game.systems.set_enabled("off", false);
    game.events.send(7_u8);
    assert_eq!(notes_of_steps(&mut game, 1), ["on7 "]);
    game.systems.set_enabled("off", true);
    assert_eq!(notes_of_steps(&mut game, 1), [""]);
}

#[test]
fn commands_take_effect_before_the_next_system() {
    fn split(game: &mut Simulation) {
        for (entity, &size) in game.world.query_mut::<(Entity, &u32)>() {
            // Despawning an entity twice does no harm.
            game.commands.despawn(entity);
            game.commands.despawn(entity);
            game.commands.spawn((size,));
            game.commands.spawn((size,));
        }
    }
    let mut game = Simulation::default();
    game.world.spawn((1_u32,));
    game.systems.add("split", Box::new(split));
    game.systems.add("count", Box::new(|game| note(game, &game.world.len().to_string())));
    assert_eq!(notes_of_steps(&mut game, 3), ["2", "4", "8"]);
}
