//! Running a scene's GUI.

use std::ops::Range;

use runegrid_core::{Chord, Event, KeyState, MouseEvent, Pad, PadAction, PadEvent};
use runegrid_ui::{Gui, GuiEnvironment, GuiHost, OfferedEvent, SiteHit, SiteKey, Ui};

use crate::context::Context;
use crate::context::scenes::{Activity, Scene};
use crate::error::Outcome;
use crate::input::key_in_gui;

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
    /// How many of the events that are being offered come before those that the GUI has been given.
    first_event: usize,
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
        let was_muted = self.cx.input.is_muted();
        self.cx.input.set_muted(true);
        self.scene.ui(ui, self.cx);
        self.cx.input.set_muted(was_muted);
    }

    fn locate(&self, site: SiteKey, mouse: MouseEvent) -> Option<SiteHit> {
        self.cx.stage.locate_on_site(site, mouse)
    }

    fn is_leaving(&self) -> bool {
        let scenes = &self.cx.scenes;
        self.cx.flow.quit || scenes.queue.iter().any(|change| change.caller == scenes.current)
    }

    fn uses_pad(&self) -> bool {
        self.cx.input.pad_in_gui.is_some() || self.cx.input.uses_pad()
    }

    fn press_key(&mut self, chord: Chord) {
        self.cx.input.feed_key(chord);
    }

    fn note_offer(&mut self, events: Range<usize>, is_secret: bool) {
        if let Some(mut recorder) = self.cx.host.handle.recorder() {
            recorder.note_offer(self.first_event + events.start..self.first_event + events.end, is_secret);
        }
    }
}

/// Offers a scene's GUI each event that is not yet taken, and marks those that it takes.
pub(crate) fn route(gui: &mut Gui, scene: &mut dyn Scene, events: &mut [OfferedEvent], cx: &mut Context) {
    let mut host = SceneGuiHost { scene, cx, gets_input: true, first_event: 0 };
    let is_not_of_pad = |offered: &OfferedEvent| pad_press(&offered.event).is_none();
    for run in events.chunk_by_mut(|first, second| is_not_of_pad(first) && is_not_of_pad(second)) {
        match pad_press(&run[0].event) {
            Some((control, state)) => {
                let event = Event::key(key_in_gui(control), state);
                let mut as_key = [OfferedEvent { event, is_taken: run[0].is_taken }];
                host.cx.input.pad_in_gui = Some(control);
                gui.route(&mut as_key, &mut host);
                host.cx.input.pad_in_gui = None;
                run[0].is_taken = as_key[0].is_taken;
            }
            None => gui.route(run, &mut host),
        }
        // A scene without a GUI has reported no offers, so report all its events at once. It has no masked text box.
        let is_secret = false;
        host.note_offer(0..run.len(), is_secret);
        host.first_event += run.len();
    }
}

/// The control of a pad that `event` presses or repeats, and which of the two it does.
fn pad_press(event: &Event) -> Option<(Pad, KeyState)> {
    match *event {
        Event::Pad(PadEvent { action: PadAction::Press(control), .. }) => Some((control, KeyState::Press)),
        Event::Pad(PadEvent { action: PadAction::Repeat(control), .. }) => Some((control, KeyState::Repeat)),
        _ => None,
    }
}

/// Draws a scene's GUI, and passes on the GUI's requests.
pub(crate) fn show(gui: &mut Gui, scene: &mut dyn Scene, activity: Activity, cx: &mut Context) {
    let gets_input = activity == Activity::RunsWithInput;
    let requests = gui.show(&mut SceneGuiHost { scene, cx, gets_input, first_event: 0 });
    if let Some(text) = requests.copied {
        cx.copy(&text);
    }
    if let Some(at) = requests.caret {
        cx.accept_text(at);
        cx.output.is_editing = true;
        cx.output.has_selection = requests.has_selection;
        cx.output.is_typing_secret = requests.is_secret;
    }
    cx.wake_in(requests.wake_in);
}
