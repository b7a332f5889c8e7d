use tungstenite::client::IntoClientRequest;
use tungstenite::{Message as Piece, WebSocket};

use crate::tcp::next;
use crate::*;

fn open(address: &str, origin: Option<&str>) -> Result<WebSocket<std::net::TcpStream>, String> {
    let (mut request, stream) = (
        format!("ws://{address}/").into_client_request().unwrap(),
        std::net::TcpStream::connect(address).unwrap(),
    );
    request
        .headers_mut()
        .extend(origin.map(|origin| (tungstenite::http::header::ORIGIN, origin.parse().unwrap())));
    stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    tungstenite::client(request, stream).map(|(socket, _)| socket).map_err(|error| error.to_string())
}

fn serve() -> (RunningServer, String) {
    let port = Tcp::listen("127.0.0.1:0").unwrap().allowing(["http://Localhost:8000/"]);
    let address = port.address().to_string();
    (Server::new(port, protocol(), ServerOptions::default()).spawn(|_, _| ()), address)
}

#[test]
fn a_page_is_refused_unless_its_origin_is_allowed() {
    let (_server, address) = serve();
    for origin in
        ["http://localhost:8001", "http://localhost:8000.example", "null", &format!("http://{address}")]
    {
        assert!(open(&address, Some(origin)).unwrap_err().contains("403"), "{origin}");
    }
    assert!(open(&address, Some("http://localhost:8000")).is_ok() && open(&address, None).is_ok());
}

#[test]
fn a_websocket_and_a_plain_client_share_a_server_and_its_limits() {
    let (_server, address) = serve();
    let mut ada = Client::connect(&address, protocol(), ClientOptions::named("Ada"));
    assert_eq!(next(&mut ada, 1), ["I am Ada"]);
    let mut bo = open(&address, None).unwrap();
    [greeting("Bo"), frame(7, &note("hi"))]
        .concat()
        .chunks(5)
        .for_each(|piece| bo.send(Piece::binary(piece.to_vec())).unwrap());
    assert_eq!(next(&mut ada, 2), ["+Bo", "10001 hi"]);

    let (long, mut heard) = (note(&"long ".repeat(12_000)), Vec::new());
    (0..3).for_each(|_| ada.send(To::All, &long).unwrap());
    while heard.windows(60_015).filter(|part| *part == frame(10000, &long)).count() < 3 {
        ada.poll();
        heard.extend(bo.read().unwrap().into_data());
    }
    bo.send(Piece::binary([0, 0, i32::MAX].map(i32::to_le_bytes).concat())).unwrap();
    assert_eq!(next(&mut ada, 1), ["-Bo: a packet was too large"]);
}
