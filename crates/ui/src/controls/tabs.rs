//! Pages behind a row of titles.

use std::fmt::Display;

use runegrid_core::{Align, Key, Modifiers, Rect, Size, Text, text};

use super::{Side, cells, print_line};
use crate::{Flow, Layout, Length, Shape, Track, Ui, VerticalAlign};

impl Ui {
    /// A page for each of `titles`, of which `body` fills the `selected` one. The arrows turn them while the titles have
    /// the focus, and Ctrl with Page Up or Page Down does from inside a page.
    pub fn tabs<R>(
        &mut self,
        selected: &mut usize,
        titles: &[impl Display],
        body: impl FnOnce(&mut Self, usize) -> R,
    ) -> Option<R> {
        self.tabs_at(Side::Top, selected, titles, body)
    }

    /// As [`tabs`](Self::tabs), with the titles at any `side`.
    pub fn tabs_at<R>(
        &mut self,
        side: Side,
        selected: &mut usize,
        titles: &[impl Display],
        body: impl FnOnce(&mut Self, usize) -> R,
    ) -> Option<R> {
        let titles: Vec<_> = titles.iter().map(ToString::to_string).collect();
        let (mut control, last) = (self.control(Shape::container("")), titles.len().checked_sub(1)?);
        let (is_across, is_first) =
            (matches!(side, Side::Top | Side::Bottom), matches!(side, Side::Top | Side::Left));
        let (page, mut chosen) = ((*selected).min(last), None);
        let layout = Layout { gap: 0, ..if is_across { Flow::Column } else { Flow::Row }.into() };
        let inside = control.inside(control.area(), control.area(), layout, |ui| {
            if is_first {
                chosen = strip(ui, side, page, &titles);
            }
            ui.align_vertically(VerticalAlign::Top);
            let mut sheet = ui.id(("page", page, &titles[page])).control(Shape::container(""));
            let padding = Size::new(i32::from(!is_across), 0);
            let inside =
                sheet.scrolled(sheet.area(), Layout { padding, ..Flow::Column.into() }, |ui| body(ui, page));
            sheet.want(inside.tracks.map(|track| Track {
                length: Length::Share(1),
                least: track.least.min(4),
                ..track
            }));
            if !is_first {
                chosen = strip(ui, side, page, &titles);
            }
            inside.value
        });
        let turns = [(Key::PageUp, last), (Key::PageDown, 1)]
            .into_iter()
            .find(|&(key, _)| control.chord(Modifiers::CONTROL, key));
        control
            .set(selected, turns.map(|(_, turns)| (page + turns) % titles.len()).or(chosen).unwrap_or(page));
        control.want(inside.tracks);
        Some(inside.value)
    }
}

/// The titles and the rule beside them. It gives the page that the player has just chosen.
fn strip(ui: &mut Ui, side: Side, page: usize, titles: &[String]) -> Option<usize> {
    let (is_across, is_first) =
        (matches!(side, Side::Top | Side::Bottom), matches!(side, Side::Top | Side::Left));
    let widths: Vec<_> = titles.iter().map(|title| text::width(title).min(200) + 2).collect();
    let widest = widths.iter().copied().max().unwrap_or(0);
    let shape = if is_across {
        Shape::new("Tabs", (widths.iter().sum(), 2)).wide()
    } else {
        Shape::new("Tabs", (widest + 1, cells(titles.len()))).tall()
    };
    let mut control = ui.control(shape);
    let (area, margin) = (control.area(), i32::from(!is_first));
    let mut start = 0;
    let place = |width: &i32| {
        let along = if is_across { *width } else { 1 };
        start += along;
        if is_across {
            Rect::new(start - along, margin, along, 1)
        } else {
            Rect::new(margin, start - 1, widest, 1)
        }
    };
    let places: Vec<_> = widths.iter().map(place).collect();
    // Titles that do not fit slide along, so that the selected one shows with a part of the next.
    let reach = places[(page + 1).min(titles.len() - 1)];
    let slide = if is_across {
        (-(reach.right() - area.width).min(places[page].x).max(0), 0)
    } else {
        (0, -(reach.bottom() - area.height).min(places[page].y).max(0))
    };

    let rule = if is_across {
        Rect::new(0, 1 - margin, area.width, 1)
    } else {
        Rect::new(widest * (1 - margin), 0, 1, area.height)
    };
    control.paint(|canvas, theme| canvas.fill(rule, if is_across { '─' } else { '│' }, theme.border));
    for (index, (title, place)) in titles.iter().zip(&places).enumerate() {
        let (place, state) = (place.moved(slide), control.part(place.moved(slide), index == page));
        control.paint(|canvas, theme| {
            let style = if state == Default::default() { theme.muted } else { theme.item.of(state) };
            canvas.fill(place, ' ', style);
            print_line(
                canvas,
                Rect { x: place.x + 1, width: place.width - 2, ..place },
                &Text::from(title),
                Align::Left,
                style,
            );
            if state.selected {
                let (mark, glyph) = if is_across {
                    (Rect { y: rule.y, ..place }, '━')
                } else {
                    (Rect { y: place.y, height: 1, ..rule }, '┃')
                };
                canvas.fill(mark, glyph, theme.item.selected);
            }
        });
    }
    let (last, [less, more]) =
        (titles.len() - 1, if is_across { [Key::Left, Key::Right] } else { [Key::Up, Key::Down] });
    let pressed =
        control.pressed_at().and_then(|at| places.iter().position(|place| place.moved(slide).contains(at)));
    control
        .keys([
            (less, (page + last) % titles.len()),
            (more, (page + 1) % titles.len()),
            (Key::Home, 0),
            (Key::End, last),
        ])
        .or(pressed)
}
