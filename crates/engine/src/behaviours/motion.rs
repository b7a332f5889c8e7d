//! Behaviours that move a node or its view.

use hecs::Entity;
use runegrid_core::{Ease, Event, Key, KeyState, MouseButton, Point, Rect};

use crate::Position;
use crate::context::Context;
use crate::context::stage::{Behaviour, Gesture, Mouse, NodeId};
use crate::time::Tween;

/// The step that an arrow key makes.
pub(super) fn arrow(event: &Event) -> Option<Point> {
    let Event::Key(event) = event else { return None };
    let step = match event.key {
        Key::Left => (-1, 0),
        Key::Right => (1, 0),
        Key::Up => (0, -1),
        Key::Down => (0, 1),
        _ => return None,
    };
    (event.state != KeyState::Release).then_some(step.into())
}

/// How far the left button drags. Its press counts as no way at all, so that it is taken too.
fn dragged(mouse: Mouse) -> Option<Point> {
    match mouse.gesture {
        Gesture::Press(MouseButton::Left) => Some(Point::ZERO),
        Gesture::Drag { button: MouseButton::Left, by } => Some(by),
        _ => None,
    }
}

/// Lets the left button drag the node, by itself or by a child.
#[derive(Clone, Copy, Debug)]
pub struct Drag;

impl Behaviour for Drag {
    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        dragged(mouse).map(|by| cx.stage[node].position += by).is_some()
    }
}

/// Lets the arrow keys move the node while it has the focus.
#[derive(Clone, Copy, Debug)]
pub struct ArrowMove;

impl Behaviour for ArrowMove {
    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        arrow(event).map(|step| cx.stage[node].position += step).is_some()
    }
}

/// Scrolls the node's view by dragging and by the wheel, and by the arrow keys while it has the focus.
#[derive(Clone, Copy, Debug)]
pub struct Pan;

impl Behaviour for Pan {
    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        arrow(event).map(|step| cx.stage[node].surface.scroll_view(step)).is_some()
    }

    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        let offset = match mouse.gesture {
            Gesture::Wheel(notches) => Some(notches),
            _ => dragged(mouse).map(|by| Point::ZERO - by),
        };
        offset.map(|offset| cx.stage[node].surface.scroll_view(offset)).is_some()
    }
}

/// What to [`Follow`]. An entity and a node's id both convert.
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

/// Follows a target, for as long as that exists.
#[derive(Clone, Copy, Debug)]
pub struct Follow {
    /// What it follows.
    pub target: Target,
    /// How far from the target the node stays. With none, it is the view that follows.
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
        let Context { stage, world, .. } = cx;
        let corner = |node| stage.screen_area(node).map(Rect::corner);
        // Where the target is among the cells that it moves on, and where it shows on the screen.
        let places = match self.target {
            Target::Node(target) => stage.get(target).map(|target| target.position).zip(corner(target)),
            Target::Entity(entity) => world.get::<&Position>(entity).ok().map(|position| {
                let shows_entities = |id: &NodeId| stage[*id].shows_entities;
                let map = stage.ancestry(node).chain(stage.iter().map(|(id, _)| id)).find(shows_entities);
                let origin = map.and_then(|map| Some(corner(map)? - stage[map].picture().view().corner()));
                (position.cell(), position.cell() + origin.unwrap_or_default())
            }),
        };
        let (Some((place, shown)), Some(own)) = (places, corner(node)) else { return };
        let node = &mut stage[node];
        match self.offset {
            Some(offset) => node.position += shown + offset - (own - node.offset),
            None => node.surface.center_view(place),
        }
    }
}

/// Makes the node glide to each position that it is given, where it would jump.
#[derive(Clone, Copy, Debug)]
pub struct SmoothMove {
    seconds: f32,
    ease: Ease,
    glide: Option<Tween<Point>>,
}

impl SmoothMove {
    /// Each move takes `seconds`.
    pub fn new(seconds: f32, ease: Ease) -> Self {
        Self { seconds, ease, glide: None }
    }
}

impl Behaviour for SmoothMove {
    fn update(&mut self, node: NodeId, cx: &mut Context) {
        let node = &mut cx.stage[node];
        let glide =
            self.glide.get_or_insert(Tween::new(node.position, node.position, self.seconds, self.ease));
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
