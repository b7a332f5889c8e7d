use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use runegrid::prelude::*;
use runegrid::{Game, TICK};

use crate::all_of;

const HEADER: usize = 20;

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry
        .component::<Body>("body", &[])
        .component::<Controller>("controller", &[])
        .component::<Route>("route", &[]);
    registry
}

/// An input is a save's contents, which are packed here: a fuzzer would not get past the checksum.
pub fn read(input: &[u8]) -> runegrid::Result<()> {
    _ = Save::from_bytes(input, 1);
    let (versions, body) =
        ([1, 0, 0, 0, 1, 0, 0, 0], all_of(DeflateEncoder::new(input, Compression::none())));
    let mut sum = flate2::Crc::new();
    sum.update(&[&versions[..], &body].concat());
    let (save, _) =
        Save::from_bytes(&[b"RUNESAVE", &versions[..], &sum.sum().to_le_bytes(), &body].concat(), 1)?;

    let mut game = Game::new(|_: &mut Context| (), Setup { size: Size::new(12, 4), ..Setup::default() });
    let cx = game.context_mut();
    cx.restore(&save, &registry())?;
    cx.input.bind_all(save.get("bindings")?);
    save.get::<Timer>("timer")?.advance(cx.time);
    save.get::<Field<bool>>("walls").map(|walls| Sight::new(&walls, (0, 0), 3))?;
    cx.screen.print_text((0, 0), &save.get::<Text>("text")?);
    Physics::default().step(&mut cx.world, &|_| runegrid::physics::Footing::Open, 0.1)?;
    cx.stage.named("note")?.writer().write("more words\n");
    game.step(TICK * 2, [Event::mouse(MouseAction::Press(MouseButton::Left), (1, 1))]);
    let frame = game.draw();
    crate::show(runegrid::raster::Flattener::default().flatten(frame, frame.size, ColorDepth::TrueColor));
    Ok(())
}

fn seed(cx: &mut Context) -> Result<Vec<u8>, SaveError> {
    let spark = Animation::glyphs("^*", Color::ORANGE, 0.4);
    // Each value is packed with its length, so a number can only become extreme if it is wide already.
    let (far, odd) = (Point::new(70_000, -70_000), vec2(1.1, 2.2));
    cx.world.spawn((
        Position(odd),
        Look::animated(spark.clone().centered_on(far)).with_hitbox(Rect::at(far, (70_000, 70_000))),
    ));
    cx.world
        .spawn((Zone::new("far", Rect::at(far, (70_000, 70_000))).showing(Cell::BLANK), Body::new(odd, odd)));
    let mut stray = Node::new((2, 2)).at(far);
    (stray.pixel_offset, stray.shows_entities) = (odd, true);
    stray.cursor.move_to(far);
    cx.stage.add(stray);
    let gone = cx.world.spawn(());
    cx.world.spawn((Position::at((1, 1)), Look::animated(spark.clone()), Name::from("a"), Tags::from(["b"])));
    cx.world.spawn((Zone::new("inn", (0, 0, 2, 2)),));
    cx.world.spawn((
        Body::new(Vec2::ONE, Vec2::ONE),
        Controller::default(),
        Route::new([Vec2::ZERO, Vec2::X], 1.0),
    ));
    _ = cx.world.despawn(gone);
    let note = cx.stage.add(Node::from(Surface::from_text("勇a")).named("note"));
    _ = cx.stage.add_to(note, Node::animated(spark));
    cx.stage.focus(note);
    cx.input.bind("jump", ['j']);
    let mut save = cx.snapshot(&registry())?;
    save.put("bindings", &cx.input.bindings())?.put("timer", &Timer::every(1.0))?;
    save.put("walls", &Field::new((2, 2), false))?.put("text", &Text::new("a", Color::RED))?;
    Ok(all_of(DeflateDecoder::new(&save.to_bytes(1)?[HEADER..])))
}

pub fn seeds() -> Vec<Vec<u8>> {
    vec![seed(Harness::new(Context::wait).context()).expect("all of it can be saved")]
}
