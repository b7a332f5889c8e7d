use runegrid_core::*;
use runegrid_engine::behaviours::*;
use runegrid_engine::*;

pub fn empty(size: impl Into<Size>) -> Harness {
    Harness::with_size(|_: &mut Context| {}, size)
}

pub fn label(text: &str, at: (i32, i32)) -> Node {
    Node::from(Surface::from_text(text)).at(at).named(text)
}

/// Notes the gestures and keys that its node is offered, and takes them if it is greedy.
struct Spy(bool);

impl Spy {
    fn note(&self, node: NodeId, what: String, cx: &mut Context) -> bool {
        cx.services.get_or_default::<Vec<String>>().push(format!("{} {what}", cx.stage[node].name));
        self.0
    }
}

impl Behaviour for Spy {
    fn mouse(&mut self, node: NodeId, mouse: Mouse, cx: &mut Context) -> bool {
        let gesture = format!("{:?}", mouse.gesture);
        self.note(node, format!("{} {}", gesture.split(['(', ' ']).next().unwrap(), mouse.at.x), cx)
    }

    fn key(&mut self, node: NodeId, event: &Event, cx: &mut Context) -> bool {
        matches!(event, Event::Text(_) | Event::Focus(_)) && self.note(node, format!("{event:?}"), cx)
    }
}

fn heard(game: &mut Harness) -> String {
    game.context().services.remove::<Vec<String>>().unwrap_or_default().join(", ")
}

#[test]
fn children_move_hide_and_go_with_their_parent() {
    let mut game = empty((8, 1));
    let stage = &mut game.context().stage;
    let (parent, other) = (stage.add(label("ppp", (1, 0))), stage.add(label("oo", (3, 0))));
    let child = stage.add_to(parent, label("cc", (2, 0))).unwrap();
    assert_eq!(game.advance(1).rows(), [" ppoo"]);
    game.context().stage.raise(parent);
    game.context().stage[parent].position.x = 2;
    assert_eq!(game.advance(1).rows(), ["  ppcc"]);
    game.context().stage[child].absolute = true;
    assert_eq!(game.advance(1).rows(), ["  ccp"]);
    game.context().stage[parent].visible = false;
    assert_eq!(game.advance(1).rows(), ["   oo"]);

    let stage = &mut game.context().stage;
    assert_eq!(
        [stage.set_parent(parent, child), stage.set_parent(parent, parent)],
        [const { Err(StageError::Cycle) }; 2]
    );
    assert_eq!(stage.set_parent(stage.root(), other), Err(StageError::Cycle));
    assert_eq!(stage.remove(parent).unwrap().name, "ppp");
    let reused = stage.add(label("n", (0, 0)));
    assert!(
        stage.get(child).is_none() && stage.remove(parent).is_none() && stage.screen_area(child).is_none()
    );
    assert_eq!(stage.set_parent(reused, child), Err(StageError::Stale));
    assert!(Stage::default().get(stage.root()).is_none());
}

#[test]
fn a_very_deep_tree_is_drawn_and_removed() {
    let mut game = empty((2, 1));
    let stage = &mut game.context().stage;
    let top = stage.add(Node::new((0, 0)));
    let last = (0..100_000).fold(top, |parent, _| stage.add_to(parent, Node::new((0, 0))).unwrap());
    stage.add_to(last, label("x", (1, 0))).unwrap();
    assert_eq!(game.click((1, 0)).rows(), [" x"]);
    game.context().stage.remove(top);
    assert_eq!(game.context().stage.iter().count(), 1);
}

#[test]
fn layers_share_a_view_which_can_be_panned() {
    let mut game = empty((4, 1));
    let stage = &mut game.context().stage;
    let map = stage.add(label("abcdefgh", (0, 0)).with(Pan));
    stage[map].surface.set_view((0, 0, 3, 1));
    let layer = stage.add_layer(map).unwrap();
    stage[layer].surface.put((4, 0), '*', Color::RED);
    stage.focus(map);
    assert_eq!(game.drag((2, 0), (0, 0)).rows(), ["cd*"]);
    assert_eq!(game.press(Key::Right).rows(), ["d*f"]);
    game.context().stage[layer].visible = false;
    assert_eq!(game.advance(1).rows(), ["def"]);
}

#[test]
fn the_mouse_makes_gestures_for_the_front_node_and_then_its_parents() {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    stage.add(label("behind", (0, 0)).with(Spy(true)));
    let parent = stage.add(label("pppp", (0, 0)).with(Spy(true)));
    stage.add_to(parent, label("cc", (2, 0)).with(Spy(false))).unwrap();
    assert_eq!(heard(game.hover((3, 0))), "cc Enter 1, pppp Enter 3, cc Move 1, pppp Move 3");
    assert_eq!(heard(game.scroll((0, 0), 1)), "cc Leave -2, pppp Wheel 0");
    assert_eq!(heard(game.click((0, 0))), "pppp Press 0, pppp Release 0, pppp Click 0");
    assert_eq!(heard(game.click((0, 0))), "pppp Press 0, pppp Release 0, pppp Click 0, pppp DoubleClick 0");
    assert!(!heard(game.click((0, 0)).advance(40).click((0, 0))).contains("Double"));
    assert_eq!(heard(game.drag((0, 0), (8, 0))), "pppp Press 0, pppp Leave 8, pppp Drag 8, pppp Release 8");

    game.context().stage[parent].position.x = 8;
    assert_eq!(heard(game.advance(1)), "pppp Enter 0");
    let behind = game.context().stage.find("behind");
    game.context().stage.capture_mouse(behind);
    assert_eq!(heard(game.hover((7, 0))), "pppp Leave -1, behind Enter 7, behind Move 7");
}

#[test]
fn a_shade_or_a_disabled_node_keeps_the_mouse_from_those_behind() {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    stage.add(label("behind", (0, 0)).with(Spy(true)));
    let front = stage.add(label("ff", (0, 0)).with(Spy(true)));
    stage[front].enabled = false;
    assert_eq!(heard(game.click((0, 0))), "");
    let node = &mut game.context().stage[front];
    (node.enabled, node.shade, node.position.x) = (true, Some(Color::BLACK), 7);
    assert_eq!((heard(game.click((3, 0))), game.rows()), (String::new(), vec!["       ff".to_owned()]));
}

#[test]
fn only_the_top_of_the_focus_stack_gets_keys() {
    let mut game = empty((9, 1));
    let stage = &mut game.context().stage;
    let [one, two] = [("a", 0), ("b", 1)].map(|(name, x)| stage.add(label(name, (x, 0)).with(Spy(false))));
    stage.focus(one);
    stage.push_focus(two);
    assert_eq!(heard(game.press('k')), "b Focus(true), b Text('k')");
    game.context().stage.pop_focus();
    assert_eq!(heard(game.press('k')), "b Focus(false), a Focus(true), a Text('k')");
    game.context().stage[two].focus_on_click = true;
    assert_eq!(game.click((1, 0)).context().stage.focused(), Some(two));
    game.context().stage.remove(two);
    assert_eq!(game.context().stage.focused(), None);
}

#[test]
fn what_a_behaviour_takes_the_scene_never_sees() {
    let mut game = Harness::new(|cx: &mut Context| {
        let input = &cx.input;
        let seen = input.held('w')
            || input.released('w')
            || input.held(MouseButton::Left)
            || !input.text().is_empty();
        assert!(!seen, "{:?}", input.events());
        *cx.services.get_or_default::<usize>() += input.presses(Key::Up);
    });
    let node = game.context().stage.add(label("box", (0, 0)).with(Spy(true)));
    game.context().stage.focus(node);
    game.hold('w').advance(60).context().stage.pop_focus();
    game.release('w').drag((0, 0), (9, 9)).press(Key::Up);
    assert_eq!(game.context().services.get(), Some(&1_usize));
}

#[test]
fn a_behaviour_may_change_or_remove_its_own_node() {
    let mut game = empty((4, 1));
    let once = on_update(|node, cx| {
        cx.stage[node].position.x += 1;
        cx.stage[node].detach_all();
        cx.stage[node].attach(on_update(|node, cx| _ = cx.stage.remove(node)));
    });
    game.context()
        .stage
        .add(label("x", (0, 0)).with(once).with(on_update(|_, _| unreachable!("it was detached"))));
    assert_eq!([game.advance(1).rows(), game.advance(1).rows()], [[" x"], [""]]);
}

#[test]
fn draw_steps_go_under_and_over_a_nodes_cells_and_its_tint_over_all() {
    let mut game = empty((6, 1));
    let under = on_draw_under(|_, cx| cx.canvas.fill((-9, -9, 99, 99), '.', Color::WHITE));
    let over = on_draw_over(|_, cx| cx.canvas.put((0, 0), '>', Color::WHITE));
    let node = game.context().stage.add(label("ab  ", (1, 0)).with(over).with(under));
    game.context().stage[node].tint = Color::BLACK.with_alpha(128);
    assert_eq!(game.advance(1).rows(), [" >b.."]);
    assert_eq!(game.screen().get((1, 0)).unwrap().foreground, Color::rgb(127, 127, 127));
}

#[test]
fn stock_behaviours_follow_and_glide() {
    let mut game = empty((12, 2));
    let stage = &mut game.context().stage;
    let leader = stage.add(label("L", (0, 0)).with(ArrowMove).with(SmoothMove::new(1.0, Ease::Linear)));
    stage.add(label("f", (0, 0)).with(Follow::at(leader, (1, 1))));
    stage.focus(leader);
    game.advance(1).context().stage[leader].position.x = 9;
    assert_eq!(game.press(Key::Right).advance(29).rows(), ["     L", "      f"]);
    assert_eq!(game.advance(30).rows()[0], "          L");
}

#[test]
fn untouched_surfaces_are_not_repainted_and_a_waiting_game_wakes_just_for_a_blink() {
    let mut game = Harness::new(Context::wait);
    let nodes: Vec<_> =
        (0..100).map(|index| game.context().stage.add(label("ab", (index % 40 * 2, index / 40)))).collect();
    game.context().stage[nodes[7]].surface.add_effect((0, 0, 1, 1), Effect::blink(1.0));
    let revisions = |game: &mut Harness| {
        game.game().draw().layers().iter().map(runegrid_raster::Layer::revision).collect::<Vec<_>>()
    };
    let before = revisions(game.advance(1));
    assert_eq!(game.game().wake(), Some(TICK * 59));
    assert_eq!(revisions(game.advance(58)), before);
    let changed = revisions(game.advance(1)).into_iter().zip(before).map(|(now, before)| now != before);
    assert_eq!(changed.enumerate().filter(|(_, changed)| *changed).collect::<Vec<_>>(), [(7, true)]);
}

#[test]
fn blinking_markup_works_on_the_screen_though_it_is_printed_anew() {
    let mut game = Harness::with_size(
        |cx: &mut Context| _ = cx.screen.print_text((0, 0), &markup!("a[c:b :0.5]b")),
        (2, 1),
    );
    assert_eq!([10, 30, 30].map(|ticks| game.advance(ticks).rows().concat()), ["ab", "a", "ab"]);
}

#[test]
fn a_shade_keeps_the_mouse_from_its_own_ancestors_too() {
    let mut game = empty((9, 1));
    let panel = game.context().stage.add(label("panel", (0, 0)).with(Spy(true)));
    let dialog = game.context().stage.add_to(panel, label("d", (4, 0))).unwrap();
    game.context().stage[dialog].shade = Some(Color::BLACK);
    assert_eq!(heard(game.click((0, 0)).click((4, 0))), "");
}

#[test]
fn with_pixels_a_node_lies_and_is_hit_in_its_own_font() {
    let abilities = Abilities { cell_size: Some(Size::new(8, 16)), ..Abilities::default() };
    let mut game = Harness::with(|_: &mut Context| {}, Setup { abilities, ..Setup::default() });
    let mut map = label("abc", (1, 0));
    (map.font, map.pixel_offset) = (Some(game.context().fonts.screen().with_cell((32, 32))), vec2(3.0, 0.0));
    let map = game.context().stage.add(map);
    game.context().stage.add_to(map, label("xy", (1, 0)).with(Spy(true))).unwrap();
    let corners = game
        .advance(1)
        .game()
        .frame()
        .layers()
        .iter()
        .filter(|layer| layer.placement().font.is_some())
        .map(|layer| layer.placement().pixels.unwrap().x);
    assert_eq!(corners.collect::<Vec<_>>(), [11, 43]);
    let at = |x| {
        Event::Mouse(MouseEvent {
            action: MouseAction::Move,
            position: Point::new(x / 8, 1),
            pixel: Some(Point::new(x, 31)),
            modifiers: Modifiers::empty(),
        })
    };
    assert_eq!(heard(game.send([at(42), at(74), at(75)])), "xy Enter 0, xy Move 0, xy Move 1");
}
