//! Messages from one system to the others.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// Events of any type. Each system reads each one once, whether it runs before the sender or after: in the same tick,
/// or else in the next.
///
/// ```
/// # use runegrid_ecs::*;
/// #[derive(Clone)]
/// struct Bang;
///
/// fn listen(game: &mut Simulation) {
///     for Bang in game.events.read() {
///         println!("Bang!");
///     }
/// }
///
/// Simulation::default().events.send(Bang);
/// ```
#[derive(Default)]
pub struct Events {
    queues: Vec<Box<dyn Queue>>,
    /// Events are numbered as they are sent.
    sent: u64,
    /// The numbers that the system whose turn it is has not yet had.
    unread: Range<u64>,
    /// How many had been sent when this tick began.
    tick_start: u64,
}

/// How far something that is not a system has read, for [`Events::turn`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader(u64);

/// Shared, so that reading does not borrow the context.
type Numbered<E> = Rc<Vec<(u64, E)>>;

trait Queue: Any {
    fn drop_before(&mut self, number: u64);
}

impl<E: Clone + 'static> Queue for Numbered<E> {
    fn drop_before(&mut self, number: u64) {
        let old = self.partition_point(|(own, _)| *own < number);
        Rc::make_mut(self).drain(..old);
    }
}

impl Events {
    /// Sends `event` to every system, the sender included.
    pub fn send<E: Clone + 'static>(&mut self, event: E) {
        match self
            .queues
            .iter_mut()
            .find_map(|queue| (&mut **queue as &mut dyn Any).downcast_mut::<Numbered<E>>())
        {
            Some(queue) => Rc::make_mut(queue).push((self.sent, event)),
            None => self.queues.push(Box::new(Rc::new(vec![(self.sent, event)]))),
        }
        self.sent += 1;
    }

    /// The events of type `E` that were sent since this system's last turn began and before this one did, in order.
    pub fn read<E: Clone + 'static>(&self) -> impl Iterator<Item = E> + use<E> {
        let queue = self
            .queues
            .iter()
            .find_map(|queue| (&**queue as &dyn Any).downcast_ref::<Numbered<E>>())
            .cloned();
        let place =
            |number: u64| queue.as_ref().map_or(0, |queue| queue.partition_point(|(own, _)| *own < number));
        (place(self.unread.start)..place(self.unread.end))
            .filter_map(move |index| Some(queue.as_ref()?[index].1.clone()))
    }

    /// Begins the turn of `reader`. A schedule does this for its systems.
    pub fn turn(&mut self, reader: &mut Reader) {
        self.unread = std::mem::replace(&mut reader.0, self.sent)..self.sent;
    }

    /// Ends a tick, and drops the events that all have had a turn to read. It says whether any are left.
    pub fn end_tick(&mut self) -> bool {
        let old = std::mem::replace(&mut self.tick_start, self.sent);
        self.queues.iter_mut().for_each(|queue| queue.drop_before(old));
        self.unread = 0..0;
        old < self.sent
    }
}
