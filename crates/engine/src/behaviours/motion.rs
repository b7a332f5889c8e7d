//! Behaviours that move a node or its view.

use hecs::Entity;
use runegrid_core::{Ease, Event, MouseButton, Point};
use runegrid_ecs::Position;

use super::keys::arrow_step;
use crate::context::Context;
use crate::context::stage::{Behaviour, Gesture, Mouse, NodeId, Stage};
use crate::entities::Viewport;
use crate::time::Tween;

/// How far the mouse was dragged with the left button. A press counts as a drag of zero, so that the press is taken too.
fn dragged_by(mouse: Mouse) -> Option<Point> {
    match mouse.gesture {
        Gesture::Press(MouseButton::Left) => Some(Point::ZERO),
        Gesture::Drag { button: MouseButton::Left, by } => Some(by),
        _ => None,
    }
}

/// A behaviour that lets the left button drag its node. The drag may start on the node or on one of its children.
#[derive(Clone, Copy, Debug)]
pub struct Drag;

impl Behaviour for Drag {
    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        let Some(by) = dragged_by(mouse) else { return false };
        cx.stage[node].position += by;
        true
    }
}

/// A behaviour that lets the arrow keys move its node while the node has the focus.
#[derive(Clone, Copy, Debug)]
pub struct ArrowMove;

impl Behaviour for ArrowMove {
    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        let Some(step) = arrow_step(event) else { return false };
        cx.stage[node].position += step;
        true
    }
}

/// A behaviour that scrolls its node's view by dragging and by the wheel, and by the arrow keys while the node has the focus.
#[derive(Clone, Copy, Debug)]
pub struct Pan;

impl Behaviour for Pan {
    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        let Some(step) = arrow_step(event) else { return false };
        cx.stage[node].surface.scroll_view(step);
        true
    }

    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        if let Gesture::Wheel(notches) = mouse.gesture {
            cx.stage[node].surface.scroll_view(notches);
        } else if let Some(by) = dragged_by(mouse) {
            cx.stage[node].surface.scroll_view(Point::ZERO - by);
        } else {
            return false;
        }
        true
    }
}

/// What to [`Follow`]. Both an `Entity` and a `NodeId` convert into a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// An entity's [`Position`].
    Entity(Entity),
    /// A node's `position`.
    Node(NodeId),
}

impl From<Entity> for Target {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<NodeId> for Target {
    fn from(node: NodeId) -> Self {
        Self::Node(node)
    }
}

/// Where a [`Target`] is.
struct TargetLocation {
    /// The target's position in its own coordinates.
    position: Point,
    /// The cell of the screen at which the target is drawn.
    on_screen: Point,
}

impl Target {
    /// Returns `None` for a target that is gone.
    fn locate(self, follower: NodeId, cx: &Context) -> Option<TargetLocation> {
        let stage = &cx.stage;
        match self {
            Self::Node(node) => {
                let on_screen = stage.screen_area(node)?.corner();
                Some(TargetLocation { position: stage[node].position, on_screen })
            }
            Self::Entity(entity) => {
                // A despawned entity has no position.
                let position = *cx.world.get::<&Position>(entity).ok()?;
                let on_screen = match entities_origin(follower, stage) {
                    Some(origin) => position.cell() + origin,
                    None => Viewport::of_screen(cx).cell_of(position),
                };
                Some(TargetLocation { position: position.cell(), on_screen })
            }
        }
    }
}

/// The cell of the screen at which an entity at (0, 0) shows, if entities are drawn on a node. If there are several such nodes,
/// the nearest ancestor of `follower` is preferred.
fn entities_origin(follower: NodeId, stage: &Stage) -> Option<Point> {
    let all_nodes = stage.iter().map(|(id, _)| id);
    let map = stage.ancestry(follower).chain(all_nodes).find(|&id| stage[id].shows_entities)?;
    Some(stage.screen_area(map)?.corner() - stage[map].picture().view().corner())
}

/// A behaviour that makes its node, or that node's view, follow a target for as long as the target exists.
#[derive(Clone, Copy, Debug)]
pub struct Follow {
    /// The entity or node that is followed.
    pub target: Target,
    /// How far from the target the node stays. With `None`, the node stays put and its view follows the target.
    pub offset: Option<Point>,
}

impl Follow {
    /// Keeps `target` in the middle of the node's view.
    pub fn with_view(target: impl Into<Target>) -> Self {
        Self { target: target.into(), offset: None }
    }

    /// Keeps the node itself at `offset` from where `target` shows.
    pub fn at(target: impl Into<Target>, offset: impl Into<Point>) -> Self {
        Self { target: target.into(), offset: Some(offset.into()) }
    }
}

impl Behaviour for Follow {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        let Some(target) = self.target.locate(node, cx) else { return };
        let Some(own_area) = cx.stage.screen_area(node) else { return };
        let node = &mut cx.stage[node];
        match self.offset {
            Some(offset) => {
                // The node's own `offset` is a shake or a glide, which following must not undo.
                let own_corner = own_area.corner() - node.offset;
                node.position += target.on_screen + offset - own_corner;
            }
            None => node.surface.center_view(target.position),
        }
    }
}

/// A behaviour that makes its node glide to each position that it is given, where it would otherwise jump.
#[derive(Clone, Copy, Debug)]
pub struct SmoothMove {
    seconds: f32,
    ease: Ease,
    glide: Option<Tween<Point>>,
}

impl SmoothMove {
    /// A glide in which each move takes `seconds`.
    pub fn new(seconds: f32, ease: Ease) -> Self {
        Self { seconds, ease, glide: None }
    }
}

impl Behaviour for SmoothMove {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        let node = &mut cx.stage[node];
        let at_rest = Tween::new(node.position, node.position, self.seconds, self.ease);
        let glide = self.glide.get_or_insert(at_rest);
        if glide.target() != node.position {
            glide.retarget(node.position);
        }
        // The position stays what the game set, so that steps taken during a glide add up.
        node.offset = glide.advance(cx.time) - node.position;
        if node.offset != Point::ZERO || !glide.is_done() {
            cx.wake_in(0);
        }
    }
}
