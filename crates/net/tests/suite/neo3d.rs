use serde_json::Value;

use crate::*;

#[test]
fn recorded_packets_are_written_and_read_byte_for_byte() {
    let recorded: Value = serde_json::from_str(include_str!("neo3d-packets.json")).unwrap();
    let cases = recorded["packets"].as_array().unwrap();
    assert_eq!(cases.len(), 10);
    for case in cases {
        let hex = case["hex"].as_str().unwrap();
        let bytes: Vec<_> =
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
        let (sender, mut reader) = (case["sender"].as_i64().unwrap() as i32, FrameReader::default());
        reader.push(&bytes);
        let read = reader.next(1000).unwrap().unwrap();
        assert_eq!((read.sender.0, read.type_id), (sender, type_id(case["type"].as_str().unwrap())));
        if let Some(text) = case["message"].as_str() {
            let chat = ChatPacket(text.to_owned());
            assert_eq!((frame(sender, &chat), ChatPacket::read(read.payload)), (bytes, Some(chat)));
        } else {
            let [position, rotation] =
                ["pos", "rot"].map(|name| serde_json::from_value(case[name].clone()).unwrap());
            let place = TransformPacket { position, rotation };
            assert_eq!((frame(sender, &place), TransformPacket::read(read.payload)), (bytes, Some(place)));
        }
    }
}

fn place(x: f32) -> TransformPacket {
    TransformPacket { position: [x, 2.0, -2.0], rotation: [0.0; 3] }
}

#[test]
fn its_client_joins_unannounced_and_gets_only_its_own_packets_in_whole_frames() {
    let mut table = Table::new(&["Ada"]);
    table.send(0, To::All, &place(1.0)).send(0, To::All, &Aim(None)).run(1);
    let [mut first, mut twin] = [(); 2].map(|()| table.network.link());
    first
        .write_all(
            &[
                frame(42, &place(0.0)).repeat(1500),
                frame(43, &place(7.0)),
                frame(10000, &ChatPacket("Player 10000: hi".into())),
            ]
            .concat(),
        )
        .unwrap();
    assert_eq!(table.heard(0), ["+Player 42", "42 hi", "42 [7.0, 2.0, -2.0]"]);
    twin.write_all(&frame(42, &place(3.0))).unwrap();
    assert_eq!(table.heard(0), ["+Player 10001", "10001 [3.0, 2.0, -2.0]"]);

    table.send(0, To::All, &note("unknown")).send(0, To::All, &ChatPacket("yo\x1b".into())).run(300);
    drop(twin);
    assert_eq!(table.heard(0), ["-Player 10001: left"]);
    let got: std::collections::BTreeSet<_> = reads(&mut first).into_iter().collect();
    assert_eq!(
        got,
        [frame(10000, &place(1.0)), frame(10001, &place(3.0)), frame(10000, &ChatPacket("Ada: yo".into()))]
            .into()
    );
}

#[test]
fn our_client_speaks_to_its_host_only_when_asked_to() {
    for neo3d in [true, false] {
        let mut network = Memory::default();
        let mut client =
            Client::new(network.link(), protocol(), ClientOptions { neo3d, ..ClientOptions::named("Ada") });
        let mut host = network.accept(0).unwrap();
        host.write_all(&frame(1, &ChatPacket("Player 1: hi".into()))).unwrap();
        let heard = words(&client.poll());
        if !neo3d {
            assert_eq!(heard, ["out: that is not a Runegrid server, though it may be a Neo3dEngine host"]);
            continue;
        }
        assert_eq!(heard[1..], ["+Player 1", "1 hi"]);
        assert!(
            client.send(To::All, &note("")).is_err()
                && client.send(To::All, &place(1.0)).is_ok()
                && client.send(To::All, &ChatPacket("yo".into())).is_ok()
        );
        network.advance(Duration::from_secs(60));
        let (id, _) = (client.me().unwrap().id.0, client.poll());
        drop(client);
        assert_eq!(
            reads(&mut host),
            [frame(id, &place(1.0)), frame(id, &ChatPacket(format!("Player {id}: yo")))]
        );
    }
}
