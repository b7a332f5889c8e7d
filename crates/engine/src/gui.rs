//! Running a scene's GUI.

use std::ops::Range;

use runegrid_core::{Event, MouseEvent, Point};
use runegrid_ui::{Environment, Gui, GuiHost, Ui};

use crate::context::Context;
use crate::context::scenes::Scene;

/// The scene that has just a [`ui`](Scene::ui).
pub fn with_ui(ui: impl FnMut(&mut Ui, &mut Context) + 'static) -> impl Scene {
    struct Closure<F>(F);

    impl<F: FnMut(&mut Ui, &mut Context) + 'static> Scene for Closure<F> {
        fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
            self.0(ui, cx);
        }
    }

    Closure(ui)
}

struct Turn<'a> {
    scene: &'a mut dyn Scene,
    cx: &'a mut Context,
    hears: bool,
}

impl GuiHost for Turn<'_> {
    fn environment(&self) -> Environment {
        Environment {
            size: self.cx.screen.size(),
            theme: self.cx.theme,
            colors: self.cx.abilities.colors,
            seconds: self.cx.time.seconds(),
            hears: self.hears,
            clipboard: self.cx.output.clipboard.clone(),
        }
    }

    fn build(&mut self, ui: &mut Ui) {
        // It runs several times a tick, and would see each press as often.
        let muted = std::mem::replace(&mut self.cx.input.muted, true);
        self.scene.ui(ui, self.cx);
        self.cx.input.muted = muted;
    }

    fn locate(&self, site: u64, mouse: MouseEvent) -> Option<(Point, bool)> {
        if site == 0 { Some((mouse.position, true)) } else { self.cx.stage.locate_on_site(site, mouse) }
    }

    fn is_leaving(&self) -> bool {
        self.cx.flow.quit || self.cx.scenes.queue.iter().any(|change| change.asker == self.cx.scenes.current)
    }

    fn note_offer(&mut self, events: Range<usize>, is_secret: bool) {
        if let Some(mut recorder) = self.cx.host.handle.recorder() {
            recorder.note_offer(events, is_secret);
        }
    }
}

/// Offers a scene's GUI each event that is not yet taken, and marks those that it takes.
pub(crate) fn route(gui: &mut Gui, scene: &mut dyn Scene, events: &mut [(Event, bool)], cx: &mut Context) {
    let mut turn = Turn { scene, cx, hears: true };
    gui.route(events, &mut turn);
    if !events.is_empty() {
        // A scene with no GUI has come to them all at once.
        turn.note_offer(0..events.len(), false);
    }
}

/// Draws a scene's GUI, and passes on what that asks for.
pub(crate) fn show(gui: &mut Gui, scene: &mut dyn Scene, hears: bool, cx: &mut Context) {
    let requests = gui.show(&mut Turn { scene, cx, hears });
    if let Some(text) = requests.copied {
        cx.copy(&text);
    }
    if let Some(at) = requests.typing {
        cx.accept_text(at);
        cx.output.is_editing = true;
        cx.output.has_selection = requests.has_selection;
    }
    cx.wake_in(requests.wake_in);
}
