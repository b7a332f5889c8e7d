//! A walk through a wood at night.

use runegrid::Result;
use runegrid::prelude::*;

use crate::actions::{WALK_DOWN, WALK_LEFT, WALK_RIGHT, WALK_UP};
use crate::theme::{FAINT, GOLD, GREEN, MUTED, TEXT, add_page};

const WOOD: Rect = Rect::new(0, 0, 120, 44);
const CAMP: Point = Point::new(60, 22);
const MESSAGE_LINE: Rect = Rect::new(2, 18, 60, 1);
const STEPS: [(&str, Point); 4] =
    [(WALK_LEFT, Point::LEFT), (WALK_RIGHT, Point::RIGHT), (WALK_UP, Point::UP), (WALK_DOWN, Point::DOWN)];
const GRASS: [char; 4] = [',', '.', '"', '\''];

/// A component: the entity drifts about at random.
struct Firefly;

pub fn set_stage(cx: &mut Context) -> Result<()> {
    let page = add_page(cx);
    cx.stage[page].surface.print(
        MESSAGE_LINE.corner(),
        "Somewhere here are a pond and a ring of stones.",
        MUTED,
    );
    let walker = cx.world.spawn((Position::at(CAMP + (-5, 1)), Look::new('@', Color::WHITE).z(1)));
    populate(cx);

    let mut map = Node::from(ground(&mut cx.random)).at((2, 1));
    map.shows_entities = true;
    map.attach(behaviours::Follow::with_view(walker));
    cx.stage.add_to(page, map)?;

    // Systems run before behaviours, so the view is never a step behind.
    cx.systems.add("walk", move |cx| walk(cx, walker));
    cx.systems.add("report zones", move |cx| report_zones(cx, walker, page));
    cx.scripts.every(0.15, drift_fireflies);
    Ok(())
}

fn walk(cx: &mut Context, walker: Entity) -> Result<()> {
    let position = cx.world.query_one_mut::<&mut Position>(walker)?;
    let mut cell = position.cell();
    for (action, step) in STEPS {
        for _ in 0..cx.input.presses(action) {
            cell += step;
        }
    }
    *position = Position::at(Rect::from(cell).kept_within(WOOD).corner());
    Ok(())
}

fn report_zones(cx: &mut Context, walker: Entity, page: NodeId) {
    for zone in cx.world.query_mut::<&Zone>() {
        let message = if zone.entered().contains(&walker) {
            Text::new(format!("You come to {}.", zone.name), GOLD)
        } else if zone.left().contains(&walker) {
            Text::new(format!("You leave {}.", zone.name), MUTED)
        } else {
            continue;
        };
        let canvas = &mut cx.stage[page].surface;
        canvas.erase(MESSAGE_LINE);
        canvas.print_text(MESSAGE_LINE.corner(), message.with_effect(Effect::fade_from(TEXT, 0.6)));
    }
}

fn drift_fireflies(cx: &mut Context) {
    for Position(position) in cx.world.query_mut::<&mut Position>().with::<&Firefly>() {
        position.x += cx.random.fraction() - 0.5;
        position.y += (cx.random.fraction() - 0.5) / 2.0;
    }
}

fn ground(random: &mut Random) -> Surface {
    let mut map = Surface::new(WOOD.size());
    let firelight = Gradient::new([0x6b4424, 0x2c3020, 0x12201c, 0x0e181a].map(Color::hex));
    map.update(WOOD, |at, cell| {
        let rows_from_fire = ((at - CAMP).to_vec2() * vec2(0.5, 1.0)).length();
        let earth = firelight.at(rows_from_fire / 14.0);
        let glyph = if random.chance(0.2) { GRASS[random.range(0..GRASS.len())] } else { ' ' };
        *cell = Cell::new(glyph, earth.mix(GREEN, 0.25).on(earth));
    });
    map.fill_ellipse((70, 23, 24, 8), '~', Color::hex(0x3f78b5).on(Color::hex(0x14305c)));
    map.ellipse((33, 14, 15, 7), '■', MUTED);
    map.set_view((0, 0, 60, 16));
    map
}

fn populate(cx: &mut Context) {
    let places = [
        ("the pond", Rect::new(72, 24, 20, 6)),
        ("the ring of stones", Rect::new(35, 15, 11, 5)),
        ("the fire", Rect::at(CAMP - (3, 2), (7, 4))),
    ];
    for (name, area) in places {
        cx.world.spawn((Zone::new(name, area),));
    }

    let mut flames = Surface::from_text(" ) ( ,  ) \n(() ))((( \n═╪══╪══╪═");
    flames.fill_gradient(flames.area(), [GOLD, Color::hex(0xff8a3d), Color::hex(0x8a5a34)], 90.0);
    let fire = Animation::from_sheet(&flames, (3, 3), 0.5).centered_on((1, 2));
    cx.world.spawn((Position::at(CAMP), Look::animated(fire)));

    for _ in 0..110 {
        let at = random_cell(&mut cx.random);
        let is_near_a_place = places.iter().any(|(_, area)| area.grown(4).contains(at));
        if !is_near_a_place {
            spawn_tree(cx, at);
        }
        spawn_firefly(cx);
    }
}

fn random_cell(random: &mut Random) -> Point {
    Point::new(random.range(WOOD.columns()), random.range(WOOD.rows()))
}

fn spawn_tree(cx: &mut Context, at: Point) {
    let leaves = Color::hex(0x1f5238).mix(Color::hex(0x3f8a50), cx.random.fraction());
    let picture = Text::new(" ▄█▄\n▄███▄\n", leaves) + Text::new("  █", Color::hex(0x4d3626));
    let tree = Animation::from(Surface::from_text(picture)).centered_on((2, 2));
    // A tree is drawn in front of the walker, who can hide behind it, and in front of the trees further up the map.
    cx.world.spawn((Position::at(at), Look::animated(tree).z(2 + at.y)));
}

fn spawn_firefly(cx: &mut Context) {
    let glow = Effect::fade([FAINT, GREEN, GOLD], 0.6 + cx.random.fraction()).there_and_back().forever();
    let at = random_cell(&mut cx.random);
    cx.world.spawn((Position::at(at), Look::new('•', GOLD).z(100).with_effect(glow), Firefly));
}
