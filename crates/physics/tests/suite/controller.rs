use runegrid_core::{Point, Side, Vec2, vec2};
use runegrid_ecs::Position;
use runegrid_physics::{Controls, Dash, Party, WallJump};

use crate::stage::{FLOOR, IDLE, JUMP, RIGHT, Stage, TICK, assert_near};

const LEFT: Controls = Controls { run: -1.0, ..IDLE };
const UP: Controls = Controls { climb: -1.0, ..IDLE };
const DOWN: Controls = Controls { climb: 1.0, ..IDLE };
const DASH: Controls = Controls { dash: true, ..IDLE };

fn on_floor() -> Stage {
    Stage::new(FLOOR, vec2(0.5, 0.0))
}

/// A floor with a low ledge on it, and then a wall.
fn before_ledge_and_wall() -> Stage {
    Stage::new(&["   _    #", "#########"], vec2(0.5, 1.0))
}

/// The hero is below the seam between two one-way tiles, whose top is at a y of 0.
fn under_one_way_platform() -> Stage {
    Stage::new(&["==", "", "##"], vec2(1.0, 2.0))
}

/// Slopes of each kind, between two walls.
fn among_hills(run_speed: f32) -> Stage {
    #[rustfmt::skip]
    let rows = [
        "#      /`  /#cd      #",
        "#  ab###########`    #",
        "######################",
    ];
    let mut stage = Stage::new(&rows, vec2(1.5, 2.0));
    stage.controller().run_speed = run_speed;
    stage
}

const HILL_SPEEDS: [f32; 4] = [1.0, 11.0, 26.0, 90.0];

/// More than enough ticks to cross the hills.
fn ticks_to_cross(run_speed: f32) -> u32 {
    (22.0 / run_speed / TICK) as u32 + 40
}

fn on_slope() -> Stage {
    Stage::new(&[" /#", "###"], vec2(1.5, 0.0))
}

/// The ladder goes from a y of 5 up to 0.
fn at_foot_of_ladder() -> Stage {
    Stage::new(&["#H#", " H", " H", " H", " H", "###"], vec2(1.1, 5.0))
}

/// The hero has been falling for a while, and pressing against a wall on the right.
fn against_wall(wall_jump: Option<WallJump>) -> Stage {
    let mut stage = Stage::new(&["  #"; 20], vec2(1.5, 1.0));
    stage.controller().wall_jump = wall_jump;
    stage.act(RIGHT, 20);
    stage
}

fn in_air_with_dash() -> Stage {
    let mut stage = Stage::new(&[], Vec2::ZERO);
    stage.controller().dash = Some(Dash::default());
    stage
}

/// How fast the hero's fall speeds up in the next step.
fn gravity_felt(stage: &mut Stage) -> f32 {
    let before = stage.body().velocity.y;
    let after = stage.wait(1).body().velocity.y;
    (after - before) / TICK
}

/// Whether a jump works when it is pressed `ticks` ticks after running off a ledge.
fn jumps_after_ledge(ticks: u32) -> bool {
    let mut stage = Stage::new(&["#"], vec2(0.5, 0.0));
    while stage.body().is_grounded() {
        stage.act(RIGHT, 1);
    }
    stage.act(RIGHT, ticks).act(JUMP, 1).body().velocity.y < 0.0
}

/// Whether a jump happens when it is pressed at this height above the floor.
fn jumps_on_landing_from(height: f32) -> bool {
    Stage::new(FLOOR, vec2(0.5, -height)).act(JUMP, 1).wait(60).highest < -3.0
}

/// Whether a jump from `x` gets past a ceiling that ends at an x of 1.
fn passes_ceiling_from(x: f32) -> bool {
    Stage::new(&["#", "", "###"], vec2(x, 2.0)).act(JUMP, 20).highest < 0.0
}

#[test]
fn a_run_speeds_up_by_the_acceleration() {
    assert_near(on_floor().act(RIGHT, 3).body().velocity.x, 3.0 * 125.0 * TICK);
}

#[test]
fn a_run_speeds_up_less_sharply_in_the_air() {
    assert_near(on_floor().act(JUMP, 1).act(RIGHT, 3).body().velocity.x, 3.0 * 125.0 * 0.65 * TICK);
}

#[test]
fn a_run_has_a_top_speed() {
    assert_eq!(on_floor().act(RIGHT, 12).body().velocity.x, 11.0);
}

#[test]
fn a_run_brakes_in_three_ticks() {
    assert_eq!(on_floor().act(RIGHT, 12).wait(3).body().velocity.x, 0.0);
}

#[test]
fn a_runner_stays_grounded_over_every_seam_and_small_ledge() {
    let mut stage = before_ledge_and_wall();
    for tick in 0..60 {
        assert!(stage.act(RIGHT, 1).body().is_grounded(), "in tick {tick}");
    }
}

#[test]
fn a_runner_comes_to_rest_against_a_wall() {
    let body = *before_ledge_and_wall().act(RIGHT, 60).body();
    assert_eq!(body.position, vec2(7.625, 1.0));
    assert_eq!(body.velocity, Vec2::ZERO);
}

#[test]
fn a_runner_collides_with_a_wall_but_not_with_seams_or_small_ledges() {
    assert_eq!(before_ledge_and_wall().act(RIGHT, 60).met(), [(Side::Right, Party::Tile(Point::new(8, 0)))]);
}

#[test]
fn a_full_jump_is_as_high_as_asked() {
    let height = -on_floor().act(JUMP, 60).highest;
    assert!((3.5..3.7).contains(&height), "{height}");
}

#[test]
fn letting_go_cuts_a_jump_short() {
    let release = Controls { jump_released: true, ..IDLE };
    let height = -on_floor().act(JUMP, 3).act(release, 60).highest;
    assert!((1.0..2.0).contains(&height), "{height}");
}

#[test]
fn gravity_is_full_early_in_a_jump() {
    assert_near(gravity_felt(on_floor().act(JUMP, 2)), 112.0);
}

#[test]
fn gravity_is_halved_near_the_top_of_a_held_jump() {
    assert_near(gravity_felt(on_floor().act(JUMP, 15)), 56.0);
}

#[test]
fn a_fall_has_a_limit() {
    assert_eq!(Stage::new(&[], Vec2::ZERO).wait(90).body().velocity.y, 20.0);
}

#[test]
fn a_jump_works_only_just_after_a_ledge() {
    assert!(jumps_after_ledge(3));
    assert!(!jumps_after_ledge(8));
}

#[test]
fn a_jump_in_the_air_happens_only_if_a_landing_soon_follows() {
    assert!(jumps_on_landing_from(0.3));
    assert!(!jumps_on_landing_from(1.5));
}

#[test]
fn a_jump_slips_round_only_the_corner_of_a_ceiling() {
    assert!(passes_ceiling_from(1.2));
    assert!(!passes_ceiling_from(1.0));
}

#[test]
fn a_solid_tile_overhead_is_not_jumped_through() {
    assert_eq!(Stage::new(&["#", " ", "#"], vec2(0.5, 2.0)).act(JUMP, 60).body().position.y, 2.0);
}

#[test]
fn a_one_way_platform_overhead_costs_no_height() {
    let highest = under_one_way_platform().act(JUMP, 60).highest;
    assert!(highest < -1.5, "{highest}");
}

#[test]
fn a_one_way_platform_is_landed_on() {
    assert_eq!(under_one_way_platform().act(JUMP, 60).body().position.y, 0.0);
}

#[test]
fn a_jump_from_the_seam_of_a_one_way_platform_is_full_and_ends_on_it() {
    let mut stage = under_one_way_platform();
    stage.act(JUMP, 60).act(JUMP, 60);
    assert!(stage.highest < -3.5, "{}", stage.highest);
    assert_eq!(stage.body().position.y, 0.0);
}

#[test]
fn a_jump_while_holding_down_drops_through_a_one_way_platform() {
    let drop = Controls { jump: true, ..DOWN };
    assert_eq!(under_one_way_platform().act(JUMP, 60).act(drop, 30).body().position.y, 2.0);
}

#[test]
fn holding_down_on_solid_ground_does_not_swallow_a_jump() {
    let highest = on_floor().act(Controls { jump: true, ..DOWN }, 30).highest;
    assert!(highest < -3.0, "{highest}");
}

#[test]
fn a_runner_on_slopes_is_grounded_in_every_step() {
    for speed in HILL_SPEEDS {
        let mut stage = among_hills(speed);
        for controls in [RIGHT, LEFT] {
            for _ in 0..ticks_to_cross(speed) {
                let body = stage.act(controls, 1).body();
                assert!(body.is_grounded(), "at {speed}: {body:?}");
            }
        }
    }
}

#[test]
fn a_runner_goes_over_the_tops_of_slopes_and_back() {
    for speed in HILL_SPEEDS {
        let mut stage = among_hills(speed);
        stage.act(RIGHT, ticks_to_cross(speed)).act(LEFT, ticks_to_cross(speed));
        assert_eq!(stage.highest, 0.0, "at {speed}");
        assert_eq!(stage.body().position, vec2(1.375, 2.0), "at {speed}");
    }
}

#[test]
fn a_runner_does_not_collide_with_slopes() {
    for speed in HILL_SPEEDS {
        let mut stage = among_hills(speed);
        stage.act(RIGHT, ticks_to_cross(speed)).act(LEFT, ticks_to_cross(speed));
        let right_wall = (Side::Right, Party::Tile(Point::new(21, 1)));
        let left_wall = (Side::Left, Party::Tile(Point::new(0, 1)));
        assert_eq!(stage.met(), [right_wall, left_wall], "at {speed}");
    }
}

#[test]
fn a_body_on_a_slope_stands_still_on_its_corner() {
    assert_eq!(on_slope().wait(60).body().position, vec2(1.5, 0.125));
}

#[test]
fn a_body_on_a_slope_shows_on_the_surface() {
    let mut stage = on_slope();
    stage.wait(60);
    assert_near(stage.world.get::<&Position>(stage.hero).unwrap().0.y, 0.5);
}

#[test]
fn a_climber_who_stops_hangs_on_the_ladder() {
    let mut stage = at_foot_of_ladder();
    let y = stage.act(UP, 12).wait(1).body().position.y;
    assert!(y < 4.0, "{y}");
    assert_eq!(stage.wait(30).body().position.y, y);
    assert!(stage.controller().is_climbing());
}

#[test]
fn a_climber_stands_on_the_top_of_a_ladder() {
    let body = *at_foot_of_ladder().act(UP, 90).body();
    assert_eq!(body.position.y, 0.0);
    assert!(body.is_grounded());
}

#[test]
fn a_climber_goes_down_from_the_top_and_lets_go_at_the_bottom() {
    let mut stage = at_foot_of_ladder();
    stage.act(UP, 90).act(DOWN, 90);
    assert_eq!(stage.body().position.y, 5.0);
    assert!(!stage.controller().is_climbing());
}

#[test]
fn a_climber_can_jump_off_while_holding_up() {
    let speed = at_foot_of_ladder().act(UP, 3).act(Controls { jump: true, ..UP }, 2).body().velocity.y;
    assert!(speed < -20.0, "{speed}");
}

#[test]
fn a_wall_slows_a_fall_only_with_a_wall_jump() {
    assert_eq!(against_wall(Some(WallJump::default())).body().velocity.y, 5.0);
    assert_eq!(against_wall(None).body().velocity.y, 20.0);
}

#[test]
fn a_wall_jump_goes_up_and_away_from_the_wall() {
    let mut stage = against_wall(Some(WallJump::default()));
    let velocity = stage.act(Controls { jump: true, ..RIGHT }, 5).body().velocity;
    assert_eq!(velocity.x, -13.0);
    assert!(velocity.y < 0.0, "{velocity}");
}

#[test]
fn there_is_no_wall_jump_by_default() {
    let velocity = against_wall(None).act(Controls { jump: true, ..RIGHT }, 5).body().velocity;
    assert_eq!(velocity, vec2(0.0, 20.0));
}

#[test]
fn there_is_no_dash_by_default() {
    assert_eq!(Stage::new(&[], Vec2::ZERO).act(DASH, 1).body().position.x, 0.0);
}

#[test]
fn a_dash_goes_level_for_its_speed_and_time() {
    let mut stage = in_air_with_dash();
    let start = stage.body().position;
    let end = stage.act(DASH, 9).body().position;
    assert_near(end.distance(start + vec2(26.0 * 0.15, 0.0)), 0.0);
}

#[test]
fn there_is_only_one_dash_in_the_air() {
    assert_eq!(in_air_with_dash().act(DASH, 70).act(DASH, 1).body().velocity.x, 0.0);
}

#[test]
fn only_the_step_that_begins_a_jump_tells_of_it() {
    let mut stage = on_floor();
    let has_jumped =
        [IDLE, JUMP, IDLE, JUMP].map(|controls| stage.act(controls, 1).controller().has_jumped());
    assert_eq!(has_jumped, [false, true, false, false]);
}
