//! WebSocket connections, on loopback.

use std::net::TcpStream;

use runegrid_net::*;
use tungstenite::client::IntoClientRequest;
use tungstenite::http::header::ORIGIN;
use tungstenite::{Message, WebSocket};

use crate::support::*;

/// A server that allows one origin, and its address.
fn serve() -> (RunningServer, String) {
    let port = Tcp::listen("127.0.0.1:0").unwrap().allowing(["http://Localhost:8000/"]);
    let address = port.address().to_string();
    let server = Server::new(port, protocol(), ServerOptions::default()).spawn(|_, _| ());
    (server, address)
}

fn open(address: &str, origin: Option<&str>) -> Result<WebSocket<TcpStream>, String> {
    let mut request = format!("ws://{address}/").into_client_request().unwrap();
    if let Some(origin) = origin {
        request.headers_mut().insert(ORIGIN, origin.parse().unwrap());
    }
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    let (socket, _response) = tungstenite::client(request, stream).map_err(|error| error.to_string())?;
    Ok(socket)
}

#[test]
fn a_page_from_any_other_origin_is_refused() {
    let (_server, address) = serve();
    let servers_own = format!("http://{address}");
    for origin in ["http://localhost:8001", "http://localhost:8000.example", "null", &servers_own] {
        let error = open(&address, Some(origin)).unwrap_err();
        assert!(error.contains("403"), "{origin}: {error}");
    }
}

#[test]
fn a_page_from_an_allowed_origin_is_let_in() {
    let (_server, address) = serve();
    assert_eq!(open(&address, Some("http://localhost:8000")).err(), None);
}

#[test]
fn a_program_that_is_not_a_page_is_let_in() {
    let (_server, address) = serve();
    assert_eq!(open(&address, None).err(), None);
}

/// Ada on plain TCP, and Bo on a WebSocket.
struct MixedGame {
    ada: Client,
    bo: WebSocket<TcpStream>,
    _server: RunningServer,
}

impl MixedGame {
    fn new() -> Self {
        let (server, address) = serve();
        let mut ada = join_over_tcp(&address, "Ada");
        let mut bo = open(&address, None).unwrap();
        send_in_pieces(&mut bo, &greeting("Bo"));
        assert_eq!(wait_for(&mut ada, 1), ["Bo joined"]);
        Self { ada, bo, _server: server }
    }
}

fn send_in_pieces(socket: &mut WebSocket<TcpStream>, bytes: &[u8]) {
    for piece in bytes.chunks(5) {
        socket.send(Message::binary(piece.to_vec())).unwrap();
    }
}

#[test]
fn a_frame_may_come_in_several_messages() {
    let mut game = MixedGame::new();
    send_in_pieces(&mut game.bo, &frame(7, &note("hi")));
    assert_eq!(wait_for(&mut game.ada, 1), ["from 10001: hi"]);
}

#[test]
fn data_that_needs_several_messages_reaches_a_websocket_whole() {
    let mut game = MixedGame::new();
    let long_note = note(&"long ".repeat(12_000));
    for _ in 0..3 {
        game.ada.send(To::All, &long_note).unwrap();
    }

    let mut reader = FrameReader::default();
    let mut notes = Vec::new();
    while notes.len() < 3 {
        game.ada.poll();
        reader.push(&game.bo.read().unwrap().into_data());
        while let Some(frame) = reader.next(1 << 16).unwrap() {
            if frame.type_id == type_id(Note::NAME) {
                notes.push(frame.to_bytes());
            }
        }
    }
    assert_eq!(notes, vec![frame(10000, &long_note); 3]);
}

#[test]
fn a_websocket_is_held_to_the_same_limits() {
    let mut game = MixedGame::new();
    game.bo.send(Message::binary(header(0, i32::MAX))).unwrap();
    assert_eq!(wait_for(&mut game.ada, 1), ["Bo is gone: a packet was too large"]);
}
