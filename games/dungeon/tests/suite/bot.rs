//! A bot that plays the game, for the long tests.

use runegrid::prelude::*;
use runegrid_dungeon::{Kind, Run, Tile};

use crate::{hero, run};

const BOLT_COST: u32 = 3;
/// The keypad's digit for each step, by row and column.
const KEYPAD: [[char; 3]; 3] = [['7', '8', '9'], ['4', '5', '6'], ['1', '2', '3']];

/// Plays one turn fairly well: heals, fights, gathers, and then goes down.
pub fn play_a_turn(game: &mut Harness) {
    let run = run(game);
    let hero = hero(game);
    let here = run.hero_cell(game.world());
    let monsters: Vec<Point> = run.monsters_in_sight(game.world()).into_iter().map(|(_, at)| at).collect();

    let is_wanted = |kind: Kind| match kind {
        Kind::Potion => hero.health < hero.max_health / 2,
        Kind::Scroll => monsters.len() > 1,
        _ => true,
    };
    if let Some(row) = run.pack(game.world()).iter().position(|&(_, kind)| is_wanted(kind)) {
        use_item(game, row);
    } else if run.mana >= BOLT_COST && monsters.iter().any(|&at| here.steps_to(at) < 6) {
        game.press('f').press('f');
    } else {
        let distances = Distances::new(&run.floor, goals(&run, game.world(), &monsters), u32::MAX);
        if let Some(&next) = distances.steps_from(&run.floor, here).first() {
            let key = next - here + (1, 1);
            game.press(KEYPAD[key.y as usize][key.x as usize]);
        } else {
            game.press(Key::Enter);
        }
    }
}

fn use_item(game: &mut Harness, row: usize) {
    game.press('i').press(Key::Home);
    for _ in 0..row {
        game.press(Key::Down);
    }
    game.press(Key::Enter);
}

/// Returns the cells to head for. In order of priority, these are adjacent monsters, items, the Ember and the stairs.
fn goals(run: &Run, world: &World, monsters: &[Point]) -> Vec<Point> {
    let here = run.hero_cell(world);
    let beside = monsters.iter().copied().filter(|&at| here.steps_to(at) < 2).collect();
    let items = cells_of(world, &[Kind::Potion, Kind::Scroll, Kind::Whetstone, Kind::Shield]);
    let ember = cells_of(world, &[Kind::Ember]);
    let stairs = run.floor.tiles.area().points().filter(|&at| run.floor.tiles[at] == Tile::Stairs).collect();
    [beside, items, ember, stairs].into_iter().find(|cells| !cells.is_empty()).unwrap()
}

fn cells_of(world: &World, kinds: &[Kind]) -> Vec<Point> {
    let mut things = world.query::<(&Kind, &Position)>();
    things.iter().filter(|(kind, _)| kinds.contains(kind)).map(|(_, position)| position.cell()).collect()
}
