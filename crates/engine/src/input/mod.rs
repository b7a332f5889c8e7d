//! What the player has done, as a game asks about it.

mod analogue;
mod axis;
mod binding;
mod bindings;
mod capture;
#[cfg(feature = "serde")]
mod choices;
mod feeding;
mod in_gui;
mod inferred;
mod label;
mod layout;
mod matching;
mod mouse;
mod pads;
mod players;
mod press;
mod receive;
mod repeat;
mod touch;
mod trigger;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::panic::Location;

use runegrid_core::{Event, Key, KeyState, Pad, Rumble, mistakes};

pub use axis::Axis;
pub use binding::{Binding, IntoBindings, Source, Wheel};
pub use bindings::Bindings;
pub(crate) use capture::{Capture, Caught};
pub(crate) use in_gui::key_in_gui;
use inferred::InferredAxis;
pub use label::Label;
use layout::Layout;
use mouse::MouseState;
pub(crate) use mouse::USUAL_CELL;
use pads::Pads;
pub use pads::Stick;
pub(crate) use pads::{ANALOGUE_CONTROLS, share_of_travel};
use press::{Button, ButtonChange, Press};
use repeat::RepeatDetector;
pub(crate) use touch::TouchAction;
pub use trigger::Trigger;

/// The keyboard, the mouse and the gamepads, as of this tick: `cx.input`.
///
/// Ask about the name of an action that you have [bound](Self::bind), or about a key, a chord, a mouse button or a pad's control.
/// A `char` names its key, whatever its case. What a GUI or a
/// behaviour on the stage has taken is not here, and a scene beneath one that blocks input finds nothing at all.
///
/// Many terminals never report that a key was released, and where the system cannot be asked either, [`held`](Self::held) is
/// only a guess. Move with an [`Axis`],
/// which copes with that.
///
/// ```
/// use runegrid::prelude::*;
///
/// #[derive(Default)]
/// struct Runner {
///     x: f32,
///     jumps: u32,
/// }
///
/// impl Scene for Runner {
///     fn start(&mut self, cx: &mut Context) {
///         cx.input.bind("jump", [Key::Space, Key::Up]);
///         cx.input.bind_axis("run", Axis::new([Key::Left], [Key::Right]));
///     }
///
///     fn update(&mut self, cx: &mut Context) {
///         self.x += 10.0 * cx.input.axis("run") * cx.time.delta;
///         if cx.input.pressed("jump") {
///             self.jumps += 1;
///         }
///         cx.screen.print((self.x as i32, 0), format!("@ {}", self.jumps), Color::WHITE);
///     }
/// }
///
/// let mut game = Harness::new(Runner::default());
/// game.press(Key::Space).hold(Key::Right).advance(20);
/// assert_eq!(game.rows()[0], "   @ 1");
/// ```
#[derive(Debug)]
pub struct Input {
    tick: u64,
    reports_releases: bool,
    pub(crate) rules: Rules,
    /// Set while a scene that gets no input has its turn.
    muted: bool,
    hears_sticks: bool,

    events: Vec<Event>,
    text: String,
    mouse: MouseState,
    pads: Pads,
    layout: Layout,
    /// This tick's changes, the inferred releases among them.
    changes: Vec<ButtonChange>,
    /// What is down, oldest first.
    held: Vec<HeldButton>,
    /// Buttons whose press was taken, so that their repeats and release are hidden too.
    taken: Vec<Button>,

    repeats: RepeatDetector,
    /// On a host without releases, the keys that were found in this tick to be new presses and not repeats.
    new_presses: Vec<Press>,
    possible_repeat: Option<PossibleRepeat>,

    actions: BTreeMap<String, Bound<Vec<Binding>>>,
    axes: BTreeMap<String, BoundAxis>,
    /// What the player has rebound.
    choices: Bindings,
    pub(crate) capture: Capture,
    /// The key that was pressed last, whoever took it.
    last_key: Option<Key>,
    /// The pad's control that a GUI is being offered just now, as a key.
    pub(crate) pad_in_gui: Option<Pad>,
    touch_buttons: Option<Vec<String>>,
    /// Set while a scene that gets input updates, so that the actions which it asks about get buttons on a touch screen.
    pub(crate) notes_questions: bool,

    /// The changes and the keys that the program has fed for the next tick.
    fed: Vec<ButtonChange>,
    fed_keys: Vec<Event>,
    rumble: Option<Rumble>,

    /// The local players from 1 on.
    others: Vec<Self>,
    absent_player: OnceCell<Box<Self>>,
}

/// The rules by which events become input. A replay must be played by those that it was recorded under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// Those of replay format 1: a tick takes all the events that have come, no binding has modifiers, and a latched axis runs
    /// until a key stops it.
    Format1,
    Current,
}

#[derive(Debug)]
struct HeldButton {
    press: Press,
    /// The tick at which the button will count as released, if the host reports no releases.
    release_tick: Option<u64>,
}

/// On a host without releases, a key that is either a second tap or the first repeat of a hold.
#[derive(Clone, Copy, Debug)]
struct PossibleRepeat {
    press: Press,
    /// The tick by which the next repeat would have come.
    deadline: u64,
}

/// What an action or an axis is bound to.
#[derive(Debug)]
struct Bound<T> {
    /// What the game bound.
    default: T,
    current: T,
    /// How many actions and axes were bound before this one.
    number: usize,
    /// Whether a scene has asked about it since the scenes last changed.
    is_asked_for: Cell<bool>,
}

#[derive(Debug)]
struct BoundAxis {
    bound: Bound<Axis>,
    inferred: InferredAxis,
    /// The value that the program has fed, or 0.
    fed: f32,
}

impl Input {
    pub(crate) fn new(reports_releases: bool, rules: Rules) -> Self {
        Self {
            tick: 0,
            reports_releases,
            rules,
            muted: false,
            hears_sticks: true,
            events: Vec::new(),
            text: String::new(),
            mouse: MouseState::default(),
            pads: Pads::default(),
            layout: Layout::default(),
            changes: Vec::new(),
            held: Vec::new(),
            taken: Vec::new(),
            repeats: RepeatDetector::new(),
            new_presses: Vec::new(),
            possible_repeat: None,
            actions: BTreeMap::new(),
            axes: BTreeMap::new(),
            choices: Bindings::default(),
            capture: Capture::Off,
            last_key: None,
            pad_in_gui: None,
            touch_buttons: None,
            notes_questions: false,
            fed: Vec::new(),
            fed_keys: Vec::new(),
            rumble: None,
            others: Vec::new(),
            absent_player: OnceCell::new(),
        }
    }

    pub(crate) fn is_muted(&self) -> bool {
        self.muted
    }

    /// Whether a key, button or action went down in this tick.
    ///
    /// A terminal with no releases cannot tell a repeat from a quick press. There, repeats count as presses too, so that no
    /// press is lost.
    #[track_caller]
    #[doc(alias = "just_pressed")]
    pub fn pressed<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = self.asked(trigger);
        self.changed_to(KeyState::Press, trigger)
    }

    /// Whether a key, button or action went down in this tick and is not a repeat, in any terminal. Use this for something that
    /// must not happen twice while a key is held.
    ///
    /// In a terminal with no releases, a second tap within 1.25 s could be the first repeat of a hold. It is reported an eighth
    /// of a second late, once no further repeat has followed.
    #[track_caller]
    pub fn pressed_anew<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = self.asked(trigger);
        let reported = self.changes.iter().filter(|change| {
            let is_guessed = !self.reports_releases && matches!(change.press.button, Button::Key(_));
            change.state == KeyState::Press && !is_guessed
        });
        let mut presses = reported.map(|change| change.press).chain(self.new_presses.iter().copied());
        presses.any(|press| self.matches(trigger, press))
    }

    /// Whether a key, button or action went down or repeated in this tick, which is what a menu wants.
    #[track_caller]
    pub fn pressed_or_repeated<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        self.presses(trigger) > 0
    }

    /// How many times a key, button or action went down or repeated in this tick. Over a slow link several can come at once.
    #[track_caller]
    pub fn presses<'a>(&self, trigger: impl Into<Trigger<'a>>) -> usize {
        let trigger = self.asked(trigger);
        self.presses_and_repeats().filter(|&press| self.matches(trigger, press)).count()
    }

    /// Whether a key, button or action came up in this tick. In a terminal with no releases, this is inferred.
    #[track_caller]
    #[doc(alias = "just_released")]
    pub fn released<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = self.asked(trigger);
        self.changed_to(KeyState::Release, trigger)
    }

    /// Whether a key, button or action is down, or was at some time in this tick.
    ///
    /// In a terminal with no releases a tap counts as held for up to 0.75 s. For movement use [`axis`](Self::axis).
    #[track_caller]
    #[doc(alias = "is_down")]
    pub fn held<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = trigger.into();
        self.pressed(trigger) || self.held.iter().any(|held| self.matches(trigger, held.press))
    }

    /// Whether any key, mouse button or pad's control went down in this tick.
    pub fn any_pressed(&self) -> bool {
        let is_press = |change: &ButtonChange| {
            change.state == KeyState::Press && !matches!(change.press.button, Button::Wheel(_))
        };
        !self.muted && self.changes.iter().any(is_press)
    }

    /// Every event of this tick that no GUI or behaviour took, in order. Use it where two presses in one tick must count as two.
    pub fn events(&self) -> &[Event] {
        if self.muted { &[] } else { &self.events }
    }

    /// The actions whose keys went down or repeated in this tick, in the order in which they did. A turn-based game should loop
    /// over these, so that no key is lost or out of order when several come at once.
    pub fn actions(&self) -> Vec<String> {
        for bound in self.actions.values() {
            self.note_question(bound);
        }
        let mut actions = Vec::new();
        for press in self.presses_and_repeats() {
            for name in self.actions.keys() {
                if self.matches(Trigger::Action(name), press) {
                    actions.push(name.clone());
                }
            }
        }
        actions
    }

    /// The text that was typed or pasted in this tick.
    pub fn text(&self) -> &str {
        if self.muted { "" } else { &self.text }
    }

    /// Converts what a game asks about to a trigger, and notes the question.
    #[track_caller]
    fn asked<'a>(&self, trigger: impl Into<Trigger<'a>>) -> Trigger<'a> {
        let trigger = trigger.into();
        if let Trigger::Action(name) = trigger {
            match self.actions.get(name) {
                Some(bound) => self.note_question(bound),
                None => mistakes::report(
                    Location::caller(),
                    format_args!("the action \"{name}\" was never bound"),
                ),
            }
        }
        trigger
    }

    fn presses_and_repeats(&self) -> impl Iterator<Item = Press> {
        self.changes.iter().filter(|change| change.state != KeyState::Release).map(|change| change.press)
    }

    fn changed_to(&self, state: KeyState, trigger: Trigger) -> bool {
        self.changes.iter().any(|change| change.state == state && self.matches(trigger, change.press))
    }
}
