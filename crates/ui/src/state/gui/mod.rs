//! Driving a GUI: what an engine calls. A game's author does not need it.

mod route;
mod search;

use std::rc::Rc;

use runegrid_core::Surface;

use super::host::{GuiEnvironment, GuiHost, GuiRequests, Site, SiteKey};
use super::input::Input;
use super::layers::{LayerKind, SiteSurface};
use super::{Id, Scope, Ui};

/// A layout that has not come to rest after this many passes is shown as it is.
const MAX_PASSES: usize = 10;
/// Past this many kept values, those of controls that no longer show are dropped.
const MAX_KEPT_VALUES: usize = 4096;
const SCREEN_LAYER: Id = 0;
/// The index of the layer that a pass is in before it enters the screen's.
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
    /// Draws the GUI as things now are, and gives what it asks of its host.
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

    /// Runs the author's code once, and says whether `input` was taken.
    fn pass(&mut self, input: Option<Input>, host: &mut dyn GuiHost) -> bool {
        let ui = &mut self.ui;
        let environment = host.environment();
        ui.begin_pass(&environment);
        ui.input = input;

        let screen = Site { key: SiteKey::SCREEN, area: environment.size.into() };
        ui.on_layer(SCREEN_LAYER, screen, LayerKind::Base, |ui| host.build(ui));

        let closed_layers = ui.layers.end_pass();
        ui.drop_kept_values(&closed_layers);
        ui.close_orphaned_popups();
        ui.repair_focus();
        ui.update_hover(host);
        // The author's code may have changed the theme that it was drawn in.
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

        // What an earlier pass of this tick has copied has not reached the host yet.
        let copied = self.host_requests.copied.take();
        self.clipboard = Rc::clone(copied.as_ref().unwrap_or(&environment.clipboard));
        self.host_requests = GuiRequests { copied, ..GuiRequests::default() };

        self.pass += 1;
        self.needs_another_pass = false;
        self.has_shortcuts = false;
        self.is_close_requested = false;
        self.records.clear();
        self.id_counts.clear();
        std::mem::swap(&mut self.previous_layout_requests, &mut self.layout_requests);
        self.layout_requests.clear();
    }

    /// Drops what was kept in `closed_layers`; and, if too much is kept, all that this pass did not use.
    fn drop_kept_values(&mut self, closed_layers: &[Id]) {
        if self.kept.len() > MAX_KEPT_VALUES {
            self.kept.retain(|_, kept| kept.pass == self.pass);
        }
        if !closed_layers.is_empty() {
            self.kept.retain(|_, kept| !closed_layers.contains(&kept.layer));
        }
    }
}
