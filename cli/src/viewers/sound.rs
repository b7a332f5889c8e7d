//! Playing a sound, under its waveform.

use runegrid::prelude::*;
use runegrid::sound::{Sound, SoundId};
use runegrid::text;

use super::{ACCENT, content_size, press_difference, show_status_bar, wants_to_quit};
use crate::files::sound::{clock, summary};
use crate::waveform::Waveform;

const BACKDROP: Color = Color::hex(0x0c0d1a);
const RULER: Color = Color::hex(0x3a4166);
const MUTED: Color = Color::hex(0x9aa3c7);
/// An arrow key moves by this share of the sound.
const SEEK_SHARE: f64 = 0.05;
/// The clock is shown anew this often.
const REFRESH_SECONDS: f32 = 1.0 / 30.0;
/// The columns on each side of the waveform.
const MARGIN: i32 = 2;
/// On a narrower screen the hints would push the time off it.
const MIN_WIDTH_FOR_ALL_HINTS: i32 = 58;

pub struct SoundViewer {
    sound: Sound,
    name: String,
    /// The work of finding the waveform, which is done while the sound plays.
    measuring: Option<Task<Waveform>>,
    waveform: Option<Waveform>,
    /// The sound as it plays, or `None` while it is paused or has ended.
    playing: Option<SoundId>,
    /// In seconds.
    position: f64,
    is_looping: bool,
}

impl SoundViewer {
    pub fn new(sound: Sound, name: String) -> Self {
        Self { sound, name, measuring: None, waveform: None, playing: None, position: 0.0, is_looping: false }
    }

    fn pause(&mut self, cx: &mut Context) {
        if let Some(id) = self.playing.take() {
            cx.sound.stop(id);
        }
    }

    fn play(&mut self, cx: &mut Context) {
        self.pause(cx);
        if self.position >= self.sound.seconds() {
            self.position = 0.0;
        }
        let voice = cx.sound.play(&self.sound).start_at(self.position);
        if self.is_looping {
            voice.looping();
        }
        self.playing = Some(voice.id());
    }

    fn seek(&mut self, cx: &mut Context, position: f64) {
        self.position = position.clamp(0.0, self.sound.seconds());
        if self.position == self.sound.seconds() {
            self.pause(cx);
        } else if self.playing.is_some() {
            self.play(cx);
        }
    }

    fn follow_playing(&mut self, cx: &Context) {
        let Some(id) = self.playing else { return };
        if let Some(position) = cx.sound.position(id) {
            self.position = position;
        } else {
            self.position = self.sound.seconds();
            self.playing = None;
        }
    }

    fn handle_input(&mut self, cx: &mut Context) {
        let length = self.sound.seconds();
        let steps = press_difference(cx, Key::Left, Key::Right);
        if steps != 0 {
            self.seek(cx, self.position + f64::from(steps) * SEEK_SHARE * length);
        }
        if cx.input.pressed(Key::Home) {
            self.seek(cx, 0.0);
        }
        let area = waveform_area(cx.screen.size());
        if cx.input.pressed(MouseButton::Left)
            && let Some(at) = cx.input.mouse().filter(|&at| area.contains(at))
        {
            self.position = length * f64::from(at.x - area.x) / f64::from(area.width);
            self.play(cx);
        }
        if cx.input.pressed('l') {
            self.is_looping = !self.is_looping;
            if self.is_looping || self.playing.is_some() {
                self.play(cx);
            }
        }
        if cx.input.pressed(Key::Space) {
            if self.playing.is_some() {
                self.pause(cx);
            } else {
                self.play(cx);
            }
        }
    }

    fn paint(&self, screen: &mut Canvas) {
        screen.fill(screen.area(), ' ', MUTED.on(BACKDROP));
        let area = waveform_area(screen.size());
        let column_at = |seconds: f64| (seconds / self.sound.seconds() * f64::from(area.width)) as i32;
        let mut facts = summary(&self.sound);
        if let Some(waveform) = &self.waveform {
            waveform.draw(screen, area, column_at(self.position));
            facts = format!("{facts}, {}", describe_peak(waveform.peak));
        } else if let Some(task) = &self.measuring {
            let progress = format!("Reading, {:.0}%", task.progress() * 100.0);
            screen.print_centered(area.y + area.height / 2, progress, MUTED);
        }
        let end_of_name = MARGIN + text::width(&self.name);
        screen.print((MARGIN, 0), &self.name, Style::from(Color::WHITE).bold());
        // The facts go under the name if they do not fit beside it.
        let start_of_facts = area.x + area.width - text::width(&facts);
        let at = if start_of_facts > end_of_name + 1 { (start_of_facts, 0) } else { (MARGIN, 1) };
        screen.print(at, facts, MUTED);

        let ruler = area.y + area.height;
        screen.fill((area.x, ruler, area.width, 1), '─', RULER);
        if let Some(part) = self.sound.loop_points() {
            let start = column_at(part.start);
            screen.fill((area.x + start, ruler, column_at(part.end) - start, 1), '═', MUTED);
        }
        screen.put((area.x + column_at(self.position).min(area.width - 1), ruler), '▲', ACCENT);
    }
}

/// The part of the screen between the heading and the ruler.
fn waveform_area(screen: Size) -> Rect {
    let content = content_size(screen);
    Rect::new(MARGIN, 2, (content.width - 2 * MARGIN).max(1), (content.height - 3).max(1))
}

fn describe_peak(peak: f32) -> String {
    if peak == 0.0 { "silent".to_owned() } else { format!("peak {peak:.2}") }
}

impl Scene for SoundViewer {
    fn start(&mut self, cx: &mut Context) {
        cx.set_title(&self.name);
        let sound = self.sound.clone();
        self.measuring =
            Some(Task::start(cx, move |progress| Waveform::of(&sound, |share| progress.set(share))));
        self.play(cx);
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(waveform) = self.measuring.as_ref().and_then(|task| task.poll(cx)) {
            self.waveform = Some(waveform);
            self.measuring = None;
        }
        self.follow_playing(cx);
        self.handle_input(cx);
        if wants_to_quit(cx) {
            cx.quit();
        }

        self.paint(&mut cx.screen);
        let hints = [
            ("Space", if self.playing.is_some() { "pause" } else { "play" }),
            ("←→", "seek"),
            ("L", if self.is_looping { "once" } else { "loop" }),
            ("Q", "quit"),
        ];
        let time = format!("{} / {}", clock(self.position), clock(self.sound.seconds()));
        let is_narrow = cx.screen.width() < MIN_WIDTH_FOR_ALL_HINTS;
        show_status_bar(cx, if is_narrow { &hints[..1] } else { &hints }, &time);
        if self.playing.is_some() || self.measuring.is_some() {
            cx.wait_for(REFRESH_SECONDS);
        } else {
            cx.wait();
        }
    }
}
