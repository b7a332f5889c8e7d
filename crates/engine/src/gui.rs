//! Running a scene's GUI.

use std::ops::Range;

use runegrid_core::{Chord, Event, KeyState, MouseEvent};
use runegrid_ui::{Gui, GuiEnvironment, GuiHost, OfferedEvent, SiteHit, SiteKey, Ui};

use crate::context::Context;
use crate::context::scenes::{Activity, Scene};
use crate::error::Outcome;

/// Makes a scene from a function that shows a GUI, as [`Scene::ui`] does. The function may return a `Result`, whose error [ends
/// the game](Context::fail).
///
/// ```
/// use runegrid::prelude::*;
///
/// fn menu(ui: &mut Ui, cx: &mut Context) {
///     if ui.button("Quit").clicked() {
///         cx.quit();
///     }
/// }
///
/// assert!(Harness::new(with_ui(menu)).shows("Quit"));
/// ```
pub fn with_ui<R: Outcome>(ui: impl FnMut(&mut Ui, &mut Context) -> R + 'static) -> impl Scene {
    GuiScene { build: ui }
}

struct GuiScene<F> {
    build: F,
}

impl<F, R> Scene for GuiScene<F>
where
    F: FnMut(&mut Ui, &mut Context) -> R + 'static,
    R: Outcome,
{
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let outcome = (self.build)(ui, cx);
        cx.fail_on_error(outcome);
    }
}

/// A scene, as its GUI sees it.
struct SceneGuiHost<'a> {
    scene: &'a mut dyn Scene,
    cx: &'a mut Context,
    gets_input: bool,
}

impl GuiHost for SceneGuiHost<'_> {
    fn environment(&self) -> GuiEnvironment {
        GuiEnvironment {
            size: self.cx.screen.size(),
            theme: self.cx.theme,
            colors: self.cx.abilities.colors,
            seconds: self.cx.time.seconds(),
            receives_input: self.gets_input,
            clipboard: self.cx.output.clipboard.clone(),
        }
    }

    fn build(&mut self, ui: &mut Ui) {
        // `ui` runs several times a tick, so input is muted. Otherwise each run would see the same press again.
        let muted = std::mem::replace(&mut self.cx.input.muted, true);
        self.scene.ui(ui, self.cx);
        self.cx.input.muted = muted;
    }

    fn locate(&self, site: SiteKey, mouse: MouseEvent) -> Option<SiteHit> {
        self.cx.stage.locate_on_site(site, mouse)
    }

    fn is_leaving(&self) -> bool {
        let scenes = &self.cx.scenes;
        self.cx.flow.quit || scenes.queue.iter().any(|change| change.caller == scenes.current)
    }

    fn press_key(&mut self, chord: Chord) {
        let press = Event::key(chord, KeyState::Press);
        let release = Event::key(chord, KeyState::Release);
        self.cx.output.pressed_keys.extend([press, release]);
        self.cx.wake_in(0);
    }

    fn note_offer(&mut self, events: Range<usize>, is_secret: bool) {
        if let Some(mut recorder) = self.cx.host.handle.recorder() {
            recorder.note_offer(events, is_secret);
        }
    }
}

/// Offers a scene's GUI each event that is not yet taken, and marks those that it takes.
pub(crate) fn route(gui: &mut Gui, scene: &mut dyn Scene, events: &mut [OfferedEvent], cx: &mut Context) {
    let mut host = SceneGuiHost { scene, cx, gets_input: true };
    gui.route(events, &mut host);
    if !events.is_empty() {
        // A scene without a GUI has reported no offers, so report all its events at once. It has no masked text box.
        let is_secret = false;
        host.note_offer(0..events.len(), is_secret);
    }
}

/// Draws a scene's GUI, and passes on the GUI's requests.
pub(crate) fn show(gui: &mut Gui, scene: &mut dyn Scene, activity: Activity, cx: &mut Context) {
    let gets_input = activity == Activity::RunsWithInput;
    let requests = gui.show(&mut SceneGuiHost { scene, cx, gets_input });
    if let Some(text) = requests.copied {
        cx.copy(&text);
    }
    if let Some(at) = requests.caret {
        cx.accept_text(at);
        cx.output.is_editing = true;
        cx.output.has_selection = requests.has_selection;
    }
    cx.wake_in(requests.wake_in);
}
