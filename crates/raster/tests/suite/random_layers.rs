//! Random layers that change a little in each frame. What a flattener keeps from frame to frame must never show.

use std::sync::Arc;

use runegrid_core::{
    Cell, Color, ColorDepth, Flip, Picture, Point, Random, Rect, Size, Sprite, Surface, vec2,
};
use runegrid_raster::{Flattener, Frame, LayerId, Placement};

const SIZE: Size = Size::new(70, 6);
const SEEDS: u64 = 40;
const FRAMES_PER_SEED: usize = 60;
const WORDS: [&str; 5] = ["a", "勇", "勇者x者", "▄▀ █", "a long line of plain text"];

struct CellLayer {
    cells: Surface,
    placement: Placement,
    is_shown: bool,
}

/// Four layers of cells, with a layer of sprites among them.
struct Stage {
    random: Random,
    cell_layers: Vec<CellLayer>,
    sprites: Vec<Sprite>,
    sheet: Arc<Picture>,
    frame: Frame,
}

impl Stage {
    fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut sheet = Picture::new((6, 6));
        for at in sheet.area().points() {
            sheet
                .set(at, Color::hex(random.bits() as u32).with_alpha([0, 90, 255][random.range(0..3_usize)]));
        }
        let new_layer =
            |_| CellLayer { cells: Surface::new(SIZE), placement: Placement::default(), is_shown: true };
        let cell_layers = (0..4).map(new_layer).collect();
        Self { random, cell_layers, sprites: Vec::new(), sheet: Arc::new(sheet), frame: Frame::default() }
    }

    fn color(&mut self) -> Color {
        let rgb = Color::hex(self.random.bits() as u32);
        match self.random.range(0..6) {
            0 => Color::DEFAULT,
            1 => Color::TRANSPARENT,
            2 | 3 => rgb.with_alpha(100),
            _ => rgb,
        }
    }

    fn point(&mut self) -> Point {
        Point::new(self.random.range(-4..SIZE.width), self.random.range(-1..SIZE.height))
    }

    fn area(&mut self) -> Rect {
        Rect::at(self.point(), (self.random.range(1..SIZE.width), self.random.range(1..SIZE.height)))
    }

    fn change(&mut self) {
        let area = self.area();
        let color = self.color();
        let style = self.color().on(color);
        let word = WORDS[self.random.range(0..WORDS.len())];
        let layer = &mut self.cell_layers[self.random.range(0..4_usize)];
        match self.random.range(0..16) {
            0 => layer.cells.update(SIZE, |_, cell| *cell = Cell { background: color, ..Cell::EMPTY }),
            1 => layer.cells.clear(),
            2 => layer.cells.fill(area, '#', style),
            3 => layer.is_shown = !layer.is_shown,
            4 => layer.placement = Placement::default(),
            5 => layer.placement.position = Point::new(area.x / 8, area.y / 2),
            6 => layer.placement.clip = Some(area),
            7 => layer.placement.opacity = self.random.range(0.0..1.0),
            8 => layer.placement.tint = color,
            9 => self.sprites.truncate(1),
            10 => {
                let sprite = Sprite::new(&self.sheet, area);
                let flip = Flip::from_bits_truncate(self.random.bits() as u8);
                self.sprites.push(Sprite { flip, bounds: sprite.bounds.moved(vec2(0.0, 0.5)), ..sprite });
            }
            11 => self.sprites.push(Sprite::new(Cell::new('@', style), area)),
            _ => {
                layer.cells.print(area.corner(), word, style);
            }
        }
    }

    fn draw(&mut self) -> &Frame {
        self.frame.begin(SIZE);
        for (index, layer) in (0..).zip(&self.cell_layers) {
            if index == 1 {
                self.frame.add_sprites(LayerId { group: 1, index }, Placement::default(), &self.sprites);
            }
            if layer.is_shown {
                self.frame.add_cells(LayerId { group: 0, index }, layer.placement, &layer.cells, SIZE.into());
            }
        }
        &self.frame
    }
}

#[test]
fn a_flattener_that_is_kept_gives_what_a_new_one_does() {
    for seed in 0..SEEDS {
        let mut stage = Stage::new(seed);
        let mut kept = Flattener::default();
        for number in 0..FRAMES_PER_SEED {
            stage.change();
            let is_skipped = stage.random.chance(0.2);
            let frame = stage.draw();
            if !is_skipped {
                let expected = Flattener::default().flatten(frame, SIZE, ColorDepth::TrueColor).clone();
                let flat = kept.flatten(frame, SIZE, ColorDepth::TrueColor);
                for y in 0..SIZE.height {
                    assert_eq!(flat.row(y), expected.row(y), "seed {seed}, frame {number}, row {y}");
                }
            }
        }
    }
}
