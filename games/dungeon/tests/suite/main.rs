//! The dungeon, played as a person would.

use std::rc::Rc;

use runegrid::host::{MemoryStorage, Storage};
use runegrid::prelude::*;
use runegrid_dungeon::*;

const FOLDER: &str = "runegrid-dungeon";

fn start(scene: impl Scene, seed: u64, storage: &Rc<MemoryStorage>) -> Harness {
    Harness::with(scene, Setup { seed, storage: storage.clone(), ..Setup::default() })
}

fn run(game: &mut Harness) -> Run {
    game.context().resources.get::<Run>().unwrap().clone()
}

fn hero(game: &mut Harness) -> Fighter {
    let hero = run(game).hero;
    *game.world().get::<&Fighter>(hero).unwrap()
}

/// A new run on a floor that is drawn as text, in the top left corner of the screen.
fn arena(rows: &[&str]) -> Harness {
    let mut game = Harness::new(new_run());
    let (hero, cx) = (run(&mut game).hero, game.context());
    cx.world
        .in_order::<&Kind>()
        .into_iter()
        .filter(|&entity| entity != hero)
        .for_each(|entity| cx.world.despawn(entity).unwrap());
    let tiles = Field::from_fn((58, 19), |at| {
        let mark = rows.get(at.y as usize).and_then(|row| row.chars().nth(at.x as usize)).unwrap_or('#');
        let kinds = [
            ('r', Kind::Rat),
            ('g', Kind::Goblin),
            ('D', Kind::Dragon),
            ('/', Kind::Whetstone),
            ('*', Kind::Ember),
        ];
        kinds
            .iter()
            .filter(|(own, _)| *own == mark)
            .for_each(|&(_, kind)| _ = spawn(&mut cx.world, kind, at));
        (mark == '@').then(|| cx.world.insert_one(hero, Position::at(at)));
        if mark == '#' { Tile::Wall } else { Tile::Ground }
    });
    cx.resources.get_mut::<Run>().unwrap().floor = Floor { known: Field::new(tiles.size(), false), tiles };
    game.press(Key::Space);
    game
}

fn map(game: &Harness, rows: i32) -> Vec<String> {
    game.screen().read((0, 0, 20, rows)).lines().map(|row| row.trim_end().to_owned()).collect()
}

/// Plays one turn fairly well: heals, fights, gathers, and then goes down.
fn play_a_turn(game: &mut Harness) {
    let (run, fighter) = (run(game), hero(game));
    let (here, foes, pack) = (run.place(game.world()), run.foes(game.world()), run.pack(game.world()));
    let is_wanted = |kind: Kind| match kind {
        Kind::Potion => fighter.health < fighter.most / 2,
        Kind::Scroll => foes.len() > 1,
        _ => true,
    };
    if let Some(row) = pack.iter().position(|&(_, kind)| is_wanted(kind)) {
        game.press('i').press(Key::Home);
        (0..row).for_each(|_| _ = game.press(Key::Down));
        game.press(Key::Enter);
        return;
    } else if run.mana >= 3 && foes.first().is_some_and(|&(_, at)| here.steps_to(at) < 6) {
        game.press('f').press('f');
        return;
    }
    let things = game
        .world()
        .query_mut::<(&Kind, &Position)>()
        .into_iter()
        .map(|(&kind, at)| (kind, at.cell()))
        .collect::<Vec<_>>();
    let places = |wanted: &[Kind]| {
        things.iter().filter(|(kind, _)| wanted.contains(kind)).map(|&(_, at)| at).collect::<Vec<_>>()
    };
    let stairs =
        run.floor.tiles.iter().filter(|(_, tile)| **tile == Tile::Stairs).map(|(at, _)| at).collect();
    let near = foes.iter().map(|&(_, at)| at).filter(|&at| here.steps_to(at) < 2).collect();
    let goals = [
        near,
        places(&[Kind::Potion, Kind::Scroll, Kind::Whetstone, Kind::Shield]),
        places(&[Kind::Ember]),
        stairs,
    ];
    let distances =
        Distances::new(&run.floor, goals.into_iter().find(|goals| !goals.is_empty()).unwrap(), u32::MAX);
    match distances.steps_from(&run.floor, here).first().map(|&next| next - here) {
        Some(step) => game.press(char::from(b"789456123"[(3 * step.y + step.x + 4) as usize])),
        None => game.press(Key::Enter),
    };
}

#[test]
fn what_is_out_of_sight_is_hidden_or_only_remembered() {
    let mut game = arena(&["#########", "#@..#..g#", "#.......#", "#########"]);
    assert_eq!(map(&game, 4), ["#####", "#@··#", "#·······#", "#########"]);
    assert_eq!(game.advance(60).game().wake(), None);
}

#[test]
fn a_monster_hunts_round_a_corner_and_dies_in_melee() {
    let mut game = arena(&["########", "#@....g#", "#.######", "#.######", "#.######", "########"]);
    game.type_text("jjj     ");
    assert!(game.shows("The goblin hits you for") && hero(&mut game).health < 30);
    game.type_text("kkk");
    assert!(game.shows(", and it dies.") && run(&mut game).kills == 1);
}

#[test]
fn a_firebolt_is_aimed_with_keys_or_the_mouse_and_costs_mana() {
    let mut game = arena(&["###########", "#r...@....#", "#........r#", "###########"]);
    game.press('f').press(Key::Tab).press(Key::Escape);
    assert_eq!(run(&mut game).mana, 9);
    game.press('f').press('f');
    assert!(game.shows("Your firebolt burns the rat") && run(&mut game).mana == 6);
    let (_, other) = run(&mut game).foes(game.world())[0];
    assert!(game.hover(other).shows("More teeth than sense."));
    game.press('f').click(other);
    assert_eq!((run(&mut game).kills, run(&mut game).mana), (2, 3));
}

#[test]
fn a_click_walks_and_things_are_picked_up_dropped_and_used() {
    let mut game = arena(&["#######", "#@../.#", "#######"]);
    assert!(game.click((5, 1)).advance(20).shows("You pick up the whetstone."));
    game.press('i').click_on("Drop").press(Key::Left);
    assert_eq!(map(&game, 2)[1], "#···@/#");
    game.press(Key::Right).press('i').click_on("Use");
    assert_eq!(hero(&mut game).attack, 6);
}

#[test]
fn death_and_victory_end_the_run() {
    assert!(arena(&["####", "#@*#", "####"]).press(Key::Right).shows("The Ember is yours."));
    let mut game = arena(&["####", "#@D#", "####"]);
    assert!(game.type_text(".....").shows("The deep keeps you."));
    assert!(!game.click_on("Title").advance(40).shows("Continue"));
}

#[test]
fn a_run_can_be_won() {
    let outcome = |seed| {
        let mut game = start(new_run(), seed, &Rc::default());
        (0..3000).find_map(|_| {
            play_a_turn(&mut game);
            run(&mut game).outcome
        })
    };
    assert!((0..6).map(outcome).any(|outcome| outcome.unwrap()));
}

#[test]
fn a_run_that_is_saved_and_loaded_ends_as_one_that_was_not() {
    let [whole, broken] = [1, 5].map(|parts| {
        let storage = Rc::default();
        for part in 0..parts {
            let mut game =
                if part == 0 { start(new_run(), 3, &storage) } else { start(game(), 100 + part, &storage) };
            if part > 0 {
                game.click_on("Continue").advance(40);
            }
            (0..300 / parts).for_each(|_| play_a_turn(&mut game));
            assert!(part + 1 < parts || (run(&mut game).depth > 1 && run(&mut game).kills > 3));
            game.game().finish().unwrap();
        }
        storage.read(FOLDER, "run.save").unwrap().unwrap()
    });
    assert!(whole == broken);
}

#[test]
fn a_damaged_save_is_explained_and_kept() {
    let storage = Rc::new(MemoryStorage::default());
    storage.write(FOLDER, "run.save", b"RUNES").unwrap();
    storage.write(FOLDER, "run.previous", include_bytes!("version-1.save")).unwrap();
    let mut game = start(game(), 0, &storage);
    assert!(
        game.shows("Cannot continue") && game.shows("run.save") && game.shows("damaged"),
        "{}",
        game.screen()
    );
    game.click_on("OK")
        .click_on("Earlier save")
        .advance(40)
        .press(Key::Escape)
        .click_on("Save and quit")
        .advance(40);
    assert!(game.shows("Continue"));
    assert_eq!(storage.read(FOLDER, "run.kept-1").unwrap().unwrap(), b"RUNES");
}

#[test]
fn a_save_of_version_1_is_continued() {
    let storage = Rc::new(MemoryStorage::default());
    storage.write(FOLDER, "run.save", include_bytes!("version-1.save")).unwrap();
    let mut game = start(game(), 0, &storage);
    assert!(
        game.click_on("Continue").advance(40).shows("Pack   !?!") && game.shows("You pick up the scroll.")
    );
    assert_eq!(run(&mut game).turn, 125);
}

fn continued(storage: &Rc<MemoryStorage>) -> Harness {
    let mut game = start(game(), 0, storage);
    game.click_on("Continue").advance(40);
    game
}

#[test]
fn a_run_that_is_killed_on_its_first_floor_is_there_to_continue() {
    let storage: Rc<MemoryStorage> = Rc::default();
    let setup = Setup { storage: storage.clone(), autosave: true, ..Setup::default() };
    let mut game = Harness::with(new_run(), setup);
    assert_eq!(run(&mut continued(&storage)).turn, 0);
    game.type_text("...").advance(130);
    assert_eq!(run(&mut continued(&storage)).turn, 3);
}

#[test]
fn a_copy_that_was_left_idle_does_not_replace_a_later_save_as_it_closes() {
    let storage = Rc::default();
    start(new_run(), 0, &storage).type_text("..").game().finish().unwrap();
    let mut idle = continued(&storage);
    continued(&storage).type_text("...............").game().finish().unwrap();
    idle.game().finish().unwrap();
    assert_eq!(run(&mut continued(&storage)).turn, 17);
}

#[test]
fn dying_in_one_copy_leaves_the_run_of_the_other() {
    let storage = Rc::default();
    start(new_run(), 0, &storage).game().finish().unwrap();
    let mut doomed = continued(&storage);
    continued(&storage).type_text("...").game().finish().unwrap();

    let beside = run(&mut doomed).place(doomed.world()) + (1, 0);
    spawn(doomed.world(), Kind::Dragon, beside);
    assert!(doomed.type_text("..........").shows("The deep keeps you."));
    doomed.game().finish().unwrap();
    assert_eq!(run(&mut continued(&storage)).turn, 3);
}

#[test]
fn where_saves_do_not_last_it_says_so_and_does_not_offer_to_save() {
    let abilities = Abilities { keeps_saves: false, ..Abilities::default() };
    let mut game = Harness::with(game(), Setup { abilities, ..Setup::default() });
    assert!(game.shows("Nothing is saved"));
    game.click_on("New game").advance(40).press(Key::Escape);
    assert!(game.shows("Nothing is saved here once you leave."));
    assert!(!game.shows("Save and quit"));
}
