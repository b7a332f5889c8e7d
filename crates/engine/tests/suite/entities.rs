use runegrid_core::*;
use runegrid_engine::*;

use crate::stage::{empty, label};

#[test]
fn entities_are_drawn_by_depth_and_let_backgrounds_through() {
    let mut game = empty((5, 1));
    let raft = Surface::filled((3, 1), Cell::new('=', Color::WHITE.on(Color::BROWN)));
    let world = game.world();
    let sailor = world.spawn((Position::at((1, 0)), Look::new('@', Color::GOLD).z(5)));
    let raft = world.spawn((Position::at((0, 0)), Look::animated(raft)));
    world.spawn((Position::at((2, 0)), Look::new('f', Color::BLUE).z(-5)));
    world.spawn((Position::at((4, 0)), Look::new('x', Color::BLUE), Inactive));
    world.spawn((Position(Vec2::splat(f32::MIN)), Look::new('y', Color::BLUE)));
    assert_eq!(game.advance(1).rows(), ["=@="]);
    assert_eq!(game.screen().get((1, 0)), Some(Cell::new('@', Color::GOLD.on(Color::BROWN))));
    assert_eq!(entities_at(game.world(), (1, 0)), [sailor, raft]);
}

#[test]
fn on_a_node_they_scroll_with_its_view_and_are_cut_at_its_edge() {
    let mut game = empty((8, 1));
    let hero = game.world().spawn((Position::at((5, 0)), Look::new('@', Color::GOLD)));
    game.world().spawn((Position::at((1, 0)), Look::animated(Surface::from_text("勇abc"))));
    let mut map = label("0123456789", (1, 0)).with(behaviours::Follow::with_view(hero));
    map.shows_entities = true;
    map.surface.set_view((0, 0, 4, 1));
    game.context().stage.add(map);
    assert_eq!(game.advance(1).rows(), [" abc6"]);
    *game.world().get::<&mut Position>(hero).unwrap() = Position::at((9, 0));
    assert_eq!(game.advance(1).rows(), [" 678@"]);
}

#[test]
fn animations_and_effects_play_while_the_game_waits() {
    let mut game = Harness::with_size(Context::wait, (2, 1));
    game.world().spawn((Position::at((0, 0)), Look::animated(Animation::glyphs("12", Color::RED, 1.0))));
    let blink = Effect::blink_glyph('*', 0.25).times(1);
    game.world().spawn((Position::at((1, 0)), Look::new('o', Color::RED).with_effect(blink)));
    assert_eq!([(); 4].map(|()| game.advance(15).rows().concat()), ["1*", "2o", "2o", "1o"]);
}

#[test]
fn a_zone_tells_who_enters_moves_and_leaves() {
    let mut game = empty((6, 2));
    let zone = game.world().spawn((Zone::new("pool", (2, 0, 2, 2)).showing(Cell::new('~', Color::BLUE)),));
    let swimmer = game.world().spawn((Position::default(), Look::new('@', Color::GOLD)));
    game.world().spawn_batch([(5, 0), (0, 1), (2, 2)].map(|at| (Position::at(at),))).for_each(drop);
    let mut go = |at| {
        *game.world().get::<&mut Position>(swimmer).unwrap() = Position::at(at);
        let zone = game.advance(1).world().get::<&Zone>(zone).unwrap();
        [zone.entered(), zone.moved(), zone.left()].map(|entities| entities == [swimmer])
    };
    let (none, entered, moved, left) =
        ([false; 3], [true, false, false], [false, true, false], [false, false, true]);
    assert_eq!(
        [(1, 0), (2, 0), (2, 0), (3, 1), (4, 1), (2, 1)].map(&mut go),
        [none, entered, none, moved, left, entered]
    );
    assert_eq!(game.rows(), ["  ~~", "  @~"]);
    game.world().despawn(swimmer).unwrap();
    assert_eq!(game.advance(1).world().get::<&Zone>(zone).unwrap().left(), [swimmer]);
}

#[test]
fn a_tag_follows_an_entity_where_it_shows() {
    let mut game = empty((6, 1));
    let hero = game.world().spawn((Position::at((50, 0)), Look::new('@', Color::GOLD)));
    let mut map = Node::new((99, 1)).at((1, 0)).with(behaviours::Follow::with_view(hero));
    map.shows_entities = true;
    map.surface.set_view((0, 0, 3, 1));
    let map = game.context().stage.add(map);
    game.context()
        .stage
        .add_to(map, label("Ada", (0, 0)).with(behaviours::Follow::at(hero, (1, 0))))
        .unwrap();
    assert_eq!(game.advance(1).rows(), ["  @Ada"]);
}

#[test]
fn effects_in_the_frames_of_an_animation_play() {
    let (mut game, sign) =
        (Harness::with_size(Context::wait, (2, 1)), Surface::from_text(markup!("[c:b :0.5]x")));
    game.world().spawn((Position::at((1, 0)), Look::animated(sign.clone())));
    game.context().stage.add(Node::animated(sign.into()));
    assert_eq!([10, 30, 30].map(|ticks| game.advance(ticks).rows().concat()), ["xx", "", "xx"]);
}

#[test]
fn an_image_shows_to_the_half_block_animates_flips_and_hides() {
    let mut sheet = Picture::new((4, 1));
    [(0, Color::RED), (2, Color::BLUE)].into_iter().for_each(|(x, color)| sheet.set((x, 0), color));
    let image = Image::new(Reel::from_sheet(&sheet.into(), (2, 1), 0..2, 0.5), vec2(2.0, 0.5));
    let mut game = Harness::with_size(Context::wait, (4, 1));
    let entity = game.world().spawn((Position(vec2(2.0, 1.0)), image));
    let ink = |game: &Harness, x| game.screen().get((x, 0)).unwrap().foreground;
    assert_eq!((game.advance(1).rows(), ink(&game, 1)), (vec![" ▄".to_owned()], Color::RED));
    assert_eq!(ink(game.advance(30), 1), Color::BLUE, "a sleeping game wakes for the next frame");
    let (position, image) = game.world().query_one_mut::<(&mut Position, &mut Image)>(entity).unwrap();
    (position.0.y, image.flip) = (0.5, Flip::HORIZONTAL);
    assert_eq!(game.advance(1).rows(), ["  ▀"]);
    game.world().query_one_mut::<&mut Image>(entity).unwrap().visible = false;
    assert_eq!(game.advance(1).rows(), [""]);
}

#[test]
fn draw_systems_go_in_order_and_can_be_switched_off() {
    let mut game = Harness::with_size(Context::wait, (3, 1));
    let systems = &mut game.context().systems;
    ["aaa", "bb", "c"]
        .into_iter()
        .for_each(|name| _ = systems.add_draw(name, move |cx| _ = cx.canvas.print((0, 0), name, Color::RED)));
    assert_eq!(game.advance(1).rows(), ["cba"]);
    game.context().systems.draw.set_order("c", -1);
    game.context().systems.draw.set_enabled("aaa", false);
    assert_eq!(game.advance(1).rows(), ["bb"]);
}
