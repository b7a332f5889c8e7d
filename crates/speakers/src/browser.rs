//! Sound in a browser: short buffers, scheduled end to end on the page's `AudioContext`.
//!
//! cpal's output here always holds two buffers of one size, and so either is late or breaks up while a frame is drawn.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use runegrid_audio::{Command, Stereo};
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, VisibilityState};

use crate::feed::{Feed, Instant, TimedCommand};
use crate::latency::Latency;

/// It must outlast the drawing of a frame, which holds up the timer. It grows if it does not.
const FIRST_LATENCY: Duration = Duration::from_millis(35);
const TIMER_MILLISECONDS: i32 = 5;
/// A buffer that follows a gap is scheduled this far ahead, so that its start is not already past.
const START_MARGIN_SECONDS: f64 = 0.01;
/// A browser lets sound start only during or after one of these. A finger counts only as it lifts.
const GESTURES: [&str; 3] = ["keydown", "pointerdown", "pointerup"];
const VISIBILITY_CHANGE: &str = "visibilitychange";

type Callback = Closure<dyn FnMut()>;

pub(crate) struct Player {
    page: Rc<RefCell<Page>>,
}

impl Default for Player {
    fn default() -> Self {
        let page = Rc::new_cyclic(|page| RefCell::new(Page::new(page)));
        page.borrow_mut().attempt(Page::listen);
        Self { page }
    }
}

impl Player {
    pub(crate) fn send(&mut self, command: Command) {
        let mut page = self.page.borrow_mut();
        page.feed.push(TimedCommand { command, time: Instant::now() });
        if page.timer.is_none() {
            page.attempt(Page::follow_feed);
        }
    }
}

struct Page {
    feed: Feed,
    latency: Latency,
    context: Option<AudioContext>,
    /// Whether the context has ever run. Not every event that may be a gesture is taken for one.
    has_run: bool,
    /// The timer that schedules sound, while the context runs.
    timer: Option<i32>,
    /// The sample of the context's clock at which the last buffer ends, unless that is long past.
    scheduled_end: Option<u64>,
    is_fault_logged: bool,
    on_gesture: Callback,
    on_change: Callback,
    on_timer: Callback,
}

fn callback(page: &Weak<RefCell<Page>>, action: fn(&mut Page) -> Result<(), JsValue>) -> Callback {
    let page = Weak::clone(page);
    Closure::new(move || {
        if let Some(page) = page.upgrade() {
            page.borrow_mut().attempt(action);
        }
    })
}

fn window() -> Result<web_sys::Window, JsValue> {
    web_sys::window().ok_or_else(|| "there is no window".into())
}

fn is_hidden() -> bool {
    let document = web_sys::window().and_then(|window| window.document());
    document.is_some_and(|document| document.visibility_state() == VisibilityState::Hidden)
}

impl Page {
    fn new(page: &Weak<RefCell<Self>>) -> Self {
        Self {
            feed: Feed::new(Instant::now()),
            latency: Latency::new(FIRST_LATENCY),
            context: None,
            has_run: false,
            timer: None,
            scheduled_end: None,
            is_fault_logged: false,
            on_gesture: callback(page, Self::unlock),
            on_change: callback(page, Self::follow_feed),
            on_timer: callback(page, Self::schedule),
        }
    }

    fn attempt(&mut self, action: fn(&mut Self) -> Result<(), JsValue>) {
        if let Err(error) = action(self)
            && !self.is_fault_logged
        {
            self.is_fault_logged = true;
            log::warn!(target: "sound", "the game goes on without sound: {error:?}");
        }
    }

    /// Each event that the page listens for, with its callback.
    fn listeners(&self) -> impl Iterator<Item = (&'static str, &js_sys::Function)> {
        let gestures = GESTURES.into_iter().map(|gesture| (gesture, &self.on_gesture));
        let all = gestures.chain([(VISIBILITY_CHANGE, &self.on_change)]);
        all.map(|(event, callback)| (event, callback.as_ref().unchecked_ref()))
    }

    /// Events are caught on their way down, since the game's own listeners may stop them.
    fn listen(&mut self) -> Result<(), JsValue> {
        for (event, callback) in self.listeners() {
            window()?.add_event_listener_with_callback_and_bool(event, callback, true)?;
        }
        Ok(())
    }

    /// Starts the context within a gesture, as Safari demands. If there is nothing to hear, it is then suspended again.
    fn unlock(&mut self) -> Result<(), JsValue> {
        if self.has_run {
            return self.follow_feed();
        }
        self.feed.catch_up(Instant::now());
        let context = match &self.context {
            Some(context) => context,
            None => self.context.insert(AudioContext::new()?),
        };
        context.set_onstatechange(Some(self.on_change.as_ref().unchecked_ref()));
        // The promises that a context gives are not needed, since each change of its state is an event.
        _ = context.resume()?;
        Ok(())
    }

    /// Runs the context and the timer while there is something to hear on a page that is shown, and stops them otherwise.
    fn follow_feed(&mut self) -> Result<(), JsValue> {
        let now = Instant::now();
        self.feed.catch_up_with_game(now);
        let Some(context) = &self.context else { return Ok(()) };
        let is_wanted = !is_hidden() && !self.feed.may_rest(now);
        let is_running = context.state() == AudioContextState::Running;
        self.has_run |= is_running;
        if is_wanted && !is_running {
            _ = context.resume()?;
        } else if !is_wanted && is_running {
            _ = context.suspend()?;
        }

        if !is_wanted || !is_running {
            self.stop_timer()?;
        } else if self.timer.is_none() {
            let on_timer = self.on_timer.as_ref().unchecked_ref();
            let timer = window()?
                .set_interval_with_callback_and_timeout_and_arguments_0(on_timer, TIMER_MILLISECONDS)?;
            self.timer = Some(timer);
        }
        Ok(())
    }

    fn stop_timer(&mut self) -> Result<(), JsValue> {
        if let Some(timer) = self.timer.take() {
            window()?.clear_interval_with_handle(timer);
        }
        self.scheduled_end = None;
        Ok(())
    }

    /// Schedules sound up to the latency ahead of the context's clock.
    fn schedule(&mut self) -> Result<(), JsValue> {
        let now = Instant::now();
        if self.feed.may_rest(now) {
            return self.follow_feed();
        }
        let Some(context) = &self.context else { return Ok(()) };
        let rate = f64::from(context.sample_rate());
        let sample_in = |seconds: f64| ((context.current_time() + seconds) * rate).round() as u64;

        let start = match self.scheduled_end {
            Some(end) if end >= sample_in(0.0) => end,
            Some(_) => {
                self.latency.note_underrun(now);
                sample_in(START_MARGIN_SECONDS)
            }
            None => sample_in(START_MARGIN_SECONDS),
        };
        let end = sample_in(self.latency.duration.as_secs_f64());
        if end <= start {
            return Ok(());
        }
        let mut samples = vec![Stereo::SILENCE; (end - start) as usize];
        self.feed.mix(&mut samples, rate as u32, now);
        self.scheduled_end = Some(end);
        play_at(context, &samples, start as f64 / rate)
    }

    fn close(&mut self) -> Result<(), JsValue> {
        self.stop_timer()?;
        for (event, callback) in self.listeners() {
            window()?.remove_event_listener_with_callback_and_bool(event, callback, true)?;
        }
        if let Some(context) = self.context.take() {
            context.set_onstatechange(None);
            _ = context.close()?;
        }
        Ok(())
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.attempt(Self::close);
    }
}

/// Plays `samples` from `time` on the context's clock.
fn play_at(context: &AudioContext, samples: &[Stereo], time: f64) -> Result<(), JsValue> {
    let left: Vec<f32> = samples.iter().map(|sample| sample.left).collect();
    let right: Vec<f32> = samples.iter().map(|sample| sample.right).collect();
    let buffer = context.create_buffer(2, samples.len() as u32, context.sample_rate())?;
    buffer.copy_to_channel(&left, 0)?;
    buffer.copy_to_channel(&right, 1)?;

    let source = context.create_buffer_source()?;
    source.set_buffer(Some(&buffer));
    source.connect_with_audio_node(&context.destination())?;
    source.start_with_when(time)
}
