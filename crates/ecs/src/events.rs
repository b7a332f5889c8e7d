//! Messages from one system to the others.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// Messages of any type between a scene's systems and its `update`, available as `cx.events`.
///
/// An event is any value that is `Clone`. One system [`send`](Self::send)s it, and any number of others
/// [`read`](Self::read) it, without knowing of each other.
///
/// - Each system reads each event once: in the same tick if it runs after the sender, and otherwise in the next.
/// - Reading takes nothing away, so two calls in one turn give the same events.
/// - An event is dropped once every system has had a turn. A system that does not read it then, or is switched off, misses it.
/// - These are not the player's input, which is in `cx.input`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// #[derive(Clone)]
/// struct Scored(u32);
///
/// #[derive(Default)]
/// struct Score(u32);
///
/// fn shoot(cx: &mut Context) {
///     if cx.input.pressed(Key::Space) {
///         cx.events.send(Scored(10));
///     }
/// }
///
/// fn keep_score(cx: &mut Context) {
///     let score = cx.resources.get_or_default::<Score>();
///     for Scored(points) in cx.events.read() {
///         score.0 += points;
///     }
///     cx.screen.print((0, 0), score.0.to_string(), Color::WHITE);
/// }
///
/// let mut game = Harness::new(shoot);
/// game.context().systems.add("score", keep_score);
/// game.press(Key::Space).press(Key::Space).advance(5);
/// assert_eq!(game.rows()[0], "20");
/// ```
#[doc(alias = "Messages", alias = "EventBus")]
#[derive(Default)]
pub struct Events {
    /// One queue for each type of event.
    queues: Vec<Box<dyn AnyQueue>>,
    /// How many events have been sent. Each is numbered by that count.
    sent: u64,
    /// The numbers of the events that are new to the system whose turn it is.
    unread: Range<u64>,
    /// How many events had been sent when this tick began.
    sent_before_tick: u64,
}

/// How far one reader has read a scene's [`Events`].
#[derive(Clone, Copy, Debug, Default)]
pub struct EventCursor {
    first_unread: u64,
}

#[derive(Clone)]
struct Numbered<E> {
    number: u64,
    event: E,
}

/// The events of one type, oldest first. The queue is shared, so that reading does not borrow the context.
type Queue<E> = Rc<Vec<Numbered<E>>>;

/// A [`Queue`] of any type of event.
trait AnyQueue: Any {
    fn drop_before(&mut self, number: u64);
}

impl<E: Clone + 'static> AnyQueue for Queue<E> {
    fn drop_before(&mut self, number: u64) {
        let count = count_before(self, number);
        Rc::make_mut(self).drain(..count);
    }
}

/// How many of `events` have numbers below `number`.
fn count_before<E>(events: &[Numbered<E>], number: u64) -> usize {
    events.partition_point(|event| event.number < number)
}

impl Events {
    /// Sends `event` to every system, the sender included.
    #[doc(alias = "emit", alias = "publish")]
    pub fn send<E: Clone + 'static>(&mut self, event: E) {
        let numbered = Numbered { number: self.sent, event };
        self.sent += 1;
        if let Some(queue) = self.queue_mut::<E>() {
            Rc::make_mut(queue).push(numbered);
        } else {
            let queue: Queue<E> = Rc::new(vec![numbered]);
            self.queues.push(Box::new(queue));
        }
    }

    /// The events of type `E` that were sent between the start of this system's last turn and the start of its current turn, in
    /// order.
    ///
    /// The iterator borrows nothing, so the loop over it may use the whole context.
    pub fn read<E: Clone + 'static>(&self) -> impl Iterator<Item = E> + use<E> {
        let queue = self.queue::<E>().cloned();
        let unread = match &queue {
            Some(queue) => count_before(queue, self.unread.start)..count_before(queue, self.unread.end),
            None => 0..0,
        };
        unread.filter_map(move |index| queue.as_ref().map(|queue| queue[index].event.clone()))
    }

    /// Begins the turn of `reader`, in which [`read`](Self::read) returns the events that it has not yet seen. A schedule does
    /// this for its systems.
    // The engine calls this, and `end_tick`.
    #[doc(hidden)]
    pub fn begin_turn(&mut self, reader: &mut EventCursor) {
        self.unread = reader.first_unread..self.sent;
        reader.first_unread = self.sent;
    }

    /// Ends a tick, and drops the events that every reader has had a turn to read. Returns whether any remain. A scene and a
    /// [`Simulation`](crate::Simulation) do this themselves.
    #[doc(hidden)]
    pub fn end_tick(&mut self) -> bool {
        for queue in &mut self.queues {
            queue.drop_before(self.sent_before_tick);
        }
        let has_events_left = self.sent_before_tick < self.sent;
        self.sent_before_tick = self.sent;
        self.unread = 0..0;
        has_events_left
    }

    fn queue<E: 'static>(&self) -> Option<&Queue<E>> {
        self.queues.iter().find_map(|queue| {
            let queue: &dyn Any = &**queue;
            queue.downcast_ref()
        })
    }

    fn queue_mut<E: 'static>(&mut self) -> Option<&mut Queue<E>> {
        self.queues.iter_mut().find_map(|queue| {
            let queue: &mut dyn Any = &mut **queue;
            queue.downcast_mut()
        })
    }
}
