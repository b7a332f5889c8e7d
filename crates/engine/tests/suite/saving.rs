//! A scene in a save.

use std::collections::BTreeMap;
use std::rc::Rc;

use runegrid_core::{
    Animation, Color, Decorator, Embedded, Glyph, Key, LineStyle, MemoryStorage, Style, Surface, Text, markup,
};
use runegrid_ecs::{Name, Packed, Registry, StoredWorld, Tags, WorldExt};
use runegrid_engine::{
    Axis, Bindings, Context, Entity, Game, Harness, Inactive, Look, Node, Position, Replay, Scene, Setup,
    Timer, Zone,
};
use runegrid_raster::Font;
use runegrid_saves::Save;
use runegrid_ui::Theme;
use serde::{Deserialize, Serialize};

use crate::replay::file_of;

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
    game.context().fonts.add("map", Font::built_in());
    game
}

fn restored(save: &Save) -> Harness {
    let mut game = empty();
    let unknown_fonts = game.context().restore(save, &registry()).unwrap();
    assert_eq!(unknown_fonts, Vec::<String>::new());
    game
}

/// A game with something of each kind that a save can hold. `format-1.save` was made from this game, so it must not change.
fn furnished() -> Harness {
    let mut game = empty();
    let cx = game.context();
    furnish_stage(cx);
    furnish_world(cx);
    cx.random.bits();
    cx.input.bind("jump", [Key::Space, 'é'.into()]);
    cx.input.bind_axis("run", Axis::new([Key::Left], [Key::Function(2)]).carried_by("jump"));
    game
}

fn fancy_style() -> Style {
    let decorator = Decorator::new(Glyph::tile(300), Color::DEFAULT);
    Color::indexed(3).on(Color::NAVY.with_alpha(9)).bold().decorated(decorator)
}

fn furnish_stage(cx: &mut Context) {
    let surface = Surface::from_text(Text::new("x勇e\u{301}\nab", fancy_style()));
    let mut panel = Node::from(surface).named("panel").at((1, 0));
    panel.surface.set_view((1, 0, 3, 2));
    panel.font = cx.fonts.find("map").map(|font| font.scaled(2));
    panel.opacity = 0.9;
    panel.cursor.move_to((1, 1));
    let panel = cx.stage.add(panel);

    let mut animation = Animation::glyphs("|/-", Color::RED, 3.0);
    animation.step();
    let spinner = cx.stage.add_to(panel, Node::animated(animation).at((4, 0))).unwrap();
    cx.stage.focus(spinner);
}

/// Ada's friend has been despawned, and the inn's friend is Ada.
fn furnish_world(cx: &mut Context) {
    let hero = || (Name::from("Ada"), Tags::from(["hero"]), Glitter);
    let gone = cx.world.spawn(hero());
    let ada = cx.world.spawn(hero());
    let lost = cx.world.spawn(hero());
    cx.world.despawn(lost).unwrap();
    cx.world.despawn(gone).unwrap();

    let look = Look::new('@', Color::GOLD).with_hitbox((0, 0, 2, 1));
    cx.world.insert(ada, (Position::at((7, 2)), look, Friend(lost))).unwrap();
    cx.world.spawn((Friend(ada), Inactive, Zone::new("inn", (0, 0, 2, 2))));
}

fn furnished_save() -> Save {
    furnished().context().snapshot(&registry()).unwrap()
}

fn format_1_save() -> Save {
    let (save, version) = Save::from_bytes(include_bytes!("format-1.save"), 3).unwrap();
    assert_eq!(version, 3);
    save
}

/// Everything in a snapshot except the order of its queries, which the first saves did not have.
#[derive(Debug, PartialEq)]
struct Contents {
    world: UnorderedWorld,
    rest: Save,
}

#[derive(Debug, PartialEq, Deserialize)]
struct UnorderedWorld {
    entities: Vec<Entity>,
    free: Vec<Entity>,
    components: BTreeMap<String, Packed>,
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
fn a_scene_in_a_save_of_format_1_is_restored_whole() {
    assert_eq!(Contents::of(&mut restored(&format_1_save())), Contents::of(&mut furnished()));
}

#[test]
fn a_scene_in_a_save_of_format_1_looks_as_it_did() {
    let mut game = restored(&format_1_save());
    assert_eq!(game.advance(1).rows(), [" 勇e\u{301} /", " b", "       @"]);
    assert_eq!(game.screen(), furnished().advance(1).screen());
}

fn assert_has_a_value_of_each_engine_type(save: &Save) {
    assert_eq!(save.get::<Bindings>("keys").unwrap(), furnished().context().input.bindings());
    assert_eq!(save.get::<Style>("style").unwrap(), fancy_style());
    assert_eq!(save.get::<Theme>("theme").unwrap().lines, LineStyle::custom("abc"));
    assert_eq!(save.get::<Text>("text").unwrap().to_string(), "a\nb");
    assert_eq!(save.get::<Timer>("timer").unwrap(), Timer::every(2.0));
}

#[test]
fn the_engines_types_can_be_read_from_a_save_of_format_1() {
    assert_has_a_value_of_each_engine_type(&format_1_save());
}

#[test]
fn the_engines_types_come_back_from_a_save() {
    let mut save = Save::default();
    save.put("keys", &furnished().context().input.bindings()).unwrap();
    save.put("style", &fancy_style()).unwrap();
    save.put("theme", &Theme { lines: LineStyle::custom("abc"), ..Theme::paper() }).unwrap();
    save.put("text", &markup!("[c:r f:x,0,9]a\nb")).unwrap();
    save.put("timer", &Timer::every(2.0)).unwrap();
    assert_has_a_value_of_each_engine_type(&save);
}

#[test]
fn a_restored_world_gives_out_the_ids_that_it_would_have() {
    let mut old = furnished();
    let mut new = restored(&furnished_save());
    for _ in 0..3 {
        assert_eq!(new.world().spawn(()), old.world().spawn(()));
    }
}

#[test]
fn random_numbers_go_on_as_they_would_have() {
    assert_eq!(restored(&furnished_save()).context().random.bits(), furnished().context().random.bits());
}

#[test]
fn a_reference_finds_an_entity_only_if_it_did_before_the_save() {
    let mut game = restored(&furnished_save());
    let world = game.world();
    let friend_of = |entity| world.get::<&Friend>(entity).unwrap().0;
    let ada = world.named("Ada").unwrap();
    let inn = world.in_order::<&Zone>()[0];
    assert_eq!(friend_of(inn), ada);
    assert!(!world.contains(friend_of(ada)));
}

#[test]
fn a_transient_component_is_left_out() {
    assert_eq!(restored(&furnished_save()).world().in_order::<&Glitter>(), []);
}

#[test]
fn a_restored_node_has_its_children() {
    let mut game = restored(&furnished_save());
    assert_eq!(game.context().stage.named("panel").unwrap().children().len(), 1);
}

#[test]
fn a_reserved_entity_is_kept() {
    let mut game = empty();
    let reserved = game.world().reserve_entity();
    let save = game.context().snapshot(&registry()).unwrap();
    assert!(restored(&save).world().contains(reserved));
}

#[test]
fn saving_an_unregistered_component_is_an_error_that_says_which() {
    let error = furnished().context().snapshot(Registry::default().transient::<Glitter>()).unwrap_err();
    let message = error.to_string();
    let clue = if cfg!(debug_assertions) { "nor transient: suite::saving::Friend" } else { "runegrid/look" };
    assert!(message.contains(clue), "{message}");
}

#[test]
fn loading_an_unregistered_component_is_an_error_that_names_it() {
    let error = empty().context().restore(&furnished_save(), &Registry::default()).unwrap_err();
    assert_eq!(error.to_string(), "there is no component \"friend\"");
}

#[test]
fn a_restore_that_fails_changes_nothing() {
    let mut game = empty();
    game.world().spawn(());
    let before = Contents::of(&mut game);
    game.context().restore(&furnished_save(), &Registry::default()).unwrap_err();
    assert_eq!(Contents::of(&mut game), before);
}

#[test]
fn two_components_of_one_name_are_refused() {
    let mut game = empty();
    game.world().spawn((Friend(Entity::DANGLING),));
    let error =
        game.context().snapshot(Registry::default().component::<Friend>("runegrid/name", &[])).unwrap_err();
    assert_eq!(error.to_string(), "cannot make a \"runegrid/name\": two types have that name");
}

#[test]
fn a_migration_can_convert_a_component() {
    let mut save = furnished_save();
    let mut world: StoredWorld = save.get("world").unwrap();
    world.convert("Friend", "friends", |Friend(friend)| vec![friend]).unwrap();
    save.put("world", &world).unwrap();

    let mut game = empty();
    game.context().restore(&save, Registry::default().component::<Vec<Entity>>("friends", &[])).unwrap();
    assert_eq!(game.world().in_order::<&Vec<Entity>>().len(), 2);
}

#[test]
fn a_restore_returns_the_fonts_that_the_game_lacks() {
    let mut game = Harness::new(Context::wait);
    assert_eq!(game.context().restore(&furnished_save(), &registry()).unwrap(), ["map"]);
}

#[test]
fn a_node_keeps_the_name_of_a_font_that_the_game_lacks() {
    let mut game = Harness::new(Context::wait);
    let cx = game.context();
    cx.restore(&furnished_save(), &registry()).unwrap();
    let font = cx.stage.named("panel").unwrap().font.unwrap();
    assert_eq!(cx.fonts.name_of(font), "map");
}

/// Shows how often A has been pressed, in all its runs.
fn counter(cx: &mut Context) {
    let slots = cx.slots("counter", 1);
    let mut count: u32 = match slots.read("count").unwrap() {
        Some(save) => save.get("count").unwrap(),
        None => 0,
    };
    if cx.input.pressed('a') {
        count += 1;
    }
    slots.write("count", Save::default().put("count", &count).unwrap()).unwrap();
    cx.screen.print((0, 0), count.to_string(), Color::WHITE);
}

/// The file of a run of `counter` that found a count of 2, and made that 3.
fn recording_of_a_second_run() -> Vec<u8> {
    let setup = Setup { record: true, ..Setup::default() };
    Harness::with(counter, setup.clone()).press('a').press('a');
    let mut second_run = Harness::with(counter, setup);
    file_of(&second_run.press('a').game().recording().unwrap())
}

fn replayed(file: Vec<u8>, storage: &Rc<MemoryStorage>) -> Harness {
    let replay = Replay::load(&Embedded::new().with("a", file), "a").unwrap();
    let mut game =
        Harness::with(counter, Setup { replay: Some(replay), storage: storage.clone(), ..Setup::default() });
    game.advance(5);
    game
}

#[test]
fn a_replay_begins_with_the_saves_that_its_run_did() {
    for file in [recording_of_a_second_run(), include_bytes!("format-1-with-saves.replay").to_vec()] {
        assert_eq!(replayed(file, &Rc::default()).rows()[0], "3");
    }
}

#[test]
fn a_replay_leaves_the_players_saves_alone() {
    let storage = Rc::default();
    replayed(recording_of_a_second_run(), &storage);
    assert_eq!(*storage, MemoryStorage::default());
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
    game.finish().unwrap_err();
    assert_eq!(game.context().slots("game", 1).names().unwrap(), Vec::<String>::new());
}
