use runegrid::entities_at;
use runegrid::prelude::*;

fn waiting_game(size: (i32, i32)) -> Harness {
    Harness::with_size(Context::wait, size)
}

fn spawn_glyph(game: &mut Harness, glyph: char, at: (i32, i32)) -> Entity {
    game.world().spawn((Position::at(at), Look::new(glyph, Color::GOLD)))
}

fn move_to(game: &mut Harness, entity: Entity, at: (i32, i32)) {
    *game.world().get::<&mut Position>(entity).unwrap() = Position::at(at);
}

fn spawn_raft(game: &mut Harness) -> Entity {
    let raft = Surface::filled((3, 1), Cell::new('=', Color::WHITE.on(Color::BROWN)));
    game.world().spawn((Position::at((0, 0)), Look::animated(raft)))
}

fn spawn_sailor(game: &mut Harness) -> Entity {
    game.world().spawn((Position::at((1, 0)), Look::new('@', Color::GOLD).z(5)))
}

#[test]
fn entities_are_drawn_by_depth() {
    let mut game = waiting_game((5, 1));
    spawn_sailor(&mut game);
    spawn_raft(&mut game);
    game.world().spawn((Position::at((2, 0)), Look::new('f', Color::BLUE).z(-5)));
    assert_eq!(game.advance(1).rows(), ["=@="]);
}

#[test]
fn an_entity_with_no_background_lets_the_one_behind_through() {
    let mut game = waiting_game((5, 1));
    spawn_sailor(&mut game);
    spawn_raft(&mut game);
    assert_eq!(game.advance(1).screen().get((1, 0)), Some(Cell::new('@', Color::GOLD.on(Color::BROWN))));
}

#[test]
fn an_entity_that_is_inactive_or_far_away_is_not_drawn() {
    let mut game = waiting_game((5, 1));
    game.world().spawn((Position::at((4, 0)), Look::new('x', Color::BLUE), Inactive));
    game.world().spawn((Position(Vec2::splat(f32::MIN)), Look::new('y', Color::BLUE)));
    assert_eq!(game.advance(1).rows(), [""]);
}

#[test]
fn the_entities_at_a_cell_come_front_first() {
    let mut game = waiting_game((5, 1));
    let sailor = spawn_sailor(&mut game);
    let raft = spawn_raft(&mut game);
    assert_eq!(entities_at(game.world(), (1, 0)), [sailor, raft]);
}

#[test]
fn an_entity_that_is_gone_or_nowhere_has_no_cell() {
    let mut world = World::new();
    let nowhere = world.spawn(());
    let gone = world.spawn((Position::default(),));
    world.despawn(gone).unwrap();
    assert_eq!(world.cell_of(nowhere), None);
    assert_eq!(world.cell_of(gone), None);
}

/// A node at column 1 that shows the entities in a view `width` wide, which follows `hero`.
fn map_node(surface: Surface, width: i32, hero: Entity) -> Node {
    let mut map = Node::from(surface).at((1, 0)).with(behaviours::Follow::with_view(hero));
    map.shows_entities = true;
    map.surface.set_view((0, 0, width, 1));
    map
}

#[test]
fn on_a_node_entities_scroll_with_its_view_and_are_cut_at_its_edge() {
    let mut game = waiting_game((8, 1));
    let hero = spawn_glyph(&mut game, '@', (5, 0));
    game.world().spawn((Position::at((1, 0)), Look::animated(Surface::from_text("勇abc"))));
    game.context().stage.add(map_node(Surface::from_text("0123456789"), 4, hero));
    assert_eq!(game.advance(1).rows(), [" abc6"]);
    move_to(&mut game, hero, (9, 0));
    assert_eq!(game.advance(1).rows(), [" 678@"]);
}

#[test]
fn a_label_follows_an_entity_where_it_shows() {
    let mut game = waiting_game((6, 1));
    let hero = spawn_glyph(&mut game, '@', (50, 0));
    let map = game.context().stage.add(map_node(Surface::new((99, 1)), 3, hero));
    let label = Node::from(Surface::from_text("Ada")).with(behaviours::Follow::at(hero, (1, 0)));
    game.context().stage.add_to(map, label).unwrap();
    assert_eq!(game.advance(1).rows(), ["  @Ada"]);
}

/// A game of 8x2 cells whose camera shows the tiles from (100, 50), each 2 columns by 1 row.
fn game_with_camera() -> Harness {
    let mut game = waiting_game((8, 2));
    let camera = Camera { center: vec2(102.0, 51.0), ..Camera::new((8, 2), 2.0) };
    game.context().resources.insert(camera);
    game
}

#[test]
fn a_camera_puts_a_look_and_an_image_in_the_same_place() {
    let mut game = game_with_camera();
    let image = Image { anchor: Vec2::ZERO, ..Image::new(Cell::new('#', Color::RED), Vec2::ONE) };
    game.world().spawn((Position::at((102, 51)), image, Look::new('@', Color::GOLD)));
    assert_eq!(game.advance(1).rows(), ["", "    @#"]);
}

#[test]
fn seen_from_the_side_a_look_stands_on_its_position_as_an_image_does() {
    let mut game = game_with_camera();
    game.context().resources.get_mut::<Camera>().unwrap().side_view = true;
    let image = Image::new(Cell::new('#', Color::RED), Vec2::ONE);
    game.world().spawn((Position(vec2(102.5, 51.0)), image, Look::new('@', Color::GOLD)));
    assert_eq!(game.advance(1).rows(), ["    #@", ""]);
}

#[test]
fn a_camera_stretches_a_zone_over_its_tiles() {
    let mut game = game_with_camera();
    game.world().spawn((Zone::new("pool", (99, 50, 3, 1)).showing(Cell::new('~', Color::BLUE)),));
    assert_eq!(game.advance(1).rows(), ["~~~~", ""]);
}

#[test]
fn a_label_follows_an_entity_through_the_camera() {
    let mut game = game_with_camera();
    let hero = spawn_glyph(&mut game, '@', (101, 51));
    let label = Node::from(Surface::from_text("Ada")).with(behaviours::Follow::at(hero, (1, 0)));
    game.context().stage.add(label);
    assert_eq!(game.advance(1).rows(), ["", "  @Ada"]);
}

#[test]
fn animations_and_effects_play_while_the_game_waits() {
    let mut game = waiting_game((2, 1));
    game.world().spawn((Position::at((0, 0)), Look::animated(Animation::glyphs("12", Color::RED, 1.0))));
    let blink = Effect::blink_glyph('*', 0.25).times(1);
    game.world().spawn((Position::at((1, 0)), Look::new('o', Color::RED).with_effect(blink)));
    for row in ["1*", "2o", "2o", "1o"] {
        assert_eq!(game.advance(15).rows(), [row]);
    }
}

#[test]
fn effects_in_the_frames_of_an_animation_play() {
    let mut game = waiting_game((2, 1));
    let sign = Surface::from_text(markup!("[c:b :0.5]x"));
    game.world().spawn((Position::at((1, 0)), Look::animated(sign.clone())));
    game.context().stage.add(Node::animated(sign.into()));
    assert_eq!(game.advance(10).rows(), ["xx"]);
    assert_eq!(game.advance(30).rows(), [""]);
    assert_eq!(game.advance(30).rows(), ["xx"]);
}

/// A zone on columns 2 and 3, with entities all round it, and one that a test moves.
struct Pool {
    game: Harness,
    zone: Entity,
    swimmer: Entity,
}

impl Pool {
    fn new() -> Self {
        let mut game = waiting_game((6, 2));
        let zone =
            game.world().spawn((Zone::new("pool", (2, 0, 2, 2)).showing(Cell::new('~', Color::BLUE)),));
        let swimmer = spawn_glyph(&mut game, '@', (0, 0));
        for bystander in [(5, 0), (0, 1), (2, 2)] {
            game.world().spawn((Position::at(bystander),));
        }
        Self { game, zone, swimmer }
    }

    /// Runs a tick, and returns what the zone reports that the swimmer did.
    fn changes(&mut self) -> Vec<&'static str> {
        let zone = self.game.advance(1).world().get::<&Zone>(self.zone).unwrap();
        let mut changes = Vec::new();
        for (word, entities) in [("entered", zone.entered()), ("moved", zone.moved()), ("left", zone.left())]
        {
            if !entities.is_empty() {
                assert_eq!(entities, [self.swimmer]);
                changes.push(word);
            }
        }
        changes
    }

    fn swim_to(&mut self, at: (i32, i32)) -> Vec<&'static str> {
        move_to(&mut self.game, self.swimmer, at);
        self.changes()
    }
}

#[test]
fn a_zone_ignores_a_move_outside_it() {
    assert!(Pool::new().swim_to((1, 0)).is_empty());
}

#[test]
fn a_zone_reports_an_entity_that_enters_only_once() {
    let mut pool = Pool::new();
    assert_eq!(pool.swim_to((2, 0)), ["entered"]);
    assert!(pool.changes().is_empty());
}

#[test]
fn a_zone_reports_a_move_within_it() {
    let mut pool = Pool::new();
    pool.swim_to((2, 0));
    assert_eq!(pool.swim_to((3, 1)), ["moved"]);
}

#[test]
fn a_zone_reports_an_entity_that_leaves_and_comes_back() {
    let mut pool = Pool::new();
    pool.swim_to((3, 1));
    assert_eq!(pool.swim_to((4, 1)), ["left"]);
    assert_eq!(pool.swim_to((2, 1)), ["entered"]);
}

#[test]
fn a_despawned_entity_leaves_its_zone() {
    let mut pool = Pool::new();
    pool.swim_to((2, 1));
    pool.game.world().despawn(pool.swimmer).unwrap();
    assert_eq!(pool.changes(), ["left"]);
}

#[test]
fn a_zone_shows_beneath_the_entities() {
    let mut pool = Pool::new();
    pool.swim_to((2, 1));
    assert_eq!(pool.game.rows(), ["  ~~", "  @~"]);
}

/// An image of two pixels side by side, whose left one is red for half a second and then blue. The right one is clear.
fn game_with_image() -> (Harness, Entity) {
    let mut sheet = Picture::new((4, 1));
    sheet.set((0, 0), Color::RED);
    sheet.set((2, 0), Color::BLUE);
    let reel = Reel::from_sheet(&sheet.into(), (2, 1), 0..2, 0.5);
    let mut game = waiting_game((4, 1));
    let entity = game.world().spawn((Position(vec2(2.0, 1.0)), Image::new(reel, vec2(2.0, 0.5))));
    (game, entity)
}

#[test]
fn an_image_shows_to_the_half_block() {
    let (mut game, entity) = game_with_image();
    assert_eq!(game.advance(1).rows(), [" ▄"]);
    game.world().get::<&mut Position>(entity).unwrap().0.y = 0.5;
    assert_eq!(game.advance(1).rows(), [" ▀"]);
}

#[test]
fn a_waiting_game_wakes_for_the_next_frame_of_an_image() {
    let (mut game, _) = game_with_image();
    assert_eq!(game.advance(1).screen().row(0)[1].foreground, Color::RED);
    assert_eq!(game.advance(30).screen().row(0)[1].foreground, Color::BLUE);
}

#[test]
fn an_image_can_be_flipped() {
    let (mut game, entity) = game_with_image();
    game.world().get::<&mut Image>(entity).unwrap().flip = Flip::HORIZONTAL;
    assert_eq!(game.advance(1).rows(), ["  ▄"]);
}

#[test]
fn an_image_can_be_hidden() {
    let (mut game, entity) = game_with_image();
    game.world().get::<&mut Image>(entity).unwrap().visible = false;
    assert_eq!(game.advance(1).rows(), [""]);
}

/// A game with three draw systems, each of which prints its name at the left edge.
fn game_with_draw_systems() -> Harness {
    let mut game = waiting_game((3, 1));
    for name in ["aaa", "bb", "c"] {
        game.context().systems.add_draw(name, move |cx| {
            cx.canvas.print((0, 0), name, Color::RED);
        });
    }
    game
}

#[test]
fn draw_systems_go_by_order_and_then_as_they_were_added() {
    let mut game = game_with_draw_systems();
    assert_eq!(game.advance(1).rows(), ["cba"]);
    game.context().systems.draw.set_order("c", -1);
    assert_eq!(game.advance(1).rows(), ["bba"]);
}

#[test]
fn a_draw_system_can_be_switched_off() {
    let mut game = game_with_draw_systems();
    game.context().systems.draw.set_enabled("aaa", false);
    assert_eq!(game.advance(1).rows(), ["cb"]);
}
