//! A page's pads, by the Gamepad API. It has events only for plugging, so the pads are polled while there are any.

use std::cell::RefCell;
use std::io;
use std::rc::{Rc, Weak};

use js_sys::{Object, Promise, Reflect};
use runegrid_core::{Pad, PadAxis, Rumble};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Gamepad, GamepadButton, GamepadMappingType, Window};

use crate::reporter::Reporter;
use crate::state::{State, axis_value};

/// Half a tick, so that a sleeping game wakes in time.
const POLL_INTERVAL_MS: i32 = 8;
const CONNECTED_EVENT: &str = "gamepadconnected";

/// The buttons of the standard mapping, in its order.
const BUTTONS: [Pad; 16] = [
    Pad::South,
    Pad::East,
    Pad::West,
    Pad::North,
    Pad::LeftBumper,
    Pad::RightBumper,
    Pad::LeftTrigger,
    Pad::RightTrigger,
    Pad::Select,
    Pad::Start,
    Pad::LeftStick,
    Pad::RightStick,
    Pad::Up,
    Pad::Down,
    Pad::Left,
    Pad::Right,
];
const STICKS: [PadAxis; 4] = [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY];

// web-sys has these only behind its flag for unstable APIs.
#[wasm_bindgen]
extern "C" {
    type RumblingGamepad;
    type Actuator;

    #[wasm_bindgen(method, getter, js_name = vibrationActuator)]
    fn actuator(this: &RumblingGamepad) -> Option<Actuator>;

    #[wasm_bindgen(method, catch, js_name = playEffect)]
    fn play_effect(this: &Actuator, kind: &str, parameters: &Object) -> Result<Promise, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn reset(this: &Actuator) -> Result<Promise, JsValue>;
}

pub(crate) struct Backend(Rc<RefCell<Poller>>);

struct Poller {
    window: Window,
    reporter: Reporter,
    pads: Vec<OpenPad>,
    /// Calls [`poll`](Self::poll), for the timer and when a pad is plugged in.
    callback: Closure<dyn Fn()>,
    timer: Option<i32>,
}

struct OpenPad {
    number: u8,
    /// The pad as it was last seen. Some browsers make a new object for each poll.
    gamepad: Gamepad,
    has_rumbled: bool,
}

impl Backend {
    pub(crate) fn start(reporter: Reporter) -> io::Result<Self> {
        let window = web_sys::window().ok_or_else(|| io::Error::other("there is no page"))?;
        let poller = Rc::new_cyclic(|poller: &Weak<RefCell<Poller>>| {
            let poller = poller.clone();
            let callback = Closure::new(move || {
                if let Some(poller) = poller.upgrade() {
                    poller.borrow_mut().poll();
                }
            });
            RefCell::new(Poller { window, reporter, pads: Vec::new(), callback, timer: None })
        });
        poller.borrow_mut().listen().map_err(|error| io::Error::other(format!("{error:?}")))?;
        Ok(Self(poller))
    }

    /// Polls the pads at once, if there are any. A slow frame holds the timer up, and a direction that was let go meanwhile
    /// would repeat.
    pub(crate) fn refresh(&mut self) {
        let mut poller = self.0.borrow_mut();
        if !poller.pads.is_empty() {
            poller.poll();
        }
    }

    pub(crate) fn rumble(&mut self, rumble: Rumble) {
        let mut poller = self.0.borrow_mut();
        let Some(pad) = poller.pads.iter_mut().find(|pad| pad.number == rumble.pad) else { return };
        if let Some(actuator) = pad.actuator() {
            pad.has_rumbled = true;
            log_refusal(play(&actuator, rumble));
        }
    }
}

impl Poller {
    fn listen(&mut self) -> Result<(), JsValue> {
        let callback = self.callback.as_ref().unchecked_ref();
        self.window.add_event_listener_with_callback(CONNECTED_EVENT, callback)?;
        self.poll();
        Ok(())
    }

    fn poll(&mut self) {
        let gamepads = self.connected_gamepads();
        self.pads.retain(|pad| {
            let is_connected = gamepads.iter().any(|gamepad| pad.is(gamepad));
            if !is_connected {
                self.reporter.disconnect(pad.number);
            }
            is_connected
        });
        for gamepad in gamepads {
            if let Some(pad) = self.pads.iter_mut().find(|pad| pad.is(&gamepad)) {
                self.reporter.update(pad.number, &state_of(&gamepad));
                pad.gamepad = gamepad;
            } else if let Some(number) = self.reporter.connect(&gamepad.id()) {
                self.reporter.update(number, &state_of(&gamepad));
                self.pads.push(OpenPad { number, gamepad, has_rumbled: false });
            }
        }

        if self.pads.is_empty() {
            self.stop_timer();
        } else if self.timer.is_none() {
            self.start_timer();
        }
    }

    fn connected_gamepads(&self) -> Vec<Gamepad> {
        // A page that is not secure, or a frame that is not allowed pads, is refused. It simply has none.
        let Ok(slots) = self.window.navigator().get_gamepads() else { return Vec::new() };
        let gamepads = slots.iter().filter(JsValue::is_object).map(JsCast::unchecked_into);
        gamepads.filter(Gamepad::connected).collect()
    }

    fn start_timer(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        match self.window.set_interval_with_callback_and_timeout_and_arguments_0(callback, POLL_INTERVAL_MS) {
            Ok(timer) => self.timer = Some(timer),
            Err(error) => log::warn!(target: "pads", "the pads cannot be polled: {error:?}"),
        }
    }

    fn stop_timer(&mut self) {
        if let Some(timer) = self.timer.take() {
            self.window.clear_interval_with_handle(timer);
        }
    }
}

impl Drop for Poller {
    fn drop(&mut self) {
        self.stop_timer();
        let callback = self.callback.as_ref().unchecked_ref();
        // This throws only for arguments of the wrong type.
        _ = self.window.remove_event_listener_with_callback(CONNECTED_EVENT, callback);
        for pad in &self.pads {
            if pad.has_rumbled
                && let Some(actuator) = pad.actuator()
            {
                log_refusal(actuator.reset());
            }
        }
    }
}

impl OpenPad {
    fn is(&self, gamepad: &Gamepad) -> bool {
        self.gamepad.index() == gamepad.index() && self.gamepad.id() == gamepad.id()
    }

    fn actuator(&self) -> Option<Actuator> {
        self.gamepad.unchecked_ref::<RumblingGamepad>().actuator()
    }
}

fn state_of(gamepad: &Gamepad) -> State {
    let mut state = State::default();
    for (name, button) in BUTTONS.into_iter().zip(gamepad.buttons().iter()) {
        let button: GamepadButton = button.unchecked_into();
        match name {
            Pad::LeftTrigger => state.set_axis(PadAxis::LeftTrigger, axis_value(button.value())),
            Pad::RightTrigger => state.set_axis(PadAxis::RightTrigger, axis_value(button.value())),
            _ => state.set_button(name, button.pressed()),
        }
    }
    // On a pad that the browser does not know, the third axis may be a trigger, which rests at -1.
    let is_standard = gamepad.mapping() == GamepadMappingType::Standard;
    let sticks = if is_standard { &STICKS } else { &STICKS[..2] };
    for (&axis, value) in sticks.iter().zip(gamepad.axes().iter()) {
        state.set_axis(axis, axis_value(value.as_f64().unwrap_or(0.0)));
    }
    state
}

fn play(actuator: &Actuator, rumble: Rumble) -> Result<Promise, JsValue> {
    let magnitude = |power: u16| JsValue::from(f64::from(power) / f64::from(u16::MAX));
    let parameters = Object::new();
    Reflect::set(&parameters, &"duration".into(), &(rumble.duration.as_millis() as f64).into())?;
    Reflect::set(&parameters, &"strongMagnitude".into(), &magnitude(rumble.strong))?;
    Reflect::set(&parameters, &"weakMagnitude".into(), &magnitude(rumble.weak))?;
    actuator.play_effect("dual-rumble", &parameters)
}

/// A browser refuses to shake a pad for a hidden page. Left alone, that would be an uncaught error.
fn log_refusal(call: Result<Promise, JsValue>) {
    spawn_local(async {
        let outcome = match call {
            Ok(promise) => JsFuture::from(promise).await,
            Err(error) => Err(error),
        };
        if let Err(error) = outcome {
            log::debug!(target: "pads", "a pad did not rumble: {error:?}");
        }
    });
}
