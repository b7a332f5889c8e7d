//! Driving a GUI: what an engine calls. A game's author does not need it.

mod drag;
mod route;
mod search;

use std::rc::Rc;

use runegrid_core::Surface;

use super::host::{GuiEnvironment, GuiHost, GuiRequests, Site, SiteKey};
use super::input::Input;
use super::layers::{LayerKind, SiteSurface};
use super::{Id, Scope, Ui};

/// The most passes in a row without input. A layout that is still changing after that is shown as it is.
const MAX_PASSES: usize = 10;
/// When more values than this are kept, the values of controls that are no longer shown are dropped.
const MAX_KEPT_VALUES: usize = 4096;
const SCREEN_LAYER: Id = 0;
/// The layer index at the start of a pass, before the screen's layer is entered.
const NO_LAYER: usize = usize::MAX;

/// One scene's GUI, as the engine holds it. Each tick, [`route`](Self::route) the events, and later
/// [`show`](Self::show) it.
pub struct Gui {
    ui: Ui,
    surfaces: Vec<SiteSurface>,
}

impl Default for Gui {
    fn default() -> Self {
        Self { ui: Ui::new(), surfaces: Vec::new() }
    }
}

impl Gui {
    /// Draws the GUI in its current state, and returns its requests to the host.
    pub fn show(&mut self, host: &mut dyn GuiHost) -> GuiRequests {
        self.settle(host);
        self.ui.layers.compose(&mut self.surfaces);
        let mut requests = std::mem::take(&mut self.ui.host_requests);
        requests.wake_in = requests.wake_in.min(self.ui.layers.next_effect_change());
        requests
    }

    /// Whether the GUI has anything in it.
    pub fn is_shown(&self) -> bool {
        !self.ui.records.is_empty()
    }

    /// Whether a modal window or a pop-up is open, so that no input gets past the GUI.
    pub fn blocks_input(&self) -> bool {
        self.ui.layers.is_input_blocked()
    }

    /// What the GUI shows on a [site](Site::key), if anything.
    pub fn surface(&self, site: SiteKey) -> Option<&Surface> {
        let found = self.surfaces.iter().find(|surface| surface.site_key == site)?;
        Some(&found.surface)
    }

    /// Runs passes with no input until nothing changes.
    fn settle(&mut self, host: &mut dyn GuiHost) {
        for _ in 0..MAX_PASSES {
            self.pass(None, host);
            if !self.ui.needs_another_pass {
                break;
            }
        }
        self.ui.focus.needs_reveal = false;
    }

    /// Runs the game's GUI code once, and returns whether `input` was taken.
    fn pass(&mut self, input: Option<Input>, host: &mut dyn GuiHost) -> bool {
        let ui = &mut self.ui;
        let environment = host.environment();
        ui.begin_pass(&environment);
        ui.input = input;
        ui.uses_pad = host.uses_pad();

        let screen = Site { key: SiteKey::SCREEN, area: environment.size.into() };
        ui.on_layer(SCREEN_LAYER, screen, LayerKind::Base, |ui| {
            host.build(ui);
            if ui.records.is_empty() {
                ui.cancel_drag();
            }
            ui.paint_note();
            ui.paint_drag();
        });

        for chord in ui.pressed_keys.drain(..) {
            host.press_key(chord);
        }
        let closed_layers = ui.layers.end_pass();
        ui.drop_kept_values(&closed_layers);
        ui.close_orphaned_popups();
        ui.repair_focus();
        ui.update_hover(host);
        // The game may have changed the theme during this pass, which was drawn in the old one.
        if !ui.records.is_empty() && host.environment().theme != environment.theme {
            ui.needs_another_pass = true;
        }

        let unused_input = ui.input.take();
        unused_input.is_none()
    }
}

impl Ui {
    fn begin_pass(&mut self, environment: &GuiEnvironment) {
        let theme = environment.theme.for_colors(environment.colors);
        if *self.scope.theme != theme {
            self.scope.theme = Rc::new(theme);
        }
        self.scope = Scope { is_enabled: true, layer: NO_LAYER, ..self.scope.emptied() };
        self.seconds = environment.seconds;
        self.colors = environment.colors;
        self.receives_input = environment.receives_input;
        if !self.receives_input {
            self.cancel_drag();
        }

        // Text that an earlier pass of this tick copied has not reached the host yet, so it is carried over.
        let copied = self.host_requests.copied.take();
        self.clipboard = Rc::clone(copied.as_ref().unwrap_or(&environment.clipboard));
        self.host_requests = GuiRequests { copied, ..GuiRequests::default() };

        self.pass += 1;
        self.needs_another_pass = false;
        self.has_shortcuts = false;
        self.wanted_chords.clear();
        self.is_close_requested = false;
        self.records.clear();
        self.id_counts.clear();
        std::mem::swap(&mut self.previous_layout_requests, &mut self.layout_requests);
        self.layout_requests.clear();
    }

    /// Drops the values kept in `closed_layers`. If too many values are kept, also drops all that this pass did not use.
    fn drop_kept_values(&mut self, closed_layers: &[Id]) {
        if self.kept.len() > MAX_KEPT_VALUES {
            self.kept.retain(|_, kept| kept.pass == self.pass);
        }
        if !closed_layers.is_empty() {
            self.kept.retain(|_, kept| !closed_layers.contains(&kept.layer));
        }
    }
}
