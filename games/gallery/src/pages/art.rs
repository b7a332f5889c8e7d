//! Art from files: a TheDraw font, ANSI art at a modem's speed, a GIF and a PNG.

use runegrid::Result;
use runegrid::art::{Ansi, ArtOptions, Fitting};
use runegrid::prelude::*;

use crate::actions::{DIAL, OTHER_GLYPHS};
use crate::assets::assets;
use crate::theme::{TEXT, add_page, heading};

/// The bytes that a 9,600 baud modem delivers in one tick.
const BYTES_PER_TICK: usize = 16;
const PLANET_AREA: Rect = Rect::new(34, 9, 28, 10);

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    let canvas = &mut cx.stage[page].surface;
    heading(canvas, (2, 0), 44, "A TheDraw font");
    heading(canvas, (49, 0), 13, "A GIF");
    heading(canvas, (2, 7), 30, "ANSI, at 9600 baud");

    let letters = Banner::load(&assets(), "ember.tdf")?.draw("Campfire", TEXT)?;
    cx.stage.add_to(page, Node::from(letters).at((2, 3)))?;
    let flame = Artwork::load(&assets(), "flame.gif")?.animation();
    cx.stage.add_to(page, Node::animated(flame).at((51, 1)))?;
    cx.stage.add_to(page, Node::from(Surface::new((30, 11))).at((2, 8)).with(Modem::dial()?))?;

    let mut glyphs = GlyphMode::HalfBlocks;
    paint_planet(&mut cx.stage[page].surface, glyphs)?;
    cx.systems.add("other glyphs", move |cx| {
        if cx.input.pressed(OTHER_GLYPHS) {
            glyphs = glyphs.next();
            paint_planet(&mut cx.stage[page].surface, glyphs)?;
        }
        Ok(())
    });
    Ok(())
}

fn paint_planet(page: &mut Canvas, glyphs: GlyphMode) -> Result<()> {
    let fitting = Fitting { room: Some(PLANET_AREA.size()), glyphs, ..Fitting::default() };
    let planet =
        Artwork::load_with(&assets(), "planet.png", &ArtOptions { fitting, ..ArtOptions::default() })?;
    page.erase((34, 7, 30, 12));
    heading(page, (35, 7), 27, &format!("A PNG, in {}", glyphs.name()));
    page.blend_from(&planet.surface(), Rect::from(PLANET_AREA.size()), PLANET_AREA.corner());
    Ok(())
}

/// A behaviour that draws the tower on its node, a few bytes in each tick.
struct Modem {
    ansi: Ansi,
    bytes: Vec<u8>,
    sent_count: usize,
}

impl Modem {
    fn dial() -> Result<Self> {
        let file = assets().read("tower.ans".as_ref())?.into_owned();
        let (ansi, body) = Ansi::for_file(&file, &ArtOptions::default());
        Ok(Self { ansi, bytes: body.to_vec(), sent_count: 0 })
    }
}

impl Behaviour for Modem {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        if cx.input.pressed(DIAL) {
            match Self::dial() {
                Ok(modem) => *self = modem,
                Err(error) => cx.fail(error),
            }
            cx.stage[node].surface.clear();
        }
        let Some(bytes) = self.bytes[self.sent_count..].chunks(BYTES_PER_TICK).next() else { return };
        self.sent_count += bytes.len();
        if let Err(error) = self.ansi.feed(bytes) {
            cx.fail(error);
        }
        self.ansi.draw(&mut cx.stage[node].surface, (0, 0));
        cx.wake_in(0);
    }
}
