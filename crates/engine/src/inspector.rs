//! The panel that F12 opens. It only looks: its keys never reach the game or a recording.

use std::collections::VecDeque;
use std::time::Duration;

use hecs::Entity;
use runegrid_core::{Align, Canvas, Color, Event, Key, KeyState, MouseAction, Rect, Size, Style, Text};
use runegrid_ecs::{Inactive, Name, Position, Tags};

use crate::context::Context;
use crate::journal;

const PAGES: [&str; 4] = ["Frames", "Stage", "Entities", "Log"];
const WIDTH: i32 = 44;
const PAPER: Color = Color::hex(0x10121f);
const TEXT: Color = Color::hex(0xdde1f5);
const MUTED: Color = Color::hex(0x8790bd);
const ACCENT: Color = Color::hex(0xf5c463);

/// What is measured.
#[derive(Clone, Copy)]
pub(crate) enum Gauge {
    Tick,
    Draw,
    Sent,
}

#[derive(Default)]
pub(crate) struct Inspector {
    pub(crate) is_open: bool,
    page: usize,
    /// The rows that are scrolled past: from the top, or in the log from the bottom.
    scrolled: usize,
    gauges: [VecDeque<f32>; 3],
}

fn area(screen: Size) -> Rect {
    Rect::new(screen.width - WIDTH, 0, WIDTH, screen.height).kept_within(screen.into())
}

impl Inspector {
    /// Says whether `event` was for it.
    pub(crate) fn takes(&mut self, event: &Event, screen: Size) -> bool {
        let mut scroll = |rows: i32| {
            let rows = if PAGES[self.page] == "Log" { rows.saturating_neg() } else { rows };
            self.scrolled = self.scrolled.saturating_add_signed(rows as isize);
        };
        match *event {
            Event::Key(key) => match (key.key, key.state != KeyState::Release) {
                (Key::Function(12), _) => self.is_open ^= key.state == KeyState::Press,
                (Key::Function(7..=9), false) if self.is_open => {}
                (Key::Function(number @ (7 | 8)), _) if self.is_open => {
                    scroll(if number == 7 { -10 } else { 10 })
                }
                (Key::Function(9), _) if self.is_open => {
                    (self.page, self.scrolled) = ((self.page + 1) % PAGES.len(), 0)
                }
                _ => return false,
            },
            Event::Mouse(mouse) if self.is_open && area(screen).contains(mouse.position) => {
                match mouse.action {
                    MouseAction::Scroll(notches) => scroll(notches.y.saturating_mul(3)),
                    MouseAction::Press(_) if mouse.position.y == 0 => {
                        (self.page, self.scrolled) =
                            ((mouse.position.x - area(screen).x) as usize * PAGES.len() / WIDTH as usize, 0);
                    }
                    MouseAction::Press(_) => {}
                    _ => return false,
                }
            }
            _ => return false,
        }
        true
    }

    pub(crate) fn note(&mut self, gauge: Gauge, value: f32) {
        let values = &mut self.gauges[gauge as usize];
        values.push_back(value);
        values.drain(..values.len().saturating_sub(WIDTH as usize - 2));
    }

    pub(crate) fn note_time(&mut self, gauge: Gauge, time: Duration) {
        self.note(gauge, time.as_secs_f32() * 1000.0);
    }

    fn frames(&self, cx: &Context) -> Vec<Text> {
        let mut rows = vec![
            Text::new(format!("Tick {}, screen {}", cx.time.tick, cx.screen.size()), TEXT),
            Text::default(),
        ];
        for ((name, unit, digits), values) in
            [("Update", "ms", 2), ("Draw", "ms", 2), ("Sent", "bytes", 0)].into_iter().zip(&self.gauges)
        {
            let (most, mean) = (
                values.iter().copied().fold(0.0, f32::max),
                values.iter().sum::<f32>() / values.len().max(1) as f32,
            );
            let figures = if values.is_empty() {
                "not on this host".to_owned()
            } else {
                format!("{mean:.digits$} {unit}, at most {most:.digits$}")
            };
            let bar = |value: &f32| ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(value / most * 7.0) as usize];
            rows.extend([
                Text::new(format!("{name:<7}"), ACCENT) + figures,
                Text::new(values.iter().map(bar).collect::<String>(), MUTED),
            ]);
        }
        rows.extend([Text::default(), Text::new("Scenes, front first", ACCENT)]);
        rows.extend(cx.scenes.open.iter().enumerate().rev().map(|(index, open)| {
            let activity = cx.scenes.activity(index);
            let states = [
                (!open.switches.visible, " hidden"),
                (activity == crate::context::scenes::Activity::Paused, " paused"),
                (activity == crate::context::scenes::Activity::RunsWithoutInput, " no input"),
            ];
            Text::from(&open.name)
                + Text::new(
                    states.iter().filter(|(holds, _)| *holds).map(|(_, word)| *word).collect::<String>(),
                    MUTED,
                )
        }));
        rows
    }

    fn stage(cx: &Context, wanted: usize) -> Vec<Text> {
        let (mut rows, mut left) = (Vec::new(), vec![(cx.stage.root(), 0)]);
        while let Some((id, depth)) = left.pop().filter(|_| rows.len() < wanted) {
            let node = &cx.stage[id];
            let name = Some(&*node.name).filter(|name| !name.is_empty()).unwrap_or(if depth == 0 {
                "root"
            } else {
                "node"
            });
            let states = [
                (!node.visible, " hidden"),
                (!node.enabled, " disabled"),
                (cx.stage.focused() == Some(id), " focused"),
            ];
            let states: String = states.iter().filter(|(holds, _)| *holds).map(|(_, word)| *word).collect();
            let about =
                format!(" {} at {},{}{states}", node.picture().size(), node.position.x, node.position.y);
            rows.push(Text::from(" ".repeat(depth.min(12)) + name) + Text::new(about, MUTED));
            left.extend(node.children().iter().rev().map(|&child| (child, depth + 1)));
        }
        rows
    }

    /// With a `Registry` among the scene's resources, its components show too.
    fn entities(cx: &Context, wanted: usize) -> Vec<Text> {
        let mut all: Vec<_> = cx.world.query::<Entity>().iter().collect();
        all.sort_unstable_by_key(|entity| entity.id());
        let mut rows = vec![Text::new(format!("{} entities", all.len()), TEXT)];
        for entity in all.into_iter().filter_map(|entity| cx.world.entity(entity).ok()).take(wanted) {
            let words = [
                entity.get::<&Name>().map(|name| name.0.clone()),
                entity.get::<&Position>().map(|at| format!("at {:.1},{:.1}", at.0.x, at.0.y)),
                entity
                    .get::<&Tags>()
                    .map(|tags| tags.0.iter().map(|tag| format!("#{tag}")).collect::<Vec<_>>().join(" ")),
                entity.has::<Inactive>().then(|| "inactive".to_owned()),
            ];
            rows.push(
                Text::new(format!("{} ", entity.entity().id()), ACCENT)
                    + words.into_iter().flatten().collect::<Vec<_>>().join(" "),
            );
            #[cfg(feature = "serde")]
            if let Some(registry) = cx.resources.get::<runegrid_ecs::Registry>() {
                let row = |name| {
                    Some(Text::new(
                        format!("  {name} {}", registry.get(&cx.world, entity.entity(), name)?),
                        MUTED,
                    ))
                };
                rows.extend(registry.names().filter_map(row));
            }
        }
        rows
    }

    pub(crate) fn paint(&mut self, cx: &Context, screen: &mut Canvas) {
        let canvas = &mut screen.region(area(screen.size()));
        let whole = canvas.area();
        canvas.fill(whole, ' ', TEXT.on(PAPER));
        let (body, step) = (whole.inset(1), WIDTH / PAGES.len() as i32);
        for (index, page) in PAGES.iter().enumerate() {
            let style = if index == self.page { PAPER.on(ACCENT).bold() } else { Style::from(MUTED) };
            canvas.print((index as i32 * step, 0), format!("{page:^0$}", step as usize), style);
        }
        canvas.print((1, whole.height - 1), "F9 page  F7 F8 scroll  F12 close", MUTED);

        let (height, is_log) = (body.height.max(0) as usize, PAGES[self.page] == "Log");
        let color = |level| [Color::hex(0xf2728c), ACCENT, TEXT, MUTED, MUTED][level as usize - 1];
        let lines = match self.page {
            0 => self.frames(cx),
            1 => Self::stage(cx, self.scrolled.saturating_add(height)),
            2 => Self::entities(cx, self.scrolled.saturating_add(height)),
            _ => journal::lines()
                .into_iter()
                .rev()
                .take(self.scrolled.saturating_add(height))
                .rev()
                .map(|(level, line)| Text::new(line, color(level)))
                .collect(),
        };
        let wrapped = |line: &Text| {
            line.wrap(body.width)
                .into_iter()
                .map(|range| line.letters()[range].iter().cloned().collect())
                .collect::<Vec<Text>>()
        };
        let rows: Vec<_> = lines.iter().flat_map(wrapped).collect();
        let spare = rows.len().saturating_sub(height);
        self.scrolled = self.scrolled.min(spare);
        for (y, row) in body.rows().zip(&rows[if is_log { spare - self.scrolled } else { self.scrolled }..]) {
            canvas.print_wrapped((body.x, y, body.width, 1), row, Align::Left);
        }
    }
}
