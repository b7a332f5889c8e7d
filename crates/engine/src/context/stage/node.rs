//! One surface on the stage, and how it is shown.

use std::any::Any;
use std::fmt;
use std::panic::Location;

use runegrid_core::{
    Animation, Canvas, Color, Cursor, Point, Size, Surface, Typeface, Vec2, Writer, mistakes,
};

use super::NodeId;
use super::behaviour::{Behaviour, Slot};
use crate::time::SLACK;

/// A surface in the tree of a [`Stage`](super::Stage), with where and how it shows.
///
/// Make a node with [`new`](Self::new), [`animated`](Self::animated) or `Node::from(surface)`, and give it to
/// [`Stage::add`](super::Stage::add). From then on it is `cx.stage[id]`, whose fields can be changed at any time.
///
/// - Draw on its [`surface`](Self::surface), which keeps what is drawn. `write!` writes there too, through its
///   [`cursor`](Self::cursor), and cannot fail.
/// - Its [`Behaviour`]s give it code of its own: for ticks, keys and the mouse.
/// - A node does not show until it is added. A debug build reports one that is dropped before that.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut sign = Node::new((6, 1)).at((2, 0)).with(behaviours::Drag);
/// write!(sign, "Inn");
///
/// let mut game = Harness::with_size(Context::wait, (12, 1));
/// let sign = game.context().stage.add(sign);
/// assert_eq!(game.advance(1).rows(), ["  Inn"]);
/// assert_eq!(game.drag((2, 0), (5, 0)).rows(), ["     Inn"]);
///
/// game.context().stage[sign].visible = false;
/// assert_eq!(game.advance(1).rows(), [""]);
/// ```
#[doc(alias = "ScreenObject", alias = "Layer")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[must_use = "a node does not show until it is added to the stage"]
#[non_exhaustive]
pub struct Node {
    /// A name to [`find`](super::Stage::find) it by.
    pub name: String,
    /// Where the corner of the node's view lies, counted from that of its parent.
    pub position: Point,
    /// An extra offset from `position`, for a shake or a glide that the game's logic need not know about.
    pub offset: Point,
    /// A further offset, in pixels. A terminal rounds this to whole cells, assuming 8x16 pixels for each.
    pub pixel_offset: Vec2,
    /// The font of the node and its children, whose positions are then in its cells. With `None`, the node uses its parent's
    /// font.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub font: Option<Typeface>,
    /// Whether `position` is counted from the corner of the screen, and not from the parent.
    pub absolute: bool,
    /// The node's cells. Their [`view`](Canvas::view) is what shows.
    pub surface: Surface,
    /// An animation to show in place of the surface.
    pub animation: Option<Animation>,
    /// Where `write!` writes.
    pub cursor: Cursor,
    /// Whether the node and its children are drawn, and get the mouse.
    pub visible: bool,
    /// Whether the node and its children get ticks and input.
    pub enabled: bool,
    /// A colour laid over the node.
    pub tint: Color,
    /// The opacity of the node and its children, from 0 to 1.
    pub opacity: f32,
    /// A colour laid over the whole screen beneath the node. The nodes beneath it do not get the mouse.
    pub shade: Option<Color>,
    /// Whether the node shows the same part of its surface as its parent does: a layer.
    pub shares_view: bool,
    /// Whether the world's entities are drawn on the node, in the coordinates of its surface.
    pub shows_entities: bool,
    /// Whether the node blocks the mouse from the nodes behind it, other than its own ancestors. The default is `true`.
    pub blocks_mouse: bool,
    /// Whether a press of the mouse on the node, or on a child, gives it the focus.
    pub focus_on_click: bool,
    /// Whether a press of the mouse on the node, or on a child, brings it in front of its siblings.
    pub raise_on_click: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) parent: Option<NodeId>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) children: Vec<NodeId>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) behaviours: Vec<Slot>,
    #[cfg_attr(feature = "serde", serde(skip))]
    cursor_rest: CursorRest,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) never_added: NeverAdded,
}

/// Where a cursor was last seen, and for how long it has been there.
#[derive(Clone, Copy, Default)]
struct CursorRest {
    position: Point,
    seconds: f64,
}

/// Reports a node that is dropped without ever having been on a stage.
#[derive(Default)]
pub(super) struct NeverAdded {
    made_at: Option<&'static Location<'static>>,
}

impl NeverAdded {
    pub(super) fn dismiss(&mut self) {
        self.made_at = None;
    }
}

impl Drop for NeverAdded {
    fn drop(&mut self) {
        if let Some(place) = self.made_at
            && !std::thread::panicking()
        {
            mistakes::report(place, "this node was never added to a stage");
        }
    }
}

impl Node {
    /// A node with an empty surface of `size`. With `(0, 0)` it only groups its children.
    #[track_caller]
    pub fn new(size: impl Into<Size>) -> Self {
        Self::from(Surface::new(size))
    }

    /// A node that plays `animation`.
    #[track_caller]
    pub fn animated(animation: Animation) -> Self {
        Self { animation: Some(animation), ..Self::new((0, 0)) }
    }

    /// Sets the [`position`](Self::position) of a node that is being made.
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Sets the [`name`](Self::name) of a node that is being made.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Adds a behaviour to a node that is being made.
    pub fn with(mut self, behaviour: impl Behaviour) -> Self {
        self.attach(behaviour);
        self
    }

    /// Adds a behaviour, which runs after those that the node has.
    pub fn attach(&mut self, behaviour: impl Behaviour) {
        self.behaviours.push(Slot::new(behaviour));
    }

    /// The node's first behaviour of type `B`. A behaviour cannot be found while one of its own hooks runs.
    pub fn behaviour<B: Behaviour>(&mut self) -> Option<&mut B> {
        self.behaviours.iter_mut().find_map(|slot| {
            let behaviour: &mut dyn Any = slot.behaviour.as_deref_mut()?;
            behaviour.downcast_mut()
        })
    }

    /// Removes the node's behaviours of type `B`, except one that is running.
    pub fn detach<B: Behaviour>(&mut self) {
        self.behaviours.retain(|slot| match slot.behaviour.as_deref() {
            Some(behaviour) => !(behaviour as &dyn Any).is::<B>(),
            None => true,
        });
    }

    /// Removes all the node's behaviours, including one that is running.
    pub fn detach_all(&mut self) {
        self.behaviours.clear();
    }

    /// The id of the node's parent. Only the root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The ids of the node's children, in the order in which they are drawn.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The cells that the node shows: its animation's frame, or else its surface.
    pub fn picture(&self) -> &Canvas {
        self.animation.as_ref().map_or(&self.surface, Animation::frame)
    }

    /// A writer on the node's surface, which moves the node's cursor.
    pub fn writer(&mut self) -> Writer<'_> {
        self.cursor.on(&mut self.surface)
    }

    /// Writes formatted text through the node's cursor. This is what `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        self.writer().write_fmt(arguments);
    }

    pub(crate) fn behaviours(&self) -> impl Iterator<Item = &dyn Behaviour> {
        self.behaviours.iter().filter_map(|slot| slot.behaviour.as_deref())
    }

    /// The cell of its picture that lies at its position.
    pub(super) fn pivot(&self) -> Point {
        self.animation.as_ref().map_or(Point::ZERO, |animation| animation.center)
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.surface.advance_effects(seconds);
        if let Some(animation) = &mut self.animation {
            animation.advance(seconds);
        }
        self.cursor_rest =
            CursorRest { position: self.cursor.position(), seconds: self.cursor_idle() + seconds };
    }

    /// The seconds since the cursor last moved. Blinking restarts at each move, so that the cursor is always visible while the
    /// player types.
    fn cursor_idle(&self) -> f64 {
        if self.cursor_rest.position == self.cursor.position() { self.cursor_rest.seconds } else { 0.0 }
    }

    /// The seconds for which the cursor is on, and then off, if it blinks.
    fn blink_interval(&self) -> Option<f64> {
        let interval = f64::from(self.cursor.blink?);
        (self.cursor.visible && interval > 0.0).then_some(interval)
    }

    pub(crate) fn cursor_shows(&self) -> bool {
        match self.blink_interval() {
            Some(interval) => (self.cursor_idle() + SLACK) % (2.0 * interval) < interval,
            None => self.cursor.visible,
        }
    }

    /// The seconds until an effect, the cursor or the animation next changes how it looks.
    pub(super) fn next_change(&self) -> f64 {
        let mut soonest = self.surface.next_effect_change();
        if let Some(interval) = self.blink_interval() {
            soonest = soonest.min(interval - (self.cursor_idle() + SLACK) % interval);
        }
        if let Some(animation) = &self.animation {
            soonest = soonest.min(animation.next_change());
        }
        soonest
    }
}

impl From<Surface> for Node {
    #[track_caller]
    fn from(surface: Surface) -> Self {
        Self { surface, never_added: NeverAdded { made_at: Some(Location::caller()) }, ..Self::default() }
    }
}

/// A node with no cells, which only groups its children.
impl Default for Node {
    fn default() -> Self {
        Self {
            name: String::new(),
            position: Point::ZERO,
            offset: Point::ZERO,
            pixel_offset: Vec2::ZERO,
            font: None,
            absolute: false,
            surface: Surface::default(),
            animation: None,
            cursor: Cursor::default(),
            visible: true,
            enabled: true,
            tint: Color::TRANSPARENT,
            opacity: 1.0,
            shade: None,
            shares_view: false,
            shows_entities: false,
            blocks_mouse: true,
            focus_on_click: false,
            raise_on_click: false,
            parent: None,
            children: Vec::new(),
            behaviours: Vec::new(),
            cursor_rest: CursorRest::default(),
            never_added: NeverAdded::default(),
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Node({:?}, {} at {:?})", self.name, self.picture().size(), self.position)
    }
}
