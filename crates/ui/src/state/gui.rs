//! Driving a GUI: what an engine calls. A game's author does not need it.

use std::ops::Range;
use std::rc::Rc;

use runegrid_core::{
    ColorDepth, Event, Key, KeyEvent, KeyState, Modifiers, MouseEvent, Point, Rect, Size, Surface, text,
};

use super::input::Input;
use super::layers::Layer;
use super::{Scope, Site, Ui};
use crate::theme::Theme;

/// A layout that has not come to rest after this many passes is shown as it is.
const MAX_PASSES: usize = 10;
/// Past this many, what is remembered of controls that no longer show is dropped.
const MAX_MEMORIES: usize = 4096;
/// The keys that one key may echo.
const MAX_ECHOES: usize = 8;

/// The conditions of a pass.
#[derive(Clone, Debug)]
pub struct Environment {
    /// The size of the screen.
    pub size: Size,
    /// The game's theme.
    pub theme: Theme,
    /// How many colours the host shows.
    pub colors: ColorDepth,
    /// The game's clock.
    pub seconds: f64,
    /// Whether the GUI gets input. If not, it shows no focus.
    pub hears: bool,
    /// What the game copied last.
    pub clipboard: Rc<str>,
}

/// What a [`Gui`] needs of whatever runs it.
pub trait GuiHost {
    /// The conditions now.
    fn environment(&self) -> Environment;

    /// Runs the author's code.
    fn build(&mut self, ui: &mut Ui);

    /// The cell of a [site](Site::key) at which the mouse is, even far outside, and whether the site shows there.
    fn locate(&self, site: u64, mouse: MouseEvent) -> Option<(Point, bool)>;

    /// Whether the GUI is about to go. It then takes no more input, so that two quick presses do not act twice.
    fn is_leaving(&self) -> bool;

    /// Says that the events at these places among those being [routed](Gui::route) come next, and whether they are typed into a
    /// masked box.
    fn note_offer(&mut self, events: Range<usize>, is_secret: bool);
}

/// What a GUI asks of its host.
#[derive(Clone, Debug)]
pub struct GuiRequests {
    /// The cell of the screen at which the player is typing.
    pub typing: Option<Point>,
    /// Whether some of that text is selected.
    pub has_selection: bool,
    /// Whether that text is masked.
    pub(crate) is_secret: bool,
    /// Text for the clipboard.
    pub copied: Option<Rc<str>>,
    /// The seconds until it changes by itself.
    pub wake_in: f64,
}

impl Default for GuiRequests {
    fn default() -> Self {
        Self { typing: None, has_selection: false, is_secret: false, copied: None, wake_in: f64::INFINITY }
    }
}

/// One scene's GUI. Each tick, [`route`](Self::route) the events, and later [`show`](Self::show) it.
pub struct Gui {
    ui: Ui,
    sheets: Vec<(u64, Surface)>,
}

impl Default for Gui {
    fn default() -> Self {
        Self { ui: Ui::new(), sheets: Vec::new() }
    }
}

impl Gui {
    /// Offers it each event that is not yet taken, and marks those that it takes.
    pub fn route(&mut self, events: &mut [(Event, bool)], host: &mut dyn GuiHost) {
        if events.is_empty() || (self.ui.records.is_empty() && !self.ui.has_shortcuts) {
            let last_mouse = |(event, taken): &(Event, bool)| {
                if let Event::Mouse(mouse) = event { Some(Some(*mouse).filter(|_| !taken)) } else { None }
            };
            self.ui.pointer.event = events.iter().rev().find_map(last_mouse).unwrap_or(self.ui.pointer.event);
            return;
        }
        self.settle(host);
        let was_leaving = host.is_leaving();
        let count = events.len();
        let mut rest = events;
        while !rest.is_empty() {
            let (stroke, length) = self.stroke(rest);
            let start = count - rest.len();
            host.note_offer(start..start + length, self.ui.requests.is_secret);
            let (these, later) = rest.split_at_mut(length);
            let is_taken = match (&these[0], stroke) {
                ((Event::Key(_) | Event::Text(_) | Event::Paste(_) | Event::Mouse(_), _), _)
                    if host.is_leaving() && !was_leaving =>
                {
                    true
                }
                ((_, false), Some(stroke)) => self.strike(stroke, host),
                (&(Event::Mouse(event), is_hidden), _) => {
                    let (input, is_taken) = self.ui.point(event, is_hidden, host);
                    if input.is_some() {
                        self.pass(input, host);
                    }
                    if is_taken {
                        self.settle(host);
                    }
                    is_taken
                }
                ((Event::Focus(false), _), _) => {
                    (self.ui.pointer.grab, self.ui.pointer.event) = (None, None);
                    false
                }
                _ => false,
            };
            these.iter_mut().for_each(|(_, taken)| *taken |= is_taken);
            rest = later;
        }
    }

    /// The stroke that `events` begin with, if they do, and how many of them to move on by.
    fn stroke(&self, events: &[(Event, bool)]) -> (Option<Input>, usize) {
        let text_of = |index: usize, with_paste: bool| match events.get(index) {
            Some((Event::Text(character), _)) => Some(character.to_string()),
            Some((Event::Paste(text), _)) if with_paste => Some(text.clone()),
            _ => None,
        };
        match events[0].0 {
            Event::Key(key) if key.state != KeyState::Release => {
                let pastes = matches!(
                    (key.key, key.modifiers),
                    (Key::Char('v'), Modifiers::CONTROL | Modifiers::SUPER) | (Key::Insert, Modifiers::SHIFT)
                );
                // A window sends what is pasted after the key. A terminal that passes the key on sends nothing.
                let text =
                    text_of(1, pastes).filter(|_| pastes || matches!(key.key, Key::Char(_) | Key::Space));
                let length = 1 + usize::from(text.is_some());
                let text = text.or_else(|| pastes.then(|| self.ui.clipboard.to_string())).unwrap_or_default();
                (Some(Input::Stroke { key: Some(key), text }), length)
            }
            _ => (text_of(0, true).map(|text| Input::Stroke { key: None, text }), 1),
        }
    }

    /// Acts on a stroke and on its echoes, and says whether it is kept from the game.
    fn strike(&mut self, stroke: Input, host: &mut dyn GuiHost) -> bool {
        let is_taken = self.offer(stroke, host);
        for key in std::mem::take(&mut self.ui.echoes).into_iter().take(MAX_ECHOES) {
            let key = Some(KeyEvent { key, state: KeyState::Press, modifiers: Modifiers::empty() });
            self.offer(Input::Stroke { key, text: String::new() }, host);
        }
        self.ui.echoes.clear();
        is_taken
    }

    fn offer(&mut self, stroke: Input, host: &mut dyn GuiHost) -> bool {
        let key = if let Input::Stroke { key, .. } = stroke { key } else { None };
        let is_blocked = self.ui.layers.list.iter().any(Layer::blocks);
        let is_taken = (self.ui.focus.on.is_some() && self.pass(Some(stroke), host))
            || key.is_some_and(|key| {
                (self.ui.has_shortcuts && self.pass(Some(Input::Shortcut(key)), host))
                    || self.ui.navigate(key)
            });
        if is_taken {
            // The keyboard is in use, so a mouse that lies idle must not hide the focus.
            self.ui.pointer.event = self.ui.pointer.event.filter(|_| self.ui.pointer.grab.is_some());
            self.settle(host);
        }
        is_taken || is_blocked
    }

    /// Runs the author's code once, and says whether `input` was taken.
    fn pass(&mut self, input: Option<Input>, host: &mut dyn GuiHost) -> bool {
        let (ui, environment) = (&mut self.ui, host.environment());
        let theme = environment.theme.for_colors(environment.colors);
        let theme = if *ui.scope.theme == theme { Rc::clone(&ui.scope.theme) } else { Rc::new(theme) };
        ui.scope = Scope { theme, enabled: true, layer: usize::MAX, ..ui.scope.emptied() };
        (ui.seconds, ui.colors, ui.hears) = (environment.seconds, environment.colors, environment.hears);
        ui.requests = GuiRequests { copied: ui.requests.copied.take(), ..GuiRequests::default() };
        ui.clipboard = ui.requests.copied.clone().unwrap_or(environment.clipboard);
        (ui.input, ui.again, ui.has_shortcuts, ui.is_closing, ui.pass) =
            (input, false, false, false, ui.pass + 1);
        ui.records.clear();
        ui.namesakes.clear();
        ui.plans.swap(0, 1);
        ui.plans[1].clear();

        ui.on_layer(0, Site { key: 0, area: environment.size.into() }, None, |ui| host.build(ui));

        let (gone, is_full, pass) = (ui.layers.end_pass(), ui.memory.len() > MAX_MEMORIES, ui.pass);
        if is_full || !gone.is_empty() {
            ui.memory.retain(|_, (kept, layer, _)| !gone.contains(layer) && (!is_full || *kept == pass));
        }
        let owned = ui.popups.iter().take_while(|popup| ui.record(Some(popup.owner)).is_some()).count();
        ui.popups.truncate(owned);
        ui.mend_focus();
        ui.hover(host);
        ui.again |= !ui.records.is_empty() && host.environment().theme != environment.theme;
        ui.input.take().is_none()
    }

    fn settle(&mut self, host: &mut dyn GuiHost) {
        for _ in 0..MAX_PASSES {
            self.pass(None, host);
            if !self.ui.again {
                break;
            }
        }
        self.ui.focus.is_fresh = false;
    }

    /// Draws it as things now are.
    pub fn show(&mut self, host: &mut dyn GuiHost) -> GuiRequests {
        self.settle(host);
        let effects = self.ui.layers.compose(&mut self.sheets);
        let requests = std::mem::take(&mut self.ui.requests);
        GuiRequests { wake_in: requests.wake_in.min(effects), ..requests }
    }

    /// Whether it has anything in it.
    pub fn is_shown(&self) -> bool {
        !self.ui.records.is_empty()
    }

    /// What it shows on a [site](Site::key), if anything.
    pub fn sheet(&self, site: u64) -> Option<&Surface> {
        self.sheets.iter().find(|(key, _)| *key == site).map(|(_, sheet)| sheet)
    }

    /// The label of the control that has the focus.
    pub fn focused(&self) -> Option<&str> {
        self.ui.record(self.ui.focus.on).map(|record| &*record.label)
    }

    /// The labels of the controls that can be used now, front first.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let usable = self.ui.layers.list.iter().rev().filter(|layer| self.ui.layers.is_reachable(layer.id));
        usable
            .flat_map(|layer| {
                self.ui.records.iter().filter(|record| record.layer == layer.id && record.focusable)
            })
            .map(|record| &*record.label)
    }

    /// Gives the focus to the control with `label`, which scrolls it into view, and says whether one can have it.
    pub fn focus(&mut self, label: &str) -> bool {
        let ui = &mut self.ui;
        let usable = ui.records.iter().filter(|record| {
            record.focusable && record.label == label && ui.layers.is_reachable(record.layer)
        });
        let found =
            usable.rev().max_by_key(|record| ui.layers.position(record.layer)).map(|record| record.id);
        ui.set_focus(found.or(ui.focus.on));
        ui.focus.is_fresh |= found.is_some();
        found.is_some()
    }

    /// The site and the cells of what is called `label`: a control, or else those words as they show. Of several it
    /// is the first in the front window. The cells are empty if it is scrolled out of view.
    pub fn find(&self, label: &str) -> Option<(u64, Rect)> {
        let (ui, layers) = (&self.ui, || {
            self.ui.layers.list.iter().rev().filter(|layer| self.ui.layers.is_reachable(layer.id))
        });
        let control = |layer: &Layer| {
            let namesakes = ui
                .records
                .iter()
                .filter(|record| record.layer == layer.id && record.label == label && record.solid);
            namesakes
                .min_by_key(|record| !record.focusable)
                .map(|record| (layer.site.key, record.body.intersection(record.shown)))
        };
        let words = |layer: &Layer| {
            let found = (0..).zip(layer.surface().text_rows()).find_map(|(y, row)| {
                let is_whole = |&(start, _): &(usize, &str)| {
                    !row[..start].ends_with(char::is_alphanumeric)
                        && !row[start + label.len()..].starts_with(char::is_alphanumeric)
                };
                row.match_indices(label)
                    .find(is_whole)
                    .map(|(start, _)| Rect::new(text::width(&row[..start]), y, text::width(label), 1))
            });
            Some((layer.site.key, found?))
        };
        layers().find_map(control).or_else(|| layers().find_map(words))
    }
}
