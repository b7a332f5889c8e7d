use runegrid_core::*;
use runegrid_engine::behaviours::*;
use runegrid_engine::*;

use crate::stage::empty;

fn shell(size: (i32, i32)) -> (Harness, NodeId) {
    let mut game = empty(size);
    let prompt = Prompt::new("> ", |node, line, cx| writeln!(cx.stage[node], "={line}"));
    let node = game.context().stage.add(Node::new(size).with(prompt));
    game.advance(1);
    (game, node)
}

fn cursor(game: &Harness) -> Option<(i32, i32)> {
    let is_cursor = |at: &Point| game.screen().get(*at).unwrap().attributes.contains(Attributes::REVERSE);
    game.screen().area().points().find(is_cursor).map(|at| (at.x, at.y))
}

#[test]
fn a_prompt_edits_in_the_middle_and_remembers_lines() {
    let (mut game, _) = shell((12, 3));
    game.type_text("one\ntw勇o").press(Key::Left).press(Key::Backspace);
    assert_eq!((game.rows().join("/"), cursor(&game)), ("> one/=one/> two".into(), Some((4, 2))));
    game.type_text("\ndraft");
    let lines =
        [Key::Up, Key::Up, Key::Up, Key::Down, Key::Down].map(|key| game.press(key).rows()[2].clone());
    assert_eq!(lines, ["> two", "> one", "> one", "> two", "> draft"]);
}

#[test]
fn a_long_line_scrolls_and_stays_whole() {
    let (mut game, node) = shell((4, 2));
    game.type_text("abcdef");
    assert_eq!((game.rows().join("/"), cursor(&game)), ("> f/".into(), Some((3, 0))));
    game.press(Key::Home);
    assert_eq!((game.rows().join("/"), cursor(&game)), ("> ab/".into(), Some((2, 0))));
    game.send([Event::Paste("x\n".repeat(500_000))]).press(Key::Enter);
    assert_eq!(game.context().stage[node].behaviour::<Prompt>().unwrap().history[0].len(), 1_000_006);
}

#[test]
fn what_the_game_writes_meanwhile_is_not_lost() {
    let (mut game, node) = shell((12, 3));
    game.type_text("lamp").press(Key::Home);
    write!(game.context().stage[node], "A rat!");
    game.context().stage[node].surface.print((0, 2), "HP 9", Color::RED);
    assert_eq!(game.type_text("a ").rows(), ["A rat!", "> a lamp", "HP 9"]);
    game.context().stage[node].surface.clear();
    assert_eq!(game.advance(1).rows(), ["", "> a lamp", ""]);
}

#[test]
fn typing_goes_where_the_player_clicks_and_the_cursor_blinks_at_rest() {
    let mut game = empty((6, 2));
    game.context().stage.add(Node::new((6, 2)).with(Typing));
    game.click((2, 1)).type_text("abc").press(Key::Backspace).press(Key::Up).type_text("^");
    assert_eq!(game.rows(), ["    ^", "  ab"]);
    assert_eq!([10, 30, 30].map(|ticks| cursor(game.advance(ticks))), [Some((5, 0)), None, Some((5, 0))]);
}
