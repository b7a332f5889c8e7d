//! Pages behind a strip of titles.

use std::fmt::Display;

use runegrid_core::{Align, Key, Modifiers, Point, Rect, Side, Size, Text, text};

use super::paint::{print_line, within_margins};
use super::{next_wrapping, previous_wrapping, to_cells};
use crate::{Control, Flow, Layout, Shape, State, Track, Ui, VerticalAlign};

/// The width at which a title is cut short.
const MAX_TITLE_WIDTH: i32 = 200;
/// The columns that a tab has besides its title: one at each side.
const MARGINS: i32 = 2;
/// The minimum width and height of a page. Content that does not fit scrolls.
const MIN_PAGE_CELLS: i32 = 4;

impl Ui {
    /// Adds a page for each of `titles`. `body` fills the `selected` one, and receives its index.
    ///
    /// The arrow keys switch pages while the titles have the focus. Ctrl with Page Up or Page Down also works from inside a
    /// page. Returns the result of `body`, or `None` if there are no titles.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut selected = 0;
    /// let scene = with_ui(move |ui, _| {
    ///     ui.tabs(&mut selected, &["Map", "Bag"], |ui, page| match page {
    ///         0 => ui.label("A cave"),
    ///         _ => ui.label("A rope"),
    ///     });
    /// });
    /// let mut game = Harness::with_size(scene, (14, 3));
    /// assert_eq!(game.click_on("Bag").rows(), [" Map  Bag", "─────━━━━━────", "A rope"]);
    /// ```
    pub fn tabs<R>(
        &mut self,
        selected: &mut usize,
        titles: &[impl Display],
        body: impl FnOnce(&mut Self, usize) -> R,
    ) -> Option<R> {
        self.tabs_at(Side::Top, selected, titles, body)
    }

    /// Adds [`tabs`](Self::tabs) whose titles stand at `side` of the page.
    pub fn tabs_at<R>(
        &mut self,
        side: Side,
        selected: &mut usize,
        titles: &[impl Display],
        body: impl FnOnce(&mut Self, usize) -> R,
    ) -> Option<R> {
        let titles: Vec<_> = titles.iter().map(ToString::to_string).collect();
        let mut control = self.control(Shape::container(""));
        if titles.is_empty() {
            return None;
        }
        let page = (*selected).min(titles.len() - 1);
        let tabs = Tabs { titles: &titles, side, page };

        let mut chosen = None;
        let flow = if tabs.is_horizontal() { Flow::Column } else { Flow::Row };
        let value = control.contain(Layout::packed(flow), |ui| {
            if tabs.is_before_page() {
                chosen = tabs.show_strip(ui);
                tabs.show_page(ui, body)
            } else {
                let value = tabs.show_page(ui, body);
                chosen = tabs.show_strip(ui);
                value
            }
        });

        let turned = control.keys([
            (Modifiers::CONTROL + Key::PageUp, tabs.previous()),
            (Modifiers::CONTROL + Key::PageDown, tabs.next()),
        ]);
        control.set(selected, turned.or(chosen).unwrap_or(page));
        Some(value)
    }
}

/// The titles, of which there is at least one, and the page that is shown.
struct Tabs<'a> {
    titles: &'a [String],
    side: Side,
    page: usize,
}

impl Tabs<'_> {
    fn is_horizontal(&self) -> bool {
        matches!(self.side, Side::Top | Side::Bottom)
    }

    fn is_before_page(&self) -> bool {
        matches!(self.side, Side::Top | Side::Left)
    }

    fn previous(&self) -> usize {
        previous_wrapping(self.page, self.titles.len())
    }

    fn next(&self) -> usize {
        next_wrapping(self.page, self.titles.len())
    }

    fn show_page<R>(&self, ui: &mut Ui, body: impl FnOnce(&mut Ui, usize) -> R) -> R {
        // Each page has an id of its own, so that its controls keep their state apart from those of the others.
        let id = ("page", self.page, &self.titles[self.page]);
        let mut page = ui.align_vertically(VerticalAlign::Top).id(id).control(Shape::container(""));
        let padding = if self.is_horizontal() { Size::new(0, 0) } else { Size::new(1, 0) };
        let layout = Layout { padding, ..Flow::Column.into() };
        let inside = page.scrolled(page.area(), layout, |ui| body(ui, self.page));
        page.request_size(
            inside.tracks.map(|track| Track::share(track.preferred, track.min.min(MIN_PAGE_CELLS))),
        );
        inside.value
    }

    /// Adds the titles, and the rule between them and the page. Returns the page that the player has just chosen.
    fn show_strip(&self, ui: &mut Ui) -> Option<usize> {
        let mut tab_areas = self.tab_areas();
        let last_tab = tab_areas[tab_areas.len() - 1];
        // The extra row or column is for the rule.
        let shape = if self.is_horizontal() {
            Shape::new("Tabs", (last_tab.right(), 2)).wide()
        } else {
            Shape::new("Tabs", (last_tab.width + 1, last_tab.bottom())).tall()
        };
        let mut control = ui.control(shape);

        let area = control.area();
        let rule = match self.side {
            Side::Top => Rect::new(0, 1, area.width, 1),
            Side::Bottom => Rect::new(0, 0, area.width, 1),
            Side::Left => Rect::new(last_tab.width, 0, 1, area.height),
            Side::Right => Rect::new(0, 0, 1, area.height),
        };
        let scroll = self.scroll(&tab_areas, area.size());
        for tab in &mut tab_areas {
            *tab = Rect::at(tab.corner() - scroll, tab.size());
        }
        self.paint_strip(&mut control, &tab_areas, rule);

        if let Some(at) = control.pressed_at() {
            return tab_areas.iter().position(|tab| tab.contains(at));
        }
        let previous_key = if self.is_horizontal() { Key::Left } else { Key::Up };
        let next_key = if self.is_horizontal() { Key::Right } else { Key::Down };
        control.keys([
            (previous_key, self.previous()),
            (next_key, self.next()),
            (Key::Home, 0),
            (Key::End, self.titles.len() - 1),
        ])
    }

    /// The cells of each title in the strip, before any scrolling.
    fn tab_areas(&self) -> Vec<Rect> {
        let widths: Vec<_> =
            self.titles.iter().map(|title| text::width(title).min(MAX_TITLE_WIDTH) + MARGINS).collect();
        let widest = widths.iter().copied().max().unwrap_or(0);

        let mut areas = Vec::with_capacity(widths.len());
        let mut x = 0;
        for (index, width) in widths.into_iter().enumerate() {
            // At the bottom and the right, the rule comes first.
            areas.push(match self.side {
                Side::Top => Rect::new(x, 0, width, 1),
                Side::Bottom => Rect::new(x, 1, width, 1),
                Side::Left => Rect::new(0, to_cells(index), widest, 1),
                Side::Right => Rect::new(1, to_cells(index), widest, 1),
            });
            x += width;
        }
        areas
    }

    /// The scroll offset of a strip that does not fit in `room`. It shows the selected title, and as much of the next as
    /// fits.
    fn scroll(&self, tab_areas: &[Rect], room: Size) -> Point {
        let selected = tab_areas[self.page];
        let next = tab_areas.get(self.page + 1).unwrap_or(&selected);
        if self.is_horizontal() {
            Point::new((next.right() - room.width).clamp(0, selected.x), 0)
        } else {
            Point::new(0, (next.bottom() - room.height).clamp(0, selected.y))
        }
    }

    fn paint_strip(&self, control: &mut Control, tab_areas: &[Rect], rule: Rect) {
        let line = if self.is_horizontal() { '─' } else { '│' };
        control.paint(|canvas, theme| canvas.fill(rule, line, theme.border));

        for (index, (title, &tab)) in self.titles.iter().zip(tab_areas).enumerate() {
            let state = control.item_state(tab, index == self.page);
            control.paint(|canvas, theme| {
                let style = if state == State::default() { theme.muted } else { theme.item.of(state) };
                canvas.fill(tab, ' ', style);
                print_line(canvas, within_margins(tab), &Text::from(title), Align::Left, style);
            });
        }

        // The rule is heavy beside the selected title.
        let selected = tab_areas[self.page];
        control.paint(|canvas, theme| {
            if self.is_horizontal() {
                canvas.fill(Rect { y: rule.y, ..selected }, '━', theme.item.selected);
            } else {
                canvas.put((rule.x, selected.y), '┃', theme.item.selected);
            }
        });
    }
}
