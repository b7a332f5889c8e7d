//! The `surface` suite, at 240x67: drawing calls beside a plain memory copy and ratatui, and three cases that compare the engine
//! with itself to show how costs grow.

use std::hint::black_box;

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{Error, Game, Result, TICK};

use crate::report::Report;
use crate::timing::{consume, race};

const SIZE: Size = Size::new(240, 67);
const STYLE: Style = Color::GOLD.on(Color::NAVY);

type Case = fn(&Report) -> Result<()>;

const CASES: [(&str, Case); 8] = [
    ("fill", fill),
    ("clear", clear),
    ("shift", shift),
    ("copy", copy),
    ("print", print),
    ("untouched", untouched),
    ("fades", fades),
    ("sprites", sprites),
];

pub fn run(report: &Report) -> Result<()> {
    for (case, measure) in CASES {
        if report.wants(case) {
            measure(report)?;
        }
    }
    Ok(())
}

fn ensure(holds: bool, what: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(format!("the benchmark is wrong: {what}"))) }
}

/// A screenful of the 94 printable characters of ASCII, with no two rows alike.
fn lines() -> Vec<String> {
    let character = |x: i32, y: i32| char::from(b'!' + ((x * 7 + y * 13) % 94) as u8);
    let line = |y| (0..SIZE.width).map(|x| character(x, y)).collect();
    (0..SIZE.height).map(line).collect()
}

fn surface_of_lines() -> Surface {
    Surface::from_text(Text::new(lines().join("\n"), STYLE))
}

fn is_filled_with(surface: &Surface, cell: Cell) -> bool {
    surface.area().points().all(|at| surface.get(at) == Some(cell))
}

/// Times `draw` beside copying as many cells as a screen has.
fn race_memory_copy(
    report: &Report,
    case: &str,
    mut surface: Surface,
    draw: &dyn Fn(&mut Surface),
) -> Result<()> {
    let source = vec![Cell::new('#', STYLE); SIZE.area() as usize];
    let mut destination = source.clone();
    let mut draw_ours = || draw(black_box(&mut surface));
    let mut copy_memory = || black_box(&mut destination).copy_from_slice(&source);
    let [ours, theirs] = race(2000, [&mut draw_ours, &mut copy_memory]);
    report.row(case, "us", ours, &[("memory copy", theirs)])?;
    Ok(())
}

fn fill(report: &Report) -> Result<()> {
    let draw = |surface: &mut Surface| surface.fill(SIZE, '#', STYLE);
    let mut surface = surface_of_lines();
    draw(&mut surface);
    ensure(is_filled_with(&surface, Cell::new('#', STYLE)), "fill")?;
    race_memory_copy(report, "fill", surface, &draw)
}

fn clear(report: &Report) -> Result<()> {
    let mut surface = surface_of_lines();
    surface.clear();
    ensure(is_filled_with(&surface, Cell::EMPTY), "clear")?;
    race_memory_copy(report, "clear", surface, &Surface::clear)
}

fn shift(report: &Report) -> Result<()> {
    let draw = |surface: &mut Surface| surface.shift(SIZE, (0, -1));
    let mut surface = surface_of_lines();
    draw(&mut surface);
    ensure(surface.text_rows().starts_with(&lines()[1..]), "shift")?;
    race_memory_copy(report, "shift", surface, &draw)
}

fn copy(report: &Report) -> Result<()> {
    let source = surface_of_lines();
    let draw = |surface: &mut Surface| surface.copy_from(&source, SIZE, (0, 0));
    let mut surface = Surface::new(SIZE);
    draw(&mut surface);
    ensure(surface == source, "copy")?;
    race_memory_copy(report, "copy", surface, &draw)
}

/// Printing a screenful of text, beside ratatui.
fn print(report: &Report) -> Result<()> {
    use ratatui::style::Color::Rgb;

    let lines = lines();
    let mut surface = Surface::new(SIZE);
    let mut print_ours = || {
        for (y, line) in lines.iter().enumerate() {
            black_box(&mut surface).print((0, y as i32), line, STYLE);
        }
    };

    let area = ratatui::layout::Rect::new(0, 0, SIZE.width as u16, SIZE.height as u16);
    let mut buffer = ratatui::buffer::Buffer::empty(area);
    let their_style = ratatui::style::Style::new().fg(Rgb(255, 215, 0)).bg(Rgb(0, 0, 128));
    let mut print_theirs = || {
        for (y, line) in lines.iter().enumerate() {
            black_box(&mut buffer).set_string(0, y as u16, line, their_style);
        }
    };

    let [ours, theirs] = race(300, [&mut print_ours, &mut print_theirs]);
    let their_text: String = buffer.content.iter().map(ratatui::buffer::Cell::symbol).collect();
    ensure(surface.text_rows() == lines, "print")?;
    ensure(their_text == lines.concat(), "ratatui's print")?;
    report.row("print", "us", ours, &[("ratatui", theirs)])?;
    Ok(())
}

/// A game, and what a terminal's host does with it short of encoding.
struct FlattenedGame {
    game: Game,
    flattener: Flattener,
}

impl FlattenedGame {
    fn new(scene: impl Scene) -> Self {
        let game = Game::new(scene, Setup { size: SIZE, ..Setup::default() });
        Self { game, flattener: Flattener::default() }
    }

    /// One whole frame: the tick, the layers and flattening.
    fn next_frame(&mut self) -> &Surface {
        self.game.step(TICK, []);
        self.flattener.flatten(self.game.draw(), SIZE, ColorDepth::TrueColor)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Redraw {
    Never,
    EveryTick,
}

/// A screen that is tiled with ten nodes by ten.
fn hundred_nodes(redraw: Redraw) -> FlattenedGame {
    const NODE: Size = Size::new(24, 6);

    let mut nodes = Vec::new();
    FlattenedGame::new(move |cx: &mut Context| {
        let is_first_tick = nodes.is_empty();
        if is_first_tick {
            for at in Rect::new(0, 0, 10, 10).points() {
                let node = Node::new(NODE).at((at.x * NODE.width, at.y * NODE.height));
                nodes.push(cx.stage.add(node));
            }
        }
        if is_first_tick || redraw == Redraw::EveryTick {
            let letter = char::from(b'a' + (cx.time.tick % 26) as u8);
            for &node in &nodes {
                cx.stage[node].surface.fill(NODE, letter, STYLE);
            }
        }
    })
}

/// A frame with 100 surfaces that nothing touches, beside one in which all are drawn on.
fn untouched(report: &Report) -> Result<()> {
    let mut still = hundred_nodes(Redraw::Never);
    let mut busy = hundred_nodes(Redraw::EveryTick);
    let first_revision = still.next_frame().revision();

    let [ours, theirs] = race(500, [&mut || consume(still.next_frame()), &mut || consume(busy.next_frame())]);
    let repainted_rows = still.next_frame().changed_rows(first_revision).count();
    ensure(repainted_rows == 0, "untouched surfaces were repainted")?;
    report.row("untouched", "us", ours, &[("all drawn on", theirs)])?;
    Ok(())
}

fn surface_with_fades(width: i32) -> Surface {
    let mut surface = Surface::new((width, SIZE.height));
    for at in surface.area().points() {
        surface.add_effect(at, Effect::fade_to(STYLE, 1.0));
    }
    surface
}

/// A new surface with a fade of its own on each cell, beside one with a tenth of the cells.
fn fades(report: &Report) -> Result<()> {
    let last_cell = (SIZE.width - 1, SIZE.height - 1);
    ensure(surface_with_fades(SIZE.width).effect(last_cell).is_some(), "fades")?;

    let mut make_whole = || consume(surface_with_fades(SIZE.width));
    let mut make_tenth = || consume(surface_with_fades(SIZE.width / 10));
    let [whole, tenth] = race(30, [&mut make_whole, &mut make_tenth]);
    report.row("fades", "us", whole, &[("10 x a tenth", 10.0 * tenth)])?;
    Ok(())
}

/// A game with `count` entities at random places, which all move right and wrap round.
fn moving_entities(count: usize) -> FlattenedGame {
    let mut game = FlattenedGame::new(|cx: &mut Context| {
        let last_column = (SIZE.width - 1) as f32;
        for Position(position) in cx.world.query_mut::<&mut Position>() {
            position.x = if position.x < last_column { position.x + 1.0 } else { 0.0 };
        }
    });

    let Context { world, random, .. } = game.game.context_mut();
    for _ in 0..count {
        let glyph = char::from(random.range(33..127) as u8);
        let z = random.range(0..100);
        let x = random.range(0..SIZE.width);
        let y = random.range(0..SIZE.height);
        world.spawn((Position::at((x, y)), Look::new(glyph, Color::GOLD).z(z)));
    }
    game
}

/// A frame with 100,000 moving sprites, all in view, beside one with 10,000.
fn sprites(report: &Report) -> Result<()> {
    let mut many = moving_entities(100_000);
    let mut few = moving_entities(10_000);
    let empty_cells = many.next_frame().text_rows().concat().matches(' ').count();
    ensure(empty_cells < 100, "sprites")?;

    let [whole, tenth] = race(60, [&mut || consume(many.next_frame()), &mut || consume(few.next_frame())]);
    report.row("sprites", "us", whole, &[("10 x a tenth", 10.0 * tenth)])?;
    Ok(())
}
