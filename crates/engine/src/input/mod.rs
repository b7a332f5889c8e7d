//! What the player did in this tick, and what is still held.

mod axis;
mod repeat;

use std::collections::BTreeMap;
use std::panic::Location;

use runegrid_core::{Event, Key, KeyState, MouseAction, MouseButton, MouseEvent, Point, mistakes};

pub use axis::Axis;
use axis::Inferred;
use repeat::RepeatWatcher;

/// Something that can be pressed. A [`Key`], a `char`, a [`MouseButton`] and the name of an action all convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger<'a> {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// Any key [bound](Input::bind) to this name. A name that was never bound is never pressed, and a debug build reports it.
    Action(&'a str),
}

impl From<Key> for Trigger<'_> {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<char> for Trigger<'_> {
    fn from(character: char) -> Self {
        Self::Key(character.into())
    }
}

impl From<MouseButton> for Trigger<'_> {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl<'a> From<&'a str> for Trigger<'a> {
    fn from(action: &'a str) -> Self {
        Self::Action(action)
    }
}

/// The keys of actions and axes, by name, in a form that can be saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bindings {
    /// As for [`Input::bind`].
    pub actions: BTreeMap<String, Vec<Key>>,
    /// As for [`Input::bind_axis`].
    pub axes: BTreeMap<String, Axis>,
}

type Button = Trigger<'static>;

/// The keyboard and mouse, as of this tick.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// fn start(cx: &mut Context) {
///     cx.input.bind("jump", [Key::Space, Key::Up]);
///     cx.input.bind_axis("run", Axis::new([Key::Left], [Key::Right]).stopped_by([Key::Down]).carried_by("jump"));
/// }
///
/// fn update(cx: &mut Context) {
///     let speed = 11.0 * cx.input.axis("run");
///     let jump = cx.input.pressed("jump");
/// }
/// ```
#[derive(Debug)]
pub struct Input {
    tick: u64,
    reports_releases: bool,
    events: Vec<Event>,
    text: String,
    mouse: Option<MouseEvent>,
    /// This tick's changes, the inferred releases among them.
    changes: Vec<(Button, KeyState)>,
    /// What is down, oldest first, with the tick at which it is taken to come up if the host will not say.
    down: Vec<(Button, Option<u64>)>,
    /// Buttons whose press was taken, so that their repeats and release are hidden too.
    taken: Vec<Button>,
    /// Set while a scene that gets no input has its turn.
    pub(crate) muted: bool,
    watcher: RepeatWatcher,
    /// Without releases: the keys that are known in this tick to be no repeats; and one that may be, with the tick by which
    /// the next repeat would have come.
    fresh: Vec<Key>,
    doubtful: Option<(Key, u64)>,
    actions: BTreeMap<String, Vec<Key>>,
    axes: BTreeMap<String, (Axis, Inferred)>,
}

impl Input {
    pub(crate) fn new(reports_releases: bool) -> Self {
        Self {
            tick: 0,
            reports_releases,
            events: Vec::new(),
            text: String::new(),
            mouse: None,
            changes: Vec::new(),
            down: Vec::new(),
            taken: Vec::new(),
            muted: false,
            watcher: RepeatWatcher::new(),
            fresh: Vec::new(),
            doubtful: None,
            actions: BTreeMap::new(),
            axes: BTreeMap::new(),
        }
    }

    /// Whether it went down in this tick.
    ///
    /// A terminal with no releases cannot tell a repeat from a quick press. So that none is lost, each counts.
    #[track_caller]
    pub fn pressed<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        self.changed(self.checked(trigger.into()), KeyState::Press)
    }

    /// As [`pressed`](Self::pressed), but only once for a key that is held, in any terminal: for what must not happen twice.
    ///
    /// Without releases, a second tap within 1.25 s is told an eighth of a second late, once no repeat has followed it.
    #[track_caller]
    pub fn pressed_anew<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        match self.checked(trigger.into()) {
            trigger if self.reports_releases || matches!(trigger, Trigger::Mouse(_)) => self.pressed(trigger),
            trigger => self.fresh.iter().any(|&key| self.matches(trigger, key.into())),
        }
    }

    /// Whether it went down or repeated in this tick: what a menu wants.
    #[track_caller]
    pub fn pressed_or_repeated<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        self.presses(trigger) > 0
    }

    /// How many times it went down or repeated in this tick. Over a slow link several can come at once.
    #[track_caller]
    pub fn presses<'a>(&self, trigger: impl Into<Trigger<'a>>) -> usize {
        let trigger = self.checked(trigger.into());
        self.changes
            .iter()
            .filter(|&&(button, state)| state != KeyState::Release && self.matches(trigger, button))
            .count()
    }

    /// Whether it came up in this tick, or is taken to have.
    #[track_caller]
    pub fn released<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        self.changed(self.checked(trigger.into()), KeyState::Release)
    }

    /// Whether it is down, or was at some time in this tick.
    ///
    /// In a terminal with no releases a tap counts as held for up to 0.75 s. For movement use [`axis`](Self::axis).
    #[track_caller]
    pub fn held<'a>(&self, trigger: impl Into<Trigger<'a>>) -> bool {
        let trigger = trigger.into();
        self.pressed(trigger) || self.down.iter().any(|&(button, _)| self.matches(trigger, button))
    }

    /// Where the named [`Axis`] stands, from -1 to 1. Of two opposite keys, the later one wins.
    #[track_caller]
    pub fn axis(&self, name: &str) -> f32 {
        if cfg!(debug_assertions) && !self.axes.contains_key(name) {
            mistakes::report(Location::caller(), format_args!("the axis \"{name}\" was never bound"));
        }
        let Some((axis, inferred)) = self.axes.get(name).filter(|_| !self.muted) else { return 0.0 };
        if !self.reports_releases {
            return inferred.value(self.tick);
        }
        let tapped =
            self.changes.iter().filter(|(_, state)| *state == KeyState::Press).map(|&(button, _)| button);
        let direction = |button| if let Trigger::Key(key) = button { axis.direction_of(key) } else { None };
        tapped.chain(self.down.iter().map(|&(button, _)| button)).rev().find_map(direction).unwrap_or(0.0)
    }

    /// Whether the named axis is running on by itself, because its release cannot be seen. Tell the player which
    /// key stops it.
    pub fn is_latched(&self, name: &str) -> bool {
        self.axes.get(name).is_some_and(|(_, inferred)| inferred.is_latched())
    }

    /// Whether any key or mouse button went down in this tick.
    pub fn any_pressed(&self) -> bool {
        !self.muted && self.changes.iter().any(|&(_, state)| state == KeyState::Press)
    }

    /// Every event of this tick that no behaviour took, in order. Use it where two presses in one tick must count as two.
    pub fn events(&self) -> &[Event] {
        if self.muted { &[] } else { &self.events }
    }

    /// The actions whose keys went down or repeated in this tick, in the order in which they did. A game of turns goes
    /// through these, so that no key is lost or out of order when several come at once.
    pub fn actions(&self) -> Vec<String> {
        let pressed = self.changes.iter().filter(|(_, state)| *state != KeyState::Release);
        pressed
            .flat_map(|&(button, _)| {
                self.actions.keys().filter(move |name| self.matches(Trigger::Action(name), button))
            })
            .cloned()
            .collect()
    }

    /// What was typed or pasted in this tick.
    pub fn text(&self) -> &str {
        if self.muted { "" } else { &self.text }
    }

    /// The cell that the mouse was last seen over.
    pub fn mouse(&self) -> Option<Point> {
        self.mouse.filter(|_| !self.muted).map(|mouse| mouse.position)
    }

    /// The pixel that it was last seen over, in a window.
    pub fn mouse_pixel(&self) -> Option<Point> {
        self.mouse.filter(|_| !self.muted)?.pixel
    }

    /// Gives the named action these keys, in place of any that it had.
    pub fn bind(&mut self, action: &str, keys: impl IntoIterator<Item = impl Into<Key>>) {
        self.actions.insert(action.to_owned(), self::keys(keys));
    }

    /// Gives the named axis these keys, in place of any that it had.
    pub fn bind_axis(&mut self, name: &str, axis: Axis) {
        if self.axis_binding(name) != Some(&axis) {
            self.axes.insert(name.to_owned(), (axis, Inferred::default()));
        }
    }

    /// The keys of the named action.
    pub fn binding(&self, action: &str) -> &[Key] {
        self.actions.get(action).map_or(&[], Vec::as_slice)
    }

    /// The keys of the named axis.
    pub fn axis_binding(&self, name: &str) -> Option<&Axis> {
        self.axes.get(name).map(|(axis, _)| axis)
    }

    /// All actions and axes, to save.
    pub fn bindings(&self) -> Bindings {
        Bindings {
            actions: self.actions.clone(),
            axes: self.axes.iter().map(|(name, (axis, _))| (name.clone(), axis.clone())).collect(),
        }
    }

    /// Binds each of these. Others stay as they are, so an action that is newer than a save keeps its keys.
    pub fn bind_all(&mut self, bindings: Bindings) {
        self.actions.extend(bindings.actions);
        bindings.axes.into_iter().for_each(|(name, axis)| self.bind_axis(&name, axis));
    }

    /// Lets go of everything, as losing the focus does. Call it when the player respawns or the game pauses, so
    /// that a latched axis does not run on.
    pub fn release_all(&mut self) {
        self.changes.extend(self.down.drain(..).map(|(button, _)| (button, KeyState::Release)));
        self.axes.values_mut().for_each(|(_, inferred)| *inferred = Inferred::default());
        self.watcher.forget_key();
        self.doubtful = None;
    }

    pub(crate) fn unbind_all(&mut self) {
        self.actions.clear();
        self.axes.clear();
    }

    #[track_caller]
    fn checked<'a>(&self, trigger: Trigger<'a>) -> Trigger<'a> {
        if let (true, Trigger::Action(name)) = (cfg!(debug_assertions), trigger)
            && !self.actions.contains_key(name)
        {
            mistakes::report(Location::caller(), format_args!("the action \"{name}\" was never bound"));
        }
        trigger
    }

    fn changed(&self, trigger: Trigger, wanted: KeyState) -> bool {
        self.changes.iter().any(|&(button, state)| state == wanted && self.matches(trigger, button))
    }

    fn matches(&self, trigger: Trigger, button: Button) -> bool {
        match (trigger, button) {
            _ if self.muted => false,
            (Trigger::Action(action), Trigger::Key(key)) => self.binding(action).contains(&key),
            _ => trigger == button,
        }
    }

    /// The next tick at which something is taken to come up. A waiting game must wake for it.
    pub(crate) fn next_change(&self) -> Option<u64> {
        self.down.iter().filter_map(|&(_, until)| until).chain(self.doubtful.map(|(_, until)| until)).min()
    }

    /// Forgets the last tick's changes, and notes where `events` leave the mouse, whoever takes them.
    pub(crate) fn begin_tick(&mut self, tick: u64, events: &[Event]) {
        self.tick = tick;
        self.events.clear();
        self.text.clear();
        self.changes.clear();
        self.fresh.clear();
        let position = |event: &Event| if let Event::Mouse(event) = event { Some(*event) } else { None };
        self.mouse = events.iter().rev().find_map(position).or(self.mouse);
    }

    /// Takes in this tick's events, each with whether something has taken it.
    pub(crate) fn feed(&mut self, events: impl Iterator<Item = (Event, bool)>) {
        for (event, taken) in events {
            if !self.hides(&event, taken) {
                self.take(&event);
                self.events.push(event);
            }
        }
        let tick = self.tick;
        self.fresh.extend(self.doubtful.take_if(|(_, until)| *until <= tick).map(|(key, _)| key));
        let expired = self.down.extract_if(.., |(_, until)| until.is_some_and(|until| until <= tick));
        self.changes.extend(expired.map(|(button, _)| (button, KeyState::Release)));
    }

    /// A release goes where its press went, so that nothing is left down.
    fn hides(&mut self, event: &Event, taken: bool) -> bool {
        let (button, state) = match *event {
            Event::Key(event) => (Trigger::Key(event.key), event.state),
            Event::Mouse(MouseEvent { action: MouseAction::Press(button), .. }) => {
                (button.into(), KeyState::Press)
            }
            Event::Mouse(MouseEvent { action: MouseAction::Release(button), .. }) => {
                (button.into(), KeyState::Release)
            }
            _ => return taken,
        };
        let press_was_taken = self.taken.contains(&button);
        if state != KeyState::Repeat {
            self.taken.retain(|&other| other != button);
        }
        match state {
            KeyState::Press => {
                let will_come_up = self.reports_releases || matches!(button, Trigger::Mouse(_));
                self.taken.extend((taken && will_come_up).then_some(button));
                taken
            }
            KeyState::Repeat => taken || press_was_taken,
            KeyState::Release => press_was_taken,
        }
    }

    /// Stops what is only guessed to be held, when other scenes come to the front.
    pub(crate) fn release_guesses(&mut self) {
        if !self.reports_releases {
            self.release_all();
        }
    }

    fn take(&mut self, event: &Event) {
        match *event {
            Event::Key(event) => {
                let guessing = !self.reports_releases && event.state != KeyState::Release;
                let until = guessing.then(|| self.infer(event.key));
                self.change(Trigger::Key(event.key), event.state, until);
            }
            Event::Mouse(event) => match event.action {
                MouseAction::Press(button) => self.change(button.into(), KeyState::Press, None),
                MouseAction::Release(button) => self.change(button.into(), KeyState::Release, None),
                _ => {}
            },
            Event::Text(character) => self.text.push(character),
            Event::Paste(ref text) => self.text.push_str(text),
            Event::Focus(false) => self.release_all(),
            Event::Abilities(abilities) if abilities.key_releases != self.reports_releases => {
                self.release_all();
                self.reports_releases = abilities.key_releases;
            }
            _ => {}
        }
    }

    fn change(&mut self, button: Button, state: KeyState, until: Option<u64>) {
        self.changes.push((button, state));
        let was_down = self.down.iter().any(|&(down, _)| down == button);
        if state == KeyState::Repeat && was_down && until.is_none() {
            return;
        }
        self.down.retain(|&(down, _)| down != button);
        if state != KeyState::Release {
            self.down.push((button, until));
        }
    }

    /// Moves the axes for a key from a host with no releases, and gives the tick at which it is taken to come up.
    fn infer(&mut self, key: Key) -> u64 {
        let guess = self.watcher.press(key, self.tick);
        self.fresh.extend(self.doubtful.take().filter(|_| !guess.certain).map(|(key, _)| key));
        if guess.may_be_first_repeat {
            self.doubtful = Some((key, self.tick + repeat::LONGEST_REPEAT_TICKS));
        } else if !guess.certain {
            self.fresh.push(key);
        }
        for (axis, inferred) in self.axes.values_mut() {
            let carriers = axis.carrier.as_ref().and_then(|action| self.actions.get(action));
            inferred.press(axis, key, guess, carriers.is_some_and(|keys| keys.contains(&key)), self.tick);
        }
        self.tick + guess.lasts
    }
}

fn keys(keys: impl IntoIterator<Item = impl Into<Key>>) -> Vec<Key> {
    keys.into_iter().map(Into::into).collect()
}
