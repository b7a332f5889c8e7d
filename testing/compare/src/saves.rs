//! The `saves` suite: saving and loading 100,000 entities, beside 10,000.

use runegrid::prelude::*;
use runegrid::{Error, Result};

use crate::report::{Report, race};

/// A scene of `count` entities, with the ids of as many again free.
fn scene(count: i32) -> Harness {
    let mut game = Harness::new(Context::wait);
    let thing = |index| {
        (
            Position::at((index % 300, index / 300)),
            Look::new('g', Color::GREEN),
            Name(format!("goblin {index}")),
        )
    };
    let all: Vec<_> = game.world().spawn_batch((0..2 * count).map(thing)).collect();
    all.into_iter().step_by(2).for_each(|entity| _ = game.world().despawn(entity));
    game
}

pub fn run(report: &mut Report) -> Result<()> {
    let (registry, mut games) = (&Registry::default(), [100_000, 10_000].map(scene));
    let save = |game: &mut Harness| game.context().snapshot(registry)?.to_bytes(1);
    let load =
        |game: &mut Harness, file: &[u8]| game.context().restore(&Save::from_bytes(file, 1)?.0, registry);
    let files = [save(&mut games[0])?, save(&mut games[1])?];
    let [many, few] = &mut games;
    if load(many, &files[0]).and_then(|_| save(many))? != files[0] {
        return Err(Error::new("a world does not load as it was saved"));
    }
    let saving = race(3, [&mut || _ = save(many), &mut || _ = save(few)]);
    let loading = race(3, [&mut || _ = load(many, &files[0]), &mut || _ = load(few, &files[1])]);
    for (metric, [many, few]) in [("save_ms", saving), ("load_ms", loading)] {
        report.row("100k", metric, many / 1000.0, &[("10k", few / 1000.0)])?;
    }
    let uniform = Save::default()
        .put("surface", &Surface::filled((240, 67), Cell::new('.', Color::GRAY.on(Color::NAVY))))?
        .to_bytes(1)?;
    Ok(report.row("surface", "bytes", uniform.len() as f64, &[])?)
}
