//! Saves, with a snapshot of a game and a value of each kind that has a format of its own.

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use runegrid::physics::Footing;
use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{Game, TICK};

use crate::support::{check_printable, read_all};

/// The signature, two versions and a checksum.
const HEADER_SIZE: usize = 20;
const FORMAT_VERSION: u32 = 1;
const GAME_VERSION: u32 = 1;

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.component::<Body>("body", &[]);
    registry.component::<Controller>("controller", &[]);
    registry.component::<Route>("route", &[]);
    registry
}

/// An input is a save's contents, which are packed here, since a fuzzer would not get past the checksum.
pub fn read(input: &[u8]) -> runegrid::Result<()> {
    // Read as a whole file, the input is nearly always refused, but this exercises the parsing of the header.
    _ = Save::from_bytes(input, GAME_VERSION);

    let (save, _) = Save::from_bytes(&pack(input), GAME_VERSION)?;
    let mut game = Game::new(|_: &mut Context| (), Setup { size: Size::new(12, 4), ..Setup::default() });
    restore_and_use(&save, game.context_mut())?;

    game.step(TICK * 2, [Event::mouse(MouseAction::Press(MouseButton::Left), (1, 1))]);
    let frame = game.draw();
    check_printable(Flattener::default().flatten(frame, frame.size, ColorDepth::TrueColor));
    Ok(())
}

/// The file of a save that has these contents.
fn pack(contents: &[u8]) -> Vec<u8> {
    let versions = [FORMAT_VERSION.to_le_bytes(), GAME_VERSION.to_le_bytes()].concat();
    let body = read_all(DeflateEncoder::new(contents, Compression::none()));
    let mut checksum = flate2::Crc::new();
    checksum.update(&versions);
    checksum.update(&body);
    [b"RUNESAVE".as_slice(), &versions, &checksum.sum().to_le_bytes(), &body].concat()
}

fn restore_and_use(save: &Save, cx: &mut Context) -> runegrid::Result<()> {
    cx.restore(save, &registry())?;
    cx.input.bind_all(save.get("bindings")?);

    let mut timer: Timer = save.get("timer")?;
    timer.advance(cx.time);
    let walls: Field<bool> = save.get("walls")?;
    Sight::new(&walls, (0, 0), 3);
    let text: Text = save.get("text")?;
    cx.screen.print_text((0, 0), &text);

    Physics::default().step(&mut cx.world, &|_| Footing::Open, 0.1)?;
    cx.stage.named("note")?.writer().write("more words\n");
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut game = Harness::new(Context::wait);
    let contents = save_contents(game.context()).expect("all of it can be saved");
    vec![contents]
}

fn save_contents(cx: &mut Context) -> runegrid::Result<Vec<u8>> {
    add_wide_numbers(cx);
    add_ordinary_things(cx)?;

    let mut save = cx.snapshot(&registry())?;
    save.put("bindings", &cx.input.bindings())?;
    save.put("timer", &Timer::every(1.0))?;
    save.put("walls", &Field::new((2, 2), false))?;
    save.put("text", &Text::new("a", Color::RED))?;

    let file = save.to_bytes(GAME_VERSION)?;
    Ok(read_all(DeflateDecoder::new(&file[HEADER_SIZE..])))
}

fn spark() -> Animation {
    Animation::glyphs("^*", Color::ORANGE, 0.4)
}

/// Adds values whose numbers take many bytes. Each value is packed with its length, so a fuzzer can make a number extreme only
/// if its encoding is already long.
fn add_wide_numbers(cx: &mut Context) {
    let far = Point::new(70_000, -70_000);
    let huge = Rect::at(far, (70_000, 70_000));
    let inexact = vec2(1.1, 2.2);

    cx.world.spawn((Position(inexact), Look::animated(spark().centered_on(far)).with_hitbox(huge)));
    cx.world.spawn((Zone::new("far", huge).showing(Cell::BLANK), Body::new(inexact, inexact)));

    let mut node = Node::new((2, 2)).at(far);
    node.pixel_offset = inexact;
    node.shows_entities = true;
    node.cursor.move_to(far);
    cx.stage.add(node);
}

fn add_ordinary_things(cx: &mut Context) -> runegrid::Result<()> {
    let despawned = cx.world.spawn(());
    cx.world.spawn((Position::at((1, 1)), Look::animated(spark()), Name::from("a"), Tags::from(["b"])));
    cx.world.spawn((Zone::new("inn", (0, 0, 2, 2)),));
    let route = Route::new([Vec2::ZERO, Vec2::X], 1.0);
    cx.world.spawn((Body::new(Vec2::ONE, Vec2::ONE), Controller::default(), route));
    cx.world.despawn(despawned)?;

    let note = cx.stage.add(Node::from(Surface::from_text("勇a")).named("note"));
    cx.stage.add_to(note, Node::animated(spark()))?;
    cx.stage.focus(note);
    cx.input.bind("jump", ['j']);
    Ok(())
}
