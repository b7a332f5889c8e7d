//! Converting what a desktop or a page reports to the engine's events.

// Only a page needs these two, but they are tested on every platform.
#[cfg(any(target_family = "wasm", test))]
pub(crate) mod browser_shortcuts;
#[cfg(any(target_family = "wasm", test))]
pub(crate) mod edit;
mod keyboard;
mod keys;
mod report;

use runegrid_core::{Event, Modifiers, MouseAction, MouseEvent, Point, TouchEvent, TouchPhase, Vec2};

use crate::viewport::Viewport;
use keyboard::Keyboard;
pub(crate) use keys::{KeyReport, Side};
pub(crate) use report::{NOTCH_PIXELS, Report};

#[derive(Default)]
pub(crate) struct Translator {
    /// The events for the game's next step.
    pub(crate) events: Vec<Event>,
    keyboard: Keyboard,
    modifiers: Modifiers,
    /// Where the mouse is, in pixels of the window.
    pointer: Vec2,
    is_pointer_locked: bool,
    /// What has been scrolled and does not yet make a whole notch.
    partial_notches: Vec2,
    /// What the mouse has moved and does not yet make a whole pixel.
    partial_motion: Vec2,
}

impl Translator {
    /// Adds to `events` what a game should see of `report`.
    pub(crate) fn translate(&mut self, report: Report, viewport: &Viewport) {
        match report {
            Report::Modifiers(modifiers) => self.modifiers = modifiers,
            Report::Key(key) => self.keyboard.translate(&key, &mut self.events),
            Report::Text(text) => self.events.extend(text.chars().map(Event::Text)),
            Report::Paste(text) => self.events.push(Event::Paste(text.replace("\r\n", "\n"))),
            Report::Focus(is_focused) => {
                self.keyboard.clear();
                // After Alt+Tab a page never hears that Alt has come up.
                if !is_focused {
                    self.modifiers = Modifiers::empty();
                }
                self.events.push(Event::Focus(is_focused));
            }
            Report::PointerAt(position) => self.on_pointer_move(position, viewport),
            Report::Press(button) => self.push_mouse(MouseAction::Press(button), viewport),
            Report::Release(button) => self.push_mouse(MouseAction::Release(button), viewport),
            Report::Wheel(notches) => self.on_wheel(notches, viewport),
            Report::Motion(pixels) => self.on_motion(pixels),
            Report::PointerLock(is_locked) => self.on_pointer_lock(is_locked),
            Report::Touch { finger, phase, position } => {
                let pixel = Some(viewport.font_pixel_at(position));
                self.on_touch(TouchEvent { finger, phase, position: viewport.cell_at(position), pixel });
            }
        }
    }

    fn on_pointer_move(&mut self, position: Vec2, viewport: &Viewport) {
        // X11 can only keep a hidden pointer inside the window, where it goes on moving.
        if self.is_pointer_locked {
            return;
        }
        self.pointer = position;
        // Of a run of moves, only the last matters.
        if let Some(Event::Mouse(MouseEvent { action: MouseAction::Move, .. })) = self.events.last() {
            self.events.pop();
        }
        self.push_mouse(MouseAction::Move, viewport);
    }

    fn on_wheel(&mut self, notches: Vec2, viewport: &Viewport) {
        // What is left of a turn the other way would use up a part of this one, and a click would be lost.
        let is_reversed = (self.partial_notches * notches).cmplt(Vec2::ZERO);
        self.partial_notches = Vec2::select(is_reversed, Vec2::ZERO, self.partial_notches) + notches;
        if let Some(whole) = take_whole(&mut self.partial_notches) {
            self.push_mouse(MouseAction::Scroll(whole), viewport);
        }
    }

    fn on_motion(&mut self, pixels: Vec2) {
        if !self.is_pointer_locked {
            return;
        }
        self.partial_motion += pixels;
        let Some(whole) = take_whole(&mut self.partial_motion) else { return };
        match self.events.last_mut() {
            Some(Event::Motion(earlier)) => *earlier += whole,
            _ => self.events.push(Event::Motion(whole)),
        }
    }

    fn on_pointer_lock(&mut self, is_locked: bool) {
        if is_locked != self.is_pointer_locked {
            self.is_pointer_locked = is_locked;
            self.events.push(Event::PointerLock(is_locked));
        }
    }

    fn on_touch(&mut self, touch: TouchEvent) {
        let is_last_replaced = match self.events.last() {
            // On X11, winit moves the mouse to the first finger just before it reports the finger.
            Some(Event::Mouse(mouse)) => mouse.action == MouseAction::Move && mouse.pixel == touch.pixel,
            Some(Event::Touch(last)) => {
                last.finger == touch.finger
                    && last.phase == TouchPhase::Move
                    && touch.phase == TouchPhase::Move
            }
            _ => false,
        };
        if is_last_replaced {
            self.events.pop();
        }
        self.events.push(Event::Touch(touch));
    }

    fn push_mouse(&mut self, action: MouseAction, viewport: &Viewport) {
        self.events.push(Event::Mouse(MouseEvent {
            action,
            position: viewport.cell_at(self.pointer),
            pixel: Some(viewport.font_pixel_at(self.pointer)),
            modifiers: self.modifiers,
        }));
    }
}

/// Takes the whole part out of `amount`, if it has one, and leaves the fraction.
fn take_whole(amount: &mut Vec2) -> Option<Point> {
    let whole = amount.trunc();
    *amount -= whole;
    if whole == Vec2::ZERO { None } else { Some(Point::containing(whole)) }
}

#[cfg(test)]
mod tests {
    use runegrid_core::vec2;

    use super::*;

    fn translate(reports: impl IntoIterator<Item = Report>) -> Vec<Event> {
        let mut translator = Translator::default();
        for report in reports {
            translator.translate(report, &Viewport::default());
        }
        translator.events
    }

    /// The notches of each event that these turns of the wheel give.
    fn scrolls(turns: &[f32]) -> Vec<i32> {
        let events = translate(turns.iter().map(|&turn| Report::Wheel(vec2(0.0, turn))));
        let notches = |event: &Event| match event {
            Event::Mouse(MouseEvent { action: MouseAction::Scroll(notches), .. }) => notches.y,
            other => panic!("{other:?} is no scroll"),
        };
        events.iter().map(notches).collect()
    }

    fn touch(finger: u64, phase: TouchPhase) -> Report {
        Report::Touch { finger, phase, position: Vec2::ZERO }
    }

    fn touched(finger: u64, phase: TouchPhase) -> Event {
        Event::Touch(TouchEvent { finger, phase, position: Point::ZERO, pixel: Some(Point::ZERO) })
    }

    #[test]
    fn parts_of_a_notch_add_up() {
        assert_eq!(scrolls(&[0.25; 9]), [1, 1]);
    }

    #[test]
    fn a_click_counts_after_a_part_of_a_notch_the_other_way() {
        assert_eq!(scrolls(&[0.5, -1.0]), [-1]);
    }

    #[test]
    fn fractions_of_motion_add_up() {
        let moves = vec![Report::Motion(vec2(0.25, -0.75)); 8];
        let events = translate([Report::PointerLock(true)].into_iter().chain(moves));
        assert_eq!(events, [Event::PointerLock(true), Event::Motion(Point::new(2, -6))]);
    }

    #[test]
    fn a_free_pointer_gives_no_motion() {
        assert_eq!(translate([Report::Motion(Vec2::ONE)]), []);
    }

    #[test]
    fn a_locked_pointer_does_not_move() {
        let events = translate([Report::PointerLock(true), Report::PointerAt(Vec2::ONE)]);
        assert_eq!(events, [Event::PointerLock(true)]);
    }

    #[test]
    fn each_finger_is_reported() {
        let events = translate([touch(1, TouchPhase::Move), touch(2, TouchPhase::Move)]);
        assert_eq!(events, [touched(1, TouchPhase::Move), touched(2, TouchPhase::Move)]);
    }

    #[test]
    fn a_finger_is_no_mouse() {
        let events = translate([Report::PointerAt(Vec2::ZERO), touch(1, TouchPhase::Start)]);
        assert_eq!(events, [touched(1, TouchPhase::Start)]);
    }
}
