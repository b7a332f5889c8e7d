//! The art of the player, the coins and the sky.

use std::sync::Arc;

use runegrid::prelude::*;

/// Behind a map that has no background colour.
const SKY: Color = Color::hex(0x8ac9f5);
/// The same for a map of glyphs, whose colours are chosen for a dark terminal.
const NIGHT: Color = Color::hex(0x10121c);

/// The pictures on the sheet, from the left.
#[derive(Clone, Copy)]
enum Pose {
    Standing,
    Striding,
    Passing,
    Jumping,
    Coin,
    CoinTurned,
}

pub struct Looks {
    sheet: Arc<Picture>,
    backdrop: Color,
}

impl Looks {
    pub fn load(map: &Map) -> runegrid::Result<Self> {
        let mut tiles = map.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
        let backdrop = if tiles.any(|tile| tile.properties.text("glyph").is_some()) { NIGHT } else { SKY };
        Ok(Self {
            sheet: Arc::new(runegrid::art::decode_image(include_bytes!("../assets/sprites.png"))?),
            backdrop,
        })
    }

    pub fn draw_level(&self, cx: &mut DrawContext, map: &Map, camera: &Camera) {
        if has_color(cx) {
            cx.sprites.extend(
                map.background.is_none().then(|| Sprite::new(self.backdrop, Rect::from(camera.screen))),
            );
            return map.draw(camera, cx.time.seconds(), cx.sprites);
        }
        // Without colour, a backdrop would be a wall of shade that hides the ground.
        for layer in map.layers.iter().filter(|layer| layer.tiles().is_some() && !layer.has_parallax()) {
            map.draw_layer(layer, camera, cx.time.seconds(), cx.sprites);
        }
    }

    pub fn player(&self, cx: &DrawContext, camera: &Camera, body: &Body) -> Art {
        let pose = match (body.grounded, body.velocity.x != 0.0) {
            (false, _) => Pose::Jumping,
            (true, false) => Pose::Standing,
            // By distance, so that the feet keep pace with the ground.
            (true, true) if body.position.x.rem_euclid(2.0) < 1.0 => Pose::Striding,
            (true, true) => Pose::Passing,
        };
        self.art(cx, camera, pose, '@')
    }

    pub fn coin(&self, cx: &DrawContext, camera: &Camera) -> Art {
        self.art(cx, camera, if cx.time.seconds().fract() < 0.7 { Pose::Coin } else { Pose::CoinTurned }, '$')
    }

    /// The sheet has each pose at 8 pixels and, below, at 4, since a shrunk figure would be a smudge.
    fn art(&self, cx: &DrawContext, camera: &Camera, pose: Pose, stand_in: char) -> Art {
        if !has_color(cx) {
            return Cell::new(stand_in, Color::DEFAULT.on(Color::DEFAULT).bold()).into();
        }
        let (side, top) = if camera.scale.x * camera.pixels.x < 6.0 { (4, 8) } else { (8, 0) };
        Art::part(&self.sheet, (pose as i32 * side, top, side, side))
    }
}

fn has_color(cx: &DrawContext) -> bool {
    cx.abilities.colors != ColorDepth::None
}
