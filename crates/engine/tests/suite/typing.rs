//! The behaviours that let the player type on a node.

use runegrid_core::{Attributes, Color, Event, Key, Point};
use runegrid_engine::behaviours::{Prompt, Typing};
use runegrid_engine::{Harness, Node, NodeId};

use crate::stage::empty;

/// A prompt that echoes each line after an equals sign.
fn shell(size: (i32, i32)) -> (Harness, NodeId) {
    let mut game = empty(size);
    let prompt = Prompt::new("> ", |node, line, cx| writeln!(cx.stage[node], "={line}"));
    let node = game.context().stage.add(Node::new(size).with(prompt));
    game.advance(1);
    (game, node)
}

fn cursor(game: &Harness) -> Option<Point> {
    let screen = game.screen();
    screen.area().points().find(|&at| screen.get(at).unwrap().attributes.contains(Attributes::REVERSE))
}

#[test]
fn a_prompt_edits_in_the_middle_of_its_line() {
    let (mut game, _) = shell((12, 3));
    game.type_text("one\ntw勇o").press(Key::Left).press(Key::Backspace);
    assert_eq!(game.rows(), ["> one", "=one", "> two"]);
    assert_eq!(cursor(&game), Some(Point::new(4, 2)));
}

#[test]
fn up_and_down_bring_back_earlier_lines_and_then_the_draft() {
    let (mut game, _) = shell((12, 3));
    game.type_text("one\ntwo\ndraft");
    let steps = [
        (Key::Up, "> two"),
        (Key::Up, "> one"),
        (Key::Up, "> one"),
        (Key::Down, "> two"),
        (Key::Down, "> draft"),
    ];
    for (key, line) in steps {
        assert_eq!(game.press(key).rows()[2], line);
    }
}

#[test]
fn a_long_line_scrolls_so_that_the_caret_shows() {
    let (mut game, _) = shell((4, 2));
    assert_eq!(game.type_text("abcdef").rows(), ["> f", ""]);
    assert_eq!(cursor(&game), Some(Point::new(3, 0)));
}

#[test]
fn home_scrolls_a_long_line_back_to_its_start() {
    let (mut game, _) = shell((4, 2));
    assert_eq!(game.type_text("abcdef").press(Key::Home).rows(), ["> ab", ""]);
    assert_eq!(cursor(&game), Some(Point::new(2, 0)));
}

#[test]
fn a_huge_line_stays_whole() {
    let (mut game, node) = shell((4, 2));
    game.type_text("abcdef").press(Key::Home);
    game.send([Event::Paste("x\n".repeat(500_000))]).press(Key::Enter);
    let prompt = game.context().stage[node].behaviour::<Prompt>().unwrap();
    assert_eq!(prompt.history[0].len(), 1_000_006);
}

#[test]
fn what_the_game_writes_while_the_player_types_is_not_lost() {
    let (mut game, node) = shell((12, 3));
    game.type_text("lamp").press(Key::Home);
    write!(game.context().stage[node], "A rat!");
    game.context().stage[node].surface.print((0, 2), "HP 9", Color::RED);
    assert_eq!(game.type_text("a ").rows(), ["A rat!", "> a lamp", "HP 9"]);
}

#[test]
fn the_line_stays_when_the_game_clears_the_node() {
    let (mut game, node) = shell((12, 3));
    game.type_text("look\nlamp");
    game.context().stage[node].surface.clear();
    assert_eq!(game.advance(1).rows(), ["", "", "> lamp"]);
}

fn typewriter() -> Harness {
    let mut game = empty((6, 2));
    game.context().stage.add(Node::new((6, 2)).with(Typing));
    game
}

#[test]
fn typing_goes_where_a_click_and_the_arrows_put_the_cursor() {
    let mut game = typewriter();
    game.click((2, 1)).type_text("abc").press(Key::Backspace).press(Key::Up).type_text("^");
    assert_eq!(game.rows(), ["    ^", "  ab"]);
}

#[test]
fn the_cursor_blinks_at_rest() {
    let mut game = typewriter();
    game.click((4, 0)).type_text("a");
    assert_eq!(cursor(game.advance(10)), Some(Point::new(5, 0)));
    assert_eq!(cursor(game.advance(30)), None);
    assert_eq!(cursor(game.advance(30)), Some(Point::new(5, 0)));
}
