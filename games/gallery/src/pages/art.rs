//! Art from files: a TheDraw font, ANSI art at a modem's speed, a GIF and a PNG.

use runegrid::Result;
use runegrid::art::{Ansi, ArtOptions, Fitting};
use runegrid::prelude::*;

use crate::actions::{DIAL, OTHER_GLYPHS};
use crate::theme::{TEXT, add_page, heading};

const TOWER: &[u8] = include_bytes!("../../assets/tower.ans");
/// The bytes that a 9,600 baud modem delivers in one tick.
const BYTES_PER_TICK: usize = 16;
const PLANET_AREA: Rect = Rect::new(34, 9, 28, 10);

fn assets() -> Embedded {
    Embedded::new()
        .with("ember.tdf", include_bytes!("../../assets/ember.tdf"))
        .with("flame.gif", include_bytes!("../../assets/flame.gif"))
        .with("planet.png", include_bytes!("../../assets/planet.png"))
}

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
    cx.stage.add_to(page, Node::from(Surface::new((30, 11))).at((2, 8)).with(Modem::dial()))?;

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
    unsent: &'static [u8],
}

impl Modem {
    fn dial() -> Self {
        let (ansi, unsent) = Ansi::for_file(TOWER, &ArtOptions::default());
        Self { ansi, unsent }
    }
}

impl Behaviour for Modem {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        if cx.input.pressed(DIAL) {
            *self = Self::dial();
            cx.stage[node].surface.clear();
        }
        if self.unsent.is_empty() {
            return;
        }
        let (bytes, rest) = self.unsent.split_at(BYTES_PER_TICK.min(self.unsent.len()));
        self.unsent = rest;
        if let Err(error) = self.ansi.feed(bytes) {
            cx.fail(error);
        }
        self.ansi.draw(&mut cx.stage[node].surface, (0, 0));
        cx.wake_in(0);
    }
}
