//! Packets whose values are nested deeply.

use std::collections::BTreeMap;
use std::thread;

use runegrid_net::*;
use serde::{Deserialize, Serialize};

/// A type that contains itself through each kind of nesting that serde has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Tree {
    Leaf,
    Boxed(Box<Tree>),
    List(Vec<Tree>),
    Maybe(Option<Box<Tree>>),
    Pair(Box<Tree>, ()),
    Named { only: Box<Tree> },
    Keyed(BTreeMap<u8, Tree>),
}
packet!(Tree);

/// For each variant but the leaf, the bytes that lead one level down.
const LEVELS: [&[u8]; 6] = [&[1], &[2, 1], &[3, 1], &[4], &[5], &[6, 1, 9]];

fn nested(level: &[u8], depth: usize) -> Vec<u8> {
    let leaf = vec![0];
    [level.repeat(depth), leaf].concat()
}

#[test]
fn a_packet_of_modest_depth_reads_back() {
    for level in LEVELS {
        let bytes = nested(level, 60);
        let mut written = Vec::new();
        Tree::read(&bytes).unwrap().write(&mut written);
        assert_eq!(written, bytes);
    }
}

#[test]
fn a_packet_nested_as_deeply_as_its_bytes_allow_is_dropped_on_a_small_stack() {
    for level in LEVELS {
        let small_stack = thread::Builder::new().stack_size(256 << 10);
        let reader = small_stack.spawn(|| Tree::read(&nested(level, 60_000))).unwrap();
        assert_eq!(reader.join().unwrap(), None);
    }
}

#[test]
fn the_sender_of_a_packet_that_is_too_deep_is_told() {
    let mut tree = Tree::Leaf;
    for _ in 0..200 {
        tree = Tree::Boxed(Box::new(tree));
    }
    let protocol = Protocol::new("Test", "1").with::<Tree>().unwrap();
    let mut client = Client::new(Memory::default().link(), protocol, ClientOptions::named("Ada"));
    let message = client.send(To::All, &tree).unwrap_err().to_string();
    assert!(message.contains("nested too deeply"), "{message}");
}
