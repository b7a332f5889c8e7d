//! One surface on the stage, and how it is shown.

use std::fmt;
use std::panic::Location;

use runegrid_core::{Animation, Canvas, Color, Cursor, Point, Size, Surface, Typeface, Vec2, Writer};

use super::{Behaviour, NodeId};
use crate::time::SLACK;

/// A place in the [`Stage`](super::Stage)'s tree: a surface, with where and how it shows. It can be written to with
/// `write!`, through its cursor.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut sign = Node::new((6, 1)).at((2, 0)).with(behaviours::Drag);
/// write!(sign, "Inn");
///
/// let mut game = Harness::new(Context::wait);
/// game.context().stage.add(sign);
/// assert_eq!(game.advance(1).rows()[0], "  Inn");
/// ```
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[must_use = "a node does not show until it is added to the stage"]
#[non_exhaustive]
pub struct Node {
    /// A name to [`find`](super::Stage::find) it by.
    pub name: String,
    /// Where the corner of its view lies, from its parent's.
    pub position: Point,
    /// How far from `position` it shows: for a shake or a glide that the game need not know of.
    pub offset: Point,
    /// How much further it shows, in pixels. A terminal goes by the nearest cell of 8x16.
    pub pixel_offset: Vec2,
    /// The font of it and its children, whose positions are then in its cells. With none it has its parent's.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub font: Option<Typeface>,
    /// Whether `position` is from the corner of the screen instead.
    pub absolute: bool,
    /// Its cells. Their [`view`](Canvas::view) is what shows.
    pub surface: Surface,
    /// If it has one, it shows instead of the surface.
    pub animation: Option<Animation>,
    /// Where `write!` writes.
    pub cursor: Cursor,
    /// Whether it and its children are drawn, and meet the mouse.
    pub visible: bool,
    /// Whether it and its children get ticks and input.
    pub enabled: bool,
    /// A colour laid over it.
    pub tint: Color,
    /// How much it and its children hide of what lies beneath, from 0 to 1.
    pub opacity: f32,
    /// A colour laid over the whole screen beneath it. The nodes there then do not meet the mouse.
    pub shade: Option<Color>,
    /// Whether it shows the same part of its surface as its parent does: a layer.
    pub shares_view: bool,
    /// Whether the world's entities are drawn on it, in the coordinates of its surface.
    pub shows_entities: bool,
    /// Whether it keeps the mouse from the nodes behind it, its own ancestors aside. It is on at first.
    pub blocks_mouse: bool,
    /// Whether a press of the mouse on it, or on a child, gives it the focus.
    pub focus_on_click: bool,
    /// Whether such a press brings it in front of its siblings.
    pub raise_on_click: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) parent: Option<NodeId>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) children: Vec<NodeId>,
    /// One that is running has been lifted out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) behaviours: Vec<(u64, Option<Box<dyn Behaviour>>)>,
    /// Where the cursor was last seen, and for how long it has been there.
    #[cfg_attr(feature = "serde", serde(skip))]
    resting: (Point, f64),
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) unattached: Unattached,
}

/// Where a node was made, until it is added to a stage.
#[derive(Default)]
pub(super) struct Unattached(pub(super) Option<&'static Location<'static>>);

impl Drop for Unattached {
    fn drop(&mut self) {
        if let Some(place) = self.0.filter(|_| !std::thread::panicking()) {
            runegrid_core::mistakes::report(place, "this node was never added to a stage");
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

    /// The same node at `position`.
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The same node, called `name`.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// The same node, with one more behaviour.
    pub fn with(mut self, behaviour: impl Behaviour) -> Self {
        self.attach(behaviour);
        self
    }

    /// Adds a behaviour, which runs after those that it has.
    pub fn attach(&mut self, behaviour: impl Behaviour) {
        self.behaviours.push((super::next_serial(), Some(Box::new(behaviour))));
    }

    /// Its first behaviour of type `B`, unless that is the one that is running.
    pub fn behaviour<B: Behaviour>(&mut self) -> Option<&mut B> {
        let mut behaviours = self.behaviours.iter_mut().filter_map(|(_, behaviour)| behaviour.as_deref_mut());
        behaviours.find_map(|behaviour| (behaviour as &mut dyn std::any::Any).downcast_mut())
    }

    /// Removes its behaviours of type `B`, but for one that is running.
    pub fn detach<B: Behaviour>(&mut self) {
        let is_one = |behaviour: &dyn Behaviour| (behaviour as &dyn std::any::Any).is::<B>();
        self.behaviours.retain(|(_, behaviour)| !behaviour.as_deref().is_some_and(is_one));
    }

    /// Removes all its behaviours, a running one too.
    pub fn detach_all(&mut self) {
        self.behaviours.clear();
    }

    /// The node above it in the tree. Only the root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The nodes below it in the tree, in the order in which they are drawn.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The cells that it shows: its animation's frame, or else its surface.
    pub fn picture(&self) -> &Canvas {
        self.animation.as_ref().map_or(&self.surface, Animation::frame)
    }

    /// Its cursor, on its surface.
    pub fn writer(&mut self) -> Writer<'_> {
        self.cursor.on(&mut self.surface)
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        self.writer().write_fmt(arguments);
    }

    pub(crate) fn behaviours(&self) -> impl Iterator<Item = &dyn Behaviour> {
        self.behaviours.iter().filter_map(|(_, behaviour)| behaviour.as_deref())
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.surface.advance_effects(seconds);
        self.animation.iter_mut().for_each(|animation| animation.advance(seconds));
        self.resting = (self.cursor.position(), self.rested() + seconds);
    }

    /// A cursor blinks from when it last moved, so that it always shows while the player types.
    fn rested(&self) -> f64 {
        if self.resting.0 == self.cursor.position() { self.resting.1 } else { 0.0 }
    }

    fn blink(&self) -> Option<f64> {
        self.cursor.blink.map(f64::from).filter(|&seconds| self.cursor.visible && seconds > 0.0)
    }

    pub(crate) fn cursor_shows(&self) -> bool {
        self.cursor.visible
            && self.blink().is_none_or(|seconds| (self.rested() + SLACK) % (2.0 * seconds) < seconds)
    }

    pub(super) fn next_change(&self) -> f64 {
        let blink = self.blink().map(|seconds| seconds - (self.rested() + SLACK) % seconds);
        let others = [blink, self.animation.as_ref().map(Animation::next_change)].into_iter().flatten();
        others.fold(self.surface.next_effect_change(), f64::min)
    }
}

impl From<Surface> for Node {
    #[track_caller]
    fn from(surface: Surface) -> Self {
        Self { surface, unattached: Unattached(Some(Location::caller())), ..Self::default() }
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
            unattached: Unattached(None),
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
            resting: (Point::ZERO, 0.0),
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Node({:?}, {} at {:?})", self.name, self.picture().size(), self.position)
    }
}
