use crate::*;

#[test]
fn packets_go_to_all_to_one_and_to_a_room_in_order() {
    let mut table = Table::new(&["Ada", "Bo", "Cy"]);
    table.clients[2].0.enter(Some("red"));
    table
        .run(1)
        .send(0, To::All, &note("all"))
        .send(0, To::Peer(PeerId(10001)), &note("Bo"))
        .send(0, To::Room("red".into()), &note("red"))
        .send(0, To::Server, &note("none"));
    assert_eq!(
        [0, 1, 2].map(|client| table.heard(client).join(", ")),
        ["", "10000 all, 10000 Bo", "10000 all, 10000 red"]
    );
}

#[test]
fn joins_and_leaves_are_told_with_reasons_and_names_are_unique() {
    let mut table = Table::new(&["Ada"]);
    for name in ["ada", "\x1b[2JBo:\n#1", "Server", "Player 5", "\u{202e}"] {
        table.join(ClientOptions::named(name));
    }
    assert_eq!(
        table.heard(0),
        ["+ada #10001", "+[2JBo 1", "+Server #10003", "+Player 5 #10004", "+Player 10005"]
    );
    assert_eq!(table.clients[5].0.peers().count(), 5);
    table.server().kick(PeerId(10004), "rude\x07");
    table.clients.pop();
    assert_eq!(table.heard(0), ["-Player 5 #10004: sent away: rude", "-Player 10005: left"]);
    assert_eq!(table.heard(4).last().unwrap(), "out: sent away: rude");
}

#[test]
fn the_servers_game_code_inspects_changes_drops_and_sends() {
    let mut table = Table::new(&["Ada", "Bo"]);
    table.server().subscribe::<Note>().filter(|Note(text), relay| {
        *text = format!("{}: {}", relay.from.name, text.to_uppercase());
        relay.to = if text.ends_with('?') { To::Server } else { To::All };
        !text.ends_with('!')
    });
    ["hi", "no!", "why?"]
        .into_iter()
        .for_each(|text| table.send(0, To::All, &note(text)).clients[0].0.flush());
    assert_eq!(words(&table.server().poll(Duration::ZERO)), ["10000 Ada: HI", "10000 Ada: WHY?"]);
    table.server().send(To::All, &note("because")).unwrap();
    table.server().send(To::All, &Aim(None)).unwrap();
    assert_eq!(table.heard(1), ["10000 Ada: HI", "1 because", "1 [0.0, 0.0]"]);
    assert_eq!(table.join(ClientOptions::named("Cy")).heard(2), ["I am Cy", "1 [0.0, 0.0]"]);
}

#[test]
fn packets_become_typed_events_for_systems() {
    let mut table = Table::new(&["Ada", "Bo"]);
    let (mut bo, mut game) = (table.clients.pop().unwrap().0, Simulation::default());
    table.send(0, To::All, &note("one")).send(0, To::All, &Aim(None)).send(0, To::All, &note("two")).run(1);
    game.systems.add("net", Box::new(move |game| bo.deliver(&mut game.events)));
    game.systems.add(
        "notes",
        Box::new(|game| _ = game.resources.insert(game.events.read::<Received<Note>>().collect::<Vec<_>>())),
    );
    game.step();
    assert_eq!(
        game.resources.remove(),
        Some(["one", "two"].map(|text| Received { from: PeerId(10000), packet: note(text) }).to_vec())
    );
}

#[test]
fn the_round_trip_is_measured_and_silence_times_out() {
    let mut table =
        Table::with(Memory::with_delay(Duration::from_millis(50)), ServerOptions::default(), &["Ada", "Bo"]);
    assert_eq!(table.run(3000).heard(0), [""; 0], "keep-alive holds an idle game together");
    assert!(
        [table.clients[0].0.round_trip(), table.server().round_trip(PeerId(10000))]
            .into_iter()
            .all(|time| (100..=120).contains(&time.unwrap().as_millis()))
    );
    let _frozen = table.clients.pop();
    assert_eq!(table.run(1600).heard(0), ["-Bo: timed out"]);
    let _frozen = table.server.take();
    assert_eq!(table.run(1600).heard(0), ["out: timed out"]);
    assert_eq!(table.join(ClientOptions::named("Cy")).run(510).heard(1), ["out: timed out"]);
}

#[test]
fn a_server_that_closes_says_so() {
    let mut table = Table::new(&["Ada"]);
    table.server = None;
    assert_eq!(table.heard(0), ["out: the server has closed"]);
}

#[test]
fn another_version_or_other_packets_are_refused_clearly() {
    let mut table = Table::new(&[]);
    for (version, told) in
        [("2", "Test 1, and this is Test 2"), ("1", "Test 1 with other packets, and this is Test 1")]
    {
        table.clients = vec![(
            Client::new(table.network.link(), Protocol::new("Test", version), ClientOptions::named("")),
            Vec::new(),
        )];
        assert_eq!(table.heard(0), [format!("out: the server runs {told}")]);
    }
}

#[test]
fn what_cannot_be_sent_or_registered_says_why() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Aa;
    packet!(Aa);
    #[derive(Clone, Serialize, Deserialize)]
    struct BB;
    packet!(BB);
    let clash = Protocol::new("", "").with::<Aa>().unwrap().with::<BB>().err().unwrap();
    assert_eq!(clash.to_string(), "the packets \"Aa\" and \"BB\" have the same type id: rename one");
    let client = &mut Table::new(&["Ada"]).clients.pop().unwrap().0;
    assert!(matches!(client.send(To::All, &Aa), Err(NetError::Unknown("Aa"))));
    assert!(matches!(client.send(To::All, &note(&"x".repeat(1 << 16))), Err(NetError::TooLarge(..))));
    assert!(matches!(client.send(To::All, &Aim(Some([0.0, f32::INFINITY]))), Err(NetError::Invalid("Aim"))));
}
