use runegrid_core::{Embedded, Rect, Size, Vec2, vec2};
use runegrid_tiles::{Map, MapWorld};
use serde_json::{Value, json};

use crate::files::{TILESET, sheet, tmx};
use crate::ldtk_files::{assets, level, project, with};

/// An LDtk level with tiles of 2 pixels, at `area` in the world.
fn placed(name: &str, area: (i32, i32, i32, i32)) -> Value {
    let (x, y, width, height) = area;
    with(level(name, &[]), json!({"worldX": x, "worldY": y, "pxWid": width, "pxHei": height}))
}

fn ldtk_world(layout: &str, levels: &[Value]) -> MapWorld {
    let project = with(project(levels), json!({"worldLayout": layout}));
    MapWorld::load(&assets(&project), "game.ldtk").unwrap()
}

/// Two worlds whose levels would touch, if they were one.
fn two_worlds() -> MapWorld {
    let worlds = json!([
        {"identifier": "Day", "worldLayout": "Free", "levels": [placed("Hall", (0, 0, 8, 8))]},
        {"identifier": "Night", "worldLayout": "Free", "levels": [placed("Hall", (8, 0, 8, 8))]},
    ]);
    MapWorld::load(&assets(&with(project(&[]), json!({"worlds": worlds}))), "game.ldtk").unwrap()
}

/// `world` as `maps/game.world`, beside maps of 4x3 tiles with these names.
fn tiled_assets(world: &Value, names: &[&str]) -> Embedded {
    let mut assets = Embedded::new().with("maps/game.world", world.to_string().into_bytes());
    for name in names {
        assets = assets.with(format!("maps/{name}"), tmx(4, 3, "").into_bytes());
    }
    assets
}

fn tiled_world(assets: &Embedded) -> MapWorld {
    MapWorld::load(assets, "maps/game.world").unwrap()
}

fn areas(world: &MapWorld) -> Vec<(&str, Rect)> {
    world.levels().iter().map(|level| (level.name.as_str(), level.area)).collect()
}

fn arrival(world: &MapWorld, from: usize, position: Vec2) -> Option<(&str, Vec2)> {
    let arrival = world.arrival(from, position)?;
    Some((&world.levels()[arrival.level].name, arrival.position))
}

#[test]
fn a_position_past_an_edge_arrives_in_the_level_that_lies_there() {
    let levels = [placed("Hall", (0, 0, 8, 8)), placed("East", (8, 4, 8, 8)), placed("Roof", (-4, -8, 8, 8))];
    let cases = [
        (vec2(3.9, 3.0), None),
        (vec2(4.0, 3.0), Some(("East", vec2(0.0, 1.0)))),
        (vec2(4.5, 1.0), None),
        (vec2(1.0, -0.5), Some(("Roof", vec2(3.0, 3.5)))),
        (vec2(1.0, 9.0), None),
        (Vec2::NAN, None),
    ];
    for layout in ["Free", "GridVania"] {
        let world = ldtk_world(layout, &levels);
        for (position, expected) in cases {
            assert_eq!(arrival(&world, 0, position), expected, "{position} in {layout}");
        }
    }
}

#[test]
fn a_level_at_another_depth_is_no_neighbour() {
    let cellar = with(placed("Cellar", (8, 0, 8, 8)), json!({"worldDepth": -1}));
    let world = ldtk_world("Free", &[placed("Hall", (0, 0, 8, 8)), cellar]);
    assert_eq!(arrival(&world, 0, vec2(4.5, 1.0)), None);
}

#[test]
fn a_level_of_another_world_is_no_neighbour() {
    assert_eq!(arrival(&two_worlds(), 0, vec2(4.5, 1.0)), None);
}

#[test]
fn the_whole_edge_of_a_level_in_a_row_leads_to_the_next() {
    let world =
        ldtk_world("LinearHorizontal", &[placed("High", (-1, -1, 8, 20)), placed("Low", (-1, -1, 8, 8))]);
    let cases = [
        (0, vec2(4.5, 1.0), Some(("Low", vec2(0.5, 1.0)))),
        (0, vec2(4.5, 9.0), Some(("Low", vec2(0.5, 3.5)))),
        (1, vec2(-0.5, 1.0), Some(("High", vec2(3.5, 1.0)))),
        (0, vec2(1.0, 11.0), None),
        (1, vec2(4.5, 1.0), None),
    ];
    for (from, position, expected) in cases {
        assert_eq!(arrival(&world, from, position), expected, "{position} of {from}");
    }
}

#[test]
fn the_levels_of_a_column_lie_below_each_other() {
    let world =
        ldtk_world("LinearVertical", &[placed("Top", (-1, -1, 8, 6)), placed("Bottom", (-1, -1, 8, 8))]);
    assert_eq!(arrival(&world, 0, vec2(1.0, 3.5)), Some(("Bottom", vec2(1.0, 0.5))));
}

#[test]
fn a_level_is_found_by_its_name_in_any_case_or_by_its_iid() {
    let world = ldtk_world("Free", &[level("Hall", &[]), level("Cave", &[]), level("CAVE", &[])]);
    let found = ["hall", "Cave", "CAVE", "iid-Hall"].map(|name| world.index_of(name).unwrap());
    assert_eq!(found, [0, 1, 2, 0]);
}

#[test]
fn the_name_of_its_world_tells_a_level_from_its_namesake() {
    assert_eq!(["Hall", "Night/Hall"].map(|name| two_worlds().index_of(name).unwrap()), [0, 1]);
}

#[test]
fn an_unknown_name_lists_the_levels() {
    let world = ldtk_world("Free", &[level("Hall", &[]), level("Cave", &[])]);
    assert_eq!(
        world.index_of("Attic").unwrap_err().to_string(),
        r#"game.ldtk: it has no level called "Attic"; its levels are "Hall", "Cave""#
    );
}

#[test]
fn an_index_past_the_last_level_is_an_error() {
    let error = two_worlds().load_level(&Embedded::new(), 2).unwrap_err();
    assert_eq!(error.to_string(), "game.ldtk: it has no level 2; its levels are 0 to 1");
}

#[test]
fn a_map_by_itself_is_a_world_of_one_level() {
    let assets = Embedded::new().with("maps/cave.tmx", tmx(4, 3, "").into_bytes());
    let world = MapWorld::load(&assets, "maps/cave.tmx").unwrap();
    let map = world.load_level(&assets, world.index_of("cave").unwrap()).unwrap();
    assert_eq!(
        (world.levels().len(), map.size, world.arrival(0, vec2(9.0, 0.0))),
        (1, Size::new(4, 3), None)
    );
}

#[test]
fn the_maps_of_a_tiled_world_have_their_own_sizes() {
    let maps = json!([{"fileName": "a.tmx", "x": -8, "y": 0, "width": 99, "height": 99}, {"fileName": "sub\\b.tmx", "x": 0, "y": 2}]);
    let world = tiled_world(&tiled_assets(&json!({"maps": maps, "type": "world"}), &["a.tmx", "sub/b.tmx"]));
    assert_eq!(areas(&world), [("a", Rect::new(-8, 0, 8, 6)), ("sub/b", Rect::new(0, 2, 8, 6))]);
}

#[test]
fn a_tiled_world_gives_its_first_map() {
    let assets = tiled_assets(&json!({"maps": [{"fileName": "a.tmx"}]}), &["a.tmx"]);
    assert_eq!(Map::load(&assets, "maps/game.world").unwrap().size, Size::new(4, 3));
}

#[test]
fn a_position_arrives_in_the_tiles_of_the_next_map() {
    let world = json!({"maps": [{"fileName": "a.tmx"}, {"fileName": "big.tmx", "x": 8}]});
    let big = br#"<map width="4" height="3" tilewidth="8" tileheight="4"/>"#;
    let world = tiled_world(&tiled_assets(&world, &["a.tmx"]).with("maps/big.tmx", big));
    assert_eq!(arrival(&world, 0, vec2(5.0, 2.0)), Some(("big", vec2(0.25, 1.0))));
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_tiles() {
    let layer = r#"<layer><data encoding="csv"><chunk x="-2" y="0" width="4" height="1">0,1,1,0</chunk></data></layer>"#;
    let infinite = tmx(9, 9, &[TILESET, layer].concat()).replace("<map", r#"<map infinite="1""#);
    let world = json!({"maps": [{"fileName": "a.tmx"}, {"fileName": "far.tmx", "x": 10}]});
    let assets = tiled_assets(&world, &["a.tmx"])
        .with("maps/far.tmx", infinite.into_bytes())
        .with("maps/art/sheet.png", sheet());
    assert_eq!(arrival(&tiled_world(&assets), 0, vec2(4.5, 0.5)), Some(("far", vec2(-0.5, 0.5))));
}

#[test]
fn a_pattern_places_the_maps_whose_names_match() {
    let pattern =
        json!({"regexp": r"room_(-?\d+)_(\d+)\.tmx", "multiplierX": 8, "multiplierY": 6, "offsetY": 1});
    let assets =
        tiled_assets(&json!({"patterns": [pattern]}), &["room_0_1.tmx", "Room_-1_0.TMX", "other.tmx"]);
    assert_eq!(
        areas(&tiled_world(&assets)),
        [("Room_-1_0", Rect::new(-8, 1, 8, 6)), ("room_0_1", Rect::new(0, 7, 8, 6))]
    );
}

#[test]
fn a_missing_map_is_left_out_with_a_warning() {
    let assets =
        tiled_assets(&json!({"maps": [{"fileName": "../gone.tmx"}, {"fileName": "a.tmx"}]}), &["a.tmx"]);
    let map = Map::load(&assets, "maps/game.world").unwrap();
    let warnings: Vec<_> = map.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(
        warnings,
        ["maps/game.world:1:10: cannot read the map gone.tmx: no such file is built into the program"]
    );
}

#[test]
fn a_broken_world_says_what_is_wrong() {
    let cases = [
        (json!({"maps": []}), "the world has no maps"),
        (
            json!({"maps": [{"fileName": "game.world"}], "type": "world"}),
            r#"this is a "world", not a Tiled map"#,
        ),
        (
            json!({"maps": [{"fileName": "a.tmx", "x": 1_000_000_000}]}),
            "`x` is 1000000000, and the limit is -16777216 to 16777216",
        ),
        (json!({"patterns": [{"regexp": "(a)"}]}), r#"the pattern "(a)" needs two groups, for x and y"#),
        (
            json!({"patterns": [{"regexp": "(a{999}){999}(b)"}]}),
            r#"cannot use the pattern "(a{999}){999}(b)": compiled regex exceeded size limit"#,
        ),
    ];
    for (world, cause) in cases {
        assert_eq!(
            MapWorld::load(&tiled_assets(&world, &["a.tmx"]), "maps/game.world").unwrap_err().cause,
            cause
        );
    }
}

#[test]
fn no_damage_makes_a_world_panic() {
    let pattern =
        json!({"regexp": r"r(\d+)_(\d+)", "multiplierX": 8_000_000, "multiplierY": 6, "offsetX": 1});
    let world = json!({"maps": [{"fileName": "a.tmx", "x": 1_000_000, "y": 0}], "patterns": [pattern]});
    let file = world.to_string().into_bytes();
    let intact = tiled_assets(&world, &["a.tmx", "r1_99999999999.tmx"]);

    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut damaged = file.clone();
        damaged[random.usize(..file.len())] = random.choice(*b"0123456789-e.,\"[]{}()*\\").unwrap();
        if let Ok(world) = MapWorld::load(&intact.clone().with("maps/game.world", damaged), "maps/game.world")
        {
            world.arrival(0, vec2(-1.0, 0.0));
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} were not refused");
}

#[test]
fn a_map_in_a_folder_is_found_by_its_own_name() {
    let maps = json!({"maps": [{"fileName": "hall.tmx"}, {"fileName": "caves/deep.tmx", "x": 8}]});
    let world = tiled_world(&tiled_assets(&maps, &["hall.tmx", "caves/deep.tmx"]));
    assert_eq!(["deep", "caves/deep"].map(|name| world.index_of(name).unwrap()), [1, 1]);
}
