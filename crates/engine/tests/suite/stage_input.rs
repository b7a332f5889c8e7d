//! Which nodes get the mouse and the keys.

use runegrid_core::{
    Abilities, Color, Event, Key, Modifiers, MouseAction, MouseButton, MouseEvent, Point, Size, vec2,
};
use runegrid_engine::{Behaviour, Context, Harness, Mouse, NodeId, Setup};

use crate::stage::{empty, label};

/// Notes the gestures, text and changes of focus that its node is offered.
#[derive(Clone, Copy, PartialEq)]
enum Spy {
    /// It takes them.
    Greedy,
    /// It lets them go on.
    Passive,
}

impl Spy {
    fn note(self, node: NodeId, what: &str, cx: &mut Context) -> bool {
        cx.services.get_or_default::<Vec<String>>().push(format!("{} {what}", cx.stage[node].name));
        self == Self::Greedy
    }
}

impl Behaviour for Spy {
    /// It notes the kind of gesture, and the node's own column.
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
fn heard(game: &mut Harness) -> String {
    game.context().services.remove::<Vec<String>>().unwrap_or_default().join(", ")
}

/// "pppp" with its passive child "cc" at column 2, both in front of "behind". The mouse is over column `mouse_x`, and what
/// the spies heard of its coming is forgotten.
fn nested_spies(mouse_x: i32) -> Harness {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    stage.add(label("behind", (0, 0)).with(Spy::Greedy));
    let parent = stage.add(label("pppp", (0, 0)).with(Spy::Greedy));
    stage.add_to(parent, label("cc", (2, 0)).with(Spy::Passive)).unwrap();
    heard(game.hover((mouse_x, 0)));
    game
}

#[test]
fn a_gesture_goes_to_the_front_node_and_then_to_its_parent() {
    assert_eq!(heard(nested_spies(8).hover((3, 0))), "cc Enter 1, pppp Enter 3, cc Move 1, pppp Move 3");
}

#[test]
fn a_node_is_told_that_the_mouse_has_left_before_another_gets_the_wheel() {
    assert_eq!(heard(nested_spies(3).scroll((0, 0), 1)), "cc Leave -2, pppp Wheel 0");
}

#[test]
fn a_click_follows_a_press_and_a_release() {
    assert_eq!(heard(nested_spies(0).click((0, 0))), "pppp Press 0, pppp Release 0, pppp Click 0");
}

#[test]
fn a_quick_second_click_is_a_double_click() {
    let mut game = nested_spies(0);
    heard(game.click((0, 0)));
    assert_eq!(heard(game.click((0, 0))), "pppp Press 0, pppp Release 0, pppp Click 0, pppp DoubleClick 0");
}

#[test]
fn a_slow_second_click_is_no_double_click() {
    let mut game = nested_spies(0);
    heard(game.click((0, 0)).advance(40));
    assert_eq!(heard(game.click((0, 0))), "pppp Press 0, pppp Release 0, pppp Click 0");
}

#[test]
fn a_third_click_is_no_double_click() {
    let mut game = nested_spies(0);
    heard(game.click((0, 0)).click((0, 0)));
    assert_eq!(heard(game.click((0, 0))), "pppp Press 0, pppp Release 0, pppp Click 0");
}

#[test]
fn a_drag_goes_to_the_node_that_was_pressed_wherever_the_mouse_is() {
    let mut game = nested_spies(0);
    assert_eq!(heard(game.drag((0, 0), (8, 0))), "pppp Press 0, pppp Leave 8, pppp Drag 8, pppp Release 8");
}

#[test]
fn a_node_that_moves_under_the_mouse_is_entered() {
    let mut game = nested_spies(8);
    game.context().stage.named("pppp").unwrap().position.x = 8;
    assert_eq!(heard(game.advance(1)), "pppp Enter 0");
}

#[test]
fn a_node_that_captures_the_mouse_gets_it_anywhere() {
    let mut game = nested_spies(0);
    let behind = game.context().stage.find("behind");
    game.context().stage.capture_mouse(behind);
    assert_eq!(heard(game.hover((7, 0))), "pppp Leave 7, behind Enter 7, behind Move 7");
}

#[test]
fn a_disabled_node_keeps_the_mouse_from_those_behind() {
    let mut game = nested_spies(8);
    game.context().stage.named("pppp").unwrap().enabled = false;
    assert_eq!(heard(game.click((0, 0))), "");
}

#[test]
fn a_shade_covers_the_nodes_behind_it_for_the_mouse_as_for_the_eye() {
    let mut game = nested_spies(8);
    let mut dialog = label("dd", (7, 0));
    dialog.shade = Some(Color::BLACK);
    game.context().stage.add(dialog);
    assert_eq!(heard(game.click((3, 0))), "");
    assert_eq!(game.rows(), ["       dd"]);
}

#[test]
fn a_shade_keeps_the_mouse_from_its_own_ancestors_too() {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    let panel = stage.add(label("panel", (0, 0)).with(Spy::Greedy));
    let dialog = stage.add_to(panel, label("d", (4, 0))).unwrap();
    stage[dialog].shade = Some(Color::BLACK);
    assert_eq!(heard(game.click((0, 0)).click((4, 0))), "");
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
    assert_eq!(heard(focus_stack().press('k')), "b Focus(true), b Text('k')");
}

#[test]
fn popping_the_focus_gives_it_back() {
    let mut game = focus_stack();
    heard(game.advance(1));
    game.context().stage.pop_focus();
    assert_eq!(heard(game.press('k')), "b Focus(false), a Focus(true), a Text('k')");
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

#[test]
fn what_a_behaviour_takes_the_scene_never_sees() {
    let mut game = Harness::new(|cx: &mut Context| {
        assert!(!cx.input.held('w'));
        assert!(!cx.input.released('w'));
        assert!(!cx.input.held(MouseButton::Left));
        assert_eq!(cx.input.text(), "");
        *cx.services.get_or_default::<usize>() += cx.input.presses(Key::Up);
    });
    let node = game.context().stage.add(label("box", (0, 0)).with(Spy::Greedy));
    game.context().stage.focus(node);
    game.hold('w').advance(60);
    game.context().stage.pop_focus();
    game.release('w').drag((0, 0), (9, 9));

    // The scene does hear what is not taken.
    game.press(Key::Up);
    assert_eq!(game.context().services.get::<usize>(), Some(&1));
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
    assert_eq!(heard(&mut game), "xy Enter 0, xy Move 0, xy Move 1");
}
