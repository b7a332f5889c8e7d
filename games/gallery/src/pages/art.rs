//! Art from files: a TheDraw font, ANSI art at a modem's speed, a GIF and a PNG.

use runegrid::Result;
use runegrid::art::{Ansi, ArtOptions, Fitting};
use runegrid::prelude::*;

use crate::theme::*;

const TOWER: &[u8] = include_bytes!("../../assets/tower.ans");
/// What a modem of 9,600 bits a second brings in a tick.
const BYTES_A_TICK: usize = 16;

pub fn set(cx: &mut Context) -> Result<()> {
    let assets = Embedded::new()
        .with("ember.tdf", include_bytes!("../../assets/ember.tdf"))
        .with("flame.gif", include_bytes!("../../assets/flame.gif"))
        .with("planet.png", include_bytes!("../../assets/planet.png"));
    let page = page(cx);
    heading(&mut cx.stage[page].surface, (2, 0), 44, "A TheDraw font");
    heading(&mut cx.stage[page].surface, (49, 0), 13, "A GIF");
    heading(&mut cx.stage[page].surface, (2, 7), 30, "ANSI, at 9600 baud");
    cx.stage
        .add_to(page, Node::from(Banner::load(&assets, "ember.tdf")?.draw("Campfire", TEXT)?).at((2, 3)))?;
    cx.stage.add_to(page, Node::animated(Artwork::load(&assets, "flame.gif")?.animation()).at((51, 1)))?;

    let tower = cx.stage.add_to(page, Node::from(Surface::new((30, 11))).at((2, 8)))?;
    let dial = || Ansi::for_file(TOWER, &ArtOptions::default());
    let (mut ansi, mut rest) = dial();
    let (mut glyphs, mut is_stale) = (GlyphMode::HalfBlocks, true);
    cx.stage[tower].attach(behaviours::on_update(move |tower, cx| {
        if cx.input.pressed(Key::Space) {
            (ansi, rest) = dial();
            cx.stage[tower].surface.clear();
        }
        if let Some(piece) = rest.split_off(..BYTES_A_TICK.min(rest.len())).filter(|piece| !piece.is_empty())
        {
            ansi.feed(piece).unwrap_or_else(|fault| cx.fail(fault));
            ansi.draw(&mut cx.stage[tower].surface, (0, 0));
            cx.wake_in(0.0);
        }
        if cx.input.pressed('g') {
            (glyphs, is_stale) = (glyphs.next(), true);
        }
        if std::mem::take(&mut is_stale) {
            let (room, surface) = (Rect::new(34, 9, 28, 10), &mut cx.stage[page].surface);
            let fitting = Fitting { room: Some(room.size()), glyphs, ..Fitting::default() };
            surface.erase((34, 7, 30, 12));
            heading(surface, (35, 7), 27, &format!("A PNG, in {}", glyphs.name()));
            match Artwork::load_with(&assets, "planet.png", &ArtOptions { fitting, ..ArtOptions::default() })
            {
                Ok(planet) => surface.blend_from(&planet.surface(), Rect::from(room.size()), room.corner()),
                Err(error) => cx.fail(error),
            }
        }
    }));
    Ok(())
}
