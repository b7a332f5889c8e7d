use std::time::Instant;

use crate::*;

/// Polls until `count` things have happened.
pub fn next(client: &mut Client, count: usize) -> Vec<String> {
    let (start, mut heard) = (Instant::now(), Vec::new());
    while heard.len() < count {
        assert!(start.elapsed() < Duration::from_secs(20), "only {heard:?}");
        heard.extend(words(&client.poll()));
        std::thread::sleep(Duration::from_millis(1));
    }
    heard
}

#[test]
fn a_server_on_its_own_thread_relays_and_closes() {
    assert!(DEFAULT_ADDRESS.parse::<std::net::SocketAddr>().unwrap().ip().is_loopback());
    let port = Tcp::listen("127.0.0.1:0").unwrap();
    let address = port.address_to_share().to_string();
    assert!(
        Tcp::listen(&address).unwrap_err().to_string().starts_with(&format!("cannot listen on {address}: "))
    );
    let server = Server::new(port, protocol(), ServerOptions::default()).spawn(|_, _| ());
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| {
        let mut client = Client::connect(&address, protocol(), ClientOptions::named(name));
        assert_eq!(next(&mut client, 1), [format!("I am {name}")]);
        client
    });
    bo.send(To::All, &note("hi")).unwrap();
    drop(bo);
    assert_eq!(next(&mut ada, 3), ["+Bo", "10001 hi", "-Bo: left"]);
    drop(server);
    assert_eq!(next(&mut ada, 1), ["out: the server has closed"]);
}

#[test]
fn a_server_that_dies_or_is_not_there_is_reported() {
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = port.local_addr().unwrap().to_string();
    let mut client = Client::connect(&address, protocol(), ClientOptions::named("Ada"));
    let dying = std::thread::spawn(move || {
        let (mut stream, _) = port.accept().unwrap();
        stream.read_exact(&mut [0; 12]).unwrap();
        stream.write_all(&[1, 2, 3]).unwrap();
    });
    assert_eq!(next(&mut client, 1), ["out: the connection was lost"]);
    dying.join().unwrap();
    for (address, cause) in [(&*address, "refused"), ("127.0.0.1:x", "invalid port")] {
        let told = next(&mut Client::connect(address, protocol(), ClientOptions::named("Ada")), 1).remove(0);
        assert!(told.starts_with("out: cannot connect: ") && told.contains(cause), "{told}");
    }
}

#[test]
fn one_address_has_a_password_looked_at_once_a_second_however_many_connections_it_opens() {
    let port = Tcp::listen("127.0.0.1:0").unwrap();
    let address = port.address().to_string();
    let options = ServerOptions { password: "sesame".to_owned(), ..ServerOptions::default() };
    let _server = Server::new(port, protocol(), options).spawn(|_, _| ());
    let connect = |password: &str| {
        let options = ClientOptions { password: password.to_owned(), ..ClientOptions::named("Ada") };
        Client::connect(&address, protocol(), options)
    };

    let began = Instant::now();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(next(&mut connect("barley"), 1), ["out: the password is wrong"]));
        }
    });
    assert_eq!(next(&mut connect("sesame"), 1), ["I am Ada"]);
    assert!(began.elapsed() >= Duration::from_millis(1900), "{:?}", began.elapsed());
}
