use crate::*;

#[test]
fn a_stream_may_be_cut_at_every_byte_or_closed_there() {
    let stream = [greeting("Eve"), frame(0, &note("one")), frame(0, &note("two"))].concat();
    let whole = [greeting("Eve").len(), stream.len() - 16, stream.len()];
    for cut in 0..=stream.len() {
        let mut table = Table::new(&["Ada"]);
        let mut link = table.network.link();
        for part in [&stream[..cut], &stream[cut..]] {
            link.write_all(part).unwrap();
            table.run(1);
        }
        assert_eq!(table.heard(0), ["+Eve", "10001 one", "10001 two"]);

        let mut table = Table::new(&["Ada"]);
        table.network.link().write_all(&stream[..cut]).unwrap();
        let count = whole.iter().filter(|&&end| end <= cut).count();
        let told: Vec<_> = ["+Eve", "10001 one", "10001 two"]
            .into_iter()
            .take(count)
            .chain((count > 0).then_some("-Eve: the connection was lost"))
            .collect();
        assert_eq!(table.heard(0), told);
    }
}

#[test]
fn a_client_reads_a_stream_that_comes_a_byte_at_a_time() {
    let mut table = Table::new(&["Ada"]);
    let mut link = table.raw("Bo");
    table.run(1).send(0, To::All, &note("hi")).run(1);
    let mut other = Memory::default();
    let (mut client, mut server, mut heard) = (
        Client::new(other.link(), protocol(), ClientOptions::named("")),
        other.accept(0).unwrap(),
        Vec::new(),
    );
    for byte in reads(&mut link).concat() {
        server.write_all(&[byte]).unwrap();
        heard.extend(client.poll());
    }
    server.write_all(&[[0; 8], [255, 255, 255, 127, 0, 0, 0, 0]].concat()).unwrap();
    heard.extend(client.poll());
    assert_eq!(words(&heard), ["I am Bo", "10000 hi", "out: a packet was too large"]);
}

#[test]
fn a_client_past_a_limit_is_dropped_with_the_reason() {
    let claim = |length: i32| [type_id("Note"), 0, length].map(i32::to_le_bytes).concat();
    let cases = [
        (claim(i32::MAX), "a packet was too large"),
        (claim(i32::MIN), "a packet was too large"),
        (frame(0, &Aim(Some([f32::NAN; 2]))).repeat(4100), "too many packets were sent"),
        ([77, 0, 0].map(i32::to_le_bytes).concat(), "a packet made no sense"),
        (greeting("Ada"), "a packet made no sense"),
    ];
    for (bytes, reason) in cases {
        let mut table = Table::new(&["Ada"]);
        let mut link = table.raw("Eve");
        for part in bytes.chunks(30_000) {
            link.write_all(part).unwrap();
            table.run(1);
        }
        assert_eq!(table.heard(0), ["+Eve".to_owned(), format!("-Eve: {reason}")]);
    }
}

#[test]
fn a_forged_sender_is_not_believed_and_bad_numbers_and_escapes_are_dropped() {
    let mut table = Table::new(&["Ada", "Bo"]);
    let place = |x| TransformPacket { position: [x, 0.0, 0.0], rotation: [0.0; 3] };
    let frames = [
        frame(10001, &note("I am Bo")),
        frame(1, &place(f32::NAN)),
        frame(1, &Aim(Some([f32::INFINITY; 2]))),
        frame(1, &place(2.0)),
        frame(1, &ChatPacket("\x1b]0;x\x07a\r\nb".into())),
    ];
    let mut link = table.raw("Eve");
    link.write_all(&frames.concat()).unwrap();
    assert_eq!(table.heard(0), ["+Eve", "10002 I am Bo", "10002 [2.0, 0.0, 0.0]", "10002 ]0;xa b"]);
}

#[test]
fn without_the_password_nothing_is_seen_or_sent() {
    let mut table = Table::with(
        Memory::default(),
        ServerOptions { password: "sesame".into(), ..ServerOptions::default() },
        &["Ada"],
    );
    let (mut silent, mut neo3d) = (table.network.link(), table.network.link());
    neo3d.write_all(&frame(7, &ChatPacket("hi".into()))).unwrap();
    table.send(0, To::All, &Aim(None)).run(1);
    for password in ["", "sesam", "sesame!"] {
        let mut client = Client::new(
            table.network.link(),
            protocol(),
            ClientOptions { password: password.into(), ..ClientOptions::named("Eve") },
        );
        client.send(To::All, &note("in")).unwrap();
        table.clients.insert(1, (client, Vec::new()));
        assert_eq!(table.send(0, To::All, &note("secret")).heard(1), ["out: the password is wrong"]);
    }
    assert_eq!((table.heard(0), reads(&mut silent)), (vec![], vec![]));
    assert_eq!(reads(&mut neo3d), [frame(1, &ChatPacket("Server: the password is wrong".into()))]);
}

#[test]
fn players_and_strangers_are_limited() {
    let options =
        ServerOptions { limits: Limits { players: 2, ..Limits::default() }, ..ServerOptions::default() };
    let mut table = Table::with(Memory::default(), options, &["Ada"]);
    let mut strangers: Vec<_> = (0..100).map(|_| table.network.link()).collect();
    let mut open = |_: &mut Table| strangers.iter_mut().filter_map(|link| link.write(&[0]).ok()).count();
    assert_eq!(open(table.run(3)), 64);
    assert_eq!(
        table.join(ClientOptions::named("Bo")).join(ClientOptions::named("Cy")).heard(2),
        ["out: the server is full"]
    );
    assert_eq!((open(table.run(1010)), table.heard(0)), (0, vec!["+Bo".to_owned()]));
}

#[test]
fn a_stalled_reader_delays_nobody_skips_stale_states_and_loses_no_chat() {
    let mut table = Table::new(&["Ada", "Bo", "Cy"]);
    let stalled = table.clients.pop().unwrap();
    for step in 0..1000 {
        (0..15).for_each(|part| _ = table.send(0, To::All, &Aim(Some([step as f32, part as f32]))));
        table.send(0, To::All, &note(&step.to_string())).run(1);
        assert_eq!(std::mem::take(&mut table.clients[1].1).len(), 16);
    }
    table.clients.push(stalled);
    let (aims, notes): (Vec<_>, Vec<_>) = table.heard(2).into_iter().partition(|word| word.contains('['));
    assert_eq!(notes, (0..1000).map(|step| format!("10000 {step}")).collect::<Vec<_>>());
    assert!(aims.len() < 4000 && aims.last().unwrap() == "10000 [999.0, 14.0]", "{}", aims.len());
}

#[test]
fn a_reader_that_stalls_past_its_queue_is_told_after_all_that_was_queued() {
    let mut table = Table::new(&["Ada", "Bo"]);
    let (stalled, mut count) = (table.clients.pop().unwrap(), 0);
    while table.clients[0].1.is_empty() {
        table.send(0, To::All, &note(&"x".repeat(1200))).run(1);
        count += 1;
    }
    table.clients.push(stalled);
    let heard = table.run(30).heard(1);
    assert_eq!(
        (table.heard(0).remove(0), heard.last().unwrap().as_str()),
        ("-Bo: packets were not read quickly enough".into(), "out: packets were not read quickly enough")
    );
    assert!(heard.len() >= count);
}

#[test]
fn a_name_that_looks_like_another_is_marked() {
    let mut table = Table::new(&["Ada"]);
    for name in ["Ada\u{200b}", "\u{410}da", "A.d.a\u{3164}", "Server\u{fe0f}"] {
        let me = table.join(ClientOptions::named(name)).clients.last().unwrap().0.me().unwrap();
        assert!(me.name.ends_with(&format!(" #{}", me.id)), "{}", me.name);
    }
}

#[test]
fn padding_is_not_relayed() {
    let mut table = Table::new(&[]);
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| table.raw(name));
    table.run(2);
    let payload = [&b"\x02hi"[..], &[0; 9999]].concat();
    ada.write_all(&Frame { type_id: type_id("Note"), sender: PeerId(0), payload: &payload }.to_bytes())
        .unwrap();
    table.run(2);
    assert!(reads(&mut bo).concat().ends_with(&frame(10000, &note("hi"))));
}
