//! Reports of the mouse, in xterm's three forms.

use runegrid_core::{Modifiers, MouseAction, MouseButton, MouseEvent, Point};

use super::parameters::Parameters;

const SHIFT_BIT: u32 = 4;
const ALT_BIT: u32 = 8;
const CONTROL_BIT: u32 = 16;
const MOTION_BIT: u32 = 32;
/// The older forms add this to a number, to make it a printable byte.
const OFFSET: u32 = 32;

/// Reads what comes after `ESC [`, if it is a report of the mouse.
pub(super) fn read(body: &[u8]) -> Option<MouseEvent> {
    match *body {
        // The SGR form, which is the one that is asked for.
        [b'<', ref parameters @ .., final_byte @ (b'M' | b'm')] => {
            let parameters = Parameters::parse(parameters)?;
            let mut event = event(parameters.number(0)?, parameters.number(1)?, parameters.number(2)?)?;
            if final_byte == b'm' {
                event.action = match event.action {
                    MouseAction::Press(button) => MouseAction::Release(button),
                    MouseAction::Scroll(_) => return None,
                    action => action,
                };
            }
            Some(event)
        }
        [b'M', code, column, row] => {
            let number = |byte| u32::from(byte).saturating_sub(OFFSET);
            event(number(code), number(column), number(row))
        }
        // urxvt's form.
        [ref parameters @ .., b'M'] => {
            let parameters = Parameters::parse(parameters)?;
            event(parameters.number(0)?.checked_sub(OFFSET)?, parameters.number(1)?, parameters.number(2)?)
        }
        _ => None,
    }
}

/// `column` and `row` count from 1.
fn event(code: u32, column: u32, row: u32) -> Option<MouseEvent> {
    let action = match code & !(SHIFT_BIT | ALT_BIT | CONTROL_BIT) {
        _ if code & MOTION_BIT != 0 => MouseAction::Move,
        0 => MouseAction::Press(MouseButton::Left),
        1 => MouseAction::Press(MouseButton::Middle),
        2 => MouseAction::Press(MouseButton::Right),
        // The older forms do not say which button came up.
        3 => MouseAction::Release(MouseButton::Left),
        64 => MouseAction::Scroll(Point::new(0, -1)),
        65 => MouseAction::Scroll(Point::new(0, 1)),
        66 => MouseAction::Scroll(Point::new(-1, 0)),
        67 => MouseAction::Scroll(Point::new(1, 0)),
        128 => MouseAction::Press(MouseButton::Back),
        129 => MouseAction::Press(MouseButton::Forward),
        _ => return None,
    };
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, code & SHIFT_BIT != 0);
    modifiers.set(Modifiers::ALT, code & ALT_BIT != 0);
    modifiers.set(Modifiers::CONTROL, code & CONTROL_BIT != 0);

    let column = u16::try_from(column).ok()?.saturating_sub(1);
    let row = u16::try_from(row).ok()?.saturating_sub(1);
    Some(MouseEvent { action, position: Point::new(column.into(), row.into()), pixel: None, modifiers })
}
