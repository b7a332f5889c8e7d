use crate::*;

const FLOOR: &[&str] = &["########################################"];

#[test]
fn it_speeds_up_to_its_run_speed_and_less_sharply_in_the_air() {
    let mut stage = Stage::new(FLOOR, vec2(0.5, 0.0));
    assert_near(stage.act(RIGHT, 3).body().velocity.x, 3.0 * 125.0 * TICK);
    assert_eq!(stage.act(RIGHT, 9).body().velocity.x, 11.0);
    assert_eq!(stage.wait(3).body().velocity.x, 0.0);
    assert_near(stage.act(JUMP, 1).act(RIGHT, 3).body().velocity.x, 3.0 * 125.0 * 0.65 * TICK);
}

#[test]
fn a_runner_stays_grounded_over_every_seam_and_small_ledge_and_stops_at_a_wall() {
    let mut stage = Stage::new(&["   _    #", "#########"], vec2(0.5, 1.0));
    assert!((0..60).all(|_| stage.act(RIGHT, 1).body().is_grounded()));
    assert_eq!((stage.body().position, stage.body().velocity), (vec2(7.625, 1.0), Vec2::ZERO));
    assert_eq!(stage.met(), [(Side::Right, Party::Tile(Point::new(8, 0)))]);
}

#[test]
fn a_full_jump_is_as_high_as_asked_and_letting_go_cuts_it() {
    let height = |stage: &mut Stage| -stage.wait(60).highest;
    let full = height(Stage::new(FLOOR, vec2(0.5, 0.0)).act(JUMP, 1));
    assert!((3.5..3.7).contains(&full), "{full}");
    let cut = height(
        Stage::new(FLOOR, vec2(0.5, 0.0)).act(JUMP, 3).act(Controls { jump_released: true, ..NONE }, 1),
    );
    assert!((1.0..2.0).contains(&cut), "{cut}");
}

#[test]
fn gravity_is_halved_near_the_top_of_a_held_jump_and_a_fall_has_a_limit() {
    let mut stage = Stage::new(&["#"], vec2(0.5, 0.0));
    let pull = |stage: &mut Stage| (-stage.body().velocity.y + stage.wait(1).body().velocity.y) / TICK;
    assert_near(pull(stage.act(JUMP, 2)), 112.0);
    assert_near(pull(stage.wait(12)), 56.0);
    assert_eq!(stage.act(RIGHT, 90).body().velocity.y, 20.0);
}

#[test]
fn a_jump_works_just_after_a_ledge_but_not_later() {
    for (late, jumps) in [(3, true), (8, false)] {
        let mut stage = Stage::new(&["#"], vec2(0.5, 0.0));
        while stage.act(RIGHT, 1).body().is_grounded() {}
        assert_eq!(stage.act(RIGHT, late).act(JUMP, 1).body().velocity.y < 0.0, jumps);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_happens_but_not_an_earlier_one() {
    for (height, jumps) in [(0.3, true), (1.5, false)] {
        assert_eq!(Stage::new(FLOOR, vec2(0.5, -height)).act(JUMP, 1).wait(60).highest < -3.0, jumps);
    }
}

#[test]
fn a_jump_slips_round_the_corner_of_a_ceiling_but_not_round_more() {
    for (x, passes) in [(1.2, true), (1.0, false)] {
        let mut stage = Stage::new(&["#", "", "###"], vec2(x, 2.0));
        assert_eq!(stage.act(JUMP, 20).highest < 0.0, passes);
    }
}

#[test]
fn a_one_way_platform_just_overhead_costs_no_height_and_is_landed_on() {
    let mut stage = Stage::new(&["==", "", "##"], vec2(1.0, 2.0));
    assert_eq!((stage.act(JUMP, 60).body().position.y, stage.highest < -1.5), (0.0, true));
    // From the seam between two of its tiles.
    assert_eq!((stage.act(JUMP, 60).body().position.y, stage.highest < -3.5), (0.0, true));
    let drop = Controls { climb: 1.0, ..JUMP };
    assert_eq!(stage.act(drop, 30).body().position.y, 2.0);
    assert_eq!(Stage::new(&["#", " ", "#"], vec2(0.5, 2.0)).act(JUMP, 60).body().position.y, 2.0);
}

#[test]
fn slopes_are_walked_up_and_down_and_it_is_grounded_in_every_step() {
    for speed in [1.0, 11.0, 26.0, 90.0] {
        let mut stage = Stage::new(
            &["#      /`  /#cd      #", "#  ab###########`    #", "######################"],
            vec2(1.5, 2.0),
        );
        stage.controller().run_speed = speed;
        for run in [1.0, -1.0] {
            let ticks = (22.0 / speed / TICK) as u32 + 40;
            assert!(
                (0..ticks).all(|_| stage.act(Controls { run, ..NONE }, 1).body().is_grounded()),
                "at {speed}: {:?}",
                stage.body()
            );
        }
        assert_eq!((stage.body().position, stage.highest), (vec2(1.375, 2.0), 0.0));
        assert_eq!(stage.met().iter().map(|(side, _)| *side).collect::<Vec<_>>(), [Side::Right, Side::Left]);
    }
}

#[test]
fn on_a_slope_it_stands_still_and_shows_on_the_surface() {
    let mut stage = Stage::new(&[" /#", "###"], vec2(1.5, 0.0));
    assert_eq!(stage.wait(60).body().position, vec2(1.5, 0.125));
    assert_near(stage.world.get::<&Position>(stage.hero).unwrap().0.y, 0.5);
}

#[test]
fn a_ladder_is_climbed_stood_on_gone_down_and_jumped_from() {
    let (mut stage, [up, down]) = (
        Stage::new(&["#H#", " H", " H", " H", " H", "###"], vec2(1.1, 5.0)),
        [-1.0, 1.0].map(|climb| Controls { climb, ..NONE }),
    );
    let height = stage.act(up, 12).wait(1).body().position.y;
    assert!(height < 4.0 && stage.wait(30).body().position.y == height && stage.controller().is_climbing());
    assert_eq!((stage.act(up, 90).body().position.y, stage.body().is_grounded()), (0.0, true));
    assert_eq!((stage.act(down, 90).body().position.y, stage.controller().is_climbing()), (5.0, false));
    assert!(stage.act(up, 3).act(Controls { jump: true, ..up }, 2).body().velocity.y < -20.0);
}

#[test]
fn a_wall_slows_a_fall_and_is_jumped_from_only_if_asked() {
    for can in [true, false] {
        let mut stage = Stage::new(&["  #"; 20], vec2(1.5, 1.0));
        stage.controller().wall_jump = can.then(WallJump::default);
        assert_eq!(stage.act(RIGHT, 20).body().velocity.y, if can { 5.0 } else { 20.0 });
        let velocity = stage.act(Controls { jump: true, ..RIGHT }, 5).body().velocity;
        assert_eq!((velocity.x == -13.0, velocity.y < 0.0), (can, can));
    }
}

#[test]
fn a_dash_goes_level_and_there_is_one_in_the_air() {
    let (mut stage, dash) = (Stage::new(&[], vec2(0.0, 0.0)), Controls { dash: true, ..NONE });
    assert_eq!(stage.act(dash, 1).body().position.x, 0.0);
    stage.controller().dash = Some(Dash::default());
    let from = stage.body().position;
    assert_near((stage.act(dash, 9).body().position - from).length(), 26.0 * 0.15);
    assert_eq!(stage.wait(60).act(dash, 1).body().velocity.x, 0.0);
}

#[test]
fn holding_down_on_solid_ground_does_not_swallow_a_jump() {
    let mut stage = Stage::new(&["", "####"], vec2(1.0, 1.0));
    assert!(stage.act(Controls { climb: 1.0, ..JUMP }, 30).highest < -2.0);
}
