//! Which nodes get the mouse and the keys.

use runegrid_core::{
    Abilities, Color, Event, Key, Modifiers, MouseAction, MouseButton, MouseEvent, Point, Size, vec2,
};
use runegrid_engine::{Behaviour, Context, Harness, Mouse, NodeId, Setup};

use crate::stage::{empty, label};

/// Notes the gestures, text and changes of focus that its node is offered.
#[derive(Clone, Copy, PartialEq)]
enum Spy {
    /// Takes what it is offered.
    Greedy,
    /// Lets what it is offered pass on.
    Passive,
}

impl Spy {
    fn note(self, node: NodeId, what: &str, cx: &mut Context) -> bool {
        cx.services.get_or_default::<Vec<String>>().push(format!("{} {what}", cx.stage[node].name));
        self == Self::Greedy
    }
}

impl Behaviour for Spy {
    /// Notes the node's name, the kind of gesture and the column within the node, as in "child Move 1".
    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        let gesture = format!("{:?}", mouse.gesture);
        let kind = gesture.split(['(', ' ']).next().unwrap();
        self.note(node, &format!("{kind} {}", mouse.at.x), cx)
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        match event {
            Event::Text(_) | Event::Focus(_) => self.note(node, &format!("{event:?}"), cx),
            _ => false,
        }
    }
}

/// Takes what the spies have noted.
fn take_notes(game: &mut Harness) -> String {
    game.context().services.remove::<Vec<String>>().unwrap_or_default().join(", ")
}

/// A greedy "parent" on columns 0 to 3, with a passive "child" on columns 2 and 3. Both are in front of "behind". The mouse
/// starts over column `mouse_x`, and the notes start empty.
fn nested_spies(mouse_x: i32) -> Harness {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    stage.add(label("behind", (0, 0)).with(Spy::Greedy));
    let parent = stage.add(label("PPPP", (0, 0)).named("parent").with(Spy::Greedy));
    stage.add_to(parent, label("CC", (2, 0)).named("child").with(Spy::Passive)).unwrap();
    take_notes(game.hover((mouse_x, 0)));
    game
}

#[test]
fn a_gesture_goes_to_the_front_node_and_then_to_its_parent() {
    assert_eq!(
        take_notes(nested_spies(8).hover((3, 0))),
        "child Enter 1, parent Enter 3, child Move 1, parent Move 3"
    );
}

#[test]
fn a_node_is_told_that_the_mouse_has_left_before_another_gets_the_wheel() {
    assert_eq!(take_notes(nested_spies(3).scroll((0, 0), 1)), "child Leave -2, parent Wheel 0");
}

#[test]
fn a_click_follows_a_press_and_a_release() {
    assert_eq!(take_notes(nested_spies(0).click((0, 0))), "parent Press 0, parent Release 0, parent Click 0");
}

#[test]
fn a_quick_second_click_is_a_double_click() {
    let mut game = nested_spies(0);
    take_notes(game.click((0, 0)));
    assert_eq!(
        take_notes(game.click((0, 0))),
        "parent Press 0, parent Release 0, parent Click 0, parent DoubleClick 0"
    );
}

#[test]
fn a_slow_second_click_is_no_double_click() {
    let mut game = nested_spies(0);
    take_notes(game.click((0, 0)).advance(40));
    assert_eq!(take_notes(game.click((0, 0))), "parent Press 0, parent Release 0, parent Click 0");
}

#[test]
fn a_third_click_is_no_double_click() {
    let mut game = nested_spies(0);
    take_notes(game.click((0, 0)).click((0, 0)));
    assert_eq!(take_notes(game.click((0, 0))), "parent Press 0, parent Release 0, parent Click 0");
}

#[test]
fn a_drag_goes_to_the_node_that_was_pressed_wherever_the_mouse_is() {
    let mut game = nested_spies(0);
    assert_eq!(
        take_notes(game.drag((0, 0), (8, 0))),
        "parent Press 0, parent Leave 8, parent Drag 8, parent Release 8"
    );
}

#[test]
fn a_node_that_moves_under_the_mouse_is_entered() {
    let mut game = nested_spies(8);
    game.context().stage.named("parent").unwrap().position.x = 8;
    assert_eq!(take_notes(game.advance(1)), "parent Enter 0");
}

#[test]
fn a_node_that_captures_the_mouse_gets_it_anywhere() {
    let mut game = nested_spies(0);
    let behind = game.context().stage.find("behind");
    game.context().stage.capture_mouse(behind);
    assert_eq!(take_notes(game.hover((7, 0))), "parent Leave 7, behind Enter 7, behind Move 7");
}

#[test]
fn a_disabled_node_keeps_the_mouse_from_those_behind() {
    let mut game = nested_spies(8);
    game.context().stage.named("parent").unwrap().enabled = false;
    assert_eq!(take_notes(game.click((0, 0))), "");
}

#[test]
fn a_shade_covers_the_nodes_behind_it_and_blocks_their_mouse() {
    let mut game = nested_spies(8);
    let mut dialog = label("dd", (7, 0));
    dialog.shade = Some(Color::BLACK);
    game.context().stage.add(dialog);
    assert_eq!(take_notes(game.click((3, 0))), "");
    assert_eq!(game.rows(), ["       dd"]);
}

#[test]
fn a_shade_keeps_the_mouse_from_its_own_ancestors_too() {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    let panel = stage.add(label("panel", (0, 0)).with(Spy::Greedy));
    let dialog = stage.add_to(panel, label("d", (4, 0))).unwrap();
    stage[dialog].shade = Some(Color::BLACK);
    assert_eq!(take_notes(game.click((0, 0)).click((4, 0))), "");
}

/// The focus stack has "a" at column 0, and on top of that "b" at column 1.
fn focus_stack() -> Harness {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    let a = stage.add(label("a", (0, 0)).with(Spy::Passive));
    let b = stage.add(label("b", (1, 0)).with(Spy::Passive));
    stage.focus(a);
    stage.push_focus(b);
    game
}

#[test]
fn only_the_top_of_the_focus_stack_gets_keys() {
    assert_eq!(take_notes(focus_stack().press('k')), "b Focus(true), b Text('k')");
}

#[test]
fn popping_the_focus_gives_it_back() {
    let mut game = focus_stack();
    take_notes(game.advance(1));
    game.context().stage.pop_focus();
    assert_eq!(take_notes(game.press('k')), "b Focus(false), a Focus(true), a Text('k')");
}

#[test]
fn a_click_gives_the_focus_to_a_node_that_asks_for_that() {
    let mut game = focus_stack();
    game.context().stage.named("a").unwrap().focus_on_click = true;
    let stage = &game.click((0, 0)).context().stage;
    assert_eq!(stage.focused(), stage.find("a"));
}

#[test]
fn a_node_that_is_removed_loses_the_focus() {
    let mut game = focus_stack();
    let stage = &mut game.context().stage;
    stage.remove(stage.find("b").unwrap());
    assert_eq!(stage.focused(), stage.find("a"));
}

/// A game that runs `scene`, with a greedy spy that has the focus.
fn with_greedy_node(scene: fn(&mut Context)) -> Harness {
    let mut game = Harness::new(scene);
    let node = game.context().stage.add(label("box", (0, 0)).with(Spy::Greedy));
    game.context().stage.focus(node);
    game
}

#[test]
fn the_scene_sees_no_part_of_a_keystroke_that_a_behaviour_takes() {
    let mut game = with_greedy_node(|cx| {
        assert!(!cx.input.held('w'));
        assert!(!cx.input.released('w'));
        assert_eq!(cx.input.text(), "");
    });
    game.hold('w').advance(60);
    // The release stays hidden even once the node has lost the focus.
    game.context().stage.pop_focus();
    game.release('w');
}

#[test]
fn the_scene_does_not_see_a_drag_that_a_behaviour_takes() {
    with_greedy_node(|cx| assert!(!cx.input.held(MouseButton::Left))).drag((0, 0), (9, 9));
}

#[test]
fn the_scene_sees_a_key_that_no_behaviour_takes() {
    let mut game = with_greedy_node(|_| {});
    assert_eq!(game.press(Key::Up).context().input.presses(Key::Up), 1);
}

/// The screen's cells are 8x16. A map with cells of 32x32 lies one cell and three pixels in, and its child "xy" one of the
/// map's cells further.
fn map_with_own_font() -> Harness {
    let abilities = Abilities { cell_size: Some(Size::new(8, 16)), ..Abilities::default() };
    let mut game = Harness::with(|_: &mut Context| {}, Setup { abilities, ..Setup::default() });
    let cx = game.context();
    let mut map = label("abc", (1, 0));
    map.font = Some(cx.fonts.screen().with_cell((32, 32)));
    map.pixel_offset = vec2(3.0, 0.0);
    let map = cx.stage.add(map);
    cx.stage.add_to(map, label("xy", (1, 0)).with(Spy::Greedy)).unwrap();
    game.advance(1);
    game
}

#[test]
fn with_pixels_a_node_is_placed_in_its_parents_font() {
    let mut left_edges = Vec::new();
    for layer in map_with_own_font().game().frame().layers() {
        if layer.placement().font.is_some() {
            left_edges.push(layer.placement().pixels.unwrap().x);
        }
    }
    assert_eq!(left_edges, [8 + 3, 8 + 3 + 32]);
}

#[test]
fn with_pixels_a_node_is_hit_in_its_own_font() {
    let move_to_pixel = |x| {
        Event::Mouse(MouseEvent {
            action: MouseAction::Move,
            position: Point::new(x / 8, 1),
            pixel: Some(Point::new(x, 31)),
            modifiers: Modifiers::empty(),
        })
    };
    let mut game = map_with_own_font();
    game.send([move_to_pixel(42), move_to_pixel(74), move_to_pixel(75)]);
    assert_eq!(take_notes(&mut game), "xy Enter 0, xy Move 0, xy Move 1");
}
