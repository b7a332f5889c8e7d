//! The controls with which a player sets the volumes.

use runegrid_audio::{Preset, Sound};
use runegrid_core::Align;
use runegrid_ui::{Slider, Ui, Window};

use crate::context::Context;
use crate::context::scenes::Scene;

const STEP_PERCENT: i32 = 5;
const WINDOW_WIDTH: i32 = 38;
/// The rows that the window needs with a gap between its controls.
const SPACED_HEIGHT: i32 = 11;

/// A window in which the player sets the master volume, and those of the effects and the music.
///
/// It is a scene, which closes itself: register it and push it. The music goes on while it is open, so that it can be judged.
/// If the game calls `cx.remember_volumes(game)`, the volumes are kept. For a menu of your own, use [`volume_sliders`].
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::sound::VolumeMenu;
///
/// let mut game = Harness::new(with_start(|cx| {
///     cx.scenes.register("sound", || VolumeMenu);
///     cx.scenes.push("sound");
///     Ok(())
/// }));
///
/// game.press(Key::Left).press(Key::Left);
/// assert_eq!(game.context().sound.volumes.master, 0.9);
/// ```
#[derive(Debug, Default)]
pub struct VolumeMenu;

impl Scene for VolumeMenu {
    fn start(&mut self, cx: &mut Context) {
        cx.sound.keep_music();
    }

    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut is_open = true;
        let mut is_done = false;
        let width = WINDOW_WIDTH.min(cx.screen.width());
        if cx.screen.height() < SPACED_HEIGHT {
            ui.gap(0);
        }
        Window::new("Sound").open(&mut is_open).modal().show(ui.width(width), |ui| {
            volume_sliders(ui, cx);
            is_done = ui.align(Align::Center).button("Done").clicked();
        });
        if is_done || !is_open {
            cx.scenes.pop();
        }
    }
}

/// Adds three sliders to `ui`, labelled "Volume", "Effects" and "Music", that set `cx.sound.volumes` in per cent. Moving one of
/// the first two plays a blip at the new volume.
pub fn volume_sliders(ui: &mut Ui, cx: &mut Context) {
    let volumes = &mut cx.sound.volumes;
    let has_master_changed = slider(ui, "Volume", &mut volumes.master);
    let have_effects_changed = slider(ui, "Effects", &mut volumes.effects);
    slider(ui, "Music", &mut volumes.music);
    if has_master_changed || have_effects_changed {
        cx.sound.play(Sound::from(Preset::Blip.synth(0)).named("volume"));
    }
}

/// Returns whether the player has changed the volume.
fn slider(ui: &mut Ui, label: &str, volume: &mut f32) -> bool {
    let mut percent = (*volume * 100.0).round() as i32;
    let is_changed = Slider::new(label, &mut percent, 0..=100).step(STEP_PERCENT).show(ui).changed();
    if is_changed {
        *volume = percent as f32 / 100.0;
    }
    is_changed
}
