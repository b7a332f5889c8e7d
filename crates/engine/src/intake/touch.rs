//! Fingers: those on the screen's buttons press keys, and the first of the others is the mouse.

use runegrid_core::{
    Canvas, Color, Event, KeyState, LineStyle, Modifiers, MouseAction, MouseButton, MouseEvent, PadAction,
    Point, Rect, Style, TouchEvent, TouchPhase, text,
};

use super::layout::{Layout, TouchButton};
use crate::context::Context;
use crate::input::{Binding, Source, USUAL_CELL};

/// Nobody has more, but fingers whose lifting was never reported could otherwise pile up.
const MAX_FINGERS: usize = 10;

const FACE: Color = Color::rgba(0, 0, 0, 110);
const PRESSED_FACE: Color = Color::rgba(255, 255, 255, 130);
const RIM: Color = Color::hex(0xb8bfd6);

#[derive(Default)]
pub(crate) struct TouchScreen {
    layout: Layout,
    /// Whether the screen has been touched since a real key was last pressed.
    is_in_use: bool,
    fingers: Vec<Finger>,
}

struct Finger {
    last: TouchEvent,
    role: Role,
    held: Vec<Binding>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Mouse,
    /// The finger began on the cross, and still steers if it strays off it.
    Cross,
    Button,
    /// The finger is on no button, and another is the mouse already.
    Spare,
}

impl TouchScreen {
    /// Lays the buttons out for the game as this tick has left it. There are none while a modal window is open.
    pub(crate) fn lay_out(&mut self, cx: &Context, is_modal_open: bool) {
        let is_typing = cx.output.text_input.is_some();
        if (self.is_in_use || cx.abilities.touch) && !is_modal_open && !is_typing {
            let cell = cx.abilities.cell_size.unwrap_or(USUAL_CELL);
            self.layout = Layout::new(cx.input.touch_actions(), cx.screen.size(), cell);
        } else {
            self.layout = Layout::default();
        }
    }

    pub(crate) fn has_buttons(&self) -> bool {
        !self.layout.buttons.is_empty()
    }

    pub(super) fn note_key(&mut self) {
        self.is_in_use = false;
    }

    pub(super) fn admit(&mut self, touch: TouchEvent, events: &mut Vec<Event>) {
        self.is_in_use = true;
        let held_before = self.held_bindings();
        let known = self.fingers.iter().position(|finger| finger.last.finger == touch.finger);
        let index = match known {
            Some(index) => index,
            None if touch.phase == TouchPhase::Start && self.fingers.len() < MAX_FINGERS => {
                self.fingers.push(Finger {
                    last: touch,
                    role: self.role_at(touch.position),
                    held: Vec::new(),
                });
                self.fingers.len() - 1
            }
            None => return,
        };

        let role = self.fingers[index].role;
        self.fingers[index].last = touch;
        match role {
            Role::Mouse => {
                events.push(Event::Touch(touch));
                act_as_mouse(touch, events);
            }
            Role::Spare => events.push(Event::Touch(touch)),
            Role::Cross => {
                let nearest = Rect::from(touch.position).kept_within(self.layout.cross).corner();
                self.fingers[index].held = self.bindings_at(nearest);
            }
            // A thumb that slips off a button into nothing still holds it.
            Role::Button if self.button_at(touch.position).is_none() => {}
            Role::Button => self.fingers[index].held = self.bindings_at(touch.position),
        }
        if touch.phase == TouchPhase::End {
            self.fingers.remove(index);
        }
        report_changes(&held_before, &self.held_bindings(), events);
    }

    /// Ends every touch, since none will be reported to end while the game lacks the focus.
    pub(super) fn lift_fingers(&mut self, events: &mut Vec<Event>) {
        report_changes(&self.held_bindings(), &[], events);
        self.fingers.clear();
    }

    fn role_at(&self, position: Point) -> Role {
        if self.layout.cross.contains(position) {
            Role::Cross
        } else if self.button_at(position).is_some() {
            Role::Button
        } else if self.fingers.iter().any(|finger| finger.role == Role::Mouse) {
            Role::Spare
        } else {
            Role::Mouse
        }
    }

    fn button_at(&self, position: Point) -> Option<&TouchButton> {
        self.layout.buttons.iter().find(|button| button.area.contains(position))
    }

    fn bindings_at(&self, position: Point) -> Vec<Binding> {
        self.button_at(position).map_or_else(Vec::new, |button| button.bindings.clone())
    }

    fn held_bindings(&self) -> Vec<Binding> {
        let mut held = Vec::new();
        for binding in self.fingers.iter().flat_map(|finger| &finger.held) {
            if !held.contains(binding) {
                held.push(*binding);
            }
        }
        held
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas) {
        let held = self.held_bindings();
        for TouchButton { area, label, bindings } in &self.layout.buttons {
            if label.is_empty() {
                continue;
            }
            let is_pressed = bindings.iter().all(|binding| held.contains(binding));
            let face = if is_pressed { PRESSED_FACE } else { FACE };
            canvas.fill(*area, ' ', Color::WHITE.on(face));
            if area.height > 1 {
                canvas.border(*area, LineStyle::Rounded, RIM);
            }
            let at = area.corner() + ((area.width - text::width(label)) / 2, area.height / 2);
            canvas.print(at, label, Style::from(Color::WHITE).bold());
        }
    }
}

fn act_as_mouse(touch: TouchEvent, events: &mut Vec<Event>) {
    let TouchEvent { position, pixel, .. } = touch;
    let mouse = |action| Event::Mouse(MouseEvent { action, position, pixel, modifiers: Modifiers::empty() });
    events.push(mouse(MouseAction::Move));
    match touch.phase {
        TouchPhase::Start => events.push(mouse(MouseAction::Press(MouseButton::Left))),
        TouchPhase::Move => {}
        TouchPhase::End => events.push(mouse(MouseAction::Release(MouseButton::Left))),
    }
}

/// Releases what is only in `before`, and then presses what is only in `after`.
fn report_changes(before: &[Binding], after: &[Binding], events: &mut Vec<Event>) {
    for binding in before.iter().filter(|binding| !after.contains(binding)) {
        events.extend(event_of(*binding, KeyState::Release));
    }
    for binding in after.iter().filter(|binding| !before.contains(binding)) {
        events.extend(event_of(*binding, KeyState::Press));
    }
}

fn event_of(binding: Binding, state: KeyState) -> Option<Event> {
    match (binding.source, state) {
        (Source::Pad(control), KeyState::Release) => Some(Event::pad(0, PadAction::Release(control))),
        (Source::Pad(control), _) => Some(Event::pad(0, PadAction::Press(control))),
        _ => Some(Event::key(binding.chord()?, state)),
    }
}
