//! The pads of Windows and macOS, by gilrs.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use gilrs::ff::{self, BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};
use runegrid_core::{Pad, PadAxis, Rumble};

use crate::reporter::Reporter;
use crate::state::{State, axis_value};

/// gilrs sets the motors every 50 ms from a thread of its own, so a change takes up to this long to reach them.
const MOTOR_DELAY: Duration = Duration::from_millis(120);

/// The motors of each pad that has any, by its number.
type MotorsByPad = Mutex<HashMap<u8, Motors>>;

pub(crate) struct Backend {
    motors: Arc<MotorsByPad>,
    /// When every rumble that has been asked for is over.
    still_at: Instant,
}

impl Backend {
    pub(crate) fn start(reporter: Reporter) -> io::Result<Self> {
        let motors = Arc::default();
        let shared = Arc::downgrade(&motors);
        thread::Builder::new().name("pads".into()).spawn(move || {
            // The filters would add a dead zone, which is the engine's job.
            match GilrsBuilder::new().with_default_filters(false).build() {
                Ok(gilrs) => Listener { gilrs, reporter, pads: HashMap::new(), motors: shared }.run(),
                Err(error) => log::warn!(target: "pads", "no pad can be read: {error}"),
            }
        })?;
        Ok(Self { motors, still_at: Instant::now() })
    }

    pub(crate) fn rumble(&mut self, rumble: Rumble) {
        let motors = lock(&self.motors);
        let Some(motors) = motors.get(&rumble.pad) else { return };
        self.still_at = self.still_at.max(Instant::now() + rumble.duration + MOTOR_DELAY);
        if let Err(error) = motors.play(rumble) {
            log::debug!(target: "pads", "pad {} did not rumble: {error}", rumble.pad);
        }
    }
}

impl Drop for Backend {
    /// A motor keeps its last speed if the process ends, so this waits for gilrs to stop any that may be running.
    fn drop(&mut self) {
        lock(&self.motors).clear();
        if Instant::now() < self.still_at {
            thread::sleep(MOTOR_DELAY);
        }
    }
}

fn lock(motors: &MotorsByPad) -> MutexGuard<'_, HashMap<u8, Motors>> {
    motors.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An effect at full power for each motor. Making one needs the `Gilrs`, whose thread is blocked, but playing it does not.
/// Dropping an effect stops it.
struct Motors {
    strong: Effect,
    weak: Effect,
}

impl Motors {
    fn new(gilrs: &mut Gilrs, id: GamepadId) -> Result<Self, ff::Error> {
        let mut effect = |kind| {
            let base = BaseEffect { kind, ..BaseEffect::default() };
            EffectBuilder::new().add_effect(base).gamepads(&[id]).finish(gilrs)
        };
        let strong = effect(BaseEffectType::Strong { magnitude: u16::MAX })?;
        let weak = effect(BaseEffectType::Weak { magnitude: u16::MAX })?;
        Ok(Self { strong, weak })
    }

    fn play(&self, rumble: Rumble) -> Result<(), ff::Error> {
        for (effect, power) in [(&self.strong, rumble.strong), (&self.weak, rumble.weak)] {
            if rumble.duration.is_zero() {
                effect.stop()?;
            } else {
                effect.set_gain(f32::from(power) / f32::from(u16::MAX))?;
                effect.set_repeat(Repeat::For(Ticks::from_ms(rumble.duration.as_millis() as u32)))?;
                effect.play()?;
            }
        }
        Ok(())
    }
}

/// The thread that waits for the pads.
struct Listener {
    gilrs: Gilrs,
    reporter: Reporter,
    pads: HashMap<GamepadId, OpenPad>,
    /// This is gone once the game has ended.
    motors: Weak<MotorsByPad>,
}

struct OpenPad {
    number: u8,
    state: State,
}

impl Listener {
    fn run(mut self) {
        let present: Vec<GamepadId> = self.gilrs.gamepads().map(|(id, _)| id).collect();
        for id in present {
            self.connect(id);
        }
        // Nothing can interrupt this wait, so the thread ends at the first event after the game has.
        while let Some(event) = self.gilrs.next_event_blocking(None)
            && self.motors.strong_count() > 0
        {
            match event.event {
                EventType::Connected => self.connect(event.id),
                EventType::Disconnected => self.disconnect(event.id),
                EventType::ButtonChanged(button, value, _) => {
                    self.update(event.id, |state| set_button(state, button, value.into()));
                }
                EventType::AxisChanged(axis, value, _) => {
                    self.update(event.id, |state| set_axis(state, axis, value.into()));
                }
                _ => {}
            }
        }
    }

    fn connect(&mut self, id: GamepadId) {
        if self.pads.contains_key(&id) {
            return;
        }
        let Some(number) = self.reporter.connect(self.gilrs.gamepad(id).name()) else { return };
        self.pads.insert(id, OpenPad { number, state: State::default() });

        let Some(all_motors) = self.motors.upgrade() else { return };
        match Motors::new(&mut self.gilrs, id) {
            Ok(motors) => {
                lock(&all_motors).insert(number, motors);
            }
            Err(error) => log::info!(target: "pads", "pad {number} cannot rumble: {error}"),
        }
    }

    fn disconnect(&mut self, id: GamepadId) {
        let Some(pad) = self.pads.remove(&id) else { return };
        self.reporter.disconnect(pad.number);
        if let Some(all_motors) = self.motors.upgrade() {
            lock(&all_motors).remove(&pad.number);
        }
    }

    fn update(&mut self, id: GamepadId, change: impl FnOnce(&mut State)) {
        if let Some(pad) = self.pads.get_mut(&id) {
            change(&mut pad.state);
            self.reporter.update(pad.number, &pad.state);
        }
    }
}

/// gilrs calls the bumpers triggers, and the triggers buttons with a value.
fn set_button(state: &mut State, button: Button, value: f64) {
    let name = match button {
        Button::LeftTrigger2 => return state.set_axis(PadAxis::LeftTrigger, axis_value(value)),
        Button::RightTrigger2 => return state.set_axis(PadAxis::RightTrigger, axis_value(value)),
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        Button::LeftThumb => Pad::LeftStick,
        Button::RightThumb => Pad::RightStick,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::C | Button::Z | Button::Mode | Button::Unknown => return,
    };
    state.set_button(name, value > 0.5);
}

/// In gilrs, up is positive.
fn set_axis(state: &mut State, axis: Axis, value: f64) {
    match axis {
        Axis::LeftStickX => state.set_axis(PadAxis::LeftX, axis_value(value)),
        Axis::LeftStickY => state.set_axis(PadAxis::LeftY, axis_value(-value)),
        Axis::RightStickX => state.set_axis(PadAxis::RightX, axis_value(value)),
        Axis::RightStickY => state.set_axis(PadAxis::RightY, axis_value(-value)),
        Axis::DPadX => {
            state.set_button(Pad::Left, value < -0.5);
            state.set_button(Pad::Right, value > 0.5);
        }
        Axis::DPadY => {
            state.set_button(Pad::Down, value < -0.5);
            state.set_button(Pad::Up, value > 0.5);
        }
        Axis::LeftZ | Axis::RightZ | Axis::Unknown => {}
    }
}
