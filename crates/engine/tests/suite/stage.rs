//! The tree of nodes, and how it is drawn.

use runegrid_core::{Color, Ease, Effect, Key, Size, Surface, markup};
use runegrid_engine::behaviours::{
    ArrowMove, Follow, Pan, SmoothMove, on_draw_over, on_draw_under, on_update,
};
use runegrid_engine::{Context, Harness, Node, NodeId, Stage, StageError, TICK};
use runegrid_raster::Layer;

/// A game with nothing in it, which never sleeps.
pub fn empty(size: impl Into<Size>) -> Harness {
    Harness::with_size(|_: &mut Context| {}, size)
}

/// A node that shows `text`, and is called that too.
pub fn label(text: &str, at: (i32, i32)) -> Node {
    Node::from(Surface::from_text(text)).at(at).named(text)
}

/// "ppp" at column 1 with its child "cc" at column 3, and "oo" in front of that child.
struct Family {
    game: Harness,
    parent: NodeId,
    child: NodeId,
    other: NodeId,
}

fn family() -> Family {
    let mut game = empty((8, 1));
    let stage = &mut game.context().stage;
    let parent = stage.add(label("ppp", (1, 0)));
    let other = stage.add(label("oo", (3, 0)));
    let child = stage.add_to(parent, label("cc", (2, 0))).unwrap();
    Family { game, parent, child, other }
}

#[test]
fn a_later_sibling_is_in_front_of_a_node_and_its_children() {
    assert_eq!(family().game.advance(1).rows(), [" ppoo"]);
}

#[test]
fn a_node_is_raised_with_its_children() {
    let Family { mut game, parent, .. } = family();
    game.context().stage.raise(parent);
    assert_eq!(game.advance(1).rows(), [" ppcc"]);
}

#[test]
fn a_child_moves_with_its_parent() {
    let Family { mut game, parent, .. } = family();
    game.context().stage[parent].position.x = 3;
    assert_eq!(game.advance(1).rows(), ["   oocc"]);
}

#[test]
fn an_absolute_child_is_placed_from_the_corner_of_the_screen() {
    let Family { mut game, child, .. } = family();
    game.context().stage[child].absolute = true;
    assert_eq!(game.advance(1).rows(), [" pcoo"]);
}

#[test]
fn a_child_is_hidden_with_its_parent() {
    let Family { mut game, parent, other, .. } = family();
    game.context().stage[parent].visible = false;
    game.context().stage[other].position.x = 6;
    assert_eq!(game.advance(1).rows(), ["      oo"]);
}

#[test]
fn a_node_cannot_become_its_own_ancestor() {
    let Family { mut game, parent, child, other } = family();
    let stage = &mut game.context().stage;
    for (node, new_parent) in [(parent, child), (parent, parent), (stage.root(), other)] {
        assert_eq!(stage.set_parent(node, new_parent), Err(StageError::Cycle));
    }
}

#[test]
fn removing_a_node_returns_it_once() {
    let Family { mut game, parent, .. } = family();
    let stage = &mut game.context().stage;
    assert_eq!(stage.remove(parent).unwrap().name, "ppp");
    assert!(stage.remove(parent).is_none());
}

#[test]
fn the_id_of_a_removed_nodes_child_stays_stale_when_its_slot_is_reused() {
    let Family { mut game, parent, child, .. } = family();
    let stage = &mut game.context().stage;
    stage.remove(parent);
    let newcomer = stage.add(label("n", (0, 0)));
    assert!(stage.get(child).is_none());
    assert_eq!(stage.screen_area(child), None);
    assert_eq!(stage.set_parent(newcomer, child), Err(StageError::Stale));
}

#[test]
fn an_id_finds_nothing_on_another_stage() {
    assert!(Stage::default().get(Stage::default().root()).is_none());
}

#[test]
fn no_tree_is_too_deep() {
    let mut game = empty((2, 1));
    let stage = &mut game.context().stage;
    let top = stage.add(Node::new((0, 0)));
    let mut deepest = top;
    for _ in 0..100_000 {
        deepest = stage.add_to(deepest, Node::new((0, 0))).unwrap();
    }
    stage.add_to(deepest, label("x", (1, 0))).unwrap();
    assert_eq!(game.click((1, 0)).rows(), [" x"]);

    game.context().stage.remove(top);
    assert_eq!(game.context().stage.iter().count(), 1);
}

/// A map that shows three letters of "abcdefgh", and can be panned. Also returns the layer above it, which has a star over the
/// e.
fn map_with_layer() -> (Harness, NodeId) {
    let mut game = empty((4, 1));
    let stage = &mut game.context().stage;
    let map = stage.add(label("abcdefgh", (0, 0)).with(Pan));
    stage[map].surface.set_view((0, 0, 3, 1));
    stage.focus(map);
    let layer = stage.add_layer(map).unwrap();
    stage[layer].surface.put((4, 0), '*', Color::RED);
    (game, layer)
}

#[test]
fn a_layer_scrolls_with_its_parent_as_that_is_panned() {
    let (mut game, _) = map_with_layer();
    assert_eq!(game.drag((2, 0), (0, 0)).rows(), ["cd*"]);
    assert_eq!(game.press(Key::Right).rows(), ["d*f"]);
}

#[test]
fn a_hidden_layer_shows_what_is_beneath_it() {
    let (mut game, layer) = map_with_layer();
    game.context().stage[layer].visible = false;
    assert_eq!(game.drag((2, 0), (0, 0)).rows(), ["cde"]);
}

#[test]
fn a_behaviour_may_change_or_remove_its_own_node() {
    let remove = |node, cx: &mut Context| {
        cx.stage.remove(node);
    };
    let step_and_replace = on_update(move |node, cx| {
        cx.stage[node].position.x += 1;
        cx.stage[node].detach_all();
        cx.stage[node].attach(on_update(remove));
    });
    let detached = on_update(|_, _| unreachable!("it was detached"));

    let mut game = empty((4, 1));
    game.context().stage.add(label("x", (0, 0)).with(step_and_replace).with(detached));
    assert_eq!(game.advance(1).rows(), [" x"]);
    assert_eq!(game.advance(1).rows(), [""]);
}

/// "ab" and two blanks at column 1, with dots drawn under them and an arrow drawn over the a.
fn with_draw_hooks() -> Node {
    let under = on_draw_under(|_, cx| cx.canvas.fill((-9, -9, 99, 99), '.', Color::WHITE));
    let over = on_draw_over(|_, cx| cx.canvas.put((0, 0), '>', Color::WHITE));
    label("ab  ", (1, 0)).with(over).with(under)
}

#[test]
fn draw_hooks_paint_under_and_over_a_nodes_cells() {
    let mut game = empty((6, 1));
    game.context().stage.add(with_draw_hooks());
    assert_eq!(game.advance(1).rows(), [" >b.."]);
}

#[test]
fn a_tint_lies_over_what_the_draw_hooks_paint() {
    let mut game = empty((6, 1));
    let node = game.context().stage.add(with_draw_hooks());
    game.context().stage[node].tint = Color::BLACK.with_alpha(128);
    let arrow = game.advance(1).screen().get((1, 0)).unwrap();
    assert_eq!(arrow.foreground, Color::rgb(127, 127, 127));
}

/// A node that has just been sent from column 0 to 9, and one step further by a key. It takes a second to get there.
fn gliding_leader() -> (Harness, NodeId) {
    let mut game = empty((12, 2));
    let leader = label("L", (0, 0)).with(ArrowMove).with(SmoothMove::new(1.0, Ease::Linear));
    let leader = game.context().stage.add(leader);
    game.context().stage.focus(leader);
    game.advance(1);
    game.context().stage[leader].position.x = 9;
    game.press(Key::Right);
    (game, leader)
}

#[test]
fn a_node_glides_to_the_sum_of_its_moves() {
    let (mut game, _) = gliding_leader();
    assert_eq!(game.advance(29).rows()[0], "     L");
    assert_eq!(game.advance(30).rows()[0], "          L");
}

#[test]
fn a_follower_keeps_its_offset_from_where_its_target_shows() {
    let (mut game, leader) = gliding_leader();
    game.context().stage.add(label("f", (0, 0)).with(Follow::at(leader, (1, 1))));
    assert_eq!(game.advance(29).rows(), ["     L", "      f"]);
}

const BLINKING_NODE: usize = 7;

/// A game that waits, with a hundred nodes of which one blinks once a second.
fn crowd() -> Harness {
    let mut game = Harness::new(Context::wait);
    for index in 0..100 {
        let mut node = label("ab", (index % 40 * 2, index / 40));
        if index as usize == BLINKING_NODE {
            node.surface.add_effect((0, 0, 1, 1), Effect::blink(1.0));
        }
        game.context().stage.add(node);
    }
    game.advance(1);
    game
}

fn layer_revisions(game: &mut Harness) -> Vec<u64> {
    game.game().draw().layers().iter().map(Layer::revision).collect()
}

#[test]
fn a_waiting_game_wakes_just_for_a_blink() {
    assert_eq!(crowd().game().wake(), Some(TICK * 59));
}

#[test]
fn only_a_surface_that_changes_is_repainted() {
    let mut game = crowd();
    let before = layer_revisions(&mut game);
    assert_eq!(layer_revisions(game.advance(58)), before);

    let after = layer_revisions(game.advance(1));
    let changed: Vec<_> = (0..before.len()).filter(|&index| after[index] != before[index]).collect();
    assert_eq!(changed, [BLINKING_NODE]);
}

#[test]
fn blinking_markup_works_on_the_screen_though_it_is_printed_anew() {
    let scene = |cx: &mut Context| {
        cx.screen.print_text((0, 0), markup!("a[c:b :0.5]b"));
    };
    let mut game = Harness::with_size(scene, (2, 1));
    assert_eq!(game.advance(10).rows(), ["ab"]);
    assert_eq!(game.advance(30).rows(), ["a"]);
    assert_eq!(game.advance(30).rows(), ["ab"]);
}
