//! A headless host that a test drives by hand.

use std::time::Duration;

use hecs::World;
use runegrid_core::{
    Event, Key, KeyEvent, KeyState, Modifiers, MouseAction, MouseButton, MouseEvent, Point, Request, Size,
    Surface,
};
use runegrid_raster::Flattener;

use crate::context::Context;
use crate::context::scenes::Scene;
use crate::game::Game;
use crate::setup::Setup;
use crate::time::TICK;

/// Plays a game in a test: press keys, advance frames, read the screen.
///
/// A new harness has run one tick. Each method that gives input runs one more.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut x = 0;
/// let mut game = Harness::new(move |cx: &mut Context| {
///     x += i32::from(cx.input.pressed(Key::Right));
///     cx.screen.put((x, 0), '@', Color::WHITE);
/// });
/// game.press(Key::Right).press(Key::Right);
/// assert_eq!(game.rows()[0], "  @");
/// ```
///
/// # Panics
///
/// When the game [fails](crate::Context::fail), with that error, so that the test fails too.
pub struct Harness {
    game: Game,
    flattener: Flattener,
    screen: Surface,
    queue: Vec<Event>,
    requests: Vec<Request>,
    repeat_delay: Duration,
    repeat_interval: Duration,
    /// As on a real keyboard only the key pressed last repeats: that key, and the time until it does.
    repeating: Option<(Key, Duration)>,
}

impl Harness {
    /// Starts `scene` on an 80x24 screen, with every ability.
    pub fn new(scene: impl Scene) -> Self {
        Self::with(scene, Setup::default())
    }

    /// Starts `scene` on a screen of `size`.
    pub fn with_size(scene: impl Scene, size: impl Into<Size>) -> Self {
        Self::with(scene, Setup { size: size.into(), ..Setup::default() })
    }

    /// Starts `scene` in any conditions, such as those of a terminal with no key releases.
    pub fn with(scene: impl Scene, setup: Setup) -> Self {
        let mut harness = Self {
            game: Game::new(scene, setup),
            flattener: Flattener::default(),
            screen: Surface::default(),
            queue: Vec::new(),
            requests: Vec::new(),
            repeat_delay: Duration::from_millis(660),
            repeat_interval: Duration::from_millis(40),
            repeating: None,
        };
        harness.advance(1);
        harness
    }

    /// Sets how a held key repeats. At first it does so after 660 ms, 25 times a second, as under X11.
    pub fn key_repeat(&mut self, delay: Duration, per_second: u32) -> &mut Self {
        (self.repeat_delay, self.repeat_interval) =
            (delay, Duration::from_secs(1) / per_second.clamp(1, 1000));
        self
    }

    /// Runs `ticks` ticks, and draws a frame.
    pub fn advance(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.repeat_held_key();
            self.game.step(TICK, self.queue.drain(..));
        }
        self.requests.extend(self.game.take_requests());
        let colors = self.game.abilities().colors;
        let frame = self.game.draw();
        self.screen.resize(frame.size);
        self.screen.copy_from(self.flattener.flatten(frame, frame.size, colors), frame.size, (0, 0));
        runegrid_core::mistakes::take().iter().for_each(|mistake| eprintln!("warning: {mistake}"));
        if self.game.is_over()
            && let Err(failure) = self.game.finish()
        {
            panic!("the game failed: {failure}");
        }
        self
    }

    fn repeat_held_key(&mut self) {
        let Some((key, mut wait)) = self.repeating else { return };
        while wait < TICK {
            let state = if self.reports_releases() { KeyState::Repeat } else { KeyState::Press };
            self.queue_key(key, state);
            wait += self.repeat_interval;
        }
        self.repeating = Some((key, wait - TICK));
    }

    fn reports_releases(&self) -> bool {
        self.game.abilities().key_releases
    }

    fn queue_key(&mut self, key: Key, state: KeyState) {
        if state != KeyState::Release || self.reports_releases() {
            self.queue.push(Event::key(key, state));
        }
        match key {
            _ if state == KeyState::Release => {}
            Key::Char(character) => self.queue.push(Event::Text(character)),
            Key::Space => self.queue.push(Event::Text(' ')),
            _ => {}
        }
    }

    /// Gives the game these events, all in one tick.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.queue.extend(events);
        self.advance(1)
    }

    /// Taps a key.
    pub fn press(&mut self, key: impl Into<Key>) -> &mut Self {
        let key = key.into();
        self.repeating = None;
        self.queue_key(key, KeyState::Press);
        self.queue_key(key, KeyState::Release);
        self.advance(1)
    }

    /// Taps a key with `modifiers` held.
    pub fn press_with(&mut self, modifiers: Modifiers, key: impl Into<Key>) -> &mut Self {
        let (key, states) = (key.into(), [KeyState::Press, KeyState::Release]);
        self.repeating = None;
        self.send(
            states
                .into_iter()
                .take(1 + usize::from(self.reports_releases()))
                .map(|state| Event::Key(KeyEvent { key, state, modifiers })),
        )
    }

    /// Puts a key down, until [`release`](Self::release). It repeats until another is pressed.
    pub fn hold(&mut self, key: impl Into<Key>) -> &mut Self {
        let key = key.into();
        self.repeating = Some((key, self.repeat_delay));
        self.queue_key(key, KeyState::Press);
        self.advance(1)
    }

    /// Lets a key go.
    pub fn release(&mut self, key: impl Into<Key>) -> &mut Self {
        let key = key.into();
        self.repeating.take_if(|(held, _)| *held == key);
        self.queue_key(key, KeyState::Release);
        self.advance(1)
    }

    /// Types `text`, a character a tick. A newline is Enter.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.repeating = None;
        for character in text.chars() {
            self.queue.push(Event::key(character, KeyState::Press));
            self.queue.extend((!character.is_control()).then_some(Event::Text(character)));
            self.queue_key(character.into(), KeyState::Release);
            self.advance(1);
        }
        self
    }

    /// Clicks the left button over a cell.
    pub fn click(&mut self, at: impl Into<Point>) -> &mut Self {
        let at = at.into();
        self.send(
            [MouseAction::Press, MouseAction::Release]
                .map(|action| Event::mouse(action(MouseButton::Left), at)),
        )
    }

    /// Moves the mouse over a cell.
    pub fn hover(&mut self, at: impl Into<Point>) -> &mut Self {
        self.send([Event::mouse(MouseAction::Move, at)])
    }

    /// Presses the left button over one cell, moves to another, and lets go, in three ticks.
    pub fn drag(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> &mut Self {
        let to = to.into();
        self.send([Event::mouse(MouseAction::Press(MouseButton::Left), from)]).hover(to);
        self.send([Event::mouse(MouseAction::Release(MouseButton::Left), to)])
    }

    /// Turns the wheel over a cell. Down is positive.
    pub fn scroll(&mut self, at: impl Into<Point>, notches: i32) -> &mut Self {
        self.send([Event::mouse(MouseAction::Scroll(Point::new(0, notches)), at)])
    }

    /// Gives the screen another size.
    pub fn resize(&mut self, size: impl Into<Size>) -> &mut Self {
        self.send([Event::Resize(size.into())])
    }

    /// The screen as a terminal would show it, with colours.
    pub fn screen(&self) -> &Surface {
        &self.screen
    }

    /// The screen as text, without trailing spaces.
    pub fn rows(&self) -> Vec<String> {
        self.screen().text_rows()
    }

    /// Whether some row of the screen holds `text`.
    pub fn shows(&self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    /// All that the game has asked its host to do, oldest first.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    /// What the front scene has to work with: its stage, the services, and so on.
    pub fn context(&mut self) -> &mut Context {
        self.game.context_mut()
    }

    /// The front scene's entities.
    pub fn world(&mut self) -> &mut World {
        &mut self.game.context_mut().world
    }

    /// The game itself: whether it is over or asleep, its recording, its context.
    pub fn game(&mut self) -> &mut Game {
        &mut self.game
    }
}

/// Controls, by their labels. Of several with one label, it is the first in the front window.
impl Harness {
    fn aim(&mut self, label: &str) -> Option<(Point, Option<Point>)> {
        self.game.guis().find_map(|(gui, stage)| {
            let (site, area) = gui.find(label).filter(|(_, area)| !area.is_empty())?;
            stage.aim_at_site(site, area.corner() + ((area.width - 1) / 2, (area.height - 1) / 2))
        })
    }

    /// The cell of the screen in the middle of the control with `label`, or else of those words in a GUI: a row of a
    /// list, say. There is none if it is out of view, or beneath a modal window.
    pub fn find(&mut self, label: &str) -> Option<Point> {
        self.aim(label).map(|(cell, _)| cell)
    }

    /// Clicks what [`find`](Self::find) finds, after scrolling to a control that is out of view.
    ///
    /// # Panics
    ///
    /// If there is no such thing, with the labels that there are.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) -> &mut Self {
        let Some((position, pixel)) =
            self.aim(label).or_else(|| self.try_focus(label).then(|| self.aim(label))?)
        else {
            self.miss(label)
        };
        let event =
            |action| Event::Mouse(MouseEvent { action, position, pixel, modifiers: Modifiers::empty() });
        self.send([MouseAction::Press, MouseAction::Release].map(|action| event(action(MouseButton::Left))))
    }

    fn try_focus(&mut self, label: &str) -> bool {
        let is_found = self.game.guis().any(|(gui, _)| gui.focus(label));
        self.context();
        self.advance(1);
        is_found
    }

    /// Gives the focus to the control with `label`. It panics as [`click_on`](Self::click_on) does.
    #[track_caller]
    pub fn focus(&mut self, label: &str) -> &mut Self {
        if self.try_focus(label) { self } else { self.miss(label) }
    }

    /// Gives the focus to the control with `label`, and [types](Self::type_text) `text`.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) -> &mut Self {
        self.focus(label).type_text(text)
    }

    /// The label of the control that has the focus.
    pub fn focused(&mut self) -> Option<String> {
        self.game.guis().find_map(|(gui, _)| gui.focused().map(str::to_owned))
    }

    #[track_caller]
    fn miss(&mut self, label: &str) -> ! {
        let labels: Vec<_> = self
            .game
            .guis()
            .flat_map(|(gui, _)| gui.labels().map(str::to_owned).collect::<Vec<_>>())
            .collect();
        panic!(
            "nothing called {label:?} can be used. The controls are {labels:?}, and the screen is:\n{}",
            self.screen
        );
    }
}
