//! The CPU's painter, beside the shader's formula worked out for one pixel at a time.

use std::f32::consts::TAU;
use std::sync::Arc;

use fastrand::Rng;
use glam::Vec4;
use runegrid_core::{
    Bounds, Cell, Color, Flip, Picture, Pixel, Point, Rect, Size, Sprite, Surface, Vec2, vec2,
};
use runegrid_raster::{Batch, Composer, CpuPainter, Frame, LayerId, Placement, Quad};

const GRID: Size = Size::new(9, 5);

/// The texel of `quad` that the pixel `at` shows, or `None` if the quad does not cover it.
fn texel_at(at: Point, quad: &Quad, batch: &Batch, atlas: &Picture) -> Option<Pixel> {
    let [x, y, width, height] = quad.destination;
    let size = vec2(width, height);
    let offset = at.to_vec2() - (batch.corner.to_vec2() + vec2(x, y));
    let undo_rotation = Vec2::from_angle(-f32::from(quad.rotation) * TAU / 65536.0);
    let uv = undo_rotation.rotate(offset + 0.5 - size / 2.0) / size + 0.5;
    if uv.min_element() < 0.0 || uv.max_element() >= 1.0 {
        return None;
    }

    let [left, top, source_width, source_height] = quad.source.map(f32::from);
    if source_width == 0.0 {
        return Some([0; 4]);
    }
    let source_size = vec2(source_width, source_height);
    let unflipped = Flip::from_bits_truncate(quad.flip as u8).undo(uv);
    let in_source = (unflipped * source_size + 0.002).min(source_size - 1.0).floor();
    Some(atlas.get(Point::containing(vec2(left, top) + in_source)).to_rgba())
}

fn blended(beneath: Pixel, texel: Pixel, quad: &Quad, opacity: f32) -> Pixel {
    let normalized = |pixel: Pixel| Vec4::from_array(pixel.map(f32::from)) * (1.0 / 255.0);
    let premultiplied = |color: Vec4| color.with_w(1.0) * color.w;
    let over = |above: Vec4, below: Vec4| above + below * (1.0 - above.w);

    let glyph = premultiplied(normalized(texel) * normalized(quad.foreground));
    let color = over(glyph, premultiplied(normalized(quad.background))) * opacity;
    (over(color, normalized(beneath)) * 255.0).to_array().map(|channel| channel.round_ties_even() as u8)
}

fn pixel_by_formula(composer: &Composer, at: Point) -> Pixel {
    let mut pixel = [0, 0, 0, 255];
    for batch in composer.batches().iter().filter(|batch| batch.clip.contains(at)) {
        for quad in &batch.quads {
            if let Some(texel) = texel_at(at, quad, batch, composer.atlas()) {
                pixel = blended(pixel, texel, quad, batch.opacity);
            }
        }
    }
    pixel
}

fn first_wrong_pixel(picture: &Picture, composer: &Composer) -> Option<Point> {
    Rect::from(composer.size())
        .points()
        .find(|&at| picture.get(at).to_rgba() != pixel_by_formula(composer, at))
}

/// A colour that is often white, opaque or transparent, since the painter has short cuts for those.
fn random_color(random: &mut Rng) -> Color {
    let opaque = Color::hex(random.u32(..1 << 24));
    match random.u8(..6) {
        0 | 1 => Color::WHITE,
        2 | 3 => opaque,
        4 => opaque.with_alpha(0),
        _ => opaque.with_alpha(random.u8(..)),
    }
}

fn random_cell(random: &mut Rng) -> Cell {
    let glyph = random.choice([' ', 'a', '▒', '█']).unwrap();
    Cell::new(glyph, random_color(random).on(random_color(random)))
}

/// Art of two colours, so that some is all opaque, some is cut out, and some is translucent.
fn random_art(random: &mut Rng) -> Arc<Picture> {
    let colors = [random_color(random), random_color(random)];
    let mut art = Picture::new((random.i32(1..20), random.i32(1..20)));
    for at in art.area().points() {
        art.set(at, random.choice(colors).unwrap());
    }
    Arc::new(art)
}

fn random_sprite(random: &mut Rng) -> Sprite {
    let corner = vec2(random.f32(), random.f32()) * GRID.to_vec2() - 1.0;
    let bounds = Bounds::at(corner, vec2(random.f32(), random.f32()) * 4.0);
    let mut sprite = match random.u8(..4) {
        0 => Sprite::new(random_cell(random), bounds),
        _ => Sprite::new(&random_art(random), bounds),
    };
    sprite.tint = random_color(random);
    if random.bool() {
        sprite.flip = Flip::from_bits_truncate(random.u8(..));
    }
    if random.u8(..4) == 0 {
        sprite.rotation = random.f32() * TAU;
    }
    sprite
}

fn random_placement(random: &mut Rng) -> Placement {
    if random.bool() {
        return Placement::default();
    }
    Placement {
        pixels: Some(Point::new(random.i32(-9..9), random.i32(-9..9))),
        clip: Some(Rect::new(random.i32(0..3), random.i32(0..2), 6, 3)),
        opacity: random.choice([0.0, 0.3, 0.9, 1.0]).unwrap(),
        ..Placement::default()
    }
}

/// A layer of cells beneath a layer of sprites, and a window's means of showing them.
struct Scene {
    cells: Surface,
    sprites: Vec<Sprite>,
    placements: [Placement; 2],
    frame: Frame,
    composer: Composer,
    painter: CpuPainter,
}

impl Scene {
    fn random(random: &mut Rng) -> Self {
        let mut cells = Surface::new(GRID);
        cells.update(GRID, |_, cell| *cell = random_cell(random));
        Self {
            cells,
            sprites: (0..8).map(|_| random_sprite(random)).collect(),
            placements: [random_placement(random), random_placement(random)],
            frame: Frame::default(),
            composer: Composer::default(),
            painter: CpuPainter::default(),
        }
    }

    fn change_one_thing(&mut self, random: &mut Rng) {
        match random.u8(..5) {
            0 => self.cells.set((random.i32(0..GRID.width), random.i32(0..GRID.height)), random_cell(random)),
            1 => self.sprites.insert(random.usize(..=self.sprites.len()), random_sprite(random)),
            2 => self.sprites.truncate(self.sprites.len().saturating_sub(1)),
            3 => random.shuffle(&mut self.sprites),
            _ => self.placements[random.usize(..2)] = random_placement(random),
        }
    }

    fn paint(&mut self) {
        self.frame.begin(self.cells.size());
        let [for_cells, for_sprites] = self.placements;
        self.frame.add_cells(LayerId { group: 0, index: 0 }, for_cells, &self.cells, self.cells.area());
        self.frame.add_sprites(LayerId { group: 0, index: 1 }, for_sprites, &self.sprites);
        self.composer.compose(&self.frame, 1);
        self.painter.paint(&self.composer);
    }
}

#[test]
fn every_pixel_is_as_the_formula_gives_it() {
    for seed in 0..100 {
        let mut scene = Scene::random(&mut Rng::with_seed(seed));
        scene.paint();
        assert_eq!(first_wrong_pixel(scene.painter.picture(), &scene.composer), None, "seed {seed}");
    }
}

#[test]
fn painting_the_changes_gives_the_same_picture_as_painting_afresh() {
    let mut random = Rng::with_seed(1);
    let mut scene = Scene::random(&mut random);
    for step in 0..300 {
        scene.change_one_thing(&mut random);
        scene.paint();
        assert_eq!(scene.painter.picture(), &Composer::picture(&scene.frame), "step {step}");
    }
}

#[test]
fn an_unchanged_frame_is_not_painted_again() {
    let mut scene = Scene::random(&mut Rng::with_seed(1));
    scene.paint();
    scene.paint();
    assert_eq!(scene.painter.changed_areas(), []);
}

#[test]
fn a_frame_of_another_size_is_painted_whole() {
    let mut scene = Scene::random(&mut Rng::with_seed(1));
    for size in [GRID, Size::new(0, 0), Size::new(4, 7)] {
        scene.cells = Surface::new(size);
        scene.paint();
        assert_eq!(scene.painter.picture(), &Composer::picture(&scene.frame), "{size}");
    }
}

#[test]
fn new_art_is_painted_though_it_has_the_old_slot_in_a_new_atlas() {
    let mut scene = Scene::random(&mut Rng::with_seed(1));
    scene.cells = Surface::new((50, 25));
    scene.placements = [Placement::default(); 2];
    for color in [Color::RED, Color::BLUE] {
        // The first atlas has room for only one picture of this size.
        let mut art = Picture::new((400, 400));
        art.pixels_mut().fill(color.to_rgba());
        scene.sprites = vec![Sprite::new(&Arc::new(art), scene.cells.area())];
        scene.paint();
        assert_eq!(scene.painter.picture().get((0, 0)), color);
    }
}
