//! The `text` suite, at 240x67: printing in other scripts than ASCII, wrapping and markup, beside ratatui.

use std::hint::black_box;

use ratatui::buffer::Buffer;
use ratatui::style::Color::Rgb;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use runegrid::prelude::*;
use runegrid::{Error, Result, text};

use crate::report::Report;
use crate::timing::race;

const SIZE: Size = Size::new(240, 67);
const STYLE: Style = Color::GOLD.on(Color::NAVY);
const THEIR_STYLE: ratatui::style::Style =
    ratatui::style::Style::new().fg(Rgb(255, 215, 0)).bg(Rgb(0, 0, 128));

const ENGLISH: &str = "You wake in a cold lighthouse, and the keeper is gone. Someone has left bread, a lantern and an \
    unfinished letter on the table by the stairs.";
const RUSSIAN: &str = "Вы просыпаетесь в холодном маяке, а смотритель исчез. Кто-то оставил хлеб, фонарь и недописанное \
    письмо на столе у лестницы.";
const CHINESE: &str =
    "你在寒冷的灯塔里醒来， 守塔人已经不见了。 有人在楼梯旁的桌子上留下了面包、 一盏提灯和一封没写完的信。";
/// Accents, both composed and not; emoji, both single and joined; and several scripts.
const MIXED: &str = "Zoë trouve une épée près du cafe\u{301} 🗡\u{fe0f} +12 💰 Größe: 3½ → 勇者 «Привет» 👩\u{200d}🚀 \
    joins the party 🇫🇷 καλημέρα 안녕 ♥♥♡";

type Case = fn(&Report) -> Result<()>;

const CASES: [(&str, Case); 5] = [
    ("cyrillic", |report| print(report, "cyrillic", RUSSIAN)),
    ("cjk", |report| print(report, "cjk", CHINESE)),
    ("mixed", |report| print(report, "mixed", MIXED)),
    ("wrap", wrap),
    ("markup", markup),
];

pub fn run(report: &Report) -> Result<()> {
    for (case, measure) in CASES {
        if report.wants(case) {
            measure(report)?;
        }
    }
    Ok(())
}

/// Times two ways to draw the same screen, after checking that they do.
fn race_ratatui(
    report: &Report,
    case: &str,
    draw_ours: impl Fn(&mut Surface),
    draw_theirs: impl Fn(&mut Buffer),
) -> Result<()> {
    let mut surface = Surface::new(SIZE);
    let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, SIZE.width as u16, SIZE.height as u16));
    draw_ours(&mut surface);
    draw_theirs(&mut buffer);
    if let Some(at) = first_difference(&surface, &buffer) {
        return Err(Error::new(format!("the benchmark is wrong: in {case}, the screens differ at {at:?}")));
    }

    let mut ours = || draw_ours(black_box(&mut surface));
    let mut theirs = || draw_theirs(black_box(&mut buffer));
    let [ours, theirs] = race(200, [&mut ours, &mut theirs]);
    report.row(case, "us", ours, &[("ratatui", theirs)])?;
    Ok(())
}

fn first_difference(surface: &Surface, buffer: &Buffer) -> Option<Point> {
    for (at, theirs) in surface.area().points().zip(&buffer.content) {
        let ours = surface.row(at.y)[at.x as usize];
        // ratatui leaves the second cell of a wide glyph blank.
        if ours.glyph == Glyph::TAIL {
            continue;
        }
        let has_same_colors = ours.foreground == our_color(theirs.fg, Cell::EMPTY.foreground)
            && ours.background == our_color(theirs.bg, Cell::EMPTY.background);
        if ours.glyph.to_string() != theirs.symbol() || !has_same_colors {
            return Some(at);
        }
    }
    None
}

fn our_color(theirs: ratatui::style::Color, unset: Color) -> Color {
    match theirs {
        Rgb(red, green, blue) => Color::rgb(red, green, blue),
        _ => unset,
    }
}

/// A screenful of lines, each with as many words as fit. The words are drawn at random from `sample`, so that the processor
/// cannot learn where they end.
fn lines_of(sample: &str, separator: &str) -> Vec<String> {
    let words: Vec<&str> = sample.split(' ').collect();
    let mut random = Random::new(1);
    let mut lines = Vec::new();
    for _ in 0..SIZE.height {
        let mut line = String::new();
        loop {
            let word = words[random.range(0..words.len() as i32) as usize];
            if text::width(&line) + text::width(word) > SIZE.width {
                break;
            }
            line += word;
            line += separator;
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// Printing a screenful of text, beside `set_string`.
fn print(report: &Report, case: &str, sample: &str) -> Result<()> {
    let separator = if sample == CHINESE { "" } else { " " };
    let lines = lines_of(sample, separator);
    let print_ours = |surface: &mut Surface| {
        for (y, line) in lines.iter().enumerate() {
            surface.print((0, y as i32), line, STYLE);
        }
    };
    let print_theirs = |buffer: &mut Buffer| {
        for (y, line) in lines.iter().enumerate() {
            buffer.set_string(0, y as u16, line, THEIR_STYLE);
        }
    };
    race_ratatui(report, case, print_ours, print_theirs)
}

/// Styling, wrapping and printing a string that fills the screen, beside a `Paragraph`.
fn wrap(report: &Report) -> Result<()> {
    let story = lines_of(ENGLISH, " ").join(" ");
    let wrap_ours = |surface: &mut Surface| {
        surface.print_wrapped(SIZE, Text::new(&story, STYLE), Align::Left);
    };
    let wrap_theirs = |buffer: &mut Buffer| {
        let paragraph = Paragraph::new(Span::styled(&story, THEIR_STYLE));
        paragraph.wrap(Wrap { trim: true }).render(buffer.area, buffer);
    };
    race_ratatui(report, "wrap", wrap_ours, wrap_theirs)
}

/// Formatting and printing a line of a log on each row. ratatui has no markup, so it is given its spans ready made, and parses
/// nothing.
fn markup(report: &Report) -> Result<()> {
    let name = black_box("goblin archer");
    let print_ours = |surface: &mut Surface| {
        for y in 0..SIZE.height {
            let line = markup!("The [c:r f:red]{}[c:u] hits you for [c:r f:gold]{}[c:u] damage.", name, y);
            surface.print_text((0, y), line);
        }
    };
    let print_theirs = |buffer: &mut Buffer| {
        for y in 0..buffer.area.height {
            let line = Line::from(vec![
                Span::raw("The "),
                Span::styled(name, Rgb(255, 0, 0)),
                Span::raw(" hits you for "),
                Span::styled(y.to_string(), Rgb(255, 215, 0)),
                Span::raw(" damage."),
            ]);
            buffer.set_line(0, y, &line, buffer.area.width);
        }
    };
    race_ratatui(report, "markup", print_ours, print_theirs)
}
