//! What the player did in this tick, and what is still held.

mod axis;
mod bindings;
mod feed;
mod mouse;
mod repeat;
mod trigger;

use std::collections::BTreeMap;
use std::panic::Location;

use runegrid_core::{Event, Key, KeyState, MouseButton, Point, mistakes};

pub use axis::Axis;
use axis::InferredAxis;
pub use bindings::Bindings;
use mouse::MouseState;
use repeat::RepeatDetector;
use trigger::Button;
pub use trigger::Trigger;

/// The keyboard and mouse, as of this tick: `cx.input`.
///
/// Ask about a [`Key`], a `char`, a [`MouseButton`], or the name of an action that you have [bound](Self::bind). What a GUI or a
/// behaviour on the stage has taken is not here, and a scene beneath one that blocks input finds nothing at all.
///
/// Many terminals never report that a key was released, so [`held`](Self::held) is only a guess there. Move with an [`Axis`],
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
    /// Set while a scene that gets no input has its turn.
    pub(crate) muted: bool,
    events: Vec<Event>,
    text: String,
    mouse: MouseState,
    /// This tick's changes, the inferred releases among them.
    changes: Vec<ButtonChange>,
    /// What is down, oldest first.
    held: Vec<HeldButton>,
    /// Buttons whose press was taken, so that their repeats and release are hidden too.
    taken: Vec<Button>,
    repeats: RepeatDetector,
    /// On a host without releases, the keys that were found in this tick to be new presses and not repeats.
    new_presses: Vec<Key>,
    possible_repeat: Option<PossibleRepeat>,
    actions: BTreeMap<String, Vec<Key>>,
    axes: BTreeMap<String, BoundAxis>,
}

#[derive(Clone, Copy, Debug)]
struct ButtonChange {
    button: Button,
    state: KeyState,
}

#[derive(Debug)]
struct HeldButton {
    button: Button,
    /// The tick at which the button will count as released, if the host reports no releases.
    release_tick: Option<u64>,
}

/// On a host without releases, a key that is either a second tap or the first repeat of a hold.
#[derive(Clone, Copy, Debug)]
struct PossibleRepeat {
    key: Key,
    /// The tick by which the next repeat would have come.
    deadline: u64,
}

#[derive(Debug)]
struct BoundAxis {
    axis: Axis,
    inferred: InferredAxis,
}

impl Input {
    pub(crate) fn new(reports_releases: bool) -> Self {
        Self {
            tick: 0,
            reports_releases,
            muted: false,
            events: Vec::new(),
            text: String::new(),
            mouse: MouseState::default(),
            changes: Vec::new(),
            held: Vec::new(),
            taken: Vec::new(),
            repeats: RepeatDetector::new(),
            new_presses: Vec::new(),
            possible_repeat: None,
            actions: BTreeMap::new(),
            axes: BTreeMap::new(),
        }
    }

    /// Whether a key, button or action went down in this tick.
    ///
    /// A terminal with no releases cannot tell a repeat from a quick press. There, repeats count as presses too, so that no
    /// press is lost.
    #[track_caller]
    #[doc(alias = "just_pressed")]
    pub fn pressed<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = trigger.into();
        self.check_bound(trigger);
        self.changed_to(KeyState::Press, trigger)
    }

    /// Whether a key, button or action went down in this tick and is not a repeat, in any terminal. Use this for something that
    /// must not happen twice while a key is held.
    ///
    /// In a terminal with no releases, a second tap within 1.25 s could be the first repeat of a hold. It is reported an eighth
    /// of a second late, once no further repeat has followed.
    #[track_caller]
    pub fn pressed_anew<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = trigger.into();
        self.check_bound(trigger);
        if self.reports_releases || matches!(trigger, Trigger::Mouse(_)) {
            return self.changed_to(KeyState::Press, trigger);
        }
        self.new_presses.iter().any(|&key| self.matches(trigger, Button::Key(key)))
    }

    /// Whether a key, button or action went down or repeated in this tick, which is what a menu wants.
    #[track_caller]
    pub fn pressed_or_repeated<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        self.presses(trigger) > 0
    }

    /// How many times a key, button or action went down or repeated in this tick. Over a slow link several can come at once.
    #[track_caller]
    pub fn presses<'a>(&self, trigger: impl Into<Trigger<'a>>) -> usize {
        let trigger = trigger.into();
        self.check_bound(trigger);
        self.presses_and_repeats().filter(|&button| self.matches(trigger, button)).count()
    }

    /// Whether a key, button or action came up in this tick. In a terminal with no releases, this is inferred.
    #[track_caller]
    #[doc(alias = "just_released")]
    pub fn released<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = trigger.into();
        self.check_bound(trigger);
        self.changed_to(KeyState::Release, trigger)
    }

    /// Whether a key, button or action is down, or was at some time in this tick.
    ///
    /// In a terminal with no releases a tap counts as held for up to 0.75 s. For movement use [`axis`](Self::axis).
    #[track_caller]
    #[doc(alias = "is_down")]
    pub fn held<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = trigger.into();
        self.pressed(trigger) || self.held.iter().any(|held| self.matches(trigger, held.button))
    }

    /// Where the named [`Axis`] stands, from -1 to 1. Of two opposite keys, the later one wins.
    ///
    /// An axis that was never bound is 0, and a debug build reports it.
    #[track_caller]
    pub fn axis(&self, name: &str) -> f32 {
        let Some(bound) = self.axes.get(name) else {
            mistakes::report(Location::caller(), format_args!("the axis \"{name}\" was never bound"));
            return 0.0;
        };
        if self.muted {
            return 0.0;
        }
        if !self.reports_releases {
            return bound.inferred.value(self.tick);
        }

        // A key that went down and up within this tick still counts, if no other is held.
        let held = self.held.iter().rev().map(|held| held.button);
        let tapped = self.changes.iter().rev().filter(|change| change.state == KeyState::Press);
        for button in held.chain(tapped.map(|change| change.button)) {
            if let Button::Key(key) = button
                && let Some(direction) = bound.axis.direction_of(key)
            {
                return direction;
            }
        }
        0.0
    }

    /// Whether the named axis is running on by itself, because its release cannot be seen. Tell the player which
    /// key stops it.
    pub fn is_latched(&self, name: &str) -> bool {
        self.axes.get(name).is_some_and(|bound| bound.inferred.is_latched())
    }

    /// Whether any key or mouse button went down in this tick.
    pub fn any_pressed(&self) -> bool {
        !self.muted && self.changes.iter().any(|change| change.state == KeyState::Press)
    }

    /// Every event of this tick that no GUI or behaviour took, in order. Use it where two presses in one tick must count as two.
    pub fn events(&self) -> &[Event] {
        if self.muted { &[] } else { &self.events }
    }

    /// The actions whose keys went down or repeated in this tick, in the order in which they did. A turn-based game should loop
    /// over these, so that no key is lost or out of order when several come at once.
    pub fn actions(&self) -> Vec<String> {
        let mut actions = Vec::new();
        for button in self.presses_and_repeats() {
            for name in self.actions.keys() {
                if self.matches(Trigger::Action(name), button) {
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

    /// The cell that the mouse was last seen over.
    #[doc(alias = "mouse_position")]
    pub fn mouse(&self) -> Option<Point> {
        Some(self.mouse_state()?.last_event?.position)
    }

    /// The pixel that the mouse was last seen over, in a window.
    pub fn mouse_pixel(&self) -> Option<Point> {
        self.mouse_state()?.last_event?.pixel
    }

    /// How many cells the mouse moved in this tick while `button` was down. A drag that began on a control, or on a node that
    /// took the press, does not count.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut position = Point::ZERO;
    /// let mut game = Harness::new(move |cx: &mut Context| {
    ///     position += cx.input.drag(MouseButton::Left);
    ///     cx.screen.put(position, '@', Color::GOLD);
    /// });
    /// assert_eq!(game.drag((10, 5), (13, 5)).rows()[0], "   @");
    /// ```
    pub fn drag(&self, button: MouseButton) -> Point {
        let drag = self.mouse_state().and_then(|mouse| mouse.drag(button));
        drag.map_or(Point::ZERO, |drag| drag.offset)
    }

    /// The cell where `button` went down, until the end of the tick in which it comes up. This and [`mouse`](Self::mouse) are
    /// the corners of a selection.
    pub fn drag_start(&self, button: MouseButton) -> Option<Point> {
        Some(self.mouse_state()?.drag(button)?.start)
    }

    /// The notches by which the mouse wheel turned in this tick. Down and right are positive.
    #[doc(alias = "scroll")]
    pub fn wheel(&self) -> Point {
        self.mouse_state().map_or(Point::ZERO, |mouse| mouse.wheel)
    }

    fn mouse_state(&self) -> Option<&MouseState> {
        if self.muted { None } else { Some(&self.mouse) }
    }

    #[track_caller]
    fn check_bound(&self, trigger: Trigger) {
        if cfg!(debug_assertions)
            && let Trigger::Action(name) = trigger
            && !self.actions.contains_key(name)
        {
            mistakes::report(Location::caller(), format_args!("the action \"{name}\" was never bound"));
        }
    }

    fn presses_and_repeats(&self) -> impl Iterator<Item = Button> {
        self.changes.iter().filter(|change| change.state != KeyState::Release).map(|change| change.button)
    }

    fn changed_to(&self, state: KeyState, trigger: Trigger) -> bool {
        self.changes.iter().any(|change| change.state == state && self.matches(trigger, change.button))
    }

    fn matches(&self, trigger: Trigger, button: Button) -> bool {
        if self.muted {
            return false;
        }
        match (trigger, button) {
            (Trigger::Key(wanted), Button::Key(key)) => key == wanted,
            (Trigger::Mouse(wanted), Button::Mouse(button)) => button == wanted,
            (Trigger::Action(action), Button::Key(key)) => self.binding(action).contains(&key),
            _ => false,
        }
    }
}
