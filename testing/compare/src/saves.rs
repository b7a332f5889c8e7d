//! The `saves` suite: saving and loading 100,000 entities, beside 10,000.

use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::Report;
use crate::timing::{consume, race};

const VERSION: u32 = 1;

pub fn run(report: &Report) -> Result<()> {
    let registry = Registry::default();
    let save = |game: &mut Harness| game.context().snapshot(&registry)?.to_bytes(VERSION);
    let load = |game: &mut Harness, file: &[u8]| {
        let (save, _) = Save::from_bytes(file, VERSION)?;
        game.context().restore(&save, &registry)
    };

    let mut large_game = game_with_entities(100_000)?;
    let mut small_game = game_with_entities(10_000)?;
    let large_file = save(&mut large_game)?;
    let small_file = save(&mut small_game)?;

    load(&mut large_game, &large_file)?;
    let saved_again = save(&mut large_game)?;
    if saved_again != large_file {
        return Err(Error::new("a world does not load as it was saved"));
    }

    let [large, small] =
        race(3, [&mut || consume(save(&mut large_game)), &mut || consume(save(&mut small_game))]);
    report.row("100k", "save_ms", large / 1000.0, &[("10k", small / 1000.0)])?;

    let mut load_large = || consume(load(&mut large_game, &large_file));
    let mut load_small = || consume(load(&mut small_game, &small_file));
    let [large, small] = race(3, [&mut load_large, &mut load_small]);
    report.row("100k", "load_ms", large / 1000.0, &[("10k", small / 1000.0)])?;

    let uniform = Surface::filled((240, 67), Cell::new('.', Color::GRAY.on(Color::NAVY)));
    let file = Save::default().put("surface", &uniform)?.to_bytes(VERSION)?;
    report.row("surface", "bytes", file.len() as f64, &[])?;
    Ok(())
}

/// A game of `count` entities. Another `count` were spawned and despawned, so every other id is free.
fn game_with_entities(count: i32) -> Result<Harness> {
    let goblin = |index| {
        let position = Position::at((index % 300, index / 300));
        (position, Look::new('g', Color::GREEN), Name(format!("goblin {index}")))
    };
    let mut game = Harness::new(Context::wait);
    let entities: Vec<_> = game.world().spawn_batch((0..2 * count).map(goblin)).collect();
    for entity in entities.into_iter().step_by(2) {
        game.world().despawn(entity)?;
    }
    Ok(game)
}
