//! A scene's tree of surfaces.

mod behaviour;
mod dispatch;
mod gesture;
mod layout;
mod mouse;
mod node;
mod site;
#[cfg(feature = "serde")]
mod stored;

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use runegrid_core::Size;
use runegrid_core::text::Printable;
use slotmap::{DefaultKey, Key, SlotMap};

pub use behaviour::Behaviour;
pub(crate) use dispatch::{route, update};
pub use gesture::{Gesture, Mouse};
pub(crate) use layout::Placed;
use mouse::MouseState;
pub use node::Node;
pub(crate) use site::ScreenPoint;
#[cfg(feature = "serde")]
pub(crate) use stored::{LoadedStage, StoredStage};

/// A handle to a [`Node`] on a [`Stage`]. Once the node is removed, and on any other stage, the id is stale: it finds nothing.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut stage = runegrid::Stage::default();
/// let sign: NodeId = stage.add(Node::new((4, 1)).named("sign"));
/// assert_eq!(stage[sign].name, "sign");
///
/// stage.remove(sign);
/// assert!(stage.get(sign).is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    key: DefaultKey,
    /// The serial of its stage.
    stage: u64,
}

impl NodeId {
    /// A number that no other node of its stage has, and that is never 0.
    pub(crate) fn to_bits(self) -> u64 {
        self.key.data().as_ffi()
    }
}

/// A number that is greater than any that this function has returned before, in the whole process.
pub(crate) fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Why a [`Stage`] could not find a node, or change its tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StageError {
    /// No node has this name.
    #[error("there is no node \"{}\"", Printable(.0))]
    Unknown(String),
    /// The id finds no node of this stage.
    #[error("the node has been removed, or is on another stage")]
    Stale,
    /// The node would be its own ancestor.
    #[error("a node cannot be put under itself or one of its descendants")]
    Cycle,
}

/// A scene's tree of [`Node`]s, each with a surface that keeps what is drawn on it. The stage is available as `cx.stage`.
///
/// `cx.screen` is empty again at each tick, so use the stage for what should stay: a map, a log, a window that can be
/// dragged. A node costs nothing to show until it changes.
///
/// - **The tree.** A parent is drawn before its children, and they move, hide and fade with it. Of two siblings, the later
///   is in front. All nodes lie beneath `cx.screen`.
/// - **Ids.** [`add`](Self::add) returns a [`NodeId`], and `stage[id]` is the node.
/// - **Input.** Keys go to the [`Behaviour`]s of the node that has the [`focus`](Self::focus), and mouse events go to the
///   behaviours of the front node under the mouse. Whatever they do not take reaches `cx.input`.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::with_size(Context::wait, (12, 2));
/// let stage = &mut game.context().stage;
/// let panel = stage.add(Node::new((6, 2)).at((3, 0)));
/// write!(stage[panel], "hello there");
/// stage.add_to(panel, Node::from(Surface::from_text("!")).at((5, 1)))?;
/// assert_eq!(game.advance(1).rows(), ["   hello", "   there!"]);
///
/// // The child moves with its parent.
/// game.context().stage[panel].position.x = 0;
/// assert_eq!(game.advance(1).rows(), ["hello", "there!"]);
/// # Ok::<(), runegrid::StageError>(())
/// ```
///
/// # Panics
///
/// `stage[id]` panics on a stale id, as a slice does past its end. [`get`](Self::get) returns `None` instead.
#[doc(alias = "SceneGraph")]
#[derive(Debug)]
pub struct Stage {
    nodes: SlotMap<DefaultKey, Node>,
    root: NodeId,
    focus_stack: Vec<NodeId>,
    /// The node that was last notified that it has the focus.
    announced_focus: Option<NodeId>,
    mouse: MouseState,
    /// Kept from one walk of the tree to the next, so that a tick allocates nothing.
    spare_layout: Vec<Placed>,
    /// The size of a screen cell in pixels, on a host that has pixels.
    pub(crate) screen_cell: Option<Size>,
}

impl Default for Stage {
    fn default() -> Self {
        let mut nodes = SlotMap::new();
        let key = nodes.insert(Node::default());
        Self {
            nodes,
            root: NodeId { key, stage: next_serial() },
            focus_stack: Vec::new(),
            announced_focus: None,
            mouse: MouseState::default(),
            spare_layout: Vec::new(),
            screen_cell: None,
        }
    }
}

/// Finding nodes.
impl Stage {
    /// The node at the top of the tree. Its behaviours are offered every key and mouse event that no other takes.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// The node with this id, or `None` if the id is stale.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        if id.stage != self.root.stage {
            return None;
        }
        self.nodes.get(id.key)
    }

    /// A mutable reference to the node with this id, or `None` if the id is stale.
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        if id.stage != self.root.stage {
            return None;
        }
        self.nodes.get_mut(id.key)
    }

    /// Every node with its id, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes.iter().map(|(key, node)| (self.id_of(key), node))
    }

    /// The id of a node with this name.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.iter().find(|(_, node)| node.name == name).map(|(id, _)| id)
    }

    /// A mutable reference to a node with this name. Use it, for example, to attach a behaviour to a node that came from a
    /// save.
    ///
    /// # Errors
    ///
    /// [`StageError::Unknown`] if no node has that name.
    pub fn named(&mut self, name: &str) -> Result<&mut Node, StageError> {
        let found = self.nodes.values_mut().find(|node| node.name == name);
        found.ok_or_else(|| StageError::Unknown(name.to_owned()))
    }

    fn contains(&self, id: NodeId) -> bool {
        self.get(id).is_some()
    }

    fn id_of(&self, key: DefaultKey) -> NodeId {
        NodeId { key, stage: self.root.stage }
    }

    /// `id`, its parent, and so on up to the root. The iterator is empty for a stale id.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.contains(id).then_some(id);
        std::iter::successors(first, |&id| self[id].parent)
    }
}

/// Changing the tree.
impl Stage {
    /// Adds a node under the root, in front of the others, and returns its id.
    pub fn add(&mut self, node: impl Into<Node>) -> NodeId {
        self.insert(self.root, node.into())
    }

    /// Adds a node under `parent`, in front of its other children, and returns its id.
    ///
    /// # Errors
    ///
    /// [`StageError::Stale`] if `parent` is not on this stage.
    #[doc(alias = "add_child")]
    pub fn add_to(&mut self, parent: NodeId, node: impl Into<Node>) -> Result<NodeId, StageError> {
        if !self.contains(parent) {
            return Err(StageError::Stale);
        }
        Ok(self.insert(parent, node.into()))
    }

    /// Adds a layer over `parent`: a child of its size, which shares its view and lets the mouse through.
    ///
    /// # Errors
    ///
    /// [`StageError::Stale`] if `parent` is not on this stage.
    pub fn add_layer(&mut self, parent: NodeId) -> Result<NodeId, StageError> {
        let size = self.get(parent).ok_or(StageError::Stale)?.picture().size();
        let mut layer = Node::new(size);
        layer.shares_view = true;
        layer.blocks_mouse = false;
        self.add_to(parent, layer)
    }

    fn insert(&mut self, parent: NodeId, mut node: Node) -> NodeId {
        node.parent = Some(parent);
        node.children = Vec::new();
        node.never_added.dismiss();
        let key = self.nodes.insert(node);
        let id = self.id_of(key);
        self[parent].children.push(id);
        id
    }

    /// Removes a node and its descendants, and returns the node. Returns `None` for a stale id, and for the root, which stays.
    pub fn remove(&mut self, id: NodeId) -> Option<Node> {
        self.unlink(id)?;
        let mut node = self.nodes.remove(id.key)?;
        node.parent = None;

        let mut descendants = std::mem::take(&mut node.children);
        while let Some(descendant) = descendants.pop() {
            if let Some(removed) = self.nodes.remove(descendant.key) {
                descendants.extend(removed.children);
            }
        }
        self.focus_stack.retain(|id| self.nodes.contains_key(id.key));
        Some(node)
    }

    /// Takes a node out of its parent's children, and returns that parent.
    fn unlink(&mut self, id: NodeId) -> Option<NodeId> {
        let parent = self.get(id)?.parent?;
        let siblings = &mut self[parent].children;
        let index = search_from_both_ends(siblings, id)?;
        siblings.remove(index);
        Some(parent)
    }

    /// Moves a node, with its descendants, to the front of another parent's children.
    ///
    /// # Errors
    ///
    /// [`StageError::Stale`] if either node is not on this stage, and [`StageError::Cycle`] if `parent` is the node itself or
    /// one of its descendants.
    #[doc(alias = "reparent")]
    pub fn set_parent(&mut self, id: NodeId, parent: NodeId) -> Result<(), StageError> {
        if !self.contains(id) || !self.contains(parent) {
            return Err(StageError::Stale);
        }
        if self.ancestry(parent).any(|ancestor| ancestor == id) {
            return Err(StageError::Cycle);
        }
        self.unlink(id);
        self[id].parent = Some(parent);
        self[parent].children.push(id);
        Ok(())
    }

    /// Puts a node at `index` among its siblings: 0 is at the back, and anything past the last is in front.
    #[doc(alias = "z_order")]
    pub fn set_order(&mut self, id: NodeId, index: usize) {
        if let Some(parent) = self.unlink(id) {
            let siblings = &mut self[parent].children;
            siblings.insert(index.min(siblings.len()), id);
        }
    }

    /// Brings a node in front of its siblings.
    #[doc(alias = "bring_to_front")]
    pub fn raise(&mut self, id: NodeId) {
        self.set_order(id, usize::MAX);
    }
}

/// Finds the index of `wanted`. Nodes are mostly removed oldest first or newest first, so the one wanted is usually near an
/// end.
fn search_from_both_ends(ids: &[NodeId], wanted: NodeId) -> Option<usize> {
    for from_start in 0..ids.len() {
        let from_end = ids.len() - 1 - from_start;
        if ids[from_start] == wanted {
            return Some(from_start);
        }
        if ids[from_end] == wanted {
            return Some(from_end);
        }
    }
    None
}

/// The focus.
impl Stage {
    /// The node whose behaviours get the keys: the top of the focus stack.
    pub fn focused(&self) -> Option<NodeId> {
        self.focus_stack.last().copied()
    }

    /// Gives a node the focus, in place of the one that has it.
    pub fn focus(&mut self, id: NodeId) {
        if self.contains(id) {
            self.focus_stack.pop();
            self.push_focus(id);
        }
    }

    /// Gives a node the focus, until it is popped or removed.
    pub fn push_focus(&mut self, id: NodeId) {
        if self.contains(id) {
            self.focus_stack.retain(|&other| other != id);
            self.focus_stack.push(id);
        }
    }

    /// Gives the focus back to the node that had it before, and returns the node that lost it.
    pub fn pop_focus(&mut self) -> Option<NodeId> {
        self.focus_stack.pop()
    }
}

impl Stage {
    /// Advances the effects, animations and cursors of the enabled nodes by `seconds`.
    pub(crate) fn advance(&mut self, seconds: f64) {
        let layout = self.take_layout(|node| node.enabled);
        for placed in &layout {
            self[placed.id].advance(seconds);
        }
        self.spare_layout = layout;
    }

    /// The seconds until something on the stage changes by itself.
    pub(crate) fn next_change(&mut self) -> f64 {
        let has_focus_moved = self.announced_focus != self.focused();
        let mut soonest = if has_focus_moved { 0.0 } else { f64::INFINITY };
        let layout = self.take_layout(|node| node.enabled);
        for placed in &layout {
            soonest = soonest.min(self[placed.id].next_change());
        }
        self.spare_layout = layout;
        soonest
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
