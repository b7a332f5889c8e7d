//! The synthesiser, with a slider for each of its fields; and the player's volumes.

mod fields;
mod waveform;

use runegrid::prelude::*;
use runegrid::sound::{Preset, SAMPLE_RATE, Sound, SoundId, Synth, Wave, volume_sliders};

use crate::sounds;
use crate::theme::form;

const WAVES: [Wave; 5] = [Wave::Square, Wave::Saw, Wave::Triangle, Wave::Sine, Wave::Noise];
const TABS: [&str; 5] = ["Level", "Pitch", "Timbre", "Filters", "Mixer"];
/// A slider's change is played once it has stood for this long, so that a drag or a held key does not stutter.
const SETTLE_SECONDS: f64 = 0.15;

const WHOLE_SIZE: Size = Size::new(29, 4);
const CLOSE_UP_SIZE: Size = Size::new(14, 4);
const CLOSE_UP_PERIODS: f32 = 2.0;
/// A sound with a lower peak than this is drawn smaller, and a louder one is scaled to fit.
const MIN_FULL_SCALE: f32 = 0.25;

pub struct Synthesiser {
    synth: Synth,
    /// The samples of `synth`, for the drawings.
    samples: Vec<f32>,
    peak: f32,
    /// The preset that was pressed last.
    origin: Option<Origin>,
    /// The seed that each of [`Preset::ALL`] gives next.
    next_seeds: [u64; Preset::ALL.len()],
    playing: SoundId,
    /// The time at which a slider's change is to be played, in seconds.
    play_at: Option<f64>,
    is_copied: bool,
    has_music: bool,
    tab: usize,
}

#[derive(Clone, Copy)]
struct Origin {
    preset: Preset,
    seed: u64,
}

impl Default for Synthesiser {
    fn default() -> Self {
        let mut page = Self {
            synth: Synth::default(),
            samples: Vec::new(),
            peak: 0.0,
            origin: None,
            next_seeds: Default::default(),
            playing: SoundId::default(),
            play_at: None,
            is_copied: false,
            has_music: true,
            tab: 0,
        };
        page.set(Synth::default());
        page
    }
}

impl Synthesiser {
    fn set(&mut self, synth: Synth) {
        self.synth = synth;
        self.samples = Sound::from(synth).samples().map(|sample| sample.left).collect();
        self.peak = self.samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
        self.is_copied = false;
    }

    fn play(&mut self, cx: &mut Context) {
        self.play_at = None;
        cx.sound.stop(self.playing);
        // Otherwise a turn of the page would hold the sound, and its end would be heard on coming back.
        self.playing = cx.sound.play(Sound::from(self.synth).named("synth")).outlive_scene().id();
    }

    fn presets(&mut self, ui: &mut Ui, cx: &mut Context) {
        const COLUMNS: usize = 4;
        const BUTTON_WIDTH: i32 = 14;
        for (row, presets) in Preset::ALL.chunks(COLUMNS).enumerate() {
            ui.gap(1).row(|ui| {
                for (column, &preset) in presets.iter().enumerate() {
                    let is_selected = self.origin.is_some_and(|origin| origin.preset == preset);
                    let button = Button::new(preset.name()).selected(is_selected);
                    if button.show(ui.width(BUTTON_WIDTH)).clicked() {
                        self.choose_preset(row * COLUMNS + column);
                        self.play(cx);
                    }
                }
                if presets.len() < COLUMNS
                    && let Some(origin) = self.origin
                {
                    ui.label(format!(" seed {}", origin.seed));
                }
            });
        }
    }

    fn choose_preset(&mut self, index: usize) {
        let preset = Preset::ALL[index];
        let seed = self.next_seeds[index];
        self.next_seeds[index] += 1;
        self.origin = Some(Origin { preset, seed });
        self.set(fields::rounded(preset.synth(seed)));
    }

    fn drawings(&self, ui: &mut Ui) {
        let rate = SAMPLE_RATE as f32;
        let full_scale = self.peak.max(MIN_FULL_SCALE);
        ui.gap(0).column(|ui| {
            waveform::show(ui, WHOLE_SIZE, &self.samples, full_scale);
            ui.hint(format!("{:.2} s, peak {:.2}", self.samples.len() as f32 / rate, self.peak));
        });

        // The close-up begins where the attack ends, since the sound is loudest there.
        let start = ((self.synth.attack * rate) as usize).min(self.samples.len());
        let length = (CLOSE_UP_PERIODS * rate / self.synth.frequency) as usize;
        let end = (start + length).min(self.samples.len());
        ui.gap(0).column(|ui| {
            waveform::show(ui, CLOSE_UP_SIZE, &self.samples[start..end], full_scale);
            ui.hint("Close-up");
        });
    }

    fn wave_and_buttons(&mut self, ui: &mut Ui, cx: &mut Context) {
        const WIDTH: i32 = 14;
        let names = WAVES.map(|wave| format!("{wave:?}"));
        let mut chosen = WAVES.iter().position(|&wave| wave == self.synth.wave).unwrap_or(0);
        if ui.width(WIDTH).plain().combo_box("Wave", &mut chosen, &names).changed() {
            self.set(Synth { wave: WAVES[chosen], ..self.synth });
            self.play(cx);
        }
        if ui.width(WIDTH).button("Play").clicked() || ui.shortcut('p') {
            self.play(cx);
        }
        let label = if self.is_copied { "Copied" } else { "Copy Rust" };
        if ui.width(WIDTH).id("copy").button(label).clicked() || ui.shortcut('c') {
            cx.copy(&fields::to_rust(self.synth));
            self.is_copied = true;
        }
    }

    fn tab_page(&mut self, ui: &mut Ui, cx: &mut Context, title: &str) {
        match title {
            "Level" => self.sliders(ui, cx, fields::LEVEL),
            "Pitch" => self.sliders(ui, cx, fields::PITCH),
            "Timbre" => self.sliders(ui, cx, fields::TIMBRE),
            "Filters" => self.sliders(ui, cx, fields::FILTERS),
            _ => self.mixer(ui, cx),
        }
    }

    fn sliders(&mut self, ui: &mut Ui, cx: &Context, fields: &[fields::Field]) {
        let mut synth = self.synth;
        for field in fields {
            if field.slider(ui, &mut synth).changed() {
                self.set(synth);
                self.play_at = Some(cx.time.seconds() + SETTLE_SECONDS);
            }
        }
    }

    fn mixer(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.gap(0).column(|ui| volume_sliders(ui, cx));
        ui.label("");
        if ui.toggle("Play music", &mut self.has_music).changed() {
            if self.has_music {
                sounds::start_music(cx);
            } else {
                sounds::stop_music(cx);
            }
        }
    }
}

impl Scene for Synthesiser {
    fn ui(&mut self, ui: &mut Ui, cx: &mut Context) {
        // The index is copied, so that the closure can borrow all of `self`.
        let mut tab = self.tab;
        form(ui, cx, |ui, cx| {
            ui.gap(0).column(|ui| self.presets(ui, cx));
            ui.row(|ui| {
                self.drawings(ui);
                ui.column(|ui| self.wave_and_buttons(ui, cx));
            });
            ui.tabs(&mut tab, &TABS, |ui, tab| {
                ui.gap(0).column(|ui| self.tab_page(ui, cx, TABS[tab]));
            });
        });
        self.tab = tab;
    }

    fn update(&mut self, cx: &mut Context) {
        if self.play_at.is_some_and(|time| cx.time.seconds() >= time) {
            self.play(cx);
        }
        if self.play_at.is_none() {
            cx.wait();
        }
    }
}
