use std::rc::Rc;

use runegrid_core::*;
use runegrid_ecs::{Name, Registry, StoredWorld, Tags, WorldExt};
use runegrid_engine::*;
use runegrid_saves::Save;
use runegrid_ui::Theme;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Friend(Entity);

struct Glitter;

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.component::<Friend>("friend", &[]).transient::<Glitter>();
    registry
}

fn empty() -> Harness {
    let mut game = Harness::with_size(Context::wait, (12, 3));
    game.context().fonts.add("map", runegrid_raster::Font::built_in());
    game
}

/// Something of each kind that a save can hold. `format-1.save` is this, so it must not change.
fn furnished() -> (Harness, Save) {
    let mut game = empty();
    let cx = game.context();
    let style = Color::indexed(3)
        .on(Color::NAVY.with_alpha(9))
        .bold()
        .decorated(Decorator::new(Glyph::tile(300), Color::DEFAULT));
    let mut panel =
        Node::from(Surface::from_text(Text::new("x勇e\u{301}\nab", style))).named("panel").at((1, 0));
    panel.surface.set_view((1, 0, 3, 2));
    (panel.font, panel.opacity) = (cx.fonts.find("map").map(|font| font.scaled(2)), 0.9);
    panel.cursor.move_to((1, 1));
    let panel = cx.stage.add(panel);
    let spinner =
        cx.stage.add_to(panel, Node::animated(Animation::glyphs("|/-", Color::RED, 3.0)).at((4, 0))).unwrap();
    cx.stage[spinner].animation.as_mut().unwrap().step();
    cx.stage.focus(spinner);

    let [gone, ada, lost] =
        [(); 3].map(|()| cx.world.spawn((Name::from("Ada"), Tags::from(["hero"]), Glitter)));
    [lost, gone].into_iter().for_each(|entity| cx.world.despawn(entity).unwrap());
    cx.world
        .insert(
            ada,
            (Position::at((7, 2)), Look::new('@', Color::GOLD).with_hitbox((0, 0, 2, 1)), Friend(lost)),
        )
        .unwrap();
    cx.world.spawn((Friend(ada), Inactive, Zone::new("inn", (0, 0, 2, 2))));
    cx.random.bits();
    cx.input.bind("jump", [Key::Space, 'é'.into()]);
    cx.input.bind_axis("run", Axis::new([Key::Left], [Key::Function(2)]).carried_by("jump"));

    let mut save = cx.snapshot(&registry()).unwrap();
    let theme = Theme { lines: LineStyle::custom("abc"), ..Theme::paper() };
    save.put("style", &style).unwrap().put("keys", &cx.input.bindings()).unwrap();
    save.put("theme", &theme)
        .unwrap()
        .put("text", &markup!("[c:r f:x,0,9]a\nb"))
        .unwrap()
        .put("timer", &Timer::every(2.0))
        .unwrap();
    (game, save)
}

/// All of a snapshot but the order of its queries, which the first saves did not have.
#[derive(Debug, PartialEq)]
struct Contents {
    world: UnorderedWorld,
    rest: Save,
}

#[derive(Debug, PartialEq, Deserialize)]
struct UnorderedWorld {
    entities: Vec<Entity>,
    free: Vec<Entity>,
    components: std::collections::BTreeMap<String, runegrid_ecs::Packed>,
}

impl Contents {
    fn of(game: &mut Harness) -> Self {
        let mut rest = game.context().snapshot(&registry()).unwrap();
        let world = rest.get("world").unwrap();
        rest.remove("world");
        Self { world, rest }
    }
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let ((mut old, fresh), mut new) = (furnished(), empty());
    let (save, version) = Save::from_bytes(include_bytes!("format-1.save"), 3).unwrap();
    assert_eq!((new.context().restore(&save, &registry()).unwrap(), version), (vec![], 3));
    assert_eq!(Contents::of(&mut new), Contents::of(&mut old));
    assert_eq!(new.advance(1).rows(), [" 勇e\u{301} /", " b", "       @"]);
    assert_eq!(new.screen(), old.advance(1).screen());

    assert_eq!(save.get::<Bindings>("keys").unwrap(), old.context().input.bindings());
    assert_eq!(save.get::<Style>("style").unwrap(), fresh.get("style").unwrap());
    assert_eq!(save.get::<Theme>("theme").unwrap().lines, LineStyle::custom("abc"));
    assert_eq!(
        (save.get::<Text>("text").unwrap().to_string(), save.get::<Timer>("timer").unwrap()),
        ("a\nb".to_owned(), Timer::every(2.0))
    );
}

#[test]
fn references_free_ids_and_random_numbers_go_on_as_they_would_have() {
    let ((mut old, save), mut new) = (furnished(), empty());
    new.context().restore(&save, &registry()).unwrap();
    let next = |cx: &mut Context| ([(); 3].map(|()| cx.world.spawn(())), cx.random.bits());
    assert_eq!(next(new.context()), next(old.context()));
    let (ada, world) = (new.world().named("Ada").unwrap(), new.world());
    let friends: Vec<_> = world
        .in_order::<&Friend>()
        .into_iter()
        .map(|entity| world.get::<&Friend>(entity).unwrap().0)
        .collect();
    assert!(friends[0] == ada && !world.contains(friends[1]) && !world.satisfies::<&Glitter>(ada));
    assert_eq!(new.context().stage.named("panel").unwrap().children().len(), 1);
}

#[test]
fn a_component_that_is_not_registered_is_an_error_both_ways() {
    let ((mut old, save), mut new) = (furnished(), empty());
    let message = old.context().snapshot(Registry::default().transient::<Glitter>()).unwrap_err().to_string();
    assert!(
        message.contains("neither registered nor transient") && message.contains("runegrid/"),
        "{message}"
    );
    let own = new.world().spawn(());
    assert_eq!(
        new.context().restore(&save, &Registry::default()).unwrap_err().to_string(),
        "there is no component \"friend\""
    );
    assert!(new.world().contains(own) && new.context().stage.find("panel").is_none());
}

#[test]
fn a_migration_changes_components_and_an_unknown_font_is_told_of() {
    let (mut save, mut new) = (furnished().1, Harness::new(Context::wait));
    let mut world: StoredWorld = save.get("world").unwrap();
    world.convert("Friend", "friends", |Friend(friend)| vec![friend]).unwrap();
    let unknown = new.context().restore(
        save.put("world", &world).unwrap(),
        Registry::default().component::<Vec<Entity>>("friends", &[]),
    );
    assert_eq!((unknown.unwrap(), new.world().in_order::<&Vec<Entity>>().len()), (vec!["map".to_owned()], 2));
    let font = new.context().stage.named("panel").unwrap().font.unwrap();
    assert_eq!(new.context().fonts.name_of(font), "map");
}

/// Counts the presses of all its runs.
fn counter(cx: &mut Context) {
    let slots = cx.slots("counter", 1);
    let count = slots.read("count").unwrap().map_or(0, |save| save.get("count").unwrap())
        + u32::from(cx.input.pressed('a'));
    slots.write("count", Save::default().put("count", &count).unwrap()).unwrap();
    cx.screen.print((0, 0), count.to_string(), Color::WHITE);
}

#[test]
fn a_replay_begins_with_the_saves_that_its_run_did_and_changes_none() {
    let setup = Setup { storage: Rc::new(MemoryStorage::default()), record: true, ..Setup::default() };
    Harness::with(counter, setup.clone()).press('a').press('a');
    let mut file = Vec::new();
    Harness::with(counter, setup.clone()).press('a').game().recording().unwrap().write(&mut file).unwrap();
    for file in [file, include_bytes!("format-1-with-saves.replay").to_vec()] {
        let replay = Replay::load(&Embedded::new().with("a", file), "a").ok();
        assert_eq!(Harness::with(counter, Setup { replay, ..setup.clone() }).advance(5).rows()[0], "3");
    }
    assert_eq!(Harness::with(counter, setup).rows()[0], "3");
}

#[test]
fn a_scene_that_failed_to_start_gets_no_end_in_which_to_save() {
    struct Loader;
    impl Scene for Loader {
        fn start(&mut self, cx: &mut Context) {
            cx.fail("the save cannot be read");
        }
        fn end(&mut self, cx: &mut Context) {
            cx.slots("game", 1).write("a", &Save::default()).unwrap();
        }
    }
    let mut game = Game::new(Loader, Setup::default());
    assert!(game.finish().is_err() && game.context().slots("game", 1).names().unwrap().is_empty());
}

#[test]
fn two_components_of_one_name_are_refused_and_a_reserved_entity_is_kept() {
    let (mut game, mut registry) = (empty(), Registry::default());
    let reserved = game.world().reserve_entity();
    let save = game.context().snapshot(&registry).unwrap();
    assert!(game.context().restore(&save, &registry).is_ok() && game.world().contains(reserved));
    game.world().spawn((Friend(reserved),));
    let error = game.context().snapshot(registry.component::<Friend>("runegrid/name", &[])).unwrap_err();
    assert!(error.to_string().ends_with("two types have that name"));
}
