//! The `surface` suite, at 240x67: drawing calls beside a plain memory copy and ratatui, and three rows that set the
//! engine beside itself to show how costs grow.

use std::hint::black_box;

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{Error, Game, Result, TICK};

use crate::report::{Report, race};

const SIZE: Size = Size::new(240, 67);
const INK: Style = Color::GOLD.on(Color::NAVY);

fn ensure(holds: bool, what: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(format!("the benchmark is wrong: {what}"))) }
}

fn lines() -> Vec<String> {
    let line = |y| (0..SIZE.width).map(|x| char::from(b'!' + ((x * 7 + y * 13) % 94) as u8)).collect();
    (0..SIZE.height).map(line).collect()
}

pub fn run(report: &mut Report) -> Result<()> {
    let source = Surface::from_text(Text::new(lines().join("\n"), INK));
    let all = |surface: &Surface, cell| surface.area().points().all(|at| surface.get(at) == Some(cell));
    type Case<'a> = (&'a str, &'a dyn Fn(&mut Surface), &'a dyn Fn(&Surface) -> bool);
    let cases: [Case; 4] = [
        ("fill", &|surface| surface.fill(SIZE, '#', INK), &|surface| all(surface, Cell::new('#', INK))),
        ("clear", &Surface::clear, &|surface| all(surface, Cell::EMPTY)),
        ("shift", &|surface| surface.shift(SIZE, (0, -1)), &|surface| {
            surface.text_rows()[..66] == lines()[1..]
        }),
        ("copy", &|surface| surface.copy_from(&source, SIZE, (0, 0)), &|surface| *surface == source),
    ];
    for (case, draw, is_right) in cases {
        if report.wants(case) {
            let mut surface = if case == "copy" { Surface::new(SIZE) } else { source.clone() };
            draw(&mut surface);
            ensure(is_right(&surface), case)?;
            let from = vec![Cell::new('#', INK); SIZE.area() as usize];
            let mut to = from.clone();
            let [ours, copy] = race(
                2000,
                [&mut || draw(black_box(&mut surface)), &mut || black_box(&mut to).copy_from_slice(&from)],
            );
            report.row(case, "us", ours, &[("memory copy", copy)])?;
        }
    }
    let others = [
        ("print", print as fn(&mut Report) -> _),
        ("untouched", untouched),
        ("fades", fades),
        ("sprites", sprites),
    ];
    others.into_iter().try_for_each(|(case, run)| if report.wants(case) { run(report) } else { Ok(()) })
}

fn print(report: &mut Report) -> Result<()> {
    use ratatui::style::{Color as Ink, Style as Pen};

    let (lines, mut surface) = (lines(), Surface::new(SIZE));
    let mut buffer = ratatui::buffer::Buffer::empty(ratatui::layout::Rect::new(0, 0, 240, 67));
    let pen = Pen::new().fg(Ink::Rgb(255, 215, 0)).bg(Ink::Rgb(0, 0, 128));
    let [ours, theirs] = race(
        300,
        [
            &mut || {
                (0..).zip(&lines).for_each(|(y, line)| _ = black_box(&mut surface).print((0, y), line, INK))
            },
            &mut || {
                (0..).zip(&lines).for_each(|(y, line)| black_box(&mut buffer).set_string(0, y, line, pen))
            },
        ],
    );
    let printed: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    ensure(surface.text_rows() == lines && printed == lines.concat(), "print")?;
    Ok(report.row("print", "us", ours, &[("ratatui", theirs)])?)
}

/// A game, and one whole frame of it: the tick, the layers and flattening.
struct Player(Game, Flattener);

impl Player {
    fn new(scene: impl Scene) -> Self {
        Self(Game::new(scene, Setup { size: SIZE, ..Setup::default() }), Flattener::default())
    }

    fn frame(&mut self) -> &Surface {
        self.0.step(TICK, []);
        black_box(self.1.flatten(self.0.draw(), SIZE, ColorDepth::TrueColor))
    }
}

/// A frame with 100 surfaces that nothing touches, beside one in which all are drawn on.
fn untouched(report: &mut Report) -> Result<()> {
    let [mut still, mut busy] = [false, true].map(|touches| {
        let mut nodes = Vec::new();
        Player::new(move |cx: &mut Context| {
            let is_new = nodes.is_empty();
            let place = |at: Point| Node::new((24, 6)).at((at.x * 24, at.y * 6));
            nodes.extend(
                Rect::new(0, 0, 10 * i32::from(is_new), 10).points().map(|at| cx.stage.add(place(at))),
            );
            for &node in nodes.iter().filter(|_| is_new || touches) {
                cx.stage[node].surface.fill((0, 0, 24, 6), char::from(b'a' + (cx.time.tick % 26) as u8), INK);
            }
        })
    });
    let before = still.frame().revision();
    let [ours, theirs] = race(500, [&mut || _ = still.frame(), &mut || _ = busy.frame()]);
    ensure(still.frame().changed_rows(before).count() == 0, "untouched surfaces were repainted")?;
    Ok(report.row("untouched", "us", ours, &[("all drawn on", theirs)])?)
}

/// A new surface with a fade of its own on each cell, beside one with a tenth of the cells.
fn fades(report: &mut Report) -> Result<()> {
    let attach = |width| {
        let mut surface = Surface::new((width, SIZE.height));
        surface.area().points().for_each(|at| surface.add_effect(at, Effect::fade_to(INK, 1.0)));
        black_box(surface)
    };
    ensure(attach(240).effect((239, 66)).is_some(), "fades")?;
    let [ours, tenth] = race(30, [&mut || _ = attach(240), &mut || _ = attach(24)]);
    Ok(report.row("fades", "us", ours, &[("10 x a tenth", 10.0 * tenth)])?)
}

/// A frame with 100,000 moving sprites, all in view, beside one with 10,000.
fn sprites(report: &mut Report) -> Result<()> {
    let [mut many, mut few] = [100_000, 10_000].map(|count| {
        let mut player = Player::new(|cx: &mut Context| {
            for Position(position) in cx.world.query_mut::<&mut Position>() {
                position.x = if position.x < 239.0 { position.x + 1.0 } else { 0.0 };
            }
        });
        let Context { world, random, .. } = player.0.context_mut();
        for _ in 0..count {
            let look =
                Look::new(char::from(random.range(33..127) as u8), Color::GOLD).z(random.range(0..100));
            world.spawn((Position::at((random.range(0..240), random.range(0..67))), look));
        }
        player
    });
    ensure(many.frame().text_rows().concat().matches(' ').count() < 100, "sprites")?;
    let [ours, tenth] = race(60, [&mut || _ = many.frame(), &mut || _ = few.frame()]);
    Ok(report.row("sprites", "us", ours, &[("10 x a tenth", 10.0 * tenth)])?)
}
