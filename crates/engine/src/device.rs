//! Things beside the screen and the keyboard that a host plugs into a game.

use runegrid_core::Event;

use crate::request::Request;

/// Something that gives a game input or carries out its requests on every host alike, such as the gamepads or the speakers.
///
/// [`Game::attach`](crate::Game::attach) plugs one in. The device wakes a sleeping game's host with
/// [`GameHandle::wake_host`](crate::GameHandle::wake_host). It is dropped when the game [finishes](crate::Game::finish).
pub trait Device {
    /// Adds to `events` what has happened since the last call. The game calls this in each step, so it must not block.
    fn read(&mut self, events: &mut Vec<Event>);

    /// Carries out `request`, if it is one that this device knows. The game calls this in the step that made the request, so a
    /// host that is behind with its frames delays no device. The host is given every request as well.
    fn carry_out(&mut self, request: &Request);
}

/// A game's devices.
#[derive(Default)]
pub(crate) struct Devices {
    attached: Vec<Box<dyn Device>>,
    /// How many of the requests that wait for the host have been offered to the devices.
    offered_count: usize,
}

impl Devices {
    pub(crate) fn attach(&mut self, device: impl Device + 'static) {
        self.attached.push(Box::new(device));
    }

    pub(crate) fn read(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for device in &mut self.attached {
            device.read(&mut events);
        }
        events
    }

    /// Offers the devices those of the `waiting` requests that they have not seen.
    pub(crate) fn offer(&mut self, waiting: &[Request]) {
        for device in &mut self.attached {
            for request in &waiting[self.offered_count..] {
                device.carry_out(request);
            }
        }
        self.offered_count = waiting.len();
    }

    /// Takes the `waiting` requests for the host, once the devices have seen them all.
    pub(crate) fn hand_over(&mut self, waiting: &mut Vec<Request>) -> Vec<Request> {
        self.offer(waiting);
        self.offered_count = 0;
        std::mem::take(waiting)
    }

    pub(crate) fn detach_all(&mut self) {
        self.attached.clear();
    }
}
