//! A scene's tree of surfaces.

mod behaviour;
mod mouse;
mod node;
mod site;
#[cfg(feature = "serde")]
mod stored;

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use runegrid_core::{Point, Rect, Size, Typeface, Vec2, vec2};
use slotmap::{DefaultKey, Key, SlotMap};

pub use behaviour::Behaviour;
pub(crate) use behaviour::{route, update};
use mouse::Pointer;
pub use mouse::{Gesture, Mouse};
pub use node::Node;

/// Names a node. Once that is removed, and on any other stage, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    key: DefaultKey,
    stage: u64,
}

impl NodeId {
    pub(crate) fn to_bits(self) -> u64 {
        self.key.data().as_ffi()
    }
}

pub(crate) fn next_serial() -> u64 {
    static SERIALS: AtomicU64 = AtomicU64::new(1);
    SERIALS.fetch_add(1, Ordering::Relaxed)
}

/// A change to the tree that could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StageError {
    /// No node has this name.
    #[error("there is no node \"{}\"", runegrid_core::text::Printable(.0))]
    Unknown(String),
    /// The id names no node of this stage.
    #[error("the node has been removed, or is on another stage")]
    Stale,
    /// The node would be its own ancestor.
    #[error("a node cannot be put under itself or one of its descendants")]
    Cycle,
}

/// A scene's surfaces, as a tree. A parent is drawn before its children, and they move with it.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_engine::*;
/// let mut game = Harness::with_size(Context::wait, (12, 2));
/// let stage = &mut game.context().stage;
/// let panel = stage.add(Node::new((6, 2)).at((3, 0)));
/// write!(stage[panel], "hello there");
/// stage.add_to(panel, Node::from(Surface::from_text("!")).at((5, 1)))?;
/// assert_eq!(game.advance(1).rows(), ["   hello", "   there!"]);
/// # Ok::<(), StageError>(())
/// ```
///
/// Indexing panics on a stale id, as a slice does past its end; [`get`](Self::get) does not.
#[derive(Debug)]
pub struct Stage {
    nodes: SlotMap<DefaultKey, Node>,
    root: NodeId,
    focus: Vec<NodeId>,
    /// The node that was last told that it has the focus.
    told_focus: Option<NodeId>,
    pointer: Pointer,
    /// Kept from one walk of the tree to the next, so that a tick allocates nothing.
    spare: Vec<Placed>,
    /// The pixels of a cell of the screen, on a host that has them.
    pub(crate) screen_cell: Option<Size>,
}

/// A node, with where it is on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) id: NodeId,
    pub(crate) area: Rect,
    /// The part of its picture that fills `area`.
    pub(crate) view: Rect,
    pub(crate) opacity: f32,
    pub(crate) enabled: bool,
    /// Where its children's positions are counted from.
    origin: Point,
    pub(crate) font: Option<Typeface>,
    /// On a host with pixels: those of a cell, of the corner of `area`, and of `origin`.
    pub(crate) pixels: Option<(Size, Point, Point)>,
    /// In a walk: the index of its parent, and how many of its own children have been seen.
    parent: Option<usize>,
    children_seen: usize,
}

impl Placed {
    /// The cell of its view that lies under the mouse, which may be off that view.
    fn cell_under(&self, cell: Point, pixel: Option<Point>, screen_cell: Option<Size>) -> Point {
        let Some(((size, corner, _), screen)) = self.pixels.zip(screen_cell) else {
            return cell - self.area.corner();
        };
        let offset = pixel.unwrap_or(times(cell, screen) + (screen.width / 2, screen.height / 2)) - corner;
        Point::new(offset.x.div_euclid(size.width), offset.y.div_euclid(size.height))
    }

    /// The pixel at which the cell `offset` from its corner begins, on a host that has them.
    pub(crate) fn pixel_of(&self, offset: Point) -> Option<Point> {
        self.pixels.map(|(size, corner, _)| corner + times(offset, size))
    }
}

fn times(at: Point, by: Size) -> Point {
    Point::new(at.x.saturating_mul(by.width), at.y.saturating_mul(by.height))
}

/// What a pixel is taken to be where there are none.
const USUAL_CELL: Vec2 = vec2(8.0, 16.0);

impl Default for Stage {
    fn default() -> Self {
        let mut nodes = SlotMap::new();
        let root = NodeId { key: nodes.insert(Node::default()), stage: next_serial() };
        Self {
            nodes,
            root,
            focus: Vec::new(),
            told_focus: None,
            pointer: Pointer::default(),
            spare: Vec::new(),
            screen_cell: None,
        }
    }
}

impl Stage {
    /// The node at the top of the tree. Its behaviours are offered every key and mouse event that no other takes.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// Adds a node under the root, in front of the others.
    pub fn add(&mut self, node: impl Into<Node>) -> NodeId {
        self.insert(self.root, node.into())
    }

    /// Adds a node under `parent`, in front of its other children.
    pub fn add_to(&mut self, parent: NodeId, node: impl Into<Node>) -> Result<NodeId, StageError> {
        self.get(parent).ok_or(StageError::Stale)?;
        Ok(self.insert(parent, node.into()))
    }

    /// Adds a layer over `parent`: a child of its size, which shares its view and lets the mouse through.
    pub fn add_layer(&mut self, parent: NodeId) -> Result<NodeId, StageError> {
        let mut layer = Node::new(self.get(parent).ok_or(StageError::Stale)?.picture().size());
        (layer.shares_view, layer.blocks_mouse) = (true, false);
        self.add_to(parent, layer)
    }

    fn insert(&mut self, parent: NodeId, mut node: Node) -> NodeId {
        (node.parent, node.children, node.unattached.0) = (Some(parent), Vec::new(), None);
        let id = NodeId { key: self.nodes.insert(node), ..self.root };
        self[parent].children.push(id);
        id
    }

    /// Removes a node and all below it, and gives the node. The root stays.
    pub fn remove(&mut self, id: NodeId) -> Option<Node> {
        self.unlink(id)?;
        let mut node = self.nodes.remove(id.key)?;
        let mut below = std::mem::take(&mut node.children);
        while let Some(child) = below.pop() {
            below.extend(self.nodes.remove(child.key).into_iter().flat_map(|child| child.children));
        }
        self.focus.retain(|id| self.nodes.contains_key(id.key));
        node.parent = None;
        Some(node)
    }

    /// Takes a node out of its parent's children, and gives that parent.
    fn unlink(&mut self, id: NodeId) -> Option<NodeId> {
        let parent = self.get(id)?.parent?;
        let siblings = &mut self[parent].children;
        // From both ends, since nodes mostly go in the order that they came, or against it.
        let index = (0..siblings.len())
            .flat_map(|step| [step, siblings.len() - 1 - step])
            .find(|&index| siblings[index] == id)?;
        siblings.remove(index);
        Some(parent)
    }

    /// The node, unless the id is stale.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.key).filter(|_| id.stage == self.root.stage)
    }

    /// The node, to change.
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.nodes.get_mut(id.key).filter(|_| id.stage == self.root.stage)
    }

    /// Every node, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes.iter().map(|(key, node)| (NodeId { key, ..self.root }, node))
    }

    /// A node with this name.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.iter().find(|(_, node)| node.name == name).map(|(id, _)| id)
    }

    /// The same node, to change: to attach a behaviour to one that came from a save, say.
    pub fn named(&mut self, name: &str) -> Result<&mut Node, StageError> {
        self.nodes
            .values_mut()
            .find(|node| node.name == name)
            .ok_or_else(|| StageError::Unknown(name.to_owned()))
    }

    /// `id`, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.get(id).map(|_| id), |&id| self[id].parent)
    }

    /// Moves a node, with all below it, to the front of another parent.
    pub fn set_parent(&mut self, id: NodeId, parent: NodeId) -> Result<(), StageError> {
        self.get(id).and(self.get(parent)).ok_or(StageError::Stale)?;
        if self.ancestry(parent).any(|ancestor| ancestor == id) {
            return Err(StageError::Cycle);
        }
        self.unlink(id);
        self[id].parent = Some(parent);
        self[parent].children.push(id);
        Ok(())
    }

    /// Puts a node at `index` among its siblings: 0 is at the back, and anything past the last is in front.
    pub fn set_order(&mut self, id: NodeId, index: usize) {
        if let Some(parent) = self.unlink(id) {
            let siblings = &mut self[parent].children;
            siblings.insert(index.min(siblings.len()), id);
        }
    }

    /// Brings a node in front of its siblings.
    pub fn raise(&mut self, id: NodeId) {
        self.set_order(id, usize::MAX);
    }

    /// The cells of the screen that a node covers.
    pub fn screen_area(&self, id: NodeId) -> Option<Rect> {
        self.locate(id).map(|placed| placed.area)
    }

    /// The cells of a node's own font that fit in `size` cells of the screen: what to make its view, to fill that room.
    pub fn cells_within(&self, id: NodeId, size: impl Into<Size>) -> Size {
        let (size, own) = (size.into(), self.locate(id).and_then(|placed| placed.pixels));
        own.zip(self.screen_cell).map_or(size, |((cell, ..), screen)| {
            let pixels = times(Point::new(size.width, size.height), screen);
            Size::new(pixels.x / cell.width, pixels.y / cell.height)
        })
    }

    pub(crate) fn cell_at(&self, id: NodeId, cell: Point, pixel: Option<Point>) -> Option<Point> {
        let placed = self.locate(id)?;
        Some(placed.cell_under(cell, pixel, self.screen_cell) + placed.view.corner())
            .filter(|&at| placed.view.contains(at))
    }

    /// The node whose behaviours get the keys: the top of the focus stack.
    pub fn focused(&self) -> Option<NodeId> {
        self.focus.last().copied()
    }

    /// Gives a node the focus, in place of the one that has it.
    pub fn focus(&mut self, id: NodeId) {
        if self.get(id).is_some() {
            self.focus.pop();
            self.push_focus(id);
        }
    }

    /// Gives a node the focus, until it is popped or removed.
    pub fn push_focus(&mut self, id: NodeId) {
        self.focus.retain(|&other| other != id);
        self.focus.extend(self.get(id).map(|_| id));
    }

    /// Gives the focus back to the node that had it before, and says which one lost it.
    pub fn pop_focus(&mut self) -> Option<NodeId> {
        self.focus.pop()
    }

    fn locate(&self, id: NodeId) -> Option<Placed> {
        let line: Vec<_> = self.ancestry(id).collect();
        line.into_iter().rev().fold(None, |parent, id| Some(self.placed(id, parent.as_ref())))
    }

    fn placed(&self, id: NodeId, parent: Option<&Placed>) -> Placed {
        let node = &self[id];
        let origin = parent.filter(|_| !node.absolute).map_or(Point::ZERO, |parent| parent.origin)
            + node.position
            + node.offset
            + Point::containing(node.pixel_offset / USUAL_CELL + 0.5);
        let shared =
            parent.filter(|_| node.shares_view).map(|parent| parent.view.kept_within(node.picture().area()));
        let view = shared.unwrap_or_else(|| node.picture().view());
        let center = node.animation.as_ref().map_or(Point::ZERO, |animation| animation.center);
        let font = node.font.or(parent.and_then(|parent| parent.font));
        let pixels = self.screen_cell.map(|screen| {
            let outer = parent.filter(|_| !node.absolute).and_then(|parent| parent.pixels);
            let (step, _, start) = outer.unwrap_or((screen, Point::ZERO, Point::ZERO));
            let origin =
                start + times(node.position + node.offset, step) + Point::containing(node.pixel_offset + 0.5);
            let cell = font.map_or(screen, |font| Typeface::fitted(font.cell));
            (cell, origin - times(center, cell), origin)
        });
        Placed {
            id,
            font,
            pixels,
            area: Rect::at(origin - center, view.size()),
            view,
            opacity: parent.map_or(1.0, |parent| parent.opacity) * node.opacity.clamp(0.0, 1.0),
            enabled: node.enabled && parent.is_none_or(|parent| parent.enabled),
            origin,
            parent: None,
            children_seen: 0,
        }
    }

    /// Lists the nodes back to front, leaving out each that is not `wanted` and all below it. It does not recurse,
    /// so no tree is too deep.
    pub(crate) fn place(&self, wanted: impl Fn(&Node) -> bool, list: &mut Vec<Placed>) {
        list.clear();
        list.extend(wanted(&self[self.root]).then(|| self.placed(self.root, None)));
        let mut current = list.len().checked_sub(1);
        while let Some(index) = current {
            let parent = list[index];
            list[index].children_seen += 1;
            match self[parent.id].children.get(parent.children_seen) {
                None => current = parent.parent,
                Some(&child) if wanted(&self[child]) => {
                    current = Some(list.len());
                    list.push(Placed { parent: Some(index), ..self.placed(child, Some(&parent)) });
                }
                Some(_) => {}
            }
        }
    }

    /// As [`place`](Self::place), in a list to be put back in `spare`.
    fn list(&mut self, wanted: impl Fn(&Node) -> bool) -> Vec<Placed> {
        let mut list = std::mem::take(&mut self.spare);
        self.place(wanted, &mut list);
        list
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        let list = self.list(|node| node.enabled);
        list.iter().for_each(|placed| self[placed.id].advance(seconds));
        self.spare = list;
    }

    /// The seconds until something on it changes by itself.
    pub(crate) fn next_change(&mut self) -> f64 {
        self.spare = self.list(|node| node.enabled);
        let soonest = if self.told_focus == self.focused() { f64::INFINITY } else { 0.0 };
        self.spare.iter().map(|placed| self[placed.id].next_change()).fold(soonest, f64::min)
    }
}

impl Index<NodeId> for Stage {
    type Output = Node;

    #[track_caller]
    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect("the node has been removed, or is on another stage")
    }
}

impl IndexMut<NodeId> for Stage {
    #[track_caller]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.get_mut(id).expect("the node has been removed, or is on another stage")
    }
}
